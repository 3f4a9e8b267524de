package numpy

import (
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// binaryOperators gives the ufunc behind each of Python's operators.
var binaryOperators = map[object.BinaryOp]string{
	object.Add: "add", object.Sub: "subtract", object.Mul: "multiply", object.TrueDiv: "divide",
	object.FloorDiv: "floor_divide", object.Mod: "remainder", object.Pow: "power", object.LShift: "left_shift",
	object.RShift: "right_shift", object.And: "bitwise_and", object.Or: "bitwise_or", object.Xor: "bitwise_xor",
}

// operatorMethods gives the special methods that arrays and scalars share.
func operatorMethods() object.Members {
	members := object.Members{}
	addBinary := func(op object.BinaryOp, apply func(t *thread, x, y value) value) {
		members["__"+op.Stem()+"__"] = operator(op.Stem(), func(t *thread, self, other value) value {
			return arithmetic(t, op, apply, self, other, false)
		})
		members["__r"+op.Stem()+"__"] = operator(op.Stem(), func(t *thread, self, other value) value {
			return arithmetic(t, op, apply, self, other, true)
		})
	}
	for op, name := range binaryOperators {
		addBinary(op, ufuncs[name].call)
	}
	addBinary(object.MatMul, func(t *thread, x, y value) value { return matmul(asArray(t, x), asArray(t, y)).result() })
	addBinary(object.DivMod, divMod)

	for op, name := range comparisons {
		op, u := object.CompareOp(op), ufuncs[name]
		members["__"+op.Stem()+"__"] = operator(name, func(t *thread, self, other value) value {
			return compare(t, op, u, self, other)
		})
	}
	for stem, name := range map[string]string{"neg": "negative", "pos": "positive", "abs": "absolute", "invert": "invert"} {
		members["__"+stem+"__"] = object.Func1(func(t *thread, self value) (value, error) {
			return run(t, name, func() value { return ufuncs[name].call(t, self, self) })
		}).Pure()
	}
	return members
}

func divMod(t *thread, x, y value) value {
	return object.NewTuple(ufuncs["floor_divide"].call(t, x, y), ufuncs["remainder"].call(t, x, y))
}

func operator(name string, body func(t *thread, self, other value) value) *object.Builtin {
	return object.Func2(func(t *thread, self, other value) (value, error) {
		return run(t, name, func() value { return body(t, self, other) })
	}).Pure()
}

func arithmetic(
	t *thread,
	op object.BinaryOp,
	apply func(*thread, value, value) value,
	self, other value,
	reflected bool,
) value {
	switch other.(type) {
	case object.Int, object.Float, scalar, *NDArray:
	case *pytensor.Tensor:
		if x, ok := self.(*NDArray); ok && use(t, x).isScalar {
			self = pytensor.Wrap(t, x.Tensor(t).Tensor())
			apply = func(t *thread, x, y value) value { return must(object.Binary(t, op, x, y)) }
		} else if !reflected {
			return object.NotImplemented
		}
	default:
		if isScalar(self) && isRepeatable(other) && op == object.Mul || !reflected && outranks(t, other) {
			return object.NotImplemented
		}
	}
	if reflected {
		return apply(t, other, self)
	}
	return apply(t, self, other)
}

// isRepeatable reports whether multiplying by a number is a value's own affair.
func isRepeatable(v value) bool {
	switch v.(type) {
	case *object.List, *object.Tuple, *object.Str, object.Bytes:
		return true
	}
	return false
}

// outranks reports whether a value has asked that NumPy leave operators to it.
func outranks(t *thread, v value) bool {
	if class := v.Type(); !class.IsNative() {
		return class.Lookup(t, object.NewStr("__array_ufunc__")) != nil ||
			class.Lookup(t, object.NewStr("__array_priority__")) != nil
	}
	return false
}

func compare(t *thread, op object.CompareOp, u *ufunc, self, other value) value {
	if _, isTensor := other.(*pytensor.Tensor); isTensor && isScalar(self) || outranks(t, other) && !isTensor {
		return object.NotImplemented
	}
	if _, isArray := self.(*NDArray); !isArray && (op == object.Eq || op == object.Ne) && !leafType(t, other).is("biufc") {
		if _, isSequence := listItems(t, other); !isSequence && !object.HasType(other, arrayType) {
			return object.NotImplemented
		}
	}
	return u.call(t, self, other)
}

// inPlaceMethods gives the augmented assignments of arrays.
func inPlaceMethods() object.Members {
	members := object.Members{}
	add := func(op object.BinaryOp, name string, apply func(a array, other value) array) {
		members["__i"+op.Stem()+"__"] = operator(name, func(t *thread, self, other value) value {
			a := asArray(t, self)
			if a.isScalar {
				return object.NotImplemented
			}
			require(!a.readOnly, "output array is read-only")
			return deliver(name, apply(a, other), self)
		})
	}
	for op, name := range binaryOperators {
		add(op, name, func(a array, other value) array { return a.with(name, other) })
	}
	add(object.MatMul, "matmul", func(a array, other value) array { return matmul(a, asArray(a.t, other)) })
	return members
}
