package numpy

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// selection is a subscript at work. Integers, slices and None make a view. Arrays are collected, for one operator
// to apply them all to that view.
type selection struct {
	source array
	from   graph.Layout
	// axis is the axis of the source that the next item applies to.
	axis int
	view graph.Layout
	// indices has None for each axis of the view that is taken whole, and one entry for all those under a mask.
	indices []array
	covered int
	// isElement says that there is an integer for every axis, and nothing else.
	isElement bool
}

func (a array) selection(key value) *selection {
	items := []value{key}
	if several, ok := object.As[*object.Tuple](key); ok {
		items = slices.Clone(several.Items)
	}
	used, ellipses, advanced := 0, 0, false
	s := &selection{source: a, from: a.layout(), isElement: len(items) == a.rank()}
	for i, item := range items {
		items[i] = indexItem(a.t, item)
		switch item := items[i].(type) {
		case *NDArray:
			advanced, s.isElement = true, s.isElement && item.in(a.t).rank() == 0 && item.dtype != bool8
			used += map[bool]int{true: item.in(a.t).rank(), false: 1}[item.dtype == bool8]
		case *object.Slice:
			used, s.isElement = used+1, false
		case object.Int, *object.Traced:
			used++
		default:
			s.isElement = false
			ellipses += int(flag[int64](item == object.Ellipsis))
		}
	}
	if ellipses > 1 {
		fail(object.IndexError, "an index can only have a single ellipsis ('...')")
	} else if used > a.rank() {
		fail(object.IndexError, "too many indices for array: array is %d-dimensional, but %d were indexed", a.rank(), used)
	}

	s.view = graph.Layout{DType: s.from.DType, Offset: s.from.Offset}
	for _, item := range items {
		s.apply(item, a.rank()-used, advanced)
	}
	s.keep(a.rank() - s.axis)
	return s
}

// indexItem gives an int, a slice, None, an ellipsis, or an array of bools or of int64.
func indexItem(t *thread, item value) value {
	switch item := item.(type) {
	case object.Int, *object.Slice:
		return item
	case *object.Traced:
		if item.Type() == object.IntType {
			return item
		}
	}
	if item == object.None || item == object.Ellipsis {
		return item
	}
	_, isArray := item.(*NDArray)
	if _, isTensor := item.(*pytensor.Tensor); !isArray && !isTensor && item.Type() != object.BoolType &&
		object.HasIndex(t, item) {
		return object.Int(toInt(t, item))
	}

	index := asArray(t, item)
	if _, isTensor := item.(*pytensor.Tensor); isTensor && index.dtype.is("iu") && index.tensor().Numel().Is(1) {
		index = index.reshape(dims()) // it has __index__, whatever its rank
	}
	switch {
	case index.dtype == bool8:
		return index.NDArray
	case index.dtype.is("iu") && index.rank() == 0 && !recording(t):
		return object.Int(index.ints()[0])
	case index.dtype.is("iu") || !isArray && index.isEmpty():
		return index.cast(int64Type).NDArray
	case isArray:
		fail(object.IndexError, "arrays used as indices must be of integer (or boolean) type")
	}
	fail(object.IndexError, "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or "+
		"boolean arrays are valid indices")
	return nil
}

func (s *selection) apply(item value, skipped int, advanced bool) {
	t := s.source.t
	switch item := item.(type) {
	case *object.Slice:
		s.slice(item)
	case *NDArray:
		s.collect(item.in(t))
	case object.Int, *object.Traced:
		position := s.position(toSize(t, item))
		if advanced {
			// Among arrays an integer is one too, which decides where their axes go.
			s.collect(convertTo(t, toValue(t, position), int64Type))
			return
		}
		s.view.Offset = s.view.Offset.Add(position.Mul(s.from.Strides[s.axis]))
		s.axis++
	default:
		if item == object.None {
			s.add(graph.N(1), graph.N(0))
		} else {
			s.keep(skipped)
		}
	}
}

func (s *selection) add(size, stride graph.Int) {
	s.view.Sizes, s.view.Strides = append(s.view.Sizes, size), append(s.view.Strides, stride)
}

func (s *selection) keep(axisCount int) {
	for range axisCount {
		s.add(s.from.Sizes[s.axis], s.from.Strides[s.axis])
		s.axis++
	}
}

func (s *selection) position(index graph.Int) graph.Int {
	size := s.from.Sizes[s.axis]
	position := index
	if index.Lt(graph.N(0)) {
		position = index.Add(size)
	}
	if position.Lt(graph.N(0)) || position.Ge(size) {
		fail(object.IndexError, "index %d is out of bounds for axis %d with size %d", index.Hint(), s.axis, size.Hint())
	}
	return position
}

func (s *selection) slice(item *object.Slice) {
	t, size, stride := s.source.t, s.from.Sizes[s.axis], s.from.Strides[s.axis]
	var start, length graph.Int
	var step int
	if item.Step == object.None && !size.IsConst() || isTraced(item.Start) || isTraced(item.Stop) {
		start, length, step = symbolicSlice(t, item, size)
	} else {
		span := must(item.Indices(t, size.Value()))
		start, length, step = graph.N(span.Start), graph.N(span.Len()), span.Step
	}
	if length.Hint() < 2 && length.IsConst() {
		step = 1
	}
	s.view.Offset = s.view.Offset.Add(start.Mul(stride))
	s.add(length, stride.Mul(graph.N(step)))
	s.axis++
}

func isTraced(v value) bool {
	_, traced := v.(*object.Traced)
	return traced
}

// symbolicSlice keeps the bounds of a slice without a step symbolic.
func symbolicSlice(t *thread, item *object.Slice, size graph.Int) (start, length graph.Int, step int) {
	if item.Step != object.None {
		span := must(item.Indices(t, size.Value()))
		return graph.N(span.Start), graph.N(span.Len()), span.Step
	}
	bound := func(v value, fallback graph.Int) graph.Int {
		if v == object.None {
			return fallback
		}
		n := toSize(t, v)
		if n.Lt(graph.N(0)) {
			n = n.Add(size)
		}
		return clampSize(n, size)
	}
	start = bound(item.Start, graph.N(0))
	return start, clampSize(bound(item.Stop, size).Sub(start), size), 1
}

func clampSize(n, size graph.Int) graph.Int {
	switch {
	case n.Lt(graph.N(0)):
		return graph.N(0)
	case n.Gt(size):
		return size
	}
	return n
}

func (s *selection) collect(index array) {
	s.indices = append(s.indices, make([]array, len(s.view.Sizes)-s.covered)...)
	switch {
	case index.dtype != bool8:
		s.keep(1)
	case index.rank() == 0:
		s.add(graph.N(1), graph.N(0))
		index = index.ravel()
	default:
		for _, size := range index.sizes() {
			if own := s.from.Sizes[s.axis]; !own.Eq(size) {
				fail(object.IndexError, "boolean index did not match indexed array along axis %d; size of axis is %d "+
					"but size of corresponding boolean axis is %d", s.axis, own.Hint(), size.Hint())
			}
			s.keep(1)
		}
	}
	s.indices, s.covered = append(s.indices, index), len(s.view.Sizes)
}

func (s *selection) tensors() []ops.Value {
	return ops.Map(s.indices, func(index array) ops.Value {
		if !index.given() {
			return ops.Value{}
		}
		return index.value()
	})
}

func (s *selection) get() array {
	view := s.source.viewed(s.view)
	switch {
	case s.indices == nil:
		return view
	case len(s.indices) == 1 && view.rank() == 1 && s.indices[0].isFew() && view.dtype.kind != 'c':
		return view.pick(s.indices[0])
	}
	return view.like(view.value().Index(s.tensors()))
}

// pick is a vector's elements at a few positions, or under a short mask.
func (a array) pick(index array) array {
	positions, sizes := index.ints(), index.sizes()
	if index.dtype == bool8 {
		chosen := slices.DeleteFunc(count(len(positions)), func(i int) bool { return positions[i] == 0 })
		positions, sizes = chosen, dims(len(chosen))
	}
	view, s := a.elements(), selection{from: a.layout()}
	made := generate(a.t, sizes, a.dtype, func(i int) cell {
		return load(&view, s.from.Offset.Add(s.position(graph.N(positions[i])).Mul(s.from.Strides[0])).Value())
	})
	made.heap = a.heap
	return made
}

func (s *selection) set(source array) {
	view := s.source.viewed(s.view)
	if s.indices == nil {
		view.assign(source)
		return
	}
	view.requireWritable()
	source = view.accept(source)
	for source.rank() > 0 && source.sizes()[0].Is(1) {
		source = source.reshape(source.sizes()[1:])
	}
	if source.tensor().Storage == view.tensor().Storage {
		source = source.clone()
	}
	if view.reversed != 0 {
		view.assign(view.like(view.value().IndexPut(s.tensors(), source.value())))
		return
	}
	view.raw().IndexPutInPlace(s.tensors(), source.value())
}

// offsetOf finds an element that plain ints name, which is the usual subscript in a Python loop.
func (a array) offsetOf(key value) (offset int, found bool) {
	items, tensor := []value{key}, a.tensor()
	if several, ok := key.(*object.Tuple); ok {
		items = several.Items
	}
	if len(items) != tensor.Rank() || a.reversed != 0 || a.t.Recorder != nil {
		return 0, false
	}
	offset = tensor.Offset.Value()
	for axis, item := range items {
		if s, ok := item.(scalar); ok && s.elem == dense.Int64 {
			item = object.Int(s.cell)
		}
		n, ok := item.(object.Int)
		if !ok || n < 0 || int(n) >= tensor.Sizes[axis].Value() {
			return 0, false
		}
		offset += int(n) * tensor.Strides[axis].Value()
	}
	return offset, true
}

func (a array) getItem(key value) value {
	if offset, found := a.offsetOf(key); found {
		return a.scalarAt(offset)
	}
	s := a.selection(key)
	if s.isElement {
		return s.get().result()
	}
	return s.get().NDArray
}

func (a array) setItem(key, v value) {
	if a.dtype.is("biuf") && !a.readOnly && leafType(a.t, v).given() {
		if offset, found := a.offsetOf(key); found {
			view := a.elements()
			store(&view, offset, cellOf(a.t, v, view.DType))
			view.Storage.Touch()
			return
		}
	}
	s := a.selection(key)
	if s.isElement && a.dtype.kind == 'O' {
		s.set(fromItems(a.t, dims(), []value{v}, objectType))
		return
	}
	source := convertTo(a.t, v, a.dtype)
	require(!s.isElement || source.rank() == 0, "setting an array element with a sequence.")
	s.set(source)
}

// everything is the slice ":".
var everything = &object.Slice{Start: object.None, Stop: object.None, Step: object.None}

// span is the slice start:stop. Nil leaves a bound out.
func span(start, stop any) *object.Slice {
	return &object.Slice{Start: toValue(nil, start), Stop: toValue(nil, stop), Step: object.None}
}

// at is a[items...], and always an array.
func (a array) at(items ...any) array { return a.selection(tuple(a.t, items...)).get() }

// on applies one item of a subscript to an axis.
func (a array) on(axis int, item any) array {
	return a.at(append(slices.Repeat([]any{everything}, axis), item)...)
}

// put is a[index] = source.
func (a array) put(index any, source any) { a.setItem(toValue(a.t, index), toValue(a.t, source)) }
