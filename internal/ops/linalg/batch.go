// Package linalg holds the factorisations of matrices, and what is solved with them.
//
// A few lowerings call LAPACK, in float64, on each matrix of a batch. The rest are decompositions into those.
package linalg

import (
	"slices"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/parallel"
)

// matrix is one member of a batch. A vector or a number has one row.
type matrix = blas64.General

// shape is the sizes of a result that follow those of the batch.
type shape = []graph.Int

// eachMatrix calls run for each matrix of its inputs, which have one batch shape, and gives a float64 result for each
// shape. Run may overwrite its inputs, finds its outputs zeroed, and reports whether its algorithm converged.
func eachMatrix(
	t *ops.Tracer, name string, inputs []ops.Value, shapes []shape, run func(in, out []matrix) bool,
) []ops.Value {
	batch := batchOf(inputs[0])
	routine := &graph.RoutineAttr{Name: name, CanFail: true}
	for _, sizes := range shapes {
		routine.Results = append(routine.Results, graph.Contiguous(dense.Float64, slices.Concat(batch, sizes)))
	}
	routine.Run = func(turn *parallel.Turn, in, out []dense.View) error {
		for _, result := range out {
			clear(dense.Flat[float64](result))
		}
		for i := range (dense.View{Sizes: in[0].Sizes[:len(batch)]}).Len() {
			member := func(v dense.View) matrix { return memberOf(v, len(batch), i) }
			if !run(ops.Map(ops.Map(in, member), cloned), ops.Map(out, member)) {
				return diag.Errorf(diag.LinAlg, "linalg.%s: The algorithm failed to converge.", name)
			}
			if turn.Pass(); turn.Err() != nil {
				break
			}
		}
		return nil
	}
	return t.Routine(routine, ops.Map(inputs, func(v ops.Value) ops.Value { return t.Pack(v, dense.Float64) })...)
}

func memberOf(v dense.View, batchRank, i int) matrix {
	sizes := append([]int{1, 1}, v.Sizes[batchRank:]...)
	rows, columns := sizes[len(sizes)-2], sizes[len(sizes)-1]
	data := dense.Flat[float64](v)[i*rows*columns:][:rows*columns]
	return matrix{Rows: rows, Cols: columns, Stride: max(columns, 1), Data: data}
}

func cloned(m matrix) matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

// withWorkspace calls a LAPACK routine twice: to ask how much space it wants, and with that space.
func withWorkspace(call func(work []float64, length int)) {
	wanted := []float64{0}
	call(wanted, -1)
	work := make([]float64, max(int(wanted[0]), 1))
	call(work, len(work))
}

func require(holds bool, format string, args ...any) {
	if !holds {
		diag.Raise(diag.Runtime, format, args...)
	}
}

func requireMatrix(name string, a ops.Value) {
	require(a.Rank() >= 2, "linalg.%s: The input tensor must have at least 2 dimensions.", name)
}

// requireReal asks for matrices that LAPACK takes.
func requireReal(name string, a ops.Value) {
	requireMatrix(name, a)
	if a.DType().IsComplex() {
		ops.RefuseDType("linalg."+name, a.DType())
	}
	require(a.DType() == dense.Float32 || a.DType() == dense.Float64,
		"linalg.%s: Expected a float or double tensor as input. Got %s", name, a.DType().ATenName())
}

func requireSquare(name string, a ops.Value) {
	requireMatrix(name, a)
	require(a.Size(-2).Eq(a.Size(-1)), "linalg.%s: A must be batches of square matrices, but got shape %s",
		name, a.Shape())
}

func finite(t *ops.Tracer, name string, a ops.Value) ops.Value {
	return t.Check(a, a.Isfinite(), diag.LinAlg,
		"linalg.%s: The algorithm failed to converge because the input matrix contained non-finite values.", name)
}

func checkInfo(t *ops.Tracer, info ops.Value, message string) ops.Value {
	return t.Check(info, info.Eq(0), diag.LinAlg, "%s", message)
}

func batchOf(a ops.Value) []graph.Int { return a.Sizes()[:a.Rank()-2] }

func sidesOf(a ops.Value) shape { return a.Sizes()[a.Rank()-2:] }

func shorterSide(a ops.Value) graph.Int { return a.Size(-2).Min(a.Size(-1)) }

func isWide(a ops.Value) bool { return a.Size(-2).Lt(a.Size(-1)) }

// sameBatch expands two batches of matrices to one batch shape.
func sameBatch(a, b ops.Value) (_, _ ops.Value) {
	batch := ops.BroadcastSizes(batchOf(a), batchOf(b))
	return a.Expand(slices.Concat(batch, sidesOf(a))), b.Expand(slices.Concat(batch, sidesOf(b)))
}

func tr(a ops.Value) ops.Value { return a.Transpose(-2, -1) }

func transposedIf(flips bool, a ops.Value) ops.Value {
	if flips {
		return tr(a)
	}
	return a
}

func symmetric(a ops.Value) ops.Value { return a.Add(tr(a)).Mul(0.5) }

func diagonalOf(a ops.Value) ops.Value { return a.Diagonal(0, -2, -1) }

// identity gives identity matrices with the batch and the dtype of a.
func identity(a ops.Value, rows, columns graph.Int) ops.Value {
	return ops.Eye(a.Builder(), rows, columns, a.DType()).Expand(slices.Concat(batchOf(a), shape{rows, columns}))
}

func identityLike(a ops.Value) ops.Value { return identity(a, a.Size(-2), a.Size(-1)) }

func epsilon(a ops.Value) float64 {
	if a.DType() == dense.Float64 {
		return 0x1p-52
	}
	return 0x1p-23
}
