package numpy

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// choose is np.where with the array as the condition.
func (a array) choose(ifTrue, ifFalse any) array {
	t := a.t
	x, y := operandOf(t, toValue(t, ifTrue)), operandOf(t, toValue(t, ifFalse))
	d := commonType(x, y)
	all := broadcastAll([]array{a.cast(bool8), x.as(d), y.as(d)})
	if !all[1].isFew() && !d.isBoxed() {
		return wrap(t, all[0].value().Where(all[1].value(), all[2].value()))
	}
	mask := all[0].cells(dense.Bool)
	if d.isBoxed() {
		items := [2][]value{all[2].items(), all[1].items()}
		return fromItems(t, all[0].sizes(), ops.Map(count(len(mask)), func(i int) value { return items[mask[i]][i] }), d)
	}
	cells := [2][]cell{all[2].cells(d.elem), all[1].cells(d.elem)}
	return generate(t, all[0].sizes(), d, func(i int) cell { return cells[mask[i]][i] })
}

func where(t *thread, condition array, choices []value) value {
	require(len(choices) == 0 || len(choices) == 2, "either both or neither of x and y should be given")
	if len(choices) == 2 {
		return condition.choose(choices[0], choices[1]).NDArray
	}
	return object.TupleOf(condition.nonzero(), func(a array) value { return a.NDArray })
}

func (a array) argwhere() array { return wrap(a.t, a.cast(bool8).value().Nonzero()) }

func (a array) nonzero() []array {
	require(a.rank() > 0, "Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.")
	if a.rank() == 1 && a.isFew() {
		return []array{positions(a.t, a.sizes()[0]).pick(a.cast(bool8))}
	}
	found := a.argwhere()
	return ops.Map(count(a.rank()), func(axis int) array { return found.on(1, axis) })
}

// bounded deals with the positions that lie outside a size, as a mode says.
func (a array) bounded(size graph.Int, mode string) array {
	if !a.isEmpty() && !a.dtype.is("biu") {
		fail(
			object.TypeError,
			"Cannot cast array data from %s to dtype('int64') according to the rule 'safe'",
			a.dtype.repr(),
		)
	}
	switch a = a.cast(int64Type); mode {
	case "wrap":
		return a.with("remainder", size)
	case "clip":
		return a.with("minimum", size.Sub(graph.N(1))).with("maximum", 0)
	}
	require(mode == "raise", "clipmode must be one of 'clip', 'raise', or 'wrap' (got '%s')", mode)
	return a
}

func (a array) take(index array, axis optionalInt, mode string) array {
	a, dim := a.along(axis)
	taken := a.on(dim, index.bounded(a.sizes()[dim], mode))
	if index.rank() == 0 {
		return taken.clone()
	}
	return taken
}

// throughFlat lets a function write to the elements as one vector.
func (a array) throughFlat(write func(flat array)) {
	flat := a.ravel()
	if write(flat); !a.isContiguous() {
		a.assign(flat.reshape(a.sizes()))
	}
}

func (a array) putFlat(index, values array, mode string) {
	a.throughFlat(func(flat array) { flat.put(index.bounded(flat.sizes()[0], mode), values.resize(index.sizes())) })
}

// alongIndex gives the subscript that takes these positions along one axis, and everything along the others.
func (a array) alongIndex(index array, axis int) value {
	require(index.rank() == a.rank(), "`indices` and `arr` must have the same number of dimensions")
	all := grid(ops.Map(a.sizes(), func(size graph.Int) array { return positions(a.t, size) }), true, false)
	all[a.axis(axis)] = index
	return object.TupleOf(all, func(a array) value { return a.NDArray })
}

func (a array) takeAlong(index array, axis int) array {
	return a.selection(a.alongIndex(index, axis)).get()
}

func compress(mask, a array, axis optionalInt) array {
	return a.take(mask.ravel().nonzero()[0], axis, "raise")
}

func chooseAmong(index array, choices []array, mode string) array {
	all := broadcastAll(append(choices, index))
	index = all[len(choices)].bounded(graph.N(len(choices)), mode)
	require(index.ge(0).and(index.lt(len(choices))).holdsAll(), "invalid entry in choice array")
	return stack(all[:len(choices)], 0, dtype{}).takeAlong(index.expand(0), 0).at(0, object.Ellipsis)
}

func selectFirst(conditions []array, choices []value, fallback value) array {
	require(len(conditions) == len(choices) && len(choices) > 0, "list of cases must be same length as list of conditions")
	for i, condition := range slices.Backward(conditions) {
		fallback = condition.choose(choices[i], fallback).NDArray
	}
	return asArray(conditions[0].t, fallback)
}

func (a array) fillDiagonal(values array) {
	require(a.rank() >= 2, "array must be at least 2-d")
	index := positions(a.t, a.sizes()[0].Min(a.sizes()[1]))
	a.setItem(tuple(a.t, slices.Repeat([]any{index}, a.rank())...), values.resize(index.sizes()).NDArray)
}

func unravelIndex(flat array, sizes shape, order string) []array {
	if order == "F" {
		return backwards(unravelIndex(flat, backwards(sizes), "C"))
	}
	flat = flat.bounded(graph.N(0), "raise")
	if outside := flat.lt(0).either(flat.ge(sizes.count())); outside.holdsAny() {
		fail(
			object.ValueError,
			"index %d is out of bounds for array with size %d",
			flat.ravel().at(outside.ravel()).ints()[0],
			sizes.count(),
		)
	}
	strides := graph.Contiguous(dense.Int64, sizes).Strides
	return ops.Map(count(len(sizes)), func(axis int) array {
		return flat.with("floor_divide", strides[axis]).with("remainder", sizes[axis])
	})
}

func ravelMultiIndex(t *thread, index []array, sizes shape, mode, order string) array {
	require(len(index) == len(sizes), "parameter multi_index must be a sequence of length %d", len(sizes))
	if order == "F" {
		index, sizes = backwards(index), backwards(sizes)
	}
	flat := full(t, dims(), 0, int64Type)
	for axis, size := range sizes {
		position := index[axis].bounded(size, mode)
		require(position.ge(0).and(position.lt(size)).holdsAll(), "invalid entry in coordinates array")
		flat = flat.mul(size).add(position)
	}
	return flat
}

func (a array) trimZeros(trim string) array {
	kept := a.nonzero()[0].ints()
	if len(kept) == 0 {
		return a.at(span(0, 0))
	}
	start, end := 0, a.size(0)
	if strings.ContainsAny(trim, "fF") {
		start = kept[0]
	}
	if strings.ContainsAny(trim, "bB") {
		end = kept[len(kept)-1] + 1
	}
	return a.at(span(start, end))
}

func init() {
	later(func() {
		define(0, table{
			"where(condition, *choices)": where,
			"nonzero(a)":                 array.nonzero,
			"argwhere(a)":                array.argwhere,
			"flatnonzero(a)":             func(a array) array { return a.ravel().nonzero()[0] },
			"take(a, indices, axis=None, out, mode='raise')": array.take,
			"take_along_axis(arr, indices, axis=-1)": func(a, index array, axis value) array {
				return lastByDefault(func(a array, axis optionalInt) array {
					a, dim := a.along(axis)
					return a.takeAlong(index, dim)
				})(a, axis)
			},
			"put_along_axis(arr, indices, values, axis)": func(a, index array, values value, axis int) {
				a.setItem(a.alongIndex(index, axis), values)
			},
			"put(a, ind, v, mode='raise')": array.putFlat,
			"putmask(a, mask, values)": func(a, mask, values array) {
				a.assign(mask.reshape(a.sizes()).choose(values.cast(a.dtype).resize(a.sizes()), a))
			},
			"place(arr, mask, vals)": func(a, mask, values array) {
				a.putFlat(mask.ravel().nonzero()[0], values, "raise")
			},
			"compress(condition, a, axis=None, out)": compress,
			"extract(condition, arr)": func(mask, a array) array {
				return compress(mask, a, optionalInt{})
			},
			"choose(a, choices, out, mode='raise')":                         chooseAmong,
			"select(condlist, choicelist, default=0)":                       selectFirst,
			"fill_diagonal(a, val)":                                         array.fillDiagonal,
			"unravel_index(indices, shape, order='C')":                      unravelIndex,
			"trim_zeros(filt, trim='fb')":                                   array.trimZeros,
			"ravel_multi_index(multi_index, dims, mode='raise', order='C')": ravelMultiIndex,
		})
	})
}
