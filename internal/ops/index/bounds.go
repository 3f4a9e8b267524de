// Package index holds the operators that read or write at positions given by tensors.
package index

import (
	"fmt"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// inRange gives positions as int64, checked to lie below size. In the message, "{}" stands for a bad one.
func inRange(t *ops.Tracer, positions ops.Value, size graph.Int, kind diag.Kind, message string) ops.Value {
	positions = t.Cast(positions, dense.Int64)
	return t.Check(positions, positions.Ge(0).LogicalAnd(positions.Lt(size)), kind, "%s", message)
}

// wrapped is inRange for positions that may count from the end.
func wrapped(t *ops.Tracer, positions ops.Value, size graph.Int, dim int) ops.Value {
	positions = t.Cast(positions, dense.Int64)
	ok := positions.Ge(graph.N(0).Sub(size)).LogicalAnd(positions.Lt(size))
	positions = t.Check(positions, ok, diag.Index, "%s", outOfBounds(dim, size))
	return positions.Lt(0).Where(positions.Add(size), positions)
}

func outOfBounds(dim int, size graph.Int) string {
	if !size.IsConst() {
		return fmt.Sprintf("index {} is out of bounds for dimension %d", dim)
	}
	return fmt.Sprintf("index {} is out of bounds for dimension %d with size %d", dim, size.Hint())
}

func isPosition(v ops.Value) bool { return v.DType() == dense.Int64 || v.DType() == dense.Int32 }

func requirePositions(name string, index ops.Value) {
	if !isPosition(index) {
		diag.Raise(diag.Runtime, "%s(): Expected dtype int32/int64 for index, but got: %s",
			name, index.DType().ATenName())
	}
}

func requireSameDType(name string, self, source ops.Value) {
	if self.DType() != source.DType() {
		diag.Raise(diag.Runtime, "%s(): self (%s) and source (%s) must have the same scalar type",
			name, self.DType().ATenName(), source.DType().ATenName())
	}
}

// combineInto is Tracer.Scatter for any rank and dtype. The result has the layout of a clone of self.
func combineInto(t *ops.Tracer, how graph.Combine, self, values ops.Value, places []ops.Value) ops.Value {
	if values.Layout().IsEmpty() {
		return self
	}
	if self.DType() == dense.Bool && how == graph.Sum {
		how = graph.Maximum
	} else if self.DType() == dense.Bool && how == graph.Product {
		how = graph.Minimum
	}
	result := t.Scatter(how, self.Atleast1d(), values, places...)
	if self.Rank() == 0 {
		return result.Squeeze()
	}
	return result
}
