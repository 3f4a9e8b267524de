package dispatch

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// keyWriter encodes everything that a plan depends on, and collects the rest of the call.
type keyWriter struct {
	bytes []byte
	// freeFloats leaves floats out of the key, so that a changing learning rate needs no new plan.
	freeFloats bool
	call
}

// reset keeps the room, and lets go of the tensors.
func (k *keyWriter) reset() {
	clear(k.tensors)
	k.bytes, k.tensors, k.floats = k.bytes[:0], k.tensors[:0], k.floats[:0]
}

func (k *keyWriter) write(op *ops.Op, defaultDType dense.DType, args []any) {
	k.int(op.Index)
	k.int(int(defaultDType))
	for _, arg := range args {
		k.bool(arg != nil)
		if arg != nil {
			k.argument(arg)
		}
	}
}

func (k *keyWriter) argument(arg any) {
	switch arg := arg.(type) {
	case *ops.Tensor:
		k.tensor(arg)
	case graph.Scalar:
		k.scalar(arg)
	case int:
		k.int(arg)
	case graph.Int:
		k.symbolic(arg)
	case float64:
		k.float(arg)
	case bool:
		k.bool(arg)
	case dense.DType:
		k.int(int(arg))
	case ops.MemoryFormat:
		k.int(int(arg))
	case *dense.Generator:
		// The plan holds the generator, so its address is not reused.
		k.int(int(uintptr(unsafe.Pointer(arg))))
	case string:
		k.int(len(arg))
		k.bytes = append(k.bytes, arg...)
	default:
		k.list(arg)
	}
}

func (k *keyWriter) list(arg any) {
	switch arg := arg.(type) {
	case []*ops.Tensor:
		each(k, arg, (*keyWriter).tensor)
	case []graph.Scalar:
		each(k, arg, (*keyWriter).constant)
	case []int:
		each(k, arg, (*keyWriter).int)
	case []graph.Int:
		each(k, arg, (*keyWriter).symbolic)
	case []float64:
		each(k, arg, (*keyWriter).float)
	case []bool:
		each(k, arg, (*keyWriter).bool)
	default:
		panic(fmt.Sprintf("a %T is not an argument", arg))
	}
}

func each[T any](k *keyWriter, items []T, write func(*keyWriter, T)) {
	k.int(len(items))
	for _, item := range items {
		write(k, item)
	}
}

func (k *keyWriter) int(n int) {
	if uint(n) < 0x80 { // appending in place stores only the length
		k.bytes = append(k.bytes, byte(n))
		return
	}
	k.bytes = binary.AppendUvarint(k.bytes, uint64(n))
}

func (k *keyWriter) symbolic(n graph.Int) { k.int(n.Value()) }
func (k *keyWriter) float(f float64) {
	k.bytes = binary.LittleEndian.AppendUint64(k.bytes, math.Float64bits(f))
}

func (k *keyWriter) bool(b bool) {
	if b {
		k.int(1)
	} else {
		k.int(0)
	}
}

func (k *keyWriter) scalar(s graph.Scalar) {
	free := k.freeFloats && isFreeFloat(s)
	k.bool(free)
	if free {
		k.floats = append(k.floats, int(math.Float64bits(s.Float())))
	} else {
		k.constant(s)
	}
}

func (k *keyWriter) constant(s graph.Scalar) {
	k.int(int(s.Category()))
	if s.Category() < dense.Floating {
		k.symbolic(s.Int())
		return
	}
	k.float(real(s.Complex()))
	k.float(imag(s.Complex()))
}

func (k *keyWriter) tensor(t *ops.Tensor) {
	switch {
	case t == nil:
		k.int(0)
		return
	case t.Number != nil:
		k.int(1)
		k.scalar(*t.Number)
	case t.Storage.Pending():
		diag.Raise(diag.Runtime, "this tensor belongs to a recording, and has no data")
	default:
		k.int(2)
		k.aliasing(t)
		k.tensors = append(k.tensors, t)
	}
	k.int(int(t.DType))
	k.int(t.Rank())
	for dim, size := range t.Sizes {
		k.symbolic(size)
		k.symbolic(t.Strides[dim])
	}
}

// aliasing encodes which earlier argument shares a tensor's storage, and how far apart they start.
func (k *keyWriter) aliasing(t *ops.Tensor) {
	first := slices.IndexFunc(k.tensors, func(earlier *ops.Tensor) bool { return earlier.Storage == t.Storage })
	k.int(first + 1)
	if first >= 0 {
		k.int(slices.Index(k.tensors, t) + 1)
		k.int(originOf(t) - originOf(k.tensors[first]))
	}
}

// isFreeFloat is false for the few values that operators have shortcuts for, such as the exponents 2 and 0.5.
func isFreeFloat(s graph.Scalar) bool {
	if s.Category() != dense.Floating {
		return false
	}
	doubled := 2 * s.Float()
	return doubled != math.Trunc(doubled) || math.Abs(doubled) > 6 && !math.IsInf(doubled, 0)
}

// withFloatSymbols replaces the floats that keyWriter frees, in the same order.
func withFloatSymbols(args []any, symbols *graph.Symbols) []any {
	replaced := slices.Clone(args)
	for i, arg := range args {
		if s, ok := arg.(graph.Scalar); ok && isFreeFloat(s) {
			replaced[i] = symbols.NewFloat(s.Float())
			continue
		}
		replaced[i] = ops.MapTensors(args[i:i+1], func(t *ops.Tensor) *ops.Tensor {
			if t.Number == nil || !isFreeFloat(*t.Number) {
				return t
			}
			symbol := symbols.NewFloat(t.Number.Float())
			return &ops.Tensor{Layout: t.Layout, Number: &symbol}
		})[0]
	}
	return replaced
}

// AppendKey adds to a key an argument that is not None, and holds no tensor.
func AppendKey(key []byte, arg any) []byte {
	k := keyWriter{bytes: key}
	k.argument(arg)
	return k.bytes
}
