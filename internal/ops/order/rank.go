package order

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func requireElements(name string, self ops.Value, dim int) {
	if self.Size(dim).Is(0) {
		diag.Raise(diag.Index, "%s(): Expected reduction dim %d to have non-zero size.",
			name, ops.WrapDim(dim, self.Rank()))
	}
}

// placeOfRank gives the place along dim of the element that has a given rank, counted from 0.
func placeOfRank(self ops.Value, dim int, rank graph.Int) ops.Value {
	return self.Argsort(dim).Atleast1d().Narrow(dim, rank, 1).Clone(ops.ContiguousFormat)
}

// pick gives the results of a reduction that has chosen one place along dim.
func pick(self ops.Value, dim int, places ops.Value, keep bool) (values, indices ops.Value) {
	if values = self.Gather(dim, places); keep && self.Rank() > 0 {
		return values, places
	}
	return values.Squeeze(dim), places.Squeeze(dim)
}

func kthValue(self ops.Value, k graph.Int, dim int, keep bool) (values, indices ops.Value) {
	requireElements("kthvalue", self, dim)
	if k.Lt(graph.N(1)) || k.Gt(self.Size(dim)) {
		diag.Raise(diag.Runtime, "kthvalue(): selected number k out of range for dimension %d",
			ops.WrapDim(dim, self.Rank()))
	}
	return pick(self, dim, placeOfRank(self, dim, k.Sub(graph.N(1))), keep)
}

// median gives the lower of two middle elements, or the first NaN.
func median(self ops.Value, dim int, keep bool) (values, indices ops.Value) {
	requireElements("median", self, dim)
	middle := placeOfRank(self, dim, self.Size(dim).Sub(graph.N(1)).Div(graph.N(2)))
	hasNaN, firstNaN := self.Isnan().MaxDim(dim, true)
	return pick(self, dim, hasNaN.Where(firstNaN, middle), keep)
}

func overallMedian(t *ops.Tracer, self ops.Value) ops.Value {
	if self.Layout().IsEmpty() {
		return t.Const(graph.Contiguous(self.DType(), nil), math.NaN())
	}
	value, _ := median(self.Flatten(), 0, false)
	return value
}

func quantile(self, q ops.Value, dim ops.Option[int], keep bool, interpolation string) ops.Value {
	if q.IsNumber() {
		q = q.Cast(self.DType())
	}
	checkQuantile(self, q)
	rows := self.Flatten()
	if dim.Given {
		rows = self.Atleast1d().Movedim(dim.Value, -1)
	}
	rows, _ = rows.Sort()

	// A row with a NaN has it last, and gives it for every q.
	last := rows.Size(-1).Sub(graph.N(1))
	ranks := rows.Narrow(-1, last, 1).Isnan().Where(last, q.Flatten().Mul(last))
	result := interpolate(rows, ranks, interpolation).Movedim(-1, 0)

	sizes := slices.Clone(q.Sizes())
	for d, size := range self.Sizes() {
		if dim.Given && d != ops.WrapDim(dim.Value, self.Rank()) {
			sizes = append(sizes, size)
		} else if keep {
			sizes = append(sizes, graph.N(1))
		}
	}
	return result.Reshape(sizes)
}

func checkQuantile(self, q ops.Value) {
	switch {
	case self.Layout().IsEmpty():
		diag.Raise(diag.Runtime, "quantile() input tensor must be non-empty")
	case q.Rank() > 1:
		diag.Raise(diag.Runtime, "quantile() q must be a scalar or 1D tensor")
	case self.DType() != dense.Float32 && self.DType() != dense.Float64:
		diag.Raise(diag.Runtime, "quantile() input tensor must be either float or double dtype")
	case self.DType() != q.DType():
		diag.Raise(diag.Runtime, "quantile() q tensor must be same dtype as the input tensor")
	}
}

func interpolate(rows, ranks ops.Value, method string) ops.Value {
	ranks = ranks.Checked(ranks.Ge(0).LogicalAnd(ranks.Le(rows.Size(-1).Sub(graph.N(1)))),
		"quantile() q values must be in the range [0, 1]")
	at := func(whole ops.Value) ops.Value { return rows.Gather(-1, whole.Cast(dense.Int64)) }
	switch method {
	case "lower":
		return at(ranks.Floor())
	case "higher":
		return at(ranks.Ceil())
	case "nearest":
		return at(ranks.Round())
	case "midpoint":
		return at(ranks.Floor()).Lerp(at(ranks.Ceil()), 0.5)
	case "linear":
		return at(ranks.Floor()).Lerp(at(ranks.Ceil()), ranks.Frac())
	}
	diag.Raise(diag.Runtime,
		"quantile() interpolation must be one of linear, lower, higher, midpoint or nearest, but got %s", method)
	return rows
}
