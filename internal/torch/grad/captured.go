package grad

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

const customBackward = "the backward of an autograd.Function"

// capturedCall is a call of a torch.autograd.Function in a recording. Its backward is listed at once.
type capturedCall struct {
	autograd.Custom
	t       *object.Thread
	context *node
	// flowing are the positions of the outputs that get a history.
	flowing []int
}

// attachCaptured gives the tensors to return in place of the outputs, or breaks the graph.
func attachCaptured(t *object.Thread, context *node, call autograd.Custom) []*ops.Tensor {
	c, runner := capturedCall{Custom: call, t: t, context: context}, pytensor.Context(t)
	derivative := dispatch.UserDerivative{Name: call.Name, Inputs: call.Inputs}
	for i, output := range call.Outputs {
		if output != nil && output.DType.Category() >= dense.Floating && !slices.Contains(call.NonDifferentiable, output) {
			c.flowing, derivative.Outputs = append(c.flowing, i), append(derivative.Outputs, output)
		}
	}
	switch {
	case runner.Duals != nil || len(call.Dirty) > 0:
		t.BreakFor(diag.CustomDerivative, "an autograd.Function marks an input dirty or runs in forward mode")
	case len(c.flowing) > 1 && !materializes(t, context):
		t.BreakFor(diag.CustomDerivative, "an autograd.Function with several outputs does not materialize gradients")
	case runner.Lister.Higher:
		diag.Raise(diag.NotImplemented, "a custom function calls another in its backward")
	}

	var err error
	if derivative.First, err = c.listBackward(false); err != nil {
		capture.BreakForError(t, diag.CustomDerivative, customBackward, err)
	}
	derivative.Taped, _ = c.listBackward(true) // without it, a second derivative is refused

	results := slices.Clone(call.Outputs)
	for i, result := range results {
		if result != nil && autograd.RequiresGrad(result) {
			results[i] = ops.Bind(runner, result).Detach().Tensor()
		}
	}
	for i, alias := range runner.Differentiate(derivative) {
		results[c.flowing[i]] = alias
		call.ProtectAlias(alias, derivative.Outputs[i])
	}
	return results
}

// listBackward lists the backward as it runs with or without create_graph.
func (c *capturedCall) listBackward(taped bool) (*dispatch.Block, error) {
	var layouts []graph.Layout
	for _, i := range c.flowing {
		layouts = append(layouts, graph.Contiguous(c.Outputs[i].DType, c.Outputs[i].Sizes))
	}
	runner := pytensor.Context(c.t)
	defer func(modes dispatch.Modes) { runner.Modes = modes }(runner.Modes)
	runner.NoGrad, runner.Autocast = !taped, dense.NoDType

	return capture.Speculate(c.t, diag.CustomDerivative, customBackward, layouts, taped, func(seeds []*ops.Tensor) []*ops.Tensor {
		grads := make([]*ops.Tensor, len(c.Outputs))
		for i, output := range c.Outputs {
			if at := slices.Index(c.flowing, i); at >= 0 {
				grads[i] = seeds[at]
			} else if output != nil && materializes(c.t, c.context) {
				grads[i] = ops.Zeros(runner, output.Sizes, output.DType).Tensor()
			}
		}
		result := pytensor.Must(object.CallMethod(c.t, c.context, "_backward", wrapTensors(c.t, grads)))
		return ops.TensorsOf(unwrapGrads(c.t, "function "+c.Name, result, len(c.Inputs)))
	})
}

// unpackAhead gives what a hook will make of a packed tensor, so that the graph can save that. The hook must be pure.
func unpackAhead(t *object.Thread, stored packed) *ops.Tensor {
	const what = "a saved tensor's unpack hook"
	block, err := capture.Speculate(t, diag.CustomDerivative, what, nil, false, func([]*ops.Tensor) []*ops.Tensor {
		return []*ops.Tensor{stored.unpack(t)}
	})
	if err != nil {
		capture.BreakForError(t, diag.CustomDerivative, what, err)
	}
	return block.Replay(pytensor.Context(t), block.Captured, block.Numbers)[0]
}
