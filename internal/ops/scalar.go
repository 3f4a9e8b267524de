package ops

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// CheckFits raises if a number would overflow a dtype. Unsigned types take negative numbers, which wrap.
func CheckFits(number graph.Scalar, dtype dense.DType) {
	if !fits(number, dtype) {
		diag.Raise(diag.Runtime, "value cannot be converted to type %s without overflow", cNames[dtype])
	}
}

var cNames = [...]string{
	dense.Uint8: "uint8_t", dense.Int8: "int8_t", dense.Int16: "int16_t", dense.Int32: "int", dense.Int64: "int64_t",
	dense.Uint16: "uint16_t", dense.Uint32: "uint32_t", dense.Uint64: "uint64_t",
	dense.Float16: "c10::Half", dense.BFloat16: "c10::BFloat16", dense.Float32: "float", dense.Float64: "double",
}

func fits(number graph.Scalar, dtype dense.DType) bool {
	if dtype == dense.Bool || dtype.IsComplex() {
		return true
	}
	if number.Category() == dense.Complex && imag(number.Complex()) != 0 {
		return false
	}
	if dtype.IsFloat() {
		// Only float16 is narrow enough to be worth a guard on a number that changes.
		if dtype != dense.Float16 {
			number = number.Hint()
		}
		size := math.Abs(number.Float())
		return !(size > Largest(dtype)) || math.IsInf(size, 0)
	}

	lowest, highest := Lowest(dtype), Largest(dtype)
	if number.Category() >= dense.Floating {
		return number.Float() >= lowest && number.Float() <= highest
	}
	if !dtype.IsSigned() {
		lowest = -highest
	}
	n := number.Int()
	return dtype.Size() == 8 || n.Ge(graph.N(int(lowest))) && n.Le(graph.N(int(highest)))
}

// Largest gives the largest finite value of a real dtype, rounded to a float64.
func Largest(dtype dense.DType) float64 {
	switch {
	case dtype == dense.Bool:
		return 1
	case dtype == dense.Float16:
		return 65504
	case dtype == dense.BFloat16:
		return 0x1.fep127
	case dtype == dense.Float32:
		return math.MaxFloat32
	case dtype == dense.Float64:
		return math.MaxFloat64
	case dtype.IsSigned():
		return math.Ldexp(1, 8*dtype.Size()-1) - 1
	}
	return math.Ldexp(1, 8*dtype.Size()) - 1
}

// Lowest gives the lowest finite value of a real dtype.
func Lowest(dtype dense.DType) float64 {
	switch {
	case dtype.IsFloat():
		return -Largest(dtype)
	case dtype.IsSigned():
		return -Largest(dtype) - 1
	}
	return 0
}

// RefuseDType raises PyTorch's error for a dtype that an operator has no kernel for.
func RefuseDType(name string, dtype dense.DType) {
	diag.Raise(diag.NotImplemented, "%q not implemented for '%s'", name, dtype.ATenName())
}

// FloatType gives a floating or complex dtype itself, and the default dtype for any other.
func FloatType(b Builder, dtype dense.DType) dense.DType {
	if dtype.Category() < dense.Floating {
		return b.Defaults().DType
	}
	return dtype
}

// IsNumber reports whether the value stands for a Python number.
func (v Value) IsNumber() bool { return v.tensor != nil && v.tensor.Number != nil }

// Integers reads every element of an integer tensor, in row-major order. See Builder.Data.
func (v Value) Integers() []int {
	data := v.Data()
	integers := make([]int, 0, data.Len())
	for offset := range data.Offsets() {
		integers = append(integers, int(data.Int(offset)))
	}
	return integers
}
