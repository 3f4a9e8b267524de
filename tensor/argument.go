package tensor

import (
	"math"
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/schema"
)

// Operand is a *[Tensor] or a [Number]: x.Add(y) and x.Add(1) both work. Anything else gives an error.
//
// A number takes the dtype of the tensor that it meets, unless it is of a higher kind: x.Mul(0.5) is [Float16] if x is,
// and [Float32] if x holds integers.
type Operand any

// Number is a Go bool, integer, float or complex number of any width. Anything else gives an error.
type Number any

type omitted struct{}

// byDefault stands for an argument that is not given.
var byDefault any = omitted{}

// unlessZero gives the argument for a field of some options.
func unlessZero[T comparable](field T, argument any) any {
	var zero T
	if field == zero {
		return byDefault
	}
	return argument
}

// argument converts a Go value to the form that ops.Op documents. It keeps none of the caller's slices.
func (in *invocation) argument(t schema.Type, value any) any {
	switch value := value.(type) {
	case *Tensor:
		if value == nil && t.Optional {
			return nil
		}
		if t.Base == schema.Tensor {
			return in.operand(value)
		}
	case []*Tensor:
		if t.List {
			return in.operands(value, t.Holes)
		}
	case nil:
		if t.Optional {
			return nil
		}
	}

	switch {
	case t.List:
		return integers(t, value)
	case t.Base == schema.Tensor:
		return ops.FromNumber(scalar(value, "a tensor or a number"))
	case t.Base == schema.Scalar:
		return scalar(value, "a number")
	case t.Base == schema.SymInt:
		return graph.N(value.(int))
	case t.Base == schema.ScalarType:
		return value.(DType).dense()
	}
	return value
}

func (in *invocation) operands(tensors []*Tensor, mayBeNil bool) []*ops.Tensor {
	values := make([]*ops.Tensor, len(tensors))
	for i, t := range tensors {
		if t != nil || !mayBeNil {
			values[i] = in.operand(t)
		}
	}
	return values
}

func integers(t schema.Type, value any) any {
	list, ok := value.([]int)
	if !ok {
		list = []int{value.(int)}
	}
	switch {
	case len(list) == 0 && t.Optional:
		return nil
	case t.Base == schema.SymInt:
		return graph.Ns(list...)
	}
	return slices.Clone(list)
}

func scalar(number any, wanted string) graph.Scalar {
	switch v := reflect.ValueOf(number); {
	case v.Kind() == reflect.Bool:
		return graph.BoolScalar(v.Bool())
	case v.CanInt():
		return graph.IntScalar(graph.N(int(v.Int())))
	case v.CanUint() && v.Uint() > math.MaxInt64:
		diag.Raise(diag.Overflow, "%d does not fit in an int64", v.Uint())
	case v.CanUint():
		return graph.IntScalar(graph.N(int(v.Uint())))
	case v.CanFloat():
		return graph.FloatScalar(v.Float())
	case v.CanComplex():
		return graph.ComplexScalar(v.Complex())
	}
	diag.Raise(diag.Type, "expected %s, got %T", wanted, number)
	return graph.Scalar{}
}
