package magneto

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/guest"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/tensor"
)

// Value is a Python object of one [Runtime], or the error that kept it from being found. That error rides through
// [Value.Attr], [Value.Index] and [Compile], so that they chain, and any method that returns an error returns it.
// Only Close stops a method that takes no context, so reach a slow property by a [Value.Call] of builtins.getattr.
//
// Values may be copied and shared among goroutines. The garbage collector frees them.
type Value struct {
	_      [0]func() // so that == cannot be mistaken for Python's
	rt     *Runtime
	object object.Value
	// callee, if set, is a quicker way to call the object.
	callee object.Value
	// inference turns gradients off while it is called or iterated over.
	inference bool
	err       error
}

var errZeroValue = errors.New("magneto: the Value is the zero value, and holds no object")

// Err returns the error that rides in v, or nil.
func (v Value) Err() error {
	if v.rt == nil && v.err == nil {
		return errZeroValue
	}
	return v.err
}

func (v Value) access(work guest.Work) error {
	if err := v.Err(); err != nil {
		return err
	}
	return v.rt.guest.Access(work)
}

func (v Value) derive(work func(t *object.Thread) (object.Value, error)) Value {
	var found object.Value
	err := v.access(func(t *object.Thread) (err error) {
		found, err = work(t)
		return err
	})
	if err != nil {
		return Value{err: err}
	}
	return Value{rt: v.rt, object: found}
}

// Attr returns v.name.
func (v Value) Attr(name string) Value {
	return v.derive(func(t *object.Thread) (object.Value, error) { return object.GetAttr(t, v.object, name) })
}

// Index returns v[key].
func (v Value) Index(key any) Value {
	return v.derive(func(t *object.Thread) (object.Value, error) {
		index, err := v.rt.encode(t, key)
		if err != nil {
			return nil, err
		}
		return object.GetItem(t, v.object, index)
	})
}

// SetAttr does v.name = value.
func (v Value) SetAttr(name string, value any) error {
	return v.access(func(t *object.Thread) error {
		converted, err := v.rt.encode(t, value)
		if err != nil {
			return err
		}
		return object.SetAttr(t, v.object, name, converted)
	})
}

// Keyword is a keyword argument of [Value.Call] or [Compile].
type Keyword struct {
	name  string
	value any
}

// Kw returns the keyword argument name=value.
func Kw(name string, value any) Keyword { return Keyword{name, value} }

// Call calls v. Those arguments that [Kw] made come last. After an error, the same error rides in the result.
//
// When ctx ends, Python sees a KeyboardInterrupt, a running graph stops, and the error wraps ctx.Err(). Like a new
// thread, each call starts with gradients on and autocast off, whatever an earlier call has set.
func (v Value) Call(ctx context.Context, args ...any) (Value, error) {
	if err := v.Err(); err != nil {
		return Value{err: err}, err
	}
	callee := v.callee
	if callee == nil {
		callee = v.object
	}

	modes := v.modes()
	result, err := v.rt.call(ctx, &modes, func(t *object.Thread) (object.Value, error) {
		converted, err := v.rt.arguments(t, args)
		if err != nil {
			return nil, err
		}
		return object.CallArgs(t, callee, converted)
	})
	if _, isGenerator := result.object.(*vm.Generator); isGenerator {
		result.inference = v.inference // its body has yet to run
	}
	return result, err
}

func (v Value) modes() (modes dispatch.Modes) {
	modes.NoGrad = v.inference
	return modes
}

func (rt *Runtime) arguments(t *object.Thread, given []any) (args object.Args, err error) {
	args.Values = make([]object.Value, len(given))
	for i, argument := range given {
		switch keyword, isKeyword := argument.(Keyword); {
		case isKeyword && slices.Contains(args.Names, keyword.name):
			return args, object.TypeError.Errorf("keyword argument repeated: %s", keyword.name)
		case isKeyword:
			argument, args.Names = keyword.value, append(args.Names, keyword.name)
		case len(args.Names) > 0:
			return args, object.TypeError.Errorf("positional argument follows keyword argument")
		}
		if args.Values[i], err = rt.encode(t, argument); err != nil {
			return args, err
		}
	}
	return args, nil
}

// Each yields the items of a list, a generator, a DataLoader or any other iterable. An error is yielded once, and ends
// the loop. Leaving the loop early closes a generator.
func (v Value) Each(ctx context.Context) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		iterator, modes := v, v.modes()
		if v.Err() == nil {
			iterator, _ = v.rt.call(ctx, &modes, func(t *object.Thread) (object.Value, error) { return object.Iter(t, v.object) })
		}
		if err := iterator.Err(); err != nil {
			yield(iterator, err)
			return
		}
		if _, isGenerator := iterator.object.(*vm.Generator); isGenerator {
			// As in Python, nobody hears of a generator that fails while it is dropped.
			defer iterator.derive(func(t *object.Thread) (object.Value, error) {
				return object.CallMethod(t, iterator.object, "close")
			})
		}

		next := func(t *object.Thread) (object.Value, error) { return object.Next(t, iterator.object) }
		for {
			item, err := v.rt.call(ctx, &modes, next)
			if err == nil && item.object == nil || !yield(item, err) || err != nil {
				return
			}
		}
	}
}

// Tensor returns a torch.Tensor as a Go tensor with the same memory, through which gradients flow. It also takes a NumPy
// array, which it copies unless that is contiguous. After an error, the same error rides in the result.
func (v Value) Tensor() (result *tensor.Tensor, err error) {
	err = v.access(func(t *object.Thread) (err error) {
		result, err = v.rt.exportTensor(t, v.object)
		return err
	})
	if err != nil {
		return failedTensor(err), err
	}
	return result, nil
}

// Decode stores a copy of v in the variable that target points to, by the package's table of conversions. A value that
// does not fit, such as 300 for a uint8 or 1.5 for an int, is an error, and leaves the variable as it was.
//
// A tensor or an array decodes to a number or to slices as its tolist() would. A struct takes the items of a dict, or
// the attributes of another object, which must have one of them. It looks for a field's name as it is and then in lower
// case, and keeps the fields that are not there. An any receives nil, bool, int, *big.Int, float64, complex128, string,
// []byte, []any, map[string]any or *tensor.Tensor, or else a Value.
func (v Value) Decode(target any) error {
	return v.access(func(t *object.Thread) error {
		pointer := reflect.ValueOf(target)
		if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
			return object.TypeError.Errorf("Decode needs a pointer to a variable, not %T", target)
		}
		result := reflect.New(pointer.Type().Elem()).Elem()
		result.Set(pointer.Elem())
		err := v.rt.decode(t, v.object, result)
		if err == nil {
			pointer.Elem().Set(result)
		}
		return err
	})
}

// String returns str(v), or describes the error that rides in v.
func (v Value) String() string {
	var text string
	err := v.access(func(t *object.Thread) (err error) {
		text, err = object.ToStr(t, v.object)
		return err
	})
	if err != nil {
		return fmt.Sprintf("<error: %v>", err)
	}
	return text
}
