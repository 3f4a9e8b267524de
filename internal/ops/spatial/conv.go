package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// batchwise applies an operator that needs a batch to an input that may have none.
func batchwise(name string, input ops.Value, rank int, apply func(batch ops.Value) ops.Value) ops.Value {
	if input.Rank() == rank+1 {
		return apply(input.Unsqueeze(0)).Squeeze(0)
	}
	if input.Rank() != rank+2 {
		diag.Raise(diag.Runtime, "Expected %dD (unbatched) or %dD (batched) input to %s%dd, but got input of size: %s",
			rank+1, rank+2, name, rank, input.Shape())
	}
	return apply(input)
}

func conv(rank int) func(_, _, _ ops.Value, _, _, _ []int, _ int) ops.Value {
	return func(input, weight, bias ops.Value, stride, padding, dilation []int, groups int) ops.Value {
		return batchwise("conv", input, rank, func(batch ops.Value) ops.Value {
			return batch.Convolution(weight, bias, stride, padding, dilation, false, 0, groups)
		})
	}
}

func convTranspose(rank int) func(_, _, _ ops.Value, _, _, _ []int, _ int, _ []int) ops.Value {
	return func(input, weight, bias ops.Value, stride, padding, extra []int, groups int, dilation []int) ops.Value {
		return batchwise("conv_transpose", input, rank, func(batch ops.Value) ops.Value {
			return batch.Convolution(weight, bias, stride, padding, dilation, true, extra, groups)
		})
	}
}

// convNamedPadding takes the padding "valid" or "same". An odd total puts its extra element at the end.
func convNamedPadding(rank int) func(_, _, _ ops.Value, _ []int, _ string, _ []int, _ int) ops.Value {
	return func(input, weight, bias ops.Value, stride []int, padding string, dilation []int, groups int) ops.Value {
		w := kernelWindow(rank, weight.Sizes(), stride, []int{0}, dilation)
		odd := make([]graph.Int, rank)
		switch {
		case padding == "valid":
		case padding != "same":
			diag.Raise(diag.Runtime, "Invalid padding string: '%s'", padding)
		case slices.Max(w.stride) > 1:
			diag.Raise(diag.Runtime, "padding='same' is not supported for strided convolutions")
		default:
			for i := range rank {
				w.padding[i], odd[i] = (w.reach(i)-1)/2, graph.N((w.reach(i)-1)%2)
			}
		}
		input = surround(input, make([]graph.Int, rank), odd, 0)
		return conv(rank)(input, weight, bias, stride, w.padding, dilation, groups)
	}
}

func kernelWindow(rank int, weight []graph.Int, stride, padding, dilation []int) window {
	if rank < 1 || rank > 3 || len(weight) != rank+2 {
		diag.Raise(diag.Runtime,
			"Expected a weight with as many dimensions as the batched input, from 3 to 5, but got "+
				"a weight of size %s for a %d-dimensional input", ops.FormatSizes(weight), rank+2)
	}
	return newWindow(rank, graph.Values(weight[2:]), each("stride", stride, rank, 1), padding, dilation)
}

// checkChannels checks a convolution's tensors against each other, and gives the number of output channels.
func checkChannels(input, weight, bias ops.Value, transposed bool, groups int) graph.Int {
	if groups <= 0 {
		diag.Raise(diag.Runtime, "non-positive groups is not supported")
	}
	inputs, outputs := weight.Size(1).Mul(graph.N(groups)), weight.Size(0)
	if transposed {
		inputs, outputs = outputs, inputs
	}

	switch {
	case weight.Size(0).Is(0) || !weight.Size(0).Mod(graph.N(groups)).Is(0):
		diag.Raise(diag.Runtime, "Given groups=%d, expected weight to be a positive multiple of %d at dimension 0, "+
			"but got weight of size %s instead", groups, groups, weight.Shape())
	case !input.Size(1).Eq(inputs):
		diag.Raise(diag.Runtime, "Given groups=%d, weight of size %s, expected input%s to have %d channels, "+
			"but got %d channels instead", groups, weight.Shape(), input.Shape(), inputs.Hint(), input.Size(1).Hint())
	case bias.Defined() && (bias.Rank() != 1 || !bias.Size(0).Eq(outputs)):
		diag.Raise(diag.Runtime, "Given weight of size %s, expected bias to be 1-dimensional with %d elements, "+
			"but got bias of size %s instead", weight.Shape(), outputs.Hint(), bias.Shape())
	case input.DType() == dense.Bool:
		ops.RefuseDType("convolution", dense.Bool)
	}
	for _, parameter := range []ops.Value{weight, bias} {
		if parameter.Defined() && parameter.DType() != input.DType() {
			diag.Raise(diag.Runtime, "Input type (%v) and the type of weight and bias (%v) should be the same",
				input.DType(), parameter.DType())
		}
	}
	return outputs
}

func convolution(
	t *ops.Tracer, input, weight, bias ops.Value,
	stride, padding, dilation []int, transposed bool, extra []int, groups int,
) ops.Value {
	w := kernelWindow(input.Rank()-2, weight.Sizes(), stride, padding, dilation)
	sizes := []graph.Int{input.Size(0), checkChannels(input, weight, bias, transposed, groups)}
	c := convolver{t, groups, max(ops.SuggestFormat(input.Layout()), ops.SuggestFormat(weight.Layout()))}

	var output ops.Value
	if transposed {
		sizes = append(sizes, w.spreadSizes(input.Sizes(), each("output_padding", extra, w.rank(), 0))...)
		output = c.spread(input, weight, w, sizes)
	} else {
		output = c.correlate(input, weight, w)
	}
	return t.Arrange(output.Plus(bias.Widen().PerChannel(input.Rank())), c.format.Layout(input.DType(), output.Sizes()))
}

// convolver emits the parts of one convolution.
type convolver struct {
	*ops.Tracer
	groups int
	format ops.MemoryFormat
}

func (c convolver) correlate(input, weight ops.Value, w window) ops.Value {
	sizes := append([]graph.Int{input.Size(0), weight.Size(0)}, w.positions(input.Sizes())...)
	attr := graph.ConvAttr{Stride: w.stride, Padding: w.padding, Dilation: w.dilation, Groups: c.groups}
	return c.Conv(c.format.Layout(input.DType().Wide(), sizes), attr, input, weight)
}
