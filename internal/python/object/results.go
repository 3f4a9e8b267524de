package object

// Flag turns the results of a function such as Truth into those of a native.
func Flag(flag bool, err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return Bool(flag), nil
}

// Done gives the results of a native that returns nothing.
func Done(err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return None, nil
}

// Result drops a value that comes with an error, and widens one that does not.
func Result[T Value](v T, err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return v, nil
}

// Query makes a method without arguments that cannot fail and reads no mutable state.
func Query[T any, V Value](answer func(self T) V) *Builtin {
	return Method0(func(_ *Thread, self T) (Value, error) { return answer(self), nil })
}

// ListOf converts Go items one by one.
func ListOf[T any, V Value](t *Thread, items []T, convert func(T) V) *List {
	return NewList(t, TupleOf(items, convert).Items)
}

// Computed is Query for a read-only attribute.
func Computed[T any, V Value](read func(self T) V) *GetSet { return &GetSet{get: Query(read).fn1} }
