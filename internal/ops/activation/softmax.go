package activation

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// belowPeak subtracts the maximum along dim, so that no exponential overflows.
func belowPeak(self ops.Value, dim int) ops.Value {
	x := self.WidenFloat("softmax")
	if x.Size(dim).Is(0) {
		return x
	}
	return x.Sub(x.Amax([]int{dim}, true))
}

func softmax(self ops.Value, dim int, dtype dense.DType) ops.Value {
	dtype = cmp.Or(dtype, self.DType())
	weights := belowPeak(self.Cast(dtype), dim).Exp()
	return weights.Mul(weights.Sum([]int{dim}, true).Reciprocal()).Cast(dtype).Contiguous()
}

func logSoftmax(self ops.Value, dim int, dtype dense.DType) ops.Value {
	dtype = cmp.Or(dtype, self.DType())
	x := belowPeak(self.Cast(dtype), dim)
	return x.Sub(x.Exp().Sum([]int{dim}, true).Log()).Cast(dtype).Contiguous()
}

func softmaxBackward(grad, output ops.Value, dim int, dtype dense.DType) ops.Value {
	grad, output = grad.Widen(), output.Widen()
	return output.Mul(grad.Sub(grad.Mul(output).Sum([]int{dim}, true))).Cast(dtype)
}

func logSoftmaxBackward(grad, output ops.Value, dim int, dtype dense.DType) ops.Value {
	grad = grad.Widen()
	return grad.Sub(output.Widen().Exp().Mul(grad.Sum([]int{dim}, true))).Cast(dtype)
}
