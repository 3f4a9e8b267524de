package pickling

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math/big"
	"slices"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/pickle"
	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

// decode reads one pickle from bytes or from a file.
func decode(t *object.Thread, args object.Args) (object.Value, error) {
	var unpickler, input object.Value
	if err := args.Unpack(t, "decode(unpickler, input)", &unpickler, &input); err != nil {
		return nil, err
	}
	var source io.Reader = File{t, input}
	if buffer, ok := object.As[object.Buffer](input); ok {
		source = bytes.NewReader(buffer.Buffer(t))
	}

	value, err := pickle.Load[object.Value](source, decoder{t, unpickler}, nil)
	if damage, ok := errors.AsType[*pickle.Error](err); ok {
		return nil, unpicklingError.Errorf("%v", damage)
	}
	if errors.Is(err, io.EOF) {
		return nil, object.EOFError.Errorf("Ran out of input")
	}
	return value, err
}

// decoder builds Python values.
type decoder struct {
	t         *object.Thread
	unpickler object.Value
}

func (d decoder) Literal(value any) (object.Value, error) {
	switch value := value.(type) {
	case bool:
		return object.Bool(value), nil
	case int64:
		return object.Int(value), nil
	case *big.Int:
		return object.NewBigInt(value), nil
	case float64:
		return object.Float(value), nil
	case string:
		if utf8.ValidString(value) {
			return object.NewStr(value), nil
		}
		return object.CallMethod(d.t, object.Bytes(value), "decode",
			object.NewStr("utf-8"), object.NewStr("surrogatepass"))
	case pickle.OldString:
		return object.CallMethod(d.t, d.unpickler, "_old_string", object.Bytes(value))
	case []byte:
		return object.Bytes(value), nil
	case pickle.ByteArray:
		return builtin.NewByteArray(d.t, value), nil
	}
	return object.None, nil
}

func (d decoder) Collect(kind pickle.Container, items []object.Value) (object.Value, error) {
	switch kind {
	case pickle.TupleOf:
		return object.NewTuple(slices.Clone(items)...), nil
	case pickle.ListOf:
		return object.NewList(d.t, slices.Clone(items)), nil
	case pickle.DictOf:
		dict := object.NewDict(d.t)
		return dict, d.Extend(kind, dict, items)
	case pickle.SetOf:
		return object.Call(d.t, object.SetType, object.NewTuple(items...))
	default:
		return object.Call(d.t, object.FrozenSetType, object.NewTuple(items...))
	}
}

func (d decoder) Extend(kind pickle.Container, target object.Value, items []object.Value) (err error) {
	list, isList := target.(*object.List)
	for i := 0; i < len(items) && err == nil; i++ {
		switch {
		case kind == pickle.DictOf:
			err = object.SetItem(d.t, target, items[i], items[i+1])
			i++
		case kind == pickle.SetOf:
			_, err = object.CallMethod(d.t, target, "add", items[i])
		case isList:
			list.Append(d.t, items[i])
		default:
			_, err = object.CallMethod(d.t, target, "append", items[i])
		}
	}
	return cmp.Or(err, d.t.Poll())
}

func (d decoder) Global(module, name object.Value) (object.Value, error) {
	if module.Type() != object.StrType || name.Type() != object.StrType {
		return nil, unpicklingError.Errorf("STACK_GLOBAL requires str")
	}
	return object.CallMethod(d.t, d.unpickler, "find_class", module, name)
}

func (d decoder) Call(function, args object.Value) (object.Value, error) {
	tuple, ok := args.(*object.Tuple)
	if !ok {
		return object.CallMethod(d.t, d.unpickler, "_call_bare", function, args)
	}
	return object.Call(d.t, function, tuple.Items...)
}

func (d decoder) New(operands []object.Value) (object.Value, error) {
	return object.CallMethod(d.t, d.unpickler, "_new", operands...)
}

func (d decoder) SetState(target, state object.Value) error {
	_, err := object.CallMethod(d.t, d.unpickler, "_set_state", target, state)
	return err
}

func (d decoder) Persistent(id object.Value) (object.Value, error) {
	return object.CallMethod(d.t, d.unpickler, "persistent_load", id)
}
