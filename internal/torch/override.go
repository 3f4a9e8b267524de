package torch

import (
	"strings"

	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
)

// The natives under torch.overrides.

func hasTorchFunction(t *object.Thread, args object.Args) object.Value {
	return object.Bool(bind.IsOverridden(t, args.Values))
}

func overrideLevel(t *object.Thread, _ object.Args) object.Value {
	modes := pytensor.ModesOf(t)
	t.Read(modes)
	return object.Int(modes.Overrides)
}

func setOverrideLevel(t *object.Thread, args object.Args) object.Value {
	var level int
	unpack(t, args, "_set_override_level(level)", &level)
	pytensor.EditModes(t).Overrides = pytensor.Overrides(min(max(level, 0), int(pytensor.NoOverrides)))
	return object.None
}

func functionModes(t *object.Thread, _ object.Args) object.Value {
	modes := pytensor.ModesOf(t)
	t.Read(modes)
	return object.NewTuple(modes.FunctionModes...)
}

func setFunctionModes(t *object.Thread, args object.Args) object.Value {
	var stack *object.Tuple
	unpack(t, args, "_set_function_modes(stack)", &stack)
	pytensor.EditModes(t).FunctionModes = stack.Items
	return object.None
}

// fromOverrides is the __getattr__ of torch._C, where programs look for two classes that are written in Python.
func fromOverrides(t *object.Thread, name object.Value) (object.Value, error) {
	if text, ok := name.(*object.Str); ok && strings.HasPrefix(text.String(), "DisableTorchFunction") {
		return t.ImportFrom("torch.overrides", text.String())
	}
	return nil, object.AttributeError.Errorf("module 'torch._C' has no attribute %s", object.Describe(t, name))
}

func init() {
	internals["__getattr__"] = object.Func1(fromOverrides).Pure()
	internals["_disabled_torch_function_impl"] = bind.NoOverride
	addDirect(internals, map[string]pytensor.Body{
		"_override_level":     overrideLevel,
		"_set_override_level": setOverrideLevel,
		"_function_modes":     functionModes,
		"_set_function_modes": setFunctionModes,
		"_has_torch_function": hasTorchFunction,
	})
}
