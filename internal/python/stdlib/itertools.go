package stdlib

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var itertoolsModule = &object.ModuleDef{Name: "itertools", Members: members{
	"count":                         iteratorType("itertools.count", newCounter),
	"repeat":                        iteratorType("itertools.repeat", newRepeater),
	"cycle":                         iteratorType("itertools.cycle", newCycler),
	"chain":                         chainType(),
	"islice":                        iteratorType("itertools.islice", newSlicer),
	"accumulate":                    iteratorType("itertools.accumulate", newAccumulator),
	"compress":                      iteratorType("itertools.compress", newCompressor),
	"takewhile":                     iteratorType("itertools.takewhile", newPrefixFilter(true)),
	"dropwhile":                     iteratorType("itertools.dropwhile", newPrefixFilter(false)),
	"filterfalse":                   filterFalseType(),
	"starmap":                       iteratorType("itertools.starmap", newStarMapper),
	"zip_longest":                   iteratorType("itertools.zip_longest", newLongestZipper),
	"pairwise":                      iteratorType("itertools.pairwise", newPairer),
	"batched":                       iteratorType("itertools.batched", newBatcher),
	"groupby":                       iteratorType("itertools.groupby", newGrouper),
	"tee":                           object.Func(tee).Pure(),
	"product":                       iteratorType("itertools.product", newProduct),
	"permutations":                  iteratorType("itertools.permutations", newSelection(permuting)),
	"combinations":                  iteratorType("itertools.combinations", newSelection(combining)),
	"combinations_with_replacement": iteratorType("itertools.combinations_with_replacement", newSelection(replacing)),
}}

// An iterator is the part that the native iterators here share. Most draw from one source.
type iterator struct {
	object.Header
	class  *object.Type
	source value // nil once it is exhausted
}

func (it *iterator) Type() *object.Type { return it.class }

// Unpack makes an argument the source.
func (it *iterator) Unpack(t *thread, iterable value) (err error) {
	it.source, err = object.Iter(t, iterable)
	return err
}

func (it *iterator) with(fields ...any) []any { return append(fields, &it.class, &it.source) }

// draw returns the next item of the source, or nil.
func (it *iterator) draw(t *thread) (value, error) {
	if it.source == nil {
		return nil, nil
	}
	item, err := object.Next(t, it.source)
	if item == nil && err == nil {
		it.source = nil
	}
	return item, err
}

type iteratorConstructor = func(t *thread, base iterator, args object.Args) (value, error)

func iteratorType(name string, construct iteratorConstructor) *object.Type {
	class := object.NewIteratorType(name)
	return class.Define(object.Pure(members{
		"__class_getitem__": builtin.ClassGetItem(),
		"__new__": object.Constructor(func(t *thread, _ *object.Type, args object.Args) (value, error) {
			return construct(t, iterator{Header: t.Born(), class: class}, args)
		}),
	}))
}

func filterFalseType() *object.Type {
	class := object.NewIteratorType("itertools.filterfalse")
	return class.Define(object.Pure(members{"__new__": builtin.FilterConstructor(class, false)}))
}

type counter struct {
	iterator
	next, step value
}

func newCounter(t *thread, base iterator, args object.Args) (value, error) {
	it := &counter{base, object.Int(0), object.Int(1)}
	return object.Result(it, args.Unpack(t, "count(start?, step?)", &it.next, &it.step))
}

func (it *counter) Fields() []any { return it.with(&it.next, &it.step) }

func (it *counter) Next(t *thread) (value, error) {
	t.Write(it)
	following, err := object.Binary(t, object.Add, it.next, it.step)
	if err != nil {
		return nil, err
	}
	item := it.next
	it.next = following
	return item, nil
}

type repeater struct {
	iterator
	item value
	left int
}

func newRepeater(t *thread, base iterator, args object.Args) (value, error) {
	it := &repeater{iterator: base, left: math.MaxInt}
	return object.Result(it, args.Unpack(t, "repeat(object, times?)", &it.item, &it.left))
}

func (it *repeater) Fields() []any { return it.with(&it.item, &it.left) }

func (it *repeater) Next(t *thread) (value, error) {
	if t.Write(it); it.left <= 0 {
		return nil, nil
	}
	it.left--
	return it.item, nil
}

type cycler struct {
	iterator
	seen  *object.List
	index int
}

func newCycler(t *thread, base iterator, args object.Args) (value, error) {
	it := &cycler{iterator: base, seen: object.NewList(t, nil)}
	return object.Result(it, args.Unpack(t, "cycle(iterable, /)", &it.iterator))
}

func (it *cycler) Fields() []any { return it.with(&it.seen, &it.index) }

func (it *cycler) Next(t *thread) (value, error) {
	t.Write(it)
	item, err := it.draw(t)
	if item != nil {
		it.seen.Append(t, item)
	} else if count := it.seen.Len(t); err == nil && count > 0 {
		item, it.index = it.seen.At(t, it.index), (it.index+1)%count
	}
	return item, err
}

type chainer struct {
	iterator
	iterables value
}

func chainType() *object.Type {
	class := iteratorType("itertools.chain", func(t *thread, base iterator, args object.Args) (value, error) {
		iterables, err := object.Iter(t, object.NewTuple(slices.Clone(args.Values)...))
		return object.Result(&chainer{base, iterables}, err)
	})
	fromIterable := func(t *thread, _ *object.Type, args object.Args) (value, error) {
		var iterables builtin.Iterable
		err := args.Unpack(t, "from_iterable(iterable, /)", &iterables)
		return object.Result(&chainer{iterator{Header: t.Born(), class: class}, iterables.Iterator}, err)
	}
	return class.Define(object.Pure(members{"from_iterable": object.ClassMethod(fromIterable)}))
}

func (it *chainer) Fields() []any { return it.with(&it.iterables) }

func (it *chainer) Next(t *thread) (value, error) {
	t.Write(it)
	for {
		if item, err := it.draw(t); item != nil || err != nil {
			return item, err
		}
		iterable, err := object.Next(t, it.iterables)
		if iterable == nil {
			return nil, err
		} else if err := it.Unpack(t, iterable); err != nil {
			return nil, err
		}
	}
}

type slicer struct {
	iterator
	drawn, next, stop, step int
}

func newSlicer(t *thread, base iterator, args object.Args) (value, error) {
	it := &slicer{iterator: base, stop: math.MaxInt, step: 1}
	var err error
	if len(args.Values) <= 2 {
		err = args.Unpack(t, "islice(iterable, stop??, /)", &it.iterator, &it.stop)
	} else {
		err = args.Unpack(t, "islice(iterable, start??, stop??, step??, /)", &it.iterator, &it.next, &it.stop, &it.step)
	}
	const bounds = "must be None or an integer: 0 <= x <= sys.maxsize."
	switch {
	case it.stop < 0:
		err = object.ValueError.Errorf("Stop argument for islice() %s", bounds)
	case it.next < 0:
		err = object.ValueError.Errorf("Indices for islice() %s", bounds)
	case it.step < 1:
		err = object.ValueError.Errorf("Step for islice() must be a positive integer or None.")
	}
	return object.Result(it, err)
}

func (it *slicer) Fields() []any { return it.with(&it.drawn, &it.next, &it.stop, &it.step) }

func (it *slicer) Next(t *thread) (value, error) {
	t.Write(it)
	for it.drawn < max(it.stop, it.next) {
		item, err := it.draw(t)
		if item == nil {
			return nil, err
		}
		if it.drawn++; it.drawn > it.next {
			it.next += min(it.step, it.stop-it.next)
			return item, nil
		}
	}
	return nil, nil
}

type accumulator struct {
	iterator
	function, total value
	started         bool
}

func newAccumulator(t *thread, base iterator, args object.Args) (value, error) {
	it := &accumulator{iterator: base}
	err := args.Unpack(t, "accumulate(iterable, func??, *, initial??)", &it.iterator, &it.function, &it.total)
	return object.Result(it, err)
}

func (it *accumulator) Fields() []any { return it.with(&it.function, &it.total, &it.started) }

func (it *accumulator) Next(t *thread) (value, error) {
	t.Write(it)
	first := !it.started
	if it.started = true; first && it.total != nil {
		return it.total, nil
	}
	item, err := it.draw(t)
	switch {
	case item == nil:
		return nil, err
	case it.total == nil:
		it.total = item
	case it.function == nil:
		it.total, err = object.Binary(t, object.Add, it.total, item)
	default:
		it.total, err = object.Call(t, it.function, it.total, item)
	}
	return it.total, err
}

type compressor struct {
	iterator
	selectors builtin.Iterable
}

func newCompressor(t *thread, base iterator, args object.Args) (value, error) {
	it := &compressor{iterator: base}
	return object.Result(it, args.Unpack(t, "compress(data, selectors)", &it.iterator, &it.selectors))
}

func (it *compressor) Fields() []any { return it.with(&it.selectors.Iterator) }

func (it *compressor) Next(t *thread) (value, error) {
	t.Write(it)
	for {
		item, err := it.draw(t)
		if item == nil {
			return nil, err
		}
		selector, err := object.Next(t, it.selectors.Iterator)
		if selector == nil {
			return nil, err
		}
		if selected, err := object.Truth(t, selector); selected || err != nil {
			return object.Result(item, err)
		}
	}
}

// A prefixFilter keeps, or drops, the leading items that satisfy a predicate.
type prefixFilter struct {
	iterator
	predicate value // nil after the prefix
	keeps     bool
}

func newPrefixFilter(keeps bool) iteratorConstructor {
	return func(t *thread, base iterator, args object.Args) (value, error) {
		it := &prefixFilter{iterator: base, keeps: keeps}
		err := args.Unpack(t, base.class.Name+"(predicate, iterable, /)", &it.predicate, &it.iterator)
		return object.Result(it, err)
	}
}

func (it *prefixFilter) Fields() []any { return it.with(&it.predicate, &it.keeps) }

func (it *prefixFilter) Next(t *thread) (value, error) {
	t.Write(it)
	for {
		item, err := it.draw(t)
		if item == nil || it.predicate == nil {
			return item, err
		}
		switch inPrefix, err := builtin.Satisfies(t, it.predicate, item); {
		case err != nil, inPrefix && it.keeps:
			return object.Result(item, err)
		case !inPrefix && it.keeps:
			it.source = nil
		case !inPrefix:
			it.predicate = nil
			return item, nil
		}
	}
}

type starMapper struct {
	iterator
	function value
}

func newStarMapper(t *thread, base iterator, args object.Args) (value, error) {
	it := &starMapper{iterator: base}
	return object.Result(it, args.Unpack(t, "starmap(function, iterable, /)", &it.function, &it.iterator))
}

func (it *starMapper) Fields() []any { return it.with(&it.function) }

func (it *starMapper) Next(t *thread) (value, error) {
	t.Write(it)
	item, err := it.draw(t)
	if item == nil {
		return nil, err
	}
	args, err := object.Collect(t, item)
	if err != nil {
		return nil, err
	}
	return object.Call(t, it.function, args...)
}
