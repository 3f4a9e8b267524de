package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Layouts gives the dense layouts in which a graph would keep some of its nodes, were they not outputs.
func Layouts(g *graph.Graph, nodes []*graph.Node, options Options) []graph.Layout {
	r := rewriteAll(&graph.Graph{Nodes: g.Nodes, Outputs: nodes, Symbols: g.Symbols}, options)
	layouts := make([]graph.Layout, len(nodes))
	for i, node := range nodes {
		layouts[i] = node.Layout
		if value := r.values[node.ID]; !IsInputMemory(value) && value.IsBlock() && !value.Alike(node.Layout) {
			layouts[i] = packed(value.Layout)
		}
	}
	return layouts
}

// contractionLayout gives the layout in which a contraction's result is cheapest to make and to use.
func (r *rewriter) contractionLayout(old *graph.Node) graph.Layout {
	switch {
	case !r.options.Relayout || old.Op == graph.MatMul:
		return old.Layout
	case old.Op == graph.Conv:
		return graph.Ordered(old.DType, old.Sizes, graph.ChannelsLast(old.Rank()))
	default:
		return headsSideBySide(old.DType, old.Sizes)
	}
}

// headsSideBySide is attention's layout in which joining the heads for the next product copies nothing.
func headsSideBySide(dtype dense.DType, sizes []graph.Int) graph.Layout {
	return graph.Ordered(dtype, sizes, []int{3, 1, 2, 0})
}

// layoutFor gives a node the order of dimensions of an input that has left its declared layout, if it has one.
// That is how channels-last spreads from convolutions through a network.
func (r *rewriter) layoutFor(old *graph.Node) graph.Layout {
	for _, input := range old.Inputs {
		value := r.values[input.ID]
		if value.Op == graph.Const || value.Rank() != old.Rank() || value.Alike(input.Layout) {
			continue
		}
		order := value.Order()
		if len(order) == 0 || value.Strides[order[0]] == graph.N(0) || len(order) < len(old.Order()) {
			continue
		}
		return graph.Ordered(old.DType, old.Sizes, fullOrder(value.Layout))
	}
	if r.options.Relayout && old.Op.IsPointwise() && old.Rank() > 1 && old.Strides[old.Rank()-1] != graph.N(1) {
		// A residual stream that began transposed would make every later product scatter its results.
		for _, input := range old.Inputs {
			if value := r.values[input.ID]; isFromProduct(value) {
				return graph.Ordered(old.DType, old.Sizes, fullOrder(value.Layout))
			}
		}
	}
	return old.Layout
}

// isFromProduct reports whether a node is a MatMul, or a few pointwise steps from one, with its columns side by side.
func isFromProduct(node *graph.Node) bool {
	const steps = 3 // such as a bias and a scale
	for range steps {
		if node.Op.IsPointwise() && node.Alike(node.Inputs[0].Layout) {
			node = node.Inputs[0]
		}
	}
	return node.Op == graph.MatMul && node.Strides[node.Rank()-1] == graph.N(1)
}

// fullOrder is a layout's order, followed by the dimensions that have no place in it.
func fullOrder(layout graph.Layout) []int {
	order := layout.Order()
	for _, dim := range graph.RowMajor(layout.Rank()) {
		if !slices.Contains(order, dim) {
			order = append(order, dim)
		}
	}
	return order
}

// standsForCopy reports whether the source of a copy can serve in its place: it is never overwritten, and its
// elements are as close together.
func (r *rewriter) standsForCopy(old *graph.Node) bool {
	source := r.values[old.Inputs[0].ID]
	if r.written[Base(old.Inputs[0]).ID] || !source.IsBlock() {
		return false
	}
	if old.Attr == (graph.Nominal{}) {
		return true
	}
	have, want := source.Order(), old.Order()
	return len(have) == 0 || have[0] == want[0] || !source.Alike(old.Inputs[0].Layout)
}
