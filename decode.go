package magneto

import (
	"math/big"
	"reflect"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/codec"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
	"github.com/magneto/magneto/tensor"
)

// decode sets a variable. It writes to nothing that the variable's old value points to.
func (rt *Runtime) decode(t *object.Thread, from object.Value, into reflect.Value) (err error) {
	defer diag.Catch(&err)
	converter{rt: rt, t: t}.decode(from, into)
	return nil
}

func (c converter) decode(from object.Value, into reflect.Value) {
	switch target := into.Addr().Interface().(type) {
	case *Value:
		*target = Value{rt: c.rt, object: from}
	case **tensor.Tensor:
		if *target = nil; from != object.None {
			*target = pytensor.Must(c.rt.exportTensor(c.t, from))
		}
	case *tensor.DType:
		dtype, ok := meta.AsDType(from)
		c.require(ok, from, into)
		*target = tensor.DType(dtype.String())
	case *big.Int:
		*target = *new(big.Int).Set(c.integer(from, into))
	default:
		c.decodeByKind(from, into)
	}
}

func (c converter) require(fits bool, from object.Value, into reflect.Value) {
	if !fits {
		diag.Throw(object.TypeError.Errorf("cannot store a Python %s in a Go %v", object.TypeName(from), into.Type()))
	}
}

func (c converter) decodeByKind(from object.Value, into reflect.Value) {
	kind := into.Kind()
	switch {
	case from == object.None && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map):
		into.SetZero()
	case kind == reflect.Interface && into.NumMethod() == 0:
		into.Set(reflect.ValueOf(new(c.natural(from))).Elem())
	case kind == reflect.Pointer:
		made := reflect.New(into.Type().Elem())
		c.inner().decode(from, made.Elem())
		into.Set(made)
	case kind == reflect.Struct:
		c.inner().decodeStruct(from, into)
	case kind == reflect.Map:
		c.inner().decodeMap(from, into)
	case kind == reflect.Slice || kind == reflect.Array:
		c.inner().decodeItems(c.plain(from), into)
	default:
		c.decodeScalar(c.plain(from), into)
	}
}

// plain gives the numbers or lists that a tensor or an array stands for, and any other value as it is.
func (c converter) plain(from object.Value) object.Value {
	if _, isTensor := from.(*pytensor.Tensor); isTensor || isNumPy(c.t, from) {
		return pytensor.Must(object.CallMethod(c.t, from, "tolist"))
	}
	return from
}

func (c converter) decodeScalar(from object.Value, into reflect.Value) {
	fits := true
	switch {
	case into.Kind() == reflect.Bool:
		truth, ok := from.(object.Bool)
		c.require(ok, from, into)
		into.SetBool(bool(truth))
	case into.Kind() == reflect.String:
		text, ok := object.As[*object.Str](from)
		c.require(ok, from, into)
		into.SetString(goString(text))
	case into.CanInt():
		n := c.integer(from, into)
		fits = n.IsInt64() && !into.OverflowInt(n.Int64())
		into.SetInt(n.Int64())
	case into.CanUint():
		n := c.integer(from, into)
		fits = n.IsUint64() && !into.OverflowUint(n.Uint64())
		into.SetUint(n.Uint64())
	case into.CanComplex() && object.HasType(from, object.ComplexType):
		into.SetComplex(complex128(object.Unwrap(from).(object.Complex)))
	case into.CanComplex():
		into.SetComplex(complex(c.float(from, into), 0))
	case into.CanFloat():
		number := c.float(from, into)
		fits = !into.OverflowFloat(number)
		into.SetFloat(number)
	default:
		c.require(false, from, into)
	}
	if !fits {
		diag.Throw(object.OverflowError.Errorf("%s does not fit in a Go %v", object.Describe(c.t, from), into.Type()))
	}
}

func (c converter) integer(from object.Value, into reflect.Value) *big.Int {
	n, ok := object.AsBig(from)
	c.require(ok, from, into)
	return n
}

func (c converter) float(from object.Value, into reflect.Value) float64 {
	c.require(object.HasType(from, object.FloatType) || object.HasType(from, object.IntType), from, into)
	return pytensor.Must(object.AsFloat(c.t, from))
}

// goString gives back the bytes of a string that was not UTF-8 when it came from Go.
func goString(text *object.Str) string {
	if text.IsASCII() {
		return text.String()
	}
	if encoded, err := codec.UTF8().Encode(text.String(), "surrogateescape"); err == nil {
		return encoded
	}
	return strings.ToValidUTF8(text.String(), "\ufffd")
}

func (c converter) decodeItems(from object.Value, into reflect.Value) {
	if buffer, ok := object.As[object.Buffer](from); ok && into.Type() == reflect.TypeFor[[]byte]() {
		into.SetBytes(append([]byte{}, buffer.Buffer(c.t)...))
		return
	}
	// An iterator may never end, and Decode has no context. A str or a dict is iterable, but is surely a mistake.
	isSized := from.Type().Slot(c.t, object.SlotLen) != nil && object.IsIterable(c.t, from)
	c.require(isSized && !object.HasType(from, object.StrType) && !object.HasType(from, object.DictType), from, into)

	items := pytensor.Must(object.Collect(c.t, from))
	if into.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	} else if len(items) != into.Len() {
		diag.Throw(object.ValueError.Errorf("cannot store %d items in a Go %v", len(items), into.Type()))
	}
	for i, item := range items {
		c.decode(item, into.Index(i))
	}
}

func (c converter) decodeMap(from object.Value, into reflect.Value) {
	typ := into.Type()
	made := reflect.MakeMap(typ)
	isMapping := pytensor.Must(object.EachItem(c.t, from, func(key, item object.Value) error {
		goKey, goItem := reflect.New(typ.Key()).Elem(), reflect.New(typ.Elem()).Elem()
		c.decode(key, goKey)
		c.require(goKey.Comparable(), key, goKey)
		c.decode(item, goItem)
		made.SetMapIndex(goKey, goItem)
		return nil
	}))
	c.require(isMapping, from, into)
	into.Set(made)
}

func (c converter) decodeStruct(from object.Value, into reflect.Value) {
	dict, isDict := object.As[*object.Dict](from)
	_, hasAttributes := from.(object.Attributed)
	c.require(isDict || hasAttributes, from, into)

	// A dict may leave out any key, but an object with none of the attributes is surely the wrong one.
	fits := isDict
	for _, f := range fieldsOf(into.Type()) {
		for _, name := range []string{f.name, strings.ToLower(f.name)} {
			var found object.Value
			if isDict {
				found = dict.GetStr(c.t, name)
			} else {
				found = pytensor.Must(object.LookupAttr(c.t, from, name))
			}
			if found != nil {
				c.decode(found, ownField(into, f.index))
				fits = true
				break
			}
		}
	}
	c.require(fits, from, into)
}

// natural gives the Go value that an any receives.
func (c converter) natural(from object.Value) any {
	switch v := object.Unwrap(from).(type) {
	case object.Bool:
		return bool(v)
	case object.Int:
		return int(v)
	case *object.BigInt:
		return new(big.Int).Set(v.Big())
	case object.Float:
		return float64(v)
	case object.Complex:
		return complex128(v)
	case *object.Str:
		return goString(v)
	case object.Bytes, *builtin.ByteArray:
		return decoded[[]byte](c, from)
	case *object.List, *object.Tuple:
		return decoded[[]any](c, from)
	case *pytensor.Tensor:
		return decoded[*tensor.Tensor](c, from)
	case *object.Dict:
		if hasTextKeys(c.t, v) {
			return decoded[map[string]any](c, from)
		}
	}
	if from == object.None {
		return nil
	}
	return Value{rt: c.rt, object: from}
}

func hasTextKeys(t *object.Thread, dict *object.Dict) bool {
	for key := range dict.All(t) {
		if !object.HasType(key, object.StrType) {
			return false
		}
	}
	return true
}

func decoded[T any](c converter, from object.Value) (result T) {
	c.decode(from, reflect.ValueOf(&result).Elem())
	return result
}
