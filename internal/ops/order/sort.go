// Package order holds the operators that sort, rank and search. NaN counts as greater than every number.
package order

import (
	"cmp"
	"math"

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
	if isInteger := T(1)/2 == 0; isInteger {
		return uint64(int64(x)) ^ signBit
	}
	number := float64(x)
	if math.IsNaN(number) {
		number = math.NaN()
	}
	// Negating the magnitude, unlike inverting it, leaves the low bits of a float32 zero, which a radix sort skips.
	pattern := math.Float64bits(number)
	negative := uint64(int64(pattern) >> 63)
	return (pattern&^signBit ^ negative - negative) ^ signBit
}

// ranking says how the entries of a row are put in order.
type ranking struct {
	name       string
	descending bool
	// arrange brings the count least entries to the front.
	arrange func(entries []entry, count int)
	// sifts lets a heap stand in for arrange where few of many elements are wanted.
	sifts bool
}

// rankRows writes, for each row, the places of as many of its first elements as out has room for.
func rankRows[T ops.Element](in, out dense.View, how ranking) {
	var flip uint64
	if how.descending {
		flip = math.MaxUint64
	}
	held, count := in.Sizes[len(in.Sizes)-1], out.Sizes[len(out.Sizes)-1]
	if count == 0 {
		return
	}
	sifts := how.sifts && count*64 <= held
	if sifts {
		held = count
	}
	entries := make([]entry, held)
	for i := range dense.RowCount(in) {
		row, places := dense.Row[T](in, i), dense.Row[int64](out, i)
		for place, x := range row[:held] {
			entries[place] = entry{keyOf(x) ^ flip, place}
		}
		if sifts {
			sift(entries, row, flip)
		} else {
			how.arrange(entries, count)
		}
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
	return t.FromRows(t.ComputeRows(how.name, run, rows, layout), self, dim, dense.Int64)
}

func sortingOrder(t *ops.Tracer, self ops.Value, dim int, descending bool, _ ops.Option[bool]) ops.Value {
	arrange := func(entries []entry, _ int) { sortEntries(entries) }
	places := firstPlaces(t, self, dim, self.Size(dim), ranking{name: "sort", descending: descending, arrange: arrange})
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
	indices = firstPlaces(t, self, dim, k, ranking{name: "topk", descending: largest, arrange: arrange, sifts: true})
	return self.Gather(dim, indices), indices
}
