package builtin

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// The bounds of sys.set_int_max_str_digits. Converting more digits takes quadratic time, which input could abuse.
const (
	DefaultMaxDigits = 4300
	LeastMaxDigits   = 640
)

// DigitLimit is a runtime's limit on converting between an int and decimal text.
type DigitLimit struct{ excess int }

// Get returns the most digits, or zero for no limit.
func (l *DigitLimit) Get() int { return DefaultMaxDigits + l.excess }

// Set changes the limit.
func (l *DigitLimit) Set(digits int) { l.excess = digits - DefaultMaxDigits }

func checkDigits(t *thread, count int) error {
	if count <= LeastMaxDigits {
		return nil
	}
	t.Break("conversion of a very long integer")
	if limit := object.State[DigitLimit](t).Get(); limit > 0 && count > limit {
		return object.ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion; "+
			"use sys.set_int_max_str_digits() to increase the limit", limit)
	}
	return nil
}

func intRepr(t *thread, v value) (value, error) {
	if n, ok := object.AsInt(v); ok {
		return object.NewStr(strconv.FormatInt(n, 10)), nil
	}
	const bitsPerDigit = 4 // at most
	n := mustBig(v)
	if err := checkDigits(t, n.BitLen()/bitsPerDigit); err != nil {
		return nil, err
	}
	digits := n.String()
	return object.Result(object.NewStr(digits), checkDigits(t, len(digits)+min(n.Sign(), 0)))
}

// numericText returns the text of a str or of bytes.
func numericText(t *thread, v value) (string, bool) {
	if s, ok := object.As[*object.Str](v); ok {
		return s.String(), true
	}
	return AsBytes(t, v)
}

func parseIntInBase(t *thread, source, baseValue value) (value, error) {
	var base object.Clamped
	if err := base.Unpack(t, baseValue); err != nil {
		return nil, err
	} else if base < 0 || base == 1 || base > 36 {
		return nil, object.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0")
	}
	digits, ok := numericText(t, source)
	if !ok {
		return nil, object.TypeError.Errorf("int() can't convert non-string with explicit base")
	}
	if isBinary := base > 0 && base&(base-1) == 0; !isBinary && len(digits) > LeastMaxDigits {
		if err := checkDigits(t, significantDigits(digits, base == 0)); err != nil {
			return nil, err
		}
	}
	n, ok := number.ParseInt(digits, int(base))
	if !ok {
		return nil, object.ValueError.Errorf("invalid literal for int() with base %d: %.200s", base, object.Describe(t, source))
	}
	return object.NewBigInt(n), nil
}

// significantDigits counts none in a literal whose prefix makes it binary, octal or hexadecimal.
func significantDigits(literal string, mayHavePrefix bool) int {
	digits := strings.TrimLeft(strings.TrimSpace(literal), "+-")
	if mayHavePrefix && strings.HasPrefix(digits, "0") {
		return 0
	}
	return utf8.RuneCountInString(digits) - strings.Count(digits, "_")
}
