package numpy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var arrayType = object.NewType("numpy.ndarray", object.ObjectType)

// memoryType is the class of the tensor under an array. Python never sees it, but a recorder does.
var memoryType = object.NewType("numpy._Memory", object.ObjectType)

// maxRank is NumPy's limit on dimensions.
const maxRank = 64

// NDArray is an instance of numpy.ndarray or of a subclass.
type NDArray struct {
	object.Object
	memory *pytensor.Tensor
	dtype  dtype
	// reversed has a bit for each axis that runs backwards through memory, since a tensor has no negative strides.
	reversed uint64
	readOnly bool
	// isScalar marks what would be a scalar if its value were not still to be computed by a graph.
	isScalar bool
	base     value
	// heap holds the strings or objects that the elements are positions in. It only grows, so copies share it.
	heap *object.List
}

// Fields implements object.Stateful.
func (x *NDArray) Fields() []any {
	return []any{&x.memory, &x.dtype, &x.reversed, &x.readOnly, &x.isScalar, &x.base, &x.heap}
}

// array is an NDArray together with the thread that works on it. The zero value stands for None.
type array struct {
	t *thread
	*NDArray
}

func use(t *thread, x *NDArray) array {
	t.Read(x)
	return array{t, x}
}

// adopt makes an array of a tensor that has no Python object.
func adopt(t *thread, tensor *ops.Tensor, d dtype) array {
	require(tensor.Rank() <= maxRank, "maximum supported dimension for an ndarray is %d, found %d", maxRank, tensor.Rank())
	if tensor.Owner != nil {
		tensor = ops.Bind(builder(t), tensor).Alias().Tensor()
	}
	tensor.Unwatched = true // autograd knows nothing of NumPy's writes
	return array{t, &NDArray{Object: object.NewObject(t, arrayType), memory: pytensor.New(t, memoryType, tensor), dtype: d}}
}

// wrap makes an array of an operator's result.
func wrap(t *thread, v ops.Value) array { return adopt(t, v.Tensor(), numeric(v.DType())) }

// like is wrap for a result whose elements are some of a's.
func (a array) like(v ops.Value) array {
	made := adopt(a.t, v.Tensor(), a.dtype)
	made.heap = a.heap
	return made
}

// build makes an array whose elements a function writes.
func build(t *thread, sizes shape, d dtype, fill func(view *dense.View)) array {
	layout := graph.Contiguous(d.elem, sizes.checked())
	bytes := must(dense.ByteSize(d.elem, graph.Values(sizes)))
	view := dense.View{DType: d.elem, Storage: must(pytensor.Context(t).Machine.Allocator().New(bytes))}
	fill(&view)

	tensor := &ops.Tensor{Layout: layout, Storage: view.Storage}
	if recording(t) {
		// Each run of the graph needs memory of its own, which the program is free to write.
		tensor.Layout = graph.Contiguous(d.elem, dims(graph.Values(sizes)...))
		tensor = ops.Bind(builder(t), tensor).ToCopy().Tensor()
	}
	return adopt(t, tensor, d)
}

func (a array) given() bool         { return a.NDArray != nil }
func (a array) tensor() *ops.Tensor { return a.memory.Read(a.t) }
func (a array) sizes() shape        { return a.tensor().Sizes }
func (a array) rank() int           { return a.tensor().Rank() }
func (a array) size(axis int) int   { return a.sizes()[axis].Value() }
func (a array) count() int          { return a.sizes().count() }
func (a array) isEmpty() bool       { return a.tensor().IsEmpty() }

func (a array) reversedAxes() (list []int) {
	for axis := range a.rank() {
		if a.reversed>>axis&1 != 0 {
			list = append(list, axis)
		}
	}
	return list
}

// raw gives the tensor as it lies in memory, ready for operators.
func (a array) raw() ops.Value { return ops.Bind(builder(a.t), a.tensor()) }

// value gives the elements for an operator to read.
func (a array) value() ops.Value {
	if a.reversed != 0 {
		return a.raw().Flip(a.reversedAxes())
	}
	return a.raw()
}

// operand is value for an operator that does arithmetic.
func (a array) operand() ops.Value {
	if a.dtype.isBoxed() {
		fail(object.TypeError, "this function takes numbers, not an array of %s", a.dtype.repr())
	}
	return a.value()
}

// elements gives the storage for reading or writing by offset. It throws while there is no data yet.
func (a array) elements() dense.View {
	tensor := a.tensor()
	if recording(a.t) || tensor.Storage.Pending() {
		diag.Throw(ops.ErrNeedsData)
	}
	return dense.View{Storage: tensor.Storage, DType: tensor.DType}
}

// layout gives the strides as NumPy has them, which may be negative.
func (a array) layout() graph.Layout {
	l := a.tensor().Layout
	if a.reversed != 0 {
		for _, axis := range a.reversedAxes() {
			l = turned(l, axis)
		}
	}
	return l
}

// turned gives the layout that goes through the same elements, backwards along an axis.
func turned(l graph.Layout, axis int) graph.Layout {
	if !l.IsEmpty() {
		l.Offset = l.Offset.Add(l.Sizes[axis].Sub(graph.N(1)).Mul(l.Strides[axis]))
	}
	l.Strides = ops.WithSize(l.Strides, axis, graph.N(0).Sub(l.Strides[axis]))
	return l
}

// viewed gives the view of the same memory through another layout.
func (a array) viewed(l graph.Layout) array {
	var reversed uint64
	for axis, stride := range l.Strides {
		if stride.Hint() < 0 {
			l = turned(l, axis)
			if !l.Sizes[axis].Is(1) && !l.IsEmpty() {
				reversed |= 1 << axis
			}
		}
	}
	if l.IsEmpty() {
		l.Offset = graph.N(0)
	}

	tensor := &ops.Tensor{Layout: l, Storage: a.tensor().Storage}
	if recording(a.t) {
		tensor = a.raw().AsStrided(l.Sizes, l.Strides, l.Offset).Tensor()
	}
	return a.sharing(adopt(a.t, tensor, a.dtype), reversed)
}

// sharing completes a new array over a's memory.
func (a array) sharing(view array, reversed uint64) array {
	view.reversed, view.readOnly, view.heap, view.base = reversed, a.readOnly, a.heap, a.NDArray
	if owner, ok := a.base.(*NDArray); ok && a.Type() == owner.Type() {
		view.base = owner
	}
	return view.ofClass(a.Type(), a.NDArray)
}

// ofClass gives a new array another class, and lets that take what it wants from the array that it was made of.
func (a array) ofClass(class *object.Type, origin value) array {
	if class != arrayType {
		a.Object = object.NewObject(a.t, class)
		must(object.CallSpecial(a.t, a.NDArray, "__array_finalize__", origin))
	}
	return a
}

// rearranged gives the view that one of torch's view operators describes.
func (a array) rearranged(arrange func(ops.Value) ops.Value) array {
	return a.viewed(arrange(ops.Bind(geometry{}, &ops.Tensor{Layout: a.layout()})).Layout())
}

// geometry runs view operators on layouts alone, for which negative strides are as good as any.
type geometry struct{ ops.Builder }

func (g geometry) Call(op *ops.Op, args []any) []any { return op.Apply(g, args) }

func (a array) frozen() array {
	a.readOnly = true
	return a
}

// result gives what Python gets for a computed array: a scalar if it has no dimensions.
func (a array) result() value {
	switch {
	case a.rank() > 0:
		return a.NDArray
	case recording(a.t) && !a.dtype.isBoxed():
		made := a.clone()
		made.isScalar = true
		return made.NDArray
	}
	return a.scalarAt(a.tensor().Offset.Value())
}

// shape is the sizes of an array. Nil stands for None.
type shape []graph.Int

func dims(sizes ...int) shape { return append(shape{}, graph.Ns(sizes...)...) }

func (s shape) count() int { return graph.ProductOf(s).Value() }

// list gives the sizes in the form that operators take.
func (s shape) list() []graph.Int { return append([]graph.Int{}, s...) }

func (s shape) with(axis int, size graph.Int) shape { return ops.WithSize(s, axis, size) }

func (s shape) checked() shape {
	for _, size := range s {
		require(size.Hint() >= 0, "negative dimensions are not allowed")
	}
	return s
}

// String writes the shape as NumPy's messages do: (2,3).
func (s shape) String() string {
	text := strings.Join(ops.Map(graph.Hints(s), strconv.Itoa), ",")
	if len(s) == 1 {
		text += ","
	}
	return "(" + text + ")"
}

func broadcastShapes(a, b shape) shape {
	for i := 1; i <= min(len(a), len(b)); i++ {
		if x, y := a[len(a)-i], b[len(b)-i]; !x.Is(1) && !y.Is(1) && !x.Eq(y) {
			fail(object.ValueError, "operands could not be broadcast together with shapes %s %s ", a, b)
		}
	}
	return ops.BroadcastSizes(a, b)
}

func wrapAxis(axis, rank int) int {
	if axis < -rank || axis >= rank {
		fail(axisError, "axis %d is out of bounds for array of dimension %d", axis, rank)
	}
	return (axis + rank) % rank
}

func (a array) axis(axis int) int { return wrapAxis(axis, a.rank()) }

// wrapped counts each axis from the start. None stands for them all.
func (list axes) wrapped(rank int) []int {
	if list == nil {
		return count(rank)
	}
	result := ops.Map(list, func(axis int) int { return wrapAxis(axis, rank) })
	for i, axis := range result {
		require(!slices.Contains(result[:i], axis), "duplicate value in 'axis'")
	}
	return result
}

// count gives 0, 1, ... n-1.
func count(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}

// along gives the array and its axis for a function in which None means that the array is flattened.
func (a array) along(axis optionalInt) (array, int) {
	if !axis.Given || a.rank() == 0 {
		a = a.ravel()
	}
	return a, a.axis(axis.Value)
}
