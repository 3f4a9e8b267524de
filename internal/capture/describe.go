package capture

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// This file puts guards into words.

// shown spells out a small value, and never runs the program's code.
func shown(t *thread, v value) string {
	const longest = 60
	switch v := v.(type) {
	case nil:
		return "nothing"
	case *object.Type:
		return "the class " + v.Name
	case *object.Traced:
		return shown(t, v.Hint)
	}
	if !isConstant(v) {
		return "a '" + object.TypeName(v) + "' object"
	}
	if text := []rune(object.Describe(t, v)); len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return object.Describe(t, v)
}

// identified is shown, with what tells two objects of one class apart.
func identified(t *thread, v value) string {
	switch v := v.(type) {
	case *object.Type:
		return shown(t, v)
	case *object.Function:
		if code, _ := codeOf(t, v); code != nil {
			return fmt.Sprintf("the function %s at %p", code.Name, v)
		}
	}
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

// another is for a guard on a fact that has no better words than the sentence.
func another(text string) complaint { return complaint{text, "as before", "changed"} }

// complaint says which of the segment's guards a call fails, with the value expected and the one found.
func (s *segment) complaint(c *call, roots []value) complaint {
	g := s.guards
	if !s.resumed && (len(roots) != len(g.roots) || !slices.Equal(s.keywords, c.args.Names)) {
		return another("the number or the names of the arguments changed")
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
	for _, guard := range g.symbols.Guards {
		if !guard.Holds(g.numbers) {
			sources := strings.Join(g.describeSources(), ", ")
			return complaint{fmt.Sprintf("%v no longer holds, where %s", guard, sources), guard.String(), sources}
		}
	}
	return another("a comparison of floats, or which tensors share memory, changed")
}

func (s *source) complaint(t *thread, numbers []int) complaint {
	switch found := s.value; {
	case s.class == nil:
		return another(s.path() + " is no longer the same object as another that the function reads")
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
		return another(s.path() + " changed")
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
	return another(s.path() + " changed")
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
		return another("the history or the hooks of " + path + " changed")
	case x.Rank() != l.layout.Rank() || !reflect.DeepEqual(graph.EvalAll(l.layout.Sizes, numbers), x.Sizes):
		return change(path+".shape", spelled(l.layout.Sizes), spelled(x.Sizes))
	case !l.layout.Eval(numbers).Same(x.Layout):
		return change("the layout of "+path, l.layout.Describe(), x.Describe())
	}
	return another("which tensors are the same as " + path + ", or share its memory, changed")
}

func spelled(sizes []graph.Int) string { return strings.ReplaceAll(fmt.Sprint(sizes), " ", ", ") }

// describe gives a line for each guard on a value, a length, a layout or a symbol.
func (g *guards) describe(t *thread) (lines []string) {
	expect := func(path string, e expectation) {
		if e.source == nil {
			lines = append(lines, path+e.step+" is "+shown(t, e.constant))
		}
	}
	for _, root := range g.roots {
		expect("", root)
	}
	for _, s := range g.sources {
		if s.layout != nil {
			lines = append(lines, fmt.Sprintf("%s is a tensor of %s, requires_grad %v",
				s.path(), s.layout.layout.Describe(), s.layout.gradients.has(requiresGrad)))
		}
		if s.length != 0 {
			lines = append(lines, fmt.Sprintf("len(%s) is %d", s.path(), s.length-1))
		}
		for _, key := range s.keys {
			expect(s.path(), key.expectation)
		}
		if s.whole != nil && (s.class == object.TupleType || s.class == object.ListType || s.class == object.CellType) {
			for _, item := range s.whole.values {
				expect(s.path(), item)
			}
		}
	}
	for _, guard := range g.symbols.Guards {
		lines = append(lines, guard.String())
	}
	return lines
}

// describeSources says where each symbol comes from, and its last value if it is an integer.
func (g *guards) describeSources() (lines []string) {
	for _, s := range g.sources {
		if s.symbol != 0 && s.class == object.IntType {
			lines = append(lines, fmt.Sprintf("s%d = %s = %d", s.symbol-1, s.path(), g.numbers[s.symbol-1]))
		} else if s.symbol != 0 {
			lines = append(lines, fmt.Sprintf("s%d = %s", s.symbol-1, s.path()))
		}
	}
	for _, guard := range g.tensors {
		for _, site := range guard.symbols {
			lines = append(lines, fmt.Sprintf("s%d = %s = %d", site.symbol, guard.spell(site), g.numbers[site.symbol]))
		}
	}
	return lines
}

func (l *layoutGuard) spell(site symbolSite) string {
	switch rank := l.layout.Rank(); {
	case site.place < rank:
		return fmt.Sprintf("%s.size(%d)", l.source.path(), site.place)
	case site.place < 2*rank:
		return fmt.Sprintf("%s.stride(%d)", l.source.path(), site.place-rank)
	}
	return l.source.path() + ".storage_offset()"
}

// describeSymbols gives the sources of the symbols, and then the conditions on them.
func (g *guards) describeSymbols() []string {
	lines := g.describeSources()
	for _, guard := range g.symbols.Guards {
		lines = append(lines, guard.String())
	}
	return lines
}
