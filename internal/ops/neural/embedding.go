// Package neural holds embeddings, dropout, attention and the gates of recurrent cells.
package neural

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// checkedBelow gives integers as int64, and makes the run fail unless all lie in [0, limit).
func checkedBelow(t *ops.Tracer, indices ops.Value, limit graph.Int, kind diag.Kind, message string) ops.Value {
	indices = indices.Cast(dense.Int64)
	return t.Check(indices, indices.Ge(0).LogicalAnd(indices.Lt(limit)), kind, "%s", message)
}

// locateRows gives the index of each element of the chosen rows, along both dimensions of the table.
func locateRows(t *ops.Tracer, weight, indices ops.Value) (sizes []graph.Int, row, column ops.Value) {
	if weight.Rank() != 2 {
		diag.Raise(diag.Runtime, "'weight' must be 2-D")
	}
	if indices.DType() != dense.Int64 && indices.DType() != dense.Int32 {
		diag.Raise(diag.Runtime,
			"Expected tensor for argument #1 'indices' to have one of the following scalar types: "+
				"Long, Int; but got %s instead (while checking arguments for embedding)", indices.DType().ATenName())
	}
	sizes = append(slices.Clip(indices.Sizes()), weight.Size(1))
	row = checkedBelow(t, indices, weight.Size(0), diag.Index, "index out of range in self")
	return sizes, row.Unsqueeze(-1), t.Coordinate(sizes, indices.Rank())
}

// embedding gives dense gradients even if sparse ones are asked for: they hold the same values.
func embedding(t *ops.Tracer, weight, indices ops.Value, _ graph.Int, _, _ bool) ops.Value {
	sizes, row, column := locateRows(t, weight, indices)
	return t.Gather(sizes, weight, row, column)
}

func embeddingBackward(grad, indices ops.Value, rows, padding graph.Int, byFrequency bool) ops.Value {
	indices = indices.Flatten()
	parts := grad.Widen().Reshape([]graph.Int{indices.Size(0), grad.Size(-1)})
	if byFrequency {
		counts := parts.NewZeros([]graph.Int{rows}).IndexAdd(0, indices, parts.NewOnes(indices.Sizes()))
		parts = parts.Div(counts.IndexSelect(0, indices).Unsqueeze(1))
	}
	if !padding.Is(-1) {
		parts = indices.Eq(padding).Unsqueeze(1).Where(0, parts)
	}
	return parts.NewZeros([]graph.Int{rows, grad.Size(-1)}).IndexAdd(0, indices, parts).Cast(grad.DType())
}

func embeddingRenorm(t *ops.Tracer, self, indices ops.Value, limit, order float64) ops.Value {
	sizes, row, column := locateRows(t, self, indices)
	rows := t.Gather(sizes, self, row, column).Widen()
	norms := rows.LinalgVectorNorm(order, []int{-1}, true)
	rows = norms.Gt(limit).Where(rows.Mul(limit).Div(norms.Add(1e-7)), rows).Cast(self.DType())
	t.Assign(self, t.Scatter(graph.Replace, self, rows, row, column))
	return self
}

func oneHot(self ops.Value, classes graph.Int) ops.Value {
	if self.DType() != dense.Int64 {
		diag.Raise(diag.Runtime, "one_hot is only applicable to index tensor of type LongTensor.")
	}
	if classes.Lt(graph.N(1)) && self.Layout().IsEmpty() {
		diag.Raise(diag.Runtime, "Can not infer total number of classes from empty tensor.")
	}
	if classes.Is(-1) {
		classes = graph.N(max(slices.Max(self.Integers()), 0) + 1)
	}
	return self.OneHotOf(classes)
}

func oneHotOf(t *ops.Tracer, self ops.Value, classes graph.Int) ops.Value {
	self = checkedBelow(t, self, classes, diag.Runtime,
		"Class values must be non-negative and smaller than num_classes, but one is {}.")
	return t.Pack(self.Unsqueeze(-1).Eq(ops.Arange(t, classes)), dense.Int64)
}
