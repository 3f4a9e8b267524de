package numpy

import (
	"maps"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// The abstract types of scalars.
var (
	genericType   = object.NewType("numpy.generic", object.ObjectType)
	numberType    = object.NewType("numpy.number", genericType)
	integerType   = object.NewType("numpy.integer", numberType)
	inexactType   = object.NewType("numpy.inexact", numberType)
	flexibleType  = object.NewType("numpy.flexible", genericType)
	characterType = object.NewType("numpy.character", flexibleType)

	// families gives the parent of the concrete types of each kind.
	families = map[byte]*object.Type{
		'b': genericType,
		'i': object.NewType("numpy.signedinteger", integerType),
		'u': object.NewType("numpy.unsignedinteger", integerType),
		'f': object.NewType("numpy.floating", inexactType),
		'c': object.NewType("numpy.complexfloating", inexactType),
	}
)

// The concrete types, which prepare makes. Those that derive from one of Python's are an object.Instance around its
// value, and so is complex64. The others are a scalar.
var (
	numberClasses [dense.Complex128 + 1]*object.Type
	boxedClasses  = map[byte]*object.Type{}
	scalarDTypes  = map[*object.Type]dtype{}
)

func (d dtype) scalarType() *object.Type {
	if d.isBoxed() {
		return boxedClasses[d.kind]
	}
	return numberClasses[d.elem]
}

// scalar is a real number of one of NumPy's types.
type scalar struct {
	elem dense.DType
	cell cell
}

// Type implements object.Value.
func (s scalar) Type() *object.Type { return numberClasses[s.elem] }

// Plain implements pytensor.Number.
func (s scalar) Plain() object.Value { return s.cell.plain(s.elem) }

func (s scalar) box(t *thread) value {
	if s.elem == dense.Float64 {
		return object.NewInstance(t, numberClasses[dense.Float64], t.Float(object.Float(s.cell.float())))
	}
	return s
}

func asScalar(v value) (scalar, bool) {
	if instance, ok := v.(*object.Instance); ok && instance.Type() == numberClasses[dense.Float64] {
		return scalar{dense.Float64, floatCell(float64(instance.Payload().(object.Float)))}, true
	}
	s, ok := v.(scalar)
	return s, ok
}

func isScalar(v value) bool { return object.HasType(v, genericType) }

// plainOf gives the Python number or string that a scalar stands for.
func plainOf(v value) value {
	if s, ok := v.(scalar); ok {
		return s.Plain()
	}
	return object.Unwrap(v)
}

func newScalar(d dtype) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		return run(t, d.name(), func() value {
			var class value
			var v value = object.Int(0)
			if d.is("US") {
				v = str("")
			}
			pytensor.Check(args.Unpack(t, d.name()+"(cls, value?, /)", &class, &v))
			if class != value(d.scalarType()) {
				missing("a subclass of a scalar type")
			}
			if d.is("biuf") && leafType(t, v).given() {
				return scalar{d.elem, cellOf(t, v, d.elem)}.box(t)
			}
			return convertTo(t, v, d).result()
		})
	}).Static().Pure()
}

func makeScalarTypes() {
	add := func(d dtype, name string, bases ...*object.Type) *object.Type {
		class := object.NewType("numpy."+name, bases[0], bases[1:]...).Define(object.Members{"__new__": newScalar(d)})
		scalarDTypes[class], namespaces[mainModule][name] = d, class
		return class
	}
	for _, row := range numericTypes {
		d := numeric(row.elem)
		bases := []*object.Type{families[d.kind]}
		if own := map[dense.DType]*object.Type{dense.Float64: object.FloatType, dense.Complex128: object.ComplexType}[d.elem]; own != nil {
			bases = append(bases, own)
		}
		numberClasses[d.elem] = add(d, d.name(), bases...)
		for alias := range strings.FieldsSeq(row.aliases) {
			namespaces[mainModule][alias] = numberClasses[d.elem]
		}
	}
	boxedClasses['U'] = add(textType('U', 0), "str_", object.StrType, characterType)
	boxedClasses['S'] = add(textType('S', 0), "bytes_", object.BytesType, characterType)
	boxedClasses['O'] = add(objectType, "object_", genericType)

	abstract := []*object.Type{numberType, integerType, inexactType, flexibleType, characterType}
	for _, class := range slices.AppendSeq(abstract, maps.Values(families)) {
		namespaces[mainModule][class.Name] = class
	}
	export(object.Members{"True_": scalar{dense.Bool, 1}, "False_": scalar{dense.Bool, 0}})
}

// scalarText is str of a scalar.
func scalarText(t *thread, v value) string {
	switch d, plain := leafType(t, v), plainOf(v); d.kind {
	case 'f':
		return floatText(toFloat(t, plain), d.elem)
	case 'c':
		return complexText(complex128(plain.(object.Complex)), d.realType().elem)
	default:
		return must(object.ToStr(t, plain))
	}
}

func scalarRepr(t *thread, v value) string {
	switch d := leafType(t, v); d.kind {
	case 'b':
		return "np." + scalarText(t, v) + "_"
	case 'U', 'S':
		return "np." + v.Type().Name + "(" + must(object.Repr(t, plainOf(v))) + ")"
	}
	return "np." + v.Type().Name + "(" + strings.Trim(scalarText(t, v), "()") + ")"
}

func formatScalar(t *thread, v value, spec string) string {
	return must(object.Format(t, plainOf(v), spec))
}

func roundScalar(t *thread, v, digits value) value {
	if digits == object.None {
		return must(object.CallMethod(t, plainOf(v), "__round__"))
	}
	return asArray(t, v).round(toInt(t, digits)).result()
}

// throughPlain makes a method without arguments that Python's own number answers.
func throughPlain(answer func(t *thread, plain value) (value, error)) *object.Builtin {
	return object.Func1(func(t *thread, self value) (value, error) { return answer(t, plainOf(self)) }).Pure()
}

func plainMethods(names string) object.Members {
	members := object.Members{}
	for name := range strings.FieldsSeq(names) {
		members[name] = throughPlain(
			func(t *thread, plain value) (value, error) { return object.CallMethod(t, plain, name) },
		)
	}
	return members
}

func convertedBy(class *object.Type) *object.Builtin {
	return throughPlain(func(t *thread, plain value) (value, error) { return object.Call(t, class, plain) })
}

// borrowed makes a scalar's attribute of an array's. A method sees the scalar as an array without dimensions.
func borrowed(name string) value {
	collapse := func(t *thread, v value) value {
		if x, ok := v.(*NDArray); ok {
			return x.in(t).result()
		}
		return v
	}
	member := arrayType.Lookup(nil, object.NewStr(name))
	if _, isMethod := member.(*object.Builtin); !isMethod {
		return object.Getter(func(t *thread, self value) (value, error) {
			return run(
				t,
				name,
				func() value { return collapse(t, must(object.GetAttr(t, asArray(t, self).NDArray, name))) },
			)
		})
	}
	return object.Method(func(t *thread, self value, args object.Args) (value, error) {
		return run(t, name, func() value {
			result := must(object.CallArgs(t, member, args.Prepend(asArray(t, self).NDArray)))
			if name == "__array__" {
				return result
			}
			return collapse(t, result)
		})
	})
}

// finishScalarTypes comes after ndarray is complete, since scalars borrow from it.
func finishScalarTypes() {
	shared := object.Members{}
	for name := range strings.FieldsSeq(`T all any argmax argmin astype clip conj conjugate copy cumsum flatten imag
		itemsize max mean min nbytes prod ravel real repeat reshape round squeeze std sum tobytes transpose var view
		byteswap __array__`) {
		shared[name] = borrowed(name)
	}
	identity := throughPlain(func(_ *thread, plain value) (value, error) { return plain, nil })
	texts := table{
		"__str__(self)": scalarText, "__repr__(self)": scalarRepr, "__format__(self, spec)": formatScalar,
		"__reduce__|__reduce_ex__(self, ~protocol)": reduceScalar,
	}.members("", keepsRank)

	genericType.Define(object.Pure(shared)).Define(operatorMethods()).Define(texts).Define(object.Pure(object.Members{
		"item": identity, "tolist": identity,
		"shape": object.EmptyTuple, "ndim": object.Int(0), "size": object.Int(1), "base": object.None,
		"dtype": object.Getter(func(t *thread, self value) (value, error) { return leafType(t, self), nil }),
		"__hash__": throughPlain(func(t *thread, plain value) (value, error) {
			hash, err := object.Hash(t, plain)
			return object.Int(hash), err
		}),
		"__bool__": convertedBy(object.BoolType), "__int__": convertedBy(object.IntType),
		"__float__": convertedBy(object.FloatType), "__complex__": convertedBy(object.ComplexType),
	})).Define(table{"__getitem__(self, key)": indexScalar}.members("", keepsRank))
	numberType.Define(table{"__round__(self, ndigits=None)": roundScalar}.members("", keepsRank))
	integerType.Define(object.Members{"__index__": identity}).Define(plainMethods("is_integer bit_count __trunc__"))
	families['f'].Define(plainMethods("is_integer as_integer_ratio __trunc__"))

	// Without this, __getitem__ would make a number look like a sequence.
	genericType.Define(object.Members{"__iter__": object.None})
	for _, kind := range []byte("US") {
		declined := operator("", func(*thread, value, value) value { return object.NotImplemented })
		boxedClasses[kind].Define(object.Members{
			"__repr__":      texts["__repr__"],
			"__reduce_ex__": texts["__reduce_ex__"],
			"__radd__":      declined,
			"__rmod__":      declined,
		})
	}
}

func indexScalar(t *thread, self, key value) (item value) {
	if diag.Try(func() { item = asArray(t, self).getItem(key) }) != nil {
		t.Break("an invalid index to a NumPy scalar")
		fail(object.IndexError, "invalid index to scalar variable.")
	}
	return item
}

func init() { later(makeScalarTypes) }
