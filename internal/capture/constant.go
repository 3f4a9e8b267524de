package capture

import (
	"math"
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// isConstant reports whether v never changes and holds no other value, so that it is guarded by
// comparison and can be kept in a segment as it is.
func isConstant(v value) bool {
	switch v.(type) {
	case nil, *object.Str, *object.BigInt, *object.Builtin, *object.GetSet, *object.SlotMember, *vm.Code:
		return true
	case object.Mutable, object.Stateful:
		return false
	}
	typ := reflect.TypeOf(v)
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	return isFlat(typ)
}

// isFlat reports whether a Go type refers to nothing but a class.
func isFlat(typ reflect.Type) bool {
	kind := typ.Kind()
	if kind == reflect.Struct {
		for field := range typ.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	}
	return kind <= reflect.Complex128 || kind == reflect.String || typ == reflect.TypeFor[*object.Type]()
}

// sameConstant compares by type and bits: 1, 1.0 and True all differ, and so do 0.0 and -0.0.
func sameConstant(expected, found value) bool {
	switch a := expected.(type) {
	case object.Float:
		b, ok := found.(object.Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	case object.Complex:
		b, ok := found.(object.Complex)
		return ok && sameConstant(object.Float(real(a)), object.Float(real(b))) &&
			sameConstant(object.Float(imag(a)), object.Float(imag(b)))
	case *object.Str:
		b, ok := found.(*object.Str)
		return ok && a.String() == b.String()
	case *object.BigInt:
		b, ok := found.(*object.BigInt)
		return ok && a.Big().Cmp(b.Big()) == 0
	}
	return expected == found || sameRecord(expected, found)
}

var equalityName = object.NewStr("__eq__")

// sameRecord compares flat natives that Python too compares by value, such as ranges and devices.
func sameRecord(expected, found value) bool {
	a, b := reflect.ValueOf(expected), reflect.ValueOf(found)
	if a.Kind() != reflect.Pointer || !b.IsValid() || a.Type() != b.Type() || !isFlat(a.Type().Elem()) {
		return false
	}
	return a.Elem().Equal(b.Elem()) && !object.IsDefault(expected.Type().Lookup(nil, equalityName))
}

// isPlainKey reports whether a key means the same in every run, so that one lookup can guard it.
func isPlainKey(key value) bool {
	switch key := key.(type) {
	case *object.Type:
		return key.Type().IsNative() || object.IsDefault(key.Type().Slot(&thread{}, object.SlotHash))
	case *object.Tuple:
		return !slices.ContainsFunc(key.Items, func(item value) bool { return !isPlainKey(item) })
	}
	return key != nil && isConstant(key)
}
