package contract

import (
	"math/bits"
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

// A cascade is some convolutions of images, each of which feeds only the next. They run together a line at a time, and
// a result between two of them is never whole: each worker keeps its last few lines in a ring. So the wide activations
// of a depthwise block stay in one core's cache. The results have the same bits as those of separate steps.

const (
	// LongestCascade is the most stages that a cascade has.
	LongestCascade = 6
	// linesPerOverlap is how many lines a thread should have for each that its neighbour computes too.
	linesPerOverlap = 6
	// stripsPerThread is few, since a thread that takes over a strip must first fill its rings.
	stripsPerThread = 8
	longestStrip    = 20 * longestCall
)

// Stage is a problem's place in a cascade.
type Stage uint8

// The places.
const (
	Alone Stage = iota
	FirstStage
	LaterStage
)

// lineWindow says which lines of the input each line of the result reads.
type lineWindow struct {
	images, inputs, results int // the last two count the lines of an image
	step, extent, padding   int
	lineBytes               int // of the input, in a ring
}

func (c *convolution) lineWindow() lineWindow {
	return lineWindow{
		images: c.sizes[imageDim], inputs: c.input.sizes[heightDim], results: c.sizes[heightDim],
		step: c.Stride[0], extent: (c.weight.sizes[heightDim]-1)*c.Dilation[0] + 1, padding: c.Padding[0],
		lineBytes: c.input.strides[heightDim],
	}
}

// ringLines is a power of two, so that a kernel finds a line's place with a mask.
func (w *lineWindow) ringLines() int { return 1 << bits.Len(uint(w.extent-1)) }

// stageOf gives the convolution, if one kernel can compute any line of it from operands that lie ready.
func stageOf(cache *isa.Cache, problem *Problem) (c *convolution, ok bool) {
	plain := problem.Op == graph.Conv && problem.Result.DType.IsFloat() && problem.Operands[weights].Stable
	if !plain || problem.Eager || len(problem.Result.Sizes) != widthDim+1 || !problem.Epilogue.isShort() {
		return nil, false
	}
	p := newPlanner(cache, problem)
	c = p.newConvolution(plainAttr(problem.Attr).(graph.ConvAttr))
	if p.isNarrow(c.input.source) || p.bestScheme(c) != nil || p.bestScheme(c.forward()) != nil {
		return nil, false
	}
	if c.isDepthwise() {
		return c, c.input.isDense(channelDim) && c.weight.sizes[widthDim] <= unrolledTaps
	}
	isWide := c.sizes[widthDim] >= 2*p.tileRows(p.tileVectors())
	return c, p.suitsSliding(c) || c.isPointwise() && c.input.isDense(channelDim) && isWide
}

// FormCascade gives stages to as many of the first problems as gain by it, and counts those. Each problem's only store
// must be the input of the next, which nothing else reads.
func FormCascade(cache *isa.Cache, problems []*Problem) (length int) {
	room, hasWindow, spills := secondLevelBytes()*3/4, false, false
	overlap, scale := 0, 1 // in lines of the first result
	for i, problem := range problems {
		c, ok := stageOf(cache, problem)
		if !ok {
			break
		}
		room -= volume(c.weight.sizes) * c.weight.dtype.Size()
		hasWindow = hasWindow || c.taps() > 1
		if i == 0 {
			continue
		}

		w := c.lineWindow()
		room -= w.ringLines() * w.lineBytes
		overlap, scale = overlap+scale*max(w.extent-w.step, 0), scale*w.step
		divides := w.images*w.results*scale >= problem.Threads*linesPerOverlap*max(overlap, scale)
		if room < 0 || !divides || !c.input.isChannelsLast() {
			break
		}

		spills = spills || w.images*w.inputs*w.lineBytes > problem.Threads*secondLevelBytes()/2
		if hasWindow && spills {
			length = i + 1
		}
	}

	for i, problem := range problems[:length] {
		problem.Stage = LaterStage
		if i == 0 {
			problem.Stage = FirstStage
		}
	}
	return length
}

func (t *tensor) isChannelsLast() bool {
	pixel := t.sizes[channelDim] * t.dtype.Size()
	line := t.sizes[widthDim] * pixel
	return t.isDense(channelDim) && t.strides[widthDim] == pixel && t.strides[heightDim] == line &&
		(t.sizes[imageDim] == 1 || t.strides[imageDim] == t.sizes[heightDim]*line)
}

// stagePlan is what a Cascade must know of a step.
type stagePlan struct {
	lineWindow
	// imageStride and lineStride lead to an input's line, if the kernel is to be given the address of that.
	imageStride, lineStride int
	ring                    place
	// stored is the argument that addresses the result.
	stored int
	cycles int
}

// planStage plans one line of c, whose number among those of all images comes as argChunk.
func (p *planner) planStage(c *convolution) {
	s := &stagePlan{lineWindow: c.lineWindow(), stored: argEpilogue + p.Epilogue.Stored}
	s.cycles = p.fmaCycles(volume(c.sizes) * volume(c.weight.sizes[channelDim:]))
	p.step.stage = s
	if p.Stage == LaterStage {
		s.ring, c.ringLines = p.private(s.ringLines()*s.lineBytes), s.ringLines()
		c.input.strides = slices.Clone(c.input.strides)
		c.input.strides[imageDim] = 0
	}
	if !c.isPointwise() {
		p.slide(c)
		return
	}

	if p.Stage == FirstStage {
		s.imageStride, s.lineStride = c.input.strides[imageDim], c.input.strides[heightDim]
	}
	m := c.asProduct(false)
	m.rows = m.rows[len(m.rows)-1:]
	m.finish = func(e *emitter, _ []value, pixel, channel position, x value, count int) {
		t, line := e.newTarget(), c.lineOfStage(e)
		t.at[imageDim], t.at[heightDim] = line[0], line[1]
		t.set(widthDim, pixel)
		t.set(channelDim, channel)
		e.deliver(t, channelDim, x, count)
	}
	p.tiles(m)
}

// lineOfStage gives the image and the line that a stage is to compute.
func (c *convolution) lineOfStage(e *emitter) []value {
	return e.unravel(e.Arg(argChunk), []int{c.sizes[imageDim], c.sizes[heightDim]})
}

// Cascade runs steps that were planned as stages. The zero value is empty, and must not be copied after use.
type Cascade struct {
	stages  []stageRun
	workers []cascadeWorker
	strips  int
	body    func(strip, worker int)
}

type stageRun struct {
	*stagePlan
	link
}

// cascadeWorker remembers what is in a worker's rings. Lines are numbered through all images.
type cascadeWorker struct {
	// next is the line of the last stage that follows those it has done.
	next int
	// filled is where each stage's ring ends.
	filled [LongestCascade]int
	_      [2 * cacheLine]byte
}

// IsStage reports whether the step is for a Cascade to run.
func (s *Step) IsStage() bool { return s.stage != nil }

// Add takes the arguments of Step.Run. The caller keeps their memory alive until Run has returned.
func (c *Cascade) Add(s *Step, operands, epilogueArgs []uint64, scratch, packed []byte) {
	c.stages = append(c.stages, stageRun{stagePlan: s.stage})
	added := &c.stages[len(c.stages)-1]
	added.set(s, operands, epilogueArgs, scratch)
	added.args[argPacked] = aligned(packed)
}

// Run runs the stages on the pool that they were planned for, and empties the cascade.
func (c *Cascade) Run(pool *parallel.Pool, turn *parallel.Turn) {
	if c.body == nil {
		c.body = c.runStrip
	}
	c.workers = append(c.workers[:0], make([]cascadeWorker, pool.Threads())...)

	cycles, last := 0, c.stages[len(c.stages)-1].stagePlan
	for i := range c.stages {
		cycles += c.stages[i].cycles
	}
	c.strips = min(last.images*last.results, max(stripsPerThread*pool.Threads(), cycles/longestStrip))
	pool.Run(turn, c.strips, c.body)
	c.Clear()
}

// Clear drops the stages that have not run.
func (c *Cascade) Clear() {
	clear(c.stages)
	c.stages = c.stages[:0]
}

func (c *Cascade) runStrip(strip, worker int) {
	own, last := &c.workers[worker], len(c.stages)-1
	lines := c.stages[last].images * c.stages[last].results
	first, end := lines*strip/c.strips, lines*(strip+1)/c.strips
	if own.next != first {
		clear(own.filled[:])
	}
	for line := first; line < end; line++ {
		c.runLine(last, line, worker)
	}
	own.next = end
}

// runLine computes a line of a stage's result, after the lines of its input that are not yet in the ring.
func (c *Cascade) runLine(stage, line, worker int) {
	s := &c.stages[stage]
	image, y, args := line/s.results, line%s.results, s.argsOf(worker)
	args[argChunk] = uint64(line)
	args[argOperands] += uint64(image*s.imageStride + y*s.lineStride)

	if stage > 0 {
		top, filled := y*s.step-s.padding, &c.workers[worker].filled[stage]
		first, end := image*s.inputs+min(max(top, 0), s.inputs), image*s.inputs+min(top+s.extent, s.inputs)
		for *filled = max(*filled, first); *filled < end; *filled++ {
			c.runLine(stage-1, *filled, worker)
		}
		args[argOperands] = s.ringOf(worker)
	}
	if stage+1 < len(c.stages) {
		// The epilogue adds the line's place in the whole result, which this takes away again.
		next := &c.stages[stage+1]
		args[s.stored] = next.ringOf(worker) + uint64((y&(next.ringLines()-1)-line)*next.lineBytes)
	}
	for call := range s.calls {
		s.runCall(nil, args[:], call)
	}
}

func (s *stageRun) ringOf(worker int) uint64 {
	return s.args[argWorker] + uint64(worker*s.workerBytes+s.ring.offset)
}
