package builtin

import (
	"math"
	"math/big"
	"slices"

	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	self := object.Query(exactInt)
	define(object.IntType, members{
		"__new__":          object.Constructor(newInt),
		"__repr__":         object.Func1(intRepr),
		"__format__":       formatter(formatInt),
		"__bool__":         object.Query(func(v value) object.Bool { return exactInt(v) != object.Int(0) }),
		"__float__":        object.Func1(toFloat),
		"__round__":        object.Method(roundInt),
		"__neg__":          bigFunction((*big.Int).Neg),
		"__abs__":          bigFunction((*big.Int).Abs),
		"__invert__":       bigFunction((*big.Int).Not),
		"__getnewargs__":   newArguments(),
		"__pos__":          self,
		"__int__":          self,
		"__index__":        self,
		"__trunc__":        self,
		"__floor__":        self,
		"__ceil__":         self,
		"conjugate":        self,
		"real":             object.Computed(exactInt),
		"numerator":        object.Computed(exactInt),
		"imag":             object.Computed(func(value) object.Int { return 0 }),
		"denominator":      object.Computed(func(value) object.Int { return 1 }),
		"is_integer":       constant(object.True),
		"as_integer_ratio": object.Query(func(v value) value { return object.NewTuple(exactInt(v), object.Int(1)) }),
		"bit_length":       object.Query(func(v value) value { return object.Int(mustBig(v).BitLen()) }),
		"bit_count":        object.Query(bitCount),
		"to_bytes":         object.Method(intToBytes),
		"from_bytes":       object.ClassMethod(intFromBytes),
	}, object.Comparisons(compareInts), operators(intArithmetic,
		object.Add, object.Sub, object.Mul, object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod, object.Pow,
		object.LShift, object.RShift, object.And, object.Or, object.Xor))

	define(object.BoolType, members{
		"__new__":  object.Constructor(newBool),
		"__repr__": object.Query(boolRepr),
	}, operators(boolLogic, object.And, object.Or, object.Xor))
}

// exactInt returns the Int or *BigInt behind an instance of int.
func exactInt(v value) value {
	if n, ok := object.AsInt(v); ok {
		return object.Int(n)
	}
	return object.Unwrap(v)
}

func mustBig(v value) *big.Int {
	n, _ := object.AsBig(v)
	return n
}

// IndexBig converts v to an integer of any size, through __index__ if need be. The result must not be written.
func IndexBig(t *object.Thread, v object.Value) (*big.Int, error) {
	index, err := object.IndexValue(t, v)
	if err != nil {
		return nil, err
	}
	return mustBig(index), nil
}

func bigFunction(apply func(result, x *big.Int) *big.Int) *object.Builtin {
	return object.Query(func(v value) value { return object.NewBigInt(apply(new(big.Int), mustBig(v))) })
}

func boolRepr(b object.Bool) *object.Str {
	if b {
		return object.NewStr("True")
	}
	return object.NewStr("False")
}

func newBool(t *thread, _ *object.Type, args object.Args) (value, error) {
	var truth bool
	err := args.Unpack(t, "bool(object?, /)", &truth)
	return object.Flag(truth, err)
}

var truncate = object.KeepTraced(func(t *thread, v value) (value, error) {
	return object.CallSpecial(t, v, "__int__")
})

func newInt(t *thread, class *object.Type, args object.Args) (value, error) {
	var source, base value = object.Int(0), nil
	if err := args.Unpack(t, "int(x?, /, base?)", &source, &base); err != nil {
		return nil, err
	}
	if class == object.BoolType {
		return nil, object.TypeError.Errorf("int.__new__(bool) is not safe, use bool.__new__()")
	} else if base != nil {
		return parseIntInBase(t, source, base)
	}
	if class == object.IntType && source.Type() == object.IntType {
		return source, nil // a traced int stays traced
	} else if _, traced := source.(*object.Traced); traced && class == object.IntType {
		return truncate(t, source)
	}
	converted, err := object.CallSpecial(t, source, "__int__")
	switch {
	case err != nil:
		return nil, err
	case converted != nil && !object.HasType(converted, object.IntType):
		return nil, object.TypeError.Errorf("__int__ returned non-int (type %s)", object.TypeName(converted))
	case converted != nil && class == object.IntType && converted.Type() == object.IntType:
		return converted, nil
	case converted != nil:
		return object.Result(exactInt(converted), object.WarnOfSubclass(t, "__int__", converted, object.IntType))
	case object.HasIndex(t, source):
		return object.IndexValue(t, source)
	}
	if _, ok := numericText(t, source); !ok {
		return nil, object.TypeError.Errorf(
			"int() argument must be a string, a bytes-like object or a real number, not '%s'", object.TypeName(source))
	}
	return parseIntInBase(t, source, object.Int(10))
}

// FloatToInt drops the fraction of f.
func FloatToInt(f float64) (object.Value, error) {
	switch {
	case math.Abs(f) < math.MaxInt64:
		return object.Int(f), nil
	case math.IsNaN(f):
		return nil, object.ValueError.Errorf("cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return nil, object.OverflowError.Errorf("cannot convert float infinity to integer")
	}
	return object.NewBigInt(number.FloatToBig(f)), nil
}

func compareInts(_ *thread, op object.CompareOp, self, other value) (value, error) {
	if !object.HasType(other, object.IntType) {
		return object.NotImplemented, nil
	}
	return object.Ordered(op, mustBig(self).Cmp(mustBig(other)), 0), nil
}

func roundInt(t *thread, self value, args object.Args) (value, error) {
	var digits object.Clamped
	if err := args.Unpack(t, "__round__(ndigits??, /)", &digits); err != nil {
		return nil, err
	}
	n := mustBig(self)
	if digits >= 0 {
		return exactInt(self), nil
	} else if int(digits) < -n.BitLen() {
		return object.Int(0), nil
	}
	unit := number.PowerOfTen(-int(digits))
	return object.NewBigInt(unit.Mul(unit, number.DivNearest(n, unit))), nil
}

func bitCount(v value) (count object.Int) {
	magnitude := new(big.Int).Abs(mustBig(v))
	for i := range magnitude.BitLen() {
		count += object.Int(magnitude.Bit(i))
	}
	return count
}

// reorder turns big-endian bytes into those of the named order, or back.
func reorder(data []byte, order string) error {
	if order == "little" {
		slices.Reverse(data)
	} else if order != "big" {
		return object.ValueError.Errorf("byteorder must be either 'little' or 'big'")
	}
	return nil
}

func intToBytes(t *thread, self value, args object.Args) (value, error) {
	length, order, signed := 1, "big", false
	if err := args.Unpack(t, "to_bytes(length?, byteorder?, *, signed?)", &length, &order, &signed); err != nil {
		return nil, err
	}
	if length < 0 {
		return nil, object.ValueError.Errorf("length argument must be non-negative")
	} else if err := checkSize(t, length, 1, MaxBytes); err != nil {
		return nil, err
	}
	n := mustBig(self)
	negative, signBits := n.Sign() < 0, 0
	if negative && !signed {
		return nil, object.OverflowError.Errorf("can't convert negative int to unsigned")
	} else if signed && n.Sign() != 0 {
		signBits = 1
	}
	if negative {
		n = new(big.Int).Not(n)
	}
	if n.BitLen()+signBits > 8*length {
		return nil, object.OverflowError.Errorf("int too big to convert")
	}
	data := n.FillBytes(make([]byte, length))
	for i := 0; negative && i < length; i++ {
		data[i] = ^data[i]
	}
	err := reorder(data, order)
	return object.Result(object.Bytes(data), err)
}

func intFromBytes(t *thread, class *object.Type, args object.Args) (value, error) {
	var source value
	order, signed := "big", false
	if err := args.Unpack(t, "from_bytes(bytes, byteorder?, *, signed?)", &source, &order, &signed); err != nil {
		return nil, err
	}
	data, err := convertToBytes(t, source)
	if err != nil {
		return nil, err
	}
	if err := reorder(data, order); err != nil {
		return nil, err
	}
	n := new(big.Int).SetBytes(data)
	if signed && n.BitLen() == 8*len(data) && len(data) > 0 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	return object.Call(t, class, object.NewBigInt(n))
}
