package object

// Object is embedded in values that have a class of their own and attributes. A native type that
// embeds it needs no [Instance] for its Python subclasses: its constructor passes the class on.
type Object struct {
	Header
	class *Type
	dict  *Dict
	slots *Dict // the values of __slots__
}

// Attributed is a value that embeds [Object].
type Attributed interface {
	Mutable
	Base() *Object
}

// NewObject returns the embedded part of a new instance of class.
func NewObject(t *Thread, class *Type) Object { return Object{Header: t.Born(), class: class} }

// Type returns the class.
func (o *Object) Type() *Type { return o.class }

// Base gives access to the Object of the value that embeds it.
func (o *Object) Base() *Object { return o }

// Dict returns __dict__, or nil if the class has none.
func (o *Object) Dict() *Dict {
	if o.dict == nil && o.class.hasDict {
		o.dict = o.part()
	}
	return o.dict
}

// Slots returns the values of __slots__ by name, or nil if the class declares none.
func (o *Object) Slots() *Dict {
	if o.slots == nil && o.class.hasSlots {
		o.slots = o.part()
	}
	return o.slots
}

// Parts returns pointers to the dicts of attributes and of slots, which are nil until first needed.
// It is for capture, which rebuilds objects.
func (o *Object) Parts() [2]**Dict { return [2]**Dict{&o.dict, &o.slots} }

// part makes a dict that is as old as the object, however late it is first needed.
func (o *Object) part() *Dict { return &Dict{Header: Header{birth: o.birth}} }

// Instance is an instance of a Python class.
type Instance struct {
	Object
	payload Value
}

// NewInstance returns an instance of class. The payload is the value of its native base, or nil.
func NewInstance(t *Thread, class *Type, payload Value) *Instance {
	return &Instance{NewObject(t, class), payload}
}

// Payload returns the value of the native base, or nil if that is object.
func (i *Instance) Payload() Value { return i.payload }

// Fields makes instances [Stateful].
func (i *Instance) Fields() []any { return []any{&i.payload} }

// Wrap makes a native value an instance of class, which derives from the value's type.
func Wrap(t *Thread, class *Type, native Value) Value {
	if typ := native.Type(); typ == class || !typ.IsNative() || !class.IsSubtype(typ) {
		return native
	}
	return NewInstance(t, class, native)
}

// DictOf returns v's __dict__, or nil.
func DictOf(v Value) *Dict {
	switch v := v.(type) {
	case *Instance:
		return v.Dict()
	case Attributed:
		return v.Base().Dict()
	}
	return nil
}

// Module is a Python module.
type Module struct{ Object }

// NewModule returns an empty module.
func NewModule(t *Thread, name string) *Module {
	module := &Module{NewObject(t, ModuleType)}
	module.Dict().SetStr(t, "__name__", NewStr(name))
	for _, attribute := range []string{"__doc__", "__package__", "__loader__", "__spec__"} {
		module.dict.SetStr(t, attribute, None)
	}
	return module
}

// Name returns __name__, or "?".
func (m *Module) Name(t *Thread) string {
	if name, ok := m.Dict().GetStr(t, "__name__").(*Str); ok {
		return name.text
	}
	return "?"
}

// Define adds a table of members to the module.
func (m *Module) Define(t *Thread, members Members) {
	module := m.Name(t)
	for _, name := range members.names() {
		member := members[name]
		if native, ok := member.(*Builtin); ok && native.Name == "" {
			adopted := *native
			adopted.Name, adopted.Module = name, module
			member = &adopted
		}
		m.Dict().SetStr(t, name, member)
	}
}

// ModuleDef declares a native module, of which each runtime that imports it gets its own.
type ModuleDef struct {
	Name    string
	Members Members                          // shared by runtimes, so immutable values only
	Init    func(t *Thread, m *Module) error // optional: adds what is mutable or costly to build
}

// Fill gives a new module its members.
func (def *ModuleDef) Fill(t *Thread, module *Module) error {
	module.Define(t, def.Members)
	if def.Init == nil {
		return nil
	}
	return def.Init(t, module)
}
