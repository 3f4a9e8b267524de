package builtin

import (
	"math"

	"github.com/magneto/magneto/internal/python/format"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

func functions() members {
	return members{
		"len":    object.Func1(object.LenValue),
		"repr":   textFunction(object.Repr),
		"ascii":  textFunction(object.ASCII),
		"format": object.Func(formatValue),
		"hash":   object.Func1(hash),
		"id":     object.Func1(func(t *thread, v value) (value, error) { return object.Int(object.ID(t, v)), nil }),
		"callable": object.Func1(func(t *thread, v value) (value, error) {
			return object.Bool(object.IsCallable(t, v)), nil
		}),
		"isinstance": Relation(object.IsInstance),
		"issubclass": Relation(object.IsSubclass),
		"getattr":    object.Func(getAttribute),
		"hasattr":    Relation(hasAttribute),
		"setattr":    object.Func3(storeAttribute),
		"delattr": object.Func2(func(t *thread, v, name value) (value, error) {
			return storeAttribute(t, v, name, nil)
		}),
		"iter":  object.Func(iterate),
		"next":  object.Func(next),
		"aiter": specialCaller("__aiter__", "an async iterable"),

		"abs": object.Func1(object.KeepTraced(absolute)),
		"divmod": object.Func2(func(t *thread, a, b value) (value, error) {
			return object.Binary(t, object.DivMod, a, b)
		}),
		"pow":   object.Func(power),
		"round": object.Func(round),
		"bin":   radixFunction('b'),
		"oct":   radixFunction('o'),
		"hex":   radixFunction('x'),
		"chr":   object.Func1(character),
		"ord":   object.Func1(ordinal),
	}
}

func textFunction(show func(*thread, value) (string, error)) *object.Builtin {
	return object.Func1(func(t *thread, v value) (value, error) { return object.Text(show(t, v)) })
}

// Relation makes a native from a test on two values.
func Relation(holds func(t *object.Thread, a, b object.Value) (bool, error)) *object.Builtin {
	return object.Func2(func(t *thread, a, b value) (value, error) { return object.Flag(holds(t, a, b)) })
}

func specialCaller(name, role string) *object.Builtin {
	return object.Func1(func(t *thread, v value) (value, error) {
		if result, err := object.CallSpecial(t, v, name); result != nil || err != nil {
			return result, err
		}
		return nil, object.TypeError.Errorf("'%s' object is not %s", object.TypeName(v), role)
	})
}

func formatValue(t *thread, args object.Args) (value, error) {
	var v value
	var spec string
	if err := args.Unpack(t, "format(value, format_spec?, /)", &v, &spec); err != nil {
		return nil, err
	}
	return object.Text(object.Format(t, v, spec))
}

func absolute(t *thread, v value) (value, error) {
	if f, ok := v.(object.Float); ok {
		return t.Float(object.Float(math.Abs(float64(f)))), nil
	}
	return object.Unary(t, object.Abs, v)
}

func hash(t *thread, v value) (value, error) {
	code, err := object.Hash(t, v)
	return object.Result(object.Int(code), err)
}

func getAttribute(t *thread, args object.Args) (value, error) {
	var v, nameValue, fallback value
	if err := args.Unpack(t, "getattr(object, name, default?, /)", &v, &nameValue, &fallback); err != nil {
		return nil, err
	}
	name, err := object.AttrName(nameValue)
	if err != nil {
		return nil, err
	} else if fallback == nil {
		return object.LoadAttr(t, v, name)
	}
	if found, err := object.LookupAttr(t, v, name.String()); found != nil || err != nil {
		return found, err
	}
	return fallback, nil
}

func hasAttribute(t *thread, v, nameValue value) (bool, error) {
	name, err := object.AttrName(nameValue)
	if err != nil {
		return false, err
	}
	found, err := object.LookupAttr(t, v, name.String())
	return found != nil, err
}

func storeAttribute(t *thread, v, nameValue, stored value) (value, error) {
	name, err := object.AttrName(nameValue)
	if err != nil {
		return nil, err
	}
	return object.Done(object.StoreAttr(t, v, name, stored))
}

func iterate(t *thread, args object.Args) (value, error) {
	source, sentinel, err := keyAndDefault(t, "iter", args)
	switch {
	case err != nil:
		return nil, err
	case sentinel == nil:
		return object.Iter(t, source)
	case !object.IsCallable(t, source):
		return nil, object.TypeError.Errorf("iter(v, w): v must be callable")
	}
	return &caller{t.Born(), source, sentinel}, nil
}

// next calls __next__ when there is no default, so that a generator's StopIteration keeps its value.
func next(t *thread, args object.Args) (value, error) {
	iterator, fallback, err := keyAndDefault(t, "next", args)
	if err != nil {
		return nil, err
	}
	if method := iterator.Type().Slot(t, object.SlotNext); method != nil && fallback == nil {
		return object.CallUnbound(t, method, iterator, object.Args{})
	}
	if item, err := object.Next(t, iterator); item != nil || err != nil {
		return item, err
	}
	return fallback, nil
}

func power(t *thread, args object.Args) (value, error) {
	var base, exponent, modulus value
	if err := args.Unpack(t, "pow(base, exp, mod??)", &base, &exponent, &modulus); err != nil {
		return nil, err
	}
	if modulus == nil {
		return object.Binary(t, object.Pow, base, exponent)
	}
	if _, native := base.Type().Lookup(t, object.NewStr("__pow__")).(*object.Builtin); !native || !isNumber(base) {
		if result, err := object.CallSpecial(t, base, "__pow__", exponent, modulus); result != nil || err != nil {
			return result, err
		}
	}
	if object.HasType(base, object.ComplexType) {
		return nil, object.ValueError.Errorf("complex modulo")
	}
	x, y, m := mustBig(base), mustBig(exponent), mustBig(modulus)
	if x == nil || y == nil || m == nil {
		return nil, object.TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers")
	}
	return modularPower(x, y, m)
}

func round(t *thread, args object.Args) (value, error) {
	var v, digits value
	if err := args.Unpack(t, "round(number, ndigits??)", &v, &digits); err != nil {
		return nil, err
	}
	if digits == nil {
		return roundToWhole(t, v)
	}
	return callRound(t, v, digits)
}

var roundToWhole = object.KeepTraced(func(t *thread, v value) (value, error) { return callRound(t, v) })

func callRound(t *thread, v value, digits ...value) (value, error) {
	if result, err := object.CallSpecial(t, v, "__round__", digits...); result != nil || err != nil {
		return result, err
	}
	return nil, object.TypeError.Errorf("type %s doesn't define __round__ method", object.TypeName(v))
}

func radixFunction(letter rune) *object.Builtin {
	return object.Func1(func(t *thread, v value) (value, error) {
		n, err := IndexBig(t, v)
		if err != nil {
			return nil, err
		}
		return object.NewStr(format.Spec{Type: letter, Alternate: true}.Digits(n)), nil
	})
}

func character(t *thread, v value) (value, error) {
	code, err := object.Index(t, v)
	if err == nil && !isCodePoint(code) {
		err = object.ValueError.Errorf("chr() arg not in range(0x110000)")
	}
	return object.Text(text.FromRunes(rune(code)), err)
}

func ordinal(t *thread, v value) (value, error) {
	s, ok := numericText(t, v)
	if !ok {
		return nil, object.TypeError.Errorf("ord() expected string of length 1, but %s found", object.TypeName(v))
	}
	if len(s) == 1 {
		return object.Int(s[0]), nil
	}
	length := len(s)
	if str, ok := object.As[*object.Str](v); ok {
		if length = str.Len(); length == 1 {
			return object.Int(str.At(0)), nil
		}
	}
	return nil, object.TypeError.Errorf("ord() expected a character, but string of length %d found", length)
}
