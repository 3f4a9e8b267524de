// Package format implements Python's format specification mini-language over plain Go values.
// Every error that it returns is a ValueError's message.
package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxWidth bounds widths and precisions, so that a specification cannot exhaust memory.
const MaxWidth = 1 << 28

// A Spec is a parsed specification: [[fill]align][sign][z][#][0][width][grouping][.precision][type].
// Absent characters are zero, and an absent precision is negative.
type Spec struct {
	Fill           rune
	Align          byte
	Sign           byte
	NoNegativeZero bool
	Alternate      bool
	ZeroPad        bool
	Width          int
	Grouping       byte
	Precision      int
	Type           rune
}

type cursor struct{ rest string }

// take consumes and returns the next byte if it is among the choices.
func (c *cursor) take(choices string) byte {
	if c.rest == "" || !among(choices, rune(c.rest[0])) {
		return 0
	}
	next := c.rest[0]
	c.rest = c.rest[1:]
	return next
}

// among is for sets so small that a loop beats a call.
func among(choices string, r rune) bool {
	for i := range len(choices) {
		if rune(choices[i]) == r {
			return true
		}
	}
	return false
}

// count consumes a decimal number, and returns -1 if there is none.
func (c *cursor) count() (int, error) {
	digits, _ := cutDigits(c.rest)
	if digits == "" {
		return -1, nil
	}
	c.rest = c.rest[len(digits):]
	n, err := strconv.Atoi(digits)
	if err != nil || n > MaxWidth {
		return 0, complain("Too many decimal digits in format string")
	}
	return n, nil
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && '0' <= text[i] && text[i] <= '9' {
		i++
	}
	return text[:i], text[i:]
}

// complain words an error as CPython does, capital letter included.
func complain(message string, args ...any) error {
	return fmt.Errorf(message, args...)
}

// Parse reads a specification for a value of the named type.
func Parse(text, typeName string) (Spec, error) {
	const alignments = "<>=^"
	spec, c := Spec{Precision: -1}, cursor{text}
	if fill, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte(alignments, text[size]) >= 0 {
		spec.Fill, c.rest = fill, text[size:]
	}
	spec.Align = c.take(alignments)
	spec.Sign = c.take("+- ")
	spec.NoNegativeZero = c.take("z") != 0
	spec.Alternate = c.take("#") != 0
	spec.ZeroPad = spec.Fill == 0 && c.take("0") != 0
	width, err := c.count()
	if err != nil {
		return spec, err
	}
	spec.Width = max(width, 0)
	spec.Grouping = c.take(",_")
	if other := c.take(",_"); other != 0 && other != spec.Grouping {
		return spec, complain("Cannot specify both ',' and '_'.")
	} else if other != 0 {
		return spec, complain("Cannot specify '%c' with '%c'.", other, other)
	}
	if c.take(".") != 0 {
		if spec.Precision, err = c.count(); err != nil {
			return spec, err
		} else if spec.Precision < 0 {
			return spec, complain("Format specifier missing precision")
		}
	}
	if utf8.RuneCountInString(c.rest) > 1 {
		return spec, complain("Invalid format specifier '%s' for object of type '%s'", text, typeName)
	}
	if c.rest != "" {
		spec.Type, _ = utf8.DecodeRuneInString(c.rest)
	}
	return spec, spec.checkGrouping()
}

func (s Spec) checkGrouping() error {
	if s.Grouping == 0 || s.Type == 0 || s.is("deEfFgG%") || s.Grouping == '_' && s.is("boxX") {
		return nil
	}
	return complain("Cannot specify '%c' with '%c'.", s.Grouping, s.Type)
}

func (s Spec) is(types string) bool { return among(types, s.Type) }

// WantsFloat reports whether an integer must be formatted as a float.
func (s Spec) WantsFloat() bool { return s.is("eEfFgG%") }

func (s Spec) unknownType(typeName string) error {
	return complain("Unknown format code '%c' for object of type '%s'", s.Type, typeName)
}

func (s Spec) fill() rune {
	switch {
	case s.Fill != 0:
		return s.Fill
	case s.ZeroPad:
		return '0'
	}
	return ' '
}

// Pad widens lead+body, where '=' alignment pads between the two. The alignment is used if the Spec has none.
func (s Spec) Pad(lead, body string, alignment byte) string {
	missing := s.Width - len(lead) - utf8.RuneCountInString(body)
	if missing <= 0 {
		return lead + body
	}
	if s.Align != 0 {
		alignment = s.Align
	}
	padding := func(n int) string { return strings.Repeat(string(s.fill()), n) }
	switch alignment {
	case '<':
		return lead + body + padding(missing)
	case '^':
		return padding(missing/2) + lead + body + padding(missing-missing/2)
	case '=':
		return lead + padding(missing) + body
	}
	return padding(missing) + lead + body
}

// String formats text.
func (s Spec) String(text string) (string, error) {
	switch {
	case s.Type != 0 && s.Type != 's':
		return "", s.unknownType("str")
	case s.Grouping != 0:
		return "", complain("Cannot specify '%c' with 's'.", s.Grouping)
	case s.Sign == ' ':
		return "", complain("Space not allowed in string format specifier")
	case s.Sign != 0:
		return "", complain("Sign not allowed in string format specifier")
	case s.NoNegativeZero:
		return "", complain("Negative zero coercion (z) not allowed in string format specifier")
	case s.Alternate:
		return "", complain("Alternate form (#) not allowed in string format specifier")
	case s.Align == '=':
		return "", complain("'=' alignment not allowed in string format specifier")
	}
	return s.Pad("", s.Truncate(text), '<'), nil
}

// Truncate keeps as many characters as the precision allows.
func (s Spec) Truncate(text string) string {
	left := s.Precision
	for offset := range text {
		if left == 0 {
			return text[:offset]
		}
		left--
	}
	return text
}
