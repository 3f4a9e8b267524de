package syntax

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Unparse returns source for an expression, spelled as CPython spells a postponed annotation.
func Unparse(e Expr) string {
	if name, ok := e.(*Name); ok {
		return name.ID
	}
	var u unparser
	u.expr(e, precTest)
	return u.String()
}

type unparser struct {
	strings.Builder
}

func (u *unparser) write(parts ...string) {
	for _, part := range parts {
		u.WriteString(part)
	}
}

func precedence(e Expr) int {
	switch e := e.(type) {
	case *Sequence:
		if e.Kind == TupleKind && len(e.Items) > 0 {
			return precTuple
		}
	case *NamedExpr:
		return precTuple
	case *Yield:
		return 0
	case *IfExp, *Lambda:
		return precTest
	case *BoolOp:
		if e.Op == Or {
			return precOr
		}
		return precAnd
	case *UnaryOp:
		if e.Op == Not {
			return precNot
		}
		return precFactor
	case *Compare:
		return precCompare
	case *BinOp:
		return binaryPrecedence[e.Op]
	case *Await:
		return precAwait
	}
	return precAtom
}

// expr writes e, in parentheses if it binds less tightly than lowest.
func (u *unparser) expr(e Expr, lowest int) {
	own := precedence(e)
	if own < lowest {
		u.write("(")
		defer u.write(")")
	}
	if !u.operation(e, own) {
		u.primary(e)
	}
}

// after writes a prefix and an expression, or nothing if the expression is nil.
func (u *unparser) after(prefix string, e Expr, lowest int) {
	if e != nil {
		u.write(prefix)
		u.expr(e, lowest)
	}
}

func (u *unparser) join(items []Expr, separator string, lowest int) {
	for i, item := range items {
		if i > 0 {
			u.write(separator)
		}
		u.expr(item, lowest)
	}
}

func (u *unparser) operation(e Expr, own int) bool {
	switch e := e.(type) {
	case *NamedExpr:
		u.after(e.Target.ID+" := ", e.Value, precAtom)
	case *Yield:
		u.write("yield")
		if e.From {
			u.write(" from")
		}
		u.after(" ", e.Value, precTest)
	case *IfExp:
		u.expr(e.Body, precOr)
		u.after(" if ", e.Test, precOr)
		u.after(" else ", e.Else, precTest)
	case *Lambda:
		u.lambda(e)
	case *BoolOp:
		u.join(e.Values, " "+e.Op.String()+" ", own+1)
	case *UnaryOp:
		u.after(strings.Replace(e.Op.String(), "not", "not ", 1), e.Operand, own)
	case *Compare:
		u.expr(e.Operands[0], own+1)
		for i, op := range e.Ops {
			u.after(" "+op.String()+" ", e.Operands[i+1], own+1)
		}
	case *BinOp:
		left, right := own, own+1
		if e.Op == StarStar {
			left, right = right, left
		}
		u.expr(e.Left, left)
		u.after(" "+e.Op.String()+" ", e.Right, right)
	case *Await:
		u.after("await ", e.Value, precAtom)
	case *Starred:
		u.after("*", e.Value, precBitOr)
	default:
		return false
	}
	return true
}

func (u *unparser) primary(e Expr) {
	switch e := e.(type) {
	case *Name:
		u.write(e.ID)
	case *Constant:
		u.write(Repr(e.Value))
	case *Attribute:
		u.expr(e.Value, precAtom)
		if literal, ok := e.Value.(*Constant); ok && strings.Trim(Repr(literal.Value), decimal.digits) == "" {
			u.write(" ")
		}
		u.write(".", e.Name)
	case *Subscript:
		u.expr(e.Value, precAtom)
		u.after("[", e.Index, precTuple)
		u.write("]")
	case *Slice:
		u.after("", e.Lower, precTest)
		u.write(":")
		u.after("", e.Upper, precTest)
		u.after(":", e.Step, precTest)
	case *Call:
		u.call(e)
	case *Sequence:
		u.sequence(e)
	case *Dict:
		u.dict(e)
	case *Comprehension:
		u.comprehension(e)
	case *FString:
		u.write("f", quote(formatBody(e), false))
	}
}

var brackets = [...]string{TupleKind: "()", ListKind: "[]", SetKind: "{}", DictKind: "{}", GeneratorKind: "()"}

func (u *unparser) sequence(e *Sequence) {
	if e.Kind != TupleKind || len(e.Items) == 0 {
		u.write(brackets[e.Kind][:1])
		defer u.write(brackets[e.Kind][1:])
	}
	u.join(e.Items, ", ", precTest)
	if e.Kind == TupleKind && len(e.Items) == 1 {
		u.write(",")
	}
}

func (u *unparser) dict(e *Dict) {
	u.write("{")
	for i, key := range e.Keys {
		if i > 0 {
			u.write(", ")
		}
		if key == nil {
			u.after("**", e.Values[i], precBitOr)
		} else {
			u.join([]Expr{key, e.Values[i]}, ": ", precTest)
		}
	}
	u.write("}")
}

func (u *unparser) comprehension(e *Comprehension) {
	u.write(brackets[e.Kind][:1])
	if e.Key != nil {
		u.expr(e.Key, precTest)
		u.write(": ")
	}
	u.expr(e.Value, precTest)
	for _, clause := range e.Clauses {
		if clause.Async {
			u.write(" async")
		}
		u.after(" for ", clause.Target, precTuple)
		u.after(" in ", clause.Iter, precOr)
		for _, condition := range clause.Ifs {
			u.after(" if ", condition, precOr)
		}
	}
	u.write(brackets[e.Kind][1:])
}

func (u *unparser) call(e *Call) {
	u.expr(e.Func, precAtom)
	if len(e.Args) == 1 && len(e.Keywords) == 0 {
		if generator, ok := e.Args[0].(*Comprehension); ok && generator.Kind == GeneratorKind {
			u.comprehension(generator)
			return
		}
	}
	u.write("(")
	u.join(e.Args, ", ", precTest)
	for i, keyword := range e.Keywords {
		if i+len(e.Args) > 0 {
			u.write(", ")
		}
		if keyword.Name == "" {
			u.after("**", keyword.Value, precTest)
		} else {
			u.after(keyword.Name+"=", keyword.Value, precTest)
		}
	}
	u.write(")")
}

func (u *unparser) lambda(e *Lambda) {
	u.write("lambda")
	separator := " "
	add := func(text string, value Expr) {
		u.write(separator, text)
		u.after("=", value, precTest)
		separator = ", "
	}
	for i, param := range e.Params.Positional {
		if add(param.Name, param.Default); i+1 == e.Params.PosOnlyCount {
			add("/", nil)
		}
	}
	if e.Params.VarArgs != nil {
		add("*"+e.Params.VarArgs.Name, nil)
	} else if len(e.Params.KeywordOnly) > 0 {
		add("*", nil)
	}
	for _, param := range e.Params.KeywordOnly {
		add(param.Name, param.Default)
	}
	if e.Params.VarKeywords != nil {
		add("**"+e.Params.VarKeywords.Name, nil)
	}
	u.after(": ", e.Body, precTest)
}

func formatBody(e *FString) string {
	var u unparser
	for _, part := range e.Parts {
		switch part := part.(type) {
		case *Constant:
			text, _ := part.Value.(string)
			u.write(strings.NewReplacer("{", "{{", "}", "}}").Replace(text))
		case *Field:
			u.field(part)
		}
	}
	return u.String()
}

func (u *unparser) field(e *Field) {
	var value unparser
	value.expr(e.Value, precOr)
	u.write("{")
	if strings.HasPrefix(value.String(), "{") {
		u.write(" ")
	}
	u.write(value.String())
	if e.Conversion != 0 {
		u.write("!", string(e.Conversion))
	}
	if e.Spec != nil {
		u.write(":", formatBody(e.Spec))
	}
	u.write("}")
}

// Repr returns source for the value of a Constant.
func Repr(value any) string {
	switch value := value.(type) {
	case nil, bool:
		return describeConstant(value)
	case Ellipsis:
		return "..."
	case string:
		return quote(value, false)
	case Bytes:
		return "b" + quote(string(value), true)
	case float64:
		return floatLiteral(value)
	case complex128:
		return strings.TrimSuffix(floatLiteral(imag(value)), ".0") + "j"
	}
	return fmt.Sprint(value)
}

func floatLiteral(value float64) string {
	if math.IsInf(value, 0) {
		return "1e309"
	}
	if size := math.Abs(value); size >= 1e16 || size != 0 && size < 1e-4 {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func quote(text string, isBytes bool) string {
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	runes := []rune(text)
	if isBytes {
		runes = runes[:0]
		for _, b := range []byte(text) {
			runes = append(runes, rune(b))
		}
	}

	out := []rune{mark}
	for _, r := range runes {
		switch {
		case r == mark || r == '\\':
			out = append(out, '\\', r)
		case r == '\n' || r == '\r' || r == '\t':
			out = append(out, '\\', rune(escapeLetters[strings.IndexRune(escapeValues, r)]))
		case unicode.IsPrint(r) && (!isBytes || r <= unicode.MaxASCII):
			out = append(out, r)
		case r <= unicode.MaxLatin1:
			out = append(out, []rune(fmt.Sprintf(`\x%02x`, r))...)
		default:
			out = append(out, []rune(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))...)
		}
	}
	return string(append(out, mark))
}
