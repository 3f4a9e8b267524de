package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func (a Alphabet) isLower(r rune) bool {
	return a.classifies(r) && (unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r))
}

func (a Alphabet) isUpper(r rune) bool {
	return a.classifies(r) && (unicode.IsUpper(r) || unicode.IsTitle(r) || unicode.Is(unicode.Other_Uppercase, r))
}

func (a Alphabet) isCased(r rune) bool { return a.isLower(r) || a.isUpper(r) }

// recase maps ASCII itself, and leaves the rest to a caser, since one character may become several.
func (a Alphabet) recase(s string, simple func(rune) rune, full func() cases.Caser) string {
	if a == Unicode && !IsASCII(s) {
		return full().String(s)
	}
	out := []byte(s)
	for i, c := range out {
		if c <= unicode.MaxASCII {
			out[i] = byte(simple(rune(c)))
		}
	}
	return string(out)
}

// Lower is str.lower.
func (a Alphabet) Lower(s string) string {
	if IsASCII(s) {
		return strings.ToLower(s)
	}
	return a.recase(s, unicode.ToLower, func() cases.Caser { return cases.Lower(language.Und) })
}

// Upper is str.upper.
func (a Alphabet) Upper(s string) string {
	if IsASCII(s) {
		return strings.ToUpper(s)
	}
	return a.recase(s, unicode.ToUpper, func() cases.Caser { return cases.Upper(language.Und) })
}

// Fold is str.casefold.
func (a Alphabet) Fold(s string) string {
	return a.recase(s, unicode.ToLower, func() cases.Caser { return cases.Fold() })
}

// Capitalize is str.capitalize.
func (a Alphabet) Capitalize(s string) string {
	head := a.Offset(s, 1)
	title := func() cases.Caser { return cases.Title(language.Und) }
	return a.recase(s[:head], unicode.ToUpper, title) + a.Lower(s[head:])
}

// Title capitalizes each run of cased characters.
func (a Alphabet) Title(s string) string {
	var out []byte
	for s != "" {
		word := a.TrimLeft(s, func(r rune) bool { return !a.isCased(r) })
		rest := a.TrimLeft(word, a.isCased)
		out = append(out, s[:len(s)-len(word)]...)
		out = append(out, a.Capitalize(word[:len(word)-len(rest)])...)
		s = rest
	}
	return string(out)
}

// SwapCase is str.swapcase.
func (a Alphabet) SwapCase(s string) string {
	var out []byte
	for _, r := range a.All(s) {
		swap := a.Upper
		if a.isUpper(r) {
			swap = a.Lower
		}
		out = append(out, swap(string(a.append(nil, r)))...)
	}
	return string(out)
}

func (a Alphabet) has(s string, class func(rune) bool) bool {
	return a.TrimLeft(s, func(r rune) bool { return !class(r) }) != ""
}

// IsLower is str.islower.
func (a Alphabet) IsLower(s string) bool { return a.has(s, a.isLower) && !a.has(s, a.isUpper) }

// IsUpper is str.isupper.
func (a Alphabet) IsUpper(s string) bool { return a.has(s, a.isUpper) && !a.has(s, a.isLower) }

// IsTitle is str.istitle.
func (a Alphabet) IsTitle(s string) bool {
	inWord := false
	for _, r := range a.All(s) {
		if a.isUpper(r) && inWord || a.isLower(r) && !inWord {
			return false
		}
		inWord = a.isCased(r)
	}
	return a.has(s, a.isCased)
}
