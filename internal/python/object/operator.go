package object

import (
	"cmp"
	"math"
)

// BinaryOp is an operator with two operands.
type BinaryOp uint8

// The binary operators.
const (
	Add BinaryOp = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	DivMod
	binaryCount
)

// UnaryOp is an operator with one operand.
type UnaryOp uint8

// The unary operators.
const (
	Neg UnaryOp = iota
	Pos
	Invert
	Abs
	unaryCount
)

// CompareOp is a rich comparison.
type CompareOp uint8

// The rich comparisons.
const (
	Lt CompareOp = iota
	Le
	Eq
	Ne
	Gt
	Ge
	compareCount
)

// spelling gives an operator in its special method's name, and in messages.
type spelling struct{ stem, symbol string }

var (
	binaryOps = [binaryCount]spelling{
		{"add", "+"}, {"sub", "-"}, {"mul", "*"}, {"matmul", "@"}, {"truediv", "/"}, {"floordiv", "//"},
		{"mod", "%"}, {"pow", "**"}, {"lshift", "<<"}, {"rshift", ">>"}, {"and", "&"}, {"or", "|"},
		{"xor", "^"}, {"divmod", "divmod()"},
	}
	unaryOps = [unaryCount]spelling{
		{"neg", "unary -"}, {"pos", "unary +"}, {"invert", "unary ~"}, {"abs", "abs()"},
	}
	compareOps = [compareCount]spelling{
		{"lt", "<"}, {"le", "<="}, {"eq", "=="}, {"ne", "!="}, {"gt", ">"}, {"ge", ">="},
	}
)

// Stem is the operator's name without underscores, such as "add".
func (op BinaryOp) Stem() string { return binaryOps[op].stem }

// Stem is the operator's name without underscores, such as "lt".
func (op CompareOp) Stem() string { return compareOps[op].stem }

// Swapped is the comparison that holds with the operands exchanged.
func (op CompareOp) Swapped() CompareOp { return [...]CompareOp{Gt, Ge, Eq, Ne, Lt, Le}[op] }

// Ordered applies a comparison to two Go values.
func Ordered[T cmp.Ordered](op CompareOp, x, y T) Bool {
	switch op {
	case Lt:
		return x < y
	case Le:
		return x <= y
	case Eq:
		return x == y
	case Ne:
		return x != y
	case Gt:
		return x > y
	}
	return x >= y
}

// Comparisons returns the six comparison methods, all served by one function.
func Comparisons[T any](compare func(t *Thread, op CompareOp, self T, other Value) (Value, error)) Members {
	members := Members{}
	for op := range compareCount {
		members["__"+op.Stem()+"__"] = Method1(func(t *Thread, self T, other Value) (Value, error) {
			return compare(t, op, self, other)
		})
	}
	return members
}

// Binary is a op b.
func Binary(t *Thread, op BinaryOp, a, b Value) (Value, error) {
	result, err := tryBinary(t, op, a, b)
	if result != NotImplemented {
		return result, err
	}
	if op == Pow {
		return nil, unsupportedOperands("** or pow()", a, b)
	}
	return nil, binaryError(op, binaryOps[op].symbol, a, b)
}

// InPlace is the value that a op= b assigns.
func InPlace(t *Thread, op BinaryOp, a, b Value) (Value, error) {
	if method := a.Type().Slot(t, slotInPlace+Slot(op)); method != nil {
		if result, err := callSlot1(t, method, a, b); result != NotImplemented {
			return result, err
		}
	}
	result, err := tryBinary(t, op, a, b)
	if result != NotImplemented {
		return result, err
	}
	return nil, binaryError(op, binaryOps[op].symbol+"=", a, b)
}

func binaryError(op BinaryOp, symbol string, a, b Value) error {
	isSequence := func(v Value) bool { return HasType(v, StrType) || HasType(v, ListType) || HasType(v, TupleType) }
	switch {
	case op == Add && isSequence(a):
		kind := a.Type().native.Name
		return TypeError.Errorf(`can only concatenate %s (not "%s") to %s`, kind, TypeName(b), kind)
	case op == Mul && isSequence(a):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(b))
	case op == Mul && isSequence(b):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(a))
	}
	return unsupportedOperands(symbol, a, b)
}

func unsupportedOperands(symbol string, a, b Value) error {
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(a), TypeName(b))
}

func tryBinary(t *Thread, op BinaryOp, a, b Value) (Value, error) {
	if result := FastBinary(t, op, a, b); result != nil {
		return result, nil
	}
	if tracer := tracerOf(a, b); tracer != nil {
		if result := tracer.Binary(op, a, b); result != nil {
			return result, nil
		}
	}
	left, right := a.Type(), b.Type()
	forward := left.Slot(t, slotBinary+Slot(op))
	if left == right {
		return tryBoth(t, forward, nil, a, b)
	}
	reflected := right.Slot(t, slotReflected+Slot(op))
	if right.IsSubtype(left) && reflected != left.Slot(t, slotReflected+Slot(op)) {
		return tryBoth(t, reflected, forward, b, a)
	}
	return tryBoth(t, forward, reflected, a, b)
}

// tryBoth tries first(a, b) and then second(b, a). Either may be missing.
func tryBoth(t *Thread, first, second, a, b Value) (Value, error) {
	if first != nil {
		if result, err := callSlot1(t, first, a, b); result != NotImplemented {
			return result, err
		}
	}
	if second == nil {
		return NotImplemented, nil
	}
	return callSlot1(t, second, b, a)
}

// Unary is op v.
func Unary(t *Thread, op UnaryOp, v Value) (Value, error) {
	if tracer := tracerOf(v, nil); tracer != nil && op == Neg {
		return Binary(t, Mul, v, Int(-1))
	}
	method := v.Type().Slot(t, slotUnary+Slot(op))
	if method == nil {
		return nil, TypeError.Errorf("bad operand type for %s: '%s'", unaryOps[op].symbol, TypeName(v))
	}
	return callSlot0(t, method, v)
}

// Compare is a op b, which need not be a bool.
func Compare(t *Thread, op CompareOp, a, b Value) (Value, error) {
	if truth, ok := FastOrder(op, a, b); ok {
		return truth, nil
	}
	if tracer := tracerOf(a, b); tracer != nil {
		if result := tracer.Compare(op, a, b); result != nil {
			return result, nil
		}
	}
	if err := t.Enter(); err != nil {
		return nil, err
	}
	result, err := tryCompare(t, op, a, b)
	t.Leave()
	switch {
	case result != NotImplemented:
		return result, err
	case op == Eq || op == Ne:
		return Bool(Is(a, b) == (op == Eq)), nil
	}
	return nil, TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'",
		compareOps[op].symbol, TypeName(a), TypeName(b))
}

func tryCompare(t *Thread, op CompareOp, a, b Value) (Value, error) {
	left, right := a.Type(), b.Type()
	forward := left.Slot(t, slotCompare+Slot(op))
	reflected := right.Slot(t, slotCompare+Slot(op.Swapped()))
	if left != right && right.IsSubtype(left) {
		return tryBoth(t, reflected, forward, b, a)
	}
	return tryBoth(t, forward, reflected, a, b)
}

// Holds is bool(a op b).
func Holds(t *Thread, op CompareOp, a, b Value) (bool, error) {
	if truth, ok := FastOrder(op, a, b); ok {
		return bool(truth), nil
	}
	result, err := Compare(t, op, a, b)
	if err != nil {
		return false, err
	}
	return Truth(t, result)
}

// Equal is equality as containers test it: a is b or a == b.
func Equal(t *Thread, a, b Value) (bool, error) {
	if equal, known := plainEqual(a, b); known {
		return equal, nil
	}
	if tracerOf(a, b) == nil && Is(a, b) {
		return true, nil
	}
	return Holds(t, Eq, a, b)
}

// plainEqual compares numbers, strings and flat tuples of them, which is what most keys are.
func plainEqual(a, b Value) (equal, known bool) {
	x, ok := a.(*Tuple)
	if !ok {
		return atomsEqual(a, b)
	}
	y, ok := b.(*Tuple)
	if !ok || len(x.Items) != len(y.Items) {
		return false, ok
	}
	for i, item := range x.Items {
		if equal, known = atomsEqual(item, y.Items[i]); !equal {
			return false, known
		}
	}
	return true, true
}

func atomsEqual(a, b Value) (equal, known bool) {
	switch x := a.(type) {
	case Int:
		y, ok := b.(Int)
		return ok && x == y, ok
	case *Str:
		y, ok := b.(*Str)
		return ok && x.text == y.text, ok
	case Float:
		y, ok := b.(Float)
		return x == y && ok, ok && !math.IsNaN(float64(x)) // a NaN equals itself only by identity
	}
	return false, false
}
