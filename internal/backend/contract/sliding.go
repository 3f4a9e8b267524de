package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/kernel"
)

// unrolledTaps is the widest window whose inputs are shared among the pixels of a run. A wider one is a loop.
const unrolledTaps = 16

// sliding moves a window along each line of the result, in runs of pixels and for one vector of output channels at a
// time. It reads the input in place, once for all the taps of a run that meet it, and leaves out taps in the padding.
// That suits convolutions in which few input channels meet each output.
type sliding struct {
	*convolution
	// Depthwise, each lane has its own input channel, and all channels count as one group. Otherwise the lanes share.
	depthwise               bool
	groups, inputs, outputs int // the last two in a group

	last int // the dimension along a line
	run  int
	// planar results keep a line's pixels together, so runs are transposed on their way out.
	planar bool

	filters     place // [group][vector of outputs][line of taps][input][tap][lane]
	vectorBytes int
}

func (c *convolution) isDepthwise() bool {
	return c.Groups > 1 && c.Groups == c.sizes[channelDim] && c.weight.sizes[channelDim] == 1
}

// suitsSliding reports whether a product's depth would be too short or its rows too scattered, and the window moves
// slowly enough for taps to share their loads.
func (p *planner) suitsSliding(c *convolution) bool {
	last := c.rank() - 1
	taps, step := c.weight.sizes[last], c.Stride[last-spatialDim]
	thin := c.Groups > 1 || c.weight.sizes[channelDim] < shortVector
	shares := step < taps && taps < p.registers/2 && c.Dilation[last-spatialDim] == 1
	cached := volume(c.weight.sizes)*p.wide().Size() <= bandBytes
	return thin && shares && cached && c.sizes[last] > taps && !c.suitsPlaneWindows()
}

func (p *planner) slide(c *convolution) {
	d := &sliding{convolution: c, depthwise: c.isDepthwise(), groups: c.Groups, last: c.rank() - 1}
	longest := min(p.registers-c.weight.sizes[d.last]-1, tallestTile)
	switch {
	case !d.depthwise:
		c.input = p.widened("widen", c.input)
	case c.weight.sizes[d.last] > unrolledTaps && c.isPadded():
		c.input = p.stage("pad", c.input, c.channelsLast(), c.margins())
		c.Padding = make([]int, len(c.Padding))
	case !c.input.isDense(channelDim):
		p.denseChannels(c)
	}
	if d.depthwise {
		d.groups, longest = 1, p.registers/2
	}
	d.inputs, d.outputs = c.weight.sizes[channelDim], c.sizes[channelDim]/d.groups

	d.run = evenPart(c.sizes[d.last], longest)
	if d.planar = p.Result.Strides[d.last] == 1 && p.Result.Strides[channelDim] > 1; d.planar {
		d.run = min(c.sizes[d.last], longest, p.lanes)
	}
	p.packFilters(d)

	results := volume(c.sizes)
	cycles := p.fmaCycles(results*c.taps()*(d.inputs+1)) + results*p.wide().Size()/cacheBytesPerCycle
	counts := append([]int{c.sizes[imageDim]}, c.sizes[spatialDim:d.last]...)
	if p.Stage != Alone {
		counts, cycles = nil, cycles/volume(counts)
	}
	p.phase("sliding", counts, cycles, func(e *emitter, line []value) {
		if p.Stage != Alone {
			line = c.lineOfStage(e)
		}
		d.eachRun(e, func(start value, pixels int) {
			e.times(d.groups, func(group value) {
				e.inParts(d.outputs, e.lanes, func(output value, count int) {
					d.emitRun(e, run{line, start, group, output, pixels, count})
				})
			})
		})
	})
}

// tapLineBytes is the size of one vector's filters for one line of taps.
func (d *sliding) tapLineBytes() int { return d.inputs * d.weight.sizes[d.last] * d.vectorBytes }

// filtersFor is the address of the filters of the vector that starts with that output of a group.
func (d *sliding) filtersFor(e *emitter, group, output value) address {
	laneBytes := d.inputs * d.taps() * e.wide().Size()
	return e.advance(e.at(d.filters), e.Add(e.MulInt(group, roundUp(d.outputs, e.lanes)), output), laneBytes)
}

func (p *planner) packFilters(d *sliding) {
	w := d.weight
	d.vectorBytes = p.lanes * p.wide().Size()
	var outer []axis
	for dim := spatialDim; dim < d.last; dim++ {
		outer = append(outer, axis{w.sizes[dim], volume(w.sizes[dim+1:d.last]) * d.tapLineBytes(), w.strides[dim]})
	}
	outer = append(outer,
		axis{d.inputs, w.sizes[d.last] * d.vectorBytes, w.strides[channelDim]},
		axis{w.sizes[d.last], d.vectorBytes, w.strides[d.last]})

	counts := []int{d.groups, ceilDiv(d.outputs, p.lanes)}
	bytes := volume(counts) * d.inputs * d.taps() * d.vectorBytes
	form := describe("filters", d.groups, p.lanes, w.dtype, w.sizes, w.strides)
	d.filters = p.prepareWeights(form, bytes, func(to place) {
		d.filters = to
		p.phase("pack", counts, bytes/4, func(e *emitter, index []value) {
			e.onePart(index[1], d.outputs, p.lanes, func(output value, count int) {
				t := transfer{to: p.wide(), from: w.dtype, outer: outer, count: count, stride: w.strides[0], padded: true}
				e.transfer(t, d.filtersFor(e, index[0], output), e.locate(w, e.Add(e.MulInt(index[0], d.outputs), output)))
			})
		})
	})
}

// reach is the input position of a tap for the result at pixel, along one dimension.
func (d *sliding) reach(dim, pixel, tap int) int {
	i := dim - spatialDim
	return pixel*d.Stride[i] + tap*d.Dilation[i] - d.Padding[i]
}

// eachRun covers a line. The runs that touch padding get code of their own, and so a constant start.
func (d *sliding) eachRun(e *emitter, body func(start value, pixels int)) {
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

// run is some pixels of a line, and count output channels of a group.
type run struct {
	line                 []value // the image comes first
	start, group, output value
	pixels, count        int
}

func (d *sliding) emitRun(e *emitter, r run) {
	channel, strides := e.MulInt(r.group, d.inputs), d.input.strides
	if d.depthwise {
		channel = r.output
	}
	input := e.advance(e.locate(d.input, r.line[0], channel), r.start, d.Stride[d.last-spatialDim]*strides[d.last])

	sums := e.newTile(r.pixels, 1)
	d.eachTapLine(e, spatialDim, r.line[1:], input, d.filtersFor(e, r.group, r.output), func(input, filters address) {
		cursors := []cursor{{input, strides[channelDim]}, {filters, d.weight.sizes[d.last] * d.vectorBytes}}
		e.sweep(e.Int(d.inputs), 1, cursors, func(_ int, at []address) { d.addTapLine(sums, r, at[0], at[1]) })
	})

	if d.planar {
		sums.drainTransposed(r.count, func(lane int, x value) { e.deliver(d.target(e, r, 0, lane), d.last, x, r.pixels) })
	} else {
		sums.drain(func(pixel, _ int, x value) { e.deliver(d.target(e, r, pixel, 0), channelDim, x, r.count) })
	}
}

func (d *sliding) target(e *emitter, r run, pixel, lane int) target {
	t := e.newTarget()
	t.at[imageDim] = r.line[0]
	copy(t.at[spatialDim:], r.line[1:])
	t.set(channelDim, position{e.Add(e.MulInt(r.group, d.outputs), r.output), lane})
	t.set(d.last, position{r.start, pixel})
	return t
}

// eachTapLine loops over the taps of the dimensions from dim up to the last, where they fall inside the input.
func (d *sliding) eachTapLine(e *emitter, dim int, pixel []value, input, filters address, body func(_, _ address)) {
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

	filterStep := volume(d.weight.sizes[dim+1:d.last]) * d.tapLineBytes()
	e.For(first, end, 1, func(tap value) {
		line := e.Add(origin, e.MulInt(tap, d.Dilation[i]))
		if d.ringLines > 0 {
			line = e.And(line, e.Int(d.ringLines-1))
		}
		input, filters := e.advance(input, line, d.input.strides[dim]), e.advance(filters, tap, filterStep)
		d.eachTapLine(e, dim+1, pixel[1:], input, filters, body)
	})
}

// addTapLine adds the taps along the line, reading each input once for all the pixels that use it.
func (d *sliding) addTapLine(sums *tile, r run, input, filters address) {
	e, step := sums.emitter, d.input.strides[d.last]
	first, nearEdge := e.Known(r.start)
	origin := first * d.Stride[d.last-spatialDim]

	e.inParts(d.weight.sizes[d.last], unrolledTaps, func(firstTap value, taps int) {
		input := e.advance(input, firstTap, d.Dilation[d.last-spatialDim]*step)
		filters := e.advance(filters, firstTap, d.vectorBytes)
		filter := collect(taps, func(tap int) value {
			return e.Load(e.wide(), filters.Plus(tap*d.vectorBytes), kernel.All)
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
				x = d.readInput(e, input.Plus(u.offset*step), r.count)
			}
			sums.add(u.pixel, 0, x, filter[u.tap])
		}
	})
}

func (d *sliding) readInput(e *emitter, at address, count int) value {
	if d.depthwise {
		return e.read(d.input.dtype, at, d.input.dtype.Size(), e.Int(count))
	}
	return e.readSplat(d.input.dtype, at)
}
