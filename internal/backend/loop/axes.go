package loop

import (
	"cmp"
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Split turns an axis into two: itself, now counting stretches of inner points, and a new last axis within a stretch.
// The stretches number outer.
func (n *Nest) Split(axis int, outer, inner graph.Int) (added int) {
	n.Axes[axis].Size = outer
	n.Axes = append(n.Axes, Axis{Size: inner, Reduced: n.Axes[axis].Reduced})
	for _, e := range n.Exprs {
		if e.HasIndex() {
			step := e.Index.Steps[axis]
			e.Index.Steps = append(e.Index.Steps, step)
			e.Index.Steps[axis] = step.Mul(inner)
		}
	}
	return len(n.Axes) - 1
}

// Rebase gives the nest other axes. Axis i is the one that was from[i], or a new one where that is negative.
func (n *Nest) Rebase(axes []Axis, from []int) {
	for _, e := range n.Exprs {
		if e.HasIndex() {
			e.Index.Steps = Pick(e.Index.Steps, from)
		}
	}
	if r := n.Ragged; r != nil {
		r.Outer, r.Inner = slices.Index(from, r.Outer), slices.Index(from, r.Inner)
	}
	n.Axes = axes
}

// Pick gives items[from[i]] for each i, and the zero value where from[i] is negative.
func Pick[T any](items []T, from []int) []T {
	picked := make([]T, len(from))
	for i, at := range from {
		if at >= 0 {
			picked[i] = items[at]
		}
	}
	return picked
}

// Reorder keeps the given axes, in that order.
func (n *Nest) Reorder(order []int) {
	if len(order) != len(n.Axes) || !slices.IsSorted(order) {
		n.Rebase(Pick(n.Axes, order), order)
	}
}

// Joins reports whether two axes can be walked as one.
func (n *Nest) Joins(outer, inner int) bool {
	a, b := n.Axes[outer], n.Axes[inner]
	if a.Reduced != b.Reduced || a.Free != b.Free || n.isRagged(outer) || n.isRagged(inner) {
		return false
	}
	for _, e := range n.Exprs {
		if e.HasIndex() && e.Index.Steps[outer] != e.Index.Steps[inner].Mul(n.Axes[inner].Size) {
			return false
		}
	}
	return true
}

func (n *Nest) isRagged(axis int) bool {
	return n.Ragged != nil && (axis == n.Ragged.Outer || axis == n.Ragged.Inner)
}

// Tidy drops axes of size 1, orders the rest as memory is ordered with the reduced ones last, and joins neighbours.
func (n *Nest) Tidy() {
	order := make([]int, 0, len(n.Axes))
	for i, axis := range n.Axes {
		if axis.Size != graph.N(1) {
			order = append(order, i)
		}
	}
	if n.Sequential {
		order = n.placeFree(order)
	} else {
		slices.SortStableFunc(order, n.OuterFirst)
	}
	for i := len(order) - 2; i >= 0; i-- {
		if outer, inner := order[i], order[i+1]; n.Joins(outer, inner) {
			n.Axes[inner].Size = n.Axes[inner].Size.Mul(n.Axes[outer].Size)
			order = slices.Delete(order, i, i+1)
		}
	}
	n.Reorder(order)
}

// placeFree moves the free axes to where memory has them, and leaves the others in their order.
func (n *Nest) placeFree(axes []int) []int {
	order := slices.DeleteFunc(slices.Clone(axes), func(axis int) bool { return n.Axes[axis].Free })
	for _, axis := range axes {
		if !n.Axes[axis].Free {
			continue
		}
		at := slices.IndexFunc(order, func(other int) bool { return cmp.Or(n.OuterFirst(axis, other), axis-other) < 0 })
		if at < 0 {
			at = len(order)
		}
		order = slices.Insert(order, at, axis)
	}
	return order
}

// OuterFirst compares two axes, reduced ones last and otherwise by a vote of the accesses that move along both.
// A store has more say than a load.
func (n *Nest) OuterFirst(a, b int) int {
	if n.Axes[a].Reduced != n.Axes[b].Reduced {
		if n.Axes[a].Reduced {
			return 1
		}
		return -1
	}

	votes := 0
	for _, e := range n.Exprs {
		if e.Buffer == nil {
			continue
		}
		stepA, stepB := e.Index.Steps[a].Hint(), e.Index.Steps[b].Hint()
		if stepA == 0 || stepB == 0 {
			continue
		}
		weight := 2
		if e.Kind == Store {
			weight = 3
		}
		votes += weight * cmp.Compare(max(stepB, -stepB), max(stepA, -stepA))
	}
	return votes
}
