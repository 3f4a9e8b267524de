package passes

import (
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// builder adds nodes to a graph, and gives an earlier node where one is equal.
type builder struct {
	graph *graph.Graph
	known map[uint64][]*graph.Node
}

// Below this many nodes, searching the graph costs less than keeping a table.
const smallGraph = 16

func newBuilder(like *graph.Graph) builder {
	b := builder{graph: &graph.Graph{Symbols: like.Symbols, Nodes: make([]*graph.Node, 0, len(like.Nodes))}}
	if len(like.Nodes) > smallGraph {
		b.known = make(map[uint64][]*graph.Node, len(like.Nodes))
	}
	return b
}

// add suits nodes whose only purpose is their value.
func (b *builder) add(op graph.Op, layout graph.Layout, attr any, inputs ...*graph.Node) *graph.Node {
	candidates, hash := b.graph.Nodes, uint64(0)
	if b.known != nil {
		hash = fingerprint(op, layout, attr, inputs)
		candidates = b.known[hash]
	}
	for _, node := range candidates {
		if node.Op == op && slices.Equal(node.Inputs, inputs) && node.Same(layout) && sameAttr(node.Attr, attr) {
			return node
		}
	}

	node := b.graph.Add(op, layout, attr, inputs...)
	if b.known != nil {
		b.known[hash] = append(candidates, node)
	}
	return node
}

func fingerprint(op graph.Op, layout graph.Layout, attr any, inputs []*graph.Node) uint64 {
	hash := uint64(op)<<8 | uint64(layout.DType)
	mix := func(n int) { hash = (hash ^ uint64(n) ^ hash>>32) * 0x9e3779b97f4a7c15 }
	for _, input := range inputs {
		mix(input.ID)
	}
	for dim := range layout.Sizes {
		mix(layout.Sizes[dim].Hint())
		mix(layout.Strides[dim].Hint())
	}
	mix(layout.Offset.Hint())
	if scalar, ok := attr.(graph.Scalar); ok {
		mix(int(scalar.Hint().Bits(scalar.DType())))
	}
	return hash
}

func sameAttr(a, b any) bool {
	switch a.(type) {
	case nil, int, graph.Scalar, graph.Failure:
		return a == b
	default:
		return reflect.DeepEqual(a, b)
	}
}

func (b *builder) constant(layout graph.Layout, value graph.Scalar) *graph.Node {
	return b.add(graph.Const, packed(layout), value)
}

// view reads the memory of base, which is not a View.
func (b *builder) view(base *graph.Node, layout graph.Layout) *graph.Node {
	switch {
	case base.Op == graph.Const && base.DType == layout.DType:
		return b.add(graph.Const, packed(layout), base.Attr)
	case !IsInputMemory(base) && base.Alike(layout):
		return base
	default:
		return b.add(graph.View, layout, nil, base)
	}
}

func (b *builder) cast(x *graph.Node, dtype dense.DType) *graph.Node {
	if x.DType == dtype {
		return x
	}
	layout := packed(x.Layout)
	layout.DType = dtype
	return b.add(graph.Cast, layout, nil, x)
}

// packed gives a dense layout of the same shape, with the dimensions in the same order if they have one.
func packed(layout graph.Layout) graph.Layout {
	if !layout.IsBlock() {
		return graph.Contiguous(layout.DType, layout.Sizes)
	}
	layout.Offset = graph.N(0)
	return layout
}

// Base gives the node whose memory a View reads, and any other node itself.
func Base(node *graph.Node) *graph.Node {
	if node.Op == graph.View {
		return node.Inputs[0]
	}
	return node
}

// IsInputMemory reports whether a node is an Input or a later state of one, and so has no shape.
func IsInputMemory(node *graph.Node) bool { return node.DType == dense.NoDType }
