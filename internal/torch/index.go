package torch

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/numpy"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// indexer applies the items of a subscript in turn. Integers, slices and None make views at once;
// tensors are collected, for one operator to apply them all at the end.
type indexer struct {
	t    *object.Thread
	view ops.Value
	// dim is the dimension of view that the next item applies to.
	dim int
	// skipped is how many dimensions the items leave to an ellipsis.
	skipped int
	// tensors has None for each dimension that is taken whole, and one entry for all those under a mask.
	tensors []ops.Value
	// covered is how many dimensions those entries span.
	covered int
	// onlyMask is set while the one index among them is a mask or a bool.
	onlyMask bool
}

func applySubscript(t *object.Thread, x *pytensor.Tensor, subscript object.Value) *indexer {
	ix := &indexer{t: t, view: x.Value(t)}
	items := subscriptItems(t, subscript)
	rank := ix.view.Rank()
	ix.skipped = rank
	for i, item := range items {
		items[i] = normalizeItem(t, item)
		ix.skipped -= dimensionsUsed(t, items[i])
	}
	if ix.skipped < 0 {
		if meta.IsInt(subscript) {
			diag.Raise(diag.Index, "invalid index of a 0-dim tensor. "+
				"Use `tensor.item()` in Python or `tensor.item<T>()` in C++ to convert a 0-dim tensor to a number")
		}
		diag.Raise(diag.Index, "too many indices for tensor of dimension %d", rank)
	}
	for position, item := range items {
		ix.apply(position, item)
	}
	return ix
}

// longestTupleLike is the length from which a list is always one index, and never stands for a tuple of them.
const longestTupleLike = 32

func subscriptItems(t *object.Thread, subscript object.Value) []object.Value {
	items, ok := meta.Items(t, subscript)
	isCompound := func(item object.Value) bool { return !meta.IsNumber(item) }
	if ok && (object.HasType(subscript, object.TupleType) ||
		len(items) < longestTupleLike && slices.ContainsFunc(items, isCompound)) {
		return slices.Clone(items)
	}
	return []object.Value{subscript}
}

// normalizeItem turns a sequence into a tensor, and refuses what cannot be an index.
func normalizeItem(t *object.Thread, item object.Value) object.Value {
	switch item.(type) {
	case object.Int, object.Bool, *object.Slice, *pytensor.Tensor:
		return item
	case *numpy.NDArray:
		index := fromSequences(t, item, dense.NoDType)
		if !isMask(index.DType()) {
			index = index.Cast(dense.Int64)
		}
		return wrap(t, index)
	}
	if item == object.None || item == object.Ellipsis || object.HasIndex(t, item) {
		return item
	}
	if _, ok := sequenceItems(t, item); !ok {
		diag.Raise(diag.Index, "only integers, slices (`:`), ellipsis (`...`), None and long or byte Variables "+
			"are valid indices (got %s)", object.TypeName(item))
	}
	index := fromSequences(t, item, dense.NoDType)
	if !isMask(index.DType()) {
		index = index.Cast(dense.Int64)
	}
	return wrap(t, index)
}

func isMask(dtype dense.DType) bool { return dtype == dense.Bool || dtype == dense.Uint8 }

func dimensionsUsed(t *object.Thread, item object.Value) int {
	if x, ok := item.(*pytensor.Tensor); ok && isMask(x.Read(t).DType) {
		return x.Read(t).Rank()
	}
	if item == object.None || item == object.Ellipsis || item.Type() == object.BoolType {
		return 0
	}
	return 1
}

func (ix *indexer) apply(position int, item object.Value) {
	switch item := item.(type) {
	case *object.Slice:
		ix.slice(item)
	case *pytensor.Tensor:
		ix.applyTensor(position, item)
	case object.Bool:
		ix.applyFlag(bool(item))
	default:
		switch item {
		case object.None:
			ix.view = ix.view.Unsqueeze(ix.dim)
			ix.dim++
		case object.Ellipsis:
			ix.dim, ix.skipped = ix.dim+ix.skipped, 0
		default:
			ix.selectAt(position, meta.Int(ix.t, item))
		}
	}
}

func (ix *indexer) selectAt(position int, index graph.Int) {
	size := ix.view.Size(ix.dim)
	if index.Ge(size) || index.Lt(graph.N(0).Sub(size)) {
		diag.Raise(diag.Index, "index %d is out of bounds for dimension %d with size %d",
			index.Hint(), position, size.Hint())
	}
	ix.view = ix.view.Select(ix.dim, index)
}

func (ix *indexer) slice(s *object.Slice) {
	if s.Start != object.None || s.Stop != object.None || s.Step != object.None {
		step := ix.bound(s.Step, 1)
		if step.Is(0) {
			diag.Raise(diag.Value, "slice step cannot be zero")
		} else if step.Lt(graph.N(0)) {
			diag.Raise(diag.Value, "step must be greater than zero")
		}
		ix.view = ix.view.Slice(ix.dim, ix.bound(s.Start, 0), ix.bound(s.Stop, math.MaxInt), step)
	}
	ix.dim++
}

func (ix *indexer) bound(v object.Value, fallback int) graph.Int {
	if v == object.None {
		return graph.N(fallback)
	}
	if huge, ok := v.(*object.BigInt); ok {
		return graph.N(huge.Big().Sign() * math.MaxInt)
	}
	if !object.HasIndex(ix.t, v) {
		diag.Raise(diag.Type, "slice indices must be integers or None or have an __index__ method")
	}
	return meta.Int(ix.t, v)
}

func (ix *indexer) applyTensor(position int, x *pytensor.Tensor) {
	index := x.Value(ix.t)
	switch mask := isMask(index.DType()); {
	case mask && index.Rank() == 0:
		ix.applyFlag(truth(ix.t, x) == object.True)
	case mask:
		ix.collect(index, index.Rank(), true)
	case index.Rank() == 0 && index.DType().IsInteger():
		ix.selectAt(position, meta.Int(ix.t, meta.Item(ix.t, x)))
	default:
		ix.collect(index, 1, false)
	}
}

// applyFlag adds a dimension of size 1 for True, and of size 0 for False.
func (ix *indexer) applyFlag(flag bool) {
	count := 0
	if flag {
		count = 1
	}
	ix.view = ix.view.Unsqueeze(ix.dim)
	ix.collect(ops.Zeros(ix.view.Builder(), []int{count}, dense.Int64), 1, true)
}

func (ix *indexer) collect(index ops.Value, dimensions int, mask bool) {
	ix.onlyMask = mask && ix.tensors == nil
	ix.tensors = append(ix.tensors, make([]ops.Value, ix.dim-ix.covered)...)
	ix.tensors = append(ix.tensors, index)
	ix.dim += dimensions
	ix.covered = ix.dim
}

func getItem(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	if len(args.Values) != 1 {
		diag.Raise(diag.Type, "expected 1 argument, got %d", len(args.Values))
	}
	switch ix := applySubscript(t, x, args.Values[0]); {
	case ix.tensors != nil:
		return wrap(t, ix.view.Index(ix.tensors))
	case ix.view.Tensor() == x.Read(t):
		return wrap(t, ix.view.Alias())
	default:
		return wrap(t, ix.view)
	}
}

func setItem(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	if len(args.Values) != 2 {
		diag.Raise(diag.Type, "expected 2 arguments, got %d", len(args.Values))
	}
	source, dtype := args.Values[1], x.Read(t).DType
	_, isTensor := source.(*pytensor.Tensor)
	if !isTensor && !meta.IsNumber(source) {
		diag.Raise(diag.Type, "can't assign a %s to a %s", object.TypeName(source), legacyTypeName(dtype))
	}

	switch ix := applySubscript(t, x, args.Values[0]); {
	case ix.tensors == nil && isTensor:
		target := ix.view
		target.CopyInPlace(withoutLeadingOnes(operand(t, source), target.Rank()).Expand(target.Sizes()))
	case ix.tensors == nil:
		ix.view.FillInPlace(meta.Scalar(t, source))
	case isTensor:
		values := withoutLeadingOnes(operand(t, source), 0)
		if ix.onlyMask && values.Rank() == 0 {
			values = values.Cast(dtype) // this is masked_fill_, which takes any dtype
		}
		ix.view.IndexPutInPlace(ix.tensors, values)
	default:
		ix.view.IndexPutInPlace(ix.tensors, ops.Full(ix.view.Builder(), []int{}, meta.Scalar(t, source), dtype))
	}
	return object.None
}

// withoutLeadingOnes drops leading dimensions of size 1, down to the given rank, as NumPy does in an assignment.
func withoutLeadingOnes(value ops.Value, rank int) ops.Value {
	sizes := value.Sizes()
	for len(sizes) > rank && sizes[0].Is(1) {
		sizes = sizes[1:]
	}
	if len(sizes) == value.Rank() {
		return value
	}
	return value.View(sizes)
}

func init() {
	addMethods(map[string]method{
		"__getitem__": getItem,
		"__setitem__": setItem,
		"__delitem__": func(*object.Thread, *pytensor.Tensor, object.Args) object.Value {
			diag.Raise(diag.Type, "Tensor does not support deleting items")
			return nil
		},
	})
}
