// Package regex matches Python's regular expressions, by translating them for the regexp2 engine.
package regex

import (
	"slices"

	"github.com/dlclark/regexp2/v2"
)

// Flags have the values of the constants in Python's re module.
type Flags int

// The flags that change how a pattern matches.
const (
	IgnoreCase Flags = 2
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256
)

// An Error is a fault in a pattern or a template, at the index of a character. A negative index is unknown.
type Error struct {
	Message  string
	Position int
}

func (e *Error) Error() string { return e.Message }

// An Anchor says which ends of a match are fixed.
type Anchor int

// The ways to look for a match.
const (
	Anywhere Anchor = iota
	AtStart
	Whole
	// notEmptyAtStart continues a scan after an empty match.
	notEmptyAtStart
	anchorCount
)

var anchorings = [anchorCount]struct{ before, after string }{
	Anywhere:        {`(?:`, `)`},
	AtStart:         {`\G(?:`, `)`},
	Whole:           {`\G(?:`, `)\z`},
	notEmptyAtStart: {`(?:`, `)(?!\G)`},
}

// A Pattern is a compiled expression. It is not safe for concurrent use.
type Pattern struct {
	// Flags includes those set inside the pattern.
	Flags Flags
	// Names holds each group's name or "", starting with the whole match.
	Names []string

	closingOrder []int
	translated   string
	engines      [anchorCount]*regexp2.Regexp
}

// Compile parses a pattern.
func Compile(source []rune, flags Flags) (*Pattern, error) {
	pattern, err := translate(source, flags)
	if err != nil {
		return nil, err
	}
	_, err = pattern.engine(Anywhere)
	return pattern, err
}

func (p *Pattern) engine(anchor Anchor) (*regexp2.Regexp, error) {
	if p.engines[anchor] == nil {
		options := regexp2.None
		if p.Flags&IgnoreCase != 0 {
			options = regexp2.IgnoreCase
		}
		const backtrackingSlots = 1 << 26
		source := anchorings[anchor].before + p.translated + anchorings[anchor].after
		engine, err := regexp2.Compile(source, options, regexp2.OptionMaxBacktrackingStackSize(backtrackingSlots))
		if err != nil {
			return nil, &Error{err.Error(), -1}
		}
		p.engines[anchor] = engine
	}
	return p.engines[anchor], nil
}

// A Span is where a group matched. Both ends are -1 if it did not.
type Span struct{ Start, End int }

// Find returns the span of every group in the first match from start on, or nil.
func (p *Pattern) Find(subject []rune, start int, anchor Anchor) ([]Span, error) {
	engine, err := p.engine(anchor)
	if err != nil || start > len(subject) {
		return nil, err
	}
	var spans []Span
	err = engine.FindRunesMatches(subject, start, func(match regexp2.MatchView) bool {
		spans = slices.Repeat([]Span{{-1, -1}}, len(p.Names))
		for group := range spans {
			if index, length, ok := match.GroupRange(group); ok {
				spans[group] = Span{index, index + length}
			}
		}
		return false
	})
	return spans, err
}

// FindAfter returns the match that follows another.
func (p *Pattern) FindAfter(subject []rune, previous Span) ([]Span, error) {
	if previous.Start == previous.End {
		return p.Find(subject, previous.End, notEmptyAtStart)
	}
	return p.Find(subject, previous.End, Anywhere)
}

// LastGroup returns the group of a match that closed last, or 0.
func (p *Pattern) LastGroup(spans []Span) int {
	last, end := 0, 0
	for _, group := range p.closingOrder {
		if spans[group].End >= end {
			last, end = group, spans[group].End
		}
	}
	return last
}
