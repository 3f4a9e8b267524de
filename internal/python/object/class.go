package object

import (
	"fmt"
	"slices"
	"strings"
	"weak"

	"github.com/magneto/magneto/internal/python/text"
)

// NewClass is type.__new__: it makes the class that a class statement describes.
// The keywords go to __init_subclass__.
func NewClass(t *Thread, meta *Type, name string, bases []*Type, namespace *Dict, keywords Args) (*Type, error) {
	if len(bases) == 0 {
		bases = []*Type{ObjectType}
	}
	class := &Type{Header: t.Born(), Name: name, QualName: name, dict: namespace.Copy(t)}
	if meta != TypeType {
		class.meta = meta
	}
	if err := class.inherit(bases); err != nil {
		return nil, err
	}
	if err := class.completeNamespace(t); err != nil {
		return nil, err
	}
	class.dict.class = class
	class.joinBases()
	if err := class.applyCustomOrder(t); err != nil {
		return nil, err
	}
	if err := class.announce(t, keywords); err != nil {
		return nil, err
	}
	return class, nil
}

// Metaclass returns the most derived of meta and the metaclasses of the bases.
func Metaclass(meta *Type, bases []Value) (*Type, error) {
	for _, base := range bases {
		switch other := base.Type(); {
		case other.IsSubtype(meta):
			meta = other
		case !meta.IsSubtype(other):
			return nil, TypeError.Errorf("metaclass conflict: the metaclass of a derived class must be a " +
				"(non-strict) subclass of the metaclasses of all its bases")
		}
	}
	return meta, nil
}

// layout is the native type whose constructor makes the instances of typ.
func (typ *Type) layout() *Type {
	for _, ancestor := range typ.native.mro {
		if ancestor.dict.Lookup(nil, slotNames[SlotNew]) != nil {
			return ancestor
		}
	}
	return ObjectType
}

func (typ *Type) inherit(bases []*Type) error {
	widest := bases[0]
	for i, base := range bases {
		switch {
		case base.final:
			return TypeError.Errorf("type '%s' is not an acceptable base type", base.Name)
		case slices.Contains(bases[:i], base):
			return TypeError.Errorf("duplicate base class %s", base.Name)
		case widest.layout().IsSubtype(base.layout()):
		case base.layout().IsSubtype(widest.layout()):
			widest = base
		default:
			return TypeError.Errorf("multiple bases have instance lay-out conflict")
		}
		typ.hasDict = typ.hasDict || base.hasDict
		typ.hasSlots = typ.hasSlots || base.hasSlots
	}
	typ.bases, typ.native = bases, widest.native
	order, err := typ.linearized()
	typ.mro = order
	return err
}

func (typ *Type) addSubclass(subclass *Type) {
	if len(typ.subclasses) == cap(typ.subclasses) {
		collected := func(pointer weak.Pointer[Type]) bool { return pointer.Value() == nil }
		typ.subclasses = slices.DeleteFunc(typ.subclasses, collected)
	}
	typ.subclasses = append(typ.subclasses, weak.Make(subclass))
	typ.census.add()
}

// completeNamespace applies the rules for the special names of a class body.
func (typ *Type) completeNamespace(t *Thread) error {
	dict := typ.dict
	take := func(name string) Value {
		value, _ := dict.Delete(t, NewStr(name)) // a str cannot fail to hash
		return value
	}
	qualName, classCell := take("__qualname__"), take("__classcell__")
	if name, ok := As[*Str](qualName); ok {
		typ.QualName = name.text
	} else if qualName != nil {
		return TypeError.Errorf("type __qualname__ must be a str, not %s", TypeName(qualName))
	}
	if cell, ok := classCell.(*Cell); ok {
		cell.Set(t, typ)
	} else if classCell != nil {
		return TypeError.Errorf("__classcell__ must be a nonlocal cell, not %s", Describe(t, classCell.Type()))
	}
	if fn, ok := dict.GetStr(t, "__new__").(*Function); ok {
		dict.SetStr(t, "__new__", &StaticMethod{NewObject(t, StaticMethodType), fn})
	}
	for _, name := range []string{"__init_subclass__", "__class_getitem__"} {
		if fn, ok := dict.GetStr(t, name).(*Function); ok {
			dict.SetStr(t, name, newClassMethod(t, fn))
		}
	}
	if err := typ.declareSlots(t); err != nil {
		return err
	}
	if dict.GetStr(t, "__module__") == nil && t.Runtime.Globals != nil {
		if module := t.Runtime.Globals(t).GetStr(t, "__name__"); module != nil {
			dict.SetStr(t, "__module__", module)
		}
	}
	if dict.GetStr(t, "__doc__") == nil {
		dict.SetStr(t, "__doc__", None)
	}
	if dict.GetStr(t, "__eq__") != nil && dict.GetStr(t, "__hash__") == nil {
		dict.SetStr(t, "__hash__", None)
	}
	return nil
}

func (typ *Type) declareSlots(t *Thread) error {
	declared := typ.dict.GetStr(t, "__slots__")
	if declared == nil {
		typ.hasDict = true
		return nil
	}
	if _, single := As[*Str](declared); single {
		declared = NewTuple(declared)
	}
	return Each(t, declared, func(item Value) error {
		name, ok := As[*Str](item)
		switch {
		case !ok:
			return TypeError.Errorf("__slots__ items must be strings, not '%s'", TypeName(item))
		case !text.IsIdentifier(name.text):
			return TypeError.Errorf("__slots__ must be identifiers")
		case name.text == "__dict__":
			typ.hasDict = true
		case name.text == "__weakref__":
		case typ.dict.Lookup(t, name) != nil:
			return ValueError.Errorf("'%s' in __slots__ conflicts with class variable", name)
		default:
			if strings.HasPrefix(name.text, "__") && !strings.HasSuffix(name.text, "__") {
				name = NewStr("_" + strings.TrimLeft(typ.Name, "_") + name.text)
			}
			typ.hasSlots = true
			typ.dict.Store(t, name, &SlotMember{name, typ})
		}
		return nil
	})
}

// announce tells the members of a new class their names, and its parent that it exists.
func (typ *Type) announce(t *Thread, keywords Args) error {
	for name, member := range typ.dict.Copy(t).All(t) {
		if _, plain := member.(*Function); plain {
			continue
		}
		if _, err := CallSpecial(t, member, "__set_name__", typ, name); err != nil {
			note := fmt.Sprintf("Error calling __set_name__ on '%s' instance %s in '%s'",
				TypeName(member), Describe(t, name), typ.Name)
			_, _ = addNote(t, AsException(t, err), NewStr(note)) // the error matters more than its note
			return err
		}
	}
	hook := typ.LookupAfter(t, typ, NewStr("__init_subclass__"))
	if hook == nil {
		return nil
	}
	hook, err := Bind(t, hook, nil, typ)
	if err == nil {
		_, err = CallArgs(t, hook, keywords)
	}
	return err
}

// LookupAfter finds a name in the part of typ's MRO that follows an ancestor, as super does.
func (typ *Type) LookupAfter(t *Thread, ancestor *Type, name *Str) Value {
	return lookupIn(t, typ.mro[slices.Index(typ.mro, ancestor)+1:], name)
}
