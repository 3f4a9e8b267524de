package norm

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// The native forms also give the mean and the reciprocal of the deviation.

func nativeBatchNorm(
	input, weight, bias, runningMean, runningVariance ops.Value, training bool, momentum, eps float64,
) (_, _, _ ops.Value) {
	output := input.BatchNorm(weight, bias, runningMean, runningVariance, training, momentum, eps, false)
	dtype := ops.ResultType(input, weight, bias, runningMean)
	if !training {
		return output, input.NewEmpty(0, dtype), input.NewEmpty(0, dtype)
	}
	mean, scale := statistics(input.Detach().Transpose(0, 1).Flatten(1), eps, dtype)
	return output, mean, scale
}

func nativeGroupNorm(
	input, weight, bias ops.Value, batch, channels, area graph.Int, groups int, eps float64,
) (_, _, _ ops.Value) {
	output := input.Reshape([]graph.Int{batch, channels, area}).GroupNorm(groups, weight, bias, eps)
	rows := input.Reshape([]graph.Int{batch, graph.N(groups), channels.Div(graph.N(groups)).Mul(area)})
	mean, scale := statistics(rows, eps, ops.ResultType(input, weight, bias))
	return output.Reshape(input.Sizes()), mean, scale
}

func statistics(rows ops.Value, eps float64, dtype dense.DType) (mean, scale ops.Value) {
	variance, mean := rows.Widen().VarMean(-1, 0)
	return mean.Cast(dtype), variance.Add(eps).Rsqrt().Cast(dtype)
}
