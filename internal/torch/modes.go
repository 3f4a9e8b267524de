package torch

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/system"
	"github.com/magneto/magneto/internal/torch/meta"
)

// flagReader makes a native that reports a switch among the thread's modes.
func flagReader(read func(modes dispatch.Modes) bool) pytensor.Body {
	return func(t *object.Thread, _ object.Args) object.Value {
		return object.Bool(read(pytensor.Context(t).Modes))
	}
}

// flagWriter makes a native that sets one.
func flagWriter(write func(modes *dispatch.Modes, on bool)) pytensor.Body {
	return func(t *object.Thread, args object.Args) object.Value {
		on, ok := unpackOne(t, args, "set(mode)").(object.Bool)
		if !ok {
			diag.Raise(diag.Type, "argument 'mode' must be bool, not %s", object.TypeName(args.Values[0]))
		}
		write(&pytensor.EditModes(t).Context.Modes, bool(on))
		return object.None
	}
}

func setAutocast(t *object.Thread, args object.Args) object.Value {
	var dtype dtypeArg
	unpack(t, args, "_set_autocast_dtype(dtype)", &dtype)
	pytensor.EditModes(t).Context.Autocast = dtype.DType
	return object.None
}

func setStream(t *object.Thread, args object.Args) object.Value {
	pytensor.EditModes(t).Context.Stream, _ = meta.AsGenerator(unpackOne(t, args, "_set_thread_generator(generator)"))
	return object.None
}

func setDefaultDType(t *object.Thread, args object.Args) object.Value {
	var dtype dtypeArg
	unpack(t, args, "set_default_dtype(d)", &dtype)
	if !dtype.IsFloat() {
		diag.Raise(diag.Type, "only floating-point types are supported as the default type")
	}
	pytensor.EditEngine(t).DefaultDType = dtype.DType
	return object.None
}

func setThreads(t *object.Thread, args object.Args) object.Value {
	var count int
	unpack(t, args, "set_num_threads(num)", &count)
	if count <= 0 || count > system.MostThreads {
		diag.Raise(diag.Runtime, "set_num_threads expects a positive integer of at most %d", system.MostThreads)
	}
	pytensor.Context(t).Machine.SetThreads(count)
	return object.None
}

func init() {
	addDirect(functions, map[string]pytensor.Body{
		"is_grad_enabled":           flagReader(func(modes dispatch.Modes) bool { return !modes.NoGrad }),
		"is_inference_mode_enabled": flagReader(func(modes dispatch.Modes) bool { return modes.Inference }),
		"set_default_dtype":         setDefaultDType,
		"get_default_dtype": func(t *object.Thread, _ object.Args) object.Value {
			return meta.DType(pytensor.Context(t).DefaultDType)
		},
	})
	addDirect(internals, map[string]pytensor.Body{
		"_set_grad_enabled":   flagWriter(func(modes *dispatch.Modes, on bool) { modes.NoGrad = !on }),
		"_set_autocast_dtype": setAutocast,
		"_autocast_dtype": func(t *object.Thread, _ object.Args) object.Value {
			return meta.DType(pytensor.Context(t).Autocast)
		},
		"_set_thread_generator": setStream,
		"_thread_generator": func(t *object.Thread, _ object.Args) object.Value {
			if stream := pytensor.Context(t).Stream; stream != nil {
				return meta.Generator(stream)
			}
			return object.None
		},
		"_set_inference_mode": flagWriter(func(modes *dispatch.Modes, on bool) { modes.Inference = on }),
	})
	addImpure(functions, map[string]pytensor.Body{
		"set_num_threads": setThreads,
		"get_num_threads": func(t *object.Thread, _ object.Args) object.Value {
			return object.Int(pytensor.Context(t).Machine.Threads())
		},
	})
}
