package object

func getState(t *Thread, v Value) (Value, error) {
	self, ok := v.(Attributed)
	if !ok {
		return None, nil
	}
	state := None
	if dict := self.Base().Dict(); dict != nil && dict.Len(t) > 0 {
		state = dict.Copy(t)
	}
	if slots := self.Base().Slots(); slots != nil && slots.Len(t) > 0 {
		state = NewTuple(state, slots.Copy(t))
	}
	return state, nil
}

func reduceWithProtocol(t *Thread, v, protocol Value) (Value, error) {
	if _, err := Index(t, protocol); err != nil {
		return nil, err
	}
	return CallMethod(t, v, "__reduce__")
}

// reduceObject describes v for copy and pickle, in the form of protocol 2.
func reduceObject(t *Thread, v Value) (Value, error) {
	maker, arguments, err := reduceConstruction(t, v)
	if err != nil {
		return nil, err
	}
	rebuild, err := t.ImportFrom("copyreg", maker)
	if err != nil {
		return nil, err
	}
	state, err := CallMethod(t, v, "__getstate__")
	if err != nil {
		return nil, err
	}
	items, pairs, err := reduceContents(t, v)
	return Result(NewTuple(rebuild, NewTuple(append([]Value{v.Type()}, arguments...)...), state, items, pairs), err)
}

// reduceConstruction returns the function of copyreg that makes v anew, and its arguments after the class.
func reduceConstruction(t *Thread, v Value) (maker string, arguments []Value, err error) {
	pair, err := specialTuple(t, v, "__getnewargs_ex__")
	if pair == nil && err == nil {
		arguments, err = newArguments(t, v)
		return "__newobj__", arguments, err
	} else if err != nil {
		return "", nil, err
	} else if len(pair.Items) != 2 {
		return "", nil, ValueError.Errorf("__getnewargs_ex__ should return a tuple of len 2, not %d", len(pair.Items))
	}
	var positional *Tuple
	var keywords *Dict
	if err := (Args{Values: pair.Items}).Unpack(t, "__new__(args, kwargs, /)", &positional, &keywords); err != nil {
		return "", nil, err
	} else if keywords.Len(t) == 0 {
		return "__newobj__", positional.Items, nil
	}
	return "__newobj_ex__", pair.Items, nil
}

func newArguments(t *Thread, v Value) ([]Value, error) {
	if arguments, err := specialTuple(t, v, "__getnewargs__"); err != nil {
		return nil, err
	} else if arguments != nil {
		return arguments.Items, nil
	}
	switch Unwrap(v).(type) {
	case *Instance, *List, *Dict:
	default:
		if v.Type().IsNative() {
			return nil, TypeError.Errorf("cannot pickle '%s' object", v.Type().FullName(t))
		}
	}
	return nil, nil
}

// specialTuple returns the result of a special method, or nil if v has no such method.
func specialTuple(t *Thread, v Value, method string) (*Tuple, error) {
	result, err := CallSpecial(t, v, method)
	tuple, ok := As[*Tuple](result)
	if result != nil && err == nil && !ok {
		err = TypeError.Errorf("%s should return a tuple, not '%s'", method, TypeName(result))
	}
	return tuple, err
}

// reduceContents returns iterators over a list's items and a dict's pairs, or None for either.
func reduceContents(t *Thread, v Value) (items, pairs Value, err error) {
	items, pairs = None, None
	switch Unwrap(v).(type) {
	case *List:
		items, err = Iter(t, v)
	case *Dict:
		if pairs, err = CallMethod(t, v, "items"); err == nil {
			pairs, err = Iter(t, pairs)
		}
	}
	return items, pairs, err
}

// ReduceIterator is the __reduce__ of an iterator that a builtin function makes from a source, and that
// __setstate__ then moves to a position, if one is given.
func ReduceIterator(t *Thread, function string, source Value, position ...Value) Value {
	return NewTuple(append([]Value{OrNone(t.Runtime.Builtins.GetStr(t, function)), NewTuple(source)}, position...)...)
}
