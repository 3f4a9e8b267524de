package kernel

import "math"

// format describes a floating-point type to the elementary functions. The polynomials are minimax fits, found with
// the Remez exchange, and are listed from the constant term up.
type format struct {
	fraction int // bits
	bias     int // of the exponent

	ln2    [2]float64 // as a sum of ever smaller parts
	halfPi [3]float64

	expLimits [2]float64 // beyond these, exp is 0 and infinity
	exp       []float64  // (e^r - 1 - r) / r^2, for |r| <= ln(2)/2
	sin       []float64  // (sin(r)/r - 1) / r^2 in r^2, for |r| <= pi/4
	cos       []float64  // (cos(r) - 1 + r^2/2) / r^4 in r^2
	trigLimit float64    // up to which halfPi is precise enough
	erf       []float64  // erf(x)/x - 1 in x^2, for |x| <= 1
}

var (
	single = format{
		fraction:  23,
		bias:      127,
		ln2:       [2]float64{0x1.62e43p-1, -0x1.05c61p-29},
		halfPi:    [3]float64{0x1.921fb6p0, -0x1.777a5cp-25, -0x1.ee59dap-50},
		expLimits: [2]float64{-104, 89},
		exp:       []float64{0.5, 0.16666545, 0.0416662879, 0.0083664069, 0.00139461074},
		sin:       []float64{-0.166666552, 0.00833215937, -0.000195137778},
		cos:       []float64{0.0416666456, -0.00138873165, 2.443222e-05},
		trigLimit: 0x1p16,
		erf:       []float64{0.128379121, -0.376123548, 0.112804115, -0.0267177075, 0.00492479, -0.000566015486},
	}

	double = format{
		fraction:  52,
		bias:      1023,
		ln2:       [2]float64{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56},
		halfPi:    [3]float64{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110},
		expLimits: [2]float64{-746, 710},
		exp: []float64{
			0.5000000000000004, 0.16666666666666685, 0.041666666666581434, 0.008333333333315452,
			0.0013888888930398476, 0.00019841269901352878, 2.4801506396739447e-05, 2.755722930993839e-06,
			2.7625669626290965e-07, 2.511408340576433e-08,
		},
		sin: []float64{
			-0.16666666666666635, 0.00833333333332276, -0.00019841269829822398, 2.7557313634256244e-06,
			-2.5050741761498403e-08, 1.5895514218995692e-10,
		},
		cos: []float64{
			0.0416666666666666, -0.0013888888888874589, 2.4801587289553914e-05, -2.755731432491016e-07,
			2.0875714327906808e-09, -1.1358962333091275e-11,
		},
		trigLimit: 0x1p40,
		erf: []float64{
			0.12837916709551256, -0.3761263890318355, 0.11283791670945248, -0.026866170643275577,
			0.0052239776074193564, -0.0008548325989543265, 0.00012055295316968232, -1.4924744612571564e-05,
			1.6447517227487654e-06, -1.620917360592777e-07, 1.3722970522541857e-08, -7.801184954702158e-10,
		},
	}
)

func (b *Builder) formatOf(x Value) *format {
	if x.typ == F32 {
		return &single
	}
	b.expect(x, F64)
	return &double
}

// rounder is a number that rounds what is added to it, and then has that integer in its low bits.
func (f *format) rounder() float64 { return math.Ldexp(1.5, f.fraction) }

func (f *format) leastNormal() float64 { return math.Ldexp(1, 1-f.bias) }

// polynomial evaluates coefficients[0] + coefficients[1]*x + ...
func (b *Builder) polynomial(x Value, coefficients []float64) Value {
	last := len(coefficients) - 1
	sum := b.Like(x, coefficients[last])
	for i := last - 1; i >= 0; i-- {
		sum = b.FMA(sum, x, b.Like(x, coefficients[i]))
	}
	return sum
}

// clamp keeps a NaN.
func (b *Builder) clamp(x Value, low, high float64) Value {
	return b.RawMax(b.Like(x, low), b.RawMin(b.Like(x, high), x))
}

// toExponent makes the float whose exponent field is the low bits of bits.
func (b *Builder) toExponent(bits Value, t Type) Value {
	shift := b.formatOf(Value{typ: t}).fraction
	return b.Bitcast(b.Shl(b.Bitcast(bits, t.Integer()), b.Const(t.Integer(), float64(shift))), t)
}

// twoSum returns x + y rounded, and exactly what the rounding lost.
func (b *Builder) twoSum(x, y Value) (sum, lost Value) {
	sum = b.Add(x, y)
	part := b.Sub(sum, x)
	return sum, b.Add(b.Sub(x, b.Sub(sum, part)), b.Sub(y, part))
}

// twoProduct returns x * y rounded, and exactly what the rounding lost.
func (b *Builder) twoProduct(x, y Value) (product, lost Value) {
	product = b.Mul(x, y)
	return product, b.FMA(x, y, b.Neg(product))
}
