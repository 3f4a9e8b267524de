package special

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/magneto/magneto/internal/ops"
)

// scaledErfc gives exp(x²) erfc(x), by a continued fraction where the factors would leave the range of floats.
func scaledErfc(x float64) float64 {
	if x < 10 {
		return math.Exp(x*x) * math.Erfc(x)
	}
	fraction := x
	for k := 20.0; k > 0; k-- {
		fraction = x + k/2/fraction
	}
	return 1 / (math.SqrtPi * fraction)
}

func normalCDF(self ops.Value) ops.Value {
	return asFloat(self).Mul(1 / math.Sqrt2).Erf().Add(1).Mul(0.5)
}

func logNormalCDF(x float64) float64 {
	z := x / math.Sqrt2
	if x < -1 {
		return math.Log(scaledErfc(-z)/2) - z*z
	}
	return math.Log1p(-math.Erfc(z) / 2)
}

func normalQuantile(p float64) float64 {
	if !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	return mathext.NormalQuantile(p)
}

func entropy(t *ops.Tracer, self ops.Value) ops.Value {
	x := asFloat(self)
	return x.Lt(0).Where(math.Inf(-1), t.Cast(x.Widen().Xlogy(x.Widen()).Rsub(0), x.DType()))
}
