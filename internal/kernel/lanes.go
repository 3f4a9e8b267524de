package kernel

import "github.com/magneto/magneto/internal/dense"

// All stands for every lane. Whatever takes a value named lanes accepts All, a Mask, or an Int n from 0 to
// Target.Lanes that means the first n. A constant count gives the best code.
var All Value

// Iota holds each lane's number.
func (b *Builder) Iota(t Type) Value { return b.Convert(b.emit(Instr{Op: OpIota, Type: I32}), t) }

// Active is lanes as a Mask.
func (b *Builder) Active(lanes Value) Value {
	switch lanes.typ {
	case Void:
		return b.ConstInt(Mask, 1)
	case Int:
		return b.Less(b.Iota(I32), b.Splat(I32, lanes))
	default:
		b.expect(lanes, Mask)
		return lanes
	}
}

// Splat puts the low bits of the Int x in every lane. Convert does so with its numerical value.
func (b *Builder) Splat(t Type, x Value) Value {
	if t == Mask {
		return b.Convert(x, Mask)
	}
	if n, ok := b.Known(x); ok {
		return b.ConstBits(t, uint64(n))
	}
	return b.apply(OpSplat, t, 0, x)
}

// Extract returns the bits of one lane as an Int, sign-extended. A mask's lane gives 0 or 1.
func (b *Builder) Extract(x Value, lane int) Value {
	if x.typ == Mask {
		return b.And(b.Shr(b.MaskBits(x), b.Int(lane)), b.Int(1))
	}
	return b.apply(OpExtract, Int, int64(lane), x)
}

// Insert is x with one lane replaced by the low bits of the Int element.
func (b *Builder) Insert(x Value, lane int, element Value) Value {
	return b.Blend(x, b.Splat(x.typ, element), 1<<lane)
}

// Blend takes lane i from y where bit i of which is set, else from x.
func (b *Builder) Blend(x, y Value, which uint) Value {
	if x.typ == Mask {
		return b.Convert(b.Blend(b.Convert(x, I32), b.Convert(y, I32), which), Mask)
	}
	return b.apply(OpBlend, x.typ, int64(which), x, y)
}

// fromLanes takes lane i from part(i) for the first count lanes, and clears the rest.
func (b *Builder) fromLanes(count int, t Type, part func(lane int) Value) Value {
	result := b.Const(t, 0)
	for lane := range count {
		if lane == 0 && count == b.Target.Lanes {
			result = part(0)
		} else {
			result = b.Blend(result, part(lane), 1<<lane)
		}
	}
	return result
}

// exchange cuts x and y into groups of width lanes, and returns x0 y0 x2 y2 ... and x1 y1 x3 y3 ...
func (b *Builder) exchange(x, y Value, width int) (evens, odds Value) {
	return b.apply(OpEvens, x.typ, int64(width), x, y), b.apply(OpOdds, x.typ, int64(width), x, y)
}

// Reduce combines the lanes of x pairwise, with b.Add or b.Max for example, and leaves the result in every lane.
func (b *Builder) Reduce(x Value, combine func(x, y Value) Value) Value {
	if x.typ == Mask {
		return b.Convert(b.Reduce(b.Convert(x, I32), func(x, y Value) Value {
			return b.Convert(combine(b.Convert(x, Mask), b.Convert(y, Mask)), I32)
		}), Mask)
	}
	for width := b.Target.Lanes / 2; width > 0; width /= 2 {
		x = combine(b.exchange(x, x, width))
	}
	return x
}

// ReduceEach reduces up to Target.Lanes vectors at once. Lane i of the result has the bits that Reduce gives for
// rows[i], at a third of the cost. Lanes past the last row are unspecified.
func (b *Builder) ReduceEach(rows []Value, combine func(x, y Value) Value) Value {
	rows = append([]Value(nil), rows...)
	for width := b.Target.Lanes / 2; width > 0; width /= 2 {
		for i := range min(width, len(rows)) {
			other := rows[i]
			if i+width < len(rows) {
				other = rows[i+width]
			}
			rows[i] = combine(b.exchange(rows[i], other, width))
		}
	}
	return rows[0]
}

// Transpose turns Target.Lanes rows into as many columns, in place.
func (b *Builder) Transpose(rows []Value) {
	for width := b.Target.Lanes / 2; width > 0; width /= 2 {
		for i := range rows {
			if i&width == 0 {
				rows[i], rows[i+width] = b.exchange(rows[i], rows[i+width], width)
			}
		}
	}
}

// ExtractAt is Extract for a lane that is an Int, so that a loop can visit the lanes.
func (b *Builder) ExtractAt(x, lane Value) Value {
	if x.typ == Mask {
		return b.And(b.Shr(b.MaskBits(x), lane), b.Int(1))
	}
	return b.laneOf(b.spread(x), x.typ, lane)
}

// spread writes the lanes of x to private memory, and returns its address.
func (b *Builder) spread(x Value) Value {
	memory := b.Local(b.Target.Lanes * x.typ.Bits() / 8)
	b.Store(integerDType(x.typ), At(memory, 0), b.Bitcast(x, x.typ.Integer()), All)
	return memory
}

func (b *Builder) laneOf(spread Value, t Type, lane Value) Value {
	return b.LoadInt(integerDType(t), Indexed(spread, lane, t.Bits()/8))
}

func integerDType(t Type) dense.DType {
	if t.Bits() == 64 {
		return dense.Int64
	}
	return dense.Int32
}
