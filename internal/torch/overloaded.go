package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
)

// nonzero is one operator or another, by a flag.
func nonzero(t *object.Thread, args object.Args) object.Value {
	var input, out object.Value
	var asTuple bool
	unpack(t, args, "nonzero(input, *, as_tuple?, out??)", &input, &asTuple, &out)
	if asTuple {
		return callOperator(t, "where", input)
	}
	return operatorNamed("nonzero").Call(t, object.Args{
		Values: []object.Value{input, object.OrNone(out)}, Names: []string{"out"},
	})
}

// operatorByName is torch.ops.aten.NAME or NAME.OVERLOAD, and None for a name that the table lacks.
// The table merges many of ATen's overloads, so one that it does not know gets all those of its name.
func operatorByName(t *object.Thread, args object.Args) object.Value {
	var name, overload string
	unpack(t, args, "_operator(name, overload?)", &name, &overload)
	overloads := bind.Overloads(name)
	if at := slices.IndexFunc(overloads, func(op *ops.Op) bool { return op.Overload == overload }); at > 0 {
		overloads[0], overloads[at] = overloads[at], overloads[0]
	}
	if len(overloads) == 0 {
		return object.None
	}
	return bind.Direct(name, bind.NewFunction(name, overloads...).Call).Named(name)
}

func init() {
	addDirect(internals, map[string]pytensor.Body{"_operator": operatorByName})
	addFunctions(map[string]pytensor.Body{"nonzero": nonzero})
	methods["nonzero"] = bind.Native("", "nonzero", nonzero)
}
