package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

// transfer is a copy into a layout whose innermost dimension is dense. In its axes, left is the stride of the
// destination and right that of the source.
type transfer struct {
	to, from dense.DType
	outer    []axis
	// count elements, stride bytes apart in the source, make the innermost dimension.
	count, stride int
	// padded allows the last vector of that dimension to be stored whole, with zeros past the end.
	padded bool
}

func (e *emitter) transfer(t transfer, to, from address) {
	if t.to == t.from && t.to.Size() == 2 {
		t.to, t.from = dense.Uint16, dense.Uint16 // spares converting there and back
	}

	t.outer = merged(t.outer)
	if !t.padded {
		t.outer = merged(append(t.outer, axis{t.count, t.to.Size(), t.stride}))
		if last := t.outer[len(t.outer)-1]; last.left == t.to.Size() {
			t.outer, t.count, t.stride = t.outer[:len(t.outer)-1], last.size, last.right
		}
	}
	across := slices.IndexFunc(t.outer, func(a axis) bool {
		return a.right == t.from.Size() && a.size >= e.fullEnough()
	})
	if across < 0 || t.stride == t.from.Size() {
		e.nest(t.outer, to, from, func(to, from address) { e.copyRun(t, to, from) })
		return
	}

	run := t.outer[across]
	e.nest(slices.Delete(t.outer, across, across+1), to, from, func(to, from address) { e.transpose(t, run, to, from) })
}

// nest runs body at each index of axes.
func (e *emitter) nest(axes []axis, left, right address, body func(left, right address)) {
	if len(axes) == 0 {
		body(left, right)
		return
	}
	a := axes[0]
	e.sweep(e.Int(a.size), 1, []cursor{{left, a.left}, {right, a.right}}, func(_ int, at []address) {
		e.nest(axes[1:], at[0], at[1], body)
	})
}

func (e *emitter) put(t transfer, to address, x value, count int) {
	if t.padded {
		count = e.lanes
	}
	e.Store(t.to, to, e.Convert(x, kernel.TypeOf(t.to)), e.Int(count))
}

// eachPiece covers the innermost dimension a vector at a time, without a loop if it is short.
func (e *emitter) eachPiece(t transfer, to, from address, body func(to, from address, count int)) {
	const unrolled = 32 // elements
	e.inParts(t.count, unrolled, func(start value, size int) {
		to, from := e.advance(to, start, t.to.Size()), e.advance(from, start, t.stride)
		for i := 0; i < size; i += e.lanes {
			body(to.Plus(i*t.to.Size()), from.Plus(i*t.stride), min(size-i, e.lanes))
		}
	})
}

func (e *emitter) copyRun(t transfer, to, from address) {
	e.eachPiece(t, to, from, func(to, from address, count int) {
		e.put(t, to, e.LoadStrided(t.from, from, e.Int(t.stride), e.Int(count)), count)
	})
}

// transpose copies squares, which it reads along the axis across and writes along the innermost dimension.
// The last square overlaps the one before it.
func (e *emitter) transpose(t transfer, across axis, to, from address) {
	side := min(e.lanes, across.size)
	e.For(e.Int(0), e.Int(across.size), side, func(i value) {
		i = e.Min(i, e.Int(across.size-side))
		to, from := e.advance(to, i, across.left), e.advance(from, i, across.right)
		e.eachPiece(t, to, from, func(to, from address, count int) {
			square := collect(e.lanes, func(row int) value {
				if row >= count {
					return e.Const(kernel.TypeOf(t.from), 0)
				}
				return e.Load(t.from, from.Plus(row*t.stride), e.Int(side))
			})
			e.Transpose(square)
			for row, x := range square[:side] {
				e.put(t, to.Plus(row*across.left), x, count)
			}
		})
	})
}

// clear writes count zeros.
func (e *emitter) clear(dtype dense.DType, to address, count int) {
	e.eachVector(count, func(start, lanes value) {
		e.Store(dtype, e.advance(to, start, dtype.Size()), e.Const(kernel.TypeOf(dtype), 0), lanes)
	})
}

// within is an Int that is not zero if 0 <= i < size.
func (e *emitter) within(i value, size int) value {
	return e.And(e.LessEqual(e.Int(0), i), e.Less(i, e.Int(size)))
}
