package syntax

import "strings"

// simpleStatements reads one line of statements, and appends them to body.
func (p *parser) simpleStatements(body []Stmt) []Stmt {
	body = append(body, p.simpleStatement())
	for p.accept(semicolon) && !p.at(newline) {
		body = append(body, p.simpleStatement())
	}
	p.expect(newline)
	return body
}

func (p *parser) simpleStatement() Stmt {
	switch p.tok.kind {
	case kwPass:
		return &Pass{p.next().Span}
	case kwBreak:
		return &Break{p.next().Span}
	case kwContinue:
		return &Continue{p.next().Span}
	case kwReturn:
		return p.returnStatement()
	case kwRaise:
		return p.raiseStatement()
	case kwAssert:
		start := p.next()
		test, message := p.expression(), p.expressionAfter(comma)
		return &Assert{p.since(start), test, message}
	case kwDel:
		return p.deleteStatement()
	case kwGlobal, kwNonlocal:
		return p.declaration()
	case kwImport:
		return p.importStatement()
	case kwFrom:
		return p.importFrom()
	}
	if p.atSoftKeyword("type") && p.peek() == identifier {
		return p.typeAlias()
	}
	return p.expressionStatement()
}

func (p *parser) returnStatement() Stmt {
	start := p.next()
	var value Expr
	if startsExpression[p.tok.kind] {
		value = p.expressions()
	}
	return &Return{p.since(start), value}
}

func (p *parser) raiseStatement() Stmt {
	start := p.next()
	node := &Raise{Exception: p.optionalExpression()}
	if node.Exception != nil {
		node.Cause = p.expressionAfter(kwFrom)
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) deleteStatement() Stmt {
	start := p.next()
	target := p.tupleOf(p.starExpression)
	p.checkTarget(target, "delete")
	return &Delete{p.since(start), []Expr{target}}
}

func (p *parser) declaration() Stmt {
	start := p.next()
	names := []string{p.identifier()}
	for p.accept(comma) {
		names = append(names, p.identifier())
	}
	return &Declare{p.since(start), names, start.kind == kwNonlocal}
}

func (p *parser) typeAlias() Stmt {
	start := p.next()
	name, params := p.identifier(), p.typeParameters()
	p.expect(assign)
	value := p.expression()
	return &TypeAlias{p.since(start), name, params, value}
}

func (p *parser) expressionStatement() Stmt {
	start := p.tok
	first := p.expressions()
	switch kind := p.tok.kind; {
	case kind == assign:
		return p.assignment(start, first)
	case kind == colon:
		return p.annotatedAssignment(start, first)
	case plusAssign <= kind && kind <= caretAssign:
		if !isSingleTarget(first) {
			p.fail(first, "'%s' is an illegal expression for augmented assignment", describe(first))
		}
		p.next()
		value := p.expressions()
		return &AugAssign{p.since(start), kind - plusAssign + Plus, first, value}
	}
	return &ExprStmt{p.since(start), first}
}

func (p *parser) assignment(start *lexeme, value Expr) Stmt {
	var targets []Expr
	for p.at(assign) {
		if invalid := invalidTarget(value, true); invalid != nil && len(targets) == 0 {
			p.hintComparison(invalid)
		}
		p.checkTarget(value, "assign to")
		targets = append(targets, value)
		p.next()
		value = p.expressions()
	}
	return &Assign{p.since(start), targets, value}
}

func (p *parser) annotatedAssignment(start *lexeme, target Expr) Stmt {
	if !isSingleTarget(target) && !startsExpression[p.peek()] {
		p.failUnexpected()
	}
	node := &AnnAssign{Target: target, Annotation: p.expressionAfter(colon)}
	if !isSingleTarget(target) {
		if what := describe(target); what == "tuple" || what == "list" {
			p.fail(target, "only single target (not %s) can be annotated", what)
		}
		p.fail(target, "illegal target for annotation")
	}
	if p.accept(assign) {
		node.Value = p.expressions()
	}
	name, isName := target.(*Name)
	node.Span, node.Simple = p.since(start), isName && !name.parenthesized
	return node
}

func (p *parser) importStatement() Stmt {
	start := p.next()
	if p.at(newline) {
		p.fail(p.tok, "Expected one or more names after 'import'")
	}
	names := []*Alias{p.alias(p.dottedName)}
	for p.accept(comma) {
		names = append(names, p.alias(p.dottedName))
	}
	if p.accept(kwFrom) {
		p.dottedName()
		p.fail(p.since(start), "Did you mean to use 'from ... import ...' instead?")
	}
	return &Import{p.since(start), names}
}

func (p *parser) importFrom() Stmt {
	start := p.next()
	node := &ImportFrom{}
	for p.atAny(dot, ellipsis) {
		node.Level += len(p.next().kind.String())
	}
	if node.Level == 0 || !p.at(kwImport) {
		node.Module = p.dottedName()
	}
	p.expect(kwImport)

	add := func() { node.Names = append(node.Names, p.alias(p.identifier)) }
	switch {
	case p.at(newline):
		p.fail(p.tok, "Expected one or more names after 'import'")
	case p.at(Star):
		node.Names = []*Alias{{Span: p.next().Span, Name: "*"}}
	case p.at(lparen) && p.peek() != rparen:
		p.next()
		p.commaList(rparen, add)
	default:
		for add(); p.accept(comma); add() {
			if p.at(newline) {
				p.fail(p.tok, "trailing comma not allowed without surrounding parentheses")
			}
		}
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) alias(name func() string) *Alias {
	start := p.tok
	alias := &Alias{Name: name()}
	if p.accept(kwAs) {
		alias.As = p.identifier()
	}
	alias.Span = p.since(start)
	return alias
}

func (p *parser) dottedName() string {
	parts := []string{p.identifier()}
	for p.accept(dot) {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}
