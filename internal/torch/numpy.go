package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/numpy"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// The ways between tensors and NumPy's arrays.

// sharedWithArray gives a tensor over an array's memory, and any other value as it is.
func sharedWithArray(t *object.Thread, v object.Value) object.Value {
	if array, ok := v.(*numpy.NDArray); ok {
		return wrap(t, array.Tensor(t))
	}
	return v
}

func fromNumPy(t *object.Thread, args object.Args) object.Value {
	array := unpackOne(t, args, "from_numpy(ndarray, /)")
	if _, ok := array.(*numpy.NDArray); !ok {
		diag.Raise(diag.Type, "expected np.ndarray (got %s)", array.Type().FullName(t))
	}
	return sharedWithArray(t, array)
}

func toNumPy(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	pytensor.Must(t.Import("numpy")) // einops knows an array only if its module is loaded, as PyTorch always has it
	var force bool
	if unpack(t, args, "numpy(*, force?)", &force); force {
		return numpy.Detached(t, x)
	}
	return numpy.FromTensor(t, x)
}

// numPy reads the settings for NumPy's calls in a graph.
func (c config) numPy() pytensor.NumPy {
	dtype := func(setting string) dense.DType {
		all := dense.DTypes()
		return all[slices.IndexFunc(all, func(d dense.DType) bool { return d.String() == c.text(setting) })]
	}
	return pytensor.NumPy{
		Untraced: !c.flag("trace_numpy"),
		Int:      dtype("numpy_default_int"), Float: dtype("numpy_default_float"), Complex: dtype("numpy_default_complex"),
	}
}

func init() {
	addDirect(functions, map[string]pytensor.Body{"from_numpy": fromNumPy})
	methods["__array_priority__"] = object.Int(1000)
	addMethods(map[string]method{
		"numpy": toNumPy,
		"__array__": func(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
			return pytensor.Must(object.CallArgs(t, pytensor.Must(object.GetAttr(t, numpy.FromTensor(t, x), "__array__")), args))
		},
		"__array_wrap__": func(t *object.Thread, _ *pytensor.Tensor, args object.Args) object.Value {
			tensor := fromNumPy(t, args).(*pytensor.Tensor)
			if tensor.Read(t).DType == dense.Bool {
				return wrap(t, tensor.Value(t).Cast(dense.Uint8))
			}
			return tensor
		},
	})
}
