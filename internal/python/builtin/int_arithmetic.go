package builtin

import (
	"math"
	"math/big"

	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// maxIntBits keeps the result of a shift or power to a size that can be computed.
const maxIntBits = 1 << 31

func intArithmetic(t *thread, op object.BinaryOp, a, b value) (value, error) {
	if !object.HasType(a, object.IntType) || !object.HasType(b, object.IntType) {
		return object.NotImplemented, nil
	}
	x, smallX := object.AsInt(a)
	y, smallY := object.AsInt(b)
	if smallX && smallY {
		if result := smallArithmetic(t, op, x, y); result != nil {
			return result, nil
		}
	}
	if err := reserveInt(t, op, a, b); err != nil {
		return nil, err
	}
	switch op {
	case object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod:
		return divideInts(op, mustBig(a), mustBig(b))
	case object.LShift, object.RShift:
		return shift(op, mustBig(a), mustBig(b))
	case object.Pow:
		if mustBig(b).Sign() < 0 {
			return floatArithmetic(t, op, a, b)
		}
		return bigPower(mustBig(a), mustBig(b))
	}
	return object.NewBigInt(totalOperations[op](new(big.Int), mustBig(a), mustBig(b))), nil
}

// reserveInt asks for the memory of a result that may be much larger than its operands.
func reserveInt(t *thread, op object.BinaryOp, a, b value) error {
	if t == nil || t.Runtime.Meter == nil {
		return nil
	}
	bits := float64(mustBig(a).BitLen())
	switch amount, _ := object.AsInt(b); op { //nolint:exhaustive // the others give no more bits than they take
	case object.Mul:
		bits += float64(mustBig(b).BitLen())
	case object.LShift:
		bits += min(bits, 1) * float64(amount)
	case object.Pow:
		bits = (bits - 1) * float64(amount)
	}
	return t.Reserve(int(min(max(bits, 0), 1<<60) / 8))
}

// totalOperations are those that cannot fail.
var totalOperations = map[object.BinaryOp]func(result, x, y *big.Int) *big.Int{
	object.Add: (*big.Int).Add, object.Sub: (*big.Int).Sub, object.Mul: (*big.Int).Mul,
	object.And: (*big.Int).And, object.Or: (*big.Int).Or, object.Xor: (*big.Int).Xor,
}

// smallArithmetic returns nil where 64 bits do not suffice, and where the operation fails.
func smallArithmetic(t *thread, op object.BinaryOp, x, y int64) value {
	const exactInFloat = 1 << 53
	var result int64
	var ok bool
	switch divisible := y != 0 && x != math.MinInt64; {
	case op == object.Mul:
		result, ok = number.Mul(x, y)
	case op == object.Pow && y >= 0:
		result, ok = number.Pow(x, y)
	case op == object.LShift && y >= 0:
		result = x << y
		ok = result>>y == x
	case op == object.TrueDiv && y != 0 && max(x, y) <= exactInFloat && min(x, y) >= -exactInFloat:
		return object.Float(x) / object.Float(y)
	case divisible && (op == object.FloorDiv || op == object.Mod || op == object.DivMod):
		quotient, remainder := number.DivMod(x, y)
		return divisionResult(op, object.Int(quotient), object.Int(remainder))
	default:
		return object.FastBinary(t, op, object.Int(x), object.Int(y))
	}
	if !ok {
		return nil
	}
	return object.Int(result)
}

func divisionResult(op object.BinaryOp, quotient, remainder value) value {
	switch op {
	case object.FloorDiv:
		return quotient
	case object.Mod:
		return remainder
	}
	return object.NewTuple(quotient, remainder)
}

var intZeroDivisions = map[object.BinaryOp]string{
	object.TrueDiv: "division", object.FloorDiv: "integer division or modulo",
	object.Mod: "integer modulo", object.DivMod: "integer division or modulo",
}

func divideInts(op object.BinaryOp, x, y *big.Int) (value, error) {
	if y.Sign() == 0 {
		return nil, object.ZeroDivisionError.Errorf("%s by zero", intZeroDivisions[op])
	}
	if op != object.TrueDiv {
		quotient, remainder := number.BigDivMod(x, y)
		return divisionResult(op, object.NewBigInt(quotient), object.NewBigInt(remainder)), nil
	}
	quotient, finite := number.TrueDiv(x, y)
	if !finite {
		return nil, object.OverflowError.Errorf("integer division result too large for a float")
	}
	return object.Float(quotient), nil
}

func shift(op object.BinaryOp, x, distance *big.Int) (value, error) {
	count := uint(math.MaxInt64)
	if distance.IsInt64() {
		count = uint(distance.Int64())
	}
	switch {
	case distance.Sign() < 0:
		return nil, object.ValueError.Errorf("negative shift count")
	case op == object.RShift || x.Sign() == 0:
		return object.NewBigInt(new(big.Int).Rsh(x, min(count, uint(x.BitLen())))), nil
	case count > maxIntBits:
		return nil, object.OverflowError.Errorf("too many digits in integer")
	}
	return object.NewBigInt(new(big.Int).Lsh(x, count)), nil
}

func bigPower(base, exponent *big.Int) (value, error) {
	growth := int64(base.BitLen() - 1)
	if growth > 0 && (!exponent.IsInt64() || exponent.Int64() > maxIntBits/growth) {
		return nil, object.OverflowError.Errorf("too many digits in integer")
	}
	return object.NewBigInt(new(big.Int).Exp(base, exponent, nil)), nil
}

func modularPower(base, exponent, modulus *big.Int) (value, error) {
	if modulus.Sign() == 0 {
		return nil, object.ValueError.Errorf("pow() 3rd argument cannot be 0")
	}
	size := new(big.Int).Abs(modulus)
	power := new(big.Int).Exp(new(big.Int).Mod(base, size), exponent, size)
	if power == nil {
		return nil, object.ValueError.Errorf("base is not invertible for the given modulus")
	}
	_, power = number.BigDivMod(power, modulus)
	return object.NewBigInt(power), nil
}

func boolLogic(t *thread, op object.BinaryOp, a, b value) (value, error) {
	result, err := intArithmetic(t, op, a, b)
	if a.Type() == b.Type() {
		return object.Bool(result != object.Int(0)), nil
	}
	return result, err
}
