package object

import "slices"

// Len is len(v).
func Len(t *Thread, v Value) (int, error) {
	switch v := v.(type) {
	case *Tuple:
		return len(v.Items), nil
	case *List:
		return v.Len(t), nil
	case *Dict:
		return v.Len(t), nil
	case *Str:
		return v.length, nil
	}
	length, err := LenValue(t, v)
	if err != nil {
		return 0, err
	}
	return Index(t, length)
}

// LenValue is len(v) as a Python int, which stays traced if __len__ returns it so.
func LenValue(t *Thread, v Value) (Value, error) {
	method := v.Type().Slot(t, SlotLen)
	if method == nil {
		return nil, TypeError.Errorf("object of type '%s' has no len()", TypeName(v))
	}
	result, err := callSlot0(t, method, v)
	if _, traced := result.(*Traced); traced || err != nil {
		return result, err
	}
	length, err := Index(t, result)
	if length < 0 {
		return nil, ValueError.Errorf("__len__() should return >= 0")
	}
	return Int(length), err
}

// GetItem is v[key].
func GetItem(t *Thread, v, key Value) (Value, error) {
	if item := FastItem(t, v, key); item != nil {
		return item, nil
	}
	if dict, ok := v.(*Dict); ok {
		item, err := dict.Get(t, key)
		if item == nil && err == nil {
			return nil, NewException(KeyError, key)
		}
		return item, err
	}
	if method := v.Type().Slot(t, SlotGetItem); method != nil {
		return callSlot1(t, method, v, key)
	}
	class, ok := v.(*Type)
	if !ok {
		return nil, TypeError.Errorf("'%s' object is not subscriptable", TypeName(v))
	}
	method, err := LookupAttr(t, class, "__class_getitem__")
	if class == TypeType {
		// type borrows list's method. One of its own would be found from every class.
		method, err = Bind(t, ListType.Lookup(t, NewStr("__class_getitem__")), nil, class)
	}
	if err != nil {
		return nil, err
	}
	if IsNone(method) {
		return nil, TypeError.Errorf("type '%s' is not subscriptable", class.Name)
	}
	return Call(t, method, key)
}

// SetItem is v[key] = value.
func SetItem(t *Thread, v, key, value Value) error {
	switch v := v.(type) {
	case *Dict:
		return v.Set(t, key, value)
	case *List:
		if i, ok := key.(Int); ok && uint(i) < uint(len(v.items)) {
			(*v.Edit(t))[i] = value
			return nil
		}
	}
	method := v.Type().Slot(t, SlotSetItem)
	if method == nil {
		return TypeError.Errorf("'%s' object does not support item assignment", TypeName(v))
	}
	return callStore(t, method, v, key, value)
}

// DelItem is del v[key].
func DelItem(t *Thread, v, key Value) error {
	method := v.Type().Slot(t, SlotDelItem)
	if method == nil {
		return TypeError.Errorf("'%s' object doesn't support item deletion", TypeName(v))
	}
	return callStore(t, method, v, key, nil)
}

// Contains is item in container.
func Contains(t *Thread, container, item Value) (bool, error) {
	if dict, ok := container.(*Dict); ok {
		value, err := dict.Get(t, item)
		return value != nil, err
	}
	if method := container.Type().Slot(t, SlotContains); method != nil {
		result, err := callSlot1(t, method, container, item)
		if err != nil {
			return false, err
		}
		return Truth(t, result)
	}
	if !IsIterable(t, container) {
		return false, TypeError.Errorf("argument of type '%s' is not iterable", TypeName(container))
	}
	iterator, err := Iter(t, container)
	for err == nil {
		var candidate Value
		if candidate, err = Next(t, iterator); candidate == nil {
			break
		}
		var equal bool
		if equal, err = Equal(t, candidate, item); equal {
			return true, nil
		}
	}
	return false, err
}

// IsIterable reports whether v's type has __iter__ or __getitem__.
func IsIterable(t *Thread, v Value) bool {
	if method := v.Type().Slot(t, SlotIter); method != nil {
		return method != None
	}
	return v.Type().Slot(t, SlotGetItem) != nil
}

// Iter is iter(v).
func Iter(t *Thread, v Value) (Value, error) {
	if !IsIterable(t, v) {
		return nil, TypeError.Errorf("'%s' object is not iterable", TypeName(v))
	}
	method := v.Type().Slot(t, SlotIter)
	if method == nil {
		return &indexIterator{Header: t.Born(), sequence: v}, nil
	}
	iterator, err := callSlot0(t, method, v)
	if err != nil {
		return nil, err
	}
	if iterator.Type().Slot(t, SlotNext) == nil {
		return nil, TypeError.Errorf("iter() returned non-iterator of type '%s'", TypeName(iterator))
	}
	return iterator, nil
}

// Next advances an iterator. It returns nil, nil at the end.
func Next(t *Thread, iterator Value) (Value, error) {
	if native, ok := iterator.(Iterator); ok {
		if err := t.Enter(); err != nil { // iterators such as map nest to any depth
			return nil, err
		}
		item, err := native.Next(t)
		t.Leave()
		return item, err
	}
	method := iterator.Type().Slot(t, SlotNext)
	if method == nil {
		return nil, TypeError.Errorf("'%s' object is not an iterator", TypeName(iterator))
	}
	item, err := callSlot0(t, method, iterator)
	if err != nil && Matches(err, StopIteration) {
		return nil, nil
	}
	return item, err
}

// Each calls visit with each item of an iterable, until the first error.
func Each(t *Thread, iterable Value, visit func(item Value) error) error {
	// Programs count on no other thread running during list(d), at least for a dict of a usual size.
	const checkEvery, shareEvery = 1 << 8, 1 << 14
	iterator, err := Iter(t, iterable)
	for count := 1; err == nil; count++ {
		var item Value
		if item, err = Next(t, iterator); item == nil {
			break
		}
		if err = visit(item); err == nil && count%checkEvery == 0 {
			if count%shareEvery == 0 {
				t.Share()
			}
			err = t.check()
		}
	}
	return err
}

// MaxItems is the longest sequence that may be built. Go cannot recover from running out of memory.
const MaxItems = 1 << 28

// Collect returns the items of an iterable in a new slice.
func Collect(t *Thread, iterable Value) ([]Value, error) {
	switch v := iterable.(type) {
	case *Tuple:
		return cloneItems(t, v.Items)
	case *List:
		return cloneItems(t, v.Items(t))
	case *Range:
		if v.Len() > MaxItems {
			return nil, MemoryError.Errorf("cannot hold %d items", v.Len())
		} else if err := t.Reserve(v.Len() * ItemBytes); err != nil {
			return nil, err
		}
	}
	if t != nil && t.Runtime.Meter != nil {
		return collectHeld(t, iterable)
	}
	var items []Value
	err := Each(t, iterable, func(item Value) error {
		if len(items) == MaxItems {
			return MemoryError.Errorf("cannot hold more than %d items", MaxItems)
		}
		items = append(items, item)
		return nil
	})
	return items, err
}

func cloneItems(t *Thread, items []Value) ([]Value, error) {
	if err := t.Reserve(len(items) * ItemBytes); err != nil {
		return nil, err
	}
	return slices.Clone(items), nil
}

// EachItem calls visit with each key and value of a mapping. It reports false if that has no keys().
func EachItem(t *Thread, mapping Value, visit func(key, value Value) error) (bool, error) {
	if dict, ok := As[*Dict](mapping); ok && IsMethodOf(mapping.Type().Slot(t, SlotIter), DictType) {
		for key, value := range dict.All(t) {
			if err := visit(key, value); err != nil {
				return true, err
			}
		}
		return true, nil
	}
	method, err := LookupAttr(t, mapping, "keys")
	if method == nil {
		return false, err
	}
	keys, err := Call(t, method)
	if err != nil {
		return true, err
	}
	return true, Each(t, keys, func(key Value) error {
		value, err := GetItem(t, mapping, key)
		if err != nil {
			return err
		}
		return visit(key, value)
	})
}

var indexIteratorType = NewIteratorType("iterator")

func init() {
	indexIteratorType.Define(Pure(Members{
		"__reduce__": Method0(func(t *Thread, it *indexIterator) (Value, error) {
			if t.Read(it); it.sequence == nil {
				return ReduceIterator(t, "iter", EmptyTuple), nil
			}
			return ReduceIterator(t, "iter", it.sequence, Int(it.index)), nil
		}),
		"__setstate__": Method1(func(t *Thread, it *indexIterator, state Value) (Value, error) {
			t.Write(it)
			index, err := Index(t, state)
			it.index = max(index, 0)
			return Done(err)
		}),
	}))
}

// indexIterator walks a sequence that has only __getitem__.
type indexIterator struct {
	Header
	sequence Value // nil at the end
	index    int
}

func (*indexIterator) Type() *Type { return indexIteratorType }

func (it *indexIterator) Fields() []any { return []any{&it.sequence, &it.index} }

func (it *indexIterator) Next(t *Thread) (Value, error) {
	t.Write(it)
	if it.sequence == nil {
		return nil, nil
	}
	item, err := GetItem(t, it.sequence, Int(it.index))
	if Matches(err, IndexError) || Matches(err, StopIteration) {
		it.sequence = nil
		return nil, nil
	}
	it.index++
	return item, err
}
