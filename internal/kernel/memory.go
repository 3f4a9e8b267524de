package kernel

import (
	"math"
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
)

// Address is Base + Index*Scale + Offset, in bytes. Base and Index are Ints, and Index may be the zero Value.
// No access needs alignment.
type Address struct {
	Base, Index   Value
	Scale, Offset int
}

// At is the address base + offset.
func At(base Value, offset int) Address { return Address{Base: base, Offset: offset} }

// Indexed is the address base + index*scale.
func Indexed(base, index Value, scale int) Address {
	return Address{Base: base, Index: index, Scale: scale}
}

// Plus is the address that many bytes further on.
func (a Address) Plus(bytes int) Address {
	a.Offset += bytes
	return a
}

// Word is p as a word of an argument block. The caller keeps the memory alive while the kernel runs.
// It moves what p points at to the heap, since a goroutine's stack may move.
func Word(p unsafe.Pointer) uint64 {
	if escape.never {
		escape.to = p
	}
	return uint64(uintptr(p))
}

var escape struct {
	never bool
	to    unsafe.Pointer
}

// WordOf is the address of a slice's first element, as Word gives it.
func WordOf[T any](elements []T) uint64 { return Word(unsafe.Pointer(unsafe.SliceData(elements))) }

// Pointer computes an address as an Int.
func (b *Builder) Pointer(a Address) Value {
	pointer := a.Base
	if a.Index.Valid() {
		pointer = b.Add(pointer, b.MulInt(a.Index, a.Scale))
	}
	return b.AddInt(pointer, a.Offset)
}

// access emits a memory instruction, with its address in the form that targets accept.
func (b *Builder) access(op Op, result Type, memory dense.DType, a Address, stored, lanes Value) Value {
	b.expect(a.Base, Int)
	if n, ok := b.Known(a.Index); ok || a.Scale == 0 {
		a = At(a.Base, a.Offset+n*a.Scale)
	}
	if a.Index.Valid() {
		b.expect(a.Index, Int)
		if a.Scale != 1 && a.Scale != 2 && a.Scale != 4 && a.Scale != 8 {
			a.Index, a.Scale = b.MulInt(a.Index, a.Scale), 1
		}
	}
	if max(a.Offset, -a.Offset) > math.MaxInt32/2 {
		a.Base, a.Offset = b.AddInt(a.Base, a.Offset), 0
	}
	return b.emit(Instr{
		Op: op, Type: result, Memory: memory,
		Args: [4]Value{a.Base, a.Index, stored, lanes}, Scale: uint8(a.Scale), Imm: int64(a.Offset),
	})
}

// limit returns lanes as All, a constant count below Target.Lanes, or a Mask.
func (b *Builder) limit(lanes Value) Value {
	n, known := b.Known(lanes)
	switch {
	case !lanes.Valid() || known && n >= b.Target.Lanes:
		return All
	case known:
		return lanes
	default:
		return b.Active(lanes)
	}
}

// contiguous reports whether targets can access those lanes of dtype in one instruction.
func (b *Builder) contiguous(dtype dense.DType, lanes Value) bool {
	if n, known := b.Known(lanes); known {
		return n > 0 && (dtype.Size() >= 4 || b.Target.Masks(dtype))
	}
	return !lanes.Valid() || b.Target.Masks(dtype)
}

// Load reads consecutive elements as TypeOf(dtype). Inactive lanes are zero, and their memory is not touched.
func (b *Builder) Load(dtype dense.DType, a Address, lanes Value) Value {
	lanes = b.limit(lanes)
	if !b.contiguous(dtype, lanes) {
		return b.gather(dtype, b.stridedLanes(a, b.Int(dtype.Size())), lanes)
	}
	raw := carrier(dtype)
	return b.decode(dtype, b.access(OpLoad, TypeOf(raw), raw, a, Value{}, lanes))
}

// Store writes x, of TypeOf(dtype), to consecutive elements. Floats round to nearest even, and integers wrap.
func (b *Builder) Store(dtype dense.DType, a Address, x, lanes Value) {
	lanes = b.limit(lanes)
	if !b.contiguous(dtype, lanes) {
		b.scatter(dtype, b.stridedLanes(a, b.Int(dtype.Size())), x, lanes)
		return
	}
	b.access(OpStore, Void, carrier(dtype), a, b.encode(dtype, x), lanes)
}

// LoadSplat reads one element into every lane.
func (b *Builder) LoadSplat(dtype dense.DType, a Address) Value {
	return b.decode(dtype, b.loadSplat(carrier(dtype), a))
}

func (b *Builder) loadSplat(raw dense.DType, a Address) Value {
	if raw.Size() < 4 {
		return b.Splat(I32, b.LoadInt(raw, a))
	}
	return b.access(OpLoadSplat, TypeOf(raw), raw, a, Value{}, All)
}

// LoadInt reads one element as an Int. A float gives its bits.
func (b *Builder) LoadInt(dtype dense.DType, a Address) Value {
	return b.access(OpLoad, Int, scalarCarrier(dtype), a, Value{}, All)
}

// StoreInt writes the low bits of the Int x to one element.
func (b *Builder) StoreInt(dtype dense.DType, a Address, x Value) {
	b.expect(x, Int)
	b.access(OpStore, Void, scalarCarrier(dtype), a, x, All)
}

func scalarCarrier(dtype dense.DType) dense.DType {
	switch dtype {
	case dense.Uint32:
		return dtype
	case dense.Float32, dense.Float64:
		return integerDType(TypeOf(dtype))
	default:
		return carrier(dtype)
	}
}

// Prefetch asks for the cache line at a, which need not be a valid address.
func (b *Builder) Prefetch(a Address) { b.access(OpPrefetch, Void, dense.Uint8, a, Value{}, All) }
