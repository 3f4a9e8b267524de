// Package statistics holds the operators that summarise samples: covariances, distances, slopes and histograms.
package statistics

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func require(holds bool, format string, args ...any) {
	if !holds {
		diag.Raise(diag.Runtime, format, args...)
	}
}

func covariance(self ops.Value, correction int, frequencies, importances ops.Value) ops.Value {
	require(self.Rank() <= 2, "cov(): expected input to have two or fewer dimensions but got %d", self.Rank())
	require(self.DType() != dense.Bool, "cov(): bool dtype is not supported for input")
	x := self.Atleast2d().Cast(ops.FloatType(self.Builder(), self.DType()))
	weights := x.Real().NewOnes(x.Size(1))
	weights = weigh(weights, "fweights", frequencies, dense.Integral)
	weights = weigh(weights, "aweights", importances, dense.Floating)

	total := weights.Sum()
	if frequencies.Defined() || importances.Defined() {
		total = total.Checked(total.Ne(0), "cov(): weights sum to zero, can't be normalized")
	}
	freedom := total.Sub(correction)
	if importances.Defined() {
		freedom = total.Sub(weights.Mul(importances).Sum().Div(total).Mul(correction))
	}
	centered := x.Sub(x.Mul(weights).Sum(1, true).Div(total))
	return centered.Mm(centered.Mul(weights).Cast(centered.DType()).T().Conj()).Div(freedom.ClampMin(0)).Squeeze()
}

func weigh(weights ops.Value, name string, factors ops.Value, category dense.Category) ops.Value {
	if !factors.Defined() {
		return weights
	}
	require(factors.Rank() <= 1 && factors.Numel().Eq(weights.Numel()),
		"cov(): expected %s to have one element for each of the %d observations, but got shape %s",
		name, weights.Numel().Hint(), factors.Shape())
	require(factors.DType().Category() == category, "cov(): %s cannot have dtype %v", name, factors.DType())
	return weights.Mul(factors.Checked(factors.Ge(0), "cov(): "+name+" cannot be negative"))
}

func correlation(self ops.Value) ops.Value {
	c := self.Cov()
	if c.Rank() == 0 {
		return c.Div(c)
	}
	deviations := c.Diagonal().Real().Sqrt()
	c = c.Div(deviations.Unsqueeze(1)).Div(deviations)
	if c.DType().IsComplex() {
		return c
	}
	// Rounding may pass 1. Where keeps the gradient of an element that is exactly 1.
	return c.Abs().Gt(1).Where(c.Sign(), c)
}

// fewPoints is the count up to which distances come from differences, which are exact, and not from a product.
const fewPoints = 25

func distances(first, second ops.Value, p float64, mode string) ops.Value {
	require(first.Rank() >= 2 && second.Rank() >= 2, "cdist only supports at least 2D tensors, got %dD and %dD",
		first.Rank(), second.Rank())
	require(first.Size(-1).Eq(second.Size(-1)), "X1 and X2 must have the same number of columns. X1: %d X2: %d",
		first.Size(-1).Hint(), second.Size(-1).Hint())
	require(first.DType().IsFloat() && second.DType().IsFloat(), "cdist only supports floating-point dtypes")
	require(p >= 0, "cdist only supports non-negative p values")

	multiplies, known := map[string]bool{
		"use_mm_for_euclid_dist":              true,
		"donot_use_mm_for_euclid_dist":        false,
		"use_mm_for_euclid_dist_if_necessary": first.Size(-2).Max(second.Size(-2)).Gt(graph.N(fewPoints)),
	}[mode]
	if !known {
		diag.Raise(diag.Value, "%s is not a valid value for compute_mode", mode)
	}
	if p != 2 || !multiplies {
		return first.Unsqueeze(-2).Sub(second.Unsqueeze(-3)).LinalgVectorNorm(p, -1)
	}
	second = second.Transpose(-2, -1)
	squares := first.Square().Sum(-1, true).Add(second.Square().Sum(-2, true)).Sub(first.Matmul(second), 2)
	// Points that coincide have no gradient.
	coincide := squares.Le(0)
	return squares.MaskedFill(coincide, 1).Sqrt().MaskedFill(coincide, 0)
}
