package stdlib

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

var jsonModule = &object.ModuleDef{Name: "_json", Members: object.Pure(members{
	"decode": object.Func(decodeJSON),
	"encode": object.Func(encodeJSON),
})}

type jsonDecoder struct {
	document   *object.Str
	source     string
	at         int
	errorClass value
	keys       map[string]*object.Str // objects repeat their keys
	stack      []value                // the items of the arrays that are open

	strict                                                     bool
	objectHook, pairsHook, parseInt, parseFloat, parseConstant value
}

// decodeJSON reads one value with the options of a JSONDecoder, and returns it with the index of its end.
func decodeJSON(t *thread, args object.Args) (value, error) {
	d := jsonDecoder{keys: map[string]*object.Str{}}
	var options value
	err := args.Unpack(t, "decode(decoder, s, idx, error, /)", &options, &d.document, &d.at, &d.errorClass)
	if err != nil {
		return nil, err
	}
	names := []string{"strict", "object_hook", "object_pairs_hook", "parse_int", "parse_float", "parse_constant"}
	err = readOptions(t, options, names,
		&d.strict, &d.objectHook, &d.pairsHook, &d.parseInt, &d.parseFloat, &d.parseConstant)
	if err != nil {
		return nil, err
	}
	d.source = d.document.String()
	d.at = text.Unicode.Offset(d.source, max(d.at, 0))
	v, err := d.value(t)
	return object.Result(object.NewTuple(v, d.index(d.at)), err)
}

func (d *jsonDecoder) index(offset int) object.Int {
	if d.document.IsASCII() {
		return object.Int(offset)
	}
	return object.Int(text.Unicode.Len(d.source[:offset]))
}

func (d *jsonDecoder) fail(t *thread, message string, offset int) error {
	raised, err := object.Call(t, d.errorClass, object.NewStr(message), d.document, d.index(offset))
	if exception, ok := raised.(*object.Exception); ok {
		return exception
	}
	return err
}

func (d *jsonDecoder) peek() byte {
	if d.at < len(d.source) {
		return d.source[d.at]
	}
	return 0
}

func (d *jsonDecoder) accept(c byte) bool {
	found := d.peek() == c
	if found {
		d.at++
	}
	return found
}

func (d *jsonDecoder) skipSpace() {
	for c := d.peek(); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = d.peek() {
		d.at++
	}
}

var jsonWords = []struct {
	spelling string
	meaning  value // nil for a float
}{
	{"null", object.None}, {"true", object.True}, {"false", object.False},
	{"NaN", nil}, {"Infinity", nil}, {"-Infinity", nil},
}

func (d *jsonDecoder) value(t *thread) (value, error) {
	switch {
	case d.accept('"'):
		return object.Text(d.text(t))
	case d.accept('['):
		return d.array(t)
	case d.accept('{'):
		return d.object(t)
	}
	if digits, whole := d.number(); digits != "" && whole {
		return d.convert(t, d.parseInt, digits, parseJSONInt)
	} else if digits != "" {
		return d.convert(t, d.parseFloat, digits, parseJSONFloat)
	}
	for _, word := range jsonWords {
		if strings.HasPrefix(d.source[d.at:], word.spelling) {
			if d.at += len(word.spelling); word.meaning != nil {
				return word.meaning, nil
			}
			return d.convert(t, d.parseConstant, word.spelling, parseJSONFloat)
		}
	}
	return nil, d.fail(t, "Expecting value", d.at)
}

func (d *jsonDecoder) convert(t *thread, hook value, spelling string, parse func(string) value) (value, error) {
	if hook != nil {
		return object.Call(t, hook, object.NewStr(spelling))
	}
	return parse(spelling), nil
}

func parseJSONInt(digits string) value {
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return object.Int(n)
	}
	n, _ := number.ParseInt(digits, 10)
	return object.NewBigInt(n)
}

func parseJSONFloat(digits string) value {
	f, _ := strconv.ParseFloat(digits, 64) // too large a number is infinite, as in Python
	return object.Float(f)
}

// digits consumes a run of digits, or else goes back to an offset.
func (d *jsonDecoder) digits(otherwise int) bool {
	start := d.at
	for c := d.peek(); '0' <= c && c <= '9'; c = d.peek() {
		d.at++
	}
	if d.at == start {
		d.at = otherwise
		return false
	}
	return true
}

func (d *jsonDecoder) number() (spelling string, whole bool) {
	start := d.at
	if d.accept('-'); !d.accept('0') && !d.digits(start) {
		return "", false
	}
	end := d.at
	if d.accept('.') {
		d.digits(end)
	}
	if mantissaEnd := d.at; d.accept('e') || d.accept('E') {
		_ = d.accept('+') || d.accept('-')
		d.digits(mantissaEnd)
	}
	return d.source[start:d.at], d.at == end
}

// text reads a string, after its opening quote.
func (d *jsonDecoder) text(t *thread) (string, error) {
	var unescaped []byte
	opening := d.at - 1
	for run := d.at; d.at < len(d.source); {
		switch c := d.source[d.at]; {
		case c == '"':
			d.at++
			return string(unescaped) + d.source[run:d.at-1], nil
		case c == '\\' && d.at+1 < len(d.source):
			unescaped = append(unescaped, d.source[run:d.at]...)
			r, err := d.escape(t)
			if err != nil {
				return "", err
			}
			unescaped, run = text.Append(unescaped, r), d.at
		case c < ' ' && d.strict:
			return "", d.fail(t, "Invalid control character at", d.at)
		default:
			d.at++
		}
	}
	return "", d.fail(t, "Unterminated string starting at", opening)
}

// The characters that have short escapes, and the letters of those.
const (
	jsonEscaped = "\"\\\b\f\n\r\t/"
	jsonLetters = "\"\\bfnrt/"
)

func (d *jsonDecoder) escape(t *thread) (rune, error) {
	if short := strings.IndexByte(jsonLetters, d.source[d.at+1]); short >= 0 {
		d.at += 2
		return rune(jsonEscaped[short]), nil
	} else if d.source[d.at+1] != 'u' {
		return 0, d.fail(t, "Invalid \\escape", d.at)
	}
	r, ok := d.codeUnit()
	if !ok {
		return 0, d.fail(t, "Invalid \\uXXXX escape", d.at+1)
	}
	d.at += codeUnitSize
	if low, ok := d.codeUnit(); ok && utf16.DecodeRune(r, low) != unicode.ReplacementChar {
		r, d.at = utf16.DecodeRune(r, low), d.at+codeUnitSize
	}
	return r, nil
}

const codeUnitSize = len("\\u0000")

func (d *jsonDecoder) codeUnit() (rune, bool) {
	rest := d.source[d.at:]
	if len(rest) < codeUnitSize || rest[:2] != "\\u" {
		return 0, false
	}
	unit, err := strconv.ParseUint(rest[2:codeUnitSize], 16, 16)
	return rune(unit), err == nil
}

// items reads the elements of an array or an object, after its opening bracket.
func (d *jsonDecoder) items(t *thread, closing byte, kind string, element func() error) error {
	if err := t.Enter(); err != nil {
		return err
	}
	defer t.Leave()
	if d.skipSpace(); d.accept(closing) {
		return nil
	}
	for {
		if err := element(); err != nil {
			return err
		}
		d.skipSpace()
		comma := d.at
		if d.accept(closing) {
			return nil
		} else if !d.accept(',') {
			return d.fail(t, "Expecting ',' delimiter", d.at)
		}
		if d.skipSpace(); d.peek() == closing {
			return d.fail(t, "Illegal trailing comma before end of "+kind, comma)
		}
	}
}

func (d *jsonDecoder) array(t *thread) (value, error) {
	bottom := len(d.stack)
	err := d.items(t, ']', "array", func() error {
		item, err := d.value(t)
		d.stack = append(d.stack, item)
		return err
	})
	items := slices.Clone(d.stack[bottom:])
	d.stack = d.stack[:bottom]
	return object.Result(object.NewList(t, items), err)
}

func (d *jsonDecoder) key(t *thread) (*object.Str, error) {
	if !d.accept('"') {
		return nil, d.fail(t, "Expecting property name enclosed in double quotes", d.at)
	}
	name, err := d.text(t)
	if err != nil {
		return nil, err
	}
	if d.skipSpace(); !d.accept(':') {
		return nil, d.fail(t, "Expecting ':' delimiter", d.at)
	}
	if d.skipSpace(); d.keys[name] == nil {
		d.keys[name] = object.NewStr(name)
	}
	return d.keys[name], nil
}

func (d *jsonDecoder) object(t *thread) (value, error) {
	dict := object.NewDict(t)
	var pairs []value
	err := d.items(t, '}', "object", func() error {
		key, err := d.key(t)
		if err != nil {
			return err
		}
		item, err := d.value(t)
		if d.pairsHook != nil {
			pairs = append(pairs, object.NewTuple(key, item))
		} else {
			dict.Store(t, key, item)
		}
		return err
	})
	switch {
	case err == nil && d.pairsHook != nil:
		return object.Call(t, d.pairsHook, object.NewList(t, pairs))
	case err == nil && d.objectHook != nil:
		return object.Call(t, d.objectHook, dict)
	}
	return object.Result(dict, err)
}
