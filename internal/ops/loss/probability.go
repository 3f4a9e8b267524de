package loss

import (
	"math"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

func klDiv(self, target ops.Value, reduction int, logTarget bool) ops.Value {
	if !self.DType().IsFloat() || !target.DType().IsFloat() {
		diag.Raise(diag.Runtime, "kl_div: only floating inputs are supported.")
	}
	if logTarget {
		return reduce(target.Exp().Mul(target.Sub(self)), reduction)
	}
	return reduce(target.Xlogy(target).Sub(target.Mul(self)), reduction)
}

// leastLog keeps the loss of a certain, wrong prediction finite.
const leastLog = -100

func binaryCrossEntropy(t *ops.Tracer, self, target, weight ops.Value, reduction int) ops.Value {
	if self.DType() != target.DType() {
		diag.Raise(diag.Runtime, "Found dtype %s but expected %s", target.DType().ATenName(), self.DType().ATenName())
	}
	probability := func(v ops.Value, name string) ops.Value {
		v = v.WidenFloat("binary_cross_entropy")
		inRange := v.Ge(0).LogicalAnd(v.Le(1))
		return t.Check(v, inRange, diag.Runtime, "all elements of %s should be between 0 and 1", name)
	}
	x, y := probability(self, "input"), probability(target, "target")
	losses := y.Sub(1).Mul(x.Neg().Log1p().ClampMin(leastLog)).Sub(y.Mul(x.Log().ClampMin(leastLog)))
	return reduce(weighted(losses, weight), reduction).Cast(self.DType())
}

// weighted multiplies by weights that may be None, and may not enlarge the losses' shape.
func weighted(losses, weight ops.Value) ops.Value {
	if !weight.Defined() {
		return losses
	}
	return losses.Mul(weight.Expand(losses.Sizes()))
}

func probabilitySlope(self, target ops.Value) ops.Value {
	x := self.Widen()
	return x.Sub(target).Div(x.Mul(x.Rsub(1)).ClampMin(1e-12))
}

func binaryCrossEntropyWithLogits(self, target, weight, positiveWeight ops.Value, reduction int) ops.Value {
	if !target.DType().IsFloat() {
		diag.Raise(diag.Runtime, "result type %s can't be cast to the desired output type %s",
			self.DType().ATenName(), target.DType().ATenName())
	}
	x, y := self.Widen(), target.Widen()
	logLikelihood := x.LogSigmoid()
	if positiveWeight.Defined() {
		logLikelihood = weighted(logLikelihood, positiveWeight.Widen().Sub(1).Mul(y).Add(1))
	}
	return reduce(weighted(y.Rsub(1).Mul(x).Sub(logLikelihood), weight), reduction).Cast(target.DType())
}

func poisson(input, target ops.Value, logInput, full bool, eps float64, reduction int) ops.Value {
	var losses ops.Value
	if logInput {
		losses = input.Exp().Sub(target.Mul(input))
	} else {
		losses = input.Sub(target.Mul(input.Add(eps).Log()))
	}
	if full {
		stirling := target.Mul(target.Log()).Sub(target).Add(target.Mul(2 * math.Pi).Log().Mul(0.5))
		losses = losses.Add(target.Le(1).Where(0, stirling))
	}
	return reduce(losses, reduction)
}

func gaussian(input, target, variance ops.Value, full bool, eps float64, reduction int) ops.Value {
	// The floor changes the value, and lets the gradient through.
	variance = variance.Checked(variance.Lt(0).LogicalNot(), "var has negative entry/entries")
	variance = variance.Lt(eps).Where(variance.Sub(variance.Detach()).Add(eps), variance)
	losses := variance.Log().Add(input.Sub(target).Square().Div(variance)).Mul(0.5)
	if full {
		losses = losses.Add(math.Log(2*math.Pi) / 2)
	}
	return reduce(losses, reduction)
}
