package capture

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// smallLimit bounds traced ints. Python's never overflow, and a product of two of these cannot either.
const smallLimit = 1 << 31

// maxExpression is the written length beyond which a result gets a symbol of its own. Otherwise a loop
// such as k = (k + 1) % 5 would double its expression in each round.
const maxExpression = 48

func isSmall(n int) bool { return -smallLimit < n && n < smallLimit }

// varies reports whether a number should be traced.
func (r *recorder) varies(number value, at route) bool {
	var observed int
	switch n := number.(type) {
	case object.Float:
		if r.settings.SpecializeFloats && !at.fromData {
			return false
		}
		observed = int(math.Float64bits(float64(n)))
	case object.Int:
		if !isSmall(int(n)) || r.settings.SpecializeInts && !at.fromData {
			return false
		}
		if r.shapes == Dynamic && at.parent == nil {
			return true
		}
		observed = int(n)
	}
	return at.fromData || r.historyOf(at).changes(observed) && r.shapes != Static
}

// traceSource makes the symbol that a source's guard will give its value.
func (r *recorder) traceSource(s *source, fromData bool) value {
	symbols := r.guards.symbols
	s.symbol = len(symbols.Hints) + 1
	var symbol graph.Scalar
	if n, ok := s.value.(object.Int); ok {
		symbol = graph.IntScalar(symbols.NewInt(int(n)))
	} else {
		symbol = symbols.NewFloat(float64(s.value.(object.Float)))
	}
	r.fromData[symbol] = fromData
	return r.traced(symbol)
}

func (r *recorder) traced(number graph.Scalar) value {
	hint := pytensor.FromScalar(r.quiet, number.Hint())
	if number.IsConst() {
		return hint
	}
	return &object.Traced{Hint: hint, Expr: number, Tracer: r}
}

// Force implements object.Tracer.
func (r *recorder) Force(v *object.Traced) {
	defer r.noteDecisions(len(r.guards.symbols.Guards))
	v.Expr.(graph.Scalar).Float()
}

// operands returns two real numbers, traced or not, as scalars.
func operands(a, b value) (x, y graph.Scalar, ok bool) {
	usable := func(v value) bool {
		switch v := v.(type) {
		case object.Int:
			return isSmall(int(v))
		case object.Float, *object.Traced:
			return true
		}
		return false
	}
	if !usable(a) || !usable(b) {
		return x, y, false
	}
	x, _ = pytensor.ToScalar(a)
	y, _ = pytensor.ToScalar(b)
	return x, y, true
}

func integral(x, y graph.Scalar) bool {
	return x.Category() == dense.Integral && y.Category() == dense.Integral
}

var integerOps = map[object.BinaryOp]func(a, b graph.Int) graph.Int{
	object.Add: graph.Int.Add, object.Sub: graph.Int.Sub, object.Mul: graph.Int.Mul,
	object.FloorDiv: graph.Int.Div, object.Mod: graph.Int.Mod,
}

// Binary implements object.Tracer.
func (r *recorder) Binary(op object.BinaryOp, a, b value) value {
	x, y, ok := operands(a, b)
	if !ok {
		return nil
	}
	if op == object.DivMod {
		return r.divMod(a, b)
	}
	apply := integerOps[op]
	if apply == nil || !integral(x, y) || len(x.String())+len(y.String()) > maxExpression {
		return r.derive(x, y, func(t *thread, a, b value) (value, error) { return object.Binary(t, op, a, b) })
	}
	if (op == object.FloorDiv || op == object.Mod) && y.Int().Is(0) {
		return nil
	}
	result := apply(x.Int(), y.Int())
	if !result.Lt(graph.N(smallLimit)) || !result.Gt(graph.N(-smallLimit)) {
		return nil
	}
	return r.taint(r.traced(graph.IntScalar(result)), x, y)
}

func (r *recorder) divMod(a, b value) value {
	quotient, remainder := r.Binary(object.FloorDiv, a, b), r.Binary(object.Mod, a, b)
	if quotient == nil || remainder == nil {
		return nil
	}
	return object.NewTuple(quotient, remainder)
}

// Compare implements object.Tracer.
func (r *recorder) Compare(op object.CompareOp, a, b value) value {
	x, y, ok := operands(a, b)
	switch {
	case !ok:
		return nil
	case !integral(x, y):
		return r.derive(x, y, func(t *thread, a, b value) (value, error) { return object.Compare(t, op, a, b) })
	}
	known := len(r.guards.symbols.Guards)
	defer r.noteDecisions(known)
	defer r.noteComparison(known)
	compare := [...]func(a, b graph.Int) bool{
		object.Lt: graph.Int.Lt, object.Le: graph.Int.Le, object.Gt: graph.Int.Gt, object.Ge: graph.Int.Ge,
		object.Eq: graph.Int.Eq, object.Ne: func(a, b graph.Int) bool { return !a.Eq(b) },
	}[op]
	result := object.Bool(compare(x.Int(), y.Int()))
	if (r.fromData[x] || r.fromData[y]) && r.guards.symbols.Implied(known) {
		return result // settled before, as by torch._check
	}
	return r.taint(result, x, y)
}

// Apply implements object.Tracer.
func (r *recorder) Apply(f object.NumberFunc, v *object.Traced) value {
	x := v.Expr.(graph.Scalar)
	return r.derive(x, x, func(t *thread, a, _ value) (value, error) { return f(t, a) })
}

// derivation is arithmetic that graph expressions cannot hold. The guards do it, as Python would: a
// number becomes the value of a symbol, and a truth value must be the one recorded.
type derivation struct {
	x, y    graph.Scalar
	compute func(t *thread, a, b value) (value, error)
	symbol  int
	class   *object.Type
	truth   value
}

func (d derivation) evaluate(t *thread, numbers []int) value {
	result, err := d.compute(t, pytensor.FromScalar(t, d.x.Eval(numbers)), pytensor.FromScalar(t, d.y.Eval(numbers)))
	if err != nil {
		return nil
	}
	return result
}

func (r *recorder) derive(x, y graph.Scalar, compute func(t *thread, a, b value) (value, error)) value {
	symbols := r.guards.symbols
	d := derivation{x: x, y: y, compute: compute, symbol: len(symbols.Hints)}
	result := d.evaluate(r.quiet, symbols.Hints)
	switch number := result.(type) {
	case object.Bool:
		d.truth = number
	case object.Float:
		result = r.traced(symbols.NewFloat(float64(number)))
	case object.Int:
		if !isSmall(int(number)) {
			return nil
		}
		result = r.traced(graph.IntScalar(symbols.NewInt(int(number))))
	default:
		return nil
	}
	d.class = result.Type()
	r.guards.derived = append(r.guards.derived, d)
	return r.taint(result, x, y)
}

func (d derivation) holds(t *thread, g *guards) bool {
	result := d.evaluate(t, g.numbers)
	return result != nil && result.Type() == d.class && (result == d.truth || g.setSymbol(d.symbol, result))
}

func (g *guards) numbersHold(t *thread) bool {
	for _, d := range g.derived {
		if !d.holds(t, g) {
			return false
		}
	}
	return g.symbols.Hold(g.numbers)
}

// setSymbol gives a symbol its value in this call, and reports false if that is no number it can hold.
func (g *guards) setSymbol(symbol int, number value) bool {
	switch number := number.(type) {
	case object.Int:
		g.numbers[symbol] = int(number)
		return isSmall(int(number))
	case object.Float:
		g.numbers[symbol] = int(math.Float64bits(float64(number)))
		return true
	}
	return false
}
