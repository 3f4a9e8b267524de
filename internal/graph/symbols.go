package graph

import (
	"fmt"
	"math"
	"strconv"
	"sync"

	"github.com/magneto/magneto/internal/dense"
)

// Symbols are the numbers that may change between runs of one graph, with the guards that they must pass.
type Symbols struct {
	// Hints are the values in the recorded run. A float is held as its bits.
	Hints  []int
	Guards []Guard

	// interning lets goroutines do arithmetic at once, as they do when each binds a program to its own sizes.
	interning sync.Mutex
	atoms     int
	exprs     map[string]*expr
	calls     map[call]*atom
	guarded   map[Guard]bool
}

// NewSymbols makes an empty set.
func NewSymbols() *Symbols {
	return &Symbols{exprs: map[string]*expr{}, calls: map[call]*atom{}, guarded: map[Guard]bool{}}
}

// NewInt adds a symbol. Symbols are numbered in the order that they are made.
func (s *Symbols) NewInt(hint int) Int {
	symbol := s.newAtom(hint, "s"+strconv.Itoa(len(s.Hints)))
	symbol.symbol = len(s.Hints)
	s.Hints = append(s.Hints, hint)
	return s.intOf(symbol)
}

// NewFloat adds a symbol that holds a float.
func (s *Symbols) NewFloat(hint float64) Scalar {
	return Scalar{category: dense.Floating, bits: s.NewInt(int(math.Float64bits(hint)))}
}

func (s *Symbols) newAtom(hint int, text string) *atom {
	s.atoms++
	return &atom{id: s.atoms, hint: hint, text: text}
}

// Hold reports whether every guard passes for the given values.
func (s *Symbols) Hold(values []int) bool {
	for _, guard := range s.Guards {
		if !guard.Holds(values) {
			return false
		}
	}
	return true
}

// Apart runs f, and gives the guards that it relied on in place of adding them.
func (s *Symbols) Apart(f func()) []Guard {
	if s == nil {
		f()
		return nil
	}
	guards, guarded := s.Guards, s.guarded
	defer func() { s.Guards, s.guarded = guards, guarded }()
	s.Guards, s.guarded = nil, map[Guard]bool{}
	f()
	return s.Guards
}

type question uint8

const (
	isZero question = iota
	isNegative
)

func (q question) ask(value int) bool {
	if q == isZero {
		return value == 0
	}
	return value < 0
}

// Guard is an answer that the recorded run relied on.
type Guard struct {
	subject  Int
	question question
	answer   bool
}

// Holds reports whether the answer is the same for the given values of the symbols.
func (g Guard) Holds(values []int) bool {
	return g.question.ask(g.subject.Eval(values)) == g.answer
}

func (g Guard) String() string {
	relations := [...]map[bool]string{isZero: {true: "==", false: "!="}, isNegative: {true: "<", false: ">="}}
	return fmt.Sprintf("%v %s 0", g.subject, relations[g.question][g.answer])
}

func (a Int) decide(q question) bool {
	guard := Guard{subject: a, question: q, answer: q.ask(a.hint)}
	if !a.IsConst() && !a.expr.symbols.guarded[guard] {
		s := a.expr.symbols
		s.guarded[guard] = true
		s.Guards = append(s.Guards, guard)
	}
	return guard.answer
}
