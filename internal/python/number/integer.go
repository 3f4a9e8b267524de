// Package number holds Python's arithmetic and numeric text conversions over plain Go numbers.
// It knows nothing of the object model.
package number

import (
	"math"
	"math/big"
	"math/bits"
)

// Mul returns a*b, and whether it fits.
func Mul(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	signedHigh := int64(high) - (a>>63)&b - (b>>63)&a
	return int64(low), signedHigh == int64(low)>>63
}

// Pow returns base**exponent for an exponent that is not negative, and whether it fits.
func Pow(base, exponent int64) (int64, bool) {
	var ok bool
	result := int64(1)
	for exponent > 0 {
		if exponent&1 == 1 {
			if result, ok = Mul(result, base); !ok {
				return 0, false
			}
		}
		if exponent >>= 1; exponent > 0 {
			if base, ok = Mul(base, base); !ok {
				return 0, false
			}
		}
	}
	return result, true
}

// DivMod divides rounding toward negative infinity. The divisor is not zero, and the quotient must fit.
func DivMod(a, b int64) (quotient, remainder int64) {
	quotient, remainder = a/b, a%b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

// BigDivMod is DivMod for integers of any size.
func BigDivMod(a, b *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(a, b, new(big.Int))
	if remainder.Sign() != 0 && remainder.Sign() != b.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, b)
	}
	return quotient, remainder
}

// TrueDiv returns a/b correctly rounded, and whether it is finite.
func TrueDiv(a, b *big.Int) (float64, bool) {
	quotient, _ := new(big.Rat).SetFrac(a, b).Float64()
	if a.Sign() == 0 && b.Sign() < 0 {
		quotient = math.Copysign(0, -1)
	}
	return quotient, !math.IsInf(quotient, 0)
}

// BigToFloat returns the float nearest to n, and whether it is finite.
func BigToFloat(n *big.Int) (float64, bool) {
	f, _ := n.Float64()
	return f, !math.IsInf(f, 0)
}

// FloatToBig truncates a finite float.
func FloatToBig(f float64) *big.Int {
	n, _ := big.NewFloat(f).Int(nil)
	return n
}

// DivNearest returns a/b rounded to the nearest integer, ties to even, for a positive b.
func DivNearest(a, b *big.Int) *big.Int {
	quotient, remainder := BigDivMod(a, b)
	order := remainder.Lsh(remainder, 1).Cmp(b)
	if order > 0 || order == 0 && quotient.Bit(0) == 1 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient
}

// PowerOfTen returns 10**n.
func PowerOfTen(n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}
