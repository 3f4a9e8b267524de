package pytensor

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/python/object"
)

// ToScalar converts a Python bool, float, complex or int of 64 bits.
// A traced number whose Expr is a graph.Scalar stays symbolic. Any other is forced.
func ToScalar(v object.Value) (graph.Scalar, bool) {
	if traced, ok := v.(*object.Traced); ok && traced.Tracer != nil {
		if scalar, ok := traced.Expr.(graph.Scalar); ok {
			return scalar, true
		}
	}
	switch number := object.Unwrap(v).(type) {
	case object.Int:
		return graph.IntScalar(graph.N(int(number))), true
	case object.Float:
		return graph.FloatScalar(float64(number)), true
	case object.Bool:
		return graph.BoolScalar(bool(number)), true
	case object.Complex:
		return graph.ComplexScalar(complex128(number)), true
	case Number:
		return ToScalar(number.Plain())
	}
	return graph.Scalar{}, false
}

// FromScalar gives the Python number. A symbolic one is traced if the thread's recorder is an object.Tracer.
func FromScalar(t *object.Thread, scalar graph.Scalar) object.Value {
	if !scalar.IsConst() {
		if tracer, ok := t.Recorder.(object.Tracer); ok {
			return &object.Traced{Hint: FromScalar(t, scalar.Hint()), Expr: scalar, Tracer: tracer}
		}
	}
	switch scalar.Category() {
	case dense.Boolean:
		return object.Bool(scalar.Int().Value() != 0)
	case dense.Integral:
		return object.Int(scalar.Int().Value())
	case dense.Floating:
		return object.Float(scalar.Float())
	default:
		return object.Complex(scalar.Complex())
	}
}

// FromInt is FromScalar for an integer.
func FromInt(t *object.Thread, n graph.Int) object.Value {
	if n.IsConst() {
		return object.Int(n.Hint())
	}
	return FromScalar(t, graph.IntScalar(n))
}

// FromInts gives a tuple of integers.
func FromInts(t *object.Thread, ints []graph.Int) *object.Tuple {
	return object.TupleOf(ints, func(n graph.Int) object.Value { return FromInt(t, n) })
}
