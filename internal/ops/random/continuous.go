package random

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func uniform(t *ops.Tracer, self ops.Value, from, to float64, g *dense.Generator) ops.Value {
	requireFloat("check_uniform_bounds", self)
	require(from <= to, "uniform_ expects to return a [from, to) range, but found from=%v > to=%v", from, to)
	require(max(-from, to, to-from) <= ops.Largest(self.DType()),
		"uniform_ expects from, to and to-from to fit in %v, but found to=%v and from=%v", self.DType(), to, from)
	return overwrite(t, "uniform", g, self, func(g *dense.Generator, out dense.View, _ []dense.View) {
		g.FillUniform(out, from, to)
	})
}

func normal(t *ops.Tracer, self ops.Value, mean, deviation float64, g *dense.Generator) ops.Value {
	requireFloat("normal_kernel_cpu", self)
	require(deviation >= 0, "normal expects std >= 0.0, but found std %v", deviation)
	if !self.Layout().IsContiguous() {
		return sample(t, "normal", g, self, func(g *dense.Generator) float64 { return g.Normal(mean, deviation) })
	}
	return overwrite(t, "normal", g, self, func(g *dense.Generator, out dense.View, _ []dense.View) {
		g.FillNormal(out, mean, deviation)
	})
}

func logNormal(t *ops.Tracer, self ops.Value, mean, deviation float64, g *dense.Generator) ops.Value {
	requireFloat("log_normal_cpu", self)
	require(deviation > 0, "log_normal_ expects std > 0.0, but found std=%v", deviation)
	return sample(t, "log_normal", g, self, func(g *dense.Generator) float64 { return math.Exp(g.Normal(mean, deviation)) })
}

func exponential(t *ops.Tracer, self ops.Value, rate float64, g *dense.Generator) ops.Value {
	require(self.DType().IsFloat(), "Exponential distribution is a continuous probability distribution. "+
		"dtype must be a floating point but you specified %s", self.DType().ATenName())
	require(rate > 0, "exponential_ expects lambda > 0.0, but found lambda=%v", rate)
	return sample(t, "exponential", g, self, func(g *dense.Generator) float64 { return -1 / rate * math.Log1p(-g.Float64()) })
}

func cauchy(t *ops.Tracer, self ops.Value, median, width float64, g *dense.Generator) ops.Value {
	requireFloat("cauchy_cpu", self)
	require(width > 0, "cauchy_ expects sigma > 0.0, but found sigma=%v", width)
	return sample(t, "cauchy", g, self, func(g *dense.Generator) float64 {
		return median + width*math.Tan(math.Pi*(g.Float64()-0.5))
	})
}

func rand(b ops.Builder, sizes []graph.Int, g *dense.Generator, dtype dense.DType) ops.Value {
	return ops.Empty(b, sizes, dtype).UniformInPlace(0, 1, g)
}

func randLike(self ops.Value, g *dense.Generator, dtype dense.DType, format ops.MemoryFormat) ops.Value {
	return self.EmptyLike(dtype, format).UniformInPlace(0, 1, g)
}

func randn(b ops.Builder, sizes []graph.Int, g *dense.Generator, dtype dense.DType) ops.Value {
	return newNormal(b, 0, 1, sizes, g, dtype)
}

func randnLike(self ops.Value, g *dense.Generator, dtype dense.DType, format ops.MemoryFormat) ops.Value {
	return self.EmptyLike(dtype, format).NormalInPlace(0, 1, g)
}

func newNormal(b ops.Builder, mean, deviation float64, sizes []graph.Int, g *dense.Generator, dtype dense.DType) ops.Value {
	return ops.Empty(b, sizes, dtype).NormalInPlace(mean, deviation, g)
}

func normalEach(t *ops.Tracer, mean, deviation ops.Value, g *dense.Generator) ops.Value {
	if mean.IsNumber() && deviation.IsNumber() {
		diag.Raise(diag.Type, "normal() needs a size when mean and std are both numbers")
	}
	sizes, dtype := ops.BroadcastSizes(mean.Sizes(), deviation.Sizes()), ops.ResultType(mean, deviation)
	if number, ok := deviation.AsNumber(); ok {
		return newNormal(t, 0, number.Float(), sizes, g, dtype).Add(mean)
	}
	deviation = deviation.Checked(deviation.Ge(0), "normal expects all elements of std >= 0.0")
	return randn(t, sizes, g, dtype).Mul(deviation).Add(mean)
}
