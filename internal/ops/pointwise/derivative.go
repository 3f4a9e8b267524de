package pointwise

import (
	"math"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func times(v ops.Value, factor graph.Scalar) ops.Value {
	if factor.Is(1) {
		return v
	}
	return v.Mul(factor)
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

// The next three tell where clamp's result is self, lower and upper.

func inside(self, lower, upper ops.Value) ops.Value {
	switch {
	case !upper.Defined():
		return self.Ge(lower)
	case !lower.Defined():
		return self.Le(upper)
	}
	return self.Ge(lower).LogicalAnd(self.Le(upper))
}

func raised(self, lower, upper ops.Value) ops.Value {
	if !upper.Defined() {
		return self.Lt(lower)
	}
	return self.Lt(lower).LogicalAnd(lower.Lt(upper))
}

func lowered(self, lower, upper ops.Value) ops.Value {
	if !lower.Defined() {
		return self.Gt(upper)
	}
	return self.Gt(upper).LogicalOr(upper.Lt(lower))
}

func clampTangent(self, lower, upper, selfT, lowerT, upperT ops.Value) ops.Value {
	tangent := inside(self, lower, upper).Where(selfT, 0)
	if lower.Defined() && !lower.IsNumber() {
		tangent = raised(self, lower, upper).Where(lowerT, tangent)
	}
	if upper.Defined() && !upper.IsNumber() {
		tangent = lowered(self, lower, upper).Where(upperT, tangent)
	}
	return tangent
}
