package syntax

// How tightly each kind of expression binds.
const (
	precTuple = iota + 1
	precTest  // a conditional or a lambda
	precOr
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precTerm
	precFactor
	precPower
	precAwait
	precAtom
)

var binaryPrecedence = [numTokens]int{
	Pipe: precBitOr, Caret: precBitXor, Ampersand: precBitAnd, LeftShift: precShift, RightShift: precShift,
	Plus: precSum, Minus: precSum, Star: precTerm, At: precTerm, Slash: precTerm, SlashSlash: precTerm,
	Percent: precTerm, StarStar: precPower,
}

var startsExpression = [numTokens]bool{
	identifier: true, number: true, stringLiteral: true, fstringStart: true, lparen: true, lbracket: true,
	lbrace: true, ellipsis: true, Tilde: true, Plus: true, Minus: true, Star: true, Not: true, kwFalse: true,
	kwNone: true, kwTrue: true, kwAwait: true, kwLambda: true,
}

// tupleOf reads one item, or several that form a tuple without parentheses.
func (p *parser) tupleOf(item func() Expr) Expr {
	start := p.tok
	first := item()
	if !p.at(comma) {
		return first
	}
	items := []Expr{first}
	for p.accept(comma) && startsExpression[p.tok.kind] {
		items = append(items, item())
	}
	return &Sequence{p.since(start), TupleKind, items}
}

// expressions reads what may stand on the right of an assignment.
func (p *parser) expressions() Expr {
	if p.at(kwYield) {
		return p.yield()
	}
	return p.tupleOf(p.starExpression)
}

func (p *parser) yield() Expr {
	start := p.next()
	node := &Yield{From: p.accept(kwFrom)}
	if node.From {
		node.Value = p.expression()
	} else if startsExpression[p.tok.kind] {
		node.Value = p.tupleOf(p.starExpression)
	}
	node.Span = p.since(start)
	return node
}

// starredOr reads *operand where there is a star, and plain elsewhere.
func (p *parser) starredOr(operand, plain func() Expr) Expr {
	if !p.at(Star) {
		return plain()
	}
	start := p.next()
	value := operand()
	return &Starred{p.since(start), value}
}

func (p *parser) starExpression() Expr { return p.starredOr(p.bitwiseOr, p.expression) }

func (p *parser) starNamedExpression() Expr { return p.starredOr(p.bitwiseOr, p.namedExpression) }

// namedExpression reads an expression in a place where = can only be a mistake.
func (p *parser) namedExpression() Expr {
	value := p.walrusExpression()
	if p.at(assign) {
		p.hintComparison(value)
	}
	return value
}

func (p *parser) walrusExpression() Expr {
	target := p.expression()
	if !p.at(walrus) {
		return target
	}
	name, ok := target.(*Name)
	if !ok || name.parenthesized {
		p.fail(target, "cannot use assignment expressions with %s", describe(target))
	}
	p.next()
	value := p.expression()
	return &NamedExpr{p.since(name), name, value}
}

func (p *parser) expression() Expr {
	p.descend()
	var value Expr
	if p.at(kwLambda) {
		value = p.lambda()
	} else {
		value = p.conditional()
	}
	p.depth--
	return value
}

func (p *parser) lambda() Expr {
	start := p.next()
	params := p.parameters(colon)
	if p.at(fstringText) {
		p.fail(p.since(start), "f-string: lambda expressions are not allowed without parentheses")
	}
	body := p.expression()
	return &Lambda{p.since(start), params, body}
}

func (p *parser) conditional() Expr {
	start := p.index
	body := p.disjunction()
	if !p.accept(kwIf) {
		if startsExpression[p.tok.kind] {
			p.hintAdjacent(start, body)
		}
		return body
	}
	test := p.disjunction()
	if !p.atAny(kwElse, colon) {
		p.fail(p.since(body), "expected 'else' after 'if' expression")
	}
	p.expect(kwElse)
	otherwise := p.expression()
	return &IfExp{p.since(&p.tokens[start]), test, body, otherwise}
}

func (p *parser) disjunction() Expr { return p.boolOp(Or, p.conjunction) }

func (p *parser) conjunction() Expr { return p.boolOp(And, p.inversion) }

func (p *parser) boolOp(op Token, operand func() Expr) Expr {
	start := p.tok
	first := operand()
	if !p.at(op) {
		return first
	}
	values := []Expr{first}
	for p.accept(op) {
		values = append(values, operand())
	}
	return &BoolOp{p.since(start), op, values}
}

func (p *parser) inversion() Expr {
	if p.at(Not) {
		return p.unary(p.inversion)
	}
	start := p.tok
	first := p.bitwiseOr()
	op := p.comparisonOperator()
	if op == illegal {
		return first
	}
	chain := &Compare{Operands: append(make([]Expr, 0, 2), first)}
	for ; op != illegal; op = p.comparisonOperator() {
		chain.Ops = append(chain.Ops, op)
		chain.Operands = append(chain.Operands, p.bitwiseOr())
	}
	chain.Span = p.since(start)
	return chain
}

func (p *parser) comparisonOperator() Token {
	switch kind := p.tok.kind; {
	case kind == Not && p.peek() == In:
		p.seek(p.index + 2)
		return NotIn
	case kind == Is && p.peek() == Not:
		p.seek(p.index + 2)
		return IsNot
	case Less <= kind && kind <= Is:
		return p.next().kind
	}
	return illegal
}

func (p *parser) unary(operand func() Expr) Expr {
	p.descend()
	op := p.next()
	value := operand()
	p.depth--
	return &UnaryOp{p.since(op), op.kind, value}
}

func (p *parser) bitwiseOr() Expr { return p.binary(precBitOr) }

// binary reads the left-associative operators that bind at least as tightly as lowest.
func (p *parser) binary(lowest int) Expr {
	start := p.tok
	left := p.factor()
	for binaryPrecedence[p.tok.kind] >= lowest {
		op := p.next().kind
		right := p.binary(binaryPrecedence[op] + 1)
		left = &BinOp{p.since(start), op, left, right}
	}
	return left
}

func (p *parser) factor() Expr {
	start := p.tok
	if p.at(Plus) || p.at(Minus) || p.at(Tilde) {
		return p.unary(p.factor)
	}
	awaited := p.accept(kwAwait)
	base := p.primary()
	if awaited {
		base = &Await{p.since(start), base}
	}
	if !p.accept(StarStar) {
		return base
	}
	p.descend()
	exponent := p.factor()
	p.depth--
	return &BinOp{p.since(start), StarStar, base, exponent}
}

func (p *parser) primary() Expr {
	start := p.tok
	value := p.atom()
	for {
		switch {
		case p.accept(dot):
			name := p.identifier()
			value = &Attribute{p.since(start), value, name}
		case p.at(lparen):
			call := p.arguments()
			call.Span, call.Func = p.since(start), value
			value = call
		case p.accept(lbracket):
			index := p.subscript()
			value = &Subscript{p.since(start), value, index}
		default:
			return value
		}
	}
}

// subscript reads what follows the opening bracket of a subscript.
func (p *parser) subscript() Expr {
	start := p.tok
	item := p.starredOr(p.expression, p.slice)
	if _, starred := item.(*Starred); starred || p.at(comma) {
		items := []Expr{item}
		for p.accept(comma) && !p.at(rbracket) {
			items = append(items, p.starredOr(p.expression, p.slice))
		}
		item = &Sequence{p.since(start), TupleKind, items}
	}
	p.expect(rbracket)
	return item
}

func (p *parser) slice() Expr {
	start := p.tok
	var lower, step Expr
	if !p.at(colon) {
		if lower = p.namedExpression(); !p.at(colon) {
			return lower
		}
	}
	p.next()
	upper := p.optionalExpression()
	if p.accept(colon) {
		step = p.optionalExpression()
	}
	return &Slice{p.since(start), lower, upper, step}
}

func (p *parser) optionalExpression() Expr {
	if !startsExpression[p.tok.kind] {
		return nil
	}
	return p.expression()
}

// expressionAfter reads an expression if the given token comes first.
func (p *parser) expressionAfter(kind Token) Expr {
	if !p.accept(kind) {
		return nil
	}
	return p.expression()
}
