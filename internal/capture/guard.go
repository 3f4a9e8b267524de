package capture

import (
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// guards decide whether a segment serves a call, and leave that call's values in their sources.
type guards struct {
	roots   []expectation
	sources []*source // each after the one that it is reached from
	aliases [][2]*source
	tensors []*layoutGuard
	updated []*layoutGuard // the tensors that the graph writes to
	derived []derivation
	symbols *graph.Symbols
	numbers []int // the symbols' values in this call
	// asserted are the symbols' guards that only an assertion needs, if the settings care.
	asserted []graph.Guard

	distinct  []*source // no two of these may be one object
	rebound   []*source // those of them that have changed since that was last checked
	scratch   contents
	transient []*source // arguments and a frame's values, which the cache must not keep alive
	// What failed last: a source, and perhaps one of its expectations on the value found.
	failed *source
	unmet  expectation
	found  value
}

// source is a place that a segment reaches from its roots, and what it relies on there.
// It remembers the value that last passed, so an unchanged object costs one comparison of versions.
type source struct {
	header  *object.Header // of value, or else one that never changes
	version uint64
	dirty   bool
	value   value

	class    *object.Type
	goType   reflect.Type
	pinned   value // the very object, if only that will do
	frozen   bool  // and at this version, because its state cannot be seen
	unique   bool
	symbol   int // if it is a number, its index among the symbols plus one
	length   int // if it is checked, the length plus one
	whole    *wholeGuard
	keys     []keyGuard
	layout   *layoutGuard
	parts    [2]*source // the dicts of its attributes and slots
	volatile bool       // it changes without a new version

	parent *source
	step   string // how to get here from the parent, as Python would write it
	notes  *notes // only while recording
}

type wholeGuard struct {
	facts  []any
	values []expectation
}

type keyGuard struct {
	key value
	expectation
}

// expectation is a source to pass a value on to, or else a constant, where nil means absence.
type expectation struct {
	source   *source
	constant value
	step     string
}

var unchanging object.Header

func (s *source) path() string {
	if s.parent == nil {
		return s.step
	}
	return s.parent.path() + s.step
}

func (g *guards) hold(t *thread, roots []value) bool {
	g.failed, g.unmet.step = nil, ""
	if len(roots) != len(g.roots) {
		return false
	}
	for i, root := range roots {
		if !g.meets(g.roots[i], root) {
			return false
		}
	}
	for _, s := range g.sources {
		if (s.dirty || s.header.Version() != s.version) && !g.verify(t, s) {
			g.failed = s
			return false
		}
	}
	for _, pair := range g.aliases {
		if pair[0].value != pair[1].value {
			g.failed = pair[0]
			return false
		}
	}
	return g.stillDistinct() && g.layoutsHold() && g.numbersHold(t)
}

func (g *guards) meets(e expectation, found value) bool {
	s := e.source
	if s == nil && sameConstant(e.constant, found) {
		return true
	}
	if s == nil || found == nil {
		g.unmet, g.found = e, found
		return false
	}
	if s.value != found || s.symbol != 0 {
		s.value, s.dirty = found, true
		if s.unique && len(g.rebound) <= fewRebound {
			g.rebound = append(g.rebound, s)
		}
	}
	return true
}

func (g *guards) verify(t *thread, s *source) bool {
	s.dirty = true
	v := s.value
	switch {
	case s.class == nil: // one end of an alias
	case v.Type() != s.class || reflect.TypeOf(v) != s.goType:
		return false
	case s.symbol != 0:
		return g.setSymbol(s.symbol-1, v)
	case s.pinned != nil && v != s.pinned, s.frozen && s.header.Version() != s.version:
		return false
	case !g.wholeHolds(t, s) || !g.keysHold(t, s) || !g.partsHold(s):
		return false
	}
	if s.layout != nil {
		s.layout.tensor, s.layout.settled = v.(*pytensor.Tensor).Peek(), nil
	}
	if mutable, ok := v.(object.Mutable); ok {
		s.header = mutable.Stamp()
	}
	s.version, s.dirty = s.header.Version(), s.volatile
	return true
}

func (g *guards) wholeHolds(t *thread, s *source) bool {
	if s.whole == nil {
		return true
	}
	g.scratch = open(t, s.value, contents{g.scratch.facts[:0], g.scratch.values[:0]})
	defer clear(g.scratch.values)
	if !slices.Equal(g.scratch.facts, s.whole.facts) || len(g.scratch.values) != len(s.whole.values) {
		return false
	}
	for i, found := range g.scratch.values {
		if !g.meets(s.whole.values[i], found) {
			return false
		}
	}
	return true
}

func (g *guards) keysHold(t *thread, s *source) bool {
	if s.length != 0 {
		if length, _ := object.Len(t, s.value); length != s.length-1 {
			return false
		}
	}
	for _, guard := range s.keys {
		if !g.meets(guard.expectation, itemOf(t, s.value, guard.key)) {
			return false
		}
	}
	return true
}

func (g *guards) partsHold(s *source) bool {
	for i, part := range s.parts {
		if part != nil && !g.meets(expectation{source: part}, partOf(s.value, i)) {
			return false
		}
	}
	return true
}

// itemOf returns one entry of a dict, list or frame, or nil; or a tensor's grad.
func itemOf(t *thread, container, key value) value {
	switch container := container.(type) {
	case *object.Dict:
		item, _ := container.Get(t, key) // a plain key hashes, and a failed comparison finds nothing
		return item
	case *pytensor.Tensor:
		return gradOf(t, container)
	case *object.List:
		return container.At(t, int(key.(object.Int)))
	}
	return container.(*vm.Frame).Local(t, int(key.(object.Int)))
}

// partOf returns an object's dict of attributes (0) or of slots (1), or nil.
func partOf(v value, part int) value {
	base := v.(object.Attributed).Base()
	dict := base.Dict()
	if part == 1 {
		dict = base.Slots()
	}
	if dict == nil {
		return nil
	}
	return dict
}

// fewRebound is the number of changed sources up to which scanning beats hashing.
const fewRebound = 16

func (g *guards) stillDistinct() bool {
	if len(g.rebound) > fewRebound {
		seen := make(map[value]bool, len(g.distinct))
		for _, s := range g.distinct {
			if seen[s.value] {
				g.failed = s
				return false
			}
			seen[s.value] = true
		}
		g.rebound = g.rebound[:0]
	}
	for _, s := range g.rebound {
		for _, other := range g.distinct {
			if other.header == s.header && other != s {
				g.failed = s
				return false
			}
		}
	}
	g.rebound = g.rebound[:0]
	return true
}

// release forgets the values that belong to one call.
func (g *guards) release() {
	g.found = nil
	for _, s := range g.transient {
		s.value, s.header, s.dirty = nil, &unchanging, true
		if s.layout != nil {
			s.layout.tensor, s.layout.settled = nil, nil
		}
	}
}
