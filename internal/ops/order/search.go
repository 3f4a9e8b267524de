package order

import (
	"math"
	"sort"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func searchSorted(
	t *ops.Tracer, sequence, sought ops.Value, narrow, right bool, side ops.Option[string], sorter ops.Value,
) ops.Value {
	checkSearch(sequence, sought, sorter)
	switch {
	case !side.Given:
	case side.Value == "right":
		right = true
	case side.Value != "left":
		diag.Raise(diag.Runtime, "torch.searchsorted(): side can only be 'left' or 'right' but got %s", side.Value)
	case right:
		diag.Raise(diag.Runtime, "torch.searchsorted(): side and right can't be set to opposites, got side of left "+
			"while right was True")
	}
	if sorter.Defined() {
		sequence = sequence.Gather(-1, sorter)
	}

	common := ops.ResultType(sequence, sought)
	rows, values := t.Rows(t.Cast(sequence, common), -1), t.Rows(t.Cast(sought, common), -1)
	search := ops.ByRowType(rows, searchRows[float32], searchRows[float64], searchRows[int64])
	run := func(in, out []dense.View) { search(in[0], in[1], out[0], right) }
	layout := graph.Contiguous(dense.Int64, values.Sizes())
	places := t.Compute("searchsorted", run, []ops.Value{rows, values}, layout)[0]
	if narrow {
		return t.FromRows(places, sought, -1, dense.Int32)
	}
	return t.FromRows(places, sought, -1, dense.Int64)
}

func checkSearch(sequence, sought, sorter ops.Value) {
	leading := func(v ops.Value) []graph.Int { return v.Sizes()[:max(v.Rank()-1, 0)] }
	switch {
	case sequence.Rank() == 0:
		diag.Raise(diag.Runtime,
			"torch.searchsorted(): boundaries tensor should have positive dimension, but got 0 dimension")
	case sequence.Rank() > 1 && !graph.Equal(leading(sequence), leading(sought)):
		diag.Raise(diag.Runtime, "torch.searchsorted(): boundaries tensor should be 1 dimension or the first N-1 "+
			"dimensions of boundaries tensor and input value tensor must match, but we got boundaries tensor %s and "+
			"input value tensor %s", sequence.Shape(), sought.Shape())
	case sorter.Defined() && !graph.Equal(sorter.Sizes(), sequence.Sizes()):
		diag.Raise(diag.Runtime, "torch.searchsorted(): boundary and sorter must have the same size, but got boundary "+
			"tensor %s and got sorter tensor %s", sequence.Shape(), sorter.Shape())
	}
}

func searchRows[T ops.Element](sequences, sought, out dense.View, right bool) {
	for i := range dense.RowCount(sought) {
		sequence, places := dense.Row[T](sequences, i%dense.RowCount(sequences)), dense.Row[int64](out, i)
		for j, x := range dense.Row[T](sought, i) {
			places[j] = int64(sort.Search(len(sequence), func(k int) bool {
				return sequence[k] > x || !right && sequence[k] == x
			}))
		}
	}
}

func bucketize(self, boundaries ops.Value, narrow, right bool) ops.Value {
	if boundaries.Rank() != 1 {
		diag.Raise(diag.Runtime, "boundaries tensor must be 1 dimension, but got dim(%d)", boundaries.Rank())
	}
	return boundaries.Searchsorted(self, narrow, right)
}

func isIn(t *ops.Tracer, elements, members ops.Value, _, invert bool) ops.Value {
	if members.Layout().IsEmpty() {
		return elements.NewFull(elements.Sizes(), invert, dense.Bool)
	}
	dtype := ops.ResultType(elements, members)
	elements, members = t.Cast(elements, dtype), t.Cast(members, dtype).Flatten()
	sorted := members.Msort()
	// NaN would mislead the search, so it is sought past as if it were infinite.
	searched := sorted
	if dtype.IsFloat() {
		searched = sorted.MaskedFill(sorted.Isnan(), math.Inf(1))
	}
	nearest := sorted.Take(searched.Searchsorted(elements).ClampMax(sorted.Numel().Sub(graph.N(1))))
	if invert {
		return nearest.Ne(elements)
	}
	return nearest.Eq(elements)
}
