package bind

import (
	"slices"

	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

var torchFunction = object.NewStr("__torch_function__")

// NoOverride is the __torch_function__ of a subclass, such as Parameter, that behaves as a plain tensor.
var NoOverride = object.Func(func(t *object.Thread, args object.Args) (object.Value, error) {
	var function, types object.Value
	var positional object.Value = object.EmptyTuple
	var keywords *object.Dict
	err := args.Unpack(t, "__torch_function__(func, types, args?, kwargs??)", &function, &types, &positional, &keywords)
	if err != nil {
		return nil, err
	}
	items, _ := meta.Items(t, positional)
	if args, err = object.ArgsFrom(t, items, keywords); err != nil {
		return nil, err
	}
	modes := pytensor.EditModes(t)
	defer func(before pytensor.Overrides) { pytensor.EditModes(t).Overrides = before }(modes.Overrides)
	modes.Overrides = max(modes.Overrides, pytensor.ModeOverridesOnly)
	return object.CallArgs(t, function, args)
}).Named("_disabled_torch_function_impl").Pure()

// Direct makes a pure native that __torch_function__ has no say in.
func Direct(name string, body pytensor.Body) *object.Builtin {
	return object.Func(func(t *object.Thread, args object.Args) (object.Value, error) {
		return pytensor.Run(t, name, body, args)
	}).Pure()
}

// Native makes a pure native that its arguments, or the thread's modes, may take over.
// They are told of it as that module's attribute of that name, or as a method of tensors if the module is "".
func Native(module, name string, body pytensor.Body) *object.Builtin {
	return object.Func(func(t *object.Thread, args object.Args) (object.Value, error) {
		if !IsOverridden(t, args.Values) {
			return pytensor.Run(t, name, body, args)
		}
		if module == "" {
			return Delegate(t, pytensor.BaseType.Lookup(t, object.NewStr(name)), args)
		}
		self, err := t.ImportFrom(module, name)
		if err != nil {
			return nil, err
		}
		return Delegate(t, self, args)
	}).Pure()
}

// IsOverridden reports whether a call with these arguments goes to a __torch_function__.
func IsOverridden(t *object.Thread, values []object.Value) bool {
	modes := pytensor.ModesOf(t)
	t.Read(modes)
	if modes.Overrides != pytensor.NoOverrides && len(modes.FunctionModes) > 0 {
		return true
	}
	if modes.Overrides != pytensor.AllOverrides {
		return false
	}
	for _, value := range values {
		if x, ok := value.(*pytensor.Tensor); ok && pytensor.IsPlain(t, x.Type()) {
			continue
		}
		if items, ok := meta.Items(t, value); ok {
			if slices.ContainsFunc(items, func(item object.Value) bool { return Overrides(t, item) }) {
				return true
			}
		} else if Overrides(t, value) {
			return true
		}
	}
	return false
}

// Overrides reports whether a value has a __torch_function__ that does more than a plain tensor's.
func Overrides(t *object.Thread, v object.Value) bool {
	class := v.Type()
	if class.IsNative() || pytensor.IsPlain(t, class) {
		return false
	}
	method := class.Lookup(t, torchFunction)
	return method != nil && method != object.Value(NoOverride)
}

// Delegate hands a call to the modes and arguments that override it.
func Delegate(t *object.Thread, function object.Value, args object.Args) (object.Value, error) {
	dispatch, err := t.ImportFrom("torch.overrides", "_dispatch")
	if err != nil {
		return nil, err
	}
	return object.Call(t, dispatch, function, object.NewTuple(slices.Clone(args.Positional())...), args.KeywordDict(t))
}
