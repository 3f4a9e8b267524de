package amd64

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
)

// byType names a form for each type of operand.
type byType [kernel.F64 + 1]string

func floats(f32, f64 string) byType { return byType{kernel.F32: f32, kernel.F64: f64} }

func numbers(i32, i64, f32, f64 string) byType {
	return byType{kernel.I32: i32, kernel.I64: i64, kernel.F32: f32, kernel.F64: f64}
}

func bitwise(integer, float string) byType {
	names := numbers(integer, integer, float, float)
	names[kernel.Mask] = float
	return names
}

// vectorForms leaves blank what takes more than one instruction.
var vectorForms = [kernel.NumOps]byType{
	kernel.OpAdd:    numbers("vpaddd", "vpaddq", "vaddps", "vaddpd"),
	kernel.OpSub:    numbers("vpsubd", "vpsubq", "vsubps", "vsubpd"),
	kernel.OpMul:    numbers("vpmulld", "", "vmulps", "vmulpd"),
	kernel.OpMin:    numbers("vpminsd", "", "vminps", "vminpd"),
	kernel.OpMax:    numbers("vpmaxsd", "", "vmaxps", "vmaxpd"),
	kernel.OpDiv:    floats("vdivps", "vdivpd"),
	kernel.OpFMA:    floats("vfmadd231ps", "vfmadd231pd"),
	kernel.OpFNMA:   floats("vfnmadd231ps", "vfnmadd231pd"),
	kernel.OpSqrt:   floats("vsqrtps", "vsqrtpd"),
	kernel.OpRound:  floats("vroundps", "vroundpd"),
	kernel.OpAnd:    bitwise("vpand", "vandps"),
	kernel.OpOr:     bitwise("vpor", "vorps"),
	kernel.OpXor:    bitwise("vpxor", "vxorps"),
	kernel.OpAndNot: bitwise("vpandn", "vandnps"),
	kernel.OpShl:    numbers("vpsllvd", "vpsllvq", "", ""),
	kernel.OpShr:    numbers("vpsrlvd", "vpsrlvq", "", ""),
	kernel.OpSar:    numbers("vpsravd", "", "", ""),
	kernel.OpEqual:  numbers("vpcmpeqd", "vpcmpeqq", "vcmpps", "vcmppd"),
	kernel.OpLess:   numbers("vpcmpgtd", "vpcmpgtq", "", ""),
}

var shiftsByConstant = [kernel.NumOps]byType{
	kernel.OpShl: numbers("vpslld", "vpsllq", "", ""),
	kernel.OpShr: numbers("vpsrld", "vpsrlq", "", ""),
	kernel.OpSar: numbers("vpsrad", "vpsraq", "", ""),
}

// immediates holds the rounding modes of VROUNDPS, without exceptions, and the predicates of VCMPPS.
var immediates = [kernel.NumOps]int64{
	kernel.OpRound: 8, kernel.OpFloor: 9, kernel.OpCeil: 10, kernel.OpTrunc: 11,
	kernel.OpEqual: 0, kernel.OpLess: 1, kernel.OpLessEqual: 2, kernel.OpNotEqual: 4,
}

// formOf names the instruction that does op on a register of t, if there is one.
func (l *lowering) formOf(op kernel.Op, t kernel.Type) string {
	if name := wideForms[op][t]; name != "" && l.width == avx512 {
		return name
	}
	return vectorForms[op][t]
}

func (l *lowering) arithmetic(in *instr) lowered {
	if in.Type == kernel.Int {
		return isel.Single(l.scalar(in))
	}
	return isel.EachPart(in.Type, func(i int) reg {
		x, y := l.Arg(in, 0, i), l.Arg(in, 1, i)
		switch name := l.formOf(in.Op, in.Type); {
		case in.Op == kernel.OpAndNot:
			return l.op(name, y, x)
		case name != "":
			return l.op(name, x, y, l.Arg(in, 2, i))
		case in.Op == kernel.OpMul:
			return l.multiply64(x, y)
		case in.Op == kernel.OpMin:
			return l.op("vblendvps", x, y, l.op("vpcmpgtq", x, y))
		default:
			return l.op("vblendvps", y, x, l.op("vpcmpgtq", x, y))
		}
	})
}

func (l *lowering) multiply64(x, y reg) reg {
	cross := l.op("vpaddq",
		l.op("vpmuludq", l.opImm("vpsrlq", 32, x), y),
		l.op("vpmuludq", l.opImm("vpsrlq", 32, y), x))
	return l.op("vpaddq", l.op("vpmuludq", x, y), l.opImm("vpsllq", 32, cross))
}

func (l *lowering) round(in *instr) lowered {
	return isel.EachPart(in.Type, func(i int) reg {
		return l.opImm(vectorForms[kernel.OpRound][in.Type], immediates[in.Op], l.Arg(in, 0, i))
	})
}

func (l *lowering) shift(in *instr) lowered {
	if in.Type == kernel.Int {
		return isel.Single(l.scalar(in))
	}
	return isel.EachPart(in.Type, func(i int) reg {
		by := func(op kernel.Op, x reg) reg {
			if n, ok := l.Known(in.Args[1]); ok && n == int64(uint8(n)) {
				return l.opImm(shiftsByConstant[op][in.Type], n, x)
			}
			return l.op(l.formOf(op, in.Type), x, l.Arg(in, 1, i))
		}

		x := l.Arg(in, 0, i)
		if l.formOf(in.Op, in.Type) != "" {
			return by(in.Op, x)
		}
		sign := l.op("vpcmpgtq", l.Repeated(0), x)
		return l.op("vpxor", by(kernel.OpShr, l.op("vpxor", x, sign)), sign)
	})
}

func (l *lowering) compare(in *instr) lowered {
	t := in.Args[0].Type()
	if t == kernel.Int {
		return isel.Single(l.scalar(in))
	}

	mask := isel.EachPart(t, func(i int) reg {
		x, y := l.Arg(in, 0, i), l.Arg(in, 1, i)
		equals, exceeds := vectorForms[kernel.OpEqual][t], vectorForms[kernel.OpLess][t]
		switch {
		case t.IsFloat() || in.Op == kernel.OpEqual:
			return l.opImm(equals, immediates[in.Op], x, y)
		case in.Op == kernel.OpLess:
			return l.op(exceeds, y, x)
		case in.Op == kernel.OpLessEqual:
			return l.op("vpxor", l.op(exceeds, x, y), l.Repeated(-1))
		default:
			return l.op("vpxor", l.op(equals, x, y), l.Repeated(-1))
		}
	})
	if isel.PartsOf(t) == 1 {
		return mask
	}
	return lowered{Parts: [2]reg{l.lowWords(mask.Parts)}, Wide: mask.Parts}
}

// maskFor gives mask with lanes as wide as those of t.
func (l *lowering) maskFor(t kernel.Type, mask kernel.Value) [2]reg {
	switch m := l.Of(mask); {
	case isel.PartsOf(t) == 1:
		return m.Parts
	case m.Wide[0] != 0:
		return m.Wide
	case l.width == avx512:
		return [2]reg{m.Parts[0], l.opImm("kshiftrw", 8, m.Parts[0])}
	default:
		return l.widen("vpmovsxdq", m.Parts[0]).Parts
	}
}

func (l *lowering) choose(in *instr) lowered {
	if in.Type == kernel.Int {
		return isel.Single(l.opImm("cmov", l.test(in.Args[0]), l.Arg(in, 2, 0), l.Arg(in, 1, 0)))
	}

	mask := l.maskFor(in.Type, in.Args[0])
	return isel.EachPart(in.Type, func(i int) reg {
		x, y := l.Arg(in, 1, i), l.Arg(in, 2, i)
		switch {
		case l.width == avx512:
			return l.op(maskedBlends[isel.PartsOf(in.Type)], y, x, mask[i])
		case l.IsZero(in.Args[2]):
			return l.op("vandps", mask[i], x)
		case l.IsZero(in.Args[1]):
			return l.op("vandnps", mask[i], y)
		default:
			return l.op("vblendvps", y, x, mask[i])
		}
	})
}
