package backend

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/contract"
	"github.com/magneto/magneto/internal/backend/loop"
)

// chainProducts marks the products that need no barrier before the next: those of a decoder's queries, keys and
// values, which do not depend on each other, and those of a gate, which meet element by element.
func (b *binder) chainProducts() {
	var chain []int
	for i := range b.actions {
		switch {
		case b.chainable(i) == nil:
			chain = chain[:0]
			continue
		case len(chain) == 0:
		case len(chain) == contract.LongestChain || slices.ContainsFunc(chain, func(j int) bool { return b.awaits(i, j) }):
			chain = chain[:0]
		default:
			b.chainable(i - 1).chained = true
		}
		chain = append(chain, i)
	}
}

// chainable gives a step's action, if it has one plan, which a chain accepts, and writes to no input.
func (b *binder) chainable(step int) *contraction {
	c, ok := b.actions[step].(*contraction)
	if !ok || !c.canChain() || b.program.steps[step].whole {
		return nil
	}
	return c
}

func (c *contraction) canChain() bool { return c.ifLasting == nil && c.plan.CanChain() }

// awaits reports whether a product can only begin once all of an earlier one has ended.
func (b *binder) awaits(later, earlier int) bool {
	first, second := b.program.steps[earlier], b.program.steps[later]
	mirrored := b.chainable(later).plan.Mirrors(b.chainable(earlier).plan) &&
		slices.Equal(first.Call.Node.Sizes, second.Call.Node.Sizes)
	if overwritesOperand(first.Step, second.Step) || overwritesOperand(second.Step, first.Step) {
		return true
	}

	for _, x := range first.Nest.Exprs {
		for _, y := range second.Nest.Exprs {
			conflict := x.Buffer != nil && x.Buffer == y.Buffer && (x.Kind == loop.Store || y.Kind == loop.Store)
			if conflict && (!mirrored || !sameElement(x, y)) {
				return true
			}
		}
	}
	return false
}

func overwritesOperand(writer, reader *loop.Step) bool {
	return slices.ContainsFunc(writer.Nest.Exprs, func(e *loop.Expr) bool {
		isWritten := func(operand loop.Operand) bool { return operand.Buffer == e.Buffer }
		return e.Kind == loop.Store && slices.ContainsFunc(reader.Call.Operands, isWritten)
	})
}

func sameElement(x, y *loop.Expr) bool {
	return x.DType == y.DType && len(x.Index.Terms)+len(y.Index.Terms) == 0 &&
		x.Index.Start == y.Index.Start && slices.Equal(x.Index.Steps, y.Index.Steps)
}
