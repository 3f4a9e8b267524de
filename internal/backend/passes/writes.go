package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

func (r *rewriter) write(old *graph.Node) *graph.Node {
	region, base, value := old.Attr.(graph.Layout), old.Inputs[0], old.Inputs[1]
	switch {
	case region.IsEmpty():
		return r.values[base.ID]
	case IsInputMemory(r.values[base.ID]):
	case region.Alike(old.Layout):
		return r.values[value.ID]
	case region.Covers(old.Layout):
		return r.view(r.laidOut(r.values[value.ID], region), old.Layout)
	}

	if r.scattersIntoRegion(old) {
		return r.scatterInto(r.memory(base), value, region, old.Layout)
	}
	shown := old.Layout
	memory, moved, ok := r.movedRegion(old)
	if ok {
		shown, region = memory.Layout, moved
	} else {
		memory = r.memory(base)
	}
	if source := r.values[value.ID]; Base(source) == memory && source.Alike(region) {
		return r.values[base.ID]
	}
	return r.update(graph.Write, region, shown, memory, r.values[value.ID])
}

// movedRegion finds a Write's region in memory that has left its declared layout. Constant memory, such as the zeros
// that a transposed convolution fills, takes the layout of what is written to it.
func (r *rewriter) movedRegion(old *graph.Node) (memory *graph.Node, region graph.Layout, ok bool) {
	declared := old.Inputs[0]
	memory, region = r.values[declared.ID], old.Attr.(graph.Layout)
	if !r.options.Relayout || IsInputMemory(memory) || memory.Op == graph.View || region.DType != declared.DType {
		return nil, region, false
	}
	if memory.Op == graph.Const {
		memory = r.constant(r.layoutFor(old), memory.Attr.(graph.Scalar))
	}
	if memory.Alike(declared.Layout) {
		return nil, region, false
	}
	region, ok = region.Restride(declared.Layout, memory.Layout)
	return memory, region, ok
}

// update adds a node that changes memory, and shows it in the declared shape.
func (r *rewriter) update(op graph.Op, attr any, declared graph.Layout, inputs ...*graph.Node) *graph.Node {
	node := r.graph.Add(op, inputs[0].Layout, attr, inputs...)
	if IsInputMemory(node) {
		return node
	}
	return r.view(node, declared)
}

// scattersIntoRegion reports whether a Write only puts back a region that a Scatter has changed.
func (r *rewriter) scattersIntoRegion(write *graph.Node) bool {
	region, base, scatter := write.Attr.(graph.Layout), write.Inputs[0], write.Inputs[1]
	if scatter.Op != graph.Scatter || r.uses[scatter.ID] > 1 || scatter.Inputs[1].IsEmpty() {
		return false
	}
	return Base(scatter.Inputs[0]) == base && scatter.Inputs[0].Alike(region)
}

func (r *rewriter) scatter(old *graph.Node) *graph.Node {
	base := r.values[old.Inputs[0].ID]
	if old.Inputs[1].IsEmpty() {
		return base
	}
	layout := old.Layout
	if r.options.Relayout && base.Op == graph.Const {
		// Zeros, as a gradient starts with, take the layout of what is scattered into them.
		layout = r.layoutFor(&graph.Node{Layout: layout, Inputs: old.Inputs[1:2]})
	}
	return r.scatterInto(r.laidOut(base, layout), old, layout, layout)
}

func (r *rewriter) scatterInto(memory, old *graph.Node, region, declared graph.Layout) *graph.Node {
	inputs := slices.Replace(r.inputs(old), 0, 1, memory)
	return r.update(graph.Scatter, ScatterAttr{old.Attr.(graph.Combine), region}, declared, inputs...)
}

// preserveInputs copies what a View sees of an input, where it is still wanted after the input has been overwritten.
// Other memory needs no such care, since a write to it can go to a new buffer.
func preserveInputs(g *graph.Graph) {
	if len(g.Updates) == 0 {
		return
	}
	overwriters := Overwriters(g)
	before := map[int][]*graph.Node{}
	for _, node := range g.Nodes {
		for _, view := range node.Inputs {
			if view.Op != graph.View || !IsInputMemory(view.Inputs[0]) || view.IsEmpty() {
				continue
			}
			if write := overwriters[view.Inputs[0].ID]; write != nil && write.ID < node.ID {
				at := min(view.ID, write.ID)
				before[at] = append(before[at], copySpan(view)...)
			}
		}
	}

	var nodes []*graph.Node
	for id, node := range g.Nodes {
		nodes = append(append(nodes, before[id]...), node)
	}
	for id, node := range nodes {
		node.ID = id
	}
	g.Nodes = nodes
}

// copySpan points a View at a copy of the memory from its first element to its last, and gives the new nodes.
func copySpan(view *graph.Node) []*graph.Node {
	length := graph.N(1)
	for dim, size := range view.Sizes {
		length = length.Add(size.Sub(graph.N(1)).Mul(view.Strides[dim]))
	}
	flat := graph.Contiguous(view.DType, []graph.Int{length})
	span := &graph.Node{Op: graph.View, Inputs: view.Inputs, Layout: flat}
	span.Offset = view.Offset
	copied := &graph.Node{Op: graph.Cast, Inputs: []*graph.Node{span}, Layout: flat}
	view.Inputs, view.Offset = []*graph.Node{copied}, graph.N(0)
	return []*graph.Node{span, copied}
}

// Overwriters gives, for each node, the last Write or Scatter that has it as its base, or nil.
func Overwriters(g *graph.Graph) []*graph.Node {
	overwriters := make([]*graph.Node, len(g.Nodes))
	for _, node := range g.Nodes {
		if node.Op == graph.Write || node.Op == graph.Scatter {
			overwriters[node.Inputs[0].ID] = node
		}
	}
	return overwriters
}
