package kernel

import "math/bits"

// binary emits op, unless the operands are Ints that decide the result already.
func (b *Builder) binary(op Op, x, y Value) Value {
	if x.typ == Int && y.typ == Int {
		return b.scalar(op, x, y)
	}
	if OpEqual <= op && op <= OpLessEqual {
		return b.apply(op, Mask, 0, x, y)
	}
	return b.apply(op, x.typ, 0, x, y)
}

func (b *Builder) scalar(op Op, x, y Value) Value {
	m, knownX := b.Known(x)
	n, knownY := b.Known(y)
	commutes := op == OpAdd || op == OpMul || op == OpAnd || op == OpOr || op == OpXor

	switch {
	case knownX && knownY:
		return b.ConstInt(Int, Scalar(op, int64(m), int64(n)))
	case knownX && commutes:
		return b.scalar(op, y, x)
	case !knownY:
		return b.apply(op, Int, 0, x, y)
	case n == 0 && (op == OpMul || op == OpAnd):
		return y
	case n == 0 && (op == OpAdd || op == OpOr || op == OpXor), n == 1 && (op == OpMul || op == OpDiv):
		return x
	case op == OpSub:
		return b.AddInt(x, -n)
	case op == OpDiv && n > 0 && n&(n-1) == 0:
		bias := b.And(b.Sar(x, b.Int(63)), b.Int(n-1))
		return b.Sar(b.Add(x, bias), b.Int(bits.TrailingZeros(uint(n))))
	default:
		return b.apply(op, Int, 0, x, y)
	}
}

// Scalar is what an instruction with two Int operands gives.
func Scalar(op Op, x, y int64) int64 { return scalarOps[op](x, y) }

var scalarOps = [NumOps]func(x, y int64) int64{
	OpAdd: func(x, y int64) int64 { return x + y },
	OpSub: func(x, y int64) int64 { return x - y },
	OpMul: func(x, y int64) int64 { return x * y },
	OpDiv: func(x, y int64) int64 {
		if y == 0 {
			return 0
		}
		return x / y
	},
	OpMin:       func(x, y int64) int64 { return min(x, y) },
	OpMax:       func(x, y int64) int64 { return max(x, y) },
	OpAnd:       func(x, y int64) int64 { return x & y },
	OpOr:        func(x, y int64) int64 { return x | y },
	OpXor:       func(x, y int64) int64 { return x ^ y },
	OpAndNot:    func(x, y int64) int64 { return x &^ y },
	OpShl:       func(x, y int64) int64 { return x << (y & 63) },
	OpShr:       func(x, y int64) int64 { return int64(uint64(x) >> (y & 63)) },
	OpSar:       func(x, y int64) int64 { return x >> (y & 63) },
	OpEqual:     func(x, y int64) int64 { return truth(x == y) },
	OpNotEqual:  func(x, y int64) int64 { return truth(x != y) },
	OpLess:      func(x, y int64) int64 { return truth(x < y) },
	OpLessEqual: func(x, y int64) int64 { return truth(x <= y) },
}

// Add is x + y. Here and below, operands have one type and integers wrap.
func (b *Builder) Add(x, y Value) Value { return b.binary(OpAdd, x, y) }

// Sub is x - y.
func (b *Builder) Sub(x, y Value) Value { return b.binary(OpSub, x, y) }

// Mul is x * y.
func (b *Builder) Mul(x, y Value) Value { return b.binary(OpMul, x, y) }

// AddInt is x + n.
func (b *Builder) AddInt(x Value, n int) Value { return b.Add(x, b.ConstInt(x.typ, int64(n))) }

// MulInt is x * n.
func (b *Builder) MulInt(x Value, n int) Value { return b.Mul(x, b.ConstInt(x.typ, int64(n))) }

// Div is x / y. For integers it rounds towards zero and never traps: a divisor of 0 gives 0.
func (b *Builder) Div(x, y Value) Value {
	switch x.typ {
	case I32:
		quotient := b.Convert(b.Div(b.Convert(x, F64), b.Convert(y, F64)), I32)
		zero := b.Like(x, 0)
		return b.Select(b.Equal(y, zero), zero, quotient)
	case I64:
		return b.fromLanes(b.Target.Lanes, I64, func(lane int) Value {
			return b.Splat(I64, b.Div(b.Extract(x, lane), b.Extract(y, lane)))
		})
	default:
		return b.binary(OpDiv, x, y)
	}
}

// Rem is the remainder of Div on integers, with the sign of x. Fmod serves floats.
func (b *Builder) Rem(x, y Value) Value {
	if !integers.has(x.typ) {
		b.misuse("rem does not take %v", x.typ)
	}
	return b.Sub(x, b.Mul(b.Div(x, y), y))
}

// FMA is x*y + z, rounded once.
func (b *Builder) FMA(x, y, z Value) Value {
	if !x.typ.IsFloat() {
		return b.Add(b.Mul(x, y), z)
	}
	return b.apply(OpFMA, x.typ, 0, x, y, z)
}

// FNMA is z - x*y, rounded once.
func (b *Builder) FNMA(x, y, z Value) Value { return b.apply(OpFNMA, x.typ, 0, x, y, z) }

// Neg is -x.
func (b *Builder) Neg(x Value) Value {
	if x.typ.IsFloat() {
		return b.Xor(x, b.signBit(x.typ))
	}
	return b.Sub(b.Like(x, 0), x)
}

// Abs is |x|.
func (b *Builder) Abs(x Value) Value {
	if x.typ.IsFloat() {
		return b.And(x, b.ConstBits(x.typ, 1<<(x.typ.Bits()-1)-1))
	}
	return b.RawMax(x, b.Neg(x))
}

// CopySign is the float x with the sign of y.
func (b *Builder) CopySign(x, y Value) Value { return b.Or(b.Abs(x), b.And(y, b.signBit(y.typ))) }

func (b *Builder) signBit(t Type) Value { return b.ConstBits(t, 1<<(t.Bits()-1)) }

// Sqrt is the correctly rounded square root.
func (b *Builder) Sqrt(x Value) Value { return b.apply(OpSqrt, x.typ, 0, x) }

// RawMin is x if x < y, else y. So it keeps a NaN in y and drops one in x.
func (b *Builder) RawMin(x, y Value) Value { return b.binary(OpMin, x, y) }

// RawMax is x if x > y, else y. So it keeps a NaN in y and drops one in x.
func (b *Builder) RawMax(x, y Value) Value { return b.binary(OpMax, x, y) }

// Min is the lesser of x and y, or NaN if either is. Against a constant it costs the same as RawMin.
func (b *Builder) Min(x, y Value) Value { return b.extreme(OpMin, x, y) }

// Max is the greater of x and y, or NaN if either is. Against a constant it costs the same as RawMax.
func (b *Builder) Max(x, y Value) Value { return b.extreme(OpMax, x, y) }

func (b *Builder) extreme(op Op, x, y Value) Value {
	switch {
	case b.neverNaN(x):
		return b.binary(op, x, y)
	case b.neverNaN(y):
		return b.binary(op, y, x)
	default:
		return b.Select(b.IsNaN(x), x, b.binary(op, x, y))
	}
}

func (b *Builder) neverNaN(x Value) bool {
	if !x.typ.IsFloat() {
		return true
	}
	in := &b.program.Code[x.id]
	return in.Op == OpConst && in.Float() == in.Float()
}

// Floor rounds a float down.
func (b *Builder) Floor(x Value) Value { return b.apply(OpFloor, x.typ, 0, x) }

// Ceil rounds a float up.
func (b *Builder) Ceil(x Value) Value { return b.apply(OpCeil, x.typ, 0, x) }

// Trunc rounds a float towards zero.
func (b *Builder) Trunc(x Value) Value { return b.apply(OpTrunc, x.typ, 0, x) }

// Round rounds a float to the nearest integer, and ties to the even one.
func (b *Builder) Round(x Value) Value { return b.apply(OpRound, x.typ, 0, x) }
