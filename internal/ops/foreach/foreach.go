// Package foreach holds the operators on lists of tensors. All but these few are derived from a single-tensor operator.
package foreach

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// withListedValues calls an operator that takes three lists of tensors and a list of numbers, given as a vector.
func withListedValues(op *ops.Op) func(b ops.Builder, self, first, second []ops.Value, values ops.Value) []ops.Value {
	return func(b ops.Builder, self, first, second []ops.Value, values ops.Value) []ops.Value {
		if values.Rank() != 1 {
			diag.Raise(diag.Runtime, "Expected packed scalar Tensor to be of dimension 1. Got %d instead.", values.Rank())
		}
		args := []any{ops.TensorsOf(self), ops.TensorsOf(first), ops.TensorsOf(second), numbersIn(values)}
		return ops.ValuesArg(b, b.Call(op, args)[0])
	}
}

func numbersIn(vector ops.Value) []graph.Scalar {
	var numbers []graph.Scalar
	data := vector.Data()
	for offset := range data.Offsets() {
		if vector.DType().IsFloat() {
			numbers = append(numbers, graph.FloatScalar(data.Float(offset)))
		} else {
			numbers = append(numbers, graph.IntScalar(graph.N(int(data.Int(offset)))))
		}
	}
	return numbers
}

// powerSums gives each tensor's norm before its root is taken.
func powerSums(_ ops.Builder, self []ops.Value, order graph.Scalar, dtype dense.DType) []ops.Value {
	sums := make([]ops.Value, len(self))
	for i, item := range self {
		if dtype != dense.NoDType {
			item = item.Cast(dtype)
		}
		sums[i] = item.Abs().Pow(order).Sum()
	}
	return sums
}
