package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/kernel"
)

// panels describes a packed copy that is a rearrangement of operand 1, and so can stand in for it.
type panels struct {
	// batch and depth have the operand's strides on their right.
	batch, depth []axis
	columns      axis
	width        int
	elementBytes int
}

// panelsOf describes the packing of m.right, or gives nil if that does not take each element of operand 1 once.
func (p *planner) panelsOf(m *product, width int) *panels {
	taken := m.batches() * m.length() * m.columns.size
	repeats := slices.ContainsFunc(m.batch, func(a axis) bool { return a.size > 1 && a.right == 0 })
	distinct := 1
	for dim, size := range p.Operands[weights].Sizes {
		if p.Operands[weights].Strides[dim] != 0 {
			distinct *= size
		}
	}
	if repeats || taken != distinct || m.right.place != (place{arg: argOperands + weights}) {
		return nil
	}
	return &panels{slices.Clone(m.batch), slices.Clone(m.depth), m.columns, width, m.right.dtype.Size()}
}

// CanUnpack reports whether the packed copy holds every element of operand 1, bit for bit.
func (s *Step) CanUnpack() bool { return s.panels != nil }

// Unpack is the inverse of Pack. The operand's first element is the first of into.
func (s *Step) Unpack(into, packed []byte) {
	p := s.panels
	packed = packed[aligned(packed)-kernel.WordOf(packed):]
	eachOffset(p.batch, 0, func(batch int) {
		for first := 0; first < p.columns.size; first += p.width {
			eachOffset(p.depth, batch+first*p.columns.right, func(step int) {
				for column := range min(p.width, p.columns.size-first) {
					copy(into[step+column*p.columns.right:][:p.elementBytes], packed[column*p.elementBytes:])
				}
				packed = packed[p.width*p.elementBytes:]
			})
		}
	})
}

// eachOffset visits the right operand's offset at each index of axes, in row-major order.
func eachOffset(axes []axis, start int, visit func(offset int)) {
	if len(axes) == 0 {
		visit(start)
		return
	}
	for i := range axes[0].size {
		eachOffset(axes[1:], start+i*axes[0].right, visit)
	}
}
