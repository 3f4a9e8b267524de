package vm

import (
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

var superType = object.NewType("super", object.ObjectType)

func init() {
	handle(map[compile.Opcode]handler{
		compile.LoadBuildClass: func(m *machine, f *Frame, _ int) error {
			return f.give(object.OrNone(m.t.Runtime.Builtins.GetStr(m.t, "__build_class__")), nil)
		},
	})
	superType.Define(object.Pure(object.Members{
		"__new__":          object.Constructor(newSuper),
		"__getattribute__": object.AttributeFinder(superAttr),
		"__self__":         object.Getter(func(_ *thread, s *super) (value, error) { return s.self, nil }),
		"__thisclass__":    object.Getter(func(_ *thread, s *super) (value, error) { return s.class, nil }),
		"__repr__": object.Method0(func(_ *thread, s *super) (value, error) {
			return object.NewStr(fmt.Sprintf("<super: <class '%s'>, <%s object>>", s.class.Name, s.start.Name)), nil
		}),
	}))
}

// buildClass is __build_class__, which runs a class statement.
func buildClass(t *thread, args object.Args) (value, error) {
	var (
		body       *object.Function
		name, meta value
		written    []value
		keywords   *object.Dict
	)
	err := args.Unpack(t, "__build_class__(func, name, /, *bases, metaclass?, **keywords)",
		&body, &name, &written, &meta, &keywords)
	if err != nil {
		return nil, err
	}
	original := object.NewTuple(slices.Clone(written)...)
	bases, err := resolveBases(t, original)
	if err != nil {
		return nil, err
	}
	if meta == nil {
		meta = object.TypeType
	}
	if class, ok := meta.(*object.Type); ok {
		if meta, err = object.Metaclass(class, bases.Items); err != nil {
			return nil, err
		}
	}
	namespace, err := prepareNamespace(t, meta, name, bases, keywords)
	if err == nil {
		_, err = execBody(t, body, namespace)
	}
	if err == nil && !slices.Equal(bases.Items, original.Items) {
		err = object.SetItem(t, namespace, object.NewStr("__orig_bases__"), original)
	}
	if err != nil {
		return nil, err
	}
	cell, _ := lookupKey(t, namespace, object.NewStr("__classcell__")) // a namespace may refuse any key
	class, err := callWith(t, meta, keywords, name, bases, namespace)
	if err != nil {
		return nil, err
	}
	return class, checkClassCell(t, cell, name, class)
}

// checkClassCell refuses a metaclass that kept type.__new__ from telling the methods their class.
func checkClassCell(t *thread, v, name, class value) error {
	cell, ok := v.(*object.Cell)
	if _, isClass := class.(*object.Type); !ok || !isClass || cell.Get(t) == class {
		return nil
	}
	what := fmt.Sprintf("defining %s as %s", object.Describe(t, name), object.Describe(t, class))
	if cell.Get(t) == nil {
		return object.RuntimeError.Errorf("__class__ not set %s. Was __classcell__ propagated to type.__new__?", what)
	}
	return object.TypeError.Errorf("__class__ set to %s %s", object.Describe(t, cell.Get(t)), what)
}

func callWith(t *thread, fn value, keywords *object.Dict, positional ...value) (value, error) {
	args, err := object.ArgsFrom(t, positional, keywords)
	if err != nil {
		return nil, err
	}
	return object.CallArgs(t, fn, args)
}

func prepareNamespace(t *thread, meta, name, bases value, keywords *object.Dict) (value, error) {
	prepare, err := object.LookupAttr(t, meta, "__prepare__")
	if prepare == nil {
		return object.NewDict(t), err
	}
	namespace, err := callWith(t, prepare, keywords, name, bases)
	if err == nil && namespace.Type().Slot(t, object.SlotGetItem) == nil {
		return nil, object.TypeError.Errorf("__prepare__() must return a mapping, not %s", object.TypeName(namespace))
	}
	return namespace, err
}

// resolveBases replaces what is not a class, such as Generic[T], by its __mro_entries__.
func resolveBases(t *thread, written *object.Tuple) (*object.Tuple, error) {
	var bases []value
	for _, base := range written.Items {
		if _, isClass := base.(*object.Type); isClass {
			bases = append(bases, base)
			continue
		}
		method, err := object.LookupAttr(t, base, "__mro_entries__")
		var entries value = object.NewTuple(base)
		if method != nil {
			entries, err = object.Call(t, method, written)
		}
		if err != nil {
			return nil, err
		}
		tuple, ok := object.As[*object.Tuple](entries)
		if !ok {
			return nil, object.TypeError.Errorf("__mro_entries__ must return a tuple")
		}
		bases = append(bases, tuple.Items...)
	}
	return object.NewTuple(bases...), nil
}

// super finds attributes of self in the part of start's MRO that follows class.
type super struct {
	class, start *object.Type
	self         value
}

func (*super) Type() *object.Type { return superType }

func (s *super) Fields() []any { return []any{&s.class, &s.start, &s.self} }

func newSuper(t *thread, _ *object.Type, args object.Args) (value, error) {
	s := &super{}
	var err error
	switch given := args.Values; {
	case len(given) == 0:
		err = s.readFrame(t, machineOf(t).frame)
	case len(given) > 2:
		err = object.TypeError.Errorf("super() expected at most 2 arguments, got %d", len(given))
	case !object.HasType(given[0], object.TypeType):
		err = object.TypeError.Errorf("super() argument 1 must be a type, not %s", object.TypeName(given[0]))
	default:
		err = args.Unpack(t, "super(type, obj, /)", &s.class, &s.self)
	}
	if err == nil {
		err = s.findStart(t)
	}
	return object.Result(s, err)
}

// findStart takes self as a subclass, as an instance, or as a proxy for one.
func (s *super) findStart(t *thread) error {
	class, isClass := s.self.(*object.Type)
	if isClass && class.IsSubtype(s.class) {
		s.start = class
		return nil
	} else if s.start = s.self.Type(); s.start.IsSubtype(s.class) {
		return nil
	}
	claimed, err := object.LookupAttr(t, s.self, "__class__")
	if start, ok := claimed.(*object.Type); err != nil || ok && start.IsSubtype(s.class) {
		s.start = start
		return err
	}
	what := "instance of " + s.start.Name
	if isClass {
		what = "type " + class.Name
	}
	return object.TypeError.Errorf(
		"super(type, obj): obj (%s) is not an instance or subtype of type (%s).", what, s.class.Name)
}

// readFrame finds the arguments that super() leaves out.
func (s *super) readFrame(t *thread, f *Frame) error {
	if f == nil || f.code.ArgCount == 0 {
		return object.RuntimeError.Errorf("super(): no arguments")
	}
	if s.self = f.variable(t, 0); s.self == nil {
		return object.RuntimeError.Errorf("super(): arg[0] deleted")
	}
	for slot := f.code.FirstFree(); slot < len(f.code.Locals); slot++ {
		if f.code.Locals[slot].Name == "__class__" {
			if s.class, _ = f.variable(t, slot).(*object.Type); s.class == nil {
				return object.RuntimeError.Errorf("super(): empty __class__ cell")
			}
			return nil
		}
	}
	return object.RuntimeError.Errorf("super(): __class__ cell not found")
}

func superAttr(t *thread, v value, name *object.Str) (value, error) {
	s, ok := object.As[*super](v)
	if !ok || name.String() == "__class__" {
		return object.GenericAttr(t, v, name)
	}
	member := s.start.LookupAfter(t, s.class, name)
	switch {
	case member == nil:
		return object.GenericAttr(t, v, name)
	case s.self == value(s.start):
		return object.Bind(t, member, nil, s.start)
	}
	return object.Bind(t, member, s.self, s.start)
}
