package check

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/python/syntax"
)

// This file tells the code that a program can do without.

var (
	// A probe asks whether something is there, which is also how the flags that keep its answer tend to be named.
	probe = pattern(`\b(hasattr|find_spec)\(|(?i:(\b|_)available\b|(^|[ (])_?has_\w+($|[ )]))`)
	// Either side of a question about the platform may be the one that never runs.
	platform = pattern(`\b(sys\.platform|os\.name|platform\.system|version_info|__version__|TORCH_VERSION|PY[23])\b`)

	typeChecking = pattern(`^(\w+\.)?TYPE_CHECKING$`)
	failures     = pattern(`\b(Base)?Exception\b|\b(Import|ModuleNotFound|Attribute|NotImplemented)Error\b`)
	suppresses   = pattern(`^(\w+\.)?suppress\(`)
	exits        = pattern(`^(sys\.)?(exit|quit)\(`)
)

// pattern gives a test of an expression's text.
func pattern(expression string) func(syntax.Expr) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(e syntax.Expr) bool { return compiled().MatchString(syntax.Unparse(e)) }
}

// guarded visits code that may not run, and reports whether it lacks anything.
func (w *walker) guarded(optional bool, nodes []syntax.Node) (fails bool) {
	before := len(w.findings)
	w.within(func() {
		w.optional = w.optional || optional
		w.block(nodes)
	})
	return len(w.findings) > before
}

func (w *walker) branch(test syntax.Expr, then, otherwise []syntax.Node) {
	w.visit(test)
	if negation, ok := test.(*syntax.UnaryOp); ok && negation.Op == syntax.Not {
		test, then, otherwise = negation.Operand, otherwise, then
	}
	if typeChecking(test) {
		w.block(otherwise)
		return
	}

	w.within(func() {
		w.conditional = true
		w.guarded(probe(test) || platform(test), then)
		w.guarded(platform(test), otherwise)
	})
}

func (w *walker) shortCircuit(n *syntax.BoolOp) {
	w.within(func() {
		for _, operand := range n.Values {
			w.visit(operand)
			w.optional, w.conditional = w.optional || probe(operand) || platform(operand), true
		}
	})
}

func (w *walker) try(n *syntax.Try) {
	recovering := slices.ContainsFunc(n.Handlers, recovers)
	fails := w.guarded(recovering, n.Body)
	w.guarded(recovering && fails, n.Else)

	// If the body works, a fallback neither runs nor replaces what the body has bound.
	bound := maps.Clone(w.scope.names)
	for _, handler := range n.Handlers {
		w.mention(handler.Type)
		w.scope.names[handler.Name] = target{}
		w.guarded(!fails && (catchesFailure(handler) || w.file.installed), handler.Body)
	}
	if !fails {
		maps.Copy(w.scope.names, bound)
	}
	w.block(n.Finally)
}

func catchesFailure(handler *syntax.Except) bool {
	return handler.Type == nil || failures(handler.Type)
}

// recovers reports whether the program goes on after a failed import or a missing name.
func recovers(handler *syntax.Except) bool {
	switch last := handler.Body[len(handler.Body)-1].(type) {
	case *syntax.Raise:
		return false
	case *syntax.ExprStmt:
		return catchesFailure(handler) && !exits(last.Value)
	}
	return catchesFailure(handler)
}

func (w *walker) with(n *syntax.With) {
	suppressed := false
	for _, item := range n.Items {
		w.visit(item.Manager)
		w.bind(item.Target, target{})
		suppressed = suppressed || suppresses(item.Manager) && failures(item.Manager)
	}
	w.guarded(suppressed, n.Body)
}
