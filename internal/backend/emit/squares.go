package emit

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/kernel"
)

// A load whose neighbours lie along the innermost axis, across the lanes, is not read a lane at a time. Squares of it
// are transposed into private memory, a band of that axis ahead of the loop that wants them.

// mostTurned bounds the private memory of a kernel.
const mostTurned = 4

// band is the part of the innermost axis whose squares are in private memory.
type band struct {
	loads []*loop.Expr
	// Each row holds every slice for one value of the axis, from first on.
	first kernel.Value
}

// planSquares lists such loads, and gives the axis along which they lie, or -1.
func (s *schedule) planSquares(nest *loop.Nest, lanes int) (across int) {
	across = -1
	for _, e := range nest.Exprs {
		axis := nest.Across(e, s.vector, lanes)
		if axis >= 0 && (across < 0 || axis == across) && len(s.turned) < mostTurned {
			across, s.turned = axis, append(s.turned, e.ID)
		}
	}
	if across >= 0 {
		s.bandHeight = max(min(nest.Axes[across].Size.Hint(), lineElements)/lanes, 1) * lanes
	}
	return across
}

// loopFor is loop for a body that uses roots.
func (e *emitter) loopFor(roots []*loop.Expr, axis int, body func()) {
	b, loads := e.b, e.turnedLoads(roots, axis)
	if loads == nil {
		e.loop(axis, body)
		return
	}

	size := e.integer(e.nest.Axes[axis].Size)
	b.For(b.Int(0), size, e.bandHeight, func(start kernel.Value) {
		// The last band overlaps the one before.
		e.band = band{loads, b.RawMin(start, b.AddInt(size, -e.bandHeight))}
		e.enter(axis, e.band.first, e.fillBand)
		b.For(start, b.AddInt(e.band.first, e.bandHeight), 1, func(i kernel.Value) { e.enter(axis, i, body) })
		e.band = band{}
	})
}

// turnedLoads lists the loads that roots have yet to make, and that are best read in squares.
func (e *emitter) turnedLoads(roots []*loop.Expr, axis int) (loads []*loop.Expr) {
	if e.turned == nil || axis < len(e.nest.Axes)-1 || e.sliceWidth(len(e.slices)-1) == 0 {
		return nil
	}
	seen := make([]bool, len(e.nest.Exprs))
	var visit func(operand **loop.Expr)
	visit = func(operand **loop.Expr) {
		x := *operand
		if seen[x.ID] || e.known[x.ID].vectors != nil {
			return
		}
		seen[x.ID] = true
		if slices.Contains(e.turned, x.ID) {
			loads = append(loads, x)
		}
		x.Operands(visit)
	}
	for i := range roots {
		visit(&roots[i])
	}
	return loads
}

// sliceWidth counts a slice's lanes, or gives 0 if only the run knows them.
func (e *emitter) sliceWidth(slice int) int {
	if lanes := e.slices[slice].lanes; lanes.Valid() {
		width, _ := e.b.Known(lanes)
		return width
	}
	return e.b.Target.Lanes
}

func (e *emitter) fillBand() {
	b, lanes := e.b, e.b.Target.Lanes
	for _, x := range e.band.loads {
		for slice := range e.slices {
			corner, step, square := b.Pointer(e.address(x, slice)), e.step(x, e.vector), make([]kernel.Value, lanes)
			for top := 0; top < e.bandHeight; top += lanes {
				for lane := range square {
					line := b.Add(corner, b.MulInt(step, min(lane, e.sliceWidth(slice)-1)))
					square[lane] = b.Load(x.DType, kernel.At(line, top*unit(x)), kernel.All)
				}
				b.Transpose(square)
				for row, vector := range square {
					b.Store(x.DType.Wide(), e.inBand(x, slice, b.Int(top+row)), vector, kernel.All)
				}
			}
		}
	}
}

// inBand is the private memory of a slice of a load, in a row of the band.
func (e *emitter) inBand(x *loop.Expr, slice int, row kernel.Value) kernel.Address {
	vectorBytes := e.b.Target.Lanes * x.DType.Wide().Size()
	rowBytes, memory := e.unroll*vectorBytes, &e.bands[slices.Index(e.turned, x.ID)]
	if !memory.Valid() {
		*memory = e.b.Local(e.bandHeight * rowBytes)
	}
	if known, ok := e.b.Known(row); ok {
		return kernel.At(*memory, known*rowBytes+slice*vectorBytes)
	}
	return kernel.At(e.b.Add(*memory, e.b.MulInt(row, rowBytes)), slice*vectorBytes)
}

func (e *emitter) loadFromBand(x *loop.Expr, slice int) kernel.Value {
	row := e.b.Sub(e.counters[len(e.counters)-1], e.band.first)
	return e.b.Load(x.DType.Wide(), e.inBand(x, slice, row), kernel.All)
}
