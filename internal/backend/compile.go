package backend

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/magneto/magneto/internal/backend/contract"
	"github.com/magneto/magneto/internal/backend/emit"
	"github.com/magneto/magneto/internal/backend/fuse"
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/backend/lower"
	"github.com/magneto/magneto/internal/backend/passes"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// Options say how a graph is compiled.
type Options struct {
	// Eager compiles fast: kernels take sizes, strides and constants as arguments, so that shapes share code.
	Eager bool
	// Transactional makes a failed run leave inputs and generators as they were.
	Transactional bool
}

// Program is a compiled graph. It is safe for many goroutines.
type Program struct {
	machine *Machine
	options Options
	plan    *loop.Program
	steps   []step

	inputs, outputs int
	lifetimes       []lifetime
	reaches         []reach
	updated         []int
	// generators are those to restore when a run fails.
	generators []*dense.Generator
	// rewinds is set if a failed run is to be repeated, so that routines which cannot be must keep their results.
	rewinds  bool
	prologue *prologue

	// bindings are those used most recently.
	bindings atomic.Pointer[[]*binding]
}

// step is a loop.Step with its code.
type step struct {
	*loop.Step
	kernel   *emit.Kernel
	epilogue *emit.Epilogue
	undo     *step
	// whole steps write to an input or log its old elements, and so are not stopped halfway.
	whole bool
}

// Compile turns a graph, which it does not change, into a program. It may add guards to the graph's symbols.
func (m *Machine) Compile(g *graph.Graph, options Options) (p *Program, err error) {
	defer diag.Catch(&err)
	checkSizes(g)
	g = passes.Simplify(g, passes.Options{Relayout: !options.Eager, Supports: contract.Supports})

	var before *prologue
	if !options.Eager {
		if stable := passes.SplitStable(g); stable != nil {
			before = newPrologue(m.build(stable, options))
		}
	}
	p = m.build(g, options)
	p.prologue = before
	return p, nil
}

// PreferredLayouts gives, for some nodes of a graph, the dense layouts that are cheapest to write them in and for
// another graph to read. A caller that is free to choose copies each node to its layout, and the copy costs nothing.
func PreferredLayouts(g *graph.Graph, nodes []*graph.Node) []graph.Layout {
	// What has no kernel is for Compile to refuse.
	anything := func(graph.Op, dense.DType) bool { return true }
	return passes.Layouts(g, nodes, passes.Options{Relayout: true, Supports: anything})
}

// absurdBytes is more than any machine has, and far from overflowing.
const absurdBytes = min(1<<50, math.MaxInt)

// checkSizes refuses values so large that arithmetic on their sizes would overflow.
func checkSizes(g *graph.Graph) {
	for _, node := range g.Nodes {
		bytes := float64(node.DType.Size())
		for _, size := range node.Sizes {
			bytes *= float64(size.Hint())
		}
		if bytes > absurdBytes && node.Op != graph.View {
			byteSize(node.DType, graph.Hints(node.Sizes))
		}
	}
}

func byteSize(dtype dense.DType, sizes []int) int {
	bytes, err := dense.ByteSize(dtype, sizes)
	if err != nil {
		diag.Throw(err)
	}
	if bytes > absurdBytes {
		diag.Raise(diag.OutOfMemory, "can't allocate memory: you tried to allocate %d bytes", bytes)
	}
	return bytes
}

func (m *Machine) build(g *graph.Graph, options Options) *Program {
	plan := lower.Graph(g, lower.Options{Lanes: m.kernels.Lanes, Transactional: options.Transactional})
	fuse.Steps(plan)

	p := &Program{
		machine: m, options: options, plan: plan, steps: make([]step, len(plan.Steps)),
		inputs: len(g.Inputs), outputs: len(g.Outputs), lifetimes: findLifetimes(plan), reaches: findReaches(g),
	}
	for i, planned := range plan.Steps {
		p.steps[i] = p.emit(planned)
	}
	for _, update := range g.Updates {
		p.updated = append(p.updated, update.Input.Attr.(*graph.InputAttr).Index)
	}
	if options.Transactional && slices.ContainsFunc(g.Nodes, (*graph.Node).CanFail) {
		p.generators, p.rewinds = generatorsOf(g), true
	}
	return p
}

func (p *Program) emit(planned *loop.Step) step {
	s := step{Step: planned, whole: planned.Undo != nil}
	planned.Accesses(func(buffer *loop.Buffer, writes bool) { s.whole = s.whole || writes && buffer.Role == loop.Input })
	switch {
	case planned.Call == nil:
		s.kernel = emit.Compile(p.machine.kernels, planned.Nest, p.options.Eager)
	case planned.Nest != nil:
		s.epilogue = emit.NewEpilogue(planned.Nest)
	}
	if planned.Undo != nil {
		s.undo = new(p.emit(planned.Undo))
	}
	return s
}

func generatorsOf(g *graph.Graph) (generators []*dense.Generator) {
	for _, node := range g.Nodes {
		routine, ok := node.Attr.(*graph.RoutineAttr)
		if ok && routine.Generator != nil && !slices.Contains(generators, routine.Generator) {
			generators = append(generators, routine.Generator)
		}
	}
	return generators
}

// String writes the plan: each step, with what its loops compute.
func (p *Program) String() string {
	if p.prologue != nil {
		return "when weights change:\n" + p.prologue.program.String() + "on each run:\n" + p.plan.String()
	}
	return p.plan.String()
}
