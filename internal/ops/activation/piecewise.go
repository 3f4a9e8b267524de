// Package activation holds the nonlinearities of neural networks.
package activation

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func relu(self ops.Value) ops.Value {
	if self.DType() == dense.Bool {
		ops.RefuseDType("relu", dense.Bool)
	}
	return self.ClampMin(0)
}

// like converts a setting to the category of a tensor, so that integers stay integers.
func like(v ops.Value, setting graph.Scalar) graph.Scalar {
	if v.DType() == dense.Bool {
		ops.RefuseDType("activation", dense.Bool)
	}
	if v.DType().IsInteger() {
		return graph.IntScalar(setting.Int())
	}
	return setting
}

func threshold(self ops.Value, limit, value graph.Scalar) ops.Value {
	return self.Le(like(self, limit)).Where(like(self, value), self)
}

func thresholdBackward(grad, self ops.Value, limit graph.Scalar) ops.Value {
	return self.Le(limit).Where(0, grad)
}

func hardtanh(self ops.Value, low, high graph.Scalar) ops.Value {
	if !self.DType().IsSigned() && min(low.Float(), high.Float()) < 0 {
		diag.Raise(diag.Runtime, "cannot do hardtanh on an unsigned type with negative limits")
	}
	return self.Clamp(like(self, low), like(self, high))
}

func hardtanhBackward(grad, self ops.Value, low, high graph.Scalar) ops.Value {
	return self.Le(low).LogicalOr(self.Ge(high)).Where(0, grad)
}

func relu6(self ops.Value) ops.Value { return self.Hardtanh(0, 6) }

func leakyRelu(self ops.Value, slope graph.Scalar) ops.Value {
	x := self.WidenFloat("leaky_relu")
	return x.Gt(0).Where(x, x.Mul(slope)).Cast(self.DType())
}

func leakyReluBackward(grad, self ops.Value, slope graph.Scalar) ops.Value {
	return self.Gt(0).Where(grad, grad.Mul(slope))
}

func prelu(self, weight ops.Value) ops.Value {
	channels := graph.N(1)
	if self.Rank() > 1 {
		channels = self.Size(1)
	}
	switch {
	case !self.DType().IsFloat():
		ops.RefuseDType("prelu", self.DType())
	case self.DType() != weight.DType():
		diag.Raise(diag.Runtime, "prelu: Type promoting not supported. Got %s and %s",
			self.DType().ATenName(), weight.DType().ATenName())
	case weight.Rank() > 1:
		diag.Raise(diag.Runtime,
			"prelu: Expected `weight` to be a scalar or 1D tensor, but got: ndim = %d", weight.Rank())
	case weight.Numel().Is(1):
		weight = weight.Squeeze()
	case !weight.Numel().Eq(channels):
		diag.Raise(diag.Runtime, "Mismatch of parameter numbers and input channel size. Found parameter numbers = %d "+
			"and channel size = %d.", weight.Numel().Hint(), channels.Hint())
	default:
		weight = weight.PerChannel(self.Rank())
	}
	return self.Gt(0).Where(self, self.Mul(weight))
}

func hardsigmoid(self ops.Value) ops.Value {
	return self.WidenFloat("hardsigmoid").Add(3).Clamp(0, 6).Div(6).Cast(self.DType())
}

func hardswish(self ops.Value) ops.Value {
	x := self.WidenFloat("hardswish")
	return x.Mul(x.Add(3).Clamp(0, 6)).Div(6).Cast(self.DType())
}

func hardswishBackward(grad, self ops.Value) ops.Value {
	x := self.Widen()
	ramp := grad.Widen().Mul(x.Div(3).Add(0.5)).Cast(grad.DType())
	return x.Le(-3).Where(0, x.Lt(3).Where(ramp, grad))
}

func hardshrink(self ops.Value, lambda graph.Scalar) ops.Value {
	return self.WidenFloat("hardshrink").Abs().Le(lambda).Where(0, self)
}

func softshrink(self ops.Value, lambda graph.Scalar) ops.Value {
	x := self.WidenFloat("softshrink")
	if limit := ops.Largest(self.DType()); !(lambda.Float() >= 0 && lambda.Float() <= limit) {
		diag.Raise(diag.Runtime, "lambda must be in range [0, %g] for input dtype %s, but found %v",
			limit, self.DType().ATenName(), lambda)
	}
	return x.Abs().Le(lambda).Where(0, x.Gt(0).Where(x.Sub(lambda), x.Add(lambda))).Cast(self.DType())
}
