package kernel

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
)

// Bitcast reads the bits of x as another vector type of the same width.
func (b *Builder) Bitcast(x Value, to Type) Value {
	if x.typ == to {
		return x
	}
	if x.typ.Bits() != to.Bits() || x.typ < I32 || to < I32 {
		b.misuse("cannot bitcast %v to %v", x.typ, to)
	}
	return b.emit(Instr{Op: OpBitcast, Type: to, Args: [4]Value{x}})
}

// Convert gives x's numerical value in another vector type, as C does on x86. Floats round towards zero, and become
// the integer's minimum if they are NaN or out of range. Integers wrap. A mask is 0 or 1, and anything but zero is
// true. An Int goes to every lane.
func (b *Builder) Convert(x Value, to Type) Value {
	from := x.typ
	switch {
	case from == to:
		return x
	case to == Int || from == Void:
		b.misuse("cannot convert %v to %v", from, to)
	case from == Int:
		return b.convertScalar(x, to)
	case from == Mask:
		return b.Select(x, b.Const(to, 1), b.Const(to, 0))
	case to == Mask:
		return b.NotEqual(x, b.Like(x, 0))
	case from == I64 && to == F64:
		return b.int64ToFloat(x)
	case from == I64 && to == F32:
		return b.Convert(b.int64ToFloat(b.roundToOdd(x)), F32)
	case from.IsFloat() && to == I64:
		return b.floatToInt64(b.Convert(x, F64))
	}
	return b.emit(Instr{Op: OpConvert, Type: to, Args: [4]Value{x}})
}

func (b *Builder) convertScalar(x Value, to Type) Value {
	if n, ok := b.Known(x); ok {
		return b.ConstInt(to, int64(n))
	}
	switch to {
	case I32:
		return b.Splat(I32, x)
	case Mask:
		return b.Greater(b.Splat(I32, b.NotEqual(x, b.Int(0))), b.Const(I32, 0))
	default:
		return b.Convert(b.Splat(I64, x), to)
	}
}

// int64ToFloat plants each half of x in the significand of a power of two, so that only the last sum rounds.
func (b *Builder) int64ToFloat(x Value) Value {
	low := b.Or(b.And(x, b.ConstInt(I64, math.MaxUint32)), b.ConstBits(I64, math.Float64bits(0x1p52)))
	high := b.Xor(b.Shr(x, b.Const(I64, 32)), b.ConstBits(I64, math.Float64bits(0x1p84+0x1p63)))
	return b.Add(b.Sub(b.Bitcast(high, F64), b.Const(F64, 0x1p84+0x1p63+0x1p52)), b.Bitcast(low, F64))
}

// roundToOdd folds the bits that a float64 might lose into one sticky bit, so that rounding twice does no harm.
func (b *Builder) roundToOdd(x Value) Value {
	lost := b.ConstInt(I64, 0x7ff)
	sticky := b.AndNot(b.Or(x, b.Add(b.And(x, lost), lost)), lost)
	fits := b.Equal(b.Shr(b.Add(x, b.ConstInt(I64, 1<<53)), b.Const(I64, 54)), b.Const(I64, 0))
	return b.Select(fits, x, sticky)
}

func (b *Builder) floatToInt64(x Value) Value {
	// Adding this to a small integer leaves it in the low bits of the significand.
	const carrier = 0x1.8p52
	bitsOf := func(small Value) Value { return b.Bitcast(b.Add(small, b.Const(F64, carrier)), I64) }

	whole := b.Trunc(x)
	high := b.Floor(b.Mul(whole, b.Const(F64, 0x1p-32)))
	low := b.FNMA(high, b.Const(F64, 0x1p32), whole)
	joined := b.Or(b.Shl(bitsOf(high), b.Const(I64, 32)), b.And(bitsOf(low), b.ConstInt(I64, math.MaxUint32)))
	return b.Select(b.Less(b.Abs(x), b.Const(F64, 0x1p63)), joined, b.ConstInt(I64, math.MinInt64))
}

// Cast is PyTorch's conversion of x to dtype. The result has the type TypeOf(dtype), and holds exactly what storing
// and loading would give: narrow floats are rounded and narrow integers wrapped.
func (b *Builder) Cast(x Value, dtype dense.DType) Value {
	if dtype == dense.Uint8 && x.typ.IsFloat() {
		x = b.Convert(x, I64) // as PyTorch does, so that values past 2^31 wrap too
	}
	x = b.Convert(x, TypeOf(dtype))

	width := 8 * dtype.Size()
	switch dtype {
	case dense.Uint8, dense.Uint16, dense.Uint32:
		return b.And(x, b.ConstInt(x.typ, 1<<width-1))
	case dense.Int8, dense.Int16:
		spare := b.ConstInt(I32, int64(32-width))
		return b.Sar(b.Shl(x, spare), spare)
	case dense.Float16, dense.BFloat16:
		return b.decode(dtype, b.encode(dtype, x))
	default:
		return x
	}
}

// carrier is the dtype as which targets load and store the elements of dtype.
func carrier(dtype dense.DType) dense.DType {
	switch dtype {
	case dense.Bool:
		return dense.Uint8
	case dense.Float16, dense.BFloat16:
		return dense.Uint16
	case dense.Uint32:
		return dense.Int32
	case dense.Uint64:
		return dense.Int64
	default:
		return dtype
	}
}

// decode turns elements loaded as carrier(dtype) into TypeOf(dtype).
func (b *Builder) decode(dtype dense.DType, raw Value) Value {
	switch dtype {
	case dense.Bool:
		return b.Greater(raw, b.Const(I32, 0))
	case dense.Float16:
		return b.apply(OpFromHalf, F32, 0, raw)
	case dense.BFloat16:
		return b.Bitcast(b.Shl(raw, b.Const(I32, 16)), F32)
	case dense.Uint32:
		return b.Cast(raw, dtype)
	default:
		return raw
	}
}

// encode is the inverse of decode.
func (b *Builder) encode(dtype dense.DType, x Value) Value {
	b.expect(x, TypeOf(dtype))
	switch dtype {
	case dense.Bool, dense.Uint32:
		return b.Convert(x, I32)
	case dense.Float16:
		return b.apply(OpToHalf, I32, 0, x)
	case dense.BFloat16:
		bits, sixteen := b.Bitcast(x, I32), b.Const(I32, 16)
		odd := b.And(b.Shr(bits, sixteen), b.Const(I32, 1))
		rounded := b.Shr(b.Add(b.AddInt(bits, 0x7fff), odd), sixteen)
		return b.Select(b.IsNaN(x), b.Const(I32, 0x7fc0), rounded)
	default:
		return x
	}
}
