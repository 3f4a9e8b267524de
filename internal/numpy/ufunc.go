package numpy

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var ufuncType = object.NewType("numpy.ufunc", object.ObjectType).Final()

// rule says in which dtype a ufunc computes, given the one that its operands promote to.
type rule uint8

const (
	sameType  rule = iota
	noBools        // bools become int8
	smallest       // integers become the smallest float that holds them
	realsOnly      // as smallest, and complex numbers are refused
	quotient       // integers become the default float
	bitwise        // only integers and bools will do
	shifts         // as bitwise, but bools become int8
	truthful       // everything becomes a bool
)

// ufunc is a function of one or two elements, applied to whole arrays.
type ufunc struct {
	name  string
	arity int
	rule  rule
	// isTest says that the result is a bool. The functions on cells then give 0 or 1.
	isTest bool
	// op serves large arrays and graphs. A ufunc without one always goes an element at a time.
	op func(x, y ops.Value) ops.Value
	// These serve scalars and small arrays. Whole serves uint64 too, unless unsigned is there.
	real     func(x, y float64) float64
	whole    func(x, y int64) int64
	unsigned func(x, y uint64) uint64
	// python serves objects and strings. Without it, an object's method of the ufunc's name does.
	python func(t *thread, x, y value) (value, error)
	// onBools names the ufunc that stands in for this one when the operands are bools.
	onBools string
	// identity is the result of reducing nothing, if there is one.
	identity value
}

// Type implements object.Value.
func (*ufunc) Type() *object.Type { return ufuncType }

func (u *ufunc) loopType(t *thread, d dtype) dtype {
	switch {
	case d.kind == 'O':
	case u.rule == truthful:
		return bool8
	case d.is("US") && (u.python == nil || !u.isTest && u.name != "add"),
		(u.rule == bitwise || u.rule == shifts) && d.is("fc"),
		u.rule == realsOnly && d.kind == 'c':
		fail(object.TypeError, "ufunc '%s' not supported for the input types, and the inputs could not be safely "+
			"coerced to any supported types according to the casting rule ''safe''", u.name)
	case d.kind == 'b' && (u.rule == noBools || u.rule == shifts):
		return numeric(dense.Int8)
	case d.kind == 'b' && u.onBools == refused:
		fail(object.TypeError, "numpy boolean %s, the `-` operator, is not supported, use a bitwise operator or a "+
			"logical function instead.", u.name)
	case !d.is("biu"):
	case u.rule == quotient, u.rule >= smallest && u.rule <= realsOnly && d.size() >= 4:
		return defaultFloat(t)
	case u.rule == smallest || u.rule == realsOnly:
		return promote(d, numeric(dense.Float16))
	}
	return d
}

// refused in onBools makes bools an error.
const refused = "-"

// forType gives the ufunc that does the work in a dtype.
func (u *ufunc) forType(d dtype) *ufunc {
	if d.kind == 'b' && u.onBools != "" {
		return ufuncs[u.onBools]
	}
	return u
}

func (u *ufunc) resultType(d dtype) dtype {
	if u.isTest {
		return bool8
	}
	return d
}

// compute applies the ufunc to cells of one type.
func (u *ufunc) compute(elem dense.DType, x, y cell) (result cell) {
	switch {
	case elem.IsFloat() && u.isTest:
		return flag[cell](u.real(x.float(), y.float()) != 0)
	case elem.IsFloat():
		result = floatCell(u.real(x.float(), y.float()))
	case elem == dense.Uint64 && u.unsigned != nil:
		result = cell(u.unsigned(uint64(x), uint64(y)))
	default:
		result = cell(u.whole(int64(x), int64(y)))
	}
	return result.narrow(elem)
}

// onScalars applies the ufunc to real numbers without making arrays. It gives nil for other operands.
func (u *ufunc) onScalars(t *thread, x, y value) value {
	var p promotion
	for _, v := range [...]value{x, y} {
		if s, ok := asScalar(v); ok {
			p.add(numeric(s.elem), false)
		} else if d := weakType(t, v); d.is("bif") {
			p.add(d, true)
		} else {
			return nil
		}
	}
	d := u.loopType(t, p.result())
	if u.isTest && d.is("iu") && (!fits(x, d) || !fits(y, d)) {
		d = comparisonType(d, x, y)
	}
	if d.kind == 'f' && u.real == nil {
		return nil
	}
	return scalar{u.resultType(d).elem, u.forType(d).compute(d.elem, cellOf(t, x, d.elem), cellOf(t, y, d.elem))}.box(t)
}

// fits is false for a Python int that a dtype of integers cannot hold.
func fits(v value, d dtype) bool {
	if v == nil || v.Type() != object.IntType || isTraced(v) && d == int64Type {
		return true
	}
	_, ok := integerCell(object.Plain(v), d.elem)
	return ok
}

// comparisonType is wide enough to compare integers with a Python int that lies outside their range.
func comparisonType(d dtype, x, y value) dtype {
	if d.elem != dense.Uint64 && fits(x, int64Type) && fits(y, int64Type) {
		return int64Type
	}
	return float64s
}

// apply calls the ufunc. One of one operand ignores y. A dtype, if given, is the one to compute in.
func (u *ufunc) apply(t *thread, x, y value, forced dtype) array {
	left := operandOf(t, x)
	right := left
	if u.arity == 2 {
		right = operandOf(t, y)
	}
	d := u.loopType(t, forced.or(commonType(left, right)))
	if u.isTest && d.is("iu") && (!fits(left.number, d) || !fits(right.number, d)) {
		d = comparisonType(d, x, y)
	}
	if d.isBoxed() {
		return u.onObjects(left.as(left.boxedType()), right.as(right.boxedType()), d)
	}
	if shortcut := u.shortcut(d, right.number); shortcut != nil {
		return shortcut.apply(t, x, nil, d)
	}

	a := left.as(d)
	b := a
	if u.arity == 2 {
		b = right.as(d)
	}
	return u.forType(d).onArrays(a, b)
}

// shortcut gives the cheaper and more exact ufunc for a common power.
func (u *ufunc) shortcut(d dtype, exponent value) *ufunc {
	switch {
	case u.name != "power":
	case exponent == object.Int(2), exponent == object.Float(2):
		return ufuncs["square"]
	case exponent == object.Float(0.5) && d.kind == 'f':
		return ufuncs["sqrt"]
	}
	return nil
}

func (u *ufunc) onArrays(a, b array) array {
	t, d := a.t, a.dtype
	sizes := broadcastShapes(a.sizes(), b.sizes())
	few := !recording(t) && sizes.count() <= fewElements
	if d.kind == 'c' || d.kind == 'f' && u.real == nil ||
		!few && u.op != nil && (d.elem != dense.Uint64 || u.unsigned == nil || u.isTest) {
		return wrap(t, u.op(a.value(), b.value()))
	}

	read := func(operand array) []cell {
		if operand.count() != 1 {
			operand = operand.broadcast(sizes)
		}
		return operand.cells(d.elem)
	}
	x := read(a)
	y := x
	if a != b {
		y = read(b)
	}
	return generate(t, sizes, u.resultType(d), func(i int) cell {
		return u.compute(d.elem, x[min(i, len(x)-1)], y[min(i, len(y)-1)])
	})
}

// onObjects lets Python do the work for each element.
func (u *ufunc) onObjects(a, b array, d dtype) array {
	t, sizes := a.t, broadcastShapes(a.sizes(), b.sizes())
	x, y := a.broadcast(sizes).items(), b.broadcast(sizes).items()
	for i := range x {
		switch {
		case u.python != nil:
			x[i] = must(u.python(t, x[i], y[i]))
		case u.isTest || u.arity == 2 || must(object.LookupAttr(t, x[i], u.name)) == nil:
			fail(object.TypeError, "ufunc '%s' does not support an argument of type %s", u.name, object.TypeName(x[i]))
		default:
			x[i] = must(object.CallMethod(t, x[i], u.name))
		}
	}
	if d.kind != 'O' {
		d.width = a.dtype.width + b.dtype.width
	}
	return fromItems(t, sizes, x, u.resultType(d))
}

// call is the ufunc as Python's operators and plain calls use it.
func (u *ufunc) call(t *thread, x, y value) value {
	if u.arity == 1 {
		y = x
	}
	if result := u.onScalars(t, x, y); result != nil {
		return result
	}
	result := u.apply(t, x, y, dtype{})
	for _, v := range [...]value{x, y} {
		if _, isTensor := v.(*pytensor.Tensor); isTensor {
			return must(object.CallMethod(t, v, "__array_wrap__", result.NDArray))
		}
	}
	return result.result()
}

// Call implements object.Callable.
func (u *ufunc) Call(t *object.Thread, args object.Args) (object.Value, error) {
	return run(t, u.name, func() value {
		if len(args.Values) == u.arity && len(args.Names) == 0 {
			return u.call(t, args.Values[0], args.Values[u.arity-1])
		}
		return u.callWithOptions(t, args)
	})
}

func (u *ufunc) callWithOptions(t *thread, args object.Args) value {
	if given := len(args.Positional()); given < u.arity || given > u.arity+1 {
		fail(object.TypeError, "%s() takes from %d to %d positional arguments but %d were given",
			u.name, u.arity, u.arity+1, given)
	}
	var out, where, spec, ignored value
	var forced dtype
	casting := "same_kind"
	rest := object.Args{Values: args.Values[u.arity:], Names: args.Names}
	pytensor.Check(rest.Unpack(t, u.name+"(out??, *, where?, dtype??, casting?, order?, subok?)",
		&out, &where, &spec, &casting, &ignored, &ignored))
	if spec != nil && !u.isTest {
		forced = toDType(t, spec)
	}

	result := u.apply(t, args.Values[0], args.Values[u.arity-1], forced)
	if out == nil {
		return result.result()
	}
	target := asArray(t, oneOrTuple(out))
	if canCast(result.dtype, target.dtype, casting) {
		result = result.cast(target.dtype)
	}
	if where != nil {
		result = asArray(t, where).choose(result, target)
	}
	return deliver(u.name, result, out)
}

func oneOrTuple(v value) value {
	if several, ok := v.(*object.Tuple); ok && len(several.Items) == 1 {
		return several.Items[0]
	}
	return v
}

// do applies a ufunc of one operand.
func (a array) do(name string) array { return ufuncs[name].apply(a.t, a.NDArray, nil, dtype{}) }

// with applies a ufunc to the array and another, or a Go number.
func (a array) with(name string, other any) array {
	return ufuncs[name].apply(a.t, a.NDArray, toValue(a.t, other), dtype{})
}

func (a array) add(b any) array    { return a.with("add", b) }
func (a array) sub(b any) array    { return a.with("subtract", b) }
func (a array) mul(b any) array    { return a.with("multiply", b) }
func (a array) div(b any) array    { return a.with("divide", b) }
func (a array) eq(b any) array     { return a.with("equal", b) }
func (a array) ne(b any) array     { return a.with("not_equal", b) }
func (a array) lt(b any) array     { return a.with("less", b) }
func (a array) le(b any) array     { return a.with("less_equal", b) }
func (a array) gt(b any) array     { return a.with("greater", b) }
func (a array) ge(b any) array     { return a.with("greater_equal", b) }
func (a array) and(b any) array    { return a.with("logical_and", b) }
func (a array) either(b any) array { return a.with("logical_or", b) }
func (a array) not() array         { return a.do("logical_not") }
func (a array) abs() array         { return a.do("absolute") }
