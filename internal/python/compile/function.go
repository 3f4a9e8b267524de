package compile

import (
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

// nested starts the code of the scope that key opens.
func (u *unit) nested(key any, name string, firstLine int) *unit {
	s := u.scopes[key]
	code := &Code{Name: name, QualName: u.qualify(name), FirstLine: firstLine}
	switch {
	case s.kind == classScope:
	case s.yields && s.awaits:
		code.Flags = FlagFunction | FlagAsyncGenerator
	case s.yields:
		code.Flags = FlagFunction | FlagGenerator
	case s.awaits:
		code.Flags = FlagFunction | FlagCoroutine
	default:
		code.Flags = FlagFunction
	}
	inner := u.newUnit(s, code)
	inner.outer = u
	return inner
}

// qualify returns the __qualname__ of something defined here.
func (u *unit) qualify(name string) string {
	switch s := u.scope.frame; {
	case s.kind == typeScope:
		return u.outer.qualify(name)
	case s.kind == moduleScope || s.byName[s.mangle(name)].is(declaredGlobal):
		return name
	case s.kind == classScope || s.comprehension != nil:
		return u.code.QualName + "." + name
	}
	return u.code.QualName + ".<locals>." + name
}

func (u *unit) makeFunction(inner *unit) { u.emit(MakeFunction, u.constIndex(inner.finish())) }

// firstLine returns the line on which a definition starts, counting its decorators.
func firstLine(definition syntax.Node, decorators []syntax.Expr) int {
	if len(decorators) > 0 {
		definition = decorators[0]
	}
	return int(definition.Pos().Line)
}

// decorated binds name to what define pushes, as the decorators transform it.
func (u *unit) decorated(at syntax.Node, name string, decorators []syntax.Expr, define func()) {
	u.exprs(decorators...)
	u.at(at)
	define()
	for _, decorator := range slices.Backward(decorators) {
		u.at(decorator).emit(Call, 0)
	}
	u.at(at).variable(name, store)
}

func (u *unit) functionDef(n *syntax.FunctionDef) {
	u.decorated(n, n.Name, n.Decorators, func() {
		flags := u.defaults(n.Params)
		u.generic(n, n.Name, n.TypeParams, flags, func(u *unit) {
			inner := u.nested(n, n.Name, firstLine(n, n.Decorators))
			inner.declare(n.Params, flags|u.annotations(n))
			inner.code.Doc = docstring(n.Body)
			inner.statements(n.Body)
			inner.returnNone()
			u.at(n).makeFunction(inner)
			if len(n.TypeParams) > 0 {
				u.variable(typeParamsVariable, load)
				u.emit(Copy, 2)
				u.named(StoreAttr, "__type_params__")
			}
		})
	})
}

func (u *unit) lambda(n *syntax.Lambda) {
	inner := u.nested(n, "<lambda>", int(n.Line))
	inner.declare(n.Params, u.defaults(n.Params))
	inner.expr(n.Body)
	inner.op(Return)
	u.at(n).makeFunction(inner)
}

func (u *unit) declare(params *syntax.Params, operands Flags) {
	code := u.code
	code.ArgCount, code.PosOnlyCount = len(params.Positional), params.PosOnlyCount
	code.KwOnlyCount = len(params.KeywordOnly)
	code.Flags |= operands
	if params.VarArgs != nil {
		code.Flags |= FlagVarArgs
	}
	if params.VarKeywords != nil {
		code.Flags |= FlagVarKeywords
	}
}

// defaults pushes the tuple and the dict of default values, and returns flags for the ones it pushed.
func (u *unit) defaults(params *syntax.Params) (flags Flags) {
	var values []syntax.Expr
	for _, param := range params.Positional {
		if param.Default != nil {
			values = append(values, param.Default)
		}
	}
	if len(values) > 0 {
		u.expr(&syntax.Sequence{Span: u.span, Kind: syntax.TupleKind, Items: values})
		flags |= FlagDefaults
	}

	count := 0
	for _, param := range params.KeywordOnly {
		if param.Default != nil {
			u.constant(u.scope.mangle(param.Name))
			u.expr(param.Default)
			count++
		}
	}
	if count > 0 {
		u.emit(BuildDict, count)
		flags |= FlagKeywordDefaults
	}
	return flags
}

// annotations pushes a function's annotations, if it has any, in the order of its signature.
func (u *unit) annotations(n *syntax.FunctionDef) Flags {
	variadic := []*syntax.Param{n.Params.VarKeywords, {Name: "return", Annotation: n.Returns}}
	params := slices.Concat(n.Params.Positional, []*syntax.Param{n.Params.VarArgs}, n.Params.KeywordOnly, variadic)
	params = slices.DeleteFunc(params, func(p *syntax.Param) bool { return p == nil || p.Annotation == nil })
	if len(params) == 0 {
		return 0
	}
	if u.postponeAnnotations {
		texts := make(Tuple, 0, 2*len(params))
		for _, param := range params {
			texts = append(texts, u.scope.mangle(param.Name), syntax.Unparse(param.Annotation))
		}
		u.constant(texts)
		return FlagAnnotations
	}
	for _, param := range params {
		u.constant(u.scope.mangle(param.Name))
		u.annotation(param.Annotation)
	}
	u.emit(BuildTuple, 2*len(params))
	return FlagAnnotations
}

func (u *unit) annotation(value syntax.Expr) {
	if u.postponeAnnotations {
		u.constant(syntax.Unparse(value))
	} else {
		u.typeExpression(value)
	}
}

func (u *unit) classDef(n *syntax.ClassDef) {
	u.checkKeywords(n.Keywords)
	u.decorated(n, n.Name, n.Decorators, func() {
		u.generic(n, n.Name, n.TypeParams, 0, func(u *unit) {
			inner := u.nested(n, n.Name, firstLine(n, n.Decorators))
			inner.classBody(n)
			u.at(n).op(LoadBuildClass)
			u.makeFunction(inner)
			u.constant(n.Name)
			u.emit(BuildList, 2)
			u.extend(n, syntax.ListKind, n.Bases)
			if len(n.TypeParams) > 0 {
				u.variable(typeParamsVariable, load)
				u.applySupport("generic_base")
				u.emit(Call, 0)
				u.emit(ListAppend, 1)
			}
			u.callUnpacked(n, n.Keywords)
		})
	})
}

func (u *unit) classBody(n *syntax.ClassDef) {
	u.named(LoadName, "__name__")
	u.named(StoreName, "__module__")
	u.constant(u.code.QualName)
	u.named(StoreName, "__qualname__")
	if len(n.TypeParams) > 0 {
		u.variable(typeParamsVariable, load)
		u.named(StoreName, "__type_params__")
	}
	if cell := u.scope.providedCell(namespaceCell); cell != nil {
		u.op(LoadNamespace)
		u.emit(StoreCell, cell.slot)
	}
	u.namespaceBody(n.Body)

	if cell := u.scope.providedCell(classCell); cell != nil {
		u.emit(LoadClosure, cell.slot)
		u.emit(Copy, 1)
		u.named(StoreName, "__classcell__")
		u.op(Return)
	}
	u.returnNone()
}

// namespaceBody generates the statements of a module or a class.
func (u *unit) namespaceBody(body []syntax.Stmt) {
	if u.scope.annotates {
		u.op(SetupAnnotations)
	}
	if doc := docstring(body); doc != nil && (u.mode != Single || u.scope.kind == classScope) {
		u.constant(doc)
		u.named(StoreName, "__doc__")
	}
	u.statements(body)
}
