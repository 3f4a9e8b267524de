package number

import "math"

// The C library's pow, exp and log are correctly rounded nearly always, and programs print their results.
// Go's are off by a unit or more in the last place, so these work in twice the precision and round once.

// A wide is the unevaluated sum of two floats, the second far smaller than the first.
type wide struct{ high, low float64 }

var (
	wideLn2    = wide{0.6931471805599453, 2.3190468138462996e-17}
	wideLog2E  = wide{1.4426950408889634, 2.0355273740931033e-17}
	wideLog10E = wide{0.4342944819032518, 1.098319650216765e-17}
)

func exactSum(a, b float64) wide {
	sum := a + b
	part := sum - a
	return wide{sum, (a - (sum - part)) + (b - part)}
}

func (a wide) add(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) mul(b wide) wide {
	product := float64(a.high * b.high) // the conversion forbids fusing
	return exactSum(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}

// wideExp returns e**x as a fraction and a power of two.
func wideExp(x wide) (wide, int) {
	const halvings = 6
	twos := math.Round(x.high / math.Ln2)
	r := x.add(wideLn2.mul(wide{high: -twos})).mul(wide{high: 1.0 / (1 << halvings)})
	h := r.high
	tail := h * h * h * (1.0/6 + h*(1.0/24+h*(1.0/120+h*(1.0/720+h*(1.0/5040+h/40320)))))
	lessOne := r.add(r.mul(r).mul(wide{high: 0.5})).add(wide{high: tail})
	for range halvings {
		lessOne = lessOne.mul(lessOne.add(wide{high: 2}))
	}
	return lessOne.add(wide{high: 1}), int(twos)
}

// wideLog refines Go's logarithm of a positive finite x by one Newton step.
func wideLog(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = fraction*2, twos-1
	}
	guess := math.Log(fraction)
	inverse, scale := wideExp(wide{high: -guess})
	correction := inverse.mul(wide{high: math.Ldexp(fraction, scale)}).add(wide{high: -1})
	return wideLn2.mul(wide{high: float64(twos)}).add(correction.add(wide{high: guess}))
}

// expRange bounds the arguments whose exponential is neither zero nor infinite.
const expRange = 750

// Exp returns e**x.
func Exp(x float64) float64 {
	if !(math.Abs(x) < expRange) {
		return math.Exp(x)
	}
	fraction, twos := wideExp(wide{high: x})
	return math.Ldexp(fraction.high, twos)
}

func scaledLog(x float64, scale wide) float64 {
	if x <= 0 || !IsFinite(x) {
		return math.Log(x)
	}
	return wideLog(x).mul(scale).high
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return scaledLog(x, wide{high: 1}) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return scaledLog(x, wideLog2E) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return scaledLog(x, wideLog10E) }

// FloatPow returns x**y, with the special cases of C's pow.
func FloatPow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 0 || y == 0.5 || !IsFinite(x) || !IsFinite(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	}
	logarithm := wideLog(math.Abs(x))
	if math.Abs(logarithm.high*y) >= expRange {
		return math.Pow(x, y)
	}
	fraction, twos := wideExp(logarithm.mul(wide{high: y}))
	result := math.Ldexp(fraction.high, twos)
	if x < 0 && math.Mod(y, 2) != 0 {
		return -result
	}
	return result
}

// Sin returns the sine.
func Sin(x float64) float64 { return sinusoid(x, 0, math.Sin) }

// Cos returns the cosine.
func Cos(x float64) float64 { return sinusoid(x, 1, math.Cos) }

// sinusoid returns the sine of x plus some quarter turns. Arguments too large to reduce here go to fallback.
func sinusoid(x float64, quarters int, fallback func(float64) float64) float64 {
	if x == 0 || !(math.Abs(x) < 1e9) {
		return fallback(x)
	}
	turns := math.Round(x / (math.Pi / 2))
	r := wide{high: x}
	for _, part := range [...]float64{1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33} {
		r = r.add(wide{high: part}.mul(wide{high: -turns}))
	}
	quarters += int(turns)
	term, power := r, 1
	if quarters&1 == 1 {
		term, power = wide{high: 1}, 0
	}
	sum, square := term, r.mul(r)
	for ; power < 22; power += 2 {
		term = term.mul(square).div(-float64((power + 1) * (power + 2)))
		sum = sum.add(term)
	}
	if quarters&2 == 2 {
		return -sum.high
	}
	return sum.high
}

func (a wide) div(b float64) wide {
	quotient := a.high / b
	return exactSum(quotient, (math.FMA(-quotient, b, a.high)+a.low)/b)
}

// Hypot returns the length of a vector.
func Hypot(coordinates ...float64) float64 {
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if !(largest > 0) {
		return largest
	}
	_, twos := math.Frexp(largest)
	var squares wide
	for _, x := range coordinates {
		scaled := wide{high: math.Ldexp(x, -twos)}
		squares = squares.add(scaled.mul(scaled))
	}
	root := math.Sqrt(squares.high)
	return math.Ldexp(root+(math.FMA(-root, root, squares.high)+squares.low)/(2*root), twos)
}
