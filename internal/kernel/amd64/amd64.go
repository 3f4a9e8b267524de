// Package amd64 turns kernels into x86-64 machine code, for AVX2 or for AVX-512.
//
// The code is position independent. It takes the argument block in RDI and its frame in RBP, may overwrite every
// other register but RSP, and returns the status in RAX and RDX.
package amd64

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// AVX2 describes code that needs AVX2, FMA, F16C, BMI1 and BMI2.
func AVX2() kernel.Target {
	return kernel.Target{Name: "AVX2", Lanes: 8, Registers: 16, Scalars: 13, MaskedSize: 4}
}

// AVX512 describes code that also needs the F, DQ, BW and VL parts of AVX-512.
func AVX512() kernel.Target {
	return kernel.Target{Name: "AVX-512", Lanes: 16, Registers: 32, Scalars: 13, MaskedSize: 1}
}

// width is the size of a vector register in bytes.
type width int

const (
	avx2   width = 32
	avx512 width = 64
)

// Compile returns a program's machine code, and the bytes of frame that it needs, aligned to kernel.LocalAlign.
func Compile(program *kernel.Program) (code []byte, frameSize int) {
	l := &lowering{width: width(4 * program.Target.Lanes), pieces: map[piece]reg{}}
	l.Selector = isel.New(program, l.maskClass())
	l.Select(func(in *instr) lowered {
		if wide := wideRules[in.Op]; wide != nil && l.width == avx512 {
			return wide(l, in)
		}
		return rules[in.Op](l, in)
	})

	a := &assembler{constants: l.Pool}
	a.width, a.code = l.width, make([]byte, 0, 8*len(l.Code))
	l.Allocate(a)
	a.leave(0)
	a.appendConstants()
	return a.code, l.FrameSize
}

type (
	reg     = regalloc.Reg
	instr   = kernel.Instr
	lowered = isel.Value
)

// lowering turns the IR into machine instructions on virtual registers.
type lowering struct {
	*isel.Selector
	width  width
	pieces map[piece]reg // what was extracted since the last control instruction
}

func (l *lowering) maskClass() regalloc.Class {
	if l.width == avx512 {
		return regalloc.Mask
	}
	return regalloc.Vector
}

var rules = [kernel.NumOps]func(*lowering, *instr) lowered{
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

	kernel.OpConvert:  (*lowering).convert,
	kernel.OpFromHalf: (*lowering).fromHalf, kernel.OpToHalf: (*lowering).toHalf,

	kernel.OpSplat: (*lowering).splat, kernel.OpExtract: (*lowering).extract,
	kernel.OpMaskBits: (*lowering).maskBits, kernel.OpBlend: (*lowering).blend,
	kernel.OpEvens: (*lowering).exchange, kernel.OpOdds: (*lowering).exchange,

	kernel.OpLoad: (*lowering).load, kernel.OpLoadSplat: (*lowering).loadSplat,
	kernel.OpStore: (*lowering).store, kernel.OpPrefetch: (*lowering).prefetch,

	kernel.OpIf: (*lowering).control, kernel.OpElse: (*lowering).control, kernel.OpEnd: (*lowering).control,
	kernel.OpLoop: (*lowering).control, kernel.OpRepeat: (*lowering).control, kernel.OpFail: (*lowering).fail,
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
	if l.width == avx512 {
		m.Element = f.element()
	}
	if m.In[0] == 0 && f.fills(l.width) {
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
