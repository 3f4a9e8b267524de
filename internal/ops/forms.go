package ops

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// applyInPlace computes the functional result and stores it. The back end removes the copy.
func applyInPlace(b Builder, op *Op, args []any) []any {
	self := ValueArg(b, args[0])
	result := ValueArg(b, b.Call(op.Functional, args)[0])
	if op.ChangesLayout() {
		self.tensor.Layout = result.Layout()
	} else {
		Overwrite(self, result)
	}
	return []any{self.tensor}
}

// Overwrite stores the result of an in-place operator in its first argument.
func Overwrite(self, result Value) {
	checkCast(result, self)
	if !graph.Equal(self.Sizes(), result.Sizes()) {
		diag.Raise(diag.Runtime, "output with shape %s doesn't match the broadcast shape %s", self.Shape(), result.Shape())
	}
	if result.tensor != self.tensor {
		self.CopyInPlace(result)
	}
}

// Into stores a result in the tensor given as out=, which gets new storage if its shape differs.
func Into(out, result Value) {
	checkCast(result, out)
	if graph.Equal(out.Sizes(), result.Sizes()) {
		out.CopyInPlace(result)
		return
	}
	resized := result.ToCopy(out.DType()).tensor
	out.tensor.Layout, out.tensor.Storage = resized.Layout, resized.Storage
}

func checkCast(result, destination Value) {
	if !dense.CanCast(result.DType(), destination.DType()) {
		diag.Raise(diag.Runtime, "result type %s can't be cast to the desired output type %s",
			result.DType().ATenName(), destination.DType().ATenName())
	}
}
