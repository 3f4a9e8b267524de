package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// binder walks the tree once, and notes how each scope uses each name.
type binder struct {
	*compiler
	scope *scope
	all   []*scope // outer scopes before inner ones
	visit syntax.Visitor
	depth int

	inIterable int // how many iterables of comprehensions the present node is in
}

// A scope is found again by the node that opens it, or by one of these keys.
type (
	typeParamsOf struct{ owner syntax.Node }
	lazyValueOf  struct{ value syntax.Expr }
)

// The hidden variables of generated functions. No identifier can spell them.
const (
	iteratorArg        = ".0"
	defaultsArg        = ".defaults"
	keywordDefaultsArg = ".kwdefaults"
	typeParamsVariable = ".type_params"
)

// analyze builds the scopes of a module, and returns the outermost.
func (c *compiler) analyze(body []syntax.Node) *scope {
	b := &binder{compiler: c}
	b.visit = b.node
	module := b.within(nil, moduleScope, func() { b.visit.Each(body...) })
	for _, s := range b.all {
		c.resolve(s)
		s.shareGlobals(module)
	}
	return module
}

func (b *binder) within(key any, kind scopeKind, body func()) *scope {
	outer := b.scope
	s := &scope{kind: kind, parent: outer, byName: map[string]*symbol{}}
	if s.frame = s; outer != nil {
		s.private, s.classParams = outer.private, outer.classParams
	}
	switch {
	case kind == inlinedScope:
		s.frame = outer.frame
	case kind == typeScope && outer.kind == classScope:
		s.visibleClass = outer
	case kind == typeScope:
		s.visibleClass = outer.visibleClass
	}
	b.scopes[key], b.all, b.scope = s, append(b.all, s), s
	if s.visibleClass != nil {
		b.note(namespaceCell, used, syntax.Span{})
	}
	body()
	b.scope = outer
	return s
}

func (b *binder) note(name string, u usage, at syntax.Span) {
	if name == "" {
		return
	}
	if u&bound != 0 && name == "__debug__" {
		b.fail(at, "cannot assign to __debug__")
	}
	if u&bound != 0 && slices.Contains(b.scope.assigned, name) {
		b.fail(at, "comprehension inner loop cannot rebind assignment expression target '%s'", name)
	}
	b.scope.symbol(name, at).usage |= u
}

func (b *binder) node(node syntax.Node) {
	if b.depth++; b.depth > syntax.MaxDepth {
		b.fail(node, "source is nested more than %d levels deep", syntax.MaxDepth)
	}
	if !b.expression(node) && !b.definition(node) {
		b.bindings(node)
		b.visit.Children(node)
	}
	b.depth--
}

// expression handles the expressions that need more than a visit of their children.
func (b *binder) expression(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Constant:
	case *syntax.Name:
		b.note(n.ID, used, n.Span)
		if n.ID == "super" && !b.scope.frame.hasNamespace() {
			b.note(classCell, used, n.Span)
		}
	case *syntax.NamedExpr:
		b.visit(n.Value)
		b.walrus(n)
	case *syntax.Lambda:
		b.defaults(n.Params)
		b.function(n, n.Params, false, n.Body)
	case *syntax.Comprehension:
		b.comprehension(n)
	case *syntax.Yield:
		b.yield(n)
	case *syntax.Await:
		b.visit(n.Value)
		b.await(n, "'await' outside function", "'await' outside async function")
	default:
		return false
	}
	return true
}

func (b *binder) definition(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.FunctionDef:
		b.functionDef(n)
	case *syntax.ClassDef:
		b.classDef(n)
	case *syntax.TypeAlias:
		b.note(n.Name, bound, n.Span)
		b.generic(n, n.TypeParams, func() { b.lazyValue(n.Value) })
	case *syntax.AnnAssign:
		b.annotatedAssignment(n)
	case *syntax.Declare:
		for _, name := range n.Names {
			b.declare(name, n)
		}
	default:
		return false
	}
	return true
}

// bindings notes the names that a statement or a pattern binds.
func (b *binder) bindings(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Assign:
		b.targets(n.Targets...)
	case *syntax.AugAssign:
		b.targets(n.Target)
	case *syntax.Delete:
		b.targets(n.Targets...)
	case *syntax.For:
		b.targets(n.Target)
	case *syntax.With:
		for _, item := range n.Items {
			b.targets(item.Target)
		}
	case *syntax.Except:
		b.note(n.Name, bound, n.Span)
	case *syntax.Import:
		b.imports(n.Names)
	case *syntax.ImportFrom:
		b.imports(n.Names)
	default:
		b.note(capturedName(node), bound, node.Pos())
	}
}

func (b *binder) targets(targets ...syntax.Expr) {
	for _, target := range targets {
		switch t := target.(type) {
		case *syntax.Name:
			b.note(t.ID, bound, t.Span)
		case *syntax.Starred:
			b.targets(t.Value)
		case *syntax.Sequence:
			b.targets(t.Items...)
		}
	}
}

func (b *binder) imports(names []*syntax.Alias) {
	for _, alias := range names {
		if alias.Name != "*" {
			b.note(importedName(alias), bound, alias.Span)
		} else if b.scope.kind != moduleScope {
			b.fail(alias, "import * only allowed at module level")
		}
	}
}

func importedName(alias *syntax.Alias) string {
	top, _, _ := strings.Cut(alias.Name, ".")
	return cmp.Or(alias.As, top)
}

func (b *binder) declare(name string, n *syntax.Declare) {
	word, declared := "global", declaredGlobal
	if n.Nonlocal {
		word, declared = "nonlocal", declaredNonlocal
	}
	sym := b.scope.symbol(name, n.Span)
	switch {
	case n.Nonlocal && b.scope.kind == moduleScope:
		b.fail(n, "nonlocal declaration not allowed at module level")
	case sym.is(parameter):
		b.fail(n, "name '%s' is parameter and %s", name, word)
	case sym.is(annotated):
		b.fail(n, "annotated name '%s' can't be %s", name, word)
	case sym.is(bound):
		b.fail(n, "name '%s' is assigned to before %s declaration", name, word)
	case sym.is(used):
		b.fail(n, "name '%s' is used prior to %s declaration", name, word)
	case sym.is((declaredGlobal | declaredNonlocal) &^ declared):
		b.fail(sym.first, "name '%s' is nonlocal and global", name)
	}
	sym.usage |= declared
}

func (b *binder) annotatedAssignment(n *syntax.AnnAssign) {
	b.scope.annotates = true
	if name, ok := n.Target.(*syntax.Name); ok && n.Simple {
		if sym := b.scope.symbol(name.ID, n.Span); sym.is(declaredNonlocal) {
			b.fail(n, "annotated name '%s' can't be nonlocal", name.ID)
		} else if sym.is(declaredGlobal) && b.scope.kind != moduleScope {
			b.fail(n, "annotated name '%s' can't be global", name.ID)
		}
		b.note(name.ID, bound|annotated, name.Span)
	} else if n.Value != nil {
		b.targets(n.Target)
	}
	b.visit.Each(n.Value, n.Target)
	b.annotation(n.Annotation)
}

// annotation checks a postponed annotation in a scope that it then forgets, since it is never run.
func (b *binder) annotation(value syntax.Expr) {
	if _, simple := value.(*syntax.Name); simple && b.postponeAnnotations || value == nil {
		return
	}
	if !b.postponeAnnotations {
		b.visit(value)
		return
	}
	count := len(b.all)
	b.within(nil, typeScope, func() { b.visit(value) })
	b.all = b.all[:count]
}

func (b *binder) defaults(params *syntax.Params) {
	for _, param := range params.All() {
		b.visit.Each(param.Default)
	}
}

func (b *binder) function(node syntax.Node, params *syntax.Params, async bool, body ...syntax.Node) {
	b.within(node, functionScope, func() {
		b.scope.awaits = async
		for _, param := range params.All() {
			if b.scope.symbol(param.Name, param.Span).is(parameter) {
				b.fail(param, "duplicate argument '%s' in function definition", param.Name)
			}
			b.note(param.Name, bound|parameter, param.Span)
		}
		b.visit.Each(body...)
	})
}

func (b *binder) functionDef(n *syntax.FunctionDef) {
	b.note(n.Name, bound, n.Span)
	b.visit.Each(n.Decorators...)
	b.defaults(n.Params)
	b.generic(n, n.TypeParams, func() {
		for _, param := range n.Params.All() {
			b.annotation(param.Annotation)
		}
		b.annotation(n.Returns)
		b.function(n, n.Params, n.Async, n.Body...)
	})
}

func (b *binder) classDef(n *syntax.ClassDef) {
	b.note(n.Name, bound, n.Span)
	b.visit.Each(n.Decorators...)
	b.generic(n, n.TypeParams, func() {
		b.visit.Each(n.Bases...)
		for _, keyword := range n.Keywords {
			b.visit(keyword.Value)
		}
		b.within(n, classScope, func() {
			b.scope.private, b.scope.classParams = strings.TrimLeft(n.Name, "_"), nil
			if len(n.TypeParams) > 0 {
				b.note(typeParamsVariable, used, n.Span)
			}
			b.visit.Each(n.Body...)
		})
	})
}

// generic runs body in the scope of a definition's type parameters, if it has any.
func (b *binder) generic(owner syntax.Node, params []*syntax.TypeParam, body func()) {
	if len(params) == 0 {
		body()
		return
	}
	b.within(typeParamsOf{owner}, typeScope, func() {
		if class, ok := owner.(*syntax.ClassDef); ok {
			b.scope.classParams = class
		}
		for _, name := range []string{defaultsArg, keywordDefaultsArg, typeParamsVariable} {
			b.note(name, bound, owner.Pos())
		}
		for i, param := range params {
			if b.scope.symbol(param.Name, param.Span).is(bound) {
				b.fail(param, "duplicate type parameter '%s'", param.Name)
			}
			if i > 0 && params[i-1].Default != nil && param.Default == nil {
				b.fail(param, "non-default type parameter '%s' follows default type parameter", param.Name)
			}
			b.note(param.Name, bound, param.Span)
			b.lazyValue(param.Bound)
			b.lazyValue(param.Default)
		}
		body()
	})
}

func (b *binder) lazyValue(value syntax.Expr) {
	if value != nil {
		b.within(lazyValueOf{value}, typeScope, func() { b.visit(value) })
	}
}

func (b *binder) comprehension(n *syntax.Comprehension) {
	b.iterable(n.Clauses[0].Iter)
	kind := inlinedScope
	if n.Kind == syntax.GeneratorKind {
		kind = functionScope
	}
	b.within(n, kind, func() {
		b.scope.comprehension = n
		if kind == functionScope {
			b.scope.yields = true
			b.note(iteratorArg, bound, n.Span)
		}
		for i, clause := range n.Clauses {
			b.targets(clause.Target)
			if b.visit(clause.Target); i > 0 {
				b.iterable(clause.Iter)
			}
			if b.visit.Each(clause.Ifs...); clause.Async {
				b.await(n, asyncComprehensionOutside, asyncComprehensionOutside)
			}
		}
		b.visit.Each(n.Key, n.Value)
	})
}

func (b *binder) iterable(value syntax.Expr) {
	b.inIterable++
	b.visit(value)
	b.inIterable--
}

const asyncComprehensionOutside = "asynchronous comprehension outside of an asynchronous function"

func (b *binder) await(node syntax.Node, outsideFunction, outsideAsync string) {
	b.rejectInTypeScope(node, "await")
	switch frame := b.scope.frame; {
	case frame.comprehension != nil:
		frame.awaits = true
	case frame.awaits:
	case b.scope.kind == inlinedScope:
		b.fail(b.scope.comprehension, asyncComprehensionOutside)
	case frame.hasNamespace():
		b.fail(node, "%s", outsideFunction)
	default:
		b.fail(node, "%s", outsideAsync)
	}
}

func (b *binder) yield(n *syntax.Yield) {
	b.rejectInTypeScope(n, "yield")
	switch s := b.scope; {
	case s.comprehension != nil:
		b.fail(n, "'yield' inside %s", s.comprehension.Describe())
	case s.hasNamespace() && n.From:
		b.fail(n, "'yield from' outside function")
	case s.hasNamespace():
		b.fail(n, "'yield' outside function")
	case s.awaits && n.From:
		b.fail(n, "'yield from' inside async function")
	}
	b.scope.yields = true
	b.visit.Each(n.Value)
}

func (b *binder) rejectInTypeScope(node syntax.Node, kind string) {
	if b.scope.kind == typeScope {
		b.fail(node, "%s expression cannot be used within an annotation", kind)
	}
}

// walrus binds its target in the nearest scope that is not a comprehension.
func (b *binder) walrus(n *syntax.NamedExpr) {
	b.rejectInTypeScope(n, "named")
	if b.inIterable > 0 {
		b.fail(n, "assignment expression cannot be used in a comprehension iterable expression")
	}
	name, inner := n.Target.ID, b.scope
	for ; b.scope.comprehension != nil; b.scope = b.scope.parent {
		if b.scope.symbol(name, n.Span).is(bound) {
			b.fail(n.Target, "assignment expression cannot rebind comprehension iteration variable '%s'", name)
		}
		b.scope.assigned = append(b.scope.assigned, name)
	}
	b.rejectInTypeScope(n, "named")
	if b.scope != inner && b.scope.kind == classScope {
		b.fail(n.Target, "assignment expression within a comprehension cannot be used in a class body")
	}
	b.note(name, bound, n.Target.Span)
	b.scope = inner
}
