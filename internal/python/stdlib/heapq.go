package stdlib

import (
	"slices"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var heapqModule = &object.ModuleDef{Name: "heapq", Members: object.Pure(members{
	"heappush":    object.Method1(heapPush),
	"heappop":     object.Method0(heapPop),
	"heapreplace": object.Method1(heapReplace),
	"heappushpop": object.Method1(heapPushPop),
	"heapify":     object.Method0(heapify),
	"nsmallest":   extremes("nsmallest", false),
	"nlargest":    extremes("nlargest", true),
	"merge":       iteratorType("heapq.merge", newMerger),
})}

// A heap orders a list by the same steps as CPython, since programs can see the order.
type heap struct {
	list *object.List
	size int
}

func (h heap) less(t *thread, i, j int) (bool, error) {
	less, err := object.Holds(t, object.Lt, h.list.At(t, i), h.list.At(t, j))
	if err == nil && h.list.Len(t) != h.size {
		return false, object.RuntimeError.Errorf("list changed size during iteration")
	}
	return less, err
}

func (h heap) swap(t *thread, i, j int) {
	items := *h.list.Edit(t)
	items[i], items[j] = items[j], items[i]
}

// raise moves an item toward the top, but not above root.
func (h heap) raise(t *thread, at, root int) error {
	for ; at > root; at = (at - 1) / 2 {
		if less, err := h.less(t, at, (at-1)/2); !less {
			return err
		}
		h.swap(t, at, (at-1)/2)
	}
	return nil
}

// settle sinks an item to a leaf and then raises it, which compares less than stopping on the way down.
func (h heap) settle(t *thread, root int) error {
	at := root
	for child := 2*at + 1; child < h.size; child = 2*at + 1 {
		if child+1 < h.size {
			if less, err := h.less(t, child, child+1); err != nil {
				return err
			} else if !less {
				child++
			}
		}
		h.swap(t, at, child)
		at = child
	}
	return h.raise(t, at, root)
}

func heapPush(t *thread, list *object.List, item value) (value, error) {
	list.Append(t, item)
	return object.Done(heap{list, list.Len(t)}.raise(t, list.Len(t)-1, 0))
}

func heapReplace(t *thread, list *object.List, item value) (value, error) {
	least := list.At(t, 0)
	if least == nil {
		return nil, object.IndexError.Errorf("index out of range")
	}
	(*list.Edit(t))[0] = item
	return object.Result(least, heap{list, list.Len(t)}.settle(t, 0))
}

func heapPop(t *thread, list *object.List) (value, error) {
	last := list.At(t, -1)
	if last != nil {
		items := list.Edit(t)
		if *items = slices.Delete(*items, len(*items)-1, len(*items)); len(*items) == 0 {
			return last, nil
		}
	}
	return heapReplace(t, list, last)
}

func heapPushPop(t *thread, list *object.List, item value) (value, error) {
	if list.Len(t) == 0 {
		return item, nil
	}
	if less, err := object.Holds(t, object.Lt, list.At(t, 0), item); !less {
		return object.Result(item, err)
	}
	return heapReplace(t, list, item)
}

func heapify(t *thread, list *object.List) (_ value, err error) {
	h := heap{list, list.Len(t)}
	for root := h.size/2 - 1; root >= 0 && err == nil; root-- {
		err = h.settle(t, root)
	}
	return object.Done(err)
}

func extremes(name string, reverse bool) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var count int
		var iterable, key value
		if err := args.Unpack(t, name+"(n, iterable, key?)", &count, &iterable, &key); err != nil {
			return nil, err
		}
		items, err := object.Collect(t, iterable)
		if err == nil {
			err = builtin.Sort(t, items, key, reverse)
		}
		return object.Result(object.NewList(t, slices.Clone(items[:min(max(count, 0), len(items))])), err)
	})
}

// A merger scans the heads of its sources, of which there are seldom many.
type merger struct {
	iterator
	sources []value
	heads   []value // for each source: a tuple of its next item and that item's key, or None if not drawn yet
	key     value
	reverse bool
}

func newMerger(t *thread, base iterator, args object.Args) (value, error) {
	it := &merger{iterator: base}
	err := args.Unpack(t, "merge(*iterables, key?, reverse?)", &it.sources, &it.key, &it.reverse)
	if err == nil {
		it.sources, err = builtin.Iterators(t, it.sources)
	}
	it.heads = slices.Repeat([]value{object.None}, len(it.sources))
	return object.Result(it, err)
}

func (it *merger) Fields() []any { return it.with(&it.sources, &it.heads, &it.key, &it.reverse) }

// head returns the next item of a source with its key, or nil.
func (it *merger) head(t *thread, source int) ([]value, error) {
	if it.heads[source] == object.None {
		item, err := object.Next(t, it.sources[source])
		if item == nil {
			return nil, err
		}
		key, err := builtin.ApplyKey(t, it.key, item)
		if err != nil {
			return nil, err
		}
		it.heads[source] = object.NewTuple(item, key)
	}
	return it.heads[source].(*object.Tuple).Items, nil
}

func (it *merger) Next(t *thread) (value, error) {
	t.Write(it)
	it.heads = slices.Clone(it.heads)
	precedes := object.Lt
	if it.reverse {
		precedes = object.Gt
	}
	var best []value
	var winner int
	for source := range it.sources {
		head, err := it.head(t, source)
		wins := head != nil
		if wins && best != nil {
			wins, err = object.Holds(t, precedes, head[1], best[1])
		}
		if err != nil {
			return nil, err
		} else if wins {
			best, winner = head, source
		}
	}
	if best == nil {
		return nil, nil
	}
	it.heads[winner] = object.None
	return best[0], nil
}
