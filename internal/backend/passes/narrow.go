package passes

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// beforeWidening gives an operand of a matrix product as it lies in an input's memory, if it is only cast from there
// to a dtype that holds each value exactly. The kernel widens what it loads, so the cast need never be stored.
func (r *rewriter) beforeWidening(operand *graph.Node) *graph.Node {
	value, cast := r.values[operand.ID], Base(operand)
	if cast.Op != graph.Cast || cast.DType != operand.DType {
		return value
	}
	source := cast.Inputs[0]
	if memory := Base(source); memory.Op != graph.Input || r.written[memory.ID] || !widens(source.DType, cast.DType) {
		return value
	}

	layout, ok := operand.Restride(cast.Layout, source.Layout)
	if !ok {
		return value
	}
	layout.DType = source.DType
	return r.view(r.values[Base(source).ID], layout)
}

func widens(from, to dense.DType) bool {
	isByte := from == dense.Int8 || from == dense.Uint8
	return to.IsFloat() && (isByte || from.IsFloat() && from.Size() < to.Size())
}
