package emit

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

type (
	builder = *kernel.Builder
	vector  = kernel.Value
)

// floatFunctions leave an integer as it is, which is right for the only ones that get integers: the roundings.
var floatFunctions = map[graph.Op]func(builder, vector) vector{
	graph.Floor: builder.Floor, graph.Ceil: builder.Ceil, graph.Trunc: builder.Trunc, graph.Round: builder.Round,
	graph.Sqrt: builder.Sqrt, graph.Exp: builder.Exp, graph.Exp2: builder.Exp2, graph.Expm1: builder.Expm1,
	graph.Log: builder.Log, graph.Log1p: builder.Log1p, graph.Tanh: builder.Tanh, graph.Sigmoid: builder.Sigmoid,
	graph.Erf: builder.Erf, graph.Sin: builder.Sin, graph.Cos: builder.Cos,
}

// plainBinaries are the same for every dtype that a vector type holds.
var plainBinaries = map[graph.Op]func(builder, vector, vector) vector{
	graph.Add: builder.Add, graph.Sub: builder.Sub, graph.Mul: builder.Mul, graph.Div: builder.Div,
	graph.Pow: builder.Pow, graph.CopySign: builder.CopySign,
	graph.And: builder.And, graph.Or: builder.Or, graph.Xor: builder.Xor, graph.ShiftLeft: builder.Shl,
	graph.Eq: builder.Equal, graph.Ne: builder.NotEqual,
}

func constant(b builder, value graph.Scalar, dtype dense.DType) vector {
	return b.ConstBits(kernel.TypeOf(dtype), value.Bits(dtype))
}

// apply emits a pointwise primitive whose first operand has the dtype from.
func apply(b builder, op graph.Op, from, to dense.DType, args []vector) vector {
	var result vector
	switch {
	case op == graph.Cast:
		return cast(b, args[0], from, to)
	case op == graph.Where:
		return b.Select(args[0], args[1], args[2])
	case len(args) == 1:
		result = unary(b, op, from, args[0])
	default:
		result = binaryOp(b, op, from, args[0], args[1])
	}
	return b.Cast(result, to)
}

func cast(b builder, x vector, from, to dense.DType) vector {
	if from != dense.Uint64 || !to.IsFloat() {
		return b.Cast(x, to)
	}
	// Halving a value past the signed range keeps its lowest bit, so that it rounds alike.
	one := b.Like(x, 1)
	half := b.Convert(b.Or(b.Shr(x, one), b.And(x, one)), kernel.TypeOf(to))
	return b.Cast(b.Select(b.Less(x, b.Like(x, 0)), b.Add(half, half), b.Convert(x, half.Type())), to)
}

func unary(b builder, op graph.Op, dtype dense.DType, x vector) vector {
	switch {
	case op == graph.Neg:
		return b.Neg(x)
	case op == graph.Not:
		return b.Not(x)
	case op == graph.Abs && dtype.IsSigned():
		return b.Abs(x)
	case dtype.IsFloat():
		return floatFunctions[op](b, x)
	default:
		return x
	}
}

func binaryOp(b builder, op graph.Op, dtype dense.DType, x, y vector) vector {
	switch {
	case op == graph.Lt:
		return less(b, x, y, dtype)
	case op == graph.Le:
		return b.LessEqual(ordered(b, x, dtype), ordered(b, y, dtype))
	case op == graph.Min:
		return combiner(b, graph.Minimum, dtype)(x, y)
	case op == graph.Max:
		return combiner(b, graph.Maximum, dtype)(x, y)
	case op == graph.Rem && dtype.IsFloat():
		return b.Fmod(x, y)
	case op == graph.Rem:
		return b.Rem(x, y)
	case op == graph.ShiftRight && dtype.IsSigned():
		return b.Sar(x, y)
	case op == graph.ShiftRight:
		return b.Shr(x, y)
	default:
		return plainBinaries[op](b, x, y)
	}
}

// ordered maps uint64, the one dtype that does not fit a signed lane, to int64 of the same order, and back.
func ordered(b builder, x vector, dtype dense.DType) vector {
	if dtype == dense.Uint64 {
		return b.Xor(x, b.ConstInt(kernel.I64, math.MinInt64))
	}
	return x
}

func less(b builder, x, y vector, dtype dense.DType) vector {
	return b.Less(ordered(b, x, dtype), ordered(b, y, dtype))
}

// combiner gives the operation of a sum, a product, a minimum or a maximum. It neither rounds nor wraps to dtype.
func combiner(b builder, how graph.Combine, dtype dense.DType) func(x, y vector) vector {
	extreme := b.Max
	switch {
	case dtype == dense.Bool && (how == graph.Sum || how == graph.Maximum):
		return b.Or
	case dtype == dense.Bool:
		return b.And
	case how == graph.Sum:
		return b.Add
	case how == graph.Product:
		return b.Mul
	case how == graph.Minimum:
		extreme = b.Min
	}
	return func(x, y vector) vector {
		return ordered(b, extreme(ordered(b, x, dtype), ordered(b, y, dtype)), dtype)
	}
}
