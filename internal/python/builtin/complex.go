package builtin

import (
	"math"
	"math/cmplx"

	"github.com/magneto/magneto/internal/python/format"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	re := func(c object.Complex) value { return object.Float(real(c)) }
	im := func(c object.Complex) value { return object.Float(imag(c)) }
	define(object.ComplexType, members{
		"__new__": object.Constructor(newComplex),
		"__repr__": object.Query(func(c object.Complex) value {
			return object.NewStr(number.ReprComplex(complex128(c)))
		}),
		"__format__": formatter(formatComplex),
		"__bool__":   object.Query(func(c object.Complex) object.Bool { return c != 0 }),
		"__neg__":    object.Query(func(c object.Complex) value { return -c }),
		"__abs__": object.Method0(func(_ *thread, c object.Complex) (value, error) {
			length := number.Hypot(real(c), imag(c))
			if math.IsInf(length, 0) && !cmplx.IsInf(complex128(c)) {
				return nil, object.OverflowError.Errorf("absolute value too large")
			}
			return object.Float(length), nil
		}),
		"__pos__":        unwrapped(),
		"__complex__":    unwrapped(),
		"__getnewargs__": object.Query(func(c object.Complex) value { return object.NewTuple(re(c), im(c)) }),
		"conjugate": object.Query(func(c object.Complex) value {
			return object.Complex(complex(real(c), -imag(c)))
		}),
		"real": object.Computed(re),
		"imag": object.Computed(im),
	}, object.Comparisons(compareComplex),
		operators(complexArithmetic, object.Add, object.Sub, object.Mul, object.TrueDiv, object.Pow))
}

func formatComplex(_ *thread, self value, spec format.Spec) (string, error) {
	c, _ := object.As[object.Complex](self)
	return asValueError(spec.Complex(complex128(c)))
}

// toComplex converts a number, through __complex__ or __float__ if need be.
func toComplex(t *thread, v value) (complex128, error) {
	converted, err := object.CallSpecial(t, v, "__complex__")
	if c, ok := converted.(object.Complex); ok || err != nil {
		return complex128(c), err
	}
	if !convertsToFloat(t, v) {
		return 0, object.TypeError.Errorf(
			"complex() argument must be a string or a number, not '%s'", object.TypeName(v))
	}
	f, err := object.AsFloat(t, v)
	return complex(f, 0), err
}

func toComplexPair(t *thread, a, b value) (x, y complex128, err error) {
	if x, err = toComplex(t, a); err == nil {
		y, err = toComplex(t, b)
	}
	return x, y, err
}

func newComplex(t *thread, _ *object.Type, args object.Args) (value, error) {
	var re, im value = object.Int(0), nil
	if err := args.Unpack(t, "complex(real?, imag?)", &re, &im); err != nil {
		return nil, err
	}
	if im != nil {
		x, y, err := toComplexPair(t, re, im)
		if imag(x) != 0 {
			y += complex(imag(x), 0)
		}
		return object.Result(object.Complex(complex(real(x)-imag(y), real(y))), err)
	}
	digits, ok := object.As[*object.Str](re)
	if !ok {
		c, err := toComplex(t, re)
		return object.Result(object.Complex(c), err)
	}
	c, ok := number.ParseComplex(digits.String())
	if !ok {
		return nil, object.ValueError.Errorf("complex() arg is a malformed string")
	}
	return object.Complex(c), nil
}

func isNumber(v value) bool { return isReal(v) || object.HasType(v, object.ComplexType) }

func compareComplex(t *thread, op object.CompareOp, self object.Complex, other value) (value, error) {
	if op != object.Eq && op != object.Ne || !isNumber(other) {
		return object.NotImplemented, nil
	}
	if c, ok := object.As[object.Complex](other); ok {
		return object.Bool((self == c) == (op == object.Eq)), nil
	}
	if imag(self) != 0 {
		return object.Bool(op == object.Ne), nil
	}
	return compareFloat(t, op, object.Float(real(self)), other)
}

func complexArithmetic(t *thread, op object.BinaryOp, a, b value) (value, error) {
	if !isNumber(a) || !isNumber(b) {
		return object.NotImplemented, nil
	}
	x, y, err := toComplexPair(t, a, b)
	switch {
	case err != nil:
		return nil, err
	case op == object.Add:
		return object.Complex(x + y), nil
	case op == object.Sub:
		return object.Complex(x - y), nil
	case op == object.Mul:
		return object.Complex(x * y), nil
	case op == object.Pow:
		return complexPower(x, y)
	case y == 0:
		return nil, object.ZeroDivisionError.Errorf("complex division by zero")
	}
	return object.Complex(x / y), nil
}

func polarPower(base, exponent complex128) complex128 {
	radius, angle := number.Hypot(real(base), imag(base)), cmplx.Phase(base)
	length, phase := number.FloatPow(radius, real(exponent)), angle*real(exponent)
	if imag(exponent) != 0 {
		length /= number.Exp(angle * imag(exponent))
		phase += imag(exponent) * number.Log(radius)
	}
	return complex(length*number.Cos(phase), length*number.Sin(phase))
}

// complexPower multiplies for small whole exponents, which keeps results such as 1j ** 2 exact.
func complexPower(base, exponent complex128) (value, error) {
	const mostFactors = 100
	n := real(exponent)
	if base == 0 && (n < 0 || imag(exponent) != 0) {
		return nil, object.ZeroDivisionError.Errorf("zero to a negative or complex power")
	}
	if imag(exponent) != 0 || n != math.Trunc(n) || math.Abs(n) > mostFactors {
		return object.Complex(polarPower(base, exponent)), nil
	}
	power := complex(1, 0)
	for left := int(math.Abs(n)); left > 0; left >>= 1 {
		if left&1 == 1 {
			power *= base
		}
		base *= base
	}
	if n < 0 {
		power = 1 / power
	}
	return object.Complex(power), nil
}
