// Package loss holds the functions that training minimises, and the distances that they use.
package loss

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// The reductions.
const (
	none = iota
	mean
	sum
)

func reduce(losses ops.Value, reduction int) ops.Value {
	switch reduction {
	case mean:
		return losses.Mean()
	case sum:
		return losses.Sum()
	}
	return losses
}

// spread gives the gradient of reduced losses, from the slope of each.
func spread(grad, slopes ops.Value, reduction int) ops.Value {
	if reduction == mean {
		grad = grad.Widen().Div(slopes.Numel())
	}
	return slopes.Widen().Mul(grad)
}

// ofDifference reduces a function of self - target, computed in the wide dtype.
func ofDifference(name string, self, target ops.Value, reduction int, f func(ops.Value) ops.Value) ops.Value {
	dtype := ops.ResultType(self, target)
	difference := self.Cast(dtype).WidenFloat(name).Sub(target.Cast(dtype).Widen())
	return reduce(f(difference), reduction).Cast(dtype)
}

func mse(self, target ops.Value, reduction int) ops.Value {
	return ofDifference("mse_loss", self, target, reduction, ops.Value.Square)
}

func l1(self, target ops.Value, reduction int) ops.Value {
	return reduce(self.Sub(target).Abs(), reduction)
}

// rounded is a parabola within width of zero, and goes on in straight lines.
func rounded(x ops.Value, width float64) ops.Value {
	return x.Abs().Lt(width).Where(x.Square().Mul(0.5), x.Abs().Sub(width/2).Mul(width))
}

func smoothL1(self, target ops.Value, reduction int, beta float64) ops.Value {
	if beta < 0 {
		diag.Raise(diag.Runtime, "smooth_l1_loss does not support negative values for beta.")
	}
	if beta == 0 {
		return l1(self, target, reduction)
	}
	return ofDifference("smooth_l1_loss", self, target, reduction, func(x ops.Value) ops.Value {
		return rounded(x, beta).Div(beta)
	})
}

func huber(self, target ops.Value, reduction int, delta float64) ops.Value {
	if delta <= 0 {
		diag.Raise(diag.Runtime, "huber_loss does not support non-positive values for delta.")
	}
	return ofDifference("huber_loss", self, target, reduction, func(x ops.Value) ops.Value { return rounded(x, delta) })
}
