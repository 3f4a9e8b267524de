package create

import (
	"cmp"
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func arangeTo(b ops.Builder, end graph.Scalar, dtype dense.DType) ops.Value {
	return ops.ArangeStartStep(b, 0, end, 1, dtype)
}

func arange(t *ops.Tracer, start, end, step graph.Scalar, dtype dense.DType) ops.Value {
	category := max(start.Category(), end.Category(), step.Category(), dense.Integral)
	dtype = cmp.Or(dtype, ops.NumberType(t, category))
	if dtype == dense.Bool || dtype.IsComplex() {
		ops.RefuseDType("arange_cpu", dtype)
	}

	var count graph.Int
	if category == dense.Integral {
		count = countIntegers(start.Int(), end.Int(), step.Int())
	} else {
		count = countFloats(start.Float(), end.Float(), step.Float())
	}
	ramp := t.Coordinate([]graph.Int{count}, 0)
	if category != dense.Integral && dtype.IsFloat() {
		ramp = t.Cast(ramp, dense.Float64)
	}
	if !step.Is(1) {
		ramp = t.Pointwise(graph.Mul, ramp, step)
	}
	if !start.Is(0) {
		ramp = t.Pointwise(graph.Add, ramp, start)
	}
	return t.Pack(ramp, dtype)
}

func checkDirection(still, backward bool) {
	if still {
		diag.Raise(diag.Runtime, "step must be nonzero")
	}
	if backward {
		diag.Raise(diag.Runtime, "upper bound and lower bound inconsistent with step sign")
	}
}

func countIntegers(start, end, step graph.Int) graph.Int {
	if step.Lt(graph.N(0)) {
		checkDirection(false, start.Lt(end))
	} else {
		checkDirection(step.Is(0), end.Lt(start))
	}
	return graph.N(0).Sub(start.Sub(end).Div(step))
}

func countFloats(start, end, step float64) graph.Int {
	if span := end - start; math.IsInf(span, 0) || math.IsNaN(span) {
		diag.Raise(diag.Runtime, "unsupported range: %v -> %v", start, end)
	}
	checkDirection(step == 0 || math.IsNaN(step), step > 0 && end < start || step < 0 && end > start)
	count := math.Ceil((end - start) / step)
	if count >= math.MaxInt64 {
		diag.Raise(diag.Runtime, "invalid size, possible overflow?")
	}
	return graph.N(int(count))
}

func linspace(t *ops.Tracer, start, end ops.Value, steps int, dtype dense.DType) ops.Value {
	dtype = cmp.Or(dtype, t.Defaults().DType)
	return t.Pack(evenlySpaced(t, start, end, steps, dtype), dtype)
}

func logspace(t *ops.Tracer, start, end ops.Value, steps int, base float64, dtype dense.DType) ops.Value {
	powers := ops.Number(t, base).Pow(evenlySpaced(t, start, end, steps, dense.Float64))
	return t.Pack(powers, cmp.Or(dtype, t.Defaults().DType))
}

// evenlySpaced measures each half from its own end, so that both ends are exact. The result is float64.
func evenlySpaced(t *ops.Tracer, start, end ops.Value, steps int, dtype dense.DType) ops.Value {
	if start.Rank() != 0 || end.Rank() != 0 {
		diag.Raise(diag.Runtime, "linspace only supports 0-dimensional start and end tensors, but got start with %d "+
			"dimension(s) and end with %d dimension(s).", start.Rank(), end.Rank())
	}
	if steps < 0 {
		diag.Raise(diag.Runtime, "number of steps must be non-negative")
	}
	first, last := t.Cast(start, dtype), t.Cast(end, dtype)
	if !dtype.IsFloat() {
		first, last = t.Cast(first, dense.Float64), t.Cast(last, dense.Float64)
	}
	gap := t.Cast(last.Sub(first).Div(max(steps-1, 1)), dense.Float64)

	place := t.Cast(t.Coordinate(graph.Ns(steps), 0), dense.Float64)
	return place.Lt(max(steps/2, 1)).Where(place.Mul(gap).Add(first), place.Sub(steps-1).Mul(gap).Add(last))
}
