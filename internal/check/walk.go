package check

import (
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

// walker goes through one file in the order in which it would run.
type walker struct {
	*checker
	file *sourceFile
	situation

	findings []Finding
	// later holds the bodies of functions, which see their enclosing scopes as those end up.
	later           []func()
	lazyAnnotations bool
}

// situation is what holds for a stretch of code.
type situation struct {
	scope *scope
	// optional is as in Finding, and conditional marks code under any if.
	optional, conditional bool
	// mentioning marks an expression that only names a class, for which a stand-in will do.
	mentioning bool
}

// within runs visit, and then undoes what it did to the situation.
func (w *walker) within(visit func()) {
	defer func(outer situation) { w.situation = outer }(w.situation)
	visit()
}

func (w *walker) report(at syntax.Node, f *Finding) {
	if f != nil {
		found := *f
		found.File, found.Line = w.file.shown, int(at.Pos().Line)
		// All that matters of an installed file is what importing it is sure to run.
		found.Optional = found.Optional || w.optional || w.file.installed && w.conditional
		w.findings = append(w.findings, found)
	}
}

func (w *walker) block(nodes []syntax.Node) { syntax.Visitor(w.visit).Each(nodes...) }

func (w *walker) each(nodes ...syntax.Node) { w.block(nodes) }

func (w *walker) visit(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Import:
		w.importModules(n)
	case *syntax.ImportFrom:
		w.importFrom(n)
	case *syntax.Name, *syntax.Attribute:
		w.use(n)
	case *syntax.Call:
		w.call(n)

	case *syntax.Assign:
		w.assign(n.Value, n.Targets...)
	case *syntax.NamedExpr:
		w.assign(n.Value, n.Target)
	case *syntax.AnnAssign:
		if !w.scope.isFunction {
			w.annotation(n.Annotation)
		}
		if n.Value != nil {
			w.assign(n.Value, n.Target)
		}
	case *syntax.For:
		w.visit(n.Iter)
		w.bind(n.Target, target{})
		w.block(slices.Concat(n.Body, n.Else))

	case *syntax.If:
		w.branch(n.Test, n.Body, n.Else)
	case *syntax.IfExp:
		w.branch(n.Test, []syntax.Node{n.Body}, []syntax.Node{n.Else})
	case *syntax.BoolOp:
		w.shortCircuit(n)
	case *syntax.Try:
		w.try(n)
	case *syntax.With:
		w.with(n)

	case *syntax.FunctionDef:
		w.block(n.Decorators)
		w.annotation(n.Returns)
		w.function(n.Params, n.Body)
		w.scope.names[n.Name] = target{}
		w.supply("." + n.Name)
	case *syntax.Lambda:
		w.function(n.Params, []syntax.Node{n.Body})
	case *syntax.ClassDef:
		w.class(n)
	case *syntax.Comprehension:
		w.comprehension(n)
	default:
		syntax.Visitor(w.visit).Children(node)
	}
}

func (w *walker) supply(name string) {
	if !w.file.installed {
		w.supplied[name] = true
	}
}

// assign makes an alias of a dotted name. What is unusable is reported where the alias is used.
func (w *walker) assign(value syntax.Expr, places ...syntax.Expr) {
	isAlias := !slices.ContainsFunc(places, func(place syntax.Expr) bool {
		_, isName := place.(*syntax.Name)
		return !isName
	})
	bound := target{}
	if isAlias {
		bound = w.resolve(value)
	} else {
		w.visit(value)
	}

	for _, place := range places {
		w.bind(place, bound)
	}
}

func (w *walker) bind(place syntax.Expr, bound target) {
	switch n := place.(type) {
	case nil:
	case *syntax.Name:
		w.scope.names[n.ID] = bound
	case *syntax.Starred:
		w.bind(n.Value, target{})
	case *syntax.Sequence:
		for _, item := range n.Items {
			w.bind(item, target{})
		}
	case *syntax.Attribute:
		if owner := w.resolve(n.Value); owner.value != nil {
			w.supply(owner.name + "." + n.Name)
		}
		w.supply("." + n.Name)
	default:
		w.visit(place)
	}
}

func (w *walker) annotation(e syntax.Expr) {
	if !w.lazyAnnotations {
		w.mention(e)
	}
}

func (w *walker) mention(e syntax.Expr) {
	w.within(func() {
		w.mentioning = true
		w.each(e)
	})
}

func (w *walker) function(params *syntax.Params, body []syntax.Stmt) {
	inside := w.situation
	inside.scope = newScope(w.scope.forFunctions())
	inside.scope.isFunction = true

	for _, p := range slices.Concat(params.Positional, params.KeywordOnly, []*syntax.Param{params.VarArgs, params.VarKeywords}) {
		if p != nil {
			w.annotation(p.Annotation)
			w.each(p.Default)
			inside.scope.names[p.Name] = target{}
		}
	}

	if !w.file.installed {
		w.later = append(w.later, func() {
			w.situation = inside
			w.block(body)
		})
	}
}

func (w *walker) class(n *syntax.ClassDef) {
	w.block(n.Decorators)
	w.block(n.Bases)
	for _, keyword := range n.Keywords {
		w.visit(keyword.Value)
	}

	w.within(func() {
		w.scope = newScope(w.scope)
		w.scope.isClass = true
		w.block(n.Body)
	})
	w.scope.names[n.Name] = target{}
}

func (w *walker) comprehension(n *syntax.Comprehension) {
	w.within(func() {
		w.scope = newScope(w.scope)
		for _, clause := range n.Clauses {
			w.visit(clause.Iter)
			w.bind(clause.Target, target{})
			w.block(clause.Ifs)
		}
		w.each(n.Key, n.Value)
	})
}
