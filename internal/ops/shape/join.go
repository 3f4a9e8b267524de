// Package shape holds the operators that copy elements to other places by a fixed rule.
package shape

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func cat(t *ops.Tracer, tensors []ops.Value, dim int) ops.Value {
	if len(tensors) == 0 {
		diag.Raise(diag.Value, "torch.cat(): expected a non-empty list of Tensors")
	}
	if at := slices.IndexFunc(tensors, func(v ops.Value) bool { return v.Rank() == 0 }); at >= 0 {
		diag.Raise(diag.Runtime, "zero-dimensional tensor (at position %d) cannot be concatenated", at)
	}
	dtype := ops.ResultType(tensors...)
	first := slices.IndexFunc(tensors, takesPart)
	if first < 0 {
		return t.Const(graph.Contiguous(dtype, graph.Ns(0)), 0)
	}

	sizes := tensors[first].Sizes()
	dim = ops.WrapDim(dim, len(sizes))
	var parts []ops.Value
	length := graph.N(0)
	for position, tensor := range tensors {
		if !takesPart(tensor) {
			continue
		}
		checkJoinable(tensor, position, sizes, dim)
		if !tensor.Size(dim).Is(0) {
			parts, length = append(parts, t.Cast(tensor, dtype)), length.Add(tensor.Size(dim))
		}
	}
	layout := sharedFormat(tensors).Layout(dtype, ops.WithSize(sizes, dim, length))
	if layout.IsEmpty() {
		return t.Const(layout, 0)
	}
	return t.Concat(layout, dim, parts...)
}

// takesPart is false for a tensor of shape [0], which cat accepts beside any shape.
func takesPart(v ops.Value) bool { return v.Rank() != 1 || !v.Size(0).Is(0) }

func checkJoinable(tensor ops.Value, position int, sizes []graph.Int, along int) {
	if tensor.Rank() != len(sizes) {
		diag.Raise(diag.Runtime, "Tensors must have same number of dimensions: got %d and %d",
			len(sizes), tensor.Rank())
	}
	for dim, size := range sizes {
		if dim != along && !size.Eq(tensor.Size(dim)) {
			diag.Raise(diag.Runtime, "Sizes of tensors must match except in dimension %d. Expected size %d but got "+
				"size %d for tensor number %d in the list.", along, size.Hint(), tensor.Size(dim).Hint(), position)
		}
	}
}

func sharedFormat(tensors []ops.Value) ops.MemoryFormat {
	format := ops.SuggestFormat(tensors[0].Layout())
	for _, tensor := range tensors[1:] {
		if ops.SuggestFormat(tensor.Layout()) != format {
			return ops.ContiguousFormat
		}
	}
	return format
}

func requireTensors(name string, tensors []ops.Value) {
	if len(tensors) == 0 {
		diag.Raise(diag.Runtime, "%s expects a non-empty TensorList", name)
	}
}

func stack(b ops.Builder, tensors []ops.Value, dim int) ops.Value {
	requireTensors("stack", tensors)
	for position, tensor := range tensors {
		if !graph.Equal(tensor.Sizes(), tensors[0].Sizes()) {
			diag.Raise(diag.Runtime,
				"stack expects each tensor to be equal size, but got %s at entry 0 and %s at entry %d",
				tensors[0].Shape(), tensor.Shape(), position)
		}
	}
	if dim = ops.WrapDim(dim, tensors[0].Rank()+1); dim < tensors[0].Rank() {
		sizes := slices.Insert(slices.Clone(tensors[0].Sizes()), dim, graph.N(len(tensors)))
		return ops.Cat(b, tensors, dim).View(sizes)
	}
	return ops.Cat(b, ops.Map(tensors, func(v ops.Value) ops.Value { return v.Unsqueeze(dim) }), dim)
}

func stackHorizontally(b ops.Builder, tensors []ops.Value) ops.Value {
	requireTensors("hstack", tensors)
	tensors = ops.Map(tensors, ops.Value.Atleast1d)
	return ops.Cat(b, tensors, min(tensors[0].Rank()-1, 1))
}

func stackVertically(b ops.Builder, tensors []ops.Value) ops.Value {
	requireTensors("vstack", tensors)
	return ops.Cat(b, ops.Map(tensors, ops.Value.Atleast2d), 0)
}

func stackDepthwise(b ops.Builder, tensors []ops.Value) ops.Value {
	requireTensors("dstack", tensors)
	return ops.Cat(b, ops.Map(tensors, ops.Value.Atleast3d), 2)
}

func stackColumns(b ops.Builder, tensors []ops.Value) ops.Value {
	requireTensors("column_stack", tensors)
	return ops.Cat(b, ops.Map(tensors, func(v ops.Value) ops.Value {
		if v.Rank() < 2 {
			return v.Reshape([]graph.Int{v.Numel(), graph.N(1)})
		}
		return v
	}), 1)
}

func cartesianProduct(b ops.Builder, tensors []ops.Value) ops.Value {
	for _, tensor := range tensors {
		if tensor.Rank() != 1 {
			diag.Raise(diag.Runtime, "Expect a 1D vector, but got shape %s", tensor.Shape())
		}
	}
	if len(tensors) == 1 {
		return tensors[0].Clone()
	}
	return ops.Stack(b, ops.Map(ops.Meshgrid(b, tensors), ops.Value.Ravel), 1)
}

// constantPad takes two amounts for each of the last dimensions, innermost first. A negative amount crops.
func constantPad(t *ops.Tracer, self ops.Value, amounts []graph.Int, value graph.Scalar) ops.Value {
	if len(amounts)%2 != 0 {
		diag.Raise(diag.Runtime, "Length of pad must be even but instead it equals %d", len(amounts))
	}
	if len(amounts) > 2*self.Rank() {
		diag.Raise(diag.Runtime, "Length of pad should be no more than twice the number of dimensions of the input. "+
			"Pad length is %d while the input has %d dimensions.", len(amounts), self.Rank())
	}
	ops.CheckFits(value, self.DType())

	before, after := make([]graph.Int, self.Rank()), make([]graph.Int, self.Rank())
	for pair := range len(amounts) / 2 {
		dim := self.Rank() - 1 - pair
		if before[dim] = amounts[2*pair]; before[dim].Lt(graph.N(0)) {
			self = self.Narrow(dim, graph.N(0).Sub(before[dim]), self.Size(dim).Add(before[dim]))
			before[dim] = graph.N(0)
		}
		if after[dim] = amounts[2*pair+1]; after[dim].Lt(graph.N(0)) {
			self = self.Narrow(dim, 0, self.Size(dim).Add(after[dim]))
			after[dim] = graph.N(0)
		}
	}
	if !slices.ContainsFunc(slices.Concat(before, after), func(amount graph.Int) bool { return amount != graph.N(0) }) {
		return self
	}
	return t.Pad(self, before, after, value)
}
