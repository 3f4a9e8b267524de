package reduce

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func vectorNorm(t *ops.Tracer, self ops.Value, order graph.Scalar, dims []int, keep bool, dtype dense.DType) ops.Value {
	a, dtype, p := axesOf(t, self, dims, keep), cmp.Or(dtype, self.DType()), order.Float()
	switch {
	case !self.DType().IsFloat():
		diag.Raise(diag.Runtime, "linalg.vector_norm: Expected a floating point or complex tensor as input. Got %s",
			self.DType().ATenName())
	case dense.Promote(self.DType(), dtype) != dtype:
		diag.Raise(diag.Runtime, "linalg.vector_norm: the dtype of the input (%s) should be convertible without "+
			"narrowing to the specified dtype (%s)", self.DType().ATenName(), dtype.ATenName())
	case (p < 0 || math.IsInf(p, 1)) && a.count().Is(0):
		diag.Raise(diag.Runtime, "linalg.vector_norm cannot compute the %v norm on an empty tensor because the "+
			"operation does not have an identity", p)
	}
	return a.finish(a.length(t.Cast(self, dtype.Wide()), p), dtype)
}

func (a axes) length(x ops.Value, p float64) ops.Value {
	switch {
	case p == 0:
		return a.combine(graph.Sum, a.Cast(x.Ne(0), x.DType()))
	case math.IsInf(p, 1):
		return a.combine(graph.Maximum, x.Abs())
	case math.IsInf(p, -1):
		return a.combine(graph.Minimum, x.Abs())
	case p == 2:
		return a.combine(graph.Sum, x.Square()).Sqrt()
	}
	return a.combine(graph.Sum, x.Abs().Pow(p)).Pow(1 / p)
}

func norm(self ops.Value, order ops.Option[graph.Scalar], dims []int, keep bool, dtype dense.DType) ops.Value {
	return self.LinalgVectorNorm(order.Or(graph.FloatScalar(2)), dims, keep, dtype)
}

func namedNorm(self ops.Value, name string, dims []int, keep bool, dtype dense.DType) ops.Value {
	if name == "fro" {
		return self.LinalgVectorNorm(2, dims, keep, dtype)
	}
	if name != "nuc" {
		diag.Raise(diag.Runtime, "only valid string values are 'fro' and 'nuc', found %s", name)
	}
	pair := matrixDims(self, dims)
	return singularValues(self, pair, dtype).Sum(pair, keep)
}

func matrixDims(self ops.Value, dims []int) []int {
	pair := ops.ReducedDims(dims, self.Rank())
	if len(pair) != 2 {
		diag.Raise(diag.Runtime, "linalg.matrix_norm: dim must be a 2-tuple. Got %d dimensions", len(pair))
	}
	return pair
}

// singularValues puts them along the first of a pair of dimensions, and leaves the second with size 1.
func singularValues(self ops.Value, pair []int, dtype dense.DType) ops.Value {
	last := []int{-2, -1}
	return self.Cast(cmp.Or(dtype, self.DType())).Movedim(pair, last).LinalgSvdvals().Unsqueeze(-1).Movedim(last, pair)
}

// linalgNorm takes an order over more than one dimension to mean a norm of matrices.
func linalgNorm(self ops.Value, order ops.Option[graph.Scalar], dims []int, keep bool, dtype dense.DType) ops.Value {
	if !order.Given || cmp.Or(len(dims), self.Rank()) == 1 {
		return norm(self, order, dims, keep, dtype)
	}

	p, pair := order.Value.Float(), matrixDims(self, dims)
	var candidates ops.Value
	switch math.Abs(p) {
	case 1:
		candidates = self.LinalgVectorNorm(1, pair[0], true, dtype)
	case math.Inf(1):
		candidates = self.LinalgVectorNorm(1, pair[1], true, dtype)
	case 2:
		candidates = singularValues(self, pair, dtype)
	default:
		diag.Raise(diag.Runtime, "linalg.matrix_norm: Order %v not supported.", p)
	}
	if p > 0 && candidates.Layout().IsEmpty() {
		return candidates.Sum(pair, keep)
	}
	if p > 0 {
		return candidates.Amax(pair, keep)
	}
	return candidates.Amin(pair, keep)
}

func distance(self, other ops.Value, order graph.Scalar) ops.Value {
	return self.Sub(other).LinalgVectorNorm(order)
}

func matrixNorm(self ops.Value, order graph.Scalar, dims []int, keep bool, dtype dense.DType) ops.Value {
	return self.LinalgNorm(order, matrixDims(self, dims), keep, dtype)
}

func namedMatrixNorm(self ops.Value, name string, dims []int, keep bool, dtype dense.DType) ops.Value {
	return namedNorm(self, name, matrixDims(self, dims), keep, dtype)
}

func renorm(self ops.Value, order graph.Scalar, dim int, limit graph.Scalar) ops.Value {
	switch {
	case order.Float() <= 0:
		diag.Raise(diag.Runtime, "renorm: non-positive-norm not supported")
	case limit.Float() < 0:
		diag.Raise(diag.Runtime, "renorm: expected maxnorm to be >= 0 but got %v", limit.Float())
	case self.Rank() < 2:
		diag.Raise(diag.Runtime, "renorm: input needs at least 2 dimensions, got %d dimensions", self.Rank())
	}
	dim = ops.WrapDim(dim, self.Rank())
	lengths := self.Widen().LinalgVectorNorm(order, slices.Delete(ops.Span(0, self.Rank()), dim, dim+1), true)
	return self.Mul(lengths.Gt(limit).Where(lengths.Add(1e-7).Reciprocal().Mul(limit), 1)).Cast(self.DType())
}
