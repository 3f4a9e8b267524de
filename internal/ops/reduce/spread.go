package reduce

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func variance(t *ops.Tracer, self ops.Value, dims []int, correction ops.Option[graph.Scalar], keep bool) ops.Value {
	a := axesOf(t, self, dims, keep)
	return a.finish(a.meanSquareDeviation(self, correction), self.DType())
}

func deviation(t *ops.Tracer, self ops.Value, dims []int, correction ops.Option[graph.Scalar], keep bool) ops.Value {
	a := axesOf(t, self, dims, keep)
	return a.finish(a.meanSquareDeviation(self, correction).Sqrt(), self.DType())
}

// meanSquareDeviation takes two passes in float64, where the square of no float32 overflows or vanishes.
func (a axes) meanSquareDeviation(self ops.Value, correction ops.Option[graph.Scalar]) ops.Value {
	if !self.DType().IsFloat() {
		diag.Raise(diag.Runtime, "std and var only support floating point and complex dtypes")
	}
	x := a.Cast(self, dense.Float64)
	count := a.Const(graph.Contiguous(dense.Float64, nil), a.count())
	freedom := count.Sub(correction.Or(graph.FloatScalar(1))).ClampMin(0)
	return a.combine(graph.Sum, x.Sub(a.average(x)).Square()).Div(freedom)
}

// measure is the method Var or Std.
type measure func(self ops.Value, rest ...any) ops.Value

func correctionFor(unbiased bool) ops.Option[graph.Scalar] {
	return ops.Option[graph.Scalar]{Value: graph.FloatScalar(0), Given: !unbiased}
}

func biased(spread measure) func(ops.Value, []int, bool, bool) ops.Value {
	return func(self ops.Value, dims []int, unbiased, keep bool) ops.Value {
		return spread(self, dims, correctionFor(unbiased), keep)
	}
}

func biasedOverall(spread measure) func(ops.Value, bool) ops.Value {
	return func(self ops.Value, unbiased bool) ops.Value { return spread(self, nil, correctionFor(unbiased)) }
}

func withMean(spread measure) func(ops.Value, []int, ops.Option[graph.Scalar], bool) (ops.Value, ops.Value) {
	return func(self ops.Value, dims []int, correction ops.Option[graph.Scalar], keep bool) (ops.Value, ops.Value) {
		return spread(self, dims, correction, keep), self.Mean(dims, keep)
	}
}

func biasedWithMean(spread measure) func(ops.Value, []int, bool, bool) (ops.Value, ops.Value) {
	return func(self ops.Value, dims []int, unbiased, keep bool) (ops.Value, ops.Value) {
		return withMean(spread)(self, dims, correctionFor(unbiased), keep)
	}
}

func biasedOverallWithMean(spread measure) func(ops.Value, bool) (ops.Value, ops.Value) {
	return func(self ops.Value, unbiased bool) (ops.Value, ops.Value) {
		return withMean(spread)(self, nil, correctionFor(unbiased), false)
	}
}
