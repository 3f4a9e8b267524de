package arm64

import (
	"math/bits"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

var (
	scalarLoads = [...]string{
		dense.Uint8: "ldrb", dense.Int8: "ldrsb", dense.Uint16: "ldrh", dense.Int16: "ldrsh",
		dense.Uint32: "ldr.w", dense.Int32: "ldrsw", dense.Int64: "ldr.x",
	}
	extensions = [...]string{dense.Uint8: "ushll", dense.Int8: "sshll", dense.Uint16: "ushll", dense.Int16: "sshll"}

	// These go by the number of bytes.
	scalarStores = [...]string{1: "strb", 2: "strh", 4: "str.w", 8: "str.x"}
	vectorLoads  = [...]string{4: "ldr.s", 8: "ldr.d", 16: "ldr.q"}
	vectorStores = [...]string{4: "str.s", 8: "str.d", 16: "str.q"}
)

// pointer is the part of an address that an access cannot add up by itself. Neighbouring accesses share it.
type pointer struct {
	base, index reg
	amount      int64 // the scale of the index, or without one an offset
}

func (l *lowering) pointer(p pointer) reg {
	switch {
	case l.pointers[p] != 0:
	case p.index != 0:
		l.pointers[p] = l.opImm("add", int64(bits.TrailingZeros64(uint64(p.amount))), p.base, p.index)
	default:
		l.pointers[p] = l.plus(p.base, p.amount)
	}
	return l.pointers[p]
}

// access emits the named form at offset bytes past the address of in. It can have an index or an offset, not both.
func (l *lowering) access(name string, in *instr, offset int, stored reg) reg {
	f, base, index, scale := forms()[name], l.Arg(in, 0, 0), l.Arg(in, 1, 0), int64(in.Scale)
	first, rest := f.split(in.Imm + int64(offset))
	if index != 0 && (first != 0 || rest != 0 || scale != 1 && scale != f.accessSize()) {
		base, index = l.pointer(pointer{base, index, scale}), 0
	}
	if first != 0 {
		base = l.pointer(pointer{base: base, amount: first})
	}

	m := regalloc.Instr{Scale: in.Scale, Disp: int32(rest)}
	m.In[0], m.In[regalloc.Base], m.In[regalloc.Index] = stored, base, index
	return l.add(name, m)
}

func (l *lowering) load(in *instr) lowered {
	size := in.Memory.Size()
	switch {
	case in.Type == kernel.Int:
		return isel.Single(l.access(scalarLoads[in.Memory], in, 0, 0))
	case size >= 4:
		return isel.EachPart(in.Type, func(i int) reg { return l.loadBytes(in, i*width, l.Span(in, i)) })
	}

	halves := l.loadBytes(in, 0, size*l.Lanes)
	if size == 1 {
		halves = l.op(extensions[in.Memory]+".8h", halves)
	}
	return lowered{Parts: [2]reg{l.op(extensions[in.Memory]+".4s", halves)}, Halves: halves}
}

// loadBytes clears the rest of the register.
func (l *lowering) loadBytes(in *instr, offset, size int) reg {
	switch size {
	case 0:
		return l.Repeated(0)
	case 12:
		return l.op("trn1.2d", l.loadBytes(in, offset, 8), l.loadBytes(in, offset+8, 4))
	default:
		return l.access(vectorLoads[size], in, offset, 0)
	}
}

// loadSplat does not use LD1R, which takes no offset and needs a vector unit all the same.
func (l *lowering) loadSplat(in *instr) lowered {
	element := l.loadBytes(in, 0, in.Memory.Size())
	result := isel.Uniform(l.op("dup"+on(in.Type), element))
	result.Element = element
	return result
}

func (l *lowering) store(in *instr) lowered {
	t, x, size := in.Args[2].Type(), l.Of(in.Args[2]), in.Memory.Size()
	switch {
	case t == kernel.Int:
		l.access(scalarStores[size], in, 0, x.Parts[0])
	case size == 1:
		l.storeBytes(in, 0, l.Lanes, l.op("xtn.8b", l.halves(x)))
	case size == 2:
		l.storeBytes(in, 0, 2*l.Lanes, l.halves(x))
	default:
		for i := range isel.PartsOf(t) {
			l.storeBytes(in, i*width, l.Span(in, i), x.Parts[i])
		}
	}
	return lowered{}
}

func (l *lowering) storeBytes(in *instr, offset, size int, x reg) {
	switch size {
	case 0:
	case 12:
		l.storeBytes(in, offset, 8, x)
		l.storeBytes(in, offset+8, 4, l.opImm("dup.4s", 2, x))
	default:
		l.access(vectorStores[size], in, offset, x)
	}
}

func (l *lowering) prefetch(in *instr) lowered { return isel.Single(l.access("prfm", in, 0, 0)) }
