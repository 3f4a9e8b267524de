package spatial

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func poolWindow(name string, self ops.Value, rank int, kernel, stride, padding, dilation []int, ceil bool) window {
	w := newWindow(rank, kernel, stride, padding, dilation)
	w.ceil = ceil
	for i, amount := range w.padding {
		if amount > w.kernel[i]/2 {
			diag.Raise(diag.Runtime,
				"pad should be at most half of effective kernel size, but got pad=%d, kernel_size=%d",
				amount, w.kernel[i])
		}
	}
	requireImages(name, self, rank)
	if self.DType() == dense.Bool {
		ops.RefuseDType(name, dense.Bool)
	}
	return w
}

// maxPool leaves it to the back end to drop the indices, unless a gradient needs them.
func maxPool(rank int) func(_ ops.Value, _, _, _, _ []int, _ bool) ops.Value {
	return func(self ops.Value, kernel, stride, padding, dilation []int, ceil bool) ops.Value {
		w := poolWindow("max_pool", self, rank, kernel, stride, padding, dilation, ceil)
		values, _ := self.MaxPool(w.kernel, w.stride, w.padding, w.dilation, ceil)
		return values
	}
}

func maxPoolWithIndices(rank int) func(_ ops.Value, _, _, _, _ []int, _ bool) (_, _ ops.Value) {
	return func(self ops.Value, kernel, stride, padding, dilation []int, ceil bool) (_, _ ops.Value) {
		w := poolWindow("max_pool", self, rank, kernel, stride, padding, dilation, ceil)
		values, indices := self.MaxPool(w.kernel, w.stride, w.padding, w.dilation, ceil)
		return values, indices.Cast(dense.Int64)
	}
}

// narrowPlaces is places in int32 where that holds them, since it fills the same lanes as float32.
func narrowPlaces(b ops.Builder, sizes []graph.Int) ops.Value {
	if graph.ProductOf(sizes).Lt(graph.N(math.MaxInt32)) {
		return places(b, sizes).Cast(dense.Int32)
	}
	return places(b, sizes)
}

func poolMaxima(self ops.Value, kernel, stride, padding, dilation []int, ceil bool) (values, indices ops.Value) {
	w, format := window{kernel, stride, padding, dilation, ceil}, formatOf(self, len(kernel))
	var lowest any = math.Inf(-1)
	if !self.DType().IsFloat() {
		lowest = int(ops.Lowest(self.DType()))
	}
	image := w.spatialSizes(self.Sizes())
	outside := graph.ProductOf(image)
	own := w.slide(narrowPlaces(self.Builder(), image), outside)
	values, indices = firstMaxima(w.slide(self, lowest), own, w.taps(), outside)
	return values.Contiguous(format), indices.ClampMax(outside.Sub(graph.N(1))).Contiguous(format)
}

// firstMaxima gives the maximum of each patch, and the least of the places that hold it. All places are below limit.
func firstMaxima(patches, places ops.Value, taps []int, limit graph.Int) (values, indices ops.Value) {
	values = patches.Amax(taps, true)
	return values.Squeeze(taps), patches.Eq(values).LogicalOr(patches.Isnan()).Where(places, limit).Amin(taps)
}

// atIndices reads the elements that a pool's indices name.
func atIndices(x, indices ops.Value, rank int) ops.Value {
	return x.Flatten(-rank).Gather(-1, indices.Flatten(-rank).Cast(dense.Int64)).View(indices.Sizes())
}

func maxPoolBackward(grad, indices ops.Value, sizes []graph.Int, kernel, stride, padding, dilation []int) ops.Value {
	w := window{kernel: kernel, stride: stride, padding: padding, dilation: dilation}
	if w.tiles(sizes, grad.Sizes()) {
		return w.untile(grad, indices, sizes)
	}
	total := grad.NewZeros(sizes).Widen().Flatten(-w.rank())
	total = total.ScatterAdd(-1, indices.Flatten(-w.rank()).Cast(dense.Int64), grad.Widen().Flatten(-w.rank()))
	return total.View(sizes).Cast(grad.DType())
}

// tiles reports whether the kernel's positions cover the input exactly once.
func (w window) tiles(input, output []graph.Int) bool {
	for i, size := range w.spatialSizes(input) {
		covered := w.spatialSizes(output)[i].Mul(graph.N(w.kernel[i]))
		if w.stride[i] != w.kernel[i] || w.padding[i] != 0 || w.dilation[i] != 1 || !covered.Eq(size) {
			return false
		}
	}
	return true
}

// untile lets each element ask whether it was the maximum of its tile, which needs no scatter.
func (w window) untile(grad, indices ops.Value, sizes []graph.Int) ops.Value {
	own := narrowPlaces(grad.Builder(), w.spatialSizes(sizes))
	for i, size := range slices.Backward(w.kernel) {
		dim := 2*(i-w.rank()) + 1
		grad, indices, own = grad.Unsqueeze(dim), indices.Unsqueeze(dim), own.Unflatten(dim, []int{-1, size})
	}
	return indices.Eq(own).Where(grad, 0).Reshape(sizes)
}

func avgPool1d(self ops.Value, kernel, stride, padding []int, ceil, countPadding bool) ops.Value {
	return avgPool(1)(self, kernel, stride, padding, ceil, countPadding, ops.Option[int]{})
}

func avgPool(rank int) func(_ ops.Value, _, _, _ []int, _, _ bool, _ ops.Option[int]) ops.Value {
	return func(
		self ops.Value, kernel, stride, padding []int, ceil, countPadding bool, divisor ops.Option[int],
	) ops.Value {
		w := poolWindow("avg_pool", self, rank, kernel, stride, padding, []int{1}, ceil)
		if divisor.Given && divisor.Value == 0 {
			diag.Raise(diag.Runtime, "divisor must be not zero")
		}
		sums := self.Widen().SumPool(w.kernel, w.stride, w.padding, ceil)

		var count any = divisor.Or(graph.ProductOf(graph.Ns(w.kernel...)).Value())
		if !divisor.Given && (ceil || !countPadding) {
			count = w.count(sums.NewOnes(w.spatialSizes(self.Sizes())), countPadding)
		}
		if !self.DType().IsFloat() {
			return sums.Div(count, "trunc").Cast(self.DType())
		}
		return sums.Div(count).Cast(self.DType()).Contiguous(formatOf(self, rank))
	}
}

func sumPool(self ops.Value, kernel, stride, padding []int, ceil bool) ops.Value {
	w := window{kernel, stride, padding, each("dilation", []int{1}, len(kernel), 1), ceil}
	return w.slide(self, 0).Sum(w.taps())
}

// sumPoolBackward lets each element gather from the positions that covered it, along one dimension after another.
func sumPoolBackward(grad ops.Value, sizes []graph.Int, kernel, stride, padding []int) ops.Value {
	for i := range slices.Backward(kernel) {
		dim := i - len(kernel)
		pad := func(x ops.Value, before, after graph.Int) ops.Value {
			others := make([]graph.Int, -dim-1)
			return resize(x, slices.Concat([]graph.Int{before}, others), slices.Concat([]graph.Int{after}, others))
		}

		if kernel[i] == stride[i] {
			grad = repeated(grad, dim, graph.N(stride[i]))
		} else {
			spaced := pad(grad.Unsqueeze(dim), graph.N(0), graph.N(stride[i]-1)).Flatten(dim-1, dim)
			grad = pad(spaced, graph.N(kernel[i]-1), graph.N(kernel[i]-1)).Unfold(dim, kernel[i], 1).Sum([]int{-1})
		}
		grad = pad(grad, graph.N(-padding[i]), sizes[len(sizes)+dim].Add(graph.N(padding[i])).Sub(grad.Size(dim)))
	}
	return grad
}

// count gives the number of elements under the kernel at each position, from an image of ones.
func (w window) count(ones ops.Value, withPadding bool) ops.Value {
	if !withPadding {
		return w.slide(ones, 0).Sum(w.taps())
	}
	counts, padding := w.positions(ones.Sizes()), graph.Ns(w.padding...)
	w.padding = make([]int, w.rank())
	return cropped(w.count(surround(ones, padding, padding, 1), false), counts)
}
