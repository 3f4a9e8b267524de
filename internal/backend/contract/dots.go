package contract

import "github.com/magneto/magneto/internal/kernel"

const (
	// longestPart bounds the columns of one task, and so its scratch memory.
	longestPart = 2048
	// longestStreams is the work of one task, which is more than usual because streams take time to start.
	longestStreams = 2 * longestCall
)

// suitsDots reports whether each result should be one dot product, with vectors along the depth. That reads right
// once and in place, which is best when there are too few rows to repay packing it.
func (p *planner) suitsDots(m *product) bool {
	const fewRows = 4
	depth := merged(m.depth)
	if len(depth) > 1 || depth[0].size < p.fullEnough() || depth[0].right != m.right.dtype.Size() {
		return false
	}
	if p.isStable(m.right) && p.favoursPacking() {
		return m.height() == 1
	}
	return m.height() <= fewRows
}

// dots gives each task a part of the columns, and each lane a stretch of that part. Memory is then read as several long
// streams, which the processor fetches half as fast again as one stream or as many short ones.
func (p *planner) dots(m *product) {
	size, cycles := p.wide().Size(), p.productCycles(m)
	vectors := ceilDiv(m.columns.size, p.lanes)
	parts := min(p.callsFor(cycles), roundUp(ceilDiv(cycles, longestStreams), p.step.threads))
	parts = ceilDiv(parts, m.batches())
	part := min(ceilDiv(vectors, parts), longestPart/p.lanes) * p.lanes
	results := p.private(m.height() * part * size)

	counts := append(sizesOf(m.batch), ceilDiv(m.columns.size, part))
	p.phase("dots", counts, cycles, func(e *emitter, index []value) {
		batch := index[:len(m.batch)]
		left, right := e.walk(e.at(m.left.place), e.at(m.right.place), m.batch, batch)

		e.onePart(index[len(m.batch)], m.columns.size, part, func(first value, count int) {
			// each stores the products of n columns that lie step apart.
			each := func(column value, n, step int) {
				d := dotProducts{left: m.left, right: m.right, depth: m.depth[0]}
				d.count, d.stride = n, step*m.columns.right
				e.times(m.height(), func(row value) {
					x := e.dot(d, e.rowStart(m, left, row), e.advance(right, e.Add(first, column), m.columns.right))
					to := e.advance(e.advance(e.at(results), row, part*size), column, size)
					e.StoreStrided(p.wide(), to, e.Int(step*size), x, e.Int(n))
				})
			}
			stretch := max((count/p.lanes-1)|1, 0) // odd, lest all streams compete for one set of the cache
			e.times(stretch, func(column value) { each(column, p.lanes, stretch) })
			e.inParts(count-stretch*p.lanes, p.lanes, func(column value, n int) {
				each(e.AddInt(column, stretch*p.lanes), n, 1)
			})

			e.times(m.height(), func(row value) {
				e.inParts(count, p.lanes, func(column value, n int) {
					x := e.Load(p.wide(), e.advance(e.advance(e.at(results), row, part*size), column, size), e.Int(n))
					m.finish(e, batch, position{base: row}, position{base: e.Add(first, column)}, x, n)
				})
			})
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
