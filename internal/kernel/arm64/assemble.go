package arm64

import (
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// assembler is the regalloc.Machine.
type assembler struct {
	encoder
	constants []isel.Constant
	blocks    isel.Blocks
}

// sequence is a Form that takes several instructions.
type sequence func(a *assembler, in *regalloc.Instr, o *regalloc.Operands)

func (a *assembler) Registers(class regalloc.Class) uint32 {
	const platform, goroutine = 18, 28 // after which come the frame pointer and the link
	switch class {
	case general:
		return (1<<goroutine - 1) &^ (1<<arguments | 1<<frame | 1<<pool | 1<<scratch | 1<<platform)
	case vector:
		return 0xFFFF_FFFF
	default:
		return 0
	}
}

func (a *assembler) SlotSize(class regalloc.Class) int {
	if class == vector {
		return width
	}
	return 8
}

// enter puts the constants before the code, so that their places are known and no length of code is out of reach.
func (a *assembler) enter() {
	const cacheLine = 64
	if len(a.constants) == 0 {
		return
	}

	a.word(addressOfLabel | width/4<<5 | pool)
	over := a.Jump(isel.Always)
	a.align(width)
	for i := range a.constants {
		for _, word := range a.constants[i][:width/4] {
			a.word(word)
		}
	}
	a.align(cacheLine)
	a.Land(over, len(a.code))
}

func (a *assembler) Move(class regalloc.Class, to, from int) {
	if class == vector {
		a.plain("orr.16b", to, from, from, 0)
	} else {
		a.plain("mov", to, 0, from, 0)
	}
}

func (a *assembler) Spill(class regalloc.Class, to regalloc.Home, from int) {
	a.access(forms()[[...]string{general: "str.x", vector: "str.q"}[class]], from, frame, to.Offset)
}

func (a *assembler) Reload(class regalloc.Class, to int, from regalloc.Home) {
	f := forms()[[...]string{general: "ldr.x", vector: "ldr.q"}[class]]
	switch {
	case from.Area == regalloc.Immediate:
		a.loadImmediate(to, from.Offset)
	case from.Area == regalloc.InFrame:
		a.addImmediate(to, frame, from.Offset)
	case from.Area == regalloc.Arguments:
		a.access(f, to, arguments, from.Offset)
	case from.Area == regalloc.Frame:
		a.access(f, to, frame, from.Offset)
	case a.constants[from.Offset] == isel.Constant{}:
		a.plain("movi.2d", to, 0, 0, 0)
	default:
		a.access(f, to, pool, width*from.Offset)
	}
}

func (a *assembler) Emit(in *regalloc.Instr, o *regalloc.Operands) {
	switch f := in.Form.(type) {
	case *form:
		a.instruction(f, in, o)
	case sequence:
		f(a, in, o)
	default:
		a.control(in)
	}
}

func (a *assembler) instruction(f *form, in *regalloc.Instr, o *regalloc.Operands) {
	if f.layout == selection && o.Out == o.In[2] {
		f = forms()["bit.16b"]
	} else if f.layout == selection && o.Out == o.In[1] {
		f = forms()["bif.16b"]
	}

	registers := [...]int{out: o.Out, in0: o.In[0], in1: o.In[1], in2: o.In[2]}
	switch {
	case f.n != address:
		a.encode(f, registers[f.d], registers[f.n], registers[f.m], in.Imm)
	case in.In[regalloc.Index] != 0:
		a.indexedAccess(f, registers[f.d], o.In[regalloc.Base], o.In[regalloc.Index], in.Scale)
	default:
		a.access(f, registers[f.d], o.In[regalloc.Base], int64(in.Disp))
	}
}

func (a *assembler) control(in *regalloc.Instr) {
	const loopAlign = 16
	if in.Kind == regalloc.Loop {
		a.align(loopAlign)
	}
	a.blocks.Assemble(in, a)
}

func (a *assembler) leave(code int64) {
	a.loadImmediate(0, code)
	a.word(returnToCaller)
}

func (a *assembler) fail(in *regalloc.Instr, o *regalloc.Operands) {
	a.Move(general, 1, o.In[0])
	a.leave(in.Imm)
}

// compareToBit gives 1 if the condition Imm holds between two registers, else 0.
func (a *assembler) compareToBit(in *regalloc.Instr, o *regalloc.Operands) {
	a.plain("cmp", 0, o.In[0], o.In[1], 0)
	a.plain("cset", o.Out, 0, 0, in.Imm)
}

// addConstant adds any Imm to a register.
func (a *assembler) addConstant(in *regalloc.Instr, o *regalloc.Operands) {
	a.addImmediate(o.Out, o.In[0], in.Imm)
}
