// Package create holds the operators that make tensors from sizes and numbers.
package create

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// empty gives zeros: stale memory would make runs differ, and could hold another caller's data.
func empty(t *ops.Tracer, sizes []graph.Int, dtype dense.DType, format ops.MemoryFormat) ops.Value {
	return t.Const(format.Layout(cmp.Or(dtype, t.Defaults().DType), sizes), 0)
}

func emptyStrided(b ops.Builder, sizes, strides []graph.Int, dtype dense.DType) ops.Value {
	if len(sizes) != len(strides) {
		diag.Raise(diag.Runtime, "dimensionality of sizes (%d) must match dimensionality of strides (%d)",
			len(sizes), len(strides))
	}
	extent := ops.Extent(graph.Layout{DType: dense.Uint8, Sizes: sizes, Strides: strides})
	return ops.Zeros(b, extent, dtype).AsStrided(sizes, strides).Detach()
}

func full(t *ops.Tracer, sizes []graph.Int, value graph.Scalar, dtype dense.DType) ops.Value {
	dtype = cmp.Or(dtype, ops.NumberType(t, value.Category()))
	ops.CheckFits(value, dtype)
	return t.Const(graph.Contiguous(dtype, sizes), value)
}

func filled(value float64) func(ops.Builder, []graph.Int, dense.DType) ops.Value {
	return func(b ops.Builder, sizes []graph.Int, dtype dense.DType) ops.Value {
		return ops.Full(b, sizes, value, dtype)
	}
}

func scalarTensor(b ops.Builder, value graph.Scalar, dtype dense.DType) ops.Value {
	return ops.Full(b, []graph.Int{}, value, cmp.Or(dtype, b.Defaults().DType))
}

func fullLike(t *ops.Tracer, self ops.Value, value graph.Scalar, dtype dense.DType, format ops.MemoryFormat) ops.Value {
	dtype = cmp.Or(dtype, self.DType())
	ops.CheckFits(value, dtype)
	return t.Const(format.Like(self.Layout(), dtype), value)
}

func filledLike(value float64) func(*ops.Tracer, ops.Value, dense.DType, ops.MemoryFormat) ops.Value {
	return func(t *ops.Tracer, self ops.Value, dtype dense.DType, format ops.MemoryFormat) ops.Value {
		return fullLike(t, self, graph.FloatScalar(value), dtype, format)
	}
}

func newFull(self ops.Value, sizes []graph.Int, value graph.Scalar, dtype dense.DType) ops.Value {
	return ops.Full(self.Builder(), sizes, value, cmp.Or(dtype, self.DType()))
}

func newFilled(value float64) func(ops.Value, []graph.Int, dense.DType) ops.Value {
	return func(self ops.Value, sizes []graph.Int, dtype dense.DType) ops.Value {
		return newFull(self, sizes, graph.FloatScalar(value), dtype)
	}
}

func eye(t *ops.Tracer, rows graph.Int, columns ops.Option[graph.Int], dtype dense.DType) ops.Value {
	sizes := []graph.Int{rows, columns.Or(rows)}
	for dim, name := range []string{"n", "m"} {
		if sizes[dim].Lt(graph.N(0)) {
			diag.Raise(diag.Runtime, "%s must be greater or equal to 0, got %d", name, sizes[dim].Hint())
		}
	}
	return t.Pack(t.Coordinate(sizes, 0).Eq(t.Coordinate(sizes, 1)), cmp.Or(dtype, t.Defaults().DType))
}
