// Package emit turns loop nests into vector kernels.
package emit

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

// Kernel runs a nest, a task at a time.
//
// A task has one value of each of the first Depth-1 axes, a range of the next, and all of the rest. The argument
// block holds Arguments, the address of the worker's scratch memory, and the task's values and range.
type Kernel struct {
	*isa.Kernel
	Arguments []Argument
	// Sizes are those of the axes, outermost first.
	Sizes []graph.Int
	Depth int
	// Quantum divides the start of each task's range.
	Quantum int
	// Cost estimates the instructions per vector.
	Cost int
	// Scratch counts the bytes that each worker needs.
	Scratch graph.Int
	// Sequential makes the tasks run in order, on one thread.
	Sequential bool
	// Failure is what a failed status stands for.
	Failure *graph.Failure
}

// schedule holds the choices that shape a kernel.
type schedule struct {
	// kept counts the axes that are not reduced, which come first.
	kept int
	// vector is the axis along which lanes run, or -1. It is the innermost kept axis or the innermost of all.
	vector int
	// unroll counts the vectors that are computed side by side.
	unroll int
	depth  int
	// wideSums accumulates float32 sums in float64.
	wideSums bool
}

// Work is counted in instructions, of which a core runs a few thousand in a microsecond.
const (
	// SmallestTask is the least work that is worth handing to another thread.
	SmallestTask = 1 << 14
	// LargestTask keeps a native call well under a millisecond.
	LargestTask = 1 << 19

	enoughTasks = 16
	// shortSum is the most terms that float32 adds one after another with no loss worth avoiding.
	shortSum = 64
)

// Compile gives the kernel of a tidy nest, whose axes it may reorder.
// General code takes sizes, strides and constants as arguments, and is quicker to make.
func Compile(cache *isa.Cache, nest *loop.Nest, general bool) *Kernel {
	plan := arrange(nest, cache.Lanes, general)
	sig := newSignature(nest, general)
	sig.note(plan.vector, plan.unroll, plan.depth, flag(plan.wideSums))
	passes := planPasses(nest, plan.vector)

	k := &Kernel{
		Arguments: sig.arguments, Depth: plan.depth, Quantum: 1, Cost: nest.Cost(), Sequential: nest.Sequential,
		Sizes: make([]graph.Int, len(nest.Axes)), Failure: nest.Exprs[len(nest.Exprs)-1].Failure,
	}
	for i, axis := range nest.Axes {
		k.Sizes[i] = axis.Size
	}
	if plan.vector == plan.depth-1 {
		// Tasks then share no cache line, and only the last has a partial vector.
		k.Quantum = max(plan.unroll, 2) * cache.Lanes
	}
	if passes.rows > 0 {
		k.Scratch = k.Sizes[plan.vector].Add(graph.N(cache.Lanes)).Mul(graph.N(passes.rows * rowElement))
	}

	k.Kernel = cache.Get("loop"+string(sig.key), func(b *kernel.Builder) {
		e := newEmitter(b, nest, sig, 0)
		e.schedule, e.passes = plan, passes
		e.keptLoops(0)
	})
	return k
}

// arrange chooses a schedule, and moves the vector axis inwards.
func arrange(nest *loop.Nest, lanes int, general bool) schedule {
	plan := schedule{vector: nest.VectorAxis(lanes), unroll: unrollFor(nest, general)}
	terms, static := 1.0, !general
	for _, axis := range nest.Axes {
		static = static && axis.Size.IsConst()
		if axis.Reduced {
			terms *= float64(axis.Size.Hint())
		} else {
			plan.kept++
		}
	}
	plan.wideSums = nest.Reduces() && (terms > shortSum || !static)

	if plan.vector >= 0 {
		place := len(nest.Axes) - 1
		if plan.vector < plan.kept {
			place = plan.kept - 1
		}
		order := make([]int, len(nest.Axes))
		for i := range order {
			order[i] = i
		}
		nest.Reorder(slices.Insert(slices.Delete(order, plan.vector, plan.vector+1), place, plan.vector))
		plan.vector = place
	}
	plan.depth = taskDepth(nest, plan.kept, lanes)
	if !static {
		plan.depth = max(plan.depth, min(plan.kept, 1))
	}
	return plan
}

// unrollFor gives several vectors' worth of work to each iteration, which hides the latency of long chains.
func unrollFor(nest *loop.Nest, general bool) int {
	switch {
	case nest.Sequential || general && !nest.Reduces():
		return 1
	case nest.Cost() <= 2*loop.Heavy:
		return 4
	default:
		return 2
	}
}

// taskDepth counts the outer axes that it takes to cut a nest into enough tasks that are short enough.
func taskDepth(nest *loop.Nest, kept, lanes int) int {
	work := float64(nest.Cost()) / float64(lanes)
	for _, axis := range nest.Axes {
		work *= float64(axis.Size.Hint())
	}
	depth, tasks := 0, 1.0
	for ; depth < kept && (work > LargestTask || tasks < enoughTasks && work >= 2*SmallestTask); depth++ {
		size := float64(nest.Axes[depth].Size.Hint())
		work, tasks = work/size, tasks*size
	}
	return depth
}
