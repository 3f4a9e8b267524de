package shape

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func catBackward(grad ops.Value, parts []graph.Layout, dim int) []ops.Value {
	start := graph.N(0)
	return ops.Map(parts, func(part graph.Layout) ops.Value {
		if part.Rank() == 1 && part.IsEmpty() {
			return grad.NewZeros(part.Sizes)
		}
		length := part.Sizes[ops.WrapDim(dim, part.Rank())]
		start = start.Add(length)
		return grad.Narrow(dim, start.Sub(length), length)
	})
}

func repeatBackward(grad ops.Value, sizes, counts []graph.Int) ops.Value {
	once, repeated := spacedCopies(sizes, counts)
	return grad.Reshape(repeated).SumToSize(once).View(sizes)
}
