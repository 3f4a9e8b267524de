package numpy

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// The functions of elements that are no ufuncs.

func (a array) round(decimals int) array {
	scale := number.FloatPow(10, math.Abs(float64(decimals)))
	switch {
	case a.dtype.kind == 'c':
		return wrap(a.t, a.real().round(decimals).value().Complex(a.imag().round(decimals).value()))
	case decimals < 0:
		return a.div(scale).do("rint").mul(scale).cast(a.dtype)
	case a.dtype.is("biu"):
		return a.clone()
	case decimals == 0:
		return a.do("rint")
	}
	return a.mul(scale).do("rint").div(scale)
}

func clip(t *thread, v, low, high, newLow, newHigh value) value {
	bounds := map[string]value{"maximum": cmp.Or(noneAsNil(low), newLow), "minimum": cmp.Or(noneAsNil(high), newHigh)}
	if !leafType(t, v).given() {
		v = asArray(t, v).NDArray
	}
	result := v
	for _, name := range []string{"maximum", "minimum"} {
		bound, d := bounds[name], operandOf(t, v).own
		// A Python int that the dtype cannot reach is no bound at all.
		if bound != object.None &&
			(!d.is("iu") || fits(bound, d) || must(object.Holds(t, object.Gt, bound, object.Int(0))) == (name == "maximum")) {
			result = ufuncs[name].call(t, result, bound)
		}
	}
	if result == v {
		return ufuncs["positive"].call(t, v, v)
	}
	return result
}

func isClose(a array, other, relative, absolute value, equalNaN bool) array {
	t := a.t
	wanted := operandOf(t, other)
	b := wanted.as(commonType(wanted, operand{own: a.dtype}, operandOf(t, object.Float(0))))
	near := a.sub(b).abs().le(b.abs().mul(relative).add(absolute)).and(b.do("isfinite")).either(a.eq(b))
	if equalNaN {
		return near.either(a.do("isnan").and(b.do("isnan")))
	}
	return near
}

func arrayEqual(a, b array, equalNaN bool) bool {
	if !graph.Equal(a.sizes(), b.sizes()) {
		return false
	}
	equal := a.eq(b)
	if equalNaN && a.dtype.is("fc") && b.dtype.is("fc") {
		equal = equal.either(a.do("isnan").and(b.do("isnan")))
	}
	return equal.holdsAll()
}

func (a array) nanToNum(copies bool, nan float64, above, below value) array {
	result := a
	if a.dtype.kind == 'c' {
		result = wrap(
			a.t,
			a.real().nanToNum(true, nan, above, below).value().Complex(a.imag().nanToNum(true, nan, above, below).value()),
		)
	} else if largest := ops.Largest(a.dtype.elem); a.dtype.kind == 'f' {
		result = a.do("isposinf").choose(cmp.Or(noneAsNil(above), value(object.Float(largest))), a.withoutNaN(nan))
		result = a.do("isneginf").choose(cmp.Or(noneAsNil(below), value(object.Float(-largest))), result)
	}
	if !copies {
		a.assign(result)
		return a
	}
	return result.astype(a.dtype, "K", "unsafe", result == a)
}

func (a array) diff(times, axis int, before, after array) array {
	require(times >= 0, "order must be non-negative but got %d", times)
	require(a.rank() > 0, "diff requires input that is at least one dimensional")
	axis = a.axis(axis)
	if before.given() || after.given() {
		parts := slices.DeleteFunc([]array{before, a, after}, func(part array) bool { return !part.given() })
		a = concatenate(ops.Map(parts, func(part array) array {
			if part.rank() == 0 {
				return part.broadcast(a.sizes().with(axis, graph.N(1)))
			}
			return part
		}), axis)
	}
	for range times {
		a = a.on(axis, span(1, nil)).
			with(map[bool]string{true: "not_equal", false: "subtract"}[a.dtype == bool8], a.on(axis, span(nil, -1)))
	}
	return a
}

func (a array) unwrap(axis int, period float64) array {
	steps := a.inexact().diff(1, axis, array{}, array{})
	wrapped := steps.add(period/2).with("remainder", period).sub(period / 2)
	wrapped = wrapped.eq(-period/2).and(steps.gt(0)).choose(period/2, wrapped)
	corrections := steps.abs().lt(period/2).choose(0, wrapped.sub(steps))
	first, rest := a.on(a.axis(axis), span(nil, 1)), a.on(a.axis(axis), span(1, nil))
	return concatenate([]array{first, rest.add(ufuncs["add"].accumulate(corrections, axis, dtype{}))}, axis)
}

var bitWeights = []int{128, 64, 32, 16, 8, 4, 2, 1}

func weightsIn(t *thread, order string) array {
	require(order == "big" || order == "little", "'order' must be either 'little' or 'big'")
	return fromInts(t, map[bool][]int{true: bitWeights, false: backwards(bitWeights)}[order == "big"]).cast(uint8Type)
}

func (a array) packBits(axis optionalInt, order string) array {
	a, dim := a.along(axis)
	a = a.cast(bool8).swapAxes(dim, -1)
	last := a.rank() - 1
	padded := concatenate([]array{a, full(a.t, a.sizes().with(last, graph.N(-a.size(last)&7)), false, bool8)}, last)
	octets := padded.reshape(append(a.sizes().with(last, graph.N(padded.size(last)/8)), graph.N(8)))
	return octets.mul(weightsIn(a.t, order)).sum(-1).cast(uint8Type).swapAxes(dim, -1)
}

func (a array) unpackBits(axis, wanted optionalInt, order string) array {
	if a.dtype != uint8Type {
		fail(object.TypeError, "Expected an input array of unsigned byte data type")
	}
	a, dim := a.along(axis)
	a = a.swapAxes(dim, -1)
	last := a.rank() - 1
	all := a.expand(-1).with("bitwise_and", weightsIn(a.t, order)).ne(0).cast(uint8Type)
	all = all.reshape(a.sizes().with(last, graph.N(8*a.size(last))))
	return all.on(last, span(0, wanted.Or(8*a.size(last)))).swapAxes(dim, -1)
}

func init() {
	later(func() {
		define(0, table{
			"round|around(a, decimals=0, out)":                            array.round,
			"clip(a, a_min=None, a_max=None, out, *, min=None, max=None)": clip,
			"isclose(a, b, rtol=1e-05, atol=1e-08, equal_nan=False)":      isClose,
			"allclose(a, b, rtol=1e-05, atol=1e-08, equal_nan=False)": func(
				a array, b, relative, absolute value, equalNaN bool,
			) bool {
				return isClose(a, b, relative, absolute, equalNaN).holdsAll()
			},
			"array_equal(a1, a2, equal_nan=False)": arrayEqual,
			"array_equiv(a1, a2)": func(a, b array) bool {
				return diag.Try(func() { broadcastShapes(a.sizes(), b.sizes()) }) == nil && a.eq(b).holdsAll()
			},
			"nan_to_num(x, copy=True, nan=0.0, posinf=None, neginf=None)": array.nanToNum,
			"diff(a, n=1, axis=-1, prepend=None, append=None)":            array.diff,
			"ediff1d(ary)": func(a array) array { return a.ravel().diff(1, 0, array{}, array{}) },
			"unwrap(p, *, axis=-1, period=6.283185307179586)":      array.unwrap,
			"packbits(a, axis=None, bitorder='big')":               array.packBits,
			"unpackbits(a, axis=None, count=None, bitorder='big')": array.unpackBits,
			"divmod(x1, x2)":    divMod,
			"real(val)":         array.real,
			"imag(val)":         array.imag,
			"isreal(x)":         func(a array) array { return a.imag().eq(0) },
			"iscomplex(x)":      func(a array) array { return a.imag().ne(0) },
			"isrealobj(x)":      func(a array) bool { return a.dtype.kind != 'c' },
			"iscomplexobj(x)":   func(a array) bool { return a.dtype.kind == 'c' },
			"isscalar(element)": func(t *thread, v value) bool { return leafType(t, v).given() },
			"iterable(y)":       func(t *thread, v value) bool { _, err := object.Iter(t, v); return err == nil },
			"sinc(x)":           func(a array) array { return wrap(a.t, a.inexact().operand().Sinc()) },
			"i0(x)":             func(a array) array { return wrap(a.t, a.inexact().operand().I0()) },
			"angle(z, deg=False)": func(a array, degrees bool) array {
				return a.imag().with("arctan2", a.real()).do(map[bool]string{true: "degrees", false: "positive"}[degrees])
			},
			"modf(x)": func(a array) (array, array) {
				whole := a.inexact().do("trunc")
				return a.do("isinf").choose(0, a.sub(whole)).with("copysign", whole), whole
			},
			"frexp(x)": func(a array) (array, array) {
				fraction, exponent := a.inexact().operand().Frexp()
				return wrap(a.t, fraction), wrap(a.t, exponent)
			},
		})
	})
}
