package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func checkAdaptive(name string, self ops.Value, sizes []graph.Int, rank int) {
	if len(sizes) != rank || slices.ContainsFunc(sizes, graph.N(0).Gt) {
		diag.Raise(diag.Runtime, "%s: output_size must be %d numbers that are not negative, but got %s",
			name, rank, ops.FormatSizes(sizes))
	}
	if self.Rank() <= rank || graph.ProductOf(self.Sizes()[self.Rank()-rank:]).Is(0) {
		diag.Raise(diag.Runtime,
			"%s: Expected input to have a channel dimension and %d more of non-zero size, but got %s",
			name, rank, self.Shape())
	}
	if !self.DType().IsFloat() {
		ops.RefuseDType(name, self.DType())
	}
}

// bins cuts a dimension into count stretches of nearly equal length, which may overlap. It gives the indices of each
// as a row, in which a shorter stretch repeats its last, and says which of those are not repeats.
func bins(b ops.Builder, size, count graph.Int) (indices, fresh ops.Value) {
	one, bin := graph.N(1), ops.Arange(b, count).Unsqueeze(1)
	divisor := count.Max(one)
	longest := size.Add(divisor).Sub(one).Div(divisor).Add(one).Min(size)
	last := bin.Add(1).Mul(size).Sub(1).FloorDivide(divisor)
	indices = bin.Mul(size).FloorDivide(divisor).Add(ops.Arange(b, longest))
	return indices.Minimum(last), indices.Le(last)
}

// binned replaces a dimension, which counts from the end, with the bins, and puts their elements in a new last one.
func binned(x ops.Value, dim int, indices ops.Value) ops.Value {
	return x.IndexSelect(dim, indices.Flatten()).Unflatten(dim, indices.Sizes()).Movedim(dim, -1)
}

func adaptiveAvgPool(rank int) func(ops.Value, []graph.Int) ops.Value {
	return func(self ops.Value, sizes []graph.Int) ops.Value {
		checkAdaptive("adaptive_avg_pool", self, sizes, rank)
		x := self.Widen()
		if graph.ProductOf(sizes).Is(1) {
			x = x.Mean(ops.Span(-rank, 0), true)
		}
		for i, count := range sizes {
			x = averageBins(x, i-rank, count)
		}
		return x.ToCopy(self.DType(), formatOf(self, rank))
	}
}

func averageBins(x ops.Value, dim int, count graph.Int) ops.Value {
	size := x.Size(dim)
	switch {
	case size.Eq(count):
		return x
	case !count.Is(0) && size.Mod(count).Is(0):
		return x.Unflatten(dim, []graph.Int{count, size.Div(count)}).Mean([]int{dim})
	}
	indices, fresh := bins(x.Builder(), size, count)
	parts := x.IndexSelect(dim, indices.Flatten()).Unflatten(dim, indices.Sizes())
	fresh = fresh.PerChannel(1 - dim)
	return fresh.Where(parts, 0).Sum([]int{dim}).Div(fresh.Sum([]int{1}))
}

func adaptiveMaxPool(rank int) func(ops.Value, []graph.Int) (_, _ ops.Value) {
	return func(self ops.Value, sizes []graph.Int) (_, _ ops.Value) {
		checkAdaptive("adaptive_max_pool", self, sizes, rank)
		image := self.Sizes()[self.Rank()-rank:]
		patches, own := self.Detach(), places(self.Builder(), image)
		for i, count := range sizes {
			// Each step adds a last dimension, which brings the next one to the same place.
			indices, _ := bins(self.Builder(), image[i], count)
			patches, own = binned(patches, -rank, indices), binned(own, -rank, indices)
		}
		_, indices := firstMaxima(patches, own, ops.Span(-rank, 0), graph.ProductOf(image))
		format := formatOf(self, rank)
		return atIndices(self, indices, rank).Contiguous(format), indices.Contiguous(format)
	}
}
