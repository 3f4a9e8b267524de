package tensor

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Generator is a stream of random numbers. Goroutines may share one. A nil or zero Generator draws from a stream that
// differs in each run of the program. None is fit for secrets.
type Generator struct {
	stream *dense.Generator
}

// NewGenerator returns a generator that draws what PyTorch does on a CPU after torch.manual_seed(seed).
func NewGenerator(seed uint64) *Generator { return &Generator{dense.NewGenerator(seed)} }

// draw runs work with g as the default stream. It is never recorded, so draws keep their order under Compile.
func (g *Generator) draw(name string, work func(*invocation, ops.Builder) ops.Value) *Tensor {
	return produce(name, func(in *invocation) *ops.Tensor {
		c := in.context()
		if g != nil {
			c.Stream = g.stream
		}
		drawn := work(in, c).Tensor()
		if in.recording != nil {
			in.recording.markTransient(drawn)
		}
		return drawn
	})
}

// Rand returns floats that are uniform from 0 up to but not including 1.
func (g *Generator) Rand(dtype DType, shape ...int) *Tensor {
	return g.draw("Rand", func(_ *invocation, b ops.Builder) ops.Value {
		return ops.Rand(b, graph.Ns(shape...), nil, dtype.dense())
	})
}

// Randn returns floats from the normal distribution with mean 0 and variance 1.
func (g *Generator) Randn(dtype DType, shape ...int) *Tensor {
	return g.draw("Randn", func(_ *invocation, b ops.Builder) ops.Value {
		return ops.Randn(b, graph.Ns(shape...), nil, dtype.dense())
	})
}

// RandInt returns [Int64] elements that are uniform from low up to but not including high.
func (g *Generator) RandInt(low, high int, shape ...int) *Tensor {
	return g.draw("RandInt", func(_ *invocation, b ops.Builder) ops.Value {
		return ops.RandintLowGenerator(b, low, high, graph.Ns(shape...))
	})
}

// RandPerm returns the [Int64] numbers from 0 to n-1 in random order.
func (g *Generator) RandPerm(n int) *Tensor {
	return g.draw("RandPerm", func(_ *invocation, b ops.Builder) ops.Value { return ops.Randperm(b, n) })
}

// Multinomial draws count positions from a vector of weights, or from each row of a matrix, each with a chance in
// proportion to its weight. Without replacement no position is drawn twice.
func (g *Generator) Multinomial(weights *Tensor, count int, replacement bool) *Tensor {
	return g.draw("Multinomial", func(in *invocation, b ops.Builder) ops.Value {
		return ops.Bind(b, in.computed(weights)).Detach().Multinomial(count, replacement)
	})
}

// Dropout zeroes each element of t with probability p, and divides the others by 1 - p.
func (g *Generator) Dropout(t *Tensor, p float64) *Tensor {
	mask := g.draw("Dropout", func(in *invocation, b ops.Builder) ops.Value {
		if !(p >= 0 && p <= 1) {
			diag.Raise(diag.Value, "the probability must be between 0 and 1, not %v", p)
		}
		like := in.operand(t)
		layout := ops.PreserveFormat.Like(like.Layout, like.DType)
		return ops.EmptyStrided(b, layout.Sizes, layout.Strides, like.DType).FillInPlace(1).Dropout(p, true)
	})
	return mask.Mul(t)
}
