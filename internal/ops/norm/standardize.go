// Package norm holds the layers that bring values to zero mean and unit variance.
package norm

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func standardize(self, weight, bias ops.Value, dims []int, eps float64, center bool) (_, mean, variance ops.Value) {
	x := self.WidenFloat("norm")
	if center {
		mean = x.Mean(dims, true)
		x = x.Sub(mean)
	}
	variance = x.Square().Mean(dims, true)
	if !center {
		mean = variance.ZerosLike()
	}
	output := x.Mul(variance.Add(eps).Rsqrt()).Times(weight.Widen()).Plus(bias.Widen())
	return output.Cast(self.DType()), mean, variance
}

// deviation gives the distance from the mean, in the wide dtype.
func deviation(self, mean ops.Value, center bool) ops.Value {
	if !center {
		return self.Widen()
	}
	return self.Widen().Sub(mean)
}

func countAlong(v ops.Value, dims []int) graph.Int { return graph.ProductOf(ops.Map(dims, v.Size)) }

func standardizeBackward(
	grad, gradMean, gradVariance, self, weight, bias, mean, variance ops.Value, dims []int, eps float64, center bool,
) (gradSelf, gradWeight, gradBias ops.Value) {
	g, x, rstd := grad.Widen(), deviation(self, mean, center), variance.Add(eps).Rsqrt()
	gain, terms, shifts := rstd, g.Mul(x), g

	// A weight that is constant along dims, as in batch norm, comes out of the sums. They then serve all three results.
	if isConstantAlong(weight, self.Rank(), dims) {
		gain = gain.Times(weight.Widen())
		if weight.Defined() {
			terms, shifts = terms.Sum(dims, true), g.Sum(dims, true)
		}
	} else {
		g = g.Mul(weight.Widen())
	}

	count := countAlong(self, dims)
	slope := gradVariance.Mul(2).Sub(g.Mul(x).Sum(dims, true).Mul(gain).Mul(rstd.Square())).Div(count)
	gradSelf = g.Mul(gain).Add(x.Mul(slope))
	if center {
		gradSelf = gradSelf.Add(gradMean.Sub(g.Sum(dims, true).Mul(gain)).Div(count))
	}

	if weight.Defined() {
		gradWeight = terms.Mul(rstd).SumToSize(weight.Sizes())
	}
	if bias.Defined() {
		gradBias = shifts.SumToSize(bias.Sizes())
	}
	return gradSelf.Cast(self.DType()), gradWeight, gradBias
}

func isConstantAlong(weight ops.Value, rank int, dims []int) bool {
	return !weight.Defined() || !slices.ContainsFunc(dims, func(dim int) bool {
		return dim-rank >= -weight.Rank() && !weight.Size(dim-rank).Is(1)
	})
}

func standardizeTangents(
	selfT, weightT, biasT, self, weight, mean, variance ops.Value, dims []int, eps float64, center bool,
) (outputT, meanT, varianceT ops.Value) {
	meanT = mean.ZerosLike()
	if center {
		meanT = selfT.Widen().Mean(dims, true)
	}
	x, xT, rstd := deviation(self, mean, center), deviation(selfT, meanT, center), variance.Add(eps).Rsqrt()
	varianceT = x.Mul(xT).Mean(dims, true).Mul(2)

	outputT = xT.Sub(x.Mul(varianceT.Mul(rstd.Square()).Div(2))).Mul(rstd).Times(weight).Plus(biasT)
	if weight.Defined() {
		outputT = outputT.Add(x.Mul(rstd).Mul(weightT))
	}
	return outputT, meanT, varianceT
}
