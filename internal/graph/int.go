package graph

import (
	"math"
	"slices"
	"strconv"
)

// Int is an integer that may be symbolic. It always knows its value in the run being recorded: its hint.
// Arithmetic builds an expression, and a question about the value adds a guard that keeps the answer true.
// Expressions are interned, so == tells whether two Ints are written alike, and adds no guard.
type Int struct {
	hint int
	expr *expr
}

// N makes a constant.
func N(value int) Int { return Int{hint: value} }

// Ns makes a list of constants.
func Ns(values ...int) []Int {
	ints := make([]Int, len(values))
	for i, value := range values {
		ints[i] = N(value)
	}
	return ints
}

// IsConst reports whether the value is the same in every run.
func (a Int) IsConst() bool { return a.expr == nil }

// Hint gives the value in this run and adds no guard. It is for messages and for choices that only affect speed.
func (a Int) Hint() int { return a.hint }

// Value gives the value, under a guard that it never changes.
func (a Int) Value() int {
	a.Is(a.hint)
	return a.hint
}

// Add gives a + b.
func (a Int) Add(b Int) Int {
	if a.IsConst() && b.IsConst() {
		return N(a.hint + b.hint)
	}
	return symbolsOf(a, b).sum(a.hint+b.hint, slices.Concat(a.terms(), b.terms()))
}

// Sub gives a - b.
func (a Int) Sub(b Int) Int { return a.Add(b.Mul(N(-1))) }

// Mul gives a * b.
func (a Int) Mul(b Int) Int {
	if a.IsConst() && b.IsConst() {
		return N(a.hint * b.hint)
	}
	return symbolsOf(a, b).product(a, b)
}

// Div gives a / b rounded down. b is not 0.
func (a Int) Div(b Int) Int {
	if quotient, exact := a.DivExact(b); exact {
		return quotient
	}
	return apply(floorDiv, a, b)
}

// Mod gives the remainder of Div.
func (a Int) Mod(b Int) Int { return a.Sub(a.Div(b).Mul(b)) }

// Min gives the smaller, and adds no guard.
func (a Int) Min(b Int) Int { return apply(minimum, a, b) }

// Max gives the larger, and adds no guard.
func (a Int) Max(b Int) Int { return apply(maximum, a, b) }

// Eq reports whether a == b, under a guard.
func (a Int) Eq(b Int) bool {
	if a.expr == b.expr {
		return a.hint == b.hint
	}
	return a.Sub(b).decide(isZero)
}

// Is reports whether a == n, under a guard.
func (a Int) Is(n int) bool { return a.Eq(N(n)) }

// Lt reports whether a < b, under a guard.
func (a Int) Lt(b Int) bool {
	if a.expr == b.expr {
		return a.hint < b.hint
	}
	// Bounds such as a slice's "to the end" would overflow the difference, and no size comes near them.
	if a.IsConst() && isHuge(a.hint) || b.IsConst() && isHuge(b.hint) {
		return a.hint < b.hint
	}
	return a.Sub(b).decide(isNegative)
}

func isHuge(n int) bool { return n > math.MaxInt/2 || n < math.MinInt/2 }

// Le reports whether a <= b, under a guard.
func (a Int) Le(b Int) bool { return !b.Lt(a) }

// Gt reports whether a > b, under a guard.
func (a Int) Gt(b Int) bool { return b.Lt(a) }

// Ge reports whether a >= b, under a guard.
func (a Int) Ge(b Int) bool { return !a.Lt(b) }

// Eval gives the value in a run whose symbols have the given values.
func (a Int) Eval(symbols []int) int {
	if a.IsConst() {
		return a.hint
	}
	return a.expr.eval(symbols)
}

func (a Int) String() string {
	if a.IsConst() {
		return strconv.Itoa(a.hint)
	}
	return a.expr.text
}

// ProductOf multiplies a list.
func ProductOf(ints []Int) Int {
	product := N(1)
	for _, factor := range ints {
		product = product.Mul(factor)
	}
	return product
}

// Equal compares two lists, under guards.
func Equal(a, b []Int) bool { return slices.EqualFunc(a, b, Int.Eq) }

// Hints gives the Hint of each.
func Hints(ints []Int) []int { return mapInts(ints, Int.Hint) }

// Values gives the Value of each.
func Values(ints []Int) []int { return mapInts(ints, Int.Value) }

func mapInts(ints []Int, read func(Int) int) []int {
	values := make([]int, len(ints))
	for i, n := range ints {
		values[i] = read(n)
	}
	return values
}
