package pointwise

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func add(t *ops.Tracer, self, other ops.Value, alpha graph.Scalar) ops.Value {
	return promoteAny(t, self, other).addScaled(graph.Add, self, other, alpha)
}

func sub(t *ops.Tracer, self, other ops.Value, alpha graph.Scalar) ops.Value {
	switch first, second := self.DType() == dense.Bool, other.DType() == dense.Bool; {
	case first && second:
		diag.Raise(diag.Runtime, "Subtraction, the `-` operator, with two bool tensors is not supported. "+
			"Use the `^` or `logical_xor()` operator instead.")
	case first || second:
		diag.Raise(diag.Runtime, "Subtraction, the `-` operator, with a bool tensor is not supported. "+
			"If you are trying to invert a mask, use the `~` or `logical_not()` operator instead.")
	}
	return promoteAny(t, self, other).addScaled(graph.Sub, self, other, alpha)
}

func rsub(self, other ops.Value, alpha graph.Scalar) ops.Value {
	requireTensor("rsub", self)
	return other.Sub(self, alpha)
}

func (f frame) addScaled(op graph.Op, self, other ops.Value, alpha graph.Scalar) ops.Value {
	switch {
	case alpha.Category() == dense.Boolean && f.dtype != dense.Bool:
		diag.Raise(diag.Runtime, "Boolean alpha only supported for Boolean results.")
	case alpha.Category() > max(f.dtype.Category(), dense.Integral):
		diag.Raise(diag.Runtime, "For integral input tensors, argument alpha must not be a floating point number.")
	}
	return f.store(f.Pointwise(op, f.load(self), f.scale(f.load(other), alpha, f.load)))
}

func (f frame) scale(v ops.Value, factor graph.Scalar, load func(ops.Value) ops.Value) ops.Value {
	if factor.Is(1) {
		return v
	}
	ops.CheckFits(factor, f.dtype.Wide())
	return f.Pointwise(graph.Mul, v, load(ops.Number(f.Tracer, factor)))
}

func mul(t *ops.Tracer, self, other ops.Value) ops.Value {
	f := promoteAny(t, self, other)
	return f.store(t.Pointwise(graph.Mul, f.load(self), f.loadFactor(other)))
}

func addcmul(t *ops.Tracer, self, first, second ops.Value, value graph.Scalar) ops.Value {
	f := promote(t, self, first, second).refuse("addcmul_cpu_out", dense.Boolean)
	return f.store(f.load(self).Add(f.scale(f.load(first), value, f.loadFactor).Mul(f.load(second))))
}

func addcdiv(t *ops.Tracer, self, first, second ops.Value, value graph.Scalar) ops.Value {
	if !first.DType().IsFloat() && !second.DType().IsFloat() {
		diag.Raise(diag.Runtime, "Integer division with addcdiv is no longer supported")
	}
	f := promote(t, self, first, second)
	return f.store(f.load(self).Add(f.scale(f.load(first), value, f.loadFactor).Div(f.load(second))))
}

// lerp starts from the nearer end, so that weights of 0 and 1 give the ends exactly.
func lerp(t *ops.Tracer, self, end, weight ops.Value) ops.Value {
	requireTensor("lerp", self)
	requireTensor("lerp", end)
	requireDType("end", end, self.DType())
	if weight.Rank() > 0 {
		requireDType("weight", weight, self.DType())
	}
	f := promote(t, self, end, weight).refuse("lerp_kernel", dense.Boolean, dense.Integral)
	from, to, part := f.load(self), f.load(end), f.loadFactor(weight)
	nearStart := part.Abs().Lt(0.5)
	return f.store(nearStart.Where(from, to).Add(nearStart.Where(part, part.Sub(1)).Mul(to.Sub(from))))
}

func requireDType(name string, v ops.Value, dtype dense.DType) {
	if v.DType() != dtype {
		diag.Raise(diag.Runtime, "expected dtype %v for `%s` but got dtype %v", dtype, name, v.DType())
	}
}

func neg(t *ops.Tracer, self ops.Value) ops.Value {
	if self.DType() == dense.Bool {
		diag.Raise(diag.Runtime, "Negation, the `-` operator, on a bool tensor is not supported. "+
			"If you are trying to invert a mask, use the `~` or `logical_not()` operator instead.")
	}
	f := promoteAny(t, self)
	return f.store(t.Pointwise(graph.Neg, f.load(self)))
}

func positive(self ops.Value) ops.Value {
	if self.DType() == dense.Bool {
		diag.Raise(diag.Runtime, "The `+` operator, on a bool tensor is not supported.")
	}
	return self
}

func abs(t *ops.Tracer, self ops.Value) ops.Value {
	f := promote(t, self).refuse("abs_cpu", dense.Boolean)
	if !f.dtype.IsSigned() {
		return f.store(self)
	}
	return f.store(t.Pointwise(graph.Abs, f.load(self)))
}

func sign(t *ops.Tracer, self ops.Value) ops.Value {
	f := promote(t, self)
	x := f.load(self)
	return f.store(t.Cast(x.Gt(0), x.DType()).Sub(t.Cast(x.Lt(0), x.DType())))
}

func copysign(t *ops.Tracer, self, other ops.Value) ops.Value {
	requireTensor("copysign", self)
	f := promoteToFloat(t, self, other)
	return f.store(t.Pointwise(graph.CopySign, f.load(self), f.load(other)))
}
