package matrix

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// int8Product spells out the cast of other, which the back end leaves to the product's loads. It rounds once.
func int8Product(t *ops.Tracer, self, other, scales, bias ops.Value) ops.Value {
	dtype := self.DType()
	if !dtype.IsFloat() || other.DType() != dense.Int8 {
		diag.Raise(diag.Runtime, "a product with int8 weights takes floats and int8, but got %s and %s",
			dtype.ATenName(), other.DType().ATenName())
	}
	if self.Rank() == 1 {
		return t.Pack(int8Product(t, self.Unsqueeze(0), other, scales, bias).Squeeze(0), dtype)
	}
	if self.Rank() == 0 || other.Rank() != 2 {
		diag.Raise(diag.Runtime, "a product with int8 weights takes at least 1D and 2D, but got %dD and %dD",
			self.Rank(), other.Rank())
	}
	requireSameDepth(self, other)

	result := t.MatMul(self, t.Cast(other, dtype))
	if scales.Defined() {
		result = result.Mul(scales.Cast(result.DType()).Expand(result.Sizes()))
	}
	if bias.Defined() {
		result = result.Add(bias.Cast(result.DType()).Expand(result.Sizes()))
	}
	return t.Pack(result, dtype)
}

func weightInt8PackMm(self, mat2, scales ops.Value) ops.Value {
	requireRank(self, 2, "_weight_int8pack_mm: self")
	requireRank(mat2, 2, "_weight_int8pack_mm: mat2")
	if scales.Rank() != 1 || !scales.Size(0).Eq(mat2.Size(0)) {
		diag.Raise(diag.Runtime, "_weight_int8pack_mm: scales must be a vector of size %d, but has shape %s",
			mat2.Size(0).Hint(), scales.Shape())
	}
	return self.Int8Product(mat2.T(), scales)
}

func timesScales(v, scales ops.Value) ops.Value {
	if !scales.Defined() {
		return v
	}
	return v.Mul(scales)
}

// scalesTangent is the part of an int8 product's tangent that comes from its scales, if it has any.
func scalesTangent(self, other, tangent ops.Value) any {
	if !tangent.Defined() {
		return 0
	}
	return self.Int8Product(other, tangent)
}
