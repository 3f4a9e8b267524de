package contract

import (
	"math"
	"math/bits"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

type (
	value   = kernel.Value
	address = kernel.Address
)

// emitter writes one phase's kernel.
type emitter struct {
	*kernel.Builder
	*planner
}

// axis is a loop that walks two operands, with their strides in bytes.
type axis struct {
	size        int
	left, right int
}

// merged drops the axes of size 1, and joins neighbours that walk as one. It leaves at least one.
func merged(axes []axis) []axis {
	result := []axis{{size: 1}}
	for _, a := range axes {
		last := &result[len(result)-1]
		switch {
		case a.size == 1:
		case last.size == 1 || last.left == a.left*a.size && last.right == a.right*a.size:
			*last = axis{last.size * a.size, a.left, a.right}
		default:
			result = append(result, a)
		}
	}
	return result
}

func sizesOf(axes []axis) []int {
	sizes := make([]int, len(axes))
	for i, a := range axes {
		sizes[i] = a.size
	}
	return sizes
}

// position is an index in two parts, so that the constant one can become a displacement.
type position struct {
	base  value
	shift int
}

func (e *emitter) at(p place) address { return kernel.At(e.Arg(p.arg), p.offset) }

// advance is a + index*stride.
func (e *emitter) advance(a address, index value, stride int) address {
	if n, ok := e.Known(index); ok {
		return a.Plus(n * stride)
	}
	return kernel.At(e.Add(a.Base, e.MulInt(index, stride)), a.Offset)
}

// locate is the address of the element of t whose first indices are given.
func (e *emitter) locate(t tensor, index ...value) address {
	a := e.at(t.place)
	for d, i := range index {
		a = e.advance(a, i, t.strides[d])
	}
	return a
}

// walk moves two addresses to an index of axes.
func (e *emitter) walk(left, right address, axes []axis, index []value) (address, address) {
	for d, a := range axes {
		left, right = e.advance(left, index[d], a.left), e.advance(right, index[d], a.right)
	}
	return left, right
}

// divide is n / d for 0 <= n < limit, by a multiplication where that is exact.
func (e *emitter) divide(n value, d, limit int) value {
	switch {
	case limit <= d:
		return e.Int(0)
	case d == 1 || limit > math.MaxInt32:
		return e.Div(n, e.Int(d))
	default:
		shift := 31 + bits.Len(uint(d-1))
		return e.Shr(e.Mul(n, e.ConstInt(kernel.Int, (int64(1)<<shift-1)/int64(d)+1)), e.Int(shift))
	}
}

// unravel turns a row-major position into an index for each size.
func (e *emitter) unravel(flat value, sizes []int) []value {
	index := make([]value, len(sizes))
	for d := len(sizes) - 1; d >= 0; d-- {
		if index[d] = e.Int(0); sizes[d] > 1 {
			outer := e.divide(flat, sizes[d], volume(sizes[:d+1]))
			index[d], flat = e.Sub(flat, e.MulInt(outer, sizes[d])), outer
		}
	}
	return index
}

// times runs body for 0 <= i < n.
func (e *emitter) times(n int, body func(i value)) { e.For(e.Int(0), e.Int(n), 1, body) }

// inParts covers total in steps of size, and then the rest.
func (e *emitter) inParts(total, size int, body func(start value, size int)) {
	whole := total / size * size
	e.For(e.Int(0), e.Int(whole), size, func(start value) { body(start, size) })
	if whole < total {
		body(e.Int(whole), total-whole)
	}
}

// onePart runs body for the index-th of the parts that inParts would visit.
func (e *emitter) onePart(index value, total, size int, body func(start value, size int)) {
	whole := total / size
	full := func() { body(e.MulInt(index, size), size) }
	rest := func() { body(e.Int(whole*size), total%size) }
	switch {
	case total%size == 0:
		full()
	case whole == 0:
		rest()
	default:
		e.IfElse(e.Less(index, e.Int(whole)), full, rest)
	}
}

// eachVector covers count elements a vector at a time.
func (e *emitter) eachVector(count int, body func(start, lanes value)) {
	e.inParts(count, e.lanes, func(start value, size int) { body(start, e.Int(size)) })
}

// read loads elements that are stride bytes apart, as the type of the sums.
func (e *emitter) read(dtype dense.DType, a address, stride int, lanes value) value {
	return e.Convert(e.LoadStrided(dtype, a, e.Int(stride), lanes), e.element)
}

func (e *emitter) readSplat(dtype dense.DType, a address) value {
	return e.Convert(e.LoadSplat(dtype, a), e.element)
}

func (e *emitter) zero() value { return e.Const(e.element, 0) }

// target is the index of a vector of results.
type target struct {
	at    []value
	shift []int
}

func (e *emitter) newTarget() target {
	t := target{make([]value, len(e.Result.Sizes)), make([]int, len(e.Result.Sizes))}
	for d := range t.at {
		t.at[d] = e.Int(0)
	}
	return t
}

func (t target) set(dim int, p position) { t.at[dim], t.shift[dim] = p.base, p.shift }

// setFlat sets several dimensions from one row-major position. It divides only where the epilogue cannot join them.
func (e *emitter) setFlat(t target, dims []int, flat position) {
	var ends, sizes []int
	size := 1
	for i, d := range dims {
		size *= e.Result.Sizes[d]
		if size > 1 && (i+1 == len(dims) || dims[i+1] != d+1 || !e.joined(d)) {
			ends, sizes, size = append(ends, d), append(sizes, size), 1
		}
	}

	if len(ends) == 1 {
		t.set(ends[0], flat)
		return
	}
	for i, index := range e.unravel(e.AddInt(flat.base, flat.shift), sizes) {
		t.at[ends[i]] = index
	}
}

// joined reports whether result dimensions d and d+1 can be indexed as one. A dimension of size 1 joins
// nothing, since its stride says nothing of its neighbours'.
func (p *planner) joined(d int) bool {
	return d < len(p.Epilogue.Joined) && p.Epilogue.Joined[d] && min(p.Result.Sizes[d], p.Result.Sizes[d+1]) > 1
}

// announce has the epilogue prefetch what it needs for a vector of results, while that is being summed.
func (e *emitter) announce(t target, along int) {
	if e.Epilogue.Prefetch != nil {
		e.Epilogue.Prefetch(e.Builder, argEpilogue, t.at, t.shift, along)
	}
}

// pending stands for results that are yet to be summed. Delivering it only announces them.
var pending value

// deliver hands count results to the epilogue.
func (e *emitter) deliver(t target, along int, x value, count int) {
	if x == pending {
		e.announce(t, along)
		return
	}
	lanes := kernel.All
	if count < e.lanes {
		lanes = e.Int(count)
	}
	e.Epilogue.Emit(e.Builder, argEpilogue, t.at, t.shift, along, x, lanes)
}
