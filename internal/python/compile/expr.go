package compile

import (
	"math/big"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

func (u *unit) exprs(values ...syntax.Expr) {
	for _, value := range values {
		u.expr(value)
	}
}

// optional pushes a value, or None in place of a missing one.
func (u *unit) optional(value syntax.Expr) {
	if value == nil {
		u.none()
	} else {
		u.expr(value)
	}
}

func (u *unit) expr(e syntax.Expr) {
	if value, ok := fold(e); ok {
		u.at(e).constant(value)
		return
	}
	switch n := e.(type) {
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript:
		u.target(n, load)
	case *syntax.Call:
		u.call(n)
	case *syntax.Sequence:
		u.sequence(n, n.Kind, n.Items)
	case *syntax.Dict:
		u.dict(n)
	case *syntax.Comprehension:
		u.comprehension(n)
	case *syntax.Lambda:
		u.lambda(n)
	case *syntax.Slice:
		u.optional(n.Lower)
		u.optional(n.Upper)
		u.optional(n.Step)
		u.at(n).op(BuildSlice)
	case *syntax.FString:
		u.formatted(n)
	case *syntax.Field:
		u.field(n)
	case *syntax.Starred:
		u.fail(n, "can't use starred expression here")
	default:
		u.operation(e)
	}
}

func (u *unit) operation(e syntax.Expr) {
	switch n := e.(type) {
	case *syntax.BinOp:
		u.exprs(n.Left, n.Right)
		u.at(n).emit(Binary, binaryOp(n.Op))
	case *syntax.UnaryOp:
		u.expr(n.Operand)
		u.at(n).operator(unaryOperators[n.Op])
	case *syntax.BoolOp:
		u.boolOp(n)
	case *syntax.Compare:
		u.compare(n)
	case *syntax.IfExp:
		u.branch(n.Test, func() { u.expr(n.Body) }, func() { u.expr(n.Else) })
	case *syntax.NamedExpr:
		u.expr(n.Value)
		u.at(n).emit(Copy, 1)
		u.target(n.Target, store)
	case *syntax.Await:
		u.expr(n.Value)
		u.at(n).delegate(GetAwaitable)
	case *syntax.Yield:
		u.at(n).optional(n.Value)
		if u.at(n); n.From {
			u.delegate(GetYieldFromIter)
		} else {
			u.op(Yield)
		}
	}
}

// fold returns the value of a literal, of a negative number, or of a tuple of such.
func fold(e syntax.Expr) (Const, bool) {
	switch n := e.(type) {
	case *syntax.Constant:
		return n.Value, true
	case *syntax.Name:
		return true, n.ID == "__debug__"
	case *syntax.UnaryOp:
		if literal, ok := n.Operand.(*syntax.Constant); ok && n.Op == syntax.Minus {
			return negate(literal.Value)
		}
	case *syntax.Sequence:
		if n.Kind == syntax.TupleKind {
			return foldTuple(n.Items)
		}
	}
	return nil, false
}

func negate(value Const) (Const, bool) {
	switch value := value.(type) {
	case int64:
		return -value, true
	case float64:
		return -value, true
	case *big.Int:
		negative := new(big.Int).Neg(value)
		return negative, !negative.IsInt64()
	}
	return nil, false
}

func foldTuple(items []syntax.Expr) (Const, bool) {
	tuple := Tuple{}
	for _, item := range items {
		value, ok := fold(item)
		if !ok {
			return nil, false
		}
		tuple = append(tuple, value)
	}
	return tuple, true
}

// binaryOp relies on the tokens and the BinaryOps being in the same order.
func binaryOp(op syntax.Token) int { return int(op - syntax.Plus) }

type operator struct {
	op  Opcode
	arg uint8
}

var unaryOperators = [...]operator{
	syntax.Minus: {Unary, uint8(Neg)}, syntax.Plus: {Unary, uint8(Pos)},
	syntax.Tilde: {Unary, uint8(Invert)}, syntax.Not: {Not, 0},
}

var comparisons = [...]operator{
	syntax.Less: {Compare, uint8(Lt)}, syntax.LessEqual: {Compare, uint8(Le)},
	syntax.Equal: {Compare, uint8(Eq)}, syntax.NotEqual: {Compare, uint8(Ne)},
	syntax.Greater: {Compare, uint8(Gt)}, syntax.GreaterEqual: {Compare, uint8(Ge)},
	syntax.Is: {Is, 0}, syntax.IsNot: {Is, 1}, syntax.In: {Contains, 0}, syntax.NotIn: {Contains, 1},
}

func (u *unit) operator(o operator) { u.emit(o.op, int(o.arg)) }

func (u *unit) boolOp(n *syntax.BoolOp) {
	shortCircuit, end := JumpIfFalseOrPop, &label{}
	if n.Op == syntax.Or {
		shortCircuit = JumpIfTrueOrPop
	}
	for i, value := range n.Values {
		if i > 0 {
			u.at(n).jump(shortCircuit, end)
		}
		u.expr(value)
	}
	u.place(end)
}

func (u *unit) compare(n *syntax.Compare) {
	failed, end := &label{}, &label{}
	u.expr(n.Operands[0])
	last := len(n.Ops) - 1
	for i, op := range n.Ops[:last] {
		u.expr(n.Operands[i+1])
		u.at(n).emit(Swap, 2)
		u.emit(Copy, 2)
		u.operator(comparisons[op])
		u.jump(JumpIfFalseOrPop, failed)
	}
	u.expr(n.Operands[last+1])
	u.at(n).operator(comparisons[n.Ops[last]])
	if last > 0 {
		u.jump(Jump, end)
		u.place(failed)
		u.emit(Swap, 2)
		u.op(Pop)
		u.place(end)
	}
}

// branch runs one of two pieces of code, as a test decides. The second may be nil.
func (u *unit) branch(test syntax.Expr, then, otherwise func()) {
	failed := &label{}
	u.jumpIf(test, false, failed)
	then()
	if otherwise == nil {
		u.place(failed)
		return
	}
	end := &label{}
	u.jump(Jump, end)
	u.place(failed)
	otherwise()
	u.place(end)
}

// jumpIf jumps when the truth of a test equals when, and asks each operand for its truth only once.
func (u *unit) jumpIf(test syntax.Expr, when bool, to *label) {
	switch n := test.(type) {
	case *syntax.Constant:
		if truth, ok := n.Value.(bool); ok {
			if truth == when {
				u.at(n).jump(Jump, to)
			}
			return
		}
	case *syntax.UnaryOp:
		if n.Op == syntax.Not {
			u.jumpIf(n.Operand, !when, to)
			return
		}
	case *syntax.BoolOp:
		u.jumpIfJoined(n, when, to)
		return
	case *syntax.Compare:
		if isNoneTest(n) {
			u.expr(n.Operands[0])
			u.at(n).jump(choose(when == (n.Ops[0] == syntax.Is), JumpIfNone, JumpIfNotNone), to)
			return
		}
	}
	u.expr(test)
	u.at(test).jump(choose(when, JumpIfTrue, JumpIfFalse), to)
}

func (u *unit) jumpIfJoined(n *syntax.BoolOp, when bool, to *label) {
	decisive, past := n.Op == syntax.Or, &label{}
	last := len(n.Values) - 1
	for _, value := range n.Values[:last] {
		u.jumpIf(value, decisive, choose(decisive == when, to, past))
	}
	u.jumpIf(n.Values[last], when, to)
	u.place(past)
}

func isNoneTest(n *syntax.Compare) bool {
	literal, ok := n.Operands[1].(*syntax.Constant)
	return ok && literal.Value == nil && len(n.Ops) == 1 && (n.Ops[0] == syntax.Is || n.Ops[0] == syntax.IsNot)
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// delegate turns the top value into a receiver, and yields from it until it returns.
func (u *unit) delegate(getReceiver Opcode) {
	u.op(getReceiver)
	u.none()
	send, end := u.place(&label{}), &label{}
	u.jump(Send, end)
	u.emit(Yield, 1)
	u.jump(Jump, send)
	u.place(end)
}

func (u *unit) formatted(n *syntax.FString) {
	u.exprs(n.Parts...)
	if len(n.Parts) != 1 {
		u.at(n).emit(BuildString, len(n.Parts))
	}
}

func (u *unit) field(n *syntax.Field) {
	u.expr(n.Value)
	arg := strings.IndexByte("\x00sra", n.Conversion)
	if n.Spec != nil {
		u.expr(n.Spec)
		arg |= HasFormatSpec
	}
	u.at(n).emit(FormatValue, arg)
}
