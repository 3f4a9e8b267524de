package builtin

import (
	"errors"
	"math"
	"math/big"
	"strconv"

	"github.com/magneto/magneto/internal/python/format"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	define(object.FloatType, members{
		"__new__":          object.Constructor(newFloat),
		"__repr__":         floatText(number.ReprFloat),
		"__format__":       formatter(formatFloat),
		"__bool__":         object.Query(func(f object.Float) object.Bool { return f != 0 }),
		"__neg__":          object.Query(func(f object.Float) value { return -f }),
		"__abs__":          object.Query(func(f object.Float) value { return object.Float(math.Abs(float64(f))) }),
		"__pos__":          unwrapped(),
		"__float__":        unwrapped(),
		"__int__":          rounder(math.Trunc),
		"__trunc__":        rounder(math.Trunc),
		"__floor__":        rounder(math.Floor),
		"__ceil__":         rounder(math.Ceil),
		"__round__":        object.Method(roundFloat),
		"__getnewargs__":   newArguments(),
		"conjugate":        unwrapped(),
		"real":             object.Computed(object.Unwrap),
		"imag":             object.Computed(func(value) object.Float { return 0 }),
		"is_integer":       object.Query(func(f object.Float) object.Bool { return math.Mod(float64(f), 1) == 0 }),
		"as_integer_ratio": object.Method0(integerRatio),
		"hex":              floatText(number.Hex),
		"fromhex":          object.ClassMethod(floatFromHex),
	}, object.Comparisons(compareFloat), operators(floatArithmetic,
		object.Add, object.Sub, object.Mul, object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod, object.Pow))
}

func floatText(spell func(float64) string) *object.Builtin {
	return object.Query(func(f object.Float) value { return object.NewStr(spell(float64(f))) })
}

func rounder(round func(float64) float64) *object.Builtin {
	return object.Method0(func(_ *thread, f object.Float) (value, error) { return FloatToInt(round(float64(f))) })
}

func isReal(v value) bool {
	return object.HasType(v, object.FloatType) || object.HasType(v, object.IntType)
}

// convertsToFloat reports whether AsFloat accepts v.
func convertsToFloat(t *thread, v value) bool {
	return v.Type().Slot(t, object.SlotFloat) != nil || object.HasIndex(t, v)
}

func toFloat(t *thread, v value) (value, error) {
	f, err := object.AsFloat(t, v)
	return object.Result(object.Float(f), err)
}

func newFloat(t *thread, class *object.Type, args object.Args) (value, error) {
	var source value = object.Float(0)
	if err := ownArguments(t, class, args).Unpack(t, "float(x?, /)", &source); err != nil {
		return nil, err
	}
	if _, traced := source.(*object.Traced); traced && class == object.FloatType {
		return object.Binary(t, object.Mul, source, object.Float(1))
	}
	if method, ok := source.Type().Slot(t, object.SlotFloat).(*object.Function); ok && isReal(source) {
		converted, err := object.Call(t, method, source) // AsFloat would go by the number itself
		if err != nil {
			return nil, err
		}
		return toFloat(t, converted)
	} else if convertsToFloat(t, source) {
		return toFloat(t, source)
	}
	digits, ok := numericText(t, source)
	if !ok {
		return nil, object.TypeError.Errorf(
			"float() argument must be a string or a real number, not '%s'", object.TypeName(source))
	}
	f, ok := number.ParseFloat(digits)
	if !ok {
		return nil, object.ValueError.Errorf("could not convert string to float: %s", object.Describe(t, source))
	}
	return object.Float(f), nil
}

func floatFromHex(t *thread, class *object.Type, args object.Args) (value, error) {
	var digits string
	if err := args.Unpack(t, "fromhex(string, /)", &digits); err != nil {
		return nil, err
	}
	f, err := number.ParseHex(digits)
	if errors.Is(err, strconv.ErrRange) {
		return nil, object.OverflowError.Errorf("hexadecimal value too large to represent as a float")
	} else if err != nil {
		return nil, object.ValueError.Errorf("invalid hexadecimal floating-point string")
	}
	return object.Call(t, class, object.Float(f))
}

func formatFloat(_ *thread, self value, spec format.Spec) (string, error) {
	f, _ := object.As[object.Float](self)
	return asValueError(spec.Float(float64(f)))
}

func roundFloat(t *thread, self object.Float, args object.Args) (value, error) {
	var digits object.Clamped
	if err := args.Unpack(t, "__round__(ndigits??, /)", &digits); err != nil {
		return nil, err
	}
	if len(args.Values) == 0 || args.Values[0] == object.None {
		return FloatToInt(math.RoundToEven(float64(self)))
	}
	const beyondAll = 400
	rounded := number.Round(float64(self), int(min(max(digits, -beyondAll), beyondAll)))
	if number.IsFinite(float64(self)) && !number.IsFinite(rounded) {
		return nil, object.OverflowError.Errorf("rounded value too large to represent")
	}
	return object.Float(rounded), nil
}

func integerRatio(_ *thread, self object.Float) (value, error) {
	if math.IsNaN(float64(self)) {
		return nil, object.ValueError.Errorf("cannot convert NaN to integer ratio")
	}
	ratio := new(big.Rat).SetFloat64(float64(self))
	if ratio == nil {
		return nil, object.OverflowError.Errorf("cannot convert Infinity to integer ratio")
	}
	return object.NewTuple(object.NewBigInt(ratio.Num()), object.NewBigInt(ratio.Denom())), nil
}

// compareFloat is exact, also where an int has no equal float.
func compareFloat(_ *thread, op object.CompareOp, self object.Float, other value) (value, error) {
	if f, ok := object.As[object.Float](other); ok {
		return object.Ordered(op, self, f), nil
	}
	if n, ok := object.AsInt(other); ok && n == int64(int32(n)) {
		return object.Ordered(op, self, object.Float(n)), nil
	}
	n, ok := object.AsBig(other)
	if !ok {
		return object.NotImplemented, nil
	}
	if !number.IsFinite(float64(self)) {
		return object.Ordered(op, self, 0), nil
	}
	return object.Ordered(op, big.NewFloat(float64(self)).Cmp(new(big.Float).SetInt(n)), 0), nil
}

var floatZeroDivisions = map[object.BinaryOp]string{
	object.TrueDiv: "float division by zero", object.FloorDiv: "float floor division by zero",
	object.Mod: "float modulo by zero", object.DivMod: "float divmod()",
}

func floatArithmetic(t *thread, op object.BinaryOp, a, b value) (value, error) {
	if !isReal(a) || !isReal(b) {
		return object.NotImplemented, nil
	}
	x, err := object.AsFloat(t, a)
	if err != nil {
		return nil, err
	}
	y, err := object.AsFloat(t, b)
	if err != nil {
		return nil, err
	}
	if result := object.FastBinary(t, op, object.Float(x), object.Float(y)); result != nil {
		return result, nil
	}
	if op == object.Pow {
		return floatPower(x, y)
	}
	if y == 0 {
		return nil, object.ZeroDivisionError.Errorf("%s", floatZeroDivisions[op])
	}
	quotient, remainder := number.FloatDivMod(x, y)
	return divisionResult(op, object.Float(quotient), object.Float(remainder)), nil
}

func floatPower(x, y float64) (value, error) {
	const errnoRange = object.Int(34)
	power := number.FloatPow(x, y)
	switch {
	case number.IsFinite(power) || !number.IsFinite(x) || !number.IsFinite(y):
		return object.Float(power), nil
	case x == 0:
		return nil, object.ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power")
	case math.IsNaN(power):
		return complexPower(complex(x, 0), complex(y, 0))
	}
	return nil, object.NewException(object.OverflowError, errnoRange, object.NewStr("Numerical result out of range"))
}
