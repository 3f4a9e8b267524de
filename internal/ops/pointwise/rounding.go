package pointwise

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func rounding(op graph.Op) unary {
	return func(t *ops.Tracer, self ops.Value) ops.Value {
		f := promote(t, self).refuse(op.String()+"_vml_cpu", dense.Boolean)
		if f.dtype.IsInteger() {
			return f.store(self)
		}
		return f.store(t.Pointwise(op, f.load(self)))
	}
}

func round(t *ops.Tracer, self ops.Value, decimals int) ops.Value {
	if decimals == 0 {
		return rounding(graph.Round)(t, self)
	}
	f := promote(t, self).refuse("round_cpu", dense.Boolean, dense.Integral)
	if decimals < 0 {
		unit := math.Pow10(-decimals)
		return f.store(f.load(self).Div(unit).Round().Mul(unit))
	}
	parts := math.Pow10(decimals)
	return f.store(f.load(self).Mul(parts).Round().Div(parts))
}

func frac(t *ops.Tracer, self ops.Value) ops.Value {
	f := promote(t, self).refuse("frac_cpu", dense.Boolean, dense.Integral)
	x := f.load(self)
	return f.store(x.Sub(x.Trunc()))
}
