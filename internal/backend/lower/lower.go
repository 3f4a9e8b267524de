// Package lower turns a simplified graph into steps: one for each value that has to be stored, with the values that
// need not be folded into their users' loops.
package lower

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/backend/passes"
	"github.com/magneto/magneto/internal/graph"
)

// Options say how to lower.
type Options struct {
	// Lanes is the length of the target's vectors.
	Lanes int
	// Transactional logs what is overwritten of an input while a node that can fail is still to come.
	Transactional bool
}

type lowerer struct {
	Options
	graph   *graph.Graph
	fates   []fate
	program *loop.Program
	// lastFailure is the last node that can fail.
	lastFailure int
	// results holds the buffers of each Routine.
	results map[*graph.Node][]loop.Operand
}

// Graph lowers a graph that package passes has made. It throws if a primitive is not implemented for its dtype.
func Graph(g *graph.Graph, options Options) *loop.Program {
	l := &lowerer{Options: options, graph: g, fates: decideStorage(g), program: &loop.Program{}}
	for _, node := range g.Nodes {
		if node.CanFail() {
			l.lastFailure = node.ID
		}
	}
	for _, node := range g.Nodes {
		if l.fates[node.ID].stored {
			first := len(l.program.Steps)
			l.fates[node.ID].buffer = l.lower(node)
			l.noteOrigins(node, first)
		}
	}
	for index, node := range g.Outputs {
		buffer := l.fates[node.ID].buffer
		if buffer.Role != loop.Temporary {
			buffer = l.compute(node)
		}
		buffer.Role, buffer.Index = loop.Output, index
	}
	return l.program
}

// lower adds the steps of a stored node, and gives its buffer.
func (l *lowerer) lower(node *graph.Node) *loop.Buffer {
	switch node.Op {
	case graph.Input:
		attr := node.Attr.(*graph.InputAttr)
		buffer := l.program.NewBuffer(node.DType, nil)
		buffer.Role, buffer.Index, buffer.Stable = loop.Input, attr.Index, attr.Stable
		return buffer
	case graph.Write:
		return l.write(node)
	case graph.Scatter:
		return l.scatter(node)
	case graph.Check:
		l.check(node)
		return nil
	case graph.Reduce:
		return l.reduce(node)
	case graph.Concat:
		return l.concat(node)
	case graph.MatMul, graph.Conv, graph.Attention:
		return l.contract(node)
	case graph.Routine:
		l.routine(node)
		return nil
	case graph.Result:
		return l.results[node.Inputs[0]][node.Attr.(int)].Buffer
	default:
		return l.compute(node)
	}
}

func (l *lowerer) allocate(layout graph.Layout) loop.Operand {
	return loop.Operand{Buffer: l.program.NewBuffer(layout.DType, layout.Sizes), Layout: layout}
}

// operand gives the memory of a node that is stored, or is a View of one that is.
func (l *lowerer) operand(node *graph.Node) loop.Operand {
	return loop.Operand{Buffer: l.fates[passes.Base(node).ID].buffer, Layout: node.Layout}
}

func (l *lowerer) operands(nodes []*graph.Node) []loop.Operand {
	operands := make([]loop.Operand, len(nodes))
	for i, node := range nodes {
		operands[i] = l.operand(node)
	}
	return operands
}

// compute puts a node's elements in a new buffer.
func (l *lowerer) compute(node *graph.Node) *loop.Buffer {
	result := l.allocate(node.Layout)
	if !node.IsEmpty() {
		l.add(l.copy(result, l.sourceOf(node)))
	}
	return result.Buffer
}

// copy gives the nest that fills an operand.
func (l *lowerer) copy(to loop.Operand, from source) *loop.Nest {
	b := l.newBody(to.Sizes)
	b.store(to, b.point, from(b), graph.Replace)
	return b.nest
}

// add appends the step that runs a nest.
func (l *lowerer) add(nest *loop.Nest) *loop.Step {
	step := finish(nest)
	l.program.Steps = append(l.program.Steps, step)
	return step
}

func finish(nest *loop.Nest) *loop.Step {
	nest.Prune(func(*loop.Expr) bool { return true })
	nest.Tidy()

	// Indices from data are only safe once checked, and a failed run must not go on to write inputs.
	guarded := slices.ContainsFunc(nest.Exprs, func(e *loop.Expr) bool {
		return len(e.Index.Terms) > 0 || e.Kind == loop.Store && e.Buffer.Role == loop.Input
	})
	return &loop.Step{Nest: nest, Guarded: guarded || nest.Sequential}
}

// concat lets each part write itself into its place.
func (l *lowerer) concat(node *graph.Node) *loop.Buffer {
	dim, part := node.Attr.(int), l.allocate(node.Layout)
	for _, input := range node.Inputs {
		part.Sizes = input.Sizes
		l.add(l.copy(part, l.sourceOf(input)))
		part.Offset = part.Offset.Add(input.Sizes[dim].Mul(node.Strides[dim]))
	}
	return part.Buffer
}

func (l *lowerer) check(node *graph.Node) {
	b, failure := l.newBody(node.Sizes), node.Attr.(graph.Failure)
	offender := b.integer(graph.N(0))
	if node.DType.IsInteger() {
		offender = b.cast(b.element(node.Inputs[0], b.point).re, offender.DType)
	}
	ok := b.element(node.Inputs[1], b.point).re
	statement := b.nest.Add(&loop.Expr{Kind: loop.Require, Failure: &failure, Args: []*loop.Expr{offender, ok}})

	varies := b.nest.Variation()[statement.ID]
	for axis := range b.nest.Axes {
		if !varies.Has(axis) {
			b.nest.Axes[axis].Size = graph.N(1)
		}
	}
	b.nest.Sequential = true
	l.add(b.nest).Effect = true
}

func (l *lowerer) contract(node *graph.Node) *loop.Buffer {
	result, b := l.allocate(node.Layout), l.newFullBody(node.Sizes)
	b.store(result, b.point, number{re: b.nest.Add(&loop.Expr{Kind: loop.Product, DType: node.DType})}, graph.Replace)
	call := &loop.Call{Node: node, Operands: l.operands(node.Inputs)}
	l.program.Steps = append(l.program.Steps, &loop.Step{Call: call, Nest: b.nest})
	return result.Buffer
}

func (l *lowerer) routine(node *graph.Node) {
	call := &loop.Call{Node: node, Operands: l.operands(node.Inputs)}
	if destination, ok := l.destinationOf(node); ok {
		call.Results = []loop.Operand{destination}
	} else {
		for _, layout := range node.Attr.(*graph.RoutineAttr).Results {
			call.Results = append(call.Results, l.allocate(layout))
		}
	}
	if l.results == nil {
		l.results = map[*graph.Node][]loop.Operand{}
	}
	l.results[node] = call.Results
	l.program.Steps = append(l.program.Steps, &loop.Step{Call: call, Effect: node.HasEffect(), Guarded: true})
}
