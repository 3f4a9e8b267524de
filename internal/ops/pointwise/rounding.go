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

func frexp(t *ops.Tracer, self ops.Value) (mantissa, exponent ops.Value) {
	f := promote(t, self).refuse("frexp_cpu", dense.Boolean, dense.Integral)
	x := t.Pack(self, dense.Float64)
	run := func(in, out []dense.View) {
		fractions, powers := dense.Flat[float64](out[0]), dense.Flat[float64](out[1])
		for i, number := range dense.Flat[float64](in[0]) {
			fraction, power := math.Frexp(number)
			fractions[i], powers[i] = fraction, float64(power)
		}
	}
	parts := t.Compute("frexp", run, []ops.Value{x}, ops.Like(x), ops.Like(x))
	return f.store(parts[0]), f.storeAs(dense.Int32, parts[1])
}

var integerOfSize = map[int]dense.DType{2: dense.Int16, 4: dense.Int32, 8: dense.Int64}

// nextAfter counts on the bits of a float, which rise with its magnitude.
func nextAfter(t *ops.Tracer, self, other ops.Value) ops.Value {
	f := promote(t, self, other).refuse("nextafter_cpu", dense.Boolean, dense.Integral)
	from, to := t.Cast(self, f.dtype), t.Cast(other, f.dtype)
	start := from.Eq(0).Where(from.Copysign(to), from)
	outward := from.Lt(to).LogicalXor(start.Signbit())
	pattern := start.ViewDType(integerOfSize[f.dtype.Size()])
	next := outward.Where(pattern.Add(1), pattern.Sub(1)).ViewDType(f.dtype)
	return f.store(from.Eq(to).LogicalOr(to.Isnan()).Where(to, from.Isnan().Where(from, next)))
}
