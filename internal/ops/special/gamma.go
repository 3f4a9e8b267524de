package special

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

func logGamma(x float64) float64 {
	logarithm, _ := math.Lgamma(x)
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	return logarithm
}

func multivariateLogGamma(self ops.Value, dimensions int) ops.Value {
	if dimensions < 1 {
		diag.Raise(diag.Runtime, "p has to be greater than or equal to 1")
	}
	x := asFloat(self)
	halves := ops.Arange(self.Builder(), dimensions, x.DType()).Div(2)
	constant := float64(dimensions*(dimensions-1)) * math.Log(math.Pi) / 4
	return x.Unsqueeze(-1).Sub(halves).Lgamma().Sum(-1).Add(constant)
}

// bernoulli holds the Bernoulli numbers B2, B4 and so on, which the asymptotic series are made of.
var bernoulli = [...]float64{1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510}

// asymptotic is the argument from which those series are exact to rounding.
const asymptotic = 12

func digamma(x float64) float64 {
	switch {
	case x == 0:
		return math.Copysign(math.Inf(1), -x)
	case x < 0 && x == math.Floor(x):
		return math.NaN()
	case x < 0:
		return digamma(1-x) - math.Pi/math.Tan(math.Pi*math.Mod(x, 1))
	}
	total := 0.0
	for ; x < asymptotic; x++ {
		total -= 1 / x
	}
	power := 1.0
	for i, number := range bernoulli {
		power /= x * x
		total -= number * power / float64(2*i+2)
	}
	return total + math.Log(x) - 0.5/x
}

func polygamma(t *ops.Tracer, order int, self ops.Value) ops.Value {
	if order < 0 {
		diag.Raise(diag.Runtime, "polygamma(n, x) does not support negative n.")
	}
	if order == 0 {
		return self.Digamma()
	}
	n := float64(order)
	factor := -math.Pow(-1, n) * math.Gamma(n+1)
	return unary("polygamma", func(x float64) float64 { return factor * zeta(n+1, x) })(t, self)
}

// zeta is Hurwitz's: the sum of (q+k)^-s over k from 0. The Euler-Maclaurin formula gives the tail.
func zeta(s, q float64) float64 {
	switch {
	case s == 1 || s > 1 && q <= 0 && q == math.Floor(q):
		return math.Inf(1)
	case !(s > 1) || q < 0 && s != math.Floor(s):
		return math.NaN()
	case q < -asymptotic:
		// The terms with a negative base are a stretch of another such sum.
		part := q - math.Floor(q)
		return zeta(s, part) + math.Pow(-1, s)*(zeta(s, 1-part)-zeta(s, 1-q))
	}
	total := 0.0
	for count := 0; count < asymptotic || q < asymptotic; count++ {
		total += math.Pow(q, -s)
		q++
	}
	term := math.Pow(q, -s)
	total += math.Pow(q, 1-s)/(s-1) + term/2
	term *= s / q / 2
	for i := 0; i < len(bernoulli) && term != 0 && !math.IsInf(s, 1); i++ {
		total += bernoulli[i] * term
		k := float64(2 * i)
		term *= (s + k + 1) * (s + k + 2) / (q * q * (k + 3) * (k + 4))
	}
	return total
}

// lowerGammaLimit gives the regularised incomplete gamma function at and beyond the edges of its domain.
func lowerGammaLimit(a, x float64) (limit float64, isEdge bool) {
	endless, far := math.IsInf(a, 1), math.IsInf(x, 1)
	switch {
	case !(a >= 0 && x >= 0) || a == 0 && x == 0 || endless && far:
		return math.NaN(), true
	case a == 0 || far:
		return 1, true
	}
	return 0, x == 0 || endless
}

func lowerGamma(a, x float64) float64 {
	if limit, isEdge := lowerGammaLimit(a, x); isEdge {
		return limit
	}
	return mathext.GammaIncReg(a, x)
}

func upperGamma(a, x float64) float64 {
	if limit, isEdge := lowerGammaLimit(a, x); isEdge {
		return 1 - limit
	}
	return mathext.GammaIncRegComp(a, x)
}

func gammaDensity(a, x ops.Value) ops.Value {
	return x.Log().Mul(a.Sub(1)).Sub(x).Sub(a.Lgamma()).Exp()
}
