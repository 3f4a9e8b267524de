package neural

import (
	"math"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// maskShape gives zeros with one element for each part of an input that is dropped as a whole.
type maskShape func(input ops.Value) ops.Value

func elementMask(input ops.Value) ops.Value { return input.Detach().ZerosLike() }

func channelMask(input ops.Value) ops.Value {
	if input.Rank() < 2 {
		diag.Raise(diag.Runtime, "Feature dropout requires at least 2 dimensions in the input")
	}
	return input.NewZeros([]graph.Int{input.Size(0), input.Size(1)}).PerChannel(input.Rank())
}

func dropout(shape maskShape) func(ops.Value, float64, bool) ops.Value {
	return drop(shape, func(input, kept ops.Value, p float64) ops.Value { return input.Mul(kept.DivInPlace(1 - p)) })
}

// alphaDropout drops to where SELU saturates, and then restores the mean and the variance.
func alphaDropout(shape maskShape) func(ops.Value, float64, bool) ops.Value {
	const depth = 1.7580993408473766
	return drop(shape, func(input, kept ops.Value, p float64) ops.Value {
		scale := 1 / math.Sqrt((depth*depth*p+1)*(1-p))
		return input.Mul(kept.Mul(scale)).Add(kept.Add(p - 1).Mul(depth * scale))
	})
}

// drop draws a mask only if the outcome is in doubt.
func drop(shape maskShape, apply func(_, _ ops.Value, p float64) ops.Value) func(ops.Value, float64, bool) ops.Value {
	return func(input ops.Value, p float64, train bool) ops.Value {
		switch {
		case !(p >= 0 && p <= 1):
			diag.Raise(diag.Runtime, "dropout probability has to be between 0 and 1, but got %g", p)
		case p == 0 || !train || input.Layout().IsEmpty():
			return input
		case p == 1:
			return input.Mul(input.NewZeros([]int{}))
		}
		return apply(input, shape(input).BernoulliFloatInPlace(1-p), p)
	}
}

func rrelu(self ops.Value, lower, upper float64, training bool) ops.Value {
	if lower > upper {
		diag.Raise(diag.Runtime, "Lower bound should be less than or equal to the upper bound")
	}
	if !training {
		return self.LeakyRelu((lower + upper) / 2)
	}
	return self.Mul(self.Le(0).Where(elementMask(self).UniformInPlace(lower, upper), 1))
}
