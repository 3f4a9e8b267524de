// Package pointwise holds the operators that work on each element by itself.
package pointwise

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// frame is what the operands of one call agree on. A lowering loads them, computes, and stores the result,
// so that 16-bit floats are rounded once and the strides are eager PyTorch's however many steps lie between.
type frame struct {
	*ops.Tracer
	dtype    dense.DType
	operands []ops.Value
}

// promote starts a call in the dtype that its operands promote to, which must be real.
func promote(t *ops.Tracer, operands ...ops.Value) frame {
	f := promoteAny(t, operands...)
	if f.dtype.IsComplex() {
		diag.Raise(diag.NotImplemented, "this operator is not implemented for complex tensors")
	}
	return f
}

// promoteAny is promote for the few primitives that also take complex numbers.
func promoteAny(t *ops.Tracer, operands ...ops.Value) frame {
	return frame{t, ops.ResultType(operands...), operands}
}

// promoteToFloat is promote for an operator that takes integers as floats.
func promoteToFloat(t *ops.Tracer, operands ...ops.Value) frame {
	f := promote(t, operands...)
	f.dtype = ops.FloatType(t, f.dtype)
	return f
}

// refuse raises if the dtype is of one of the categories.
func (f frame) refuse(name string, categories ...dense.Category) frame {
	if slices.Contains(categories, f.dtype.Category()) {
		ops.RefuseDType(name, f.dtype)
	}
	return f
}

// working is the dtype of the steps between load and store.
func (f frame) working() dense.DType {
	if f.dtype == dense.Bool {
		return dense.Uint8
	}
	return f.dtype.Wide()
}

func (f frame) load(v ops.Value) ops.Value { return f.Cast(f.Cast(v, f.dtype), f.working()) }

// loadFactor is load for a multiplier or a divisor, which is not rounded if it is a single value.
func (f frame) loadFactor(v ops.Value) ops.Value {
	if v.Rank() == 0 && f.dtype.IsFloat() {
		return f.Cast(v, f.working())
	}
	return f.load(v)
}

func (f frame) store(result ops.Value) ops.Value { return f.storeAs(f.dtype, result) }

func (f frame) storeAs(dtype dense.DType, result ops.Value) ops.Value {
	var sizes []graph.Int
	var layouts []graph.Layout
	for _, operand := range f.operands {
		if operand.Defined() {
			sizes, layouts = ops.BroadcastSizes(sizes, operand.Sizes()), append(layouts, operand.Layout())
		}
	}
	return f.Arrange(result, ops.PointwiseLayout(dtype, sizes, layouts...))
}

type (
	unary  func(t *ops.Tracer, self ops.Value) ops.Value
	binary func(t *ops.Tracer, self, other ops.Value) ops.Value
)

// requireTensor refuses a call in which numbers stand for all of the given operands.
func requireTensor(name string, operands ...ops.Value) {
	for _, operand := range operands {
		if !operand.IsNumber() {
			return
		}
	}
	diag.Raise(diag.Type, "%s() received an invalid combination of arguments - got a number, but expected a Tensor",
		name)
}
