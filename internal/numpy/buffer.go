package numpy

import (
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/system"
)

// bytes gives the elements as a file or a buffer holds them. The slice may be the array's own memory.
func (a array) bytes(order string) []byte {
	if a.inColumns(order) {
		a = a.transposed()
	}
	var data []byte
	switch a.dtype.kind {
	case 'O':
		fail(object.TypeError, "an array of objects has no bytes")
	case 'U', 'S':
		data = a.encodeTexts()
	default:
		data = a.contiguous().ownBytes()
	}
	if a.dtype.swapped {
		data = slices.Clone(data)
		swap(data, a.dtype)
	}
	return data
}

// ownBytes gives the memory of a contiguous array. A mapped file stays mapped only while the array is reachable.
func (a array) ownBytes() []byte {
	storage, size := a.elements().Storage, a.dtype.elem.Size()
	if a.isEmpty() {
		return nil
	}
	return storage.Bytes()[a.tensor().Offset.Value()*size:][:a.count()*size]
}

func swap(data []byte, d dtype) {
	unit := d.realType().size()
	if d.kind == 'U' {
		unit = 4
	}
	for word := range slices.Chunk(data, max(unit, 1)) {
		slices.Reverse(word)
	}
}

func (a array) encodeTexts() []byte {
	size := a.dtype.size()
	if size > 0 && a.count() > system.Memory()/size {
		fail(object.MemoryError, "Unable to allocate %d strings of %d bytes", a.count(), size)
	}
	data := make([]byte, a.count()*size)
	for i, item := range a.items() {
		if text, ok := item.(object.Bytes); ok {
			copy(data[i*size:], text)
			continue
		}
		text := item.(*object.Str)
		for j := range text.Len() {
			binary.LittleEndian.PutUint32(data[i*size+4*j:], uint32(text.At(j)))
		}
	}
	return data
}

// decode makes a vector of a copy of the bytes.
func decode(t *thread, data []byte, d dtype) array {
	require(d.kind != 'O', "cannot create an OBJECT array from memory buffer")
	require(d.size() > 0, "itemsize cannot be zero in type")
	sizes := dims(len(data) / d.size())
	if !d.isBoxed() {
		return build(t, sizes, d, func(view *dense.View) {
			copy(view.Storage.Bytes(), data)
			normalize(view.Storage.Bytes(), d)
		})
	}
	items := make([]value, sizes.count())
	for i := range items {
		items[i] = decodeText(data[i*d.size():][:d.size()], d)
	}
	return fromItems(t, sizes, items, d)
}

// normalize turns elements from outside into the form that kernels rely on.
func normalize(data []byte, d dtype) {
	if d.swapped {
		swap(data, d)
	}
	if d.kind == 'b' {
		for i, b := range data {
			data[i] = min(b, 1)
		}
	}
}

func decodeText(data []byte, d dtype) value {
	if d.kind == 'S' {
		return object.Bytes(data)
	}
	var order binary.ByteOrder = binary.LittleEndian
	if d.swapped {
		order = binary.BigEndian
	}
	var text strings.Builder
	for word := range slices.Chunk(data, 4) {
		text.WriteRune(rune(order.Uint32(word)))
	}
	return str(text.String())
}

func isAligned(data []byte, d dtype) bool {
	return uintptr(unsafe.Pointer(unsafe.SliceData(data)))%uintptr(d.realType().size()) == 0
}

// isDirect reports whether kernels can work on the bytes where they are.
func isDirect(data []byte, d dtype) bool { return d.is("iufc") && !d.swapped && isAligned(data, d) }

// fromBuffer shares a writable buffer's memory if it can. A copy is read-only, so that no write is lost.
func fromBuffer(t *thread, source value, d dtype, wanted, offset int) array {
	t.Break("an array over a buffer")
	buffer, ok := object.AsBuffer(t, source)
	if !ok {
		fail(object.TypeError, "a bytes-like object is required, not '%s'", object.TypeName(source))
	}
	d = d.or(float64s)
	data, writable := buffer.Buffer(t), false
	if editable, ok := buffer.(builtin.Writable); ok {
		if own, err := editable.EditBuffer(t); err == nil {
			data, writable = own, true
		}
	}
	require(d.size() > 0, "itemsize cannot be zero in type")
	require(
		offset >= 0 && offset <= len(data),
		"offset must be non-negative and no greater than buffer length (%d)",
		len(data),
	)
	if data = data[offset:]; wanted < 0 {
		require(len(data)%d.size() == 0, "buffer size must be a multiple of element size")
		wanted = len(data) / d.size()
	}
	require(wanted <= len(data)/d.size(), "buffer is smaller than requested size")
	data = data[:wanted*d.size()]

	var a array
	switch x, isArray := source.(*NDArray); {
	case !writable || !isDirect(data, d):
		a = decode(t, data, d).frozen()
	case isArray: // one storage must count the writes of both
		a = x.in(t).ravel().reinterpreted(uint8Type).at(span(offset, offset+len(data))).reinterpreted(d)
	default:
		a = adopt(t, &ops.Tensor{Layout: graph.Contiguous(d.elem, dims(wanted)), Storage: dense.Wrap(data)}, d)
	}
	a.base = source
	return a
}

// describe gives the array interface. Python has no use for an address here, so the data is a copy.
func (a array) describe() value {
	dict := object.NewDict(a.t)
	for i, entry := range []any{object.Bytes(a.bytes("C")), nil, a.dtype.descriptor(), a.sizes(), 3} {
		dict.SetStr(a.t, [...]string{"data", "strides", "typestr", "shape", "version"}[i], toValue(a.t, entry))
	}
	return dict
}

// Buffer implements object.Buffer.
func (x *NDArray) Buffer(t *object.Thread) (data []byte) {
	t.Break("the bytes of an array")
	if x.dtype.kind == 'O' {
		return nil
	}
	return x.in(t).bytes("C")
}

// EditBuffer implements builtin.Writable.
func (x *NDArray) EditBuffer(t *object.Thread) ([]byte, error) {
	t.Break("the bytes of an array")
	a := x.in(t)
	if a.readOnly || a.dtype.isBoxed() || a.dtype.swapped || !a.isContiguous() {
		return nil, object.TypeError.Errorf("only a writable, contiguous array of native numbers is a writable buffer")
	}
	a.tensor().Storage.Pin()
	a.tensor().Storage.Touch()
	return a.ownBytes(), nil
}

// reinterpreted reads the same bytes as another dtype. Where they are not the array's own, it gives a read-only copy.
func (a array) reinterpreted(d dtype) array {
	if d == a.dtype {
		return a.viewed(a.layout())
	}
	sizes, last := a.sizes(), a.rank()-1
	if d.size() != a.dtype.size() {
		require(last >= 0, "Changing the dtype of a 0d array is only supported if the itemsize is unchanged")
		require(a.size(last) < 2 || a.layout().Strides[last].Is(1),
			"To change to a dtype of a different size, the last axis must be contiguous")
		require(
			d.size() > 0 && a.size(last)*a.dtype.size()%d.size() == 0,
			"When changing to a larger dtype, its size must "+
				"be a divisor of the total size in bytes of the last axis of the array.",
		)
		sizes = sizes.with(last, graph.N(a.size(last)*a.dtype.size()/d.size()))
	}
	if d.isBoxed() || a.dtype.isBoxed() || d.swapped || a.dtype.swapped {
		return decode(a.t, a.bytes("C"), d).reshape(sizes).frozen()
	}
	return a.sharing(wrap(a.t, a.raw().ViewDType(d.elem)), a.reversed)
}

func (a array) byteSwap(inPlace bool) array {
	data := slices.Clone(a.bytes("C"))
	swap(data, a.dtype)
	swapped := decode(a.t, data, a.dtype).reshape(a.sizes())
	if !inPlace {
		return swapped
	}
	a.assign(swapped)
	return a
}

// mayShareMemory compares the stretches of memory that two arrays reach over.
func mayShareMemory(a, b array) bool {
	bounds := func(x array) (first, end int) {
		l := x.tensor().Layout
		return l.Offset.Value() * l.DType.Size(), ops.Extent(l).Value() * l.DType.Size()
	}
	firstA, endA := bounds(a)
	firstB, endB := bounds(b)
	return a.tensor().Storage == b.tensor().Storage && firstA < endB && firstB < endA
}

func sharesMemory(a, b array) (shared bool) {
	if !mayShareMemory(a, b) {
		return false
	}
	unit := max(a.dtype.elem.Size(), b.dtype.elem.Size())
	taken := make(map[int]bool, a.listable())
	a.walk(func(view *dense.View, offset int) { taken[offset*view.DType.Size()/unit] = true })
	b.walk(func(view *dense.View, offset int) { shared = shared || taken[offset*view.DType.Size()/unit] })
	return shared
}

func init() {
	later(func() {
		define(impure|keepsRank, table{
			"frombuffer(buffer, dtype=None, count=-1, offset=0)": fromBuffer,
			"may_share_memory(a, b, ~max_work)":                  mayShareMemory,
			"shares_memory(a, b, ~max_work)":                     sharesMemory,
		})
	})
}
