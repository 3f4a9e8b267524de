package view

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func asStridedBackward(grad ops.Value, self graph.Layout, strides []graph.Int, offset ops.Option[graph.Int]) ops.Value {
	return shared(throughMemory(grad, restrided(self, grad.Sizes(), strides, offset), self), self)
}

func restrided(l graph.Layout, sizes, strides []graph.Int, offset ops.Option[graph.Int]) graph.Layout {
	return graph.Layout{DType: l.DType, Sizes: sizes, Strides: strides, Offset: offset.Or(l.Offset)}
}

// throughMemory sums values into a stand-in for the storage through one layout, and reads that through another.
func throughMemory(values ops.Value, from, to graph.Layout) ops.Value {
	if from.IsEmpty() || to.IsEmpty() {
		return values.NewZeros(to.Sizes)
	}
	start := from.Offset.Min(to.Offset)
	from.Offset, to.Offset = from.Offset.Sub(start), to.Offset.Sub(start)
	length := ops.Extent(from).Max(ops.Extent(to))

	places := ops.Arange(values.Builder(), length).AsStrided(from.Sizes, from.Strides, from.Offset)
	storage := values.NewZeros(length).IndexAdd(0, places.Flatten(), values.Flatten())
	return storage.AsStrided(to.Sizes, to.Strides, to.Offset)
}

// shared divides each value by the number of elements of a layout that have its place in memory.
func shared(values ops.Value, l graph.Layout) ops.Value {
	if l.IsDense() {
		return values
	}
	return values.Div(throughMemory(values.NewOnes(l.Sizes), l, l))
}

// sliceBackward pads where it can, since padding fuses with what reads it.
func sliceBackward(
	grad ops.Value, sizes []graph.Int, dim int, start, end ops.Option[graph.Int], step graph.Int,
) ops.Value {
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
