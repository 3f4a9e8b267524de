package pointwise

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func where(t *ops.Tracer, condition, self, other ops.Value) ops.Value {
	requireTensor("where", condition)
	if condition.DType() != dense.Bool && condition.DType() != dense.Uint8 {
		diag.Raise(diag.Runtime, "where expected condition to be a boolean tensor, but got a tensor with dtype %s",
			condition.DType().ATenName())
	}
	dtype := ops.ResultType(self, other)
	return t.Pointwise(graph.Where, t.Cast(condition, dense.Bool), t.Cast(self, dtype), t.Cast(other, dtype))
}

func maskedFill(t *ops.Tracer, self, mask, value ops.Value) ops.Value {
	requireTensor("masked_fill", self)
	requireTensor("masked_fill", mask)
	checkFiller("masked_fill_", value, self.DType())
	if mask.DType() != dense.Bool {
		diag.Raise(diag.Runtime, "masked_fill_ only supports boolean masks, but got mask with dtype %v", mask.DType())
	}
	return t.Pack(t.Pointwise(graph.Where, mask, t.Cast(value, self.DType()), self), self.DType())
}

func extreme(op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		f := promote(t, self, other)
		return f.store(t.Pointwise(op, f.load(self), f.load(other)))
	}
}

// extremeNumber is extreme, but prefers a number to NaN.
func extremeNumber(op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		f := promote(t, self, other)
		a, b := f.load(self), f.load(other)
		return f.store(t.Pointwise(op, a.Isnan().Where(b, a), b.Isnan().Where(a, b)))
	}
}

func clamp(t *ops.Tracer, self, lower, upper ops.Value) ops.Value {
	requireTensor("clamp", self)
	if !lower.Defined() && !upper.Defined() {
		diag.Raise(diag.Runtime, "torch.clamp: At least one of 'min' or 'max' must not be None")
	}
	f := promote(t, self, lower, upper)
	return f.store(f.bound(graph.Min, f.bound(graph.Max, f.load(self), lower), upper))
}

func (f frame) bound(op graph.Op, x, limit ops.Value) ops.Value {
	if !limit.Defined() {
		return x
	}
	if number, ok := limit.AsNumber(); ok {
		ops.CheckFits(number, f.dtype)
	}
	return f.Pointwise(op, x, f.load(limit))
}

func clampMin(self, lower ops.Value) ops.Value { return self.Clamp(lower, nil) }
func clampMax(self, upper ops.Value) ops.Value { return self.Clamp(nil, upper) }

func nanToNum(t *ops.Tracer, self ops.Value, nan, positive, negative ops.Option[float64]) ops.Value {
	f := promote(t, self)
	if !f.dtype.IsFloat() {
		return self
	}
	x := f.load(self)
	result := x.Isnan().Where(nan.Or(0), x)
	result = x.Isposinf().Where(positive.Or(ops.Largest(f.dtype)), result)
	return f.store(x.Isneginf().Where(negative.Or(ops.Lowest(f.dtype)), result))
}

func heaviside(t *ops.Tracer, self, values ops.Value) ops.Value {
	if self.DType() != values.DType() {
		diag.Raise(diag.Runtime, "heaviside is not yet implemented for tensors with different dtypes.")
	}
	return self.Eq(0).Where(values, t.Cast(self.Gt(0), self.DType()))
}
