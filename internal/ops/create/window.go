package create

import (
	"cmp"
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// window gives the shape of a ramp that rises from 0 to span in one period.
func window(
	b ops.Builder, length int, periodic bool, dtype dense.DType, span float64, shape func(ramp ops.Value) ops.Value,
) ops.Value {
	if dtype = cmp.Or(dtype, b.Defaults().DType); !dtype.IsFloat() || length < 0 {
		diag.Raise(diag.Runtime, "a window needs a floating point dtype and a non-negative length, got %v and %d",
			dtype, length)
	}
	if length <= 1 {
		return ops.Ones(b, length, dtype)
	}
	period := length - 1
	if periodic {
		period = length
	}
	return shape(ops.Arange(b, length, dtype).Mul(span / float64(period))).Cast(dtype)
}

func hannWindow(b ops.Builder, length int, periodic bool, dtype dense.DType) ops.Value {
	return hammingWindow(b, length, periodic, 0.5, 0.5, dtype)
}

func hammingWindow(b ops.Builder, length int, periodic bool, alpha, beta float64, dtype dense.DType) ops.Value {
	return window(b, length, periodic, dtype, 2*math.Pi, func(angle ops.Value) ops.Value {
		return angle.Cos().Mul(-beta).Add(alpha)
	})
}

func blackmanWindow(b ops.Builder, length int, periodic bool, dtype dense.DType) ops.Value {
	return window(b, length, periodic, dtype, 2*math.Pi, func(angle ops.Value) ops.Value {
		return angle.Mul(2).Cos().Mul(0.08).Sub(angle.Cos().Mul(0.5)).Add(0.42)
	})
}

func bartlettWindow(b ops.Builder, length int, periodic bool, dtype dense.DType) ops.Value {
	return window(b, length, periodic, dtype, 2, func(ramp ops.Value) ops.Value { return ramp.Minimum(ramp.Rsub(2)) })
}

func kaiserWindow(b ops.Builder, length int, periodic bool, beta float64, dtype dense.DType) ops.Value {
	return window(b, length, periodic, dtype, 2, func(ramp ops.Value) ops.Value {
		height := ramp.Cast(dense.Float64).Sub(1).Square().Rsub(1).Abs().Sqrt()
		return height.Mul(beta).I0().Div(ops.ScalarTensor(b, beta, dense.Float64).I0())
	})
}
