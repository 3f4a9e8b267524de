// Package optimize holds the steps of optimizers. Each is one operator, and so one loop over a parameter's memory.
//
// Everything that changes between steps is a tensor or a run-time number, so a schedule costs no new plan,
// and a captured step is not recompiled.
package optimize

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// update is a parameter and its gradient, in the dtype that a step is computed in.
type update struct {
	param, grad ops.Value
}

func begin(param, grad ops.Value, maximize bool) *update {
	u := &update{load(param), load(grad)}
	if maximize {
		u.grad = u.grad.Neg()
	}
	return u
}

// load widens 16-bit floats, so that they are rounded once. It always copies, which costs nothing when fused,
// since a differentiable step must not save what it is about to overwrite.
func load(state ops.Value) ops.Value { return state.ToCopy(state.DType().Wide()) }

// keep stores a state's next value, and gives it on unrounded.
func keep(state, next ops.Value) ops.Value {
	ops.Overwrite(state, next)
	return next
}

// advance counts a step, and gives its number as a setting.
func advance(step ops.Value) ops.Value { return keep(step, step.Add(1)).Cast(dense.Float64) }

// setting gives a float64 without dimensions, so that arithmetic on settings is as exact as Python's.
func setting(v ops.Value) ops.Value {
	if v = v.Cast(dense.Float64); v.Rank() > 0 {
		return v.Squeeze()
	}
	return v
}

func complement(v ops.Value) ops.Value { return setting(v).Rsub(1) }

func isZero(v ops.Value) bool {
	number, ok := v.AsNumber()
	return ok && number.Is(0)
}

// factor rounds a setting, which would otherwise promote a parameter that has no dimensions.
func (u *update) factor(v ops.Value) ops.Value { return setting(v).Cast(u.param.DType()) }

// penalize adds the gradient of an L2 penalty.
func (u *update) penalize(weightDecay ops.Value) *update {
	if !isZero(weightDecay) {
		u.grad = u.grad.Add(u.param.Mul(u.factor(weightDecay)))
	}
	return u
}

// averageGradient moves a running mean towards the gradient.
func (u *update) averageGradient(mean, decay ops.Value) ops.Value {
	return keep(mean, load(mean).Lerp(u.grad, u.factor(complement(decay))))
}

// averageSquare moves a running mean towards the square of x.
func (u *update) averageSquare(mean, x, decay ops.Value) ops.Value {
	return keep(mean, load(mean).Mul(u.factor(decay)).Add(x.Mul(u.factor(complement(decay))).Mul(x)))
}

// descend gives the parameter's next value.
func (u *update) descend(direction, rate ops.Value) ops.Value {
	return u.param.Sub(direction.Mul(u.factor(rate)))
}
