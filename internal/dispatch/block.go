package dispatch

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/schema"
	"github.com/magneto/magneto/internal/parallel"
)

// Block is a function that was listed without being run: a branch, a loop's body or a user's backward.
// It writes only to tensors that it makes.
type Block struct {
	*Listing
	// Captured are the tensors from outside that it uses. They are its last inputs.
	Captured []*ops.Tensor
	// Generator is a stream that it draws from, if any.
	Generator *dense.Generator
}

var operatorsMade atomic.Int64

// newOperator makes an operator that is not in the table. It takes lists of tensors and then scalars, and gives a list.
func newOperator(name string, kind ops.Kind, lists, scalars int) *ops.Op {
	list := schema.Type{Base: schema.Tensor, List: true, Holes: true}
	// The index keeps its plans apart from those of all other operators.
	op := &ops.Op{Kind: kind, Index: -int(operatorsMade.Add(1))}
	op.Name, op.Results = name, []schema.Field{{Type: list}}
	for i := range lists + scalars {
		param := schema.Field{Name: fmt.Sprint("arg", i), Type: list}
		if i >= lists {
			param.Type = schema.Type{Base: schema.Scalar}
		}
		op.Params = append(op.Params, param)
	}
	return op
}

// function maps tensors to tensors by calling operators.
type function func(c *Context, operands []*ops.Tensor) []*ops.Tensor

func asFunction(op *ops.Op) function {
	return func(c *Context, operands []*ops.Tensor) []*ops.Tensor {
		return c.Call(op, []any{operands})[0].([]*ops.Tensor)
	}
}

// contextOf gives a context whose calls go where a builder's do.
func (e *Engine) contextOf(b ops.Builder) *Context {
	if c, ok := b.(*Context); ok {
		return c
	}
	return &Context{Engine: e, Recording: b.(*ops.Tracer), Modes: Modes{Modes: autograd.Modes{Inference: true}}}
}

// fused gives the block as one operator, which eager mode compiles whole. Its numbers are fixed, under guards.
func (b *Block) fused(e *Engine) function {
	listing, numbers := b.Listing, mapEach(b.Numbers, func(number graph.Scalar) graph.Scalar {
		number.Float()
		return number.Hint()
	})
	op := newOperator("block", ops.Decomposition, 1, 0)
	op.Implement(func(builder ops.Builder, args []any) []any {
		return []any{listing.Replay(e.contextOf(builder), args[0].([]*ops.Tensor), numbers)}
	})
	return asFunction(op)
}

// opaque is a function whose calls depend on the data, so that a graph holds it as a single routine.
type opaque struct {
	name      string
	run       function
	layouts   func(t *ops.Tracer, operands []*ops.Tensor) []graph.Layout
	generator *dense.Generator
}

func (o opaque) operator(e *Engine) *ops.Op {
	op := newOperator(o.name, ops.Lowering, 1, 0)
	op.Implement(func(b ops.Builder, args []any) []any {
		tracer := b.(*ops.Tracer)
		routine := &graph.RoutineAttr{
			Name: o.name, Results: o.layouts(tracer, args[0].([]*ops.Tensor)), CanFail: true, Generator: o.generator,
			Run: func(turn *parallel.Turn, in, out []dense.View) error {
				c := e.NewContext()
				c.Cancellation = turn.Context
				return diag.Try(func() { o.fill(c, in, out) })
			},
		}
		return []any{ops.TensorsOf(tracer.Routine(routine, ops.ValuesArg(b, args[0])...))}
	})
	op.Derivative = &ops.Derivative{
		Node: "ControlFlowBackward", Outputs: []int{0},
		Backward: []ops.Formula{{Targets: []int{0}, SavedArgs: 1, Eval: func(f *ops.Frame) []any {
			operands := f.Args[0].([]*ops.Tensor)
			backward := o.transposed(len(operands)).operator(e)
			return f.Builder.Call(backward, []any{slices.Concat(operands, ops.TensorsOf(f.Grads))})
		}}},
	}
	return op
}

func (o opaque) fill(c *Context, in, out []dense.View) {
	// A routine's operands lie side by side in memory that is reused, which eager mode must not take for one tensor's.
	apart := func(view dense.View) *ops.Tensor {
		view.Storage = dense.Wrap(view.Storage.Bytes())
		return ops.FromView(view)
	}
	for i, result := range o.run(c, mapEach(in, apart)) {
		ops.Bind(c, apart(out[i])).CopyInPlace(ops.Bind(c, result))
	}
}

// transposed takes count operands and the results' gradients, runs the function again, and gives the operands'.
func (o opaque) transposed(count int) opaque {
	run := func(c *Context, operands []*ops.Tensor) []*ops.Tensor {
		options := autograd.Options{CreateGraph: slices.ContainsFunc(operands, autograd.RequiresGrad)}
		options.RetainGraph = options.CreateGraph
		inputs, seeds := slices.Clone(operands[:count]), operands[count:]
		watched := mapEach(inputs, func(x *ops.Tensor) *ops.Tensor { return autograd.Watch(c, x) })
		for i, x := range inputs {
			if x.DType.Category() >= dense.Floating {
				inputs[i] = watched[i]
			}
		}

		var roots, weights []*ops.Tensor
		for i, result := range o.run(c, inputs) {
			if autograd.RequiresGrad(result) {
				roots, weights = append(roots, result), append(weights, seeds[i])
			}
		}
		grads := autograd.Gradients(c, roots, weights, watched, options)
		for i, grad := range grads {
			if grad == nil {
				grads[i] = ops.Bind(c, inputs[i]).ZerosLike().Tensor()
			}
		}
		return grads
	}
	layouts := func(_ *ops.Tracer, operands []*ops.Tensor) []graph.Layout {
		return mapEach(operands[:count], denseLayout)
	}
	return opaque{name: o.name + "_backward", run: run, layouts: layouts}
}

func denseLayout(x *ops.Tensor) graph.Layout { return ops.PreserveFormat.Like(x.Layout, x.DType) }
