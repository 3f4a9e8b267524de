package activation

import (
	"math"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

const (
	seluAlpha = 1.6732632423543772848170429916717
	seluScale = 1.0507009873554804934193349852946

	// The tanh approximation of GELU is x * sigmoid(x * (geluLinear + geluCubic*x*x)).
	geluLinear = 2 * math.Sqrt2 / math.SqrtPi
	geluCubic  = 0.044715 * geluLinear
)

func elu(self ops.Value, alpha, scale, inputScale graph.Scalar) ops.Value {
	x := self.WidenFloat("elu")
	return x.Gt(0).Where(x, x.Mul(inputScale).Expm1().Mul(alpha)).Mul(scale).Cast(self.DType())
}

func eluSlope(self ops.Value, alpha, scale, inputScale graph.Scalar) ops.Value {
	x := self.Widen()
	return x.Gt(0).Where(1, x.ClampMax(0).Mul(inputScale).Exp().Mul(alpha).Mul(inputScale)).Mul(scale)
}

func celu(self ops.Value, alpha graph.Scalar) ops.Value {
	if alpha.Float() == 0 {
		diag.Raise(diag.Runtime, "ZeroDivisionError: alpha cannot be 0 for CELU")
	}
	return self.Elu(alpha, 1, 1/alpha.Float())
}

func selu(self ops.Value) ops.Value { return self.Elu(seluAlpha, seluScale) }

// geluGate gives the share of x that passes.
func geluGate(x ops.Value, approximate string) ops.Value {
	if approximate == "tanh" {
		return x.Mul(x.Square().Mul(geluCubic).Add(geluLinear)).Sigmoid()
	}
	if approximate != "none" {
		diag.Raise(diag.Runtime, "approximate argument must be either none or tanh.")
	}
	return x.Mul(1 / math.Sqrt2).Erf().Add(1).Mul(0.5)
}

func gelu(self ops.Value, approximate string) ops.Value {
	x := self.WidenFloat("gelu")
	return x.Mul(geluGate(x, approximate)).Cast(self.DType())
}

func geluBackward(grad, self ops.Value, approximate string) ops.Value {
	x := self.Widen()
	gate := geluGate(x, approximate)
	var gateSlope ops.Value
	if approximate == "tanh" {
		gateSlope = gate.Mul(gate.Rsub(1)).Mul(x.Square().Mul(3 * geluCubic).Add(geluLinear))
	} else {
		gateSlope = x.Square().Mul(-0.5).Exp().Mul(1 / (math.Sqrt2 * math.SqrtPi))
	}
	return grad.Widen().Mul(gate.Add(x.Mul(gateSlope))).Cast(grad.DType())
}

func silu(self ops.Value) ops.Value {
	x := self.WidenFloat("silu")
	return x.Mul(x.Sigmoid()).Cast(self.DType())
}

func siluBackward(grad, self ops.Value) ops.Value {
	x := self.Widen()
	gate := x.Sigmoid()
	return grad.Widen().Mul(gate).Mul(x.Mul(gate.Rsub(1)).Add(1)).Cast(grad.DType())
}

func mish(self ops.Value) ops.Value {
	x := self.WidenFloat("mish")
	return x.Mul(x.Softplus().Tanh()).Cast(self.DType())
}

func mishSlope(self ops.Value) ops.Value {
	x := self.Widen()
	gate := x.Softplus().Tanh()
	return gate.Add(x.Mul(x.Sigmoid()).Mul(gate.Square().Rsub(1)))
}

func softplus(self ops.Value, beta, limit graph.Scalar) ops.Value {
	x := self.WidenFloat("softplus")
	steep := x.Mul(beta)
	return steep.Gt(limit).Where(x, steep.Exp().Log1p().Div(beta)).Cast(self.DType())
}

func softplusSlope(self ops.Value, beta, limit graph.Scalar) ops.Value {
	steep := self.Widen().Mul(beta)
	return steep.Gt(limit).Where(1, steep.Sigmoid())
}

func logSigmoid(self ops.Value) ops.Value {
	x := self.WidenFloat("log_sigmoid")
	return x.ClampMax(0).Sub(x.Abs().Neg().Exp().Log1p()).Cast(self.DType()).Contiguous()
}

func glu(self ops.Value, dim int) ops.Value {
	if self.Rank() == 0 {
		diag.Raise(diag.Runtime, "glu does not support 0-dimensional tensors")
	}
	half := self.Size(dim).Div(graph.N(2))
	if !half.Add(half).Eq(self.Size(dim)) {
		diag.Raise(diag.Runtime, "Halving dimension must be even, but dimension %d is size %d",
			ops.WrapDim(dim, self.Rank()), self.Size(dim).Hint())
	}
	x := self.WidenFloat("glu")
	return x.Narrow(dim, 0, half).Mul(x.Narrow(dim, half, half).Sigmoid()).Cast(self.DType())
}
