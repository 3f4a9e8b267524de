package index

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// slicePlaces gives the shape of the slices of self that a vector picks along dim, and the positions of their elements.
func slicePlaces(t *ops.Tracer, self ops.Value, dim int, picked ops.Value) ([]graph.Int, []ops.Value) {
	sizes := ops.WithSize(self.Atleast1d().Sizes(), dim, picked.Numel())
	places := t.Coordinates(sizes)
	places[dim] = picked.View(places[dim].Sizes())
	return sizes, places
}

func requireVector(name string, index ops.Value) {
	if index.Rank() > 1 {
		diag.Raise(diag.Index, "%s(): Index is supposed to be a vector", name)
	}
	requirePositions(name, index)
}

func indexSelect(t *ops.Tracer, self ops.Value, dim int, index ops.Value) ops.Value {
	dim = ops.WrapDim(dim, self.Rank())
	requireVector("index_select", index)
	if self.Rank() == 0 && !index.Numel().Is(1) {
		diag.Raise(diag.Runtime, "index_select(): Index to scalar can have only 1 value, got %d value(s)",
			index.Numel().Hint())
	}
	picked := inRange(t, index, self.Size(dim), diag.Index, "index out of range in self")
	sizes, places := slicePlaces(t, self, dim, picked)
	result := t.Gather(sizes, self.Atleast1d(), places...)
	if self.Rank() == 0 {
		return result.Squeeze()
	}
	return result
}

func indexAdd(t *ops.Tracer, self ops.Value, dim int, index, source ops.Value, alpha graph.Scalar) ops.Value {
	requireSameDType("index_add_", self, source)
	if !alpha.Is(1) {
		source = source.Mul(t.Cast(ops.Number(t, alpha), self.DType()))
	}
	return writeSlices(t, "index_add_", graph.Sum, self, dim, index, source)
}

func indexCopy(t *ops.Tracer, self ops.Value, dim int, index, source ops.Value) ops.Value {
	requireSameDType("index_copy_", self, source)
	if !index.Numel().Eq(source.Size(dim)) {
		diag.Raise(diag.Index, "index_copy_(): Number of indices (%d) should be equal to source.size(dim) (%d)",
			index.Numel().Hint(), source.Size(dim).Hint())
	}
	return writeSlices(t, "index_copy_", graph.Replace, self, dim, index, source)
}

func writeSlices(
	t *ops.Tracer, name string, how graph.Combine, self ops.Value, dim int, index, source ops.Value,
) ops.Value {
	dim = ops.WrapDim(dim, self.Rank())
	requireVector(name, index)
	kind := diag.Index
	if how == graph.Sum && self.Rank() > 1 {
		kind = diag.Runtime
	}
	picked := inRange(t, index, self.Size(dim), kind, name+"(): "+outOfBounds(dim, self.Size(dim)))
	sizes, places := slicePlaces(t, self, dim, picked)
	if source = source.Atleast1d(); !graph.Equal(source.Sizes(), sizes) {
		diag.Raise(diag.Runtime, "%s(): source tensor shape must match self tensor shape, with one slice per index in "+
			"dimension %d. Got self.shape = %s source.shape = %s and %d indices",
			name, dim, self.Shape(), source.Shape(), index.Numel().Hint())
	}
	return t.Pack(combineInto(t, how, self, source, places), self.DType())
}

func indexFill(self ops.Value, dim int, index, value ops.Value) ops.Value {
	requireVector("index_fill_", index)
	if value.Rank() != 0 {
		diag.Raise(diag.Runtime, "index_fill_ only supports a 0-dimensional value tensor, but got tensor with %d "+
			"dimension(s).", value.Rank())
	}
	if number, ok := value.AsNumber(); ok {
		ops.CheckFits(number, self.DType())
	}
	// Filling under a mask counts a slice that is named twice only once in the gradient of value.
	dim = ops.WrapDim(dim, self.Rank())
	chosen := self.NewZeros(self.Size(dim), dense.Bool).IndexPut([]ops.Value{index}, true)
	if self.Rank() == 0 {
		return chosen.Squeeze().Where(value.Cast(self.DType()), self)
	}
	line := ops.WithSize(slices.Repeat(graph.Ns(1), self.Rank()), dim, self.Size(dim))
	return chosen.View(line).Where(value.Cast(self.DType()), self)
}

func indexReduce(self ops.Value, dim int, index, source ops.Value, reduce string, withSelf bool) ops.Value {
	if !slices.Contains([]string{"prod", "mean", "amax", "amin"}, reduce) {
		diag.Raise(diag.Runtime, "index_reduce(): Expected reduce to be one of prod, mean, amax or amin but got %s.",
			reduce)
	}
	requireVector("index_reduce", index)
	dim, source = ops.WrapDim(dim, self.Rank()), source.Atleast1d()
	sizes := ops.WithSize(self.Atleast1d().Sizes(), dim, index.Numel())
	if !graph.Equal(source.Sizes(), sizes) {
		diag.Raise(diag.Runtime, "index_reduce(): expected a source of shape %s, but got %s",
			ops.FormatSizes(sizes), source.Shape())
	}
	line := index.Reshape(ops.WithSize(slices.Repeat(graph.Ns(1), len(sizes)), dim, index.Numel()))
	return self.Atleast1d().ScatterReduce(dim, line.Expand(sizes), source, reduce, withSelf).View(self.Sizes())
}
