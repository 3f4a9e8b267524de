package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
)

// A packed right operand is a list of panels. A panel holds a few vectors' worth of columns, one step of the depth
// after another, so that a tile reads it as a single stream. A lasting copy keeps the operand's dtype. A block
// that is packed in passing is widened, once for all the rows that read it.

// panelWidth picks the number of columns in a panel. It does not depend on the rows, so that one packed copy serves
// every batch size.
func (p *planner) panelWidth(columns int) int {
	usual, vectors := p.tileVectors(), ceilDiv(columns, p.lanes)
	if vectors <= usual || vectors%usual != 0 && vectors%(usual+1) == 0 && p.tileRows(usual+1) >= usual+1 {
		return min(vectors, usual+1) * p.lanes
	}
	return usual * p.lanes
}

// inPanels is depth with the right strides of a panel whose steps have that many bytes.
func inPanels(depth []axis, stepBytes int) []axis {
	packed := slices.Clone(depth)
	for i := range slices.Backward(packed) {
		packed[i].right = stepBytes
		stepBytes *= packed[i].size
	}
	return packed
}

// packPanel copies count columns of m.right, over the given depth, into a panel of that dtype and width.
func (e *emitter) packPanel(m *product, depth []axis, dtype dense.DType, width, count int, to, from address) {
	outer := inPanels(depth, width*dtype.Size())
	for i := range outer {
		outer[i].left, outer[i].right = outer[i].right, depth[i].right
	}
	t := transfer{to: dtype, from: m.right.dtype, outer: outer, count: count, stride: m.columns.right, padded: true}
	e.transfer(t, to, from)
}

// prepack packs all of m.right in phases of their own, and returns the product that reads the copy.
func (p *planner) prepack(m product, width int) product {
	stepBytes := width * m.right.dtype.Size()
	panels, panelBytes := ceilDiv(m.columns.size, width), m.length()*stepBytes
	bytes := m.batches() * panels * panelBytes

	packed := m
	packed.panel, packed.columns.right = width, panelBytes
	packed.batch, packed.depth = inPanels(m.batch, panels*panelBytes), inPanels(m.depth, stepBytes)

	p.step.panels = p.panelsOf(&m, width)
	form := describe("panels", width, m.right.dtype, m.columns, rightSides(m.batch), rightSides(m.depth))
	packed.right.place = p.prepareWeights(form, bytes, func(to place) {
		p.phase("pack", append(sizesOf(m.batch), panels), bytes, func(e *emitter, index []value) {
			_, from := e.walk(e.at(to), e.at(m.right.place), rightSides(m.batch), index)
			_, panel := e.walk(from, e.at(to), rightSides(packed.batch), index)
			panel = e.advance(panel, index[len(m.batch)], panelBytes)
			e.onePart(index[len(m.batch)], m.columns.size, width, func(column value, count int) {
				e.packPanel(&m, m.depth, m.right.dtype, width, count, panel, e.advance(from, column, m.columns.right))
			})
		})
	})
	return packed
}

func rightSides(axes []axis) []axis {
	return collect(len(axes), func(i int) axis { return axis{size: axes[i].size, right: axes[i].right} })
}
