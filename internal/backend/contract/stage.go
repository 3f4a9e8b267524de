package contract

import "slices"

// stageBytes is about how much of a plane one task copies.
const stageBytes = 32 << 10

// stage adds a phase that copies t to scratch memory in the wide dtype, dense in the given order of dimensions, with
// padding[d] zeros on both sides of dimension d. The last in the order has no padding.
func (p *planner) stage(name string, t tensor, order, padding []int) tensor {
	if padding == nil {
		padding = make([]int, len(t.sizes))
	}
	outer, middle, inner := slices.Clone(order[:len(order)-2]), order[len(order)-2], order[len(order)-1]
	slices.SortStableFunc(outer, func(x, y int) int { return t.strides[y] - t.strides[x] }) // to read in order
	staged, bytes := p.reserveDense(t, order, padding)
	line, margin, lines := staged.strides[middle], padding[middle], t.sizes[middle]
	piece := lines
	if margin == 0 {
		piece = roundUp(ceilDiv(stageBytes, line), 2*p.lanes)
	}

	counts := collect(len(outer), func(i int) int {
		if staged.strides[outer[i]] == 0 {
			return 1
		}
		return staged.sizes[outer[i]]
	})
	counts = append(counts, ceilDiv(lines, piece))
	p.phase(name, counts, 2*bytes/cacheBytesPerCycle, func(e *emitter, index []value) {
		to, from, inside := e.at(staged.place), e.at(t.place), e.Int(1)
		for i, d := range outer {
			unpadded := e.AddInt(index[i], -padding[d])
			to, from = e.advance(to, index[i], staged.strides[d]), e.advance(from, unpadded, t.strides[d])
			if padding[d] > 0 {
				inside = e.And(inside, e.within(unpadded, t.sizes[d]))
			}
		}

		e.onePart(index[len(outer)], lines, piece, func(first value, count int) {
			to, from, width := e.advance(to, first, line), e.advance(from, first, t.strides[middle]), t.sizes[inner]
			e.IfElse(inside, func() {
				e.clear(staged.dtype, to, margin*width)
				e.transfer(transfer{
					to: staged.dtype, from: t.dtype, count: width, stride: t.strides[inner],
					outer: []axis{{count, line, t.strides[middle]}},
				}, to.Plus(margin*line), from)
				e.clear(staged.dtype, to.Plus((margin+count)*line), margin*width)
			}, func() {
				e.clear(staged.dtype, to, (count+2*margin)*width)
			})
		})
	})
	return staged
}

// reserveDense lays out the copy. Outer dimensions that are broadcast stay so.
func (p *planner) reserveDense(from tensor, order, padding []int) (t tensor, bytes int) {
	t = tensor{source{dtype: p.wide()}, slices.Clone(from.sizes), make([]int, len(from.sizes))}
	bytes = t.dtype.Size()
	for i, d := range slices.Backward(order) {
		if i < len(order)-2 && from.strides[d] == 0 && padding[d] == 0 {
			continue
		}
		t.sizes[d] += 2 * padding[d]
		t.strides[d] = bytes
		bytes *= t.sizes[d]
	}
	t.place = p.shared(bytes)
	return t, bytes
}

// widened is t, staged if its elements are narrow: those are too slow to read one at a time.
func (p *planner) widened(name string, t tensor) tensor {
	if !p.isNarrow(t.source) {
		return t
	}
	return p.stage(name, t, sequence(0, len(t.sizes)), nil)
}

// sequence lists the integers from start up to end.
func sequence(start, end int) []int { return collect(end-start, func(i int) int { return start + i }) }
