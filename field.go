package magneto

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/tensor"
)

// field is a field of a struct under the name that Python knows it by.
type field struct {
	name  string
	index []int
}

// fieldsOf lists the exported fields of a struct, and throws if it has only others, as a time.Time has.
func fieldsOf(typ reflect.Type) (fields []field) {
	// closed is the last embedded field whose own fields, which follow it, are not taken for the struct's.
	var closed []int
	for _, f := range reflect.VisibleFields(typ) {
		if closed != nil && len(f.Index) > len(closed) && slices.Equal(f.Index[:len(closed)], closed) {
			continue
		}
		tag := f.Tag.Get("json")
		name, _, _ := strings.Cut(tag, ",")
		if f.Anonymous && name == "" && lendsFields(f.Type) {
			continue
		}
		if closed = f.Index; f.IsExported() && tag != "-" {
			fields = append(fields, field{cmp.Or(name, f.Name), f.Index})
		}
	}
	if len(fields) == 0 && typ.NumField() > 0 {
		diag.Throw(object.TypeError.Errorf("Python has no form of a Go %v, which has no exported fields", typ))
	}
	return fields
}

// lendsFields reports whether embedding a type adds its fields. A Value or a tensor is one field, as a number is.
func lendsFields(typ reflect.Type) bool {
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	return typ.Kind() == reflect.Struct && !slices.Contains(wholeTypes, typ)
}

var wholeTypes = []reflect.Type{reflect.TypeFor[Value](), reflect.TypeFor[tensor.Tensor](), reflect.TypeFor[big.Int]()}

// ownField is FieldByIndex, but makes a copy of each embedded struct that it reaches through a pointer.
func ownField(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v.Kind() == reflect.Pointer {
			if !v.CanSet() {
				diag.Throw(object.TypeError.Errorf("cannot store through an embedded %v, which is not exported", v.Type()))
			}
			made := reflect.New(v.Type().Elem())
			if !v.IsNil() {
				made.Elem().Set(v.Elem())
			}
			v.Set(made)
			v = made.Elem()
		}
		v = v.Field(i)
	}
	return v
}
