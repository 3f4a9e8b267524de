package view

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func splitWithSizes(self ops.Value, lengths []graph.Int, dim int) []ops.Value {
	dim = splitDim("split", self, dim)
	if slices.ContainsFunc(lengths, isNegative) {
		diag.Raise(diag.Runtime, "split_with_sizes expects split_sizes have only non-negative entries, "+
			"but got split_sizes=%s", ops.FormatSizes(lengths))
	}
	parts, start := make([]ops.Value, len(lengths)), graph.N(0)
	for i, length := range lengths {
		parts[i], start = self.WithLayout(part(self.Layout(), dim, start, length)), start.Add(length)
	}
	if !start.Eq(self.Size(dim)) || slices.ContainsFunc(lengths, start.Lt) {
		diag.Raise(diag.Runtime, "split_with_sizes expects split_sizes to sum exactly to %d (input tensor's size at "+
			"dimension %d), but got split_sizes=%s", self.Size(dim).Hint(), dim, ops.FormatSizes(lengths))
	}
	return parts
}

func splitDim(name string, self ops.Value, dim int) int {
	if self.Rank() == 0 {
		diag.Raise(diag.Runtime, "%s expects at least a 1-dimensional tensor", name)
	}
	return ops.WrapDim(dim, self.Rank())
}

func splitSizes(self ops.Value, lengths []graph.Int, dim int) []ops.Value {
	return self.SplitWithSizes(lengths, dim)
}

func split(self ops.Value, length graph.Int, dim int) []ops.Value {
	size := self.Size(splitDim("split", self, dim))
	switch {
	case isNegative(length):
		diag.Raise(diag.Runtime, "split expects split_size be non-negative, but got split_size=%d", length.Hint())
	case size.Is(0):
		return self.SplitWithSizes(size, dim)
	case length.Is(0):
		diag.Raise(diag.Runtime, "split_size can only be 0 if dimension size is 0, but got dimension size of %d",
			size.Hint())
	}
	whole := size.Sub(graph.N(1)).Div(length).Value()
	lengths := slices.Repeat([]graph.Int{length}, whole)
	return self.SplitWithSizes(append(lengths, size.Sub(length.Mul(graph.N(whole)))), dim)
}

func chunk(self ops.Value, chunks, dim int) []ops.Value {
	size := self.Size(splitDim("chunk", self, dim))
	if chunks <= 0 {
		diag.Raise(diag.Runtime, "chunk expects `chunks` to be greater than 0, got: %d", chunks)
	}
	if size.Is(0) {
		return self.SplitWithSizes(make([]graph.Int, chunks), dim)
	}
	return self.Split(graph.N(0).Sub(size.Div(graph.N(-chunks))), dim)
}

func unbind(self ops.Value, dim int) []ops.Value {
	parts := make([]ops.Value, self.Size(wrapRealDim(self, dim)).Value())
	for i := range parts {
		parts[i] = selectIndex(self, dim, graph.N(i))
	}
	return parts
}

func splitEvenly(self ops.Value, sections graph.Int, dim int) []ops.Value {
	size := self.Size(splitDim("tensor_split", self, dim))
	if sections.Le(graph.N(0)) {
		diag.Raise(diag.Runtime, "number of sections must be larger than 0, got %d", sections.Hint())
	}
	ends := make([]graph.Int, sections.Value()-1)
	for i := range ends {
		count := graph.N(i + 1)
		ends[i] = size.Div(sections).Mul(count).Add(size.Mod(sections).Min(count))
	}
	return splitAt(self, ends, dim)
}

func splitAt(self ops.Value, ends []graph.Int, dim int) []ops.Value {
	dim = splitDim("tensor_split", self, dim)
	var parts []ops.Value
	start := graph.N(0)
	for _, end := range ends {
		parts, start = append(parts, self.Slice(dim, start, end)), end
	}
	return append(parts, self.Slice(dim, start))
}

func splitByTensor(self, how ops.Value, dim int) []ops.Value {
	if how.DType() != dense.Int64 {
		diag.Raise(diag.Runtime, "tensor_split expected tensor_indices_or_sections to have dtype of long, but got %s",
			how.DType().ATenName())
	}
	if how.Rank() > 1 {
		diag.Raise(diag.Runtime, "tensor_split expected tensor_indices_or_sections to be a zero-dimensional or "+
			"one-dimensional tensor, but got a tensor with %d dims", how.Rank())
	}
	numbers := graph.Ns(how.Integers()...)
	if how.Rank() == 0 {
		return splitEvenly(self, numbers[0], dim)
	}
	return splitAt(self, numbers, dim)
}

// direction is one of NumPy's named ways to split.
type direction struct {
	name      string
	dim, rank int
}

var (
	horizontal = direction{"hsplit", 1, 1}
	vertical   = direction{"vsplit", 0, 2}
	depthwise  = direction{"dsplit", 2, 3}
)

func (d direction) dimOf(self ops.Value) int {
	if self.Rank() < d.rank {
		diag.Raise(diag.Runtime, "torch.%s requires a tensor with at least %d dimension, but got a tensor with %d "+
			"dimensions!", d.name, d.rank, self.Rank())
	}
	return min(d.dim, self.Rank()-1)
}

func (d direction) evenly(self ops.Value, sections int) []ops.Value {
	dim := d.dimOf(self)
	if sections == 0 || !self.Size(dim).Mod(graph.N(sections)).Is(0) {
		diag.Raise(diag.Runtime, "torch.%s attempted to split along dimension %d, but the size of the dimension %d is "+
			"not divisible by the split_size %d!", d.name, dim, self.Size(dim).Hint(), sections)
	}
	return splitEvenly(self, graph.N(sections), dim)
}

func (d direction) at(self ops.Value, ends []int) []ops.Value {
	return splitAt(self, graph.Ns(ends...), d.dimOf(self))
}
