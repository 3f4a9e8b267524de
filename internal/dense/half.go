package dense

import "math"

// Half is an IEEE 754 binary16 number: the element of Float16.
type Half uint16

// Brain is the upper half of a float32: the element of BFloat16.
type Brain uint16

// ToHalf rounds to nearest, ties to even.
func ToHalf(f float32) Half {
	bits := math.Float32bits(f)
	sign := Half(bits >> 16 & 0x8000)
	magnitude := bits & 0x7fffffff

	switch {
	case magnitude > 0x7f800000:
		return sign | 0x7e00 | Half(magnitude>>13&0x3ff)
	case magnitude >= 0x47800000:
		return sign | 0x7c00
	case magnitude < 0x38800000:
		// Floats next to 0.5 are spaced like subnormal halves, so the addition does the rounding.
		return sign | Half(math.Float32bits(math.Float32frombits(magnitude)+0.5)-math.Float32bits(0.5))
	}
	rebiased := magnitude - (127-15)<<23
	return sign | Half((rebiased+0xfff+rebiased>>13&1)>>13)
}

// Float32 is exact.
func (h Half) Float32() float32 {
	sign := uint32(h&0x8000) << 16
	magnitude := uint32(h & 0x7fff)

	switch {
	case magnitude > 0x7c00:
		return math.Float32frombits(sign | 0x7fc00000 | magnitude<<13)
	case magnitude == 0x7c00:
		return math.Float32frombits(sign | 0x7f800000)
	case magnitude < 0x400:
		return math.Float32frombits(sign | math.Float32bits(float32(magnitude)*0x1p-24))
	}
	return math.Float32frombits(sign | (magnitude<<13 + (127-15)<<23))
}

// ToBrain rounds to nearest, ties to even.
func ToBrain(f float32) Brain {
	if math.IsNaN(float64(f)) {
		return 0x7fc0
	}
	bits := math.Float32bits(f)
	return Brain((bits + 0x7fff + bits>>16&1) >> 16)
}

// Float32 is exact.
func (b Brain) Float32() float32 { return math.Float32frombits(uint32(b) << 16) }
