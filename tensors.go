package magneto

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/bridge"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/numpy"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/tensor"
)

// twin has the memory and the gradient of a tensor, but a layout of its own. Python changes layouts under the lock,
// while Go reads them outside it.
func twin(x *ops.Tensor) *ops.Tensor {
	made := &ops.Tensor{Layout: x.Layout, Storage: x.Storage}
	if autograd.RequiresGrad(x) {
		made.History, made.Base = x.History, x.Base
	}
	return made
}

// importTensor fails by throwing.
func (rt *Runtime) importTensor(t *object.Thread, public *tensor.Tensor) object.Value {
	x, scope, err := bridge.Unwrap(public)
	if err != nil {
		diag.Throw(rt.importError(t, err))
	}
	if scope != nil && scope != rt.scope && autograd.RequiresGrad(x) {
		diag.Throw(object.TypeError.Errorf("gradients cannot flow to another runtime: Detach the tensor"))
	}
	return pytensor.New(t, pytensor.Class(t), twin(x))
}

func (rt *Runtime) exportTensor(t *object.Thread, from object.Value) (_ *tensor.Tensor, err error) {
	x, ok := from.(*pytensor.Tensor)
	if !ok && isNumPy(t, from) {
		defer diag.Catch(&err)
		return bridge.Wrap(rt.scope, ops.FromView(numpy.ViewOf(t, from))).(*tensor.Tensor), nil
	}
	if !ok {
		return nil, object.TypeError.Errorf("expected a tensor, not %s", object.TypeName(from))
	}
	defer diag.Catch(&err)
	return bridge.Wrap(rt.scope, twin(x.Elements(t).Read(t))).(*tensor.Tensor), nil
}

func failedTensor(err error) *tensor.Tensor { return bridge.Fail(err).(*tensor.Tensor) }

// isNumPy reports whether a value is one of NumPy's arrays or numbers.
func isNumPy(t *object.Thread, v object.Value) bool {
	return slices.ContainsFunc(v.Type().MRO(), func(class *object.Type) bool {
		return (class.Name == "ndarray" || class.Name == "generic") && strings.HasPrefix(class.Module(t), "numpy")
	})
}
