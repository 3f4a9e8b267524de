package object

import "cmp"

// IsInstance is isinstance(v, classes).
func IsInstance(t *Thread, v, classes Value) (bool, error) {
	if class, ok := classes.(*Type); ok && (v.Type() == class || class.meta == nil) {
		return isRealInstance(t, v, class)
	}
	return checkClasses(t, SlotInstanceCheck, v, classes, IsInstance,
		"isinstance() arg 2 must be a type, a tuple of types, or a union")
}

// isRealInstance is type.__instancecheck__, which believes a proxy's __class__.
func isRealInstance(t *Thread, v Value, class *Type) (bool, error) {
	typ := v.Type()
	if typ.IsSubtype(class) {
		return true, nil
	}
	if typ.IsNative() {
		return false, nil
	}
	if _, inherited := typ.Lookup(t, className).(*GetSet); inherited && !hasOwnLookup(t, typ) {
		return false, nil
	}
	claimed, err := LookupAttr(t, v, className.text)
	typ, ok := claimed.(*Type)
	return ok && typ.IsSubtype(class), err
}

func hasOwnLookup(t *Thread, typ *Type) bool {
	_, written := typ.Slot(t, SlotGetAttribute).(*Function)
	return written
}

var className = NewStr("__class__")

// IsSubclass is issubclass(v, classes).
func IsSubclass(t *Thread, v, classes Value) (bool, error) {
	if class, ok := classes.(*Type); ok && class.meta == nil {
		return isRealSubclass(t, v, class)
	}
	return checkClasses(t, SlotSubclassCheck, v, classes, IsSubclass,
		"issubclass() arg 2 must be a class, a tuple of classes, or a union")
}

func isRealSubclass(t *Thread, v Value, class *Type) (bool, error) {
	if derived, ok := v.(*Type); ok {
		return derived.IsSubtype(class), nil
	}
	return claimsToDerive(t, SlotSubclassCheck, v, class)
}

// basesOf returns __bases__, by which any object can pass for a class, or nil.
func basesOf(t *Thread, v Value) (*Tuple, error) {
	bases, err := LookupAttr(t, v, "__bases__")
	tuple, _ := As[*Tuple](bases)
	return tuple, err
}

// claimsToDerive answers either check from __class__ and __bases__ alone.
func claimsToDerive(t *Thread, slot Slot, v, class Value) (bool, error) {
	if slot == SlotInstanceCheck {
		claimed, err := LookupAttr(t, v, className.text)
		if claimed == nil {
			return false, err
		}
		return reaches(t, claimed, class)
	}
	if bases, err := basesOf(t, v); bases == nil {
		return false, cmp.Or(err, TypeError.Errorf("issubclass() arg 1 must be a class"))
	}
	return reaches(t, v, class)
}

func reaches(t *Thread, derived, class Value) (bool, error) {
	if Is(derived, class) {
		return true, nil
	} else if err := t.Enter(); err != nil {
		return false, err
	}
	defer t.Leave()
	bases, err := basesOf(t, derived)
	for i := 0; bases != nil && i < len(bases.Items); i++ {
		if found, err := reaches(t, bases.Items[i], class); found || err != nil {
			return found, err
		}
	}
	return false, err
}

func checkClasses(
	t *Thread, slot Slot, v, classes Value, check func(*Thread, Value, Value) (bool, error), refusal string,
) (bool, error) {
	if tuple, ok := As[*Tuple](classes); ok {
		if err := t.Enter(); err != nil {
			return false, err
		}
		defer t.Leave()
		for _, class := range tuple.Items {
			if found, err := check(t, v, class); found || err != nil {
				return found, err
			}
		}
		return false, nil
	}
	method := classes.Type().Slot(t, slot)
	if method == nil {
		if bases, err := basesOf(t, classes); bases == nil {
			return false, cmp.Or(err, TypeError.Errorf("%s", refusal))
		}
		return claimsToDerive(t, slot, v, classes)
	}
	result, err := callSlot1(t, method, classes, v)
	if err != nil {
		return false, err
	}
	return Truth(t, result)
}
