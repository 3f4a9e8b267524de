package numpy

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

// asArray gives the array that a value stands for, which shares its memory if it can.
func asArray(t *thread, v value) array { return convertTo(t, v, dtype{}) }

// convertTo is asArray with a dtype, or None for the one that suits the value.
func convertTo(t *thread, v value, d dtype) array {
	if a := existing(t, v); a.given() {
		return a.cast(d)
	}
	if traced, ok := v.(*object.Traced); ok && recording(t) && !d.isBoxed() {
		n, _ := pytensor.ToScalar(traced)
		return wrap(t, ops.Full(builder(t), []int{}, n, d.or(weakType(t, v)).elem))
	}
	if d.is("biuf") && weakType(t, v).given() {
		c := cellOf(t, v, d.elem)
		return generate(t, nil, d, func(int) cell { return c })
	}
	n := nest{t: t, ragged: d.kind == 'O', rank: maxRank + 1}
	n.measure(v, 0)
	n.flatten(v, 0)
	return n.assemble(d)
}

// listItems gives the items of a tuple or a list. The slice is borrowed.
func listItems(t *thread, v value) ([]value, bool) {
	switch v := v.(type) {
	case *object.Tuple:
		return v.Items, true
	case *object.List:
		return v.Items(t), true
	case *object.Instance:
		return listItems(t, v.Payload())
	}
	return nil, false
}

// leafType gives the dtype of a number or a string, and None for anything else.
func leafType(t *thread, v value) dtype {
	switch v := v.(type) {
	case scalar:
		return numeric(v.elem)
	case *object.BigInt:
		if v.Big().IsUint64() {
			return numeric(dense.Uint64)
		}
		return objectType
	case *object.Str:
		return textType('U', max(v.Len(), 1))
	case object.Bytes:
		return textType('S', max(len(v), 1))
	case *object.Instance:
		if d, ok := scalarDTypes[v.Type()]; ok && !d.isBoxed() {
			return d
		} else if v.Payload() != nil {
			return leafType(t, v.Payload())
		}
	}
	return weakType(t, v)
}

// existing gives the array that a value is or offers, or None.
func existing(t *thread, v value) array {
	switch v := v.(type) {
	case *NDArray:
		return use(t, v)
	case *pytensor.Tensor:
		return FromTensor(t, v).in(t)
	case *object.List, *object.Tuple, *object.Type, *object.Range, *object.Dict:
		return array{}
	}
	if v == object.None || leafType(t, v).given() {
		return array{}
	}
	if description := must(object.LookupAttr(t, v, "__array_interface__")); description != nil {
		return fromInterface(t, v, description)
	}
	if method := must(object.LookupAttr(t, v, "__array__")); method != nil {
		offered, ok := must(object.Call(t, method)).(*NDArray)
		require(ok, "object __array__ method not producing an array")
		return use(t, offered)
	}
	if _, ok := object.AsBuffer(t, v); ok {
		code := must(object.LookupAttr(t, must(object.Call(t, builtin.MemoryViewType, v)), "format"))
		if own := must(object.LookupAttr(t, v, "typecode")); own != nil {
			code = own
		}
		return fromBuffer(t, v, toDType(t, code), -1, 0)
	}
	return array{}
}

func (x *NDArray) in(t *thread) array { return array{t, x} }

func fromInterface(t *thread, owner, description value) array {
	entry := func(key string) value { return must(object.CallMethod(t, description, "get", str(key))) }
	sizes, d, data := toShape(t, entry("shape")).checked(), toDType(t, entry("typestr")), entry("data")
	if _, isAddress := data.(*object.Tuple); isAddress || entry("strides") != object.None {
		missing("an __array_interface__ with an address or strides")
	}
	if data == object.None {
		data = owner
	}
	offset := 0
	if given := entry("offset"); given != object.None {
		offset = toInt(t, given)
	}
	return fromBuffer(t, data, d, sizes.count(), offset).reshape(sizes)
}

// nest is nested sequences on their way to an array.
type nest struct {
	t *thread
	// ragged lets sequences of different lengths be elements, where otherwise they are an error.
	ragged bool
	sizes  shape
	rank   int
	// leaves are the elements in row-major order. An array among them stands for all of its own.
	leaves []value
	blocks bool
	// opened keeps what is costly to ask a value for twice.
	opened map[value]value
}

// open gives the items of a sequence, or an array, or neither.
func (n *nest) open(v value) (items []value, block array, isSequence bool) {
	switch v := v.(type) {
	case object.Int, object.Float, object.Bool, scalar, *object.Str:
		return nil, array{}, false
	case *NDArray:
		return nil, use(n.t, v), false
	}
	if items, ok := listItems(n.t, v); ok || leafType(n.t, v).given() {
		return items, array{}, ok
	}
	if n.opened[v] == nil {
		if n.opened == nil {
			n.opened = map[value]value{}
		}
		n.opened[v] = n.contents(v)
	}
	return n.open(n.opened[v])
}

func (n *nest) contents(v value) value {
	if a := existing(n.t, v); a.given() {
		return a.NDArray
	}
	class := v.Type()
	if class.Slot(n.t, object.SlotGetItem) == nil || class.Slot(n.t, object.SlotLen) == nil ||
		object.HasType(v, object.DictType) {
		return object.False // any leaf will do
	}
	return object.NewTuple(toItems(n.t, v)...)
}

// measure finds the shape that all the sequences agree on.
func (n *nest) measure(v value, depth int) {
	items, block, isSequence := n.open(v)
	switch {
	case isSequence:
		require(depth < maxRank, "setting an array element with a sequence. "+
			"The requested array would exceed the maximum number of dimension of %d.", maxRank)
		if n.agrees(depth, graph.N(len(items))); len(items) == 0 {
			n.ends(depth + 1)
		}
		for _, item := range items {
			if depth < n.rank {
				n.measure(item, depth+1)
			}
		}
	case block.given():
		for i, size := range block.sizes() {
			n.agrees(depth+i, size)
		}
		n.ends(depth + block.rank())
	default:
		n.ends(depth)
	}
}

func (n *nest) agrees(depth int, size graph.Int) {
	switch {
	case depth >= n.rank:
		n.cut(n.rank)
	case depth == len(n.sizes):
		n.sizes = append(n.sizes, size)
		if graph.ProductOf(n.sizes).Hint() > 1<<40 {
			fail(object.MemoryError, "Unable to allocate an array of shape %s", n.sizes)
		}
	case !n.sizes[depth].Eq(size):
		n.cut(depth)
	}
}

func (n *nest) ends(depth int) {
	if depth < len(n.sizes) {
		n.cut(depth)
	}
	n.rank = min(n.rank, depth)
}

func (n *nest) cut(rank int) {
	if n.sizes, n.rank = n.sizes[:rank], rank; !n.ragged {
		fail(object.ValueError, "setting an array element with a sequence. The requested array has an inhomogeneous "+
			"shape after %d dimensions. The detected shape was %s + inhomogeneous part.",
			rank, object.Describe(n.t, toValue(n.t, n.sizes)))
	}
}

func (n *nest) flatten(v value, depth int) {
	items, block, _ := n.open(v)
	switch {
	case block.given() && depth+block.rank() == n.rank:
		n.leaves, n.blocks = append(n.leaves, wholeArray{block.NDArray}), true
		return
	case depth == n.rank:
		n.leaves = append(n.leaves, v)
		return
	case block.given():
		items = toItems(n.t, block.NDArray)
	}
	for _, item := range items {
		n.flatten(item, depth+1)
	}
}

// wholeArray is a leaf whose elements are elements of the result.
type wholeArray struct{ *NDArray }

func (n *nest) dtype() dtype {
	var d dtype
	for _, leaf := range n.leaves {
		if block, ok := leaf.(wholeArray); ok {
			d = promote(d, block.dtype)
		} else {
			d = promote(d, leafType(n.t, leaf).or(objectType))
		}
	}
	return d.or(defaultFloat(n.t))
}

func (n *nest) assemble(d dtype) array {
	if !d.given() {
		d = n.dtype()
	}
	if !n.blocks {
		return fromItems(n.t, n.sizes, n.leaves, d)
	}
	parts := ops.Map(n.leaves, func(leaf value) array {
		if block, ok := leaf.(wholeArray); ok {
			return block.in(n.t).cast(d).ravel()
		}
		return fromItems(n.t, dims(1), []value{leaf}, d)
	})
	made := concatenate(parts, 0).reshape(n.sizes)
	made.base = nil
	return made
}

// makeArray is np.array. Copy is True, False, or None for only if it must.
func makeArray(t *thread, v value, d dtype, copies value, order string, keepsClass bool, leastRank int) array {
	source := existing(t, v)
	a := source
	if !a.given() {
		a = convertTo(t, v, d)
	}
	a = a.astype(d.or(a.dtype), order, "unsafe", a == source && copies != object.None && toBool(t, copies))
	require(a == source || copies != object.False, "Unable to avoid copy while creating an array as requested.")
	if a.Type() != arrayType && !keepsClass {
		a = a.viewed(a.layout())
		a.Object = object.NewObject(t, arrayType)
	}
	return a.atLeast(leastRank)
}

func init() {
	later(func() {
		ordered := func(order string) any {
			return func(t *thread, v value, d dtype) array { return makeArray(t, v, d, object.None, order, false, 1) }
		}
		converted := func(keepsClass bool) any {
			return func(t *thread, v value, d dtype, order string, copies value) array {
				return makeArray(t, v, d, copies, order, keepsClass, 0)
			}
		}
		define(keepsRank, table{
			"array(object, dtype=None, *, copy=True, order='K', subok=False, ndmin=0)": makeArray,
			"asarray(a, dtype=None, order=None, *, ~device, copy=None)":                converted(false),
			"asanyarray(a, dtype=None, order=None, *, ~device, copy=None)":             converted(true),
			"ascontiguousarray(a, dtype=None)":                                         ordered("C"),
			"asfortranarray(a, dtype=None)":                                            ordered("F"),
			"copy(a, order='K', ~subok)":                                               array.copyIn,
			"astype(x, dtype, order='K', casting='unsafe', ~subok, copy=True)":         array.astype,
			"copyto(dst, src, casting='same_kind', where=None)":                        copyTo,
			"fromiter(iter, dtype, count=-1)":                                          fromIter,
		})
	})
}

func copyTo(target array, v value, casting string, mask array) {
	source := operandOf(target.t, v)
	if from := commonType(
		source,
		operand{own: target.dtype},
	); source.number != nil &&
		!canCast(from, target.dtype, casting) ||
		source.number == nil && !canCast(source.own, target.dtype, casting) {
		fail(object.TypeError, "Cannot cast array data from %s to %s according to the rule '%s'",
			source.own.repr(), target.dtype.repr(), casting)
	}
	values := source.as(target.dtype)
	if mask.given() {
		values = mask.choose(values, target)
	}
	target.assign(values)
}

func fromIter(t *thread, iterable value, d dtype, wanted int) array {
	var items []value
	for iterator := must(object.Iter(t, iterable)); len(items) != wanted; {
		item := must(object.Next(t, iterator))
		if item == nil {
			require(wanted < 0, "iterator too short: Expected %d but iterator had only %d items.", wanted, len(items))
			break
		}
		items = append(items, item)
	}
	return fromItems(t, dims(len(items)), items, d)
}
