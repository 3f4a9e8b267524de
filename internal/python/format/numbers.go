package format

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/python/number"
)

type radix struct {
	base   int
	prefix string
}

var radixes = map[rune]radix{
	0: {10, ""}, 'd': {10, ""}, 'n': {10, ""}, 'b': {2, "0b"}, 'o': {8, "0o"}, 'x': {16, "0x"}, 'X': {16, "0X"},
}

// Int formats an integer of the named type. The caller handles the types that want a float, and the range of 'c'.
func (s Spec) Int(n *big.Int, typeName string) (string, error) {
	_, known := radixes[s.Type]
	switch {
	case !known && s.Type != 'c':
		return "", s.unknownType(typeName)
	case s.Precision >= 0:
		return "", complain("Precision not allowed in integer format specifier")
	case s.NoNegativeZero:
		return "", complain("Negative zero coercion (z) not allowed in integer format specifier")
	case known:
		return s.Digits(n), nil
	case s.Sign != 0:
		return "", complain("Sign not allowed with integer format specifier 'c'")
	case s.Alternate:
		return "", complain("Alternate form (#) not allowed with integer format specifier 'c'")
	}
	return s.Pad("", string(rune(n.Int64())), '>'), nil
}

// Digits formats an integer as printf does, where the precision is the least number of digits.
func (s Spec) Digits(n *big.Int) string {
	radix := radixes[s.Type]
	digits := strings.TrimPrefix(digitsOf(n, radix.base), "-")
	if len(digits) < s.Precision {
		digits = strings.Repeat("0", s.Precision-len(digits)) + digits
	}
	if s.Type == 'X' {
		digits = strings.ToUpper(digits)
	}
	lead := s.sign(n.Sign() < 0)
	if s.Alternate {
		lead += radix.prefix
	}
	return s.layOut(lead, digits, "")
}

func digitsOf(n *big.Int, base int) string {
	if n.IsInt64() {
		return strconv.FormatInt(n.Int64(), base)
	}
	return n.Text(base)
}

func (s Spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.Sign == '+' || s.Sign == ' ':
		return string(s.Sign)
	}
	return ""
}

// layOut groups the whole digits and pads the number. Zeros that pad it are grouped like its digits.
func (s Spec) layOut(lead, whole, tail string) string {
	if s.ZeroPad && s.Align == 0 {
		s.Align = '='
	}
	if s.Grouping != 0 && whole != "" {
		width := 0
		if s.Align == '=' && s.fill() == '0' {
			width = s.Width - len(lead) - len(tail)
		}
		whole = s.group(whole, width)
	}
	return s.Pad(lead, whole+tail, '>')
}

func (s Spec) group(digits string, width int) string {
	size := 3
	if s.is("boxX") {
		size = 4
	}
	count := max(len(digits), width-(width-1)/(size+1))
	digits = strings.Repeat("0", count-len(digits)) + digits
	var out strings.Builder
	for i := range count {
		if i > 0 && (count-i)%size == 0 {
			out.WriteByte(s.Grouping)
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}

// Float formats a float.
func (s Spec) Float(f float64) (string, error) {
	if s.Type != 0 && s.Type != 'n' && !s.WantsFloat() {
		return "", s.unknownType("float")
	}
	return s.float(f, true), nil
}

// float formats f. With pointZero, a whole number formatted without a type keeps its ".0".
func (s Spec) float(f float64, pointZero bool) string {
	if s.Type == '%' {
		f *= 100
	}
	text := s.magnitude(math.Abs(f), pointZero)
	if s.Type == '%' {
		text += "%"
	} else if s.is("EFG") {
		text = strings.ToUpper(text)
	}
	negative := math.Signbit(f) && !math.IsNaN(f)
	if s.NoNegativeZero && number.IsFinite(f) && !strings.ContainsAny(text, "123456789") {
		negative = false
	}
	if s.Width == 0 && s.Grouping == 0 {
		return s.sign(negative) + text
	}
	whole, tail := cutDigits(text)
	return s.layOut(s.sign(negative), whole, tail)
}

func (s Spec) magnitude(f float64, pointZero bool) string {
	if !number.IsFinite(f) {
		return number.NonFinite(f)
	}
	precision := s.Precision
	if precision < 0 {
		precision = 6
	}
	pointZero = pointZero && s.Type == 0
	var text string
	switch {
	case s.is("fF%"):
		text = strconv.FormatFloat(f, 'f', precision, 64)
	case s.is("eE"):
		text = strconv.FormatFloat(f, 'e', precision, 64)
	case s.Type == 0 && s.Precision < 0:
		text = number.Shortest(f)
	default:
		text = s.general(f, max(precision, 1), pointZero)
	}
	if pointZero && !strings.ContainsAny(text, ".e") {
		return text + ".0"
	}
	if s.Alternate && !strings.Contains(text, ".") {
		mantissa, exponent := cutExponent(text)
		return mantissa + "." + exponent
	}
	return text
}

// general is the 'g' form with a number of significant digits.
func (s Spec) general(f float64, digits int, pointZero bool) string {
	mantissa, exponent := cutExponent(strconv.FormatFloat(f, 'e', digits-1, 64))
	power, _ := strconv.Atoi(exponent[1:])
	limit := digits
	if pointZero {
		limit--
	}
	if -4 <= power && power < limit {
		mantissa, exponent = strconv.FormatFloat(f, 'f', digits-1-power, 64), ""
	}
	if !s.Alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}

func cutExponent(text string) (mantissa, exponent string) {
	if i := strings.IndexByte(text, 'e'); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// Complex formats a complex number.
func (s Spec) Complex(c complex128) (string, error) {
	switch {
	case s.Type != 0 && !s.is("eEfFgGn"):
		return "", s.unknownType("complex")
	case s.fill() == '0':
		return "", complain("Zero padding is not allowed in complex format specifier")
	case s.Align == '=':
		return "", complain("Alignment flag is not allowed in complex format specifier")
	}
	part := s
	part.Width = 0
	if s.Type == 0 && real(c) == 0 && !math.Signbit(real(c)) {
		return s.Pad("", part.float(imag(c), false)+"j", '>'), nil
	}
	text := part.float(real(c), false)
	part.Sign = '+'
	text += part.float(imag(c), false) + "j"
	if s.Type == 0 {
		text = "(" + text + ")"
	}
	return s.Pad("", text, '>'), nil
}
