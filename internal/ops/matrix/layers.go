package matrix

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func linear(input, weight, bias ops.Value) ops.Value {
	switch {
	case input.Rank() == 0 || weight.Rank() == 0:
		diag.Raise(diag.Runtime, "both arguments to linear need to be at least 1D, but they are %dD and %dD",
			input.Rank(), weight.Rank())
	case weight.Rank() == 1:
		return matmul(input, weight).Plus(bias)
	case input.Rank() == 1:
		return linear(input.Unsqueeze(0), weight, bias).Squeeze(0)
	case input.Rank() == 2 && bias.Defined():
		return bias.Addmm(input, weight.T())
	case input.Rank() == 2:
		return input.Mm(weight.T())
	}
	return input.MatrixProduct(weight.T(), bias)
}

func bilinear(input1, input2, weight, bias ops.Value) ops.Value {
	requireRank(weight, 3, "bilinear(): weight")
	batch := input1.Sizes()[:max(input1.Rank()-1, 0)]
	for i, input := range []ops.Value{input1, input2} {
		if expected := append(slices.Clip(batch), weight.Size(i+1)); !graph.Equal(input.Sizes(), expected) {
			diag.Raise(diag.Runtime, "bilinear(): input%d should have shape %s, but has %s",
				i+1, ops.FormatSizes(expected), input.Shape())
		}
	}
	if bias.Defined() && !bias.Size(0).Eq(weight.Size(0)) {
		diag.Raise(diag.Runtime, "bilinear(): bias size does not match weight size: got %d but expected %d",
			bias.Size(0).Hint(), weight.Size(0).Hint())
	}

	perOutput := linear(input2, weight.Flatten(0, 1), ops.Value{}).Unflatten(-1, weight.Sizes()[:2])
	return matmul(perOutput, input1.Unsqueeze(-1)).Squeeze(-1).Plus(bias)
}
