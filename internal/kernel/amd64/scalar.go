package amd64

import (
	"math/bits"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// scalarForms gives the forms that take a register, and a constant, as second operand.
var scalarForms = [kernel.NumOps]struct{ register, constant string }{
	kernel.OpSub: {"sub", ""},
	kernel.OpMul: {"imul", "imul.const"},
	kernel.OpAnd: {"and", "and.const"},
	kernel.OpOr:  {"or", "or.const"},
	kernel.OpXor: {"xor", "xor.const"},
	kernel.OpShl: {"shlx", "shl"},
	kernel.OpShr: {"shrx", "shr"},
	kernel.OpSar: {"sarx", "sar"},
}

var conditions = [kernel.NumOps]condition{
	kernel.OpEqual: equal, kernel.OpNotEqual: notEqual, kernel.OpLess: less, kernel.OpLessEqual: lessEqual,
	kernel.OpMin: less, kernel.OpMax: greater,
}

// scalar lowers an instruction with two Int operands.
func (l *lowering) scalar(in *instr) reg {
	x, y := l.Arg(in, 0, 0), l.Arg(in, 1, 0)
	n, small := l.Known(in.Args[1])
	small = small && fitsInt32(n)

	switch f := scalarForms[in.Op]; {
	case in.Op == kernel.OpAdd && small:
		return l.add("lea", addressed(x, 0, 1, n))
	case in.Op == kernel.OpAdd:
		return l.add("lea", addressed(x, y, 1, 0))
	case in.Op == kernel.OpMul && small && n > 0 && n&(n-1) == 0:
		return l.opImm("shl", int64(bits.TrailingZeros64(uint64(n))), x)
	case in.Op == kernel.OpDiv:
		return l.sequence((*assembler).divide, 0, x, y)
	case in.Op == kernel.OpAndNot:
		return l.op("andn", y, x)
	case in.Op == kernel.OpMin || in.Op == kernel.OpMax:
		l.op("cmp", x, y)
		return l.opImm("cmov", conditions[in.Op], y, x)
	case f.register == "":
		return l.sequence((*assembler).compareToBit, conditions[in.Op], x, y)
	case small && f.constant != "":
		return l.opImm(f.constant, n, x)
	default:
		return l.op(f.register, x, y)
	}
}

func (l *lowering) sequence(emit sequence, imm int64, x, y reg) reg {
	return l.Sequence(regalloc.Pure, emit, imm, x, y)
}

// test sets the flags, and returns the condition that means that the Int v is not zero.
func (l *lowering) test(v kernel.Value) condition {
	in := l.Source(v)
	if in.Op < kernel.OpEqual || in.Op > kernel.OpLessEqual {
		l.opImm("cmp.const", 0, l.Of(v).Parts[0])
		return notEqual
	}

	if n, ok := l.Known(in.Args[1]); ok && fitsInt32(n) {
		l.opImm("cmp.const", n, l.Arg(in, 0, 0))
	} else {
		l.op("cmp", l.Arg(in, 0, 0), l.Arg(in, 1, 0))
	}
	return conditions[in.Op]
}

func (l *lowering) control(in *instr) lowered {
	clear(l.pieces)
	return l.Control(in, l.test)
}

func (l *lowering) fail(in *instr) lowered {
	return isel.Single(l.Sequence(regalloc.Effect, sequence((*assembler).fail), in.Imm, l.Arg(in, 0, 0)))
}
