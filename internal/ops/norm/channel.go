package norm

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// checkChannels checks that each parameter has one value for each channel of the input.
func checkChannels(input ops.Value, parameters ...ops.Value) {
	checkDTypes(input, parameters...)
	for _, parameter := range parameters {
		if parameter.Defined() && (parameter.Rank() != 1 || !parameter.Size(0).Eq(input.Size(1))) {
			diag.Raise(diag.Runtime, "weights and running statistics should contain %d elements, one for each channel "+
				"of an input of shape %s, but one has shape %s", input.Size(1).Hint(), input.Shape(), parameter.Shape())
		}
	}
}

func inFormatOf(input, output ops.Value) ops.Value {
	return output.Contiguous(ops.SuggestFormat(input.Layout()))
}

func groupNorm(input ops.Value, groups int, weight, bias ops.Value, eps float64, _ bool) ops.Value {
	if input.Rank() < 2 {
		diag.Raise(diag.Runtime, "Expected at least 2 dimensions for input tensor but received %d", input.Rank())
	}
	if groups <= 0 || !input.Size(1).Mod(graph.N(groups)).Is(0) {
		diag.Raise(diag.Runtime,
			"Expected number of channels in input to be divisible by num_groups, but got input of "+
				"shape %s and num_groups=%d", input.Shape(), groups)
	}
	if graph.ProductOf(input.Sizes()[1:]).Is(0) {
		diag.Raise(diag.Runtime, "Expected channels and spatial sizes to be positive, but got shape %s", input.Shape())
	}
	checkChannels(input, weight, bias)

	split := []graph.Int{graph.N(groups), input.Size(1).Div(graph.N(groups))}
	grouped := func(parameter ops.Value) ops.Value {
		if !parameter.Defined() {
			return parameter
		}
		return parameter.Unflatten(0, split).PerChannel(input.Rank())
	}
	x := input.Unflatten(1, split)
	output, _, _ := x.Standardize(grouped(weight), grouped(bias), ops.Span(2, x.Rank()), eps)
	return inFormatOf(input, output.Flatten(1, 2))
}

// channelNorm is a norm with a weight, a bias and running statistics for each channel. Any of those may be None.
type channelNorm struct {
	weight, bias, mean, variance ops.Value
	momentum, eps                float64
}

func batchNorm(input, weight, bias, mean, variance ops.Value, training bool, momentum, eps float64, _ bool) ops.Value {
	if input.Layout().IsEmpty() {
		return input.Clone()
	}
	norm := channelNorm{weight, bias, mean, variance, momentum, eps}
	return inFormatOf(input, norm.apply(input, training, append([]int{0}, ops.Span(2, input.Rank())...)))
}

func instanceNorm(input, weight, bias, mean, variance ops.Value, own bool, momentum, eps float64, _ bool) ops.Value {
	if input.Rank() == 2 {
		return instanceNorm(input.Unsqueeze(2), weight, bias, mean, variance, own, momentum, eps, false).Squeeze(2)
	}
	norm := channelNorm{weight, bias, mean, variance, momentum, eps}
	return norm.apply(input, own, ops.Span(2, input.Rank())).Contiguous()
}

// apply uses the input's own statistics along dims, or else the running ones.
func (n channelNorm) apply(input ops.Value, own bool, dims []int) ops.Value {
	ops.WrapDim(1, input.Rank())
	checkChannels(input, n.weight, n.bias, n.mean, n.variance)
	if n.mean.Defined() != n.variance.Defined() {
		diag.Raise(diag.Value, "running_mean and running_var must either both be None or neither be None")
	}
	if !own {
		return n.applyRunning(input)
	}

	rank := input.Rank()
	output, mean, variance := input.Standardize(n.weight.PerChannel(rank), n.bias.PerChannel(rank), dims, n.eps)
	if n.mean.Defined() && !input.Layout().IsEmpty() {
		count := countAlong(input, dims)
		n.track(n.mean, mean.Detach())
		n.track(n.variance, variance.Detach().Mul(count).Div(count.Sub(graph.N(1))))
	}
	return output
}

// applyRunning computes its scale and shift from the weights alone, so that they can be cached.
func (n channelNorm) applyRunning(input ops.Value) ops.Value {
	if !n.mean.Defined() {
		diag.Raise(diag.Runtime, "running_mean must be defined in evaluation mode")
	}
	scale := n.variance.Detach().Widen().Add(n.eps).Rsqrt().Times(n.weight.Widen())
	shift := n.mean.Detach().Widen().Mul(scale).Neg().Plus(n.bias.Widen())
	x := input.WidenFloat("batch_norm")
	return x.Mul(scale.PerChannel(x.Rank())).Add(shift.PerChannel(x.Rank())).Cast(input.DType())
}

func (n channelNorm) track(running, statistic ops.Value) {
	running, statistic = running.Detach(), statistic.Flatten(1).Mean([]int{0})
	running.CopyInPlace(running.Widen().Mul(1 - n.momentum).Add(statistic.Mul(n.momentum)))
}
