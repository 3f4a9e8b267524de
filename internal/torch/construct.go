package torch

import (
	"cmp"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
	"github.com/magneto/magneto/internal/torch/meta"
)

// copyOf makes a new leaf tensor of a tensor, a number or nested sequences.
func copyOf(t *object.Thread, args object.Args, signature string, fallback dense.DType) object.Value {
	var data object.Value
	var dtype dtypeArg
	options, args := takeOptions(t, args)
	unpack(t, args, signature, &data, &dtype)

	var value ops.Value
	if x, ok := data.(*pytensor.Tensor); ok {
		value = x.Value(t).Detach().ToCopy(cmp.Or(dtype.DType, fallback))
	} else {
		value = fromSequences(t, data, cmp.Or(dtype.DType, fallback))
	}
	made := pytensor.New(t, pytensor.Class(t), value.Tensor())
	options.Finish(t, made)
	return made
}

func newTensor(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	return copyOf(t, args, "new_tensor(data, *, dtype?)", x.Read(t).DType)
}

// asTensor copies only if it must.
func asTensor(t *object.Thread, args object.Args) object.Value {
	var data object.Value
	var c conversion
	options, args := takeOptions(t, args)
	unpack(t, args, "as_tensor(data, *, dtype?, copy??)", &data, &c.dtype, &c.copies)

	if x, ok := sharedWithArray(t, data).(*pytensor.Tensor); ok {
		data = c.apply(t, x)
	} else {
		data = wrap(t, fromSequences(t, data, c.dtype.DType))
	}
	options.Finish(t, data.(*pytensor.Tensor))
	return data
}

// legacyNew is Tensor(...) and its kin, which take sizes, data or a tensor to alias.
func legacyNew(t *object.Thread, dtype dense.DType, args object.Args) ops.Value {
	var values []object.Value
	var sizes, data, device object.Value
	unpack(t, args, "new(*args, size?, data?, device?)", &values, &sizes, &data, &device)
	meta.RequireCPU(t, device)
	switch {
	case sizes != nil:
		values = []object.Value{sizes}
	case len(values) == 1 && !meta.IsSize(values[0]) && !meta.IsInt(values[0]):
		data = values[0]
	case len(values) == 0:
		values = []object.Value{object.Int(0)}
	}
	if data == nil {
		return ops.Empty(pytensor.Context(t), bind.Sizes(t, "new", values), dtype)
	}

	if x, ok := data.(*pytensor.Tensor); ok {
		if x.Read(t).DType != dtype {
			diag.Raise(diag.Type, "new(): expected a tensor of %v, but got one of %v", dtype, x.Read(t).DType)
		}
		return x.Elements(t).Value(t).Alias()
	}
	if x, ok := sharedWithArray(t, data).(*pytensor.Tensor); ok {
		return x.Value(t).Cast(dtype).Alias()
	}
	if _, ok := sequenceItems(t, data); !ok {
		diag.Raise(diag.Type, "new(): data must be a sequence (got %s)", object.TypeName(data))
	}
	return fromSequences(t, data, dtype)
}

func construct(t *object.Thread, args object.Args) object.Value {
	var class *object.Type
	unpack(t, object.Args{Values: args.Values[:min(len(args.Positional()), 1)]}, "__new__(cls)", &class)
	dtype := pytensor.Context(t).DefaultDType
	if x, ok := args.Values[len(args.Values)-1].(*pytensor.Tensor); ok {
		dtype = x.Read(t).DType
	}
	return instanceOf(t, class, legacyNew(t, dtype, args.Rest()))
}

func instanceOf(t *object.Thread, class *object.Type, value ops.Value) *pytensor.Tensor {
	if !class.IsSubtype(pytensor.BaseType) {
		diag.Raise(diag.Type, "%s is not a subclass of Tensor", class.Name)
	}
	return pytensor.New(t, class, value.Tensor())
}

func makeSubclass(t *object.Thread, args object.Args) object.Value {
	var class *object.Type
	var data *pytensor.Tensor
	var requiresGrad bool
	unpack(t, args, "_make_subclass(cls, data, require_grad?)", &class, &data, &requiresGrad)
	made := instanceOf(t, class, data.Elements(t).Value(t).Detach())
	if requiresGrad {
		pytensor.Check(autograd.SetRequiresGrad(made.Write(t), true))
	}
	return made
}

func asSubclass(t *object.Thread, args object.Args) object.Value {
	var x *pytensor.Tensor
	var class *object.Type
	unpack(t, args, "as_subclass(self, cls)", &x, &class)
	return instanceOf(t, class, x.Elements(t).Value(t).Alias())
}

func init() {
	addFunctions(map[string]pytensor.Body{
		"as_tensor": asTensor,
		"asarray":   asTensor,
		"tensor": func(t *object.Thread, args object.Args) object.Value {
			return copyOf(t, args, "tensor(data, *, dtype?)", dense.NoDType)
		},
	})
	addMethods(map[string]method{
		"new_tensor": newTensor,
		"new": func(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
			return wrap(t, legacyNew(t, x.Read(t).DType, args))
		},
	})
	addDirect(methods, map[string]pytensor.Body{"as_subclass": asSubclass})
	methods["__new__"] = bind.Direct("Tensor", construct).Static()
	methods["_make_subclass"] = bind.Direct("_make_subclass", makeSubclass).Static()
}
