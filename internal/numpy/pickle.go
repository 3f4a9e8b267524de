package numpy

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// Pickles name these two functions in numpy._core.multiarray, or in numpy.core.multiarray before NumPy 2.
const pickledModule = "numpy._core.multiarray"

func (a array) reduceForPickle() (value, value, value) {
	t, inColumns := a.t, a.inColumns("A") && a.dtype.kind != 'O'
	var data value
	if a.dtype.kind == 'O' {
		data = object.NewList(t, a.items())
	} else {
		data = object.Bytes(a.bytes("A"))
	}
	class := a.Type()
	if class.Module(t) == mainModule {
		class = arrayType // a memmap comes back as plain memory
	}
	return namespaces[mainModule]["_reconstruct"], tuple(t, class, dims(0), object.Bytes("b")),
		tuple(t, 1, a.sizes(), a.dtype, inColumns, data)
}

func reconstruct(t *thread, kind value, sizes shape, _ value) array {
	class, ok := kind.(*object.Type)
	if !ok || !class.IsSubtype(arrayType) {
		fail(object.TypeError, "_reconstruct: First argument must be a sub-type of ndarray")
	}
	return full(t, sizes, 0, numeric(dense.Int8)).ofClass(class, object.None)
}

func (a array) setState(state []value) {
	t := a.t
	require(len(state) == 4 || len(state) == 5, "the state of an array has 4 or 5 items, not %d", len(state))
	state = state[len(state)-4:]
	sizes, d := toShape(t, state[0]).checked(), toDType(t, state[1])
	wanted := must(dense.ByteSize(dense.Uint8, graph.Values(sizes)))

	if items, ok := listItems(t, state[3]); ok {
		require(len(items) == wanted, "the pickle of an array of shape %s has %d objects", sizes, len(items))
		a.become(fromItems(t, sizes, items, d))
		return
	}
	data := pickledBytes(t, state[3])
	require(
		d.size() > 0 && len(data)%d.size() == 0 && len(data)/d.size() == wanted,
		"buffer size does not match array size",
	)
	restored := decode(t, data, d)
	restored.dtype = d.native()
	a.become(restored.reshapeIn(sizes, map[bool]string{true: "F", false: "C"}[toBool(t, state[2])]))
}

// pickledBytes also takes the strings that Python 2's bytes become under encoding="latin1".
func pickledBytes(t *thread, v value) []byte {
	if object.HasType(v, object.StrType) {
		v = must(object.CallMethod(t, v, "encode", str("latin1")))
	}
	buffer, ok := object.AsBuffer(t, v)
	if !ok {
		fail(object.TypeError, "pickle not returning string")
	}
	return buffer.Buffer(t)
}

func reduceScalar(t *thread, v value) (value, value) {
	t.Break("the pickle of a NumPy scalar")
	a := asArray(t, v)
	return namespaces[mainModule]["_scalar"], tuple(t, a.dtype, object.Bytes(a.bytes("C")))
}

func restoreScalar(t *thread, d dtype, data value) value {
	if d.kind == 'O' {
		return data
	}
	if d.is("US") && d.width == 0 {
		return convertTo(t, str(""), d).result()
	}
	return decode(t, pickledBytes(t, data), d).reshape(dims()).result()
}

// restoreBuffer is how NumPy pickles a contiguous array under protocol 5.
func restoreBuffer(t *thread, data value, d dtype, sizes shape, order string, permutation axes) array {
	a := decode(t, pickledBytes(t, data), d)
	if permutation != nil {
		return a.reshape(sizes).transpose(permutation)
	}
	return a.reshapeIn(sizes, order)
}

func (a array) deepCopy(memo value) array {
	if a.dtype.kind != 'O' {
		return a.copyIn("K").ofClass(a.Type(), a.NDArray)
	}
	items := ops.Map(a.items(), func(item value) value { return callPython(a.t, "copy", "deepcopy", item, memo) })
	return fromItems(a.t, a.sizes(), items, objectType)
}

func init() {
	later(func() {
		members := table{
			"_reconstruct(subtype, shape, dtype)": reconstruct,
			"scalar(dtype, obj)":                  restoreScalar,
		}.members(pickledModule, impure|keepsRank)
		export(object.Members{"_reconstruct": members["_reconstruct"], "_scalar": members["scalar"]})
		export(table{
			"_frombuffer(buf, dtype, shape, order, axis_order=None)": restoreBuffer,
		}.members("numpy._core.numeric", impure|keepsRank))
	})
}
