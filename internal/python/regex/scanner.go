package regex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	decimalDigits = "0123456789"
	octalDigits   = "01234567"
	hexDigits     = "0123456789abcdefABCDEF"
)

// A scanner reads a pattern or a template. After its first fault it is at the end, so callers need not check.
type scanner struct {
	source []rune
	at     int
	fault  error
}

func (s *scanner) failAt(position int, message string, args ...any) {
	if s.fault == nil {
		s.fault = &Error{fmt.Sprintf(message, args...), position}
	}
}

func (s *scanner) done() bool { return s.at >= len(s.source) || s.fault != nil }

func (s *scanner) next() rune {
	if s.done() {
		return 0
	}
	s.at++
	return s.source[s.at-1]
}

func (s *scanner) accept(prefix string) bool {
	end := s.at + len(prefix)
	if s.fault != nil || end > len(s.source) || string(s.source[s.at:end]) != prefix {
		return false
	}
	s.at = end
	return true
}

// run consumes at most limit characters of a set.
func (s *scanner) run(set string, limit int) string {
	start := s.at
	for !s.done() && s.at-start < limit && strings.ContainsRune(set, s.source[s.at]) {
		s.at++
	}
	return string(s.source[start:s.at])
}

// name consumes a group's name and the character that ends it.
func (s *scanner) name(terminator rune) string {
	start := s.at
	length := slices.Index(s.source[start:], terminator)
	if length < 0 {
		s.failAt(start, "missing %c, unterminated name", terminator)
		return ""
	} else if length == 0 {
		s.failAt(start, "missing group name")
	}
	s.at += length + 1
	return string(s.source[start : start+length])
}

// groupNumber consumes an escape's digits if they refer to a group, and leaves an octal escape alone.
func (s *scanner) groupNumber() (int, bool) {
	start := s.at
	octal := s.run(octalDigits, 3)
	s.at = start
	if len(octal) == 3 || strings.HasPrefix(octal, "0") {
		return 0, false
	}
	group, err := strconv.Atoi(s.run(decimalDigits, 2))
	return group, err == nil
}

var (
	controlEscapes = map[rune]rune{'a': '\a', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}
	hexEscapeSizes = map[rune]int{'x': 2, 'u': 4, 'U': 8}
)

// escapedCharacter consumes what follows a backslash, when it stands for one character.
func (s *scanner) escapedCharacter() rune {
	start := s.at - 1
	if s.done() {
		s.failAt(start, "bad escape (end of pattern)")
	}
	if digits := s.run(octalDigits, 3); digits != "" {
		code, _ := strconv.ParseInt(digits, 8, 32)
		return rune(code)
	}
	r := s.next()
	if control, ok := controlEscapes[r]; ok {
		return control
	}
	if size, ok := hexEscapeSizes[r]; ok {
		digits := s.run(hexDigits, size)
		code, _ := strconv.ParseInt(digits, 16, 32)
		if len(digits) < size || code > unicode.MaxRune {
			s.failAt(start, `incomplete escape \%c%s`, r, digits)
		}
		return rune(code)
	}
	if isASCIIAlnum(r) {
		s.failAt(start, `bad escape \%c`, r)
	}
	return r
}

func isASCIIAlnum(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// A Piece of a replacement template is the text of a group, or literal text if Group is negative.
type Piece struct {
	Literal []rune
	Group   int
}

// Template parses the replacement of sub and expand.
func (p *Pattern) Template(source []rune) ([]Piece, error) {
	s := scanner{source: source}
	var pieces []Piece
	for !s.done() {
		piece := Piece{Literal: []rune{s.next()}, Group: -1}
		if piece.Literal[0] == '\\' {
			piece = p.templateEscape(&s)
		}
		pieces = append(pieces, piece)
	}
	return pieces, s.fault
}

func (p *Pattern) templateEscape(s *scanner) Piece {
	start := s.at
	if s.accept("g<") {
		return Piece{Group: s.resolve(s.name('>'), p.Names, start+2)}
	}
	if group, ok := s.groupNumber(); ok {
		return Piece{Group: s.resolve(strconv.Itoa(group), p.Names, start)}
	}
	if !s.done() && !isASCIIAlnum(s.source[start]) && s.source[start] != '\\' {
		return Piece{Literal: []rune{'\\'}, Group: -1}
	}
	return Piece{Literal: []rune{s.escapedCharacter()}, Group: -1}
}

// resolve finds a group by its name or number.
func (s *scanner) resolve(reference string, names []string, position int) int {
	group, err := strconv.Atoi(reference)
	if err != nil {
		if group = slices.Index(names, reference); group < 0 {
			s.failAt(position, "unknown group name '%s'", reference)
		}
	} else if group < 0 || group >= len(names) {
		s.failAt(position, "invalid group reference %d", group)
	}
	return group
}
