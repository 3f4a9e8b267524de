package object

import (
	"fmt"
	"slices"
	"strings"
)

func init() {
	ObjectType.Define(Pure(Comparisons(compareObjects)))
	ObjectType.Define(Pure(Members{
		"__doc__":  None,
		"__new__":  Method(newPlainObject).Static(),
		"__init__": Method(initPlainObject),
		"__repr__": Func1(func(t *Thread, v Value) (Value, error) {
			return NewStr(fmt.Sprintf("<%s object at %#x>", v.Type().FullName(t), ID(t, v))), nil
		}),
		"__str__":     Func1(func(t *Thread, v Value) (Value, error) { return Text(Repr(t, v)) }),
		"__format__":  Func2(formatObject),
		"__setattr__": Func3(storeObjectAttr),
		"__delattr__": Func2(func(t *Thread, v, name Value) (Value, error) { return storeObjectAttr(t, v, name, nil) }),
		"__dir__":     Func1(func(t *Thread, v Value) (Value, error) { return listNames(t, DictOf(v), v.Type()) }),
		"__class__":   Accessor(func(_ *Thread, v Value) (Value, error) { return v.Type(), nil }, setClass),
		"__dict__":    Accessor(getDict, setDict).OnDelete(func(t *Thread, v Value) error { return setDict(t, v, NewDict(t)) }),

		"__getstate__":  Func1(getState),
		"__reduce__":    Func1(reduceObject),
		"__reduce_ex__": Func2(reduceWithProtocol),

		"__init_subclass__": ClassMethod(func(_ *Thread, class *Type, args Args) (Value, error) {
			if len(args.Values) > 0 {
				return nil, TypeError.Errorf("%s.__init_subclass__() takes no keyword arguments", class.QualName)
			}
			return None, nil
		}),
		"__subclasshook__": ClassMethod(func(*Thread, *Type, Args) (Value, error) { return NotImplemented, nil }),
	}))
	ModuleType.Define(Pure(Members{
		"__new__": Constructor(func(t *Thread, class *Type, _ Args) (Value, error) {
			return &Module{NewObject(t, class)}, nil
		}),
		"__init__": Method(initModule),
		"__repr__": Method0(showModule),
		"__dir__":  Method0(listModule),
	}))
}

func newPlainObject(t *Thread, class *Type, args Args) (Value, error) {
	switch {
	case class.IsNative() && class != ObjectType:
		return nil, TypeError.Errorf("cannot create '%s' instances", class.FullName(t))
	case class.native != ObjectType && class.layout() != ObjectType:
		return nil, TypeError.Errorf("object.__new__(%s) is not safe, use %s.__new__()", class.Name, class.native.Name)
	case class.abstract:
		return nil, abstractError(t, class)
	case len(args.Values) == 0:
	case !IsDefault(class.Slot(t, SlotNew)):
		return nil, TypeError.Errorf("object.__new__() takes exactly one argument (the type to instantiate)")
	case IsDefault(class.Slot(t, SlotInit)):
		return nil, TypeError.Errorf("%s() takes no arguments", class.Name)
	}
	if !class.hasDict {
		return NewInstance(t, class, nil), nil
	}
	// Nearly every instance gets attributes at once, and one allocation is much cheaper than three.
	whole := &struct {
		instance Instance
		dict     Dict
		entries  [smallDict / 2]entry
	}{}
	whole.instance.Header, whole.instance.class, whole.instance.dict = t.Born(), class, &whole.dict
	whole.dict.Header, whole.dict.entries = t.Born(), whole.entries[:0]
	return &whole.instance, nil
}

func abstractError(t *Thread, class *Type) error {
	methods, err := Collect(t, OrNone(class.dict.GetStr(t, "__abstractmethods__")))
	if err != nil {
		return err
	}
	var names []string
	for _, method := range methods {
		names = append(names, Describe(t, method))
	}
	slices.Sort(names)
	return TypeError.Errorf("Can't instantiate abstract class %s without an implementation for abstract method%s %s",
		class.Name, Plural(len(names)), strings.Join(names, ", "))
}

func initPlainObject(t *Thread, self Value, args Args) (Value, error) {
	class := self.Type()
	switch {
	case len(args.Values) == 0:
		return None, nil
	case !IsDefault(class.Slot(t, SlotInit)):
		class = ObjectType
	case !IsDefault(class.Slot(t, SlotNew)):
		return None, nil
	}
	return nil, TypeError.Errorf("%s.__init__() takes exactly one argument (the instance to initialize)", class.Name)
}

func compareObjects(t *Thread, op CompareOp, self, other Value) (Value, error) {
	if op == Eq && Is(self, other) {
		return True, nil
	}
	if op != Ne {
		return NotImplemented, nil
	}
	equal, err := callSlot1(t, self.Type().Slot(t, slotCompare+Slot(Eq)), self, other)
	if err != nil || equal == NotImplemented {
		return equal, err
	}
	truth, err := Truth(t, equal)
	return verdict(!truth, err)
}

func formatObject(t *Thread, v, spec Value) (Value, error) {
	if text, ok := As[*Str](spec); !ok || text.length > 0 {
		return nil, TypeError.Errorf("unsupported format string passed to %s.__format__", TypeName(v))
	}
	return Text(ToStr(t, v))
}

func storeObjectAttr(t *Thread, v, key, value Value) (Value, error) {
	name, err := AttrName(key)
	if class, ok := v.(*Type); ok && class.IsNative() {
		err = TypeError.Errorf("cannot set %s attribute of immutable type '%s'", Describe(t, key), class.Name)
	}
	if err == nil {
		err = GenericStoreAttr(t, v, name, value)
	}
	if err != nil {
		return nil, err
	}
	return None, nil
}

// listNames returns the keys of own, which may be nil, and the members of class.
func listNames(t *Thread, own *Dict, class *Type) (Value, error) {
	names := NewDict(t)
	if own != nil {
		names.Assign(t, own)
	}
	for _, ancestor := range class.mro {
		if _, err := names.Update(t, ancestor.dict); err != nil {
			return nil, err
		}
	}
	return NewList(t, names.Keys(t)), nil
}

func setClass(t *Thread, v, value Value) error {
	class, ok := value.(*Type)
	if !ok {
		return TypeError.Errorf("__class__ must be set to a class, not '%s' object", TypeName(value))
	}
	self, ok := v.(Attributed)
	if !ok || class.layout() != v.Type().layout() || class.IsNative() && class != ModuleType {
		return TypeError.Errorf("__class__ assignment: '%s' object layout differs from '%s'", class.Name, TypeName(v))
	}
	t.reshape(self).class = class
	return nil
}

// reshape comes before a change of an object's class or dict, which capture takes to be fixed.
func (t *Thread) reshape(v Attributed) *Object {
	if !t.IsNew(v) {
		t.BreakFor(ChangingClass, "assignment to __class__ or __dict__")
	}
	v.Stamp().version++
	return v.Base()
}

func getDict(t *Thread, v Value) (Value, error) {
	if dict := DictOf(v); dict != nil {
		return dict, nil
	}
	return nil, NoAttribute(t, v, NewStr("__dict__"))
}

func setDict(t *Thread, v, value Value) error {
	if _, err := getDict(t, v); err != nil {
		return err
	}
	dict, ok := As[*Dict](value)
	if !ok {
		return TypeError.Errorf("__dict__ must be set to a dictionary, not a '%s'", TypeName(value))
	}
	t.reshape(v.(Attributed)).dict = dict
	return nil
}

func initModule(t *Thread, module *Module, args Args) (Value, error) {
	name, doc := "", None
	if err := args.Unpack(t, "module(name, doc?)", &name, &doc); err != nil {
		return nil, err
	}
	_, err := module.Dict().Update(t, NewModule(t, name).dict)
	module.dict.SetStr(t, "__doc__", doc)
	return None, err
}

func showModule(t *Thread, module *Module) (Value, error) {
	origin := "(built-in)"
	if file, ok := module.Dict().GetStr(t, "__file__").(*Str); ok {
		origin = "from " + Describe(t, file)
	}
	return NewStr(fmt.Sprintf("<module '%s' %s>", module.Name(t), origin)), nil
}

func listModule(t *Thread, module *Module) (Value, error) {
	if custom := module.Dict().GetStr(t, "__dir__"); custom != nil {
		return Call(t, custom)
	}
	return NewList(t, module.dict.Keys(t)), nil
}
