// Package partition decides which values of a forward graph are saved for its backward graph, and which are recomputed.
package partition

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Split is a minimum cut between what only the forward graph can give and what the backward graph needs.
// Each list is in program order.
type Split struct {
	// Inputs are read again by the backward graph.
	Inputs []*graph.Node
	// Saved become outputs of the forward graph. None is a View.
	Saved []*graph.Node
	// Recomputed are computed again from Inputs and Saved.
	Recomputed []*graph.Node
}

// Cut chooses the fewest bytes to save such that every needed node can be had from them by pointwise work.
//
// No needed node is a View, or an input that the graph updates. Only weights that are needed themselves
// are computed from again: eager mode lets a program overwrite an input before a pass that does not read it.
func Cut(g *graph.Graph, needed []*graph.Node) Split {
	isNeeded := make([]bool, len(g.Nodes))
	for _, node := range needed {
		isNeeded[node.ID] = true
	}
	stored := storedAnyway(g)
	recomputable := func(node *graph.Node) bool {
		return isCheap(node.Op) && !stored[node.ID] && !slices.ContainsFunc(node.Inputs, viewsArgument)
	}

	// A node is two vertices, joined by an arc whose capacity is the cost of saving it.
	net := newNetwork(2*len(g.Nodes) + 2)
	source, sink := 2*len(g.Nodes), 2*len(g.Nodes)+1
	walkBack(g, isNeeded, func(node *graph.Node) bool {
		entry, exit := 2*node.ID, 2*node.ID+1
		net.connect(entry, exit, cost(node))
		if isNeeded[node.ID] {
			net.connect(exit, sink, unbounded)
		}
		if recomputable(node) {
			for _, input := range node.Inputs {
				net.connect(2*input.ID+1, entry, unbounded)
			}
		} else if node.Op != graph.Input || !isNeeded[node.ID] {
			net.connect(source, entry, unbounded)
		}
		return recomputable(node)
	})
	// Of the minimum cuts, the one nearest the sink recomputes least.
	sinkSide := net.sinkSide(source, sink)

	var split Split
	walkBack(g, isNeeded, func(node *graph.Node) bool {
		switch {
		case node.Op == graph.Input:
			split.Inputs = append(split.Inputs, node)
		case !sinkSide[2*node.ID]:
			split.Saved = append(split.Saved, node)
		default:
			split.Recomputed = append(split.Recomputed, node)
			return true
		}
		return false
	})
	slices.Reverse(split.Inputs)
	slices.Reverse(split.Saved)
	slices.Reverse(split.Recomputed)
	return split
}

// walkBack visits the marked nodes from last to first, and the inputs of those for which visit is true.
func walkBack(g *graph.Graph, marked []bool, visit func(*graph.Node) bool) {
	marked = slices.Clone(marked)
	for _, node := range slices.Backward(g.Nodes) {
		if marked[node.ID] && visit(node) {
			for _, input := range node.Inputs {
				marked[input.ID] = true
			}
		}
	}
}

// isCheap reports whether a primitive fuses into its readers.
func isCheap(op graph.Op) bool {
	return op.IsPointwise() || op == graph.View || op == graph.Const || op == graph.Iota || op == graph.Pad
}

// viewsArgument reports whether a node reads an input that is not a weight.
func viewsArgument(node *graph.Node) bool {
	if node.Op != graph.View {
		return false
	}
	input, isInput := node.Inputs[0].Attr.(*graph.InputAttr)
	return isInput && !input.Stable
}

// storedAnyway marks the operands of products. Both graphs need them in memory, so recomputing would only add a pass.
func storedAnyway(g *graph.Graph) []bool {
	stored := make([]bool, len(g.Nodes))
	for _, node := range g.Nodes {
		if node.Op != graph.MatMul && node.Op != graph.Conv && node.Op != graph.Attention {
			continue
		}
		for _, operand := range node.Inputs {
			if operand.Op == graph.View {
				operand = operand.Inputs[0]
			}
			stored[operand.ID] = true
		}
	}
	return stored
}

func cost(node *graph.Node) int {
	root := node
	for root.Op == graph.Write {
		root = root.Inputs[0]
	}
	if node.Op == graph.View || root.Op == graph.Input {
		return unbounded
	}
	return 1 + node.Numel().Hint()*node.DType.Size()
}
