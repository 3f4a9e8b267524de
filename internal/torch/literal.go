package torch

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/numpy"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// maxLiteralRank stops a list that holds itself.
const maxLiteralRank = 128

// literal is nested sequences of numbers, flattened.
type literal struct {
	sizes  []int
	leaves []object.Value
}

// fromSequences makes a tensor of a number or of nested sequences. NoDType asks for the dtype that suits them.
func fromSequences(t *object.Thread, data object.Value, dtype dense.DType) ops.Value {
	if object.HasType(data, object.StrType) {
		diag.Raise(diag.Type, "new(): invalid data type 'str'")
	}
	if array, ok := data.(*numpy.NDArray); ok {
		return array.Tensor(t).ToCopy(dtype)
	}
	if items, ok := meta.Items(t, data); ok && len(items) > 0 {
		if _, ofArrays := items[0].(*numpy.NDArray); ofArrays {
			return numpy.Convert(t, data).Tensor(t).ToCopy(dtype)
		}
	}
	l := literal{sizes: measure(t, data)}
	l.flatten(t, data, 0)
	if dtype == dense.NoDType {
		dtype = l.inferDType(t)
	}

	context := pytensor.Context(t)
	if context.Recording == nil {
		return ops.Bind(context, l.store(t, dtype))
	}
	if slices.ContainsFunc(l.leaves, isComputed) {
		return l.assemble(t, dtype)
	}
	// Each run of the graph needs a tensor of its own, which the program is free to write.
	return ops.Bind(context, l.store(t, dtype)).ToCopy()
}

// sequenceItems gives the items of anything that has a length and can be indexed, but for mappings and tensors.
func sequenceItems(t *object.Thread, v object.Value) ([]object.Value, bool) {
	if items, ok := meta.Items(t, v); ok {
		return items, true
	}
	if _, isTensor := v.(*pytensor.Tensor); isTensor || meta.IsNumber(v) || object.HasType(v, object.DictType) {
		return nil, false
	}
	if v.Type().Slot(t, object.SlotGetItem) == nil || v.Type().Slot(t, object.SlotLen) == nil {
		return nil, false
	}
	return pytensor.Must(object.Collect(t, v)), true
}

// measure takes the shape from the first item at each depth.
func measure(t *object.Thread, data object.Value) (sizes []int) {
	for count := 1; ; {
		items, ok := sequenceItems(t, data)
		if !ok {
			return sizes
		}
		if sizes = append(sizes, len(items)); len(sizes) > maxLiteralRank {
			diag.Raise(diag.Value, "too many dimensions '%s'", object.TypeName(data))
		}
		if count *= len(items); count > object.MaxItems {
			diag.Raise(diag.OutOfMemory, "can't make a tensor of more than %d Python numbers", object.MaxItems)
		}
		if len(items) == 0 {
			return sizes
		}
		data = items[0]
	}
}

func (l *literal) flatten(t *object.Thread, data object.Value, dim int) {
	if dim == len(l.sizes) {
		l.leaves = append(l.leaves, data)
		return
	}
	items, ok := sequenceItems(t, data)
	if !ok {
		diag.Raise(diag.Type, "not a sequence")
	}
	if len(items) != l.sizes[dim] {
		diag.Raise(diag.Value, "expected sequence of length %d at dim %d (got %d)", l.sizes[dim], dim, len(items))
	}
	if dim == len(l.sizes)-1 {
		l.leaves = append(l.leaves, items...)
		return
	}
	for _, item := range items {
		l.flatten(t, item, dim+1)
	}
}

func (l *literal) inferDType(t *object.Thread) dense.DType {
	context := pytensor.Context(t)
	var dtype dense.DType
	var previous *object.Type
	for _, leaf := range l.leaves {
		if x, ok := leaf.(*pytensor.Tensor); ok {
			dtype = ops.PromoteTypes(dtype, x.Read(t).DType)
		} else if own, ok := numpy.ScalarDType(leaf); ok {
			dtype = ops.PromoteTypes(dtype, own)
		} else if leaf.Type() != previous {
			previous = leaf.Type()
			dtype = ops.PromoteTypes(dtype, ops.NumberType(context, categoryOf(t, leaf)))
		}
	}
	return cmp.Or(dtype, context.DefaultDType)
}

func categoryOf(t *object.Thread, leaf object.Value) dense.Category {
	if dtype, ok := meta.AsDType(leaf.Type().Native()); ok {
		return dtype.Category()
	}
	if _, nested := sequenceItems(t, leaf); nested {
		diag.Raise(diag.Type, "must be real number, not %s", object.TypeName(leaf))
	}
	diag.Raise(diag.Runtime, "Could not infer dtype of %s", object.TypeName(leaf))
	return 0
}

// isComputed reports whether a leaf gets its value from the graph being recorded, or from its inputs.
func isComputed(leaf object.Value) bool {
	switch leaf := leaf.(type) {
	case *pytensor.Tensor:
		return true
	case *object.Traced:
		return leaf.Tracer != nil
	}
	return false
}

// assemble builds the tensor with operators, so that no leaf need be known yet.
func (l *literal) assemble(t *object.Thread, dtype dense.DType) ops.Value {
	parts := make([]ops.Value, len(l.leaves))
	for i, leaf := range l.leaves {
		if !isComputed(leaf) {
			parts[i] = fromSequences(t, leaf, dtype)
			continue
		}
		part := operand(t, leaf)
		requireOneElement(part.Tensor())
		parts[i] = part.Cast(dtype).Detach().Reshape([]int{})
	}
	return ops.Stack(pytensor.Context(t), parts).Reshape(append([]int{}, l.sizes...))
}

func requireOneElement(x *ops.Tensor) {
	if !x.Numel().Is(1) {
		diag.Raise(diag.Value, "only one element tensors can be converted to Python scalars")
	}
}

func (l *literal) store(t *object.Thread, dtype dense.DType) *ops.Tensor {
	view := pytensor.Must(pytensor.Context(t).Machine.Allocator().NewView(dtype, l.sizes...))
	for i, leaf := range l.leaves {
		if x, ok := leaf.(*pytensor.Tensor); ok {
			requireOneElement(x.Read(t))
			leaf = meta.Item(t, x)
		} else if number, ok := leaf.(pytensor.Number); ok {
			leaf = number.Plain()
		}
		switch z, isComplex := object.As[object.Complex](leaf); {
		case isComplex && (dtype.IsComplex() || dtype == dense.Bool):
			view.SetComplex(i, complex128(z))
		case dtype.IsInteger():
			view.SetInt(i, toElement(t, leaf, dtype))
		default:
			view.SetFloat(i, pytensor.Must(object.AsFloat(t, leaf)))
		}
	}
	return ops.FromView(view)
}

// toElement converts a number for an integer dtype, and refuses one that does not fit.
func toElement(t *object.Thread, leaf object.Value, dtype dense.DType) int64 {
	least, greatest := meta.IntegerRange(dtype)
	var n int64
	var fits bool
	if f, ok := object.As[object.Float](leaf); ok {
		whole := math.Trunc(float64(f))
		n, fits = int64(whole), whole >= float64(least) && whole < float64(greatest)+1
	} else if huge, ok := object.As[*object.BigInt](leaf); ok && dtype == dense.Uint64 {
		n, fits = int64(huge.Big().Uint64()), huge.Big().IsUint64()
	} else {
		n = int64(meta.Int(t, leaf).Value())
		// An unsigned type takes negative numbers too, which wrap around.
		fits = n >= 0 && uint64(n) <= greatest || n < 0 && (n >= least || least == 0 && uint64(-n) <= greatest)
	}
	if !fits {
		diag.Raise(diag.Runtime, "value cannot be converted to type %s without overflow", dtype)
	}
	return n
}
