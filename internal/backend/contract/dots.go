package contract

import "github.com/magneto/magneto/internal/kernel"

// lookahead is how many bytes ahead of a stream from memory to prefetch.
const lookahead = 4096

// suitsDots reports whether each result should be one dot product, with vectors along the depth. That reads right
// once and in place, which is best when there are too few rows to repay packing it.
func (p *planner) suitsDots(m *product) bool {
	const fewRows = 4
	depth := merged(m.depth)
	if len(depth) > 1 || depth[0].size < p.lanes || depth[0].right != m.right.dtype.Size() {
		return false
	}
	return m.height() == 1 || m.height() <= fewRows && !p.isStable(m.right)
}

func (p *planner) dots(m *product) {
	depth := m.depth[0]
	counts := append(sizesOf(m.batch), ceilDiv(m.columns.size, p.lanes), m.height())
	streams := m.columns.right == depth.size*depth.right && m.columns.size*m.columns.right > secondLevelBytes()

	p.phase("dots", counts, p.productCycles(m), func(e *emitter, index []value) {
		batch, group, row := index[:len(m.batch)], index[len(m.batch)], index[len(m.batch)+1]
		left, right := e.walk(e.at(m.left.place), e.at(m.right.place), m.batch, batch)
		left = e.rowStart(m, left, row)

		e.onePart(group, m.columns.size, e.lanes, func(column value, count int) {
			d := dotProducts{left: m.left, right: m.right, depth: depth, count: count, stride: m.columns.right}
			right := e.advance(right, column, m.columns.right)
			if streams {
				d.ahead = right.Plus(max(count*m.columns.right, lookahead))
			}
			m.finish(e, batch, position{base: row}, position{base: column}, e.dot(d, left, right), count)
		})
	})
}

// dotProducts multiplies one vector in memory by up to a vector's worth of others.
type dotProducts struct {
	left, right   source
	depth         axis
	count, stride int // of the others
	// ahead, if set, is where to prefetch as many bytes as the others have.
	ahead address
}

// dot returns the products, one in each lane.
func (e *emitter) dot(d dotProducts, left, right address) value {
	var sums []value
	for group := e.registers / 2; len(sums) < d.count; {
		t := e.newTile(1, min(group, d.count-len(sums)))
		step := func(left, right address, lanes value) {
			t.addOuter(
				func(int) value { return e.read(d.left.dtype, left, d.depth.left, lanes) },
				func(i int) value { return e.read(d.right.dtype, right.Plus(i*d.stride), d.depth.right, lanes) })
		}

		right, stepBytes := right.Plus(len(sums)*d.stride), t.vectors*e.lanes*d.right.dtype.Size()
		cursors := []cursor{{left, e.lanes * d.depth.left}, {right, e.lanes * d.depth.right}}
		if d.ahead.Base.Valid() {
			cursors = append(cursors, cursor{d.ahead.Plus(len(sums) * d.stride), stepBytes})
		}
		whole := d.depth.size / e.lanes
		e.sweep(e.Int(whole), 2, cursors, func(_ int, at []address) {
			e.prefetch(at[2:], stepBytes)
			step(at[0], at[1], kernel.All)
		})
		if rest := d.depth.size % e.lanes; rest > 0 {
			step(left.Plus(whole*cursors[0].stride), right.Plus(whole*cursors[1].stride), e.Int(rest))
		}

		for i := range t.vectors {
			sums = append(sums, t.sum(0, i))
		}
	}
	return e.ReduceEach(sums, e.Add)
}

// prefetch asks for that many bytes at each address.
func (e *emitter) prefetch(addresses []address, bytes int) {
	for _, a := range addresses {
		for offset := 0; offset < bytes; offset += cacheLine {
			e.Prefetch(a.Plus(offset))
		}
	}
}
