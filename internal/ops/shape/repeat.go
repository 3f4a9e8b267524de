package shape

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func repeat(t *ops.Tracer, self ops.Value, counts []graph.Int) ops.Value {
	if len(counts) < self.Rank() {
		diag.Raise(diag.Runtime,
			"Number of dimensions of repeat dims can not be smaller than number of dimensions of tensor")
	}
	sizes := withLeadingOnes(self.Sizes(), len(counts))
	for dim, count := range counts {
		if count.Lt(graph.N(0)) {
			diag.Raise(diag.Runtime, "Trying to create tensor with negative dimension %d: %s",
				count.Hint(), ops.FormatSizes(counts))
		}
		sizes[dim] = sizes[dim].Mul(count)
	}
	once, repeated := spacedCopies(self.Sizes(), counts)
	copies := t.Copy(self.View(once).Expand(repeated), graph.Contiguous(self.DType(), repeated))
	return copies.WithLayout(graph.Contiguous(self.DType(), sizes))
}

// spacedCopies gives shapes with a dimension for the copies before each size: of length 1, and of each count.
func spacedCopies(sizes, counts []graph.Int) (once, repeated []graph.Int) {
	for dim, size := range withLeadingOnes(sizes, len(counts)) {
		once, repeated = append(once, graph.N(1), size), append(repeated, counts[dim], size)
	}
	return once, repeated
}

func withLeadingOnes(sizes []graph.Int, rank int) []graph.Int {
	return slices.Concat(slices.Repeat(graph.Ns(1), max(rank-len(sizes), 0)), sizes)
}

func tile(self ops.Value, counts []graph.Int) ops.Value {
	return self.Repeat(withLeadingOnes(counts, self.Rank()))
}

// alongOrFlat resolves an optional dimension, where None means the flattened tensor.
func alongOrFlat(self ops.Value, dim ops.Option[int]) (ops.Value, int) {
	if !dim.Given {
		return self.Flatten(), 0
	}
	return self.Atleast1d(), ops.WrapDim(dim.Value, self.Rank())
}

func repeatEach(self ops.Value, count graph.Int, along ops.Option[int], total ops.Option[graph.Int]) ops.Value {
	self, dim := alongOrFlat(self, along)
	if count.Lt(graph.N(0)) {
		diag.Raise(diag.Runtime, "Repeats must be non-negative")
	}
	checkTotal(total, self.Size(dim).Mul(count))
	spaced := self.Unsqueeze(dim + 1)
	return spaced.Expand(ops.WithSize(spaced.Sizes(), dim+1, count)).Clone(ops.ContiguousFormat).Flatten(dim, dim+1)
}

func checkTotal(given ops.Option[graph.Int], actual graph.Int) {
	if !given.Or(actual).Eq(actual) {
		diag.Raise(diag.Runtime, "repeat_interleave: Invalid output_size, expected %d but got %d",
			actual.Hint(), given.Value.Hint())
	}
}

func repeatEachBy(self, counts ops.Value, along ops.Option[int], total ops.Option[graph.Int]) ops.Value {
	self, dim := alongOrFlat(self, along)
	switch {
	case counts.Rank() > 1:
		diag.Raise(diag.Runtime, "repeats must be 0-dim or 1-dim tensor")
	case !counts.Size(0).Is(1) && !counts.Size(0).Eq(self.Size(dim)):
		diag.Raise(diag.Runtime, "repeats must have the same size as input along dim, but got repeats.size(0) = %d "+
			"and input.size(%d) = %d", counts.Size(0).Hint(), dim, self.Size(dim).Hint())
	}
	return self.IndexSelect(dim, repeatPositions(counts.Expand(self.Size(dim)), total))
}

// repeatPositions lists each position as many times as its count says.
func repeatPositions(counts ops.Value, total ops.Option[graph.Int]) ops.Value {
	if counts.Rank() != 1 {
		diag.Raise(diag.Runtime, "repeat_interleave only accept 1D vector as repeat")
	}
	if counts.DType() != dense.Int64 && counts.DType() != dense.Int32 {
		ops.RefuseDType("repeat_interleave_cpu", counts.DType())
	}
	numbers, length := counts.Integers(), 0
	for _, count := range numbers {
		if length += count; count < 0 || length < 0 {
			diag.Raise(diag.Runtime, "repeats can not be negative")
		}
	}
	checkTotal(total, graph.N(length))

	result, positions := ops.NewIntegers(counts.Builder(), length)
	for position, count := range numbers {
		for i := range count {
			positions[i] = int64(position)
		}
		positions = positions[count:]
	}
	return result.Cast(counts.DType())
}

func kronecker(self, other ops.Value) ops.Value {
	rank := max(self.Rank(), other.Rank())
	outer, inner := withLeadingOnes(self.Sizes(), rank), withLeadingOnes(other.Sizes(), rank)
	var left, right, sizes []graph.Int
	for dim := range rank {
		left, right = append(left, outer[dim], graph.N(1)), append(right, graph.N(1), inner[dim])
		sizes = append(sizes, outer[dim].Mul(inner[dim]))
	}
	return self.View(left).Mul(other.View(right)).Reshape(sizes)
}
