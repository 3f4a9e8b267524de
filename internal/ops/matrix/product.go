// Package matrix holds the products of vectors, matrices and tensors.
package matrix

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// product keeps the batch dimensions, and adds the bias as a step of its own: the back end merges both.
func product(t *ops.Tracer, self, other, bias ops.Value) ops.Value {
	dtype := self.DType()
	requireSameDType("mat1 and mat2", self, other)
	if dtype == dense.Bool {
		ops.RefuseDType("addmm", dtype)
	}
	requireSameDepth(self, other)

	result := t.MatMul(self, other)
	if bias.Defined() {
		requireSameDType("self and mat2", bias, other)
		result = result.Add(bias.Widen().Expand(result.Sizes()))
	}
	return t.Pack(result, dtype)
}

func requireSameDepth(self, other ops.Value) {
	if !self.Size(-1).Eq(other.Size(-2)) {
		rows := graph.ProductOf(self.Sizes()[:self.Rank()-1])
		diag.Raise(diag.Runtime, "mat1 and mat2 shapes cannot be multiplied (%dx%d and %dx%d)",
			rows.Hint(), self.Size(-1).Hint(), other.Size(-2).Hint(), other.Size(-1).Hint())
	}
}

func requireSameDType(names string, a, b ops.Value) {
	if a.DType() != b.DType() {
		diag.Raise(diag.Runtime, "%s must have the same dtype, but got %s and %s",
			names, a.DType().ATenName(), b.DType().ATenName())
	}
}

func requireRank(v ops.Value, rank int, name string) {
	if v.Rank() != rank {
		kind := [...]string{1: "vector", 2: "matrix", 3: "3D tensor"}[rank]
		diag.Raise(diag.Runtime, "%s must be a %s, got %d-D tensor", name, kind, v.Rank())
	}
}

func transposed(v ops.Value) ops.Value { return v.Transpose(-2, -1) }

func mm(self, mat2 ops.Value) ops.Value  { return mmPlus(self, mat2, ops.Value{}) }
func bmm(self, mat2 ops.Value) ops.Value { return bmmPlus(self, mat2, ops.Value{}) }
func mv(self, vec ops.Value) ops.Value   { return mvPlus(self, vec, ops.Value{}) }

func mmPlus(self, mat2, bias ops.Value) ops.Value {
	requireRank(self, 2, "self")
	requireRank(mat2, 2, "mat2")
	return self.MatrixProduct(mat2, bias)
}

func bmmPlus(self, mat2, bias ops.Value) ops.Value {
	checkBatches(self, mat2)
	return self.MatrixProduct(mat2, bias)
}

func checkBatches(self, mat2 ops.Value) {
	requireRank(self, 3, "batch1")
	requireRank(mat2, 3, "batch2")
	if !self.Size(0).Eq(mat2.Size(0)) || !self.Size(2).Eq(mat2.Size(1)) {
		diag.Raise(diag.Runtime,
			"Expected size for first two dimensions of batch2 tensor to be: [%d, %d] but got: [%d, %d].",
			self.Size(0).Hint(), self.Size(2).Hint(), mat2.Size(0).Hint(), mat2.Size(1).Hint())
	}
}

func summedBmmPlus(batch1, batch2, bias ops.Value) ops.Value {
	checkBatches(batch1, batch2)
	return batch1.Transpose(0, 1).Flatten(1).MatrixProduct(batch2.Flatten(0, 1), bias)
}

func mvPlus(self, vec, bias ops.Value) ops.Value {
	requireRank(self, 2, "mat")
	requireRank(vec, 1, "vec")
	if bias.Defined() {
		bias = bias.Unsqueeze(-1)
	}
	return self.MatrixProduct(vec.Unsqueeze(1), bias).Squeeze(1)
}

func dot(self, other ops.Value) ops.Value {
	if self.Rank() != 1 || other.Rank() != 1 {
		diag.Raise(diag.Runtime, "1D tensors expected, but got %dD and %dD tensors", self.Rank(), other.Rank())
	}
	requireSameDType("dot: both vectors", self, other)
	if !self.Size(0).Eq(other.Size(0)) {
		diag.Raise(diag.Runtime, "inconsistent tensor size, expected tensor %s and src %s to have the same number of "+
			"elements", self.Shape(), other.Shape())
	}
	if self.DType() == dense.Bool {
		ops.RefuseDType("dot", dense.Bool)
	}
	return self.Widen().Mul(other.Widen()).Sum(nil, false, self.DType().Wide()).Cast(self.DType())
}

func vdot(self, other ops.Value) ops.Value { return dot(self.Conj(), other) }

func matmul(self, other ops.Value) ops.Value {
	switch left, right := self.Rank(), other.Rank(); {
	case left == 0 || right == 0:
		diag.Raise(diag.Runtime,
			"both arguments to matmul need to be at least 1D, but they are %dD and %dD", left, right)
	case left == 1 && right == 1:
		return dot(self, other)
	case left == 1:
		return self.Unsqueeze(0).MatrixProduct(other).Squeeze(-2)
	case right == 1:
		return self.MatrixProduct(other.Unsqueeze(1)).Squeeze(-1)
	case left == 2 && right == 2:
		return self.Mm(other)
	}
	return self.MatrixProduct(other)
}

func outer(self, vec2 ops.Value) ops.Value {
	requireRank(self, 1, "outer: self")
	requireRank(vec2, 1, "outer: vec2")
	return self.Unsqueeze(1).Mul(vec2)
}

// accumulating makes the form of a product that gives beta*self + alpha*product.
func accumulating(multiply func(a, b, bias ops.Value) ops.Value) func(_, _, _ ops.Value, _, _ graph.Scalar) ops.Value {
	return func(self, a, b ops.Value, beta, alpha graph.Scalar) ops.Value {
		if beta.Is(1) && alpha.Is(1) {
			return multiply(a, b, self)
		}
		requireSameDType("self and mat2", self, b)
		return accumulate(self, multiply(a, b, ops.Value{}), beta, alpha)
	}
}

func addr(self, vec1, vec2 ops.Value, beta, alpha graph.Scalar) ops.Value {
	dtype := ops.PromoteTypes(self.DType(), ops.ResultType(vec1, vec2))
	return accumulate(self.Cast(dtype), outer(vec1, vec2).Cast(dtype), beta, alpha)
}

func accumulate(self, product ops.Value, beta, alpha graph.Scalar) ops.Value {
	self, sum := self.Expand(product.Sizes()), scaled(product.Widen(), alpha)
	// With a beta of zero, self is not read, so its NaNs do not spread.
	if beta.Complex() != 0 {
		sum = sum.Add(scaled(self.Widen(), beta))
	}
	return sum.Cast(product.DType()).Contiguous()
}

// scaled multiplies by a number, which is first converted to the tensor's category.
func scaled(v ops.Value, factor graph.Scalar) ops.Value {
	switch {
	case factor.Is(1):
		return v
	case factor.Category() > v.DType().Category():
		return v.Mul(ops.Number(v.Builder(), factor).Cast(v.DType()))
	}
	return v.Mul(factor)
}

// gradientAs gives a product that is the gradient of an operand with the given layout, and lies as that does.
func gradientAs(operand graph.Layout, a, b ops.Value) ops.Value {
	// The sum over the batch of a shared matrix is part of one longer product.
	if operand.Rank() == 2 && a.Rank() > 2 {
		a, b = transposed(a).Flatten(0, -2).T(), b.Flatten(0, -2)
	}
	if strides := operand.Strides[operand.Rank()-2:]; strides[0].Hint() == 1 && strides[1].Hint() > 1 {
		return transposed(transposed(b).MatrixProduct(transposed(a)))
	}
	return a.MatrixProduct(b)
}
