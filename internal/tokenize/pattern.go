package tokenize

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

// finder reports the matches in a text, in order and without overlap.
type finder func(t text, found func(start, end int)) error

// pattern is a literal string or a regular expression in Oniguruma's syntax.
type pattern struct{ String, Regex *string }

func (p pattern) compile() (finder, error) {
	switch {
	case p.String != nil:
		return findLiteral(*p.String), nil
	case p.Regex == nil:
		return nil, errors.New("the file is not valid: a pattern is neither a String nor a Regex")
	}
	translated, ok := translate(*p.Regex)
	if !ok {
		return nil, unsupported(fmt.Sprintf("the character class in the pattern %q", *p.Regex))
	}
	expression, err := regexp2.Compile(translated, regexp2.Multiline)
	if err != nil {
		return nil, unsupported(fmt.Sprintf("the pattern %q (%v)", *p.Regex, err))
	}
	return func(t text, found func(start, end int)) error {
		match, err := expression.FindRunesMatch(t.runes())
		for ; match != nil; match, err = expression.FindNextMatch(match) {
			found(match.RuneIndex, match.RuneIndex+match.RuneLength)
		}
		return err
	}, nil
}

// translate rewrites the classes that regexp2 would read in another way. It fails for those that it cannot express.
func translate(pattern string) (translated string, ok bool) {
	const word = `\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\p{Other_Alphabetic}`
	var out strings.Builder
	var depth, size int
	for ; pattern != ""; pattern = pattern[size:] {
		if size = 1; pattern[0] == '\\' {
			size = min(2, len(pattern))
		}
		switch part, ahead := pattern[:size], pattern[:min(2, len(pattern))]; {
		case depth > 0 && (ahead == "&&" || ahead == "[:" || ahead == "[^"):
			return "", false
		case part == "[":
			if depth++; depth == 1 {
				out.WriteString(part)
			}
		case part == "]" && depth > 0:
			if depth--; depth == 0 {
				out.WriteString(part)
			}
		case part == `\w` && depth > 0:
			out.WriteString(word)
		case part == `\w`:
			out.WriteString("[" + word + "]")
		default:
			out.WriteString(part)
		}
	}
	return out.String(), true
}

// scan makes a finder of a function that gives the end of the match at an index, or that index if there is none.
func scan(matchAt func(t text, start int) int) finder {
	return func(t text, found func(start, end int)) error {
		for start := 0; start < len(t); {
			end := matchAt(t, start)
			if end > start {
				found(start, end)
			}
			start = max(end, start+1)
		}
		return nil
	}
}

func findLiteral(literal string) finder {
	length := utf8.RuneCountInString(literal)
	return scan(func(t text, start int) int {
		if t[start:].hasPrefix(literal) {
			return start + length
		}
		return start
	})
}

// findEach matches single characters.
func findEach(class func(rune) bool) finder {
	return scan(func(t text, start int) int {
		if class(t[start].r) {
			return start + 1
		}
		return start
	})
}
