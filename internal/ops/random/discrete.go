package random

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func bernoulliAll(t *ops.Tracer, self ops.Value, p float64, g *dense.Generator) ops.Value {
	require(p >= 0 && p <= 1, "bernoulli_ expects p to be in [0, 1], but got p=%v", p)
	layout := ops.PreserveFormat.Like(self.Layout(), dense.Bool)
	t.Assign(self, draw(t, "bernoulli", g, layout, func(g *dense.Generator, out dense.View, _ []dense.View) {
		// Comparing the 53 bits of each Float64 as an integer saves converting them.
		var words [1024]uint32
		limit := uint64(math.Ceil(p * (1 << 53)))
		for outcomes := range slices.Chunk(dense.Flat[bool](out), len(words)/2) {
			g.Words(words[:2*len(outcomes)])
			for i := range outcomes {
				outcomes[i] = (uint64(words[2*i])<<32|uint64(words[2*i+1]))%(1<<53) < limit
			}
		}
	}))
	return self
}

func bernoulliEach(t *ops.Tracer, self, p ops.Value, g *dense.Generator) ops.Value {
	requireFloat("bernoulli_tensor_cpu_p_", p)
	p = p.Checked(p.Ge(0).LogicalAnd(p.Le(1)), "Expected p_in >= 0 && p_in <= 1 to be true, but got false.")
	dtype := p.DType().Wide()
	t.Assign(self, randLike(self, g, dtype, ops.PreserveFormat).Lt(t.Cast(p, dtype).ExpandAs(self)))
	return self
}

func bernoulli(self ops.Value, g *dense.Generator) ops.Value {
	return self.NewEmpty(self.Sizes()).BernoulliInPlace(self.Detach(), g)
}

func bernoulliLike(self ops.Value, p float64, g *dense.Generator) ops.Value {
	return self.NewEmpty(self.Sizes()).BernoulliFloatInPlace(p, g)
}

func geometric(t *ops.Tracer, self ops.Value, p float64, g *dense.Generator) ops.Value {
	require(p > 0 && p < 1, "geometric_ expects p to be in (0, 1), but got p=%v", p)
	return sample(t, "geometric", g, self, func(g *dense.Generator) float64 {
		return math.Ceil(math.Log(g.Float64()) / math.Log1p(-p))
	})
}

// lastInteger gives the greatest integer up to which a dtype holds them all.
func lastInteger(dtype dense.DType) int {
	digits := map[dense.DType]int{dense.Float16: 11, dense.BFloat16: 8, dense.Float32: 24, dense.Float64: 53}
	switch {
	case dtype.IsFloat():
		return 1 << digits[dtype]
	case dtype.Size() == 8:
		return math.MaxInt64
	}
	return int(ops.Largest(dtype))
}

// integers fills self from the count integers that start at first. A count of 0 stands for 2^64.
// A wide draw takes two words of the stream.
func integers(t *ops.Tracer, self ops.Value, first int, count uint64, wide bool, g *dense.Generator) ops.Value {
	return overwrite(t, "random", g, self, func(g *dense.Generator, out dense.View, _ []dense.View) {
		for i := range out.Len() {
			word := uint64(g.Uint32())
			if wide {
				word = word<<32 | uint64(g.Uint32())
			}
			if count != 0 {
				word = word%count + uint64(first)
			}
			out.SetInt(out.Offset+i, int64(word))
		}
	})
}

func anyInteger(t *ops.Tracer, self ops.Value, g *dense.Generator) ops.Value {
	return integers(t, self, 0, uint64(lastInteger(self.DType()))+1, self.DType().Size() == 8, g)
}

func integerBelow(self ops.Value, limit int, g *dense.Generator) ops.Value {
	return self.RandomFromInPlace(0, limit, g)
}

func integerBetween(t *ops.Tracer, self ops.Value, first int, limit ops.Option[int], g *dense.Generator) ops.Value {
	dtype := self.DType()
	last := lastInteger(dtype)
	if limit.Given {
		last = limit.Value - 1
	}
	require(first <= last && limit.Or(0) != math.MinInt64,
		"random_ expects 'from' to be less than 'to', but got from=%d >= to=%d", first, last+1)
	require(float64(first) >= ops.Lowest(dtype), "from is out of bounds for %v", dtype)
	require(float64(last) <= ops.Largest(dtype), "to - 1 is out of bounds for %v", dtype)
	count := uint64(last-first) + 1
	return integers(t, self, first, count, count == 0 || count >= 1<<28, g)
}

func randint(b ops.Builder, low, high graph.Int, sizes []graph.Int, g *dense.Generator, dtype dense.DType) ops.Value {
	return ops.Empty(b, sizes, cmp.Or(dtype, dense.Int64)).RandomFromInPlace(low.Value(), high, g)
}

func randintBelow(b ops.Builder, high graph.Int, sizes []graph.Int, g *dense.Generator, dtype dense.DType) ops.Value {
	return randint(b, graph.N(0), high, sizes, g, dtype)
}

func randintLike(
	self ops.Value, low, high graph.Int, g *dense.Generator, dtype dense.DType, format ops.MemoryFormat,
) ops.Value {
	return self.EmptyLike(dtype, format).RandomFromInPlace(low.Value(), high, g)
}

func randintLikeBelow(
	self ops.Value, high graph.Int, g *dense.Generator, dtype dense.DType, format ops.MemoryFormat,
) ops.Value {
	return randintLike(self, graph.N(0), high, g, dtype, format)
}

func randperm(t *ops.Tracer, n graph.Int, g *dense.Generator, dtype dense.DType) ops.Value {
	dtype = cmp.Or(dtype, dense.Int64)
	require(n.Ge(graph.N(0)), "n must be non-negative, got%d", n.Hint())
	require(n.Sub(graph.N(1)).Le(graph.N(lastInteger(dtype))), "n is too large for result tensor type: '%v'", dtype)
	shuffle := func(g *dense.Generator, out dense.View, _ []dense.View) {
		order := dense.Flat[int64](out)
		for i := range order {
			order[i] = int64(i)
		}
		for i := range len(order) - 1 {
			other := i + int(g.Uint32())%(len(order)-i)
			order[i], order[other] = order[other], order[i]
		}
	}
	return t.Cast(draw(t, "randperm", g, graph.Contiguous(dense.Int64, []graph.Int{n}), shuffle), dtype)
}
