package dispatch

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// UserDerivative is a call whose backward a user wrote, with that backward listed.
type UserDerivative struct {
	Name            string
	Inputs, Outputs []*ops.Tensor
	// First takes a gradient for each output, and gives one or nil for each input.
	First *Block
	// Taped is the same backward as it runs under create_graph, or nil if that could not be listed.
	Taped *Block
}

// The lists among the arguments of the operator that stands for a UserDerivative. Numbers follow them.
const (
	userInputs = iota
	userOutputs
	firstCaptured
	tapedCaptured
	userLists
)

// Differentiate gives aliases of a call's outputs whose gradients flow to its inputs.
func (c *Context) Differentiate(d UserDerivative) []*ops.Tensor {
	args := []any{d.Inputs, d.Outputs, d.First.Captured, []*ops.Tensor{}}
	first, taped := d.bind(d.First, firstCaptured, &args), d.refusal()
	if d.Taped != nil {
		args[tapedCaptured] = d.Taped.Captured
		taped = d.bind(d.Taped, tapedCaptured, &args)
	}

	op := newOperator("autograd_function_apply", ops.Decomposition, userLists, len(args)-userLists)
	op.Implement(func(_ ops.Builder, args []any) []any { return []any{args[userOutputs]} })
	op.Derivative = &ops.Derivative{Node: d.Name, Outputs: []int{0}, Backward: []ops.Formula{{
		Targets: []int{userInputs}, SavedArgs: 1<<firstCaptured | 1<<tapedCaptured,
		Eval: func(f *ops.Frame) []any {
			if f.Builder.(*Context).Taping() {
				return taped(f)
			}
			return first(f)
		},
	}}}
	if d.readsOutputs(slices.Collect(ops.Tensors(args[firstCaptured:]))) {
		op.Derivative.Backward[0].SavedResults = 1
	}
	return c.Call(op, args)[0].([]*ops.Tensor)
}

// outputAt gives the position of the output that a captured tensor is, or -1.
func (d UserDerivative) outputAt(captured *ops.Tensor) int {
	if slices.Contains(d.Inputs, captured) {
		return -1
	}
	return slices.Index(d.Outputs, captured)
}

func (d UserDerivative) readsOutputs(captured []*ops.Tensor) bool {
	return slices.ContainsFunc(captured, func(x *ops.Tensor) bool { return d.outputAt(x) >= 0 })
}

// bind adds a block's numbers to the arguments, and gives the formula that replays it.
func (d UserDerivative) bind(block *Block, list int, args *[]any) func(f *ops.Frame) []any {
	listing, numbersAt, outputs := block.Listing, len(*args), mapEach(block.Captured, d.outputAt)
	for _, number := range block.Numbers {
		*args = append(*args, number)
	}
	return func(f *ops.Frame) []any {
		// The block was listed for row-major gradients.
		operands := mapEach(f.Grads, func(grad ops.Value) *ops.Tensor { return grad.Contiguous().Tensor() })
		for i, captured := range f.Args[list].([]*ops.Tensor) {
			if outputs[i] >= 0 {
				captured = f.Results[0].([]*ops.Tensor)[outputs[i]] // the alias, which has the history
			}
			operands = append(operands, captured)
		}
		numbers := mapEach(f.Args[numbersAt:][:len(listing.Numbers)], ops.Arg[graph.Scalar])
		return []any{listing.Replay(f.Builder.(*Context), operands, numbers)}
	}
}

func (d UserDerivative) refusal() func(*ops.Frame) []any {
	name := d.Name
	return func(*ops.Frame) []any {
		diag.Raise(diag.NotImplemented, "create_graph=True is not implemented for %s under torch.compile, since it is "+
			"once_differentiable or calls a custom function: wrap its use in torch.compiler.disable", name)
		return nil
	}
}

// Gradients is autograd.Gradients as one call in a listing. Its own calls read what decompositions have saved,
// which a listing does not hold, so a replay makes the pass again on its own tape.
func (c *Context) Gradients(roots, seeds, inputs []*ops.Tensor, options autograd.Options) []*ops.Tensor {
	if c.Recording == nil || c.Lister.Listing == nil || !c.Taping() || !slices.ContainsFunc(roots, autograd.RequiresGrad) {
		return autograd.Gradients(c, roots, seeds, inputs, options)
	}
	op := newOperator("autograd_grad", ops.Decomposition, 3, 0)
	op.Implement(func(b ops.Builder, args []any) []any {
		lists := mapEach(args, ops.Arg[[]*ops.Tensor])
		return []any{autograd.Gradients(b.(*Context), lists[0], lists[1], lists[2], options)}
	})
	c.Lister.Passes = true
	return c.Call(op, []any{roots, seeds, inputs})[0].([]*ops.Tensor)
}
