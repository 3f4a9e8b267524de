package torch

import (
	"maps"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
)

// addProperty adds an attribute whose bodies may throw. Without set it is read-only.
func addProperty(
	name string, get func(t *object.Thread, x *pytensor.Tensor) object.Value,
	set func(t *object.Thread, x *pytensor.Tensor, value object.Value),
) {
	read := func(t *object.Thread, args object.Args) object.Value {
		return get(t, args.Values[0].(*pytensor.Tensor))
	}
	getter := func(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
		args := object.Args{Values: []object.Value{x}}
		if !bind.IsOverridden(t, args.Values) {
			return pytensor.Run(t, name, read, args)
		}
		self, err := object.GetAttr(t, pytensor.BaseType.Lookup(t, object.NewStr(name)), "__get__")
		if err != nil {
			return nil, err
		}
		return bind.Delegate(t, self, args)
	}
	methods[name] = object.Getter(getter)
	if set != nil {
		methods[name] = object.Accessor(getter, func(t *object.Thread, x *pytensor.Tensor, value object.Value) error {
			return diag.Try(func() { set(t, x, value) })
		})
	}
	object.Pure(object.Members{name: methods[name]})
}

func data(t *object.Thread, x *pytensor.Tensor) object.Value {
	return pytensor.Wrap(t, autograd.Data(x.Read(t)))
}

func setData(t *object.Thread, x *pytensor.Tensor, value object.Value) {
	source, ok := value.(*pytensor.Tensor)
	if !ok {
		diag.Raise(diag.Type, "Variable data has to be a tensor, but got %s", object.TypeName(value))
	}
	from := source.Elements(t).Read(t)
	if autograd.RequiresGrad(x.Read(t)) && from.DType.Category() < dense.Floating {
		diag.Raise(diag.Runtime, "data set to a tensor that requires gradients must be floating point or complex dtype")
	}
	to := x.Write(t)
	to.Layout, to.Storage = from.Layout, from.Storage
}

func requiresGrad(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
	return object.Bool(autograd.RequiresGrad(x.Read(t))), nil
}

func setRequiresGrad(t *object.Thread, x *pytensor.Tensor, value object.Value) error {
	on, ok := value.(object.Bool)
	if !ok {
		return object.RuntimeError.Errorf("requires_grad must be a bool")
	}
	return autograd.SetRequiresGrad(x.Write(t), bool(on))
}

func requireGrad(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	on := true
	unpack(t, args, "requires_grad_(requires_grad?)", &on)
	if on != autograd.RequiresGrad(x.Read(t)) {
		pytensor.Check(autograd.SetRequiresGrad(x.Write(t), on))
	}
	return x
}

func reversedDimensions(t *object.Thread, x *pytensor.Tensor) ops.Value {
	value := x.Value(t)
	return value.Permute(graph.RowMajor(value.Rank()))
}

func transposedMatrices(t *object.Thread, x *pytensor.Tensor) ops.Value {
	value := x.Value(t)
	if value.Rank() == 1 {
		diag.Raise(diag.Runtime, "tensor.mT is only supported on matrices or batches of matrices. Got 1-D tensor.")
	}
	return value.Transpose(-min(2, max(value.Rank(), 1)), -1)
}

func transposedMatrix(t *object.Thread, x *pytensor.Tensor) ops.Value {
	if rank := x.Read(t).Rank(); rank != 0 && rank != 2 {
		diag.Raise(diag.Runtime, "tensor.H is only supported on matrices (2-D tensors). Got %d-D tensor.", rank)
	}
	return transposedMatrices(t, x)
}

func addTransposition(name string, transpose func(*object.Thread, *pytensor.Tensor) ops.Value, conjugate bool) {
	addProperty(name, func(t *object.Thread, x *pytensor.Tensor) object.Value {
		result := wrap(t, transpose(t, x))
		if conjugate && x.Read(t).DType.IsComplex() {
			return pytensor.Must(object.CallMethod(t, result, "conj"))
		}
		return result
	}, nil)
}

// addPart adds real or imag, which are functions of torch but attributes of tensors.
func addPart(name string) {
	addProperty(name,
		func(t *object.Thread, x *pytensor.Tensor) object.Value { return callOperator(t, name, x) },
		func(t *object.Thread, x *pytensor.Tensor, value object.Value) {
			callOperator(t, name, x).(*pytensor.Tensor).Value(t).CopyInPlace(operand(t, value))
		})
}

func init() {
	maps.Copy(methods, object.Pure(object.Members{"requires_grad": object.Accessor(requiresGrad, setRequiresGrad)}))
	addMethods(map[string]method{"requires_grad_": requireGrad})
	addProperty("data", data, setData)
	addTransposition("T", reversedDimensions, false)
	addTransposition("mT", transposedMatrices, false)
	addTransposition("H", transposedMatrix, true)
	addTransposition("mH", transposedMatrices, true)
	addPart("real")
	addPart("imag")
}
