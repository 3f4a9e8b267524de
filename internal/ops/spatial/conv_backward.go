package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// inputGradient is the opposite convolution: the transposed one of a plain one, and the reverse.
func inputGradient(
	grad ops.Value, input []graph.Int, weight ops.Value, stride, padding, dilation []int, transposed bool, groups int,
) ops.Value {
	w := kernelWindow(len(input)-2, weight.Sizes(), stride, padding, dilation)
	if transposed {
		return cropped(grad.Convolution(weight, nil, stride, padding, dilation, false, 0, groups), input)
	}
	unread := make([]int, w.rank())
	for i, size := range w.spatialSizes(input) {
		unread[i] = size.Add(graph.N(2*w.padding[i] - w.reach(i))).Mod(graph.N(w.stride[i])).Value()
	}
	return grad.Convolution(weight, nil, stride, padding, dilation, true, unread, groups)
}

func cropped(x ops.Value, sizes []graph.Int) ops.Value {
	for dim, size := range sizes {
		x = x.Narrow(dim, 0, size)
	}
	return x
}

// weightGradient correlates the input with the gradient, summing over the batch as if it were the channels.
func weightGradient(
	grad, input ops.Value, weight []graph.Int, stride, padding, dilation []int, transposed bool, groups int,
) ops.Value {
	if transposed {
		grad, input = input, grad
	}
	w := kernelWindow(input.Rank()-2, weight, stride, padding, dilation)
	switch {
	case grad.Layout().IsEmpty() || input.Layout().IsEmpty():
		return grad.NewZeros(weight)
	case groups > 1 && weight[1].Is(1):
		return depthwiseGradient(grad, input, w).Reshape(weight)
	case groups == 1 && slices.Max(w.kernel) == 1 && slices.Max(w.padding) == 0:
		return pointwiseGradient(grad, input, w).Reshape(weight)
	}

	// What the kernel never reached would give taps past its end: nearly as many again for 3x3 with a stride of 2.
	if slices.Max(w.stride) > 1 {
		before, after := graph.Ns(w.padding...), make([]graph.Int, w.rank())
		for i, size := range w.spatialSizes(input.Sizes()) {
			lastStart := w.spatialSizes(grad.Sizes())[i].Sub(graph.N(1)).Mul(graph.N(w.stride[i]))
			after[i] = lastStart.Add(graph.N(w.reach(i) - w.padding[i])).Sub(size)
		}
		input, w.padding = resize(input, before, after), make([]int, w.rank())
	}
	byChannel := input.Unflatten(1, []int{groups, -1}).Transpose(0, 2).Flatten(1, 2)
	taps := byChannel.Convolution(grad.Transpose(0, 1), nil, w.dilation, w.padding, w.stride, false, 0, groups)
	return cropped(taps.Transpose(0, 1), weight)
}

// pointwiseGradient is a product over all pixels, which channels-last operands enter as they lie.
func pointwiseGradient(grad, input ops.Value, w window) ops.Value {
	for i, stride := range w.stride {
		input = input.Slice(2+i, nil, nil, stride).Narrow(2+i, 0, grad.Size(2+i))
	}
	byPixel := func(x ops.Value) ops.Value { return x.Movedim(1, -1).Flatten(0, -2) }
	return byPixel(grad).T().Mm(byPixel(input))
}

// depthwiseGradient is a plain sum, since no channel meets another and a product would have one column.
func depthwiseGradient(grad, input ops.Value, w window) ops.Value {
	g := grad.Widen().Unflatten(1, []graph.Int{input.Size(1), graph.N(-1)})
	patches := cropped(w.slide(input.Widen(), 0), slices.Concat(input.Sizes()[:2], grad.Sizes()[2:])).Unsqueeze(2)
	return patches.Mul(g.PerChannel(2 + w.rank())).Sum(append([]int{0}, ops.Span(3, g.Rank())...))
}
