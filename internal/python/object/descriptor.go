package object

import "fmt"

// The types of the descriptors that Python programs make.
var (
	PropertyType     = NewType("property", ObjectType).WithDict()
	ClassMethodType  = NewType("classmethod", ObjectType).WithDict()
	StaticMethodType = NewType("staticmethod", ObjectType).WithDict()
	SlotMemberType   = NewType("member_descriptor", ObjectType).Final()
)

// Property is a property. A function that it lacks is nil.
type Property struct {
	Object
	Get, Set, Delete Value
	doc, name        Value
	borrowsDoc       bool // from the getter
}

// ClassMethodValue is a classmethod.
type ClassMethodValue struct {
	Object
	Func Value
}

// StaticMethod is a staticmethod.
type StaticMethod struct {
	Object
	Func Value
}

// SlotMember is the descriptor for one name in __slots__.
type SlotMember struct {
	Name  *Str
	owner *Type
}

// Type is member_descriptor.
func (*SlotMember) Type() *Type { return SlotMemberType }

func newClassMethod(t *Thread, fn Value) *ClassMethodValue {
	return &ClassMethodValue{NewObject(t, ClassMethodType), fn}
}

// descriptorGetter makes a __get__ from a function that takes nil for access through the class.
func descriptorGetter[T any](get func(t *Thread, descriptor T, self Value, class *Type) (Value, error)) *Builtin {
	return Method(func(t *Thread, descriptor T, args Args) (Value, error) {
		if len(args.Values) == 0 || len(args.Values) > 2 || len(args.Names) > 0 {
			return nil, TypeError.Errorf("__get__() takes 1 or 2 positional arguments")
		}
		self := args.Values[0]
		class, ok := args.Values[len(args.Values)-1].(*Type)
		if !ok || len(args.Values) == 1 {
			class = self.Type()
		}
		if self == None {
			self = nil
		}
		return get(t, descriptor, self, class)
	})
}

// descriptorSetters makes __set__ and __delete__ from a function that takes nil for deletion.
func descriptorSetters[T any](set func(descriptor T, t *Thread, self, value Value) error) Members {
	store := func(t *Thread, descriptor T, self, value Value) (Value, error) {
		if err := set(descriptor, t, self, value); err != nil {
			return nil, err
		}
		return None, nil
	}
	return Pure(Members{
		"__set__": Method2(store),
		"__delete__": Method1(func(t *Thread, descriptor T, self Value) (Value, error) {
			return store(t, descriptor, self, nil)
		}),
	})
}

func init() {
	GetSetType.Define(descriptorSetters((*GetSet).Set)).Define(Pure(Members{
		"__name__": Getter(func(_ *Thread, g *GetSet) (Value, error) { return NewStr(g.Name), nil }),
		"__repr__": Method0(func(_ *Thread, g *GetSet) (Value, error) {
			return NewStr(fmt.Sprintf("<attribute '%s' of '%s' objects>", g.Name, g.owner.Name)), nil
		}),
	}))
	SlotMemberType.Define(descriptorSetters((*SlotMember).store)).Define(Pure(Members{
		"__get__":  descriptorGetter(loadSlotMember),
		"__name__": Getter(func(_ *Thread, m *SlotMember) (Value, error) { return m.Name, nil }),
		"__repr__": Method0(func(_ *Thread, m *SlotMember) (Value, error) {
			return NewStr(fmt.Sprintf("<member '%s' of '%s' objects>", m.Name, m.owner.Name)), nil
		}),
	}))
	defineProperty()

	ClassMethodType.Define(wrapperMembers(func(m *ClassMethodValue) *Value { return &m.Func })).Define(Pure(Members{
		"__new__": Constructor(func(t *Thread, class *Type, _ Args) (Value, error) {
			return &ClassMethodValue{NewObject(t, class), None}, nil
		}),
		"__get__": descriptorGetter(func(_ *Thread, m *ClassMethodValue, _ Value, class *Type) (Value, error) {
			return &BoundMethod{m.Func, class}, nil
		}),
	}))
	StaticMethodType.Define(wrapperMembers(func(m *StaticMethod) *Value { return &m.Func })).Define(Pure(Members{
		"__new__": Constructor(func(t *Thread, class *Type, _ Args) (Value, error) {
			return &StaticMethod{NewObject(t, class), None}, nil
		}),
		"__get__": descriptorGetter(func(_ *Thread, m *StaticMethod, _ Value, _ *Type) (Value, error) {
			return m.Func, nil
		}),
		"__call__": Method(func(t *Thread, m *StaticMethod, args Args) (Value, error) {
			return CallArgs(t, m.Func, args)
		}),
	}))
}

// wrapperMembers are those that classmethod and staticmethod share.
func wrapperMembers[T Mutable](function func(wrapper T) *Value) Members {
	wrapped := Getter(func(_ *Thread, wrapper T) (Value, error) { return *function(wrapper), nil })
	members := Members{
		"__func__":    wrapped,
		"__wrapped__": wrapped,
		"__init__": Method1(func(t *Thread, wrapper T, fn Value) (Value, error) {
			t.Write(wrapper)
			*function(wrapper) = fn
			return None, copyNames(t, wrapper, fn)
		}),
		"__repr__": Method0(func(t *Thread, wrapper T) (Value, error) {
			inner, err := Repr(t, *function(wrapper))
			return Text(fmt.Sprintf("<%s(%s)>", TypeName(wrapper), inner), err)
		}),
		"__isabstractmethod__": Getter(func(t *Thread, wrapper T) (Value, error) {
			return anyAbstract(t, *function(wrapper))
		}),
	}
	return Pure(members)
}

func copyNames(t *Thread, wrapper, fn Value) error {
	for _, name := range []string{"__module__", "__name__", "__qualname__", "__doc__"} {
		value, err := LookupAttr(t, fn, name)
		if err != nil {
			return err
		}
		if value != nil {
			DictOf(wrapper).SetStr(t, name, value)
		}
	}
	return nil
}

func anyAbstract(t *Thread, functions ...Value) (Value, error) {
	for _, fn := range functions {
		flag, err := LookupAttr(t, OrNone(fn), "__isabstractmethod__")
		if flag != nil {
			var abstract bool
			if abstract, err = Truth(t, flag); abstract {
				return True, nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return False, nil
}

func (m *SlotMember) values(self Value) (*Dict, error) {
	if attributed, ok := self.(Attributed); ok && HasType(self, m.owner) {
		return attributed.Base().Slots(), nil
	}
	return nil, wrongSelf(self)
}

func loadSlotMember(t *Thread, m *SlotMember, self Value, _ *Type) (Value, error) {
	if self == nil {
		return m, nil
	}
	values, err := m.values(self)
	if err != nil {
		return nil, err
	}
	if value := values.Lookup(t, m.Name); value != nil {
		return value, nil
	}
	return nil, NoAttribute(t, self, m.Name)
}

func (m *SlotMember) store(t *Thread, self, value Value) error {
	values, err := m.values(self)
	if err != nil {
		return err
	}
	if value != nil {
		values.Store(t, m.Name, value)
	} else if old, _ := values.Delete(t, m.Name); old == nil {
		return AttributeError.Errorf("%s", m.Name)
	}
	return nil
}
