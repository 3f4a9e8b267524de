package compile

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

func (u *unit) statements(body []syntax.Stmt) {
	for _, stmt := range body {
		if !u.at(stmt).simpleStatement(stmt) {
			u.compoundStatement(stmt)
		}
	}
}

func (u *unit) simpleStatement(stmt syntax.Stmt) bool {
	switch n := stmt.(type) {
	case *syntax.Pass, *syntax.Declare:
	case *syntax.ExprStmt:
		u.expressionStatement(n)
	case *syntax.Assign:
		u.assign(n)
	case *syntax.AugAssign:
		u.augmentedAssign(n)
	case *syntax.AnnAssign:
		u.annotatedAssign(n)
	case *syntax.Delete:
		for _, target := range n.Targets {
			u.target(target, remove)
		}
	case *syntax.Return:
		u.returnStatement(n)
	case *syntax.Break, *syntax.Continue:
		u.leaveLoop(n)
	case *syntax.Raise:
		u.emitWith(Raise, n, n.Exception, n.Cause)
	case *syntax.Assert:
		holds := &label{}
		u.jumpIf(n.Test, true, holds)
		u.emitWith(FailAssert, n.Test, n.Message)
		u.place(holds)
	case *syntax.Import:
		for _, alias := range n.Names {
			u.importModule(alias)
		}
	case *syntax.ImportFrom:
		u.importFrom(n)
	case *syntax.TypeAlias:
		u.typeAlias(n)
	default:
		return false
	}
	return true
}

func (u *unit) compoundStatement(stmt syntax.Stmt) {
	switch n := stmt.(type) {
	case *syntax.If:
		otherwise := func() { u.statements(n.Else) }
		u.branch(n.Test, func() { u.statements(n.Body) }, choose(len(n.Else) > 0, otherwise, nil))
	case *syntax.While:
		u.whileLoop(n)
	case *syntax.For:
		u.forLoop(n)
	case *syntax.With:
		u.requireAsync(n, n.Async, "with")
		u.with(n, n.Items)
	case *syntax.Try:
		u.try(n)
	case *syntax.Match:
		u.match(n)
	case *syntax.FunctionDef:
		u.functionDef(n)
	case *syntax.ClassDef:
		u.classDef(n)
	}
}

// emitWith pushes the operands that are present, and emits op with their count.
func (u *unit) emitWith(op Opcode, at syntax.Node, operands ...syntax.Expr) {
	count := prefixLength(operands, func(e syntax.Expr) bool { return e == nil })
	u.exprs(operands[:count]...)
	u.at(at).emit(op, count)
}

func (u *unit) expressionStatement(n *syntax.ExprStmt) {
	interactive := u.mode == Single && u.scope.kind == moduleScope
	if _, constant := n.Value.(*syntax.Constant); constant && !interactive {
		return
	}
	u.expr(n.Value)
	if u.at(n); interactive {
		u.applySupport("display")
		u.emit(Call, 0)
	}
	u.op(Pop)
}

func (u *unit) assign(n *syntax.Assign) {
	u.expr(n.Value)
	for i, target := range n.Targets {
		if i < len(n.Targets)-1 {
			u.emit(Copy, 1)
		}
		u.target(target, store)
	}
}

func (u *unit) augmentedAssign(n *syntax.AugAssign) {
	update := func() {
		u.expr(n.Value)
		u.at(n).emit(InPlace, binaryOp(n.Op))
	}
	switch t := n.Target.(type) {
	case *syntax.Attribute:
		u.expr(t.Value)
		u.emit(Copy, 1)
		u.attribute(LoadAttr, t)
		update()
		u.emit(Swap, 2)
		u.attribute(StoreAttr, t)
	case *syntax.Subscript:
		u.exprs(t.Value, t.Index)
		u.at(t).emit(Copy, 2)
		u.emit(Copy, 2)
		u.op(LoadItem)
		update()
		u.at(t).emit(Swap, 3)
		u.emit(Swap, 2)
		u.op(StoreItem)
	default:
		u.target(t, load)
		update()
		u.target(t, store)
	}
}

func (u *unit) annotatedAssign(n *syntax.AnnAssign) {
	if n.Value != nil {
		u.expr(n.Value)
		u.target(n.Target, store)
	} else {
		syntax.Visitor(func(operand syntax.Node) {
			u.expr(operand)
			u.op(Pop)
		}).Children(n.Target)
	}
	if !u.scope.hasNamespace() {
		return
	}
	u.annotation(n.Annotation)
	if name, ok := n.Target.(*syntax.Name); ok && n.Simple {
		u.at(n).named(LoadName, "__annotations__")
		u.constant(u.scope.mangle(name.ID))
		u.op(StoreItem)
	} else {
		u.op(Pop)
	}
}

func (u *unit) importModule(alias *syntax.Alias) {
	u.constant(int64(0), nil)
	u.named(ImportName, u.scope.mangle(alias.Name))
	if alias.As != "" {
		for _, part := range strings.Split(alias.Name, ".")[1:] {
			u.named(ImportFrom, part)
			u.emit(Swap, 2)
			u.op(Pop)
		}
	}
	u.variable(importedName(alias), store)
}

func (u *unit) importFrom(n *syntax.ImportFrom) {
	if isFutureImport(n) && !slices.Contains(u.futureImports, syntax.Stmt(n)) {
		u.fail(n, "from __future__ imports must occur at the beginning of the file")
	}
	names := make(Tuple, len(n.Names))
	for i, alias := range n.Names {
		names[i] = alias.Name
	}
	u.constant(int64(n.Level), names)
	u.named(ImportName, u.scope.mangle(n.Module))
	if n.Names[0].Name == "*" {
		u.op(ImportStar)
		return
	}
	for _, alias := range n.Names {
		u.named(ImportFrom, u.scope.mangle(alias.Name))
		u.variable(importedName(alias), store)
	}
	u.op(Pop)
}
