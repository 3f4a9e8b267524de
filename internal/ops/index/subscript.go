package index

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func index(self ops.Value, indices []ops.Value) ops.Value {
	return self.IndexByPosition(withoutMasks(self, indices))
}

func indexPut(self ops.Value, indices []ops.Value, values ops.Value, accumulate bool) ops.Value {
	if values.IsNumber() {
		values = values.Cast(self.DType())
	}
	if self.DType() != values.DType() {
		diag.Raise(diag.Runtime, "Index put requires the source and destination dtypes match, got %s for the "+
			"destination and %s for the source.", self.DType().ATenName(), values.DType().ATenName())
	}
	mask, repeated := underLoneMask(self, indices, values)
	switch {
	case mask.Defined() && accumulate:
		return mask.Where(self.Add(repeated), self)
	case mask.Defined():
		return mask.Where(repeated, self)
	}
	return self.PutByPosition(withoutMasks(self, indices), values, accumulate)
}

func isMask(v ops.Value) bool {
	return v.Defined() && (v.DType() == dense.Bool || v.DType() == dense.Uint8)
}

// underLoneMask aligns the only index and the values with self, if that index is a mask and each of its true
// elements gets the same values. Such a write needs no count of them, and so no data.
func underLoneMask(self ops.Value, indices []ops.Value, values ops.Value) (mask, repeated ops.Value) {
	dim := slices.IndexFunc(indices, ops.Value.Defined)
	if dim < 0 || !isMask(indices[dim]) || slices.ContainsFunc(indices[dim+1:], ops.Value.Defined) {
		return ops.Value{}, ops.Value{}
	}
	mask = indices[dim]
	checkMask(self, mask, dim)

	ones := func(count int) []graph.Int { return slices.Repeat(graph.Ns(1), count) }
	trailing := self.Rank() - dim - mask.Rank()
	if counted, sizes := values.Rank()-trailing-1, values.Sizes(); counted >= 0 {
		if !sizes[counted].Is(1) {
			return ops.Value{}, ops.Value{}
		}
		values = values.View(slices.Concat(sizes[:counted], ones(mask.Rank()), sizes[counted+1:]))
	}
	return mask.View(slices.Concat(mask.Sizes(), ones(trailing))), values.ExpandAs(self)
}

func checkMask(self, mask ops.Value, first int) {
	checkCount(self, first+mask.Rank())
	for dim, size := range mask.Sizes() {
		if !size.Eq(self.Size(first + dim)) {
			diag.Raise(diag.Index, "The shape of the mask %s at index %d does not match the shape of the indexed "+
				"tensor %s at index %d", mask.Shape(), dim, self.Shape(), first+dim)
		}
	}
}

func checkCount(self ops.Value, count int) {
	if count > self.Rank() {
		diag.Raise(diag.Index, "too many indices for tensor of dimension %d (got %d)", self.Rank(), count)
	}
}

// withoutMasks replaces each mask by the positions of its true elements, one index for each of its dimensions.
func withoutMasks(self ops.Value, indices []ops.Value) []ops.Value {
	var positions []ops.Value
	for _, index := range indices {
		switch {
		case isMask(index):
			checkMask(self, index, len(positions))
			positions = append(positions, index.Nonzero().Unbind(1)...)
		case index.Defined() && !isPosition(index):
			diag.Raise(diag.Index, "tensors used as indices must be long, int, byte or bool tensors")
		default:
			positions = append(positions, index)
		}
	}
	checkCount(self, len(positions))
	return positions
}

func indexByPosition(t *ops.Tracer, self ops.Value, indices []ops.Value) ops.Value {
	window, places := locate(t, self, indices)
	if self.Rank() == 0 {
		return self
	}
	// The result keeps the order that the free dimensions have in memory.
	return t.Arrange(t.Gather(window.Sizes, self, places...), ops.PointwiseLayout(self.DType(), window.Sizes, window))
}

func putByPosition(t *ops.Tracer, self ops.Value, indices []ops.Value, values ops.Value, accumulate bool) ops.Value {
	window, places := locate(t, self, indices)
	sizes := window.Sizes
	if self.Rank() == 0 {
		places = t.Coordinates(graph.Ns(1))
		sizes = graph.Ns(1)
	}
	fits := values.Rank() <= len(sizes)
	for dim := 1; fits && dim <= values.Rank(); dim++ {
		fits = values.Size(-dim).Is(1) || values.Size(-dim).Eq(sizes[len(sizes)-dim])
	}
	if !fits {
		diag.Raise(diag.Runtime, "shape mismatch: value tensor of shape %s cannot be broadcast to indexing result of "+
			"shape %s", values.Shape(), ops.FormatSizes(sizes))
	}
	how := graph.Replace
	if accumulate {
		how = graph.Sum
	}
	return combineInto(t, how, self, values.Expand(sizes), places)
}

// locate gives the shape of self[indices], with the strides of self in its free dimensions and 0 in the others,
// and for each dimension of self the positions that it reads.
// The indices' common shape takes their place if they are adjacent, and comes first otherwise.
func locate(t *ops.Tracer, self ops.Value, indices []ops.Value) (window graph.Layout, places []ops.Value) {
	var indexed, free []int
	for dim := range self.Rank() {
		if dim < len(indices) && indices[dim].Defined() {
			indexed = append(indexed, dim)
		} else {
			free = append(free, dim)
		}
	}
	before := 0
	if len(indexed) > 0 && indexed[len(indexed)-1]-indexed[0] < len(indexed) {
		before = indexed[0]
	}
	common := commonShape(ops.Map(indexed, func(dim int) ops.Value { return indices[dim] }))
	strides := ops.Map(free, func(dim int) graph.Int { return self.Layout().Strides[dim] })
	window.Sizes = slices.Insert(ops.Map(free, self.Size), before, common...)
	window.Strides = slices.Insert(strides, before, make([]graph.Int, len(common))...)

	places = make([]ops.Value, self.Rank())
	coordinates := slices.Delete(t.Coordinates(window.Sizes), before, before+len(common))
	for i, dim := range free {
		places[dim] = coordinates[i]
	}
	trailing := slices.Repeat(graph.Ns(1), len(free)-before)
	for _, dim := range indexed {
		places[dim] = wrapped(t, indices[dim], self.Size(dim), dim).View(slices.Concat(indices[dim].Sizes(), trailing))
	}
	return window, places
}

func commonShape(indices []ops.Value) (sizes []graph.Int) {
	err := diag.Try(func() {
		for _, index := range indices {
			sizes = ops.BroadcastSizes(sizes, index.Sizes())
		}
	})
	if err != nil {
		diag.Raise(diag.Index, "shape mismatch: indexing tensors could not be broadcast together with shapes %s",
			strings.Join(ops.Map(indices, ops.Value.Shape), ", "))
	}
	return sizes
}

func take(self, index ops.Value) ops.Value {
	requirePositions("take", index)
	return self.Flatten().IndexByPosition([]ops.Value{index})
}

func put(self, index, source ops.Value, accumulate bool) ops.Value {
	requirePositions("put_", index)
	if !index.Numel().Eq(source.Numel()) {
		diag.Raise(diag.Index, "put_(): Expected source and index to have the same number of elements, but got "+
			"source.numel() = %d, index.numel() = %d", source.Numel().Hint(), index.Numel().Hint())
	}
	return self.Flatten().IndexPut([]ops.Value{index.Flatten()}, source.Flatten(), accumulate).View(self.Sizes())
}
