package onefile

import (
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// operation writes a constant, or one of Python's operators with its operands as write gives them.
func operation(e syntax.Expr, write func(syntax.Expr) string) (text string, ok bool) {
	var words []string
	switch e := e.(type) {
	case *syntax.Constant:
		return literal(e.Value), true
	case *syntax.UnaryOp:
		words = []string{e.Op.String(), write(e.Operand)}
	case *syntax.BinOp:
		words = []string{write(e.Left), e.Op.String(), write(e.Right)}
	case *syntax.BoolOp:
		words = []string{strings.Join(each(e.Values, write), " "+e.Op.String()+" ")}
	case *syntax.Compare:
		words = []string{write(e.Operands[0])}
		for i, operator := range e.Ops {
			words = append(words, operator.String(), write(e.Operands[i+1]))
		}
	case *syntax.IfExp:
		words = []string{write(e.Body), "if", write(e.Test), "else", write(e.Else)}
	default:
		return "", false
	}
	return "(" + strings.Join(words, " ") + ")", true
}

// dottedName gives a name with any attributes after it, or "".
func dottedName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		if owner := dottedName(e.Value); owner != "" {
			return owner + "." + e.Name
		}
	}
	return ""
}

// callOf gives the dotted name and the positional arguments of a call, or nothing.
func callOf(e syntax.Expr) (function string, args []syntax.Expr) {
	if c, ok := e.(*syntax.Call); ok {
		return dottedName(c.Func), c.Args
	}
	return "", nil
}

func constantOf[T any](e syntax.Expr) (value T, ok bool) {
	if c, isConstant := e.(*syntax.Constant); isConstant {
		value, ok = c.Value.(T)
	}
	return value, ok
}

func integerOf(e syntax.Expr) (int64, bool) {
	if negated, ok := e.(*syntax.UnaryOp); ok && negated.Op == syntax.Minus {
		n, ok := integerOf(negated.Operand)
		return -n, ok
	}
	return constantOf[int64](e)
}
