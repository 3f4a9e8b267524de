// Package contract plans and runs the primitives that sum over products: MatMul, Conv and Attention.
//
// A plan is a few phases, each one kernel that is specialised on the problem's sizes and strides and run over a range
// of tasks. Every result is summed in an order that the problem alone decides, whatever the number of threads.
// The caller's Epilogue receives results while they are still in registers, and does all the storing.
package contract

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

// Operand is a tensor's layout. Strides count elements, and no size is zero.
type Operand struct {
	DType   dense.DType
	Sizes   []int
	Strides []int
	// Stable says that the contents outlast many runs, so that a packed copy pays.
	Stable bool
}

// Epilogue finishes and stores results.
type Epilogue struct {
	// Key determines all that Emit does.
	Key string
	// Args is how many words it reads from the argument block.
	Args int
	// Stored is the word that addresses its only store, for a stage that feeds another.
	Stored int
	// Joined[d] allows result dimensions d and d+1 to be indexed as one, with the whole index in the later.
	Joined []bool
	// Emit is called once for each vector x of results, not yet rounded. The first lane is the element
	// at[d]+shift[d], and the lanes run along one dimension. Its words start at b.Arg(firstArg).
	Emit func(b *kernel.Builder, firstArg int, at []kernel.Value, shift []int, along int, x, lanes kernel.Value)
	// Prefetch, if set, asks for the memory that Emit will touch for that vector.
	Prefetch func(b *kernel.Builder, firstArg int, at []kernel.Value, shift []int, along int)
}

// isShort reports whether its words fit in a link.
func (e *Epilogue) isShort() bool { return argEpilogue+e.Args <= typicalArgs }

// Problem is one node of a graph, with concrete sizes.
type Problem struct {
	Op       graph.Op
	Attr     any
	Operands []Operand
	// Result has the strides with which the epilogue stores. They only guide the choice of method. Sums are kept in
	// the wide form of its dtype, to which a MatMul's operands are converted as they are read.
	Result Operand
	// Threads is the size of the pool that will run the plan.
	Threads int
	// Eager is true for a node that runs alone.
	Eager    bool
	Stage    Stage
	Epilogue Epilogue
}

// Supports reports whether Plan accepts op on elements of dtype.
func Supports(op graph.Op, dtype dense.DType) bool {
	return dtype.IsFloat() || dtype.IsInteger() && op != graph.Attention
}

// Plan chooses a method for the problem and compiles its kernels. It returns nil for what Supports refuses.
func Plan(cache *isa.Cache, problem *Problem) *Step {
	if !Supports(problem.Op, problem.Result.DType) {
		return nil
	}

	p, attr := newPlanner(cache, problem), plainAttr(problem.Attr)
	p.key = describe(p.Op, attr, p.Operands, p.Result, p.Threads, p.Eager, p.Stage, p.Epilogue.Joined, p.Epilogue.Key)

	switch attr := attr.(type) {
	case graph.ConvAttr:
		p.convolution(attr)
	case graph.AttentionAttr:
		p.attention(attr)
	default:
		p.matMul()
	}
	return p.step
}

func plainAttr(attr any) any {
	switch attr := attr.(type) {
	case *graph.ConvAttr:
		return *attr
	case *graph.AttentionAttr:
		return *attr
	default:
		return attr
	}
}
