package random

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// drawEach gives a float64 draw for each element of the parameters, which are broadcast.
func drawEach(
	t *ops.Tracer, name string, g *dense.Generator, next func(g *dense.Generator, at []float64) float64,
	parameters ...ops.Value,
) ops.Value {
	requireFloat(name, parameters[0])
	parameters = ops.Map(ops.BroadcastTensors(t, parameters), func(v ops.Value) ops.Value {
		return t.Pack(v, dense.Float64)
	})
	return draw(t, name, g, ops.Like(parameters[0]), func(g *dense.Generator, out dense.View, in []dense.View) {
		ops.FillFrom(in, out, func(at []float64) float64 { return next(g, at) })
	}, parameters...)
}

func smallestNormal(dtype dense.DType) float64 {
	if dtype == dense.Float64 {
		return 0x1p-1022
	}
	return 0x1p-126
}

func standardGamma(t *ops.Tracer, shapes ops.Value, g *dense.Generator) ops.Value {
	return t.Pack(drawEach(t, "gamma", g, nextGamma, shapes).ClampMin(smallestNormal(shapes.DType())), shapes.DType())
}

// dirichlet keeps its draws inside the open simplex.
func dirichlet(t *ops.Tracer, shapes ops.Value, g *dense.Generator) ops.Value {
	gammas := drawEach(t, "dirichlet", g, nextGamma, shapes).ClampMin(smallestNormal(dense.Float64))
	shares := t.Pack(gammas.Div(gammas.Sum(-1, true)), shapes.DType()).ClampMin(smallestNormal(shapes.DType()))
	return shares.Minimum(shares.NewOnes([]int{}).Nextafter(shares.NewZeros([]int{})))
}

func dirichletDrift(shapes, shares ops.Value) ops.Value {
	return shapes.BetaDrift(shapes.Sum(-1, true).Sub(shapes), shares)
}

// dirichletTangent takes what each share gains from all of them, in proportion.
func dirichletTangent(gains, shares ops.Value) ops.Value {
	return gains.Sub(shares.Mul(gains.Sum(-1, true)))
}

// nextGamma is the method of Marsaglia and Tsang.
func nextGamma(g *dense.Generator, at []float64) float64 {
	shape, scale := at[0], 1.0
	switch {
	case shape == 0 || math.IsInf(shape, 1):
		return shape
	case !(shape > 0):
		return math.NaN()
	case shape < 1:
		scale = math.Pow(1-g.Float64(), 1/shape)
		shape++
	}
	d := shape - 1.0/3
	for {
		x := g.Normal(0, 1)
		root := 1 + x/math.Sqrt(9*d)
		if root <= 0 {
			continue
		}
		cube, u := root*root*root, 1-g.Float64()
		if u < 1-0.0331*x*x*x*x || math.Log(u) < x*x/2+d*(1-cube+math.Log(cube)) {
			return scale * d * cube
		}
	}
}

// fewEvents is the mean below which events are drawn one at a time. Above it, Hörmann's transformed rejection serves.
const fewEvents = 10

func poisson(t *ops.Tracer, rates ops.Value, g *dense.Generator) ops.Value {
	rates = rates.Checked(rates.Ge(0), "invalid Poisson rate, expected rate to be non-negative")
	return t.Pack(drawEach(t, "poisson_cpu", g, nextPoisson, rates), rates.DType())
}

func nextPoisson(g *dense.Generator, at []float64) float64 {
	rate := at[0]
	if !(rate > 0) || math.IsInf(rate, 1) {
		return rate
	}
	if rate < fewEvents {
		count := 0.0
		for product, limit := g.Float64(), math.Exp(-rate); product > limit; product *= g.Float64() {
			count++
		}
		return count
	}
	b := 0.931 + 2.53*math.Sqrt(rate)
	h := hat{a: -0.059 + 0.02483*b, b: b, center: rate + 0.43, sure: 0.9277 - 3.6224/(b-2)}
	return h.draw(g.Float64, 1.1239+1.1328/(b-3.4), func(k float64) float64 {
		return k*math.Log(rate) - rate - logFactorial(k)
	})
}

// hat is a curve over a distribution of counts, which is easy to draw from.
type hat struct {
	a, b, center float64
	// sure is the height up to which the middle of the curve surely lies under the distribution.
	sure float64
}

func (h hat) draw(uniform func() float64, height float64, logMass func(count float64) float64) float64 {
	for {
		u, v := uniform()-0.5, uniform()
		margin := 0.5 - math.Abs(u)
		count := math.Floor((2*h.a/margin+h.b)*u + h.center)
		if margin >= 0.07 && v <= h.sure {
			return count
		}
		if count >= 0 && math.Log(v*height/(h.a/(margin*margin)+h.b)) <= logMass(count) {
			return count
		}
	}
}

func logFactorial(n float64) float64 {
	logarithm, _ := math.Lgamma(n + 1)
	return logarithm
}

func binomial(t *ops.Tracer, trials, chances ops.Value, g *dense.Generator) ops.Value {
	return t.Pack(drawEach(t, "binomial_cpu", g, func(g *dense.Generator, at []float64) float64 {
		return nextBinomial(g.Float64, at[0], at[1])
	}, trials, chances), trials.DType())
}

func nextBinomial(uniform func() float64, n, p float64) float64 {
	switch {
	case n <= 0 || p <= 0:
		return 0
	case p >= 1:
		return n
	case !(n*p < math.Inf(1)):
		return math.NaN()
	case p > 0.5:
		return n - nextBinomial(uniform, n, 1-p)
	case n*p < fewEvents:
		count := -1.0
		for waited := 0.0; waited <= n; count++ {
			waited += math.Ceil(math.Log(uniform()) / math.Log1p(-p))
		}
		return count
	}
	deviation, mode := math.Sqrt(n*p*(1-p)), math.Floor((n+1)*p)
	b := 1.15 + 2.53*deviation
	h := hat{a: -0.0873 + 0.0248*b + 0.01*p, b: b, center: n*p + 0.5, sure: 0.92 - 4.2/b}
	logMass := func(k float64) float64 { return k*math.Log(p/(1-p)) - logFactorial(k) - logFactorial(n-k) }
	return h.draw(uniform, (2.83+5.1/b)*deviation, func(k float64) float64 { return logMass(k) - logMass(mode) })
}
