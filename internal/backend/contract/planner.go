package contract

import (
	"fmt"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

// Costs are in cycles of a core that does two vector multiply-adds in each.
const (
	// parallelCycles is the least work that repays a second thread.
	parallelCycles = 8_000
	// The work of one native call is long beside its overhead, and short beside a phase, at whose end threads wait.
	shortestCall   = 4_000
	longestCall    = 40_000
	callsPerThread = 16
	// cacheBytesPerCycle is the speed of streaming from the outer caches.
	cacheBytesPerCycle = 16
)

// planner assembles a Step.
type planner struct {
	*Problem
	cache *isa.Cache
	step  *Step
	key   string

	element   kernel.Type // in which sums are kept
	lanes     int
	registers int  // how many vectors of that type the machine holds
	packing   bool // whether new phases belong to Step.Pack
}

func newPlanner(cache *isa.Cache, problem *Problem) *planner {
	p := &planner{
		Problem: problem,
		cache:   cache,
		step:    &Step{threads: max(problem.Threads, 1), workerBytes: workerHeader},
		element: kernel.TypeOf(problem.Result.DType),
		lanes:   cache.Lanes,
	}
	p.registers = cache.Registers * 32 / p.element.Bits()
	return p
}

// place is an address that is known once a run begins.
type place struct{ arg, offset int }

// source is the first of some elements in memory.
type source struct {
	place
	dtype dense.DType
}

// tensor is a source with a layout, whose strides are in bytes.
type tensor struct {
	source
	sizes, strides []int
}

func (p *planner) operand(i int) tensor {
	o := p.Operands[i]
	strides := make([]int, len(o.Strides))
	for d, stride := range o.Strides {
		if o.Sizes[d] > 1 {
			strides[d] = stride * o.DType.Size()
		}
	}
	return tensor{source{place{arg: argOperands + i}, o.DType}, o.Sizes, strides}
}

// isDense reports whether dimension d's elements are adjacent.
func (t *tensor) isDense(d int) bool { return t.sizes[d] == 1 || t.strides[d] == t.dtype.Size() }

// wide is the dtype that holds sums in memory.
func (p *planner) wide() dense.DType {
	return [...]dense.DType{
		kernel.I32: dense.Int32, kernel.I64: dense.Int64, kernel.F32: dense.Float32, kernel.F64: dense.Float64,
	}[p.element]
}

// fmaCycles is the cost of that many multiply-adds of elements.
func (p *planner) fmaCycles(count int) int { return count * p.element.Bits() / (2 * 32 * p.lanes) }

// shared reserves scratch memory that all phases see.
func (p *planner) shared(bytes int) place { return place{argShared, grow(&p.step.sharedBytes, bytes)} }

// private reserves scratch memory for each worker.
func (p *planner) private(bytes int) place { return place{argWorker, grow(&p.step.workerBytes, bytes)} }

func grow(total *int, bytes int) (offset int) {
	offset = *total
	*total += roundUp(bytes, cacheLine)
	return offset
}

// prepareWeights has plan add the phases that put the weights in another form, which form names in full.
// They run once if the weights are stable, and otherwise at the start of each run.
func (p *planner) prepareWeights(form string, bytes int, plan func(to place)) place {
	if !p.Operands[weights].Stable {
		to := p.shared(bytes)
		plan(to)
		return to
	}

	to := place{arg: argPacked}
	p.step.packKey, p.step.packedBytes = form, bytes
	p.packing = true
	plan(to)
	p.packing = false
	return to
}

// phase adds a kernel that runs body for each combination of indices below counts, the last varying fastest.
// Its name is unique within the plan.
func (p *planner) phase(name string, counts []int, cycles int, body func(e *emitter, index []value)) {
	key, list := name+" "+p.key, &p.step.phases
	if p.packing {
		key, list = name+" "+p.step.packKey, &p.step.packing
	}

	k := p.cache.Get(key, func(b *kernel.Builder) {
		e := &emitter{Builder: b, planner: p}
		b.For(b.Arg(argFirstTask), b.Arg(argEndTask), 1, func(task value) { body(e, e.unravel(task, counts)) })
	})

	tasks := volume(counts)
	*list = append(*list, phase{kernel: k, tasks: tasks, calls: min(tasks, p.callsFor(cycles))})
}

// pipeline has one worker take each chunk through all the phases that plan adds, while its data is in cache.
func (p *planner) pipeline(chunks int, plan func()) {
	before := p.step.phases
	p.step.phases = nil
	plan()
	p.step.phases = append(before, phase{pipeline: p.step.phases, tasks: chunks, calls: chunks})
}

// callsFor is how many native calls should share that much work.
func (p *planner) callsFor(cycles int) int {
	if cycles <= parallelCycles {
		return 1
	}
	call := min(max(cycles/(callsPerThread*p.step.threads), shortestCall), longestCall)
	return roundUp(ceilDiv(cycles, call), p.step.threads)
}

func describe(parts ...any) string { return fmt.Sprintln(parts...) }

func ceilDiv(n, d int) int { return (n + d - 1) / d }

func roundUp(n, multiple int) int { return ceilDiv(n, multiple) * multiple }

// evenPart is the size of the parts when n is cut into the fewest that do not exceed limit, as evenly as can be.
func evenPart(n, limit int) int { return ceilDiv(n, ceilDiv(n, max(limit, 1))) }

func volume(sizes []int) int {
	n := 1
	for _, size := range sizes {
		n *= size
	}
	return n
}
