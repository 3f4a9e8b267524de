package pointwise

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func pow(t *ops.Tracer, self, exponent ops.Value) ops.Value {
	requireTensor("pow", self, exponent)
	f := promote(t, self, exponent)
	base := f.load(self)
	if number, ok := exponent.AsNumber(); ok {
		if !f.dtype.IsFloat() && number.Int().Lt(graph.N(0)) {
			diag.Raise(diag.Runtime, "Integers to negative integer powers are not allowed.")
		}
		if power, ok := simplePower(t, base, number); ok {
			return f.store(power)
		}
	}
	if f.dtype.IsFloat() {
		return f.store(t.Pointwise(graph.Pow, base, f.load(exponent)))
	}
	f.refuse("pow", dense.Boolean)
	return f.store(mapPairs(t, "pow", dense.Int64, base, f.load(exponent), integerPower))
}

// simplePower computes the powers that eager PyTorch has its own formulas for.
func simplePower(t *ops.Tracer, x ops.Value, exponent graph.Scalar) (ops.Value, bool) {
	switch {
	case exponent.Is(0):
		return t.Const(ops.PreserveFormat.Like(x.Layout(), x.DType()), 1), true
	case exponent.Is(1):
		return x, true
	case exponent.Is(2):
		return x.Mul(x), true
	case exponent.Is(3):
		return x.Mul(x).Mul(x), true
	case exponent.Is(0.5):
		return x.Sqrt(), true
	case exponent.Is(-0.5):
		return x.Rsqrt(), true
	case exponent.Is(-1):
		return x.Reciprocal(), true
	case exponent.Is(-2):
		return x.Mul(x).Reciprocal(), true
	}
	return x, false
}

func integerPower(base, exponent int64) int64 {
	if exponent < 0 {
		if base != 1 && base != -1 {
			return 0
		}
		exponent &= 1
	}
	power := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			power *= base
		}
		base *= base
	}
	return power
}

func square(self ops.Value) ops.Value { return self.Pow(2) }

func floatPower(self, exponent ops.Value) ops.Value {
	requireTensor("float_power", self, exponent)
	if !exponent.IsNumber() {
		exponent = exponent.Cast(dense.Float64)
	}
	return self.Cast(dense.Float64).Pow(exponent)
}

func ldexp(self, other ops.Value) ops.Value {
	dtype := ops.FloatType(self.Builder(), ops.ResultType(self, other))
	return self.Mul(other.Cast(dtype.Wide()).Exp2()).Cast(dtype)
}
