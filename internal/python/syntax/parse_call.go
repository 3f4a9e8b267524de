package syntax

import "slices"

// arguments reads a parenthesized argument list into a Call that has no Func yet.
func (p *parser) arguments() *Call {
	open := p.next()
	call := &Call{}
	misplaced := ""
	p.commaList(rparen, func() {
		if p.at(StarStar) || p.at(identifier) && p.peek() == assign {
			p.keywordArgument(call)
			return
		}
		value := p.positionalArgument(open, call)
		if len(call.Keywords) > 0 && misplaced == "" {
			misplaced = p.orderMistake(call, value)
		}
		call.Args = append(call.Args, value)
	})
	if misplaced != "" {
		p.fail(&p.tokens[p.index-1], "%s", misplaced)
	}
	return call
}

func (p *parser) keywordArgument(call *Call) {
	start := p.tok
	name := ""
	if !p.accept(StarStar) {
		name = p.identifier()
		if p.next(); p.at(comma) || p.at(rparen) {
			p.fail(p.since(start), "expected argument value expression")
		}
	}
	value := p.expression()
	call.Keywords = append(call.Keywords, &Keyword{p.since(start), name, value})
}

func (p *parser) positionalArgument(open *lexeme, call *Call) Expr {
	value := p.starredOr(p.expression, p.walrusExpression)
	if p.at(assign) {
		if what := describe(value); what == "True" || what == "False" || what == "None" {
			p.fail(value.Pos().through(p.tok.Span), "cannot assign to %s", what)
		}
		p.fail(value.Pos().through(p.tok.Span), `expression cannot contain assignment, perhaps you meant "=="?`)
	}
	if !p.atComprehension() {
		return value
	}
	generator := p.comprehension(GeneratorKind, nil, value)
	if len(call.Args)+len(call.Keywords) > 0 || p.at(comma) {
		p.fail(generator, "Generator expression must be parenthesized")
	}
	generator.Span = open.through(p.tok.Span)
	return generator
}

// orderMistake says what is wrong, if anything, with a positional argument that follows keywords.
func (p *parser) orderMistake(call *Call, value Expr) string {
	_, starred := value.(*Starred)
	unpacked := slices.ContainsFunc(call.Keywords, func(k *Keyword) bool { return k.Name == "" })
	switch {
	case starred && unpacked:
		return "iterable argument unpacking follows keyword argument unpacking"
	case starred:
		return ""
	case unpacked:
		return "positional argument follows keyword argument unpacking"
	}
	return "positional argument follows keyword argument"
}

// parameters reads a parameter list and its closer: a parenthesis for def, a colon for lambda.
func (p *parser) parameters(closer Token) *Params {
	params := &Params{}
	var star *lexeme
	p.commaList(closer, func() {
		switch {
		case params.VarKeywords != nil:
			p.fail(p.tok, "arguments cannot follow var-keyword argument")
		case p.at(Slash):
			p.endPositionalOnly(params, star != nil)
		case p.accept(StarStar):
			params.VarKeywords = p.variadicParameter(closer, "var-keyword")
		case p.at(Star) && star != nil:
			p.fail(p.tok, "* argument may appear only once")
		case p.at(Star):
			if star = p.next(); p.at(identifier) {
				params.VarArgs = p.variadicParameter(closer, "var-positional")
			}
		case star != nil:
			params.KeywordOnly = append(params.KeywordOnly, p.defaultedParameter(closer))
		default:
			p.positionalParameter(params, closer)
		}
	})
	if star != nil && params.VarArgs == nil && len(params.KeywordOnly) == 0 {
		p.fail(star, "named arguments must follow bare *")
	}
	return params
}

func (p *parser) endPositionalOnly(params *Params, afterStar bool) {
	switch slash := p.next(); {
	case afterStar:
		p.fail(slash, "/ must be ahead of *")
	case params.PosOnlyCount > 0:
		p.fail(slash, "/ may appear only once")
	case len(params.Positional) == 0:
		p.fail(slash, "at least one argument must precede /")
	}
	params.PosOnlyCount = len(params.Positional)
}

func (p *parser) positionalParameter(params *Params, closer Token) {
	param := p.defaultedParameter(closer)
	if n := len(params.Positional); n > 0 && param.Default == nil && params.Positional[n-1].Default != nil {
		p.fail(param, "parameter without a default follows parameter with a default")
	}
	params.Positional = append(params.Positional, param)
}

func (p *parser) parameter(closer Token, annotation func() Expr) *Param {
	start := p.tok
	param := &Param{Name: p.identifier()}
	if closer != colon && p.accept(colon) {
		param.Annotation = annotation()
	}
	param.Span = p.since(start)
	return param
}

func (p *parser) defaultedParameter(closer Token) *Param {
	param := p.parameter(closer, p.expression)
	if p.at(assign) && (p.peek() == comma || p.peek() == rparen) {
		p.fail(p.tok, "expected default value expression")
	}
	param.Default = p.expressionAfter(assign)
	return param
}

func (p *parser) variadicParameter(closer Token, kind string) *Param {
	param := p.parameter(closer, p.starExpression)
	if p.at(assign) {
		p.fail(p.tok, "%s argument cannot have default value", kind)
	}
	return param
}

// All returns the parameters in the order of a frame's slots: the variadic ones come last.
func (ps *Params) All() []*Param {
	all := make([]*Param, 0, len(ps.Positional)+len(ps.KeywordOnly)+2)
	all = append(append(all, ps.Positional...), ps.KeywordOnly...)
	for _, variadic := range [...]*Param{ps.VarArgs, ps.VarKeywords} {
		if variadic != nil {
			all = append(all, variadic)
		}
	}
	return all
}

func (p *parser) typeParameters() (params []*TypeParam) {
	if !p.accept(lbracket) {
		return nil
	}
	if p.at(rbracket) {
		p.fail(p.tok, "Type parameter list cannot be empty")
	}
	p.commaList(rbracket, func() { params = append(params, p.typeParameter()) })
	return params
}

func (p *parser) typeParameter() *TypeParam {
	start := p.tok
	param := &TypeParam{}
	if p.atAny(Star, StarStar) {
		param.Stars = len(p.next().kind.String())
	}
	param.Name = p.identifier()
	if p.at(colon) && param.Stars > 0 {
		p.fail(p.tok, "cannot use bound with %s", [...]string{1: "TypeVarTuple", 2: "ParamSpec"}[param.Stars])
	}
	param.Bound = p.expressionAfter(colon)
	if param.Stars != 1 {
		param.Default = p.expressionAfter(assign)
	} else if p.accept(assign) {
		param.Default = p.starExpression()
	}
	param.Span = p.since(start)
	return param
}
