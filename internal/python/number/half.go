package number

import "math"

const (
	halfSign     = 0x8000
	halfInfinity = 0x7c00
	halfNaN      = 0x7e00
	halfOne      = 1 << 10 // the implicit leading bit of the significand
)

// FromHalf widens an IEEE binary16 number.
func FromHalf(bits uint16) float64 {
	sign, magnitude := 1-2*float64(bits>>15), bits&^halfSign
	switch {
	case magnitude > halfInfinity:
		return math.NaN()
	case magnitude == halfInfinity:
		return math.Inf(int(sign))
	case magnitude < halfOne:
		return sign * math.Ldexp(float64(magnitude), -24)
	}
	return sign * math.Ldexp(float64(magnitude%halfOne+halfOne), int(magnitude/halfOne)-25)
}

// ToHalf rounds to the nearest IEEE binary16 number.
func ToHalf(f float64) uint16 {
	if math.IsNaN(f) {
		return halfNaN
	}
	sign, magnitude := uint16(math.Float64bits(f)>>48)&halfSign, min(math.Abs(f), 1<<16)
	exponent := max(math.Ilogb(magnitude), -14)
	// A significand that rounds up to two carries into the exponent, which is the right result.
	significand := int(math.RoundToEven(math.Ldexp(magnitude, 10-exponent)))
	return sign | uint16((exponent+14)*halfOne+significand)
}
