package builtin

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/python/format"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

// An interpolation is one use of the % operator on a str or on bytes.
type interpolation struct {
	kind      *stringKind
	source    string
	at        int
	arguments []value // those not used yet
	mapping   value   // the operand, if it could be one
}

func (k *stringKind) interpolate(t *thread, source string, operand value) (value, error) {
	p := interpolation{kind: k, source: source, arguments: []value{operand}}
	if tuple, ok := object.As[*object.Tuple](operand); ok {
		p.arguments = tuple.Items
	} else if _, isText := numericText(t, operand); !isText && operand.Type().Slot(t, object.SlotGetItem) != nil {
		p.mapping = operand
	}
	var out strings.Builder
	out.Grow(2 * len(source))
	for {
		literal, _ := cutBefore(source[p.at:], "%")
		out.WriteString(literal)
		if p.at += len(literal); !p.accept('%') {
			break
		}
		converted, err := p.directive(t)
		if err == nil {
			err = t.Reserve(out.Len() + len(converted))
		}
		if err != nil {
			return nil, err
		}
		out.WriteString(converted)
	}
	if len(p.arguments) > 0 && p.mapping == nil {
		return nil, object.TypeError.Errorf("not all arguments converted during string formatting")
	}
	return k.wrap(t, out.String()), nil
}

func (p *interpolation) accept(c byte) bool {
	found := p.at < len(p.source) && p.source[p.at] == c
	if found {
		p.at++
	}
	return found
}

// run consumes the leading characters that are in a set.
func (p *interpolation) run(set string) string {
	start := p.at
	for p.at < len(p.source) && strings.IndexByte(set, p.source[p.at]) >= 0 {
		p.at++
	}
	return p.source[start:p.at]
}

func (p *interpolation) nextArgument() (value, error) {
	if len(p.arguments) == 0 {
		return nil, object.TypeError.Errorf("not enough arguments for format string")
	}
	next := p.arguments[0]
	p.arguments = p.arguments[1:]
	return next, nil
}

// directive converts %[(key)][flags][width][.precision]type, after its percent sign.
func (p *interpolation) directive(t *thread) (string, error) {
	if p.accept('%') {
		return "%", nil
	}
	if p.accept('(') {
		if err := p.selectKey(t); err != nil {
			return "", err
		}
	}
	spec, err := p.specification(t)
	if err != nil {
		return "", err
	}
	v, err := p.nextArgument()
	if err != nil {
		return "", err
	}
	return p.convert(t, v, spec)
}

func (p *interpolation) selectKey(t *thread) error {
	end := closing(p.source[p.at:], '(', ')')
	if p.mapping == nil {
		return object.TypeError.Errorf("format requires a mapping")
	} else if end < 0 {
		return object.ValueError.Errorf("incomplete format key")
	}
	var key value = object.Bytes(p.source[p.at : p.at+end])
	if p.kind.alphabet == text.Unicode {
		key = object.NewStr(p.source[p.at : p.at+end])
	}
	p.at += end + 1
	selected, err := object.GetItem(t, p.mapping, key)
	p.arguments = []value{selected}
	return err
}

func (p *interpolation) specification(t *thread) (spec format.Spec, err error) {
	flags := p.run("-+ #0")
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	spec = format.Spec{Precision: -1, Alternate: has("#")}
	if has("+") {
		spec.Sign = '+'
	} else if has(" ") {
		spec.Sign = ' '
	}
	if spec.Width, err = p.count(t); err == nil && p.accept('.') {
		spec.Precision, err = p.count(t)
	}
	if has("-") || spec.Width < 0 {
		spec.Align, spec.Width = '<', max(spec.Width, -spec.Width)
	}
	spec.ZeroPad = has("0") && spec.Align == 0
	p.run("hlL")
	if err != nil {
		return spec, err
	} else if p.at == len(p.source) {
		return spec, object.ValueError.Errorf("incomplete format")
	}
	letter, size := text.Decode(p.source[p.at:])
	spec.Type, p.at = letter, p.at+size
	return spec, nil
}

func (p *interpolation) count(t *thread) (int, error) {
	n, _ := strconv.Atoi(cmp.Or(p.run("0123456789"), "0"))
	if p.accept('*') {
		v, err := p.nextArgument()
		if err != nil {
			return 0, err
		}
		if n, err = object.Index(t, v); err != nil {
			return 0, err
		}
	}
	if n > format.MaxWidth || n < -format.MaxWidth {
		return 0, object.ValueError.Errorf("width too big")
	}
	return n, nil
}

func (p *interpolation) convert(t *thread, v value, spec format.Spec) (string, error) {
	letter := string(spec.Type)
	switch {
	case strings.Contains("diuoxX", letter):
		return percentInteger(t, v, spec)
	case strings.Contains("eEfFgG", letter):
		f, err := toFloat(t, v)
		if err != nil {
			return "", err
		}
		return formatFloat(t, f, spec)
	case strings.Contains("srac", letter), letter == "b" && p.kind.alphabet == text.Bytes:
		shown, err := p.show(t, v, letter)
		spec.ZeroPad = false
		return spec.Pad("", spec.Truncate(shown), '>'), err
	}
	return "", object.ValueError.Errorf("unsupported format character '%s' (%#x) at index %d",
		letter, spec.Type, p.kind.alphabet.Len(p.source[:p.at])-1)
}

func (p *interpolation) show(t *thread, v value, letter string) (string, error) {
	switch binary := p.kind.alphabet == text.Bytes; {
	case letter == "c":
		return p.character(t, v)
	case binary && (letter == "s" || letter == "b"):
		converted, err := object.CallSpecial(t, v, "__bytes__")
		if err != nil {
			return "", err
		}
		return p.kind.operand(t, cmp.Or(converted, v))
	case binary:
		return object.ASCII(t, v)
	}
	return conversions[letter](t, v)
}

func (p *interpolation) character(t *thread, v value) (string, error) {
	if s, ok := p.kind.read(t, v); ok && p.kind.alphabet.Len(s) == 1 {
		return s, nil
	}
	code, ok := object.AsInt(v)
	switch {
	case !ok:
		return "", object.TypeError.Errorf("%%c requires int or char")
	case p.kind.alphabet == text.Bytes:
		return p.kind.needle(t, v)
	case !isCodePoint(int(code)):
		return "", object.OverflowError.Errorf("%%c arg not in range(0x110000)")
	}
	return text.FromRunes(rune(code)), nil
}

func percentInteger(t *thread, v value, spec format.Spec) (string, error) {
	letter, wanted := spec.Type, "an integer"
	if letter == 'd' || letter == 'i' || letter == 'u' {
		spec.Type, wanted = 'd', "a real number"
	}
	if !object.HasIndex(t, v) && (spec.Type != 'd' || !convertsToFloat(t, v)) {
		return "", object.TypeError.Errorf("%%%c format: %s is required, not %s", letter, wanted, object.TypeName(v))
	}
	if n, small := v.(object.Int); small {
		return spec.Digits(big.NewInt(int64(n))), nil
	}
	n, err := object.Call(t, object.IntType, v)
	if err != nil {
		return "", err
	}
	return spec.Digits(mustBig(n)), nil
}
