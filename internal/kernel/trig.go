package kernel

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
)

// Sin is the sine, for arguments of any size.
func (b *Builder) Sin(x Value) Value { return b.Xor(b.wave(b.Abs(x), 0), b.And(x, b.signBit(x.typ))) }

// Cos is the cosine, for arguments of any size.
func (b *Builder) Cos(x Value) Value { return b.wave(b.Abs(x), 1) }

// wave is sin(x + phase*pi/2), for x that is not negative.
func (b *Builder) wave(x Value, phase int) Value {
	f, integer := b.formatOf(x), x.typ.Integer()
	quarters, r := b.reduceAngle(x)
	quadrant := b.Bitcast(b.Add(quarters, b.Like(x, f.rounder()+float64(phase))), integer)

	z := b.Mul(r, r)
	sin := b.FMA(b.Mul(b.polynomial(z, f.sin), z), r, r)
	cos := b.FMA(b.FMA(b.polynomial(z, f.cos), z, b.Like(x, -0.5)), z, b.Like(x, 1))

	even := b.Equal(b.And(quadrant, b.Const(integer, 1)), b.Const(integer, 0))
	sign := b.Bitcast(b.Shl(quadrant, b.ConstInt(integer, int64(x.typ.Bits()-2))), x.typ)
	return b.Xor(b.Select(even, sin, cos), b.And(sign, b.signBit(x.typ)))
}

// reduceAngle writes x as quarters*pi/2 + r with |r| <= pi/4, give or take whole turns.
func (b *Builder) reduceAngle(x Value) (quarters, r Value) {
	f := b.formatOf(x)
	quarters, r = b.Round(b.Mul(x, b.Like(x, 2/math.Pi))), x
	for _, part := range f.halfPi {
		r = b.FNMA(quarters, b.Like(x, part), r)
	}

	turned, rest := b.NewVar(quarters), b.NewVar(r)
	large := b.Less(b.Like(x, f.trigLimit), x)
	b.If(b.Any(large), func() {
		quarters, r := b.reduceLargeAngle(b.Convert(x, F64))
		b.Set(turned, b.Select(large, b.Convert(quarters, x.typ), b.Get(turned)))
		b.Set(rest, b.Select(large, b.Convert(r, x.typ), b.Get(rest)))
	})
	return b.Get(turned), b.Get(rest)
}

// twoOverPi is the fraction 2/pi in digits of 52 bits: enough for the largest float64.
var twoOverPi = [...]float64{
	0xa2f9836e4e441, 0x529fc2757d1f5, 0x34ddc0db62959, 0x93c439041fe51, 0x63abdebbc561b, 0x7246e3a424dd2,
	0xe006492eea09d, 0x1921cfe1deb1c, 0xb129a73ee8823, 0x5f52ebb4484e9, 0x9c7026b45f7e4, 0x13991d6398353,
	0x39f49c845f8bb, 0xdf9283b1ff897, 0xffde05980fef2, 0xf118b5a0a6d1f, 0x6d367ecf27cb0, 0x9b74f463f669e,
	0x5fea2d7527bac, 0x7ebe5f17b3d07, 0x39f78a5292ea6, 0xbfb5fb11f8d5d, 0x0856033046fc7, 0xb6babf0cfbc20,
}

// reduceLargeAngle multiplies x by 2/pi exactly, a digit at a time, and drops the whole turns from each product.
func (b *Builder) reduceLargeAngle(x Value) (quarters, r Value) {
	digits := b.Local(8 * len(twoOverPi))
	for i, digit := range twoOverPi {
		b.StoreInt(dense.Float64, At(digits, 8*i), b.ConstBits(Int, math.Float64bits(digit)))
	}

	zero := b.Like(x, 0)
	scaled, whole, fraction, fractionLow := b.NewVar(x), b.NewVar(zero), b.NewVar(zero), b.NewVar(zero)
	accumulate := func(term Value) {
		term = b.FNMA(b.Round(b.Mul(term, b.Like(x, 0.25))), b.Like(x, 4), term)
		sum, lost := b.twoSum(b.Get(fraction), term)
		b.Set(whole, b.Add(b.Get(whole), b.Round(sum)))
		b.Set(fraction, b.Sub(sum, b.Round(sum)))
		b.Set(fractionLow, b.Add(b.Get(fractionLow), lost))
	}
	b.For(b.Int(0), b.Int(len(twoOverPi)), 1, func(i Value) {
		b.Set(scaled, b.Mul(b.Get(scaled), b.Like(x, 0x1p-52)))
		product, lost := b.twoProduct(b.Get(scaled), b.LoadSplat(dense.Float64, Indexed(digits, i, 8)))
		accumulate(product)
		accumulate(lost)
	})

	high, low := b.twoSum(b.Get(fraction), b.Get(fractionLow))
	halfPi := b.Like(x, double.halfPi[0])
	return b.Get(whole), b.FMA(high, halfPi, b.FMA(low, halfPi, b.Mul(high, b.Like(x, double.halfPi[1]))))
}

// Fmod is the exact remainder of the floats x / y, with the sign of x.
func (b *Builder) Fmod(x, y Value) Value {
	f, zero, infinity := b.formatOf(x), b.Like(x, 0), b.Like(x, math.Inf(1))
	divisor := b.Abs(y)
	defined := b.And(b.Less(b.Abs(x), infinity), b.Less(zero, divisor))

	normal := b.Select(b.Less(divisor, b.Like(x, 1)), b.Mul(divisor, b.Like(x, math.Ldexp(1, f.fraction))), divisor)
	significand := b.Or(b.AndNot(normal, infinity), b.Like(x, 1))
	reach := b.Mul(significand, b.Like(x, math.Ldexp(1, 2-f.fraction)))

	// Each round divides by y times a power of two that keeps the quotient small enough to be exact.
	rest := b.NewVar(b.Select(defined, b.Abs(x), zero))
	unfinished := func(r Value) Value { return b.And(defined, b.LessEqual(divisor, r)) }
	b.Repeat(func() Value {
		r := b.Get(rest)
		step := b.RawMax(b.Mul(b.And(r, infinity), reach), divisor)
		left := b.FNMA(b.Trunc(b.Div(r, step)), step, r)
		left = b.Select(b.Less(left, zero), b.Add(left, step), left)
		b.Set(rest, b.Select(unfinished(r), left, r))
		return b.Any(unfinished(b.Get(rest)))
	})
	return b.Select(defined, b.CopySign(b.Get(rest), x), b.Like(x, math.NaN()))
}
