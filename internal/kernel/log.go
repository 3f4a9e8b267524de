package kernel

import "math"

var (
	// (log(1 + f) - f) / f^2, for sqrt(1/2) <= 1 + f <= sqrt(2).
	logSingle = []float64{
		-0.499999851, 0.333339006, -0.250025213, 0.199645162, -0.165530682, 0.148746118, -0.144176334, 0.0899463221,
	}
	// With s = f / (2 + f), log(1 + f) is 2s + s^3 * logDouble(s^2), and 2s + 2/3 s^3 + s^5 * logExtended(s^2).
	logDouble = []float64{
		0.6666666666666698, 0.39999999999611946, 0.28571428703851776, 0.22222202141038197, 0.18183394083872292,
		0.1531809881457476, 0.14757958797762935,
	}
	logExtended = []float64{
		0.39999999999999997, 0.28571428571433816, 0.22222222219985915, 0.1818181859979868, 0.1538457362741558,
		0.1333572757295403, 0.11685847827600727, 0.11903902689832942,
	}
)

// splitLog writes a positive normal x as 2^n * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
func (b *Builder) splitLog(x Value) (n, f Value) {
	integer := x.typ.Integer()
	bits, shift := b.Bitcast(x, integer), b.ConstInt(integer, int64(b.formatOf(x).fraction))
	exponent := b.Sar(b.Sub(bits, b.Bitcast(b.Like(x, math.Sqrt2/2), integer)), shift)
	return b.Convert(exponent, x.typ), b.Sub(b.Bitcast(b.Sub(bits, b.Shl(exponent, shift)), x.typ), b.Like(x, 1))
}

// splitLogAny is splitLog for subnormal numbers too.
func (b *Builder) splitLogAny(x Value) (n, f Value) {
	lift := b.formatOf(x).fraction
	subnormal := b.Less(x, b.Like(x, b.formatOf(x).leastNormal()))
	n, f = b.splitLog(b.Select(subnormal, b.Mul(x, b.Like(x, math.Ldexp(1, lift))), x))
	return b.Select(subnormal, b.AddInt(n, -lift), n), f
}

func (b *Builder) joinLog(n, f Value) Value {
	ln2 := b.formatOf(f).ln2
	tail, square := b.Mul(n, b.Like(f, ln2[1])), b.Mul(f, f)
	if f.typ == F32 {
		tail = b.FMA(square, b.polynomial(f, logSingle), tail)
	} else {
		s, halfSquare := b.Div(f, b.AddInt(f, 2)), b.Mul(square, b.Like(f, 0.5))
		z := b.Mul(s, s)
		tail = b.Sub(b.FMA(s, b.FMA(z, b.polynomial(z, logDouble), halfSquare), tail), halfSquare)
	}
	return b.FMA(n, b.Like(f, ln2[0]), b.Add(f, tail))
}

// logEdges is log where x is positive and finite, and the logarithm of x elsewhere.
func (b *Builder) logEdges(log, x Value) Value {
	zero := b.Like(x, 0)
	log = b.Select(b.Less(x, b.Like(x, math.Inf(1))), log, x)
	log = b.Select(b.Less(x, zero), b.Like(x, math.NaN()), log)
	return b.Select(b.Equal(x, zero), b.Like(x, math.Inf(-1)), log)
}

// Log is the natural logarithm.
func (b *Builder) Log(x Value) Value {
	general := func() Value { return b.logEdges(b.joinLog(b.splitLogAny(x)), x) }
	if b.interleaving {
		return general() // a branch would cost more than it saves
	}

	log := b.NewVar(b.joinLog(b.splitLog(x)))
	normal := b.And(b.LessEqual(b.Like(x, b.formatOf(x).leastNormal()), x), b.Less(x, b.Like(x, math.Inf(1))))
	b.If(b.Any(b.Not(normal)), func() { b.Set(log, general()) })
	return b.Get(log)
}

// Log1p is log(1 + x), precise near zero.
func (b *Builder) Log1p(x Value) Value {
	one := b.Like(x, 1)
	sum := b.Add(x, one)
	lost := b.Div(b.Sub(x, b.Sub(sum, one)), sum)
	log := b.logEdges(b.Add(b.joinLog(b.splitLog(sum)), lost), sum)
	return b.Select(b.Equal(sum, one), x, log)
}

// preciseLog is the logarithm of a positive, finite F64 as a sum of two, good to about 64 bits.
func (b *Builder) preciseLog(x Value) (high, low Value) {
	n, f := b.splitLogAny(x)
	divisor, divisorLow := b.twoSum(b.Like(x, 2), f)
	s := b.Div(f, divisor)
	sLow := b.Div(b.FNMA(s, divisorLow, b.FNMA(s, divisor, f)), divisor)

	z, zLow := b.twoProduct(s, s)
	cube, cubeLow := b.twoProduct(z, s)
	cubeLow = b.FMA(b.MulInt(z, 3), sLow, b.FMA(zLow, s, cubeLow))

	twoThirds, twoThirdsLow := b.Like(x, 2.0/3), b.Like(x, 0x1.5555555555555p-55)
	term, low := b.twoProduct(cube, twoThirds)
	low = b.FMA(cubeLow, twoThirds, b.FMA(cube, twoThirdsLow, low))
	low = b.FMA(b.Mul(cube, z), b.polynomial(z, logExtended), b.FMA(sLow, b.Like(x, 2), low))

	whole, wholeLow := b.twoProduct(n, b.Like(x, double.ln2[0]))
	high, lost := b.twoSum(b.Add(s, s), term)
	high, lostAgain := b.twoSum(whole, high)
	rest := b.Add(b.Add(lost, lostAgain), b.FMA(n, b.Like(x, double.ln2[1]), wholeLow))
	return b.twoSum(high, b.Add(low, rest))
}

// Pow is x^y for floats, with the special cases of C.
func (b *Builder) Pow(x, y Value) Value {
	size, one, infinity := b.Abs(x), b.Like(x, 1), b.Like(x, math.Inf(1))
	power := b.Select(b.Equal(size, one), b.Select(b.IsNaN(y), y, one), b.powPositive(size, y))

	whole, halved := b.Equal(b.Trunc(y), y), b.Mul(y, b.Like(y, 0.5))
	odd := b.And(whole, b.NotEqual(b.Trunc(halved), halved))
	power = b.Select(odd, b.CopySign(power, x), power)

	negative := b.And(b.Less(x, b.Like(x, 0)), b.Less(size, infinity))
	power = b.Select(b.AndNot(negative, whole), b.Like(x, math.NaN()), power)
	return b.Select(b.Or(b.Equal(x, one), b.Equal(y, b.Like(y, 0))), one, power)
}

// powPositive is e^(y log x). The product magnifies the logarithm's error, so that is computed with bits to spare.
func (b *Builder) powPositive(x, y Value) Value {
	if x.typ == F32 {
		wide := b.Convert(x, F64)
		return b.Convert(b.Exp(b.Mul(b.Convert(y, F64), b.logEdges(b.joinLog(b.splitLog(wide)), wide))), F32)
	}

	log, logLow := b.preciseLog(x)
	exponent, tail := b.twoProduct(y, b.logEdges(log, x))
	inRange := b.Less(b.Abs(exponent), b.Like(x, -double.expLimits[0]))
	return b.expOfSum(exponent, b.Select(inRange, b.FMA(y, logLow, tail), b.Like(x, 0)))
}
