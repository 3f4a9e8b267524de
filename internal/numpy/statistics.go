package numpy

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// quantileOffsets gives, for the methods that interpolate, Hyndman and Fan's alpha and beta.
var quantileOffsets = map[string][2]float64{
	"interpolated_inverted_cdf": {0, 1}, "hazen": {0.5, 0.5}, "weibull": {0, 0},
	"median_unbiased": {1.0 / 3, 1.0 / 3}, "normal_unbiased": {3.0 / 8, 3.0 / 8},
}

// quantilePlace gives where a quantile lies among n sorted numbers. It is exact if the method picks one of them.
func quantilePlace(q float64, n int, method string) (place float64, exact bool) {
	switch place = q * float64(n-1); method {
	case "linear":
		return place, false
	case "lower":
		return math.Floor(place), true
	case "higher":
		return math.Ceil(place), true
	case "nearest":
		return math.RoundToEven(place), true
	case "midpoint":
		return (math.Floor(place) + math.Ceil(place)) / 2, false
	case "inverted_cdf":
		return max(math.Ceil(q*float64(n))-1, 0), true
	}
	offsets, ok := quantileOffsets[method]
	if !ok {
		missing("the quantile method '" + method + "'")
	}
	return min(max(q*float64(n)+offsets[0]+q*(1-offsets[0]-offsets[1])-1, 0), float64(n-1)), false
}

// quantileOf gives one quantile of each row of a sorted matrix.
func quantileOf(rows array, q float64, method string) array {
	n := rows.size(1)
	if n == 0 {
		return full(rows.t, rows.sizes()[:1], math.NaN(), rows.inexact().dtype)
	}
	place, exact := quantilePlace(q, n, method)
	result := rows.on(1, int(place))
	if share := place - math.Floor(place); !exact {
		below, above := result.inexact(), rows.on(1, min(int(place)+1, n-1)).inexact()
		if result = above.sub(below).mul(share).add(below); share >= 0.5 {
			result = above.sub(above.sub(below).mul(1 - share))
		}
	}
	return propagateNaN(rows, result)
}

func medianOf(rows array) array {
	n := rows.size(1)
	middle := rows.on(1, span(max(n-1, 0)/2, n/2+1)).mean(reduction{axes: axes{1}})
	if n == 0 {
		return middle
	}
	return propagateNaN(rows, middle)
}

// propagateNaN relies on a NaN being sorted last.
func propagateNaN(rows, result array) array {
	if rows.dtype.kind != 'f' {
		return result
	}
	return rows.on(1, -1).do("isnan").choose(math.NaN(), result)
}

// summarise applies a statistic of sorted rows along some axes.
func (a array) summarise(list axes, keepDims, skipsNaN bool, statistic func(rows array) array) array {
	list = slices.Sorted(slices.Values(list.wrapped(a.rank())))
	var sizes shape
	for axis, size := range a.sizes() {
		if !slices.Contains(list, axis) {
			sizes = append(sizes, size)
		} else if keepDims {
			sizes = append(sizes, graph.N(1))
		}
	}
	rows := a.lanes(list).sorted(some(1))
	if !skipsNaN || rows.isEmpty() {
		return statistic(rows).reshape(sizes)
	}
	numbers := rows.do("isnan").not().sum(1).ints()
	return concatenate(ops.Map(count(len(numbers)), func(i int) array {
		return statistic(rows.at(span(i, i+1), span(0, numbers[i])))
	}), 0).reshape(sizes)
}

func quantiles(whole float64, skipsNaN bool) func(array, value, axes, string, bool) array {
	return func(a array, asked value, list axes, method string, keepDims bool) array {
		var wanted []float64
		var sizes shape
		var own dtype
		constantArray(a.t, asked, func(q array) { wanted, sizes, own = q.floats(), q.sizes(), q.inexact().dtype })
		if a.dtype.kind == 'f' && !weakType(a.t, asked).given() {
			a = a.cast(promote(a.dtype, own))
		}
		results := ops.Map(wanted, func(q float64) array {
			require(
				q >= 0 && q <= whole,
				"%s must be in the range [0, %v]",
				map[bool]string{true: "Quantiles", false: "Percentiles"}[whole == 1],
				whole,
			)
			return a.summarise(
				list,
				keepDims,
				skipsNaN,
				func(rows array) array { return quantileOf(rows, q/whole, method) },
			)
		})
		return stack(results, 0, dtype{}).reshape(slices.Concat(sizes, results[0].sizes()))
	}
}

func average(a array, list axes, weights array, returned, keepDims bool) value {
	r := reduction{axes: list, keepDims: keepDims}
	var mean, total array
	if !weights.given() {
		mean = a.mean(r)
		total = convertTo(a.t, toValue(a.t, a.tally(r)), mean.dtype)
	} else {
		if !graph.Equal(a.sizes(), weights.sizes()) {
			require(len(list) == 1 && weights.rank() == 1 && weights.count() == a.size(a.axis(list[0])),
				"Shape of weights must be consistent with shape of a along specified axis.")
			weights = weights.atLeast(a.rank()).swapAxes(-1, list[0])
		}
		weights = weights.cast(promote(a.inexact().dtype, weights.dtype))
		if total = ufuncs["add"].reduce(weights, r); total.eq(0).holdsAny() {
			fail(object.ZeroDivisionError, "Weights sum to zero, can't be normalized")
		}
		mean = ufuncs["add"].reduce(a.mul(weights), r).div(total)
	}
	if returned {
		return object.NewTuple(mean.result(), total.broadcast(mean.sizes()).clone().result())
	}
	return mean.result()
}

func covariance(x, y array, inRows, biased bool, correction optionalInt) array {
	variables := func(a array) array {
		require(a.rank() <= 2, "m has more than 2 dimensions")
		if !inRows && a.rank() == 2 {
			a = a.transposed()
		}
		return a.atLeast(2).cast(promote(a.dtype, float64s))
	}
	if x = variables(x); y.given() {
		x = concatenate([]array{x, variables(y)}, 0)
	}
	x = x.sub(x.mean(reduction{axes: axes{1}, keepDims: true}))
	freedom := max(x.size(1)-correction.Or(int(flag[int64](!biased))), 0)
	return matmul(x, x.transposed().do("conjugate")).mul(1 / float64(freedom)).squeeze(nil)
}

func correlation(x, y array, inRows bool) array {
	c := covariance(x, y, inRows, false, optionalInt{})
	if c.rank() == 0 {
		return c.div(c)
	}
	deviations := c.diagonal(0, 0, 1).real().do("sqrt")
	return c.div(deviations.expand(1)).div(deviations).with("minimum", 1).with("maximum", -1)
}

func bincount(a, weights array, least int) array {
	require(a.rank() == 1, "object too deep for desired array")
	require(least >= 0, "'minlength' must not be negative")
	a = a.bounded(graph.N(0), "raise")
	require(a.ge(0).holdsAll(), "'list' argument must have no negative elements")
	var tensor ops.Value
	if weights.given() {
		require(graph.Equal(a.sizes(), weights.sizes()), "The weights and list don't have the same length.")
		tensor = weights.cast(float64s).value()
	}
	return wrap(a.t, a.value().Bincount(tensor, least))
}

// suggestedBins counts bins by one of the named rules.
func suggestedBins(a array, rule string, extent float64) int {
	n := float64(a.count())
	spread := func(low, high float64) float64 {
		rows := a.inexact().sorted(some(0)).expand(0)
		return quantileOf(rows, high, "linear").float() - quantileOf(rows, low, "linear").float()
	}
	sturges, root := spread(0, 1)/(math.Log2(n)+1), spread(0, 1)/math.Sqrt(n)
	quartiles := 2 * spread(0.25, 0.75) / math.Cbrt(n)
	width, ok := map[string]float64{
		"sturges": sturges, "sqrt": root, "fd": quartiles, "rice": spread(0, 1) / (2 * math.Cbrt(n)),
		"auto":  min(max(quartiles, root/2), sturges),
		"scott": math.Cbrt(24*math.SqrtPi/n) * math.Sqrt(a.variance(reduction{}, object.Int(0)).float()),
	}[rule]
	require(ok, "'%s' is not a valid estimator for `bins`", rule)
	if !(width > 0) {
		return 1
	}
	return int(math.Ceil(extent / max(width, flag[float64](a.dtype.is("iu")))))
}

func binEdges(a array, bins value, limits array) array {
	a = a.ravel()
	rule, named := object.As[*object.Str](bins)
	if edges := asArray(a.t, bins); edges.rank() > 0 {
		require(
			edges.rank() == 1 && edges.inexact().diff(1, 0, array{}, array{}).ge(0).holdsAll(),
			"`bins` must increase monotonically, when an array",
		)
		return edges
	}
	low, high := 0.0, 1.0
	if limits.given() {
		require(limits.count() == 2, "range must be a pair")
		low, high = limits.floats()[0], limits.floats()[1]
	} else if !a.isEmpty() {
		low, high = a.reduceBy("minimum", nil, false).float(), a.reduceBy("maximum", nil, false).float()
	}
	require(
		number.IsFinite(low) && number.IsFinite(high),
		"range of [%s, %s] is not finite",
		number.ReprFloat(low),
		number.ReprFloat(high),
	)
	require(low <= high, "max must be larger than min in range parameter.")
	if low == high {
		low, high = low-0.5, high+0.5
	}
	if named {
		bins = object.Int(suggestedBins(a.at(a.ge(low).and(a.le(high))), rule.String(), high-low))
	}
	require(toInt(a.t, bins) > 0, "`bins` must be positive, when an integer")
	edges, _ := spaced(a.t, object.Float(low), object.Float(high), toInt(a.t, bins)+1, true)
	return edges.cast(a.inexact().dtype)
}

// histogram counts points, whose coordinates are given one array an axis, in a grid of bins.
func histogram(coordinates, edges []array, density bool, weights array) array {
	t := edges[0].t
	place, inside, volume := full(t, dims(), 0, int64Type), full(t, dims(), true, bool8), full(t, dims(), 1, float64s)
	var sizes shape
	for i, edge := range edges {
		x, bins := coordinates[i].ravel(), edge.count()-1
		inside = inside.and(x.ge(edge.at(0))).and(x.le(edge.at(-1)))
		place = place.mul(bins).add(edge.searchSorted(x, "right", array{}).sub(1).with("minimum", bins-1))
		sizes, volume = append(sizes, graph.N(bins)), ufuncs["multiply"].outer(volume, edge.diff(1, 0, array{}, array{}))
	}
	d := int64Type
	if weights.given() {
		weights, d = weights.ravel().at(inside), weights.dtype
	}
	counts := bincount(place.at(inside), weights, sizes.count()).cast(d).reshape(sizes)
	if density {
		return counts.div(volume).div(counts.sum())
	}
	return counts
}

func histogram2(x, y array, bins value, limits array, density bool, weights array) (array, array, array) {
	each := []value{bins, bins}
	if pair, ok := listItems(x.t, bins); ok && len(pair) == 2 {
		each = pair
	}
	ranges := make([]array, 2)
	if limits.given() {
		ranges = []array{limits.at(0), limits.at(1)}
	}
	edges := []array{binEdges(x, each[0], ranges[0]), binEdges(y, each[1], ranges[1])}
	return histogram([]array{x, y}, edges, density, weights).cast(float64s), edges[0], edges[1]
}

func init() {
	later(func() {
		for prefix, skipsNaN := range map[string]bool{"": false, "nan": true} {
			const parameters = "(a, q, axis=None, out, ~overwrite_input, method='linear', keepdims=False)"
			define(0, table{
				prefix + "quantile" + parameters:   quantiles(1, skipsNaN),
				prefix + "percentile" + parameters: quantiles(100, skipsNaN),
				prefix + "median(a, axis=None, out, ~overwrite_input, keepdims=False)": func(
					a array, list axes, keepDims bool,
				) array {
					return a.summarise(list, keepDims, skipsNaN, medianOf)
				},
			})
		}
		define(keepsRank, table{"cov(m, y=None, rowvar=True, bias=False, ddof=None)": covariance})
		define(0, table{
			"average(a, axis=None, weights=None, returned=False, *, keepdims=False)": average,
			"corrcoef(x, y=None, rowvar=True)":                                       correlation,
			"bincount(x, weights=None, minlength=0)":                                 bincount,
			"histogram_bin_edges(a, bins=10, range=None)":                            binEdges,
			"histogram2d(x, y, bins=10, range=None, density=False, weights=None)":    histogram2,
			"histogram(a, bins=10, range=None, density=False, weights=None)": func(
				a array, bins value, limits array, density bool, weights array,
			) (array, array) {
				edges := binEdges(a, bins, limits)
				return histogram([]array{a}, []array{edges}, density, weights), edges
			},
		})
	})
}
