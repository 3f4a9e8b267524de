package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/kernel"
)

// A weight's gradient arrives as a convolution in which images and channels have traded places: its "weight" is the
// gradient of some forward convolution's result, and its result is that convolution's window.

// forward returns the convolution of whose weight c would be the gradient, if strides and dilations were 1.
func (c *convolution) forward() *convolution {
	return &convolution{
		ConvAttr: c.ConvAttr,
		input:    c.input.traded(),
		weight:   tensor{sizes: traded(c.sizes)},
		sizes:    traded(c.weight.sizes),
	}
}

func (t *tensor) traded() tensor { return tensor{t.source, traded(t.sizes), traded(t.strides)} }

func traded(dims []int) []int {
	dims = slices.Clone(dims)
	dims[imageDim], dims[channelDim] = dims[channelDim], dims[imageDim]
	return dims
}

// winogradAdjoint is Winograd's method run backwards: inputs and gradients go to the points, their products are summed
// over the patches, and the sums come back as taps.
func (p *planner) winogradAdjoint(c *convolution, scheme cookToom) {
	w, size, gradient := p.newWinograd(c.forward(), scheme), p.wide().Size(), c.weight.traded()
	if !gradient.isDense(channelDim) {
		gradient = p.stage("dense gradient", gradient, c.channelsLast(), nil)
	}
	images := p.toPoints("inputs", w, w.input, c.Padding, scheme.points(), scheme.input)
	gradients := p.toPoints("gradients", w, gradient, []int{0, 0}, scheme.outputs(), scheme.outputAdjoint)

	inputs, outputs := c.sizes[imageDim], c.sizes[channelDim]
	p.multiplyPlanes(w, product{
		left: source{images.place, p.wide()}, right: source{gradients.place, p.wide()},
		batch:   []axis{{w.planes(), images.planeBytes, gradients.planeBytes}},
		rows:    []axis{{size: inputs, left: size}},
		depth:   []axis{{volume(w.patches), images.rowBytes, gradients.rowBytes}},
		columns: axis{size: outputs, right: size},
	})

	p.phase("taps", []int{inputs}, w.planes()*inputs*outputs*transformCycles/p.lanes, func(e *emitter, input []value) {
		e.inParts(outputs, p.lanes, func(output value, count int) {
			from := e.inStack(w.products, input[0], output)
			e.transformSquare(scheme.points(), scheme.filterAdjoint, func(y, x int) value {
				return e.Load(p.wide(), w.atPoint(w.products, from, y, x), kernel.All)
			}, func(y, x int, v value) {
				t := target{[]value{input[0], output, e.Int(0), e.Int(0)}, []int{0, 0, y, x}}
				e.deliver(t, channelDim, v, count)
			})
		})
	})
}
