package fuse

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
)

// match pairs the axes of two nests. It splits axes to make them fit, which changes neither nest's meaning.
type match struct {
	first, second *loop.Nest
	// fixed forbids changing the first nest's axes.
	fixed bool
	// inFirst and inSecond hold, for each axis of the merged nest, its number in that nest, or -1.
	inFirst, inSecond []int
}

// matchAxes pairs the axes so that the two accesses of link move together.
func matchAxes(first, second *loop.Nest, link conflict, fixed bool) (*match, bool) {
	m := &match{first: first, second: second, fixed: fixed, inSecond: slices.Repeat([]int{-1}, len(first.Axes))}
	if !m.pair(byStep(link.first.Index), byStep(link.second.Index)) {
		return nil, false
	}

	// What the link does not move along is either paired too, or is reduced by the only nest that has it.
	restOfFirst, restOfSecond := m.unpaired()
	switch {
	case len(restOfFirst) > 0 && len(restOfSecond) > 0:
		if !m.pair(restOfFirst, restOfSecond) {
			return nil, false
		}
	case len(restOfFirst) > 0:
		if second.Reduces() || !areTheReduced(first, restOfFirst) {
			return nil, false
		}
	case len(restOfSecond) > 0:
		if first.Reduces() || !areTheReduced(second, restOfSecond) {
			return nil, false
		}
		m.inSecond = append(m.inSecond, restOfSecond...)
	}

	for axis, partner := range m.inSecond {
		if axis >= len(first.Axes) {
			axis = -1
		} else if partner >= 0 && first.Reduces() && second.Reduces() &&
			first.Axes[axis].Reduced != second.Axes[partner].Reduced {
			return nil, false
		}
		m.inFirst = append(m.inFirst, axis)
	}
	return m, true
}

// byStep lists the axes along which an index moves, the shortest step first.
func byStep(index loop.Index) (axes []int) {
	for axis, step := range index.Steps {
		if step != graph.N(0) {
			axes = append(axes, axis)
		}
	}
	slices.SortFunc(axes, func(a, b int) int { return index.Steps[a].Hint() - index.Steps[b].Hint() })
	return axes
}

// pair matches two lists of axes, innermost first, that hold equally many points.
func (m *match) pair(firsts, seconds []int) bool {
	for len(firsts) > 0 && len(seconds) > 0 {
		a, b := firsts[0], seconds[0]
		sizeA, sizeB := m.first.Axes[a].Size, m.second.Axes[b].Size
		if sizeA == sizeB {
			firsts, seconds = firsts[1:], seconds[1:]
		} else if outer, exact := sizeB.DivExact(sizeA); exact {
			b, firsts = m.second.Split(b, outer, sizeA), firsts[1:]
		} else if outer, exact := sizeA.DivExact(sizeB); exact && !m.fixed {
			a, seconds = m.first.Split(a, outer, sizeB), seconds[1:]
			m.inSecond = append(m.inSecond, -1)
		} else {
			return false
		}
		m.inSecond[a] = b
	}
	return len(firsts) == 0 && len(seconds) == 0
}

// unpaired lists the axes of each nest that are left, innermost in memory first.
func (m *match) unpaired() (firsts, seconds []int) {
	for axis, partner := range slices.Backward(m.inSecond) {
		if partner < 0 && m.first.Axes[axis].Size != graph.N(1) {
			firsts = append(firsts, axis)
		}
	}
	for axis := range slices.Backward(m.second.Axes) {
		if !slices.Contains(m.inSecond, axis) {
			seconds = append(seconds, axis)
		}
	}
	slices.SortStableFunc(firsts, func(a, b int) int { return m.first.OuterFirst(b, a) })
	slices.SortStableFunc(seconds, func(a, b int) int { return m.second.OuterFirst(b, a) })
	return firsts, seconds
}

func areTheReduced(nest *loop.Nest, axes []int) bool {
	var set loop.AxisSet
	for _, axis := range axes {
		set |= 1 << axis
	}
	return set == nest.ReducedAxes()
}

// agree reports whether two accesses would reach the same element at each point of the merged nest.
func (m *match) agree(pair conflict) bool {
	first, second := *pair.first, *pair.second
	first.Index.Steps = loop.Pick(first.Index.Steps, m.inFirst)
	second.Index.Steps = loop.Pick(second.Index.Steps, m.inSecond)
	return loop.SamePlace(&first, &second)
}

// apply gives both nests the merged axes.
func (m *match) apply() {
	axes := loop.Pick(m.first.Axes, m.inFirst)
	for axis, partner := range m.inSecond {
		if partner >= 0 && m.second.Axes[partner].Reduced {
			axes[axis] = m.second.Axes[partner]
		}
	}
	if len(axes) > len(m.first.Axes) {
		m.first.Rebase(axes, m.inFirst)
	}
	m.first.Axes = axes
	m.second.Rebase(axes, m.inSecond)
}
