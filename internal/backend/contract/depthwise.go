package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/kernel"
)

// unrolledTaps is the widest window whose inputs are shared among the pixels of a run. A wider one is a loop.
const unrolledTaps = 16

// depthwise convolves each channel by itself. A task is one line of the result, which it covers in runs of pixels,
// a vector of channels at a time. Taps that fall in the padding are left out.
type depthwise struct {
	*convolution
	filters  source // [tap][channel]
	tapBytes int
	last     int // the dimension along a line
	run      int
}

func (p *planner) depthwise(c *convolution) {
	d := &depthwise{convolution: c, last: c.rank() - 1}
	if c.weight.sizes[d.last] > unrolledTaps && c.isPadded() {
		c.input = p.stage("pad", c.input, c.channelsLast(), c.margins())
		c.Padding = make([]int, len(c.Padding))
	} else if !c.input.isDense(channelDim) {
		p.denseChannels(c)
	}
	d.run = evenPart(c.sizes[d.last], p.registers/2)
	p.packFilters(d)

	counts := append([]int{c.sizes[imageDim]}, c.sizes[spatialDim:d.last]...)
	cycles := p.fmaCycles(2*volume(c.sizes)*c.taps()) + volume(c.sizes)*p.wide().Size()/cacheBytesPerCycle
	p.phase("depthwise", counts, cycles, func(e *emitter, line []value) {
		d.eachRun(e, func(start value, pixels int) {
			e.inParts(c.sizes[channelDim], e.lanes, func(channel value, count int) {
				d.emitRun(e, line, start, pixels, channel, count)
			})
		})
	})
}

func (p *planner) packFilters(d *depthwise) {
	w := d.weight
	d.filters.dtype = p.wide()
	d.tapBytes = roundUp(w.sizes[0], p.lanes) * p.wide().Size()

	t := transfer{to: p.wide(), from: w.dtype, count: w.sizes[0], stride: w.strides[0], padded: true}
	for dim := spatialDim; dim <= d.last; dim++ {
		t.outer = append(t.outer, axis{w.sizes[dim], volume(w.sizes[dim+1:]) * d.tapBytes, w.strides[dim]})
	}
	d.filters.place = p.prepareWeights(describe("filters", t), d.taps()*d.tapBytes, func(to place) {
		p.phase("pack", nil, 0, func(e *emitter, _ []value) { e.transfer(t, e.at(to), e.at(w.place)) })
	})
}

// reach is the input position of a tap for the result at pixel, along one dimension.
func (d *depthwise) reach(dim, pixel, tap int) int {
	i := dim - spatialDim
	return pixel*d.Stride[i] + tap*d.Dilation[i] - d.Padding[i]
}

// eachRun covers a line. The runs that touch padding get code of their own, and so a constant start.
func (d *depthwise) eachRun(e *emitter, body func(start value, pixels int)) {
	length, lastTap := d.sizes[d.last], d.weight.sizes[d.last]-1
	isPlain := func(start int) bool {
		first, last := d.reach(d.last, start, 0), d.reach(d.last, start+d.run-1, lastTap)
		return start+d.run <= length && first >= 0 && last < d.input.sizes[d.last]
	}

	for start := 0; start < length; {
		end := start
		for isPlain(end) {
			end += d.run
		}
		if end > start {
			e.For(e.Int(start), e.Int(end), d.run, func(start value) { body(start, d.run) })
			start = end
		} else {
			body(e.Int(start), min(d.run, length-start))
			start += d.run
		}
	}
}

func (d *depthwise) emitRun(e *emitter, line []value, start value, pixels int, channel value, count int) {
	sums := e.newTile(pixels, 1)
	input := e.advance(e.locate(d.input, line[0]), channel, d.input.dtype.Size())
	input = e.advance(input, start, d.Stride[d.last-spatialDim]*d.input.strides[d.last])
	filters := e.advance(e.at(d.filters.place), channel, d.filters.dtype.Size())
	d.eachTapLine(e, spatialDim, line[1:], input, filters, func(input, filters address) {
		d.addTapLine(sums, start, input, filters, count)
	})

	sums.drain(func(pixel, _ int, x value) {
		t := e.newTarget()
		t.at[imageDim], t.at[channelDim] = line[0], channel
		copy(t.at[spatialDim:], line[1:])
		t.set(d.last, position{start, pixel})
		e.deliver(t, channelDim, x, count)
	})
}

// eachTapLine loops over the taps of the dimensions from dim up to the last, where they fall inside the input.
func (d *depthwise) eachTapLine(e *emitter, dim int, pixel []value, input, filters address, body func(_, _ address)) {
	if dim == d.last {
		body(input, filters)
		return
	}

	i := dim - spatialDim
	origin := e.AddInt(e.MulInt(pixel[0], d.Stride[i]), -d.Padding[i])
	tapsBefore := func(limit int) value {
		return e.Div(e.Sub(e.Int(limit+d.Dilation[i]-1), origin), e.Int(d.Dilation[i]))
	}
	first := e.Max(tapsBefore(0), e.Int(0))
	end := e.Min(tapsBefore(d.input.sizes[dim]), e.Int(d.weight.sizes[dim]))

	inputStep, filterStep := d.Dilation[i]*d.input.strides[dim], volume(d.weight.sizes[dim+1:])*d.tapBytes
	cursors := []cursor{
		{e.advance(e.advance(input, origin, d.input.strides[dim]), first, inputStep), inputStep},
		{e.advance(filters, first, filterStep), filterStep},
	}
	e.sweep(e.Sub(end, first), 1, cursors, func(_ int, at []address) {
		d.eachTapLine(e, dim+1, pixel[1:], at[0], at[1], body)
	})
}

// addTapLine adds the taps along the line, reading each input once for all the pixels that use it.
func (d *depthwise) addTapLine(sums *tile, start value, input, filters address, count int) {
	e, step := sums.emitter, d.input.strides[d.last]
	first, nearEdge := e.Known(start)
	origin := first * d.Stride[d.last-spatialDim]

	e.inParts(d.weight.sizes[d.last], unrolledTaps, func(firstTap value, taps int) {
		input := e.advance(input, firstTap, d.Dilation[d.last-spatialDim]*step)
		filters := e.advance(filters, firstTap, d.tapBytes)
		filter := collect(taps, func(tap int) value {
			return e.Load(d.filters.dtype, filters.Plus(tap*d.tapBytes), kernel.All)
		})

		type use struct{ offset, pixel, tap int }
		uses := collect(sums.rows*taps, func(i int) use {
			return use{d.reach(d.last, i/taps, i%taps), i / taps, i % taps}
		})
		slices.SortStableFunc(uses, func(a, b use) int { return a.offset - b.offset })

		var x value
		for i, u := range uses {
			if at := origin + u.offset; nearEdge && (at < 0 || at >= d.input.sizes[d.last]) {
				continue
			}
			if i == 0 || u.offset != uses[i-1].offset {
				x = e.read(d.input.dtype, input.Plus(u.offset*step), d.input.dtype.Size(), e.Int(count))
			}
			sums.add(u.pixel, 0, x, filter[u.tap])
		}
	})
}
