package numpy

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// cast gives the array in another dtype, or itself if it has that one. None asks for no change.
func (a array) cast(to dtype) array {
	switch from := a.dtype; {
	case !to.given() || to == from || to.kind == from.kind && to.is("US") && to.width == 0:
		return a
	case from.isBoxed() || to.isBoxed():
		return a.recast(to)
	case from.kind == 'c' && to.is("iuf"):
		return a.part(0).copyAs(to)
	}
	return a.copyAs(to)
}

func (a array) clone() array {
	made := a.copyAs(a.dtype)
	made.heap = a.heap
	return made
}

// copyAs makes a copy in row-major order, whose tensor has the dtype's element.
func (a array) copyAs(to dtype) array {
	// The kernels convert floats to signed integers only.
	if a.isFew() && to.kind != 'c' || a.dtype.kind == 'f' && to.elem == dense.Uint64 {
		cells := a.cells(to.elem)
		return generate(a.t, a.sizes(), to, func(i int) cell { return cells[i] })
	}
	return adopt(a.t, a.value().ToCopy(to.elem, ops.ContiguousFormat).Tensor(), to)
}

// recast converts to or from Python objects, an element at a time.
func (a array) recast(to dtype) array {
	items := a.items()
	if to.is("US") && !a.dtype.isBoxed() {
		items, to.width = a.scalars(), cmp.Or(to.width, a.dtype.textWidth())
	}
	return fromItems(a.t, a.sizes(), items, to)
}

// contiguous gives the array itself if its elements lie in row-major order, and otherwise a copy.
func (a array) contiguous() array {
	if a.isContiguous() {
		return a
	}
	return a.clone()
}

func (a array) isContiguous() bool { return a.reversed == 0 && a.tensor().IsContiguous() }

func (a array) isFortran() bool {
	return a.reversed == 0 && a.tensor().IsOrdered(count(a.rank()))
}

// inColumns reports whether one of NumPy's letters asks for column-major order.
func (a array) inColumns(order string) bool {
	order = strings.ToUpper(order)
	require(
		len(order) <= 1 && strings.Contains("CFAK", order),
		"order must be one of 'C', 'F', 'A', or 'K' (got '%s')",
		order,
	)
	return order == "F" || (order == "A" || order == "K") && !a.isContiguous() && a.isFortran()
}

// copyIn makes a copy whose memory is in the given order.
func (a array) copyIn(order string) array {
	if a.inColumns(order) {
		made := a.transposed().clone().transposed()
		made.base = nil
		return made
	}
	return a.clone()
}

func (a array) astype(to dtype, order, casting string, copies bool) array {
	if !canCast(a.dtype, to, casting) {
		fail(object.TypeError, "Cannot cast array data from %s to %s according to the rule '%s'",
			a.dtype.repr(), to.repr(), casting)
	}
	result := a.cast(to)
	if result == a && copies || a.inColumns(order) && !result.isFortran() || order == "C" && !result.isContiguous() {
		return result.copyIn(map[bool]string{true: "F", false: "C"}[a.inColumns(order)])
	}
	return result
}

// part gives the view of a complex array's real (0) or imaginary (1) parts.
func (a array) part(which int) array {
	v := a.raw().ViewAsReal().Select(-1, which)
	return a.sharing(wrap(a.t, v), a.reversed)
}

// fromItems makes an array of Python values, given in row-major order.
func fromItems(t *thread, sizes shape, items []value, d dtype) array {
	switch {
	case d.isBoxed():
		heap := slices.Clone(items)
		if d.kind != 'O' {
			heap, d = toTexts(t, items, d)
		}
		made := generate(t, sizes, d, func(i int) cell { return cell(i) })
		made.heap = object.NewList(t, heap)
		return made
	case d.kind == 'c':
		return build(t, sizes, d, func(view *dense.View) {
			for i, item := range items {
				view.SetComplex(i, complex128(must(object.Call(t, object.ComplexType, item)).(object.Complex)))
			}
		})
	}
	return generate(t, sizes, d, func(i int) cell { return cellOf(t, items[i], d.elem) })
}

// toTexts converts values to strings or bytes that fit a dtype. One without a width gets that of the longest.
func toTexts(t *thread, items []value, d dtype) ([]value, dtype) {
	texts, longest := make([]value, len(items)), 1
	for i, item := range items {
		data, isBytes := object.As[object.Bytes](item)
		text := string(data)
		if !isBytes {
			text = must(object.ToStr(t, item))
		}
		limit := cmp.Or(d.width, math.MaxInt)
		if text = strings.TrimRight(text, "\x00"); d.kind == 'S' {
			texts[i], longest = object.Bytes(text[:min(len(text), limit)]), max(longest, len(text))
		} else {
			s := object.NewStr(text)
			texts[i], longest = s.Slice(0, min(s.Len(), limit)), max(longest, s.Len())
		}
	}
	d.width = cmp.Or(d.width, longest)
	return texts, d
}

// itemAt gives the plain Python value at an offset in the storage.
func (a array) itemAt(offset int) value {
	view := a.elements()
	switch {
	case a.heap != nil:
		return a.heap.At(a.t, int(load(&view, offset)))
	case a.dtype.kind == 'c':
		return object.Complex(view.Complex(offset))
	}
	return load(&view, offset).plain(view.DType)
}

// scalarAt is itemAt with NumPy's own types.
func (a array) scalarAt(offset int) value {
	switch a.dtype.kind {
	case 'O':
		return a.itemAt(offset)
	case 'c', 'U', 'S':
		return object.NewInstance(a.t, a.dtype.scalarType(), a.itemAt(offset))
	}
	view := a.elements()
	return scalar{view.DType, load(&view, offset)}.box(a.t)
}

func (a array) gathered(at func(offset int) value) []value {
	items := make([]value, 0, a.listable())
	a.walk(func(_ *dense.View, offset int) { items = append(items, at(offset)) })
	return items
}

func (a array) items() []value   { return a.gathered(a.itemAt) }
func (a array) scalars() []value { return a.gathered(a.scalarAt) }

// item gives the plain value of an array of one element.
func (a array) item() value {
	require(a.count() == 1, "can only convert an array of size 1 to a Python scalar")
	return a.itemAt(a.layout().Offset.Value())
}

func (a array) float() float64 { return toFloat(a.t, a.item()) }
func (a array) truth() bool    { return toBool(a.t, a.item()) }

func (a array) toList() value {
	items := a.items()
	for axis := a.rank() - 1; axis >= 0; axis-- {
		rows, length := make([]value, a.listableRows(axis)), a.size(axis)
		for i := range rows {
			rows[i] = object.NewList(a.t, items[i*length:(i+1)*length:(i+1)*length])
		}
		items = rows
	}
	return items[0]
}

func (a array) listableRows(axis int) int {
	rows := a.sizes()[:axis].count()
	if rows > object.MaxItems {
		fail(object.MemoryError, "an array of shape %s is too large for a list", a.sizes())
	}
	return rows
}

// accept gives source's elements in the form in which a stores them.
func (a array) accept(source array) array {
	source = source.cast(a.dtype)
	if source.heap == a.heap {
		return source
	}
	first := a.heap.Len(a.t)
	for _, item := range source.items() {
		a.heap.Append(a.t, item)
	}
	made := generate(a.t, source.sizes(), a.dtype, func(i int) cell { return cell(first + i) })
	made.heap = a.heap
	return made
}

func (a array) requireWritable() { require(!a.readOnly, "assignment destination is read-only") }

// assign overwrites the elements, casting and broadcasting the source.
func (a array) assign(source array) {
	a.requireWritable()
	source = a.accept(source).fitted(a.sizes())
	if a.isFew() {
		cells, next := source.cells(a.dtype.elem), 0
		a.walk(func(view *dense.View, offset int) {
			store(view, offset, cells[next])
			next++
		})
		a.tensor().Storage.Touch()
		return
	}
	if source.tensor().Storage == a.tensor().Storage {
		source = source.clone()
	}
	if a.reversed != 0 {
		source = source.flip(a.reversedAxes())
	}
	a.raw().CopyInPlace(source.value())
}

// fitted broadcasts the source of an assignment, which may have more dimensions than its target if they have size 1.
func (a array) fitted(sizes shape) array {
	own := a.sizes()
	for len(own) > len(sizes) && own[0].Is(1) {
		own = own[1:]
	}
	require(own.expandsTo(sizes), "could not broadcast input array from shape %s into shape %s", a.sizes(), sizes)
	if len(own) < a.rank() {
		a = a.reshape(own)
	}
	return a.broadcast(sizes)
}

func (s shape) expandsTo(other shape) bool {
	for i := 1; i <= len(s); i++ {
		if i > len(other) || !s[len(s)-i].Is(1) && !s[len(s)-i].Eq(other[len(other)-i]) {
			return false
		}
	}
	return true
}

// broadcast repeats the array to a shape that it is known to expand to.
func (a array) broadcast(sizes shape) array {
	if slices.Equal(a.sizes(), sizes) {
		return a
	}
	return a.viewed(ops.Broadcast(a.layout(), sizes))
}
