package reduce

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func sum(t *ops.Tracer, self ops.Value, dims []int, keep bool, dtype dense.DType) ops.Value {
	a, dtype := anyAxesOf(t, self, dims, keep), totalType(self, dtype)
	return a.finish(a.combine(graph.Sum, widen(t, self, dtype)), dtype)
}

func prod(t *ops.Tracer, self ops.Value, dim ops.Option[int], keep bool, dtype dense.DType) ops.Value {
	a, dtype := axesOf(t, self, listOf(dim), keep), totalType(self, dtype)
	return a.finish(a.combine(graph.Product, widen(t, self, dtype)), dtype)
}

func mean(t *ops.Tracer, self ops.Value, dims []int, keep bool, dtype dense.DType) ops.Value {
	a, dtype := axesOf(t, self, dims, keep), cmp.Or(dtype, self.DType())
	if !dtype.IsFloat() {
		diag.Raise(diag.Runtime, "mean(): could not infer output dtype. Input dtype must be either a floating point "+
			"or complex dtype. Got: %s", dtype.ATenName())
	}
	return a.finish(a.average(t.Cast(self, dtype.Wide())), dtype)
}

func nanSum(self ops.Value, dims []int, keep bool, dtype dense.DType) ops.Value {
	return self.MaskedFill(self.Isnan(), 0).Sum(dims, keep, dtype)
}

func nanMean(self ops.Value, dims []int, keep bool, dtype dense.DType) ops.Value {
	if !self.DType().IsFloat() {
		ops.RefuseDType("nanmean", self.DType())
	}
	return self.Nansum(dims, keep, dtype).Div(self.Eq(self).Sum(dims, keep))
}

// sumToSize undoes broadcasting.
func sumToSize(self ops.Value, sizes []graph.Int) ops.Value {
	added := self.Rank() - len(sizes)
	var dims []int
	expands := added >= 0
	for dim := 0; expands && dim < self.Rank(); dim++ {
		if dim < added || !sizes[dim-added].Eq(self.Size(dim)) {
			dims, expands = append(dims, dim), dim < added || sizes[dim-added].Is(1)
		}
	}
	if !expands {
		diag.Raise(diag.Runtime, "size %s is not expandable to size %s.", ops.FormatSizes(sizes), self.Shape())
	}
	if dims == nil {
		return self
	}
	return self.Sum(dims, true).View(sizes)
}

func logSumExp(t *ops.Tracer, self ops.Value, dims []int, keep bool) ops.Value {
	a, dtype := axesOf(t, self, dims, keep), ops.FloatType(t, self.DType())
	x := widen(t, self, dtype)
	peak := a.combine(graph.Maximum, x)
	peak = peak.Isinf().Where(0, peak)
	return a.finish(a.combine(graph.Sum, x.Sub(peak).Exp()).Log().Add(peak), dtype)
}

func trace(self ops.Value) ops.Value {
	if self.Rank() != 2 {
		diag.Raise(diag.Runtime, "trace: expected a matrix, but got tensor with dim %d", self.Rank())
	}
	return self.Diagonal().Sum()
}

func countNonzero(self ops.Value, dims []int) ops.Value { return self.Cast(dense.Bool).Sum(dims) }

// quantifier makes all and any, for which, unlike the others, an empty list of dims means none.
func quantifier(how graph.Combine) func(*ops.Tracer, ops.Value, []int, bool) ops.Value {
	return func(t *ops.Tracer, self ops.Value, dims []int, keep bool) ops.Value {
		a, dtype := anyAxesOf(t, self, dims, keep), dense.Bool
		if dims != nil && len(dims) == 0 {
			a.dims = nil
		}
		if self.DType() == dense.Uint8 {
			dtype = dense.Uint8
		}
		return a.finish(a.combine(how, t.Cast(self, dense.Bool)), dtype)
	}
}

func equal(self, other ops.Value) bool {
	return graph.Equal(self.Sizes(), other.Sizes()) && self.Eq(other).All().Integers()[0] != 0
}

func allClose(self, other ops.Value, relative, absolute float64, equalNaN bool) bool {
	return self.Isclose(other, relative, absolute, equalNaN).All().Integers()[0] != 0
}
