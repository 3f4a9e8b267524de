package loop

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Heavy is the cost from which a value is worth keeping in memory rather than computing again.
const Heavy = 8

// Cost estimates the instructions that a pointwise primitive takes for one vector.
func Cost(op graph.Op) int {
	switch op {
	case graph.Div, graph.Sqrt:
		return 5
	case graph.Exp, graph.Exp2, graph.Expm1, graph.Log, graph.Log1p, graph.Tanh, graph.Sigmoid, graph.Erf:
		return 20
	case graph.Sin, graph.Cos, graph.Pow, graph.Rem:
		return 40
	default:
		return 1
	}
}

// Cost estimates the instructions that the nest takes for one vector.
func (n *Nest) Cost() (cost int) {
	for _, e := range n.Exprs {
		if e.Kind != Constant {
			cost += Cost(e.Op)
		}
	}
	return cost
}

// VectorAxis chooses the axis whose neighbouring points share a vector, or gives -1 where none should.
func (n *Nest) VectorAxis(lanes int) int {
	if n.Sequential {
		return n.sequentialVectorAxis()
	}
	variation := n.Variation()
	best, lowest := -1, 0.0
	for axis := range n.Axes {
		if n.Ragged != nil && axis == n.Ragged.Outer {
			continue
		}
		size := max(n.Axes[axis].Size.Hint(), 1)
		vectors := (size + lanes - 1) / lanes
		cost := float64(n.Cost()+n.scatteredAlong(axis, lanes, variation)) * float64(vectors)
		if n.Axes[axis].Reduced {
			cost += float64(3*lanes) / n.reducedBesides(axis) // for combining the lanes
		}
		if cost /= float64(size); best < 0 || cost <= lowest {
			best, lowest = axis, cost
		}
	}
	return best
}

// reducedBesides counts the points of the other reduced axes.
func (n *Nest) reducedBesides(axis int) float64 {
	points := 1.0
	for i, other := range n.Axes {
		if i != axis && other.Reduced {
			points *= float64(other.Size.Hint())
		}
	}
	return points
}

// scatteredAlong estimates the instructions that go to accesses whose lanes would not be adjacent.
func (n *Nest) scatteredAlong(axis, lanes int, variation []AxisSet) (cost int) {
	for _, e := range n.Exprs {
		if e.Buffer == nil {
			continue
		}
		switch step := e.Index.Steps[axis]; {
		case (step == graph.N(0) || step == graph.N(1)) && !e.Index.TermsVary(axis, variation):
		case e.Kind == Store:
			cost += 3 * lanes
		case n.Across(e, axis, lanes) >= 0:
			cost += lanes / 2
		default:
			cost += 2 * lanes
		}
	}
	return cost
}

// Across gives the axis along which a load could read squares and transpose them, for lanes that run along vector and
// are not adjacent in memory. It gives -1 if there is none.
func (n *Nest) Across(e *Expr, vector, lanes int) int {
	isPlain := e.Kind == Load && e.Guard == nil && len(e.Index.Terms) == 0 && e.DType.IsFloat()
	if !isPlain || n.Sequential || n.Ragged != nil {
		return -1
	}
	across, step := slices.Index(e.Index.Steps, graph.N(1)), e.Index.Steps[vector]
	if across < 0 || step == graph.N(0) || step == graph.N(1) || n.Axes[vector].Reduced {
		return -1
	}
	if axis := n.Axes[across]; axis.Reduced != n.Reduces() || !axis.Size.IsConst() || axis.Size.Hint() < lanes {
		return -1
	}
	return across
}

// sequentialVectorAxis gives the innermost axis, unless two lanes might combine into one element.
func (n *Nest) sequentialVectorAxis() int {
	axis, variation := len(n.Axes)-1, n.Variation()
	for _, e := range n.Exprs {
		if e.Kind != Store || axis < 0 {
			continue
		}
		if !e.Index.Axes().Has(axis) || e.Index.TermsVary(axis, variation) {
			return -1
		}
	}
	return axis
}

// TermsVary reports whether the part of an index that is not affine changes along an axis.
func (x Index) TermsVary(axis int, variation []AxisSet) bool {
	for _, term := range x.Terms {
		if variation[term.Value.ID].Has(axis) {
			return true
		}
	}
	return false
}
