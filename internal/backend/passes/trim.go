package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// box is the elements of a node whose indices lie in a range along each dimension.
type box struct{ start, sizes []graph.Int }

// widen takes in all of a dimension of that size.
func (b box) widen(dim int, size graph.Int) { b.start[dim], b.sizes[dim] = graph.N(0), size }

// in gives the part of a layout that the box holds.
func (b box) in(layout graph.Layout) graph.Layout {
	for dim, start := range b.start {
		layout.Offset = layout.Offset.Add(start.Mul(layout.Strides[dim]))
	}
	layout.Sizes = b.sizes
	return layout
}

// trimmer drops dead elements, as sweep drops dead nodes. A model that keeps one token of its last layer then computes
// that layer for one token.
type trimmer struct {
	// whole marks the nodes that are wanted in full. The others have a box around all that is read of them so far.
	whole []bool
	boxes map[*graph.Node]box
	// reads has what a node wants of an input's memory, where that may be less than all.
	reads   map[edge]part
	symbols *graph.Symbols
}

type part struct {
	graph.Layout
	// mapping places it in its base, if that may be trimmed.
	mapping graph.Mapping
}

type edge struct {
	reader *graph.Node
	input  int
}

// trim changes a simplified graph in place.
func trim(g *graph.Graph) {
	// What comes from weights alone is computed once, whichever part of it a run may want.
	_, fromWeights := findStable(g)
	t := &trimmer{fromWeights, map[*graph.Node]box{}, map[edge]part{}, g.Symbols}
	for _, output := range g.Outputs {
		t.whole[output.ID] = true
	}
	for _, node := range slices.Backward(g.Nodes) {
		if node.Op == graph.View {
			continue
		}
		if b, ok := t.boxes[node]; ok && (t.whole[node.ID] || slices.Equal(b.sizes, node.Sizes)) {
			delete(t.boxes, node)
		}
		for i := range node.Inputs {
			t.noteRead(node, i)
		}
	}
	if len(t.boxes) > 0 {
		t.rebuild(g)
	}
}

func canTrim(node *graph.Node) bool {
	return node.Op.IsPointwise() && node.Op != graph.Check || node.Op == graph.Reduce || node.Op == graph.MatMul ||
		node.Op == graph.Attention && !node.Attr.(graph.AttentionAttr).Backward
}

func (t *trimmer) noteRead(reader *graph.Node, i int) {
	base, read := Base(reader.Inputs[i]), part{Layout: reader.Inputs[i].Layout}
	own, isTrimmed := t.boxes[reader]
	if isTrimmed {
		read.Layout = wantedBy(reader, own, i).in(read.Layout)
	}

	// A Routine's operands keep their strides.
	isSmall := reader.Op != graph.Routine && t.isSmallPart(&read, base)
	if isSmall {
		t.want(base, around(read))
	} else {
		t.whole[base.ID] = true
	}
	if isTrimmed || isSmall {
		t.reads[edge{reader, i}] = read
	}
}

// isSmallPart reports whether a read is at most half of a node that may be trimmed, and maps it.
func (t *trimmer) isSmallPart(read *part, base *graph.Node) (ok bool) {
	count := distinctElements(read.Layout)
	if t.whole[base.ID] || !canTrim(base) || read.Numel().Hint() == 0 || 2*count > base.Numel().Hint() {
		return false
	}
	// No saving is worth a guard, which could mean another compile.
	return t.symbols.AlreadyHold(func() { read.mapping, ok = read.Within(base.Layout) }) && ok
}

// wantedBy gives the elements of an input that a node needs for some of its own.
func wantedBy(node *graph.Node, own box, i int) box {
	wanted, last := box{slices.Clone(own.start), slices.Clone(own.sizes)}, node.Rank()-1
	var combined []int
	switch {
	case node.Op == graph.Reduce:
		combined = node.Attr.(graph.ReduceAttr).Dims
	case node.Op == graph.MatMul:
		combined = []int{last - i}
	case node.Op == graph.Attention && (i == 1 || i == 2):
		combined = []int{1, 2, 3}
	case node.Op == graph.Attention:
		combined = []int{3}
	}
	for _, dim := range combined {
		wanted.widen(dim, node.Inputs[i].Sizes[dim])
	}
	return wanted
}

// around gives the least box that holds a view.
func around(view part) box {
	start := view.mapping.Start
	b := box{slices.Clone(start), slices.Repeat(graph.Ns(1), len(start))}
	for dim, move := range view.mapping.Moves {
		if move.Step != graph.N(0) {
			b.sizes[move.Dim] = b.sizes[move.Dim].Add(move.Step.Mul(view.Sizes[dim].Sub(graph.N(1))))
		}
	}
	return b
}

// want adds to a node's box. It takes in all of a dimension along which readers differ, which needs no guard.
func (t *trimmer) want(node *graph.Node, more box) {
	if known, ok := t.boxes[node]; ok {
		for dim, size := range node.Sizes {
			if known.start[dim] != more.start[dim] || known.sizes[dim] != more.sizes[dim] {
				more.widen(dim, size)
			}
		}
	}
	if attr, ok := node.Attr.(graph.AttentionAttr); ok {
		// Heads share keys, and a causal query knows what it sees by its place.
		more.widen(1, node.Sizes[1])
		more.widen(3, node.Sizes[3])
		if attr.Causal {
			more.widen(2, node.Sizes[2])
		}
	}
	t.boxes[node] = more
}

// rebuild shrinks the nodes that have boxes, and gives their readers new Views.
func (t *trimmer) rebuild(g *graph.Graph) {
	views := newBuilder(g)
	for _, node := range g.Nodes {
		views.graph.Origin = node.Origin
		for i, input := range node.Inputs {
			read, isPart := t.reads[edge{node, i}]
			if !isPart {
				continue
			}
			base := Base(input)
			if b, ok := t.boxes[base]; ok {
				// This is where the whole would lie, were it as dense as its box now is.
				whole := base.Layout
				whole.Offset = b.in(whole).Offset.Mul(graph.N(-1))
				read.Layout = read.mapping.Place(read.Layout, whole)
			}
			node.Inputs[i] = views.view(base, read.Layout)
		}

		if b, ok := t.boxes[node]; ok {
			node.Layout = graph.Ordered(node.DType, b.sizes, fullOrder(node.Layout))
		}
		node.ID = len(views.graph.Nodes)
		views.graph.Nodes = append(views.graph.Nodes, node)
	}
	g.Nodes = views.graph.Nodes
	sweep(g)
}
