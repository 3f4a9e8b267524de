package graph

import (
	"math/rand/v2"
	"testing"
)

func TestExpressionsHaveOneForm(t *testing.T) {
	s := NewSymbols()
	a, b := s.NewInt(6), s.NewInt(4)
	next := a.Add(N(1))
	tests := []struct {
		got  Int
		want string
	}{
		{a.Add(b).Sub(a), "s1"},
		{a.Sub(a), "0"},
		{next.Mul(a.Sub(N(1))), "s0*s0 - 1"},
		{a.Mul(b).Mul(N(6)).Div(b.Mul(N(2))), "3*s0"},
		{next.Mul(b).Mul(N(8)).Div(next), "8*s1"},
		{a.Div(N(2)), "div(s0, 2)"},
		{a.Mul(N(4)).Mod(N(2)), "0"},
	}
	for _, test := range tests {
		if test.got.String() != test.want {
			t.Errorf("got %v, want %s", test.got, test.want)
		}
	}
	if a.Mul(b) != b.Mul(a) || len(s.Guards) != 0 {
		t.Errorf("arithmetic is not interned, or added the guards %v", s.Guards)
	}
}

func TestQuestionsAddGuards(t *testing.T) {
	s := NewSymbols()
	a, b := s.NewInt(6), s.NewInt(4)
	if !b.Lt(a) || a.Is(1) || a.Is(1) || !a.Lt(a.Add(N(1))) || len(s.Guards) != 2 {
		t.Fatalf("guards: %v", s.Guards)
	}
	if !s.Hold([]int{9, 2}) || s.Hold([]int{2, 9}) || s.Hold([]int{1, 0}) {
		t.Errorf("%v accept the wrong values", s.Guards)
	}
}

func TestEvalEqualsConstantArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	operations := []func(Int, Int) Int{Int.Add, Int.Sub, Int.Mul, Int.Div, Int.Mod, Int.Min, Int.Max}
	for range 2000 {
		s := NewSymbols()
		values := []int{2 + random.IntN(9), 2 + random.IntN(9)}
		symbolic := []Int{s.NewInt(4), s.NewInt(8), N(2), N(-3)}
		constant := Ns(values[0], values[1], 2, -3)
		for range 5 {
			operation := operations[random.IntN(len(operations))]
			i, j := random.IntN(len(constant)), random.IntN(len(constant))
			if constant[j].Is(0) || symbolic[j].Hint() == 0 {
				continue
			}
			result, want := operation(symbolic[i], symbolic[j]), operation(constant[i], constant[j])
			if result.Eval(values) != want.Value() || result.Eval(s.Hints) != result.Hint() {
				t.Fatalf("%v at %v is %d, not %v", result, values, result.Eval(values), want)
			}
			symbolic, constant = append(symbolic, result), append(constant, want)
		}
	}
}
