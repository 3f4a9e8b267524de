package numpy

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// What other Go packages need to make and read arrays. These functions throw, so they belong under pytensor.Run.

// FromView makes an array that shares a view's memory.
func FromView(t *object.Thread, view dense.View) *NDArray {
	prepare()
	requireSupported(view.DType)
	return adopt(t, ops.FromView(view), numeric(view.DType)).NDArray
}

// Convert is numpy.asarray.
func Convert(t *object.Thread, v object.Value) *NDArray {
	prepare()
	return asArray(t, v).NDArray
}

// ViewOf gives the elements of numpy.asarray(v) in row-major order, for reading.
func ViewOf(t *object.Thread, v object.Value) dense.View {
	return Convert(t, v).in(t).contiguous().operand().Data()
}

func requireSupported(elem dense.DType) {
	if int(elem) >= len(numberClasses) || numberClasses[elem] == nil {
		fail(object.TypeError, "Got unsupported ScalarType %s", elem.ATenName())
	}
}

// FromTensor makes an array that shares a tensor's memory.
func FromTensor(t *object.Thread, x *pytensor.Tensor) *NDArray {
	if autograd.RequiresGrad(x.Read(t)) && !pytensor.Context(t).NoGrad {
		fail(object.RuntimeError, "Can't call numpy() on Tensor that requires grad. Use tensor.detach().numpy() instead.")
	}
	return Detached(t, x)
}

// Detached is FromTensor, also for a tensor that requires grad.
func Detached(t *object.Thread, x *pytensor.Tensor) *NDArray {
	prepare()
	requireSupported(x.Read(t).DType)
	if pytensor.NumPyOf(t).Untraced {
		t.Break("a call to Tensor.numpy with trace_numpy off")
	}
	a := wrap(t, x.Value(t).Detach())
	a.base = x
	if autograd.RequiresGrad(x.Read(t)) {
		a.base = a.memory // an array must not keep a graph of gradients alive
	}
	return a.NDArray
}

// Tensor gives a new tensor that shares the array's memory.
func (x *NDArray) Tensor(t *object.Thread) ops.Value {
	a := use(t, x)
	switch {
	case a.dtype.isBoxed():
		fail(object.TypeError, "can't convert np.ndarray of type %s. The only supported types are: float64, float32, "+
			"float16, complex64, complex128, int64, int32, int16, int8, uint64, uint32, uint16, uint8, and bool.",
			a.dtype.scalarType().FullName(t))
	case a.reversed != 0:
		fail(object.ValueError, "At least one stride in the given numpy array is negative, and tensors with negative "+
			"strides are not currently supported. (You can probably work around this by making a copy of your array  "+
			"with array.copy().) ")
	case a.dtype.swapped:
		fail(object.ValueError, "given numpy array has byte order different from the native byte order. "+
			"Conversion between byte orders is currently not supported.")
	}
	shared := ops.Bind(pytensor.Context(t), a.tensor()).Detach()
	shared.Tensor().Unwatched = false
	return shared
}

// ScalarDType gives the dtype of a NumPy scalar that is a number.
func ScalarDType(v object.Value) (dense.DType, bool) {
	if !object.HasType(v, genericType) {
		return dense.NoDType, false
	}
	d := scalarDTypes[v.Type().Native()]
	return d.elem, d.given() && !d.isBoxed()
}
