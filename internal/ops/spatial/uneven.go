package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// maxUnpool puts each value where its index says, in images of zeros.
func maxUnpool(self, indices ops.Value, image []graph.Int) ops.Value {
	rank := len(image)
	requireImages("max_unpool", self, rank)
	if indices.DType() != dense.Int64 || !graph.Equal(indices.Sizes(), self.Sizes()) {
		diag.Raise(diag.Runtime, "max_unpool: expected int64 indices of shape %s, but got %v of shape %s",
			self.Shape(), indices.DType(), indices.Shape())
	}
	sizes := slices.Concat(self.Sizes()[:self.Rank()-rank], image)
	return self.NewZeros(sizes).Flatten(-rank).Scatter(-1, indices.Flatten(-rank), self.Flatten(-rank)).View(sizes)
}

// fractionalMaxPool spaces its windows unevenly, by one sample in [0, 1) for each channel and dimension.
func fractionalMaxPool(self ops.Value, kernel []int, counts []graph.Int, samples ops.Value) (_, _ ops.Value) {
	rank := len(kernel)
	requireImages("fractional_max_pool", self, rank)
	each("kernel_size", kernel, rank, 1)
	each("output_size", graph.Hints(counts), rank, 1)
	planes, image := self.Sizes()[:self.Rank()-rank], self.Sizes()[self.Rank()-rank:]
	if samples.Rank() != 3 || !samples.Numel().Eq(graph.ProductOf(planes).Mul(graph.N(rank))) {
		diag.Raise(diag.Runtime, "Expect _random_samples of shape [batch, channels, %d] for an input of shape %s, "+
			"but got %s", rank, self.Shape(), samples.Shape())
	}
	samples = samples.Detach().WidenFloat("fractional_max_pool").Reshape(slices.Concat(planes, graph.Ns(rank)))
	if rank == 2 {
		samples = samples.Flip([]int{-1}) // Images list the width first, and volumes last.
	}

	// own is [planes..., positions..., kernel...].
	var own ops.Value
	for i, size := range image {
		shape := slices.Concat(planes, slices.Repeat(graph.Ns(1), 2*rank))
		shape[len(planes)+i], shape[len(planes)+rank+i] = counts[i], graph.N(kernel[i])
		starts := unevenStarts(samples.Select(-1, i), size.Value()-kernel[i], counts[i].Value())
		along := starts.Unsqueeze(-1).Add(ops.Arange(self.Builder(), kernel[i])).Reshape(shape)
		own = along.Mul(graph.ProductOf(image[i+1:])).Plus(own)
	}
	patches := self.Detach().Flatten(-rank).Gather(-1, own.Flatten(-2*rank)).View(own.Sizes())
	_, indices := firstMaxima(patches, own, ops.Span(-rank, 0), graph.ProductOf(image))
	return atIndices(self, indices, rank), indices
}

// unevenStarts gives count positions from 0 to last, along a new last dimension.
func unevenStarts(samples ops.Value, last, count int) ops.Value {
	if count-1 > last {
		diag.Raise(diag.Runtime, "fractional_max_pool: the kernel is too large for %d outputs of this input", count)
	}
	step := float64(last) / float64(max(count-1, 1))
	samples, outputs := samples.Unsqueeze(-1), ops.Arange(samples.Builder(), count)
	starts := samples.Add(outputs).Mul(step).Cast(dense.Int64).Sub(samples.Mul(step).Cast(dense.Int64))
	return outputs.Eq(count-1).Where(last, starts)
}
