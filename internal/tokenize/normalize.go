package tokenize

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type normalizer func(text) (text, error)

func infallible(steps ...func(text) text) (normalizers []normalizer, _ error) {
	for _, step := range steps {
		normalizers = append(normalizers, func(t text) (text, error) { return step(t), nil })
	}
	return normalizers, nil
}

func compileNormalizer(s *stage) ([]normalizer, error) {
	switch s.Type {
	case "Sequence":
		return compileAll(s.Normalizers, compileNormalizer)
	case "BertNormalizer":
		return infallible(bertSteps(s)...)
	case "NFD":
		return infallible(decompose(norm.NFD))
	case "NFKD":
		return infallible(decompose(norm.NFKD))
	case "NFC":
		return infallible(decompose(norm.NFD), compose)
	case "NFKC":
		return infallible(decompose(norm.NFKD), compose)
	case "Lowercase":
		return infallible(lowercase)
	case "StripAccents":
		return infallible(without(isMark))
	case "Strip":
		return infallible(strip(s.StripLeft, s.StripRight))
	case "Prepend":
		return infallible(func(t text) text { return prepend(s.Prepend, t) })
	case "Replace":
		find, err := s.Pattern.compile()
		return []normalizer{replace(find, s.Content)}, err
	}
	return nil, s.unsupported("normalizer")
}

func bertSteps(s *stage) (steps []func(text) text) {
	if s.CleanText {
		steps = append(steps, without(func(r rune) bool { return r == utf8.RuneError || isControl(r) }), plainSpaces)
	}
	if s.HandleHan {
		steps = append(steps, isolateIdeographs)
	}
	if *cmp.Or(s.StripAccents, &s.Lowercase) {
		steps = append(steps, decompose(norm.NFD), without(isAccent))
	}
	if s.Lowercase {
		steps = append(steps, lowercase)
	}
	return steps
}

func without(class func(rune) bool) func(text) text {
	return func(t text) text { return slices.DeleteFunc(t, func(c char) bool { return class(c.r) }) }
}

func plainSpaces(t text) text {
	for i, c := range t {
		if unicode.IsSpace(c.r) {
			t[i].r = ' '
		}
	}
	return t
}

// expand replaces each character for which replacement gives a string that is not empty.
func expand(t text, replacement func(rune) string) text {
	first := slices.IndexFunc(t, func(c char) bool { return replacement(c.r) != "" })
	if first < 0 {
		return t
	}
	expanded := append(make(text, 0, len(t)+len(t)/2), t[:first]...)
	for _, c := range t[first:] {
		if s := replacement(c.r); s != "" {
			expanded = appendAll(expanded, s, c)
		} else {
			expanded = append(expanded, c)
		}
	}
	return expanded
}

func isolateIdeographs(t text) text {
	return expand(t, func(r rune) string {
		if r < utf8.RuneSelf || !unicode.Is(ideographs, r) {
			return ""
		}
		return " " + string(r) + " "
	})
}

// lowercase takes no account of context, so a final sigma is not told apart.
func lowercase(t text) text {
	t = expand(t, func(r rune) string {
		if r == 'İ' {
			return "i\u0307"
		}
		return ""
	})
	for i, c := range t {
		t[i].r = unicode.ToLower(c.r)
	}
	return t
}

func strip(left, right bool) func(text) text {
	return func(t text) text {
		if left {
			t = t[t.skip(0, unicode.IsSpace):]
		}
		if right {
			t = t[:t.skipBack(len(t), unicode.IsSpace)]
		}
		return t
	}
}

func prepend(prefix string, t text) text {
	if len(t) == 0 {
		return t
	}
	return append(appendAll(make(text, 0, len(prefix)+len(t)), prefix, t[0]), t...)
}

func replace(find finder, content string) normalizer {
	return func(t text) (replaced text, err error) {
		done := 0
		err = find(t, func(start, end int) {
			var origin char
			if end > 0 {
				origin = t[end-1]
			}
			replaced, done = appendAll(append(replaced, t[done:start]...), content, origin), end
		})
		return append(replaced, t[done:]...), err
	}
}

// Package norm is asked about one or two characters at a time. On a whole text it would lose their origins, and put
// a joiner into a long run of marks.

func properties(r rune) norm.Properties {
	if r < 0x300 || !unicode.Is(unicode9, r) {
		r = 'a' // neither moves nor joins what is before it
	}
	var buffer [utf8.UTFMax]byte
	return norm.NFC.Properties(utf8.AppendRune(buffer[:0], r))
}

func combiningClass(r rune) uint8 { return properties(r).CCC() }

func decompose(form norm.Form) func(text) text {
	return func(t text) text {
		t = expand(t, func(r rune) string {
			if r < utf8.RuneSelf || form.IsNormalString(string(r)) || !unicode.Is(unicode9, r) {
				return ""
			}
			return form.String(string(r))
		})
		for start := 0; start < len(t); start++ {
			end := t.skip(start, func(r rune) bool { return r >= 0x300 && combiningClass(r) != 0 })
			if end-start > 1 {
				sortMarks(t[start:end])
			}
			start = end
		}
		return t
	}
}

// sortMarks leaves the origins in place, so that offsets never go backwards.
func sortMarks(marks text) {
	sorted := marks.runes()
	slices.SortStableFunc(sorted, func(a, b rune) int { return cmp.Compare(combiningClass(a), combiningClass(b)) })
	for i, r := range sorted {
		marks[i].r = r
	}
}

// compose is the canonical composition of a decomposed text.
func compose(t text) text {
	composed, starter := t[:0], -1
	for _, c := range t {
		last := len(composed) - 1
		mayJoin := starter >= 0 && !properties(c.r).BoundaryBefore()
		if mayJoin && (starter == last || combiningClass(composed[last].r) < combiningClass(c.r)) {
			if joined := []rune(norm.NFC.String(string([]rune{composed[starter].r, c.r}))); len(joined) == 1 {
				composed[starter].r = joined[0]
				continue
			}
		}
		if combiningClass(c.r) == 0 {
			starter = len(composed)
		}
		composed = append(composed, c)
	}
	return composed
}
