package arm64

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
)

// mnemonics has the instruction for integers, and the one for floats. A comparison's takes its operands reversed.
var mnemonics = [kernel.NumOps]struct{ integer, float string }{
	kernel.OpAdd: {"add", "fadd"}, kernel.OpSub: {"sub", "fsub"}, kernel.OpMul: {"mul", "fmul"},
	kernel.OpMin: {"smin", "fmin"}, kernel.OpMax: {"smax", "fmax"},
	kernel.OpDiv: {"", "fdiv"}, kernel.OpSqrt: {"", "fsqrt"}, kernel.OpFMA: {"", "fmla"}, kernel.OpFNMA: {"", "fmls"},
	kernel.OpFloor: {"", "frintm"}, kernel.OpCeil: {"", "frintp"},
	kernel.OpTrunc: {"", "frintz"}, kernel.OpRound: {"", "frintn"},

	kernel.OpEqual: {"cmeq", "fcmeq"}, kernel.OpNotEqual: {"cmeq", "fcmeq"},
	kernel.OpLess: {"cmgt", "fcmgt"}, kernel.OpLessEqual: {"cmge", "fcmge"},
}

func mnemonic(op kernel.Op, t kernel.Type) string {
	if t.IsFloat() {
		return mnemonics[op].float
	}
	return mnemonics[op].integer
}

// lanewise applies the named form to each part of an instruction's operands.
func (l *lowering) lanewise(name string, in *instr) lowered {
	return isel.EachPart(in.Type, func(i int) reg {
		return l.op(name, l.Arg(in, 0, i), l.Arg(in, 1, i), l.Arg(in, 2, i))
	})
}

func (l *lowering) arithmetic(in *instr) lowered {
	return l.lanewise(mnemonic(in.Op, in.Type)+on(in.Type), in)
}

func (l *lowering) bitwise(in *instr) lowered { return l.lanewise(scalarForms[in.Op]+".16b", in) }

// multiply takes a factor that was loaded to every lane from the first lane alone. A matrix tile then spends no
// vector instruction on anything but its multiply-adds.
func (l *lowering) multiply(in *instr) lowered {
	x, y := l.Of(in.Args[0]), l.Of(in.Args[1])
	if x.Element != 0 {
		x, y = y, x
	}

	switch {
	case in.Type == kernel.I64:
		return isel.EachPart(in.Type, func(i int) reg { return l.multiply64(x.Parts[i], y.Parts[i]) })
	case in.Type == kernel.I32 || y.Element == 0:
		return l.arithmetic(in)
	default:
		name := mnemonic(in.Op, in.Type) + ".element" + on(in.Type)
		return isel.EachPart(in.Type, func(i int) reg { return l.op(name, x.Parts[i], y.Element, l.Arg(in, 2, i)) })
	}
}

func (l *lowering) multiply64(x, y reg) reg {
	cross := l.op("uaddlp.2d", l.op("mul.4s", x, l.op("rev64.4s", y)))
	return l.op("umlal.2d", l.op("xtn.2s", x), l.op("xtn.2s", y), l.opImm("shl.2d", 32, cross))
}

// extreme compares and selects, since FMIN and FMAX order the two zeros and keep a NaN from either side.
// Neither matters if the first operand is a constant other than those.
func (l *lowering) extreme(in *instr) lowered {
	if in.Type == kernel.I32 || l.isOrdinary(in.Args[0]) {
		return l.arithmetic(in)
	}

	exceeds := mnemonic(kernel.OpLess, in.Type) + on(in.Type)
	return isel.EachPart(in.Type, func(i int) reg {
		greater, lesser := l.Arg(in, 0, i), l.Arg(in, 1, i)
		if in.Op == kernel.OpMin {
			greater, lesser = lesser, greater
		}
		return l.pick(l.op(exceeds, greater, lesser), in.Args[0], in.Args[1], i)
	})
}

// isOrdinary reports whether v is a float constant that is neither zero nor NaN.
func (l *lowering) isOrdinary(v kernel.Value) bool {
	in := l.Source(v)
	return in.Op == kernel.OpConst && in.Type.IsFloat() && (in.Float() < 0 || in.Float() > 0)
}

var shifts = [kernel.NumOps]struct{ byConstant, byVector string }{
	kernel.OpShl: {"shl", "ushl"}, kernel.OpShr: {"ushr", "ushl"}, kernel.OpSar: {"sshr", "sshl"},
}

func (l *lowering) shift(in *instr) lowered {
	if count, ok := l.Known(in.Args[1]); ok {
		return l.shiftBy(in, uint64(count))
	}

	// The instructions read a signed byte, which goes right if it is negative. So counts saturate at seven bits.
	lanes, spare := on(in.Type), int64(in.Type.Bits()-7)
	return isel.EachPart(in.Type, func(i int) reg {
		count := l.opImm("ushr"+lanes, spare, l.opImm("uqshl"+lanes, spare, l.Arg(in, 1, i)))
		if in.Op != kernel.OpShl {
			count = l.op("neg"+lanes, count)
		}
		return l.op(shifts[in.Op].byVector+lanes, l.Arg(in, 0, i), count)
	})
}

func (l *lowering) shiftBy(in *instr, count uint64) lowered {
	x, bits := l.Of(in.Args[0]), uint64(in.Type.Bits())
	switch {
	case count == 0:
		return x
	case in.Op == kernel.OpShl && count >= bits:
		return isel.Uniform(l.Repeated(0))
	case in.Op == kernel.OpShl && count == 16 && x.Halves != 0:
		return isel.Single(l.op("shll.4s", x.Halves)) // as bfloat16 is loaded
	default:
		name := shifts[in.Op].byConstant + on(in.Type)
		return isel.EachPart(in.Type, func(i int) reg { return l.opImm(name, int64(min(count, bits)), x.Parts[i]) })
	}
}

func (l *lowering) compare(in *instr) lowered {
	t := in.Args[0].Type()
	mask := isel.EachPart(t, func(i int) reg {
		holds := l.op(mnemonic(in.Op, t)+on(t), l.Arg(in, 1, i), l.Arg(in, 0, i))
		if in.Op == kernel.OpNotEqual {
			return l.op("mvn.16b", holds)
		}
		return holds
	})
	if isel.PartsOf(t) == 1 {
		return mask
	}
	return lowered{Parts: [2]reg{l.lowWords(mask)}, Wide: mask.Parts}
}

func (l *lowering) choose(in *instr) lowered {
	mask := l.Of(in.Args[0])
	if isel.PartsOf(in.Type) == 2 && mask.Wide[0] != 0 {
		mask.Parts = mask.Wide
	} else if isel.PartsOf(in.Type) == 2 {
		mask = l.widen(mask.Parts[0])
	}
	return isel.EachPart(in.Type, func(i int) reg { return l.pick(mask.Parts[i], in.Args[1], in.Args[2], i) })
}

// pick is one part of x where mask is set, and of y elsewhere.
func (l *lowering) pick(mask reg, x, y kernel.Value, part int) reg {
	first, second := l.Of(x).Parts[part], l.Of(y).Parts[part]
	switch {
	case l.IsZero(y):
		return l.op("and.16b", first, mask)
	case l.IsZero(x):
		return l.op("bic.16b", second, mask)
	default:
		return l.op("bsl.16b", mask, first, second)
	}
}
