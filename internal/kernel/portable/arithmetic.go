package portable

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

type (
	float   interface{ float32 | float64 }
	integer interface{ int32 | int64 }
	number  interface {
		float | integer | int8 | uint8 | int16 | uint16 | uint32
	}
)

func unary[From, To any](o operation, f func(From) To) step {
	out, a := as[To](o.out), as[From](o.a)
	return func() {
		for i := range out {
			out[i] = f(a[i])
		}
	}
}

func binary[From, To any](o operation, f func(x, y From) To) step {
	out, a, b := as[To](o.out), as[From](o.a), as[From](o.b)
	return func() {
		for i := range out {
			out[i] = f(a[i], b[i])
		}
	}
}

func pick[T any](condition bool, x, y T) T {
	if condition {
		return x
	}
	return y
}

func truth(condition bool) int32 { return pick[int32](condition, -1, 0) }

// common translates what floats and integers share. The commonest have their own loops, to spare a call per lane.
func common[T number](o operation) step {
	out, a, b := as[T](o.out), as[T](o.a), as[T](o.b)
	switch o.Op {
	case kernel.OpAdd:
		return func() {
			for i := range out {
				out[i] = a[i] + b[i]
			}
		}
	case kernel.OpMul:
		return func() {
			for i := range out {
				out[i] = a[i] * b[i]
			}
		}
	case kernel.OpSub:
		return binary(o, func(x, y T) T { return x - y })
	case kernel.OpDiv:
		return binary(o, func(x, y T) T { return x / y })
	case kernel.OpMin:
		return binary(o, func(x, y T) T { return pick(x < y, x, y) })
	case kernel.OpMax:
		return binary(o, func(x, y T) T { return pick(x > y, x, y) })
	case kernel.OpEqual:
		return binary(o, func(x, y T) int32 { return truth(x == y) })
	case kernel.OpNotEqual:
		return binary(o, func(x, y T) int32 { return truth(x != y) })
	case kernel.OpLess:
		return binary(o, func(x, y T) int32 { return truth(x < y) })
	case kernel.OpLessEqual:
		return binary(o, func(x, y T) int32 { return truth(x <= y) })
	default:
		panic("portable: no rule for " + o.Op.String())
	}
}

var floatFunctions = [kernel.NumOps]func(float64) float64{
	kernel.OpSqrt:  math.Sqrt,
	kernel.OpFloor: math.Floor,
	kernel.OpCeil:  math.Ceil,
	kernel.OpTrunc: math.Trunc,
	kernel.OpRound: math.RoundToEven,
}

func floating[T float](o operation, fma func(out, a, b, c []T, sign T)) step {
	if f := floatFunctions[o.Op]; f != nil {
		return unary(o, func(x T) T { return T(f(float64(x))) })
	}
	if o.Op != kernel.OpFMA && o.Op != kernel.OpFNMA {
		return common[T](o)
	}
	sign := pick[T](o.Op == kernel.OpFMA, 1, -1)
	out, a, b, c := as[T](o.out), as[T](o.a), as[T](o.b), as[T](o.c)
	return func() { fma(out, a, b, c, sign) }
}

func fma64(out, a, b, c []float64, sign float64) {
	for i := range out {
		out[i] = math.FMA(sign*a[i], b[i], c[i])
	}
}

// fma32 works in float64, where the product is exact. The sum is rounded twice, which matters only if the first
// rounding lands on a tie of the second. A tie, subnormal or not, has at least 28 low bits clear.
func fma32(out, a, b, c []float32, sign float32) {
	for i := range out {
		product, addend := float64(sign*a[i])*float64(b[i]), float64(c[i])
		sum := product + addend
		if math.Float64bits(sum)&(1<<28-1) == 0 {
			sum = towardsExact(sum, product, addend)
		}
		out[i] = float32(sum)
	}
}

// towardsExact moves sum one place towards the exact x + y, if it is not that.
func towardsExact(sum, x, y float64) float64 {
	part := sum - x
	lost := (x - (sum - part)) + (y - part)
	if lost == 0 || math.IsNaN(lost) {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}

func integral[T integer, Unsigned uint32 | uint64](o operation) step {
	switch o.Op {
	case kernel.OpShl:
		return binary(o, func(x, n Unsigned) Unsigned { return x << n })
	case kernel.OpShr:
		return binary(o, func(x, n Unsigned) Unsigned { return x >> n })
	case kernel.OpSar:
		return binary(o, func(x, n T) T { return x >> Unsigned(n) })
	default:
		return common[T](o)
	}
}

func bitwise(o operation) step {
	words := len(o.out) * o.Type.Bits() / 64
	return func() {
		for i := range words {
			o.out[i] = kernel.Scalar(o.Op, o.a[i], o.b[i])
		}
	}
}

func cast[From, To number](x From) To { return To(x) }

func truncate[T float](x T) int32 {
	if wide := float64(x); wide > math.MinInt32 && wide < math.MaxInt32+1 {
		return int32(x)
	}
	return math.MinInt32
}

func convert(o operation) step {
	switch o.Op {
	case kernel.OpFromHalf:
		return unary(o, func(bits int32) float32 { return dense.Half(bits).Float32() })
	case kernel.OpToHalf:
		return unary(o, func(x float32) int32 { return int32(dense.ToHalf(x)) })
	}

	switch [2]kernel.Type{o.Args[0].Type(), o.Type} {
	case [2]kernel.Type{kernel.I32, kernel.I64}:
		return unary(o, cast[int32, int64])
	case [2]kernel.Type{kernel.I32, kernel.F32}:
		return unary(o, cast[int32, float32])
	case [2]kernel.Type{kernel.I32, kernel.F64}:
		return unary(o, cast[int32, float64])
	case [2]kernel.Type{kernel.I64, kernel.I32}:
		return unary(o, cast[int64, int32])
	case [2]kernel.Type{kernel.F32, kernel.F64}:
		return unary(o, cast[float32, float64])
	case [2]kernel.Type{kernel.F64, kernel.F32}:
		return unary(o, cast[float64, float32])
	case [2]kernel.Type{kernel.F32, kernel.I32}:
		return unary(o, truncate[float32])
	default:
		return unary(o, truncate[float64])
	}
}
