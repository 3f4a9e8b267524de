package passes

import (
	"math"

	"github.com/magneto/magneto/internal/graph"
)

// pointwise rewrites a pointwise node, a Const or an Iota. Its rules keep every bit of the result.
func (r *rewriter) pointwise(old *graph.Node) *graph.Node {
	inputs := r.inputs(old)
	if old.Op == graph.Cast {
		x := inputs[0]
		if value, ok := x.Attr.(graph.Scalar); ok && (x.DType == old.DType || isSmallInteger(value)) {
			return r.constant(old.Layout, value)
		}
		if x.DType == old.DType && r.standsForCopy(old) {
			return x
		}
	}
	if same := unchangedOperand(old.Op, inputs); same != nil && !r.written[Base(old.Inputs[0]).ID] {
		return same
	}
	return r.add(old.Op, r.layoutFor(old), old.Attr, inputs...)
}

// unchangedOperand gives the input that an operation would only copy, or nil.
func unchangedOperand(op graph.Op, inputs []*graph.Node) *graph.Node {
	var same bool
	switch op {
	case graph.Mul, graph.Div:
		same = isConstant(inputs[1], 1)
	case graph.Add:
		// Adding +0 would turn -0 into +0.
		same = isConstant(inputs[1], 0) && inputs[1].DType.IsInteger()
	case graph.Sub:
		same = isConstant(inputs[1], 0)
	}
	if !same || inputs[0].DType.IsComplex() || !inputs[0].IsBlock() {
		return nil
	}
	return inputs[0]
}

// isConstant reports whether a node holds exactly value, and not -0 for 0, in every run.
func isConstant(node *graph.Node, value float64) bool {
	scalar, ok := node.Attr.(graph.Scalar)
	return ok && scalar.Is(value) && !math.Signbit(scalar.Float())
}

// isSmallInteger reports whether every dtype holds the value exactly.
func isSmallInteger(value graph.Scalar) bool {
	return value.Is(1) || value.Is(0) && !math.Signbit(value.Float())
}
