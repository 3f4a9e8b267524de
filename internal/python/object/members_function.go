package object

import "fmt"

func init() {
	callable := Members{"__call__": Method(func(t *Thread, fn Callable, args Args) (Value, error) {
		return fn.Call(t, args)
	})}
	for _, typ := range []*Type{FunctionType, MethodType, BuiltinType, MethodDescriptorType} {
		typ.Define(Pure(callable))
	}
	for _, typ := range []*Type{FunctionType, MethodDescriptorType, GetSetType} {
		typ.Define(Pure(Members{"__get__": descriptorGetter(Bind)}))
	}
	FunctionType.Define(Pure(Members{
		"__repr__": Method0(func(t *Thread, fn *Function) (Value, error) {
			return NewStr(fmt.Sprintf("<function %s at %#x>", fn.QualName, ID(t, fn))), nil
		}),
		"__code__":        codeAttribute(),
		"__name__":        Field(func(fn *Function) **Str { return &fn.Name }, false),
		"__qualname__":    Field(func(fn *Function) **Str { return &fn.QualName }, false),
		"__module__":      Field(func(fn *Function) *Value { return &fn.Module }, true),
		"__doc__":         Field(func(fn *Function) *Value { return &fn.Doc }, true),
		"__defaults__":    Field(func(fn *Function) **Tuple { return &fn.Defaults }, true),
		"__kwdefaults__":  Field(func(fn *Function) **Dict { return &fn.KwDefaults }, true),
		"__type_params__": Field(func(fn *Function) *Value { return &fn.TypeParams }, false),
		"__annotations__": Accessor(functionAnnotations, func(t *Thread, fn *Function, value Value) error {
			t.Write(fn)
			fn.Annotations = value
			return nil
		}),
		"__builtins__": Getter(func(t *Thread, _ *Function) (Value, error) { return t.Runtime.Builtins, nil }),
		"__globals__":  Getter(func(_ *Thread, fn *Function) (Value, error) { return fn.Globals, nil }),
		"__closure__": Getter(func(_ *Thread, fn *Function) (Value, error) {
			if len(fn.Closure) == 0 {
				return None, nil
			}
			return TupleOf(fn.Closure, func(cell *Cell) Value { return cell }), nil
		}),
	}))
	CellType.Define(Pure(Members{
		"__new__": Constructor(func(t *Thread, _ *Type, args Args) (Value, error) {
			var contents Value
			err := args.Unpack(t, "cell(contents?, /)", &contents)
			return NewCell(t, contents), err
		}),
		"cell_contents": Accessor(cellContents, func(t *Thread, cell *Cell, value Value) error {
			cell.Set(t, value)
			return nil
		}).OnDelete(func(t *Thread, cell Value) error {
			cell.(*Cell).Set(t, nil)
			return nil
		}),
	})).Define(Pure(Comparisons(compareCells)))
	defineMethods()
	defineNatives()
}

// Field exposes a field of a mutable native value. If it is optional, None stands for its zero value.
func Field[T Mutable, F comparable](field func(self T) *F, optional bool) *GetSet {
	var zero F
	get := func(t *Thread, self T) (Value, error) {
		t.Read(self)
		if value := *field(self); value != zero {
			return any(value).(Value), nil
		}
		return None, nil
	}
	return Accessor(get, func(t *Thread, self T, v Value) error {
		value, ok := As[F](v)
		if v == None && optional {
			value = zero
		} else if !ok {
			return TypeError.Errorf("this attribute of a '%s' object cannot be a '%s'", TypeName(self), TypeName(v))
		}
		t.Write(self)
		*field(self) = value
		return nil
	})
}

// functionAnnotations builds the dict on first use, from the flat tuple that def left.
func functionAnnotations(t *Thread, fn *Function) (Value, error) {
	flat, lazy := fn.Annotations.(*Tuple)
	if !lazy && !IsNone(fn.Annotations) {
		return fn.Annotations, nil
	}
	t.Write(fn)
	annotations := NewDict(t)
	for i := 0; lazy && i+1 < len(flat.Items); i += 2 {
		if err := annotations.Set(t, flat.Items[i], flat.Items[i+1]); err != nil {
			return nil, err
		}
	}
	fn.Annotations = annotations
	return annotations, nil
}

// codeAttribute refuses code that expects another number of cells than the function's closure has.
func codeAttribute() *GetSet {
	field := Field(func(fn *Function) *Code { return &fn.Code }, false)
	return Accessor(field.get, func(t *Thread, self, value Value) error {
		if code, ok := value.(Code); ok && HasType(self, FunctionType) {
			if fn := self.(*Function); code.FreeCount() != len(fn.Closure) {
				return ValueError.Errorf("%s() requires a code object with %d free vars, not %d",
					fn.Name, len(fn.Closure), code.FreeCount())
			}
		}
		return field.set(t, self, value)
	})
}

// compareCells orders an empty cell before any other.
func compareCells(t *Thread, op CompareOp, self *Cell, operand Value) (Value, error) {
	other, ok := operand.(*Cell)
	if !ok {
		return NotImplemented, nil
	}
	a, b := self.Get(t), other.Get(t)
	if a == nil || b == nil {
		a, b = Bool(a != nil), Bool(b != nil)
	}
	return Compare(t, op, a, b)
}

func cellContents(t *Thread, cell *Cell) (Value, error) {
	if value := cell.Get(t); value != nil {
		return value, nil
	}
	return nil, ValueError.Errorf("Cell is empty")
}

func defineMethods() {
	forwarded := func(name string) *GetSet {
		return Getter(func(t *Thread, method *BoundMethod) (Value, error) { return GetAttr(t, method.Func, name) })
	}
	MethodType.Define(Pure(Members{
		"__new__": Constructor(func(t *Thread, _ *Type, args Args) (Value, error) {
			method := &BoundMethod{}
			return method, args.Unpack(t, "method(function, instance, /)", &method.Func, &method.Self)
		}),
		"__func__": Getter(func(_ *Thread, method *BoundMethod) (Value, error) { return method.Func, nil }),
		"__self__": Getter(func(_ *Thread, method *BoundMethod) (Value, error) { return method.Self, nil }),
		"__doc__":  forwarded("__doc__"),
		"__getattr__": Method1(func(t *Thread, method *BoundMethod, key Value) (Value, error) {
			name, err := AttrName(key)
			if err != nil {
				return nil, err
			}
			return LoadAttr(t, method.Func, name)
		}),
		"__repr__": Method0(func(t *Thread, method *BoundMethod) (Value, error) {
			name, _ := LookupAttr(t, method.Func, "__qualname__")
			if name == nil {
				name, _ = LookupAttr(t, method.Func, "__name__")
			}
			self, err := Repr(t, method.Self)
			if _, ok := name.(*Str); !ok {
				name = NewStr("?")
			}
			return Text(fmt.Sprintf("<bound method %s of %s>", name, self), err)
		}),
		"__reduce__": Method0(func(t *Thread, method *BoundMethod) (Value, error) {
			name, err := GetAttr(t, method.Func, "__name__")
			return NewTuple(t.Runtime.Builtins.GetStr(t, "getattr"), NewTuple(method.Self, name)), err
		}),
	}))
	for _, typ := range []*Type{MethodType, BuiltinType} {
		typ.Define(Pure(Members{"__eq__": Func2(equalMethods), "__hash__": Func1(hashMethod)}))
	}
}

func equalMethods(t *Thread, a, b Value) (Value, error) {
	x, okX := a.(*BoundMethod)
	y, okY := b.(*BoundMethod)
	if !okX || !okY {
		return compareObjects(t, Eq, a, b)
	}
	equal, err := Equal(t, x.Func, y.Func)
	return verdict(equal && Is(x.Self, y.Self), err)
}

func hashMethod(t *Thread, v Value) (Value, error) {
	if method, ok := v.(*BoundMethod); ok {
		return HashItems(t, method.Func, Int(address(method.Self)))
	}
	return Int(address(v) >> 4), nil
}

// nativeOf returns the function behind a value of a native function's type, and its self or nil.
func nativeOf(v Value) (native *Builtin, self Value) {
	if method, ok := v.(*BoundMethod); ok {
		v, self = method.Func, method.Self
	}
	if native, ok := v.(*Builtin); ok {
		return native, self
	}
	return &Builtin{}, self
}

func defineNatives() {
	text := func(read func(native *Builtin) string) *GetSet {
		return Getter(func(_ *Thread, v Value) (Value, error) {
			if native, _ := nativeOf(v); read(native) != "" {
				return NewStr(read(native)), nil
			}
			return None, nil
		})
	}
	for _, typ := range []*Type{BuiltinType, MethodDescriptorType} {
		typ.Define(Pure(Members{
			"__name__":     text(func(native *Builtin) string { return native.Name }),
			"__qualname__": text((*Builtin).QualName),
			"__doc__":      text(func(native *Builtin) string { return native.Doc }),
			"__repr__":     Func1(showNative),
			"__reduce__":   Func1(reduceNative),
		}))
	}
	BuiltinType.Define(Pure(Members{
		"__module__": text(func(native *Builtin) string { return native.Module }),
		"__self__": Getter(func(_ *Thread, v Value) (Value, error) {
			_, self := nativeOf(v)
			return OrNone(self), nil
		}),
	}))
	MethodDescriptorType.Define(Pure(Members{
		"__objclass__": Getter(func(_ *Thread, native *Builtin) (Value, error) { return native.owner, nil }),
	}))
}

// reduceNative names a function of a module, and finds any other again on its self or its class.
func reduceNative(t *Thread, v Value) (Value, error) {
	native, holder := nativeOf(v)
	if holder == nil && native.owner != nil {
		holder = native.owner
	}
	if holder == nil {
		return GetAttr(t, v, "__qualname__")
	}
	return NewTuple(t.Runtime.Builtins.GetStr(t, "getattr"), NewTuple(holder, NewStr(native.Name))), nil
}

func showNative(t *Thread, v Value) (Value, error) {
	native, self := nativeOf(v)
	switch {
	case self != nil:
		return NewStr(fmt.Sprintf("<built-in method %s of %s object at %#x>", native.Name, TypeName(self), ID(t, self))), nil
	case native.isMethod():
		return NewStr(fmt.Sprintf("<method '%s' of '%s' objects>", native.Name, native.owner.Name)), nil
	}
	return NewStr(fmt.Sprintf("<built-in function %s>", native.Name)), nil
}
