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

func clone(t *ops.Tracer, self ops.Value, format ops.MemoryFormat) ops.Value {
	return toCopy(t, self, self.DType(), format)
}

func copyInto(t *ops.Tracer, self, source ops.Value, _ bool) ops.Value {
	if sizes := ops.BroadcastSizes(self.Sizes(), source.Sizes()); !graph.Equal(sizes, self.Sizes()) {
		diag.Raise(diag.Runtime, "output with shape %s doesn't match the broadcast shape %s",
			self.Shape(), ops.FormatSizes(sizes))
	}
	t.Assign(self, source)
	return self
}

func fill(self, value ops.Value) ops.Value { return self.Clone().FillInPlace(value) }

// fillInPlace, unlike other writes, accepts an expanded tensor: every repeat gets the same value.
func fillInPlace(self, value ops.Value) ops.Value {
	checkFiller("fill_", value, self.DType())
	distinct := self
	for dim, stride := range self.Layout().Strides {
		if stride.Is(0) {
			distinct = distinct.Slice(dim, 0, 1)
		}
	}
	distinct.CopyInPlace(value)
	return self
}

func zero(self ops.Value) ops.Value { return self.FillInPlace(0) }

func checkFiller(name string, value ops.Value, dtype dense.DType) {
	if number, ok := value.AsNumber(); ok {
		ops.CheckFits(number, dtype)
	} else if value.Rank() != 0 {
		diag.Raise(diag.Runtime, "%s only supports a 0-dimensional value tensor, but got tensor with %d dimension(s).",
			name, value.Rank())
	}
}
