package syntax

// statement reads a compound statement or a line of simple ones, and appends to body.
func (p *parser) statement(body []Stmt) []Stmt {
	if compound := p.compoundStatement(); compound != nil {
		return append(body, compound)
	}
	return p.simpleStatements(body)
}

func (p *parser) compoundStatement() Stmt {
	start := p.tok
	if p.at(kwAsync) {
		if p.next(); !p.atAny(kwFor, kwWith, kwDef) {
			p.failUnexpected()
		}
	}
	switch p.tok.kind {
	case kwIf:
		return p.ifStatement()
	case kwWhile:
		p.next()
		test, body, otherwise := p.namedExpression(), p.block(start), p.optionalBlock(kwElse)
		return &While{p.since(start), test, body, otherwise}
	case kwFor:
		return p.forStatement(start)
	case kwWith:
		return p.withStatement(start)
	case kwTry:
		return p.tryStatement()
	case kwDef:
		return p.functionDef(start, nil)
	case kwClass:
		return p.classDef(nil)
	case At:
		return p.decorated()
	}
	if p.atSoftKeyword("match") && startsExpression[p.peek()] {
		return p.matchStatement()
	}
	return nil
}

// block reads the colon and the body of the clause that the keyword opens.
func (p *parser) block(keyword *lexeme) (body []Stmt) {
	p.endHeader()
	if !p.at(newline) {
		return p.simpleStatements(nil)
	}
	p.beginIndented(keyword)
	for !p.accept(dedent) {
		body = p.statement(body)
	}
	return body
}

func (p *parser) endHeader() {
	if p.at(newline) {
		p.require(colon)
	}
	p.expect(colon)
}

func (p *parser) beginIndented(keyword *lexeme) {
	p.expect(newline)
	if p.accept(indent) {
		return
	}
	what := "'" + p.text(keyword) + "' statement"
	switch keyword.kind {
	case kwDef:
		what = "function definition"
	case kwClass:
		what = "class definition"
	}
	err := p.ErrorAt(p.tok.Span, "expected an indented block after %s on line %d", what, keyword.Line)
	panic(err.as(IndentationError))
}

// optionalBlock reads a clause that is only a keyword and a body.
func (p *parser) optionalBlock(kind Token) []Stmt {
	if !p.at(kind) {
		return nil
	}
	keyword := p.next()
	if !p.at(colon) {
		p.require(colon)
	}
	return p.block(keyword)
}

func (p *parser) ifStatement() Stmt {
	start := p.next()
	node := &If{Test: p.namedExpression(), Body: p.block(start)}
	if p.at(kwElif) {
		p.descend()
		node.Else = []Stmt{p.ifStatement()}
		p.depth--
	} else {
		node.Else = p.optionalBlock(kwElse)
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) forStatement(start *lexeme) Stmt {
	keyword := p.next()
	node := &For{Async: start.kind == kwAsync, Target: p.loopTarget()}
	p.expect(In)
	node.Iter = p.tupleOf(p.starExpression)
	node.Body, node.Else = p.block(keyword), p.optionalBlock(kwElse)
	node.Span = p.since(start)
	return node
}

func (p *parser) withStatement(start *lexeme) Stmt {
	keyword := p.next()
	node := &With{Async: start.kind == kwAsync}
	add := func() { node.Items = append(node.Items, p.withItem()) }
	parenthesized := func() {
		p.next()
		p.commaList(rparen, add)
		if len(node.Items) == 0 || !p.atAny(colon, newline) {
			p.failUnexpected()
		}
	}
	if !p.at(lparen) || p.attempt(parenthesized) != nil {
		node.Items = nil
		for add(); p.accept(comma); {
			add()
		}
	}
	node.Body = p.block(keyword)
	node.Span = p.since(start)
	return node
}

func (p *parser) withItem() WithItem {
	item := WithItem{Manager: p.expression()}
	if p.accept(kwAs) {
		item.Target = p.target()
		p.checkTarget(item.Target, "assign to")
	}
	return item
}

func (p *parser) tryStatement() Stmt {
	start := p.tok
	node := &Try{Body: p.optionalBlock(kwTry)}
	if !p.atAny(kwExcept, kwFinally) {
		p.fail(p.tok, "expected 'except' or 'finally' block")
	}
	node.Star = p.peek() == Star
	for p.at(kwExcept) {
		node.Handlers = append(node.Handlers, p.exceptClause(node.Star))
	}
	node.Else, node.Finally = p.optionalBlock(kwElse), p.optionalBlock(kwFinally)
	node.Span = p.since(start)
	return node
}

func (p *parser) exceptClause(star bool) *Except {
	start := p.next()
	if p.accept(Star) != star {
		p.fail(p.since(start), "cannot have both 'except' and 'except*' on the same 'try'")
	}
	clause := &Except{Type: p.optionalExpression()}
	switch {
	case clause.Type == nil && star:
		p.fail(p.tok, "expected one or more exception types")
	case clause.Type == nil:
	case p.accept(comma):
		p.tupleOf(p.expression)
		p.fail(p.since(clause.Type), "multiple exception types must be parenthesized")
	case p.accept(kwAs):
		clause.Name = p.identifier()
	}
	clause.Body = p.block(start)
	clause.Span = p.since(start)
	return clause
}

func (p *parser) decorated() Stmt {
	var decorators []Expr
	for p.accept(At) {
		decorators = append(decorators, p.namedExpression())
		p.expect(newline)
	}
	if p.at(kwClass) {
		return p.classDef(decorators)
	}
	start := p.tok
	p.accept(kwAsync)
	return p.functionDef(start, decorators)
}

func (p *parser) functionDef(start *lexeme, decorators []Expr) Stmt {
	keyword := p.expect(kwDef)
	node := &FunctionDef{Decorators: decorators, Async: start.kind == kwAsync}
	node.Name, node.TypeParams = p.identifier(), p.typeParameters()
	p.require(lparen)
	node.Params, node.Returns = p.parameters(rparen), p.expressionAfter(arrow)
	if !p.at(colon) {
		p.require(colon)
	}
	node.Body = p.block(keyword)
	node.Span = p.since(start)
	return node
}

func (p *parser) classDef(decorators []Expr) Stmt {
	start := p.next()
	node := &ClassDef{Decorators: decorators, Name: p.identifier(), TypeParams: p.typeParameters()}
	if p.at(lparen) {
		call := p.arguments()
		node.Bases, node.Keywords = call.Args, call.Keywords
	}
	node.Body = p.block(start)
	node.Span = p.since(start)
	return node
}
