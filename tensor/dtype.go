package tensor

import (
	"reflect"
	"strconv"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
)

// DType is the type of a tensor's elements, under PyTorch's name for it.
type DType string

// The element types. Float16 and BFloat16 have no Go type: make them with [Tensor.To], and read them as float32.
const (
	Bool       DType = "bool"
	Int8       DType = "int8"
	Int16      DType = "int16"
	Int32      DType = "int32"
	Int64      DType = "int64"
	Uint8      DType = "uint8"
	Uint16     DType = "uint16"
	Uint32     DType = "uint32"
	Uint64     DType = "uint64"
	Float16    DType = "float16"
	BFloat16   DType = "bfloat16"
	Float32    DType = "float32"
	Float64    DType = "float64"
	Complex64  DType = "complex64"
	Complex128 DType = "complex128"
)

// Element is a Go type that a tensor can hold. An int is an [Int64] on 64-bit machines.
type Element interface {
	~bool | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~complex64 | ~complex128
}

func (d DType) dense() dense.DType {
	for dtype := dense.Bool; dtype <= dense.Complex128; dtype++ {
		if dtype.String() == string(d) {
			return dtype
		}
	}
	diag.Raise(diag.Value, "%q is not a dtype", d)
	return dense.NoDType
}

func dtypeOf[T Element]() dense.DType {
	kind := reflect.TypeFor[T]().Kind()
	if kind == reflect.Int {
		return DType("int" + strconv.Itoa(strconv.IntSize)).dense()
	}
	return DType(kind.String()).dense()
}
