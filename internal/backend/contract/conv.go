package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// The dimensions of a convolution's input, weight and result. The spatial ones follow.
const (
	imageDim = iota
	channelDim
	spatialDim
)

// convolution is a Conv being planned.
type convolution struct {
	graph.ConvAttr
	input, weight tensor
	sizes         []int // of the result
	// ringLines, if set, is how many lines of the input there are, which take turns to hold all.
	ringLines int
}

func (c *convolution) rank() int { return len(c.sizes) }

func (c *convolution) taps() int { return volume(c.weight.sizes[spatialDim:]) }

func (c *convolution) isPadded() bool { return slices.Max(c.Padding) > 0 }

// isPointwise reports whether c only mixes the channels of each pixel.
func (c *convolution) isPointwise() bool {
	return c.taps() == 1 && c.Groups == 1 && !c.isPadded() && slices.Max(c.Stride) == 1
}

// margins is the padding of every dimension.
func (c *convolution) margins() []int { return append([]int{0, 0}, c.Padding...) }

// channelsLast lists the dimensions in that order.
func (c *convolution) channelsLast() []int {
	return slices.Concat([]int{imageDim}, sequence(spatialDim, c.rank()), []int{channelDim})
}

func (p *planner) newConvolution(attr graph.ConvAttr) *convolution {
	return &convolution{ConvAttr: attr, input: p.operand(0), weight: p.operand(weights), sizes: p.Result.Sizes}
}

func (p *planner) convolution(attr graph.ConvAttr) {
	c := p.newConvolution(attr)
	switch scheme, adjoint := p.bestScheme(c), p.bestScheme(c.forward()); {
	case p.Stage != Alone:
		p.planStage(c)
	case scheme != nil:
		p.winograd(c, scheme)
	case adjoint != nil:
		p.winogradAdjoint(c, adjoint)
	case c.isDepthwise() || p.suitsSliding(c):
		p.slide(c)
	case p.suitsPlanes(c):
		p.planes(c)
	default:
		p.direct(c)
	}
}

// denseChannels makes the input's channels adjacent, and its floats wide.
func (p *planner) denseChannels(c *convolution) {
	if !c.input.isDense(channelDim) || c.input.dtype.Wide() != c.input.dtype {
		c.input = p.stage("channels last", c.input, c.channelsLast(), nil)
	}
}

// suitsPlaneWindows reports whether to sum one channel's window after another. That is how the operands lie for a
// weight's gradient, whose "channels" are the images of a batch and whose window is a whole image.
func (c *convolution) suitsPlaneWindows() bool {
	return c.taps() > volume(c.sizes[spatialDim:]) && !c.input.isDense(channelDim) &&
		c.weight.strides[channelDim] > c.weight.strides[spatialDim]
}

// suitsPlanePatches reports whether the channels are too few to repay making them adjacent, as in a patch embedding.
func (c *convolution) suitsPlanePatches() bool {
	last := c.rank() - 1
	return c.weight.sizes[channelDim] < c.weight.sizes[last] && c.input.isDense(last) && !c.input.isDense(channelDim) &&
		!c.isPadded() && c.input.dtype.Wide() == c.input.dtype
}

// densePlanes pads the input, and puts the pixels of a window's line close together.
func (p *planner) densePlanes(c *convolution) {
	in, rank := c.input, c.rank()
	switch plain := !c.isPadded() && in.dtype.Wide() == in.dtype; {
	case plain && in.strides[rank-1] <= 2*cacheLine:
	case plain && in.isDense(imageDim):
		// Line by line, so that the copy transposes whole squares.
		c.input = p.stage("lines", in, append(sequence(channelDim, rank-1), imageDim, rank-1), nil)
	default:
		in.sizes, in.strides = append(slices.Clip(in.sizes), 1), append(slices.Clip(in.strides), 0)
		c.input = p.stage("planes", in, sequence(0, rank+1), append(c.margins(), 0))
	}
}

// direct is a product whose rows are pixels and whose depth is a pixel's window, read where it lies.
func (p *planner) direct(c *convolution) {
	byPlane := c.suitsPlaneWindows() || c.suitsPlanePatches()
	switch {
	case byPlane:
		p.densePlanes(c)
	case c.isPadded():
		c.input = p.stage("pad", c.input, c.channelsLast(), c.margins())
	default:
		p.denseChannels(c)
	}

	p.multiply(c.asProduct(byPlane))
}

func (c *convolution) asProduct(byPlane bool) product {
	in, w := c.input, c.weight
	inputs, outputs := w.sizes[channelDim], w.sizes[0]/c.Groups
	m := product{
		left: in.source, right: w.source,
		batch:   []axis{{c.Groups, inputs * in.strides[channelDim], outputs * w.strides[0]}},
		rows:    []axis{{size: c.sizes[imageDim], left: in.strides[imageDim]}},
		columns: axis{size: outputs, right: w.strides[0]},
	}
	for d := spatialDim; d < c.rank(); d++ {
		m.rows = append(m.rows, axis{size: c.sizes[d], left: c.Stride[d-spatialDim] * in.strides[d]})
		m.depth = append(m.depth, axis{w.sizes[d], c.Dilation[d-spatialDim] * in.strides[d], w.strides[d]})
	}
	if channels := (axis{inputs, in.strides[channelDim], w.strides[channelDim]}); byPlane {
		m.depth = slices.Insert(m.depth, 0, channels)
	} else {
		m.depth = append(m.depth, channels)
	}

	pixelDims := c.channelsLast()[:c.rank()-1]
	m.finish = func(e *emitter, group []value, pixel, channel position, x value, count int) {
		t := e.newTarget()
		e.setFlat(t, pixelDims, pixel)
		t.set(channelDim, position{e.Add(e.MulInt(group[0], outputs), channel.base), channel.shift})
		e.deliver(t, channelDim, x, count)
	}
	return m
}

// suitsPlanes reports whether c only mixes channels, and both input and result keep each channel's pixels together.
func (p *planner) suitsPlanes(c *convolution) bool {
	last := c.rank() - 1
	if !c.isPointwise() {
		return false
	}
	for d := spatialDim; d < last; d++ {
		if !p.joined(d) || c.input.strides[d] != c.input.strides[d+1]*c.sizes[d+1] {
			return false
		}
	}
	return c.sizes[last] > 1 && c.input.isDense(last) && p.Result.Strides[last] == 1
}

// planes is a product with vectors along the pixels.
func (p *planner) planes(c *convolution) {
	in, w, last := c.input, p.widened("widen", c.weight), c.rank()-1
	p.multiply(product{
		left: w.source, right: in.source,
		batch:   []axis{{size: c.sizes[imageDim], right: in.strides[imageDim]}},
		rows:    []axis{{size: w.sizes[0], left: w.strides[0]}},
		depth:   []axis{{w.sizes[channelDim], w.strides[channelDim], in.strides[channelDim]}},
		columns: axis{size: volume(c.sizes[spatialDim:]), right: in.strides[last]},
		finish: func(e *emitter, image []value, channel, pixel position, x value, count int) {
			t := e.newTarget()
			t.at[imageDim] = image[0]
			t.set(channelDim, channel)
			t.set(last, pixel)
			e.deliver(t, last, x, count)
		},
	})
}
