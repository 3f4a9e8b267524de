package graph

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
)

// Bits casts the scalar to dtype, under a guard, and gives the result as a register holds it: an integer extended
// to 64 bits, or the representation of a float of dtype.Wide(). A complex dtype gives its real part as a float64.
func (s Scalar) Bits(dtype dense.DType) uint64 {
	switch dtype {
	case dense.Bool:
		if s.Complex() != 0 {
			return 1
		}
		return 0
	case dense.Float16:
		return uint64(math.Float32bits(dense.ToHalf(s.float32()).Float32()))
	case dense.BFloat16:
		return uint64(math.Float32bits(dense.ToBrain(s.float32()).Float32()))
	case dense.Float32:
		return uint64(math.Float32bits(s.float32()))
	case dense.Float64, dense.Complex32, dense.Complex64, dense.Complex128:
		return math.Float64bits(s.Float())
	}

	spare := 64 - 8*dtype.Size()
	value := int64(s.Int().Value()) << spare
	if dtype.IsSigned() {
		return uint64(value >> spare)
	}
	return uint64(value) >> spare
}

func (s Scalar) float32() float32 {
	if s.category < dense.Floating {
		return float32(s.bits.Value())
	}
	return float32(s.Float())
}

// Identity gives the value that leaves any other of dtype unchanged when the two are combined.
func (c Combine) Identity(dtype dense.DType) Scalar {
	highest := c == Minimum || c == ArgMin
	switch {
	case c == Sum || c == Replace:
		return IntScalar(N(0))
	case c == Product:
		return IntScalar(N(1))
	case dtype.IsFloat() && highest:
		return FloatScalar(math.Inf(1))
	case dtype.IsFloat():
		return FloatScalar(math.Inf(-1))
	case dtype.IsSigned() && highest:
		return IntScalar(N(1<<(8*dtype.Size()-1) - 1))
	case dtype.IsSigned():
		return IntScalar(N(-1 << (8*dtype.Size() - 1)))
	case highest:
		return IntScalar(N(-1))
	default:
		return IntScalar(N(0))
	}
}
