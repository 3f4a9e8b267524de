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
	if slices.Max(w.stride) == 1 {
		return c.overlap(input, weight, w, sizes)
	}

	phases, margins := make([][]phase, w.rank()), make([]graph.Int, 2*w.rank())
	before, after := margins[:w.rank()], margins[w.rank():]
	for i, size := range w.spatialSizes(input.Sizes()) {
		phases[i] = w.phases(i, sizes[2+i])
		for _, p := range phases[i] {
			before[i], after[i] = before[i].Max(graph.N(-p.from)), after[i].Max(p.length.Add(graph.N(p.from)).Sub(size))
		}
		for j := range phases[i] {
			phases[i][j].from += before[i].Value()
		}
	}
	result := c.Const(c.format.Layout(input.DType().Wide(), sizes), 0)
	c.spreadPhases(result, surround(input, before, after, 0), weight, phases, nil)
	return result
}

// phase is, along one dimension, the taps that reach every stride-th element of the result.
type phase struct {
	firstTap, tapStep int
	start, stride     int
	// Its window has that dilation, and slides over length inputs that begin at from, which may be in the padding.
	dilation, from int
	length         graph.Int
}

// phases gives those of a dimension that reach a result of that size.
func (w window) phases(i int, size graph.Int) (phases []phase) {
	common := gcd(w.stride[i], w.dilation[i])
	p := phase{tapStep: w.stride[i] / common, stride: w.stride[i], dilation: w.dilation[i] / common}
	for p.firstTap = range min(p.tapStep, w.kernel[i]) {
		// The first tap takes input 0 to the element at origin.
		origin := p.firstTap*w.dilation[i] - w.padding[i]
		if p.start = (origin%p.stride + p.stride) % p.stride; size.Gt(graph.N(p.start)) {
			behind := (w.kernel[i] - 1 - p.firstTap) / p.tapStep * p.dilation
			count := size.Add(graph.N(p.stride - 1 - p.start)).Div(graph.N(p.stride))
			p.from, p.length = (p.start-origin)/p.stride-behind, count.Add(graph.N(behind))
			phases = append(phases, p)
		}
	}
	return phases
}

// spreadPhases chooses a phase along one dimension after another. dilation has an entry for each that is chosen.
func (c convolver) spreadPhases(result, input, weight ops.Value, phases [][]phase, dilation []int) {
	i := len(dilation)
	if i == len(phases) {
		w := kernelWindow(i, weight.Sizes(), []int{1}, []int{0}, dilation)
		c.Assign(result, c.correlate(input, w.mirrored(weight), w))
		return
	}
	for _, p := range phases[i] {
		c.spreadPhases(
			result.Slice(2+i, p.start, nil, p.stride), input.Narrow(2+i, p.from, p.length),
			weight.Slice(2+i, p.firstTap, nil, p.tapStep), phases, append(slices.Clip(dilation), p.dilation))
	}
}

// overlap adds up a copy of the kernel for each input element. What would be cropped from both ends is not computed.
func (c convolver) overlap(input, weight ops.Value, w window, sizes []graph.Int) ops.Value {
	opposite := window{kernel: w.kernel, stride: w.stride, dilation: w.dilation, padding: make([]int, w.rank())}
	before, after := make([]graph.Int, w.rank()), make([]graph.Int, w.rank())
	for i, size := range w.spatialSizes(input.Sizes()) {
		end := sizes[2+i].Sub(size).Add(graph.N(w.padding[i] + 1 - w.reach(i))).Value()
		trim := min(max(-end, 0), w.reach(i)-1)
		before[i], after[i], opposite.padding[i] = graph.N(trim-w.padding[i]), graph.N(end+trim), w.reach(i)-1-trim
	}
	return resize(c.correlate(input, w.mirrored(weight), opposite), before, after)
}

// resize crops or pads with zeros. It pads first, since a crop may take more than there is.
func resize(x ops.Value, before, after []graph.Int) ops.Value {
	zero := graph.N(0)
	x = surround(x, make([]graph.Int, len(before)), ops.Map(after, zero.Max), 0)
	return surround(x, before, ops.Map(after, zero.Min), 0)
}

// mirrored reverses a kernel's taps. A single tap needs no copy.
func (w window) mirrored(weight ops.Value) ops.Value {
	if slices.Max(w.kernel) == 1 {
		return weight
	}
	return weight.Flip(w.taps())
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
