package arm64

import (
	"math"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
)

// widen extends the sign of each 32-bit lane.
func (l *lowering) widen(x reg) lowered { return isel.Pair(l.op("sshll.2d", x), l.op("sshll2.2d", x)) }

// lowWords keeps the low 32 bits of each 64-bit lane.
func (l *lowering) lowWords(x lowered) reg { return l.op("uzp1.4s", x.Parts[0], x.Parts[1]) }

// halves packs the low 16 bits of each lane of an I32 vector at the start of a register.
func (l *lowering) halves(x lowered) reg {
	if x.Halves != 0 {
		return x.Halves
	}
	return l.op("xtn.4h", x.Parts[0])
}

func (l *lowering) convert(in *instr) lowered {
	x := l.Of(in.Args[0])
	low, high := x.Parts[0], x.Parts[1]

	switch [2]kernel.Type{in.Args[0].Type(), in.Type} {
	case [2]kernel.Type{kernel.I32, kernel.I64}:
		return l.widen(low)
	case [2]kernel.Type{kernel.I32, kernel.F32}:
		return isel.Single(l.op("scvtf.4s", low))
	case [2]kernel.Type{kernel.I32, kernel.F64}:
		wide := l.widen(low)
		return isel.EachPart(in.Type, func(i int) reg { return l.op("scvtf.2d", wide.Parts[i]) })
	case [2]kernel.Type{kernel.I64, kernel.I32}:
		return isel.Single(l.lowWords(x))
	case [2]kernel.Type{kernel.F32, kernel.F64}:
		return isel.Pair(l.op("fcvtl.2d", low), l.op("fcvtl2.2d", low))
	case [2]kernel.Type{kernel.F64, kernel.F32}:
		return isel.Single(l.op("fcvtn2.4s", l.op("fcvtn.2s", low), high))
	case [2]kernel.Type{kernel.F32, kernel.I32}:
		return isel.Single(l.truncate(kernel.F32, low))
	default:
		return isel.Single(l.op("sqxtn2.4s", l.op("sqxtn.2s", l.truncate(kernel.F64, low)), l.truncate(kernel.F64, high)))
	}
}

// truncate gives integers as wide as t. FCVTZS saturates, where the IR wants I32's minimum for a NaN or an excess.
func (l *lowering) truncate(t kernel.Type, x reg) reg {
	limit := int64(math.Float64bits(1 << 31))
	if t == kernel.F32 {
		limit = int64(math.Float32bits(1 << 31))
	}
	fits := l.op("fcmgt"+on(t), l.Filled(t, limit), x)
	return l.op("bsl.16b", fits, l.op("fcvtzs"+on(t), x), l.Filled(t, math.MinInt32))
}

func (l *lowering) fromHalf(in *instr) lowered {
	return isel.Single(l.op("fcvtl.4s", l.halves(l.Of(in.Args[0]))))
}

func (l *lowering) toHalf(in *instr) lowered {
	halves := l.op("fcvtn.4h", l.Arg(in, 0, 0))
	return lowered{Parts: [2]reg{l.op("ushll.4s", halves)}, Halves: halves}
}

func (l *lowering) splat(in *instr) lowered {
	return isel.Uniform(l.op("dup.general"+on(in.Type), l.Arg(in, 0, 0)))
}

func (l *lowering) extract(in *instr) lowered {
	if isel.PartsOf(in.Args[0].Type()) == 1 {
		return isel.Single(l.opImm("smov.4s", in.Imm, l.Arg(in, 0, 0)))
	}
	return isel.Single(l.opImm("mov.out.2d", in.Imm%2, l.Arg(in, 0, int(in.Imm/2))))
}

func (l *lowering) maskBits(in *instr) lowered {
	bits := l.op("and.16b", l.Arg(in, 0, 0), l.Vector(isel.Constant{1, 2, 4, 8}))
	return isel.Single(l.op("smov.4s", l.op("addv.4s", bits)))
}

// blend inserts lane by lane. What a gather inserts comes straight from where it was loaded, and is never spread.
func (l *lowering) blend(in *instr) lowered {
	count := l.Lanes / isel.PartsOf(in.Type)
	source, y := l.Source(in.Args[1]), l.Of(in.Args[1])

	return isel.EachPart(in.Type, func(i int) reg {
		x := l.Arg(in, 0, i)
		for lane := range count {
			switch {
			case in.Imm>>(i*count+lane)&1 == 0:
			case source.Op == kernel.OpSplat:
				x = l.opImm("mov.general"+on(in.Type), int64(lane), x, l.Arg(source, 0, 0))
			case y.Element != 0:
				x = l.opImm("mov.lane"+on(in.Type), lanePair(lane, 0), x, y.Element)
			default:
				x = l.opImm("mov.lane"+on(in.Type), lanePair(lane, lane), x, y.Parts[i])
			}
		}
		return x
	})
}

func (l *lowering) exchange(in *instr) lowered {
	odd := int(in.Op - kernel.OpEvens)
	groupBytes := int(in.Imm) * in.Type.Bits() / 8
	if groupBytes == width {
		return isel.Pair(l.Arg(in, 0, odd), l.Arg(in, 1, odd))
	}
	return l.lanewise([...]string{"trn1", "trn2"}[odd]+[...]string{4: ".4s", 8: ".2d"}[groupBytes], in)
}
