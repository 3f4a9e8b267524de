package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Custom describes a call whose derivative a user wrote. Inputs and Outputs are nil where they are not tensors.
type Custom struct {
	Name            string
	Function        Function
	Inputs, Outputs []*ops.Tensor
	// Dirty inputs were written to in place.
	Dirty, NonDifferentiable []*ops.Tensor
}

// Attach puts the call on the tape, if gradients flow to it, and gives the tensors to return in place of its outputs.
func (c *Custom) Attach(r Runner) (*Node, []*ops.Tensor) {
	node := NewNode(c.Name, c.Function, make([]Edge, len(c.Inputs)), make([]graph.Layout, len(c.Outputs)))
	taped := false
	for i, input := range c.Inputs {
		if input != nil && r.GradModes().Taping() {
			node.Next[i] = EdgeOf(input)
			taped = taped || node.Next[i].Node != nil
		}
	}

	outputs := slices.Clone(c.Outputs)
	for i, output := range c.Outputs {
		if output == nil {
			continue
		}
		node.Outputs[i] = output.Layout
		dirty := slices.Contains(c.Dirty, output)
		if !dirty && (slices.Contains(c.Inputs, output) || output.Base != nil || RequiresGrad(output)) {
			outputs[i] = detached(output)
		}

		switch {
		case !taped || !isDifferentiable(output) || slices.Contains(c.NonDifferentiable, output):
		case dirty:
			CheckWritable(r.GradModes(), output)
			value := detached(output)
			SetEdge(value, Edge{node, i})
			Rebase(r, output, value)
		default:
			SetEdge(outputs[i], Edge{node, i})
			c.ProtectAlias(outputs[i], output)
		}
	}
	return node, outputs
}

// ProtectAlias makes the result that stands for an output refuse writes, if that output shares an input's memory.
func (c *Custom) ProtectAlias(result, output *ops.Tensor) {
	for _, input := range c.Inputs {
		if input != nil && input.Storage == output.Storage {
			loosen(result, input, "was created inside a custom Function")
		}
	}
}
