package numpy

import (
	"strings"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

// attribute makes a read-only attribute of arrays.
func attribute(read func(a array) any) *object.GetSet {
	return object.Getter(reader(read))
}

func reader(read func(a array) any) func(t *thread, x *NDArray) (value, error) {
	return func(t *thread, x *NDArray) (value, error) {
		return run(t, "an attribute", func() value { return toValue(t, read(use(t, x))) })
	}
}

func settable(read func(a array) any, write func(a array, v value)) *object.GetSet {
	return object.Accessor(reader(read), func(t *thread, x *NDArray, v value) error {
		_, err := run(t, "an attribute", func() value {
			write(use(t, x), v)
			return nil
		})
		return err
	})
}

// become makes the array object stand for other elements.
func (a array) become(other array) {
	a.t.Write(a.NDArray)
	a.memory, a.dtype, a.reversed, a.heap = other.memory, other.dtype, other.reversed, other.heap
}

func (a array) setShape(v value) {
	view := a.reshape(toShape(a.t, v))
	if view.tensor().Storage != a.tensor().Storage {
		fail(object.AttributeError, "Incompatible shape for in-place modification. "+
			"Use `.reshape()` to make a copy with the desired shape.")
	}
	a.become(view)
}

func (a array) real() array {
	if a.dtype.kind == 'c' {
		return a.part(0)
	}
	return a
}

func (a array) imag() array {
	if a.dtype.kind == 'c' {
		return a.part(1)
	}
	return full(a.t, a.sizes(), 0, a.dtype).frozen()
}

func (a array) byteStrides() shape {
	return ops.Map(a.layout().Strides, func(n graph.Int) graph.Int { return n.Mul(graph.N(a.dtype.size())) })
}

func (a array) owner() value {
	if a.base == nil || a.base.Type() == memoryType {
		return object.None
	}
	return a.base
}

func (a array) length() graph.Int {
	if a.rank() == 0 {
		fail(object.TypeError, "len() of unsized object")
	}
	return a.sizes()[0]
}

func (a array) isTrue() bool {
	require(
		!a.isEmpty(),
		"The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.",
	)
	require(a.count() == 1, "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
	return a.truth()
}

func asNumber(class *object.Type) func(a array) value {
	return func(a array) value {
		if a.rank() != 0 {
			fail(object.TypeError, "only 0-dimensional arrays can be converted to Python scalars")
		}
		return must(object.Call(a.t, class, a.item()))
	}
}

func (a array) asIndex() value {
	if a.rank() != 0 || !a.dtype.is("iu") {
		fail(object.TypeError, "only integer scalar arrays can be converted to a scalar index")
	}
	return a.item()
}

func (a array) format(spec string) string {
	switch {
	case a.rank() == 0:
		return must(object.Format(a.t, a.scalarAt(a.tensor().Offset.Value()), spec))
	case spec != "":
		fail(object.TypeError, "unsupported format string passed to numpy.ndarray.__format__")
	}
	return must(object.ToStr(a.t, a.NDArray))
}

func (a array) itemBy(index []value) value {
	switch len(index) {
	case 0:
		return a.item()
	case 1:
		if _, isTuple := index[0].(*object.Tuple); !isTuple {
			a = a.ravel()
		}
		return a.selection(index[0]).get().item()
	}
	return a.selection(object.NewTuple(index...)).get().item()
}

// viewAs is ndarray.view, whose first argument may be a dtype or a class.
func (a array) viewAs(spec, kind value) array {
	if class, ok := spec.(*object.Type); ok && class.IsSubtype(arrayType) {
		spec, kind = object.None, spec
	}
	view := a.viewed(a.layout())
	if spec != object.None {
		view = a.reinterpreted(toDType(a.t, spec))
	}
	if kind == object.None {
		return view
	}
	class, ok := kind.(*object.Type)
	require(ok && class.IsSubtype(arrayType), "Type must be a sub-type of ndarray type")
	view.Object = object.NewObject(a.t, arrayType)
	return view.ofClass(class, a.NDArray)
}

func newArray(t *thread, class value, sizes shape, d dtype, buffer value, offset int, strides value, order string) array {
	if strides != object.None {
		missing("ndarray(strides=...)")
	}
	d = d.or(float64s)
	if buffer == object.None {
		return empty(t, sizes, d, order).ofClass(class.(*object.Type), object.None)
	}
	return fromBuffer(
		t,
		buffer,
		d,
		sizes.checked().count(),
		offset,
	).reshapeIn(sizes, order).
		ofClass(class.(*object.Type), object.None)
}

var iteratorType = object.NewIteratorType("numpy.iterator")

// iterator goes along an array's first axis.
type iterator struct {
	object.Header
	source *NDArray
	next   int
}

func (*iterator) Type() *object.Type { return iteratorType }
func (it *iterator) Fields() []any   { return []any{&it.source, &it.next} }

func (it *iterator) Next(t *thread) (value, error) {
	return run(t, "__next__", func() value {
		t.Write(it)
		a := use(t, it.source)
		if it.next >= a.size(0) {
			return nil
		}
		item := a.getItem(t.Int(object.Int(it.next)))
		it.next++
		return item
	})
}

func (a array) iterate() value {
	if a.rank() == 0 {
		fail(object.TypeError, "iteration over a 0-d array")
	}
	return &iterator{Header: a.t.Born(), source: a.NDArray}
}

// sharedWithModule are the methods that are the module's functions of the same name.
const sharedWithModule = `all any argmax argmin argpartition argsort astype choose conj conjugate cumprod cumsum diagonal dot
	max mean min nonzero prod put ravel repeat round searchsorted squeeze std sum swapaxes take trace var clip`

func arrayAttributes() object.Members {
	helper := func(name string) func(a array) any {
		return func(a array) any { return callPython(a.t, "numpy._helpers", name, a.NDArray) }
	}
	return object.Members{
		"shape": settable(func(a array) any { return a.sizes() }, array.setShape),
		"dtype": settable(
			func(a array) any { return a.dtype },
			func(a array, v value) { a.become(a.reinterpreted(toDType(a.t, v))) },
		),
		"real": settable(
			func(a array) any { return a.real() },
			func(a array, v value) { a.real().put(object.Ellipsis, v) },
		),
		"imag": settable(
			func(a array) any { return a.imag() },
			func(a array, v value) { a.imag().put(object.Ellipsis, v) },
		),
		"flat": settable(
			helper("flatiter"),
			func(a array, v value) { a.assign(asArray(a.t, v).resize(a.sizes())) },
		),
		"flags":    attribute(helper("flagsobj")),
		"ndim":     attribute(func(a array) any { return a.rank() }),
		"size":     attribute(func(a array) any { return a.tensor().Numel() }),
		"itemsize": attribute(func(a array) any { return a.dtype.size() }),
		"nbytes":   attribute(func(a array) any { return a.count() * a.dtype.size() }),
		"strides":  attribute(func(a array) any { return a.byteStrides() }),
		"base":     attribute(func(a array) any { return a.owner() }),
		"T":        attribute(func(a array) any { return a.transposed() }),
		"mT":       attribute(func(a array) any { return a.swapAxes(-1, -2) }),
		"data": attribute(
			func(a array) any { return must(object.Call(a.t, builtin.MemoryViewType, a.NDArray)) },
		),
		"_flags": attribute(
			func(a array) any { return tuple(a.t, a.isContiguous(), a.isFortran(), a.base == nil, !a.readOnly) },
		),
		"__array_interface__": attribute(func(a array) any { return a.describe() }),
		"device":              str("cpu"),
		"__array_priority__":  object.Float(0),
		"__hash__":            object.None,
		"__class_getitem__":   subscriptable(),
		"__new__": constructor(
			"ndarray(cls, shape, dtype=None, buffer=None, offset=0, strides=None, order=None)",
			newArray,
		),
		"__getitem__": operator(
			"__getitem__",
			func(t *thread, self, key value) value { return asArray(t, self).getItem(key) },
		),
		"__setitem__": object.Func3(func(t *thread, self, key, v value) (value, error) {
			return run(t, "__setitem__", func() value {
				asArray(t, self).setItem(key, v)
				return object.None
			})
		}),
		"__len__": object.Method0(reader(func(a array) any { return a.length() })),
	}
}

func arrayMethods() table {
	return table{
		"__iter__(self)":           array.iterate,
		"__bool__(self)":           array.isTrue,
		"__int__(self)":            asNumber(object.IntType),
		"__float__(self)":          asNumber(object.FloatType),
		"__complex__(self)":        asNumber(object.ComplexType),
		"__index__(self)":          array.asIndex,
		"__format__(self, spec)":   array.format,
		"__repr__(self)":           array.repr,
		"__str__(self)":            array.str,
		"__contains__(self, item)": func(a array, item value) bool { return a.eq(item).holdsAny() },
		"__copy__(self)": func(a array) array {
			return a.copyIn("K").ofClass(a.Type(), a.NDArray)
		},
		"__deepcopy__(self, memo)":                  array.deepCopy,
		"__reduce__|__reduce_ex__(self, ~protocol)": array.reduceForPickle,
		"__setstate__(self, state)":                 array.setState,
		"__array_finalize__(self, obj)":             func(array, value) {},
		"__array__(self, dtype=None, *, copy=None)": func(a array, d dtype, copies value) array {
			return makeArray(a.t, a.NDArray, d, copies, "", false, 0)
		},
		"copy(self, order='C')": func(a array, order string) array {
			return a.copyIn(order).ofClass(a.Type(), a.NDArray)
		},
		"item(self, *args)": array.itemBy,
		"tolist(self)":      array.toList,
		"tobytes(self, order='C')": func(a array, order string) value {
			return object.Bytes(a.bytes(order))
		},
		"byteswap(self, inplace=False)": array.byteSwap,
		"fill(self, value)": func(a array, v value) {
			a.assign(fromItems(a.t, dims(), []value{v}, a.dtype))
		},
		"flatten(self, order='C')": func(a array, order string) array {
			return a.ravelIn(order).clone()
		},
		"view(self, dtype=None, type=None)":           array.viewAs,
		"resize(self, *shape, ~refcheck)":             array.resizeInPlace,
		"sort(self, axis=-1, ~kind, ~order, ~stable)": func(a array, axis int) { a.assign(a.sorted(some(axis))) },
		"partition(self, kth, axis=-1, ~kind)":        func(a array, _ value, axis int) { a.assign(a.sorted(some(axis))) },
		"compress(self, condition, axis=None, out)": func(a, mask array, axis optionalInt) array {
			return compress(mask, a, axis)
		},
		"reshape(self, *shape, order='C', ~copy)": func(a array, sizes value, order string) array {
			return a.reshapeIn(toShape(a.t, oneOrTuple(sizes)), order)
		},
		"transpose(self, *axes)": func(a array, order []value) array {
			if len(order) == 0 || order[0] == object.None {
				return a.transposed()
			}
			return a.transpose(toAxes(a.t, oneOrTuple(object.NewTuple(order...))))
		},
		"setflags(self, write=None, ~align, ~uic)": func(a array, writable value) {
			if writable != object.None {
				a.setWritable(toBool(a.t, writable))
			}
		},
	}
}

func (a array) setWritable(writable bool) {
	owner, isView := a.base.(*NDArray)
	_, isBytes := a.base.(object.Bytes)
	require(!writable || !isBytes && (!isView || !owner.readOnly), "cannot set WRITEABLE flag to True of this array")
	a.t.Write(a.NDArray)
	a.readOnly = !writable
}

func finishArrayType() {
	shared := object.Members{}
	for name := range strings.FieldsSeq(sharedWithModule) {
		shared[name] = namespaces[mainModule][name]
		if u, ok := shared[name].(*ufunc); ok {
			shared[name] = object.Func(u.Call).Pure()
		}
	}
	arrayType.Define(shared).Define(operatorMethods()).Define(inPlaceMethods()).
		Define(arrayMethods().members("", keepsRank)).Define(object.Pure(arrayAttributes()))
	export(object.Members{"ndarray": arrayType})
}
