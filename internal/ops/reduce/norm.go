package reduce

import (
	"cmp"
	"math"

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
	if name == "nuc" {
		diag.Raise(diag.NotImplemented, "the nuclear norm is not implemented")
	}
	if name != "fro" {
		diag.Raise(diag.Runtime, `only valid string values are 'fro' and 'nuc', found %s`, name)
	}
	return self.LinalgVectorNorm(2, dims, keep, dtype)
}

// linalgNorm takes an order over two dimensions to mean a norm of matrices.
func linalgNorm(self ops.Value, order ops.Option[graph.Scalar], dims []int, keep bool, dtype dense.DType) ops.Value {
	count := cmp.Or(len(dims), self.Rank())
	if (order.Given || dims != nil) && count != 1 && count != 2 {
		diag.Raise(diag.Runtime, "linalg.norm: expected 1 or 2 dimensions to reduce, but got %d", count)
	}
	if !order.Given || count == 1 {
		return norm(self, order, dims, keep, dtype)
	}

	p, pair := order.Value.Float(), ops.ReducedDims(dims, self.Rank())
	summed := pair[0]
	switch math.Abs(p) {
	case 1:
	case math.Inf(1):
		summed = pair[1]
	case 2:
		diag.Raise(diag.NotImplemented, "the spectral norm is not implemented")
	default:
		diag.Raise(diag.Runtime, "linalg.matrix_norm: Order %v not supported.", p)
	}
	totals := self.LinalgVectorNorm(1, summed, true, dtype)
	if p > 0 {
		return totals.Amax(pair, keep)
	}
	return totals.Amin(pair, keep)
}

func distance(self, other ops.Value, order graph.Scalar) ops.Value {
	return self.Sub(other).LinalgVectorNorm(order)
}
