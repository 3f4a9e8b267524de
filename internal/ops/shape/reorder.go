package shape

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func flip(t *ops.Tracer, self ops.Value, dims []int) ops.Value {
	dims = ops.WrapDims(dims, self.Rank())
	if self.Rank() == 0 {
		return self
	}
	places := t.Coordinates(self.Sizes())
	for _, dim := range dims {
		places[dim] = places[dim].Rsub(self.Size(dim).Sub(graph.N(1)))
	}
	return t.Arrange(t.Gather(self.Sizes(), self, places...), ops.PreserveFormat.Like(self.Layout(), self.DType()))
}

func flipAlong(dim int) func(ops.Value) ops.Value {
	return func(self ops.Value) ops.Value {
		if self.Rank() <= dim {
			diag.Raise(diag.Runtime, "Input must be >= %d-d.", dim+1)
		}
		return self.Flip(dim)
	}
}

func roll(t *ops.Tracer, self ops.Value, shifts []graph.Int, dims []int) ops.Value {
	switch {
	case len(shifts) == 0:
		diag.Raise(diag.Runtime, "`shifts` required")
	case len(dims) == 0 && len(shifts) == 1:
		return roll(t, self.Ravel(), shifts, []int{0}).View(self.Sizes())
	case len(dims) != len(shifts):
		diag.Raise(diag.Runtime, "shifts and dimensions must align. shifts: %d, dims:%d", len(shifts), len(dims))
	case self.Rank() == 0:
		diag.Raise(diag.Index, "Dimension specified as %d but tensor has no dimensions", dims[0])
	case self.Layout().IsEmpty():
		return self
	}
	for i, dim := range dims {
		start := self.Size(dim).Sub(shifts[i].Mod(self.Size(dim)))
		self = cat(t, []ops.Value{self.Slice(dim, start), self.Slice(dim, 0, start)}, dim)
	}
	return self
}

func rotate(self ops.Value, turns int, dims []int) ops.Value {
	switch rank := self.Rank(); {
	case len(dims) != 2 || rank < 2:
		diag.Raise(diag.Runtime, "expected total rotation dims == 2 and total dims >= 2, but got %d and %d",
			len(dims), rank)
	case slices.Min(dims) < -rank || slices.Max(dims) >= rank || (dims[0]-dims[1])%rank == 0:
		diag.Raise(diag.Runtime, "expected two different rotation dims in range, but got %d and %d", dims[0], dims[1])
	}
	switch turns & 3 {
	case 1:
		return self.Flip(dims[1]).Transpose(dims[0], dims[1])
	case 2:
		return self.Flip(dims)
	case 3:
		return self.Flip(dims[0]).Transpose(dims[0], dims[1])
	}
	return self.Clone(ops.ContiguousFormat)
}
