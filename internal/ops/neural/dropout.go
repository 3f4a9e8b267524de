package neural

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func dropout(input ops.Value, p float64, train bool) ops.Value {
	return drop(input, p, train, func() ops.Value { return input.Detach().ZerosLike() })
}

// featureDropout drops whole channels.
func featureDropout(input ops.Value, p float64, train bool) ops.Value {
	return drop(input, p, train, func() ops.Value {
		if input.Rank() < 2 {
			diag.Raise(diag.Runtime, "Feature dropout requires at least 2 dimensions in the input")
		}
		return input.NewZeros([]graph.Int{input.Size(0), input.Size(1)}).PerChannel(input.Rank())
	})
}

// drop draws once for each element of a mask, and only if the outcome is in doubt.
func drop(input ops.Value, p float64, train bool, newMask func() ops.Value) ops.Value {
	switch {
	case !(p >= 0 && p <= 1):
		diag.Raise(diag.Runtime, "dropout probability has to be between 0 and 1, but got %g", p)
	case p == 0 || !train || input.Layout().IsEmpty():
		return input
	case p == 1:
		return input.Mul(input.NewZeros([]int{}))
	}
	return input.Mul(newMask().BernoulliFloatInPlace(1 - p).DivInPlace(1 - p))
}
