package numpy

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// reduction is the arguments that ufunc.reduce and its shorthands have in common.
type reduction struct {
	axes     axes
	dtype    dtype
	keepDims bool
	initial  value
	where    array
}

// reducers gives the operator that does a ufunc's reduction in one step.
var reducers = map[string]func(x ops.Value, dims []int) ops.Value{
	"add":         func(x ops.Value, dims []int) ops.Value { return x.Sum(dims, false, x.DType()) },
	"maximum":     func(x ops.Value, dims []int) ops.Value { return x.Amax(dims) },
	"minimum":     func(x ops.Value, dims []int) ops.Value { return x.Amin(dims) },
	"fmax":        skippingNaN(math.Inf(-1), ops.Value.Amax),
	"fmin":        skippingNaN(math.Inf(1), ops.Value.Amin),
	"logical_and": func(x ops.Value, dims []int) ops.Value { return x.All(dims) },
	"logical_or":  func(x ops.Value, dims []int) ops.Value { return x.Any(dims) },
	"logaddexp":   func(x ops.Value, dims []int) ops.Value { return x.Logsumexp(dims) },
	"multiply": func(x ops.Value, dims []int) ops.Value {
		for _, dim := range backwards(dims) {
			x = x.Prod(dim, false, x.DType())
		}
		return x
	},
}

// skippingNaN makes a reduction that gives NaN only if there is nothing else.
func skippingNaN(worst float64, op func(ops.Value, ...any) ops.Value) func(ops.Value, []int) ops.Value {
	return func(x ops.Value, dims []int) ops.Value {
		if !x.DType().IsFloat() {
			return op(x, dims)
		}
		return op(x.MaskedFill(x.Isnan(), worst), dims).MaskedFill(x.Isnan().All(dims), math.NaN())
	}
}

// scanners gives the operator that does a ufunc's accumulation in one step.
var scanners = map[string]func(x ops.Value, dim int) ops.Value{
	"add":      func(x ops.Value, dim int) ops.Value { return x.Cumsum(dim, x.DType()) },
	"multiply": func(x ops.Value, dim int) ops.Value { return x.Cumprod(dim, x.DType()) },
	"maximum":  func(x ops.Value, dim int) ops.Value { values, _ := x.Cummax(dim); return values },
	"minimum":  func(x ops.Value, dim int) ops.Value { values, _ := x.Cummin(dim); return values },
}

// accumulator gives the dtype in which a ufunc goes along an array.
func (u *ufunc) accumulator(a array, asked dtype) dtype {
	require(u.arity == 2, "reduce only supported for binary functions")
	switch sums := u.name == "add" || u.name == "multiply"; {
	case asked.given():
	case sums && a.dtype.kind == 'u':
		asked = numeric(dense.Uint64)
	case sums && a.dtype.is("bi"):
		asked = promote(a.dtype, defaultInt(a.t))
	}
	return u.loopType(a.t, asked.or(a.dtype.native()))
}

// inNumPysOrder is the most elements that are reduced on cells, and so to the last bit as NumPy does it.
const inNumPysOrder = 1024

func (u *ufunc) reduce(a array, r reduction) array {
	t, d := a.t, u.accumulator(a, r.dtype)
	if a.rank() == 0 && len(r.axes) == 1 && (r.axes[0] == 0 || r.axes[0] == -1) {
		r.axes = nil
	}
	a, u = a.cast(d), u.forType(d)
	list := slices.Sorted(slices.Values(r.axes.wrapped(a.rank())))
	kept, all, length := shape{}, slices.Clone(a.sizes()), graph.N(1)
	for axis, size := range a.sizes() {
		if slices.Contains(list, axis) {
			all[axis], length = graph.N(1), length.Mul(size)
		} else {
			kept = append(kept, size)
		}
	}

	neutral := cmp.Or(u.identity, noneAsNil(r.initial))
	if r.where.given() {
		require(neutral != nil, "reduction operation '%s' does not have an identity, so to use a where mask one has to "+
			"specify 'initial'", u.name)
		a = r.where.choose(a, convertTo(t, neutral, d))
	}
	var result array
	switch step := reducers[u.name]; {
	case length.Is(0):
		require(neutral != nil, "zero-size array to reduction operation %s which has no identity", u.name)
		result = full(t, kept, neutral, d)
	case len(list) == 0:
		result = a.clone()
	case d.kind == 'c' && (u.name == "maximum" || u.name == "minimum"):
		result = a.lanes(list).sorted(some(1)).on(1, -int(flag[int64](u.name == "maximum"))).reshape(kept)
	case d.isBoxed():
		result = u.scanObjects(a.lanes(list), 1).on(1, -1).reshape(kept)
	case step != nil && (recording(t) || a.count() > inNumPysOrder || d.kind == 'c'):
		result = wrap(t, step(a.value(), list))
	default:
		result = u.reduceCells(a, list, kept)
	}

	if !object.IsNone(r.initial) {
		result = u.apply(t, r.initial, result.NDArray, d)
	}
	if r.keepDims {
		return result.reshape(all)
	}
	return result
}

func noneAsNil(v value) value {
	if v == object.None {
		return nil
	}
	return v
}

// lanes gives a matrix that has a row for each result of reducing along these axes.
func (a array) lanes(list []int) array {
	others := slices.DeleteFunc(count(a.rank()), func(axis int) bool { return slices.Contains(list, axis) })
	moved := a.transpose(append(others, list...))
	return moved.reshape(shape{graph.ProductOf(moved.sizes()[:len(others)]), graph.ProductOf(moved.sizes()[len(others):])})
}

func (u *ufunc) requireCells(d dtype) {
	if d.kind == 'c' || d.kind == 'f' && u.real == nil || u.isTest && d.kind != 'b' {
		missing("a reduction by " + u.name + " of " + d.String())
	}
}

func (u *ufunc) reduceCells(a array, list []int, kept shape) array {
	u.requireCells(a.dtype)
	elem, rows := a.dtype.elem, kept.count()
	pairwise := u.name == "add" && a.dtype.kind == 'f' && slices.Contains(list, a.rank()-1)
	if list[0] != a.rank()-len(list) {
		a = a.lanes(list)
	}
	cells := a.cells(elem)
	return generate(a.t, kept, a.dtype, func(row int) cell {
		lane := cells[row*len(cells)/rows:][:len(cells)/rows]
		if pairwise {
			return pairwiseSum(lane, elem.Wide()).narrow(elem)
		}
		total := lane[0]
		for _, c := range lane[1:] {
			total = u.compute(elem, total, c)
		}
		return total
	})
}

// pairwiseSum adds floats in the order that NumPy does: halves down to blocks, and eight sums within a block.
func pairwiseSum(lane []cell, elem dense.DType) (total cell) {
	const ways, block = 8, 128
	add := func(x, y cell) cell { return floatCell(x.float() + y.float()).narrow(elem) }
	if len(lane) > block {
		half := len(lane) / 2 &^ (ways - 1)
		return add(pairwiseSum(lane[:half], elem), pairwiseSum(lane[half:], elem))
	}
	whole := len(lane) &^ (ways - 1)
	if whole > 0 {
		s := [ways]cell(lane)
		for i := ways; i < whole; i++ {
			s[i%ways] = add(s[i%ways], lane[i])
		}
		total = add(add(add(s[0], s[1]), add(s[2], s[3])), add(add(s[4], s[5]), add(s[6], s[7])))
	}
	for _, c := range lane[whole:] {
		total = add(total, c)
	}
	return total
}

// scanObjects accumulates with Python's operator.
func (u *ufunc) scanObjects(a array, axis int) array {
	if u.python == nil || a.dtype.kind != 'O' {
		fail(object.TypeError, "cannot reduce an array of %s with %s", a.dtype.repr(), u.name)
	}
	a = a.swapAxes(axis, -1)
	items, length := a.items(), a.size(a.rank()-1)
	for i := range items {
		if i%length != 0 {
			items[i] = must(u.python(a.t, items[i-1], items[i]))
		}
	}
	return fromItems(a.t, a.sizes(), items, a.dtype).swapAxes(axis, -1)
}

func (u *ufunc) accumulate(a array, axis int, asked dtype) array {
	d := u.accumulator(a, asked)
	a, u, axis = a.cast(d), u.forType(d), a.axis(axis)
	if d.isBoxed() {
		return u.scanObjects(a, axis)
	}
	if step := scanners[u.name]; step != nil && (recording(a.t) || a.count() > inNumPysOrder || d.kind == 'c') &&
		d.elem != dense.Uint64 {
		return wrap(a.t, step(a.value(), axis))
	}
	u.requireCells(d)
	cells, stride, length := a.cells(d.elem), a.sizes()[axis+1:].count(), a.size(axis)
	return generate(a.t, a.sizes(), d, func(i int) cell {
		if i/stride%length != 0 {
			cells[i] = u.compute(d.elem, cells[i-stride], cells[i])
		}
		return cells[i]
	})
}

func (u *ufunc) reduceAt(a array, starts axes, axis int, d dtype) array {
	axis = a.axis(axis)
	parts := make([]array, len(starts))
	for i, start := range starts {
		if start < 0 || start >= a.size(axis) {
			fail(object.IndexError, "index %d out-of-bounds in %s.reduceat [0, %d)", start, u.name, a.size(axis))
		}
		end := a.size(axis)
		if i+1 < len(starts) {
			end = max(starts[i+1], start+1)
		}
		parts[i] = u.reduce(a.on(axis, span(start, end)), reduction{axes: axes{axis}, dtype: d})
	}
	return stack(parts, axis, dtype{})
}

func (u *ufunc) outer(a, b array) array {
	require(u.arity == 2, "outer product only supported for binary functions")
	return a.reshape(append(a.sizes().list(), dims(slices.Repeat([]int{1}, b.rank())...)...)).with(u.name, b)
}

// at applies the ufunc in place, once for each time that the index names an element.
func (u *ufunc) at(a array, index, other value) {
	t := a.t
	a.requireWritable()
	require((u.arity == 2) == (other != object.None), "ufunc '%s' takes %d operands", u.name, u.arity)
	places := positions(t, a.tensor().Numel()).reshape(a.sizes()).selection(index).get()
	operand := operandOf(t, cmp.Or(noneAsNil(other), value(object.False)))
	d := u.loopType(t, commonType(operand, operandOf(t, a.NDArray)))
	u.requireCells(d)
	if d.isBoxed() {
		missing("ufunc.at on objects")
	}

	cells, others := a.cells(d.elem), operand.as(d).fitted(places.sizes()).cells(d.elem)
	for i, place := range places.ints() {
		cells[place] = u.forType(d).
			compute(d.elem, cells[place], others[i]).
			convert(d.elem, a.dtype.elem).
			convert(a.dtype.elem, d.elem)
	}
	a.assign(generate(t, a.sizes(), d, func(i int) cell { return cells[i] }))
}

// reduceBy reduces with a ufunc and no options.
func (a array) reduceBy(name string, list axes, keepDims bool) array {
	return ufuncs[name].reduce(a, reduction{axes: list, keepDims: keepDims})
}

func (a array) sum(list ...int) array { return a.reduceBy("add", list, false) }
func (a array) holdsAny() bool        { return a.reduceBy("logical_or", nil, false).truth() }
func (a array) holdsAll() bool        { return a.reduceBy("logical_and", nil, false).truth() }

func defineUfuncType() {
	describes := func(read func(u *ufunc) value) *object.GetSet { return object.Computed(read) }
	ufuncType.Define(table{
		"reduce(self, array, axis=0, dtype=None, out, keepdims=False, initial=None, where=None)": func(
			u *ufunc, a array, axis value, d dtype, keepDims bool, initial value, where array,
		) array {
			r := reduction{nil, d, keepDims, initial, where}
			if axis != object.None {
				r.axes = toAxes(a.t, axis)
			}
			return u.reduce(a, r)
		},
		"accumulate(self, array, axis=0, dtype=None, out)":        (*ufunc).accumulate,
		"reduceat(self, array, indices, axis=0, dtype=None, out)": (*ufunc).reduceAt,
		"outer(self, A, B, *, out)":                               (*ufunc).outer,
		"at(self, a, indices, b=None)":                            (*ufunc).at,
		"__repr__(self)": func(u *ufunc) string {
			return "<ufunc '" + u.name + "'>"
		},
		"__reduce__(self)": func(u *ufunc) string { return u.name },
	}.members("", 0)).Define(object.Pure(object.Members{
		"__call__": object.Method(func(t *thread, u *ufunc, args object.Args) (value, error) { return u.Call(t, args) }),
		"__name__": describes(func(u *ufunc) value { return str(u.name) }),
		"nin":      describes(func(u *ufunc) value { return object.Int(u.arity) }),
		"identity": describes(func(u *ufunc) value { return plainOf(object.OrNone(u.identity)) }),
		"nout":     object.Int(1), "__module__": str(mainModule),
	}))
	export(object.Members{"ufunc": ufuncType})
}

func init() {
	later(defineUfuncType)
}
