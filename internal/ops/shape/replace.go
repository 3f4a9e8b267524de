package shape

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// replacePart gives a copy of self in which one view holds source.
func replacePart(t *ops.Tracer, self, source ops.Value, part func(ops.Value) ops.Value) ops.Value {
	result := self.Clone()
	region := part(result)
	if !graph.Equal(region.Sizes(), source.Sizes()) {
		diag.Raise(diag.Runtime,
			"expected src to have a size equal to the slice of self. src size = %s, slice size = %s",
			source.Shape(), region.Shape())
	}
	t.Assign(region, source)
	return result
}

func sliceScatter(
	t *ops.Tracer, self, source ops.Value, dim int, start, end ops.Option[graph.Int], step graph.Int,
) ops.Value {
	return replacePart(t, self, source, func(v ops.Value) ops.Value { return v.Slice(dim, start, end, step) })
}

func selectScatter(t *ops.Tracer, self, source ops.Value, dim int, index graph.Int) ops.Value {
	return replacePart(t, self, source, func(v ops.Value) ops.Value { return v.Select(dim, index) })
}

func diagonalScatter(t *ops.Tracer, self, source ops.Value, offset, rowDim, columnDim int) ops.Value {
	return replacePart(t, self, source, func(v ops.Value) ops.Value { return v.Diagonal(offset, rowDim, columnDim) })
}

// asStridedScatter counts strides in a row-major copy of self.
func asStridedScatter(self, source ops.Value, sizes, strides []graph.Int, offset ops.Option[graph.Int]) ops.Value {
	if !graph.Equal(sizes, source.Sizes()) {
		diag.Raise(diag.Runtime, "as_strided_scatter(): expected src of size %s, but got %s",
			ops.FormatSizes(sizes), source.Shape())
	}
	places := ops.Arange(self.Builder(), self.Numel()).AsStrided(sizes, strides, offset)
	return self.Flatten().IndexCopy(0, places.Flatten(), source.Flatten().Cast(self.DType())).View(self.Sizes())
}
