package object

import (
	"slices"
	"strings"
	"sync/atomic"
	"weak"
)

// Type is a Python class: a native one from [NewType], or one made by a class statement.
type Type struct {
	Header
	Name     string
	QualName string

	module     string // of a native type; a class keeps __module__ in its dict
	meta       *Type  // nil for type itself
	bases      []*Type
	mro        []*Type
	native     *Type // the nearest native ancestor, which decides the Go type of instances
	dict       *Dict
	subclasses []weak.Pointer[Type] // of classes only: native types are shared, so they keep no list
	hasDict    bool
	hasSlots   bool
	final      bool
	abstract   bool // it has abstract methods left

	census   *census
	resolved atomic.Pointer[Resolved]
}

func newRootType() *Type {
	root := &Type{Name: "object", QualName: "object", module: "builtins", dict: &Dict{}}
	root.mro, root.native = []*Type{root}, root
	return root
}

// NewType declares a native type, named "module.Name" or just "Name" for a builtin.
// Further bases are for exceptions that belong to two families.
func NewType(name string, base *Type, more ...*Type) *Type {
	typ := &Type{module: "builtins", dict: &Dict{}, hasDict: base.hasDict}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		typ.module, name = name[:dot], name[dot+1:]
	}
	typ.Name, typ.QualName, typ.native = name, name, typ
	typ.bases = append([]*Type{base}, more...)
	typ.mro = linearize(typ, typ.bases)
	return typ
}

// WithDict gives instances a __dict__. Their Go type must embed [Object].
func (typ *Type) WithDict() *Type {
	typ.hasDict = true
	return typ
}

// Final forbids subclasses.
func (typ *Type) Final() *Type {
	typ.final = true
	return typ
}

// Type returns the metaclass.
func (typ *Type) Type() *Type {
	if typ.meta == nil {
		return TypeType
	}
	return typ.meta
}

// IsNative reports whether the type is defined in Go.
func (typ *Type) IsNative() bool { return typ.native == typ }

// Native returns the nearest native type among typ and its ancestors.
func (typ *Type) Native() *Type { return typ.native }

// Bases returns the direct bases. The slice is borrowed.
func (typ *Type) Bases() []*Type { return typ.bases }

// MRO returns the method resolution order. The slice is borrowed.
func (typ *Type) MRO() []*Type { return typ.mro }

// Dict returns the type's own namespace. That of a native type must not be written.
func (typ *Type) Dict() *Dict { return typ.dict }

// IsSubtype reports whether base is in the MRO of typ.
func (typ *Type) IsSubtype(base *Type) bool {
	return typ == base || slices.Contains(typ.mro, base)
}

// HasType reports whether v's type is class or derives from it. It ignores __instancecheck__.
func HasType(v Value, class *Type) bool { return v.Type().IsSubtype(class) }

// Module returns __module__, or "" if that is not a string.
func (typ *Type) Module(t *Thread) string {
	if name, ok := typ.dict.GetStr(t, "__module__").(*Str); ok && !typ.IsNative() {
		return name.text
	}
	return typ.module
}

// FullName is the qualified name, after the module unless that is builtins.
func (typ *Type) FullName(t *Thread) string {
	if module := typ.Module(t); module != "builtins" && module != "" {
		return module + "." + typ.QualName
	}
	return typ.QualName
}

// Lookup finds a name along the MRO without binding it, or returns nil.
func (typ *Type) Lookup(t *Thread, name *Str) Value {
	if typ.IsNative() {
		return lookupIn(nil, typ.mro, name)
	}
	if t.Recorder != nil {
		return lookupIn(t, typ.mro, name)
	}
	resolved := typ.Resolved()
	found, ok := resolved.names[name.text]
	if !ok {
		found = lookupIn(nil, typ.mro, name)
		if resolved.names == nil || len(resolved.names) > maxCachedNames {
			resolved.names = map[string]Value{}
		}
		resolved.names[name.text] = found
	}
	return found
}

// maxCachedNames keeps a program that probes endless names from growing a class without bound.
const maxCachedNames = 4096

func lookupIn(t *Thread, classes []*Type, name *Str) Value {
	for _, class := range classes {
		reader := t
		if class.IsNative() {
			reader = nil // immutable, so there is nothing to guard
		}
		if found := class.dict.Lookup(reader, name); found != nil {
			return found
		}
	}
	return nil
}

// Resolved caches what lookups on a type find. A change to the type or to an ancestor replaces it,
// so its address serves inline caches as the type's version.
type Resolved struct {
	slots [slotCount]Value
	names map[string]Value
}

// Resolved returns the current cache.
func (typ *Type) Resolved() *Resolved {
	if resolved := typ.resolved.Load(); resolved != nil {
		return resolved
	}
	return typ.resolve()
}

func (typ *Type) resolve() *Resolved {
	resolved := &Resolved{}
	for slot, name := range slotNames {
		resolved.slots[slot] = lookupIn(nil, typ.mro, name)
	}
	typ.resolved.Store(resolved)
	return resolved
}

func (typ *Type) invalidate() {
	typ.resolved.Store(nil)
	for _, pointer := range typ.subclasses {
		if subclass := pointer.Value(); subclass != nil {
			subclass.invalidate()
		}
	}
}

// linearize returns the C3 order of a class with these bases, or nil if there is none.
func linearize(typ *Type, bases []*Type) []*Type {
	var pending [][]*Type
	for _, base := range bases {
		pending = append(pending, base.mro)
	}
	pending = append(pending, bases)

	order := []*Type{typ}
	for {
		pending = slices.DeleteFunc(pending, func(list []*Type) bool { return len(list) == 0 })
		if len(pending) == 0 {
			return order
		}
		next := firstFreeHead(pending)
		if next == nil {
			return nil
		}
		order = append(order, next)
		for i, list := range pending {
			if list[0] == next {
				pending[i] = list[1:]
			}
		}
	}
}

func firstFreeHead(lists [][]*Type) *Type {
	for _, list := range lists {
		inTail := func(other []*Type) bool { return slices.Contains(other[1:], list[0]) }
		if !slices.ContainsFunc(lists, inTail) {
			return list[0]
		}
	}
	return nil
}
