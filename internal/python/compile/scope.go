package compile

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope
	typeScope    // evaluates type parameters, or lazily a bound, a default or an alias
	inlinedScope // a comprehension that runs in the frame around it
)

// The cells that a class provides for the functions inside it.
const (
	classCell     = "__class__"
	namespaceCell = "__classdict__"
)

// scope is a region of source with its own variables.
type scope struct {
	assigned    []string         // by := within a comprehension
	classParams *syntax.ClassDef // the class whose type parameters are declared here, and are private to it

	kind    scopeKind
	parent  *scope
	frame   *scope // the scope whose frame runs this one: itself, unless it is inlined
	private string // the class name that private names are mangled with

	comprehension  *syntax.Comprehension
	visibleClass   *scope // the class whose names a type scope can read
	yields, awaits bool
	annotates      bool

	byName     map[string]*symbol
	symbols    []*symbol // in order of appearance, so the parameters are first
	classCells []*symbol

	slots []*symbol // variables of this frame
	free  []*symbol // variables of outer frames
}

type usage uint8

const (
	bound usage = 1 << iota
	parameter
	used
	annotated
	declaredGlobal
	declaredNonlocal
)

// symbol is a name in one scope.
type symbol struct {
	name  string
	scope *scope
	usage usage
	first syntax.Span

	variable *symbol // the symbol that owns the slot, or nil for a name found in a dict
	slot     int
	captured bool
}

func (s *scope) mangle(name string) string {
	isParam := func(param *syntax.TypeParam) bool { return param.Name == name }
	if class := s.classParams; class != nil && slices.ContainsFunc(class.TypeParams, isParam) {
		return (&scope{private: strings.TrimLeft(class.Name, "_")}).mangle(name)
	}
	if s.private == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") ||
		strings.Contains(name, ".") {
		return name
	}
	return "_" + s.private + name
}

func (s *scope) symbol(name string, at syntax.Span) *symbol {
	name = s.mangle(name)
	sym := s.byName[name]
	if sym == nil {
		sym = &symbol{name: name, scope: s, first: at}
		s.byName[name] = sym
		s.symbols = append(s.symbols, sym)
	}
	return sym
}

func (s *scope) hasNamespace() bool { return s.kind == moduleScope || s.kind == classScope }

func (sym *symbol) is(u usage) bool { return sym != nil && sym.usage&u != 0 }

func (sym *symbol) isLocal() bool { return sym.is(bound) && !sym.is(declaredGlobal|declaredNonlocal) }

// resolve finds the variable behind each name of a scope. Outer scopes must be resolved first.
func (c *compiler) resolve(s *scope) {
	for _, sym := range s.symbols {
		switch {
		case sym.is(declaredGlobal):
		case sym.isLocal():
			if !s.hasNamespace() {
				s.frame.allocate(sym)
			}
		case s.visibleClass != nil && s.visibleClass.byName[sym.name].is(bound|declaredGlobal):
		default:
			sym.variable = s.findOuter(sym.name)
			if sym.variable != nil {
				s.frame.capture(sym.variable)
			} else if sym.is(declaredNonlocal) {
				c.fail(sym.first, "no binding for nonlocal '%s' found", sym.name)
			}
		}
	}
}

// shareGlobals makes a name that any scope declares global a global of the module too.
// That matters under exec, where the module's namespace need not be its globals.
func (s *scope) shareGlobals(module *scope) {
	for _, sym := range s.symbols {
		if outer := module.byName[sym.name]; outer != nil {
			outer.usage |= sym.usage & declaredGlobal
		}
	}
}

func (s *scope) allocate(sym *symbol) {
	sym.variable, sym.slot = sym, len(s.slots)
	s.slots = append(s.slots, sym)
}

func (s *scope) findOuter(name string) *symbol {
	for outer := s.parent; outer != nil && outer.kind != moduleScope; outer = outer.parent {
		if outer.kind == classScope {
			if name == classCell || name == namespaceCell {
				return outer.provideCell(name)
			}
			continue
		}
		if sym := outer.byName[name]; sym.isLocal() || sym.is(declaredGlobal) {
			return sym.variable
		}
	}
	return nil
}

func (s *scope) providedCell(name string) *symbol {
	for _, cell := range s.classCells {
		if cell.name == name {
			return cell
		}
	}
	return nil
}

func (s *scope) provideCell(name string) *symbol {
	cell := s.providedCell(name)
	if cell == nil {
		cell = &symbol{name: name, scope: s, captured: true}
		s.classCells = append(s.classCells, cell)
		s.allocate(cell)
	}
	return cell
}

// capture threads a variable through every frame between its owner and this one.
func (s *scope) capture(variable *symbol) {
	for frame := s; frame != variable.scope.frame; frame = frame.parent.frame {
		variable.captured = true
		if i, found := frame.findFree(variable); !found {
			frame.free = slices.Insert(frame.free, i, variable)
		}
	}
}

func (s *scope) findFree(variable *symbol) (int, bool) {
	return slices.BinarySearchFunc(s.free, variable, func(a, b *symbol) int { return strings.Compare(a.name, b.name) })
}

// slotOf returns the slot that holds a variable in this scope's frame.
func (s *scope) slotOf(variable *symbol) int {
	if variable.scope.frame == s.frame {
		return variable.slot
	}
	i, _ := s.frame.findFree(variable)
	return len(s.frame.slots) + i
}

// describeSlots fills in the slots of the code that runs in this scope's frame.
func (s *scope) describeSlots(code *Code) {
	code.Locals = make([]Local, 0, len(s.slots)+len(s.free))
	for i, sym := range s.slots {
		inlined := sym.scope.kind == inlinedScope
		code.Locals = append(code.Locals, Local{Name: sym.name, Cell: sym.captured, Inlined: inlined})
		if sym.captured && !inlined {
			code.Cells = append(code.Cells, i)
		}
	}
	for _, sym := range s.free {
		code.Locals = append(code.Locals, Local{Name: sym.name, Cell: true})
		code.Captures = append(code.Captures, s.parent.slotOf(sym))
	}
}
