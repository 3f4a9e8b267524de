// Package builtin gives Python's data types their constructors, methods and operators, and defines the
// functions of the builtins module. Importing it completes the types that package object declares.
package builtin

import (
	"maps"

	"github.com/magneto/magneto/internal/python/object"
)

// Short names for what nearly every signature here mentions.
type (
	value   = object.Value
	thread  = object.Thread
	members = object.Members
)

// Members returns this package's share of the builtins module.
func Members() object.Members {
	all := object.Pure(functions())
	maps.Copy(all, object.Pure(reductions()))
	maps.Copy(all, consoleFunctions())
	for _, class := range []*object.Type{
		object.IntType, object.BoolType, object.FloatType, object.ComplexType, object.StrType, object.BytesType,
		object.TupleType, object.ListType, object.DictType, object.SetType, object.FrozenSetType, object.SliceType,
		object.RangeType, ByteArrayType, MemoryViewType, enumerateType, zipType, mapType, filterType, reversedType,
	} {
		all[class.Name] = class
	}
	return all
}

// define adds tables of pure members to a type.
func define(class *object.Type, tables ...members) {
	for _, table := range tables {
		class.Define(object.Pure(table))
	}
}

// MaxBytes is the size of the largest string, buffer or integer that may be built.
// Go cannot recover from running out of memory.
const MaxBytes = 1 << 32

// checkSize refuses count pieces of a size if together they pass the limit, which is one of items or of bytes, or the
// runtime's own.
func checkSize(t *thread, count, size, limit int) error {
	if size > 0 && count > limit/size {
		return object.MemoryError.Errorf("cannot hold %d times %d items", count, size)
	}
	if limit == object.MaxItems {
		size *= object.ItemBytes
	}
	return t.Reserve(max(count, 0) * size)
}

// operator is the arithmetic of one type. It returns NotImplemented for an operand that it does not know.
type operator func(t *thread, op object.BinaryOp, a, b value) (value, error)

// operators returns the plain and reflected methods for some operators.
func operators(apply operator, ops ...object.BinaryOp) members {
	table := members{}
	for _, op := range ops {
		table["__"+op.Stem()+"__"] = object.Func2(func(t *thread, a, b value) (value, error) {
			return apply(t, op, a, b)
		})
		table["__r"+op.Stem()+"__"] = object.Func2(func(t *thread, b, a value) (value, error) {
			return apply(t, op, a, b)
		})
	}
	return table
}

// equalities returns __eq__ and __ne__ for a type whose values equal only each other.
func equalities[T any](equal func(t *thread, a, b T) (bool, error)) members {
	method := func(wanted bool) value {
		return object.Method1(func(t *thread, self T, operand value) (value, error) {
			other, ok := object.As[T](operand)
			if !ok {
				return object.NotImplemented, nil
			}
			same, err := equal(t, self, other)
			return object.Flag(same == wanted, err)
		})
	}
	return members{"__eq__": method(true), "__ne__": method(false)}
}

// unwrapped is a method that returns the native value of self.
func unwrapped() *object.Builtin { return object.Query(object.Unwrap) }

// newArguments is the __getnewargs__ of an immutable type, which lets copy and pickle rebuild subclasses.
func newArguments() *object.Builtin {
	return object.Query(func(self value) value { return object.NewTuple(object.Unwrap(self)) })
}

// constant is a method that always returns v.
func constant(v value) *object.Builtin { return object.Query(func(value) value { return v }) }

// ownArguments drops the keywords of a constructor's call if a subclass has an __init__ to take them.
func ownArguments(t *thread, class *object.Type, args object.Args) object.Args {
	if object.IsDefault(class.Slot(t, object.SlotInit)) {
		return args
	}
	return object.Args{Values: args.Positional()}
}

func init() {
	for name, singleton := range map[string]value{
		"None": object.None, "NotImplemented": object.NotImplemented, "Ellipsis": object.Ellipsis,
	} {
		define(singleton.Type(), members{
			"__new__":    object.Func1(func(*thread, value) (value, error) { return singleton, nil }).Static(),
			"__repr__":   constant(object.NewStr(name)),
			"__reduce__": constant(object.NewStr(name)),
		})
	}
	define(object.NoneType, members{"__bool__": constant(object.False)})
}
