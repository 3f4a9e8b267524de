package backend

import (
	"github.com/magneto/magneto/internal/backend/passes"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// reach is a part of an input that a program touches.
type reach struct {
	input  int
	layout graph.Layout
}

// extent is the bytes of an input, from its origin, that a program touches.
type extent struct{ start, end int }

func findReaches(g *graph.Graph) (reaches []reach) {
	inputOf := make([]int, len(g.Nodes))
	for id, node := range g.Nodes {
		if attr, ok := node.Attr.(*graph.InputAttr); ok {
			inputOf[id] = attr.Index
		}
		if len(node.Inputs) == 0 || node.Op == graph.Result || !passes.IsInputMemory(node.Inputs[0]) {
			continue
		}

		inputOf[id] = inputOf[node.Inputs[0].ID]
		layout := node.Layout
		switch attr := node.Attr.(type) {
		case graph.Layout:
			layout = attr
		case passes.ScatterAttr:
			layout = attr.Region
		}
		if !layout.IsEmpty() {
			reaches = append(reaches, reach{inputOf[id], layout})
		}
	}
	return reaches
}

func (b *binder) extents() []extent {
	extents := make([]extent, b.program.inputs)
	for _, r := range b.program.reaches {
		first := b.int(r.layout.Offset)
		last := first
		for dim, size := range r.layout.Sizes {
			last += (b.int(size) - 1) * b.int(r.layout.Strides[dim])
		}

		size := r.layout.DType.Size()
		touched := extent{first * size, (last + 1) * size}
		if known := extents[r.input]; known.end > known.start {
			touched = extent{min(known.start, touched.start), max(known.end, touched.end)}
		}
		extents[r.input] = touched
	}
	return extents
}

// check refuses an input that is too short, since a fault in a kernel would end the process.
func (e extent) check(input Input) {
	have := input.Storage.Len()
	if input.Storage.Pending() {
		have = 0
	}
	if e.end > e.start && (input.Origin+e.start < 0 || input.Origin+e.end > have) {
		diag.Raise(diag.Runtime, "a tensor from byte %d to byte %d is out of bounds for storage of size %d",
			input.Origin+e.start, input.Origin+e.end, have)
	}
}
