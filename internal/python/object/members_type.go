package object

import (
	"fmt"
	"strings"
)

func init() {
	TypeType.Define(Pure(Members{
		"__new__":  Constructor(newType),
		"__init__": Func(func(*Thread, Args) (Value, error) { return None, nil }),
		"__call__": Method(Instantiate),
		"__repr__": Method0(func(t *Thread, class *Type) (Value, error) {
			return NewStr(fmt.Sprintf("<class '%s'>", class.FullName(t))), nil
		}),
		"__prepare__": ClassMethod(func(t *Thread, _ *Type, _ Args) (Value, error) { return NewDict(t), nil }),
		"__setattr__": Func3(storeObjectAttr),
		"__delattr__": Method1(func(t *Thread, class *Type, name Value) (Value, error) {
			return storeObjectAttr(t, class, name, nil)
		}),
		"__instancecheck__": Method1(func(t *Thread, class *Type, v Value) (Value, error) {
			return verdict(isRealInstance(t, v, class))
		}),
		"__subclasscheck__": Method1(func(t *Thread, class *Type, v Value) (Value, error) {
			return verdict(isRealSubclass(t, v, class))
		}),
		"__dir__": Method0(func(t *Thread, class *Type) (Value, error) { return listNames(t, nil, class) }),
		"mro": Method0(func(t *Thread, class *Type) (Value, error) {
			order, err := class.linearized()
			return Result(NewList(t, classTuple(order).Items), err)
		}),

		"__name__":            nameOfClass(func(class *Type) *string { return &class.Name }),
		"__qualname__":        nameOfClass(func(class *Type) *string { return &class.QualName }),
		"__mro__":             Getter(func(_ *Thread, class *Type) (Value, error) { return classTuple(class.mro), nil }),
		"__bases__":           Accessor(func(_ *Thread, class *Type) (Value, error) { return classTuple(class.bases), nil }, setBases),
		"__base__":            Getter(widestBase),
		"__flags__":           Getter(classFlags),
		"__module__":          ownMember("__module__", func(_ *Thread, class *Type) Value { return NewStr(class.module) }),
		"__doc__":             ownMember("__doc__", func(*Thread, *Type) Value { return None }),
		"__type_params__":     ownMember("__type_params__", func(*Thread, *Type) Value { return EmptyTuple }),
		"__annotations__":     ownMember("__annotations__", newAnnotations),
		"__abstractmethods__": Accessor(ownMember("__abstractmethods__", nil).get, setAbstractMethods),
	}))
	TypeType.Define(Members{"__subclasses__": Method0(listSubclasses).Pure()})
}

func verdict(truth bool, err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return Bool(truth), nil
}

func classTuple(classes []*Type) *Tuple {
	return TupleOf(classes, func(class *Type) Value { return class })
}

func newType(t *Thread, meta *Type, args Args) (Value, error) {
	if len(args.Positional()) != 3 {
		return nil, TypeError.Errorf("type() takes 1 or 3 arguments")
	}
	var (
		name      string
		given     *Tuple
		namespace *Dict
	)
	err := Args{Values: args.Positional()}.Unpack(t, "type.__new__(name, bases, dict, /)", &name, &given, &namespace)
	if err != nil {
		return nil, err
	}
	if !meta.IsSubtype(TypeType) {
		return nil, TypeError.Errorf("type.__new__(%s): %s is not a subtype of type", meta.Name, meta.Name)
	}
	bases, err := classesOf(t, given)
	if err != nil {
		return nil, err
	}
	winner, err := Metaclass(meta, given.Items)
	if err != nil {
		return nil, err
	}
	if winner != meta && winner.Slot(t, SlotNew) != TypeType.Slot(t, SlotNew) {
		return Construct(t, winner, args)
	}

	if strings.Contains(name, "\x00") {
		return nil, ValueError.Errorf("type name must not contain null characters")
	}
	class, err := NewClass(t, winner, name, bases, namespace, Args{args.Keywords(), args.Names})
	if err != nil {
		return nil, err
	}
	return class, nil
}

func nameOfClass(field func(class *Type) *string) *GetSet {
	get := func(t *Thread, class *Type) (Value, error) {
		if !class.IsNative() {
			t.Read(class)
		}
		return NewStr(*field(class)), nil
	}
	return Accessor(get, func(t *Thread, class *Type, value Value) error {
		name, ok := As[*Str](value)
		if !ok || class.IsNative() {
			return TypeError.Errorf("can only assign a string to the name of a class, not '%s'", TypeName(value))
		}
		t.Write(class)
		*field(class) = name.text
		return nil
	})
}

// ownMember is an attribute that a class keeps in its dict and does not inherit.
func ownMember(name string, fallback func(t *Thread, class *Type) Value) *GetSet {
	get := func(t *Thread, class *Type) (Value, error) {
		if value := class.dict.GetStr(t, name); value != nil {
			if _, forInstances := value.(*GetSet); !forInstances {
				return Bind(t, value, nil, class)
			}
		}
		if fallback == nil {
			return nil, NoAttribute(t, class, NewStr(name))
		}
		return fallback(t, class), nil
	}
	return Accessor(get, func(t *Thread, class *Type, value Value) error {
		if class.IsNative() {
			return TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, class.Name)
		}
		class.dict.SetStr(t, name, value)
		return nil
	}).OnDelete(func(t *Thread, v Value) error {
		class := v.(*Type)
		if class.IsNative() || name != "__annotations__" {
			return TypeError.Errorf("cannot delete '%s' attribute of immutable type '%s'", name, class.Name)
		}
		if old, _ := class.dict.Delete(t, NewStr(name)); old == nil {
			return AttributeError.Errorf("%s", name)
		}
		return nil
	})
}

func newAnnotations(t *Thread, class *Type) Value {
	annotations := NewDict(t)
	if !class.IsNative() {
		class.dict.SetStr(t, "__annotations__", annotations)
	}
	return annotations
}

func setAbstractMethods(t *Thread, v, names Value) error {
	class, ok := v.(*Type)
	if !ok || class.IsNative() {
		return wrongSelf(v)
	}
	abstract, err := Truth(t, names)
	t.Write(class)
	class.abstract = abstract
	class.dict.SetStr(t, "__abstractmethods__", names)
	return err
}

func widestBase(_ *Thread, class *Type) (Value, error) {
	for _, base := range class.bases {
		if class.IsNative() || base.native == class.native {
			return base, nil
		}
	}
	return None, nil
}

// classFlags gives the bits of CPython's type flags that Python code tests.
func classFlags(_ *Thread, class *Type) (Value, error) {
	const immutable, heap, inheritable, abstract = 1 << 8, 1 << 9, 1 << 10, 1 << 20
	flags := Int(heap)
	if class.IsNative() {
		flags = immutable
	}
	if !class.final {
		flags |= inheritable
	}
	if class.abstract {
		flags |= abstract
	}
	return flags, nil
}

func listSubclasses(t *Thread, class *Type) (Value, error) {
	class.readSubclasses(t)
	list := NewList(t, nil)
	for _, pointer := range class.subclasses {
		if subclass := pointer.Value(); subclass != nil {
			list.Append(t, subclass)
		}
	}
	return list, nil
}
