package text

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote is the repr of a str.
func Quote(s string) string { return Unicode.Quote(s) }

// Quote writes s as a literal, without the prefix of bytes.
func (a Alphabet) Quote(s string) string {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	if skipPlain(s, ' ') == "" && !strings.ContainsAny(s, "'\\\x7f") {
		return "'" + s + "'"
	}
	out := append(make([]byte, 0, len(s)+2), byte(quote))
	for _, r := range a.All(s) {
		switch {
		case r == quote || r == '\\':
			out = append(out, '\\', byte(r))
		case a.classifies(r) && unicode.IsPrint(r):
			out = Append(out, r)
		default:
			out = append(out, Escape(r)...)
		}
	}
	return string(append(out, byte(quote)))
}

// Escape writes a character as a backslash escape.
func Escape(r rune) string {
	switch r {
	case '\t':
		return `\t`
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	}
	return HexEscape(r)
}

// HexEscape writes a character as the shortest escape that gives its number.
func HexEscape(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

// EscapeNonASCII turns a repr into what ascii() returns.
func EscapeNonASCII(s string) string {
	var out []byte
	for _, r := range Unicode.All(s) {
		if r <= unicode.MaxASCII {
			out = append(out, byte(r))
		} else {
			out = append(out, Escape(r)...)
		}
	}
	return string(out)
}
