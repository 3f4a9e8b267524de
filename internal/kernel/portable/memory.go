package portable

import (
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

// access translates a load or a store, by the type of an element in memory and in a lane.
func access(o operation) step {
	switch o.Memory {
	case dense.Uint8:
		return move[uint8, int32](o)
	case dense.Int8:
		return move[int8, int32](o)
	case dense.Uint16:
		return move[uint16, int32](o)
	case dense.Int16:
		return move[int16, int32](o)
	case dense.Uint32:
		return move[uint32, int32](o)
	case dense.Int32, dense.Float32:
		return move[int32, int32](o)
	default:
		return move[int64, int64](o)
	}
}

// address is the Int that a memory instruction computes.
type address struct {
	base, index   *int64
	scale, offset int64
}

func addressOf(o operation) address {
	if o.b == nil {
		return address{&o.a[0], &o.a[0], 0, o.Imm}
	}
	return address{&o.a[0], &o.b[0], int64(o.Scale), o.Imm}
}

// element is the i-th T from a. The caller of the kernel keeps that memory alive, and it never moves.
//
//go:nocheckptr
func element[T any](a *address, i int) *T {
	var zero T
	word := uintptr(*a.base+*a.index*a.scale+a.offset) + uintptr(i)*unsafe.Sizeof(zero)
	return *(**T)(unsafe.Pointer(&word))
}

// activeBits has a bit for each lane that an access touches.
func activeBits(o *operation) int64 {
	switch o.Args[3].Type() {
	case kernel.Mask:
		return maskBits(o.d)
	case kernel.Int:
		return 1<<o.d[0] - 1
	default:
		return -1
	}
}

func move[Stored number, Lane integer](o operation) step {
	at := addressOf(o)
	switch {
	case o.Op == kernel.OpPrefetch:
		return func() {}
	case o.Op == kernel.OpLoadSplat:
		return func() { splat(o.out, o.Type, int64(*element[Stored](&at, 0))) }
	case o.Type == kernel.Int:
		return func() { o.out[0] = int64(*element[Stored](&at, 0)) }
	case o.Args[2].Type() == kernel.Int:
		return func() { *element[Stored](&at, 0) = Stored(o.c[0]) }
	case o.Op == kernel.OpLoad:
		return func() { load[Stored](as[Lane](o.out), &at, activeBits(&o)) }
	default:
		return func() { store[Stored](as[Lane](o.c), &at, activeBits(&o)) }
	}
}

func load[Stored number, Lane integer](out []Lane, at *address, active int64) {
	for i := range out {
		out[i] = 0
		if active>>i&1 != 0 {
			out[i] = Lane(*element[Stored](at, i))
		}
	}
}

func store[Stored number, Lane integer](x []Lane, at *address, active int64) {
	for i, lane := range x {
		if active>>i&1 != 0 {
			*element[Stored](at, i) = Stored(lane)
		}
	}
}
