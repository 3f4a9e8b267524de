package builtin

import "github.com/magneto/magneto/internal/python/object"

func init() {
	define(object.DictType, equalities(equalDicts), operators(mergeDicts, object.Or), members{
		"__new__":  emptyConstructor(func(t *thread) value { return object.NewDict(t) }),
		"__init__": dictUpdater("dict"),
		"__repr__": object.Method0(dictRepr),
		"__len__": object.Method0(func(t *thread, d *object.Dict) (value, error) {
			return object.Int(d.Len(t)), nil
		}),
		"__getitem__":  object.Func2(dictItem),
		"__setitem__":  object.Method2(setDictItem),
		"__delitem__":  object.Method1(deleteDictItem),
		"__contains__": object.Method1(dictContains),
		"__iter__": object.Method0(func(t *thread, d *object.Dict) (value, error) {
			return dictView{d, keys}.walk(t)
		}),
		"__reversed__": object.Method0(func(t *thread, d *object.Dict) (value, error) {
			return dictView{d, keys}.walkBack(t)
		}),
		"__ior__":    inPlace(updateDict),
		"keys":       viewer(keys),
		"values":     viewer(values),
		"items":      viewer(pairs),
		"get":        object.Method(dictGet),
		"setdefault": object.Method(dictSetDefault),
		"pop":        object.Method(dictPop),
		"popitem":    object.Method0(dictPopItem),
		"update":     dictUpdater("update"),
		"copy":       object.Method0(func(t *thread, d *object.Dict) (value, error) { return d.Copy(t), nil }),
		"clear":      clearer((*object.Dict).Clear),
		"fromkeys":   object.ClassMethod(dictFromKeys),
	})
}

func clearer[S any](empty func(self S, t *thread)) *object.Builtin {
	return object.Method0(func(t *thread, self S) (value, error) {
		empty(self, t)
		return object.None, nil
	})
}

// orKeyError turns a failed lookup into a KeyError.
func orKeyError(key, found value, err error) (value, error) {
	if found == nil && err == nil {
		return nil, object.NewException(object.KeyError, key)
	}
	return found, err
}

func dictItem(t *thread, self, key value) (value, error) {
	d, _ := object.As[*object.Dict](self)
	found, err := d.Get(t, key)
	if found == nil && err == nil && self != value(d) {
		if missing := self.Type().Slot(t, object.SlotMissing); missing != nil {
			return object.CallUnbound(t, missing, self, object.Args{Values: []value{key}})
		}
	}
	return orKeyError(key, found, err)
}

func setDictItem(t *thread, d *object.Dict, key, item value) (value, error) {
	return object.Done(d.Set(t, key, item))
}

func deleteDictItem(t *thread, d *object.Dict, key value) (value, error) {
	removed, err := d.Delete(t, key)
	_, err = orKeyError(key, removed, err)
	return object.Done(err)
}

func dictContains(t *thread, d *object.Dict, key value) (value, error) {
	return object.Flag(object.Contains(t, d, key))
}

// keyAndDefault reads the arguments of get and its kin. They are hot, so the usual calls skip the unpacker.
func keyAndDefault(t *thread, name string, args object.Args) (value, value, error) {
	if given := args.Values; len(args.Names) == 0 && len(given) == 1 {
		return given[0], nil, nil
	} else if len(args.Names) == 0 && len(given) == 2 {
		return given[0], given[1], nil
	}
	var key, fallback value
	err := args.Unpack(t, name+"(key, default?, /)", &key, &fallback)
	return key, fallback, err
}

func dictGet(t *thread, d *object.Dict, args object.Args) (value, error) {
	key, fallback, err := keyAndDefault(t, "get", args)
	if err != nil {
		return nil, err
	}
	if found, err := d.Get(t, key); found != nil || err != nil {
		return found, err
	}
	return object.OrNone(fallback), nil
}

func dictSetDefault(t *thread, d *object.Dict, args object.Args) (value, error) {
	key, fallback, err := keyAndDefault(t, "setdefault", args)
	if err != nil {
		return nil, err
	}
	if found, err := d.Get(t, key); found != nil || err != nil {
		return found, err
	}
	fallback = object.OrNone(fallback)
	return object.Result(fallback, d.Set(t, key, fallback))
}

func dictPop(t *thread, d *object.Dict, args object.Args) (value, error) {
	key, fallback, err := keyAndDefault(t, "pop", args)
	if err != nil {
		return nil, err
	}
	if found, err := d.Delete(t, key); found != nil || err != nil {
		return found, err
	}
	return orKeyError(key, fallback, nil)
}

func dictPopItem(t *thread, d *object.Dict) (value, error) {
	key, item := d.PopLast(t)
	if key == nil {
		return nil, object.KeyError.Errorf("popitem(): dictionary is empty")
	}
	return object.NewTuple(key, item), nil
}

func dictUpdater(name string) *object.Builtin {
	signature := name + "(iterable?, /)"
	return object.Method(func(t *thread, d *object.Dict, args object.Args) (value, error) {
		var source value
		err := object.Args{Values: args.Positional()}.Unpack(t, signature, &source)
		if err == nil && source != nil {
			_, err = updateDict(t, d, source)
		}
		for i := 0; err == nil && i < len(args.Names); i++ {
			d.SetStr(t, args.Names[i], args.Keywords()[i])
		}
		return object.Done(err)
	})
}

// updateDict adds the items of a mapping, or the pairs of an iterable.
func updateDict(t *thread, d *object.Dict, source value) (value, error) {
	if isMapping, err := d.Update(t, source); isMapping || err != nil {
		return object.Done(err)
	}
	defer t.Hold(d)()
	index := -1
	return object.Done(object.Each(t, source, func(element value) error {
		if index++; !object.IsIterable(t, element) {
			return object.TypeError.Errorf("cannot convert dictionary update sequence element #%d to a sequence", index)
		}
		pair, err := object.Collect(t, element)
		if err != nil {
			return err
		} else if len(pair) != 2 {
			return object.ValueError.Errorf(
				"dictionary update sequence element #%d has length %d; 2 is required", index, len(pair))
		}
		return d.Set(t, pair[0], pair[1])
	}))
}

func dictFromKeys(t *thread, class *object.Type, args object.Args) (value, error) {
	iterable, item, err := keyAndDefault(t, "fromkeys", args)
	if err != nil {
		return nil, err
	}
	made, err := object.Call(t, class)
	if err != nil {
		return nil, err
	}
	defer t.Hold(made)()
	err = object.Each(t, iterable, func(key value) error { return object.SetItem(t, made, key, object.OrNone(item)) })
	return object.Result(made, err)
}

func mergeDicts(t *thread, _ object.BinaryOp, a, b value) (value, error) {
	left, ok := object.As[*object.Dict](a)
	if !ok || !object.HasType(b, object.DictType) {
		return object.NotImplemented, nil
	}
	merged := left.Copy(t)
	_, err := merged.Update(t, b)
	return object.Result(merged, err)
}

// holdsPair reports whether d binds key to something equal to item.
func holdsPair(t *thread, d *object.Dict, key, item value) (bool, error) {
	found, err := d.Get(t, key)
	if found == nil {
		return false, err
	}
	return object.Equal(t, item, found)
}

func equalDicts(t *thread, a, b *object.Dict) (bool, error) {
	if a.Len(t) != b.Len(t) {
		return false, nil
	}
	for key, item := range a.All(t) {
		if same, err := holdsPair(t, b, key, item); !same {
			return false, err
		}
	}
	return true, nil
}

func dictRepr(t *thread, d *object.Dict) (value, error) {
	if !t.EnterRepr(d) {
		return object.NewStr("{...}"), nil
	}
	defer t.LeaveRepr()
	shown, err := joinShown(t, dictView{d, pairs}.collect(t), func(t *thread, pair value) (string, error) {
		key, err := object.Repr(t, pair.(*object.Tuple).Items[0])
		if err != nil {
			return "", err
		}
		item, err := object.Repr(t, pair.(*object.Tuple).Items[1])
		return key + ": " + item, err
	})
	return object.Text("{"+shown+"}", err)
}
