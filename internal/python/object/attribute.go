package object

// GetAttr is v.name.
func GetAttr(t *Thread, v Value, name string) (Value, error) { return LoadAttr(t, v, NewStr(name)) }

// LoadAttr is GetAttr for a name that is already a str.
func LoadAttr(t *Thread, v Value, name *Str) (Value, error) {
	found, err := findAttr(t, v, name)
	if found == nil && err == nil {
		return nil, NoAttribute(t, v, name)
	}
	return found, err
}

// LookupAttr is getattr with a default: it returns nil, nil in place of an AttributeError.
func LookupAttr(t *Thread, v Value, name string) (Value, error) {
	found, err := findAttr(t, v, NewStr(name))
	if err != nil && Matches(err, AttributeError) {
		return nil, nil
	}
	return found, err
}

func findAttr(t *Thread, v Value, name *Str) (found Value, err error) {
	typ := v.Type()
	hook := typ.Slot(t, SlotGetAttribute)
	if native, ok := hook.(*Builtin); ok && native.find != nil {
		found, err = native.find(t, v, name)
	} else {
		found, err = callSlot1(t, hook, v, name)
	}
	if found != nil || err != nil && !Matches(err, AttributeError) {
		return found, err
	}
	if fallback := typ.Slot(t, SlotGetAttr); fallback != nil {
		return callSlot1(t, fallback, v, name)
	}
	return nil, err
}

// NoAttribute is the error for a missing attribute.
func NoAttribute(t *Thread, v Value, name *Str) error {
	var failure *Exception
	switch v := v.(type) {
	case *Type:
		failure = AttributeError.Newf("type object '%s' has no attribute '%s'", v.Name, name)
	case *Module:
		failure = AttributeError.Newf("module '%s' has no attribute '%s'", v.Name(t), name)
	default:
		failure = AttributeError.Newf("'%s' object has no attribute '%s'", TypeName(v), name)
	}
	return failure.With("name", name).With("obj", v)
}

// AttributeFinder makes a __getattribute__ from a function that returns nil for a missing name.
func AttributeFinder(find func(t *Thread, self Value, name *Str) (Value, error)) *Builtin {
	method := Func2(func(t *Thread, self, key Value) (Value, error) {
		name, err := AttrName(key)
		if err != nil {
			return nil, err
		}
		found, err := find(t, self, name)
		if found == nil && err == nil {
			return nil, NoAttribute(t, self, name)
		}
		return found, err
	})
	method.find = find
	return method
}

// AttrName checks that an attribute's name is a str.
func AttrName(v Value) (*Str, error) {
	if name, ok := As[*Str](v); ok {
		return name, nil
	}
	return nil, TypeError.Errorf("attribute name must be string, not '%s'", TypeName(v))
}

// GenericAttr is object.__getattribute__, but returns nil, nil for a missing name.
func GenericAttr(t *Thread, v Value, name *Str) (Value, error) {
	typ := v.Type()
	member := typ.Lookup(t, name)
	if member == nil || !IsDataDescriptor(t, member) || !IsDescriptor(t, member) {
		if dict := DictOf(v); dict != nil {
			if own := dict.Lookup(t, name); own != nil {
				return own, nil
			}
		}
	}
	if member == nil {
		return nil, nil
	}
	return Bind(t, member, v, typ)
}

// classAttr is type.__getattribute__.
func classAttr(t *Thread, v Value, name *Str) (Value, error) {
	class, ok := v.(*Type)
	if !ok {
		return nil, wrongSelf(v)
	}
	meta := class.Type()
	inherited := meta.Lookup(t, name)
	if inherited == nil || !IsDataDescriptor(t, inherited) || !IsDescriptor(t, inherited) {
		if own := class.Lookup(t, name); own != nil {
			return Bind(t, own, nil, class)
		}
	}
	if inherited == nil {
		return nil, nil
	}
	return Bind(t, inherited, class, meta)
}

// moduleAttr falls back on the module's own __getattr__ function.
func moduleAttr(t *Thread, v Value, name *Str) (Value, error) {
	found, err := GenericAttr(t, v, name)
	if dict := DictOf(v); found == nil && err == nil && dict != nil {
		if fallback := dict.Lookup(t, slotNames[SlotGetAttr]); fallback != nil {
			return Call(t, fallback, name)
		}
	}
	return found, err
}

// BindsSelf reports whether a member of a class is a plain method, which takes self as its first argument.
func BindsSelf(member Value) bool {
	switch member := member.(type) {
	case *Function:
		return true
	case *Builtin:
		return member.isMethod()
	}
	return false
}

// IsDescriptor reports whether a member of a class has __get__.
func IsDescriptor(t *Thread, member Value) bool {
	return member.Type().Slot(t, SlotGet) != nil
}

// IsDataDescriptor reports whether a member of a class takes precedence over an instance's dict.
func IsDataDescriptor(t *Thread, member Value) bool {
	switch member.(type) {
	case *Function, *Builtin:
		return false
	}
	typ := member.Type()
	return typ.Slot(t, SlotSet) != nil || typ.Slot(t, SlotDelete) != nil
}

// Bind applies __get__ to a member of class. Self is nil for access through the class.
func Bind(t *Thread, member, self Value, class *Type) (Value, error) {
	switch descriptor := member.(type) {
	case *Function, *Builtin:
		if self == nil || !BindsSelf(member) {
			return member, nil
		}
		return &BoundMethod{member, self}, nil
	case *GetSet:
		if self == nil {
			return member, nil
		}
		return descriptor.Get(t, self)
	case *ClassMethodValue:
		if descriptor.class == ClassMethodType {
			return &BoundMethod{descriptor.Func, class}, nil
		}
	}
	if get := member.Type().Slot(t, SlotGet); get != nil {
		return callSlot2(t, get, member, OrNone(self), class)
	}
	return member, nil
}

// SetAttr is v.name = value.
func SetAttr(t *Thread, v Value, name string, value Value) error {
	return StoreAttr(t, v, NewStr(name), value)
}

// DelAttr is del v.name.
func DelAttr(t *Thread, v Value, name string) error { return StoreAttr(t, v, NewStr(name), nil) }

// StoreAttr is SetAttr for a name that is already a str. A nil value deletes the attribute.
func StoreAttr(t *Thread, v Value, name *Str, value Value) error {
	hook := v.Type().Slot(t, storeSlot(value, SlotSetAttr, SlotDelAttr))
	if IsDefault(hook) {
		return GenericStoreAttr(t, v, name, value)
	}
	return callStore(t, hook, v, name, value)
}

func storeSlot(value Value, set, del Slot) Slot {
	if value == nil {
		return del
	}
	return set
}

// callStore calls a special method that sets, or one that deletes if value is nil.
func callStore(t *Thread, method, self, key, value Value) (err error) {
	if value == nil {
		_, err = callSlot1(t, method, self, key)
	} else {
		_, err = callSlot2(t, method, self, key, value)
	}
	return err
}

// GenericStoreAttr is object.__setattr__, or object.__delattr__ if value is nil.
func GenericStoreAttr(t *Thread, v Value, name *Str, value Value) error {
	member := v.Type().Lookup(t, name)
	if member != nil && IsDataDescriptor(t, member) {
		return storeThrough(t, member, v, value)
	}
	dict := DictOf(v)
	if class, ok := v.(*Type); ok && !class.IsNative() {
		dict = class.dict
	}
	switch {
	case dict == nil && member != nil:
		return AttributeError.Errorf("'%s' object attribute '%s' is read-only", TypeName(v), name)
	case dict == nil:
		return AttributeError.Errorf("'%s' object has no attribute '%s' and no __dict__ for setting new attributes",
			TypeName(v), name)
	case value != nil:
		dict.Store(t, name, value)
		return nil
	}
	old, err := dict.Delete(t, name)
	if old == nil && err == nil {
		return NoAttribute(t, v, name)
	}
	return err
}

func storeThrough(t *Thread, descriptor, self, value Value) error {
	slot := storeSlot(value, SlotSet, SlotDelete)
	method := descriptor.Type().Slot(t, slot)
	if method == nil {
		return AttributeError.Errorf("%s", slotNames[slot])
	}
	return callStore(t, method, descriptor, self, value)
}

func init() {
	ObjectType.Define(Pure(Members{"__getattribute__": AttributeFinder(GenericAttr)}))
	TypeType.Define(Pure(Members{"__getattribute__": AttributeFinder(classAttr)}))
	ModuleType.Define(Pure(Members{"__getattribute__": AttributeFinder(moduleAttr)}))
}
