package norm

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// trailingDims checks that a shape ends the input's and is that of each parameter, and gives its dimensions.
func trailingDims(input ops.Value, shape []graph.Int, parameters ...ops.Value) []int {
	first := input.Rank() - len(shape)
	if len(shape) == 0 {
		diag.Raise(diag.Runtime,
			"Expected normalized_shape to be at least 1-dimensional, but got normalized_shape = []")
	}
	if text := ops.FormatSizes(shape); first < 0 || !graph.Equal(input.Sizes()[first:], shape) {
		diag.Raise(diag.Runtime, "Given normalized_shape=%s, expected input with shape [*, %s, but got input of size%s",
			text, text[1:], input.Shape())
	}
	for _, parameter := range parameters {
		if parameter.Defined() && !graph.Equal(parameter.Sizes(), shape) {
			diag.Raise(diag.Runtime,
				"Expected weight and bias to be of same shape as normalized_shape, but got shape %s "+
					"and normalized_shape = %s", parameter.Shape(), ops.FormatSizes(shape))
		}
	}
	return ops.Span(first, input.Rank())
}

// checkDTypes lets parameters be float32 for a 16-bit input, and else asks for the input's own dtype.
func checkDTypes(input ops.Value, parameters ...ops.Value) {
	for _, parameter := range parameters {
		if parameter.Defined() && parameter.DType() != input.DType() && parameter.DType() != input.DType().Wide() {
			diag.Raise(diag.Runtime, "mixed dtype (CPU): expected scalar type %s but found %s",
				input.DType().ATenName(), parameter.DType().ATenName())
		}
	}
}

func layerNorm(input ops.Value, shape []graph.Int, weight, bias ops.Value, eps float64, _ bool) ops.Value {
	checkDTypes(input, weight, bias)
	output, _, _ := input.Standardize(weight, bias, trailingDims(input, shape, weight, bias), eps)
	return output.Contiguous()
}

func nativeLayerNorm(input ops.Value, shape []graph.Int, weight, bias ops.Value, eps float64) (_, _, _ ops.Value) {
	checkDTypes(input, weight, bias)
	output, mean, variance := input.Standardize(weight, bias, trailingDims(input, shape, weight, bias), eps)
	dtype := ops.ResultType(input, weight, bias)
	return output.Contiguous(), mean.Detach().Cast(dtype), variance.Detach().Add(eps).Rsqrt().Cast(dtype)
}

func rmsNorm(input ops.Value, shape []graph.Int, weight ops.Value, eps ops.Option[float64]) ops.Value {
	epsilon := 0x1p-23
	if input.DType() == dense.Float64 {
		epsilon = 0x1p-52
	}
	output, _, _ := input.Standardize(weight, nil, trailingDims(input, shape, weight), eps.Or(epsilon), false)
	return inFormatOf(input, output)
}
