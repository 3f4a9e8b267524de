package builtin

import (
	"math"
	"strings"
	"unicode"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

// A stringKind is str, bytes or bytearray. They share their methods, which work on Go strings.
type stringKind struct {
	class    *object.Type
	alphabet text.Alphabet
	// read returns the contents of a value that may be an operand.
	read func(t *thread, v value) (string, bool)
	wrap func(t *thread, s string) value
}

func (k *stringKind) operand(t *thread, v value) (string, error) {
	s, ok := k.read(t, v)
	switch {
	case ok:
		return s, nil
	case k.alphabet == text.Unicode:
		return "", object.TypeError.Errorf("must be str, not %s", object.TypeName(v))
	}
	return "", object.TypeError.Errorf("a bytes-like object is required, not '%s'", object.TypeName(v))
}

// needle is an operand to search for, which in bytes may be a number.
func (k *stringKind) needle(t *thread, v value) (string, error) {
	if k.alphabet == text.Bytes && object.HasIndex(t, v) {
		b, err := toByte(t, v)
		return string([]byte{b}), err
	}
	return k.operand(t, v)
}

// An operand receives an argument of the kind through Args.Unpack.
type operand struct {
	kind  *stringKind
	text  string
	given bool
}

func (o *operand) Unpack(t *thread, v value) (err error) {
	o.text, err = o.kind.operand(t, v)
	o.given = true
	return err
}

func (k *stringKind) method(apply func(t *thread, s string, args object.Args) (value, error)) *object.Builtin {
	return object.Method(func(t *thread, self value, args object.Args) (value, error) {
		s, _ := k.read(t, self)
		return apply(t, s, args)
	})
}

func (k *stringKind) unary(apply func(t *thread, s string) value) *object.Builtin {
	return object.Func1(func(t *thread, self value) (value, error) {
		s, _ := k.read(t, self)
		return apply(t, s), nil
	})
}

func (k *stringKind) binary(apply func(t *thread, s string, argument value) (value, error)) *object.Builtin {
	return object.Func2(func(t *thread, self, argument value) (value, error) {
		s, _ := k.read(t, self)
		return apply(t, s, argument)
	})
}

func (k *stringKind) mapping(apply func(s string) string) *object.Builtin {
	return k.unary(func(t *thread, s string) value { return k.wrap(t, apply(s)) })
}

func (k *stringKind) predicate(holds func(s string) bool) *object.Builtin {
	return k.unary(func(_ *thread, s string) value { return object.Bool(holds(s)) })
}

func (k *stringKind) every(class func(rune) bool) *object.Builtin {
	return k.predicate(func(s string) bool { return k.alphabet.Every(s, class) })
}

func (k *stringKind) list(t *thread, parts []string) value {
	if k.alphabet == text.Unicode {
		return object.NewList(t, object.NewStrs(parts))
	}
	return object.ListOf(t, parts, func(part string) value { return k.wrap(t, part) })
}

func (k *stringKind) define(own members) {
	a := k.alphabet
	repeat := k.binary(k.repeat)
	define(k.class, members{
		"__add__":      k.binary(k.concatenate),
		"__mul__":      repeat,
		"__rmul__":     repeat,
		"__mod__":      k.binary(k.interpolate),
		"__rmod__":     k.binary(k.interpolateReflected),
		"__contains__": k.binary(k.contains),
		"lower":        k.mapping(a.Lower),
		"upper":        k.mapping(a.Upper),
		"title":        k.mapping(a.Title),
		"capitalize":   k.mapping(a.Capitalize),
		"swapcase":     k.mapping(a.SwapCase),
		"islower":      k.predicate(a.IsLower),
		"isupper":      k.predicate(a.IsUpper),
		"istitle":      k.predicate(a.IsTitle),
		"isascii":      k.predicate(text.IsASCII),
		"isalpha":      k.every(unicode.IsLetter),
		"isalnum":      k.every(text.IsAlnum),
		"isdigit":      k.every(text.IsDigit),
		"isspace":      k.every(a.IsSpace),
		"strip":        k.stripper("strip", a.TrimLeft, a.TrimRight),
		"lstrip":       k.stripper("lstrip", a.TrimLeft),
		"rstrip":       k.stripper("rstrip", a.TrimRight),
		"removeprefix": k.remover(strings.TrimPrefix),
		"removesuffix": k.remover(strings.TrimSuffix),
		"ljust":        k.justifier("ljust", func(int, int) int { return 0 }),
		"rjust":        k.justifier("rjust", func(missing, _ int) int { return missing }),
		"center":       k.justifier("center", func(missing, width int) int { return missing/2 + missing&width&1 }),
		"zfill":        k.binary(k.zeroFill),
		"expandtabs":   k.method(k.expandTabs),
		"replace":      k.method(k.replace),
		"join":         k.binary(k.join),
	}, k.searches(), object.Comparisons(k.compare), own)
}

func (k *stringKind) compare(t *thread, op object.CompareOp, self, other value) (value, error) {
	x, _ := k.read(t, self)
	if y, ok := k.read(t, other); ok {
		return object.Ordered(op, x, y), nil
	}
	return object.NotImplemented, nil
}

func (k *stringKind) concatenate(t *thread, s string, other value) (value, error) {
	tail, ok := k.read(t, other)
	switch {
	case ok:
		if err := checkSize(t, len(s)+len(tail), 1, MaxBytes); err != nil {
			return nil, err
		}
		return k.wrap(t, s+tail), nil
	case k.alphabet == text.Unicode:
		return object.NotImplemented, nil
	}
	return nil, object.TypeError.Errorf("can't concat %s to %s", object.TypeName(other), k.class.Name)
}

func (k *stringKind) interpolateReflected(t *thread, s string, other value) (value, error) {
	if source, ok := k.read(t, other); ok && object.HasType(other, k.class) {
		return k.interpolate(t, source, k.wrap(t, s))
	}
	return object.NotImplemented, nil
}

func (k *stringKind) repeat(t *thread, s string, times value) (value, error) {
	return repeated(t, times, len(s), MaxBytes, func(count int) value { return k.wrap(t, strings.Repeat(s, count)) })
}

func (k *stringKind) contains(t *thread, s string, item value) (value, error) {
	part, err := k.needle(t, item)
	if err != nil && k.alphabet == text.Unicode {
		err = object.TypeError.Errorf("'in <string>' requires string as left operand, not %s", object.TypeName(item))
	}
	return object.Flag(strings.Contains(s, part), err)
}

func (k *stringKind) stripper(name string, trims ...func(string, func(rune) bool) string) *object.Builtin {
	signature := name + "(chars??, /)"
	isSpace := k.alphabet.IsSpace
	return k.method(func(t *thread, s string, args object.Args) (value, error) {
		class := isSpace
		if characters, ok := soleText(args); ok && k.alphabet == text.Unicode {
			class = k.alphabet.Among(characters)
		} else if len(args.Values) > 0 {
			characters := operand{kind: k}
			if err := args.Unpack(t, signature, &characters); err != nil {
				return nil, err
			} else if characters.given {
				class = k.alphabet.Among(characters.text)
			}
		}
		for _, trim := range trims {
			s = trim(s, class)
		}
		return k.wrap(t, s), nil
	})
}

// soleText returns the only argument of a call, if that is a plain str.
func soleText(args object.Args) (string, bool) {
	if len(args.Values) != 1 || len(args.Names) > 0 {
		return "", false
	}
	s, ok := args.Values[0].(*object.Str)
	if !ok {
		return "", false
	}
	return s.String(), true
}

func (k *stringKind) remover(remove func(s, affix string) string) *object.Builtin {
	return k.binary(func(t *thread, s string, argument value) (value, error) {
		affix, err := k.operand(t, argument)
		return object.Result(k.wrap(t, remove(s, affix)), err)
	})
}

// justifier makes a method that pads to a width, and puts some of what is missing on the left.
func (k *stringKind) justifier(name string, leftShare func(missing, width int) int) *object.Builtin {
	return k.method(func(t *thread, s string, args object.Args) (value, error) {
		width, fill := 0, operand{kind: k, text: " "}
		if err := args.Unpack(t, name+"(width, fillchar?, /)", &width, &fill); err != nil {
			return nil, err
		}
		if k.alphabet.Len(fill.text) != 1 {
			return nil, object.TypeError.Errorf("The fill character must be exactly one character long")
		} else if err := checkSize(t, width, len(fill.text), MaxBytes); err != nil {
			return nil, err
		}
		missing := max(max(width, 0)-k.alphabet.Len(s), 0)
		left := leftShare(missing, width)
		return k.wrap(t, strings.Repeat(fill.text, left)+s+strings.Repeat(fill.text, missing-left)), nil
	})
}

func (k *stringKind) zeroFill(t *thread, s string, argument value) (value, error) {
	width, err := object.Index(t, argument)
	if err != nil {
		return nil, err
	} else if err := checkSize(t, width, 1, MaxBytes); err != nil {
		return nil, err
	}
	sign := 0
	if strings.IndexAny(s, "+-") == 0 {
		sign = 1
	}
	return k.wrap(t, s[:sign]+strings.Repeat("0", max(max(width, 0)-k.alphabet.Len(s), 0))+s[sign:]), nil
}

func (k *stringKind) expandTabs(t *thread, s string, args object.Args) (value, error) {
	size := 8
	if err := args.Unpack(t, "expandtabs(tabsize?)", &size); err != nil {
		return nil, err
	} else if err := checkSize(t, strings.Count(s, "\t"), size, MaxBytes); err != nil {
		return nil, err
	}
	return k.wrap(t, k.alphabet.ExpandTabs(s, size)), nil
}

func (k *stringKind) replace(t *thread, s string, args object.Args) (value, error) {
	given := struct { // in one allocation
		old, replacement operand
		count            int
	}{operand{kind: k}, operand{kind: k}, math.MaxInt}
	old, replacement := &given.old, &given.replacement
	if err := args.Unpack(t, "replace(old, new, /, count?)", old, replacement, &given.count); err != nil {
		return nil, err
	}
	found := int(min(uint(k.alphabet.Count(s, old.text)), uint(given.count)))
	if err := checkSize(t, found, len(replacement.text), MaxBytes); err != nil {
		return nil, err
	}
	return k.wrap(t, k.alphabet.Replace(s, old.text, replacement.text, found)), nil
}

func (k *stringKind) join(t *thread, separator string, iterable value) (value, error) {
	items, err := joinedItems(t, iterable, k.alphabet == text.Unicode) // reading a buffer may run Python
	if err != nil {
		return nil, err
	}
	wanted := [...]string{text.Unicode: "str instance", text.Bytes: "a bytes-like object"}
	var room [8]string
	parts, size := room[:0], 0
	for i, item := range items {
		part, ok := k.read(t, item)
		if !ok {
			return nil, object.TypeError.Errorf(
				"sequence item %d: expected %s, %s found", i, wanted[k.alphabet], object.TypeName(item))
		}
		parts, size = append(parts, part), size+len(part)+len(separator)
	}
	if err := checkSize(t, size, 1, MaxBytes); err != nil {
		return nil, err
	}
	return k.wrap(t, strings.Join(parts, separator)), nil
}

func joinedItems(t *thread, iterable value, borrows bool) ([]value, error) {
	if list, ok := iterable.(*object.List); ok && borrows {
		return list.Items(t), nil
	} else if !object.IsIterable(t, iterable) {
		return nil, object.TypeError.Errorf("can only join an iterable")
	}
	return object.Collect(t, iterable)
}
