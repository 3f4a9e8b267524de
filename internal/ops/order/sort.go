// Package order holds the operators that sort, rank and search. NaN counts as greater than every number.
package order

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// entry is an element's key, which sorts as an unsigned integer, and its place in its row.
type entry struct {
	key   uint64
	place int
}

func compareEntries(a, b entry) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return a.place - b.place
}

const signBit = 1 << 63

// keyOf maps numbers to integers in the same order. Both zeros have one key, and so have all NaNs.
func keyOf[T ops.Element](x T) uint64 {
	if integer, ok := any(x).(int64); ok {
		return uint64(integer) ^ signBit
	}
	switch number := float64(x); {
	case math.IsNaN(number):
		return math.MaxUint64
	case number < 0:
		return ^math.Float64bits(number)
	default:
		return math.Float64bits(number) | signBit
	}
}

// ranking says how the entries of a row are put in order.
type ranking struct {
	name       string
	descending bool
	// arrange brings the count least entries to the front.
	arrange func(entries []entry, count int)
}

// rankRows writes, for each row, the places of as many of its first elements as out has room for.
func rankRows[T ops.Element](in, out dense.View, how ranking) {
	var flip uint64
	if how.descending {
		flip = math.MaxUint64
	}
	entries := make([]entry, in.Sizes[len(in.Sizes)-1])
	for i := range dense.RowCount(in) {
		for place, x := range dense.Row[T](in, i) {
			entries[place] = entry{keyOf(x) ^ flip, place}
		}
		places := dense.Row[int64](out, i)
		how.arrange(entries, len(places))
		for rank := range places {
			places[rank] = int64(entries[rank].place)
		}
	}
}

// firstPlaces gives the places along dim of the first count elements of a ranking.
func firstPlaces(t *ops.Tracer, self ops.Value, dim int, count graph.Int, how ranking) ops.Value {
	rows := t.Rows(self, dim)
	rank := ops.ByRowType(rows, rankRows[float32], rankRows[float64], rankRows[int64])
	run := func(in, out []dense.View) { rank(in[0], out[0], how) }
	layout := graph.Contiguous(dense.Int64, ops.WithSize(rows.Sizes(), rows.Rank()-1, count))
	return t.FromRows(t.Compute(how.name, run, []ops.Value{rows}, layout)[0], self, dim, dense.Int64)
}

func sortingOrder(t *ops.Tracer, self ops.Value, dim int, descending bool, _ ops.Option[bool]) ops.Value {
	arrange := func(entries []entry, _ int) { slices.SortFunc(entries, compareEntries) }
	places := firstPlaces(t, self, dim, self.Size(dim), ranking{"sort", descending, arrange})
	return t.Arrange(places, ops.PreserveFormat.Like(self.Layout(), dense.Int64))
}

func sortValues(t *ops.Tracer, self ops.Value, dim int, descending bool, _ ops.Option[bool]) (ops.Value, ops.Value) {
	indices := self.Argsort(dim, descending)
	return t.Arrange(self.Gather(dim, indices), ops.PreserveFormat.Like(self.Layout(), self.DType())), indices
}

func sortFirstDim(self ops.Value) ops.Value { return self.Gather(0, self.Argsort(0)) }

func topK(t *ops.Tracer, self ops.Value, k graph.Int, dim int, largest, sorted bool) (values, indices ops.Value) {
	if k.Lt(graph.N(0)) || k.Gt(self.Size(dim)) {
		diag.Raise(diag.Runtime, "selected index k out of range")
	}
	arrange := func(entries []entry, count int) { moveLeast(entries, count, sorted) }
	indices = firstPlaces(t, self, dim, k, ranking{"topk", largest, arrange})
	return self.Gather(dim, indices), indices
}
