package stdlib

import (
	"math"
	"math/big"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

var mathModule = &object.ModuleDef{Name: "math", Members: object.Pure(members{
	"pi": object.Float(math.Pi), "tau": object.Float(2 * math.Pi), "e": object.Float(math.E),
	"inf": object.Float(math.Inf(1)), "nan": object.Float(math.NaN()),

	"sqrt": poles(math.Sqrt), "cbrt": poles(math.Cbrt), "fabs": poles(math.Abs),
	"sin": poles(number.Sin), "cos": poles(number.Cos), "tan": poles(math.Tan),
	"asin": poles(math.Asin), "acos": poles(math.Acos), "atan": poles(math.Atan),
	"sinh": growing(math.Sinh), "cosh": growing(math.Cosh), "tanh": poles(math.Tanh),
	"asinh": poles(math.Asinh), "acosh": poles(math.Acosh), "atanh": poles(math.Atanh),
	"exp": growing(number.Exp), "expm1": growing(math.Expm1), "log1p": poles(math.Log1p),
	"erf": poles(math.Erf), "erfc": poles(math.Erfc),

	"exp2":    growing(func(x float64) float64 { return number.FloatPow(2, x) }),
	"gamma":   growing(withoutPoles(math.Gamma)),
	"lgamma":  growing(withoutPoles(logGamma)),
	"degrees": growing(func(x float64) float64 { return x * (180 / math.Pi) }),
	"radians": growing(func(x float64) float64 { return x * (math.Pi / 180) }),
	"ulp":     poles(unitInLastPlace),
	"log":     object.Func(naturalLog),
	"log2":    logarithm(number.Log2),
	"log10":   logarithm(number.Log10),

	"pow": ofTwo(realPower), "atan2": ofTwo(math.Atan2), "fmod": ofTwo(math.Mod), "remainder": ofTwo(math.Remainder),
	"copysign": ofTwo(math.Copysign), "nextafter": ofTwo(math.Nextafter),

	"isnan":    floatTest(math.IsNaN),
	"isinf":    floatTest(func(x float64) bool { return math.IsInf(x, 0) }),
	"isfinite": floatTest(number.IsFinite),
	"isclose":  object.Func(isClose),
	"floor":    rounding("__floor__", math.Floor),
	"ceil":     rounding("__ceil__", math.Ceil),
	"trunc":    rounding("__trunc__", math.Trunc),
	"frexp":    ofFloat(splitExponent),
	"modf":     ofFloat(splitFraction),
	"ldexp":    object.Func(scaleByTwos),
	"fma":      object.Func3(fusedMultiplyAdd),
	"hypot":    object.Func(hypot),
	"dist":     object.Func2(distance),
	"fsum":     object.Func1(exactSum),
	"prod":     object.Func(product),
	"sumprod":  object.Func2(sumOfProducts),

	"gcd":       integerFold(0, func(a, b *big.Int) *big.Int { return new(big.Int).GCD(nil, nil, a, b) }),
	"lcm":       integerFold(1, leastCommonMultiple),
	"isqrt":     ofNumber(integerRoot),
	"factorial": object.Func1(factorial),
	"perm":      object.Func(permutationCount),
	"comb":      object.Func(combinationCount),
})}

func domainError() error { return object.ValueError.Errorf("math domain error") }

func rangeError() error { return object.OverflowError.Errorf("math range error") }

// checked refuses a NaN that came from numbers, and an infinity that came from finite ones.
func checked(result float64, infinite func() error, x, y float64) (value, error) {
	switch {
	case math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y):
		return nil, domainError()
	case math.IsInf(result, 0) && number.IsFinite(x) && number.IsFinite(y):
		return nil, infinite()
	}
	return object.Float(result), nil
}

// ofNumber makes a function of one number, which a compiled program can serve for every value.
func ofNumber(f object.NumberFunc) *object.Builtin { return object.Func1(object.KeepTraced(f)) }

func ofFloat(apply func(x float64) (value, error)) *object.Builtin {
	return ofNumber(func(t *thread, v value) (value, error) {
		x, err := object.AsFloat(t, v)
		if err != nil {
			return nil, err
		}
		return apply(x)
	})
}

// poles wraps a function that is infinite only outside its domain.
func poles(f func(float64) float64) *object.Builtin {
	return ofFloat(func(x float64) (value, error) { return checked(f(x), domainError, x, 0) })
}

// growing wraps a function that is infinite where it overflows.
func growing(f func(float64) float64) *object.Builtin {
	return ofFloat(func(x float64) (value, error) { return checked(f(x), rangeError, x, 0) })
}

func ofTwo(f func(x, y float64) float64) *object.Builtin {
	return object.Func2(func(t *thread, a, b value) (value, error) {
		x, err := floats(t, []value{a, b})
		if err != nil {
			return nil, err
		}
		return checked(f(x[0], x[1]), rangeError, x[0], x[1])
	})
}

func floats(t *thread, values []value) (converted []float64, err error) {
	converted = make([]float64, len(values))
	for i := 0; err == nil && i < len(values); i++ {
		converted[i], err = object.AsFloat(t, values[i])
	}
	return converted, err
}

func collectFloats(t *thread, iterable value) ([]float64, error) {
	items, err := object.Collect(t, iterable)
	if err != nil {
		return nil, err
	}
	return floats(t, items)
}

func floatTest(holds func(float64) bool) *object.Builtin {
	return ofFloat(func(x float64) (value, error) { return object.Bool(holds(x)), nil })
}

func withoutPoles(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if x <= 0 && x == math.Trunc(x) {
			return math.NaN()
		}
		return f(x)
	}
}

func logGamma(x float64) float64 {
	magnitude, _ := math.Lgamma(x)
	return magnitude
}

func unitInLastPlace(x float64) float64 {
	if !number.IsFinite(x) {
		return math.Abs(x)
	}
	return math.Ldexp(1, max(math.Ilogb(x), -1022)-52)
}

func realPower(x, y float64) float64 {
	if x == 0 && y < 0 && number.IsFinite(y) {
		return math.NaN()
	}
	return number.FloatPow(x, y)
}

// logarithmOf also serves integers that are too large for a float.
func logarithmOf(t *thread, log func(float64) float64, v value) (float64, error) {
	x, err := object.AsFloat(t, v)
	if n, ok := v.(*object.BigInt); ok && err != nil && n.Big().Sign() > 0 {
		var fraction big.Float
		twos := new(big.Float).SetInt(n.Big()).MantExp(&fraction)
		x, _ = fraction.Float64()
		return log(x) + float64(log(2)*float64(twos)), nil
	}
	if err == nil && x <= 0 {
		err = domainError()
	}
	return log(x), err
}

func logarithm(log func(float64) float64) *object.Builtin {
	return ofNumber(logarithmBy(log))
}

func logarithmBy(log func(float64) float64) object.NumberFunc {
	return func(t *thread, v value) (value, error) {
		result, err := logarithmOf(t, log, v)
		return object.Result(object.Float(result), err)
	}
}

var logOfNumber = object.KeepTraced(logarithmBy(number.Log))

func naturalLog(t *thread, args object.Args) (value, error) {
	var x, base value
	if err := args.Unpack(t, "log(x, base?, /)", &x, &base); err != nil {
		return nil, err
	}
	numerator, err := logOfNumber(t, x)
	if base == nil || err != nil {
		return numerator, err
	}
	denominator, err := logOfNumber(t, base)
	if err != nil {
		return nil, err
	}
	return object.Binary(t, object.TrueDiv, numerator, denominator)
}

func isClose(t *thread, args object.Args) (value, error) {
	var a, b, absolute float64
	relative := 1e-9
	if err := args.Unpack(t, "isclose(a, b, *, rel_tol?, abs_tol?)", &a, &b, &relative, &absolute); err != nil {
		return nil, err
	} else if relative < 0 || absolute < 0 {
		return nil, object.ValueError.Errorf("tolerances must be non-negative")
	}
	tolerance := max(relative*math.Abs(a), relative*math.Abs(b), absolute)
	return object.Bool(a == b || number.IsFinite(a) && number.IsFinite(b) && math.Abs(a-b) <= tolerance), nil
}

func rounding(method string, round func(float64) float64) *object.Builtin {
	return ofNumber(func(t *thread, v value) (value, error) {
		if v.Type() == object.IntType {
			return v, nil
		}
		if result, err := object.CallSpecial(t, v, method); result != nil || err != nil {
			return result, err
		}
		x, err := object.AsFloat(t, v)
		if err != nil {
			return nil, err
		}
		return builtin.FloatToInt(round(x))
	})
}

func splitExponent(x float64) (value, error) {
	fraction, twos := math.Frexp(x)
	return object.NewTuple(object.Float(fraction), object.Int(twos)), nil
}

func splitFraction(x float64) (value, error) {
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return object.NewTuple(object.Float(fraction), object.Float(whole)), nil
}

func scaleByTwos(t *thread, args object.Args) (value, error) {
	var x float64
	var twos int
	if err := args.Unpack(t, "ldexp(x, i, /)", &x, &twos); err != nil {
		return nil, err
	}
	return checked(math.Ldexp(x, min(max(twos, math.MinInt16), math.MaxInt16)), rangeError, x, 0)
}

func fusedMultiplyAdd(t *thread, a, b, c value) (value, error) {
	x, err := floats(t, []value{a, b, c})
	if err != nil {
		return nil, err
	}
	return checked(math.FMA(x[0], x[1], x[2]), rangeError, max(math.Abs(x[0]), math.Abs(x[1])), x[2])
}

func hypot(t *thread, args object.Args) (value, error) {
	coordinates, err := floats(t, args.Values)
	return object.Result(object.Float(number.Hypot(coordinates...)), err)
}

func distance(t *thread, a, b value) (value, error) {
	p, err := collectFloats(t, a)
	if err != nil {
		return nil, err
	}
	q, err := collectFloats(t, b)
	if err != nil {
		return nil, err
	} else if len(p) != len(q) {
		return nil, object.ValueError.Errorf("both points must have the same number of dimensions")
	}
	for i := range p {
		p[i] -= q[i]
	}
	return object.Float(number.Hypot(p...)), nil
}

func exactSum(t *thread, iterable value) (value, error) {
	const spanOfFloats = 2200 // bits from the least float to the greatest, with room for carries
	terms, err := collectFloats(t, iterable)
	if err != nil {
		return nil, err
	}
	sum, special, sawNaN := new(big.Float).SetPrec(spanOfFloats), 0.0, false
	for _, x := range terms {
		if number.IsFinite(x) {
			sum.Add(sum, big.NewFloat(x))
		} else {
			special, sawNaN = special+x, sawNaN || math.IsNaN(x)
		}
	}
	if math.IsNaN(special) && !sawNaN {
		return nil, object.ValueError.Errorf("-inf + inf in fsum")
	} else if special != 0 {
		return object.Float(special), nil
	}
	rounded, _ := sum.Float64()
	return checked(rounded, rangeError, 0, 0)
}

func product(t *thread, args object.Args) (value, error) {
	var iterable, result value = nil, object.Int(1)
	if err := args.Unpack(t, "prod(iterable, /, *, start?)", &iterable, &result); err != nil {
		return nil, err
	}
	err := object.Each(t, iterable, func(factor value) (err error) {
		result, err = object.Binary(t, object.Mul, result, factor)
		return err
	})
	return object.Result(result, err)
}

func sumOfProducts(t *thread, a, b value) (value, error) {
	p, err := object.Collect(t, a)
	if err != nil {
		return nil, err
	}
	q, err := object.Collect(t, b)
	if err == nil && len(p) != len(q) {
		err = object.ValueError.Errorf("Inputs are not the same length")
	}
	var sum value = object.Int(0)
	for i := 0; err == nil && i < len(p); i++ {
		var term value
		if term, err = object.Binary(t, object.Mul, p[i], q[i]); err == nil {
			sum, err = object.Binary(t, object.Add, sum, term)
		}
	}
	return object.Result(sum, err)
}
