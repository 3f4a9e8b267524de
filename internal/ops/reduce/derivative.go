package reduce

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Most reductions have a slope: the derivative of a result by each element behind it, in the shape of self.

// unreduced gives a reduction's result, or its gradient, the rank of the sizes that were reduced.
func unreduced(v ops.Value, sizes []graph.Int, dims []int) ops.Value {
	if v.Rank() == len(sizes) {
		return v
	}
	for _, dim := range ops.ReducedDims(dims, len(sizes)) {
		sizes = ops.WithSize(sizes, dim, graph.N(1))
	}
	return v.View(sizes)
}

func chain(grad, slope ops.Value, dims []int) ops.Value {
	return unreduced(grad, slope.Sizes(), dims).Mul(slope)
}

func countOf(sizes []graph.Int, dims []int) graph.Int {
	return axes{sizes: sizes, dims: ops.ReducedDims(dims, len(sizes))}.count()
}

func productOfOthers(self ops.Value, along ops.Option[int]) ops.Value {
	x, dim := self, along.Value
	if !along.Given {
		x = self.Flatten()
	}
	before := func(v ops.Value) ops.Value { return delayed(v, dim, 1).Cumprod(dim) }
	return before(x).Mul(before(x.Flip(dim)).Flip(dim)).Reshape(self.Sizes())
}

// delayed moves each element one place further along dim, and puts first in the place that is freed.
func delayed(v ops.Value, dim, first int) ops.Value {
	if v.Rank() == 0 || v.Size(dim).Is(0) {
		return v.FullLike(first)
	}
	dim = ops.WrapDim(dim, v.Rank())
	return v.ConstantPadNd(append(make([]int, 2*(v.Rank()-1-dim)), 1, -1), first)
}

// recurBackward gives the gradient of a recurrence's terms: the same recurrence, run from the other end.
func recurBackward(factors, grad ops.Value, dim int) ops.Value {
	return delayed(factors.Flip(dim), dim, 0).Recur(grad.Flip(dim), dim).Flip(dim)
}

func softWeights(self, result ops.Value, dims []int) ops.Value {
	return self.Sub(unreduced(result, self.Sizes(), dims)).Exp()
}

func ties(self, result ops.Value, dims []int) ops.Value {
	return ops.Ties(self, unreduced(result, self.Sizes(), dims), dims)
}

func placeBack(grad ops.Value, sizes []graph.Int, dim int, indices ops.Value) ops.Value {
	dims := []int{dim}
	return grad.NewZeros(sizes).Scatter(dim, unreduced(indices, sizes, dims), unreduced(grad, sizes, dims))
}

func varianceSlope(self ops.Value, dims []int, correction ops.Option[graph.Scalar]) ops.Value {
	count := ops.Number(self.Builder(), countOf(self.Sizes(), dims)).Cast(dense.Float64)
	freedom := count.Sub(correction.Or(graph.FloatScalar(1))).ClampMin(0)
	return self.Sub(self.Mean(dims, true)).Div(freedom.Div(2).Cast(self.DType().Wide()))
}

// throughRoot applies the derivative of a square root, taken to be 0 at 0.
func throughRoot(grad, root ops.Value) ops.Value {
	return grad.Div(root.Mul(2)).MaskedFill(root.Eq(0), 0)
}

func normSlope(self, result ops.Value, p float64, dims []int) ops.Value {
	length := unreduced(result, self.Sizes(), dims)
	switch {
	case p == 0:
		return self.ZerosLike()
	case p == 1:
		return self.Sign()
	case math.IsInf(p, 0):
		return self.Sign().Mul(ops.Ties(self.Abs(), length, dims))
	case p == 2:
		return self.Div(length).MaskedFill(length.Eq(0), 0)
	}
	slope := self.Sign().Mul(self.Abs().Div(length).Pow(p - 1))
	return slope.MaskedFill(self.Eq(0).LogicalOr(length.Eq(0)), 0)
}

// carried gives, for the logarithms of running totals, the share of each total that the one before makes up.
func carried(logarithms ops.Value, dim int) ops.Value {
	return delayed(logarithms, dim, 0).Sub(logarithms).ClampMax(1).Exp()
}

// sharesSum adds up the terms' shares of each running total. It is 1 but for the rounding of the logarithms, which
// grows with their size, and which dividing by it cancels.
func sharesSum(self, logarithms ops.Value, dim int) ops.Value {
	return carried(logarithms, dim).Recur(self.Sub(logarithms).Exp(), dim).NanToNum(1.0)
}
