// Package passes rewrites a graph into one that gives the same results and is cheaper to run.
// It throws for a contraction that has no kernel.
//
// Its graphs differ from a recorded one in a few ways that lowering relies on:
//   - Only a Const or a View is ever empty, and a Reduce combines at least two elements.
//   - Nothing reads a Check: it is there for its effect.
//   - A Scatter's attribute is a ScatterAttr, and like a Write it stands for all of its base's memory.
//   - A MatMul of floats may have operands of narrower dtypes, bytes among them.
//   - An output need only hold the right bytes: its shape may differ from the recorded one.
package passes

import (
	"fmt"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Options say what the later stages can do.
type Options struct {
	// Relayout lets convolutions and attention keep their results in the layouts that suit their kernels, and lets
	// several nodes be regrouped as one contraction.
	Relayout bool
	// Supports reports whether a contraction has a kernel for a dtype.
	Supports func(op graph.Op, dtype dense.DType) bool
}

// ScatterAttr describes a Scatter whose indices address Region of its base's memory.
type ScatterAttr struct {
	Combine graph.Combine
	Region  graph.Layout
}

func (s ScatterAttr) String() string { return fmt.Sprintf("%v at %s", s.Combine, s.Region.Describe()) }

// Simplify gives a new graph without dead code or elements, repeated work and needless copies.
func Simplify(g *graph.Graph, options Options) *graph.Graph {
	r := rewriteAll(g, options)
	for _, input := range g.Inputs {
		r.graph.Inputs = append(r.graph.Inputs, r.values[input.ID])
	}
	for _, output := range g.Outputs {
		r.graph.Outputs = append(r.graph.Outputs, r.memory(output))
	}
	for _, update := range g.Updates {
		r.graph.Updates = append(r.graph.Updates,
			graph.Update{Input: r.values[update.Input.ID], Value: r.values[update.Value.ID]})
	}
	sweep(r.graph)
	if options.Relayout {
		trim(r.graph)
	}
	preserveInputs(r.graph)
	return r.graph
}

func rewriteAll(g *graph.Graph, options Options) *rewriter {
	r := &rewriter{
		builder: newBuilder(g),
		options: options,
		uses:    countUses(g),
		values:  make([]*graph.Node, len(g.Nodes)),
		written: make([]bool, len(g.Nodes)),
	}
	if options.Relayout {
		r.growth, r.summands = findGrowth(g, r.uses), findSummands(g, r.uses)
	}
	for _, node := range g.Nodes {
		if node.Op == graph.Write {
			r.written[node.Inputs[0].ID] = true
		}
	}
	for _, node := range g.Nodes {
		if r.uses[node.ID] > 0 {
			r.graph.Origin = node.Origin
			r.values[node.ID] = r.rewrite(node)
		}
	}
	return r
}

// countUses counts the live readers of each node. Whatever keeps a node alive by itself counts as a reader.
func countUses(g *graph.Graph) []int32 {
	uses := make([]int32, len(g.Nodes))
	for _, output := range g.Outputs {
		uses[output.ID]++
	}
	for _, update := range g.Updates {
		uses[update.Value.ID]++
	}
	for id := len(g.Nodes) - 1; id >= 0; id-- {
		node := g.Nodes[id]
		if node.Op == graph.Input || node.HasEffect() {
			uses[id]++
		}
		if uses[id] > 0 {
			for _, input := range node.Inputs {
				uses[input.ID]++
			}
		}
	}
	return uses
}

// sweep drops the dead nodes of a graph, in place.
func sweep(g *graph.Graph) {
	uses := countUses(g)
	live := g.Nodes[:0]
	for id, node := range g.Nodes {
		if uses[id] > 0 {
			node.ID = len(live)
			live = append(live, node)
		}
	}
	g.Nodes = live
}
