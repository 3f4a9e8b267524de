package stdlib

import (
	"slices"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

type longestZipper struct {
	iterator
	sources []value // None where exhausted
	fill    value
}

func newLongestZipper(t *thread, base iterator, args object.Args) (value, error) {
	it := &longestZipper{iterator: base, fill: object.None}
	err := args.Unpack(t, "zip_longest(*iterables, fillvalue?)", &it.sources, &it.fill)
	if err == nil {
		it.sources, err = builtin.Iterators(t, it.sources)
	}
	return object.Result(it, err)
}

func (it *longestZipper) Fields() []any { return it.with(&it.sources, &it.fill) }

func (it *longestZipper) Next(t *thread) (value, error) {
	t.Write(it)
	items, live := slices.Repeat([]value{it.fill}, len(it.sources)), false
	for i, source := range it.sources {
		if source == object.None {
			continue
		}
		switch item, err := object.Next(t, source); {
		case err != nil:
			return nil, err
		case item == nil:
			it.sources = slices.Clone(it.sources)
			it.sources[i] = object.None
		default:
			items[i], live = item, true
		}
	}
	if !live {
		return nil, nil
	}
	return object.NewTuple(items...), nil
}

type pairer struct {
	iterator
	previous value
}

func newPairer(t *thread, base iterator, args object.Args) (value, error) {
	it := &pairer{iterator: base}
	return object.Result(it, args.Unpack(t, "pairwise(iterable, /)", &it.iterator))
}

func (it *pairer) Fields() []any { return it.with(&it.previous) }

func (it *pairer) Next(t *thread) (value, error) {
	t.Write(it)
	for {
		item, err := it.draw(t)
		if item == nil {
			return nil, err
		}
		previous := it.previous
		if it.previous = item; previous != nil {
			return object.NewTuple(previous, item), nil
		}
	}
}

type batcher struct {
	iterator
	size   int
	strict bool
}

func newBatcher(t *thread, base iterator, args object.Args) (value, error) {
	it := &batcher{iterator: base}
	err := args.Unpack(t, "batched(iterable, n, *, strict?)", &it.iterator, &it.size, &it.strict)
	if err == nil && it.size < 1 {
		err = object.ValueError.Errorf("n must be at least one")
	}
	return object.Result(it, err)
}

func (it *batcher) Fields() []any { return it.with(&it.size, &it.strict) }

func (it *batcher) Next(t *thread) (value, error) {
	t.Write(it)
	var batch []value
	for len(batch) < it.size {
		switch item, err := it.draw(t); {
		case item != nil:
			batch = append(batch, item)
		case err != nil || batch == nil:
			return nil, err
		case it.strict:
			return nil, object.ValueError.Errorf("batched(): incomplete batch")
		default:
			return object.NewTuple(batch...), nil
		}
	}
	return object.NewTuple(batch...), nil
}

var groupType = object.NewIteratorType("itertools._grouper")

type grouper struct {
	iterator
	function   value
	groupKey   value // that of the latest group
	groups     int
	ahead, key value // an item that was drawn but not yet handed out, and its key
}

func newGrouper(t *thread, base iterator, args object.Args) (value, error) {
	it := &grouper{iterator: base}
	return object.Result(it, args.Unpack(t, "groupby(iterable, key?)", &it.iterator, &it.function))
}

func (it *grouper) Fields() []any {
	return it.with(&it.function, &it.groupKey, &it.groups, &it.ahead, &it.key)
}

// nextInGroup returns the next item if it belongs to the latest group.
func (it *grouper) nextInGroup(t *thread) (item value, err error) {
	if t.Write(it); it.ahead == nil {
		if item, err = it.draw(t); item == nil {
			return nil, err
		} else if it.key, err = builtin.ApplyKey(t, it.function, item); err != nil {
			return nil, err
		}
		it.ahead = item
	}
	if it.groupKey == nil {
		return nil, nil
	} else if same, err := object.Equal(t, it.groupKey, it.key); !same {
		return nil, err
	}
	item, it.ahead = it.ahead, nil
	return item, nil
}

func (it *grouper) Next(t *thread) (value, error) {
	skipped, err := it.nextInGroup(t)
	for skipped != nil {
		skipped, err = it.nextInGroup(t)
	}
	if it.ahead == nil || err != nil {
		return nil, err
	}
	it.groupKey, it.groups = it.key, it.groups+1
	return object.NewTuple(it.key, &group{iterator{t.Born(), groupType, it}, it.groups}), nil
}

// A group is empty once its grouper has moved on.
type group struct {
	iterator
	number int
}

func (it *group) Fields() []any { return it.with(&it.number) }

func (it *group) Next(t *thread) (value, error) {
	t.Read(it)
	parent := it.source.(*grouper)
	if t.Read(parent); parent.groups != it.number {
		return nil, nil
	}
	return parent.nextInGroup(t)
}

var branchType = object.NewIteratorType("itertools._tee")

// A branch of a tee follows a chain of cells, so items that all branches have passed can be collected.
// A cell is empty until one branch gets there, and then holds an item and the next cell.
type branch struct {
	iterator
	link *object.Cell
}

func tee(t *thread, args object.Args) (value, error) {
	var source builtin.Iterable
	count := 2
	if err := args.Unpack(t, "tee(iterable, n?, /)", &source, &count); err != nil {
		return nil, err
	} else if count < 0 || count > object.MaxItems {
		return nil, object.ValueError.Errorf("n must be >= 0, and fit in memory")
	}
	branches, first := make([]value, count), object.NewCell(t, nil)
	for i := range branches {
		branches[i] = &branch{iterator{t.Born(), branchType, source.Iterator}, first}
	}
	return object.NewTuple(branches...), nil
}

func (it *branch) Fields() []any { return it.with(&it.link) }

func (it *branch) Next(t *thread) (value, error) {
	if t.Write(it); it.link.Get(t) == nil {
		item, err := it.draw(t)
		if item == nil {
			return nil, err
		}
		it.link.Set(t, object.NewTuple(item, object.NewCell(t, nil)))
	}
	contents := it.link.Get(t).(*object.Tuple).Items
	it.link = contents[1].(*object.Cell)
	return contents[0], nil
}
