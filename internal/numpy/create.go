package numpy

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// full makes an array of one Go or Python value.
func full(t *thread, sizes shape, fill any, d dtype) array {
	element := convertTo(t, toValue(t, fill), d)
	if element.rank() == 0 && element.isFew() && graph.ProductOf(sizes).Hint() <= fewElements {
		c := element.cells(element.dtype.elem)[0]
		made := generate(t, sizes, element.dtype, func(int) cell { return c })
		made.heap = element.heap
		return made
	}
	return element.fitted(sizes.checked()).clone()
}

// ordered makes an array whose memory is in the given order.
func ordered(sizes shape, order string, create func(shape) array) array {
	if order != "F" {
		return create(sizes)
	}
	made := create(backwards(sizes)).transposed()
	made.base = nil
	return made
}

func backwards[S ~[]T, T any](list S) S {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

func constant(t *thread, sizes shape, fill any, d dtype, order string) array {
	if d = d.or(defaultFloat(t)); d.is("US") && fill == 0 {
		fill = ""
	}
	return ordered(sizes, order, func(sizes shape) array { return full(t, sizes, fill, d) })
}

func zeros(t *thread, sizes shape, d dtype, order string) array {
	return constant(t, sizes, 0, d, order)
}
func ones(t *thread, sizes shape, d dtype, order string) array {
	return constant(t, sizes, 1, d, order)
}

// empty clears its memory, so that a program that forgets to fill it is at least repeatable.
func empty(t *thread, sizes shape, d dtype, order string) array {
	if d.kind == 'O' {
		return constant(t, sizes, nil, d, order)
	}
	return zeros(t, sizes, d, order)
}

func fullOf(t *thread, sizes shape, fill value, d dtype, order string) array {
	return ordered(sizes, order, func(sizes shape) array { return full(t, sizes, fill, d) })
}

// alike makes the "_like" form of a function.
func alike(create func(t *thread, sizes shape, d dtype, order string) array) func(array, dtype, string, shape) array {
	return func(model array, d dtype, order string, sizes shape) array {
		if sizes == nil {
			sizes = model.sizes()
		}
		return create(model.t, sizes, d.or(model.dtype), map[bool]string{true: "F"}[model.inColumns(order)])
	}
}

// positions gives 0, 1, ... n-1 as int64.
func positions(t *thread, n graph.Int) array {
	if !recording(t) && n.Value() <= fewElements {
		return generate(t, shape{n}, int64Type, func(i int) cell { return cell(i) })
	}
	return wrap(t, ops.Arange(builder(t), n, dense.Int64))
}

func arange(t *thread, start, stop, step value, d dtype) array {
	if stop == object.None {
		start, stop = object.None, start
	}
	if stop == object.None {
		fail(object.TypeError, "arange() requires stop to be specified.")
	}
	if start == object.None && step == object.None && stop.Type() == object.IntType {
		return positions(t, toSize(t, stop).Max(graph.N(0))).cast(d.or(defaultInt(t)))
	}
	bounds, own := []value{start, stop, step}, defaultInt(t)
	for i, v := range bounds {
		if v == object.None {
			v = object.Int(i / 2)
		} else if !leafType(t, v).given() {
			v = asArray(t, v).item()
		}
		bounds[i], own = plainOf(v), promote(own, weakType(t, plainOf(v)).or(leafType(t, v)))
	}
	extent := must(object.Binary(t, object.TrueDiv, must(object.Binary(t, object.Sub, bounds[1], bounds[0])), bounds[2]))
	length := math.Ceil(toFloat(t, extent))
	require(!math.IsNaN(length), "arange: cannot compute length")
	require(length < 1<<62, "Maximum allowed size exceeded")

	// The spacing is what the dtype makes of the first two elements.
	d = d.or(map[bool]dtype{true: defaultFloat(t), false: own}[own.kind == 'f'])
	first := asArray(t, bounds[0]).cast(d)
	spacing := asArray(t, must(object.Binary(t, object.Add, bounds[0], bounds[2]))).cast(d).sub(first)
	return positions(t, graph.N(int(max(length, 0)))).cast(d).mul(spacing).add(first)
}

// spaced gives evenly spaced numbers along a new first axis, and their distance.
func spaced(t *thread, from, to value, points int, endpoint bool) (values, step array) {
	require(points >= 0, "Number of samples, %d, must be non-negative.", points)
	first, last := operandOf(t, from), operandOf(t, to)
	d := commonType(first, last, operandOf(t, object.Float(0)))
	start, stop := first.as(d), last.as(d)
	extent, gaps := stop.sub(start), points-int(flag[int64](endpoint))

	values = positions(
		t,
		graph.N(points),
	).cast(d).
		reshape(dims(append([]int{points}, slices.Repeat([]int{1}, extent.rank())...)...))
	if gaps <= 0 {
		return values.mul(extent).add(start), full(t, dims(), math.NaN(), d)
	}
	step = extent.div(gaps)
	if values = values.mul(step).add(start); endpoint {
		values.put(-1, stop)
	}
	return values, step
}

func linspace(t *thread, from, to value, points int, endpoint, givesStep bool, d dtype, axis int) value {
	values, step := spaced(t, from, to, points, endpoint)
	if d.is("iu") {
		values = values.do("floor")
	}
	if values = values.cast(d); axis != 0 {
		values = values.moveAxes(axes{0}, axes{axis})
	}
	if givesStep {
		return object.NewTuple(values.NDArray, step.result())
	}
	return values.NDArray
}

func logspace(t *thread, from, to value, points int, endpoint bool, base value, d dtype) array {
	exponents, _ := spaced(t, from, to, points, endpoint)
	return ufuncs["power"].apply(t, base, exponents.NDArray, dtype{}).cast(d)
}

func geomspace(from, to array, points int, endpoint bool, d dtype) array {
	require(!from.eq(0).either(to.eq(0)).holdsAny(), "Geometric sequence cannot include zero")
	sign := from.inexact().do("sign")
	values := logspace(from.t, from.div(sign).do("log10").NDArray, to.div(sign).do("log10").NDArray, points, endpoint,
		object.Float(10), dtype{}).mul(sign)
	if points > 0 {
		values.put(0, from)
	}
	if points > 1 && endpoint {
		values.put(-1, to)
	}
	return values.cast(d)
}

// diagonalsOf gives each element of a matrix the number of its diagonal.
func diagonalsOf(t *thread, rows, columns graph.Int) array {
	shape{rows, columns}.checked()
	return positions(t, columns).sub(positions(t, rows).expand(1))
}

func eye(t *thread, rows int, columns optionalInt, k int, d dtype) array {
	return diagonalsOf(t, graph.N(rows), graph.N(columns.Or(rows))).eq(k).cast(d.or(defaultFloat(t)))
}

func tri(t *thread, rows int, columns optionalInt, k int, d dtype) array {
	return diagonalsOf(t, graph.N(rows), graph.N(columns.Or(rows))).le(k).cast(d.or(defaultFloat(t)))
}

// triangle keeps the elements whose diagonal passes a comparison.
func triangle(test string) func(a array, k int) array {
	return func(a array, k int) array {
		require(a.rank() > 0, "input array must have at least one dimension")
		mask := diagonalsOf(a.t, a.sizes()[max(a.rank()-2, 0)], a.sizes()[a.rank()-1]).with(test, k)
		return mask.choose(a, zeros(a.t, dims(), a.dtype, ""))
	}
}

func triangleIndices(test string) func(t *thread, rows, k int, columns optionalInt) []array {
	return func(t *thread, rows, k int, columns optionalInt) []array {
		return diagonalsOf(t, graph.N(rows), graph.N(columns.Or(rows))).with(test, k).nonzero()
	}
}

func diagonalOrMatrix(a array, k int) array {
	require(a.rank() == 1 || a.rank() == 2, "Input must be 1- or 2-d.")
	if a.rank() == 2 {
		return a.diagonal(k, 0, 1)
	}
	return wrap(a.t, a.operand().Diag(k))
}

// grid gives each vector an axis of its own.
func grid(vectors []array, sparse, copies bool) []array {
	sizes := shape(ops.Map(vectors, func(v array) graph.Int { return v.tensor().Numel() }))
	made := make([]array, len(vectors))
	for axis, v := range vectors {
		made[axis] = v.reshape(dims(slices.Repeat([]int{1}, len(sizes))...).with(axis, sizes[axis]))
		if !sparse {
			made[axis] = made[axis].broadcast(sizes)
		}
		if copies {
			made[axis] = made[axis].clone()
		}
	}
	return made
}

func meshgrid(vectors []array, copies, sparse bool, indexing string) []array {
	require(indexing == "xy" || indexing == "ij", "Valid values for `indexing` are 'xy' and 'ij'.")
	if indexing == "ij" || len(vectors) < 2 {
		return grid(vectors, sparse, copies)
	}
	vectors[0], vectors[1] = vectors[1], vectors[0]
	made := grid(vectors, sparse, copies)
	made[0], made[1] = made[1], made[0]
	return made
}

func indices(t *thread, sizes shape, d dtype, sparse bool) value {
	vectors := ops.Map(sizes.checked(), func(n graph.Int) array { return positions(t, n).cast(d) })
	if sparse {
		return object.TupleOf(grid(vectors, true, false), func(a array) value { return a.NDArray })
	}
	return stack(grid(vectors, false, false), 0, dtype{}).NDArray
}

// window makes a function of a length that is a sum of cosines with these weights.
func window(weights ...float64) func(t *thread, length int) array {
	return func(t *thread, length int) array {
		if length <= 1 {
			return ones(t, dims(max(length, 0)), dtype{}, "")
		}
		angles := positions(t, graph.N(length)).mul(2).add(1 - length).mul(math.Pi).div(length - 1)
		total := full(t, dims(length), weights[0], defaultFloat(t))
		for k, weight := range weights[1:] {
			total = total.add(angles.mul(k + 1).do("cos").mul(weight))
		}
		return total
	}
}

func init() {
	later(func() {
		const made, like = "dtype=None, order='C', *, ~device, ~like)", "dtype=None, order='K', ~subok, shape=None, *, ~device)"
		define(keepsRank, table{
			"zeros(shape, " + made: zeros,
			"ones(shape, " + made:  ones,
			"empty(shape, " + made: empty,
			"zeros_like(a, " + like: alike(
				zeros,
			),
			"ones_like(a, " + like:            alike(ones),
			"empty_like(prototype, " + like:   alike(empty),
			"full(shape, fill_value, " + made: fullOf,
			"full_like(a, fill_value, " + like: func(model array, fill array, d dtype, order string, sizes shape) array {
				return alike(func(t *thread, sizes shape, d dtype, order string) array {
					return fullOf(t, sizes, fill.NDArray, d, order)
				})(model, d, order, sizes)
			},
			"arange(start=None, stop=None, step=None, dtype=None, *, ~device)": func(
				t *thread, start, stop, step value, d dtype,
			) array {
				if start == object.None {
					start, stop = stop, start
				}
				return arange(t, start, stop, step, d)
			},
			"linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0)": linspace,
			"logspace(start, stop, num=50, endpoint=True, base=10.0, dtype=None)":             logspace,
			"geomspace(start, stop, num=50, endpoint=True, dtype=None)":                       geomspace,
			"eye(N, M=None, k=0, dtype=None, ~order)":                                         eye,
			"identity(n, dtype=None)": func(t *thread, n int, d dtype) array {
				return eye(t, n, some(n), 0, d)
			},
			"tri(N, M=None, k=0, dtype=None)": tri,
			"tril(m, k=0)":                    triangle("less_equal"),
			"triu(m, k=0)":                    triangle("greater_equal"),
			"tril_indices(n, k=0, m=None)": triangleIndices(
				"less_equal",
			),
			"triu_indices(n, k=0, m=None)": triangleIndices(
				"greater_equal",
			),
			"diag(v, k=0)":     diagonalOrMatrix,
			"diagflat(v, k=0)": func(a array, k int) array { return diagonalOrMatrix(a.ravel(), k) },
			"diag_indices(n, ndim=2)": func(t *thread, n graph.Int, rank int) []array {
				return slices.Repeat([]array{positions(t, n)}, rank)
			},
			"meshgrid(*xi, copy=True, sparse=False, indexing='xy')": meshgrid,
			"indices(dimensions, dtype=None, sparse=False)":         indices,
			"hanning(M)":  window(0.5, 0.5),
			"hamming(M)":  window(0.54, 0.46),
			"blackman(M)": window(0.42, 0.5, 0.08),
			"kaiser(M, beta)": func(t *thread, n int, beta float64) array {
				return wrap(t, ops.KaiserWindow(builder(t), n, false, beta, dense.Float64))
			},
			"bartlett(M)": func(t *thread, n int) array {
				return wrap(t, ops.BartlettWindow(builder(t), n, false, dense.Float64))
			},
			"ix_(*args)": func(vectors []array) []array {
				return grid(ops.Map(vectors, func(v array) array {
					if v.dtype == bool8 {
						return v.nonzero()[0]
					}
					return v
				}), true, false)
			},
		})
	})
}
