package optimize

import "github.com/magneto/magneto/internal/ops"

// unscale multiplies gradients by inverse, and sets found to 1 if any of them was not finite.
func unscale(_ ops.Builder, grads []ops.Value, found, inverse ops.Value) {
	for _, grad := range grads {
		keep(found, grad.Isfinite().All().Where(found, 1))
		grad.MulInPlace(inverse.Squeeze())
	}
}

// updateScale shrinks the scale after an overflow, and grows it after a streak of steps without one.
func updateScale(scale, streak, found ops.Value, growth, backoff float64, interval int) ops.Value {
	overflowed, length := found.ReshapeAs(scale).Ne(0), streak.Add(1)
	complete, grown := length.Eq(interval), scale.Mul(growth)

	keep(scale, overflowed.Where(scale.Mul(backoff), complete.LogicalAnd(grown.Isfinite()).Where(grown, scale)))
	keep(streak, overflowed.LogicalOr(complete).Where(0, length))
	return scale
}
