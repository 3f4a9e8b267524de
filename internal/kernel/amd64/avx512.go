package amd64

import (
	"strings"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
)

// AVX-512 shares most of AVX2's rules, since its instructions are the same ones under another prefix. It differs where
// masks come in, which have registers of their own, and where lanes cross.

var wideRules = [kernel.NumOps]func(*lowering, *instr) lowered{
	kernel.OpEqual: (*lowering).wideCompare, kernel.OpNotEqual: (*lowering).wideCompare,
	kernel.OpLess: (*lowering).wideCompare, kernel.OpLessEqual: (*lowering).wideCompare,

	kernel.OpSplat: (*lowering).wideSplat, kernel.OpMaskBits: (*lowering).wideMaskBits,
	kernel.OpBlend: (*lowering).wideBlend,
	kernel.OpEvens: (*lowering).wideExchange, kernel.OpOdds: (*lowering).wideExchange,

	kernel.OpLoad: (*lowering).wideLoad, kernel.OpStore: (*lowering).wideStore,
}

// wideForms overrides vectorForms.
var wideForms = [kernel.NumOps]byType{
	kernel.OpMul: {kernel.I64: "vpmullq"},
	kernel.OpMin: {kernel.I64: "vpminsq"},
	kernel.OpMax: {kernel.I64: "vpmaxsq"},
	kernel.OpSar: {kernel.I64: "vpsravq"},

	kernel.OpAnd:    {kernel.Mask: "kandw"},
	kernel.OpOr:     {kernel.Mask: "korw"},
	kernel.OpXor:    {kernel.Mask: "kxorw"},
	kernel.OpAndNot: {kernel.Mask: "kandnw"},
}

var (
	wideComparisons = numbers("vpcmpd", "vpcmpq", "vcmpps.mask", "vcmppd.mask")

	// These go by the number of registers in a vector.
	maskedBlends = [...]string{1: "vblendmps", 2: "vblendmpd"}
	wideSplats   = [...]string{1: "vpbroadcastd.general", 2: "vpbroadcastq.general"}

	// These go by the size of an element.
	maskedLoads  = [...]string{1: "vmovdqu8.load", 2: "vmovdqu16.load", 4: "vmovups.load64", 8: "vmovupd.load"}
	maskedStores = [...]string{1: "vpmovdb.store", 2: "vpmovdw.store", 4: "vmovups.store64", 8: "vmovupd.store"}
)

func (l *lowering) wideCompare(in *instr) lowered {
	t := in.Args[0].Type()
	if t == kernel.Int {
		return isel.Single(l.scalar(in))
	}

	mask := isel.EachPart(t, func(i int) reg {
		return l.opImm(wideComparisons[t], immediates[in.Op], l.Arg(in, 0, i), l.Arg(in, 1, i))
	})
	if isel.PartsOf(t) == 1 {
		return mask
	}
	return lowered{Parts: [2]reg{l.op("kunpckbw", mask.Parts[1], mask.Parts[0])}, Wide: mask.Parts}
}

func (l *lowering) wideSplat(in *instr) lowered {
	return isel.Uniform(l.op(wideSplats[isel.PartsOf(in.Type)], l.Arg(in, 0, 0)))
}

func (l *lowering) wideMaskBits(in *instr) lowered {
	return isel.Single(l.op("kmovw.general", l.Arg(in, 0, 0)))
}

func (l *lowering) wideBlend(in *instr) lowered {
	parts := isel.PartsOf(in.Type)
	lanes := l.Lanes / parts
	return isel.EachPart(in.Type, func(i int) reg {
		which := uint16(in.Imm >> (i * lanes) & (1<<lanes - 1))
		if which == 0 {
			return l.Arg(in, 0, i)
		}
		return l.op(maskedBlends[parts], l.Arg(in, 0, i), l.Arg(in, 1, i), l.Mask(which))
	})
}

func (l *lowering) wideExchange(in *instr) lowered {
	odd, words := int(in.Op-kernel.OpEvens), int(in.Imm)*isel.PartsOf(in.Type)
	return isel.EachPart(in.Type, func(i int) reg {
		x, y := l.Arg(in, 0, i), l.Arg(in, 1, i)
		switch words {
		case 16:
			return l.Arg(in, i, odd)
		case 8:
			return l.opImm("vshuff32x4", [...]int64{0b01_00_01_00, 0b11_10_11_10}[odd], x, y)
		case 2:
			return l.op([...]string{"vunpcklpd", "vunpckhpd"}[odd], x, y)
		}

		// Indices count the words of x, and then those of y.
		indices := l.Tabulate(func(word int) uint32 { return uint32(word&words/words*16 + word&^words + odd*words) })
		return l.op("vpermt2ps", x, indices, y)
	})
}

// limit says how an access covers one register of its vector: under a mask, or else that many bytes of memory.
// It has neither if the register lies past the last lane.
func (l *lowering) limit(in *instr, t kernel.Type, part int) (mask reg, bytes int) {
	if in.Args[3].Type() == kernel.Mask {
		return l.maskFor(t, in.Args[3])[part], 0
	}

	size := in.Memory.Size()
	bytes = l.Span(in, part)
	if bytes == size*l.Lanes || bytes == 0 || size >= 4 && vectorLoads[bytes] != "" {
		return 0, bytes
	}
	return l.Mask(1<<(bytes/size) - 1), 0
}

func (l *lowering) wideLoad(in *instr) lowered {
	size := in.Memory.Size()
	if in.Type == kernel.Int || !in.Args[3].Valid() && size < 4 {
		return l.load(in)
	}

	return isel.EachPart(in.Type, func(i int) reg {
		switch mask, bytes := l.limit(in, in.Type, i); {
		case size < 4:
			return l.op(strings.TrimSuffix(wideningLoads[in.Memory], ".load"), l.access(maskedLoads[size], in, 0, mask))
		case mask != 0:
			return l.access(maskedLoads[size], in, i*int(avx512), mask)
		default:
			return l.loadBytes(in, i*int(avx512), bytes)
		}
	})
}

func (l *lowering) wideStore(in *instr) lowered {
	t, x, size := in.Args[2].Type(), l.Of(in.Args[2]), in.Memory.Size()
	if t == kernel.Int || size == 2 && x.Halves != 0 && !in.Args[3].Valid() {
		return l.store(in)
	}

	for i := range isel.PartsOf(t) {
		if mask, bytes := l.limit(in, t, i); mask != 0 || size < 4 {
			l.access(maskedStores[size], in, i*int(avx512), x.Parts[i], mask)
		} else if bytes > 0 {
			l.access(vectorStores[bytes], in, i*int(avx512), x.Parts[i])
		}
	}
	return lowered{}
}
