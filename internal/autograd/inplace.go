package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// callInPlace differentiates an in-place operator as its functional form followed by a copy.
func callInPlace(r Runner, op *ops.Op, args []any) []any {
	self := args[0].(*ops.Tensor)
	CheckWritable(r.GradModes(), self)
	if op.ChangesLayout() {
		result := r.Call(op.Functional, args)[0].(*ops.Tensor)
		EdgeOf(result)
		self.Layout = result.Layout
		inherit(self, result)
		return []any{self}
	}

	if r.GradModes().Taping() && maySave(op.Functional, args, self) {
		args = ops.MapTensors(args, func(t *ops.Tensor) *ops.Tensor {
			if t.Storage == self.Storage {
				return ops.Bind(r, t).Clone().Tensor()
			}
			return t
		})
	}
	ops.Overwrite(ops.Bind(r, self), ops.ValueArg(r, r.Call(op.Functional, args)[0]))
	return []any{self}
}

// maySave reports whether differentiating a call may keep the storage that is about to be overwritten.
func maySave(op *ops.Op, args []any, self *ops.Tensor) bool {
	if op.Derivative == nil {
		return true
	}
	for _, part := range op.Derivative.Backward {
		for i := range args {
			for t := range ops.Tensors(args[i : i+1]) {
				if part.SavedArgs&(1<<i) != 0 && t.Storage == self.Storage {
					return true
				}
			}
		}
	}
	return false
}

// CheckWritable refuses a write, on the tape, that would lose a leaf's value or miss a history.
func CheckWritable(modes *Modes, t *ops.Tensor) {
	isLeaf := func(t *ops.Tensor) bool { return t != nil && RequiresGrad(t) && GradFn(t) == nil }
	switch loose := looseAliasOf(t); {
	case !modes.Taping():
	case isLeaf(t):
		diag.Raise(diag.Runtime, "a leaf Variable that requires grad is being used in an in-place operation.")
	case isLeaf(baseOf(t)):
		diag.Raise(diag.Runtime, "a view of a leaf Variable that requires grad is being used in an in-place operation.")
	case loose != nil:
		loose.checkWritable(modes)
	}
}

// callOverwriting differentiates copy_, and the lowerings that fill a tensor with something that has no gradient.
func callOverwriting(r Runner, op *ops.Op, args []any) []any {
	self := args[0].(*ops.Tensor)
	CheckWritable(r.GradModes(), self)
	source := ops.Number(r, 0).Tensor()
	if op == ops.OpCopyInPlace {
		source = args[1].(*ops.Tensor)
	} else if taped, dual := involvement(r.GradModes(), args[1:]); taped || dual {
		diag.Raise(diag.NotImplemented, "derivative for aten::%s is not implemented", op.Name)
	}

	results := executeUnseen(r, op, args)
	Rebase(r, self, source)
	return results
}

// Rebase notes that self has been overwritten with source, which may have been broadcast and cast.
func Rebase(r Runner, self, source *ops.Tensor) {
	if !isDifferentiable(self) {
		return
	}
	base := baseOf(self)
	if base == nil {
		base = self
		isFresh := baseOf(source) == nil && GradFn(source) != nil && source.Owner == nil && source != self
		if isFresh && r.GradModes().Taping() && source.DType == self.DType && slices.Equal(source.Sizes, self.Sizes) {
			// The source is the result of a functional form, so users see that operator as grad_fn.
			inherit(self, source)
			passOnWrite(r, self)
			return
		}
	}

	rule := copyRule
	if base != self {
		rule = copySlicesRule
	}
	written := detached(base)
	args := []any{base, source, &ops.Tensor{Layout: self.Layout}}
	differentiate(r, ops.OpCopyInPlace, rule, args, []any{written})
	if !r.GradModes().Taping() && peek(base).edge.Node != nil {
		SetEdge(written, peek(base).edge)
	}
	inherit(base, written)
	passOnWrite(r, base)
}

// inherit gives t the edge and the tangents of the tensor that holds its new value.
func inherit(t, from *ops.Tensor) {
	if edge := peek(from).edge; edge.Node != nil {
		SetEdge(t, edge)
	}
	if tangents := peek(from).tangents; tangents != nil || peek(t).tangents != nil {
		historyOf(t).tangents = slices.Clone(tangents)
	}
}

// refreshView derives a view from its base anew, since the base has been written to.
func refreshView(view, base *ops.Tensor) {
	SetEdge(view, Edge{})
	record(nil, windowRule, []any{base}, []any{view})
}

// The rules for writes have the arguments (base, source, the region that is written).
var (
	copyRule = &ops.Derivative{
		Node: "CopyBackwards", Outputs: []int{0},
		Backward: []ops.Formula{
			{Targets: []int{0}, Eval: func(f *ops.Frame) []any { return []any{f.Grads[0].ZerosLike().Result()} }},
			{Targets: []int{1}, Eval: func(f *ops.Frame) []any { return []any{f.Grads[0].Result()} }},
		},
		Forward: []ops.Formula{{Targets: []int{0}, Eval: writeTangent}},
	}
	copySlicesRule = &ops.Derivative{
		Node: "CopySlices", Outputs: []int{0},
		Backward: []ops.Formula{{Targets: []int{0, 1}, Eval: splitGradient}},
		Forward:  []ops.Formula{{Targets: []int{0}, Eval: writeTangent}},
	}
	windowRule = &ops.Derivative{
		Node: "AsStridedBackward0", Outputs: []int{0},
		Backward: []ops.Formula{{Targets: []int{0}, Eval: spreadGradient}},
	}
)

func layoutAt(values []any, position int) graph.Layout { return values[position].(*ops.Tensor).Layout }

// relaid copies a value that has base's shape into base's strides, and gives it with the part that lies at region.
func relaid(value ops.Value, base, region graph.Layout) (whole, part ops.Value) {
	whole = ops.EmptyStrided(value.Builder(), base.Sizes, base.Strides, base.DType).CopyInPlace(value)
	return whole, whole.AsStrided(region.Sizes, region.Strides, region.Offset.Sub(base.Offset))
}

func splitGradient(f *ops.Frame) []any {
	whole, part := relaid(f.Grads[0], layoutAt(f.Args, 0), layoutAt(f.Args, 2))
	written := part.Clone()
	part.CopyInPlace(0)
	return []any{whole.Result(), written.Result()}
}

func writeTangent(f *ops.Frame) []any {
	whole, part := relaid(ops.ValueArg(f.Builder, f.Tangents[0]), layoutAt(f.Args, 0), layoutAt(f.Args, 2))
	part.CopyInPlace(ops.ValueArg(f.Builder, f.Tangents[1]))
	return []any{whole.Result()}
}

// spreadGradient uses the formula of as_strided, which knows how to add up elements that overlap.
func spreadGradient(f *ops.Frame) []any {
	view, frame := layoutAt(f.Results, 0), *f
	frame.Args = []any{f.Args[0], view.Sizes, view.Strides, view.Offset}
	return derivativeOf(ops.OpAsStrided).Backward[0].Eval(&frame)
}
