package capture

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Two settings say that some failures of a guard deserve no new segment. The interpreter then serves that one call.

// excused reports whether a segment would have served the call, but for such a failure.
func (c *compilation) excused() bool {
	return (c.DeferAssertions || c.Unbacked) && slices.ContainsFunc(c.at.segments, func(s *segment) bool {
		g := s.guards
		defer g.release()
		if g.hold(c.t, c.roots) || len(c.roots) != len(g.roots) || g.failed != nil || g.unmet.step != "" {
			return false
		}
		first := slices.IndexFunc(g.symbols.Guards, func(guard graph.Guard) bool { return !guard.Holds(g.numbers) })
		return first >= 0 && (slices.Contains(g.asserted, g.symbols.Guards[first]) || c.Unbacked && g.hasTinySize())
	})
}

// hasTinySize reports whether a symbolic size is 0 or 1 in this call.
func (g *guards) hasTinySize() bool {
	return slices.ContainsFunc(g.tensors, func(l *layoutGuard) bool {
		return slices.ContainsFunc(l.symbols, func(site symbolSite) bool {
			return site.place < l.layout.Rank() && g.numbers[site.symbol] < 2
		})
	})
}

// comparison is the latest comparison of symbols, until it turns out what it was for.
type comparison struct {
	guards []graph.Guard
	next   int // the step that follows it
}

func (r *recorder) noteComparison(first int) {
	r.compared = comparison{r.guards.symbols.Guards[first:], r.steps + 1}
}

// noteUse comes before a branch on a bool. One that steers the program, and is not asserted, keeps its guards.
func (r *recorder) noteUse(asserted bool) {
	if asserted && r.settings.DeferAssertions {
		r.guards.asserted = append(r.guards.asserted, r.compared.guards...)
	}
	if asserted || r.steps == r.compared.next {
		r.compared = comparison{}
	}
}
