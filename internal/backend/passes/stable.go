package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// smallValue is the size in bytes up to which a value is worth keeping however small its operands are.
const smallValue = 64 << 10

// SplitStable takes out of a simplified graph what depends on its Stable inputs alone, and gives the graph that
// computes it, or nil if there is none. That graph's outputs become further Stable inputs of g.
func SplitStable(g *graph.Graph) *graph.Graph {
	stable, derived := findStable(g)
	var frontier []*graph.Node
	for _, node := range g.Nodes {
		for _, input := range node.Inputs {
			if base := Base(input); !stable[node.ID] && derived[base.ID] && base.Op != graph.Input {
				derived[base.ID] = false
				frontier = append(frontier, base)
			}
		}
	}
	if frontier == nil {
		return nil
	}

	prologue := extract(g, stable, frontier)
	g.Nodes = slices.DeleteFunc(g.Nodes, func(n *graph.Node) bool { return n.Op == graph.Check && stable[n.ID] })
	replaceByInputs(g, frontier)
	return prologue
}

// findStable marks the nodes that are the same in every run, and those of them that come from inputs.
func findStable(g *graph.Graph) (stable, derived []bool) {
	stable, derived = make([]bool, len(g.Nodes)), make([]bool, len(g.Nodes))
	owned := Overwriters(g)
	for _, output := range g.Outputs {
		owned[output.ID] = output
	}
	// A Check can go ahead only if no other effect comes first, and a Gather only with the Checks before it.
	effects := false
	for id, node := range g.Nodes {
		changing := slices.ContainsFunc(node.Inputs, func(input *graph.Node) bool { return !stable[input.ID] })
		held := effects && (node.Op == graph.Check || node.Op == graph.Gather)
		stable[id] = owned[id] == nil && !changing && !held && canKeep(node)
		effects = effects || !stable[id] && (node.HasEffect() || node.Op != graph.Input && IsInputMemory(node))
		derived[id] = stable[id] && (node.Op == graph.Input ||
			slices.ContainsFunc(node.Inputs, func(input *graph.Node) bool { return derived[input.ID] }))
	}
	return stable, derived
}

func canKeep(node *graph.Node) bool {
	symbolic := func(n graph.Int) bool { return !n.IsConst() }
	if slices.ContainsFunc(slices.Concat(node.Sizes, node.Strides), symbolic) || symbolic(node.Offset) {
		return false
	}
	switch attr := node.Attr.(type) {
	case *graph.InputAttr:
		return attr.Stable
	case graph.Scalar:
		return attr.IsConst()
	case graph.PadAttr:
		return attr.Value.IsConst() && !slices.ContainsFunc(attr.Before, symbolic) && isCompact(node)
	}
	pure := node.Op.IsPointwise() || slices.Contains(
		[]graph.Op{graph.Reduce, graph.Concat, graph.Gather, graph.MatMul, graph.Conv}, node.Op)
	return node.Op == graph.View || node.Op == graph.Iota || pure && isCompact(node)
}

// isCompact reports whether keeping a value takes no more memory than its operands do.
func isCompact(node *graph.Node) bool {
	room := smallValue
	for _, input := range node.Inputs {
		if input.Op != graph.Const {
			room += distinctBytes(input)
		}
	}
	return distinctBytes(node) <= room
}

func distinctBytes(node *graph.Node) int { return distinctElements(node.Layout) * node.DType.Size() }

func distinctElements(layout graph.Layout) int {
	count := 1
	for dim, size := range layout.Sizes {
		if layout.Strides[dim] != graph.N(0) {
			count *= size.Hint()
		}
	}
	return count
}

// extract copies the part of g that gives outputs.
func extract(g *graph.Graph, stable []bool, outputs []*graph.Node) *graph.Graph {
	part, copies := &graph.Graph{}, make([]*graph.Node, len(g.Nodes))
	copied := func(nodes []*graph.Node) (result []*graph.Node) {
		for _, node := range nodes {
			result = append(result, copies[node.ID])
		}
		return result
	}
	for id, node := range g.Nodes {
		if stable[id] || node.Op == graph.Input {
			copies[id] = part.Add(node.Op, node.Layout, node.Attr, copied(node.Inputs)...)
		}
	}
	part.Inputs, part.Outputs = copied(g.Inputs), copied(outputs)
	sweep(part)
	return part
}

// replaceByInputs turns each of some nodes into a View of a new input.
func replaceByInputs(g *graph.Graph, nodes []*graph.Node) {
	first := len(g.Inputs)
	for _, node := range nodes {
		input := &graph.Node{Op: graph.Input, Attr: &graph.InputAttr{Index: len(g.Inputs), Stable: true}}
		g.Inputs = append(g.Inputs, input)
		node.Op, node.Attr, node.Inputs = graph.View, nil, []*graph.Node{input}
	}
	g.Nodes = slices.Concat(g.Inputs[first:], g.Nodes)
	for id, node := range g.Nodes {
		node.ID = id
		if node.Op == graph.View {
			node.Inputs = []*graph.Node{Base(node.Inputs[0])}
		}
	}
	sweep(g)
}
