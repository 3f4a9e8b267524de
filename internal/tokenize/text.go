// Package tokenize turns text into token ids as a tokenizer.json file describes, and back.
//
// The stages are those of the file: added tokens, a normalizer, a pre-tokenizer, a model and a post-processor.
// A Tokenizer never changes once it is parsed, so goroutines share it freely.
package tokenize

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/rangetable"
)

// char is a character, and the part of the original text that it stands for.
type char struct {
	r          rune
	start, end int32
}

// as gives another character that stands for the same part.
func (c char) as(r rune) char { return char{r, c.start, c.end} }

// text is what every stage works on. A stage may overwrite the text that it is given, but never append to it.
type text []char

// newText counts positions in characters or in bytes. Each byte that is not UTF-8 becomes U+FFFD.
func newText(s string, inCharacters bool) text {
	t := make(text, 0, utf8.RuneCountInString(s))
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if inCharacters {
			t = append(t, char{r, int32(len(t)), int32(len(t) + 1)})
		} else {
			t = append(t, char{r, int32(at), int32(at + size)})
		}
		at += size
	}
	return t
}

func (t text) appendTo(buffer []byte) []byte {
	for _, c := range t {
		buffer = utf8.AppendRune(buffer, c.r)
	}
	return buffer
}

func (t text) String() string { return string(t.appendTo(nil)) }

func (t text) runes() []rune {
	runes := make([]rune, len(t))
	for i, c := range t {
		runes[i] = c.r
	}
	return runes
}

func (t text) hasPrefix(prefix string) bool {
	i := 0
	for _, r := range prefix {
		if i == len(t) || t[i].r != r {
			return false
		}
		i++
	}
	return true
}

// skip gives the first index from start on whose character is not in a class.
func (t text) skip(start int, class func(rune) bool) int {
	for start < len(t) && class(t[start].r) {
		start++
	}
	return start
}

// skipBack gives the start of the run of a class that ends at end.
func (t text) skipBack(end int, class func(rune) bool) int {
	for end > 0 && class(t[end-1].r) {
		end--
	}
	return end
}

// appendAll adds the characters of s, each standing for what origin does.
func appendAll(t text, s string, origin char) text {
	for _, r := range s {
		t = append(t, origin.as(r))
	}
	return t
}

// Models were trained on what the tokenizers library gives, and it has BERT's classes from Unicode 8 and
// normalization from Unicode 9. Later characters are in no class there, and so they are in none here.
var (
	unicode8 = rangetable.Assigned("8.0.0")
	unicode9 = rangetable.Assigned("9.0.0")
)

func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && unicode.Is(unicode8, r)
}

func isPunctuation(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	case r == 0x166D, r == 0x111C9: // moved to other categories since
		return true
	}
	return unicode.IsPunct(r) && unicode.Is(unicode8, r)
}

func isAccent(r rune) bool {
	switch r {
	case 0x1734, 0x1171E:
		return true
	case 0x1885, 0x1886, 0xA9BD, 0x111C9:
		return false
	}
	return r >= 0x300 && unicode.Is(unicode.Mn, r) && unicode.Is(unicode8, r)
}

func isMark(r rune) bool {
	return r == 0x1CF2 || r == 0x1CF3 || r != 0x111C9 && unicode.IsMark(r) && unicode.Is(unicode9, r)
}

// isWord is \w.
func isWord(r rune) bool {
	return unicode.IsLetter(r) ||
		unicode.In(r, unicode.Nd, unicode.M, unicode.Pc, unicode.Nl, unicode.Other_Alphabetic, unicode.Join_Control)
}

// ideographs are the characters that BERT takes as words by themselves.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}
