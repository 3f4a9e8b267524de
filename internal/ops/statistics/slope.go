package statistics

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func slopesWithStep(self ops.Value, step ops.Option[graph.Scalar], dims []int, edgeOrder int) []ops.Value {
	steps := []float64{step.Or(graph.FloatScalar(1)).Float()}
	return slopesWithSteps(self, slices.Repeat(steps, len(ops.ReducedDims(dims, self.Rank()))), dims, edgeOrder)
}

func slopesWithSteps(self ops.Value, steps []float64, dims []int, edgeOrder int) []ops.Value {
	dtype := ops.FloatType(self.Builder(), self.DType())
	spacings := ops.Map(steps, func(step float64) ops.Value { return ops.ScalarTensor(self.Builder(), step, dtype) })
	return slopes(self, spacings, dims, edgeOrder)
}

// slopes takes, for each dimension, the step between samples or else their coordinates.
func slopes(self ops.Value, spacings []ops.Value, dims []int, edgeOrder int) []ops.Value {
	dims = ops.ReducedDims(dims, self.Rank())
	require(self.DType() != dense.Uint8, "torch.gradient does not support uint8 input.")
	require(edgeOrder == 1 || edgeOrder == 2, "torch.gradient only supports edge_order=1 and edge_order=2.")
	require(len(spacings) == len(dims), "torch.gradient expected spacing to be unspecified, a scalar, or a list of "+
		"length %d, but got a list of length %d", len(dims), len(spacings))

	results := make([]ops.Value, len(dims))
	for i, dim := range dims {
		require(self.Size(dim).Gt(graph.N(edgeOrder)),
			"torch.gradient expected each dimension size to be at least edge_order+1")
		steps := spacings[i]
		if steps.Rank() > 0 {
			require(steps.Rank() == 1 && steps.Size(0).Eq(self.Size(dim)),
				"torch.gradient expected %d coordinates, but got shape %s", self.Size(dim).Hint(), steps.Shape())
			steps = steps.Diff()
		}
		results[i] = slopeOfRows(self.Movedim(dim, -1), steps, edgeOrder).Movedim(-1, dim).Contiguous()
	}
	return results
}

// slopeOfRows differentiates the parabola through each three neighbours.
func slopeOfRows(rows, steps ops.Value, edgeOrder int) ops.Value {
	chords := rows.Diff().Div(steps)
	steps = steps.Cast(chords.DType()).Expand(chords.Size(-1))
	head := func(v ops.Value) ops.Value { return v.Slice(-1, 0, 1) }
	tail := func(v ops.Value) ops.Value { return v.Slice(-1, -1) }

	before, after := steps.Slice(0, 0, -1), steps.Slice(0, 1)
	bends := chords.Diff().Div(before.Add(after))
	first, inner, last := head(chords), chords.Slice(-1, 0, -1).Add(bends.Mul(before)), tail(chords)
	if edgeOrder == 2 {
		first, last = first.Sub(head(bends).Mul(head(steps))), last.Add(tail(bends).Mul(tail(steps)))
	}
	return ops.Cat(rows.Builder(), []ops.Value{first, inner, last}, -1)
}
