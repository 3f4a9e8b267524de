// Package object is Python's object model: values, types, and the protocols that join them.
//
// # Writing a native type or module
//
// All behaviour lives in a type's table of members, special methods included:
//
//	var counterType = object.NewType("tally.Counter", object.ObjectType)
//
//	type counter struct {
//		object.Header // only mutable values need one
//		count int
//	}
//
//	func (*counter) Type() *object.Type { return counterType }
//
//	func init() {
//		counterType.Define(object.Pure(object.Members{
//			"__new__": object.Constructor(newCounter), // returns &counter{Header: t.Born()}
//			"add":     object.Method1(counterAdd),     // func(t *Thread, c *counter, n Value) (Value, error)
//			"count":   object.Getter(counterCount),    // func(t *Thread, c *counter) (Value, error)
//		}))
//	}
//
//	var Tally = &object.ModuleDef{Name: "tally", Members: object.Members{"Counter": counterType}}
//
// A type is defined during package initialisation. After that it is immutable, and runtimes share it.
// A binary special method returns [NotImplemented] for an operand that it does not know.
// Natives fail with errors such as TypeError.Errorf("...") and return [None], never nil, for no result.
//
// An instance of a Python subclass of a native type is an [Instance] that holds the native value.
// Methods receive that value already unwrapped. For other arguments use [As], [Unwrap] or [Args.Unpack],
// never a bare type assertion: they also see through traced numbers.
//
// # Capture
//
// While a [Recorder] is on the thread, it must learn of every read and write of mutable state. The
// containers here report by themselves. A native type with state of its own calls [Thread.Read] or
// [Thread.Write] before it touches that state, and should be [Stateful]. A native that keeps to this,
// and does no I/O, is declared [Pure]. Any other native breaks the graph, which is slow but never wrong.
package object

import (
	"math"
	"reflect"
)

// Value is a Python object. Implementations must be comparable with ==: a pointer, number or string.
type Value interface {
	Type() *Type
}

// Iterator is a value that Go can advance directly. Next returns nil, nil at the end.
type Iterator interface {
	Value
	Next(t *Thread) (Value, error)
}

// Stepper is an iterator with a shortcut for the times when no recorder watches. Step runs no Python. It returns
// the next item, or nil to have Next called in its place.
type Stepper interface {
	Step(t *Thread) Value
}

// Callable is a value that Go can call without looking up __call__.
type Callable interface {
	Value
	Call(t *Thread, args Args) (Value, error)
}

// Buffer is a value that exposes its bytes. The slice is borrowed and must not be written.
type Buffer interface {
	Value
	Buffer(t *Thread) []byte
}

// The core types. Package builtin gives the data types their methods.
var (
	ObjectType         = newRootType()
	TypeType           = NewType("type", ObjectType).WithDict()
	NoneType           = NewType("NoneType", ObjectType).Final()
	NotImplementedType = NewType("NotImplementedType", ObjectType).Final()
	EllipsisType       = NewType("ellipsis", ObjectType).Final()
	IntType            = NewType("int", ObjectType)
	BoolType           = NewType("bool", IntType).Final()
	FloatType          = NewType("float", ObjectType)
	ComplexType        = NewType("complex", ObjectType)
	StrType            = NewType("str", ObjectType)
	BytesType          = NewType("bytes", ObjectType)
	TupleType          = NewType("tuple", ObjectType)
	ListType           = NewType("list", ObjectType)
	DictType           = NewType("dict", ObjectType)
	SetType            = NewType("set", ObjectType)
	FrozenSetType      = NewType("frozenset", ObjectType)
	SliceType          = NewType("slice", ObjectType).Final()
	RangeType          = NewType("range", ObjectType).Final()
	CellType           = NewType("cell", ObjectType).Final()
	FunctionType       = NewType("function", ObjectType).WithDict().Final()
	MethodType         = NewType("method", ObjectType).Final()
	ModuleType         = NewType("module", ObjectType).WithDict()
)

type singleton struct{ class *Type }

func (s *singleton) Type() *Type { return s.class }

// The singletons, which compare with ==.
var (
	None           Value = &singleton{NoneType}
	NotImplemented Value = &singleton{NotImplementedType}
	Ellipsis       Value = &singleton{EllipsisType}
)

// Unwrap returns the native value behind v: the payload of a subclass instance, or the forced value of
// a traced number. Any other value is returned as it is.
func Unwrap(v Value) Value {
	switch v := v.(type) {
	case *Instance:
		if v.payload != nil {
			return v.payload
		}
	case *Traced:
		return v.Force()
	}
	return v
}

// As returns v, or the native value behind it, as a T.
func As[T any](v Value) (T, bool) {
	if direct, ok := v.(T); ok {
		return direct, true
	}
	inner, ok := Unwrap(v).(T)
	return inner, ok
}

// AsBuffer returns the bytes-like value behind v, which a class may provide through __buffer__.
func AsBuffer(t *Thread, v Value) (Buffer, bool) {
	buffer, ok := As[Buffer](v)
	if _, isInstance := v.(*Instance); isInstance && !ok {
		view, _ := CallSpecial(t, v, "__buffer__", Int(0)) // one that fails is not bytes-like
		buffer, ok = view.(Buffer)
	}
	return buffer, ok
}

// Is is Python's identity test. Numbers have no address, so equal bits make them identical.
func Is(a, b Value) bool {
	if a == b {
		x, isFloat := a.(Float)
		return !isFloat || math.Signbit(float64(x)) == math.Signbit(float64(b.(Float)))
	}
	if x, ok := a.(Float); ok {
		if y, ok := b.(Float); ok {
			return math.Float64bits(float64(x)) == math.Float64bits(float64(y))
		}
	}
	_, tracedA := a.(*Traced)
	_, tracedB := b.(*Traced)
	return (tracedA || tracedB) && a.Type() == b.Type() && Is(Plain(a), Plain(b))
}

// ID is Python's id().
func ID(t *Thread, v Value) int64 {
	if t.Recorder != nil {
		t.Recorder.Identify(v)
	}
	return address(Plain(v))
}

// address relies on Go never moving what is on the heap.
func address(v Value) int64 {
	if pointer := reflect.ValueOf(v); pointer.Kind() == reflect.Pointer {
		return int64(pointer.Pointer())
	}
	hash, _ := plainHash(v)
	return (hash<<4 ^ address(v.Type()) | 1) & math.MaxInt64
}

// TypeName is the name of v's type as error messages give it.
func TypeName(v Value) string { return v.Type().Name }

// OrNone turns a missing value into None.
func OrNone(v Value) Value {
	if v == nil {
		return None
	}
	return v
}

// IsNone reports whether an optional argument was left out or is None.
func IsNone(v Value) bool { return v == nil || v == None }
