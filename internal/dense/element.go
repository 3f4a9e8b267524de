package dense

// Float reads the element at a storage offset. A complex element gives its real part.
func (v View) Float(offset int) float64 {
	switch v.DType {
	case Float16:
		return float64(Elements[Half](v.Storage)[offset].Float32())
	case BFloat16:
		return float64(Elements[Brain](v.Storage)[offset].Float32())
	case Float32:
		return float64(Elements[float32](v.Storage)[offset])
	case Float64:
		return Elements[float64](v.Storage)[offset]
	case Complex32, Complex64, Complex128:
		return real(v.Complex(offset))
	case Uint64:
		return float64(Elements[uint64](v.Storage)[offset])
	default:
		return float64(v.Int(offset))
	}
}

// Int reads the element at a storage offset, truncating a float.
func (v View) Int(offset int) int64 {
	switch v.DType {
	case Bool, Uint8:
		return int64(Elements[uint8](v.Storage)[offset])
	case Int8:
		return int64(Elements[int8](v.Storage)[offset])
	case Int16:
		return int64(Elements[int16](v.Storage)[offset])
	case Uint16:
		return int64(Elements[uint16](v.Storage)[offset])
	case Int32:
		return int64(Elements[int32](v.Storage)[offset])
	case Uint32:
		return int64(Elements[uint32](v.Storage)[offset])
	case Int64, Uint64:
		return Elements[int64](v.Storage)[offset]
	default:
		return int64(v.Float(offset))
	}
}

// Complex reads the element at a storage offset.
func (v View) Complex(offset int) complex128 {
	switch v.DType {
	case Complex32:
		parts := Elements[Half](v.Storage)[2*offset:]
		return complex128(complex(parts[0].Float32(), parts[1].Float32()))
	case Complex64:
		return complex128(Elements[complex64](v.Storage)[offset])
	case Complex128:
		return Elements[complex128](v.Storage)[offset]
	default:
		return complex(v.Float(offset), 0)
	}
}

// SetFloat writes the element at a storage offset, converting as a cast does.
func (v View) SetFloat(offset int, value float64) {
	switch v.DType {
	case Bool:
		Elements[bool](v.Storage)[offset] = value != 0
	case Float16:
		Elements[Half](v.Storage)[offset] = ToHalf(float32(value))
	case BFloat16:
		Elements[Brain](v.Storage)[offset] = ToBrain(float32(value))
	case Float32:
		Elements[float32](v.Storage)[offset] = float32(value)
	case Float64:
		Elements[float64](v.Storage)[offset] = value
	case Complex32, Complex64, Complex128:
		v.SetComplex(offset, complex(value, 0))
	default:
		v.SetInt(offset, int64(value))
	}
}

// SetInt writes the element at a storage offset, converting as a cast does.
func (v View) SetInt(offset int, value int64) {
	switch v.DType {
	case Uint8, Int8:
		Elements[int8](v.Storage)[offset] = int8(value)
	case Uint16, Int16:
		Elements[int16](v.Storage)[offset] = int16(value)
	case Uint32, Int32:
		Elements[int32](v.Storage)[offset] = int32(value)
	case Uint64, Int64:
		Elements[int64](v.Storage)[offset] = value
	default:
		v.SetFloat(offset, float64(value))
	}
}

// SetComplex writes the element at a storage offset. A real type drops the imaginary part.
func (v View) SetComplex(offset int, value complex128) {
	switch v.DType {
	case Complex32:
		parts := Elements[Half](v.Storage)[2*offset:]
		parts[0], parts[1] = ToHalf(float32(real(value))), ToHalf(float32(imag(value)))
	case Complex64:
		Elements[complex64](v.Storage)[offset] = complex64(value)
	case Complex128:
		Elements[complex128](v.Storage)[offset] = value
	default:
		v.SetFloat(offset, real(value))
	}
}
