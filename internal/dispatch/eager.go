package dispatch

import (
	"errors"
	"slices"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// plan is one operator compiled for the layouts and settings of its arguments.
// Eager mode has no kernels of its own: it runs these small graphs.
type plan struct {
	strategy strategy
	program  *backend.Program
	inputs   []planInput
	outputs  int
	// results is a template, and sources has an entry for each tensor in it.
	results []any
	sources []planResult
}

// strategy is zero for a plan that runs its program.
type strategy uint8

const (
	_ strategy = iota
	// stepwise runs the decomposition a call at a time, because it reads data or returns a view.
	stepwise
	// perValue looks for a plan whose key has the floats in it, because the operator reads them.
	perValue
)

// planInput is a tensor argument, by its position among them, or else a table that the operator made.
type planInput struct {
	argument int
	constant backend.Input
}

// planResult is a tensor argument itself, or else lies in one of the program's outputs.
type planResult struct {
	argument int
	output   int
}

// call is the part of an operator's arguments that may change between runs of one plan.
type call struct {
	tensors []*ops.Tensor
	floats  []int
}

func (c *Context) runEagerly(op *ops.Op, args []any) []any {
	key := c.takeKey()
	p := c.findPlan(key, op, args, true)
	if p.strategy == perValue {
		p = c.findPlan(key, op, args, false)
	}
	if p.strategy == stepwise {
		c.returnKey(key)
		return op.Apply(c, args)
	}
	results := p.run(key.call, backend.Control{Context: c.Cancellation, Observer: c.workObserver()})
	c.returnKey(key)
	return results
}

// takeKey gives a writer that no other call is using. Reusing it spares each call three allocations.
func (c *Context) takeKey() (key *keyWriter) {
	if key, c.spareKey = c.spareKey, nil; key == nil {
		return &keyWriter{}
	}
	return key
}

func (c *Context) returnKey(key *keyWriter) {
	key.reset()
	c.spareKey = key
}

func (c *Context) findPlan(key *keyWriter, op *ops.Op, args []any, freeFloats bool) *plan {
	key.reset()
	key.freeFloats = freeFloats
	key.write(op, c.DefaultDType, args)
	if c.Stream != nil {
		key.argument(c.Stream)
	}

	p := c.plans.find(key.bytes)
	if p == nil {
		p = c.makePlan(op, args, key.call)
		c.plans.add(key.bytes, p)
	}
	return p
}

func (c *Context) makePlan(op *ops.Op, args []any, operands call) *plan {
	tracer := ops.NewTracer(c.Defaults())
	if len(operands.floats) > 0 {
		tracer.Graph.Symbols = graph.NewSymbols()
		args = withFloatSymbols(args, tracer.Graph.Symbols)
	}
	p := &plan{}
	for position, tensor := range operands.tensors {
		tracer.Import(tensor)
		if len(tracer.Inputs) > len(p.inputs) {
			p.inputs = append(p.inputs, planInput{argument: position})
		}
	}

	var results []any
	err := diag.Try(func() { results = tracer.Call(op, args) })
	if errors.Is(err, ops.ErrNeedsData) && op.Kind != ops.Lowering {
		return &plan{strategy: stepwise}
	} else if err != nil {
		diag.Throw(err)
	}
	outputs, placed := p.placeResults(results, operands.tensors)
	if !placed {
		return &plan{strategy: stepwise}
	}

	for _, input := range tracer.Inputs[len(p.inputs):] {
		p.inputs = append(p.inputs, planInput{argument: -1, constant: backend.Input(input)})
	}
	if p.program, err = c.Machine.Compile(tracer.Finish(outputs), backend.Options{Eager: true}); err != nil {
		diag.Throw(err)
	}
	if symbols := tracer.Graph.Symbols; symbols != nil && len(symbols.Guards) > 0 {
		return &plan{strategy: perValue}
	}
	return p
}

// placeResults works out where each resulting tensor comes from. It fails for a view of an argument.
func (p *plan) placeResults(results []any, arguments []*ops.Tensor) (outputs []*dense.Storage, placed bool) {
	placed = true
	p.results = ops.MapTensors(results, func(result *ops.Tensor) *ops.Tensor {
		source := planResult{argument: slices.Index(arguments, result)}
		if source.argument < 0 {
			placed = placed && result.Storage != nil && result.Storage.Pending()
			if !slices.Contains(outputs, result.Storage) {
				outputs = append(outputs, result.Storage)
			}
			source.output = slices.Index(outputs, result.Storage)
		}
		p.sources = append(p.sources, source)
		return &ops.Tensor{Layout: result.Layout}
	})
	p.outputs = len(outputs)
	return outputs, placed
}

func (p *plan) run(operands call, control backend.Control) []any {
	const usual = 4 // room for so many is on the stack
	inputs := slices.Grow(make([]backend.Input, 0, usual), len(p.inputs))[:len(p.inputs)]
	for i, input := range p.inputs {
		inputs[i] = input.constant
		if input.argument >= 0 {
			tensor := operands.tensors[input.argument]
			inputs[i] = backend.Input{Storage: tensor.Storage, Origin: originOf(tensor)}
		}
	}
	outputs := slices.Grow(make([]*dense.Storage, 0, usual), p.outputs)[:p.outputs]
	if err := p.program.RunUnder(control, inputs, operands.floats, outputs); err != nil {
		diag.Throw(err)
	}

	sources := p.sources
	return ops.MapTensors(p.results, func(template *ops.Tensor) *ops.Tensor {
		source := sources[0]
		sources = sources[1:]
		if source.argument >= 0 {
			return operands.tensors[source.argument]
		}
		return &ops.Tensor{Layout: template.Layout, Storage: outputs[source.output]}
	})
}

func originOf(tensor *ops.Tensor) int { return tensor.Offset.Value() * tensor.DType.Size() }
