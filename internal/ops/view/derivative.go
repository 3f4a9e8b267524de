package view

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// asStridedBackward sums the gradient into a stand-in for the storage, and reads that as self does.
// Elements of self that share memory share its gradient evenly.
func asStridedBackward(grad ops.Value, self graph.Layout, strides []graph.Int, offset ops.Option[graph.Int]) ops.Value {
	result := graph.Layout{DType: self.DType, Sizes: grad.Sizes(), Strides: strides, Offset: offset.Or(self.Offset)}
	if self.IsEmpty() || result.IsEmpty() {
		return grad.NewZeros(self.Sizes)
	}
	start := self.Offset.Min(result.Offset)
	self.Offset, result.Offset = self.Offset.Sub(start), result.Offset.Sub(start)
	length := ops.Extent(self).Max(ops.Extent(result))

	collect := func(values ops.Value, l graph.Layout) ops.Value {
		places := ops.Arange(grad.Builder(), length).AsStrided(l.Sizes, l.Strides, l.Offset)
		return grad.NewZeros(length).IndexAdd(0, places.Flatten(), values.Flatten())
	}
	storage := collect(grad, result)
	if !self.IsDense() {
		storage = storage.Div(collect(grad.NewOnes(self.Sizes), self).ClampMin(1))
	}
	return storage.AsStrided(self.Sizes, self.Strides, self.Offset)
}

// sliceBackward pads where it can, since padding fuses with what reads it.
func sliceBackward(grad ops.Value, sizes []graph.Int, dim int, start, end ops.Option[graph.Int], step graph.Int) ops.Value {
	if !step.Is(1) {
		return grad.NewZeros(sizes).SliceScatter(grad, dim, start, end, step)
	}
	dim = ops.WrapDim(dim, len(sizes))
	before := within(fromStart(start.Or(graph.N(0)), sizes[dim]), graph.N(0), sizes[dim])
	inner := make([]graph.Int, 2*(len(sizes)-1-dim))
	return grad.ConstantPadNd(append(inner, before, sizes[dim].Sub(before).Sub(grad.Size(dim))))
}

func unfoldBackward(grad ops.Value, sizes []graph.Int, dim, size, step int) ops.Value {
	if len(sizes) == 0 {
		return grad.Sum()
	}
	dim = ops.WrapDim(dim, len(sizes))
	places := ops.Arange(grad.Builder(), sizes[dim]).Unfold(0, size, step).Flatten()
	return grad.NewZeros(sizes).IndexAdd(dim, places, grad.Movedim(-1, dim+1).Flatten(dim, dim+1))
}
