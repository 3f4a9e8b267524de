package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// rewriter builds the new graph in one walk over the old.
type rewriter struct {
	builder
	options Options
	uses    []int32
	// values holds, for each old node, a new one with the same elements in any layout.
	values   []*graph.Node
	written  []bool
	growth   map[*graph.Node]*growth
	summands []bool
}

func (r *rewriter) rewrite(old *graph.Node) *graph.Node {
	switch old.Op {
	case graph.Input:
		return r.graph.Add(graph.Input, graph.Layout{}, old.Attr)
	case graph.Write:
		return r.write(old)
	case graph.Routine:
		return r.routine(old)
	case graph.Result:
		return r.graph.Add(graph.Result, old.Layout, old.Attr, r.inputs(old)...)
	}
	if old.IsEmpty() {
		return r.zeros(old)
	}
	if regrouped := r.regroup(old); regrouped != nil {
		return regrouped
	}

	switch old.Op {
	case graph.View:
		return r.moveView(old)
	case graph.Check:
		return r.check(old)
	case graph.Scatter:
		return r.scatter(old)
	case graph.Reduce:
		return r.reduce(old)
	case graph.Concat:
		return r.concat(old)
	case graph.Pad, graph.Gather:
		return r.rearrange(old)
	case graph.MatMul, graph.Conv, graph.Attention:
		return r.contract(old)
	default:
		return r.pointwise(old)
	}
}

// regroup gives one contraction that does the work of a node and of several before it, or nil.
func (r *rewriter) regroup(old *graph.Node) *graph.Node {
	switch {
	case r.options.Relayout && old.Op == graph.MatMul:
		return r.attention(old)
	case r.options.Relayout && old.Op == graph.Add:
		return r.joinProducts(old)
	default:
		return nil
	}
}

func (r *rewriter) inputs(old *graph.Node) []*graph.Node {
	inputs := make([]*graph.Node, len(old.Inputs))
	for i, input := range old.Inputs {
		inputs[i] = r.values[input.ID]
	}
	return inputs
}

func (r *rewriter) zeros(old *graph.Node) *graph.Node {
	return r.constant(old.Layout, graph.IntScalar(graph.N(0)))
}

// memory gives a node whose bytes are those that an old node, not a View, declares.
func (r *rewriter) memory(old *graph.Node) *graph.Node {
	value := r.values[old.ID]
	if IsInputMemory(value) {
		return value
	}
	return r.laidOut(value, old.Layout)
}

// laidOut gives a node, not a View, whose bytes are the elements of value in a dense layout.
func (r *rewriter) laidOut(value *graph.Node, layout graph.Layout) *graph.Node {
	base := Base(value)
	switch {
	case value.Alike(layout) && (value == base || value.Covers(base.Layout)):
		return base
	case value.Op == graph.Const:
		return r.add(graph.Const, layout, value.Attr)
	default:
		return r.add(graph.Cast, layout, nil, value)
	}
}

// moveView follows a View's base to wherever its elements now are.
func (r *rewriter) moveView(old *graph.Node) *graph.Node {
	declared := old.Inputs[0]
	value := r.values[declared.ID]
	if IsInputMemory(value) || value.Alike(declared.Layout) || value.Op == graph.Const {
		return r.view(Base(value), old.Layout)
	}
	if moved, ok := old.Restride(declared.Layout, value.Layout); ok {
		return r.view(Base(value), moved)
	}
	return r.view(r.memory(declared), old.Layout)
}

// routine gives its operands the strides that they declare.
func (r *rewriter) routine(old *graph.Node) *graph.Node {
	operands := make([]*graph.Node, len(old.Inputs))
	for i, input := range old.Inputs {
		base := r.memory(Base(input))
		operands[i] = base
		if !base.Same(input.Layout) {
			operands[i] = r.add(graph.View, input.Layout, nil, base)
		}
	}
	return r.graph.Add(graph.Routine, old.Layout, old.Attr, operands...)
}

func (r *rewriter) check(old *graph.Node) *graph.Node {
	inputs := r.inputs(old)
	if !isConstant(inputs[1], 1) {
		r.add(graph.Check, old.Layout, old.Attr, inputs...)
	}
	return inputs[0]
}

// rearrange rewrites a Concat, a Pad or a Gather.
func (r *rewriter) rearrange(old *graph.Node) *graph.Node {
	inputs := slices.DeleteFunc(r.inputs(old), (*graph.Node).IsEmpty)
	switch {
	case old.Op == graph.Gather && old.Inputs[0].IsEmpty():
		return r.zeros(old) // a Check has failed by now
	case len(inputs) == 0:
		return r.constant(old.Layout, old.Attr.(graph.PadAttr).Value)
	case old.Op != graph.Gather && len(inputs) == 1 && slices.Equal(inputs[0].Sizes, old.Sizes):
		return inputs[0]
	default:
		return r.add(old.Op, r.layoutFor(old), old.Attr, inputs...)
	}
}

func (r *rewriter) contract(old *graph.Node) *graph.Node {
	inputs := r.inputs(old)
	if slices.ContainsFunc(inputs, (*graph.Node).IsEmpty) {
		if old.Op != graph.Attention || inputs[2].IsEmpty() {
			return r.zeros(old)
		}
		// Queries and keys with no width give equal scores.
		inputs[0], inputs[1] = r.zeroColumn(inputs[0]), r.zeroColumn(inputs[1])
	}
	if !r.options.Supports(old.Op, old.DType) {
		diag.Raise(diag.NotImplemented, "%v is not implemented for %v", old.Op, old.DType)
	}
	if old.Op == graph.MatMul {
		inputs[0], inputs[1] = r.beforeWidening(old.Inputs[0]), r.beforeWidening(old.Inputs[1])
	}
	return r.add(old.Op, r.contractionLayout(old), old.Attr, inputs...)
}

func (r *rewriter) zeroColumn(x *graph.Node) *graph.Node {
	sizes := slices.Clone(x.Sizes)
	sizes[len(sizes)-1] = graph.N(1)
	return r.constant(graph.Contiguous(x.DType, sizes), graph.IntScalar(graph.N(0)))
}
