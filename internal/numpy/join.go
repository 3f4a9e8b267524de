package numpy

import (
	"runtime"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

func concatenate(arrays []array, axis int) array {
	require(len(arrays) > 0, "need at least one array to concatenate")
	require(arrays[0].rank() > 0, "zero-dimensional arrays cannot be concatenated")
	arrays = unify(arrays...)
	first, length := arrays[0], graph.N(0)
	axis = first.axis(axis)
	for i, a := range arrays {
		require(a.rank() == first.rank(), "all the input arrays must have same number of dimensions, but the array at "+
			"index 0 has %d dimension(s) and the array at index %d has %d dimension(s)", first.rank(), i, a.rank())
		for other, size := range a.sizes() {
			if other != axis && !size.Eq(first.sizes()[other]) {
				fail(object.ValueError, "all the input array dimensions except for the concatenation axis must match "+
					"exactly, but along dimension %d, the array at index 0 has size %d and the array at index %d has size %d",
					other, first.size(other), i, size.Hint())
			}
		}
		length = length.Add(a.sizes()[axis])
	}

	t, sizes := first.t, first.sizes().with(axis, length)
	switch {
	case first.dtype.isBoxed():
		var items []value
		for _, a := range arrays {
			items = append(items, a.swapAxes(0, axis).items()...)
		}
		sizes[0], sizes[axis] = sizes[axis], sizes[0]
		return fromItems(t, sizes, items, first.dtype).swapAxes(0, axis)
	case recording(t):
		return wrap(t, ops.Cat(builder(t), ops.Map(arrays, array.value), axis))
	}
	return joinMemory(arrays, sizes, axis)
}

// joinMemory copies runs of bytes. Lists of any length are joined, and a plan for each would cost more than it saved.
func joinMemory(arrays []array, sizes shape, axis int) array {
	return build(arrays[0].t, sizes, arrays[0].dtype, func(view *dense.View) {
		target, rows, start := view.Storage.Bytes(), sizes[:axis].count(), 0
		for _, a := range arrays {
			a = a.contiguous()
			source := a.ownBytes()
			for row := 0; row < rows && len(source) > 0; row++ {
				run := len(source) / rows
				copy(target[row*(len(target)/rows)+start:], source[row*run:][:run])
			}
			start += len(source) / max(rows, 1)
			runtime.KeepAlive(a)
		}
	})
}

func concatenateAlong(arrays []array, axis value, d dtype) array {
	arrays = ops.Map(arrays, func(a array) array { return a.cast(d) })
	if axis == object.None || len(arrays) == 0 {
		return concatenate(ops.Map(arrays, array.ravel), 0)
	}
	return concatenate(arrays, toInt(arrays[0].t, axis))
}

func stack(arrays []array, axis int, d dtype) array {
	require(len(arrays) > 0, "need at least one array to stack")
	return concatenate(ops.Map(arrays, func(a array) array {
		require(graph.Equal(a.sizes(), arrays[0].sizes()), "all input arrays must have the same shape")
		return a.cast(d).expand(axis)
	}), axis)
}

// stacker makes a function that shapes each array, and joins them along an axis if they then have it.
func stacker(axis int, shaped func(array) array) func(arrays []array, d dtype) array {
	return func(arrays []array, d dtype) array {
		require(len(arrays) > 0, "need at least one array to concatenate")
		arrays = ops.Map(arrays, func(a array) array { return shaped(a.cast(d)) })
		return concatenate(arrays, min(axis, arrays[0].rank()-1))
	}
}

func (a array) asColumn() array {
	if a.rank() < 2 {
		return a.reshape(dims(-1, 1))
	}
	return a
}

func block(t *thread, v value) (joined array, depth int) {
	list, ok := v.(*object.List)
	if !ok {
		return asArray(t, v), 0
	}
	pytensor.Check(t.Enter())
	defer t.Leave()
	rank := 0
	parts := ops.Map(list.Items(t), func(item value) array {
		joined, depth = block(t, item)
		rank = max(rank, joined.rank(), depth+1)
		return joined
	})
	return concatenate(ops.Map(parts, func(a array) array { return a.atLeast(rank) }), -depth-1), depth + 1
}

// constantArray reads an argument that steers a function, and so must have data even while a graph is recorded.
func constantArray(t *thread, v value, read func(array)) {
	if recording(t) && (isLiteral(t, v, 2) || v.Type() == object.RangeType) {
		defer t.Recorder.Suspend()()
	}
	read(asArray(t, v))
}

func splitter(even bool) func(a array, where value, axis int) arrayList {
	return func(a array, where value, axis int) (parts arrayList) {
		var cuts []int
		var counted bool
		constantArray(a.t, where, func(where array) { cuts, counted = where.ints(), where.rank() == 0 })
		axis = a.axis(axis)
		size, start := a.size(axis), 0
		if counted {
			sections := cuts[0]
			require(sections > 0 && sections <= object.MaxItems, "number sections must be larger than 0.")
			require(!even || size%sections == 0, "array split does not result in an equal division")
			cuts = ops.Map(count(sections)[1:], func(i int) int { return i*(size/sections) + min(i, size%sections) })
		}
		for _, end := range append(cuts, size) {
			parts, start = append(parts, a.on(axis, span(start, end))), end
		}
		return parts
	}
}

func (a array) tile(repeats shape) array {
	a = a.atLeast(len(repeats))
	return a.like(a.value().Tile(repeats.checked().list()))
}

func (a array) repeat(counts value, axis optionalInt) array {
	a, dim := a.along(axis)
	if leafType(a.t, counts).given() {
		return a.like(a.value().RepeatInterleave(shape{toSize(a.t, counts)}.checked()[0], dim))
	}
	repeats := asArray(a.t, counts).cast(int64Type).fitted(a.sizes()[dim : dim+1])
	return a.like(a.value().RepeatInterleaveBy(repeats.value(), dim))
}

func (a array) without(index value, axis optionalInt) array {
	a, dim := a.along(axis)
	kept := full(a.t, a.sizes()[dim:dim+1], true, bool8)
	if _, isSlice := index.(*object.Slice); !isSlice {
		index = indexItem(a.t, index)
	}
	kept.put(index, false)
	return a.on(dim, kept)
}

func (a array) insert(index, values value, axis optionalInt) array {
	a, dim := a.along(axis)
	t, size := a.t, a.size(dim)
	if _, isSlice := index.(*object.Slice); isSlice {
		index = positions(t, graph.N(size)).at(index).NDArray
	}
	where, added := asArray(t, index), convertTo(t, values, a.dtype)
	places := ops.Map(where.ints(), func(place int) int {
		if place < -size || place > size {
			fail(object.IndexError, "index %d is out of bounds for axis %d with size %d", place, dim, size)
		}
		return place + size*int(flag[int64](place < 0))
	})
	if len(places) == 1 {
		if added = added.atLeast(a.rank()); where.rank() == 0 {
			added = added.moveAxes(axes{0}, axes{dim})
		}
		places = slices.Repeat(places, added.size(dim))
	}
	// The new elements go first, so that a stable sort puts each before the old one in its place.
	order := fromInts(t, append(places, count(size)...)).argsort(some(0))
	return concatenate([]array{added.fitted(a.sizes().with(dim, graph.N(len(places)))), a}, dim).on(dim, order)
}

func init() {
	later(func() {
		const joined = "(tup, *, dtype=None, ~casting)"
		splitAlong := func(axis int) any {
			return func(a array, where value) arrayList {
				return splitter(true)(a, where, min(axis, max(a.rank()-1, axis-1, 0)))
			}
		}
		define(keepsRank, table{
			"concatenate|concat(arrays, axis=0, out, *, dtype=None, ~casting)": concatenateAlong,
			"stack(arrays, axis=0, out, *, dtype=None, ~casting)":              stack,
			"vstack|row_stack" + joined: stacker(
				0,
				func(a array) array { return a.atLeast(2) },
			),
			"hstack" + joined: stacker(
				1,
				func(a array) array { return a.atLeast(1) },
			),
			"dstack" + joined:       stacker(2, array.atLeast3),
			"column_stack" + joined: stacker(1, array.asColumn),
			"block(arrays)":         func(t *thread, v value) array { joined, _ := block(t, v); return joined },
			"append(arr, values, axis=None)": func(a, b array, axis value) array {
				return concatenateAlong([]array{a, b}, axis, dtype{})
			},
			"split(ary, indices_or_sections, axis=0)":       splitter(true),
			"array_split(ary, indices_or_sections, axis=0)": splitter(false),
			"vsplit(ary, indices_or_sections)":              splitAlong(0),
			"hsplit(ary, indices_or_sections)":              splitAlong(1),
			"dsplit(ary, indices_or_sections)": func(a array, where value) arrayList {
				return splitter(true)(a, where, 2)
			},
			"unstack(x, *, axis=0)": func(a array, axis int) []array {
				return ops.Map(count(a.size(a.axis(axis))), func(i int) array { return a.on(a.axis(axis), i) })
			},
			"tile(A, reps)":                       array.tile,
			"repeat(a, repeats, axis=None)":       array.repeat,
			"delete(arr, obj, axis=None)":         array.without,
			"insert(arr, obj, values, axis=None)": array.insert,
		})
	})
}
