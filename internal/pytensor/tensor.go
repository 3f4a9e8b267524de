// Package pytensor is where Python's values meet the tensor layers: the tensor object, each thread's way to call
// operators, and numbers that may be symbolic. Package torch gives these their methods, and capture watches them.
package pytensor

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// BaseType is the native base of torch.Tensor, which is a Python class so that programs can add to it.
var BaseType = object.NewType("torch._C.TensorBase", object.ObjectType)

// Tensor is an instance of torch.Tensor or of a subclass. Each ops.Tensor has at most one: its Owner.
//
// The state that it reports to a recorder is its metadata: layout, storage and requires_grad.
// Writes to its elements are operator calls, which the recording sees by itself.
type Tensor struct {
	object.Object
	tensor *ops.Tensor
}

// New makes the object, of the given class, for a tensor that has none yet.
func New(t *object.Thread, class *object.Type, tensor *ops.Tensor) *Tensor {
	made := &Tensor{Object: object.NewObject(t, class), tensor: tensor}
	tensor.Owner = made
	return made
}

// Wrap gives the object that stands for a tensor, or None for nil.
func Wrap(t *object.Thread, tensor *ops.Tensor) object.Value {
	if tensor == nil {
		return object.None
	}
	if owner, ok := tensor.Owner.(*Tensor); ok {
		return owner
	}
	return New(t, Class(t), tensor)
}

// Class gives the runtime's torch.Tensor, and imports torch if need be. It throws if that fails.
func Class(t *object.Thread) *object.Type {
	settings := ModesOf(t).settings
	if settings.class == nil {
		if _, err := t.Import("torch"); err != nil {
			diag.Throw(err)
		}
	}
	return settings.class
}

// IsPlain reports whether a class is torch.Tensor itself.
func IsPlain(t *object.Thread, class *object.Type) bool { return class == ModesOf(t).settings.class }

// SetClass is how the torch module names its Tensor class.
func SetClass(t *object.Thread, class *object.Type) { ModesOf(t).settings.class = class }

var elementsMethod = object.NewStr("_elements")

// Elements gives x, or a plain copy if its class keeps its elements elsewhere, as that of int8 weights does. It throws.
func (x *Tensor) Elements(t *object.Thread) *Tensor {
	if IsPlain(t, x.Type()) {
		return x
	}
	if method := x.Type().Lookup(t, elementsMethod); method != nil {
		return Must(object.Call(t, method, x)).(*Tensor)
	}
	return x
}

// Read gives the tensor to a caller that leaves its metadata alone.
func (x *Tensor) Read(t *object.Thread) *ops.Tensor {
	t.Read(x)
	return x.tensor
}

// Write gives the tensor to a caller that is about to change its metadata.
func (x *Tensor) Write(t *object.Thread) *ops.Tensor {
	t.Write(x)
	return x.tensor
}

// Peek gives the tensor and tells no recorder. It is for capture itself.
func (x *Tensor) Peek() *ops.Tensor { return x.tensor }

// Value gives the tensor, ready for operators to be called on it.
func (x *Tensor) Value(t *object.Thread) ops.Value { return ops.Bind(Context(t), x.Read(t)) }
