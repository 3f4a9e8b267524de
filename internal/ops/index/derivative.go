package index

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func unlessOverwritten(grad ops.Value, indices []ops.Value, accumulate bool) ops.Value {
	if accumulate {
		return grad
	}
	return grad.PutByPosition(indices, grad.NewZeros([]int{}))
}

// uncropped extends the gradient of the part of a source that a scatter has read to the whole.
func uncropped(grad ops.Value, sizes []graph.Int) ops.Value {
	switch {
	case grad.Layout().IsEmpty():
		return grad.NewZeros(sizes)
	case grad.Numel().Eq(graph.ProductOf(sizes)):
		return grad.Reshape(sizes)
	}
	var amounts []graph.Int
	for dim, size := range slices.Backward(sizes) {
		amounts = append(amounts, graph.N(0), size.Sub(grad.Size(dim)))
	}
	return grad.Atleast1d().ConstantPadNd(amounts)
}

func maskedScatterBackward(grad, mask ops.Value, sizes []graph.Int) ops.Value {
	// Place 0 collects what lies before the first element that was taken.
	places := mask.Expand(grad.Sizes()).Flatten().Cumsum(0)
	collected := grad.NewZeros(graph.ProductOf(sizes).Add(graph.N(1)))
	return collected.IndexAdd(0, places, mask.Where(grad, 0).Flatten()).Slice(0, 1).View(sizes)
}

// reduction is a call of scatter_reduce.
type reduction struct {
	self, source, index, result ops.Value
	dim                         int
	name                        string
	withSelf                    bool
}

func (r reduction) backward(grad ops.Value) (self, source ops.Value) {
	if r.index.Layout().IsEmpty() {
		return grad, r.source.ZerosLike()
	}
	bySelf, bySource := r.slopes()
	return grad.Mul(bySelf), uncropped(r.gather(grad).Mul(bySource), r.source.Sizes())
}

func (r reduction) tangent(self, source ops.Value) ops.Value {
	if r.index.Layout().IsEmpty() {
		return self
	}
	bySelf, bySource := r.slopes()
	return r.add(self.Mul(bySelf), r.cropped(source).Mul(bySource))
}

func (r reduction) gather(v ops.Value) ops.Value { return v.Gather(r.dim, r.index) }

func (r reduction) add(base, values ops.Value) ops.Value {
	return base.ScatterAdd(r.dim, r.index, values)
}

func (r reduction) cropped(source ops.Value) ops.Value {
	for dim := range source.Rank() {
		source = source.Narrow(dim, 0, r.index.Size(dim))
	}
	return source.Reshape(r.index.Sizes())
}

// slopes gives the derivative of the result by each element of self, and by each that was read from source.
func (r reduction) slopes() (bySelf, bySource ops.Value) {
	source, dtype := r.cropped(r.source), r.self.DType()
	kept, ones := r.self.OnesLike(), source.OnesLike()
	if !r.withSelf {
		kept = kept.ScatterValue(r.dim, r.index, 0)
	}

	switch r.name {
	case "sum":
		return kept, ones
	case "prod":
		product := func(base, values ops.Value) ops.Value { return base.ScatterReduce(r.dim, r.index, values, "prod") }
		zeros := source.Eq(0).Cast(dtype)
		nonzero := source.Add(zeros)
		others := r.gather(product(kept.Eq(0).Where(1, r.self), nonzero)).Div(nonzero)
		return product(kept, source), others.MaskedFill(r.gather(r.add(kept.ZerosLike(), zeros)).Gt(zeros), 0)
	case "mean":
	default:
		kept, ones = kept.Mul(r.self.Eq(r.result)), source.Eq(r.gather(r.result)).Cast(dtype)
	}
	sharers := r.add(kept, ones)
	return kept.Div(sharers), ones.Div(r.gather(sharers))
}
