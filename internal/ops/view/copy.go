package view

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func packed(view ops.Value) ops.Value { return view.Clone(ops.ContiguousFormat) }

func aliasCopy(self ops.Value) ops.Value { return packed(self) }

func viewCopy(self ops.Value, sizes []graph.Int) ops.Value { return packed(self).View(sizes) }

func permuteCopy(self ops.Value, dims []int) ops.Value { return packed(self.Permute(dims)) }

func transposeCopy(self ops.Value, first, second int) ops.Value {
	return packed(self.Transpose(first, second))
}

func transposeMatrixCopy(self ops.Value) ops.Value { return packed(self.T()) }

func narrowCopy(self ops.Value, dim int, start, length graph.Int) ops.Value {
	return packed(self.Narrow(dim, start, length))
}

func asStridedCopy(self ops.Value, sizes, strides []graph.Int, offset ops.Option[graph.Int]) ops.Value {
	return packed(self.AsStrided(sizes, strides, offset))
}

func diagonalCopy(self ops.Value, offset, rowDim, columnDim int) ops.Value {
	return packed(self.Diagonal(offset, rowDim, columnDim))
}

func expandCopy(self ops.Value, sizes []graph.Int) ops.Value { return packed(self.Expand(sizes)) }

func selectCopy(self ops.Value, dim int, index graph.Int) ops.Value {
	return packed(self.Select(dim, index))
}

func squeezeCopy(self ops.Value, dims []int) ops.Value { return packed(self.Squeeze(dims)) }

func unsqueezeCopy(self ops.Value, dim int) ops.Value { return packed(self.Unsqueeze(dim)) }

func unfoldCopy(self ops.Value, dim, size, step int) ops.Value {
	return packed(self.Unfold(dim, size, step))
}

func splitWithSizesCopy(self ops.Value, sizes []graph.Int, dim int) []ops.Value {
	return ops.Map(self.SplitWithSizes(sizes, dim), packed)
}

func unbindCopy(self ops.Value, dim int) []ops.Value { return ops.Map(self.Unbind(dim), packed) }
