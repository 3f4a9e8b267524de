package deferred

import (
	"encoding/binary"
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

type key []byte

func (k *key) add(numbers ...int) {
	for _, n := range numbers {
		*k = binary.AppendVarint(*k, int64(n))
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// addCall encodes what the layouts of a call's results depend on. Of a float that is only its presence.
func (k *key) addCall(op *ops.Op, defaultDType dense.DType, args []any) {
	k.add(op.Index, int(defaultDType))
	for _, arg := range args {
		k.add(bit(arg == nil))
		switch arg := arg.(type) {
		case nil:
		case *ops.Tensor:
			k.addTensor(arg)
		case []*ops.Tensor:
			k.add(len(arg))
			for _, t := range arg {
				k.addTensor(t)
			}
		case graph.Scalar:
			k.addScalar(arg)
		default:
			*k = dispatch.AppendKey(*k, arg)
		}
	}
}

func (k *key) addTensor(t *ops.Tensor) {
	switch {
	case t == nil:
		k.add(0)
	case t.Number != nil:
		k.add(1)
		k.addScalar(*t.Number)
	default:
		k.add(2, bit(RequiresGrad(t)), int(t.DType), t.Rank())
		for dim, size := range t.Sizes {
			k.add(size.Value(), t.Strides[dim].Value())
		}
	}
}

func (k *key) addScalar(s graph.Scalar) {
	if k.add(bit(isFloat(s))); !isFloat(s) {
		*k = dispatch.AppendKey(*k, s)
	}
}

func isFloat(s graph.Scalar) bool { return s.Category() == dense.Floating }

// appendFloats gathers the bits of the floats that a key leaves out.
func appendFloats(floats []int, args []any) []int {
	for _, arg := range args {
		if s, ok := floatIn(arg); ok {
			floats = append(floats, int(math.Float64bits(s.Float())))
		}
	}
	return floats
}

func floatIn(arg any) (graph.Scalar, bool) {
	if t, ok := arg.(*ops.Tensor); ok && t.Number != nil {
		return *t.Number, isFloat(*t.Number)
	}
	s, ok := arg.(graph.Scalar)
	return s, ok && isFloat(s)
}

// withFloat gives an argument like one that floatIn found a float in.
func withFloat(arg any, s graph.Scalar) any {
	if _, ok := arg.(*ops.Tensor); ok {
		return ops.FromNumber(s)
	}
	return s
}
