package isel

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// Constant is the contents of one register. The words past its end are zero.
type Constant [kernel.MaxLanes]uint32

func (s *Selector) pooled(class regalloc.Class, c Constant) regalloc.Reg {
	s.Pool = append(s.Pool, c)
	return s.NewInvariant(class, regalloc.Home{Area: regalloc.Constants, Offset: int64(len(s.Pool) - 1)})
}

// Vector is a constant in a vector register.
func (s *Selector) Vector(c Constant) regalloc.Reg {
	r, ok := s.constants[c]
	if !ok {
		r = s.pooled(regalloc.Vector, c)
		s.constants[c] = r
	}
	return r
}

// Mask is a constant in a mask register.
func (s *Selector) Mask(bits uint16) regalloc.Reg {
	if s.masks[bits] == 0 {
		s.masks[bits] = s.pooled(regalloc.Mask, Constant{uint32(bits)})
	}
	return s.masks[bits]
}

// Tabulate is the vector whose i-th 32-bit lane is word(i).
func (s *Selector) Tabulate(word func(i int) uint32) regalloc.Reg {
	var c Constant
	for i := range s.Lanes {
		c[i] = word(i)
	}
	return s.Vector(c)
}

// Repeated is the vector that has word in each 64-bit lane.
func (s *Selector) Repeated(word int64) regalloc.Reg {
	return s.Tabulate(func(i int) uint32 { return uint32(word >> (i % 2 * 32)) })
}

// Filled is the vector that has those bits in each element of type t.
func (s *Selector) Filled(t kernel.Type, bits int64) regalloc.Reg {
	if t.Bits() == 32 {
		bits = bits<<32 | int64(uint32(bits))
	}
	return s.Repeated(bits)
}

func (s *Selector) invariant(area regalloc.Area, offset int64) Value {
	return Single(s.NewInvariant(regalloc.Scalar, regalloc.Home{Area: area, Offset: offset}))
}

func (s *Selector) argument(in *kernel.Instr) Value { return s.invariant(regalloc.Arguments, 8*in.Imm) }

func (s *Selector) local(in *kernel.Instr) Value {
	return s.invariant(regalloc.InFrame, Reserved+in.Imm)
}

func (s *Selector) laneNumbers(*kernel.Instr) Value {
	return Single(s.Tabulate(func(i int) uint32 { return uint32(i) }))
}

func (s *Selector) constant(in *kernel.Instr) Value {
	switch {
	case in.Type == kernel.Int:
		return s.invariant(regalloc.Immediate, in.Imm)
	case in.Type != kernel.Mask:
		return Uniform(s.Filled(in.Type, in.Imm))
	case s.maskClass == regalloc.Mask:
		return Single(s.Mask(uint16(-in.Imm)))
	default:
		return Uniform(s.Repeated(-in.Imm))
	}
}
