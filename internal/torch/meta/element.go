package meta

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// Element gives the Python number at an offset in a view's storage.
func Element(view dense.View, offset int) object.Value {
	switch view.DType.Category() {
	case dense.Boolean:
		return object.Bool(view.Int(offset) != 0)
	case dense.Floating:
		return object.Float(view.Float(offset))
	case dense.Complex:
		return object.Complex(view.Complex(offset))
	default:
		n := view.Int(offset)
		if n < 0 && view.DType == dense.Uint64 {
			return unsigned(uint64(n))
		}
		return object.Int(n)
	}
}

// Item gives the Python number in a tensor of one element.
func Item(t *object.Thread, x *pytensor.Tensor) object.Value {
	value := x.Value(t)
	if count := value.Numel(); !count.Is(1) {
		diag.Raise(diag.Runtime, "a Tensor with %d elements cannot be converted to Scalar", count.Hint())
	}
	view := value.Data()
	return Element(view, view.Offset)
}

// IsNumber reports whether v is a bool, int, float or complex.
func IsNumber(v object.Value) bool {
	switch v := v.(type) {
	case object.Int, object.Float, object.Bool, object.Complex, *object.Traced, *object.BigInt, pytensor.Number:
		return true
	case *object.Instance:
		return v.Payload() != nil && IsNumber(v.Payload())
	}
	return false
}

// IsInt reports whether v is an int, and not a bool.
func IsInt(v object.Value) bool {
	if _, plain := v.(object.Int); plain {
		return true
	}
	if number, ok := v.(pytensor.Number); ok {
		v = number.Plain()
	}
	return v.Type() != object.BoolType && object.HasType(v, object.IntType)
}

// Scalar converts a number, or a tensor of one element.
func Scalar(t *object.Thread, v object.Value) graph.Scalar {
	if x, ok := v.(*pytensor.Tensor); ok {
		v = Item(t, x)
	}
	if scalar, ok := pytensor.ToScalar(v); ok {
		return scalar
	}
	if IsNumber(v) {
		diag.Raise(diag.Overflow, "int too big to convert")
	}
	return graph.FloatScalar(pytensor.Must(object.AsFloat(t, v)))
}

// Int converts whatever has __index__. A traced int stays symbolic.
func Int(t *object.Thread, v object.Value) graph.Int {
	if n, ok := v.(object.Int); ok {
		return graph.N(int(n))
	}
	if v.Type() != object.IntType {
		v = pytensor.Must(object.IndexValue(t, v))
	}
	scalar, ok := pytensor.ToScalar(v)
	if !ok {
		diag.Raise(diag.Value, "Overflow when unpacking long long")
	}
	return scalar.Int()
}

// Items gives the items of a tuple or a list. The slice is borrowed.
func Items(t *object.Thread, v object.Value) ([]object.Value, bool) {
	switch v := v.(type) {
	case *object.Tuple:
		return v.Items, true
	case *object.List:
		return v.Items(t), true
	case *object.Instance:
		return Items(t, v.Payload())
	}
	return nil, false
}
