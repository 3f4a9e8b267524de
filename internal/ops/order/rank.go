package order

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func requireElements(name string, self ops.Value, dim int) {
	if self.Size(dim).Is(0) {
		diag.Raise(diag.Index, "%s(): Expected reduction dim %d to have non-zero size.",
			name, ops.WrapDim(dim, self.Rank()))
	}
}

// placeOfRank gives the place along dim of the element that has a given rank, counted from 0.
func placeOfRank(t *ops.Tracer, self ops.Value, dim, rank int) ops.Value {
	arrange := func(entries []entry, _ int) {
		hoareSelect(entries, rank)
		entries[0] = entries[rank]
	}
	return firstPlaces(t, self, dim, graph.N(1), ranking{name: "kthvalue", arrange: arrange})
}

// placeOfMode gives the last place along dim of the least of the most frequent elements.
func placeOfMode(t *ops.Tracer, self ops.Value, dim int) ops.Value {
	arrange := func(entries []entry, _ int) {
		sortEntries(entries)
		best, longest := entries[0], 0
		for i := 0; i+longest < len(entries); i++ {
			for i+longest < len(entries) && entries[i+longest].key == entries[i].key {
				best, longest = entries[i+longest], longest+1
			}
		}
		entries[0] = best
	}
	return firstPlaces(t, self, dim, graph.N(1), ranking{name: "mode", arrange: arrange})
}

func mode(self ops.Value, dim int, keep bool) (values, indices ops.Value) {
	requireElements("mode", self, dim)
	return pick(self, dim, self.PlaceOfMode(dim), keep)
}

// pick gives the results of a reduction that has chosen one place along dim.
func pick(self ops.Value, dim int, places ops.Value, keep bool) (values, indices ops.Value) {
	if values = self.Gather(dim, places); keep && self.Rank() > 0 {
		return values, places
	}
	return values.Squeeze(dim), places.Squeeze(dim)
}

func kthValue(self ops.Value, k graph.Int, dim int, keep bool) (values, indices ops.Value) {
	requireElements("kthvalue", self, dim)
	if k.Lt(graph.N(1)) || k.Gt(self.Size(dim)) {
		diag.Raise(diag.Runtime, "kthvalue(): selected number k out of range for dimension %d",
			ops.WrapDim(dim, self.Rank()))
	}
	return pick(self, dim, self.PlaceOfRank(dim, k.Value()-1), keep)
}

// median gives the lower of two middle elements, or the first NaN.
func median(self ops.Value, dim int, keep bool) (values, indices ops.Value) {
	middle := self.PlaceOfMiddle(dim)
	hasNaN, firstNaN := self.Isnan().MaxDim(dim, true)
	return pick(self, dim, hasNaN.Where(firstNaN, middle), keep)
}

func nanMedian(self ops.Value, dim int, keep bool) (values, indices ops.Value) {
	return pick(self, dim, self.PlaceOfMiddle(dim), keep)
}

// placeOfMiddle passes over NaNs.
func placeOfMiddle(t *ops.Tracer, self ops.Value, dim int) ops.Value {
	requireElements("median", self, dim)
	isFloat := self.DType().IsFloat()
	arrange := func(entries []entry, _ int) {
		isNaN := func(e entry) bool { return isFloat && e.key == keyOf(math.NaN()) }
		if slices.ContainsFunc(entries, func(e entry) bool { return !isNaN(e) }) {
			numbers := slices.DeleteFunc(entries, isNaN)
			entries[0] = stableSelect(numbers, (len(numbers)-1)/2)
		}
	}
	return firstPlaces(t, self, dim, graph.N(1), ranking{name: "median", arrange: arrange})
}

// stableSelect gives the entry that a stable sort would put at a rank.
func stableSelect(entries []entry, rank int) entry {
	quickSelect(entries, rank)
	key := entries[rank].key
	for _, e := range entries[:rank] {
		if e.key < key {
			rank--
		}
	}
	ties := slices.DeleteFunc(entries, func(e entry) bool { return e.key != key })
	slices.SortFunc(ties, compareEntries)
	return ties[rank]
}

// lastNumber gives the rank of the greatest element that is not NaN, or 0 if there is none.
func lastNumber(self ops.Value, dim int) ops.Value {
	return self.Eq(self).Sum(dim, true).Sub(1).ClampMin(0)
}

// overall makes a median of all elements from one along a dimension.
func overall(along func(ops.Value, int, bool) (ops.Value, ops.Value)) func(*ops.Tracer, ops.Value) ops.Value {
	return func(t *ops.Tracer, self ops.Value) ops.Value {
		if self.Layout().IsEmpty() {
			return t.Const(graph.Contiguous(self.DType(), nil), math.NaN())
		}
		value, _ := along(self.Flatten(), 0, false)
		return value
	}
}

// ranker turns quantiles into ranks in sorted rows, which have their NaNs last.
type ranker func(rows, q ops.Value) ops.Value

// amongAll gives a NaN of the row, if there is one, for every q.
func amongAll(rows, q ops.Value) ops.Value {
	last := rows.Size(-1).Sub(graph.N(1))
	return rows.Narrow(-1, last, 1).Isnan().Where(last, q.Mul(last))
}

func amongNumbers(rows, q ops.Value) ops.Value { return q.Mul(lastNumber(rows, -1)) }

func (rank ranker) quantile(self, q ops.Value, dim ops.Option[int], keep bool, interpolation string) ops.Value {
	if q.IsNumber() {
		q = q.Cast(self.DType())
	}
	checkQuantile(self, q)
	rows := self.Flatten()
	if dim.Given {
		rows = self.Atleast1d().Movedim(dim.Value, -1)
	}
	rows, _ = rows.Sort()

	q = q.Checked(q.Ge(0).LogicalAnd(q.Le(1)), "quantile() q values must be in the range [0, 1]")
	result := interpolate(rows, rank(rows, q.Flatten()), interpolation).Movedim(-1, 0)

	sizes := slices.Clone(q.Sizes())
	for d, size := range self.Sizes() {
		if dim.Given && d != ops.WrapDim(dim.Value, self.Rank()) {
			sizes = append(sizes, size)
		} else if keep {
			sizes = append(sizes, graph.N(1))
		}
	}
	return result.Reshape(sizes)
}

func checkQuantile(self, q ops.Value) {
	switch {
	case self.Layout().IsEmpty():
		diag.Raise(diag.Runtime, "quantile() input tensor must be non-empty")
	case q.Rank() > 1:
		diag.Raise(diag.Runtime, "quantile() q must be a scalar or 1D tensor")
	case self.DType() != dense.Float32 && self.DType() != dense.Float64:
		diag.Raise(diag.Runtime, "quantile() input tensor must be either float or double dtype")
	case self.DType() != q.DType():
		diag.Raise(diag.Runtime, "quantile() q tensor must be same dtype as the input tensor")
	}
}

func interpolate(rows, ranks ops.Value, method string) ops.Value {
	at := func(whole ops.Value) ops.Value { return rows.Gather(-1, whole.Cast(dense.Int64)) }
	switch method {
	case "lower":
		return at(ranks.Floor())
	case "higher":
		return at(ranks.Ceil())
	case "nearest":
		return at(ranks.Round())
	case "midpoint":
		return at(ranks.Floor()).Lerp(at(ranks.Ceil()), 0.5)
	case "linear":
		return at(ranks.Floor()).Lerp(at(ranks.Ceil()), ranks.Frac())
	}
	diag.Raise(diag.Runtime,
		"quantile() interpolation must be one of linear, lower, higher, midpoint or nearest, but got %s", method)
	return rows
}
