package amd64

import (
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
)

// piece is size bytes of a register, from a multiple of that size on.
type piece struct {
	of          reg
	size, index int
}

// piece gives a register that starts with those bytes of x.
func (l *lowering) piece(x reg, size, index int) reg {
	if index == 0 {
		return x
	}
	key := piece{x, size, index}
	if l.pieces[key] == 0 {
		l.pieces[key] = l.opImm([...]string{16: "vextractf128", 32: "vextractf32x8"}[size], int64(index), x)
	}
	return l.pieces[key]
}

// upper is the high half of x.
func (l *lowering) upper(x reg) reg { return l.piece(x, int(l.width)/2, 1) }

func (l *lowering) widen(name string, x reg) lowered {
	return isel.Pair(l.op(name, x), l.op(name, l.upper(x)))
}

// lowWords keeps the low 32 bits of each 64-bit lane.
func (l *lowering) lowWords(parts [2]reg) reg {
	return l.opImm("vpermpd", 0b11_01_10_00, l.opImm("vshufps", 0b10_00_10_00, parts[0], parts[1]))
}

// narrow packs the low two bytes of each lane of an I32 vector at the start of a register, or for AVX2 the low one.
func (l *lowering) narrow(x lowered, size int) reg {
	const unused = 0x80808080 // selects zeros
	if size == 1 {
		const bytes = 0x0C080400
		picked := l.op("vpshufb", x.Parts[0], l.Vector(isel.Constant{bytes, unused, unused, unused, unused, bytes}))
		return l.op("vpor", picked, l.upper(picked))
	}
	if x.Halves != 0 {
		return x.Halves
	}
	if l.width == avx512 {
		return l.op("vpmovdw", x.Parts[0])
	}
	return l.opImm("vpermpd", 0b10_00, l.op("vpshufb", x.Parts[0], l.Repeated(0x0D0C0908_05040100)))
}

var conversions = [kernel.F64 + 1]byType{
	kernel.I32: numbers("", "vpmovsxdq", "vcvtdq2ps", "vcvtdq2pd"),
	kernel.F32: numbers("vcvttps2dq", "", "", "vcvtps2pd"),
	kernel.I64: numbers("vpmovqd", "", "", ""),
	kernel.F64: numbers("vcvttpd2dq", "", "vcvtpd2ps", ""),
}

func (l *lowering) convert(in *instr) lowered {
	from, x := in.Args[0].Type(), l.Of(in.Args[0]).Parts
	switch name := conversions[from][in.Type]; {
	case isel.PartsOf(from) == 2 && l.width == avx512:
		return isel.Single(l.opImm("vinsertf32x8", 1, l.op(name, x[0]), l.op(name, x[1])))
	case from == kernel.I64:
		return isel.Single(l.lowWords(x))
	case from == kernel.F64:
		return isel.Single(l.opImm("vinsertf128", 1, l.op(name, x[0]), l.op(name, x[1])))
	case isel.PartsOf(in.Type) == 2:
		return l.widen(name, x[0])
	default:
		return isel.Single(l.op(name, x[0]))
	}
}

func (l *lowering) fromHalf(in *instr) lowered {
	return isel.Single(l.op("vcvtph2ps", l.narrow(l.Of(in.Args[0]), 2)))
}

func (l *lowering) toHalf(in *instr) lowered {
	const toNearestEven = 0
	halves := l.opImm("vcvtps2ph", toNearestEven, l.Arg(in, 0, 0))
	return lowered{Parts: [2]reg{l.op("vpmovzxwd", halves)}, Halves: halves}
}

func (l *lowering) splat(in *instr) lowered {
	name := "vpbroadcastd"
	if isel.PartsOf(in.Type) == 2 {
		name = "vpbroadcastq"
	}
	return isel.Uniform(l.op(name, l.op("vmovq", l.Arg(in, 0, 0))))
}

func (l *lowering) extract(in *instr) lowered {
	size := in.Args[0].Type().Bits() / 8
	offset := int(in.Imm) * size
	x := l.piece(l.Arg(in, 0, offset/int(l.width)), 16, offset%int(l.width)/16)
	if size == 8 {
		return isel.Single(l.opImm("vpextrq", int64(offset%16/size), x))
	}
	return isel.Single(l.op("movsxd", l.opImm("vpextrd", int64(offset%16/size), x)))
}

func (l *lowering) maskBits(in *instr) lowered {
	return isel.Single(l.op("vmovmskps", l.Arg(in, 0, 0)))
}

func (l *lowering) blend(in *instr) lowered {
	parts := isel.PartsOf(in.Type)
	return isel.EachPart(in.Type, func(i int) reg {
		var words int64
		for word := range l.Lanes {
			words |= in.Imm >> ((i*l.Lanes + word) / parts) & 1 << word
		}
		if words == 0 {
			return l.Arg(in, 0, i)
		}
		return l.opImm("vblendps", words, l.Arg(in, 0, i), l.Arg(in, 1, i))
	})
}

func (l *lowering) exchange(in *instr) lowered {
	const oddLanes = 0b10101010
	odd := int(in.Op - kernel.OpEvens)
	return isel.EachPart(in.Type, func(i int) reg {
		x, y := l.Arg(in, 0, i), l.Arg(in, 1, i)
		switch groupBytes := int(in.Imm) * in.Type.Bits() / 8; {
		case groupBytes == int(avx2):
			return l.Arg(in, i, odd)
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
