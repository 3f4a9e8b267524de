package view

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func view(self ops.Value, sizes []graph.Int) ops.Value {
	sizes = inferSizes(sizes, self.Numel())
	strides, ok := viewStrides(self.Layout(), sizes)
	if !ok {
		diag.Raise(diag.Runtime, "view size is not compatible with input tensor's size and stride "+
			"(at least one dimension spans across two contiguous subspaces). Use .reshape(...) instead.")
	}
	return restride(self, sizes, strides)
}

func reshape(self ops.Value, sizes []graph.Int) ops.Value {
	sizes = inferSizes(sizes, self.Numel())
	if _, ok := viewStrides(self.Layout(), sizes); !ok {
		self = packed(self)
	}
	return self.View(sizes)
}

func viewAs(self, other ops.Value) ops.Value    { return self.View(other.Sizes()) }
func reshapeAs(self, other ops.Value) ops.Value { return self.Reshape(other.Sizes()) }
func ravel(self ops.Value) ops.Value            { return self.Contiguous().View(-1) }

// inferSizes checks a shape against a count of elements, and works out a size given as -1.
func inferSizes(sizes []graph.Int, count graph.Int) []graph.Int {
	free, known := -1, graph.N(1)
	for dim, size := range sizes {
		switch {
		case !isNegative(size):
			known = known.Mul(size)
		case !size.Is(-1):
			diag.Raise(diag.Runtime, "invalid shape dimension %d at index %d of shape %s",
				size.Hint(), dim, ops.FormatSizes(sizes))
		case free >= 0:
			diag.Raise(diag.Runtime, "only one dimension can be inferred")
		default:
			free = dim
		}
	}

	switch {
	case free < 0 && known.Eq(count):
		checkSizes(sizes)
		return sizes
	case free >= 0 && known.Is(0) && count.Is(0):
		diag.Raise(diag.Runtime, "cannot reshape tensor of 0 elements into shape %s because the unspecified "+
			"dimension size -1 can be any value and is ambiguous", ops.FormatSizes(sizes))
	case free < 0 || known.Is(0) || !count.Mod(known).Is(0):
		diag.Raise(diag.Runtime, "shape '%s' is invalid for input of size %d", ops.FormatSizes(sizes), count.Hint())
	}
	sizes = ops.WithSize(sizes, free, count.Div(known))
	checkSizes(sizes)
	return sizes
}

// viewStrides gives the strides that show l's elements in another shape, if there are any.
// Dimensions whose elements are evenly spaced form a run, and each run must be divided among whole new dimensions.
func viewStrides(l graph.Layout, sizes []graph.Int) ([]graph.Int, bool) {
	if l.IsEmpty() && graph.Equal(l.Sizes, sizes) {
		return l.Strides, true
	}
	if l.Rank() == 0 || l.IsEmpty() {
		return graph.Contiguous(l.DType, sizes).Strides, true
	}

	strides := make([]graph.Int, len(sizes))
	next := len(sizes) - 1
	for dim := l.Rank() - 1; dim >= 0; {
		spacing, run := l.Strides[dim], l.Sizes[dim]
		for dim--; dim >= 0 && (l.Sizes[dim].Is(1) || l.Strides[dim].Eq(run.Mul(spacing))); dim-- {
			run = run.Mul(l.Sizes[dim])
		}
		covered := graph.N(1)
		for ; next >= 0 && (covered.Lt(run) || sizes[next].Is(1)); next-- {
			strides[next], covered = covered.Mul(spacing), covered.Mul(sizes[next])
		}
		if !covered.Eq(run) {
			return nil, false
		}
	}
	return strides, next < 0
}

func contiguous(self ops.Value, format ops.MemoryFormat) ops.Value {
	if format.Holds(self.Layout()) {
		return self
	}
	if format == ops.PreserveFormat {
		diag.Raise(diag.Runtime, "preserve memory format is unsupported by the contiguous operator")
	}
	return self.Clone(format)
}

func flatten(self ops.Value, start, end int) ops.Value {
	start, end = ops.WrapDim(start, self.Rank()), ops.WrapDim(end, self.Rank())
	switch {
	case start > end:
		diag.Raise(diag.Runtime, "flatten() has invalid args: start_dim cannot come after end_dim")
	case self.Rank() == 0:
		return self.View(1)
	case start == end:
		return self
	}
	sizes := self.Sizes()
	return self.Reshape(slices.Concat(sizes[:start], []graph.Int{graph.ProductOf(sizes[start : end+1])}, sizes[end+1:]))
}

func unflatten(self ops.Value, dim int, parts []graph.Int) ops.Value {
	dim = wrapRealDim(self, dim)
	if len(parts) == 0 {
		diag.Raise(diag.Runtime, "unflatten: sizes must be non-empty")
	}
	if !slices.ContainsFunc(parts, isNegative) && !graph.ProductOf(parts).Eq(self.Size(dim)) {
		diag.Raise(diag.Runtime, "unflatten: Provided sizes %s don't multiply up to the size of dim %d (%d) in the "+
			"input tensor", ops.FormatSizes(parts), dim, self.Size(dim).Hint())
	}
	return self.View(inserted(without(self.Sizes(), dim), dim, inferSizes(parts, self.Size(dim))...))
}

// wrapRealDim is ops.WrapDim for an operator that has no meaning at rank 0.
func wrapRealDim(self ops.Value, dim int) int {
	if self.Rank() == 0 {
		diag.Raise(diag.Index, "Dimension specified as %d but tensor has no dimensions", dim)
	}
	return ops.WrapDim(dim, self.Rank())
}

func squeeze(self ops.Value, dims []int) ops.Value {
	chosen := ops.WrapDims(dims, self.Rank())
	var sizes, strides []graph.Int
	for dim, size := range self.Sizes() {
		if dims != nil && !slices.Contains(chosen, dim) || !size.Is(1) {
			sizes, strides = append(sizes, size), append(strides, self.Layout().Strides[dim])
		}
	}
	return restride(self, sizes, strides)
}

func unsqueeze(self ops.Value, dim int) ops.Value {
	l := self.Layout()
	dim = ops.WrapDim(dim, l.Rank()+1)
	stride := graph.N(1)
	if dim < l.Rank() {
		stride = l.Sizes[dim].Mul(l.Strides[dim])
	}
	return restride(self, inserted(l.Sizes, dim, graph.N(1)), inserted(l.Strides, dim, stride))
}

func atLeast(rank int) func(ops.Value) ops.Value {
	return func(self ops.Value) ops.Value {
		for self.Rank() < min(rank, 2) {
			self = self.Unsqueeze(0)
		}
		if self.Rank() < rank {
			return self.Unsqueeze(-1)
		}
		return self
	}
}

func eachAtLeast(rank int) func(ops.Builder, []ops.Value) []ops.Value {
	return func(_ ops.Builder, tensors []ops.Value) []ops.Value { return ops.Map(tensors, atLeast(rank)) }
}
