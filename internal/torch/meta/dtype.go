package meta

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/python/object"
)

var dtypeType = constantType[dense.DType]("torch.dtype")

var dtypes = func() []object.Value {
	all := []object.Value{dense.NoDType: object.None}
	for _, dtype := range dense.DTypes() {
		all = append(all, &constant[dense.DType]{dtypeType, dtype.String(), dtype})
	}
	return all
}()

var dtypeAliases = map[string]dense.DType{
	"short": dense.Int16, "int": dense.Int32, "long": dense.Int64,
	"half": dense.Float16, "float": dense.Float32, "double": dense.Float64,
	"chalf": dense.Complex32, "cfloat": dense.Complex64, "cdouble": dense.Complex128,
}

// numberDTypes are what Python's own types mean where a dtype is wanted.
var numberDTypes = map[*object.Type]dense.DType{
	object.BoolType: dense.Bool, object.IntType: dense.Int64,
	object.FloatType: dense.Float64, object.ComplexType: dense.Complex128,
}

// DType gives the torch.dtype.
func DType(dtype dense.DType) object.Value { return dtypes[dtype] }

// AsDType reads a torch.dtype, or one of bool, int, float and complex.
func AsDType(v object.Value) (dense.DType, bool) {
	switch v := v.(type) {
	case *constant[dense.DType]:
		return v.value, true
	case *object.Type:
		dtype, ok := numberDTypes[v]
		return dtype, ok
	}
	return dense.NoDType, false
}

func init() {
	type self = *constant[dense.DType]
	dtypeType.Define(object.Pure(object.Members{
		"is_floating_point": object.Computed(func(d self) object.Bool { return object.Bool(d.value.IsFloat()) }),
		"is_complex":        object.Computed(func(d self) object.Bool { return object.Bool(d.value.IsComplex()) }),
		"is_signed":         object.Computed(func(d self) object.Bool { return object.Bool(d.value.IsSigned()) }),
		"itemsize":          object.Computed(func(d self) object.Int { return object.Int(d.value.Size()) }),
		"to_real":           object.Query(func(d self) object.Value { return DType(d.value.Part()) }),
		"to_complex":        object.Query(func(d self) object.Value { return DType(d.value.ToComplex()) }),
	}))
}
