package builtin

import (
	"slices"

	"github.com/magneto/magneto/internal/python/object"
)

// A mutableKind is list or bytearray: an S that holds items of type T.
//
// Converting an argument may run Python, which may resize the sequence. So each method converts its
// arguments first, and only then looks at the items.
type mutableKind[S value, T any] struct {
	class   *object.Type
	limit   int
	make    func(t *thread, items []T) S
	items   func(self S, t *thread) []T
	edit    func(self S, t *thread) *[]T
	box     func(item T) value
	unbox   func(t *thread, v value) (T, error)
	collect func(t *thread, iterable value) ([]T, error)

	assignment string // names a write in messages
}

func defineMutableSequence[S value, T any](k mutableKind[S, T]) {
	k.assignment = k.class.Name + " assignment"
	define(k.class, members{
		"__len__":     object.Method0(k.length),
		"__getitem__": object.Method1(k.get),
		"__setitem__": object.Method2(k.set),
		"__delitem__": object.Method1(k.delete),
		"__iadd__":    inPlace(k.extend),
		"__imul__":    inPlace(k.repeat),
		"append":      object.Method1(k.append),
		"extend":      object.Method1(k.extend),
		"insert":      object.Method2(k.insert),
		"pop":         object.Method(k.pop),
		"copy":        object.Method0(k.copy),
		"clear":       k.editor(func(items *[]T) { *items = nil }),
		"reverse":     k.editor(func(items *[]T) { slices.Reverse(*items) }),
	})
}

// inPlace makes an augmented assignment from a method that changes self and returns None.
func inPlace[S any](update func(t *thread, self S, operand value) (value, error)) *object.Builtin {
	return object.Func2(func(t *thread, self, operand value) (value, error) {
		native, _ := object.As[S](self)
		if result, err := update(t, native, operand); result != object.None {
			return result, err
		}
		return self, nil
	})
}

func (k *mutableKind[S, T]) editor(change func(items *[]T)) *object.Builtin {
	return object.Method0(func(t *thread, self S) (value, error) {
		change(k.edit(self, t))
		return object.None, nil
	})
}

func (k *mutableKind[S, T]) length(t *thread, self S) (value, error) {
	return object.Int(len(k.items(self, t))), nil
}

func (k *mutableKind[S, T]) copy(t *thread, self S) (value, error) {
	return k.make(t, slices.Clone(k.items(self, t))), nil
}

// locate is subscript for the present length of self.
func (k *mutableKind[S, T]) locate(t *thread, self S, key value, what string) (object.Range, bool, error) {
	length := len(k.items(self, t))
	span, sliced, err := subscript(t, key, length, what)
	if err == nil && length != len(k.items(self, t)) {
		err = object.RuntimeError.Errorf("%s changed size during indexing", k.class.Name)
	}
	return span, sliced, err
}

func (k *mutableKind[S, T]) get(t *thread, self S, key value) (value, error) {
	span, sliced, err := k.locate(t, self, key, k.class.Name)
	switch {
	case err != nil:
		return nil, err
	case sliced:
		return k.make(t, pick(k.items(self, t), span)), nil
	}
	return k.box(k.items(self, t)[span.Start]), nil
}

func (k *mutableKind[S, T]) replacement(t *thread, key, v value) ([]T, error) {
	if key.Type() == object.SliceType {
		return k.collect(t, v)
	}
	item, err := k.unbox(t, v)
	return []T{item}, err
}

func (k *mutableKind[S, T]) set(t *thread, self S, key, v value) (value, error) {
	replacement, err := k.replacement(t, key, v)
	if err != nil {
		return nil, err
	}
	span, _, err := k.locate(t, self, key, k.assignment)
	if err != nil {
		return nil, err
	}
	items := k.edit(self, t)
	if span.Step == 1 {
		*items = slices.Replace(*items, span.Start, max(span.Start, span.Stop), replacement...)
		return object.None, nil
	}
	if len(replacement) != span.Len() {
		return nil, object.ValueError.Errorf(
			"attempt to assign sequence of size %d to extended slice of size %d", len(replacement), span.Len())
	}
	for i, item := range replacement {
		(*items)[span.At(i)] = item
	}
	return object.None, nil
}

func (k *mutableKind[S, T]) delete(t *thread, self S, key value) (value, error) {
	span, _, err := k.locate(t, self, key, k.assignment)
	if err != nil {
		return nil, err
	}
	items := k.edit(self, t)
	if span.Step == 1 {
		*items = slices.Delete(*items, span.Start, max(span.Start, span.Stop))
		return object.None, nil
	}
	var kept []T
	for i, item := range *items {
		if rangeIndex(span, i) < 0 {
			kept = append(kept, item)
		}
	}
	*items = kept
	return object.None, nil
}

func (k *mutableKind[S, T]) append(t *thread, self S, v value) (value, error) {
	item, err := k.unbox(t, v)
	if err == nil {
		items := k.edit(self, t)
		*items = append(*items, item)
	}
	return object.Done(err)
}

func (k *mutableKind[S, T]) extend(t *thread, self S, iterable value) (value, error) {
	// What an iterator runs may look at the list, and must find the items so far.
	if _, isIterator := iterable.(object.Iterator); isIterator && k.class == object.ListType {
		return object.Done(object.Each(t, iterable, func(item value) error {
			if held := len(k.items(self, t)); held&(held-1) == 0 { // at each doubling
				if err := checkSize(t, held+1, 1, k.limit); err != nil {
					return err
				}
			}
			_, err := k.append(t, self, item)
			return err
		}))
	}
	more, err := k.collect(t, iterable)
	if err != nil {
		return nil, err
	}
	items := k.edit(self, t)
	if err := checkSize(t, len(*items)+len(more), 1, k.limit); err != nil {
		return nil, err
	}
	*items = append(*items, more...)
	return object.None, nil
}

func (k *mutableKind[S, T]) repeat(t *thread, self S, times value) (value, error) {
	return repeated(t, times, len(k.items(self, t)), k.limit, func(count int) value {
		items := k.edit(self, t)
		*items = slices.Repeat(*items, count)
		return object.None
	})
}

func (k *mutableKind[S, T]) insert(t *thread, self S, where, v value) (value, error) {
	at, err := object.Index(t, where)
	if err != nil {
		return nil, err
	}
	item, err := k.unbox(t, v)
	if err != nil {
		return nil, err
	}
	items := k.edit(self, t)
	if at < 0 {
		at += len(*items)
	}
	*items = slices.Insert(*items, min(max(at, 0), len(*items)), item)
	return object.None, nil
}

func (k *mutableKind[S, T]) pop(t *thread, self S, args object.Args) (value, error) {
	var index value = object.Int(-1)
	if len(args.Values) > 0 {
		var err error
		if index, err = popIndex(t, args); err != nil {
			return nil, err
		}
	}
	items := k.edit(self, t)
	if len(*items) == 0 {
		return nil, object.IndexError.Errorf("pop from empty %s", k.class.Name)
	}
	at, err := position(t, index, len(*items), "pop")
	if err != nil {
		return nil, err
	}
	popped := (*items)[at]
	if at == 0 { // in constant time, since lists often serve as queues
		clear((*items)[:1])
		*items = (*items)[1:]
	} else {
		*items = slices.Delete(*items, at, at+1)
	}
	return k.box(popped), nil
}

func popIndex(t *thread, args object.Args) (value, error) {
	if _, small := args.Values[0].(object.Int); small && len(args.Values) == 1 && len(args.Names) == 0 {
		return args.Values[0], nil
	}
	var at int
	err := args.Unpack(t, "pop(index?, /)", &at)
	return object.Int(at), err
}
