package pointwise

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func div(t *ops.Tracer, self, other ops.Value, mode ops.Option[string]) ops.Value {
	if !mode.Given {
		f := promoteToFloat(t, self, other)
		return f.store(t.Pointwise(graph.Div, f.load(self), f.loadFactor(other)))
	}
	if mode.Value != "trunc" && mode.Value != "floor" {
		diag.Raise(diag.Runtime,
			"div expected rounding_mode to be one of None, 'trunc', or 'floor' but found '%s'", mode.Value)
	}

	f := promote(t, self, other).refuse("div_"+mode.Value+"_cpu", dense.Boolean)
	if f.dtype.IsInteger() {
		a, b := f.load(self), f.loadDivisor(other)
		quotient := t.Pointwise(graph.Div, a, b)
		if mode.Value == "floor" {
			quotient = overshoots(t.Pointwise(graph.Rem, a, b), b).Where(quotient.Sub(1), quotient)
		}
		return f.store(quotient)
	}

	a, b := f.load(self), f.loadFactor(other)
	if mode.Value == "floor" {
		return f.store(floorQuotient(t, a, b))
	}
	quotient := a.Div(b)
	if other.Rank() > 0 {
		quotient = f.load(quotient)
	}
	return f.store(quotient.Trunc())
}

func trueDivide(self, other ops.Value) ops.Value  { return self.Div(other) }
func floorDivide(self, other ops.Value) ops.Value { return self.Div(other, "floor") }

// loadDivisor is load, with a check that no integer is zero.
func (f frame) loadDivisor(v ops.Value) ops.Value {
	divisor := f.load(v)
	if f.dtype.IsFloat() {
		return divisor
	}
	// The shift drops the bits that the cast to dtype drops.
	if number, ok := v.AsNumber(); ok && number.IsConst() && int64(number.Int().Value())<<(64-8*f.dtype.Size()) != 0 {
		return divisor
	}
	return f.Check(divisor, divisor.Ne(0), diag.Runtime, "ZeroDivisionError")
}

// overshoots tells where truncating division, which left rest, rounded up.
func overshoots(rest, divisor ops.Value) ops.Value {
	return rest.Ne(0).LogicalAnd(rest.Lt(0).LogicalXor(divisor.Lt(0)))
}

// floorQuotient starts from the exact remainder, as Python does: a / b may round up to a whole number.
func floorQuotient(t *ops.Tracer, a, b ops.Value) ops.Value {
	plain, rest := a.Div(b), t.Pointwise(graph.Rem, a, b)
	nearlyWhole := a.Sub(rest).Div(b)
	nearlyWhole = overshoots(rest, b).Where(nearlyWhole.Sub(1), nearlyWhole)

	below := nearlyWhole.Floor()
	whole := nearlyWhole.Sub(below).Gt(0.5).Where(below.Add(1), below)
	whole = nearlyWhole.Eq(0).Where(whole.Copysign(plain), whole)
	return b.Eq(0).Where(plain, whole)
}

func remainder(t *ops.Tracer, self, other ops.Value) ops.Value {
	requireTensor("remainder", self, other)
	f := promote(t, self, other).refuse("remainder_cpu", dense.Boolean)
	divisor := f.loadDivisor(other)
	rest := t.Pointwise(graph.Rem, f.load(self), divisor)
	return f.store(overshoots(rest, divisor).Where(rest.Add(divisor), rest))
}

func fmod(t *ops.Tracer, self, other ops.Value) ops.Value {
	requireTensor("fmod", self)
	f := promote(t, self, other).refuse("fmod_cpu", dense.Boolean)
	return f.store(t.Pointwise(graph.Rem, f.load(self), f.loadDivisor(other)))
}

func gcd(t *ops.Tracer, self, other ops.Value) ops.Value {
	f := promote(t, self, other).refuse("gcd_cpu", dense.Boolean, dense.Floating)
	return f.store(mapPairs(t, "gcd", dense.Int64, f.load(self), f.load(other), func(a, b int64) int64 {
		for b != 0 {
			a, b = b, a%b
		}
		return max(a, -a)
	}))
}

func lcm(self, other ops.Value) ops.Value {
	divisor := self.Gcd(other)
	return self.Div(divisor.Eq(0).Where(1, divisor), "trunc").Mul(other).Abs()
}
