// Package isel is the part of instruction selection that every target shares: the registers of each value, constants,
// variables and the shape of control flow. A target adds a rule for each of the other instructions.
package isel

import (
	"slices"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// Reserved is the start of the frame, which a target may use as scratch.
const Reserved = kernel.LocalAlign

// Value is the registers of one value of the IR.
type Value struct {
	// Parts has one register, or two for a vector of 64-bit elements.
	Parts [2]regalloc.Reg

	// These are other forms that came for free. They are dropped if nobody prefers them.
	Wide    [2]regalloc.Reg // a mask, for 64-bit lanes
	Halves  regalloc.Reg    // the low 16 bits of each lane of an I32 vector, side by side
	Element regalloc.Reg    // a register whose first lane is what every lane holds
}

// Single is the value that lies in r.
func Single(r regalloc.Reg) Value { return Value{Parts: [2]regalloc.Reg{r}} }

// Uniform is the vector, of any type, each of whose parts is r.
func Uniform(r regalloc.Reg) Value { return Pair(r, r) }

// Pair is a vector of 64-bit elements.
func Pair(low, high regalloc.Reg) Value { return Value{Parts: [2]regalloc.Reg{low, high}} }

// PartsOf is the number of registers that a value of type t takes.
func PartsOf(t kernel.Type) int {
	if t == kernel.I64 || t == kernel.F64 {
		return 2
	}
	return 1
}

// EachPart builds a value of type t a register at a time.
func EachPart(t kernel.Type, part func(i int) regalloc.Reg) (result Value) {
	for i := range PartsOf(t) {
		result.Parts[i] = part(i)
	}
	return result
}

// Selector turns a program into machine instructions on virtual registers.
type Selector struct {
	regalloc.Function
	Lanes int
	// Pool has the constants, in the order of their homes.
	Pool []Constant

	program   *kernel.Program
	maskClass regalloc.Class
	values    []Value
	constants map[Constant]regalloc.Reg
	masks     map[uint16]regalloc.Reg
}

// New starts on a program, for a target that keeps its masks in that class of registers.
func New(program *kernel.Program, maskClass regalloc.Class) *Selector {
	s := &Selector{
		Lanes:     program.Target.Lanes,
		program:   program,
		maskClass: maskClass,
		values:    make([]Value, len(program.Code)),
		constants: map[Constant]regalloc.Reg{},
		masks:     map[uint16]regalloc.Reg{},
	}
	s.Code = make([]regalloc.Instr, 0, len(program.Code)+len(program.Code)/4)
	s.FrameSize = Reserved + program.Locals
	return s
}

var sharedRules = [kernel.NumOps]func(*Selector, *kernel.Instr) Value{
	kernel.OpConst: (*Selector).constant, kernel.OpIota: (*Selector).laneNumbers,
	kernel.OpArg: (*Selector).argument, kernel.OpLocal: (*Selector).local,
	kernel.OpVar: (*Selector).duplicate, kernel.OpGet: (*Selector).duplicate, kernel.OpSet: (*Selector).set,
	kernel.OpBitcast: (*Selector).bitcast,
}

// Select goes through the program, and leaves to rule each instruction that has no shared one.
func (s *Selector) Select(rule func(*kernel.Instr) Value) {
	for _, id := range s.program.Order {
		in := &s.program.Code[id]
		if shared := sharedRules[in.Op]; shared != nil {
			s.values[id] = shared(s, in)
		} else {
			s.values[id] = rule(in)
		}
	}
}

// Source is the instruction that made v.
func (s *Selector) Source(v kernel.Value) *kernel.Instr { return &s.program.Code[v.ID()] }

// Of gives the registers of v.
func (s *Selector) Of(v kernel.Value) Value { return s.values[v.ID()] }

// Arg is one register of an instruction's k-th operand, or none if that is absent.
func (s *Selector) Arg(in *kernel.Instr, k, part int) regalloc.Reg {
	if !in.Args[k].Valid() {
		return 0
	}
	return s.values[in.Args[k].ID()].Parts[part]
}

// Known returns the bits of v if it is a constant.
func (s *Selector) Known(v kernel.Value) (bits int64, ok bool) {
	in := s.Source(v)
	return in.Imm, v.Valid() && in.Op == kernel.OpConst
}

// IsZero reports whether v is a constant with no bit set.
func (s *Selector) IsZero(v kernel.Value) bool {
	bits, ok := s.Known(v)
	return ok && bits == 0
}

// Span is how many bytes of memory one register of a vector covers, in an access without a mask.
func (s *Selector) Span(in *kernel.Instr, part int) int {
	count, ok := s.Known(in.Args[3])
	if !ok {
		count = int64(s.Lanes)
	}
	width := 4 * s.Lanes
	return min(max(int(count)*in.Memory.Size()-part*width, 0), width)
}

func (s *Selector) bitcast(in *kernel.Instr) Value { return Value{Parts: s.Of(in.Args[0]).Parts} }

func (s *Selector) move(to, from regalloc.Reg) regalloc.Reg {
	m := regalloc.Instr{Kind: regalloc.Move, Out: to}
	m.In[0] = from
	s.Code = append(s.Code, m)
	return to
}

func (s *Selector) duplicate(in *kernel.Instr) Value {
	class := regalloc.Vector
	switch in.Type {
	case kernel.Int:
		class = regalloc.Scalar
	case kernel.Mask:
		class = s.maskClass
	}
	return EachPart(in.Type, func(i int) regalloc.Reg { return s.move(s.NewReg(class), s.Arg(in, 0, i)) })
}

func (s *Selector) set(in *kernel.Instr) Value {
	return EachPart(in.Args[0].Type(), func(i int) regalloc.Reg { return s.move(s.Arg(in, 0, i), s.Arg(in, 1, i)) })
}

// Sequence appends something that a target spells in several instructions, on one or two Ints. It has an Int as its
// result if its kind is Pure.
func (s *Selector) Sequence(kind regalloc.Kind, form any, imm int64, inputs ...regalloc.Reg) regalloc.Reg {
	m := regalloc.Instr{Kind: kind, Form: form, Imm: imm}
	copy(m.In[:], inputs)
	if kind == regalloc.Pure {
		m.Out = s.NewReg(regalloc.Scalar)
	}
	s.Code = append(s.Code, m)
	return m.Out
}

var controlKinds = [kernel.NumOps]regalloc.Kind{
	kernel.OpIf: regalloc.If, kernel.OpElse: regalloc.Else, kernel.OpEnd: regalloc.End,
	kernel.OpLoop: regalloc.Loop, kernel.OpRepeat: regalloc.Repeat,
}

// Control appends a control instruction. For a branch, test appends one instruction that sets the flags, and returns
// the target's code for the condition that an Int is not zero.
func (s *Selector) Control(in *kernel.Instr, test func(kernel.Value) int64) Value {
	m := regalloc.Instr{Kind: controlKinds[in.Op]}
	if in.Args[0].Valid() {
		m.Imm = test(in.Args[0])
		s.compareBeforeMoves()
	}
	s.Code = append(s.Code, m)
	return Value{}
}

// compareBeforeMoves lifts the last instruction above the assignments that precede it. A loop's new counter is then
// dead once it is assigned, and the variable can take over its register.
func (s *Selector) compareBeforeMoves() {
	for i := len(s.Code) - 1; i > 0; i-- {
		before, compare := &s.Code[i-1], &s.Code[i]
		if before.Kind != regalloc.Move || slices.Contains(compare.In[:], before.Out) {
			return
		}
		*before, *compare = *compare, *before
	}
}
