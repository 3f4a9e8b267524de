package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

func (a Alphabet) isWord(r rune) bool { return !a.IsSpace(r) }

// skipPlain drops the leading ASCII characters from least on, which need no closer look.
func skipPlain(s string, least byte) string {
	i := 0
	for i < len(s) && least <= s[i] && s[i] < utf8.RuneSelf {
		i++
	}
	return s[i:]
}

// Fields splits at runs of white space, from the left, at most limit times unless that is negative.
func (a Alphabet) Fields(s string, limit int) []string {
	const usualCount = 8
	fields := make([]string, 0, usualCount)
	for s = a.TrimLeft(s, a.IsSpace); s != ""; limit-- {
		if limit == 0 {
			return append(fields, s)
		}
		rest := a.TrimLeft(skipPlain(s, '!'), a.isWord)
		fields = append(fields, s[:len(s)-len(rest)])
		s = a.TrimLeft(rest, a.IsSpace)
	}
	return fields
}

// FieldsFromRight is Fields starting at the end.
func (a Alphabet) FieldsFromRight(s string, limit int) []string {
	var fields []string
	for s = a.TrimRight(s, a.IsSpace); s != ""; limit-- {
		rest := ""
		if limit != 0 {
			rest = a.TrimRight(s, a.isWord)
		}
		fields = append(fields, s[len(rest):])
		s = a.TrimRight(rest, a.IsSpace)
	}
	slices.Reverse(fields)
	return fields
}

// Split splits at a separator at most limit times, unless that is negative.
func Split(s, separator string, limit int) []string {
	if limit < 0 || limit >= len(s) {
		return strings.Split(s, separator)
	}
	return strings.SplitN(s, separator, limit+1)
}

// SplitFromRight is Split starting at the end.
func SplitFromRight(s, separator string, limit int) []string {
	var parts []string
	for ; limit != 0; limit-- {
		i := strings.LastIndex(s, separator)
		if i < 0 {
			break
		}
		parts, s = append(parts, s[i+len(separator):]), s[:i]
	}
	parts = append(parts, s)
	slices.Reverse(parts)
	return parts
}

func (a Alphabet) continuesLine(r rune) bool {
	return r != '\n' && r != '\r' && (a == Bytes || !strings.ContainsRune("\v\f\x1c\x1d\x1e\u0085\u2028\u2029", r))
}

// Lines is splitlines.
func (a Alphabet) Lines(s string, keepEnds bool) []string {
	var lines []string
	for s != "" {
		rest := a.TrimLeft(skipPlain(s, ' '), a.continuesLine)
		end, ending := len(s)-len(rest), 0
		if strings.HasPrefix(rest, "\r\n") {
			ending = 2
		} else if rest != "" {
			_, ending = a.first(rest)
		}
		if keepEnds {
			end += ending
		}
		lines, s = append(lines, s[:end]), rest[ending:]
	}
	return lines
}

// Count counts the occurrences of part that do not overlap.
func (a Alphabet) Count(s, part string) int {
	if part == "" {
		return a.Len(s) + 1
	}
	return strings.Count(s, part)
}

// Replace replaces the first count occurrences, or all if count is negative.
func (a Alphabet) Replace(s, old, replacement string, count int) string {
	if old != "" {
		return strings.Replace(s, old, replacement, count)
	}
	var out strings.Builder
	for ; count != 0; count-- {
		out.WriteString(replacement)
		if s == "" {
			break
		}
		_, size := a.first(s)
		out.WriteString(s[:size])
		s = s[size:]
	}
	return out.String() + s
}

// ExpandTabs replaces each tab with the spaces that reach the next multiple of size.
func (a Alphabet) ExpandTabs(s string, size int) string {
	var out []byte
	column := 0
	for _, r := range a.All(s) {
		if r != '\t' {
			out = a.append(out, r)
			column++
		} else if size > 0 {
			out = append(out, strings.Repeat(" ", size-column%size)...)
		}
		if r == '\t' || r == '\n' || r == '\r' {
			column = 0
		}
	}
	return string(out)
}

func (a Alphabet) append(out []byte, r rune) []byte {
	if a == Bytes {
		return append(out, byte(r))
	}
	return Append(out, r)
}
