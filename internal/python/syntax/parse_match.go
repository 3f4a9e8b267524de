package syntax

// matchStatement returns nil, having read nothing, where `match` is an ordinary name.
func (p *parser) matchStatement() Stmt {
	start, node := p.tok, &Match{}
	header := func() {
		p.next()
		unambiguous := !p.atAny(lparen, lbracket, Plus, Minus, Star, Not)
		node.Subject = p.tupleOf(p.starNamedExpression)
		if !p.at(newline) || !unambiguous {
			p.expect(colon)
			if !p.at(newline) {
				p.failUnexpected()
			}
			p.seek(p.index - 1)
		}
	}
	if p.attempt(header) != nil {
		return nil
	}
	p.endHeader()
	p.beginIndented(start)
	for !p.accept(dedent) {
		node.Cases = append(node.Cases, p.caseClause())
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) caseClause() *Case {
	if !p.atSoftKeyword("case") {
		p.failUnexpected()
	}
	keyword := p.next()
	clause := &Case{Pattern: p.openPattern()}
	if p.accept(kwIf) {
		clause.Guard = p.namedExpression()
	}
	clause.Body = p.block(keyword)
	return clause
}

// openPattern reads one pattern, or several that form a sequence without brackets.
func (p *parser) openPattern() Pattern {
	start := p.tok
	first := p.itemPattern()
	if !p.at(comma) {
		if start.kind == Star {
			p.failUnexpected()
		}
		return first
	}
	items := []Pattern{first}
	for p.accept(comma) && startsExpression[p.tok.kind] {
		items = append(items, p.itemPattern())
	}
	return &SequencePattern{p.since(start), items}
}

func (p *parser) itemPattern() Pattern {
	start := p.tok
	if !p.accept(Star) {
		return p.pattern()
	}
	name := p.captureName()
	return &StarPattern{p.since(start), name}
}

func (p *parser) captureName() string {
	if name := p.identifier(); name != "_" {
		return name
	}
	return ""
}

func (p *parser) pattern() Pattern {
	start := p.tok
	pattern := p.closedPattern()
	if p.at(Pipe) {
		alternatives := []Pattern{pattern}
		for p.accept(Pipe) {
			alternatives = append(alternatives, p.closedPattern())
		}
		pattern = &OrPattern{p.since(start), alternatives}
	}
	if !p.accept(kwAs) {
		return pattern
	}
	name := p.boundName()
	return &CapturePattern{p.since(start), pattern, name}
}

func (p *parser) boundName() string {
	if p.atSoftKeyword("_") {
		p.fail(p.tok, "cannot use '_' as a target")
	}
	return p.identifier()
}

func (p *parser) closedPattern() Pattern {
	start := p.tok
	switch {
	case p.at(lparen) && p.peek() != rparen:
		p.next()
		pattern := p.openPattern()
		p.expect(rparen)
		return pattern
	case p.atAny(lparen, lbracket):
		var items []Pattern
		p.commaList(p.next().kind+1, func() { items = append(items, p.itemPattern()) })
		return &SequencePattern{p.since(start), items}
	case p.at(lbrace):
		return p.mappingPattern()
	case p.at(identifier) && p.peek() != dot && p.peek() != lparen:
		return &CapturePattern{Span: start.Span, Name: p.captureName()}
	}
	value := p.patternValue()
	if start.kind == identifier && p.at(lparen) {
		return p.classPattern(value)
	}
	return &ValuePattern{value.Pos(), value}
}

// patternValue reads a literal or a dotted name.
func (p *parser) patternValue() Expr {
	if p.atAny(Minus, number) {
		return p.patternNumber()
	}
	if !p.atAny(identifier, stringLiteral, fstringStart, kwNone, kwTrue, kwFalse) {
		p.failUnexpected()
	}
	start := p.tok
	value := p.atom()
	if _, formatted := value.(*FString); formatted {
		p.fail(value, "patterns may only match literals and attribute lookups")
	}
	for start.kind == identifier && p.accept(dot) {
		name := p.identifier()
		value = &Attribute{p.since(start), value, name}
	}
	return value
}

func (p *parser) patternNumber() Expr {
	start := p.tok
	negative := p.accept(Minus)
	first, firstImaginary := p.numberOperand()
	var value Expr = first
	if negative {
		value = &UnaryOp{p.since(start), Minus, value}
	}
	if !p.atAny(Plus, Minus) {
		return value
	}
	if firstImaginary {
		p.fail(first, "real number required in complex literal")
	}
	op := p.next().kind
	second, secondImaginary := p.numberOperand()
	if !secondImaginary {
		p.fail(second, "imaginary number required in complex literal")
	}
	return &BinOp{p.since(start), op, value, second}
}

func (p *parser) numberOperand() (literal *Constant, imaginary bool) {
	if !p.at(number) {
		p.failUnexpected()
	}
	literal = p.number()
	_, imaginary = literal.Value.(complex128)
	return literal, imaginary
}

func (p *parser) mappingPattern() Pattern {
	start, node := p.next(), &MappingPattern{}
	p.commaList(rbrace, func() {
		if node.Rest != "" || p.at(identifier) && p.peek() != dot {
			p.failUnexpected()
		}
		if p.accept(StarStar) {
			node.Rest = p.boundName()
			return
		}
		node.Keys = append(node.Keys, p.patternValue())
		p.expect(colon)
		node.Values = append(node.Values, p.pattern())
	})
	node.Span = p.since(start)
	return node
}

func (p *parser) classPattern(class Expr) Pattern {
	p.next()
	node := &ClassPattern{Class: class}
	p.commaList(rparen, func() {
		named := p.at(identifier) && p.peek() == assign
		if named {
			node.Names = append(node.Names, p.identifier())
			p.next()
		}
		arg := p.pattern()
		if !named && len(node.Names) > 0 {
			p.fail(arg, "positional patterns follow keyword patterns")
		}
		node.Args = append(node.Args, arg)
	})
	node.Span = p.since(class)
	return node
}
