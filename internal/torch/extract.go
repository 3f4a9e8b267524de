package torch

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

func toList(t *object.Thread, x *pytensor.Tensor) object.Value {
	view := x.Value(t).Data()
	count := 1
	for _, size := range view.Sizes {
		if size > object.MaxItems || count*size > object.MaxItems {
			diag.Throw(object.MemoryError.Errorf("a tensor of shape %s is too large for a list",
				dense.FormatSizes(view.Sizes)))
		}
		count *= size
	}
	pytensor.Check(t.Reserve(count * object.ItemBytes))
	return nestedList(t, view, 0, view.Offset)
}

func nestedList(t *object.Thread, view dense.View, dim, offset int) object.Value {
	if dim == len(view.Sizes) {
		return meta.Element(view, offset)
	}
	items := make([]object.Value, view.Sizes[dim])
	for i := range items {
		items[i] = nestedList(t, view, dim+1, offset+i*view.Strides[dim])
	}
	return object.NewList(t, items)
}

func truth(t *object.Thread, x *pytensor.Tensor) object.Value {
	switch count := x.Read(t).Numel(); {
	case count.Is(0):
		diag.Raise(diag.Runtime, "Boolean value of Tensor with no values is ambiguous")
	case !count.Is(1):
		diag.Raise(diag.Runtime, "Boolean value of Tensor with more than one value is ambiguous")
	}
	return object.Bool(pytensor.Must(object.Truth(t, meta.Item(t, x))))
}

// asNumber makes __int__ or one of its kin.
func asNumber(class *object.Type) method {
	return query(func(t *object.Thread, x *pytensor.Tensor) object.Value {
		requireOneElement(x.Read(t))
		item := meta.Item(t, x)
		if z, ok := item.(object.Complex); ok && class != object.ComplexType {
			if imag(z) != 0 {
				diag.Raise(diag.Runtime, "value cannot be converted to type %s without overflow", class.Name)
			}
			item = object.Float(real(z))
		}
		return pytensor.Must(object.Call(t, class, item))
	})
}

func asIndex(t *object.Thread, x *pytensor.Tensor) object.Value {
	if tensor := x.Read(t); tensor.DType.Category() > dense.Integral || !tensor.Numel().Is(1) {
		diag.Raise(diag.Type, "only integer tensors of a single element can be converted to an index")
	}
	return pytensor.Must(object.IndexValue(t, meta.Item(t, x)))
}

func format(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	var spec string
	unpack(t, args, "__format__(format_spec)", &spec)
	if x.Read(t).Rank() == 0 && pytensor.IsPlain(t, x.Type()) {
		return object.NewStr(pytensor.Must(object.Format(t, meta.Item(t, x), spec)))
	}
	if spec != "" {
		diag.Raise(diag.Type, "unsupported format string passed to %s.__format__", object.TypeName(x))
	}
	return object.NewStr(pytensor.Must(object.ToStr(t, x)))
}

func init() {
	addMethods(map[string]method{
		"item": query(meta.Item), "tolist": query(toList), "is_nonzero": query(truth),
		"__bool__": query(truth), "__index__": query(asIndex), "__format__": format,
		"__int__": asNumber(object.IntType), "__float__": asNumber(object.FloatType),
		"__complex__": asNumber(object.ComplexType),
	})
	addAsFunction("is_nonzero", query(truth))
}
