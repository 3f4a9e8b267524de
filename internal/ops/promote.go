package ops

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
)

// ResultType gives the dtype that operands promote to. Tensors with dimensions outrank those without, which
// outrank numbers: a lower rank counts only if its category is higher. None is skipped.
func ResultType(operands ...Value) dense.DType {
	var shaped, shapeless, numbers dense.DType
	for _, operand := range operands {
		switch {
		case !operand.Defined():
		case operand.tensor.Number != nil:
			numbers = PromoteTypes(numbers, NumberType(operand.builder, operand.DType().Category()))
		case operand.Rank() == 0:
			shapeless = PromoteTypes(shapeless, operand.DType())
		default:
			shaped = PromoteTypes(shaped, operand.DType())
		}
	}
	return outrank(shaped, outrank(shapeless, numbers))
}

// NumberType gives the dtype of a tensor made from a Python number of a category.
func NumberType(b Builder, category dense.Category) dense.DType {
	float := b.Defaults().DType
	return [...]dense.DType{dense.Bool, dense.Int64, float, float.ToComplex()}[category]
}

// PromoteTypes is dense.Promote, but raises where that has no answer.
func PromoteTypes(a, b dense.DType) dense.DType {
	promoted := dense.Promote(a, b)
	if promoted == dense.NoDType {
		diag.Raise(diag.Runtime, "Promotion for uint16, uint32, uint64 types is not supported, attempted to promote %s and %s",
			a.ATenName(), b.ATenName())
	}
	return promoted
}

func outrank(higher, lower dense.DType) dense.DType {
	switch {
	case higher == dense.NoDType:
		return lower
	case lower.Category() <= higher.Category():
		return higher
	case higher.IsFloat():
		return higher.ToComplex()
	}
	return lower
}
