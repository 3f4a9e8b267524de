package vm

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.BuildTuple: func(_ *machine, f *Frame, n int) error {
			tuple := object.CopyTuple(f.slots[f.sp-n : f.sp]...)
			f.drop(n)
			return f.give(tuple, nil)
		},
		compile.BuildList: func(m *machine, f *Frame, n int) error { return f.give(object.NewList(m.t, f.move(n)), nil) },
		compile.BuildSet: func(m *machine, f *Frame, n int) error {
			set := object.NewSet(m.t)
			return f.give(set, addAll(m.t, set, object.NewTuple(f.move(n)...)))
		},
		compile.BuildDict: buildDict,
		compile.BuildSlice: func(_ *machine, f *Frame, _ int) error {
			bounds := f.take(3)
			return f.give(&object.Slice{Start: bounds[0], Stop: bounds[1], Step: bounds[2]}, nil)
		},
		compile.BuildString: buildString,
		compile.FormatValue: formatValue,
		compile.ListToTuple: func(m *machine, f *Frame, _ int) error {
			return f.give(object.NewTuple(f.pop().(*object.List).Items(m.t)...), nil)
		},

		compile.ListAppend: func(m *machine, f *Frame, depth int) error {
			item := f.pop()
			f.peek(depth).(*object.List).Append(m.t, item)
			return nil
		},
		compile.ListExtend: listExtend,
		compile.SetAdd: func(m *machine, f *Frame, depth int) error {
			item := f.pop()
			return f.peek(depth).(*object.Set).Add(m.t, item)
		},
		compile.SetUpdate: func(m *machine, f *Frame, depth int) error {
			iterable := f.pop()
			return addAll(m.t, f.peek(depth).(*object.Set), iterable)
		},
		compile.DictAdd: func(m *machine, f *Frame, depth int) error {
			item, key := f.pop(), f.pop()
			return f.peek(depth).(*object.Dict).Set(m.t, key, item)
		},
		compile.DictUpdate: func(m *machine, f *Frame, depth int) error {
			mapping := f.pop()
			isMapping, err := f.peek(depth).(*object.Dict).Update(m.t, mapping)
			if !isMapping && err == nil {
				return object.TypeError.Errorf("'%s' object is not a mapping", object.TypeName(mapping))
			}
			return err
		},

		compile.Unpack:     unpack,
		compile.UnpackStar: unpackStar,
	})
}

// move pops n values into a slice of their own.
func (f *Frame) move(n int) []value {
	if n == 0 {
		return nil
	}
	items := make([]value, n)
	for i := n - 1; i >= 0; i-- {
		items[i] = f.pop()
	}
	return items
}

func buildString(m *machine, f *Frame, n int) error {
	parts, size := f.take(n), 0
	for _, part := range parts {
		size += len(part.(*object.Str).String())
	}
	if err := m.t.Reserve(size); err != nil {
		return err
	}
	var text strings.Builder
	text.Grow(size)
	for _, part := range parts {
		text.WriteString(part.(*object.Str).String())
	}
	return f.give(object.NewStr(text.String()), nil)
}

func addAll(t *thread, set *object.Set, iterable value) error {
	return object.Each(t, iterable, func(item value) error { return set.Add(t, item) })
}

func buildDict(m *machine, f *Frame, pairs int) error {
	dict := object.NewDict(m.t)
	for pair := range slices.Chunk(f.take(2*pairs), 2) {
		if err := dict.Set(m.t, pair[0], pair[1]); err != nil {
			return err
		}
	}
	return f.give(dict, nil)
}

var conversions = [...]func(*thread, value) (string, error){
	compile.ConvertStr: object.ToStr, compile.ConvertRepr: object.Repr, compile.ConvertASCII: object.ASCII,
}

func formatValue(m *machine, f *Frame, arg int) (err error) {
	spec := ""
	if arg&compile.HasFormatSpec != 0 {
		spec = f.pop().(*object.Str).String()
	}
	v := f.pop()
	if _, isText := v.(*object.Str); isText && arg == 0 {
		return f.give(v, nil)
	}
	if convert := conversions[arg&^compile.HasFormatSpec]; convert != nil {
		if v, err = object.Text(convert(m.t, v)); err != nil {
			return err
		}
	}
	return f.give(object.Text(object.Format(m.t, v, spec)))
}

func listExtend(m *machine, f *Frame, depth int) error {
	iterable := f.pop()
	if !object.IsIterable(m.t, iterable) {
		return object.TypeError.Errorf("Value after * must be an iterable, not %s", object.TypeName(iterable))
	}
	more, err := object.Collect(m.t, iterable)
	items := f.peek(depth).(*object.List).Edit(m.t)
	*items = append(*items, more...)
	return err
}

// leadingItems returns up to limit items of an iterable, or more if they cost nothing. They are borrowed.
func leadingItems(t *thread, iterable value, limit int) ([]value, error) {
	switch sequence := iterable.(type) {
	case *object.Tuple:
		return sequence.Items, nil
	case *object.List:
		return sequence.Items(t), nil
	}
	if !object.IsIterable(t, iterable) {
		return nil, object.TypeError.Errorf("cannot unpack non-iterable %s object", object.TypeName(iterable))
	}
	if limit < 0 {
		return object.Collect(t, iterable)
	}
	items := make([]value, 0, limit)
	iterator, err := object.Iter(t, iterable)
	for err == nil && len(items) < limit {
		var item value
		if item, err = object.Next(t, iterator); item == nil {
			break
		}
		items = append(items, item)
	}
	return items, err
}

func (f *Frame) pushReversed(items []value) {
	for _, item := range slices.Backward(items) {
		f.push(item)
	}
}

func unpack(m *machine, f *Frame, count int) error {
	items, err := leadingItems(m.t, f.pop(), count+1)
	switch {
	case err != nil:
		return err
	case len(items) > count:
		return object.ValueError.Errorf("too many values to unpack (expected %d)", count)
	case len(items) < count:
		return object.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", count, len(items))
	}
	f.pushReversed(items)
	return nil
}

func unpackStar(m *machine, f *Frame, arg int) error {
	before, after := compile.StarCounts(arg)
	items, err := leadingItems(m.t, f.pop(), -1)
	if err != nil {
		return err
	}
	if len(items) < before+after {
		return object.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)",
			before+after, len(items))
	}
	f.pushReversed(items[len(items)-after:])
	f.push(object.NewList(m.t, slices.Clone(items[before:len(items)-after])))
	f.pushReversed(items[:before])
	return nil
}
