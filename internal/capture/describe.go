package capture

import (
	"fmt"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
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
	case *object.Function:
		if code, _ := codeOf(t, v); code != nil {
			return "the function " + shown(t, code)
		}
	case *vm.Code:
		return fmt.Sprintf("%s of line %d", v.Name, v.FirstLine)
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
