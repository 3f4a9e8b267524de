package numpy

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/python/object"
)

// borrowedFrom gives, for the modes that repeat an array's elements, the one that stands at a place outside it.
var borrowedFrom = map[string]func(place, size int) int{
	"edge": func(place, size int) int { return min(max(place, 0), size-1) },
	"wrap": func(place, size int) int { return modulo(place, size) },
	"reflect": func(place, size int) int {
		place = modulo(place, max(2*size-2, 1))
		return min(place, 2*size-2-place)
	},
	"symmetric": func(place, size int) int {
		place = modulo(place, 2*size)
		return min(place, 2*size-1-place)
	},
}

func modulo(n, size int) int { return (n%size + size) % size }

// margin gives what a mode puts on one side (0 or 1) of an axis, in a shape that broadcasts to it.
func (a array) margin(axis, side, width int, mode string, given array) array {
	r := reduction{axes: axes{axis}, keepDims: true}
	var fill array
	switch mode {
	case "constant", "empty":
		return given.cast(a.dtype)
	case "maximum", "minimum":
		return ufuncs[mode].reduce(a, r)
	case "linear_ramp":
		fill, _ = spaced(a.t, given.NDArray, a.on(axis, -side).NDArray, width, false)
		fill = fill.moveAxes(axes{0}, axes{axis}).flip(slices.Repeat(axes{axis}, side))
		return map[bool]array{true: fill.do("floor"), false: fill}[a.dtype.is("iu")].cast(a.dtype)
	case "mean":
		fill = a.mean(r)
	case "median":
		fill = a.summarise(r.axes, true, false, medianOf)
	default:
		fail(object.ValueError, "mode '%s' is not supported", mode)
	}
	return map[bool]array{true: fill.do("rint"), false: fill}[a.dtype.is("iu")].cast(a.dtype)
}

func pad(a array, widths value, mode string, constants, ends array) array {
	var margins []int
	constantArray(a.t, widths, func(w array) {
		if !w.dtype.is("iu") {
			fail(object.TypeError, "`pad_width` must be of integral type.")
		}
		margins = w.broadcastTo(dims(a.rank(), 2)).ints()
	})
	require(!slices.ContainsFunc(margins, func(n int) bool { return n < 0 }), "index can't contain negative values")
	given := map[bool]array{true: ends, false: constants}[mode == "linear_ramp"].broadcastTo(dims(a.rank(), 2))

	for axis := range a.rank() {
		before, after := margins[2*axis], margins[2*axis+1]
		if source := borrowedFrom[mode]; source != nil {
			size := a.size(axis)
			require(
				size > 0 || before+after == 0,
				"can't extend empty axis %d using modes other than 'constant' or 'empty'",
				axis,
			)
			a = a.on(
				axis,
				generate(a.t, dims(before+size+after), int64Type, func(i int) cell { return cell(source(i-before, size)) }),
			)
			continue
		}
		side := func(side, width int) array {
			return a.margin(axis, side, width, mode, given.at(axis, side)).broadcast(a.sizes().with(axis, graph.N(width)))
		}
		a = concatenate([]array{side(0, before), a, side(1, after)}, axis)
	}
	return a
}

func init() {
	later(func() {
		define(keepsRank, table{"pad(array, pad_width, mode='constant', *, constant_values=0, end_values=0)": pad})
	})
}
