// Package torch is the torch module: natives over the operator table, and the Python source that completes them.
//
// Natives fail by throwing (see pytensor.Body). A file adds its own by merging them into functions or methods.
package torch

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/numpy"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
	"github.com/magneto/magneto/internal/torch/grad"
	"github.com/magneto/magneto/internal/torch/meta"
	"github.com/magneto/magneto/internal/torch/pillow"
	"github.com/magneto/magneto/internal/torch/pretrained"
	"github.com/magneto/magneto/internal/torch/ranks"
)

//go:embed all:lib
var library embed.FS

// Sources gives the Python packages that are built in.
func Sources() fs.FS {
	sources, _ := fs.Sub(library, "lib") // fails only for a malformed name
	return sources
}

// Modules gives the native modules.
func Modules() []*object.ModuleDef {
	return append([]*object.ModuleDef{
		{Name: "torch._C", Init: fillCore}, grad.Module, pillow.Module, pretrained.HubModule, pretrained.TokenizersModule,
		ranks.Module,
	}, numpy.Modules()...)
}

// The natives that are written by hand. Each takes the place of an operator of the same name.
var (
	// functions are members of torch.
	functions = object.Members{}
	// internals are members of torch._C only.
	internals = object.Members{}
	// methods are members of torch.Tensor.
	methods = object.Members{}
)

const functionsModule = "torch._C._VariableFunctions"

// operatorModules are the submodules of torch._C.
var operatorModules = map[string]ops.Variant{
	"_VariableFunctions": ops.Function, "_nn": ops.NN, "_linalg": ops.Linalg, "_special": ops.Special, "_fft": ops.FFT,
}

// bindOperators completes the tensor type and gives the members of the submodules.
// It waits for the first import of torch, before which nothing can see that type.
var bindOperators = sync.OnceValue(func() map[string]object.Members {
	namespaces := bind.Namespaces()
	pytensor.BaseType.Define(namespaces[ops.Method].Members("")).Define(specialMethods()).Define(methods)

	modules := map[string]object.Members{}
	for name, variant := range operatorModules {
		modules[name] = namespaces[variant].Members("torch._C." + name)
	}
	maps.Copy(modules["_VariableFunctions"], functions)
	maps.Copy(modules["_VariableFunctions"], meta.Members())
	return modules
})

func fillCore(t *object.Thread, core *object.Module) error {
	t.Runtime.Translators = append(t.Runtime.Translators, pytensor.Translate)
	core.Define(t, internals)
	// A package may have submodules, such as _autograd, that are imported on demand.
	core.Dict().SetStr(t, "__path__", object.NewList(t, nil))
	core.Dict().SetStr(t, "default_generator", meta.Generator(pytensor.Context(t).Generator))
	for name, members := range bindOperators() {
		module := object.NewModule(t, "torch._C."+name)
		module.Define(t, members)
		if name == "_VariableFunctions" {
			core.Define(t, meta.Members())
			module.Dict().SetStr(t, "__all__", object.TupleOf(slices.Sorted(maps.Keys(members)), object.NewStr))
		}
		core.Dict().SetStr(t, name, module)
		t.Runtime.Modules.SetStr(t, "torch._C."+name, module)
	}
	return nil
}

// method is the body of a tensor's method. Its arguments do not include self.
type method func(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value

func addMethods(bodies map[string]method) {
	for name, body := range bodies {
		methods[name] = bind.Native("", name, func(t *object.Thread, args object.Args) object.Value {
			return body(t, args.Values[0].(*pytensor.Tensor), args.Rest())
		})
	}
}

// query makes a method that takes no arguments.
func query(answer func(t *object.Thread, x *pytensor.Tensor) object.Value) method {
	return func(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
		if len(args.Values) > 0 {
			diag.Raise(diag.Type, "this method of Tensor takes no arguments (%d given)", len(args.Values))
		}
		return answer(t, x)
	}
}

// addFunctions adds members of torch that __torch_function__ may take over.
func addFunctions(bodies map[string]pytensor.Body) {
	for name, body := range bodies {
		functions[name] = bind.Native(functionsModule, name, body)
	}
}

// addDirect adds pure natives to a table.
func addDirect(table object.Members, bodies map[string]pytensor.Body) {
	for name, body := range bodies {
		table[name] = bind.Direct(name, body)
	}
}

// addImpure adds natives that break a graph to a table.
func addImpure(table object.Members, bodies map[string]pytensor.Body) {
	for name, body := range bodies {
		table[name] = object.Func(func(t *object.Thread, args object.Args) (object.Value, error) {
			return pytensor.Run(t, name, body, args)
		})
	}
}

// unpack is Args.Unpack, but throws.
func unpack(t *object.Thread, args object.Args, signature string, targets ...any) {
	pytensor.Check(args.Unpack(t, signature, targets...))
}

// wrap gives the object for an operator's result.
func wrap(t *object.Thread, value ops.Value) object.Value { return pytensor.Wrap(t, value.Tensor()) }

func init() {
	internals["TensorBase"] = pytensor.BaseType
	functions["OutOfMemoryError"] = pytensor.OutOfMemoryError
	functions["_LinAlgError"], internals["_LinAlgError"] = pytensor.LinAlgError, pytensor.LinAlgError
	// Nothing is ever traced by TorchScript, and its fusers' switches have no effect.
	for _, name := range []string{
		"_get_tracing_state", "_jit_set_profiling_executor", "_jit_set_profiling_mode", "_jit_set_nvfuser_enabled",
		"_jit_set_texpr_fuser_enabled", "_jit_override_can_fuse_on_cpu", "_jit_override_can_fuse_on_gpu",
	} {
		internals[name] = bind.Direct(name, func(*object.Thread, object.Args) object.Value { return object.None })
	}
	addDirect(internals, map[string]pytensor.Body{
		"_set_tensor_class": func(t *object.Thread, args object.Args) object.Value {
			var class *object.Type
			unpack(t, args, "_set_tensor_class(cls)", &class)
			pytensor.SetClass(t, class)
			return object.None
		},
		"_return_types": func(t *object.Thread, _ object.Args) object.Value {
			types := object.NewDict(t)
			for name, class := range bind.ReturnTypes() {
				types.SetStr(t, name, class)
			}
			return types
		},
	})
}
