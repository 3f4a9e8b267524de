package graph

import (
	"fmt"
	"math"
	"strconv"

	"github.com/magneto/magneto/internal/dense"
)

// Scalar is a Python number, possibly symbolic. Reading its value adds a guard; putting it in a Const does not.
// With == scalars compare by type and bits.
type Scalar struct {
	category dense.Category
	// bits is an integer's value, or a float's representation.
	bits      Int
	imaginary uint64
}

// BoolScalar makes a bool.
func BoolScalar(value bool) Scalar {
	if value {
		return Scalar{category: dense.Boolean, bits: N(1)}
	}
	return Scalar{category: dense.Boolean}
}

// IntScalar makes an int.
func IntScalar(value Int) Scalar { return Scalar{category: dense.Integral, bits: value} }

// FloatScalar makes a float.
func FloatScalar(value float64) Scalar {
	return Scalar{category: dense.Floating, bits: N(int(math.Float64bits(value)))}
}

// ComplexScalar makes a complex number.
func ComplexScalar(value complex128) Scalar {
	s := FloatScalar(real(value))
	s.category, s.imaginary = dense.Complex, math.Float64bits(imag(value))
	return s
}

// Category gives the number's type.
func (s Scalar) Category() dense.Category { return s.category }

// DType gives the element type that holds the number exactly.
func (s Scalar) DType() dense.DType {
	return [...]dense.DType{dense.Bool, dense.Int64, dense.Float64, dense.Complex128}[s.category]
}

// IsConst reports whether the value is the same in every run.
func (s Scalar) IsConst() bool { return s.bits.IsConst() }

// Int gives an int or bool without a guard, and truncates a float under one.
func (s Scalar) Int() Int {
	if s.category >= dense.Floating {
		return N(int(s.Float()))
	}
	return s.bits
}

// Float gives the value, or its real part, under a guard.
func (s Scalar) Float() float64 {
	if s.category >= dense.Floating {
		return math.Float64frombits(uint64(s.bits.Value()))
	}
	return float64(s.bits.Value())
}

// Complex gives the value, under a guard.
func (s Scalar) Complex() complex128 { return complex(s.Float(), math.Float64frombits(s.imaginary)) }

// Is reports whether the scalar is a constant equal to value. It adds no guard, so it only suits shortcuts.
func (s Scalar) Is(value float64) bool { return s.IsConst() && s.Complex() == complex(value, 0) }

// Hint gives the constant that the scalar is in this run, and adds no guard.
func (s Scalar) Hint() Scalar {
	s.bits = N(s.bits.hint)
	return s
}

// Eval gives the constant that the scalar is in a run whose symbols have the given values.
func (s Scalar) Eval(symbols []int) Scalar {
	s.bits = N(s.bits.Eval(symbols))
	return s
}

func (s Scalar) String() string {
	switch {
	case !s.IsConst() || s.category == dense.Integral:
		return s.bits.String()
	case s.category == dense.Boolean:
		return strconv.FormatBool(s.bits.hint != 0)
	case s.category == dense.Floating:
		return strconv.FormatFloat(s.Float(), 'g', -1, 64)
	}
	return fmt.Sprint(s.Complex())
}
