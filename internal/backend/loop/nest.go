package loop

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Axis is one loop of a nest. It is never empty.
type Axis struct {
	Size graph.Int
	// Reduced marks the axes that every Reduce of the nest runs over.
	Reduced bool
	// Free marks an axis of a sequential nest whose values store to different elements, and so may go in any order.
	Free bool
}

// Nest evaluates its statements at every point of its axes. At one point, all loads come before any store.
type Nest struct {
	// Axes come outermost first.
	Axes []Axis
	// Exprs holds the statements and all that they use, each after its operands.
	Exprs []*Expr
	// Ragged is set when the last stretch of a reduction that was cut into stretches is short.
	Ragged *Ragged
	// Sequential makes the points run one after another, in row-major order along the axes that are not free.
	Sequential bool
}

// Ragged ends axis Inner early, where Outer*Axes[Inner].Size + Inner would reach Total.
type Ragged struct {
	Outer, Inner int
	Total        graph.Int
}

// Kind says what an Expr computes.
type Kind uint8

// The kinds of expression. The last two are statements.
const (
	// Constant is Value.
	Constant Kind = iota
	// Position is Index as an int64.
	Position
	// Inside is the bool 0 <= Index < Limit.
	Inside
	// Load reads Buffer at Index. Where Guard is false it reads nothing, and has any value.
	Load
	// Product is the result of the contraction whose epilogue the nest is.
	Product
	// Apply is the pointwise primitive Op on Args.
	Apply
	// Reduce combines Args[0] over the reduced axes. For ArgMin and ArgMax, Args[1] is what to report.
	Reduce
	// Store combines Args[0] into Buffer at Index.
	Store
	// Require fails with Failure, and the offending Args[0], unless Args[1] holds.
	Require
)

// Expr is a value at each point of a nest, or a statement.
type Expr struct {
	// ID is the place in Nest.Exprs.
	ID      int
	Kind    Kind
	DType   dense.DType
	Op      graph.Op
	Combine graph.Combine
	Args    []*Expr
	Buffer  *Buffer
	// Index counts elements of DType, and belongs to this expression alone.
	Index   Index
	Guard   *Expr
	Limit   graph.Int
	Value   graph.Scalar
	Failure *graph.Failure
}

// IsStatement reports whether e is there for its effect.
func (e *Expr) IsStatement() bool { return e.Kind >= Store }

// HasIndex reports whether e uses its Index.
func (e *Expr) HasIndex() bool { return e.Index.Steps != nil }

// Operands calls visit with the address of each reference that e holds to another expression.
func (e *Expr) Operands(visit func(operand **Expr)) {
	for i := range e.Args {
		visit(&e.Args[i])
	}
	for i := range e.Index.Terms {
		visit(&e.Index.Terms[i].Value)
	}
	if e.Guard != nil {
		visit(&e.Guard)
	}
}

// Add appends an expression.
func (n *Nest) Add(e *Expr) *Expr {
	e.ID = len(n.Exprs)
	n.Exprs = append(n.Exprs, e)
	return e
}

// Reduces reports whether the nest has reduced axes.
func (n *Nest) Reduces() bool {
	return slices.ContainsFunc(n.Axes, func(axis Axis) bool { return axis.Reduced })
}

// Prune drops the statements that keep refuses, and whatever no statement uses.
func (n *Nest) Prune(keep func(statement *Expr) bool) {
	live := make([]bool, len(n.Exprs))
	for id, e := range slices.Backward(n.Exprs) {
		if live[id] || e.IsStatement() && keep(e) {
			live[id] = true
			e.Operands(func(operand **Expr) { live[(*operand).ID] = true })
		}
	}

	all := n.Exprs
	n.Exprs = all[:0]
	for id, e := range all {
		if live[id] {
			n.Add(e)
		}
	}
}

// AxisSet has bit i set for axis i.
type AxisSet uint64

// Has reports whether the set holds an axis. It does not hold a negative one.
func (s AxisSet) Has(axis int) bool { return axis >= 0 && s>>axis&1 != 0 }

// ReducedAxes gives the axes that are reduced.
func (n *Nest) ReducedAxes() (set AxisSet) {
	for i, axis := range n.Axes {
		if axis.Reduced {
			set |= 1 << i
		}
	}
	return set
}

// Variation gives, for each expression, the axes along which it may change.
func (n *Nest) Variation() []AxisSet {
	sets := make([]AxisSet, len(n.Exprs))
	for id, e := range n.Exprs {
		set := e.Index.Axes()
		e.Operands(func(operand **Expr) { set |= sets[(*operand).ID] })
		switch {
		case e.Kind == Reduce:
			set &^= n.ReducedAxes()
			if n.Ragged != nil {
				set |= 1 << n.Ragged.Outer
			}
		case e.Kind == Product || e.IsStatement() && n.Sequential:
			set = 1<<len(n.Axes) - 1
		}
		sets[id] = set
	}
	return sets
}

// Intern gives an expression of the nest that equals e, and adds e if there is none.
func (n *Nest) Intern(e *Expr) *Expr {
	for _, other := range n.Exprs {
		if other.Kind == e.Kind && other.Op == e.Op && other.Buffer == e.Buffer && other.equal(e) {
			return other
		}
	}
	return n.Add(e)
}

func (e *Expr) equal(other *Expr) bool {
	return !e.IsStatement() && e.DType == other.DType && e.Combine == other.Combine && e.Guard == other.Guard &&
		e.Limit == other.Limit && e.Value == other.Value &&
		slices.Equal(e.Args, other.Args) && e.Index.Equal(other.Index)
}

// SamePlace reports whether two accesses visibly reach the same element at each point, and only at that point.
func SamePlace(a, b *Expr) bool {
	return a.DType == b.DType && a.Guard == nil && b.Guard == nil && len(a.Index.Terms) == 0 && a.Index.Equal(b.Index)
}
