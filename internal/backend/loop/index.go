package loop

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Index is Start + Σ Steps[i]*counter[i] + Σ Terms. Its methods give new indices, and change none.
type Index struct {
	Start graph.Int
	// Steps has an entry per axis of the nest.
	Steps []graph.Int
	Terms []Term
}

// Term is a part of an index that is not affine: an int64 expression times Scale.
type Term struct {
	Value *Expr
	Scale graph.Int
}

// At gives the index that is start at every point of the nest.
func (n *Nest) At(start graph.Int) Index {
	return Index{Start: start, Steps: make([]graph.Int, len(n.Axes))}
}

// Counter gives the index that counts along an axis.
func (n *Nest) Counter(axis int) Index {
	index := n.At(graph.N(0))
	index.Steps[axis] = graph.N(1)
	return index
}

// Address gives the offset of the element of layout that has one index per dimension.
func (n *Nest) Address(layout graph.Layout, position []Index) Index {
	address := n.At(layout.Offset)
	for dim, index := range position {
		if layout.Sizes[dim] != graph.N(1) {
			address.accumulate(index, layout.Strides[dim])
		}
	}
	return address
}

// Clone gives an index that shares no memory with x.
func (x Index) Clone() Index {
	return Index{Start: x.Start, Steps: slices.Clone(x.Steps), Terms: slices.Clone(x.Terms)}
}

// Plus gives x + y*scale.
func (x Index) Plus(y Index, scale graph.Int) Index {
	sum := x.Clone()
	sum.accumulate(y, scale)
	return sum
}

// Shifted gives x + by.
func (x Index) Shifted(by graph.Int) Index {
	shifted := x.Clone()
	shifted.Start = x.Start.Add(by)
	return shifted
}

func (x *Index) accumulate(y Index, scale graph.Int) {
	if scale == graph.N(0) {
		return
	}
	x.Start = x.Start.Add(y.Start.Mul(scale))
	for axis, step := range y.Steps {
		if step != graph.N(0) {
			x.Steps[axis] = x.Steps[axis].Add(step.Mul(scale))
		}
	}
	for _, term := range y.Terms {
		x.Terms = append(x.Terms, Term{term.Value, term.Scale.Mul(scale)})
	}
}

// Equal reports whether two indices are written alike.
func (x Index) Equal(y Index) bool {
	return x.Start == y.Start && slices.Equal(x.Steps, y.Steps) && slices.Equal(x.Terms, y.Terms)
}

// Axes gives the axes whose steps are not 0.
func (x Index) Axes() (set AxisSet) {
	for axis, step := range x.Steps {
		if step != graph.N(0) {
			set |= 1 << axis
		}
	}
	return set
}

// IsFixed reports whether the index is Start at every point.
func (x Index) IsFixed() bool { return x.Axes() == 0 && len(x.Terms) == 0 }
