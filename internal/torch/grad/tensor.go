package grad

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// Reading the first group breaks a captured graph, since the tape of a compiled call is not the recorded one.
func init() {
	pytensor.BaseType.Define(object.Breaking(diag.TapeUse, object.Members{
		"_base": object.Getter(reading(func(t *object.Thread, x *ops.Tensor) object.Value {
			return pytensor.Wrap(t, x.Base)
		})),
		"_edge_node": object.Getter(reading(func(t *object.Thread, x *ops.Tensor) object.Value {
			return wrapNode(t, autograd.EdgeOf(x).Node)
		})),
		"retains_grad": object.Getter(reading(func(_ *object.Thread, x *ops.Tensor) object.Value {
			return object.Bool(autograd.RetainsGrad(x))
		})),
		"output_nr": object.Getter(reading(func(_ *object.Thread, x *ops.Tensor) object.Value {
			return object.Int(autograd.EdgeOf(x).Output)
		})),
		"_version": object.Getter(reading(func(_ *object.Thread, x *ops.Tensor) object.Value {
			return object.Int(x.Storage.Edits)
		})),
		"register_hook":                      forwarded("_register_hook"),
		"register_post_accumulate_grad_hook": forwarded("_register_accumulated_hook"),
		"retain_grad": object.Method0(func(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
			return object.None, autograd.RetainGrad(x.Read(t))
		}),
		"detach_": object.Method0(func(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
			return x, autograd.DetachInPlace(x.Write(t))
		}),
	}))
	pytensor.BaseType.Define(object.Pure(object.Members{
		"grad":    object.Accessor(getGrad, setGrad),
		"grad_fn": object.Getter(gradFn), "is_leaf": object.Getter(isLeaf),
	}))
}

func isLeaf(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
	capture.GuardLeafness(t, x)
	return object.Bool(autograd.GradFn(x.Peek()) == nil), nil
}

func gradFn(t *object.Thread, x *pytensor.Tensor) (result object.Value, err error) {
	defer diag.Catch(&err)
	if capture.GuardLeafness(t, x); autograd.GradFn(x.Peek()) != nil {
		t.BreakFor(diag.TapeUse, "read of Tensor.grad_fn")
	}
	return wrapNode(t, autograd.GradFn(x.Peek())), nil
}

func getGrad(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
	t.Report(x, object.ReadKey, capture.GradKey)
	return pytensor.Wrap(t, autograd.Grad(x.Peek())), nil
}

func reading(
	read func(*object.Thread, *ops.Tensor) object.Value,
) func(*object.Thread, *pytensor.Tensor) (object.Value, error) {
	return func(t *object.Thread, x *pytensor.Tensor) (result object.Value, err error) {
		defer diag.Catch(&err)
		return read(t, x.Read(t)), nil
	}
}

func setGrad(t *object.Thread, x *pytensor.Tensor, value object.Value) error {
	grad := tensorOrNil(t, value)
	if grad == nil && value != object.None {
		return object.TypeError.Errorf(
			"assigned grad expected to be a Tensor or None but got grad of type %s", object.TypeName(value))
	}
	t.Report(x, object.WriteKey, capture.GradKey)
	return autograd.SetGrad(x.Read(t), grad)
}

// forwarded makes a method of a function in torch.autograd, which is imported when it is first needed.
func forwarded(name string) *object.Builtin {
	return native(func(t *object.Thread, args object.Args) object.Value {
		function := pytensor.Must(object.GetAttr(t, pytensor.Must(t.Import("torch.autograd")), name))
		return pytensor.Must(object.CallArgs(t, function, args))
	})
}
