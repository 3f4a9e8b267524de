package magneto

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
	"github.com/magneto/magneto/tensor"
)

// deepest is how far values may be nested, which ends a cycle.
const deepest = 200

// converter turns values of one language into the other's. Its methods fail by throwing.
type converter struct {
	rt    *Runtime
	t     *object.Thread
	depth int
}

func (c converter) inner() converter {
	if c.depth++; c.depth > deepest {
		diag.Throw(object.ValueError.Errorf("cannot convert a value that holds itself, or is over %d deep", deepest))
	}
	return c
}

func (rt *Runtime) encode(t *object.Thread, value any) (result object.Value, err error) {
	defer diag.Catch(&err)
	return converter{rt: rt, t: t}.encode(value), nil
}

func (c converter) encode(value any) object.Value {
	switch value := value.(type) {
	case nil:
		return object.None
	case *tensor.Tensor:
		if value == nil {
			return object.None
		}
		return c.rt.importTensor(c.t, value)
	case tensor.DType:
		dtype := pytensor.Must(object.LookupAttr(c.t, pytensor.Must(c.t.Import("torch")), string(value)))
		if _, ok := meta.AsDType(object.OrNone(dtype)); !ok {
			diag.Throw(object.ValueError.Errorf("%q is not a dtype", value))
		}
		return dtype
	case Value:
		if err := value.Err(); err != nil {
			diag.Throw(c.rt.importError(c.t, err))
		} else if value.rt != c.rt {
			diag.Throw(object.TypeError.Errorf("the Value belongs to another runtime: Decode it, and pass that"))
		}
		return value.object
	case Keyword:
		diag.Throw(object.TypeError.Errorf("Kw(%q, ...) can only be an argument of a call", value.name))
	case *big.Int:
		if value != nil {
			return object.NewBigInt(new(big.Int).Set(value))
		}
	}
	return c.encodeByKind(reflect.ValueOf(value))
}

func (c converter) encodeByKind(v reflect.Value) object.Value {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return object.Bool(v.Bool())
	case v.CanInt():
		return c.t.Int(object.Int(v.Int()))
	case v.CanUint():
		return object.NewBigInt(new(big.Int).SetUint64(v.Uint()))
	case v.CanFloat():
		return c.t.Float(object.Float(v.Float()))
	case v.CanComplex():
		return object.Complex(v.Complex())
	case kind == reflect.String:
		return host.Text(v.String())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return object.Bytes(v.Bytes())
	case kind == reflect.Slice:
		return object.NewList(c.t, c.inner().encodeItems(v))
	case kind == reflect.Array:
		return object.NewTuple(c.inner().encodeItems(v)...)
	case kind == reflect.Map:
		return c.inner().encodeMap(v)
	case kind == reflect.Struct:
		return c.inner().encodeStruct(v)
	case (kind == reflect.Pointer || kind == reflect.Func) && v.IsNil():
		return object.None
	case kind == reflect.Pointer:
		return c.inner().encode(v.Elem().Interface())
	case kind == reflect.Func:
		return c.rt.function(v)
	}
	diag.Throw(object.TypeError.Errorf("Python has no form of a Go %v", v.Type()))
	return nil
}

func (c converter) encodeItems(v reflect.Value) []object.Value {
	items := make([]object.Value, v.Len())
	for i := range items {
		items[i] = c.encode(v.Index(i).Interface())
	}
	return items
}

// encodeMap orders the keys, so that equal maps pass the same guards.
func (c converter) encodeMap(v reflect.Value) object.Value {
	var entries [][2]reflect.Value
	for key, item := range v.Seq2() {
		entries = append(entries, [2]reflect.Value{key, item})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })

	dict := object.NewDict(c.t)
	for _, entry := range entries {
		pytensor.Check(dict.Set(c.t, c.encode(entry[0].Interface()), c.encode(entry[1].Interface())))
	}
	return dict
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	return cmp.Compare(fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b))
}

func (c converter) encodeStruct(v reflect.Value) object.Value {
	dict := object.NewDict(c.t)
	for _, f := range fieldsOf(v.Type()) {
		if field, err := v.FieldByIndexErr(f.index); err == nil { // else it lies behind a nil pointer
			dict.SetStr(c.t, f.name, c.encode(field.Interface()))
		}
	}
	return dict
}
