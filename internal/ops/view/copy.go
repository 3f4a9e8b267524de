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
