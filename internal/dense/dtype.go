// Package dense holds tensor memory: element types, storage, strided views, the allocator and random streams.
package dense

// DType is the type of a tensor's elements. The zero value stands for "not given".
type DType uint8

// The element types.
const (
	NoDType DType = iota
	Bool
	Uint8
	Int8
	Int16
	Int32
	Int64
	Uint16
	Uint32
	Uint64
	Float16
	BFloat16
	Float32
	Float64
	Complex32
	Complex64
	Complex128
)

// Category orders the families of element types for promotion.
type Category uint8

// The categories, lowest first.
const (
	Boolean Category = iota
	Integral
	Floating
	Complex
)

var dtypes = [...]struct {
	name     string
	atenName string
	size     int
	category Category
	signed   bool
}{
	NoDType:    {"undefined", "Undefined", 0, Boolean, false},
	Bool:       {"bool", "Bool", 1, Boolean, false},
	Uint8:      {"uint8", "Byte", 1, Integral, false},
	Int8:       {"int8", "Char", 1, Integral, true},
	Int16:      {"int16", "Short", 2, Integral, true},
	Int32:      {"int32", "Int", 4, Integral, true},
	Int64:      {"int64", "Long", 8, Integral, true},
	Uint16:     {"uint16", "UInt16", 2, Integral, false},
	Uint32:     {"uint32", "UInt32", 4, Integral, false},
	Uint64:     {"uint64", "UInt64", 8, Integral, false},
	Float16:    {"float16", "Half", 2, Floating, true},
	BFloat16:   {"bfloat16", "BFloat16", 2, Floating, true},
	Float32:    {"float32", "Float", 4, Floating, true},
	Float64:    {"float64", "Double", 8, Floating, true},
	Complex32:  {"complex32", "ComplexHalf", 4, Complex, true},
	Complex64:  {"complex64", "ComplexFloat", 8, Complex, true},
	Complex128: {"complex128", "ComplexDouble", 16, Complex, true},
}

// DTypes lists every element type.
func DTypes() []DType {
	all := make([]DType, 0, len(dtypes))
	for d := Bool; int(d) < len(dtypes); d++ {
		all = append(all, d)
	}
	return all
}

// String gives the name that follows "torch.".
func (d DType) String() string { return dtypes[d].name }

// ATenName gives the name that PyTorch's error messages use, such as "Long".
func (d DType) ATenName() string { return dtypes[d].atenName }

// Size gives the bytes of one element.
func (d DType) Size() int { return dtypes[d].size }

// Category gives the type's family.
func (d DType) Category() Category { return dtypes[d].category }

// IsSigned reports whether the type holds negative numbers.
func (d DType) IsSigned() bool { return dtypes[d].signed }

// IsInteger is false for Bool.
func (d DType) IsInteger() bool { return d.Category() == Integral }

// IsFloat is false for the complex types.
func (d DType) IsFloat() bool { return d.Category() == Floating }

// IsComplex reports whether an element is a pair of floats.
func (d DType) IsComplex() bool { return d.Category() == Complex }

// Wide gives the type that arithmetic is done in, which has float32 in place of 16-bit floats.
func (d DType) Wide() DType {
	switch d {
	case Float16, BFloat16:
		return Float32
	case Complex32:
		return Complex64
	default:
		return d
	}
}

// Part gives the type of each half of a complex number, and any other type as it is.
func (d DType) Part() DType {
	if d.IsComplex() {
		return [...]DType{Float16, Float32, Float64}[d-Complex32]
	}
	return d
}

// ToComplex gives the complex type that goes with a type.
func (d DType) ToComplex() DType {
	switch d.Part() {
	case Float16:
		return Complex32
	case Float64:
		return Complex128
	default:
		return Complex64
	}
}

// CanCast reports whether a result of one type may be stored in a tensor of another.
func CanCast(from, to DType) bool { return from.Category() <= to.Category() }

// Promote gives the smallest type that holds both, or NoDType where PyTorch defines none.
func Promote(a, b DType) DType {
	a, b = min(a, b), max(a, b)
	switch {
	case a == b || a == NoDType:
		return b
	case b >= Uint16 && b <= Uint64:
		return NoDType
	case a == Uint8 && b == Int8:
		return Int16
	case a == Float16 && b == BFloat16:
		return Float32
	case a.IsFloat() && b.IsComplex():
		return max(a.ToComplex(), b)
	}
	return b
}
