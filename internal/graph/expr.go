package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// expr is a polynomial over atoms, in a normal form: sorted terms, none of them zero or alike.
type expr struct {
	symbols *Symbols
	terms   []term
	text    string
}

type term struct {
	coefficient int
	// factors ascend by id.
	factors []*atom
}

// atom is a symbol, or a function that polynomials cannot express.
type atom struct {
	id   int
	hint int
	text string

	symbol int
	call   call
}

type call struct {
	function *function
	a, b     Int
}

type function struct {
	name string
	eval func(a, b int) int
}

var (
	minimum  = &function{"min", func(a, b int) int { return min(a, b) }}
	maximum  = &function{"max", func(a, b int) int { return max(a, b) }}
	floorDiv = &function{"div", divideDown}
)

func divideDown(a, b int) int {
	// A run in which the divisor is 0 fails a guard, but other guards may be evaluated first.
	if b == 0 {
		return 0
	}
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

func symbolsOf(a, b Int) *Symbols {
	if a.IsConst() {
		return b.expr.symbols
	}
	return a.expr.symbols
}

func (a Int) terms() []term {
	if a.IsConst() {
		return []term{{coefficient: a.hint}}
	}
	return a.expr.terms
}

func byID(a, b *atom) int { return a.id - b.id }

// highestFirst orders terms by degree and then by factors: an order that multiplication preserves.
func highestFirst(a, b term) int {
	return cmp.Or(len(b.factors)-len(a.factors), slices.CompareFunc(a.factors, b.factors, byID))
}

// sum brings terms, which it may reorder, into normal form.
func (s *Symbols) sum(hint int, terms []term) Int {
	slices.SortFunc(terms, highestFirst)

	var merged []term
	for _, next := range terms {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].factors, next.factors) {
			merged[last].coefficient += next.coefficient
		} else {
			merged = append(merged, next)
		}
	}
	merged = slices.DeleteFunc(merged, func(t term) bool { return t.coefficient == 0 })
	if len(merged) == 0 || len(merged[0].factors) == 0 {
		return N(hint)
	}

	text := formatTerms(merged)
	s.interning.Lock()
	defer s.interning.Unlock()
	if s.exprs[text] == nil {
		s.exprs[text] = &expr{symbols: s, terms: merged, text: text}
	}
	return Int{hint: hint, expr: s.exprs[text]}
}

func (s *Symbols) product(a, b Int) Int {
	var terms []term
	for _, left := range a.terms() {
		for _, right := range b.terms() {
			factors := slices.Concat(left.factors, right.factors)
			slices.SortFunc(factors, byID)
			terms = append(terms, term{left.coefficient * right.coefficient, factors})
		}
	}
	return s.sum(a.hint*b.hint, terms)
}

func (s *Symbols) intOf(a *atom) Int {
	return s.sum(a.hint, []term{{1, []*atom{a}}})
}

// longestOperands is the written length beyond which a function's operands become constants, under guards.
// A loop can double an expression in each round, and with it the cost of evaluating it.
const longestOperands = 2000

func apply(f *function, a, b Int) Int {
	hint := f.eval(a.hint, b.hint)
	if a.IsConst() && b.IsConst() {
		return N(hint)
	}
	if a == b && f != floorDiv {
		return a
	}
	if len(a.String())+len(b.String()) > longestOperands {
		return N(f.eval(a.Value(), b.Value()))
	}
	s, key := symbolsOf(a, b), call{f, a, b}
	return s.intOf(s.atomOf(key, hint))
}

func (s *Symbols) atomOf(key call, hint int) *atom {
	s.interning.Lock()
	defer s.interning.Unlock()
	if s.calls[key] == nil {
		s.calls[key] = s.newAtom(hint, fmt.Sprintf("%s(%v, %v)", key.function.name, key.a, key.b))
		s.calls[key].call = key
	}
	return s.calls[key]
}

// DivExact gives a / b if b visibly divides a in every run. It adds no guard.
func (a Int) DivExact(b Int) (Int, bool) {
	if b.hint == 0 || a.hint%b.hint != 0 {
		return Int{}, false
	}
	hint := a.hint / b.hint
	if a.IsConst() && b.IsConst() {
		return N(hint), true
	}

	// Long division, which the order of terms makes exact for the products that strides are.
	s, lead := symbolsOf(a, b), b.terms()[0]
	quotient, rest := N(0), a
	for steps := 0; rest != N(0); steps++ {
		next, divides := rest.terms()[0].divide(lead)
		if !divides || steps > 2*len(a.terms()) {
			return Int{}, false
		}
		part := s.sum(next.hint(), []term{next})
		quotient, rest = quotient.Add(part), rest.Sub(part.Mul(b))
	}
	return quotient, true
}

func (t term) divide(by term) (term, bool) {
	if t.coefficient%by.coefficient != 0 {
		return term{}, false
	}
	factors := slices.Clone(t.factors)
	for _, factor := range by.factors {
		at := slices.Index(factors, factor)
		if at < 0 {
			return term{}, false
		}
		factors = slices.Delete(factors, at, at+1)
	}
	return term{t.coefficient / by.coefficient, factors}, true
}

func (t term) hint() int {
	product := t.coefficient
	for _, factor := range t.factors {
		product *= factor.hint
	}
	return product
}

func (e *expr) eval(symbols []int) int {
	total := 0
	for _, t := range e.terms {
		product := t.coefficient
		for _, factor := range t.factors {
			product *= factor.eval(symbols)
		}
		total += product
	}
	return total
}

func (a *atom) eval(symbols []int) int {
	if a.call.function == nil {
		return symbols[a.symbol]
	}
	return a.call.function.eval(a.call.a.Eval(symbols), a.call.b.Eval(symbols))
}

func formatTerms(terms []term) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		var factors []string
		if t.coefficient != 1 || len(t.factors) == 0 {
			factors = append(factors, strconv.Itoa(t.coefficient))
		}
		for _, factor := range t.factors {
			factors = append(factors, factor.text)
		}
		parts[i] = strings.Join(factors, "*")
	}
	return strings.ReplaceAll(strings.Join(parts, " + "), "+ -", "- ")
}
