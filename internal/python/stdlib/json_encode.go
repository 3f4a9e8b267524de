package stdlib

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

type jsonEncoder struct {
	out    []byte
	open   map[value]bool // the containers being written, to find cycles
	depth  int
	indent *object.Str

	skipKeys, sortKeys, ascii, allowNaN bool
	itemSeparator, keySeparator         string
	substitute                          value
}

// encodeJSON writes a value with the options of a JSONEncoder.
func encodeJSON(t *thread, args object.Args) (value, error) {
	e := jsonEncoder{open: map[value]bool{}}
	var options, v value
	err := args.Unpack(t, "encode(encoder, o, indent??, /)", &options, &v, &e.indent)
	if err == nil {
		names := []string{
			"skipkeys", "sort_keys", "ensure_ascii", "allow_nan", "item_separator", "key_separator", "default",
		}
		err = readOptions(t, options, names,
			&e.skipKeys, &e.sortKeys, &e.ascii, &e.allowNaN, &e.itemSeparator, &e.keySeparator, &e.substitute)
	}
	if err == nil {
		err = e.value(t, v)
	}
	return object.Text(string(e.out), err)
}

// scalar spells a number or a constant. It returns "" for anything else.
func (e *jsonEncoder) scalar(v value) (string, error) {
	switch v := object.Unwrap(v).(type) {
	case object.Bool, object.Int:
		return fmt.Sprint(v), nil
	case *object.BigInt:
		return v.Big().String(), nil
	case object.Float:
		spelling := number.ReprFloat(float64(v))
		if number.IsFinite(float64(v)) {
			return spelling, nil
		} else if !e.allowNaN {
			return "", object.ValueError.Errorf("Out of range float values are not JSON compliant: %s", spelling)
		}
		return strings.NewReplacer("nan", "NaN", "inf", "Infinity").Replace(spelling), nil
	}
	if v == object.None {
		return "null", nil
	}
	return "", nil
}

func (e *jsonEncoder) quote(s string) {
	e.out = append(e.out, '"')
	for _, r := range text.Unicode.All(s) {
		switch short := strings.IndexRune(jsonEscaped, r); {
		case short >= 0 && r != '/':
			e.out = append(e.out, '\\', jsonLetters[short])
		case r >= ' ' && (r < unicode.MaxASCII || !e.ascii):
			e.out = text.Append(e.out, r)
		case r > 0xffff:
			high, low := utf16.EncodeRune(r)
			e.out = fmt.Appendf(e.out, "\\u%04x\\u%04x", high, low)
		default:
			e.out = fmt.Appendf(e.out, "\\u%04x", r)
		}
	}
	e.out = append(e.out, '"')
}

func (e *jsonEncoder) value(t *thread, v value) error {
	if s, ok := object.As[*object.Str](v); ok {
		e.quote(s.String())
		return nil
	}
	if spelling, err := e.scalar(v); spelling != "" || err != nil {
		e.out = append(e.out, spelling...)
		return err
	}
	if e.open[v] {
		return object.ValueError.Errorf("Circular reference detected")
	} else if err := t.Enter(); err != nil {
		return err
	}
	defer t.Leave()
	e.open[v] = true
	defer delete(e.open, v)
	return e.compound(t, v)
}

func (e *jsonEncoder) compound(t *thread, v value) error {
	switch object.Unwrap(v).(type) {
	case *object.List, *object.Tuple:
		items, err := object.Collect(t, v)
		if err != nil {
			return err
		}
		return e.bracket(t, "[]", items, e.value)
	case *object.Dict:
		pairs, err := e.pairs(t, v)
		if err != nil {
			return err
		}
		return e.bracket(t, "{}", pairs, e.pair)
	}
	standIn, err := object.Call(t, e.substitute, v)
	if err != nil {
		return err
	}
	return e.value(t, standIn)
}

func (e *jsonEncoder) pairs(t *thread, mapping value) (pairs []value, err error) {
	_, err = object.EachItem(t, mapping, func(key, item value) error {
		spelling, err := e.scalar(key)
		if spelling != "" || object.HasType(key, object.StrType) {
			pairs = append(pairs, object.NewTuple(key, item))
		} else if err == nil && !e.skipKeys {
			err = object.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", object.TypeName(key))
		}
		return err
	})
	if err == nil && e.sortKeys {
		err = builtin.Sort(t, pairs, nil, false)
	}
	return pairs, err
}

func (e *jsonEncoder) pair(t *thread, v value) error {
	pair := v.(*object.Tuple).Items
	name, _ := e.scalar(pair[0]) // pairs has checked it
	if s, ok := object.As[*object.Str](pair[0]); ok {
		name = s.String()
	}
	e.quote(name)
	e.out = append(e.out, e.keySeparator...)
	return e.value(t, pair[1])
}

func (e *jsonEncoder) bracket(t *thread, brackets string, items []value, write func(*thread, value) error) error {
	e.out = append(e.out, brackets[0])
	e.depth++
	for i, item := range items {
		if i > 0 {
			e.out = append(e.out, e.itemSeparator...)
		}
		e.newLine()
		if err := write(t, item); err != nil {
			return err
		}
	}
	if e.depth--; len(items) > 0 {
		e.newLine()
	}
	e.out = append(e.out, brackets[1])
	return nil
}

func (e *jsonEncoder) newLine() {
	if e.indent != nil {
		e.out = append(append(e.out, '\n'), strings.Repeat(e.indent.String(), e.depth)...)
	}
}
