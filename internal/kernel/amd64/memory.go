package amd64

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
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
	vectorLoads  = [...]string{4: "vmovss.load", 8: "vmovsd.load", 16: "vmovups.load16", 32: "vmovups.load32"}
	vectorStores = [...]string{4: "vmovss.store", 8: "vmovsd.store", 16: "vmovups.store16", 32: "vmovups.store32"}
	splatLoads   = [...]string{4: "vbroadcastss", 8: "vbroadcastsd"}
)

func addressed(base, index reg, scale uint8, disp int64) regalloc.Instr {
	m := regalloc.Instr{Scale: scale, Disp: int32(disp)}
	m.In[regalloc.Base], m.In[regalloc.Index] = base, index
	return m
}

// access emits the named form at offset bytes past the address of in.
func (l *lowering) access(name string, in *instr, offset int, inputs ...reg) reg {
	m := addressed(l.arg(in, 0, 0), l.arg(in, 1, 0), in.Scale, in.Imm+int64(offset))
	copy(m.In[:], inputs)
	return l.add(name, m)
}

// span is how many bytes of one register an access without a mask covers.
func (l *lowering) span(in *instr, part int) int {
	count, ok := l.known(in.Args[3])
	if !ok {
		count = lanes
	}
	return min(max(int(count)*in.Memory.Size()-part*vectorBytes, 0), vectorBytes)
}

func (l *lowering) load(in *instr) lowered {
	switch {
	case in.Type == kernel.Int:
		return single(l.access(scalarLoads[in.Memory], in, 0))
	case in.Memory.Size() < 4:
		result := single(l.access(wideningLoads[in.Memory], in, 0))
		if in.Memory.Size() == 2 {
			result.other[0] = l.access(vectorLoads[16], in, 0)
		}
		return result
	case in.Args[3].Type() == kernel.Mask:
		mask := l.maskFor(in.Type, in.Args[3])
		return eachPart(in.Type, func(i int) reg { return l.access("vmaskmovps.load", in, i*vectorBytes, mask[i]) })
	default:
		return eachPart(in.Type, func(i int) reg { return l.loadBytes(in, i*vectorBytes, l.span(in, i)) })
	}
}

func (l *lowering) loadBytes(in *instr, offset, size int) reg {
	if size == 0 {
		return l.repeated(0)
	}
	if name := vectorLoads[size]; name != "" {
		return l.access(name, in, offset)
	}

	var mask constant
	for word := range size / 4 {
		mask[word] = math.MaxUint32
	}
	return l.access("vmaskmovps.load", in, offset, l.vector(mask))
}

func (l *lowering) loadSplat(in *instr) lowered {
	r := l.access(splatLoads[in.Memory.Size()], in, 0)
	return lowered{parts: [2]reg{r, r}}
}

func (l *lowering) store(in *instr) lowered {
	t, x, size := in.Args[2].Type(), l.values[in.Args[2].ID()], in.Memory.Size()
	switch {
	case t == kernel.Int:
		l.access(scalarStores[size], in, 0, x.parts[0])
	case size < 4:
		l.access(vectorStores[size*lanes], in, 0, l.narrow(x, size))
	case in.Args[3].Type() == kernel.Mask:
		mask := l.maskFor(t, in.Args[3])
		for i := range partsOf(t) {
			l.access("vmaskmovps.store", in, i*vectorBytes, x.parts[i], mask[i])
		}
	default:
		for i := range partsOf(t) {
			l.storeBytes(in, i*vectorBytes, l.span(in, i), x.parts[i])
		}
	}
	return lowered{}
}

// storeBytes stores the start of x in pieces, since a masked store is slow on AMD's processors.
func (l *lowering) storeBytes(in *instr, offset, size int, x reg) {
	for piece := vectorBytes; piece >= 4; piece /= 2 {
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

func (l *lowering) prefetch(in *instr) lowered { return single(l.access("prefetcht0", in, 0)) }
