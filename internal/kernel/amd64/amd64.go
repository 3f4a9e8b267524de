// Package amd64 turns kernels into x86-64 machine code that needs AVX2, FMA, F16C, BMI1 and BMI2.
//
// The code is position independent. It takes the argument block in RDI and its frame in RBP, may overwrite every
// other register but RSP, and returns the status in RAX and RDX.
package amd64

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

const (
	lanes = 8
	// reserved is the start of the frame, which sequences use as scratch.
	reserved = kernel.LocalAlign
)

// Target describes this package to a kernel.Builder.
func Target() kernel.Target { return kernel.Target{Name: "AVX2", Lanes: lanes, Registers: 16} }

// Compile returns a program's machine code, and the bytes of frame that it needs, aligned to kernel.LocalAlign.
func Compile(program *kernel.Program) (code []byte, frameSize int) {
	l := &lowering{
		source:    program.Code,
		values:    make([]lowered, len(program.Code)),
		constants: map[constant]reg{},
		uppers:    map[reg]reg{},
	}
	l.Code = make([]regalloc.Instr, 0, len(program.Code)+len(program.Code)/4)
	l.FrameSize = reserved + program.Locals
	for _, id := range program.Order {
		in := &program.Code[id]
		l.values[id] = rules[in.Op](l, in)
	}

	a := &assembler{constants: l.pool}
	a.code = make([]byte, 0, 8*len(l.Code))
	l.Allocate(a)
	a.leave(0)
	a.appendConstants()
	return a.code, l.FrameSize
}

type (
	reg   = regalloc.Reg
	instr = kernel.Instr
)

// lowered is the registers of one value.
type lowered struct {
	// parts has one register, or two for a vector of 64-bit elements.
	parts [2]reg
	// other is a second form that came for free, and is dropped if nobody prefers it:
	// for a mask, 64-bit lanes; for an I32 vector, 16-bit lanes.
	other [2]reg
}

func single(r reg) lowered { return lowered{parts: [2]reg{r}} }

func partsOf(t kernel.Type) int {
	if t == kernel.I64 || t == kernel.F64 {
		return 2
	}
	return 1
}

// eachPart builds a value of type t a register at a time.
func eachPart(t kernel.Type, part func(i int) reg) (result lowered) {
	for i := range partsOf(t) {
		result.parts[i] = part(i)
	}
	return result
}

// lowering turns the IR into machine instructions on virtual registers.
type lowering struct {
	regalloc.Function
	source    []instr
	values    []lowered
	pool      []constant
	constants map[constant]reg
	uppers    map[reg]reg // the upper halves that were extracted since the last control instruction
}

var rules = [kernel.NumOps]func(*lowering, *instr) lowered{
	kernel.OpConst: (*lowering).lowerConst, kernel.OpIota: (*lowering).lowerIota,
	kernel.OpArg: (*lowering).lowerArg, kernel.OpLocal: (*lowering).lowerLocal,

	kernel.OpAdd: (*lowering).arithmetic, kernel.OpSub: (*lowering).arithmetic,
	kernel.OpMul: (*lowering).arithmetic, kernel.OpDiv: (*lowering).arithmetic,
	kernel.OpFMA: (*lowering).arithmetic, kernel.OpFNMA: (*lowering).arithmetic,
	kernel.OpMin: (*lowering).arithmetic, kernel.OpMax: (*lowering).arithmetic,
	kernel.OpAnd: (*lowering).arithmetic, kernel.OpOr: (*lowering).arithmetic,
	kernel.OpXor: (*lowering).arithmetic, kernel.OpAndNot: (*lowering).arithmetic,
	kernel.OpSqrt:  (*lowering).arithmetic,
	kernel.OpFloor: (*lowering).round, kernel.OpCeil: (*lowering).round,
	kernel.OpTrunc: (*lowering).round, kernel.OpRound: (*lowering).round,
	kernel.OpShl: (*lowering).shift, kernel.OpShr: (*lowering).shift, kernel.OpSar: (*lowering).shift,

	kernel.OpEqual: (*lowering).compare, kernel.OpNotEqual: (*lowering).compare,
	kernel.OpLess: (*lowering).compare, kernel.OpLessEqual: (*lowering).compare,
	kernel.OpSelect: (*lowering).choose,

	kernel.OpConvert: (*lowering).convert, kernel.OpBitcast: (*lowering).bitcast,
	kernel.OpFromHalf: (*lowering).fromHalf, kernel.OpToHalf: (*lowering).toHalf,

	kernel.OpSplat: (*lowering).splat, kernel.OpExtract: (*lowering).extract,
	kernel.OpMaskBits: (*lowering).maskBits, kernel.OpBlend: (*lowering).blend,
	kernel.OpEvens: (*lowering).exchange, kernel.OpOdds: (*lowering).exchange,

	kernel.OpLoad: (*lowering).load, kernel.OpLoadSplat: (*lowering).loadSplat,
	kernel.OpStore: (*lowering).store, kernel.OpPrefetch: (*lowering).prefetch,

	kernel.OpVar: (*lowering).duplicate, kernel.OpGet: (*lowering).duplicate, kernel.OpSet: (*lowering).set,
	kernel.OpIf: (*lowering).control, kernel.OpElse: (*lowering).control, kernel.OpEnd: (*lowering).control,
	kernel.OpLoop: (*lowering).control, kernel.OpRepeat: (*lowering).control, kernel.OpFail: (*lowering).fail,
}

// arg is one register of an instruction's k-th operand.
func (l *lowering) arg(in *instr, k, part int) reg {
	if !in.Args[k].Valid() {
		return 0
	}
	return l.values[in.Args[k].ID()].parts[part]
}

// known returns the bits of v if it is a constant.
func (l *lowering) known(v kernel.Value) (bits int64, ok bool) {
	in := &l.source[v.ID()]
	return in.Imm, v.Valid() && in.Op == kernel.OpConst
}

// add appends m in the named form, and returns its result if it has one.
func (l *lowering) add(name string, m regalloc.Instr) reg {
	f := forms[name]
	m.Form, m.Tied, m.Folds = f, f.tied, f.folds
	if f.reg == out || f.vvvv == out || f.rm == out {
		m.Out = l.NewReg(f.class())
	} else {
		m.Kind = regalloc.Effect
	}
	if f.traits&whole != 0 {
		m.Kind = regalloc.Load
	}
	l.Code = append(l.Code, m)
	return m.Out
}

func (l *lowering) op(name string, inputs ...reg) reg { return l.opImm(name, 0, inputs...) }

func (l *lowering) opImm(name string, imm int64, inputs ...reg) reg {
	m := regalloc.Instr{Imm: imm}
	copy(m.In[:], inputs)
	return l.add(name, m)
}

func (l *lowering) vector(c constant) reg {
	r, ok := l.constants[c]
	if !ok {
		r = l.NewInvariant(regalloc.Vector, regalloc.Home{Area: regalloc.Constants, Offset: int64(len(l.pool))})
		l.constants[c], l.pool = r, append(l.pool, c)
	}
	return r
}

// repeated is the vector of four such words.
func (l *lowering) repeated(word int64) reg {
	low, high := uint32(word), uint32(word>>32)
	return l.vector(constant{low, high, low, high, low, high, low, high})
}

func (l *lowering) invariant(area regalloc.Area, offset int64) lowered {
	return single(l.NewInvariant(regalloc.Scalar, regalloc.Home{Area: area, Offset: offset}))
}

func (l *lowering) lowerArg(in *instr) lowered { return l.invariant(regalloc.Arguments, 8*in.Imm) }

func (l *lowering) lowerLocal(in *instr) lowered {
	return l.invariant(regalloc.InFrame, reserved+in.Imm)
}

func (l *lowering) lowerIota(*instr) lowered {
	return single(l.vector(constant{0, 1, 2, 3, 4, 5, 6, 7}))
}

func (l *lowering) lowerConst(in *instr) lowered {
	word := in.Imm
	switch {
	case in.Type == kernel.Int:
		return l.invariant(regalloc.Immediate, word)
	case in.Type == kernel.Mask:
		word = -word
	case in.Type.Bits() == 32:
		word = word<<32 | int64(uint32(word))
	}
	r := l.repeated(word)
	return lowered{parts: [2]reg{r, r}}
}
