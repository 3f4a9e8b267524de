package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Alphabet says how a Go string divides into characters, so that str and bytes share their algorithms.
type Alphabet uint8

const (
	// Unicode is the alphabet of str.
	Unicode Alphabet = iota
	// Bytes is the alphabet of bytes: one byte a character, and only ASCII has classes and cases.
	Bytes
)

func (a Alphabet) first(s string) (rune, int) {
	if a == Bytes || s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	return Decode(s)
}

func (a Alphabet) last(s string) (rune, int) {
	start := len(s) - 1
	for a == Unicode && start > 0 && !utf8.RuneStart(s[start]) {
		start--
	}
	r, _ := a.first(s[start:])
	return r, len(s) - start
}

// All yields each character of s with its offset.
func (a Alphabet) All(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for offset := 0; offset < len(s); {
			r, size := a.first(s[offset:])
			if !yield(offset, r) {
				return
			}
			offset += size
		}
	}
}

// Len counts the characters of s.
func (a Alphabet) Len(s string) int {
	count := len(s)
	if a == Bytes {
		return count
	}
	for i := asciiPrefix(s); i < len(s); i++ {
		if !utf8.RuneStart(s[i]) {
			count--
		}
	}
	return count
}

// Offset returns where the character with an index starts, or len(s) if there is none.
func (a Alphabet) Offset(s string, index int) int {
	if a == Bytes || index >= len(s) {
		return min(index, len(s))
	}
	for offset := range len(s) {
		if utf8.RuneStart(s[offset]) {
			if index--; index < 0 {
				return offset
			}
		}
	}
	return len(s)
}

func (a Alphabet) classifies(r rune) bool { return a == Unicode || r < utf8.RuneSelf }

// IsSpace reports whether r is white space.
func (a Alphabet) IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r' || a == Unicode && 0x1c <= r && r <= 0x1f
	}
	return a == Unicode && unicode.IsSpace(r)
}

// Every reports whether s is not empty and all its characters are in a class.
func (a Alphabet) Every(s string, class func(rune) bool) bool {
	for _, r := range a.All(s) {
		if !a.classifies(r) || !class(r) {
			return false
		}
	}
	return s != ""
}

// Among returns the class of the characters of a string.
func (a Alphabet) Among(characters string) func(rune) bool {
	return func(r rune) bool {
		if a == Bytes || r < utf8.RuneSelf {
			return strings.IndexByte(characters, byte(r)) >= 0
		}
		return strings.Contains(characters, FromRunes(r))
	}
}

// TrimLeft removes the leading characters that are in a class.
func (a Alphabet) TrimLeft(s string, class func(rune) bool) string {
	for offset, r := range a.All(s) {
		if !class(r) {
			return s[offset:]
		}
	}
	return ""
}

// TrimRight removes the trailing characters that are in a class.
func (a Alphabet) TrimRight(s string, class func(rune) bool) string {
	for s != "" {
		r, size := a.last(s)
		if !class(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

// IsDigit is str.isdigit's class: decimal digits, and superscript, subscript and circled ones.
func IsDigit(r rune) bool {
	return unicode.IsDigit(r) || r > unicode.MaxASCII &&
		strings.ContainsRune("¹²³⁰⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉⓪①②③④⑤⑥⑦⑧⑨", r)
}

// IsAlnum is str.isalnum's class.
func IsAlnum(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// IsIdentifier is str.isidentifier.
func IsIdentifier(s string) bool {
	for offset, r := range s {
		starts := r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		continues := unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
		if !starts && (offset == 0 || !continues) {
			return false
		}
	}
	return s != ""
}
