package view

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func permute(self ops.Value, dims []int) ops.Value {
	if len(dims) != self.Rank() {
		diag.Raise(diag.Runtime, "permute(sparse_coo): number of dimensions in the tensor input does not match the "+
			"length of the desired ordering of dimensions i.e. input.dim() = %d is not equal to len(dims) = %d",
			self.Rank(), len(dims))
	}
	sizes, strides := make([]graph.Int, len(dims)), make([]graph.Int, len(dims))
	for place, dim := range wrapDistinct(dims, self.Rank(), "permute(): duplicate dims are not allowed.") {
		sizes[place], strides[place] = self.Sizes()[dim], self.Layout().Strides[dim]
	}
	return restride(self, sizes, strides)
}

// wrapDistinct is ops.WrapDims with a message of its own, and a dimension out of range reported before a repeat.
func wrapDistinct(dims []int, rank int, message string) []int {
	wrapped := ops.Map(dims, func(dim int) int { return ops.WrapDim(dim, rank) })
	for i, dim := range wrapped {
		if slices.Contains(wrapped[:i], dim) {
			diag.Raise(diag.Runtime, "%s", message)
		}
	}
	return wrapped
}

func transpose(self ops.Value, first, second int) ops.Value {
	first, second = ops.WrapDim(first, self.Rank()), ops.WrapDim(second, self.Rank())
	if first == second {
		return alias(self)
	}
	sizes, strides := slices.Clone(self.Sizes()), slices.Clone(self.Layout().Strides)
	sizes[first], sizes[second] = sizes[second], sizes[first]
	strides[first], strides[second] = strides[second], strides[first]
	return restride(self, sizes, strides)
}

func transposeMatrix(self ops.Value) ops.Value {
	if self.Rank() > 2 {
		diag.Raise(diag.Runtime, "t() expects a tensor with <= 2 dimensions, but self is %dD", self.Rank())
	}
	return self.Transpose(0, -1)
}

func movedim(self ops.Value, sources, destinations []int) ops.Value {
	if len(sources) != len(destinations) {
		diag.Raise(diag.Runtime, "movedim: Invalid source or destination dims: source (%s dims) should contain the "+
			"same number of dims as destination (%s dims)", dense.FormatSizes(sources), dense.FormatSizes(destinations))
	}
	sources = wrapDistinct(sources, self.Rank(), "movedim: repeated dim in `source`")
	destinations = wrapDistinct(destinations, self.Rank(), "movedim: repeated dim in `destination`")

	order := make([]int, self.Rank())
	unmoved := 0
	for place := range order {
		if moved := slices.Index(destinations, place); moved >= 0 {
			order[place] = sources[moved]
			continue
		}
		for slices.Contains(sources, unmoved) {
			unmoved++
		}
		order[place] = unmoved
		unmoved++
	}
	return self.Permute(order)
}
