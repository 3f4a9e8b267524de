package pointwise

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func logicalNot(t *ops.Tracer, self ops.Value) ops.Value {
	return t.Pointwise(graph.Not, t.Cast(self, dense.Bool))
}

func logical(op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		return t.Pointwise(op, t.Cast(self, dense.Bool), t.Cast(other, dense.Bool))
	}
}

func bitwiseNot(t *ops.Tracer, self ops.Value) ops.Value {
	promote(t, self).refuse("bitwise_not_cpu", dense.Floating)
	return t.Pointwise(graph.Not, self)
}

func bitwise(name string, op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		requireTensor(name, self, other)
		f := promote(t, self, other).refuse(name+"_cpu", dense.Floating)
		return f.store(t.Pointwise(op, t.Cast(self, f.dtype), t.Cast(other, f.dtype)))
	}
}

func shift(name string, op graph.Op) binary {
	return func(t *ops.Tracer, self, other ops.Value) ops.Value {
		promote(t, self, other).refuse(name+"_cpu", dense.Boolean)
		return bitwise(name, op)(t, self, other)
	}
}

func checked(t *ops.Tracer, self, condition ops.Value, message string) ops.Value {
	return t.Check(self, t.Cast(condition, dense.Bool), diag.Runtime, "%s", message)
}
