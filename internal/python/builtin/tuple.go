package builtin

import "github.com/magneto/magneto/internal/python/object"

var tuples = itemsKind[*object.Tuple]{
	items: func(self *object.Tuple, _ *thread) []value { return self.Items },
	make:  func(_ *thread, items []value) *object.Tuple { return object.NewTuple(items...) },
}

func init() {
	define(object.TupleType, tuples.methods(), members{
		"__new__":        object.Constructor(newTuple),
		"__repr__":       object.Method0(tupleRepr),
		"__len__":        object.Query(func(self *object.Tuple) value { return object.Int(len(self.Items)) }),
		"__getitem__":    object.Method1(tupleItem),
		"__iter__":       walker(tupleIteratorType),
		"__getnewargs__": newArguments(),
	})
}

func newTuple(t *thread, class *object.Type, args object.Args) (value, error) {
	if len(args.Values) == 1 && len(args.Names) == 0 && args.Values[0].Type() == object.TupleType {
		return args.Values[0], nil
	}
	items, err := collectArgument(t, "tuple(iterable?, /)", ownArguments(t, class, args))
	return object.Result(object.NewTuple(items...), err)
}

func tupleRepr(t *thread, self *object.Tuple) (value, error) {
	if len(self.Items) == 1 {
		return containerRepr(t, self, "(", self.Items, ",)")
	}
	return containerRepr(t, self, "(", self.Items, ")")
}

func tupleItem(t *thread, self *object.Tuple, key value) (value, error) {
	span, sliced, err := subscript(t, key, len(self.Items), "tuple")
	switch {
	case err != nil:
		return nil, err
	case sliced:
		return object.NewTuple(pick(self.Items, span)...), nil
	}
	return self.Items[span.Start], nil
}

// NewRecordType declares a native tuple whose items have names, such as os.stat_result.
// Make its values with NewRecord.
func NewRecordType(name string, fields ...string) *object.Type {
	table := members{
		"__match_args__": object.TupleOf(fields, object.NewStr),
		"__repr__": object.Method0(func(t *thread, self *object.Tuple) (value, error) {
			labels, items := fields, self.Items[:min(len(fields), len(self.Items))]
			shown, err := joinShown(t, items, func(t *thread, item value) (string, error) {
				label := labels[0]
				labels = labels[1:]
				shown, err := object.Repr(t, item)
				return label + "=" + shown, err
			})
			return object.Text(name+"("+shown+")", err)
		}),
	}
	for i, field := range fields {
		table[field] = object.Getter(func(t *thread, self *object.Tuple) (value, error) {
			return tupleItem(t, self, object.Int(i))
		})
	}
	return object.NewType(name, object.TupleType).Define(object.Pure(table))
}

// NewRecord returns a value of a type that NewRecordType declared.
func NewRecord(t *object.Thread, class *object.Type, items ...object.Value) object.Value {
	return object.NewInstance(t, class, object.NewTuple(items...))
}
