package numpy

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// transform calls one of torch's Fourier transforms, whose parameters are NumPy's.
func transform(a array, op func(ops.Value, ...any) ops.Value, sizes, along any, scaling string) array {
	if a = a.inexact(); a.dtype.elem == dense.Float16 {
		a = a.cast(float32s)
	}
	return wrap(a.t, op(a.operand(), sizes, along, cmp.Or(scaling, "backward")))
}

func shifter(sign int) func(a array, list axes) array {
	return func(a array, list axes) array {
		list = list.wrapped(a.rank())
		return a.roll(ops.Map(list, func(axis int) int { return sign * (a.size(axis) / 2) }), list)
	}
}

func init() {
	later(func() {
		type operator = func(ops.Value, ...any) ops.Value
		functions := table{
			"fftshift(x, axes=None)": shifter(1), "ifftshift(x, axes=None)": shifter(-1),
			"fftfreq(n, d=1.0)": func(t *thread, n int, spacing float64) array {
				return shifter(-1)(positions(t, dims(n).checked()[0]).sub(n/2), nil).mul(1 / (float64(n) * spacing))
			},
			"rfftfreq(n, d=1.0)": func(t *thread, n int, spacing float64) array {
				return positions(t, dims(n/2 + 1).checked()[0]).mul(1 / (float64(n) * spacing))
			},
		}
		for name, op := range map[string]operator{
			"fft": ops.Value.FftFft, "ifft": ops.Value.FftIfft, "rfft": ops.Value.FftRfft, "irfft": ops.Value.FftIrfft,
			"hfft": ops.Value.FftHfft, "ihfft": ops.Value.FftIhfft,
		} {
			functions[name+"(a, n=None, axis=-1, norm=None, out)"] = func(
				a array, n optionalInt, axis int, scaling string,
			) array {
				return transform(a, op, n, axis, scaling)
			}
		}
		for name, op := range map[string]operator{
			"fft": ops.Value.FftFftn, "ifft": ops.Value.FftIfftn, "rfft": ops.Value.FftRfftn, "irfft": ops.Value.FftIrfftn,
		} {
			for suffix, fallback := range map[string][]int{"n": nil, "2": {-2, -1}} {
				functions[name+suffix+"(a, s=None, axes=None, norm=None, out)"] = func(
					a array, sizes, list axes, scaling string,
				) array {
					if list == nil {
						list = fallback
					}
					return transform(a, op, []int(sizes), []int(list), scaling)
				}
			}
		}
		defineIn("numpy.fft", 0, functions)
	})
}
