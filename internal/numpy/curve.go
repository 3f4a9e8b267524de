package numpy

import (
	"math"
	"sort"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// Functions of sampled curves, and polynomials.

func interpolate(x, knots, heights array, left, right value) array {
	require(knots.rank() == 1 && graph.Equal(knots.sizes(), heights.sizes()), "fp and xp are not of the same length.")
	require(!knots.isEmpty(), "array of sample points is empty")
	xs, ys := knots.floats(), heights.floats()
	before, after := ys[0], ys[len(ys)-1]
	if left != object.None {
		before = toFloat(x.t, left)
	}
	if right != object.None {
		after = toFloat(x.t, right)
	}
	at := func(point float64) float64 {
		switch i := sort.Search(len(xs), func(i int) bool { return xs[i] > point }) - 1; {
		case math.IsNaN(point):
			return point
		case i < 0:
			return before
		case point == xs[i]:
			return ys[i]
		case i == len(xs)-1:
			return after
		default:
			return affine(ys[i], (ys[i+1]-ys[i])/(xs[i+1]-xs[i]), point-xs[i])
		}
	}
	return fromFloats(x.t, ops.Map(x.floats(), at)).reshape(x.sizes())
}

func gradient(a array, spacings []value, list axes, edgeOrder int) value {
	list = list.wrapped(a.rank())
	if len(spacings) > 1 && len(spacings) != len(list) {
		fail(object.TypeError, "invalid number of arguments")
	}
	a = a.inexact()
	slopes := make([]value, len(list))
	for i, axis := range list {
		places := positions(a.t, a.sizes()[axis]).cast(a.dtype)
		if len(spacings) > 0 {
			if given := convertTo(a.t, spacings[i%len(spacings)], a.dtype); given.rank() == 0 {
				places = places.mul(given)
			} else {
				places = given
			}
		}
		slopes[i] = wrap(a.t, a.operand().GradientTensorarray([]ops.Value{places.value()}, axis, edgeOrder)[0]).NDArray
	}
	return oneOrTuple(object.NewTuple(slopes...))
}

func trapezoid(y, x array, step value, axis int) array {
	y = y.moveAxes(axes{axis}, axes{-1})
	if x.given() {
		if x.rank() > 1 {
			x = x.moveAxes(axes{axis}, axes{-1})
		}
		step = x.diff(1, -1, array{}, array{}).NDArray
	}
	return y.at(object.Ellipsis, span(1, nil)).add(y.at(object.Ellipsis, span(nil, -1))).mul(step).div(2.0).sum(-1)
}

func vander(x array, columns optionalInt, increasing bool) array {
	require(x.rank() == 1, "x must be a one-dimensional array or sequence.")
	x = x.cast(promote(x.dtype, int64Type))
	powers := x.expand(1).with("power", positions(x.t, graph.N(columns.Or(x.count()))).cast(x.dtype))
	if increasing {
		return powers
	}
	return powers.flip(axes{1}).clone()
}

func polyfit(x, y array, degree int, cutoff value, weights array) array {
	require(degree >= 0, "expected deg >= 0")
	if x.rank() != 1 || x.isEmpty() || y.rank() == 0 || y.size(0) != x.count() {
		fail(object.TypeError, "expected x to be a non-empty vector, and y to have the same length")
	}
	basis := vander(x.cast(float64s), some(degree+1), false)
	if weights.given() {
		basis, y = basis.mul(weights.expand(1)), y.transposed().mul(weights).transposed()
	}
	// Columns of one length keep the problem well conditioned.
	lengths := basis.do("square").sum(0).do("sqrt")
	solution, _, _, _ := leastSquares(basis.div(lengths), y, cutoff)
	return solution.transposed().div(lengths).transposed()
}

func polyval(coefficients, x array) array {
	total := zeros(x.t, x.sizes(), x.dtype, "")
	for i := range coefficients.atLeast(1).size(0) {
		total = total.mul(x).add(coefficients.atLeast(1).at(i))
	}
	return total
}

func polyder(p array, times int) array {
	for range times {
		p = p.at(span(nil, -1)).mul(positions(p.t, p.sizes()[0]).flip(nil).at(span(nil, -1)))
	}
	return p
}

// termwise applies a ufunc to the coefficients of equal powers.
func termwise(name string) func(p, q array) array {
	return func(p, q array) array {
		widened := func(a array) array {
			return concatenate([]array{full(a.t, dims(max(p.count(), q.count())-a.count()), 0, a.dtype), a.ravel()}, 0)
		}
		return widened(p).with(name, widened(q))
	}
}

func roots(p array) array {
	p = p.inexact().trimZeros("f")
	core := p.trimZeros("b")
	found := zeros(p.t, dims(p.count()-core.count()), p.dtype, "")
	if core.count() < 2 {
		return found
	}
	companion := eye(p.t, core.count()-1, optionalInt{}, -1, p.dtype)
	companion.put(0, core.at(span(1, nil)).div(core.at(0)).do("negative"))
	return concatenate([]array{realIfPossible(wrap(p.t, companion.value().LinalgEigvals())), found}, 0)
}

func realIfPossible(a array) array {
	if a.imag().holdsAny() {
		return a
	}
	return a.real().clone()
}

func init() {
	later(func() {
		define(0, table{
			"interp(x, xp, fp, left=None, right=None)":       interpolate,
			"gradient(f, *varargs, axis=None, edge_order=1)": gradient,
			"trapezoid(y, x=None, dx=1.0, axis=-1)":          trapezoid,
			"vander(x, N=None, increasing=False)":            vander,
			"polyfit(x, y, deg, rcond=None, *, w=None)":      polyfit,
			"polyval(p, x)":   polyval,
			"polyder(p, m=1)": polyder,
			"polyadd(a1, a2)": termwise("add"),
			"polysub(a1, a2)": termwise("subtract"),
			"polymul(a1, a2)": func(p, q array) array { return convolve(p, q, "full") },
			"roots(p)":        roots,
		})
	})
}
