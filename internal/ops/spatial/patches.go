package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// columns gives [..., channels * taps, positions] for images.
func (w window) columns(images ops.Value, fill any) ops.Value {
	return w.slide(images, fill).Movedim([]int{-2, -1}, []int{-4, -3}).Flatten(-2).Flatten(-4, -2)
}

func im2col(self ops.Value, kernel, dilation, padding, stride []int) ops.Value {
	requireImages("im2col", self, 2)
	return newWindow(2, kernel, stride, padding, dilation).columns(self, 0).Clone(ops.ContiguousFormat)
}

// col2im adds each element to the place that im2col reads it from. Padding goes to one spare place at the end.
func col2im(self ops.Value, image []graph.Int, kernel, dilation, padding, stride []int) ops.Value {
	requireImages("col2im", self, 1)
	if len(image) != 2 {
		diag.Raise(diag.Runtime, "It is expected output_size equals to 2, but got size %d", len(image))
	}
	pixels := graph.ProductOf(image)
	w := newWindow(2, kernel, stride, padding, dilation)
	sources := w.columns(places(self.Builder(), image).Unsqueeze(0), pixels)
	if !self.Size(-2).Mod(sources.Size(0)).Is(0) || !self.Size(-1).Eq(sources.Size(1)) {
		diag.Raise(diag.Runtime,
			"col2im: expected a multiple of %d rows, and %d sliding blocks, but got input of shape %s",
			sources.Size(0).Hint(), sources.Size(1).Hint(), self.Shape())
	}

	parts := self.Widen().Unflatten(-2, []graph.Int{self.Size(-2).Div(sources.Size(0)), sources.Size(0)}).Flatten(-2)
	sums := parts.NewZeros(ops.WithSize(parts.Sizes(), parts.Rank()-1, pixels.Add(graph.N(1))))
	sums = sums.IndexAdd(-1, sources.Flatten(), parts).Narrow(-1, 0, pixels)
	return sums.Unflatten(-1, image).Cast(self.DType()).Contiguous()
}

// splitBy splits a dimension, which counts from the end, into what is left and then the given factors.
func splitBy(name string, x ops.Value, dim int, factors ...int) ops.Value {
	product := graph.ProductOf(graph.Ns(factors...))
	if x.Rank() < 3 || slices.Min(factors) <= 0 || !x.Size(dim).Mod(product).Is(0) {
		diag.Raise(diag.Runtime, "%s expects at least 3 dimensions, and dimension %d to be divisible by the positive "+
			"factors %v, but got shape %s", name, dim, factors, x.Shape())
	}
	return x.Unflatten(dim, append([]graph.Int{x.Size(dim).Div(product)}, graph.Ns(factors...)...))
}

func pixelShuffle(self ops.Value, factor int) ops.Value {
	x := splitBy("pixel_shuffle", self, -3, factor, factor).Movedim([]int{-4, -3}, []int{-3, -1})
	return x.Flatten(-2).Flatten(-3, -2).Clone(formatOf(self, 2))
}

func pixelUnshuffle(self ops.Value, factor int) ops.Value {
	x := splitBy("pixel_unshuffle", splitBy("pixel_unshuffle", self, -2, factor), -1, factor)
	return x.Movedim([]int{-3, -1}, []int{-4, -3}).Flatten(-5, -3).Clone(formatOf(self, 2))
}

func channelShuffle(self ops.Value, groups int) ops.Value {
	splitBy("channel_shuffle", self, 1-self.Rank(), groups)
	x := self.Unflatten(1, []graph.Int{graph.N(groups), self.Size(1).Div(graph.N(groups))})
	return x.Transpose(1, 2).Flatten(1, 2).Clone(ops.SuggestFormat(self.Layout()))
}
