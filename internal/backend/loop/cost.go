package loop

import "github.com/magneto/magneto/internal/graph"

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
		cost := float64(n.Cost()+lanes*n.scatteredAlong(axis, variation)) * float64(vectors)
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

// scatteredAlong weighs the accesses that would have to go lane by lane.
func (n *Nest) scatteredAlong(axis int, variation []AxisSet) (weight int) {
	for _, e := range n.Exprs {
		if e.Buffer == nil {
			continue
		}
		step := e.Index.Steps[axis]
		if step != graph.N(0) && step != graph.N(1) || e.Index.TermsVary(axis, variation) {
			weight += 2
			if e.Kind == Store {
				weight++
			}
		}
	}
	return weight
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
