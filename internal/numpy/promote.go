package numpy

import (
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// castsSafely reports whether every number of one type is, as NumPy sees it, a number of another.
func castsSafely(from, to dtype) bool {
	switch fromSize, toSize := from.realType().size(), to.realType().size(); {
	case from.kind == 'b':
		return true
	case from.elem.Category() > to.elem.Category(), from.kind == 'i' && to.kind == 'u':
		return false
	case from.is("iu") && to.is("fc"):
		return toSize > fromSize || toSize == 8
	case from.kind == 'u' && to.kind == 'i':
		return toSize > fromSize
	default:
		return toSize >= fromSize
	}
}

func canCast(from, to dtype, rule string) bool {
	const kinds = "buifcSUO"
	switch rule {
	case "no":
		return from == to
	case "equiv":
		return from.native() == to.native()
	case "safe":
		return promote(from, to) == to.native() || to.is("US") && to.width == 0 && from.kind != 'O'
	case "same_kind":
		return strings.IndexByte(kinds, from.kind) <= strings.IndexByte(kinds, to.kind)
	}
	require(rule == "unsafe", "casting must be one of 'no', 'equiv', 'safe', 'same_kind', 'unsafe' (got '%s')", rule)
	return true
}

// promote gives the smallest type that holds both. Either may be None.
func promote(a, b dtype) dtype {
	switch {
	case a == b || !a.given():
		return b.native()
	case !b.given():
		return a.native()
	case a.kind == 'O' || b.kind == 'O':
		return objectType
	case a.kind == 'U' || b.kind == 'U':
		return textType('U', max(a.textWidth(), b.textWidth()))
	case a.kind == 'S' || b.kind == 'S':
		return textType('S', max(a.textWidth(), b.textWidth()))
	}
	for _, row := range numericTypes {
		if d := numeric(row.elem); castsSafely(a, d) && castsSafely(b, d) {
			return d
		}
	}
	return objectType
}

// textWidth gives the characters that NumPy sets aside for an element as a string.
func (d dtype) textWidth() int {
	switch d.kind {
	case 'b':
		return 5
	case 'u':
		return map[int]int{1: 3, 2: 5, 4: 10, 8: 20}[d.size()]
	case 'i':
		return map[int]int{1: 4, 2: 6, 4: 11, 8: 21}[d.size()]
	case 'f':
		return 32
	case 'c':
		return 64
	}
	return d.width
}

// promotion works out a result type as NumPy 2 does: a Python number counts by its category alone.
type promotion struct{ strong, weak dtype }

func (p *promotion) add(d dtype, weak bool) {
	if weak {
		p.weak = promote(p.weak, d)
	} else {
		p.strong = promote(p.strong, d)
	}
}

func (p promotion) result() dtype {
	switch {
	case !p.weak.given():
		return p.strong
	case !p.strong.given() || p.strong.isBoxed():
		return promote(p.strong, p.weak)
	case p.weak.elem.Category() <= p.strong.elem.Category():
		return p.strong
	case p.strong.kind == 'f':
		return promote(p.strong, numeric(dense.Complex64))
	}
	return p.weak
}

// weakType gives the default dtype of a plain Python number, and None for any other value.
func weakType(t *thread, v value) dtype {
	switch v.Type() {
	case object.BoolType:
		return bool8
	case object.IntType:
		return defaultInt(t)
	case object.FloatType:
		return defaultFloat(t)
	case object.ComplexType:
		return defaultComplex(t)
	}
	return dtype{}
}

// operand is an array, or else a Python number that waits to hear its dtype.
type operand struct {
	array
	number value
	own    dtype
}

func operandOf(t *thread, v value) operand {
	if d := weakType(t, v); d.given() {
		return operand{array: array{t: t}, number: v, own: d}
	}
	a := asArray(t, v)
	return operand{array: a, own: a.dtype}
}

func (o operand) as(d dtype) array {
	if o.number != nil {
		return convertTo(o.t, o.number, d)
	}
	return o.cast(d)
}

// boxedType is the dtype that keeps the operand as it is.
func (o operand) boxedType() dtype {
	if o.number != nil {
		return objectType
	}
	return o.own
}

func commonType(operands ...operand) dtype {
	var p promotion
	for _, o := range operands {
		p.add(o.own, o.number != nil)
	}
	return p.result()
}

// unify casts arrays to the type that they promote to.
func unify(arrays ...array) []array {
	var d dtype
	for _, a := range arrays {
		d = promote(d, a.dtype)
	}
	return ops.Map(arrays, func(a array) array { return a.cast(d) })
}

// inexact gives the array itself, or as floats if it holds integers.
func (a array) inexact() array {
	if a.dtype.is("biu") {
		return a.cast(defaultFloat(a.t))
	}
	return a
}

func resultType(t *thread, values []value) dtype {
	require(len(values) > 0, "at least one array or dtype is required")
	return commonType(each(t, values, func(t *thread, v value) operand {
		if d, ok := findDType(t, v); ok {
			return operand{own: d}
		}
		return operandOf(t, v)
	})...)
}

func isSubDType(t *thread, a, b value) bool {
	classOf := func(v value) *object.Type {
		if class, ok := v.(*object.Type); ok && class.IsSubtype(genericType) {
			return class
		}
		return toDType(t, v).scalarType()
	}
	return classOf(a).IsSubtype(classOf(b))
}

func init() {
	later(func() {
		define(0, table{
			"result_type(*arrays_and_dtypes)": resultType,
			"promote_types(type1, type2)":     promote,
			"issubdtype(arg1, arg2)":          isSubDType,
			"can_cast(from_, to, casting='safe')": func(t *thread, from value, to dtype, rule string) bool {
				return canCast(resultType(t, []value{from}), to, rule)
			},
		})
	})
}
