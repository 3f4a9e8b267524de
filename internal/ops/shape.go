package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// WrapDim checks a dimension and counts it from the start. Rank 0 accepts 0 and -1.
func WrapDim(dim, rank int) int {
	rank = max(rank, 1)
	if dim < -rank || dim >= rank {
		diag.Raise(diag.Index, "Dimension out of range (expected to be in range of [%d, %d], but got %d)", -rank, rank-1, dim)
	}
	return (dim + rank) % rank
}

// WrapDims wraps each dimension, keeping their order, and refuses repeats.
func WrapDims(dims []int, rank int) []int {
	wrapped := make([]int, len(dims))
	for i, dim := range dims {
		wrapped[i] = WrapDim(dim, rank)
		if slices.Contains(wrapped[:i], wrapped[i]) {
			diag.Raise(diag.Runtime, "dim %d appears multiple times in the list of dims", wrapped[i])
		}
	}
	return wrapped
}

// FormatSizes writes a shape for a message: [2, 3].
func FormatSizes(sizes []graph.Int) string { return dense.FormatSizes(graph.Hints(sizes)) }

// WithSize gives a copy of sizes with one replaced.
func WithSize(sizes []graph.Int, dim int, size graph.Int) []graph.Int {
	changed := slices.Clone(sizes)
	changed[dim] = size
	return changed
}

// BroadcastSizes gives the shape that both shapes expand to.
func BroadcastSizes(a, b []graph.Int) []graph.Int {
	if len(b) == 0 || slices.Equal(a, b) {
		return a
	}
	rank := max(len(a), len(b))
	sizeAt := func(sizes []graph.Int, dim int) graph.Int {
		if dim < rank-len(sizes) {
			return graph.N(1)
		}
		return sizes[dim-rank+len(sizes)]
	}

	sizes := make([]graph.Int, rank)
	for dim := rank - 1; dim >= 0; dim-- {
		left, right := sizeAt(a, dim), sizeAt(b, dim)
		switch {
		case right.Is(1):
			sizes[dim] = left
		case left.Is(1):
			sizes[dim] = right
		case !left.Eq(right):
			diag.Raise(diag.Runtime,
				"The size of tensor a (%d) must match the size of tensor b (%d) at non-singleton dimension %d",
				left.Hint(), right.Hint(), dim)
		case right.IsConst():
			sizes[dim] = right
		default:
			sizes[dim] = left
		}
	}
	return sizes
}

// Broadcast gives the layout that repeats l to a shape that it is known to expand to.
func Broadcast(l graph.Layout, sizes []graph.Int) graph.Layout {
	if slices.Equal(l.Sizes, sizes) {
		return l
	}
	strides := make([]graph.Int, len(sizes))
	added := len(sizes) - l.Rank()
	for dim, size := range l.Sizes {
		if !size.Is(1) || sizes[added+dim].Is(1) {
			strides[added+dim] = l.Strides[dim]
		}
	}
	return graph.Layout{DType: l.DType, Sizes: sizes, Strides: strides, Offset: l.Offset}
}

// Extent gives the number of elements that a storage must have to hold a layout with no negative part.
func Extent(l graph.Layout) graph.Int {
	if l.IsEmpty() {
		return graph.N(0)
	}
	extent, estimate := l.Offset.Add(graph.N(1)), float64(l.Offset.Hint())
	for dim, size := range l.Sizes {
		extent = extent.Add(size.Sub(graph.N(1)).Mul(l.Strides[dim]))
		estimate += float64(size.Hint()-1) * float64(l.Strides[dim].Hint())
	}
	if estimate*float64(l.DType.Size()) > 1<<62 {
		diag.Raise(diag.Runtime, "Storage size calculation overflowed with sizes=%s and strides=%s",
			FormatSizes(l.Sizes), FormatSizes(l.Strides))
	}
	return extent
}

// Map gives the result of a function for each item of a list.
func Map[From, To any](items []From, change func(From) To) []To {
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// ReducedDims wraps the dimensions that a reduction is given, where none means all. Rank 0 has none.
func ReducedDims(dims []int, rank int) []int {
	wrapped := WrapDims(dims, rank)
	if len(dims) > 0 && rank > 0 {
		return wrapped
	}
	all := graph.RowMajor(rank)
	slices.Reverse(all)
	return all
}
