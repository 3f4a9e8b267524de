package numpy

import (
	"cmp"
	"math"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// ufuncs holds every ufunc by its name. It is filled once, by prepare.
var ufuncs = map[string]*ufunc{}

// addUfunc takes the name first, and then its aliases.
func addUfunc(names string, u ufunc) {
	all := strings.Fields(names)
	u.name, u.arity = all[0], cmp.Or(u.arity, 2)
	for _, name := range all {
		ufuncs[name], namespaces[mainModule][name] = &u, &u
	}
}

func unary[T any](f func(T) T) func(x, _ T) T { return func(x, _ T) T { return f(x) } }

// twoOperands adapts one of the generated methods, whose operand may be anything.
func twoOperands(f func(ops.Value, any) ops.Value) func(x, y ops.Value) ops.Value {
	return func(x, y ops.Value) ops.Value { return f(x, y) }
}

func same[T any](x, _ T) T { return x }

func pythonBinary(op object.BinaryOp) func(*thread, value, value) (value, error) {
	return func(t *thread, x, y value) (value, error) { return object.Binary(t, op, x, y) }
}

func pythonUnary(op object.UnaryOp) func(*thread, value, value) (value, error) {
	return func(t *thread, x, _ value) (value, error) { return object.Unary(t, op, x) }
}

func addElementary() {
	for names, f := range map[string]struct {
		op   func(ops.Value) ops.Value
		real func(float64) float64
	}{
		"sqrt": {ops.Value.Sqrt, math.Sqrt}, "exp": {ops.Value.Exp, number.Exp}, "expm1": {ops.Value.Expm1, math.Expm1},
		"exp2": {ops.Value.Exp2, func(x float64) float64 { return number.FloatPow(2, x) }},
		"log":  {ops.Value.Log, logarithm(number.Log)}, "log1p": {ops.Value.Log1p, math.Log1p},
		"log2": {ops.Value.Log2, logarithm(number.Log2)}, "log10": {ops.Value.Log10, logarithm(number.Log10)},
		"sin": {ops.Value.Sin, number.Sin}, "cos": {ops.Value.Cos, number.Cos}, "tan": {ops.Value.Tan, math.Tan},
		"sinh": {ops.Value.Sinh, math.Sinh}, "cosh": {ops.Value.Cosh, math.Cosh}, "tanh": {ops.Value.Tanh, math.Tanh},
		"arcsin asin": {ops.Value.Asin, math.Asin}, "arcsinh asinh": {ops.Value.Asinh, math.Asinh},
		"arccos acos": {ops.Value.Acos, math.Acos}, "arccosh acosh": {ops.Value.Acosh, math.Acosh},
		"arctan atan": {ops.Value.Atan, math.Atan}, "arctanh atanh": {ops.Value.Atanh, math.Atanh},
		"deg2rad radians": {ops.Value.Deg2rad, func(x float64) float64 { return x * (math.Pi / 180) }},
		"rad2deg degrees": {ops.Value.Rad2deg, func(x float64) float64 { return x * (180 / math.Pi) }},
		"rint":            {func(x ops.Value) ops.Value { return x.Round() }, math.RoundToEven},
		"fabs":            {ops.Value.Abs, math.Abs},
	} {
		addUfunc(names, ufunc{arity: 1, rule: smallest, op: unary(f.op), real: unary(f.real)})
	}
	addUfunc("cbrt", ufunc{arity: 1, rule: realsOnly, real: unary(math.Cbrt)})
	addUfunc("spacing", ufunc{arity: 1, rule: realsOnly, op: func(x, _ ops.Value) ops.Value {
		return x.Nextafter(x.FullLike(math.Inf(1)).Copysign(x)).Sub(x)
	}})

	for names, f := range map[string]struct {
		op   func(ops.Value, any) ops.Value
		real func(x, y float64) float64
	}{
		"arctan2 atan2": {ops.Value.Atan2, math.Atan2}, "copysign": {ops.Value.Copysign, math.Copysign},
		"hypot":      {ops.Value.Hypot, func(x, y float64) float64 { return number.Hypot(x, y) }},
		"logaddexp":  {ops.Value.Logaddexp, logAddExp},
		"logaddexp2": {ops.Value.Logaddexp2, nil}, "nextafter": {ops.Value.Nextafter, nil},
		"heaviside": {ops.Value.Heaviside, nil}, "ldexp": {ops.Value.Ldexp, nil},
	} {
		addUfunc(names, ufunc{rule: realsOnly, op: twoOperands(f.op), real: f.real})
	}
}

// logarithm extends a function of positive finite numbers to all.
func logarithm(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if x > 0 && x <= math.MaxFloat64 {
			return f(x)
		}
		return math.Log(x)
	}
}

func logAddExp(x, y float64) float64 {
	if x == y {
		return x + math.Ln2
	}
	return max(x, y) + math.Log1p(number.Exp(-math.Abs(x-y)))
}

func addArithmetic() {
	addUfunc("add", ufunc{
		op: func(x, y ops.Value) ops.Value { return x.Add(y) }, python: pythonBinary(object.Add),
		real: func(x, y float64) float64 { return x + y }, whole: func(x, y int64) int64 { return x + y },
		onBools: "logical_or", identity: object.Int(0),
	})
	addUfunc("subtract", ufunc{
		op: func(x, y ops.Value) ops.Value { return x.Sub(y) }, python: pythonBinary(object.Sub), onBools: refused,
		real: func(x, y float64) float64 { return x - y }, whole: func(x, y int64) int64 { return x - y },
	})
	addUfunc("multiply", ufunc{
		op: twoOperands(ops.Value.Mul), python: pythonBinary(object.Mul),
		real: func(x, y float64) float64 { return x * y }, whole: func(x, y int64) int64 { return x * y },
		onBools: "logical_and", identity: object.Int(1),
	})
	addUfunc("divide true_divide", ufunc{
		rule: quotient, op: twoOperands(ops.Value.TrueDivide), python: pythonBinary(object.TrueDiv),
		real: func(x, y float64) float64 { return x / y },
	})
	addUfunc("power pow", ufunc{
		rule: noBools, op: tensorPower, python: pythonBinary(object.Pow), real: number.FloatPow, whole: wholePower,
	})
	addUfunc("float_power", ufunc{rule: quotient, op: twoOperands(ops.Value.FloatPower)})
	addUfunc("negative", ufunc{
		arity: 1, op: unary(ops.Value.Neg), python: pythonUnary(object.Neg), onBools: refused,
		real: func(x, _ float64) float64 { return -x }, whole: func(x, _ int64) int64 { return -x },
	})
	addUfunc("positive", ufunc{
		arity: 1, op: func(x, _ ops.Value) ops.Value { return x.Clone() }, python: pythonUnary(object.Pos),
		real: same[float64], whole: same[int64],
	})
	addUfunc("conjugate conj", ufunc{
		arity: 1, op: func(x, _ ops.Value) ops.Value { return x.Conj().Clone() }, real: same[float64], whole: same[int64],
	})
	addUfunc("absolute abs", ufunc{
		arity: 1, op: unary(ops.Value.Abs), python: pythonUnary(object.Abs), onBools: "positive",
		real: unary(math.Abs), whole: func(x, _ int64) int64 { return max(x, -x) }, unsigned: same[uint64],
	})
	addUfunc("square", ufunc{
		arity: 1, rule: noBools, op: func(x, _ ops.Value) ops.Value { return x.Mul(x) },
		real: func(x, _ float64) float64 { return x * x }, whole: func(x, _ int64) int64 { return x * x },
		python: func(t *thread, x, _ value) (value, error) { return object.Binary(t, object.Mul, x, x) },
	})
	addUfunc("reciprocal", ufunc{
		arity: 1,
		rule:  noBools,
		op:    func(x, _ ops.Value) ops.Value { return x.Reciprocal().Cast(x.DType()) },
		real:  func(x, _ float64) float64 { return 1 / x },
		whole: func(x, _ int64) int64 { return x * flag[int64](x == 1 || x == -1) },
	})
	addUfunc("sign", ufunc{
		arity: 1,
		op:    func(x, _ ops.Value) ops.Value { return x.Isnan().Where(x, x.Sign()) },
		real: func(x, _ float64) float64 {
			if math.IsNaN(x) {
				return x
			}
			return float64(cmp.Compare(x, 0))
		},
		whole:    func(x, _ int64) int64 { return int64(cmp.Compare(x, 0)) },
		unsigned: func(x, _ uint64) uint64 { return min(x, 1) },
	})
	for name, f := range map[string]struct {
		op   func(ops.Value) ops.Value
		real func(float64) float64
	}{"floor": {ops.Value.Floor, math.Floor}, "ceil": {ops.Value.Ceil, math.Ceil}, "trunc fix": {ops.Value.Trunc, math.Trunc}} {
		addUfunc(name, ufunc{arity: 1, op: unary(f.op), real: unary(f.real), whole: same[int64], onBools: "positive"})
	}
}

const negativePower = "Integers to negative integer powers are not allowed."

func tensorPower(x, y ops.Value) ops.Value {
	if y.DType().IsInteger() && y.DType().IsSigned() {
		y = y.Checked(y.Ge(0).All(), negativePower)
	}
	return x.Pow(y)
}

func wholePower(base, exponent int64) int64 {
	require(exponent >= 0, negativePower)
	result := int64(1)
	for ; exponent > 0; base, exponent = base*base, exponent>>1 {
		if exponent&1 != 0 {
			result *= base
		}
	}
	return result
}

// byNonzero completes a division of integers, which gives 0 where the divisor is 0.
func byNonzero[T int64 | uint64](divide func(x, y T) T) func(x, y T) T {
	return func(x, y T) T {
		if y == 0 {
			return 0
		}
		return divide(x, y)
	}
}

func tensorsByNonzero(divide func(ops.Value, any) ops.Value) func(x, y ops.Value) ops.Value {
	return func(x, y ops.Value) ops.Value {
		if !y.DType().IsInteger() {
			return divide(x, y)
		}
		isZero := y.Eq(0)
		return divide(x, y.MaskedFill(isZero, 1)).MaskedFill(isZero, 0)
	}
}

func floatDivMod(x, y float64) (float64, float64) {
	if y == 0 {
		return x / y, math.NaN()
	}
	return number.FloatDivMod(x, y)
}

func addDivisions() {
	rest := byNonzero(func(x, y uint64) uint64 { return x % y })
	addUfunc("floor_divide", ufunc{
		rule: noBools, op: tensorsByNonzero(ops.Value.FloorDivide), python: pythonBinary(object.FloorDiv),
		real:     func(x, y float64) float64 { q, _ := floatDivMod(x, y); return q },
		whole:    byNonzero(func(x, y int64) int64 { q, _ := number.DivMod(x, y); return q }),
		unsigned: byNonzero(func(x, y uint64) uint64 { return x / y }),
	})
	addUfunc("remainder mod", ufunc{
		rule: noBools, op: tensorsByNonzero(ops.Value.Remainder), python: pythonBinary(object.Mod), unsigned: rest,
		real:  func(x, y float64) float64 { _, r := floatDivMod(x, y); return r },
		whole: byNonzero(func(x, y int64) int64 { _, r := number.DivMod(x, y); return r }),
	})
	addUfunc("fmod", ufunc{
		rule: noBools, op: tensorsByNonzero(ops.Value.Fmod), real: math.Mod, unsigned: rest,
		whole: byNonzero(func(x, y int64) int64 { return x % y }),
	})
	addUfunc("gcd", ufunc{rule: bitwise, op: twoOperands(ops.Value.Gcd), whole: gcd, identity: object.Int(0)})
	addUfunc("lcm", ufunc{rule: bitwise, op: twoOperands(ops.Value.Lcm), whole: byNonzero(func(x, y int64) int64 {
		product := x / gcd(x, y) * y
		return max(product, -product)
	})})
}

func gcd(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	return max(x, -x)
}

func addExtremes() {
	for name, f := range map[string]struct {
		op   func(ops.Value, any) ops.Value
		wins object.CompareOp
		// skipsNaN prefers a number to NaN.
		skipsNaN bool
	}{
		"maximum": {ops.Value.Maximum, object.Ge, false}, "minimum": {ops.Value.Minimum, object.Le, false},
		"fmax": {ops.Value.Fmax, object.Ge, true}, "fmin": {ops.Value.Fmin, object.Le, true},
	} {
		addUfunc(name, ufunc{
			op: twoOperands(f.op), whole: extreme[int64](f.wins), unsigned: extreme[uint64](f.wins),
			real: func(x, y float64) float64 {
				if bool(object.Ordered(f.wins, x, y)) || f.skipsNaN && math.IsNaN(y) || !f.skipsNaN && math.IsNaN(x) {
					return x
				}
				return y
			},
			python: func(t *thread, x, y value) (value, error) {
				first, err := object.Holds(t, f.wins, x, y)
				return map[bool]value{true: x, false: y}[first], err
			},
		})
	}
}

func extreme[T int64 | uint64](wins object.CompareOp) func(x, y T) T {
	return func(x, y T) T {
		if object.Ordered(wins, x, y) {
			return x
		}
		return y
	}
}

// comparisons gives the ufunc for each of Python's.
var comparisons = [...]string{
	object.Lt: "less", object.Le: "less_equal", object.Eq: "equal", object.Ne: "not_equal",
	object.Gt: "greater", object.Ge: "greater_equal",
}

func compared[T int64 | uint64 | float64](op object.CompareOp) func(x, y T) T {
	return func(x, y T) T { return flag[T](bool(object.Ordered(op, x, y))) }
}

func addTests() {
	for op, f := range map[object.CompareOp]func(ops.Value, any) ops.Value{
		object.Lt: ops.Value.Lt, object.Le: ops.Value.Le, object.Eq: ops.Value.Eq, object.Ne: ops.Value.Ne,
		object.Gt: ops.Value.Gt, object.Ge: ops.Value.Ge,
	} {
		addUfunc(comparisons[op], ufunc{
			isTest:   true,
			op:       twoOperands(f),
			real:     compared[float64](op),
			whole:    compared[int64](op),
			unsigned: compared[uint64](op),
			python:   func(t *thread, x, y value) (value, error) { return object.Compare(t, op, x, y) },
		})
	}
	for name, f := range map[string]struct {
		op    func(ops.Value) ops.Value
		holds func(float64) bool
	}{
		"isnan": {ops.Value.Isnan, math.IsNaN}, "isfinite": {ops.Value.Isfinite, number.IsFinite},
		"signbit":  {ops.Value.Signbit, math.Signbit},
		"isinf":    {ops.Value.Isinf, func(x float64) bool { return math.IsInf(x, 0) }},
		"isposinf": {ops.Value.Isposinf, func(x float64) bool { return math.IsInf(x, 1) }},
		"isneginf": {ops.Value.Isneginf, func(x float64) bool { return math.IsInf(x, -1) }},
	} {
		addUfunc(name, ufunc{
			arity: 1, isTest: true, op: unary(f.op),
			real:     func(x, _ float64) float64 { return flag[float64](f.holds(x)) },
			whole:    func(x, _ int64) int64 { return flag[int64](f.holds(float64(x))) },
			unsigned: func(x, _ uint64) uint64 { return flag[uint64](f.holds(float64(x))) },
		})
	}
}

func addLogic() {
	for name, f := range map[string]struct {
		logical, bitwise func(ops.Value, any) ops.Value
		whole            func(x, y int64) int64
		python           object.BinaryOp
		identity         int
	}{
		"and": {ops.Value.LogicalAnd, ops.Value.BitwiseAnd, func(x, y int64) int64 { return x & y }, object.And, -1},
		"or":  {ops.Value.LogicalOr, ops.Value.BitwiseOr, func(x, y int64) int64 { return x | y }, object.Or, 0},
		"xor": {ops.Value.LogicalXor, ops.Value.BitwiseXor, func(x, y int64) int64 { return x ^ y }, object.Xor, 0},
	} {
		addUfunc("logical_"+name, ufunc{
			rule:     truthful,
			isTest:   true,
			op:       twoOperands(f.logical),
			whole:    f.whole,
			identity: object.Bool(f.identity != 0),
		})
		addUfunc("bitwise_"+name, ufunc{
			rule: bitwise, op: twoOperands(f.bitwise), whole: f.whole, python: pythonBinary(f.python),
			identity: scalar{dense.Int64, cell(f.identity)},
		})
	}
	addUfunc("logical_not", ufunc{
		arity:  1,
		rule:   truthful,
		isTest: true,
		op:     unary(ops.Value.LogicalNot),
		whole:  func(x, _ int64) int64 { return x ^ 1 },
	})
	addUfunc("invert bitwise_not bitwise_invert", ufunc{
		arity: 1, rule: bitwise, op: unary(ops.Value.BitwiseNot), whole: func(x, _ int64) int64 { return ^x },
		onBools: "logical_not", python: pythonUnary(object.Invert),
	})
	addUfunc("left_shift bitwise_left_shift", ufunc{
		rule: shifts, op: twoOperands(ops.Value.BitwiseLeftShift), python: pythonBinary(object.LShift),
		whole: func(x, y int64) int64 { return x << uint64(y) },
	})
	addUfunc("right_shift bitwise_right_shift", ufunc{
		rule: shifts, op: twoOperands(ops.Value.BitwiseRightShift), python: pythonBinary(object.RShift),
		whole: func(x, y int64) int64 { return x >> uint64(y) }, unsigned: func(x, y uint64) uint64 { return x >> y },
	})
}

func init() {
	for _, add := range []func(){addElementary, addArithmetic, addDivisions, addExtremes, addTests, addLogic} {
		later(add)
	}
}
