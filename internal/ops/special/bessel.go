package special

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/magneto/magneto/internal/ops"
)

// order is 0 or 1, of a modified Bessel function.
type order float64

const negligible = 1e-17

// scaledI gives exp(-|x|) I(x): by its power series, whose terms all have one sign, or by the asymptotic one.
func (n order) scaledI(x float64) float64 {
	v, size, total := float64(n), math.Abs(x), 1.0
	if size < 25 {
		for k, term := 1.0, 1.0; term > negligible*total; k++ {
			term *= x * x / (4 * k * (k + v))
			total += term
		}
		return total * math.Pow(x/2, v) * math.Exp(-size)
	}
	for k, term := 1.0, 1.0; math.Abs(term) > negligible; k++ {
		term *= ((2*k-1)*(2*k-1) - 4*v*v) / (8 * k * size)
		total += term
	}
	return total * math.Pow(math.Copysign(1, x), v) / math.Sqrt(2*math.Pi*size)
}

func (n order) plainI(x float64) float64 { return n.scaledI(x) * math.Exp(math.Abs(x)) }

// scaledK gives exp(x) K(x), the integral of exp(x - x cosh t) cosh(nt). On it the trapezoid rule converges at once.
func (n order) scaledK(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(1)
	case math.IsInf(x, 1):
		return 0
	case !(x > 0):
		return math.NaN()
	}
	step, total := min(0.2, 0.4/math.Sqrt(x)), 0.5
	for t, term := step, 1.0; term > negligible*total; t += step {
		half := math.Sinh(t / 2)
		term = math.Exp(-2*x*half*half) * math.Cosh(float64(n)*t)
		total += term
	}
	return total * step
}

func (n order) plainK(x float64) float64 { return n.scaledK(x) * math.Exp(-x) }

// firstOrderSlope gives the derivative of I1 from I0 and I1, scaled alike. Its limit at 0 is a half.
func firstOrderSlope(x, zeroth, first ops.Value) ops.Value {
	origin := x.Eq(0)
	return origin.Where(0.5, zeroth.Sub(first.Div(x.MaskedFill(origin, 1))))
}

func sphericalJ0(x float64) float64 {
	switch {
	case x == 0:
		return 1
	case math.IsInf(x, 0):
		return 0
	}
	return math.Sin(x) / x
}

func airyAi(x float64) float64 {
	const vanishing = 104
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return math.NaN()
	case x > vanishing:
		return 0
	}
	return real(mathext.AiryAi(complex(x, 0)))
}
