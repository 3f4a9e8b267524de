package syntax

// This file words the errors for common mistakes.

// describe names the kind of an expression, as error messages do.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Constant:
		return describeConstant(e.Value)
	case *Name:
		return "name"
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *NamedExpr:
		return "named expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *Sequence:
		return [...]string{TupleKind: "tuple", ListKind: "list", SetKind: "set display"}[e.Kind]
	case *Dict:
		return "dict literal"
	case *Comprehension:
		return e.Describe()
	case *Await:
		return "await expression"
	case *Yield:
		return "yield expression"
	case *FString:
		return "f-string expression"
	}
	return "expression"
}

// Describe names the kind of the comprehension, as error messages do.
func (c *Comprehension) Describe() string {
	return [...]string{
		ListKind: "list comprehension", SetKind: "set comprehension",
		DictKind: "dict comprehension", GeneratorKind: "generator expression",
	}[c.Kind]
}

func describeConstant(value any) string {
	switch value {
	case nil:
		return "None"
	case true:
		return "True"
	case false:
		return "False"
	case Ellipsis{}:
		return "ellipsis"
	}
	return "literal"
}

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

// invalidTarget returns the first part of a target that cannot be bound, or nil.
func invalidTarget(target Expr, allowStar bool) Expr {
	if starred, ok := target.(*Starred); ok && allowStar {
		return invalidTarget(starred.Value, allowStar)
	}
	if sequence, ok := target.(*Sequence); ok && sequence.Kind != SetKind {
		for _, item := range sequence.Items {
			if invalid := invalidTarget(item, allowStar); invalid != nil {
				return invalid
			}
		}
		return nil
	}
	if isSingleTarget(target) {
		return nil
	}
	return target
}

// checkTarget fails unless one can "assign to" or "delete" the target, as the verb says.
func (p *parser) checkTarget(target Expr, verb string) {
	if invalid := invalidTarget(target, verb != "delete"); invalid != nil {
		p.fail(invalid, "cannot %s %s", verb, describe(invalid))
	}
}

// hintComparison fails if the = after left reads like a mistyped ==.
func (p *parser) hintComparison(left Expr) {
	what := describe(left)
	switch what {
	case "tuple", "list", "generator expression", "True", "False", "None", "comparison", "lambda",
		"conditional expression", "starred":
		return
	}
	index := p.index
	p.next()
	right := p.probe(p.bitwiseOr)
	chained := p.atAny(assign, walrus)
	p.seek(index)
	if right == nil || chained {
		return
	}
	if what == "name" {
		p.fail(left.Pos().through(right.Pos()), "invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
	}
	p.fail(left, "cannot assign to %s here. Maybe you meant '==' instead of '='?", what)
}

// hintAdjacent fails if a second expression follows first, which began at token start, in a telling way.
func (p *parser) hintAdjacent(start int, first Expr) {
	name, isName := first.(*Name)
	legacy := isName && (name.ID == "print" || name.ID == "exec")
	if p.probing || !legacy && (!p.insideBrackets(start) || isName && p.at(stringLiteral)) {
		return
	}
	second := p.probe(p.expression)
	if second == nil {
		return
	}
	if legacy {
		p.fail(p.since(first), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name.ID)
	}
	p.fail(p.since(first), "invalid syntax. Perhaps you forgot a comma?")
}

func (p *parser) insideBrackets(index int) bool {
	depth := 0
	for index--; index >= 0 && p.tokens[index].kind != newline; index-- {
		switch p.tokens[index].kind {
		case lparen, lbracket, lbrace:
			depth++
		case rparen, rbracket, rbrace:
			depth--
		}
	}
	return depth > 0
}
