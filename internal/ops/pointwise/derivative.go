package pointwise

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func times(v ops.Value, factor graph.Scalar) ops.Value {
	if factor.Is(1) {
		return v
	}
	return v.Mul(factor)
}

func timesConjugate(v ops.Value, factor graph.Scalar) ops.Value {
	factor, _ = ops.Number(v.Builder(), factor).Conj().AsNumber()
	return times(v, factor)
}

func unlessRounded(grad ops.Value, mode ops.Option[string]) ops.Value {
	if mode.Given {
		return grad.ZerosLike()
	}
	return grad
}

func byBase(grad, base, exponent ops.Value) ops.Value {
	if number, ok := exponent.AsNumber(); ok {
		if number.Float() == 0 {
			return grad.ZerosLike()
		}
		return grad.Mul(base.Pow(number.Float() - 1).Mul(number))
	}
	exponent = exponent.Cast(ops.FloatType(grad.Builder(), ops.ResultType(base, exponent)))
	return exponent.Eq(0).Where(0, grad.Mul(exponent.Mul(base.Pow(exponent.Sub(1)))))
}

func byExponent(grad, base, exponent, power ops.Value) ops.Value {
	base = base.Cast(power.DType())
	return grad.Mul(base.Eq(0).LogicalAnd(exponent.Cast(power.DType()).Ge(0)).Where(0, power.Mul(base.Log())))
}

func logitBackward(grad, self ops.Value, eps ops.Option[float64]) ops.Value {
	margin, outside := 0.0, math.NaN()
	if eps.Or(-1) >= 0 {
		margin, outside = eps.Value, 0
	}
	return self.Ge(margin).LogicalAnd(self.Le(1-margin)).Where(grad.Div(self.Mul(self.Rsub(1))), outside)
}

// overSquares divides by the sum of two squares, and gives 0 at the origin.
func overSquares(v, a, b ops.Value) ops.Value {
	squares := a.Square().Add(b.Square())
	return squares.Eq(0).Where(0, v.Div(squares))
}

func xlogyTangent(x, xT, y, yT ops.Value) ops.Value {
	undefined := x.Cast(y.DType()).Eq(0).LogicalAnd(y.Le(0))
	return undefined.Where(0, xT.Xlogy(y)).Add(yT.Mul(x).Div(y))
}

// share gives grad where a is the greater, and half of it where the two are equal.
func share(grad, a, b ops.Value) ops.Value {
	return a.Lt(b).Where(0, a.Eq(b).Where(grad.Mul(0.5), grad))
}

// bounds are the limits of a clamp. Where self equals one, a tensor takes half of the gradient and a number all of it.
type bounds struct {
	self, lower, upper ops.Value
}

// holds compares two operands, and gives otherwise if either is None.
func (c bounds) holds(compare func(ops.Value, any) ops.Value, a, b ops.Value, otherwise bool) ops.Value {
	switch {
	case !a.Defined() || !b.Defined():
		return ops.Number(c.self.Builder(), otherwise).Cast(dense.Bool)
	case a.IsNumber():
		a = a.Cast(ops.ResultType(c.self, c.lower, c.upper))
	}
	return compare(a, b)
}

// weigh gives grad where whole holds, and half of it where self lies on the given bound.
func (c bounds) weigh(grad, whole ops.Value, on ...ops.Value) ops.Value {
	part := whole.Where(grad, 0)
	for _, bound := range on {
		if bound.Defined() {
			tie := c.self.Eq(bound).LogicalAnd(c.holds(ops.Value.Lt, c.lower, c.upper, true))
			part = tie.Where(grad.Mul(0.5), part)
		}
	}
	return part
}

func (c bounds) bySelf(grad ops.Value) ops.Value {
	if isConstant(c.lower) && isConstant(c.upper) {
		inside := c.holds(ops.Value.Gt, c.self, c.lower, true).LogicalAnd(c.holds(ops.Value.Lt, c.self, c.upper, true))
		return inside.Where(grad, 0)
	}
	outside := c.holds(ops.Value.Lt, c.self, c.lower, false).LogicalOr(c.holds(ops.Value.Gt, c.self, c.upper, false))
	return c.weigh(grad, outside.LogicalNot(), c.lower, c.upper)
}

func (c bounds) byLower(grad ops.Value) ops.Value {
	return c.weigh(grad, c.self.Lt(c.lower).LogicalAnd(c.holds(ops.Value.Le, c.lower, c.upper, true)), c.lower)
}

func (c bounds) byUpper(grad ops.Value) ops.Value {
	return c.weigh(grad, c.self.Gt(c.upper).LogicalOr(c.holds(ops.Value.Gt, c.lower, c.upper, false)), c.upper)
}

func (c bounds) tangent(self, lower, upper ops.Value) ops.Value {
	tangent := c.bySelf(self)
	if !isConstant(c.lower) {
		tangent = tangent.Add(c.byLower(lower))
	}
	if !isConstant(c.upper) {
		tangent = tangent.Add(c.byUpper(upper))
	}
	return tangent
}

func isConstant(bound ops.Value) bool { return !bound.Defined() || bound.IsNumber() }
