package numpy

import (
	"math"
	"sort"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// comparable gives an array in the same order as a, of a dtype that the operators can sort and search.
func (a array) comparable() array {
	switch {
	case a.dtype.kind == 'b':
		return a.cast(uint8Type)
	case a.dtype.elem == dense.Uint64:
		return wrap(a.t, a.value().ViewDType(dense.Int64)).with("bitwise_xor", math.MinInt64)
	case a.dtype.isBoxed() || a.dtype.kind == 'c':
		return a.ranks()
	}
	return a
}

// ranks gives each element the number of distinct ones that Python finds less than it.
func (a array) ranks() array {
	t, items := a.t, a.items()
	for i, item := range items {
		if z, ok := item.(object.Complex); ok {
			items[i] = tuple(t, real(z), imag(z))
		}
	}
	less := func(i, j int) bool { return must(object.Holds(t, object.Lt, items[i], items[j])) }
	order, ranks := count(len(items)), make([]int, len(items))
	sort.SliceStable(order, func(i, j int) bool { return less(order[i], order[j]) })
	for i := 1; i < len(order); i++ {
		ranks[order[i]] = ranks[order[i-1]] + int(flag[int64](less(order[i-1], order[i])))
	}
	return fromInts(t, ranks).reshape(a.sizes())
}

// comparablePair is comparable for two arrays whose elements are to be compared with each other.
func comparablePair(a, b array) (array, array) {
	both := unify(a, b)
	if d := both[0].dtype; !d.isBoxed() && d.kind != 'c' {
		return both[0].comparable(), both[1].comparable()
	}
	ranks := concatenate([]array{a.ravel(), b.ravel()}, 0).ranks()
	return ranks.at(span(0, a.count())).reshape(a.sizes()), ranks.at(span(a.count(), nil)).reshape(b.sizes())
}

// argsort is always stable.
func (a array) argsort(axis optionalInt) array {
	a, dim := a.along(axis)
	return wrap(a.t, a.comparable().value().Argsort(dim, false, true))
}

func (a array) sorted(axis optionalInt) array {
	a, dim := a.along(axis)
	if a.dtype.is("if") {
		values, _ := a.value().Sort(dim, false, true)
		return wrap(a.t, values)
	}
	return a.takeAlong(a.argsort(some(dim)), dim)
}

func lexsort(keys []array, axis int) array {
	require(len(keys) > 0, "need sequence of keys with len > 0 in lexsort")
	order := keys[0].argsort(some(axis))
	for _, key := range keys[1:] {
		require(graph.Equal(key.sizes(), order.sizes()), "all keys need to be the same shape")
		order = order.takeAlong(key.takeAlong(order, axis).argsort(some(axis)), axis)
	}
	return order
}

func (a array) searchSorted(wanted array, side string, sorter array) array {
	require(a.rank() == 1, "object too deep for desired array")
	require(side == "left" || side == "right", "search side must be 'left' or 'right' (got '%s')", side)
	if sorter.given() {
		a = a.at(sorter)
	}
	a, wanted = comparablePair(a, wanted)
	found := a.contiguous().value().Searchsorted(wanted.ravel().value(), false, side == "right")
	return wrap(a.t, found).reshape(wanted.sizes())
}

func (a array) digitize(bins array, right bool) array {
	side := map[bool]string{true: "left", false: "right"}[right]
	if steps := bins.inexact().diff(1, 0, array{}, array{}); !steps.ge(0).holdsAll() {
		require(steps.le(0).holdsAll(), "bins must be monotonically increasing or decreasing")
		return bins.flip(nil).searchSorted(a, side, array{}).do("negative").add(bins.count())
	}
	return bins.searchSorted(a, side, array{})
}

// distinct describes the distinct elements of a vector, or rows of a matrix, in sorted order.
type distinct struct{ first, inverse, counts array }

func (a array) distinct(equalNaN bool) distinct {
	t, length := a.t, a.size(0)
	if length == 0 {
		none := positions(t, graph.N(0))
		return distinct{none, none, none}
	}
	rows := a.reshape(dims(length, -1))
	order := lexsort(ops.Map(backwards(count(rows.size(1))), func(column int) array { return rows.on(1, column) }), 0)
	rows = rows.at(order)
	before, after := rows.at(span(nil, -1)), rows.at(span(1, nil))
	differs := before.ne(after)
	if equalNaN && a.dtype.is("fc") {
		differs = differs.and(before.do("isnan").and(after.do("isnan")).not())
	}
	starts := concatenate([]array{full(t, dims(1), true, bool8), differs.reduceBy("logical_or", axes{1}, false)}, 0)

	inverse, places := zeros(t, dims(length), int64Type, ""), starts.nonzero()[0]
	inverse.put(order, ufuncs["add"].accumulate(starts, 0, int64Type).sub(1))
	return distinct{order.at(places), inverse, places.diff(1, 0, array{}, fromInts(t, []int{length}))}
}

func (a array) uniqueValues() array { return a.ravel().at(a.ravel().distinct(true).first) }

func unique(source array, withIndex, withInverse, withCounts bool, axis optionalInt, equalNaN bool) value {
	a, dim := source.along(axis)
	found := a.moveAxes(axes{dim}, axes{0}).distinct(equalNaN)
	if !axis.Given {
		found.inverse = found.inverse.reshape(source.sizes())
	}
	results := []value{a.on(dim, found.first).NDArray}
	for i, extra := range []array{found.first, found.inverse, found.counts} {
		if []bool{withIndex, withInverse, withCounts}[i] {
			results = append(results, extra.NDArray)
		}
	}
	return oneOrTuple(object.NewTuple(results...))
}

func (a array) isIn(set array, invert bool) array {
	if _, isSet := firstItem(set).(*object.Set); isSet || set.isEmpty() {
		return full(a.t, a.sizes(), invert, bool8)
	}
	a, set = comparablePair(a, set)
	return wrap(a.t, a.value().Isin(set.value(), false, invert))
}

// firstItem gives the object in an array without dimensions, which is what a Python set becomes.
func firstItem(a array) value {
	if a.dtype.kind == 'O' && a.rank() == 0 {
		return a.item()
	}
	return nil
}

func intersect(a, b array, withIndices bool) value {
	a, b = a.ravel(), b.ravel()
	inA, inB := a.distinct(true).first, b.distinct(true).first
	inA, inB = inA.at(a.at(inA).isIn(b, false)), inB.at(b.at(inB).isIn(a, false))
	common := a.at(inA).cast(promote(a.dtype, b.dtype))
	if withIndices {
		return tuple(a.t, common, inA, inB)
	}
	return common.NDArray
}

func difference(a, b array) array { return a.uniqueValues().at(a.uniqueValues().isIn(b, true)) }
func union(a, b array) array      { return concatenate([]array{a.ravel(), b.ravel()}, 0).uniqueValues() }

// lastByDefault converts an axis that is -1 when left out, and may be None.
func lastByDefault(f func(array, optionalInt) array) func(a array, axis value) array {
	return func(a array, axis value) array {
		if axis == object.None {
			return f(a, optionalInt{})
		}
		return f(a, some(toInt(a.t, axis)))
	}
}

func init() {
	later(func() {
		define(0, table{
			"sort(a, axis=-1, ~kind, ~order, *, ~stable)":    lastByDefault(array.sorted),
			"argsort(a, axis=-1, ~kind, ~order, *, ~stable)": lastByDefault(array.argsort),
			"partition(a, ~kth, axis=-1, ~kind)":             lastByDefault(array.sorted),
			"argpartition(a, ~kth, axis=-1, ~kind)":          lastByDefault(array.argsort),
			"lexsort(keys, axis=-1)":                         lexsort,
			"searchsorted(a, v, side='left', sorter=None)":   array.searchSorted,
			"digitize(x, bins, right=False)":                 array.digitize,
			"unique(ar, return_index=False, return_inverse=False, return_counts=False, axis=None, *, equal_nan=True, ~sorted)": unique,
			"intersect1d(ar1, ar2, ~assume_unique, return_indices=False)":                                                      intersect,
			"union1d(ar1, ar2)":                   union,
			"setdiff1d(ar1, ar2, ~assume_unique)": difference,
			"setxor1d(ar1, ar2, ~assume_unique)": func(a, b array) array {
				return union(difference(a, b), difference(b, a))
			},
		})
		define(keepsRank, table{"isin(element, test_elements, ~assume_unique, invert=False, *, ~kind)": array.isIn})
	})
}
