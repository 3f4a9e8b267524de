package graph

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
)

// Layout places a tensor's elements in memory. Strides and Offset count elements.
// Its slices are shared freely, so they are never changed in place.
type Layout struct {
	DType   dense.DType
	Sizes   []Int
	Strides []Int
	Offset  Int
}

// Contiguous gives the row-major layout of a shape.
func Contiguous(dtype dense.DType, sizes []Int) Layout {
	return Ordered(dtype, sizes, RowMajor(len(sizes)))
}

// Ordered gives the dense layout whose dimensions lie in the given order, innermost first.
func Ordered(dtype dense.DType, sizes []Int, order []int) Layout {
	strides := make([]Int, len(sizes))
	step := N(1)
	for _, dim := range order {
		strides[dim] = step
		if !sizes[dim].Is(0) {
			step = step.Mul(sizes[dim])
		}
	}
	return Layout{DType: dtype, Sizes: sizes, Strides: strides}
}

// RowMajor is the order of dimensions in a contiguous tensor, innermost first.
func RowMajor(rank int) []int {
	order := make([]int, rank)
	for place := range order {
		order[place] = rank - 1 - place
	}
	return order
}

// ChannelsLast is the order with dimension 1 innermost, for a rank of at least 2.
func ChannelsLast(rank int) []int {
	return slices.Concat([]int{1}, RowMajor(rank)[:rank-2], []int{0})
}

// LayoutOf gives the layout of a view.
func LayoutOf(view dense.View) Layout {
	return Layout{DType: view.DType, Sizes: Ns(view.Sizes...), Strides: Ns(view.Strides...), Offset: N(view.Offset)}
}

// Rank gives the number of dimensions.
func (l Layout) Rank() int { return len(l.Sizes) }

// Numel gives the number of elements.
func (l Layout) Numel() Int { return ProductOf(l.Sizes) }

// IsEmpty reports whether there are no elements.
func (l Layout) IsEmpty() bool {
	return slices.ContainsFunc(l.Sizes, func(size Int) bool { return size.Is(0) })
}

// IsOrdered reports whether the elements fill a block of memory in the given order of dimensions.
func (l Layout) IsOrdered(order []int) bool {
	step := N(1)
	for _, dim := range order {
		if l.Sizes[dim].Is(1) {
			continue
		}
		if !l.Strides[dim].Eq(step) {
			return false
		}
		step = step.Mul(l.Sizes[dim])
	}
	return true
}

// IsContiguous reports whether the elements follow each other in row-major order.
func (l Layout) IsContiguous() bool { return l.IsEmpty() || l.IsOrdered(RowMajor(l.Rank())) }

// IsDense reports whether the elements fill a block of memory, in any order, with no overlap.
func (l Layout) IsDense() bool {
	order := RowMajor(l.Rank())
	slices.SortStableFunc(order, func(a, b int) int { return l.Strides[a].Hint() - l.Strides[b].Hint() })
	return l.IsEmpty() || l.IsOrdered(order)
}

// Same reports whether two layouts are written alike. It adds no guard.
func (l Layout) Same(other Layout) bool {
	return l.DType == other.DType && l.Offset == other.Offset &&
		slices.Equal(l.Sizes, other.Sizes) && slices.Equal(l.Strides, other.Strides)
}

// On gives the view of storage with this layout, forcing every symbolic integer.
func (l Layout) On(storage *dense.Storage) dense.View {
	return dense.View{
		Storage: storage, DType: l.DType, Sizes: Values(l.Sizes), Strides: Values(l.Strides), Offset: l.Offset.Value(),
	}
}
