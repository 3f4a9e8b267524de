// Package text holds the algorithms behind Python's str and bytes methods, over Go strings.
//
// A str is UTF-8 in which a lone surrogate takes the three bytes that its number would.
package text

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// IsASCII reports whether every byte is below 128.
func IsASCII(s string) bool { return asciiPrefix(s) == len(s) }

// asciiPrefix counts the leading bytes that are below 128.
func asciiPrefix(s string) int {
	const word, highBits = 8, 0x8080808080808080
	i := 0
	for i+word <= len(s) && binary.LittleEndian.Uint64([]byte(s[i:i+word]))&highBits == 0 {
		i += word
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// Decode returns the first character of a string that is not empty, and its size.
func Decode(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xed && s[1] >= 0xa0 {
		return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(s)
}

// Append appends a character, which may be a surrogate.
func Append(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(out, r)
}

// Runes returns the characters of s.
func Runes(s string) []rune {
	runes := make([]rune, 0, len(s))
	for _, r := range Unicode.All(s) {
		runes = append(runes, r)
	}
	return runes
}

// FromRunes is the inverse of Runes.
func FromRunes(runes ...rune) string {
	out := make([]byte, 0, len(runes))
	for _, r := range runes {
		out = Append(out, r)
	}
	return string(out)
}
