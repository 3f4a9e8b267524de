package contract

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

const (
	// fewRows never repay packing the right operand as it is read. Nor do someRows, if it is narrow.
	fewRows, someRows = 4, 24
	// longDepth is how many vectors repay adding up the lanes of each sum, for more than a few rows.
	longDepth = 32
	// longestPart bounds the columns of one task of a few rows, and so its scratch memory.
	longestPart = 2048
	// clashBytes is the distance at which streams compete for one or two sets of the first-level cache.
	clashBytes = 2048
	// longestStreams is the work of one task, which is more than usual because streams take time to start.
	longestStreams = 2 * longestCall
	// streamLead is how many bytes ahead of itself a stream prefetches.
	streamLead = 256
)

// suitsDots reports whether each result should be one dot product, with vectors along the depth. That reads right
// once and in place, which is best when there are too few rows to repay packing it.
func (p *planner) suitsDots(m *product) bool {
	depth := merged(m.depth)
	switch {
	case len(depth) > 1 || depth[0].size < p.fullEnough() || depth[0].right != m.right.dtype.Size():
		return false
	case p.staysInPlace(m.right) && depth[0].left == m.left.dtype.Size() && depth[0].size >= longDepth*p.lanes:
		return m.height() <= someRows
	case p.isStable(m.right) && p.favoursPacking():
		return m.height() == 1
	default:
		return m.height() <= fewRows
	}
}

// streams is how many columns fit in the registers beside that many rows.
func (p *planner) streams(rows int) int {
	columns := max(p.lanes, shortVector)
	for rows*columns+min(rows, columns) >= p.registers {
		columns--
	}
	return columns
}

// dotPart is how many columns make a task.
func (p *planner) dotPart(m *product, cycles int) int {
	parts := min(p.callsFor(cycles), roundUp(ceilDiv(max(cycles, 1), longestStreams), p.step.threads))
	vectors := ceilDiv(ceilDiv(m.columns.size, p.lanes), ceilDiv(parts, m.batches()))
	return min(vectors, longestPart/p.lanes/ceilDiv(m.height(), fewRows)) * p.lanes
}

// dots gives each task a part of the columns, which it cuts into stretches and reads side by side. The processor
// fetches several long streams half as fast again as one stream or as many short ones.
func (p *planner) dots(m *product) {
	size, cycles := p.wide().Size(), p.productCycles(m)
	part := p.dotPart(m, cycles)
	results := p.private(m.height() * part * size)

	alone := p.Op == graph.MatMul && len(p.step.phases) == 0 && m.batches() == 1
	if alone && m.right.arg == argOperands+weights && p.Epilogue.isShort() {
		p.step.part = part
	}

	counts := append(sizesOf(m.batch), ceilDiv(m.columns.size, part))
	p.phase("dots", counts, cycles, func(e *emitter, index []value) {
		batch := index[:len(m.batch)]
		t := dotTask{emitter: e, product: m, results: e.at(results), rowBytes: part * size}
		t.split = splitRows(m.height(), min(fewRows, p.registers/4))
		t.leftAt, t.rightAt = e.walk(e.at(m.left.place), e.at(m.right.place), m.batch, batch)

		e.onePart(index[len(m.batch)], m.columns.size, part, func(first value, count int) {
			t.multiply(e.advance(t.rightAt, first, m.columns.right), count)
			e.times(m.height(), func(row value) {
				e.inParts(count, p.lanes, func(column value, n int) {
					x := e.Load(p.wide(), t.result(row, column), e.Int(n))
					m.finish(e, batch, position{base: row}, position{base: e.Add(first, column)}, x, n)
				})
			})
		})
	})
}

// dotTask emits the products of one part, which wait in the worker's memory for the epilogue.
type dotTask struct {
	*emitter
	*product
	split           rowSplit
	leftAt, rightAt address
	results         address
	rowBytes        int
}

func (t *dotTask) result(row, column value) address {
	return t.advance(t.advance(t.results, row, t.rowBytes), column, t.wide().Size())
}

// multiply covers count columns that start at right.
func (t *dotTask) multiply(right address, count int) {
	streams := t.streams(t.split.height)
	stretch := count / streams
	if stretch > 1 && stretch*t.columns.right%clashBytes == 0 {
		stretch = (stretch - 1) | 1
	}
	t.times(stretch, func(column value) { t.across(right, column, streams, stretch) })
	t.inParts(count-stretch*streams, streams, func(column value, n int) {
		t.across(right, t.AddInt(column, stretch*streams), n, 1)
	})
}

// across multiplies every row by count columns that lie step apart.
func (t *dotTask) across(right address, column value, count, step int) {
	d := dotProducts{left: t.left, right: t.right, depth: t.depth[0], count: count, stride: step * t.columns.right}
	d.lead = streamLead
	t.times(t.split.tiles, func(index value) {
		t.rowTile(t.split, index, func(first value, height int) {
			rows := collect(height, func(i int) address { return t.rowStart(t.product, t.leftAt, t.AddInt(first, i)) })
			for i, sums := range t.dotSums(d, rows, t.advance(right, column, t.columns.right)) {
				for done := 0; done < count; done += t.lanes {
					n := min(t.lanes, count-done)
					to := t.result(t.AddInt(first, i), t.AddInt(column, done*step))
					t.StoreStrided(t.wide(), to, t.Int(step*t.wide().Size()), t.ReduceEach(sums[done:][:n], t.Add), t.Int(n))
				}
			}
		})
	})
}

// dotProducts multiplies a few vectors in memory by several others.
type dotProducts struct {
	left, right   source
	depth         axis
	count, stride int // of the others
	// lead, if set, is how many bytes ahead to prefetch each of the others.
	lead int
}

// dot multiplies one vector by up to a vector's worth of others, and returns a product in each lane.
func (e *emitter) dot(d dotProducts, left, right address) value {
	var sums []value
	for group := d; len(sums) < d.count; {
		group.count = min(e.registers/2, d.count-len(sums))
		sums = append(sums, e.dotSums(group, []address{left}, right.Plus(len(sums)*d.stride))[0]...)
	}
	return e.ReduceEach(sums, e.Add)
}

// dotSums gives, for each row and each of the others, a vector whose lanes add up to their product.
func (e *emitter) dotSums(d dotProducts, rows []address, right address) [][]value {
	t, height := e.newTile(len(rows), d.count), len(rows)
	step := func(at []address, lanes value) {
		t.addOuter(
			func(row int) value { return e.read(d.left.dtype, at[row], d.depth.left, lanes) },
			func(i int) value { return e.read(d.right.dtype, at[height].Plus(i*d.stride), d.depth.right, lanes) })
	}

	vectorBytes := e.lanes * d.right.dtype.Size()
	cursors := collect(height, func(row int) cursor { return cursor{rows[row], e.lanes * d.depth.left} })
	cursors = append(cursors, cursor{right, e.lanes * d.depth.right})

	whole, perLine := d.depth.size/e.lanes, max(cacheLine/vectorBytes, 1)
	e.sweep(e.Int(whole), max(perLine, 2), cursors, func(i int, at []address) {
		for other := i % perLine; d.lead > 0 && other < d.count; other += perLine {
			e.Prefetch(at[height].Plus(other*d.stride + d.lead))
		}
		step(at, kernel.All)
	})
	if rest := d.depth.size % e.lanes; rest > 0 {
		step(collect(height+1, func(i int) address { return cursors[i].at.Plus(whole * cursors[i].stride) }), e.Int(rest))
	}

	return collect(height, func(row int) []value {
		return collect(d.count, func(i int) value { return t.sum(row, i) })
	})
}

// prefetch asks for that many bytes at each address.
func (e *emitter) prefetch(addresses []address, bytes int) {
	for _, a := range addresses {
		for offset := 0; offset < bytes; offset += cacheLine {
			e.Prefetch(a.Plus(offset))
		}
	}
}
