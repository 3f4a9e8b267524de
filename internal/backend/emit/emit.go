// Package emit turns loop nests into vector kernels.
package emit

import (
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

// Compile gives the kernel of a tidy nest, whose axes it may reorder.
// General code takes sizes, strides and constants as arguments, and is quicker to make.
func Compile(cache *isa.Cache, nest *loop.Nest, general bool) *Kernel {
	plan := arrange(nest, cache.Lanes, general)
	sig := newSignature(nest, general)
	sig.note(plan.vector, plan.unroll, plan.depth, flag(plan.wideSums), plan.bandHeight)
	sig.note(plan.turned...)
	passes := planPasses(nest, plan.vector)

	k := &Kernel{
		Arguments: sig.arguments, Depth: plan.depth, Quantum: 1, Cost: nest.Cost(), Sequential: plan.inOrder,
		Sizes: make([]graph.Int, len(nest.Axes)), Failure: nest.Exprs[len(nest.Exprs)-1].Failure,
	}
	for i, axis := range nest.Axes {
		k.Sizes[i] = axis.Size
	}
	if plan.vector < 0 {
		k.Cost *= cache.Lanes
	} else if plan.vector == plan.depth-1 {
		// Tasks then share no cache line, and only the last has a partial vector.
		k.Quantum = plan.unroll * max(cache.Lanes, lineElements)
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
