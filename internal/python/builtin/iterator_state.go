package builtin

import "github.com/magneto/magneto/internal/python/object"

// A finite iterator knows how many items it has left, and how copy and pickle can make its like.
type finite interface {
	object.Mutable
	remaining(t *thread) (int, error)
	reduce(t *thread) value
}

func init() {
	for _, class := range append([]*object.Type{rangeIteratorType, setIteratorType}, dictIteratorTypes[:]...) {
		defineFinite(class)
	}
	for _, class := range []*object.Type{
		listIteratorType, listReverseIteratorType, tupleIteratorType, strIteratorType, bytesIteratorType, reversedType,
	} {
		define(defineFinite(class), members{"__setstate__": object.Method1(moveIterator)})
	}
	defineAdapter(enumerateType, func(it *enumerator) []value { return []value{it.source, it.count} })
	defineAdapter(mapType, func(it *mapper) []value { return append([]value{it.function}, it.sources...) })
	defineAdapter(filterType, func(it *filterer) []value { return []value{it.predicate, it.source} })
	define(zipType, members{"__reduce__": object.Method(reduceZip), "__setstate__": object.Method1(setZipStrict)})
}

func defineFinite(class *object.Type) *object.Type {
	define(class, members{
		"__length_hint__": object.Method0(func(t *thread, it finite) (value, error) {
			t.Read(it)
			count, err := it.remaining(t)
			return object.Result(object.Int(max(count, 0)), err)
		}),
		"__reduce__": object.Method0(func(t *thread, it finite) (value, error) {
			t.Read(it)
			return it.reduce(t), nil
		}),
	})
	return class
}

// defineAdapter gives __reduce__ to an iterator whose state is all in the arguments of its constructor.
func defineAdapter[T object.Mutable](class *object.Type, arguments func(it T) []value) {
	define(class, members{"__reduce__": object.Func1(func(t *thread, self value) (value, error) {
		it, _ := object.As[T](self)
		t.Read(it)
		return object.NewTuple(self.Type(), object.NewTuple(arguments(it)...)), nil
	})})
}

func reduceZip(t *thread, self value, _ object.Args) (value, error) {
	it, _ := object.As[*zipper](self)
	t.Read(it)
	return object.NewTuple(self.Type(), object.NewTuple(it.sources...), object.Bool(it.strict)), nil
}

func setZipStrict(t *thread, it *zipper, state value) (_ value, err error) {
	t.Write(it)
	it.strict, err = object.Truth(t, state)
	return object.Done(err)
}

func (it *sequenceIterator) remaining(t *thread) (int, error) {
	if it.sequence == nil {
		return 0, nil
	}
	length, err := object.Len(t, it.sequence)
	if it.step > 0 || it.index >= length {
		return length - it.index, err
	}
	return it.index + 1, err
}

func (it *sequenceIterator) reduce(t *thread) value {
	function := "iter"
	if it.step < 0 {
		function = "reversed"
	}
	if it.sequence == nil {
		return object.ReduceIterator(t, function, object.EmptyTuple)
	}
	return object.ReduceIterator(t, function, it.sequence, object.Int(it.index))
}

func moveIterator(t *thread, it *sequenceIterator, state value) (value, error) {
	t.Write(it)
	index, err := object.Index(t, state)
	if err != nil || it.sequence == nil {
		return object.Done(err)
	}
	length, err := object.Len(t, it.sequence)
	before := min(it.step, 0) // a reversed iterator runs from length-1 to -1
	it.index = min(max(index, before), length+before)
	return object.Done(err)
}

func (it *rangeIterator) remaining(*thread) (int, error) { return it.left, nil }

func (it *rangeIterator) reduce(t *thread) value {
	return object.ReduceIterator(t, "iter", &object.Range{Start: it.next, Stop: it.next + it.left*it.step, Step: it.step})
}

func (it *dictIterator) remaining(t *thread) (int, error) {
	if it.view.dict == nil || it.view.dict.Len(t) != it.size {
		return 0, nil
	}
	return it.size - it.given, nil
}

func (it *dictIterator) reduce(t *thread) value {
	rest := *it
	rest.Header = t.Born()
	return reduceToList(t, &rest)
}

func (it *setIterator) remaining(t *thread) (int, error) {
	if it.set == nil || it.set.Len(t) != it.size {
		return 0, nil
	}
	return it.size - it.given, nil
}

func (it *setIterator) reduce(t *thread) value {
	rest := *it
	rest.Header = t.Born()
	return reduceToList(t, &rest)
}

func reduceToList(t *thread, iterator value) value {
	items, _ := object.Collect(t, iterator) // one whose container has changed has nothing left
	return object.ReduceIterator(t, "iter", object.NewList(t, items))
}
