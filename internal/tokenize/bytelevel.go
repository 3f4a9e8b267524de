package tokenize

import (
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
)

// A byte-level vocabulary spells each byte with a visible character: itself in Latin-1, or one from U+0100 on.
var symbolOfByte, byteOfSymbol = func() (symbols [256]rune, bytes [0x144]int16) {
	for i := range bytes {
		bytes[i] = -1
	}
	next := rune(0x100)
	for b := range rune(256) {
		symbols[b] = b
		if b <= ' ' || 0x7F <= b && b <= 0xA0 || b == 0xAD {
			symbols[b] = next
			next++
		}
		bytes[symbols[b]] = int16(b)
	}
	return symbols, bytes
}()

func byteLevelSteps(s *stage) (steps []splitter) {
	if s.AddPrefixSpace {
		steps = append(steps, func(words []text, t text) ([]text, error) {
			if t[0].r != ' ' {
				t = prepend(" ", t)
			}
			return append(words, t), nil
		})
	}
	if s.UseRegex == nil || *s.UseRegex {
		steps = append(steps, keepMatches(scan(gpt2Word)))
	}
	return append(steps, func(words []text, t text) ([]text, error) { return append(words, spellBytes(t)), nil })
}

var contractions = []string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}

// gpt2Word is 's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+.
func gpt2Word(t text, start int) int {
	if t[start].r == '\'' {
		for _, contraction := range contractions {
			if t[start:].hasPrefix(contraction) {
				return start + len(contraction)
			}
		}
	}

	body := start
	if t[start].r == ' ' {
		body++
	}
	for _, class := range [...]func(rune) bool{unicode.IsLetter, unicode.IsNumber, isSymbol} {
		if end := t.skip(body, class); end > body {
			return end
		}
	}

	end := t.skip(start, unicode.IsSpace)
	if end < len(t) && end-start > 1 {
		return end - 1 // the last space goes with the next word
	}
	return end
}

func isSymbol(r rune) bool {
	return !unicode.IsSpace(r) && !unicode.IsLetter(r) && !unicode.IsNumber(r)
}

func spellBytes(t text) text {
	size := 0
	for _, c := range t {
		size += utf8.RuneLen(c.r)
	}
	spelled := t[:0]
	if size > len(t) {
		spelled = make(text, 0, size)
	}

	var buffer [utf8.UTFMax]byte
	for _, c := range t {
		for _, b := range utf8.AppendRune(buffer[:0], c.r) {
			spelled = append(spelled, c.as(symbolOfByte[b]))
		}
	}
	return spelled
}

func decodeBytes(tokens []string) []string {
	var data []byte
	for _, token := range tokens {
		data = appendSpelled(data, token)
	}
	valid, _ := xunicode.UTF8.NewDecoder().Bytes(data) // replaces what is not UTF-8, and so cannot fail
	return []string{string(valid)}
}

// appendSpelled adds the bytes that a token spells, or an added token's own if it spells none.
func appendSpelled(data []byte, token string) []byte {
	start := len(data)
	for _, r := range token {
		if int(r) >= len(byteOfSymbol) || byteOfSymbol[r] < 0 {
			return append(data[:start], token...)
		}
		data = append(data, byte(byteOfSymbol[r]))
	}
	return data
}
