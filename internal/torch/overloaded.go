package torch

import (
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
)

// The functions that PyTorch routes to one operator or another by a flag.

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

func init() {
	addFunctions(map[string]pytensor.Body{"nonzero": nonzero})
	methods["nonzero"] = bind.Native("", "nonzero", nonzero)
}
