package builtin

import (
	"strings"
	"unicode"

	"github.com/magneto/magneto/internal/python/format"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

func init() {
	k := &stringKind{
		class:    object.StrType,
		alphabet: text.Unicode,
		read:     readStr,
		wrap:     func(_ *thread, s string) value { return object.NewStr(s) },
	}
	k.define(members{
		"__new__":        object.Constructor(newStr),
		"__str__":        unwrapped(),
		"__repr__":       k.mapping(text.Quote),
		"__format__":     formatter(formatStr),
		"__len__":        object.Query(func(s *object.Str) value { return object.Int(s.Len()) }),
		"__getitem__":    object.Method1(strItem),
		"__iter__":       walker(strIteratorType),
		"__getnewargs__": newArguments(),
		"casefold":       k.mapping(text.Unicode.Fold),
		"isdecimal":      k.every(unicode.IsDigit),
		"isnumeric":      k.every(unicode.IsNumber),
		"isidentifier":   k.predicate(text.IsIdentifier),
		"isprintable":    k.predicate(func(s string) bool { return text.Unicode.TrimLeft(s, unicode.IsPrint) == "" }),
		"format":         object.Method(strFormat),
		"format_map":     object.Method1(strFormatMap),
		"encode":         k.method(encodeMethod),
		"translate":      k.binary(strTranslate),
		"maketrans":      object.Func(strMakeTrans).Static(),
	})
}

func readStr(_ *thread, v value) (string, bool) {
	if s, ok := object.As[*object.Str](v); ok {
		return s.String(), true
	}
	return "", false
}

func isCodePoint(code int) bool { return 0 <= code && code <= unicode.MaxRune }

func newStr(t *thread, _ *object.Type, args object.Args) (value, error) {
	if len(args.Values) == 1 && len(args.Names) == 0 {
		return object.Text(object.ToStr(t, args.Values[0]))
	}
	var source value = object.Bytes("")
	var encoding, handler string
	if err := args.Unpack(t, "str(object?, encoding?, errors?)", &source, &encoding, &handler); err != nil {
		return nil, err
	}
	if encoding == "" && handler == "" && len(args.Values) > 0 {
		return object.Text(object.ToStr(t, source))
	}
	data, ok := AsBytes(t, source)
	if !ok {
		return nil, object.TypeError.Errorf(
			"decoding to str: need a bytes-like object, %s found", object.TypeName(source))
	}
	return object.Text(decode(t, data, encoding, handler))
}

func formatStr(t *thread, self value, spec format.Spec) (string, error) {
	s, _ := readStr(t, self)
	return asValueError(spec.String(s))
}

func strItem(t *thread, s *object.Str, key value) (value, error) {
	slice, ok := key.(*object.Slice)
	if !ok {
		if !object.HasIndex(t, key) {
			return nil, object.TypeError.Errorf("string indices must be integers, not '%s'", object.TypeName(key))
		}
		i, err := position(t, key, s.Len(), "string")
		if err != nil {
			return nil, err
		}
		return s.Slice(i, i+1), nil
	}
	span, err := slice.Indices(t, s.Len())
	switch {
	case err != nil:
		return nil, err
	case span.Step == 1:
		return s.Slice(span.Start, max(span.Start, span.Stop)), nil
	}
	return object.NewStr(text.FromRunes(pick(text.Runes(s.String()), span)...)), nil
}

func strTranslate(t *thread, s string, table value) (value, error) {
	var out strings.Builder
	for _, r := range text.Unicode.All(s) {
		image, err := object.GetItem(t, table, object.Int(r))
		if object.Matches(err, object.LookupError) {
			image = object.Int(r)
		} else if err != nil {
			return nil, err
		}
		if code, ok := object.AsInt(image); ok && isCodePoint(int(code)) {
			out.WriteString(text.FromRunes(rune(code)))
		} else if replacement, ok := readStr(t, image); ok || image == object.None {
			out.WriteString(replacement)
		} else if object.HasType(image, object.IntType) {
			return nil, object.ValueError.Errorf("character mapping must be in range(0x110000)")
		} else {
			return nil, object.TypeError.Errorf("character mapping must return integer, None or str")
		}
	}
	return object.NewStr(out.String()), nil
}

func strMakeTrans(t *thread, args object.Args) (value, error) {
	table := object.NewDict(t)
	if len(args.Values) == 1 {
		var source *object.Dict
		if err := args.Unpack(t, "maketrans(x, /)", &source); err != nil {
			return nil, err
		}
		_, err := object.EachItem(t, source, func(key, image value) error {
			if s, ok := object.As[*object.Str](key); ok && s.Len() == 1 {
				key = object.Int(s.At(0))
			} else if ok {
				return object.ValueError.Errorf("string keys in translate table must be of length 1")
			}
			return table.Set(t, key, image)
		})
		return object.Result(table, err)
	}
	var from, to *object.Str
	var dropped string
	if err := args.Unpack(t, "maketrans(x, y, z?, /)", &from, &to, &dropped); err != nil {
		return nil, err
	} else if from.Len() != to.Len() {
		return nil, object.ValueError.Errorf("the first two maketrans arguments must have equal length")
	}
	for i, r := range text.Runes(from.String() + dropped) {
		image := object.None
		if i < to.Len() {
			image = object.Int(to.At(i))
		}
		if err := table.Set(t, object.Int(r), image); err != nil {
			return nil, err
		}
	}
	return table, nil
}
