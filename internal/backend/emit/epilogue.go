package emit

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

// Epilogue is a nest whose loops belong to a contraction's kernel.
type Epilogue struct {
	nest *loop.Nest
	sig  *signature
}

// NewEpilogue prepares a nest that has an axis per dimension of a contraction's result.
func NewEpilogue(nest *loop.Nest) *Epilogue {
	// The loops are not the nest's, so their sizes are no part of its code.
	loopless := *nest
	loopless.Axes = make([]loop.Axis, len(nest.Axes))
	return &Epilogue{nest, newSignature(&loopless, false)}
}

// Key determines the code that Emit writes.
func (p *Epilogue) Key() string { return string(p.sig.key) }

// Arguments are the words that the code reads.
func (p *Epilogue) Arguments() []Argument { return p.sig.arguments }

// OnlyStore gives the one statement, if that is a plain store to a buffer that nothing else here touches.
func (p *Epilogue) OnlyStore() *loop.Expr {
	last := len(p.nest.Exprs) - 1
	store := p.nest.Exprs[last]
	isRival := func(e *loop.Expr) bool { return e.IsStatement() || e.Buffer == store.Buffer }
	isPlain := store.Combine == graph.Replace && len(store.Index.Terms) == 0
	if !isPlain || slices.ContainsFunc(p.nest.Exprs[:last], isRival) {
		return nil
	}
	return store
}

// Stored is the place among the arguments of the last store's address.
func (p *Epilogue) Stored() int { return p.sig.slot(pointerOf(p.nest.Exprs[len(p.nest.Exprs)-1])) }

// Joined says, for each dimension but the last, whether it and the next may be indexed as one.
func (p *Epilogue) Joined() []bool {
	joined := make([]bool, len(p.nest.Axes)-1)
	for axis := range joined {
		joined[axis] = p.nest.Axes[axis].Size == graph.N(1) || p.nest.Joins(axis, axis+1)
	}
	return joined
}

func (p *Epilogue) emitterAt(b builder, firstArg int, at []vector, shift []int, along int, lanes vector) *emitter {
	e := newEmitter(b, p.nest, p.sig, firstArg)
	e.vector, e.counters, e.shifts, e.entered = along, at, shift, 1<<len(at)-1
	e.slices = []slice{{lanes: lanes}}
	return e
}

// Prefetch asks for the lines that Emit will load or store, unless other vectors have most likely brought them in.
func (p *Epilogue) Prefetch(b builder, firstArg int, at []vector, shift []int, along int) {
	e := p.emitterAt(b, firstArg, at, shift, along, kernel.All)
	for _, x := range p.nest.Exprs {
		if x.Buffer == nil || len(x.Index.Terms) > 0 {
			continue
		}
		step, known := b.Known(e.step(x, along))
		if known && step == unit(x) && x.Index.Axes() != 1<<along {
			b.Prefetch(e.address(x, 0))
		}
	}
}

// Emit finishes the vector x, whose first lane is the element at+shift and whose lanes run along a dimension.
func (p *Epilogue) Emit(b builder, firstArg int, at []vector, shift []int, along int, x, lanes vector) {
	e := p.emitterAt(b, firstArg, at, shift, along, lanes)

	var statements []*loop.Expr
	for _, expr := range p.nest.Exprs {
		if expr.Kind == loop.Product {
			e.known[expr.ID].vectors = []kernel.Value{b.Cast(x, expr.DType)}
		} else if expr.IsStatement() {
			statements = append(statements, expr)
		}
	}
	e.statements(statements)
}
