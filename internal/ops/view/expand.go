package view

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func expand(self ops.Value, target []graph.Int, _ bool) ops.Value {
	added := len(target) - self.Rank()
	if added < 0 {
		diag.Raise(diag.Runtime, "expand(%s, size=%s): the number of sizes provided (%d) must be greater or equal to "+
			"the number of dimensions in the tensor (%d)",
			self.Shape(), ops.FormatSizes(target), len(target), self.Rank())
	}

	sizes := slices.Concat(slices.Repeat(graph.Ns(1), added), self.Sizes())
	strides := slices.Concat(make([]graph.Int, added), self.Layout().Strides)
	for dim, wanted := range slices.Backward(target) {
		if dim < added && self.Rank() > 0 {
			strides[dim] = sizes[dim+1].Mul(strides[dim+1])
		}
		switch {
		case wanted.Is(-1) && dim < added:
			diag.Raise(diag.Runtime,
				"The expanded size of the tensor (-1) isn't allowed in a leading, non-existing dimension %d", dim)
		case wanted.Is(-1) || wanted.Eq(sizes[dim]):
		case sizes[dim].Is(1):
			sizes[dim], strides[dim] = wanted, graph.N(0)
		default:
			diag.Raise(diag.Runtime, "The expanded size of the tensor (%d) must match the existing size (%d) at "+
				"non-singleton dimension %d.  Target sizes: %s.  Tensor sizes: %s",
				wanted.Hint(), sizes[dim].Hint(), dim, ops.FormatSizes(target), self.Shape())
		}
	}
	checkSizes(sizes)
	return restride(self, sizes, strides)
}

func expandAs(self, other ops.Value) ops.Value { return self.Expand(other.Sizes()) }

func broadcastTo(self ops.Value, sizes []graph.Int) ops.Value { return self.Expand(sizes) }

func broadcastTensors(_ ops.Builder, tensors []ops.Value) []ops.Value {
	var sizes []graph.Int
	for _, tensor := range tensors {
		sizes = ops.BroadcastSizes(sizes, tensor.Sizes())
	}
	return ops.Map(tensors, func(tensor ops.Value) ops.Value {
		if graph.Equal(tensor.Sizes(), sizes) {
			return tensor
		}
		return tensor.Expand(sizes)
	})
}

func meshgrid(_ ops.Builder, axes []ops.Value, indexing ops.Option[string]) []ops.Value {
	mode := indexing.Or("ij")
	checkGrid(axes, mode)
	places := make([]int, len(axes))
	for i := range places {
		places[i] = i
	}
	if mode == "xy" && len(axes) > 1 {
		places[0], places[1] = 1, 0
	}

	sizes := ops.Map(places, func(place int) graph.Int { return axes[place].Numel() })
	grids := make([]ops.Value, len(axes))
	for i, axis := range axes {
		line := ops.WithSize(slices.Repeat(graph.Ns(1), len(axes)), places[i], axis.Numel())
		grids[i] = axis.View(line).Expand(sizes)
	}
	return grids
}

func checkGrid(axes []ops.Value, mode string) {
	if len(axes) == 0 {
		diag.Raise(diag.Runtime, "meshgrid expects a non-empty TensorList")
	}
	if mode != "ij" && mode != "xy" {
		diag.Raise(diag.Runtime, `torch.meshgrid: indexing must be one of "xy" or "ij", but received: %s`, mode)
	}
	for _, axis := range axes {
		if axis.DType() != axes[0].DType() {
			diag.Raise(diag.Runtime, "meshgrid expects all tensors to have the same dtype")
		}
		if axis.Rank() > 1 {
			diag.Raise(diag.Runtime, "torch.meshgrid: Expected 0D or 1D tensor in the tensor list but got: %s",
				axis.Shape())
		}
	}
}
