package amd64

import (
	bytes "encoding/binary"
	"slices"

	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// hasPeriod reports whether the longest register is filled by copies of c's first size bytes.
func hasPeriod(c *isel.Constant, size int) bool { return slices.Equal(c[size/4:], c[:len(c)-size/4]) }

// assembler is the regalloc.Machine.
type assembler struct {
	encoder
	constants []isel.Constant
	blocks    isel.Blocks
}

// sequence is a Form that takes several instructions.
type sequence func(a *assembler, in *regalloc.Instr, o *regalloc.Operands)

func (a *assembler) Registers(class regalloc.Class) uint32 {
	switch {
	case class == regalloc.Scalar:
		return 0xFFFF &^ (1<<rsp | 1<<rbp | 1<<rdi)
	case class == regalloc.Mask:
		return 0xFE // K0 cannot limit an instruction
	case a.width == avx512:
		return 0xFFFF_FFFF
	default:
		return 0xFFFF
	}
}

func (a *assembler) SlotSize(class regalloc.Class) int {
	if class == regalloc.Vector {
		return int(a.width)
	}
	return 8
}

func (a *assembler) plain(name string, reg int, rm operand) { a.encode(forms[name], reg, 0, rm, 0) }

func (a *assembler) Move(class regalloc.Class, to, from int) {
	moves := [...]string{regalloc.Scalar: "mov", regalloc.Vector: "vmovaps", regalloc.Mask: "kmovw"}
	a.plain(moves[class], to, direct(from))
}

func (a *assembler) Spill(class regalloc.Class, to regalloc.Home, from int) {
	stores := [...]string{
		regalloc.Scalar: "mov.store8", regalloc.Vector: vectorStores[a.width], regalloc.Mask: "kmovw.store",
	}
	a.plain(stores[class], from, operandAt(to))
}

func (a *assembler) Reload(class regalloc.Class, to int, from regalloc.Home) {
	switch {
	case from.Area == regalloc.Immediate:
		a.loadImmediate(to, from.Offset)
	case from.Area == regalloc.InFrame:
		a.plain("lea", to, based(rbp, from.Offset))
	case class == regalloc.Scalar:
		a.plain("mov.load8", to, operandAt(from))
	case class == regalloc.Mask:
		a.plain("kmovw", to, operandAt(from))
	case from.Area == regalloc.Constants && a.constants[from.Offset] == isel.Constant{}:
		a.encode(forms["vxorps"], to, to, direct(to), 0)
	case a.isRepeated(from, 4):
		a.plain(splatLoads[4], to, operandAt(from))
	case a.isRepeated(from, 8):
		a.plain(splatLoads[8], to, operandAt(from))
	default:
		a.plain(vectorLoads[a.width], to, operandAt(from))
	}
}

// isRepeated reports whether home is a constant that AVX-512 can read as one element of that size.
func (a *assembler) isRepeated(home regalloc.Home, size int) bool {
	return a.width == avx512 && size > 0 && home.Area == regalloc.Constants && hasPeriod(&a.constants[home.Offset], size)
}

// loadImmediate leaves the flags alone.
func (a *assembler) loadImmediate(to int, n int64) {
	if fitsInt32(n) {
		a.encode(forms["mov.const"], 0, 0, direct(to), n)
		return
	}
	a.bytes(0x48|byte(to>>3), 0xB8|byte(to&7))
	a.code = bytes.LittleEndian.AppendUint64(a.code, uint64(n))
}

func operandAt(home regalloc.Home) operand {
	switch home.Area {
	case regalloc.Constants:
		return operand{kind: inPool, index: noIndex, disp: int32(home.Offset)}
	case regalloc.Arguments:
		return based(rdi, home.Offset)
	default:
		return based(rbp, home.Offset)
	}
}

func (a *assembler) Emit(in *regalloc.Instr, o *regalloc.Operands) {
	switch f := in.Form.(type) {
	case *form:
		a.instruction(*f, in, o)
	case sequence:
		f(a, in, o)
	default:
		a.control(in)
	}
}

func (a *assembler) instruction(f form, in *regalloc.Instr, o *regalloc.Operands) {
	if f.layout == fused {
		f.arrangeFused(o)
	} else if f.layout == commutative && o.Memory == 0 {
		f.vvvv, f.rm = in1, in0
	}

	registers := [...]int{out: o.Out, in0: o.In[0], in1: o.In[1], in2: o.In[2], address: 0}
	rm := direct(registers[f.rm])
	if o.Home != (regalloc.Home{}) {
		rm = operandAt(o.Home)
	} else if in.In[regalloc.Base] != 0 {
		rm = based(o.In[regalloc.Base], int64(in.Disp))
		if in.In[regalloc.Index] != 0 {
			rm.index, rm.scale = o.In[regalloc.Index], in.Scale
		}
	}
	rm.mask, rm.repeated = registers[f.mask], o.Repeats || a.isRepeated(o.Home, int(f.element()))
	a.encode(&f, registers[f.reg], registers[f.vvvv], rm, in.Imm|int64(registers[f.is4])<<4)
}

// arrangeFused picks among the three orders of in0*in1 + in2, by which is overwritten and which is in memory.
func (f *form) arrangeFused(o *regalloc.Operands) {
	const to213, to132 = 0x10, 0x20
	overwrites := func(k int) bool { return k != o.Memory && o.In[k] == o.Out }

	factor := in0
	if overwrites(0) {
		factor = in1
	}
	switch {
	case overwrites(2) && o.Memory == 0:
		f.vvvv, f.rm = in1, in0
	case overwrites(2):
	case o.Memory == int(factor-in0):
		f.opcode, f.vvvv, f.rm = f.opcode-to132, in2, factor
	default:
		f.opcode, f.vvvv, f.rm = f.opcode-to213, factor, in2
	}
}

func (a *assembler) control(in *regalloc.Instr) {
	const loopAlign = 32
	if in.Kind == regalloc.Loop {
		a.align(loopAlign)
	}
	a.blocks.Assemble(in, a)
}

func (a *assembler) leave(code int64) {
	a.loadImmediate(rax, code)
	a.bytes(clearUpperHalves...)
	a.bytes(returnToCaller)
}

func (a *assembler) fail(in *regalloc.Instr, o *regalloc.Operands) {
	a.Move(regalloc.Scalar, rdx, o.In[0])
	a.leave(in.Imm)
}

// compareToBit gives 1 if the condition Imm holds between two registers, else 0.
func (a *assembler) compareToBit(in *regalloc.Instr, o *regalloc.Operands) {
	a.plain("cmp", o.In[0], direct(o.In[1]))
	a.loadImmediate(o.Out, 0)
	a.setIf(in.Imm, o.Out)
}

// divide borrows RAX and RDX, and steers round the two divisors for which IDIV can trap.
func (a *assembler) divide(_ *regalloc.Instr, o *regalloc.Operands) {
	savedAX, savedDX, scratch := based(rbp, 0), based(rbp, 8), based(rbp, 16)
	a.plain("mov.store8", rax, savedAX)
	a.plain("mov.store8", rdx, savedDX)
	a.plain("mov.store8", o.In[1], scratch)
	a.Move(regalloc.Scalar, rax, o.In[0])

	var special [2]int
	for i, divisor := range []int64{0, -1} {
		a.encode(forms["cmp.const"], 0, 0, scratch, divisor)
		special[i] = a.Jump(equal)
	}
	a.bytes(extendSign...)
	a.plain("idiv", 0, scratch)
	done := a.Jump(isel.Always)
	for _, jump := range special {
		a.Land(jump, len(a.code))
	}
	a.plain("imul", rax, scratch) // for both, the product is the answer
	a.Land(done, len(a.code))

	a.plain("mov.store8", rax, scratch)
	a.plain("mov.load8", rax, savedAX)
	a.plain("mov.load8", rdx, savedDX)
	a.plain("mov.load8", o.Out, scratch)
}

// appendConstants puts after the code as much of each constant as is read, the longest first to keep them aligned.
func (a *assembler) appendConstants() {
	a.align(int(a.width))
	slices.SortStableFunc(a.references, func(x, y poolReference) int { return y.size - x.size })

	offsets := make([]int, len(a.constants))
	for _, reference := range a.references {
		offset := &offsets[reference.constant]
		if *offset == 0 {
			*offset = len(a.code)
			for _, word := range a.constants[reference.constant][:reference.size/4] {
				a.int32(int32(word))
			}
		}
		a.patch(reference.at, *offset-reference.end)
	}
}
