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
	case strings.Contains(*p.Regex, "&&") || strings.Contains(*p.Regex, "[[:"):
		// The engine would read these as plain characters.
		return nil, unsupported(fmt.Sprintf("the character class in the pattern %q", *p.Regex))
	}
	expression, err := regexp2.Compile(*p.Regex, regexp2.Multiline)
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
