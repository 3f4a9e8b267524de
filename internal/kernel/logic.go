package kernel

// And is x & y, on the bits of any type.
func (b *Builder) And(x, y Value) Value { return b.binary(OpAnd, x, y) }

// Or is x | y.
func (b *Builder) Or(x, y Value) Value { return b.binary(OpOr, x, y) }

// Xor is x ^ y.
func (b *Builder) Xor(x, y Value) Value { return b.binary(OpXor, x, y) }

// AndNot is x &^ y.
func (b *Builder) AndNot(x, y Value) Value { return b.binary(OpAndNot, x, y) }

// Not flips every bit of an integer, or every lane of a mask.
func (b *Builder) Not(x Value) Value { return b.Xor(x, b.ConstInt(x.typ, -1)) }

// Shl is x << count. In a vector, a count that is negative or past the width shifts everything out.
func (b *Builder) Shl(x, count Value) Value { return b.binary(OpShl, x, count) }

// Shr is x >> count, shifting zeros in.
func (b *Builder) Shr(x, count Value) Value { return b.binary(OpShr, x, count) }

// Sar is x >> count, shifting the sign in.
func (b *Builder) Sar(x, count Value) Value { return b.binary(OpSar, x, count) }

// Equal is x == y: a Mask for vectors, and 0 or 1 for Ints.
func (b *Builder) Equal(x, y Value) Value {
	if x.typ == Mask {
		return b.Not(b.Xor(x, y))
	}
	return b.binary(OpEqual, x, y)
}

// NotEqual is x != y, which holds for a NaN.
func (b *Builder) NotEqual(x, y Value) Value {
	if x.typ == Mask {
		return b.Xor(x, y)
	}
	return b.binary(OpNotEqual, x, y)
}

// Less is x < y. Integers are signed, and false is less than true.
func (b *Builder) Less(x, y Value) Value {
	if x.typ == Mask {
		return b.AndNot(y, x)
	}
	return b.binary(OpLess, x, y)
}

// LessEqual is x <= y.
func (b *Builder) LessEqual(x, y Value) Value {
	if x.typ == Mask {
		return b.Not(b.AndNot(x, y))
	}
	return b.binary(OpLessEqual, x, y)
}

// Greater is x > y.
func (b *Builder) Greater(x, y Value) Value { return b.Less(y, x) }

// GreaterEqual is x >= y.
func (b *Builder) GreaterEqual(x, y Value) Value { return b.LessEqual(y, x) }

// IsNaN is the mask of the lanes that hold a NaN.
func (b *Builder) IsNaN(x Value) Value { return b.NotEqual(x, x) }

// Select is x where condition holds, else y. The condition is a Mask, or an Int that decides for all lanes.
func (b *Builder) Select(condition, x, y Value) Value {
	b.expect(y, x.typ)
	if n, ok := b.Known(condition); ok {
		if n != 0 {
			return x
		}
		return y
	}

	if x.typ == Int {
		b.expect(condition, Int)
	} else {
		if condition.typ == Int {
			condition = b.Convert(condition, Mask)
		}
		b.expect(condition, Mask)
	}
	if x.typ == Mask {
		return b.Or(b.And(x, condition), b.AndNot(y, condition))
	}
	return b.emit(Instr{Op: OpSelect, Type: x.typ, Args: [4]Value{condition, x, y}})
}

// MaskBits is an Int with bit i set where lane i of mask is.
func (b *Builder) MaskBits(mask Value) Value { return b.apply(OpMaskBits, Int, 0, mask) }

// Any is an Int that is not zero if some lane of mask is set.
func (b *Builder) Any(mask Value) Value { return b.MaskBits(mask) }

// Every is an Int that is not zero if all lanes of mask are set.
func (b *Builder) Every(mask Value) Value {
	return b.Equal(b.MaskBits(mask), b.Int(1<<b.Target.Lanes-1))
}
