// Package linalg holds the factorisations of matrices. Each works on a batch, in float64.
package linalg

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func singularValues(t *ops.Tracer, self ops.Value) ops.Value {
	values := factorize(t, self, mat.SVDNone, [][]graph.Int{{shorterSide(self)}}, func(svd *mat.SVD, out [][]float64) {
		svd.Values(out[0])
	})
	return values[0]
}

func singularVectors(t *ops.Tracer, self ops.Value) (left, right ops.Value) {
	rank := shorterSide(self)
	shapes := [][]graph.Int{{self.Size(-2), rank}, {self.Size(-1), rank}}
	vectors := factorize(t, self, mat.SVDThin, shapes, func(svd *mat.SVD, out [][]float64) {
		count := len(svd.Values(nil))
		svd.UTo(mat.NewDense(len(out[0])/count, count, out[0]))
		svd.VTo(mat.NewDense(len(out[1])/count, count, out[1]))
	})
	return vectors[0], vectors[1].Transpose(-2, -1)
}

func shorterSide(self ops.Value) graph.Int {
	if self.Rank() < 2 {
		diag.Raise(diag.Runtime, "linalg.svd: The input tensor A must have at least 2 dimensions.")
	}
	return self.Size(-2).Min(self.Size(-1))
}

// factorize gives one result for each shape. For every matrix, read fills that matrix's part of each.
func factorize(
	t *ops.Tracer, self ops.Value, kind mat.SVDKind, shapes [][]graph.Int, read func(*mat.SVD, [][]float64),
) []ops.Value {
	if self.DType() != dense.Float32 && self.DType() != dense.Float64 {
		diag.Raise(diag.Runtime, "linalg.svd: Expected a float or double tensor as input. Got %s",
			self.DType().ATenName())
	}
	layouts := ops.Map(shapes, func(shape []graph.Int) graph.Layout {
		return graph.Contiguous(dense.Float64, slices.Concat(self.Sizes()[:self.Rank()-2], shape))
	})
	run := func(in, out []dense.View) error {
		if in[0].Len() == 0 {
			return nil
		}
		rows, columns := in[0].Sizes[len(in[0].Sizes)-2], in[0].Sizes[len(in[0].Sizes)-1]
		count := in[0].Len() / (rows * columns)
		for i := range count {
			part := func(v dense.View) []float64 { return dense.Flat[float64](v)[i*(v.Len()/count):][:v.Len()/count] }
			var svd mat.SVD
			if !svd.Factorize(mat.NewDense(rows, columns, part(in[0])), kind) {
				return diag.Errorf(diag.Runtime, "linalg.svd: The algorithm failed to converge.")
			}
			read(&svd, ops.Map(out, part))
		}
		return nil
	}

	finite := self.Checked(self.Isfinite(),
		"linalg.svd: The algorithm failed to converge because the input matrix contained non-finite values.")
	routine := &graph.RoutineAttr{Name: "svd", Results: layouts, Run: run, CanFail: true}
	results := t.Routine(routine, t.Pack(finite, dense.Float64))
	return ops.Map(results, func(result ops.Value) ops.Value { return t.Pack(result, self.DType()) })
}

func singularValuesBackward(grad, self ops.Value) ops.Value {
	left, right := self.SingularVectors()
	return left.Mul(grad.Unsqueeze(-2)).Matmul(right)
}

func singularValuesTangent(self, tangent ops.Value) ops.Value {
	left, right := self.SingularVectors()
	return left.Transpose(-2, -1).Matmul(tangent).Mul(right).Sum(-1)
}
