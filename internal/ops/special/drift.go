package special

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/magneto/magneto/internal/ops"
)

// A draw drifts with its distribution's parameter so that its quantile stays: by -(dF/dparameter) / density.

// slope differentiates a smooth function of a positive parameter by central differences of fourth order.
func slope(f func(float64) float64, at float64) float64 {
	step := min(at, math.Sqrt(at)) / 512
	return (8*(f(at+step)-f(at-step)) - f(at+2*step) + f(at-2*step)) / (12 * step)
}

func gammaDrift(shape, x float64) float64 {
	// The smaller tail has the more digits.
	change := slope(func(a float64) float64 {
		if x < shape {
			return -lowerGamma(a, x)
		}
		return upperGamma(a, x)
	}, shape)
	return change / math.Exp((shape-1)*math.Log(x)-x-logGamma(shape))
}

// betaDrift gives the drift of a Beta draw x with its first parameter, divided by 1-x.
func betaDrift(t *ops.Tracer, first, second, draw ops.Value) ops.Value {
	return apply(t, "beta_drift", func(at []float64) float64 {
		alpha, beta, x := at[0], at[1], at[2]
		if !(alpha > 0 && beta > 0 && x > 0 && x < 1) {
			return 0
		}
		change := slope(func(a float64) float64 {
			if x < alpha/(alpha+beta) {
				return -mathext.RegIncBeta(a, beta, x)
			}
			return mathext.RegIncBeta(beta, a, 1-x)
		}, alpha)
		return change / math.Exp((alpha-1)*math.Log(x)+beta*math.Log1p(-x)-mathext.Lbeta(alpha, beta))
	}, first, second, draw)
}
