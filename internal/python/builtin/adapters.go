package builtin

import (
	"fmt"

	"github.com/magneto/magneto/internal/python/object"
)

// The iterators that adapt other iterators.
var (
	enumerateType = object.NewIteratorType("enumerate")
	zipType       = object.NewIteratorType("zip")
	mapType       = object.NewIteratorType("map")
	filterType    = object.NewIteratorType("filter")
	callerType    = object.NewIteratorType("callable_iterator")
)

func init() {
	define(enumerateType, members{"__new__": object.Constructor(newEnumerate)})
	define(zipType, members{"__new__": object.Constructor(newZip)})
	define(mapType, members{"__new__": object.Constructor(newMap)})
	define(filterType, members{"__new__": FilterConstructor(filterType, true)})
}

// An Iterable receives an argument through Args.Unpack, and keeps an iterator over it.
type Iterable struct{ Iterator object.Value }

// Unpack starts the iteration.
func (i *Iterable) Unpack(t *object.Thread, v object.Value) (err error) {
	i.Iterator, err = object.Iter(t, v)
	return err
}

// Iterators returns an iterator over each of some iterables.
func Iterators(t *object.Thread, iterables []object.Value) (iterators []object.Value, err error) {
	iterators = make([]value, len(iterables))
	for i := 0; err == nil && i < len(iterables); i++ {
		iterators[i], err = object.Iter(t, iterables[i])
	}
	return iterators, err
}

// advanceAll appends the next item of each iterator, up to the first that has none.
func advanceAll(t *thread, iterators, items []value) ([]value, error) {
	for _, iterator := range iterators {
		item, err := object.Next(t, iterator)
		if item == nil {
			return items, err
		}
		items = append(items, item)
	}
	return items, nil
}

type enumerator struct {
	object.Header
	source, count value
}

func newEnumerate(t *thread, _ *object.Type, args object.Args) (value, error) {
	var source Iterable
	var start value = object.Int(0)
	if err := args.Unpack(t, "enumerate(iterable, start?)", &source, &start); err != nil {
		return nil, err
	}
	start, err := object.IndexValue(t, start)
	return object.Result(&enumerator{t.Born(), source.Iterator, start}, err)
}

func (*enumerator) Type() *object.Type { return enumerateType }

func (it *enumerator) Fields() []any { return []any{&it.source, &it.count} }

func (it *enumerator) Next(t *thread) (value, error) {
	t.Write(it)
	item, err := object.Next(t, it.source)
	if item == nil {
		return nil, err
	}
	pair := object.CopyTuple(it.count, item)
	it.count, err = object.Binary(t, object.Add, it.count, object.Int(1))
	return object.Result(pair, err)
}

type zipper struct {
	object.Header
	sources []value
	strict  bool
}

func newZip(t *thread, _ *object.Type, args object.Args) (value, error) {
	it := &zipper{Header: t.Born()}
	err := args.Unpack(t, "zip(*iterables, strict?)", &it.sources, &it.strict)
	if err == nil {
		it.sources, err = Iterators(t, it.sources)
	}
	return object.Result(it, err)
}

func (*zipper) Type() *object.Type { return zipType }

func (it *zipper) Fields() []any { return []any{&it.sources, &it.strict} }

func (it *zipper) Next(t *thread) (value, error) {
	t.Read(it)
	var room [4]value
	items, err := advanceAll(t, it.sources, room[:0])
	switch {
	case err != nil || len(it.sources) == 0:
		return nil, err
	case len(items) == len(it.sources):
		return object.CopyTuple(items...), nil
	case !it.strict:
		return nil, nil
	case len(items) > 0:
		return nil, unevenZip(len(items), "shorter")
	}
	for i, source := range it.sources[1:] {
		if extra, err := object.Next(t, source); err != nil {
			return nil, err
		} else if extra != nil {
			return nil, unevenZip(i+1, "longer")
		}
	}
	return nil, nil
}

func unevenZip(index int, relation string) error {
	others := "argument 1"
	if index > 1 {
		others = fmt.Sprintf("arguments 1-%d", index)
	}
	return object.ValueError.Errorf("zip() argument %d is %s than %s", index+1, relation, others)
}

// stopsQuietly ends an iteration whose function raised StopIteration.
func stopsQuietly(item value, err error) (value, error) {
	if object.Matches(err, object.StopIteration) {
		return nil, nil
	}
	return item, err
}

type mapper struct {
	object.Header
	function value
	sources  []value
}

func newMap(t *thread, _ *object.Type, args object.Args) (value, error) {
	if len(args.Values) < 2 || len(args.Names) > 0 {
		return nil, object.TypeError.Errorf("map() must have at least two arguments.")
	}
	sources, err := Iterators(t, args.Values[1:])
	return object.Result(&mapper{t.Born(), args.Values[0], sources}, err)
}

func (*mapper) Type() *object.Type { return mapType }

func (it *mapper) Fields() []any { return []any{&it.function, &it.sources} }

func (it *mapper) Next(t *thread) (value, error) {
	t.Read(it)
	items, err := advanceAll(t, it.sources, make([]value, 0, len(it.sources)))

	if len(items) < len(it.sources) {
		return nil, err
	}
	return stopsQuietly(object.Call(t, it.function, items...))
}

type filterer struct {
	object.Header
	class             *object.Type
	predicate, source value
	wanted            bool
}

// FilterConstructor makes the __new__ of an iterator over the items for which a predicate has the wanted truth.
func FilterConstructor(class *object.Type, wanted bool) *object.Builtin {
	return object.Constructor(func(t *thread, _ *object.Type, args object.Args) (value, error) {
		var predicate value
		var source Iterable
		err := args.Unpack(t, class.Name+"(function, iterable, /)", &predicate, &source)
		return object.Result(&filterer{t.Born(), class, predicate, source.Iterator, wanted}, err)
	})
}

func (it *filterer) Type() *object.Type { return it.class }

func (it *filterer) Fields() []any { return []any{&it.class, &it.predicate, &it.source, &it.wanted} }

func (it *filterer) Next(t *thread) (value, error) {
	t.Read(it)
	for {
		item, err := object.Next(t, it.source)
		if item == nil {
			return nil, err
		}
		if holds, err := Satisfies(t, it.predicate, item); err != nil || holds == it.wanted {
			return object.Result(item, err)
		}
	}
}

// Satisfies is bool(predicate(item)), or bool(item) if there is no predicate.
func Satisfies(t *object.Thread, predicate, item object.Value) (bool, error) {
	verdict, err := ApplyKey(t, predicate, item)
	if err != nil {
		return false, err
	}
	return object.Truth(t, verdict)
}

// A caller is iter(function, sentinel).
type caller struct {
	object.Header
	function, sentinel value // nil at the end
}

func (*caller) Type() *object.Type { return callerType }

func (it *caller) Fields() []any { return []any{&it.function, &it.sentinel} }

func (it *caller) Next(t *thread) (value, error) {
	t.Write(it)
	if it.function == nil {
		return nil, nil
	}
	item, err := stopsQuietly(object.Call(t, it.function))
	if item != nil {
		var last bool
		if last, err = object.Equal(t, it.sentinel, item); !last {
			return object.Result(item, err)
		}
	}
	it.function = nil
	return nil, err
}
