package arm64

import (
	"math/bits"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// scalarForms needs no exceptions: division never traps, and counts are taken modulo 64, just as the IR has it.
var scalarForms = [kernel.NumOps]string{
	kernel.OpAdd: "add", kernel.OpSub: "sub", kernel.OpMul: "mul", kernel.OpDiv: "sdiv",
	kernel.OpAnd: "and", kernel.OpOr: "orr", kernel.OpXor: "eor", kernel.OpAndNot: "bic",
	kernel.OpShl: "lsl", kernel.OpShr: "lsr", kernel.OpSar: "asr",
}

var conditions = [kernel.NumOps]condition{
	kernel.OpEqual: equal, kernel.OpNotEqual: notEqual, kernel.OpLess: less, kernel.OpLessEqual: lessEqual,
	kernel.OpMin: less, kernel.OpMax: greater,
}

func isComparison(op kernel.Op) bool { return kernel.OpEqual <= op && op <= kernel.OpLessEqual }

// isScalar reports whether in computes an Int from Ints.
func isScalar(in *instr) bool { return in.Type == kernel.Int && in.Op <= kernel.OpSelect }

func (l *lowering) scalar(in *instr) reg {
	x, y := l.Arg(in, 0, 0), l.Arg(in, 1, 0)
	n, known := l.Known(in.Args[1])

	switch {
	case in.Op == kernel.OpSelect:
		return l.opImm("csel", l.test(in.Args[0]), y, l.Arg(in, 2, 0))
	case in.Op == kernel.OpMin || in.Op == kernel.OpMax:
		l.op("cmp", x, y)
		return l.opImm("csel", conditions[in.Op], x, y)
	case isComparison(in.Op):
		return l.Sequence(regalloc.Pure, sequence((*assembler).compareToBit), conditions[in.Op], x, y)
	case known && in.Op == kernel.OpAdd:
		return l.plus(x, n)
	case known && in.Op == kernel.OpMul && n > 0 && n&(n-1) == 0:
		return l.opImm("lsl.const", int64(bits.TrailingZeros64(uint64(n))), x)
	case known && kernel.OpShl <= in.Op && in.Op <= kernel.OpSar:
		return l.opImm(scalarForms[in.Op]+".const", n&63, x)
	default:
		return l.op(scalarForms[in.Op], x, y)
	}
}

func (l *lowering) plus(x reg, n int64) reg {
	return l.Sequence(regalloc.Pure, sequence((*assembler).addConstant), n, x)
}

// test sets the flags, and returns the condition that means that the Int v is not zero.
func (l *lowering) test(v kernel.Value) condition {
	in := l.Source(v)
	if !isComparison(in.Op) {
		l.opImm("cmp.const", 0, l.Of(v).Parts[0])
		return notEqual
	}

	if n, ok := l.Known(in.Args[1]); ok && fitsUnsigned12(n) {
		l.opImm("cmp.const", n, l.Arg(in, 0, 0))
	} else {
		l.op("cmp", l.Arg(in, 0, 0), l.Arg(in, 1, 0))
	}
	return conditions[in.Op]
}

func (l *lowering) control(in *instr) lowered {
	clear(l.pointers)
	return l.Control(in, l.test)
}

func (l *lowering) fail(in *instr) lowered {
	return isel.Single(l.Sequence(regalloc.Effect, sequence((*assembler).fail), in.Imm, l.Arg(in, 0, 0)))
}
