package builtin

import "github.com/magneto/magneto/internal/python/object"

var (
	listIteratorType        = object.NewIteratorType("list_iterator")
	listReverseIteratorType = object.NewIteratorType("list_reverseiterator")
	tupleIteratorType       = object.NewIteratorType("tuple_iterator")
	strIteratorType         = object.NewIteratorType("str_iterator")
	bytesIteratorType       = object.NewIteratorType("bytes_iterator")
	reversedType            = object.NewIteratorType("reversed")
)

func init() { define(reversedType, members{"__new__": object.Constructor(newReversed)}) }

// A sequenceIterator walks any sequence by index, in either direction.
type sequenceIterator struct {
	object.Header
	class       *object.Type
	sequence    value // nil at the end
	index, step int
}

// walker makes the __iter__ of a sequence.
func walker(class *object.Type) *object.Builtin {
	return object.Func1(func(t *thread, self value) (value, error) {
		return &sequenceIterator{t.Born(), class, object.Unwrap(self), 0, 1}, nil
	})
}

func walkBack(t *thread, class *object.Type, sequence value, length int) value {
	return &sequenceIterator{t.Born(), class, sequence, length - 1, -1}
}

func (it *sequenceIterator) Type() *object.Type { return it.class }

func (it *sequenceIterator) Fields() []any {
	return []any{&it.class, &it.sequence, &it.index, &it.step}
}

func (it *sequenceIterator) Next(t *thread) (value, error) {
	t.Write(it)
	if it.sequence == nil || it.index < 0 {
		it.sequence = nil
		return nil, nil
	}
	item, err := itemAt(t, it.sequence, it.index)
	if item == nil {
		it.sequence = nil
	}
	it.index += it.step
	return item, err
}

func (it *sequenceIterator) Step(t *thread) (item value) {
	if items, _ := object.FastItems(it.sequence); uint(it.index) < uint(len(items)) {
		item = items[it.index]
		t.Write(it)
		it.index += it.step
	}
	return item
}

// itemAt returns nil past the end.
func itemAt(t *thread, sequence value, i int) (value, error) {
	switch sequence := sequence.(type) {
	case *object.List:
		return sequence.At(t, i), nil
	case *object.Tuple:
		if i < len(sequence.Items) {
			return sequence.Items[i], nil
		}
		return nil, nil
	case *object.Str:
		if i < sequence.Len() {
			return sequence.Slice(i, i+1), nil
		}
		return nil, nil
	}
	item, err := object.GetItem(t, sequence, object.Int(i))
	if object.Matches(err, object.IndexError) {
		return nil, nil
	}
	return item, err
}

func newReversed(t *thread, _ *object.Type, args object.Args) (value, error) {
	var sequence value
	if err := args.Unpack(t, "reversed(sequence, /)", &sequence); err != nil {
		return nil, err
	}
	method := sequence.Type().Lookup(t, object.NewStr("__reversed__"))
	if !object.IsNone(method) {
		return object.CallUnbound(t, method, sequence, object.Args{})
	}
	if method == object.None || sequence.Type().Slot(t, object.SlotGetItem) == nil {
		return nil, object.TypeError.Errorf("'%s' object is not reversible", object.TypeName(sequence))
	}
	length, err := object.Len(t, sequence)
	return object.Result(walkBack(t, reversedType, sequence, length), err)
}
