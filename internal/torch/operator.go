package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
	"github.com/magneto/magneto/internal/torch/meta"
)

// binaryOperators gives the operator behind each of Python's, by the stem of its special method.
// Each also has a reflected form, and an in-place one if the table does.
var binaryOperators = map[string]string{
	"add": "add", "sub": "sub", "mul": "mul", "truediv": "div", "div": "div", "floordiv": "floor_divide",
	"mod": "remainder", "pow": "pow", "matmul": "matmul", "and": "bitwise_and", "or": "bitwise_or",
	"xor": "bitwise_xor", "lshift": "bitwise_left_shift", "rshift": "bitwise_right_shift",
}

var comparisons = []string{"eq", "ne", "lt", "le", "gt", "ge"}

var unaryOperators = map[string]string{"neg": "neg", "pos": "positive", "abs": "abs", "invert": "bitwise_not"}

// operatorNamed finds a function of torch in the operator table.
func operatorNamed(name string) *bind.Function {
	if f := bind.Namespaces()[ops.Function][name]; f != nil {
		return f
	}
	return bind.NewFunction(name)
}

func callOperator(t *object.Thread, name string, args ...object.Value) object.Value {
	return operatorNamed(name).Call(t, object.Args{Values: args})
}

// operand converts a tensor or a number.
func operand(t *object.Thread, v object.Value) ops.Value {
	return ops.Bind(pytensor.Context(t), bind.Operand(t, v))
}

func specialMethods() object.Members {
	bodies := map[string]pytensor.Body{}
	for stem, name := range binaryOperators {
		bodies[stem], bodies["r"+stem] = operatorNamed(name).Try, reflected(operatorNamed(name))
		if inPlace := bind.Namespaces()[ops.Method][name+"_"]; inPlace != nil {
			bodies["i"+stem] = inPlace.Try
		}
	}
	bodies["rtruediv"], bodies["rdiv"] = divideInto, divideInto
	for _, name := range comparisons {
		bodies[name] = operatorNamed(name).Try
	}
	for stem, name := range unaryOperators {
		bodies[stem] = operatorNamed(name).Call
	}

	members := object.Members{"__hash__": object.ObjectType.Lookup(nil, object.NewStr("__hash__"))}
	for stem, body := range bodies {
		members["__"+stem+"__"] = bind.Native("", "__"+stem+"__", body)
	}
	return members
}

func reflected(f *bind.Function) pytensor.Body {
	return func(t *object.Thread, args object.Args) object.Value {
		if len(args.Values) != 2 {
			return f.Call(t, args)
		}
		return f.Try(t, object.Args{Values: []object.Value{args.Values[1], args.Values[0]}})
	}
}

// divideInto multiplies by the reciprocal, as PyTorch does, which rounds differently from a division.
func divideInto(t *object.Thread, args object.Args) object.Value {
	values := slices.Clone(args.Values)
	values[0] = callOperator(t, "reciprocal", values[0])
	return operatorNamed("mul").Try(t, object.Args{Values: values})
}

func iterate(t *object.Thread, x *pytensor.Tensor) object.Value {
	if x.Read(t).Rank() == 0 {
		diag.Raise(diag.Type, "iteration over a 0-d tensor")
	}
	return pytensor.Must(object.Iter(t, callOperator(t, "unbind", x)))
}

func contains(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	element := unpackOne(t, args, "__contains__(element)")
	if _, isTensor := element.(*pytensor.Tensor); !isTensor && !meta.IsNumber(element) {
		diag.Raise(diag.Runtime, "Tensor.__contains__ only supports Tensor or scalar, but you passed in a %s.",
			object.Describe(t, element.Type()))
	}
	found := callOperator(t, "any", callOperator(t, "eq", x, element))
	return meta.Item(t, found.(*pytensor.Tensor))
}

func init() {
	addMethods(map[string]method{"__iter__": query(iterate), "__contains__": contains})
}
