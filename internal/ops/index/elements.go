package index

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// elementPlaces gives the positions in self of the elements that index names along dim.
func elementPlaces(t *ops.Tracer, name string, self ops.Value, dim int, index ops.Value) []ops.Value {
	requirePositions(name, index)
	self, index = self.Atleast1d(), index.Atleast1d()
	if index.Rank() != self.Rank() {
		diag.Raise(diag.Runtime, "Index tensor must have the same number of dimensions as self tensor")
	}
	for other, size := range index.Sizes() {
		if other != dim && size.Gt(self.Size(other)) {
			diag.Raise(diag.Runtime,
				"Size does not match at dimension %d expected index %s to be no larger than self %s "+
					"apart from dimension %d", other, index.Shape(), self.Shape(), dim)
		}
	}
	places := t.Coordinates(index.Sizes())
	places[dim] = inRange(t, index, self.Size(dim), diag.Runtime, outOfBounds(dim, self.Size(dim)))
	return places
}

func gather(t *ops.Tracer, self ops.Value, dim int, index ops.Value, _ bool) ops.Value {
	dim = ops.WrapDim(dim, self.Rank())
	if index.Layout().IsEmpty() {
		return self.NewZeros(index.Sizes())
	}
	places := elementPlaces(t, "gather", self, dim, index)
	return t.Gather(index.Atleast1d().Sizes(), self.Atleast1d(), places...).View(index.Sizes())
}

func takeAlongDim(self, indices ops.Value, along ops.Option[int]) ops.Value {
	requirePositions("torch.take_along_dim", indices)
	if !along.Given {
		return self.Flatten().Gather(0, indices.Flatten())
	}
	if self.Rank() != indices.Rank() {
		diag.Raise(diag.Runtime,
			"torch.take_along_dim(): input and indices should have the same number of dimensions, "+
				"but got %d dimensions for input, and %d dimensions for indices", self.Rank(), indices.Rank())
	}
	dim := ops.WrapDim(along.Value, self.Rank())
	if self.Rank() > 0 {
		sizes := ops.BroadcastSizes(ops.WithSize(self.Sizes(), dim, indices.Size(dim)), indices.Sizes())
		self, indices = self.Expand(ops.WithSize(sizes, dim, self.Size(dim))), indices.Expand(sizes)
	}
	return self.Gather(dim, indices.Lt(0).Where(indices.Add(self.Size(dim)), indices))
}

// scatterElements combines into self the part of source that has the shape of index.
func scatterElements(t *ops.Tracer, how graph.Combine, self ops.Value, dim int, index, source ops.Value) ops.Value {
	dim = ops.WrapDim(dim, self.Rank())
	if self.DType() != source.DType() {
		diag.Raise(diag.Runtime, "scatter(): Expected self.dtype to be equal to src.dtype")
	}
	if index.Layout().IsEmpty() {
		return self
	}
	places := elementPlaces(t, "scatter", self, dim, index)
	used, sizes := source.Atleast1d().Layout(), index.Atleast1d().Sizes()
	if !slices.EqualFunc(sizes, used.Sizes, graph.Int.Le) {
		diag.Raise(diag.Runtime, "Expected index %s to have the dimensions of src %s, and to be no larger",
			index.Shape(), source.Shape())
	}
	used.Sizes = sizes
	return t.Pack(combineInto(t, how, self, source.WithLayout(used), places), self.DType())
}

func scatter(t *ops.Tracer, self ops.Value, dim int, index, source ops.Value) ops.Value {
	return scatterElements(t, graph.Replace, self, dim, index, source)
}

func scatterAdd(t *ops.Tracer, self ops.Value, dim int, index, source ops.Value) ops.Value {
	return scatterElements(t, graph.Sum, self, dim, index, source)
}

func scatterValue(self ops.Value, dim int, index ops.Value, value graph.Scalar) ops.Value {
	return self.Scatter(dim, index, self.NewFull(index.Sizes(), value))
}

func scatterCombining(self ops.Value, dim int, index, source ops.Value, reduce string) ops.Value {
	name, known := map[string]string{"add": "sum", "multiply": "prod"}[reduce]
	if !known {
		diag.Raise(diag.Runtime, "reduce argument must be either add or multiply.")
	}
	return self.ScatterReduce(dim, index, source, name)
}

func scatterValueCombining(self ops.Value, dim int, index ops.Value, value graph.Scalar, reduce string) ops.Value {
	return scatterCombining(self, dim, index, self.NewFull(index.Sizes(), value), reduce)
}

var reductions = map[string]graph.Combine{
	"sum": graph.Sum, "mean": graph.Sum, "prod": graph.Product,
	"amax": graph.Maximum, "max": graph.Maximum, "amin": graph.Minimum, "min": graph.Minimum,
}

func scatterReduce(
	t *ops.Tracer, self ops.Value, dim int, index, source ops.Value, reduce string, withSelf bool,
) ops.Value {
	how, known := reductions[reduce]
	if !known {
		diag.Raise(diag.Runtime, "reduce argument must be either sum, prod, mean, amax or amin, got %s", reduce)
	}
	switch {
	case withSelf:
	case how == graph.Sum:
		self = scatterValue(self, dim, index, graph.FloatScalar(0))
	case how == graph.Product:
		self = scatterValue(self, dim, index, graph.FloatScalar(1))
	default:
		// Any of the values that land on an element is a fine start for their extreme.
		self = scatter(t, self, dim, index, source)
	}
	result := scatterElements(t, how, self, dim, index, source)
	if reduce != "mean" {
		return result
	}

	counts := self.NewFull(self.Sizes(), withSelf, dense.Int64).ScatterAdd(dim, index, index.OnesLike(dense.Int64))
	if counts = counts.ClampMin(1); self.DType().IsFloat() {
		return result.Div(counts)
	}
	return t.Cast(result.FloorDivide(counts), self.DType())
}
