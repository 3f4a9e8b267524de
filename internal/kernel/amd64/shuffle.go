package amd64

import "github.com/magneto/magneto/internal/kernel"

// upper is the high 16 bytes of x.
func (l *lowering) upper(x reg) reg {
	if l.uppers[x] == 0 {
		l.uppers[x] = l.opImm("vextractf128", 1, x)
	}
	return l.uppers[x]
}

func (l *lowering) widen(name string, x reg) lowered {
	return lowered{parts: [2]reg{l.op(name, x), l.op(name, l.upper(x))}}
}

// lowWords keeps the low 32 bits of each 64-bit lane.
func (l *lowering) lowWords(parts [2]reg) reg {
	return l.opImm("vpermpd", 0b11_01_10_00, l.opImm("vshufps", 0b10_00_10_00, parts[0], parts[1]))
}

// narrow packs the low one or two bytes of each lane of an I32 vector at the start of a register.
func (l *lowering) narrow(x lowered, size int) reg {
	const unused = 0x80808080 // selects zeros
	if size == 1 {
		const bytes = 0x0C080400
		picked := l.op("vpshufb", x.parts[0], l.vector(constant{bytes, unused, unused, unused, unused, bytes}))
		return l.op("vpor", picked, l.upper(picked))
	}
	if x.other[0] != 0 {
		return x.other[0]
	}
	return l.opImm("vpermpd", 0b10_00, l.op("vpshufb", x.parts[0], l.repeated(0x0D0C0908_05040100)))
}

var conversions = [kernel.F64 + 1]byType{
	kernel.I32: numbers("", "vpmovsxdq", "vcvtdq2ps", "vcvtdq2pd"),
	kernel.F32: numbers("vcvttps2dq", "", "", "vcvtps2pd"),
	kernel.F64: numbers("vcvttpd2dq", "", "vcvtpd2ps", ""),
}

func (l *lowering) convert(in *instr) lowered {
	from, x := in.Args[0].Type(), l.values[in.Args[0].ID()].parts
	switch name := conversions[from][in.Type]; {
	case from == kernel.I64:
		return single(l.lowWords(x))
	case from == kernel.F64:
		return single(l.opImm("vinsertf128", 1, l.op(name, x[0]), l.op(name, x[1])))
	case partsOf(in.Type) == 2:
		return l.widen(name, x[0])
	default:
		return single(l.op(name, x[0]))
	}
}

func (l *lowering) bitcast(in *instr) lowered { return lowered{parts: l.values[in.Args[0].ID()].parts} }

func (l *lowering) fromHalf(in *instr) lowered {
	return single(l.op("vcvtph2ps", l.narrow(l.values[in.Args[0].ID()], 2)))
}

func (l *lowering) toHalf(in *instr) lowered {
	const toNearestEven = 0
	halves := l.opImm("vcvtps2ph", toNearestEven, l.arg(in, 0, 0))
	return lowered{parts: [2]reg{l.op("vpmovzxwd", halves)}, other: [2]reg{halves}}
}

func (l *lowering) splat(in *instr) lowered {
	name := "vpbroadcastd"
	if partsOf(in.Type) == 2 {
		name = "vpbroadcastq"
	}
	r := l.op(name, l.op("vmovq", l.arg(in, 0, 0)))
	return lowered{parts: [2]reg{r, r}}
}

func (l *lowering) extract(in *instr) lowered {
	size := int64(in.Args[0].Type().Bits() / 8)
	offset := in.Imm * size
	x := l.arg(in, 0, int(offset/vectorBytes))
	if offset%vectorBytes >= 16 {
		x = l.upper(x)
	}
	if size == 8 {
		return single(l.opImm("vpextrq", offset%16/size, x))
	}
	return single(l.op("movsxd", l.opImm("vpextrd", offset%16/size, x)))
}

func (l *lowering) maskBits(in *instr) lowered { return single(l.op("vmovmskps", l.arg(in, 0, 0))) }

func (l *lowering) blend(in *instr) lowered {
	parts := partsOf(in.Type)
	return eachPart(in.Type, func(i int) reg {
		var words int64
		for word := range lanes {
			words |= in.Imm >> ((i*lanes + word) / parts) & 1 << word
		}
		if words == 0 {
			return l.arg(in, 0, i)
		}
		return l.opImm("vblendps", words, l.arg(in, 0, i), l.arg(in, 1, i))
	})
}

func (l *lowering) exchange(in *instr) lowered {
	const oddLanes = 0b10101010
	odd := int(in.Op - kernel.OpEvens)
	return eachPart(in.Type, func(i int) reg {
		x, y := l.arg(in, 0, i), l.arg(in, 1, i)
		switch groupBytes := int(in.Imm) * in.Type.Bits() / 8; {
		case groupBytes == vectorBytes:
			return l.arg(in, i, odd)
		case groupBytes == 16 && odd == 0:
			return l.opImm("vinsertf128", 1, x, y)
		case groupBytes == 16:
			return l.opImm("vperm2f128", 0x31, x, y)
		case groupBytes == 8:
			return l.op([...]string{"vunpcklpd", "vunpckhpd"}[odd], x, y)
		case odd == 0:
			return l.opImm("vblendps", oddLanes, x, l.op("vmovsldup", y))
		default:
			return l.opImm("vblendps", oddLanes, l.op("vmovshdup", x), y)
		}
	})
}
