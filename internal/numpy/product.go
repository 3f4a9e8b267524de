package numpy

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// product multiplies arrays with an operator that takes tensors of one dtype, which may not be bool.
func product(op func([]ops.Value) ops.Value, arrays ...array) array {
	arrays = unify(arrays...)
	d := arrays[0].dtype
	operands := ops.Map(arrays, func(a array) ops.Value {
		if d == bool8 {
			a = a.cast(int64Type)
		}
		return a.operand()
	})
	return wrap(arrays[0].t, op(operands)).cast(d)
}

func matmul(a, b array) array {
	const signature = "with gufunc signature (n?,k),(k,m?)->(n?,m?)"
	for i, operand := range []array{a, b} {
		require(operand.rank() > 0, "matmul: Input operand %d does not have enough dimensions (has 0, gufunc core with "+
			"signature (n?,k),(k,m?)->(n?,m?) requires 1)", i)
	}
	if left, right := a.sizes()[a.rank()-1], b.sizes()[max(b.rank()-2, 0)]; !left.Eq(right) {
		fail(
			object.ValueError,
			"matmul: Input operand 1 has a mismatch in its core dimension 0, %s (size %d is different from %d)",
			signature,
			right.Hint(),
			left.Hint(),
		)
	}
	return product(func(x []ops.Value) ops.Value { return x[0].Matmul(x[1]) }, a, b)
}

func contract(a, b array, left, right []int) array {
	require(len(left) == len(right), "shape-mismatch for sum")
	for i := range left {
		require(a.sizes()[left[i]].Eq(b.sizes()[right[i]]), "shapes %s and %s not aligned: %d (dim %d) != %d (dim %d)",
			a.sizes(), b.sizes(), a.sizes()[left[i]].Hint(), left[i], b.sizes()[right[i]].Hint(), right[i])
	}
	return product(func(x []ops.Value) ops.Value { return x[0].Tensordot(x[1], left, right) }, a, b)
}

// contracting makes a product of a's last axis with the one so far from b's end.
func contracting(back int) func(a, b array) array {
	return func(a, b array) array {
		if a.rank() == 0 || b.rank() == 0 {
			return a.mul(b)
		}
		return contract(a, b, []int{a.rank() - 1}, []int{max(b.rank()-back, 0)})
	}
}

func tensordot(a, b array, which value) array {
	if pair, ok := listItems(a.t, which); ok && len(pair) == 2 {
		return contract(a, b, toAxes(a.t, pair[0]).wrapped(a.rank()), toAxes(a.t, pair[1]).wrapped(b.rank()))
	}
	n := toInt(a.t, which)
	require(n >= 0 && n <= min(a.rank(), b.rank()), "shape-mismatch for sum")
	return contract(a, b, count(a.rank())[a.rank()-n:], count(n))
}

func einsum(t *thread, arguments []value, d dtype) array {
	require(len(arguments) >= 2, "must provide at least an operand and a subscripts list to einsum")
	equation, operands := "", arguments[1:]
	if text, ok := object.As[*object.Str](arguments[0]); ok {
		equation = text.String()
	} else {
		equation, operands = spellSublists(t, arguments)
	}
	arrays := each(t, operands, func(t *thread, v value) array { return convertTo(t, v, d) })
	result := product(func(x []ops.Value) ops.Value { return ops.Einsum(builder(t), equation, x) }, arrays...)
	if result.tensor().Storage == arrays[0].tensor().Storage {
		return arrays[0].sharing(result, 0)
	}
	return result
}

// spellSublists turns einsum(a, [0, 1], b, [1, 2], [0, 2]) into an equation and its operands.
func spellSublists(t *thread, arguments []value) (equation string, operands []value) {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	spell := func(list value) string {
		return strings.Join(ops.Map(toItems(t, list), func(label value) string {
			if label == object.Ellipsis {
				return "..."
			}
			n := toInt(t, label)
			require(n >= 0 && n < len(letters), "subscript is not within the valid range [0, 52)")
			return letters[n : n+1]
		}), "")
	}
	for pair := range slices.Chunk(arguments, 2) {
		if len(pair) == 1 {
			equation += "->" + spell(pair[0])
		} else {
			equation, operands = equation+","+spell(pair[1]), append(operands, pair[0])
		}
	}
	return equation[1:], operands
}

func cross(a, b array, axis int) array {
	all := broadcastAll([]array{a.moveAxes(axes{axis}, axes{-1}), b.moveAxes(axes{axis}, axes{-1})})
	require(all[0].size(all[0].rank()-1) == 3, "Both input arrays must be (arrays of) 3-dimensional vectors")
	return product(func(x []ops.Value) ops.Value { return x[0].LinalgCross(x[1]) }, all...).moveAxes(axes{-1}, axes{axis})
}

func convolve(a, kernel array, mode string) array {
	a, kernel = a.atLeast(1), kernel.atLeast(1)
	require(a.rank() == 1 && kernel.rank() == 1, "object too deep for desired array")
	require(!a.isEmpty() && !kernel.isEmpty(), "convolution of an empty array")
	if kernel.count() > a.count() {
		a, kernel = kernel, a
	}
	width := kernel.count()
	margins, ok := map[string][2]int{"full": {width - 1, width - 1}, "same": {width / 2, (width - 1) / 2}, "valid": {}}[mode]
	require(ok, "mode must be one of 'valid', 'same', or 'full' (got '%s')", mode)
	padded := concatenate([]array{full(a.t, dims(margins[0]), 0, a.dtype), a, full(a.t, dims(margins[1]), 0, a.dtype)}, 0)
	d := promote(a.dtype, kernel.dtype)
	return ufuncs["add"].reduce(
		padded.slidingWindows(dims(width), nil, false).mul(kernel.flip(nil)),
		reduction{axes: axes{1}, dtype: d},
	)
}

func correlate(a, b array, mode string) array {
	if b.count() > a.count() {
		return correlate(b, a, mode).do("conjugate").flip(nil)
	}
	return convolve(a, b.do("conjugate").flip(nil), mode)
}

func outer(a, b array) array { return ufuncs["multiply"].outer(a.ravel(), b.ravel()) }

func vecdot(a, b array, axis int) array {
	d := promote(a.dtype, b.dtype)
	return ufuncs["add"].reduce(a.do("conjugate").mul(b), reduction{axes: axes{axis}, dtype: d})
}

func init() {
	later(func() {
		shared := table{
			"matmul(x1, x2, out)": matmul, "outer(a, b, out)": outer, "tensordot(a, b, axes=2)": tensordot,
			"cross(a, b, *, axis=-1)": cross, "vecdot(x1, x2, *, axis=-1)": vecdot,
		}
		define(0, shared)
		defineIn("numpy.linalg", 0, shared)
		define(0, table{
			"dot(a, b, out)": contracting(2),
			"inner(a, b)":    contracting(1),
			"vdot(a, b)":     func(a, b array) array { return contracting(1)(a.ravel().do("conjugate"), b.ravel()) },
			"kron(a, b)": func(a, b array) array {
				return product(func(x []ops.Value) ops.Value { return x[0].Kron(x[1]) }, a, b)
			},
			"einsum(*operands, out, dtype=None, ~order, ~casting, ~optimize)": einsum,
			"convolve(a, v, mode='full')":                                     convolve,
			"correlate(a, v, mode='valid')":                                   correlate,
		})
	})
}
