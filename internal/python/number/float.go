package number

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// FloatDivMod is Python's divmod for a divisor that is not zero.
func FloatDivMod(a, b float64) (quotient, remainder float64) {
	remainder = math.Mod(a, b)
	exact := (a - remainder) / b
	if remainder == 0 {
		remainder = math.Copysign(0, b)
	} else if (b < 0) != (remainder < 0) {
		remainder += b
		exact--
	}
	if exact == 0 {
		return math.Copysign(0, a/b), remainder
	}
	quotient = math.Floor(exact)
	if exact-quotient > 0.5 {
		quotient++
	}
	return quotient, remainder
}

// Round rounds the exact value of f to a number of decimal digits, ties to even.
func Round(f float64, digits int) float64 {
	const mostDigits, fewestDigits = 323, -308
	switch {
	case !IsFinite(f) || digits > mostDigits:
		return f
	case digits < fewestDigits:
		return math.Copysign(0, f)
	case digits >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', digits, 64), 64)
		return rounded
	}
	exact, unit := new(big.Rat).SetFloat64(f), PowerOfTen(-digits)
	units := DivNearest(exact.Num(), new(big.Int).Mul(exact.Denom(), unit))
	rounded, _ := BigToFloat(units.Mul(units, unit))
	return math.Copysign(rounded, f)
}

// IsFinite reports whether f is neither infinite nor NaN.
func IsFinite(f float64) bool { return f-f == 0 }

// NonFinite spells an infinity or a NaN.
func NonFinite(f float64) string {
	switch {
	case f > 0:
		return "inf"
	case f < 0:
		return "-inf"
	}
	return "nan"
}

// ReprFloat is Python's repr: the shortest text that reads back as f.
func ReprFloat(f float64) string {
	text := Shortest(f)
	if strings.ContainsAny(text, ".en") {
		return text
	}
	return text + ".0"
}

// Shortest is ReprFloat without the ".0" after a whole number.
func Shortest(f float64) string {
	if !IsFinite(f) {
		return NonFinite(f)
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// ReprComplex is Python's repr of a complex number.
func ReprComplex(c complex128) string {
	imaginary := Shortest(imag(c)) + "j"
	if real(c) == 0 && !math.Signbit(real(c)) {
		return imaginary
	}
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return "(" + Shortest(real(c)) + imaginary + ")"
}

// Hex is float.hex.
func Hex(f float64) string {
	if !IsFinite(f) {
		return NonFinite(f)
	}
	sign := ""
	if math.Signbit(f) {
		sign = "-"
	}
	if f == 0 {
		return sign + "0x0.0p+0"
	}
	raw := math.Float64bits(f)
	lead, exponent := "1", int(raw>>52&0x7ff)-1023
	if exponent == -1023 {
		lead, exponent = "0", -1022
	}
	fraction := strconv.FormatUint(raw&(1<<52-1)|1<<52, 16)[1:]
	power := strconv.Itoa(exponent)
	if exponent >= 0 {
		power = "+" + power
	}
	return sign + "0x" + lead + "." + fraction + "p" + power
}
