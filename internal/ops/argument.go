package ops

import (
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops/schema"
)

// invoke calls an operator for a generated method. Arguments are given in the schema's order, and may stop early.
// Go numbers stand for tensors and scalars, ints for symbolic ones, one int for a list, and nil for None.
func invoke(b Builder, op *Op, required, rest []any) []any {
	given := slices.Concat(required, rest)
	if len(given) > len(op.Params) {
		panic(fmt.Sprintf("%s takes %d arguments, not %d", op.FullName(), len(op.Params), len(given)))
	}
	args := make([]any, len(op.Params))
	copy(args, op.Defaults)
	for i, value := range given {
		args[i] = coerce(op.Params[i].Type, value)
	}
	return b.Call(op, args)
}

func coerce(t schema.Type, value any) any {
	if option, ok := value.(interface{ argument() any }); ok {
		value = option.argument()
	}
	switch {
	case t.Optional && isNone(value):
		return nil
	case t.List:
		return coerceList(t, value)
	case t.Base == schema.Tensor:
		if v, ok := value.(Value); ok {
			return v.tensor
		}
		return FromNumber(toScalar(value))
	case t.Base == schema.Scalar:
		return toScalar(value)
	case t.Base == schema.SymInt:
		return toScalar(value).Int()
	case t.Base == schema.Int:
		return toScalar(value).Int().Value()
	case t.Base == schema.Float:
		return toScalar(value).Float()
	}
	return value
}

func isNone(value any) bool {
	switch value := value.(type) {
	case Value:
		return !value.Defined()
	case []int:
		return value == nil
	case []graph.Int:
		return value == nil
	case []float64:
		return value == nil
	}
	return value == nil || value == dense.NoDType || value == NoFormat || value == (*dense.Generator)(nil)
}

func coerceList(t schema.Type, value any) any {
	switch list := value.(type) {
	case int, graph.Int:
		return coerceList(t, slices.Repeat([]graph.Int{toScalar(value).Int()}, max(t.Length, 1)))
	case []Value:
		return TensorsOf(list)
	case []int:
		if t.Base == schema.SymInt {
			return graph.Ns(list...)
		}
	case []graph.Int:
		if t.Base == schema.Int {
			return graph.Values(list)
		}
	}
	return value
}

func toScalar(number any) graph.Scalar {
	switch number := number.(type) {
	case graph.Scalar:
		return number
	case graph.Int:
		return graph.IntScalar(number)
	case bool:
		return graph.BoolScalar(number)
	case int:
		return graph.IntScalar(graph.N(number))
	case int64:
		return graph.IntScalar(graph.N(int(number)))
	case float64:
		return graph.FloatScalar(number)
	case complex128:
		return graph.ComplexScalar(number)
	}
	panic(fmt.Sprintf("a %T is not a number", number))
}

// Arg reads an argument or a result, with the zero value for None.
func Arg[T any](value any) T {
	if value == nil {
		var zero T
		return zero
	}
	return value.(T)
}

// OptionArg reads an optional argument.
func OptionArg[T any](value any) Option[T] { return Option[T]{Arg[T](value), value != nil} }

// ValueArg reads a tensor.
func ValueArg(b Builder, value any) Value { return Bind(b, Arg[*Tensor](value)) }

// ValuesArg reads a list of tensors.
func ValuesArg(b Builder, value any) []Value {
	tensors := Arg[[]*Tensor](value)
	values := make([]Value, len(tensors))
	for i, tensor := range tensors {
		values[i] = Bind(b, tensor)
	}
	return values
}

// Result gives the value as an element of a list of arguments or results.
func (v Value) Result() any {
	if !v.Defined() {
		return nil
	}
	return v.tensor
}

// TensorsOf gives the tensors of a list of values.
func TensorsOf(values []Value) []*Tensor {
	tensors := make([]*Tensor, len(values))
	for i, value := range values {
		tensors[i] = value.tensor
	}
	return tensors
}
