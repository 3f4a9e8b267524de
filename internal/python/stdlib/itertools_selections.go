package stdlib

import (
	"slices"

	"github.com/magneto/magneto/internal/python/object"
)

// The ways to choose one item from each of some pools.
const (
	multiplying = iota // any items
	combining          // rising indexes
	replacing          // indexes that do not fall
	permuting          // distinct indexes
)

// A selection yields the allowed tuples of indexes in lexicographic order.
type selection struct {
	iterator
	rule    int
	pools   []value // of tuples
	indexes []value // those of the latest tuple
	started bool
	done    bool
}

func checkRepeats(name string, count, size int) error {
	if count < 0 {
		return object.ValueError.Errorf("%s must be non-negative", name)
	} else if count > object.MaxItems/max(size, 1) {
		return object.OverflowError.Errorf("%s argument too large", name)
	}
	return nil
}

func newProduct(t *thread, base iterator, args object.Args) (value, error) {
	var iterables, pools []value
	repeats := 1
	if err := args.Unpack(t, "product(*iterables, repeat?)", &iterables, &repeats); err != nil {
		return nil, err
	} else if err := checkRepeats("repeat", repeats, len(iterables)); err != nil {
		return nil, err
	}
	for _, iterable := range iterables {
		items, err := object.Collect(t, iterable)
		if err != nil {
			return nil, err
		}
		pools = append(pools, object.NewTuple(items...))
	}
	return &selection{iterator: base, rule: multiplying, pools: slices.Repeat(pools, repeats)}, nil
}

func newSelection(rule int) iteratorConstructor {
	return func(t *thread, base iterator, args object.Args) (value, error) {
		var iterable, size value
		if err := args.Unpack(t, base.class.Name+"(iterable, r??)", &iterable, &size); err != nil {
			return nil, err
		}
		items, err := object.Collect(t, iterable)
		count := len(items)
		if err == nil && (size != nil || rule != permuting) {
			count, err = object.Index(t, object.OrNone(size))
		}
		if err != nil {
			return nil, err
		} else if err := checkRepeats("r", count, 1); err != nil {
			return nil, err
		}
		pools := slices.Repeat([]value{object.NewTuple(items...)}, count)
		return &selection{iterator: base, rule: rule, pools: pools, done: rule != replacing && count > len(items)}, nil
	}
}

func (it *selection) Fields() []any {
	return it.with(&it.rule, &it.pools, &it.indexes, &it.started, &it.done)
}

// extend appends the least allowed index that is at least from, if there is one.
func (it *selection) extend(chosen []value, from object.Int) ([]value, bool) {
	place := len(chosen)
	limit := len(it.pools[place].(*object.Tuple).Items)
	if place > 0 && (it.rule == combining || it.rule == replacing) {
		from = max(from, chosen[place-1].(object.Int))
	}
	for it.rule != multiplying && it.rule != replacing && slices.Contains(chosen, value(from)) {
		from++
	}
	if it.rule == combining {
		limit -= len(it.pools) - place - 1 // leave room for the rest
	}
	if int(from) >= limit {
		return chosen, false
	}
	return append(chosen, from), true
}

func (it *selection) Next(t *thread) (value, error) {
	t.Write(it)
	chosen, found := slices.Clone(it.indexes), !it.started
	for !found && len(chosen) > 0 {
		last := len(chosen) - 1
		chosen, found = it.extend(chosen[:last], chosen[last].(object.Int)+1)
	}
	for found && !it.done && len(chosen) < len(it.pools) {
		chosen, found = it.extend(chosen, 0)
	}
	if it.indexes, it.started, it.done = chosen, true, it.done || !found; it.done {
		return nil, nil
	}
	items := make([]value, len(chosen))
	for place, index := range chosen {
		items[place] = it.pools[place].(*object.Tuple).Items[index.(object.Int)]
	}
	return object.NewTuple(items...), nil
}
