package pointwise

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func comparison(name string, op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		requireTensor(name, self)
		f := promoteAny(t, self, other)
		if op != graph.Eq && op != graph.Ne {
			f.refuse(name+"_cpu", dense.Complex)
		}
		return f.storeAs(dense.Bool, t.Pointwise(op, f.load(self), f.load(other)))
	}
}

// mirrored is comparison with the operands of the primitive exchanged.
func mirrored(name string, op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		requireTensor(name, self)
		f := promote(t, self, other)
		return f.storeAs(dense.Bool, t.Pointwise(op, f.load(other), f.load(self)))
	}
}

func isNaN(self ops.Value) ops.Value { return self.Ne(self) }

func isInf(self ops.Value) ops.Value {
	if !self.DType().IsFloat() {
		return self.Isnan()
	}
	return self.Detach().Abs().Isposinf()
}

func isInfinity(sign int) func(ops.Value) ops.Value {
	return func(self ops.Value) ops.Value { return self.Eq(math.Inf(sign)) }
}

func isFinite(self ops.Value) ops.Value {
	if !self.DType().IsFloat() {
		return self.Eq(self)
	}
	return self.Detach().Abs().Lt(math.Inf(1))
}

func signbit(t *ops.Tracer, self ops.Value) ops.Value {
	f := promote(t, self)
	x := f.load(self)
	if f.dtype.IsFloat() {
		x = t.Pointwise(graph.CopySign, 1, x)
	}
	return f.storeAs(dense.Bool, x.Lt(0))
}

func isClose(t *ops.Tracer, self, other ops.Value, relative, absolute float64, equalNaN bool) ops.Value {
	switch {
	case self.DType() != other.DType():
		diag.Raise(diag.Runtime, "%s did not match %s", self.DType().ATenName(), other.DType().ATenName())
	case relative < 0:
		diag.Raise(diag.Runtime, "rtol must be greater than or equal to zero, but got %v", relative)
	case absolute < 0:
		diag.Raise(diag.Runtime, "atol must be greater than or equal to zero, but got %v", absolute)
	}

	same := self.Eq(other)
	if equalNaN {
		same = same.LogicalOr(self.Isnan().LogicalAnd(other.Isnan()))
	}
	if relative == 0 && absolute == 0 {
		return same
	}
	dtype := ops.FloatType(t, self.DType())
	reference := t.Cast(other, dtype)
	distance := t.Cast(self, dtype).Sub(reference).Abs()
	allowed := reference.Mul(relative).Abs().Add(absolute)
	return same.LogicalOr(distance.Isfinite().LogicalAnd(distance.Le(allowed)))
}

func isReal(self ops.Value) ops.Value {
	if self.DType().IsComplex() {
		return self.Imag().Eq(0)
	}
	return self.OnesLike(dense.Bool)
}
