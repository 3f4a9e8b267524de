package emit

import (
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/kernel"
)

// keptLoops emits the loops from an axis inwards, and all that they do.
func (e *emitter) keptLoops(axis int) {
	if axis < e.kept {
		e.hoist(e.passes.statements)
		e.loopFor(e.passes.statements, axis, func() { e.keptLoops(axis + 1) })
		return
	}

	for _, reductions := range e.passes.reductions {
		e.reduce(reductions)
		e.pass++
	}
	var perPoint, perRow []*loop.Expr
	for _, statement := range e.passes.statements {
		if e.variation[statement.ID]&^e.entered != 0 {
			perPoint = append(perPoint, statement)
		} else {
			perRow = append(perRow, statement)
		}
	}
	if perPoint != nil {
		e.reducedLoops(e.kept, perPoint, func() { e.statements(perPoint) })
	}
	e.statements(perRow)
	e.pass = 0
}

// reducedLoops emits one pass over the reduced axes, in which body uses roots.
func (e *emitter) reducedLoops(axis int, roots []*loop.Expr, body func()) {
	if axis == len(e.nest.Axes) {
		body()
		return
	}
	e.hoist(roots)
	e.loopFor(roots, axis, func() { e.reducedLoops(axis+1, roots, body) })
}

// loop emits body for each value of an axis that belongs to the task.
func (e *emitter) loop(axis int, body func()) {
	b := e.b
	if axis < e.depth-1 {
		e.enter(axis, e.taskWord(1+axis), body)
		return
	}

	size := e.integer(e.nest.Axes[axis].Size)
	if r := e.nest.Ragged; r != nil && axis == r.Inner {
		size = b.RawMin(size, b.Sub(e.integer(r.Total), b.Mul(e.counters[r.Outer], size)))
	}
	begin, end := b.Int(0), size
	if axis == e.depth-1 {
		begin, end = e.taskWord(1+axis), e.taskWord(2+axis)
	}

	if axis != e.vector {
		b.For(begin, end, 1, func(i kernel.Value) { e.enter(axis, i, body) })
	} else if count, known := b.Known(size); known {
		e.fixedVectorLoop(begin, end, count, body)
	} else {
		e.vectorLoop(begin, end, body)
	}
}

// overSlices emits body once, for count points of the vector axis that start at counter.
func (e *emitter) overSlices(counter kernel.Value, count int, body func()) {
	e.slices = nil
	for shift, width := 0, e.b.Target.Lanes; shift < count; shift += width {
		lanes := kernel.All
		if count-shift < width {
			lanes = e.b.Int(count - shift)
		}
		e.slices = append(e.slices, slice{shift, lanes})
	}
	e.enter(e.vector, counter, body)
}

// fixedVectorLoop knows what is left after the whole iterations, and does that in one piece.
func (e *emitter) fixedVectorLoop(begin, end kernel.Value, size int, body func()) {
	b, stride := e.b, e.unroll*e.b.Target.Lanes
	whole := b.Int(size - size%stride)
	if size >= stride {
		b.For(begin, b.RawMin(end, whole), stride, func(i kernel.Value) { e.overSlices(i, stride, body) })
	}
	if size%stride > 0 {
		b.If(b.Less(whole, end), func() { e.overSlices(whole, size%stride, body) })
	}
}

func (e *emitter) vectorLoop(begin, end kernel.Value, body func()) {
	b := e.b
	for _, stride := range distinct(e.unroll*b.Target.Lanes, b.Target.Lanes) {
		stop := b.MulInt(b.Div(end, b.Int(stride)), stride)
		b.For(begin, stop, stride, func(i kernel.Value) { e.overSlices(i, stride, body) })
		begin = stop
	}
	rest := b.Sub(end, begin)
	b.If(rest, func() {
		e.slices = []slice{{lanes: rest}}
		e.enter(e.vector, begin, body)
	})
}

func distinct(a, b int) []int {
	if a == b {
		return []int{a}
	}
	return []int{a, b}
}
