package object

import (
	"strconv"

	"github.com/magneto/magneto/internal/python/text"
)

// Truth is bool(v).
func Truth(t *Thread, v Value) (bool, error) {
	switch v := v.(type) {
	case Bool:
		return bool(v), nil
	case Int:
		return v != 0, nil
	case *singleton:
		return v != None, nil
	case *Str:
		return v.length > 0, nil
	case *Tuple:
		return len(v.Items) > 0, nil
	case *List:
		return v.Len(t) > 0, nil
	case *Dict:
		return v.Len(t) > 0, nil
	case *Traced:
		return Holds(t, Ne, v, Int(0))
	}
	typ := v.Type()
	if method := typ.Slot(t, SlotBool); method != nil {
		result, err := callSlot0(t, method, v)
		if truth, ok := result.(Bool); ok || err != nil {
			return bool(truth), err
		}
		return false, TypeError.Errorf("__bool__ should return bool, returned %s", TypeName(result))
	}
	if typ.Slot(t, SlotLen) == nil {
		return true, nil
	}
	length, err := Len(t, v)
	return length > 0, err
}

// Repr is repr(v).
func Repr(t *Thread, v Value) (string, error) { return callForText(t, SlotRepr, v) }

// ToStr is str(v).
func ToStr(t *Thread, v Value) (string, error) {
	switch v := v.(type) {
	case *Str:
		return v.text, nil
	case Int:
		return strconv.FormatInt(int64(v), 10), nil
	}
	return callForText(t, SlotStr, v)
}

// Format is format(v, spec).
func Format(t *Thread, v Value, spec string) (string, error) {
	switch v.(type) {
	case *Str, Int:
		if spec == "" {
			return ToStr(t, v)
		}
	}
	return callForText(t, SlotFormat, v, NewStr(spec))
}

// Describe is repr(v) for an error message, where a second error would hide the first.
func Describe(t *Thread, v Value) string {
	text, err := Repr(t, v)
	if err != nil {
		return "<" + TypeName(v) + " object>"
	}
	return text
}

func callForText(t *Thread, slot Slot, v Value, args ...Value) (string, error) {
	method := v.Type().Slot(t, slot)
	if method == nil {
		return "", TypeError.Errorf("'%s' object has no %s", TypeName(v), slotNames[slot])
	}
	result, err := CallUnbound(t, method, v, Args{Values: args})
	if err != nil {
		return "", err
	}
	if text, ok := As[*Str](result); ok {
		return text.text, nil
	}
	return "", TypeError.Errorf("%s returned non-string (type %s)", slotNames[slot], TypeName(result))
}

// Text turns the results of a function such as Repr into those of a native.
func Text(text string, err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return NewStr(text), nil
}

// ASCII is ascii(v).
func ASCII(t *Thread, v Value) (string, error) {
	shown, err := Repr(t, v)
	return text.EscapeNonASCII(shown), err
}
