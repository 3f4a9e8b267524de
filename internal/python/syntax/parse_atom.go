package syntax

func (p *parser) atom() Expr {
	switch p.tok.kind {
	case identifier:
		t := p.tok
		return &Name{Span: t.Span, ID: p.identifier()}
	case number:
		return p.number()
	case stringLiteral, fstringStart:
		return p.strings()
	case kwNone:
		return &Constant{p.next().Span, nil}
	case kwTrue, kwFalse:
		t := p.next()
		return &Constant{t.Span, t.kind == kwTrue}
	case ellipsis:
		return &Constant{p.next().Span, Ellipsis{}}
	case lparen:
		return p.parenthesized()
	case lbracket:
		start := p.next()
		if p.accept(rbracket) {
			return &Sequence{p.since(start), ListKind, nil}
		}
		return p.display(start, ListKind, p.starNamedExpression())
	case lbrace:
		return p.braced()
	}
	p.failUnexpected()
	return nil
}

func (p *parser) parenthesized() Expr {
	start := p.next()
	if p.accept(rparen) {
		return &Sequence{p.since(start), TupleKind, nil}
	}
	if p.at(kwYield) {
		value := p.yield()
		p.expect(rparen)
		return value
	}
	first := p.starNamedExpression()
	if !p.accept(rparen) {
		return p.display(start, TupleKind, first)
	}
	switch first := first.(type) {
	case *Starred:
		p.fail(first, "cannot use starred expression here")
	case *Name:
		first.parenthesized = true
	}
	return first
}

func (p *parser) atComprehension() bool { return p.at(kwFor) || p.at(kwAsync) && p.peek() == kwFor }

// display reads the rest of a tuple, list, set or comprehension that starts with the bracket open.
func (p *parser) display(open *lexeme, kind Collection, first Expr) Expr {
	closer := open.kind + 1
	if p.atComprehension() {
		if kind == TupleKind {
			kind = GeneratorKind
		}
		return p.closedComprehension(open, kind, nil, first)
	}
	items := []Expr{first}
	for p.accept(comma) && !p.at(closer) {
		items = append(items, p.starNamedExpression())
	}
	if p.atComprehension() && kind != TupleKind {
		p.fail(p.since(first), "did you forget parentheses around the comprehension target?")
	}
	p.expect(closer)
	return &Sequence{p.since(open), kind, items}
}

func (p *parser) braced() Expr {
	start := p.next()
	dict := &Dict{}
	if !p.at(rbrace) && !p.at(StarStar) {
		first := p.starNamedExpression()
		if _, starred := first.(*Starred); starred || !p.at(colon) {
			return p.display(start, SetKind, first)
		}
		p.dictValue(dict, first)
		if p.atComprehension() {
			return p.closedComprehension(start, DictKind, first, dict.Values[0])
		}
		if !p.at(rbrace) {
			p.expect(comma)
		}
	}
	p.commaList(rbrace, func() { p.dictItem(dict) })
	dict.Span = p.since(start)
	return dict
}

func (p *parser) dictItem(dict *Dict) {
	start := p.tok
	if !p.accept(StarStar) {
		p.dictValue(dict, p.expression())
		return
	}
	dict.Keys, dict.Values = append(dict.Keys, nil), append(dict.Values, p.bitwiseOr())
	if p.atComprehension() {
		p.fail(start, "dict unpacking cannot be used in dict comprehension")
	}
}

func (p *parser) dictValue(dict *Dict, key Expr) {
	separator := p.tok
	if !p.accept(colon) {
		end := key.Pos()
		p.fail(Span{end.EndLine, end.EndCol - 1, end.EndLine, end.EndCol}, "':' expected after dictionary key")
	}
	if p.atAny(rbrace, comma) {
		p.fail(separator, "expression expected after dictionary key and ':'")
	}
	if p.at(Star) {
		p.fail(p.starExpression(), "cannot use a starred expression in a dictionary value")
	}
	dict.Keys, dict.Values = append(dict.Keys, key), append(dict.Values, p.expression())
}

func (p *parser) closedComprehension(open *lexeme, kind Collection, key, value Expr) Expr {
	node := p.comprehension(kind, key, value)
	p.expect(open.kind + 1)
	node.Span = p.since(open)
	return node
}

func (p *parser) comprehension(kind Collection, key, value Expr) *Comprehension {
	if _, starred := value.(*Starred); starred {
		p.fail(value, "iterable unpacking cannot be used in comprehension")
	}
	node := &Comprehension{Kind: kind, Key: key, Value: value}
	for p.atComprehension() {
		clause := &Clause{Async: p.accept(kwAsync)}
		p.next()
		clause.Target = p.loopTarget()
		if !p.accept(In) {
			p.fail(p.tok, "'in' expected after for-loop variables")
		}
		clause.Iter = p.disjunction()
		for p.accept(kwIf) {
			clause.Ifs = append(clause.Ifs, p.disjunction())
		}
		node.Clauses = append(node.Clauses, clause)
	}
	node.Span = p.since(value)
	return node
}

// target reads something to assign to, and stops short of `in`.
func (p *parser) target() Expr { return p.starredOr(p.bitwiseOr, p.bitwiseOr) }

func (p *parser) loopTarget() Expr {
	target := p.tupleOf(p.target)
	p.checkTarget(target, "assign to")
	return target
}
