// Package regalloc gives machine registers to a kernel's instructions, for any target.
//
// It drops dead code, folds loads into their users, and then makes one pass in program order, evicting the value whose
// next use is furthest. At the head of each loop it chooses afresh what stays in registers, so values that an inner
// loop does not use are spilled around it, and never within.
package regalloc

// Reg is a virtual register. Zero stands for none.
type Reg int32

// Class is a register file.
type Class uint8

// The classes.
const (
	Scalar Class = iota
	Vector
	Mask
	classes
)

// Kind is what the allocator needs to know of an instruction's behaviour.
type Kind uint8

// The kinds. Spill code may come between any two instructions, so it must leave the processor's flags alone.
const (
	Pure   Kind = iota // dropped if Out is unused
	Load               // a pure load that fills a register, which may become its user's memory operand
	Move               // copies In[0]; the only kind that may write a register a second time
	Effect             // always kept
	If                 // branches on the flags
	Else
	End
	Loop
	Repeat // branches on the flags
)

// The positions in Instr.In of an address's registers.
const (
	Base = 3 + iota
	Index
	inputs
)

// Instr is a machine instruction on virtual registers.
type Instr struct {
	Form any // the target's own description
	Imm  int64
	Disp int32
	Out  Reg
	In   [inputs]Reg // three operands, then Base and Index

	Kind  Kind
	Scale uint8
	Tied  uint8 // Out overwrites one of these inputs (a bit for each)
	Folds uint8 // one of these inputs may be in memory
	// Element is the size of what a Load repeats in every lane, or of what another instruction can so repeat from memory.
	Element uint8

	folded  uint8 // the input that is read from the instruction's address
	repeats bool  // that input is one element
	kills   uint8 // the inputs that die here, and deadResult
	next    [inputs + 1]int32
}

const deadResult = 1 << inputs

// Home is where a value is while it has no register.
type Home struct {
	Area   Area
	Offset int64
}

// Area is a kind of Home.
type Area uint8

// The areas. Those from Immediate on are computed, not read, and cannot be memory operands.
const (
	nowhere   Area = iota
	Frame          // at Offset in the frame
	Arguments      // at Offset in the argument block
	Constants      // entry Offset of the target's constants
	Immediate      // Offset itself
	InFrame        // the address of Offset in the frame
)

// Function is a kernel on virtual registers.
type Function struct {
	Code []Instr
	// FrameSize starts as the bytes that the target has reserved, and grows by the spill slots.
	FrameSize int

	values []value
}

type value struct {
	home     Home
	class    Class
	register int8 // or noRegister
	last     int8 // the register that it had last
	variable bool // written more than once
	uses     int32
	born     int32 // the position of the first write; -1 if it starts in its home
	next     int32 // the position of the next use
	becomes  Reg   // the variable to which it is moved
	weight   int32
}

const noRegister = -1

// NewReg makes a register that instructions will write.
func (f *Function) NewReg(class Class) Reg { return f.NewInvariant(class, Home{}) }

// NewInvariant makes a register whose value can always be had from home.
func (f *Function) NewInvariant(class Class, home Home) Reg {
	if f.values == nil {
		f.values = make([]value, 1, cap(f.Code)+1)
	}
	f.values = append(f.values, value{home: home, class: class, register: noRegister, last: noRegister, born: -1})
	return Reg(len(f.values) - 1)
}

// Operands are the machine registers of one instruction.
type Operands struct {
	Out int
	In  [inputs]int
	// Memory is the input that has no register, or -1. It is at Home if that is set, else at the instruction's address.
	Memory int
	Home   Home
	// Repeats says that the instruction's address holds one element, for every lane.
	Repeats bool
}

// Machine describes a target, and receives its instructions in order.
type Machine interface {
	// Registers has a bit for each register that may be used.
	Registers(Class) uint32
	// SlotSize is the size and alignment of a spilled register.
	SlotSize(Class) int

	Emit(*Instr, *Operands)
	Move(class Class, to, from int)
	Reload(class Class, to int, from Home)
	Spill(class Class, to Home, from int)
}

// Allocate sends the function to the machine, with registers in place and spill code added.
func (f *Function) Allocate(machine Machine) {
	f.NewReg(Scalar) // so that values is never empty
	f.dropDeadCode()
	f.foldLoads()
	a := &allocator{Function: f, machine: machine, blocks: f.analyse()}
	for class := range classes {
		a.usable[class] = machine.Registers(class)
	}
	a.run()
}
