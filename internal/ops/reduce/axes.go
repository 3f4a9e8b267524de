// Package reduce holds the operators that combine elements along dimensions: totals, extremes, norms and scans.
package reduce

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// highestRank is PyTorch's limit for reductions.
const highestRank = 64

// axes are the dimensions that one call reduces.
type axes struct {
	*ops.Tracer
	sizes []graph.Int
	dims  []int
	keep  bool
}

// axesOf takes no dims to mean all of them.
func axesOf(t *ops.Tracer, self ops.Value, dims []int, keep bool) axes {
	if self.DType().IsComplex() {
		diag.Raise(diag.NotImplemented, "this reduction is not implemented for complex tensors")
	}
	return anyAxesOf(t, self, dims, keep)
}

// anyAxesOf is axesOf for a reduction that also takes complex numbers.
func anyAxesOf(t *ops.Tracer, self ops.Value, dims []int, keep bool) axes {
	if self.Rank() > highestRank {
		diag.Raise(diag.Runtime, "only tensors with up to %d dims are supported", highestRank)
	}
	return axes{t, self.Sizes(), ops.ReducedDims(dims, self.Rank()), keep}
}

func listOf(dim ops.Option[int]) []int {
	if dim.Given {
		return []int{dim.Value}
	}
	return nil
}

// count gives the number of elements behind each result.
func (a axes) count() graph.Int {
	return graph.ProductOf(ops.Map(a.dims, func(dim int) graph.Int { return a.sizes[dim] }))
}

// combine reduces, keeping the rank.
func (a axes) combine(how graph.Combine, v ops.Value) ops.Value {
	switch {
	case len(a.dims) > 0:
		return a.Reduce(how, v, a.dims...)
	case how == graph.ArgMin || how == graph.ArgMax:
		return a.Const(graph.Contiguous(dense.Int64, a.sizes), 0)
	}
	return v
}

func (a axes) average(v ops.Value) ops.Value { return a.combine(graph.Sum, v).Div(a.count()) }

// finish turns what combine gave into a result.
func (a axes) finish(v ops.Value, dtype dense.DType) ops.Value {
	if !a.keep && len(a.dims) > 0 {
		v = v.Squeeze(a.dims)
	}
	return a.Pack(v, dtype)
}

// widen rounds a value to dtype, and gives it in the type that totals of dtype are kept in.
func widen(t *ops.Tracer, v ops.Value, dtype dense.DType) ops.Value {
	if dtype.Category() >= dense.Floating {
		return t.Cast(t.Cast(v, dtype), dtype.Wide())
	}
	return t.Cast(t.Cast(v, dtype), dense.Int64)
}

// totalType gives the dtype of a sum or a product.
func totalType(self ops.Value, given dense.DType) dense.DType {
	if self.DType().Category() < dense.Floating {
		return cmp.Or(given, dense.Int64)
	}
	return cmp.Or(given, self.DType())
}
