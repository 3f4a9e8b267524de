package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// product is the form that matrix products and convolutions share:
//
//	result[batch, row, column] = sum over depth of left[batch, row, depth] * right[batch, depth, column]
//
// Rows and depth may each have several axes, which is how a convolution reads its windows in place.
// Vectors run along the columns.
type product struct {
	left, right        source
	batch, rows, depth []axis
	columns            axis

	// panel is the width of the panels in which right already lies, or 0. Then columns.right steps a whole panel.
	panel int
	// finish receives the results of count columns.
	finish func(e *emitter, batch []value, row, column position, x value, count int)
}

func (m *product) height() int { return volume(sizesOf(m.rows)) }

func (m *product) length() int { return volume(sizesOf(m.depth)) }

func (m *product) batches() int { return volume(sizesOf(m.batch)) }

func (p *planner) productCycles(m *product) int {
	rightElements := m.batches() * m.length() * m.columns.size
	results := m.batches() * m.height() * m.columns.size
	streamed := (rightElements*m.right.dtype.Size() + results*p.wide().Size()) / cacheBytesPerCycle
	return p.fmaCycles(rightElements*m.height()) + streamed
}

// isNarrow reports whether elements must be converted to make sums of floats.
func (p *planner) isNarrow(s source) bool { return p.element.IsFloat() && s.dtype != p.wide() }

// staysInPlace reports whether a matrix is never packed ahead of time. Narrow weights were chosen to save memory, and
// decoding and embeddings read them as they lie, so a packed copy would be a second one.
func (p *planner) staysInPlace(s source) bool { return p.Op == graph.MatMul && p.isNarrow(s) }

func (p *planner) isStable(s source) bool {
	return s.arg == argOperands+weights && p.Operands[weights].Stable && !p.staysInPlace(s)
}

// favoursPacking reports whether to pick a method for the sake of stable weights. An eager node's weights are found to
// be stable only on its second call, which must give the same bits as its first.
func (p *planner) favoursPacking() bool { return p.Operands[weights].Stable && !p.Eager }

// multiply adds the phases of a product.
func (p *planner) multiply(m product) {
	m.rows = merged(m.rows)
	if p.suitsDots(&m) {
		m.depth = merged(m.depth)
		p.dots(&m)
	} else {
		p.tiles(m)
	}
}

// rowStart is the address of a row of left.
func (e *emitter) rowStart(m *product, left address, row value) address {
	left, _ = e.walk(left, left, m.rows, e.unravel(row, sizesOf(m.rows)))
	return left
}

func (p *planner) matMul() {
	left, right := p.operand(0), p.operand(1)
	rank := len(left.sizes)
	rowDim, columnDim := rank-2, rank-1
	leftDepth, rightDepth := columnDim, rowDim
	if p.prefersTransposed(left.sizes[rowDim], right.sizes[columnDim]) {
		left, right, rowDim, columnDim, leftDepth, rightDepth = right, left, columnDim, rowDim, rightDepth, leftDepth
	}
	if isCrosswise(left, leftDepth) && right.sizes[columnDim] >= manyColumns {
		left = p.stage("transpose", left, append(sequence(0, rank-2), rowDim, leftDepth), nil)
	}
	// A lone row of dot products is read in whole vectors, which cost little to widen.
	depth := left.sizes[leftDepth]
	if volume(left.sizes) > depth || depth < p.fullEnough() || !left.isDense(leftDepth) || !right.isDense(rightDepth) {
		left = p.widened("widen", left)
	}

	m := product{
		left: left.source, right: right.source,
		depth:   []axis{{left.sizes[leftDepth], left.strides[leftDepth], right.strides[rightDepth]}},
		columns: axis{size: right.sizes[columnDim], right: right.strides[columnDim]},
	}

	// Batches that share their right matrix are just more rows.
	var batchDims, rowDims []int
	for d := range rank - 2 {
		if a := (axis{left.sizes[d], left.strides[d], right.strides[d]}); a.right == 0 {
			m.rows, rowDims = append(m.rows, a), append(rowDims, d)
		} else {
			m.batch, batchDims = append(m.batch, a), append(batchDims, d)
		}
	}
	m.rows = append(m.rows, axis{size: left.sizes[rowDim], left: left.strides[rowDim]})
	rowDims = append(slices.Clip(rowDims), rowDim)

	m.finish = func(e *emitter, batch []value, row, column position, x value, count int) {
		t := e.newTarget()
		for i, d := range batchDims {
			t.at[d] = batch[i]
		}
		e.setFlat(t, rowDims, row)
		t.set(columnDim, column)
		e.deliver(t, columnDim, x, count)
	}
	p.multiply(m)
}

const (
	// manyColumns read a left operand often enough to repay a copy.
	manyColumns = 96
	// crosswiseBytes is the span of a depth whose lines no longer stay in cache.
	crosswiseBytes = 128 << 10
)

// isCrosswise reports whether each step along a long depth lands in a distant cache line, as it does in the transposed
// activations of a weight's gradient. Such lines compete for a few sets of the cache.
func isCrosswise(left tensor, depth int) bool {
	return left.strides[depth] > 2*cacheLine && left.sizes[depth]*left.strides[depth] > crosswiseBytes
}

// prefersTransposed reports whether vectors should run down the result's rows: because there are too few columns to
// fill them, or because that is how the result lies.
func (p *planner) prefersTransposed(rows, columns int) bool {
	if columns < p.fullEnough()/2 {
		return rows > columns
	}
	return rows >= p.fullEnough() && p.Result.Strides[len(p.Result.Strides)-2] == 1 && !p.favoursPacking()
}
