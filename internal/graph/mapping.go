package graph

import "slices"

// Mapping places the elements of a view among those of a dense base, dimension by dimension.
type Mapping struct {
	// Start is the base's index of the view's first element.
	Start []Int
	// Moves has an entry per dimension of the view.
	Moves []Move
}

// Move says that a step along a view's dimension is Step steps along the base's dimension Dim.
// Step is 0 for a dimension that is broadcast or has size 1.
type Move struct {
	Dim  int
	Step Int
}

// Within maps a view that is not empty onto the dense layout whose memory it reads. It handles permuting, slicing,
// broadcasting, windows and split dimensions, but not merged ones. What it relies on is guarded.
func (l Layout) Within(base Layout) (Mapping, bool) {
	if l.DType != base.DType {
		return Mapping{}, false
	}
	dims := base.Order()
	slices.Reverse(dims)
	start, ok := locate(l.Offset, base, dims)
	if !ok {
		return Mapping{}, false
	}

	last := slices.Clone(start)
	moves := make([]Move, l.Rank())
	for dim, stride := range l.Strides {
		if l.Sizes[dim] == N(1) || stride == N(0) {
			continue
		}
		at := slices.IndexFunc(dims, func(d int) bool { return base.Strides[d].hint <= stride.hint })
		if at < 0 {
			return Mapping{}, false
		}
		target := dims[at]
		step, exact := stride.DivExact(base.Strides[target])
		if !exact {
			return Mapping{}, false
		}
		moves[dim] = Move{target, step}
		last[target] = last[target].Add(step.Mul(l.Sizes[dim].Sub(N(1))))
	}

	// A refusal is always safe, so hints decide it and only an acceptance adds guards.
	if slices.ContainsFunc(dims, func(d int) bool { return last[d].hint >= base.Sizes[d].hint }) {
		return Mapping{}, false
	}
	for _, dim := range dims {
		last[dim].Lt(base.Sizes[dim])
		start[dim].Ge(N(0))
	}
	return Mapping{start, moves}, true
}

// locate gives the index of the element at an offset. The dimensions come outermost first.
func locate(offset Int, base Layout, dims []int) (index []Int, ok bool) {
	index = make([]Int, base.Rank())
	for _, dim := range dims {
		if stride := base.Strides[dim]; offset.hint >= stride.hint || stride == N(1) && offset.hint == 0 {
			index[dim] = offset.Div(stride)
			offset = offset.Sub(index[dim].Mul(stride))
		}
	}
	return index, offset == N(0)
}

// Order lists the dimensions whose size is not 1, innermost first. It adds no guard.
func (l Layout) Order() []int {
	order := slices.DeleteFunc(RowMajor(l.Rank()), func(dim int) bool { return l.Sizes[dim] == N(1) })
	slices.SortStableFunc(order, func(a, b int) int { return l.Strides[a].hint - l.Strides[b].hint })
	return order
}

// Restride gives the layout that sees the same elements as l once its dense base has moved from one layout to
// another of the same sizes. It fails if no strides can say that.
func (l Layout) Restride(from, to Layout) (Layout, bool) {
	// Dimensions that are neighbours before and after count as one, so that the view may merge them.
	joined := Layout{DType: from.DType}
	var strides []Int
	for _, dim := range from.Order() {
		last := len(strides) - 1
		if last >= 0 && to.Strides[dim] == strides[last].Mul(joined.Sizes[last]) {
			joined.Sizes[last] = joined.Sizes[last].Mul(from.Sizes[dim])
			continue
		}
		joined.Sizes = append(joined.Sizes, from.Sizes[dim])
		joined.Strides = append(joined.Strides, from.Strides[dim])
		strides = append(strides, to.Strides[dim])
	}

	mapping, ok := l.Within(joined)
	if !ok {
		return Layout{}, false
	}
	return mapping.Place(l, Layout{Strides: strides, Offset: to.Offset}), true
}

// Place gives the view that was mapped, once its base has the strides and the offset of another layout.
func (m Mapping) Place(view, base Layout) Layout {
	moved := Layout{DType: view.DType, Sizes: view.Sizes, Strides: make([]Int, view.Rank()), Offset: base.Offset}
	for dim, start := range m.Start {
		moved.Offset = moved.Offset.Add(start.Mul(base.Strides[dim]))
	}
	for dim, move := range m.Moves {
		if move.Step != N(0) {
			moved.Strides[dim] = move.Step.Mul(base.Strides[move.Dim])
		}
	}
	return moved
}

// Alike reports whether two layouts visibly place every element at the same offset. It adds no guard.
func (l Layout) Alike(other Layout) bool {
	if l.DType != other.DType || l.Offset != other.Offset || !slices.Equal(l.Sizes, other.Sizes) {
		return false
	}
	for dim, size := range l.Sizes {
		if size != N(1) && l.Strides[dim] != other.Strides[dim] {
			return false
		}
	}
	return true
}

// IsBlock reports whether the elements visibly fill a block of memory with no overlap. It adds no guard.
func (l Layout) IsBlock() bool {
	step := N(1)
	for _, dim := range l.Order() {
		if l.Strides[dim] != step {
			return false
		}
		step = step.Mul(l.Sizes[dim])
	}
	return true
}

// IsDisjoint reports whether each element visibly has memory of its own. It adds no guard.
func (l Layout) IsDisjoint() bool {
	span := N(1)
	for _, dim := range l.Order() {
		if gap := l.Strides[dim].Sub(span); !gap.IsConst() || gap.hint < 0 {
			return false
		}
		span = l.Strides[dim].Mul(l.Sizes[dim])
	}
	return true
}

// Covers reports whether l visibly holds each element of a dense layout once, in any shape. It adds no guard.
func (l Layout) Covers(base Layout) bool {
	return l.DType == base.DType && l.Offset == N(0) && l.Numel() == base.Numel() && l.IsBlock()
}
