package random

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func uniform(t *ops.Tracer, self ops.Value, from, to float64, g *dense.Generator) ops.Value {
	if self.DType().IsComplex() {
		uniform(t, self.ViewAsReal(), from, to, g)
		return self
	}
	requireFloat("check_uniform_bounds", self)
	require(from <= to, "uniform_ expects to return a [from, to) range, but found from=%v > to=%v", from, to)
	require(max(-from, to, to-from) <= ops.Largest(self.DType()),
		"uniform_ expects from, to and to-from to fit in %v, but found to=%v and from=%v", self.DType(), to, from)

	layout := ops.PreserveFormat.Like(self.Layout(), self.DType().Wide())
	drawn := t.Cast(draw(t, "uniform", g, layout, func(g *dense.Generator, out dense.View, _ []dense.View) {
		fillUniform(g, out, from, to)
	}), self.DType())
	// Rounding can reach the bound that is excluded.
	t.Assign(self, drawn.Eq(to).Where(from, drawn))
	return self
}

func fillUniform(g *dense.Generator, out dense.View, from, to float64) {
	if out.DType == dense.Float32 {
		transform(g, uniformKernel(), dense.Flat[uint32](out), float32(to)-float32(from), float32(from))
		return
	}
	elements := dense.Flat[float64](out)
	for i := range elements {
		elements[i] = math.FMA(g.Float64(), to-from, from)
	}
}

func normal(t *ops.Tracer, self ops.Value, mean, deviation float64, g *dense.Generator) ops.Value {
	if self.DType().IsComplex() {
		normal(t, self.ViewAsReal(), mean, deviation/math.Sqrt2, g)
		return self
	}
	requireFloat("normal_kernel_cpu", self)
	require(deviation >= 0, "normal expects std >= 0.0, but found std %v", deviation)
	if !self.Layout().IsContiguous() || self.Numel().Lt(graph.N(normalBlock)) {
		return sample(t, "normal", g, self, func(g *dense.Generator) float64 { return g.Normal(mean, deviation) })
	}

	narrow := self.DType().Size() == 2
	fill := func(g *dense.Generator, out dense.View, _ []dense.View) {
		count := out.Len()
		whole := count - count%normalBlock
		fillNormal(g, out, 0, whole, mean, deviation)
		if whole == count {
			return
		}
		// PyTorch spends draws on the part of a block that is left, and then redraws the last whole block's worth.
		if !narrow {
			g.Words(make([]uint32, (count-whole)*out.DType.Size()/4))
		}
		fillNormal(g, out, count-normalBlock, count, mean, deviation)
	}
	t.Assign(self, draw(t, "normal", g, graph.Contiguous(self.DType().Wide(), self.Sizes()), fill))
	return self
}

// fillNormal draws whole blocks into the elements from start to end.
func fillNormal(g *dense.Generator, out dense.View, start, end int, mean, deviation float64) {
	if out.DType == dense.Float32 {
		transform(g, normalKernel(), dense.Flat[uint32](out)[start:end], float32(deviation), float32(mean))
		return
	}
	for block := range slices.Chunk(dense.Flat[float64](out)[start:end], normalBlock) {
		for i := range block {
			block[i] = g.Float64()
		}
		first, second := block[:normalBlock/2], block[normalBlock/2:]
		for i := range first {
			radius := math.Sqrt(-2 * math.Log(1-first[i]))
			sin, cos := math.Sincos(2 * math.Pi * second[i])
			first[i], second[i] = math.FMA(radius*cos, deviation, mean), math.FMA(radius*sin, deviation, mean)
		}
	}
}

func logNormal(t *ops.Tracer, self ops.Value, mean, deviation float64, g *dense.Generator) ops.Value {
	requireFloat("log_normal_cpu", self)
	require(deviation > 0, "log_normal_ expects std > 0.0, but found std=%v", deviation)
	return sample(t, "log_normal", g, self, func(g *dense.Generator) float64 {
		return math.Exp(g.Normal(mean, deviation))
	})
}

func exponential(t *ops.Tracer, self ops.Value, rate float64, g *dense.Generator) ops.Value {
	require(self.DType().IsFloat(), "Exponential distribution is a continuous probability distribution. "+
		"dtype must be a floating point but you specified %s", self.DType().ATenName())
	require(rate > 0, "exponential_ expects lambda > 0.0, but found lambda=%v", rate)
	return sample(t, "exponential", g, self, func(g *dense.Generator) float64 {
		return -1 / rate * math.Log1p(-g.Float64())
	})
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

func newNormal(
	b ops.Builder, mean, deviation float64, sizes []graph.Int, g *dense.Generator, dtype dense.DType,
) ops.Value {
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
