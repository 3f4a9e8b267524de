package kernel

import "math"

// reduceExp splits x into n*ln(2) + r. It returns r, and a float whose low bits hold n + offset.
func (b *Builder) reduceExp(x Value, offset int) (r, shifted Value) {
	f := b.formatOf(x)
	rounder := b.Like(x, f.rounder()+float64(offset))
	shifted = b.FMA(x, b.Like(x, math.Log2E), rounder)
	n := b.Sub(shifted, rounder)
	return b.FNMA(n, b.Like(x, f.ln2[1]), b.FNMA(n, b.Like(x, f.ln2[0]), x)), shifted
}

func (b *Builder) expReduced(r Value) Value {
	one := b.Like(r, 1)
	return b.FMA(b.FMA(b.polynomial(r, b.formatOf(r).exp), r, one), r, one)
}

func (b *Builder) expm1Reduced(r Value) Value {
	return b.FMA(b.polynomial(r, b.formatOf(r).exp), b.Mul(r, r), r)
}

// scaleTwice multiplies x by 2^n, where the low bits of shifted hold n plus twice the bias.
// It takes two steps so that the result can be subnormal or overflow.
func (b *Builder) scaleTwice(x, shifted Value) Value {
	bits := b.Bitcast(shifted, x.typ.Integer())
	half := b.Shr(bits, b.Like(bits, 1))
	return b.Mul(b.Mul(x, b.toExponent(half, x.typ)), b.toExponent(b.Sub(bits, half), x.typ))
}

// Exp is e^x.
func (b *Builder) Exp(x Value) Value { return b.expOfSum(x, Value{}) }

// expOfSum is e^(x + tail), for a tail that is tiny or absent.
func (b *Builder) expOfSum(x, tail Value) Value {
	f := b.formatOf(x)
	r, shifted := b.reduceExp(b.clamp(x, f.expLimits[0], f.expLimits[1]), 2*f.bias)
	if tail.Valid() {
		r = b.Add(r, tail)
	}
	return b.scaleTwice(b.expReduced(r), shifted)
}

// ExpNonPositive is a cheaper Exp for x <= 0, as softmax needs it. Results below the normal range become zero.
func (b *Builder) ExpNonPositive(x Value) Value {
	f := b.formatOf(x)
	r, shifted := b.reduceExp(b.RawMax(b.Like(x, -float64(f.bias)*math.Ln2), x), f.bias)
	return b.Mul(b.expReduced(r), b.toExponent(shifted, x.typ))
}

// Exp2 is 2^x, and exact for integers.
func (b *Builder) Exp2(x Value) Value {
	f := b.formatOf(x)
	x = b.clamp(x, f.expLimits[0]*math.Log2E, f.expLimits[1]*math.Log2E)
	rounder := b.Like(x, f.rounder()+float64(2*f.bias))
	shifted := b.Add(x, rounder)
	r := b.Mul(b.Sub(x, b.Sub(shifted, rounder)), b.Like(x, math.Ln2))
	return b.scaleTwice(b.expReduced(r), shifted)
}

// Expm1 is e^x - 1, precise near zero.
func (b *Builder) Expm1(x Value) Value {
	f := b.formatOf(x)
	r, shifted := b.reduceExp(b.clamp(x, -float64(f.fraction), f.expLimits[1]), f.bias-1)
	small := b.expm1Reduced(r)

	// Half of 2^n is finite wherever the result is.
	halfScale, half := b.toExponent(shifted, x.typ), b.Like(x, 0.5)
	halved := b.FMA(halfScale, small, b.Sub(halfScale, half))
	return b.CopySign(b.Select(b.Equal(halfScale, half), small, b.Add(halved, halved)), x)
}

// Tanh is the hyperbolic tangent.
func (b *Builder) Tanh(x Value) Value {
	f := b.formatOf(x)
	size := b.RawMin(b.Like(x, float64(f.fraction/2)), b.Abs(x))
	r, shifted := b.reduceExp(b.Add(size, size), f.bias)

	scale := b.toExponent(shifted, x.typ)
	grown := b.FMA(scale, b.expm1Reduced(r), b.Sub(scale, b.Like(x, 1)))
	return b.Or(b.Div(grown, b.Add(grown, b.Like(x, 2))), b.And(x, b.signBit(x.typ)))
}

// Sigmoid is 1 / (1 + e^-x). Results that are well below the normal range become zero.
func (b *Builder) Sigmoid(x Value) Value {
	f, one := b.formatOf(x), b.Like(x, 1)
	r, shifted := b.reduceExp(b.clamp(b.Neg(x), -float64(f.fraction), f.expLimits[1]), f.bias)
	return b.Div(one, b.FMA(b.expReduced(r), b.toExponent(shifted, x.typ), one))
}

var (
	// log2(erfc(1 + t)) for 0 <= t <= 3, weighted by erfc.
	logErfcSingle = []float64{-2.66841674, -3.80721235, -1.21651936, -0.0591877811, 0.0130216749, -0.00165966863}
	// 2^r for |r| <= 1/2.
	exp2Single = []float64{1, 0.693147242, 0.240222409, 0.0555031002, 0.00967160333, 0.00134068343}
	// erfc(x) * e^(x^2) in (x - 2.5) / (x + 2.5), for 1 <= x <= 6.
	scaledErfcDouble = []float64{
		0.21080636406114114, -0.37173673394894935, 0.2517131932197351, -0.12503305235413617, 0.0399225390931301,
		-0.003993702085473746, -0.0026423696352624784, 0.0008759225171813145, 0.00022844469250590942,
		-0.0001288259944082916, -3.455227930337678e-05, 1.7838957433318836e-05, 7.919464620197782e-06,
	}
)

// Erf is the error function.
func (b *Builder) Erf(x Value) Value {
	size, one := b.Abs(x), b.Like(x, 1)
	near := b.FMA(b.polynomial(b.Mul(x, x), b.formatOf(x).erf), size, size)

	var far Value
	if x.typ == F32 {
		exponent := b.polynomial(b.Sub(b.RawMin(size, b.Like(x, 4)), one), logErfcSingle)
		rounder := b.Like(x, single.rounder()+float64(single.bias))
		shifted := b.Add(exponent, rounder)
		r := b.Sub(exponent, b.Sub(shifted, rounder))
		far = b.FNMA(b.polynomial(r, exp2Single), b.toExponent(shifted, F32), one)
	} else {
		t, centre := b.RawMin(size, b.Like(x, 6)), b.Like(x, 2.5)
		scaled := b.polynomial(b.Div(b.Sub(t, centre), b.Add(t, centre)), scaledErfcDouble)
		far = b.FNMA(scaled, b.ExpNonPositive(b.Neg(b.Mul(t, t))), one)
	}
	return b.Or(b.Select(b.Less(one, size), far, near), b.And(x, b.signBit(x.typ)))
}
