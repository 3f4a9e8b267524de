package object

import (
	"math"
	"math/big"
)

// Bool is a Python bool.
type Bool bool

// The two bools.
const (
	True  Bool = true
	False Bool = false
)

// Int is a Python int that fits in 64 bits.
type Int int64

// BigInt is a Python int that does not fit in an [Int]. Make it with [NewBigInt].
type BigInt struct{ n *big.Int }

// Float is a Python float.
type Float float64

// Complex is a Python complex.
type Complex complex128

// Type is bool.
func (Bool) Type() *Type { return BoolType }

// Type is int.
func (Int) Type() *Type { return IntType }

// Type is int.
func (*BigInt) Type() *Type { return IntType }

// Type is float.
func (Float) Type() *Type { return FloatType }

// Type is complex.
func (Complex) Type() *Type { return ComplexType }

// NewBigInt takes ownership of n, and returns an Int if it fits.
func NewBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &BigInt{n}
}

// Big returns the number, which must not be written.
func (b *BigInt) Big() *big.Int { return b.n }

// AsInt returns the value of an int or bool that fits in 64 bits. It does not try __index__.
func AsInt(v Value) (int64, bool) {
	switch v := Unwrap(v).(type) {
	case Int:
		return int64(v), true
	case Bool:
		if v {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// AsBig returns the value of any int or bool. The result must not be written.
func AsBig(v Value) (*big.Int, bool) {
	if n, ok := AsInt(v); ok {
		return big.NewInt(n), true
	}
	if b, ok := As[*BigInt](v); ok {
		return b.n, true
	}
	return nil, false
}

// IndexValue is operator.index: it returns an Int or a *BigInt.
func IndexValue(t *Thread, v Value) (Value, error) {
	if n, ok := exactInt(v); ok {
		return n, nil
	}
	method := v.Type().Slot(t, SlotIndex)
	if method == nil {
		return nil, TypeError.Errorf("'%s' object cannot be interpreted as an integer", TypeName(v))
	}
	result, err := callSlot0(t, method, v)
	if err != nil {
		return nil, err
	}
	n, ok := exactInt(result)
	if !ok {
		return nil, TypeError.Errorf("__index__ returned non-int (type %s)", TypeName(result))
	}
	return Result(n, WarnOfSubclass(t, "__index__", result, IntType))
}

// WarnOfSubclass deprecates a conversion method whose result is not exactly of the type converted to.
func WarnOfSubclass(t *Thread, method string, result Value, exact *Type) error {
	if result.Type() == exact {
		return nil
	}
	return t.Warn(DeprecationWarning, "%s returned non-%s (type %s).  The ability to return an instance of a strict "+
		"subclass of %[2]s is deprecated, and may be removed in a future version of Python.",
		method, exact.Name, TypeName(result))
}

// Clamped receives an integer through [Args.Unpack], as the nearest int if it is too large for one.
type Clamped int

// Unpack converts v.
func (c *Clamped) Unpack(t *Thread, v Value) error {
	n, err := sliceBound(t, v, 0)
	if !HasIndex(t, v) {
		_, err = IndexValue(t, v)
	}
	*c = Clamped(n)
	return err
}

func exactInt(v Value) (Value, bool) {
	if n, ok := AsInt(v); ok {
		return Int(n), true
	}
	return As[*BigInt](v)
}

// HasIndex reports whether v can stand for an integer.
func HasIndex(t *Thread, v Value) bool {
	return HasType(v, IntType) || v.Type().Slot(t, SlotIndex) != nil
}

// Index converts v to a Go int, through __index__ if need be.
func Index(t *Thread, v Value) (int, error) {
	if n, ok := v.(Int); ok {
		return int(n), nil
	}
	index, err := IndexValue(t, v)
	if err != nil {
		return 0, err
	}
	if n, ok := index.(Int); ok {
		return int(n), nil
	}
	return 0, OverflowError.Errorf("Python int too large to convert to C ssize_t")
}

// AsFloat converts a real number, through __float__ or __index__ if need be.
func AsFloat(t *Thread, v Value) (float64, error) {
	switch n := Unwrap(v).(type) {
	case Float:
		return float64(n), nil
	case Int, Bool:
		i, _ := AsInt(n)
		return float64(i), nil
	case *BigInt:
		f, _ := new(big.Float).SetInt(n.n).Float64()
		if math.IsInf(f, 0) {
			return 0, OverflowError.Errorf("int too large to convert to float")
		}
		return f, nil
	}
	if method := v.Type().Slot(t, SlotFloat); method != nil {
		result, err := callSlot0(t, method, v)
		if err != nil {
			return 0, err
		}
		if f, ok := As[Float](result); ok {
			return float64(f), WarnOfSubclass(t, "__float__", result, FloatType)
		}
		return 0, TypeError.Errorf("%s.__float__ returned non-float (type %s)", TypeName(v), TypeName(result))
	}
	if !HasIndex(t, v) {
		return 0, TypeError.Errorf("must be real number, not %s", TypeName(v))
	}
	index, err := IndexValue(t, v)
	if err != nil {
		return 0, err
	}
	return AsFloat(t, index)
}
