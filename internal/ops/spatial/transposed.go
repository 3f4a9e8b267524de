package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// spreadSizes gives the spatial sizes of a transposed convolution's result.
func (w window) spreadSizes(input []graph.Int, extra []int) []graph.Int {
	sizes := make([]graph.Int, w.rank())
	for i, size := range w.spatialSizes(input) {
		if extra[i] >= max(w.stride[i], w.dilation[i]) {
			diag.Raise(diag.Runtime, "output padding must be smaller than either stride or dilation, but got %v", extra)
		}
		sizes[i] = size.Sub(graph.N(1)).Mul(graph.N(w.stride[i])).Add(graph.N(w.reach(i) - 2*w.padding[i] + extra[i]))
		if sizes[i].Lt(graph.N(1)) || size.Is(0) {
			diag.Raise(diag.Runtime, "Given input size %s, the output size is too small", ops.FormatSizes(input))
		}
	}
	return sizes
}

// spread is a transposed convolution. With a stride, the kernel's taps fall into phases that reach different elements
// of the result. Each phase is a convolution of its own, so no zeros are put between the inputs and multiplied.
func (c convolver) spread(input, weight ops.Value, w window, sizes []graph.Int) ops.Value {
	weight = weight.Unflatten(0, []int{c.groups, -1}).Transpose(1, 2).Flatten(0, 1)
	before, after := make([]graph.Int, w.rank()), make([]graph.Int, w.rank())
	whole := slices.Clone(sizes)
	for i, size := range w.spatialSizes(input.Sizes()) {
		whole[2+i] = size.Sub(graph.N(1)).Mul(graph.N(w.stride[i])).Add(graph.N(w.reach(i)))
		before[i] = graph.N(-w.padding[i])
		after[i] = sizes[2+i].Sub(whole[2+i]).Sub(before[i])
	}

	if slices.Max(w.stride) == 1 {
		// What would be cropped from both ends is not computed.
		trim := make([]int, w.rank())
		for i := range trim {
			trim[i] = min(max(-after[i].Value(), 0), w.reach(i)-1)
			before[i], after[i] = before[i].Add(graph.N(trim[i])), after[i].Add(graph.N(trim[i]))
		}
		return resize(c.overlap(input, weight, w.dilation, trim), before, after)
	}

	result := c.Const(c.format.Layout(input.DType().Wide(), whole), 0)
	c.spreadPhases(result, input, weight, w, nil)
	return resize(result, before, after)
}

// resize crops or pads with zeros. It pads first, since a crop may take more than there is.
func resize(x ops.Value, before, after []graph.Int) ops.Value {
	zero := graph.N(0)
	x = surround(x, make([]graph.Int, len(before)), ops.Map(after, zero.Max), 0)
	return surround(x, before, ops.Map(after, zero.Min), 0)
}

// spreadPhases chooses a phase along one dimension after another. dilation has an entry for each that is chosen.
func (c convolver) spreadPhases(result, input, weight ops.Value, w window, dilation []int) {
	i := len(dilation)
	if i == w.rank() {
		part := c.overlap(input, weight, dilation, make([]int, i))
		for dim := 2; dim < part.Rank(); dim++ {
			result = result.Narrow(dim, 0, part.Size(dim))
		}
		c.Assign(result, part)
		return
	}

	common := gcd(w.stride[i], w.dilation[i])
	period := w.stride[i] / common
	dilation = append(slices.Clip(dilation), w.dilation[i]/common)
	for first := range min(period, w.kernel[i]) {
		reached := result.Slice(2+i, first*w.dilation[i], nil, w.stride[i])
		c.spreadPhases(reached, input, weight.Slice(2+i, first, nil, period), w, dilation)
	}
}

// overlap adds up a copy of the kernel for each input element, and leaves trim elements out at both ends.
func (c convolver) overlap(input, weight ops.Value, dilation, trim []int) ops.Value {
	w := kernelWindow(len(trim), weight.Sizes(), []int{1}, slices.Clone(trim), dilation)
	for i := range trim {
		w.padding[i] = w.reach(i) - 1 - trim[i]
	}
	return c.correlate(input, weight.Flip(w.taps()), w)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
