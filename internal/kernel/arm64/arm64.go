// Package arm64 turns kernels into AArch64 machine code for NEON. It needs nothing beyond Armv8.0.
//
// The code is position independent. It takes the argument block in X0 and its frame in X1, and returns the status in
// the same two. It leaves alone X18, which some systems reserve, Go's X28 and X29, and the stack.
package arm64

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// width is the size of a vector register in bytes.
const width = 16

// NEON describes this package's code.
func NEON() kernel.Target { return kernel.Target{Name: "NEON", Lanes: 4, Registers: 32, Scalars: 23} }

// Compile returns a program's machine code, and the bytes of frame that it needs, aligned to kernel.LocalAlign.
func Compile(program *kernel.Program) (code []byte, frameSize int) {
	if code, frameSize = compile(program, false); len(code) < conditionalReach {
		return code, frameSize
	}
	return compile(program, true)
}

func compile(program *kernel.Program, far bool) (code []byte, frameSize int) {
	l := &lowering{Selector: isel.New(program, regalloc.Vector), pointers: map[pointer]reg{}}
	l.Select(func(in *instr) lowered {
		if isScalar(in) {
			return isel.Single(l.scalar(in))
		}
		return rules[in.Op](l, in)
	})

	a := &assembler{constants: l.Pool}
	a.far, a.code = far, make([]byte, 0, width*len(l.Pool)+6*len(l.Code))
	a.enter()
	l.Allocate(a)
	a.leave(0)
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
	pointers map[pointer]reg // what was computed since the last control instruction
}

var rules = [kernel.NumOps]func(*lowering, *instr) lowered{
	kernel.OpAdd: (*lowering).arithmetic, kernel.OpSub: (*lowering).arithmetic, kernel.OpDiv: (*lowering).arithmetic,
	kernel.OpMul: (*lowering).multiply, kernel.OpFMA: (*lowering).multiply, kernel.OpFNMA: (*lowering).multiply,
	kernel.OpMin: (*lowering).extreme, kernel.OpMax: (*lowering).extreme,
	kernel.OpSqrt:  (*lowering).arithmetic,
	kernel.OpFloor: (*lowering).arithmetic, kernel.OpCeil: (*lowering).arithmetic,
	kernel.OpTrunc: (*lowering).arithmetic, kernel.OpRound: (*lowering).arithmetic,
	kernel.OpAnd: (*lowering).bitwise, kernel.OpOr: (*lowering).bitwise,
	kernel.OpXor: (*lowering).bitwise, kernel.OpAndNot: (*lowering).bitwise,
	kernel.OpShl: (*lowering).shift, kernel.OpShr: (*lowering).shift, kernel.OpSar: (*lowering).shift,

	kernel.OpEqual: (*lowering).compare, kernel.OpNotEqual: (*lowering).compare,
	kernel.OpLess: (*lowering).compare, kernel.OpLessEqual: (*lowering).compare,
	kernel.OpSelect: (*lowering).choose,

	kernel.OpConvert: (*lowering).convert, kernel.OpFromHalf: (*lowering).fromHalf, kernel.OpToHalf: (*lowering).toHalf,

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
	f := forms()[name]
	m.Form, m.Tied = f, f.tied
	if f.d == out {
		m.Out = l.NewReg(f.class)
	} else {
		m.Kind = regalloc.Effect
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

// on is the end of the name of a form that works on lanes of type t.
func on(t kernel.Type) string {
	if t.Bits() == 64 {
		return ".2d"
	}
	return ".4s"
}
