package pointwise

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// floating makes an operator of a formula on float32 and float64.
func floating(formula unary) unary {
	return func(t *ops.Tracer, self ops.Value) ops.Value {
		f := promoteToFloat(t, self)
		return f.store(formula(t, f.load(self)))
	}
}

func primitive(op graph.Op) unary {
	return func(t *ops.Tracer, x ops.Value) ops.Value { return t.Pointwise(op, x) }
}

func scaled(factor float64) unary {
	return func(_ *ops.Tracer, x ops.Value) ops.Value { return x.Mul(factor) }
}

func reciprocal(t *ops.Tracer, x ops.Value) ops.Value { return t.Pointwise(graph.Div, 1, x) }

func rsqrt(t *ops.Tracer, x ops.Value) ops.Value { return reciprocal(t, x.Sqrt()) }

func tan(_ *ops.Tracer, x ops.Value) ops.Value { return x.Sin().Div(x.Cos()) }

// logarithm must be exact at the powers of its base. Working in float64 ensures that for float32 only.
func logarithm(logBase float64, double unary) unary {
	return func(t *ops.Tracer, x ops.Value) ops.Value {
		if x.DType() == dense.Float64 {
			return double(t, x)
		}
		return t.Cast(x, dense.Float64).Log().Mul(1 / logBase)
	}
}

func sinc(_ *ops.Tracer, x ops.Value) ops.Value {
	radians := x.Mul(math.Pi)
	return x.Eq(0).Where(1, radians.Sin().Div(radians))
}

func angle(t *ops.Tracer, x ops.Value) ops.Value {
	return x.Isnan().Where(x, t.Cast(x.Lt(0), x.DType()).Mul(math.Pi))
}

func logit(t *ops.Tracer, self ops.Value, eps ops.Option[float64]) ops.Value {
	f := promoteToFloat(t, self)
	x := f.load(self)
	if eps.Or(-1) >= 0 {
		x = x.Lt(eps.Value).Where(eps.Value, x.ClampMax(1-eps.Value))
	}
	return f.store(x.Div(x.Rsub(1)).Log())
}

// logAddExp works in the base whose natural logarithm is given.
func logAddExp(logBase float64) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		f := promote(t, self, other).refuse("logaddexp_cpu", dense.Boolean, dense.Integral)
		a, b := f.load(self), f.load(other)
		excess := a.Sub(b).Abs().Mul(-logBase).Exp().Log1p().Div(logBase)
		return f.store(a.Isinf().LogicalAnd(a.Eq(b)).Where(a, a.Maximum(b).Add(excess)))
	}
}

// timesLog gives x * log(y), which is 0 where x is, unless y is NaN.
func timesLog(log graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		requireTensor("xlogy", self, other)
		f := promoteToFloat(t, self, other)
		x, y := f.load(self), f.load(other)
		return f.store(x.Eq(0).LogicalAnd(y.Eq(y)).Where(0, x.Mul(t.Pointwise(log, y))))
	}
}
