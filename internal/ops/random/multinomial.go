package random

import (
	"sort"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func multinomial(t *ops.Tracer, weights ops.Value, count graph.Int, replacement bool, g *dense.Generator) ops.Value {
	require(weights.Rank() == 1 || weights.Rank() == 2, "prob_dist must be 1 or 2 dim")
	require(weights.DType().IsFloat(), "multinomial only supports floating-point dtypes for input, got: %s",
		weights.DType().ATenName())
	require(count.Gt(graph.N(0)), "cannot sample n_sample <= 0 samples")
	require(replacement || count.Le(weights.Size(-1)),
		"cannot sample n_sample > prob_dist.size(-1) samples without replacement")
	require(!weights.Size(-1).Is(0), "invalid multinomial distribution (sum of probabilities <= 0)")

	weights = weights.Checked(weights.Ge(0).LogicalAnd(weights.Isfinite()),
		"probability tensor contains either `inf`, `nan` or element < 0")
	weights = weights.Checked(weights.Any(-1, true), "invalid multinomial distribution (sum of probabilities <= 0)")
	if replacement && !count.Is(1) {
		rows := t.Rows(weights, -1)
		layout := graph.Contiguous(dense.Int64, ops.WithSize(rows.Sizes(), rows.Rank()-1, count))
		pick := ops.ByRowType(rows, pickFreely[float32], pickFreely[float64], nil)
		return draw(t, "multinomial", g, layout, pick, rows)
	}

	// Each category finishes a race at an exponential time, with its weight as the rate.
	speeds := weights.Div(weights.EmptyLike().ExponentialInPlace(1, g))
	if count.Is(1) {
		return speeds.Argmax(-1, true)
	}
	_, winners := speeds.Topk(count)
	return winners
}

// pickFreely draws with replacement, by searching each row's cumulative distribution.
func pickFreely[T float32 | float64](g *dense.Generator, out dense.View, in []dense.View) {
	cumulative := make([]T, in[0].Sizes[len(in[0].Sizes)-1])
	for i := range dense.RowCount(out) {
		var total T
		for category, weight := range dense.Row[T](in[0], i) {
			total += weight
			cumulative[category] = total
		}
		picks := dense.Row[int64](out, i)
		for j := range picks {
			u := g.Float64()
			reaches := func(k int) bool { return float64(cumulative[k]/total) >= u }
			picks[j] = int64(sort.Search(len(cumulative)-1, reaches))
		}
	}
}
