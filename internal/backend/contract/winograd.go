package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

const (
	heightDim = spatialDim + iota
	widthDim
)

const (
	// winogradTaps is the side of the window that the schemes serve.
	winogradTaps = 3
	// transformCycles is the cost of one vector into or out of the transformed domain.
	transformCycles = 6
	// memoryBytesPerCycle is the speed at which weights arrive.
	memoryBytesPerCycle = 5
)

// winograd convolves square patches of the result with fewer multiplications. Inputs and filters are transformed,
// multiplied as one matrix product per point of a square, and transformed back.
type winograd struct {
	*convolution
	scheme   cookToom
	patches  []int // images, rows and columns of them
	chunk    int   // patches that are transformed together
	products planeStack
}

// planeStack is a matrix for each point, in scratch or packed memory.
type planeStack struct {
	place
	planeBytes, rowBytes int
}

// stackOf spaces the planes by an odd number of cache lines, since a transform touches all of them at once.
func stackOf(rows, rowBytes int) planeStack {
	return planeStack{planeBytes: (ceilDiv(rows*rowBytes, cacheLine) | 1) * cacheLine, rowBytes: rowBytes}
}

// bestScheme returns the scheme that is expected to beat the direct method by most, or nil. Eager nodes stay direct,
// since they are the reference that users compare with.
func (p *planner) bestScheme(c *convolution) (best cookToom) {
	plain := c.Groups == 1 && slices.Max(c.Stride) == 1 && slices.Max(c.Dilation) == 1
	fits := slices.Equal(c.weight.sizes[spatialDim:], []int{winogradTaps, winogradTaps})
	if !plain || !fits || p.Eager || c.input.dtype != dense.Float32 {
		return nil
	}

	inputs, outputs := c.weight.sizes[channelDim], c.sizes[channelDim]
	cycles := func(matrices, rows int) int {
		filters := matrices * inputs * outputs
		arithmetic, traffic := p.fmaCycles(filters*rows), filters*p.wide().Size()/memoryBytesPerCycle
		if !p.Operands[weights].Stable {
			return arithmetic + traffic
		}
		return max(arithmetic, traffic)
	}

	least := cycles(c.taps(), volume(c.sizes)/outputs) * 3 / 4 // a small gain is not worth the rounding error
	for _, scheme := range schemes {
		points, patches := scheme.points()*scheme.points(), volume(c.patchesFor(scheme))
		vectors := points * patches * (ceilDiv(inputs, p.lanes) + ceilDiv(outputs, p.lanes))
		if total := cycles(points, patches) + vectors*transformCycles; total < least {
			best, least = scheme, total
		}
	}
	return best
}

func (c *convolution) patchesFor(scheme cookToom) []int {
	side := scheme.outputs()
	return []int{c.sizes[imageDim], ceilDiv(c.sizes[heightDim], side), ceilDiv(c.sizes[widthDim], side)}
}

func (p *planner) newWinograd(c *convolution, scheme cookToom) *winograd {
	p.denseChannels(c)
	patches := c.patchesFor(scheme)
	return &winograd{convolution: c, scheme: scheme, patches: patches, chunk: volume(patches)}
}

func (w *winograd) planes() int { return w.scheme.points() * w.scheme.points() }

func (w *winograd) isChunked() bool { return w.chunk < volume(w.patches) }

// chooseChunk cuts the patches into chunks that stay in one core's cache, if there are enough to share out evenly
// and the filters, which each chunk reads in full, stay in the outer one.
func (p *planner) chooseChunk(w *winograd, filterBytes int) {
	const fewestTiles, mostTiles, chunksPerThread = 3, 8, 5
	rows := p.tileRows(p.tileVectors())
	patchBytes := w.planes() * (w.input.sizes[channelDim] + w.sizes[channelDim]) * p.wide().Size()
	chunk := rows * min(max(secondLevelBytes()/2/patchBytes/rows, fewestTiles), mostTiles)
	if filterBytes <= 2*bandBytes && w.chunk >= chunk*chunksPerThread*p.step.threads {
		w.chunk = chunk
	}
}

func (p *planner) reserveStack(w *winograd, rows, columns int) planeStack {
	s, reserve := stackOf(rows, roundUp(columns, p.lanes)*p.wide().Size()), p.shared
	if w.isChunked() {
		reserve = p.private
	}
	s.place = reserve(w.planes() * s.planeBytes)
	return s
}

// multiplyPlanes runs a product that has a batch for each point, and leaves the results in w.products.
func (p *planner) multiplyPlanes(w *winograd, m product) {
	s := p.reserveStack(w, m.height(), m.columns.size)
	w.products = s
	m.finish = func(e *emitter, point []value, row, column position, x value, _ int) {
		if x == pending {
			return
		}
		to := e.advance(e.inStack(s, row.base, column.base), point[0], s.planeBytes)
		e.Store(p.wide(), to.Plus(row.shift*s.rowBytes+column.shift*p.wide().Size()), x, kernel.All)
	}
	p.tiles(m)
}

func (p *planner) winograd(c *convolution, scheme cookToom) {
	outputs, size := c.sizes[channelDim], p.wide().Size()
	w, width := p.newWinograd(c, scheme), p.panelWidth(outputs)
	filters := p.transformFilters(w, width)
	plan := func() {
		inputs := p.toPoints("inputs", w, c.input, c.Padding, scheme.points(), scheme.input)
		p.multiplyPlanes(w, product{
			left: source{inputs.place, p.wide()}, right: source{filters.place, p.wide()}, panel: width,
			batch:   []axis{{w.planes(), inputs.planeBytes, filters.planeBytes}},
			rows:    []axis{{size: w.chunk, left: inputs.rowBytes}},
			depth:   []axis{{c.input.sizes[channelDim], size, width * size}},
			columns: axis{size: outputs, right: filters.rowBytes},
		})
		p.transformProducts(w)
	}

	if p.chooseChunk(w, w.planes()*filters.planeBytes); w.isChunked() {
		p.pipeline(ceilDiv(volume(w.patches), w.chunk), plan)
	} else {
		plan()
	}
}

// inStack is the address of an element of the first plane.
func (e *emitter) inStack(s planeStack, row, column value) address {
	return e.advance(e.advance(e.at(s.place), row, s.rowBytes), column, e.wide().Size())
}

func (w *winograd) atPoint(s planeStack, first address, y, x int) address {
	return first.Plus((y*w.scheme.points() + x) * s.planeBytes)
}

// transformFilters packs each point's matrix in panels. A row of the stack that it returns is one panel.
func (p *planner) transformFilters(w *winograd, width int) planeStack {
	weight, points := w.weight, w.planes()
	panels, inputs := ceilDiv(weight.sizes[0], width), weight.sizes[channelDim]
	s := stackOf(panels, inputs*width*p.wide().Size())

	form := describe("winograd", w.scheme, width, weight.dtype, weight.sizes, weight.strides)
	s.place = p.prepareWeights(form, points*s.planeBytes, func(to place) {
		s.place = to
		p.phase("filters", []int{panels, inputs}, points*s.planeBytes/2, func(e *emitter, index []value) {
			to := e.inStack(s, index[0], e.MulInt(index[1], width))
			e.onePart(index[0], weight.sizes[0], width, func(first value, count int) {
				e.eachVector(count, func(column, lanes value) {
					from, to := e.locate(weight, e.Add(first, column), index[1]), e.advance(to, column, p.wide().Size())
					e.transformSquare(winogradTaps, w.scheme.filter, func(y, x int) value {
						tap := from.Plus(y*weight.strides[heightDim] + x*weight.strides[widthDim])
						return e.read(weight.dtype, tap, weight.strides[0], lanes)
					}, func(y, x int, v value) {
						e.Store(p.wide(), w.atPoint(s, to, y, x), v, kernel.All)
					})
				})
			})
		})
	})
	return s
}

// eachPatch adds a phase with a task for each patch of a chunk. It gives body the patch's row in a stack, and its
// image, top row and left column.
func (p *planner) eachPatch(name string, w *winograd, s planeStack, body func(*emitter, value, []value)) {
	vectors := w.planes() * s.planeBytes / p.wide().Size() / p.lanes
	p.phase(name, []int{w.chunk}, vectors*transformCycles, func(e *emitter, index []value) {
		patch := e.Add(e.MulInt(e.Arg(argChunk), w.chunk), index[0])
		e.If(e.Less(patch, e.Int(volume(w.patches))), func() {
			corner := e.unravel(patch, w.patches)
			corner[1], corner[2] = e.MulInt(corner[1], w.scheme.outputs()), e.MulInt(corner[2], w.scheme.outputs())
			body(e, index[0], corner)
		})
	})
}

// toPoints takes a square of that side from each patch of in to the points. It reads the pixels that lie
// outside the image from a row of zeros.
func (p *planner) toPoints(name string, w *winograd, in tensor, pad []int, side int, apply transform) planeStack {
	s, size := p.reserveStack(w, w.chunk, in.sizes[channelDim]), p.wide().Size()
	zeros := p.private(s.rowBytes)

	p.eachPatch(name, w, s, func(e *emitter, patch value, corner []value) {
		e.clear(p.wide(), e.at(zeros), in.sizes[channelDim])
		top, left := e.AddInt(corner[1], -pad[0]), e.AddInt(corner[2], -pad[1])
		origin := e.locate(in, corner[0], e.Int(0), top, left)
		pixels := collect(side*side, func(i int) value {
			y, x := i/side, i%side
			row, column := e.AddInt(top, y), e.AddInt(left, x)
			inside := e.And(e.within(row, in.sizes[heightDim]), e.within(column, in.sizes[widthDim]))
			pixel := origin.Plus(y*in.strides[heightDim] + x*in.strides[widthDim])
			return e.Select(inside, e.Pointer(pixel), e.Pointer(e.at(zeros)))
		})

		e.eachVector(in.sizes[channelDim], func(channel, lanes value) {
			to := e.inStack(s, patch, channel)
			e.transformSquare(side, apply, func(y, x int) value {
				return e.Load(p.wide(), kernel.Indexed(pixels[y*side+x], channel, size), lanes)
			}, func(y, x int, v value) {
				e.Store(p.wide(), w.atPoint(s, to, y, x), v, kernel.All)
			})
		})
	})
	return s
}

func (p *planner) transformProducts(w *winograd) {
	p.eachPatch("outputs", w, w.products, func(e *emitter, patch value, corner []value) {
		exists := func(dim, offset int) value {
			if offset <= (w.sizes[dim]-1)%w.scheme.outputs() {
				return e.Int(1)
			}
			return e.Less(corner[dim-1], e.Int(w.sizes[dim]-offset))
		}

		e.inParts(w.sizes[channelDim], p.lanes, func(channel value, count int) {
			from := e.inStack(w.products, patch, channel)
			e.transformSquare(w.scheme.points(), w.scheme.output, func(y, x int) value {
				return e.Load(p.wide(), w.atPoint(w.products, from, y, x), kernel.All)
			}, func(y, x int, v value) {
				e.If(e.And(exists(heightDim, y), exists(widthDim, x)), func() {
					t := target{[]value{corner[0], channel, corner[1], corner[2]}, []int{0, 0, y, x}}
					e.deliver(t, channelDim, v, count)
				})
			})
		})
	})
}
