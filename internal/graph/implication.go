package graph

import (
	"math"
	"slices"
)

// Implied reports whether each guard from the given index on follows from a single earlier one.
func (s *Symbols) Implied(from int) bool {
	for _, later := range s.Guards[from:] {
		if !slices.ContainsFunc(s.Guards[:from], later.followsFrom) {
			return false
		}
	}
	return true
}

// AlreadyHold runs f, keeps none of its guards, and reports whether each follows from one that there is.
func (s *Symbols) AlreadyHold(f func()) bool {
	return !slices.ContainsFunc(s.Apart(f), func(g Guard) bool {
		return !s.guarded[g] && !slices.ContainsFunc(s.Guards, g.followsFrom)
	})
}

// followsFrom recognises guards whose subjects differ only by a constant and a sign, as n > 1 and n != 0 do.
func (g Guard) followsFrom(known Guard) bool {
	low, high := known.bounds()
	if offset := g.subject.Sub(known.subject); offset.IsConst() {
		return g.settledWithin(float64(offset.hint)+low, float64(offset.hint)+high)
	}
	offset := g.subject.Add(known.subject)
	return offset.IsConst() && g.settledWithin(float64(offset.hint)-high, float64(offset.hint)-low)
}

// bounds returns the range to which a guard keeps its subject.
func (g Guard) bounds() (low, high float64) {
	switch {
	case g.question == isZero && g.answer:
		return 0, 0
	case g.question == isZero:
		return math.Inf(-1), math.Inf(1)
	case g.answer:
		return math.Inf(-1), -1
	}
	return 0, math.Inf(1)
}

// settledWithin reports whether the answer is the same for every subject in a range.
func (g Guard) settledWithin(low, high float64) bool {
	return high < 0 || low > 0 || low == 0 && (high == 0 || g.question == isNegative)
}
