package numpy

import (
	"cmp"
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// tally gives the number of elements that go into each result.
func (a array) tally(r reduction) any {
	if r.where.given() {
		return r.where.broadcastTo(a.sizes()).reduceBy("add", r.axes, r.keepDims)
	}
	return graph.ProductOf(ops.Map(r.axes.wrapped(a.rank()), func(axis int) graph.Int { return a.sizes()[axis] }))
}

// meanTypes gives the dtype of a mean, and the one in which it is summed.
func (a array) meanTypes(asked dtype) (result, sums dtype) {
	if result = asked.or(a.dtype.native()); result.is("biu") && !asked.given() {
		result = defaultFloat(a.t)
	}
	if result.elem == dense.Float16 {
		return result, float32s
	}
	return result, result
}

func (a array) mean(r reduction) array {
	var result dtype
	result, r.dtype = a.meanTypes(r.dtype)
	return ufuncs["add"].reduce(a, r).div(a.tally(r)).cast(result)
}

func (a array) variance(r reduction, correction value) array {
	result, sums := a.meanTypes(r.dtype)
	deviations := a.sub(a.mean(reduction{axes: r.axes, dtype: sums, keepDims: true, where: r.where}))
	if r.dtype = sums.realType(); a.dtype.kind == 'c' {
		deviations = deviations.abs()
	}
	freedom := asArray(a.t, toValue(a.t, a.tally(r))).sub(correction).with("maximum", 0).cast(r.dtype)
	return ufuncs["add"].reduce(deviations.do("square"), r).div(freedom).cast(result.realType())
}

// argExtreme makes argmax or argmin.
func argExtreme(
	name string,
	wins object.CompareOp,
	op func(ops.Value, ...any) ops.Value,
) func(array, optionalInt, bool) array {
	return func(source array, axis optionalInt, keepDims bool) (result array) {
		a, dim := source.along(axis)
		require(!a.sizes()[dim].Is(0), "attempt to get %s of an empty sequence", name)
		if a = a.comparable(); a.isFew() && a.rank() == 1 {
			floats, cells, best := a.floats(), a.cells(a.dtype.elem), 0
			for i := 1; i < len(cells) && !math.IsNaN(floats[best]); i++ {
				if math.IsNaN(floats[i]) || ufuncs[comparisons[wins]].compute(a.dtype.elem, cells[i], cells[best]) != 0 {
					best = i
				}
			}
			result = convertTo(a.t, object.Int(best), int64Type)
		} else {
			result = wrap(a.t, op(a.value(), dim))
		}
		switch {
		case keepDims && axis.Given:
			return result.expand(dim)
		case keepDims:
			return result.atLeast(source.rank())
		}
		return result
	}
}

// withoutNaN replaces each NaN.
func (a array) withoutNaN(replacement float64) array {
	if !a.dtype.is("fc") {
		return a
	}
	return a.do("isnan").choose(replacement, a)
}

// skippingNaN narrows a reduction to the elements that are numbers.
func (a array) skippingNaN(r reduction) reduction {
	if !a.dtype.is("fc") {
		return r
	}
	if numbers := a.do("isnan").not(); r.where.given() {
		r.where = r.where.and(numbers)
	} else {
		r.where = numbers
	}
	return r
}

func defineReductions(prefix string, restrict func(array, reduction) reduction) {
	functions := table{}
	for name, ufunc := range map[string]string{"sum": "add", "prod": "multiply"} {
		functions[prefix+name+"(a, axis=None, dtype=None, out, keepdims=False, initial=None, where=None)"] =
			func(a array, list axes, d dtype, keepDims bool, initial value, where array) array {
				return ufuncs[ufunc].reduce(a, restrict(a, reduction{list, d, keepDims, initial, where}))
			}
		functions[prefix+"cum"+name+"(a, axis=None, dtype=None, out)"] = func(a array, axis optionalInt, d dtype) array {
			if prefix != "" {
				a = a.withoutNaN(toFloat(a.t, ufuncs[ufunc].identity))
			}
			a, dim := a.along(axis)
			return ufuncs[ufunc].accumulate(a, dim, d)
		}
	}
	functions[prefix+"mean(a, axis=None, dtype=None, out, keepdims=False, *, where=None)"] =
		func(a array, list axes, d dtype, keepDims bool, where array) array {
			return a.mean(restrict(a, reduction{list, d, keepDims, nil, where}))
		}
	for name, finish := range map[string]string{"var": "positive", "std": "sqrt"} {
		functions[prefix+name+"(a, axis=None, dtype=None, out, ddof=0, keepdims=False, *, where=None, correction=None)"] =
			func(a array, list axes, d dtype, ddof value, keepDims bool, where array, correction value) array {
				return a.variance(restrict(a, reduction{list, d, keepDims, nil, where}), cmp.Or(noneAsNil(correction), ddof)).
					do(finish)
			}
	}
	define(0, functions)
}

func defineSearches() {
	functions := table{}
	for names, ufunc := range map[string]string{"max|amax": "maximum", "min|amin": "minimum", "nanmax": "fmax", "nanmin": "fmin"} {
		functions[names+"(a, axis=None, out, keepdims=False, initial=None, where=None)"] =
			func(a array, list axes, keepDims bool, initial value, where array) array {
				return ufuncs[ufunc].reduce(a, reduction{list, dtype{}, keepDims, initial, where})
			}
	}
	for name, ufunc := range map[string]string{"all": "logical_and", "any": "logical_or"} {
		functions[name+"(a, axis=None, out, keepdims=False, *, where=None)"] = func(
			a array, list axes, keepDims bool, where array,
		) array {
			return ufuncs[ufunc].reduce(a, reduction{list, bool8, keepDims, nil, where})
		}
	}
	for name, worst := range map[string]float64{"argmax": math.Inf(-1), "argmin": math.Inf(1)} {
		find := argExtreme(name, object.Gt, ops.Value.Argmax)
		if name == "argmin" {
			find = argExtreme(name, object.Lt, ops.Value.Argmin)
		}
		functions[name+"(a, axis=None, out, *, keepdims=False)"] = find
		functions["nan"+name+"(a, axis=None, out, *, keepdims=False)"] = func(
			a array, axis optionalInt, keepDims bool,
		) array {
			lanes, dim := a.along(axis)
			require(!lanes.do("isnan").reduceBy("logical_and", axes{dim}, false).holdsAny(), "All-NaN slice encountered")
			return find(a.withoutNaN(worst), axis, keepDims)
		}
	}
	functions["ptp(a, axis=None, out, keepdims=False)"] = func(a array, list axes, keepDims bool) array {
		return a.reduceBy("maximum", list, keepDims).sub(a.reduceBy("minimum", list, keepDims))
	}
	functions["count_nonzero(a, axis=None, *, keepdims=False)"] = func(a array, list axes, keepDims bool) array {
		return a.cast(bool8).reduceBy("add", list, keepDims)
	}
	functions["trace(a, offset=0, axis1=0, axis2=1, dtype=None, out)"] = func(
		a array, offset, first, second int, d dtype,
	) array {
		return ufuncs["add"].reduce(a.diagonal(offset, first, second), reduction{axes: axes{-1}, dtype: d})
	}
	define(0, functions)
}

func init() {
	later(func() {
		defineReductions("", func(_ array, r reduction) reduction { return r })
		defineReductions("nan", array.skippingNaN)
		defineSearches()
	})
}
