package object

// Slot names a special method, which a type finds without hashing.
type Slot uint8

// The special methods that protocols use.
const (
	SlotNew Slot = iota
	SlotInit
	SlotCall
	SlotGetAttribute
	SlotGetAttr
	SlotSetAttr
	SlotDelAttr
	SlotGet
	SlotSet
	SlotDelete
	SlotGetItem
	SlotSetItem
	SlotDelItem
	SlotMissing
	SlotContains
	SlotLen
	SlotIter
	SlotNext
	SlotBool
	SlotHash
	SlotRepr
	SlotStr
	SlotFormat
	SlotIndex
	SlotFloat
	SlotEnter
	SlotExit
	SlotInstanceCheck
	SlotSubclassCheck

	slotUnary
	slotCompare   = slotUnary + Slot(unaryCount)
	slotBinary    = slotCompare + Slot(compareCount)
	slotReflected = slotBinary + Slot(binaryCount)
	slotInPlace   = slotReflected + Slot(binaryCount)
	slotCount     = slotInPlace + Slot(binaryCount)
)

var slotNames = nameSlots()

func nameSlots() (names [slotCount]*Str) {
	stems := []string{
		"new", "init", "call", "getattribute", "getattr", "setattr", "delattr", "get", "set", "delete",
		"getitem", "setitem", "delitem", "missing", "contains", "len", "iter", "next", "bool", "hash", "repr", "str",
		"format", "index", "float", "enter", "exit", "instancecheck", "subclasscheck",
	}
	for _, op := range unaryOps {
		stems = append(stems, op.stem)
	}
	for _, op := range compareOps {
		stems = append(stems, op.stem)
	}
	for _, prefix := range []string{"", "r", "i"} {
		for _, op := range binaryOps {
			stems = append(stems, prefix+op.stem)
		}
	}
	for slot, stem := range stems {
		names[slot] = NewStr("__" + stem + "__")
	}
	return names
}

// Slot returns a special method without binding it, or nil.
func (typ *Type) Slot(t *Thread, slot Slot) Value {
	if t.Recorder != nil && !typ.IsNative() {
		return lookupIn(t, typ.mro, slotNames[slot])
	}
	return typ.Resolved().slots[slot]
}

// CallSpecial calls the method of this name that self's type defines. It returns nil, nil without one.
func CallSpecial(t *Thread, self Value, name string, args ...Value) (Value, error) {
	method := self.Type().Lookup(t, NewStr(name))
	if method == nil {
		return nil, nil
	}
	return CallUnbound(t, method, self, Args{Values: args})
}

// CallUnbound calls, on self, a method that was found on its type.
func CallUnbound(t *Thread, method, self Value, args Args) (Value, error) {
	if BindsSelf(method) {
		return callWithFirst(t, method, self, args)
	}
	bound, err := Bind(t, method, self, self.Type())
	if err != nil {
		return nil, err
	}
	return callWithFirst(t, bound, nil, args)
}

// The next three enter natives of fixed arity directly.

func callSlot0(t *Thread, method, self Value) (Value, error) {
	if native, ok := method.(*Builtin); ok && native.fn1 != nil && native.admits(t, self) {
		return native.fn1(t, self)
	}
	return CallUnbound(t, method, self, Args{})
}

func callSlot1(t *Thread, method, self, a Value) (Value, error) {
	if native, ok := method.(*Builtin); ok && native.fn2 != nil && native.admits(t, self) {
		return native.fn2(t, self, a)
	}
	return CallUnbound(t, method, self, Args{Values: []Value{a}})
}

func callSlot2(t *Thread, method, self, a, b Value) (Value, error) {
	if native, ok := method.(*Builtin); ok && native.fn3 != nil && native.admits(t, self) {
		return native.fn3(t, self, a, b)
	}
	return CallUnbound(t, method, self, Args{Values: []Value{a, b}})
}
