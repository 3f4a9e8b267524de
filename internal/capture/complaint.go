package capture

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// This file says why a call fails a segment's guards.

// identified is shown, with what tells two objects of one class apart.
func identified(t *thread, v value) string {
	if reflect.ValueOf(v).Kind() != reflect.Pointer {
		return shown(t, v)
	}
	return fmt.Sprintf("%s at %p", shown(t, v), v)
}

// complaint is a guard that failed, as a sentence and as its two values.
type complaint struct{ text, expected, found string }

func change(subject string, before, after any) complaint {
	expected, found := fmt.Sprint(before), fmt.Sprint(after)
	return complaint{fmt.Sprintf("%s changed from %s to %s", subject, expected, found), expected, found}
}

// spelledItems shows the first few values of a container.
func spelledItems(t *thread, values []value) string {
	const most = 6
	var items []string
	for _, v := range values[:min(len(values), most)] {
		items = append(items, shown(t, v))
	}
	if len(values) > most {
		items = append(items, "...")
	}
	return "(" + strings.Join(items, ", ") + ")"
}

func spelledCall(count int, keywords []string) string {
	if len(keywords) == 0 {
		return fmt.Sprintf("%d positional", count)
	}
	return fmt.Sprintf("%d positional and %s", count-len(keywords), strings.Join(keywords, ", "))
}

// complaint says which of the segment's guards a call fails, with the value expected and the one found.
func (s *segment) complaint(c *call, roots []value) complaint {
	g := s.guards
	if !s.resumed && (len(roots) != len(g.roots) || !slices.Equal(s.keywords, c.args.Names)) {
		extra := len(roots) - len(c.args.Values)
		return change("the arguments", spelledCall(len(g.roots)-extra, s.keywords), spelledCall(len(roots)-extra, c.args.Names))
	}
	g.hold(c.t, roots)
	defer g.release()

	switch unmet := g.unmet; {
	case unmet.step != "":
		subject, expected := unmet.step, shown(c.t, unmet.constant)
		if g.failed != nil {
			subject = g.failed.path() + subject
		}
		if unmet.source != nil {
			expected = "a value"
		}
		return change(subject, expected, shown(c.t, g.found))
	case g.failed != nil:
		return g.failed.complaint(c.t, g.numbers)
	}
	for _, d := range g.derived {
		if !d.holds(c.t, g) {
			return d.complaint(c.t, g.numbers, g.describeSources())
		}
	}
	for _, guard := range g.symbols.Guards {
		if !guard.Holds(g.numbers) {
			sources := strings.Join(g.describeSources(), ", ")
			return complaint{fmt.Sprintf("%v no longer holds, where %s", guard, sources), guard.String(), sources}
		}
	}
	return change("the memory that is written in place", "the function's alone", "shared with another input")
}

// complaint is for a derivation that fails. Its operands are symbols, which sources explains.
func (d derivation) complaint(t *thread, numbers []int, sources []string) complaint {
	was := "a number of type " + d.class.Name
	if d.truth != nil {
		was = shown(t, d.truth)
	}
	failed := change(fmt.Sprintf("a comparison or result of %v and %v", d.x, d.y), was, shown(t, d.evaluate(t, numbers)))
	failed.text += ", where " + strings.Join(sources, ", ")
	return failed
}

func (s *source) complaint(t *thread, numbers []int) complaint {
	switch found := s.value; {
	case s.class == nil:
		return change(s.path(), "an object that the function also reads elsewhere", "an object of its own")
	case found.Type() != s.class:
		return change("the type of "+s.path(), s.class.Name, found.Type().Name)
	case s.pinned != nil && found != s.pinned:
		was, is := identified(t, s.pinned), identified(t, found)
		return complaint{fmt.Sprintf("%s is another object: %s, not %s", s.path(), is, was), was, is}
	case s.layout != nil && !s.dirty || s.layout != nil && s.layout.differs(numbers):
		return s.layout.complaint(numbers)
	case s.length != 0:
		if length, _ := object.Len(t, found); length != s.length-1 {
			return change("len("+s.path()+")", s.length-1, length)
		}
	}
	if s.whole == nil {
		return change(s.path(), "an object of its own, as it was", "one that is modified, or that is also read elsewhere")
	}
	state := open(t, s.value, contents{})
	switch s.value.(type) {
	case *object.List, *object.Tuple, *object.Set:
		if len(state.values) != len(s.whole.values) {
			return change("len("+s.path()+")", len(s.whole.values), len(state.values))
		}
	case *pytensor.Modes, *pytensor.Settings:
		return change(s.path(), describeFacts(s.whole.facts), describeFacts(state.facts))
	}

	expected := make([]value, len(s.whole.values))
	for i, item := range s.whole.values {
		if expected[i] = item.constant; item.source != nil {
			expected[i] = object.Ellipsis // the cache does not keep what it does not depend on
		}
	}
	return change("the contents of "+s.path(), spelledItems(t, expected), spelledItems(t, state.values))
}

func describeFacts(facts []any) string {
	if modes, ok := facts[0].(dispatch.Modes); ok {
		return fmt.Sprintf("(grad %v, inference %v, autocast %v)", !modes.NoGrad, modes.Inference, modes.Autocast)
	}
	return fmt.Sprint(facts)
}

func (l *layoutGuard) differs(numbers []int) bool { return l.tensor != nil && !l.holds(numbers) }

func (l *layoutGuard) complaint(numbers []int) complaint {
	x, path := l.source.value.(*pytensor.Tensor).Peek(), l.source.path()
	state := gradientStateOf(x, l.gradients.has(written))
	switch {
	case x.DType != l.layout.DType:
		return change(path+".dtype", l.layout.DType, x.DType)
	case state.has(requiresGrad) != l.gradients.has(requiresGrad):
		return change(path+".requires_grad", l.gradients.has(requiresGrad), state.has(requiresGrad))
	case state != l.gradients:
		return change("the history or the hooks of "+path, l.gradients, state)
	case x.Rank() != l.layout.Rank() || !reflect.DeepEqual(graph.EvalAll(l.layout.Sizes, numbers), x.Sizes):
		return change(path+".shape", spelled(l.layout.Sizes), spelled(x.Sizes))
	case !l.layout.Eval(numbers).Same(x.Layout):
		return change("the layout of "+path, l.layout.Describe(), x.Describe())
	}
	if other := cmp.Or(l.sharer, l.kin); other != nil {
		return change("the memory of "+path, "shared with "+other.source.path(), "its own")
	}
	return change("the memory of "+path, "its own", "shared with another input")
}

func (s gradientState) String() string {
	facts := []string{"leaf"}
	if s.has(computed) {
		facts[0] = "computed"
	}
	for _, fact := range []struct {
		flag gradientState
		name string
	}{
		{view, "view"}, {viewOfComputed, "of a computed tensor"}, {hookedLeaf, "hooked"},
		{unwatched, "unwatched"}, {refusesWrites, "not writable"},
	} {
		if s.has(fact.flag) {
			facts = append(facts, fact.name)
		}
	}
	return "(" + strings.Join(facts, ", ") + ")"
}

func spelled(sizes []graph.Int) string { return strings.ReplaceAll(fmt.Sprint(sizes), " ", ", ") }
