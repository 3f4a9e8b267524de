package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

// position checks an index into a sequence, and counts a negative one from the end.
func position(t *thread, key value, length int, what string) (int, error) {
	i, err := object.Index(t, key)
	if object.Matches(err, object.OverflowError) {
		return 0, object.IndexError.Errorf("cannot fit 'int' into an index-sized integer")
	} else if err != nil {
		return 0, err
	}
	if i < -length || i >= length {
		return 0, object.IndexError.Errorf("%s index out of range", what)
	}
	if i < 0 {
		i += length
	}
	return i, nil
}

// subscript returns the indexes that an index or a slice picks.
func subscript(t *thread, key value, length int, what string) (span object.Range, sliced bool, err error) {
	if slice, ok := key.(*object.Slice); ok {
		span, err = slice.Indices(t, length)
		return span, true, err
	}
	if !object.HasIndex(t, key) {
		class, _, _ := strings.Cut(what, " ")
		return span, false, object.TypeError.Errorf(
			"%s indices must be integers or slices, not %s", class, object.TypeName(key))
	}
	i, err := position(t, key, length, what)
	return object.Range{Start: i, Stop: i + 1, Step: 1}, false, err
}

func pick[T any](items []T, span object.Range) []T {
	picked := make([]T, span.Len())
	if span.Step == 1 {
		copy(picked, items[span.Start:])
		return picked
	}
	for i := range picked {
		picked[i] = items[span.At(i)]
	}
	return picked
}

// repeated implements the * of a sequence of some size.
func repeated(t *thread, times value, size, limit int, build func(count int) value) (value, error) {
	if !object.HasIndex(t, times) {
		return object.NotImplemented, nil
	}
	count, err := object.Index(t, times)
	if err != nil {
		return nil, err
	} else if err := checkSize(t, count, size, limit); err != nil {
		return nil, err
	}
	return build(max(count, 0)), nil
}

// An itemsKind is list or tuple.
type itemsKind[S value] struct {
	// items is borrowed. Methods that run Python while they walk it ask for it anew at each step.
	items func(self S, t *thread) []value
	make  func(t *thread, items []value) S
}

func (k itemsKind[S]) methods() members {
	repeat := object.Method1(k.repeat)
	table := object.Comparisons(k.compare)
	table["__add__"] = object.Method1(k.concatenate)
	table["__mul__"], table["__rmul__"] = repeat, repeat
	table["__contains__"] = object.Method1(k.contains)
	table["count"] = object.Method1(k.count)
	table["index"] = object.Method(k.index)
	return table
}

func (k itemsKind[S]) concatenate(t *thread, self S, operand value) (value, error) {
	other, ok := object.As[S](operand)
	if !ok {
		return object.NotImplemented, nil
	}
	head, tail := k.items(self, t), k.items(other, t)
	if err := checkSize(t, len(head)+len(tail), 1, object.MaxItems); err != nil {
		return nil, err
	}
	return k.make(t, slices.Concat(head, tail)), nil
}

func (k itemsKind[S]) repeat(t *thread, self S, times value) (value, error) {
	return repeated(t, times, len(k.items(self, t)), object.MaxItems, func(count int) value {
		if count == 1 && self.Type() == object.TupleType {
			return self
		}
		return k.make(t, slices.Repeat(k.items(self, t), count))
	})
}

func (k itemsKind[S]) compare(t *thread, op object.CompareOp, self S, operand value) (value, error) {
	other, ok := object.As[S](operand)
	if !ok {
		return object.NotImplemented, nil
	}
	equality := op == object.Eq || op == object.Ne
	for i := 0; ; i++ {
		left, right := k.items(self, t), k.items(other, t)
		if i >= min(len(left), len(right)) || equality && len(left) != len(right) {
			return object.Ordered(op, len(left), len(right)), nil
		}
		a, b := left[i], right[i]
		switch same, err := object.Equal(t, a, b); {
		case err != nil:
			return nil, err
		case !same && equality:
			return object.Bool(op == object.Ne), nil
		case !same:
			return object.Compare(t, op, a, b)
		}
	}
}

// find returns the first index from start up to stop whose item equals sought, or -1.
func (k itemsKind[S]) find(t *thread, self S, sought value, start, stop int) (int, error) {
	for i := start; i < min(stop, len(k.items(self, t))); i++ {
		if same, err := object.Equal(t, k.items(self, t)[i], sought); err != nil {
			return -1, err
		} else if same {
			return i, nil
		}
	}
	return -1, nil
}

func (k itemsKind[S]) contains(t *thread, self S, sought value) (value, error) {
	at, err := k.find(t, self, sought, 0, math.MaxInt)
	return object.Flag(at >= 0, err)
}

func (k itemsKind[S]) count(t *thread, self S, sought value) (value, error) {
	var err error
	at := -1
	for count := 0; ; count++ {
		if at, err = k.find(t, self, sought, at+1, math.MaxInt); at < 0 {
			return object.Result(object.Int(count), err)
		}
	}
}

func (k itemsKind[S]) index(t *thread, self S, args object.Args) (value, error) {
	var sought value
	bounds := object.Slice{Start: object.None, Stop: object.None, Step: object.None}
	if err := args.Unpack(t, "index(value, start?, stop?, /)", &sought, &bounds.Start, &bounds.Stop); err != nil {
		return nil, err
	}
	span, err := bounds.Indices(t, len(k.items(self, t)))
	if err != nil {
		return nil, err
	}
	at, err := k.find(t, self, sought, span.Start, span.Stop)
	switch {
	case at >= 0 || err != nil:
		return object.Result(object.Int(at), err)
	case self.Type() == object.TupleType:
		return nil, object.ValueError.Errorf("tuple.index(x): x not in tuple")
	}
	return nil, object.ValueError.Errorf("%s is not in list", object.Describe(t, sought))
}

// JoinReprs returns the reprs of some items with commas between them.
func JoinReprs(t *object.Thread, items []object.Value) (string, error) {
	return joinShown(t, items, object.Repr)
}

func joinShown(t *thread, items []value, show func(*thread, value) (string, error)) (string, error) {
	var out strings.Builder
	for i, item := range items {
		shown, err := show(t, item)
		if err != nil {
			return "", err
		}
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(shown)
	}
	return out.String(), nil
}

// containerRepr shows items between brackets, or an ellipsis where a container holds itself.
func containerRepr(t *thread, self value, opening string, items []value, closing string) (value, error) {
	if !t.EnterRepr(self) {
		return object.NewStr(opening + "..." + strings.TrimPrefix(closing, ",")), nil
	}
	defer t.LeaveRepr()
	shown, err := JoinReprs(t, slices.Clone(items))
	return object.Text(opening+shown+closing, err)
}

// emptyConstructor is the __new__ of a mutable container, which leaves the arguments to __init__.
func emptyConstructor(create func(t *thread) value) *object.Builtin {
	return object.Constructor(func(t *thread, _ *object.Type, _ object.Args) (value, error) { return create(t), nil })
}

// reducer is the __reduce__ of a container that can be rebuilt from its contents as another type.
func reducer(contents *object.Type) *object.Builtin {
	return object.Func1(func(t *thread, self value) (value, error) {
		items, err := object.Call(t, contents, self)
		if err != nil {
			return nil, err
		}
		state, err := object.CallMethod(t, self, "__getstate__")
		return object.Result(object.NewTuple(self.Type(), object.NewTuple(items), state), err)
	})
}
