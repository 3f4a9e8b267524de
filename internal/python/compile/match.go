package compile

import (
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

// matcher generates the pattern of one case. Captured values wait on the stack, under the
// subject, so that no name is bound unless the whole pattern matches.
type matcher struct {
	*unit
	names []string
	base  int // the depth under the captured values
	// failures[n] is where a failed test jumps with n values on the stack above floor.
	failures []*label
	floor    int
}

func (u *unit) match(n *syntax.Match) {
	end := &label{}
	u.expr(n.Subject)
	for i, clause := range n.Cases {
		if clause.Guard == nil && i < len(n.Cases)-1 {
			u.requireRefutable(clause.Pattern)
		}
		m := &matcher{unit: u, names: u.captures(clause.Pattern, nil), base: u.depth, floor: u.depth}
		for range m.names {
			u.none()
		}
		u.at(clause.Pattern).emit(Copy, len(m.names)+1)
		m.pattern(clause.Pattern)
		for _, name := range slices.Backward(m.names) {
			u.variable(name, store)
		}
		if clause.Guard != nil {
			u.jumpIf(clause.Guard, false, m.failure(0))
		}
		u.op(Pop)
		u.statements(clause.Body)
		u.jump(Jump, end)
		m.placeFailures()
	}
	u.op(Pop)
	u.place(end)
}

// capturedName returns the name that a pattern itself binds, if any.
func capturedName(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.CapturePattern:
		return n.Name
	case *syntax.StarPattern:
		return n.Name
	case *syntax.MappingPattern:
		return n.Rest
	}
	return ""
}

// captures appends the names that a pattern and its parts bind.
func (u *unit) captures(pattern syntax.Pattern, names []string) []string {
	switch n := pattern.(type) {
	case *syntax.OrPattern:
		first := u.captures(n.Alternatives[0], slices.Clip(names))
		for i, alternative := range n.Alternatives[1:] {
			u.requireRefutable(n.Alternatives[i])
			other := u.captures(alternative, slices.Clip(names))
			if !slices.Equal(slices.Sorted(slices.Values(first)), slices.Sorted(slices.Values(other))) {
				u.fail(n, "alternative patterns bind different names")
			}
		}
		return first
	default:
		syntax.Visitor(func(part syntax.Node) { names = u.captures(part, names) }).Children(n)
	}
	name := capturedName(pattern)
	if name == "" {
		return names
	}
	if slices.Contains(names, name) {
		u.fail(pattern, "multiple assignments to name '%s' in pattern", name)
	}
	return append(names, name)
}

func (u *unit) requireRefutable(pattern syntax.Pattern) {
	switch n := pattern.(type) {
	case *syntax.OrPattern:
		u.requireRefutable(n.Alternatives[len(n.Alternatives)-1])
	case *syntax.CapturePattern:
		switch {
		case n.Pattern != nil:
			u.requireRefutable(n.Pattern)
		case n.Name == "":
			u.fail(n, "wildcard makes remaining patterns unreachable")
		default:
			u.fail(n, "name capture '%s' makes remaining patterns unreachable", n.Name)
		}
	}
}

// failure returns the label for a failed test whose jump pops the given number of values.
func (m *matcher) failure(popped int) *label {
	if !m.reachable {
		return &label{}
	}
	extra := m.depth - popped - m.floor
	for len(m.failures) <= extra {
		m.failures = append(m.failures, &label{})
	}
	return m.failures[extra]
}

func (m *matcher) placeFailures() {
	for extra, failure := range slices.Backward(m.failures) {
		if m.place(failure); extra > 0 {
			m.op(Pop)
		}
	}
}

// pattern tests the value on top, and pops it.
func (m *matcher) pattern(pattern syntax.Pattern) {
	switch n := pattern.(type) {
	case *syntax.ValuePattern:
		m.value(n)
	case *syntax.CapturePattern:
		if n.Pattern != nil {
			m.emit(Copy, 1)
			m.pattern(n.Pattern)
		}
		m.capture(n.Name)
	case *syntax.StarPattern:
		m.capture(n.Name)
	case *syntax.OrPattern:
		m.alternatives(n.Alternatives)
	case *syntax.SequencePattern:
		m.sequence(n)
	case *syntax.MappingPattern:
		m.mapping(n)
	case *syntax.ClassPattern:
		m.class(n)
	}
}

func (m *matcher) patterns(patterns []syntax.Pattern) {
	for _, pattern := range patterns {
		m.pattern(pattern)
	}
}

func (m *matcher) capture(name string) {
	if name != "" {
		m.emit(Swap, m.depth-m.base-slices.Index(m.names, name))
	}
	m.op(Pop)
}

func (m *matcher) value(n *syntax.ValuePattern) {
	test := syntax.Equal
	if literal, ok := n.Value.(*syntax.Constant); ok {
		if _, isBool := literal.Value.(bool); isBool || literal.Value == nil {
			test = syntax.Is
		}
	}
	m.expr(n.Value)
	m.at(n).operator(comparisons[test])
	m.jump(JumpIfFalse, m.failure(1))
}

func (m *matcher) alternatives(alternatives []syntax.Pattern) {
	matched := &label{}
	for _, alternative := range alternatives {
		inner := &matcher{unit: m.unit, names: m.names, base: m.base, floor: m.depth}
		m.emit(Copy, 1)
		inner.pattern(alternative)
		m.jump(Jump, matched)
		inner.placeFailures()
	}
	m.jump(Jump, m.failure(0))
	m.place(matched)
	m.op(Pop)
}

func (m *matcher) sequence(n *syntax.SequencePattern) {
	star := m.starIndex(n, n.Items, "multiple starred names in sequence pattern")
	m.at(n).applySupport("match_sequence")
	m.constant(int64(len(n.Items)), int64(star), star >= 0 && capturedName(n.Items[star]) != "")
	m.destructure(n, 3, len(n.Items))
	m.patterns(n.Items)
}

// destructure calls a support function that returns the parts of the subject, or None if it does not match.
func (m *matcher) destructure(at syntax.Node, args, parts int) {
	m.at(at).emit(Call, args)
	m.emit(Copy, 1)
	m.jump(JumpIfNone, m.failure(1))
	m.emit(Unpack, parts)
}

func (m *matcher) mapping(n *syntax.MappingPattern) {
	seen := map[Const]bool{}
	for _, key := range n.Keys {
		if value, constant := fold(key); constant {
			if seen[value] {
				m.fail(n, "mapping pattern checks duplicate key (%s)", syntax.Repr(value))
			}
			seen[value] = true
		}
	}
	hasRest := n.Rest != ""
	m.at(n).applySupport("match_mapping")
	m.unit.sequence(n, syntax.TupleKind, n.Keys)
	m.constant(hasRest)
	m.destructure(n, 2, len(n.Keys)+choose(hasRest, 1, 0))
	if m.patterns(n.Values); hasRest {
		m.capture(n.Rest)
	}
}

func (m *matcher) class(n *syntax.ClassPattern) {
	positional := len(n.Args) - len(n.Names)
	names := Tuple{}
	for i, name := range n.Names {
		if slices.Contains(n.Names[:i], name) {
			m.fail(n.Args[positional+i], "attribute name repeated in class pattern: %s", name)
		}
		names = append(names, name)
	}
	m.at(n).applySupport("match_class")
	m.expr(n.Class)
	m.constant(int64(positional), names)
	m.destructure(n, 3, len(n.Args))
	m.patterns(n.Args)
}
