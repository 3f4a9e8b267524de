package view

import (
	"fmt"
	"math/cmplx"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// viewDType reads the same bytes as another dtype. The last dimension absorbs a change in the size of an element.
func viewDType(self ops.Value, dtype dense.DType) ops.Value {
	l := self.Layout()
	l.DType = dtype
	if dtype.Size() == self.DType().Size() {
		return self.WithLayout(l)
	}

	purpose := fmt.Sprintf("to view %s as %s (different element sizes)", self.DType().ATenName(), dtype.ATenName())
	last := l.Rank() - 1
	if last < 0 {
		diag.Raise(diag.Runtime, "self.dim() cannot be 0 %s", purpose)
	}
	if !l.Strides[last].Is(1) {
		diag.Raise(diag.Runtime, "self.stride(-1) must be 1 %s, but got %d", purpose, l.Strides[last].Hint())
	}
	convert := func(count graph.Int) graph.Int {
		bytes, width := count.Mul(graph.N(self.DType().Size())), graph.N(dtype.Size())
		if !bytes.Mod(width).Is(0) {
			diag.Raise(diag.Runtime, "self.size(-1), the other strides and the storage offset must be divisible by %d "+
				"%s, but got %d", dtype.Size()/self.DType().Size(), purpose, count.Hint())
		}
		return bytes.Div(width)
	}
	l.Sizes, l.Offset = ops.WithSize(l.Sizes, last, convert(l.Sizes[last])), convert(l.Offset)
	l.Strides = append(ops.Map(l.Strides[:last], convert), graph.N(1))
	return self.WithLayout(l)
}

func viewAsReal(self ops.Value) ops.Value {
	if !self.DType().IsComplex() {
		diag.Raise(diag.Runtime, "view_as_real is only supported for complex tensors")
	}
	return viewDType(unsqueeze(self, -1), self.DType().Part())
}

func viewAsComplex(self ops.Value) ops.Value {
	if self.DType().ToComplex().Part() != self.DType() {
		diag.Raise(diag.Runtime, "view_as_complex is only supported for half, float and double tensors, "+
			"but got a tensor of scalar type: %s", self.DType().ATenName())
	}
	if !self.Size(-1).Is(2) {
		diag.Raise(diag.Runtime, "Tensor must have a last dimension of size 2")
	}
	return squeeze(viewDType(self, self.DType().ToComplex()), []int{-1})
}

func realPart(self ops.Value) ops.Value {
	if !self.DType().IsComplex() {
		return self
	}
	return self.ViewAsReal().Select(-1, 0)
}

func imaginaryPart(self ops.Value) ops.Value {
	if !self.DType().IsComplex() {
		diag.Raise(diag.Runtime, "imag is not implemented for tensors with non-complex dtypes.")
	}
	return self.ViewAsReal().Select(-1, 1)
}

// conjugate copies a complex tensor, where PyTorch marks a view.
func conjugate(self ops.Value) ops.Value {
	if !self.DType().IsComplex() {
		return self
	}
	if number, ok := self.AsNumber(); ok {
		return ops.Number(self.Builder(), cmplx.Conj(number.Complex()))
	}
	return fromParts(self.Real(), self.Imag().Neg())
}

func fromParts(re, im ops.Value) ops.Value {
	if re.DType() != im.DType() {
		diag.Raise(diag.Runtime, "Expected object of scalar type %s but got scalar type %s for second argument",
			re.DType().ATenName(), im.DType().ATenName())
	}
	b := re.Builder()
	return ops.Stack(b, ops.BroadcastTensors(b, []ops.Value{re, im}), -1).ViewAsComplex()
}

func polar(length, angle ops.Value) ops.Value {
	dtype, wide := ops.ResultType(length, angle), angle.Widen()
	return fromParts(length.Mul(wide.Cos()).Cast(dtype), length.Mul(wide.Sin()).Cast(dtype))
}
