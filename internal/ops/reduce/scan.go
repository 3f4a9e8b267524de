package reduce

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func cumulativeSum(t *ops.Tracer, self ops.Value, dim int, dtype dense.DType) ops.Value {
	dtype = totalType(self, dtype)
	rows := t.Rows(t.Cast(self, dtype), dim)
	run := ops.ByRowType(rows, addUp[float32, float64], addUp[float64, float64], addUp[int64, int64])
	return t.FromRows(t.ComputeRows("cumsum", run, rows, ops.Like(rows)), self, dim, dtype)
}

func cumulativeProduct(t *ops.Tracer, self ops.Value, dim int, dtype dense.DType) ops.Value {
	dtype = totalType(self, dtype)
	rows := t.Rows(t.Cast(self, dtype), dim)
	run := ops.ByRowType(rows, multiplyUp[float32, float64], multiplyUp[float64, float64], multiplyUp[int64, int64])
	return t.FromRows(t.ComputeRows("cumprod", run, rows, ops.Like(rows)), self, dim, dtype)
}

func addUp[T, Total ops.Element](in, out []dense.View) {
	for i := range dense.RowCount(in[0]) {
		total, results := Total(0), dense.Row[T](out[0], i)
		for place, x := range dense.Row[T](in[0], i) {
			total += Total(x)
			results[place] = T(total)
		}
	}
}

func multiplyUp[T, Total ops.Element](in, out []dense.View) {
	for i := range dense.RowCount(in[0]) {
		total, results := Total(1), dense.Row[T](out[0], i)
		for place, x := range dense.Row[T](in[0], i) {
			total *= Total(x)
			results[place] = T(total)
		}
	}
}

func logCumSumExp(t *ops.Tracer, self ops.Value, dim int) ops.Value {
	rows := t.Rows(self.WidenFloat("logcumsumexp_out_cpu"), dim)
	run := ops.ByRowType(rows, addUpLogarithms[float32], addUpLogarithms[float64], nil)
	return t.FromRows(t.ComputeRows("logcumsumexp", run, rows, ops.Like(rows)), self, dim, self.DType())
}

func addUpLogarithms[T float32 | float64](in, out []dense.View) {
	for i := range dense.RowCount(in[0]) {
		total, results := math.Inf(-1), dense.Row[T](out[0], i)
		for place, x := range dense.Row[T](in[0], i) {
			low, high := min(total, float64(x)), max(total, float64(x))
			if total = high; !math.IsInf(high, 0) {
				total += math.Log1p(math.Exp(low - high))
			}
			results[place] = T(total)
		}
	}
}

func (e extreme) running(t *ops.Tracer, self ops.Value, dim int) (values, indices ops.Value) {
	rows := t.Rows(self, dim)
	track := ops.ByRowType(rows, trackRecords[float32], trackRecords[float64], trackRecords[int64])
	run := func(in, out []dense.View) { track(in[0], out[0], e == highest) }
	places := t.ComputeRows("cum"+e.name, run, rows, graph.Contiguous(dense.Int64, rows.Sizes()))
	indices = t.FromRows(places, self, dim, dense.Int64)
	return self.Gather(dim, indices), indices
}

// trackRecords finds the latest extreme up to each place. A NaN beats every number.
func trackRecords[T ops.Element](in, out dense.View, greatest bool) {
	for i := range dense.RowCount(in) {
		row, places, best := dense.Row[T](in, i), dense.Row[int64](out, i), 0
		for place, x := range row {
			if math.IsNaN(float64(x)) || greatest && x >= row[best] || !greatest && x <= row[best] {
				best = place
			}
			places[place] = int64(best)
		}
	}
}

func diff(self ops.Value, order, dim int, before, after ops.Value) ops.Value {
	if self.Rank() == 0 {
		diag.Raise(diag.Runtime, "diff expects input to be at least one-dimensional")
	}
	if order < 0 {
		diag.Raise(diag.Runtime, "order must be non-negative but got %d", order)
	}
	if order == 0 {
		return self.Clone()
	}
	if before.Defined() || after.Defined() {
		parts := slices.DeleteFunc([]ops.Value{before, self, after}, func(v ops.Value) bool { return !v.Defined() })
		self = ops.Cat(self.Builder(), parts, dim)
	}
	for ; order > 0 && !self.Size(dim).Is(0); order-- {
		if later, earlier := self.Slice(dim, 1), self.Slice(dim, 0, -1); self.DType() == dense.Bool {
			self = later.LogicalXor(earlier)
		} else {
			self = later.Sub(earlier)
		}
	}
	return self
}

func trapezoid(y, x ops.Value, dim int) ops.Value {
	return doubledAreas(y, x, dim).Sum(fromEnd(y, dim)).Div(2)
}

func runningTrapezoid(y, x ops.Value, dim int) ops.Value {
	return doubledAreas(y, x, dim).Cumsum(fromEnd(y, dim)).Div(2)
}

func fromEnd(v ops.Value, dim int) int { return ops.WrapDim(dim, v.Rank()) - v.Rank() }

func doubledAreas(y, x ops.Value, dim int) ops.Value {
	dim = fromEnd(y, dim)
	if x.Rank() == 1 {
		x = x.View(append([]int{-1}, slices.Repeat([]int{1}, -dim-1)...))
	}
	return pairSums(y, dim).Mul(x.Diff(1, dim))
}

func evenTrapezoid(y ops.Value, spacing graph.Scalar, dim int) ops.Value {
	return pairSums(y, dim).Sum(dim).Div(2).Mul(spacing)
}

func runningEvenTrapezoid(y ops.Value, spacing graph.Scalar, dim int) ops.Value {
	return pairSums(y, dim).Div(2).Mul(spacing).Cumsum(dim)
}

func pairSums(y ops.Value, dim int) ops.Value { return y.Slice(dim, 1).Add(y.Slice(dim, 0, -1)) }

func recur(t *ops.Tracer, factors, terms ops.Value, dim int) ops.Value {
	rows := []ops.Value{t.Rows(factors, dim), t.Rows(t.Cast(terms, factors.DType()), dim)}
	run := ops.ByRowType(rows[0], recurRows[float32], recurRows[float64], nil)
	return t.FromRows(t.Compute("recur", run, rows, ops.Like(rows[0]))[0], factors, dim, factors.DType())
}

func recurRows[T float32 | float64](in, out []dense.View) {
	for i := range dense.RowCount(in[0]) {
		factors, results, total := dense.Row[T](in[0], i), dense.Row[T](out[0], i), 0.0
		for place, term := range dense.Row[T](in[1], i) {
			if place > 0 {
				total *= float64(factors[place])
			}
			total += float64(term)
			results[place] = T(total)
		}
	}
}
