package dispatch

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Listing is a recording at the level of operators: the outermost calls, in order, with views and writes as they came.
// Its tensors are stand-ins that have a layout and no storage. It never changes, so threads may share it.
type Listing struct {
	Inputs []*ops.Tensor
	// Numbers are the symbolic sizes and scalars that its calls take.
	Numbers []graph.Scalar
	Steps   []Step
	// Outputs may have nils.
	Outputs []*ops.Tensor
	// Start is the modes in which it was begun.
	Start StepModes
}

// StepKind tells operator calls from the two changes of a tensor's history that are none.
type StepKind uint8

// The kinds of step. The last two have one tensor for their argument and one for their result.
const (
	CallOperator StepKind = iota
	ReadData              // x.data
	RequireGrad           // x.requires_grad_()
)

// Step is one line of a listing.
type Step struct {
	Kind          StepKind
	Op            *ops.Op
	Args, Results []any
	Modes         StepModes
	// Origin is what the lister's Where gave.
	Origin any
}

// StepModes are the modes that decide what a call does.
type StepModes struct {
	NoGrad, Inference bool
	Autocast          dense.DType
}

func (m *Modes) ofStep() StepModes { return StepModes{m.NoGrad, m.Inference, m.Autocast} }

// Replay makes the listing's calls again, on other tensors and numbers.
func (l *Listing) Replay(c *Context, tensors []*ops.Tensor, numbers []graph.Scalar) []*ops.Tensor {
	outer := c.Modes
	defer func() { c.Modes = outer }()

	values := make(map[*ops.Tensor]*ops.Tensor, len(tensors)+len(l.Steps))
	for i, input := range l.Inputs {
		values[input] = tensors[i]
	}
	number := func(symbolic graph.Scalar) graph.Scalar { return numbers[slices.Index(l.Numbers, symbolic)] }

	for _, step := range l.Steps {
		c.NoGrad, c.Inference, c.Autocast = outer.NoGrad, outer.Inference, step.Modes.Autocast
		if step.Modes.NoGrad != l.Start.NoGrad || step.Modes.Inference != l.Start.Inference {
			c.NoGrad, c.Inference = step.Modes.NoGrad, step.Modes.Inference
		}
		args := ops.MapTensors(mapSymbolic(step.Args, number), func(x *ops.Tensor) *ops.Tensor {
			if x.Number != nil {
				return x
			}
			return values[x]
		})
		results := slices.Collect(ops.Tensors(step.perform(c, args)))
		for i, standIn := range slices.Collect(ops.Tensors(step.Results)) {
			values[standIn] = results[i]
		}
	}

	outputs := make([]*ops.Tensor, len(l.Outputs))
	for i, output := range l.Outputs {
		outputs[i] = values[output]
	}
	return outputs
}

func (s *Step) perform(c *Context, args []any) []any {
	switch s.Kind {
	case ReadData:
		return []any{autograd.Data(args[0].(*ops.Tensor))}
	case RequireGrad:
		if err := autograd.SetRequiresGrad(args[0].(*ops.Tensor), true); err != nil {
			diag.Throw(err)
		}
		return args
	}
	return c.Call(s.Op, args)
}

// mapSymbolic copies a list of arguments, replacing each number in it that is not a constant.
func mapSymbolic(args []any, replace func(graph.Scalar) graph.Scalar) []any {
	scalar := func(s graph.Scalar) graph.Scalar {
		if s.IsConst() {
			return s
		}
		return replace(s)
	}
	integer := func(n graph.Int) graph.Int { return scalar(graph.IntScalar(n)).Int() }

	mapped := ops.MapTensors(args, func(x *ops.Tensor) *ops.Tensor {
		if x.Number == nil {
			return x
		}
		layout := graph.Layout{DType: x.DType, Sizes: mapEach(x.Sizes, integer), Strides: mapEach(x.Strides, integer)}
		return &ops.Tensor{Layout: layout, Number: new(scalar(*x.Number))}
	})
	for i, arg := range mapped {
		switch arg := arg.(type) {
		case graph.Scalar:
			mapped[i] = scalar(arg)
		case []graph.Scalar:
			mapped[i] = mapEach(arg, scalar)
		case graph.Int:
			mapped[i] = integer(arg)
		case []graph.Int:
			mapped[i] = mapEach(arg, integer)
		}
	}
	return mapped
}

func mapEach[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = convert(item)
	}
	return mapped
}
