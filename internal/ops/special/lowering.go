// Package special holds the special functions. Each element is computed in Go, in float64.
package special

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func unary(name string, function func(float64) float64) func(*ops.Tracer, ops.Value) ops.Value {
	return func(t *ops.Tracer, self ops.Value) ops.Value {
		return apply(t, name, func(at []float64) float64 { return function(at[0]) }, self)
	}
}

func binary(name string, function func(a, b float64) float64) func(*ops.Tracer, ops.Value, ops.Value) ops.Value {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		if self.IsNumber() && other.IsNumber() {
			diag.Raise(diag.Type, "%s() needs a Tensor, but got two numbers", name)
		}
		return apply(t, name, func(at []float64) float64 { return function(at[0], at[1]) }, self, other)
	}
}

// apply broadcasts the operands, and calls a function with each of their elements.
func apply(t *ops.Tracer, name string, function func(at []float64) float64, operands ...ops.Value) ops.Value {
	dtype := ops.FloatType(t, ops.ResultType(operands...))
	if dtype.IsComplex() {
		ops.RefuseDType(name, dtype)
	}
	var sizes []graph.Int
	for _, operand := range operands {
		sizes = ops.BroadcastSizes(sizes, operand.Sizes())
	}
	run := func(in, out []dense.View) { ops.FillFrom(in, out[0], function) }
	layout := graph.Contiguous(dense.Float64, sizes)
	in := ops.Map(operands, func(v ops.Value) ops.Value { return t.Arrange(t.Cast(v, dtype), layout) })
	return t.Arrange(t.Compute(name, run, in, layout)[0], ops.PointwiseLayout(dtype, sizes, ops.Layouts(operands)...))
}

func asFloat(v ops.Value) ops.Value { return v.Cast(ops.FloatType(v.Builder(), v.DType())) }
