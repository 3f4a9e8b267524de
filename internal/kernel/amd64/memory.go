package amd64

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

var (
	scalarLoads = [...]string{
		dense.Uint8: "movzx.load1", dense.Int8: "movsx.load1", dense.Uint16: "movzx.load2", dense.Int16: "movsx.load2",
		dense.Uint32: "mov.load4", dense.Int32: "movsxd.load", dense.Int64: "mov.load8",
	}
	wideningLoads = [...]string{
		dense.Uint8: "vpmovzxbd.load", dense.Int8: "vpmovsxbd.load",
		dense.Uint16: "vpmovzxwd.load", dense.Int16: "vpmovsxwd.load",
	}

	// These go by the number of bytes.
	scalarStores = [...]string{1: "mov.store1", 2: "mov.store2", 4: "mov.store4", 8: "mov.store8"}
	vectorLoads  = [...]string{
		4: "vmovss.load", 8: "vmovsd.load", 16: "vmovups.load16", 32: "vmovups.load32", 64: "vmovups.load64",
	}
	vectorStores = [...]string{
		4: "vmovss.store", 8: "vmovsd.store", 16: "vmovups.store16", 32: "vmovups.store32", 64: "vmovups.store64",
	}
	splatLoads = [...]string{4: "vbroadcastss", 8: "vbroadcastsd"}
)

func addressed(base, index reg, scale uint8, disp int64) regalloc.Instr {
	m := regalloc.Instr{Scale: scale, Disp: int32(disp)}
	m.In[regalloc.Base], m.In[regalloc.Index] = base, index
	return m
}

// access emits the named form at offset bytes past the address of in.
func (l *lowering) access(name string, in *instr, offset int, inputs ...reg) reg {
	m := addressed(l.Arg(in, 0, 0), l.Arg(in, 1, 0), in.Scale, in.Imm+int64(offset))
	copy(m.In[:], inputs)
	return l.add(name, m)
}

func (l *lowering) load(in *instr) lowered {
	switch {
	case in.Type == kernel.Int:
		return isel.Single(l.access(scalarLoads[in.Memory], in, 0))
	case in.Memory.Size() < 4:
		result := isel.Single(l.access(wideningLoads[in.Memory], in, 0))
		if in.Memory.Size() == 2 {
			result.Halves = l.access(vectorLoads[2*l.Lanes], in, 0)
		}
		return result
	case in.Args[3].Type() == kernel.Mask:
		mask := l.maskFor(in.Type, in.Args[3])
		return isel.EachPart(in.Type, func(i int) reg { return l.access("vmaskmovps.load", in, i*int(avx2), mask[i]) })
	default:
		return isel.EachPart(in.Type, func(i int) reg { return l.loadBytes(in, i*int(avx2), l.Span(in, i)) })
	}
}

func (l *lowering) loadBytes(in *instr, offset, size int) reg {
	if size == 0 {
		return l.Repeated(0)
	}
	if name := vectorLoads[size]; name != "" {
		return l.access(name, in, offset)
	}

	var mask isel.Constant
	for word := range size / 4 {
		mask[word] = math.MaxUint32
	}
	return l.access("vmaskmovps.load", in, offset, l.Vector(mask))
}

func (l *lowering) loadSplat(in *instr) lowered {
	return isel.Uniform(l.access(splatLoads[in.Memory.Size()], in, 0))
}

func (l *lowering) store(in *instr) lowered {
	t, x, size := in.Args[2].Type(), l.Of(in.Args[2]), in.Memory.Size()
	switch {
	case t == kernel.Int:
		l.access(scalarStores[size], in, 0, x.Parts[0])
	case size < 4:
		l.access(vectorStores[size*l.Lanes], in, 0, l.narrow(x, size))
	case in.Args[3].Type() == kernel.Mask:
		mask := l.maskFor(t, in.Args[3])
		for i := range isel.PartsOf(t) {
			l.access("vmaskmovps.store", in, i*int(avx2), x.Parts[i], mask[i])
		}
	default:
		for i := range isel.PartsOf(t) {
			l.storeBytes(in, i*int(avx2), l.Span(in, i), x.Parts[i])
		}
	}
	return lowered{}
}

// storeBytes stores the start of x in pieces, since a masked store is slow on AMD's processors.
func (l *lowering) storeBytes(in *instr, offset, size int, x reg) {
	for piece := int(avx2); piece >= 4; piece /= 2 {
		if size&piece == 0 {
			continue
		}
		l.access(vectorStores[piece], in, offset, x)
		offset += piece
		if piece == 16 {
			x = l.upper(x)
		} else {
			x = l.op("vunpckhpd", x, x)
		}
	}
}

func (l *lowering) prefetch(in *instr) lowered { return isel.Single(l.access("prefetcht0", in, 0)) }
