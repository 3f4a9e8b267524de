package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Derivative is an operator's entry in derivatives.yaml, as generated code.
type Derivative struct {
	// Node is the name that users see as grad_fn.
	Node string
	// Outputs are the positions of the differentiable results.
	Outputs  []int
	Backward []Formula
	Forward  []Formula
}

// Formula computes the gradients of some parameters, or the tangents of some results.
type Formula struct {
	Targets []int
	// SavedArgs and SavedResults have a bit for each position whose elements a backward formula reads.
	SavedArgs, SavedResults uint32
	// Eval gives a tensor, a list of them, or nil for each target.
	Eval func(f *Frame) []any
}

// Frame is what a formula reads.
type Frame struct {
	Builder Builder
	// Args and Results hold layouts only, where a tensor was not saved.
	Args, Results []any

	// Grads has an item for each tensor of the differentiable results.
	Grads []Value
	// Mask tells which of the formula's targets are wanted.
	Mask   []bool
	Retain bool

	// Tangents is Args with tangents in place of the differentiable ones.
	Tangents []any
}

// OnTangents gives the tangents of a linear operator's results.
func (f *Frame) OnTangents(op *Op) []any { return f.Builder.Call(op, f.Tangents) }

// Differentiates reports whether a parameter has a backward formula.
func (d *Derivative) Differentiates(param int) bool {
	return slices.ContainsFunc(d.Backward, func(f Formula) bool { return slices.Contains(f.Targets, param) })
}

// Layouts gives the layout of each value. A formula that reads a list only through it saves no elements.
func Layouts(values []Value) []graph.Layout {
	layouts := make([]graph.Layout, len(values))
	for i, value := range values {
		layouts[i] = value.Layout()
	}
	return layouts
}
