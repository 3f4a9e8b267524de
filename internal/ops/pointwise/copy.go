// Package pointwise holds the operators that work on each element by itself.
package pointwise

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func toCopy(t *ops.Tracer, self ops.Value, dtype dense.DType, format ops.MemoryFormat) ops.Value {
	return t.Copy(self, format.Like(self.Layout(), cmp.Or(dtype, self.DType())))
}

func copyInto(t *ops.Tracer, self, source ops.Value, _ bool) ops.Value {
	if sizes := ops.BroadcastSizes(self.Sizes(), source.Sizes()); !graph.Equal(sizes, self.Sizes()) {
		diag.Raise(diag.Runtime, "output with shape %s doesn't match the broadcast shape %s",
			self.Shape(), ops.FormatSizes(sizes))
	}
	t.Assign(self, source)
	return self
}
