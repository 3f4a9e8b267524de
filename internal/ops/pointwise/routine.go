package pointwise

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// The functions that are too rare to have vector code are computed in Go, in float64.

func routine(name string, function func(float64) float64) unary {
	return func(t *ops.Tracer, x ops.Value) ops.Value {
		run := mapElements[float64](function)
		if x.DType() == dense.Float32 {
			run = mapElements[float32](function)
		}
		x = t.Pack(x, x.DType())
		return t.Compute(name, run, []ops.Value{x}, graph.Contiguous(x.DType(), x.Sizes()))[0]
	}
}

func mapElements[T float32 | float64](function func(float64) float64) func(in, out []dense.View) {
	return func(in, out []dense.View) {
		results := dense.Flat[T](out[0])
		for i, x := range dense.Flat[T](in[0]) {
			results[i] = T(function(float64(x)))
		}
	}
}

func binaryRoutine(name string, function func(a, b float64) float64) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		f := promoteToFloat(t, self, other)
		return f.store(mapPairs(t, name, dense.Float64, f.load(self), f.load(other), function))
	}
}

// mapPairs broadcasts two values and applies a function to them in dtype, whose elements are T.
func mapPairs[T any](t *ops.Tracer, name string, dtype dense.DType, a, b ops.Value, function func(a, b T) T) ops.Value {
	layout := graph.Contiguous(dtype, ops.BroadcastSizes(a.Sizes(), b.Sizes()))
	run := func(in, out []dense.View) {
		first, second, results := dense.Flat[T](in[0]), dense.Flat[T](in[1]), dense.Flat[T](out[0])
		for i := range results {
			results[i] = function(first[i], second[i])
		}
	}
	return t.Compute(name, run, []ops.Value{t.Arrange(a, layout), t.Arrange(b, layout)}, layout)[0]
}

// Package math loses digits in the next four: near 1, and at powers of ten.

func asin(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }

func acos(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }

func log2(x float64) float64 {
	if x > 0.5 && x < 2 {
		return math.Log(x) / math.Ln2
	}
	return math.Log2(x)
}

func log10(x float64) float64 {
	estimate := log2(x) * (math.Ln2 / math.Ln10)
	if whole := math.Round(estimate); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return estimate
}
