package statistics

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// outerEdges gives the limits, or without them the extremes of the samples. An empty range is widened by margin.
func outerEdges(samples ops.Value, limits []float64, margin float64) (low, high ops.Value) {
	if !samples.DType().IsFloat() {
		ops.RefuseDType("histogram_cpu", samples.DType())
	}
	if limits == nil && samples.Layout().IsEmpty() {
		limits = []float64{0, 1}
	}
	if limits == nil {
		low, high = samples.Detach().Aminmax()
	} else {
		require(limits[0] <= limits[1], "torch.histogram: min should not exceed max, but got min %v max %v",
			limits[0], limits[1])
		low, high = samples.NewFull([]int{}, limits[0]), samples.NewFull([]int{}, limits[1])
	}
	low = low.Checked(low.Isfinite().LogicalAnd(high.Isfinite()), "torch.histogram: the range is not finite")
	empty := low.Eq(high)
	return empty.Where(low.Sub(margin), low), empty.Where(high.Add(margin), high)
}

func histc(self ops.Value, bins int, lowest, highest graph.Scalar) ops.Value {
	require(bins > 0, "torch.histc: bins must be > 0, but got %d", bins)
	limits := []float64{lowest.Float(), highest.Float()}
	if limits[0] == limits[1] && !self.Layout().IsEmpty() {
		limits = nil
	}
	x := self.Detach().Flatten().Widen()
	low, high := outerEdges(x, limits, 1)
	inside := x.Ge(low).LogicalAnd(x.Le(high))
	places := inside.Where(x.Sub(low).Mul(bins).Div(high.Sub(low)), 0).Cast(dense.Int64).ClampMax(bins - 1)
	return places.NewZeros(bins).IndexAdd(0, places, inside.Cast(dense.Int64)).Cast(self.DType())
}

func histogram(self, edges, weights ops.Value, density bool) (counts, _ ops.Value) {
	counts, all := grid(self.Atleast1d().Unsqueeze(-1), []ops.Value{edges}, nil, weights, density)
	return counts, all[0]
}

func evenHistogram(self ops.Value, bins int, limits []float64, weights ops.Value, density bool) (counts, _ ops.Value) {
	counts, all := evenGrid(self.Atleast1d().Unsqueeze(-1), []int{bins}, limits, weights, density)
	return counts, all[0]
}

func squareGrid(self ops.Value, bins int, limits []float64, weights ops.Value, density bool) (ops.Value, []ops.Value) {
	return evenGrid(self, slices.Repeat([]int{bins}, self.Size(-1).Value()), limits, weights, density)
}

func evenGrid(self ops.Value, bins []int, limits []float64, weights ops.Value, density bool) (ops.Value, []ops.Value) {
	require(limits == nil || len(limits) == 2*len(bins),
		"torch.histogramdd: for a %d-dimensional histogram range should have %d elements, but got %d",
		len(bins), 2*len(bins), len(limits))
	edges := make([]ops.Value, len(bins))
	for i, samples := range coordinates(self, len(bins)) {
		require(bins[i] > 0, "torch.histogram(): bins must be > 0, but got %d for dimension %d", bins[i], i)
		var own []float64
		if limits != nil {
			own = limits[2*i:]
		}
		low, high := outerEdges(samples, own, 0.5)
		edges[i] = low.Linspace(high, bins[i]+1, self.DType())
	}
	return grid(self, edges, nil, weights, density)
}

// coordinates gives a vector for each dimension of the space that the points lie in.
func coordinates(points ops.Value, count int) []ops.Value {
	require(points.Rank() >= 2, "torch.histogramdd: input tensor should have at least 2 dimensions, but got %d",
		points.Rank())
	require(points.Size(-1).Is(count),
		"histogramdd: The size of bins must be equal to the innermost dimension of the input.")
	return points.Detach().Flatten(0, -2).Unbind(1)
}

func grid(self ops.Value, edges []ops.Value, _ []float64, weights ops.Value, density bool) (ops.Value, []ops.Value) {
	axes, count := coordinates(self, len(edges)), graph.ProductOf(self.Sizes()[:self.Rank()-1])
	if !weights.Defined() {
		weights = self.NewOnes(count)
	}
	require(weights.Numel().Eq(count) && weights.DType() == self.DType(),
		"torch.histogramdd: weight should have the input's dtype, and one element for each of its points")

	weights = weights.Detach().Flatten()
	cells, volumes := self.NewZeros(count, dense.Int64), self.NewOnes([]int{})
	for i, x := range axes {
		require(edges[i].Rank() == 1 && edges[i].Size(0).Gt(graph.N(1)) && edges[i].DType() == self.DType(),
			"torch.histogramdd: bins should be a vector of at least 2 edges, with the input's dtype")
		line := edges[i].Detach()
		bins := line.Size(0).Sub(graph.N(1))
		// The last bin holds its upper edge too.
		weights = x.Ge(line.Select(0, 0)).LogicalAnd(x.Le(line.Select(0, -1))).Where(weights, 0)
		cells = cells.Mul(bins).Add(line.Slice(0, 1, -1).Searchsorted(x, false, true))
		volumes = volumes.Unsqueeze(-1).Mul(line.Diff())
	}
	totals := self.NewZeros(volumes.Numel(), dense.Float64).IndexAdd(0, cells, weights.Cast(dense.Float64))
	if totals = totals.View(volumes.Sizes()); density {
		totals = totals.Div(totals.Sum()).Div(volumes)
	}
	return totals.Cast(self.DType()), ops.Map(edges, func(line ops.Value) ops.Value { return line.Clone() })
}
