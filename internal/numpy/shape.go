package numpy

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// resolved works out a size that is given as -1, and checks the shape against a count of elements.
func (s shape) resolved(count graph.Int) shape {
	free, known := -1, graph.N(1)
	for axis, size := range s {
		if size.Hint() >= 0 {
			known = known.Mul(size)
			continue
		}
		require(free < 0, "can only specify one unknown dimension")
		free = axis
	}
	if free < 0 && known.Eq(count) {
		return s
	}
	if free < 0 || known.Is(0) || !count.Mod(known).Is(0) {
		given := slices.DeleteFunc(slices.Clone(s), func(size graph.Int) bool { return size.Hint() < 0 })
		fail(object.ValueError, "cannot reshape array of size %d into shape %s", count.Hint(),
			strings.Replace(map[bool]shape{true: given, false: s}[free == 0].String(), "-1", "newaxis", 1))
	}
	return s.with(free, count.Div(known))
}

// reshape gives a view if it can, and otherwise a copy.
func (a array) reshape(sizes shape) array {
	sizes = sizes.resolved(a.tensor().Numel())
	if a.isContiguous() {
		l := graph.Contiguous(a.dtype.elem, sizes)
		must(dense.ByteSize(l.DType, graph.Hints(sizes)))
		l.Offset = a.tensor().Offset
		return a.viewed(l)
	}
	var l graph.Layout
	if diag.Try(func() { l = ops.Bind(geometry{}, &ops.Tensor{Layout: a.layout()}).View(sizes.list()).Layout() }) != nil {
		return a.clone().reshape(sizes)
	}
	return a.viewed(l)
}

func (a array) reshapeIn(sizes shape, order string) array {
	if order != "K" && a.inColumns(order) {
		return a.transposed().reshape(backwards(sizes)).transposed()
	}
	return a.reshape(sizes)
}

func (a array) ravel() array { return a.contiguous().reshape(dims(-1)) }

func (a array) ravelIn(order string) array {
	if a.inColumns(order) {
		a = a.transposed()
	}
	return a.ravel()
}

func (a array) transposed() array { return a.transpose(nil) }

func (a array) transpose(order axes) array {
	if order == nil {
		order = backwards(count(a.rank()))
	}
	require(len(order) == a.rank(), "axes don't match array")
	l := a.layout()
	sizes, strides := l.Sizes, l.Strides
	order = order.wrapped(a.rank())
	l.Sizes = ops.Map(order, func(axis int) graph.Int { return sizes[axis] })
	l.Strides = ops.Map(order, func(axis int) graph.Int { return strides[axis] })
	return a.viewed(l)
}

func (a array) swapAxes(first, second int) array {
	order := count(a.rank())
	order[a.axis(first)], order[a.axis(second)] = a.axis(second), a.axis(first)
	return a.transpose(order)
}

func (a array) moveAxes(from, to axes) array {
	require(len(from) == len(to), "`source` and `destination` arguments must have the same number of elements")
	from, to = from.wrapped(a.rank()), to.wrapped(a.rank())
	return a.rearranged(func(v ops.Value) ops.Value { return v.Movedim([]int(from), []int(to)) })
}

// expand adds an axis of size 1.
func (a array) expand(axis int) array { return a.expandAll(axes{axis}) }

func (a array) expandAll(list axes) array {
	l := a.layout()
	for _, axis := range slices.Sorted(slices.Values(list.wrapped(a.rank() + len(list)))) {
		l = ops.Bind(geometry{}, &ops.Tensor{Layout: l}).Unsqueeze(axis).Layout()
	}
	return a.viewed(l)
}

func (a array) squeeze(list axes) array {
	var kept shape
	chosen := list.wrapped(a.rank())
	for axis, size := range a.sizes() {
		if !slices.Contains(chosen, axis) || !size.Is(1) {
			require(
				list == nil || !slices.Contains(chosen, axis),
				"cannot select an axis to squeeze out which has size not equal to one",
			)
			kept = append(kept, size)
		}
	}
	return a.reshape(kept)
}

// atLeast adds axes in front until there are so many.
func (a array) atLeast(rank int) array {
	if a.rank() >= rank {
		return a
	}
	return a.expandAll(count(rank - a.rank()))
}

func (a array) atLeast3() array {
	if a.rank() >= 3 {
		return a
	}
	return a.atLeast(2).expand(2)
}

func eachOf(change func(array) array) func(t *thread, arrays []array) value {
	return func(t *thread, arrays []array) value {
		return oneOrTuple(object.TupleOf(arrays, func(a array) value { return change(a).NDArray }))
	}
}

func (a array) flip(list axes) array {
	l := a.layout()
	for _, axis := range list.wrapped(a.rank()) {
		l = turned(l, axis)
	}
	return a.viewed(l)
}

func (a array) rot90(turns int, plane axes) array {
	if plane == nil {
		plane = axes{0, 1}
	}
	require(len(plane) == 2, "len(axes) must be 2.")
	plane = plane.wrapped(a.rank())
	a = a.viewed(a.layout())
	for range (turns%4 + 4) % 4 {
		a = a.flip(plane[1:]).swapAxes(plane[0], plane[1])
	}
	return a
}

func (a array) roll(shifts, list axes) array {
	if list == nil {
		return a.ravel().roll(shifts, axes{0}).reshape(a.sizes())
	}
	require(
		len(shifts) == len(list) || len(shifts) == 1 || len(list) == 1,
		"'shift' and 'axis' should be scalars or 1D sequences of one length",
	)
	for i := range max(len(shifts), len(list)) {
		a = a.like(a.value().Roll(shifts[i%len(shifts)], a.axis(list[i%len(list)])))
	}
	return a
}

func (a array) diagonal(offset, first, second int) array {
	require(a.rank() >= 2, "diag requires an array of at least two dimensions")
	return a.rearranged(func(v ops.Value) ops.Value { return v.Diagonal(offset, a.axis(first), a.axis(second)) }).frozen()
}

func (a array) broadcastTo(sizes shape) array {
	require(a.sizes().expandsTo(sizes.checked()), "operands could not be broadcast together with remapped shapes "+
		"[original->remapped]: %s  and requested shape %s", a.sizes(), sizes)
	return a.viewed(ops.Broadcast(a.layout(), sizes)).frozen()
}

func broadcastAll(arrays []array) []array {
	var sizes shape
	for _, a := range arrays {
		sizes = broadcastShapes(sizes, a.sizes())
	}
	return ops.Map(arrays, func(a array) array { return a.broadcast(sizes) })
}

// resize repeats the elements until they fill a shape.
func (a array) resize(sizes shape) array {
	if sizes.checked(); a.isEmpty() {
		return zeros(a.t, sizes, a.dtype, "")
	}
	return a.ravel().tile(dims(sizes.count()/a.count() + 1)).at(span(0, sizes.count())).reshape(sizes)
}

func (a array) resizeInPlace(sizes value) {
	require(a.base == nil, "cannot resize this array: it does not own its data")
	resized := zeros(a.t, toShape(a.t, oneOrTuple(sizes)), a.dtype, "")
	kept := span(0, min(a.count(), resized.count()))
	resized.ravel().put(kept, a.ravel().at(kept))
	a.become(resized)
}

func (a array) slidingWindows(window shape, list axes, writable bool) array {
	if list == nil {
		list = count(a.rank())
	}
	require(len(window) == len(list), "Must provide matching length window_shape and axis")
	l := a.layout()
	for i, axis := range list {
		axis = a.axis(axis)
		require(window.checked()[i].Le(l.Sizes[axis]), "window shape cannot be larger than input array shape")
		l.Sizes = append(ops.WithSize(l.Sizes, axis, l.Sizes[axis].Sub(window[i]).Add(graph.N(1))), window[i])
		l.Strides = append(slices.Clone(l.Strides), l.Strides[axis])
	}
	view := a.viewed(l)
	view.readOnly = view.readOnly || !writable
	return view
}

func (a array) asStrided(sizes, strides shape, writable bool) array {
	l, size := a.layout(), graph.N(a.dtype.size())
	if sizes != nil {
		l.Sizes, l.Strides = sizes.checked(), graph.Contiguous(l.DType, sizes).Strides
	}
	if strides != nil {
		l.Strides = ops.Map(strides, func(step graph.Int) graph.Int {
			require(step.Mod(size).Is(0), "strides must be multiples of the itemsize")
			return step.Div(size)
		})
	}
	require(len(l.Sizes) == len(l.Strides), "mismatch in length of strides and shape")
	view := a.viewed(l)
	forwards := view.tensor()
	require(forwards.Offset.Hint() >= 0 && ops.Extent(forwards.Layout).Hint()*l.DType.Size() <= forwards.Storage.Len(),
		"as_strided would reach outside the array's memory")
	view.readOnly = view.readOnly || !writable
	return view
}

func init() {
	later(func() {
		define(keepsRank, table{
			"reshape(a, shape, order='C', *, ~copy)": array.reshapeIn,
			"ravel(a, order='C')":                    array.ravelIn,
			"transpose|permute_dims(a, axes=None)":   array.transpose,
			"matrix_transpose(x)":                    func(a array) array { return a.swapAxes(-1, -2) },
			"swapaxes(a, axis1, axis2)":              array.swapAxes,
			"moveaxis(a, source, destination)":       array.moveAxes,
			"rollaxis(a, axis, start=0)": func(a array, axis, start int) array {
				if start < 0 {
					start += a.rank()
				}
				return a.moveAxes(axes{axis}, axes{start - int(flag[int64](a.axis(axis) < start))})
			},
			"expand_dims(a, axis)":                    array.expandAll,
			"squeeze(a, axis=None)":                   array.squeeze,
			"atleast_1d(*arys)":                       eachOf(func(a array) array { return a.atLeast(1) }),
			"atleast_2d(*arys)":                       eachOf(func(a array) array { return a.atLeast(2) }),
			"atleast_3d(*arys)":                       eachOf(array.atLeast3),
			"flip(m, axis=None)":                      array.flip,
			"flipud(m)":                               func(a array) array { return a.flip(axes{0}) },
			"fliplr(m)":                               func(a array) array { return a.flip(axes{1}) },
			"rot90(m, k=1, axes=None)":                array.rot90,
			"roll(a, shift, axis=None)":               array.roll,
			"resize(a, new_shape)":                    array.resize,
			"diagonal(a, offset=0, axis1=0, axis2=1)": array.diagonal,
			"broadcast_to(array, shape, ~subok)":      array.broadcastTo,
			"broadcast_arrays(*args, ~subok)":         broadcastAll,
			"broadcast_shapes(*args)": func(t *thread, shapes []value) (sizes shape) {
				for _, v := range shapes {
					sizes = broadcastShapes(sizes, toShape(t, v))
				}
				return sizes
			},
			"shape(a)": array.sizes,
			"ndim(a)":  array.rank,
			"size(a, axis=None)": func(a array, axis optionalInt) graph.Int {
				if axis.Given {
					return a.sizes()[a.axis(axis.Value)]
				}
				return a.tensor().Numel()
			},
		})
		defineIn("numpy.lib.stride_tricks", keepsRank, table{
			"sliding_window_view(x, window_shape, axis=None, *, ~subok, writeable=False)": array.slidingWindows,
			"as_strided(x, shape=None, strides=None, ~subok, writeable=True)":             array.asStrided,
		})
	})
}
