package syntax

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"
)

// The escapes of one letter, and what they stand for.
const (
	escapeLetters = `\'"abfnrtv`
	escapeValues  = "\\'\"\a\b\f\n\r\t\v"
)

// unescape resolves the backslash escapes of a string or bytes literal.
func unescape(text string, isBytes bool) (string, error) {
	if !strings.Contains(text, `\`) {
		return text, nil
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		if text[i] != '\\' || i+1 == len(text) {
			out = append(out, text[i])
			i++
			continue
		}
		r, size, err := readEscape(text[i:], isBytes)
		switch {
		case err != nil && isBytes:
			return "", fmt.Errorf(`(value error) invalid \x escape at position %d`, i)
		case err != nil:
			return "", fmt.Errorf("(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %w",
				i, i+size-1, err)
		case r == noRune:
		case isBytes:
			out = append(out, byte(r))
		case utf16.IsSurrogate(r):
			out = append(out, 0xe0|byte(r>>12), 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		default:
			out = utf8.AppendRune(out, r)
		}
		i += size
	}
	return string(out), nil
}

const noRune = -1

// readEscape decodes the escape that text starts with. An unknown escape keeps its backslash.
func readEscape(text string, isBytes bool) (r rune, size int, err error) {
	c := text[1]
	if i := strings.IndexByte(escapeLetters, c); i >= 0 {
		return rune(escapeValues[i]), 2, nil
	}
	switch {
	case c == '\n':
		return noRune, 2, nil
	case '0' <= c && c <= '7':
		for size = 1; size < min(4, len(text)) && prefixed['o'].has(text[size]); size++ {
			r = r*8 + rune(text[size]-'0')
		}
		return r, size, nil
	case c == 'x':
		return readHexEscape(text, 2)
	case c == 'u' && !isBytes:
		return readHexEscape(text, 4)
	case c == 'U' && !isBytes:
		return readHexEscape(text, 8)
	case c == 'N' && !isBytes:
		return readNamedEscape(text)
	}
	return '\\', 1, nil
}

func readHexEscape(text string, digits int) (rune, int, error) {
	for size := 2; size < 2+digits; size++ {
		if size == len(text) || !prefixed['x'].has(text[size]) {
			return 0, size, fmt.Errorf("truncated %s%s escape", text[:2], strings.Repeat("X", digits))
		}
	}
	value, _ := strconv.ParseUint(text[2:2+digits], 16, 32)
	if value > unicode.MaxRune {
		return 0, 2 + digits, errors.New("illegal Unicode character")
	}
	return rune(value), 2 + digits, nil
}

func readNamedEscape(text string) (rune, int, error) {
	end := strings.IndexByte(text, '}')
	if !strings.HasPrefix(text, `\N{`) || end <= 3 {
		return 0, 2, errors.New(`malformed \N character escape`)
	}
	name := strings.ToUpper(text[3:end])
	if digits, ok := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); ok {
		if value, err := strconv.ParseUint(digits, 16, 21); err == nil && unicode.Is(unicode.Han, rune(value)) {
			return rune(value), end + 1, nil
		}
	}
	if r, ok := runesByName()[name]; ok {
		return r, end + 1, nil
	}
	return 0, end + 1, errors.New("unknown Unicode character name")
}

// runesByName is built only for a program that uses \N{...}.
var runesByName = sync.OnceValue(func() map[string]rune {
	runes := map[string]rune{
		"NULL": 0, "BACKSPACE": '\b', "CHARACTER TABULATION": '\t', "HORIZONTAL TABULATION": '\t', "TAB": '\t',
		"LINE FEED": '\n', "NEW LINE": '\n', "LF": '\n', "FORM FEED": '\f', "CARRIAGE RETURN": '\r', "CR": '\r',
		"ESCAPE": 0x1b, "ESC": 0x1b, "DELETE": 0x7f, "NBSP": 0xa0, "ZWNJ": 0x200c, "ZWJ": 0x200d,
		"BYTE ORDER MARK": 0xfeff, "BOM": 0xfeff,
	}
	for _, planes := range [][2]rune{{0, 0x1ffff}, {0x2f800, 0x2fa1f}, {0xe0000, 0xe01ef}} {
		for r := planes[0]; r <= planes[1]; r++ {
			if name := runenames.Name(r); name != "" && name[0] != '<' {
				runes[name] = r
			}
		}
	}
	return runes
})
