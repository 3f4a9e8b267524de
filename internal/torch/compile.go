package torch

import (
	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var compiledType = object.NewType("torch._C.CompiledFunction", object.ObjectType).WithDict().Final()

// compiledFunction is what torch.compile returns for anything but a module.
type compiledFunction struct {
	object.Object
	capture.Function
}

func newCompiledFunction(t *object.Thread, args object.Args) object.Value {
	var (
		host    dynamo
		dynamic object.Value
	)
	made := &compiledFunction{Object: object.NewObject(t, compiledType)}
	unpack(t, args, "_compile(function, host, backend, fullgraph, dynamic)",
		&made.Callable, &host.module, &host.function, &host.fullGraph, &dynamic)
	if name, ok := host.function.(*object.Str); ok {
		host.name, host.function = name.String(), nil
	}
	made.Options = capture.Options{FullGraph: host.fullGraph, Host: host}
	if dynamic != object.None {
		made.Shapes = capture.Static
		if pytensor.Must(object.Truth(t, dynamic)) {
			made.Shapes = capture.Dynamic
		}
	}
	return made
}

// callRest calls the first argument with the others.
func callRest(t *object.Thread, args object.Args) (object.Value, error) {
	if len(args.Positional()) == 0 {
		return nil, object.TypeError.Errorf("a function to call is required")
	}
	return object.CallArgs(t, args.Values[0], args.Rest())
}

func init() {
	compiledType.Define(object.Pure(object.Members{
		"__call__": object.Method(func(t *object.Thread, f *compiledFunction, args object.Args) (object.Value, error) {
			return f.Call(t, args)
		}),
		"__get__": object.Method(func(_ *object.Thread, f *compiledFunction, args object.Args) (object.Value, error) {
			if len(args.Values) == 0 || args.Values[0] == object.None {
				return f, nil
			}
			return &object.BoundMethod{Func: f, Self: args.Values[0]}, nil
		}),
	}))
	internals["_CompiledFunction"] = compiledType
	addImpure(internals, map[string]pytensor.Body{
		"_compile": newCompiledFunction,
		"_reset_compiled": func(t *object.Thread, _ object.Args) object.Value {
			capture.Reset(t)
			return object.None
		},
		"_bypass_compiled": func(t *object.Thread, args object.Args) object.Value {
			var on bool
			unpack(t, args, "_bypass_compiled(on)", &on)
			return object.Bool(capture.Bypass(t, on))
		},
	})
	addDirect(internals, map[string]pytensor.Body{
		"_is_compiling":       func(t *object.Thread, _ object.Args) object.Value { return object.Bool(t.Recorder != nil) },
		"_is_inside_compiled": func(t *object.Thread, _ object.Args) object.Value { return object.Bool(capture.IsInside(t)) },
		"_is_fullgraph":       func(t *object.Thread, _ object.Args) object.Value { return object.Bool(capture.IsFullGraph(t)) },
		// _call_uncompiled(reason, function, ...) breaks the graph, and runs the whole function eagerly.
		"_call_uncompiled": func(t *object.Thread, args object.Args) object.Value {
			var reason string
			unpack(t, object.Args{Values: args.Values[:min(len(args.Values), 1)]}, "_call_uncompiled(reason)", &reason)
			t.BreakFor(diag.Requested, reason)
			return pytensor.Must(callRest(t, args.Rest()))
		},
		// _call_unrecorded(function, ...) runs a function for real, and a graph takes its result for a constant.
		"_call_unrecorded": func(t *object.Thread, args object.Args) object.Value {
			defer t.Unrecorded()()
			return pytensor.Must(callRest(t, args))
		},
	})
}
