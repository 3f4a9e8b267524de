package numpy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var dtypeType = object.NewType("numpy.dtype", object.ObjectType).Final()

// dtype is NumPy's type of an element. The zero value stands for None.
type dtype struct {
	// elem is what the tensor holds. For strings and objects that is a position in the array's heap.
	elem dense.DType
	kind byte
	// width is the most characters in a string.
	width int
	// swapped says that the bytes are big-endian outside the array: in files and buffers.
	swapped bool
}

var (
	bool8      = numeric(dense.Bool)
	uint8Type  = numeric(dense.Uint8)
	int64Type  = numeric(dense.Int64)
	float32s   = numeric(dense.Float32)
	float64s   = numeric(dense.Float64)
	objectType = dtype{elem: dense.Int64, kind: 'O'}
)

// numericTypes lists the dtypes of numbers, each before those that it casts to safely, with their one-letter codes.
var numericTypes = []struct {
	elem dense.DType
	code string
	// aliases are the other names of the scalar type.
	aliases string
}{
	{dense.Bool, "?", "bool_"}, {dense.Int8, "b", "byte"}, {dense.Uint8, "B", "ubyte"},
	{dense.Int16, "h", "short"}, {dense.Uint16, "H", "ushort"}, {dense.Int32, "i", "intc"}, {dense.Uint32, "I", "uintc"},
	{dense.Int64, "lqpn", "int_ intp long longlong"}, {dense.Uint64, "LQPN", "uint uintp ulong ulonglong"},
	{dense.Float16, "e", "half"}, {dense.Float32, "f", "single"}, {dense.Float64, "d", "double"},
	{dense.Complex64, "F", "csingle"}, {dense.Complex128, "D", "cdouble"},
}

func numeric(elem dense.DType) dtype {
	kind := "bifc"[elem.Category()]
	if kind == 'i' && !elem.IsSigned() {
		kind = 'u'
	}
	return dtype{elem: elem, kind: kind}
}

func textType(kind byte, width int) dtype { return dtype{elem: dense.Int64, kind: kind, width: width} }

// Type implements object.Value.
func (dtype) Type() *object.Type { return dtypeType }

func (d dtype) given() bool          { return d.kind != 0 }
func (d dtype) is(kinds string) bool { return strings.IndexByte(kinds, d.kind) >= 0 }

// isBoxed reports whether the elements are Python objects.
func (d dtype) isBoxed() bool { return d.is("USO") }

func (d dtype) or(fallback dtype) dtype { return cmp.Or(d, fallback) }

func (d dtype) native() dtype {
	d.swapped = false
	return d
}

// realType gives the type of a complex number's parts, and any other type itself.
func (d dtype) realType() dtype {
	switch d.elem {
	case dense.Complex64:
		return float32s
	case dense.Complex128:
		return float64s
	}
	return d
}

func (d dtype) size() int {
	switch d.kind {
	case 'U':
		return 4 * d.width
	case 'S':
		return d.width
	}
	return d.elem.Size()
}

func (d dtype) name() string {
	stem, isText := map[byte]string{'U': "str", 'S': "bytes"}[d.kind]
	switch {
	case d.kind == 'O':
		return "object"
	case isText && d.width > 0:
		return stem + strconv.Itoa(8*d.size())
	case isText:
		return stem
	}
	return d.elem.String()
}

func (d dtype) order() string {
	switch {
	case d.is("SO") || d.size() == 1:
		return "|"
	case d.swapped:
		return ">"
	}
	return "<"
}

// descriptor gives the form that files use, such as "<f4".
func (d dtype) descriptor() string {
	switch d.kind {
	case 'O':
		return "|O"
	case 'U':
		return d.order() + "U" + strconv.Itoa(d.width)
	}
	return d.order() + string(d.kind) + strconv.Itoa(d.size())
}

func (d dtype) String() string {
	if d.swapped || d.is("US") {
		return d.descriptor()
	}
	return d.name()
}

func (d dtype) repr() string {
	if d.isBoxed() {
		return "dtype('" + strings.TrimSuffix(
			strings.TrimPrefix(d.descriptor(), "|"),
			map[bool]string{true: "0"}[d.width == 0],
		) + "')"
	}
	return "dtype('" + d.String() + "')"
}

func (d dtype) code() string {
	for _, row := range numericTypes {
		if numeric(row.elem) == d.native() {
			return row.code[:1]
		}
	}
	return string(d.kind)
}

// The types that Python's numbers stand for. In a graph, settings may narrow them.

func defaultInt(t *thread) dtype   { return numeric(cmp.Or(pytensor.NumPyOf(t).Int, dense.Int64)) }
func defaultFloat(t *thread) dtype { return numeric(cmp.Or(pytensor.NumPyOf(t).Float, dense.Float64)) }
func defaultComplex(t *thread) dtype {
	return numeric(cmp.Or(pytensor.NumPyOf(t).Complex, dense.Complex128))
}

var dtypesByName = sync.OnceValue(func() map[string]dtype {
	named := map[string]dtype{
		"int": int64Type, "float": float64s, "complex": numeric(dense.Complex128),
		"O": objectType, "O8": objectType, "O4": objectType, "object": objectType, "object_": objectType,
		"U": textType('U', 0), "str": textType('U', 0), "str_": textType('U', 0), "unicode": textType('U', 0),
		"S": textType('S', 0), "bytes": textType('S', 0), "bytes_": textType('S', 0),
	}
	for _, row := range numericTypes {
		d := numeric(row.elem)
		for _, name := range slices.Concat(strings.Split(row.code, ""), strings.Fields(row.aliases)) {
			named[name] = d
		}
		named[d.name()], named[d.descriptor()[1:]] = d, d
	}
	return named
})

// maxWidth keeps the size of a string element far from overflow.
const maxWidth = 1 << 28

func parseDType(text string) (dtype, bool) {
	bare := text
	if len(text) > 1 && strings.Contains("<>=|", text[:1]) {
		bare = text[1:]
	}
	d, ok := dtypesByName()[bare]
	if !ok && len(bare) > 1 && (bare[0] == 'U' || bare[0] == 'S') {
		width, err := strconv.Atoi(bare[1:])
		d, ok = textType(bare[0], width), err == nil && width >= 0 && width <= maxWidth
	}
	if ok {
		d.swapped = text[0] == '>' && d.order() != "|"
	}
	return d, ok
}

// storedDType is a dtype that a pickle has made, and whose byte order it sets afterwards.
type storedDType struct{ dtype }

func findDType(t *thread, v value) (dtype, bool) {
	switch v := object.Unwrap(v).(type) {
	case dtype:
		return v, true
	case *storedDType:
		return v.dtype, true
	case *object.Str:
		return parseDType(v.String())
	case object.Bytes:
		return parseDType(string(v))
	case *object.Type:
		if d, ok := scalarDTypes[v.Native()]; ok {
			return d, true
		}
		name := map[*object.Type]string{
			object.BoolType: "bool", object.IntType: "int", object.FloatType: "float", object.ComplexType: "complex",
			object.StrType: "str", object.BytesType: "bytes",
		}[v]
		return dtypesByName()[cmp.Or(name, "object")], !v.IsSubtype(genericType)
	}
	if v == object.None {
		return defaultFloat(t), true
	}
	return dtype{}, false
}

func toDType(t *thread, v value) dtype {
	d, ok := findDType(t, v)
	if ok {
		return d
	}
	text, isText := object.As[*object.Str](v)
	switch bare := strings.TrimLeft(object.Describe(t, v), "'<>=|"); {
	case v.Type() == object.ListType, v.Type() == object.DictType, v.Type() == object.TupleType,
		isText && (strings.Contains(bare, ",") || bare[0] == 'V'):
		missing("a structured dtype")
	case isText && (strings.HasPrefix(bare, "datetime64") || strings.HasPrefix(bare, "timedelta64") ||
		strings.HasPrefix(strings.ToLower(bare), "m8")):
		missing("a dtype of dates or times")
	case isText:
		fail(object.TypeError, "data type '%s' not understood", text)
	}
	fail(object.TypeError, "Cannot interpret '%s' as a data type", object.Describe(t, v))
	return d
}

func dtypeAttribute(read func(d dtype) any) *object.GetSet {
	return object.Getter(func(t *thread, self value) (value, error) {
		d, _ := findDType(t, self)
		return toValue(t, read(d)), nil
	})
}

func newDType(t *thread, _, spec value, copies bool) value {
	if copies {
		return &storedDType{toDType(t, spec)}
	}
	return toDType(t, spec)
}

func (d dtype) withOrder(order string) dtype {
	swapped := map[string]bool{"S": !d.swapped, "s": !d.swapped, ">": true, "big": true, "B": true, "|": d.swapped}[order]
	d.swapped = swapped && d.order() != "|"
	return d
}

func (d dtype) reduce(t *thread) (value, value, value) {
	size, alignment, flags := -1, -1, map[byte]int{'U': 8, 'O': 63}[d.kind]
	if d.is("US") {
		size, alignment = d.size(), map[byte]int{'U': 4, 'S': 1}[d.kind]
	}
	name := strings.Replace(d.descriptor()[1:], "O", "O8", 1)
	return dtypeType, tuple(t, name, false, true), tuple(t, 3, d.order(), nil, nil, nil, size, alignment, flags)
}

func tuple(t *thread, items ...any) *object.Tuple {
	return object.TupleOf(items, func(item any) value { return toValue(t, item) })
}

func init() {
	later(func() {
		equals := func(t *thread, d dtype, other value) bool {
			e, ok := findDType(t, other)
			return ok && d == e
		}
		dtypeType.Define(table{
			"__eq__(self, other)":               equals,
			"__ne__(self, other)":               func(t *thread, d dtype, other value) bool { return !equals(t, d, other) },
			"__hash__(self)":                    func(d dtype) int { return int(object.NewStr(d.descriptor()).Hash()) },
			"__repr__(self)":                    dtype.repr,
			"__str__(self)":                     dtype.String,
			"__reduce__(self)":                  func(t *thread, d dtype) (value, value, value) { return d.reduce(t) },
			"newbyteorder(self, new_order='S')": dtype.withOrder,
			"__setstate__(self, state)": func(t *thread, self value, state []value) {
				if stored, ok := self.(*storedDType); ok && len(state) > 1 {
					stored.dtype = stored.withOrder(decoded(t, state[1], ""))
				}
			},
		}.members("", 0)).Define(object.Pure(object.Members{
			"__new__":           constructor("dtype(cls, dtype, ~align, copy=False, ~metadata)", newDType),
			"__class_getitem__": subscriptable(),
			"name":              dtypeAttribute(func(d dtype) any { return d.name() }),
			"str":               dtypeAttribute(func(d dtype) any { return d.descriptor() }),
			"char":              dtypeAttribute(func(d dtype) any { return d.code() }),
			"kind":              dtypeAttribute(func(d dtype) any { return string(d.kind) }),
			"itemsize":          dtypeAttribute(func(d dtype) any { return d.size() }),
			"type":              dtypeAttribute(func(d dtype) any { return d.scalarType() }),
			"isnative":          dtypeAttribute(func(d dtype) any { return !d.swapped }),
			"hasobject":         dtypeAttribute(func(d dtype) any { return d.kind == 'O' }),
			"byteorder":         dtypeAttribute(func(d dtype) any { return strings.Replace(d.order(), "<", "=", 1) }),
			"base":              dtypeAttribute(func(d dtype) any { return d }),
			"names":             object.None, "fields": object.None, "subdtype": object.None, "metadata": object.None,
			"shape": object.EmptyTuple, "ndim": object.Int(0),
		}))
		export(object.Members{"dtype": dtypeType})
	})
}

// constructor makes a __new__, whose function takes the class first.
func constructor(signature string, body any) *object.Builtin {
	name, _, _ := strings.Cut(signature, "(")
	return table{signature: body}.members("", keepsRank)[name].(*object.Builtin).Static()
}

// subscriptable makes the __class_getitem__ of a type that annotations give arguments to.
func subscriptable() value {
	return object.ClassMethod(func(t *thread, class *object.Type, args object.Args) (value, error) {
		return run(t, "__class_getitem__", func() value {
			return callPython(t, "types", "GenericAlias", args.Prepend(class).Values...)
		})
	})
}
