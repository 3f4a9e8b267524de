package passes

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// longSearch is the most elements that one thread searches for an ArgMin or an ArgMax.
const longSearch = 1 << 16

func (r *rewriter) reduce(old *graph.Node) *graph.Node {
	attr, x := old.Attr.(graph.ReduceAttr), r.values[old.Inputs[0].ID]
	several := slices.ContainsFunc(attr.Dims, func(dim int) bool { return x.Sizes[dim] != graph.N(1) })
	switch {
	case x.IsEmpty():
		return r.constant(old.Layout, attr.Combine.Identity(old.DType))
	case several && attr.Combine >= graph.ArgMin && x.Numel().Hint()/old.Numel().Hint() > longSearch:
		return r.searchInTwo(x, attr, old.Layout)
	case several:
		return r.add(graph.Reduce, r.layoutFor(old), attr, x)
	case attr.Combine >= graph.ArgMin:
		return r.zeros(old)
	case attr.Combine == graph.Sum && old.DType.IsFloat():
		// A sum starts from +0, which a lone -0 does not survive.
		return r.add(graph.Add, old.Layout, nil, r.cast(x, old.DType), r.zeros(old))
	default:
		return r.cast(x, old.DType)
	}
}

// searchInTwo finds the extreme and then the first place that holds it. Threads can share both of those.
func (b *builder) searchInTwo(x *graph.Node, attr graph.ReduceAttr, result graph.Layout) *graph.Node {
	how := graph.ReduceAttr{Combine: graph.Maximum, Dims: attr.Dims}
	if attr.Combine == graph.ArgMin {
		how.Combine = graph.Minimum
	}
	extreme := b.add(graph.Reduce, graph.Contiguous(x.DType, result.Sizes), how, x)

	extremes := graph.Layout{DType: x.DType, Sizes: x.Sizes, Strides: slices.Clone(extreme.Strides)}
	places, count := graph.Layout{DType: dense.Int64, Sizes: x.Sizes, Strides: make([]graph.Int, x.Rank())}, graph.N(1)
	for _, dim := range slices.Backward(attr.Dims) {
		extremes.Strides[dim], places.Strides[dim], count = graph.N(0), count, count.Mul(x.Sizes[dim])
	}
	iota := b.add(graph.Iota, graph.Contiguous(dense.Int64, []graph.Int{count}), nil)

	truths, integers := graph.Contiguous(dense.Bool, x.Sizes), graph.Contiguous(dense.Int64, x.Sizes)
	isNaN := b.add(graph.Ne, truths, nil, x, x)
	found := b.add(graph.Or, truths, nil, b.add(graph.Eq, truths, nil, x, b.view(extreme, extremes)), isNaN)
	nowhere := b.constant(integers, graph.IntScalar(graph.N(math.MaxInt)))
	candidates := b.add(graph.Where, integers, nil, found, b.view(iota, places), nowhere)
	return b.add(graph.Reduce, result, graph.ReduceAttr{Combine: graph.Minimum, Dims: attr.Dims}, candidates)
}
