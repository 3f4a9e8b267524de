// Package dispatch carries out one operator call: modes first, then the tape, and then it is recorded or run.
package dispatch

import (
	"cmp"
	"context"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	_ "github.com/magneto/magneto/internal/ops/all" // links the operators' functions
)

// Engine is the state that the threads of one runtime share.
type Engine struct {
	Machine      *backend.Machine
	Generator    *dense.Generator
	DefaultDType dense.DType

	plans    planCache
	monitors monitors
}

// NewEngine makes an engine with the given number of threads, or one per core for 0.
func NewEngine(threads int) *Engine {
	return &Engine{Machine: backend.NewMachine(threads), Generator: dense.NewGenerator(dense.EntropySeed()), DefaultDType: dense.Float32}
}

// Close stops the engine's workers.
func (e *Engine) Close() { e.Machine.Close() }

// Modes are a thread's settings. The zero value is how a thread starts.
type Modes struct {
	autograd.Modes
	// Autocast is the dtype that products are computed in, or NoDType.
	Autocast dense.DType
	// Stream, if set, takes the place of the engine's generator, as it does in a data loader's worker.
	Stream *dense.Generator
}

// Context is one thread's way to call operators. It implements ops.Builder.
type Context struct {
	*Engine
	Modes
	// Recording, if set, takes the calls in place of running them.
	Recording *ops.Tracer
	// Owner is the Python thread that uses the context, if one does.
	Owner any
	// Cancellation, if set, stops the operators and graphs that run.
	Cancellation context.Context
	// Lister hears of the outermost calls that are recorded, and Profile of those that run. Either may be nil.
	Lister  *Lister
	Profile *Profile
	nested  bool
	span    *Span // the innermost that is open

	passes   autograd.Passes
	spareKey *keyWriter
}

// NewContext makes a context in the starting modes.
func (e *Engine) NewContext() *Context { return &Context{Engine: e} }

// Run calls an operator, and returns what Call would throw.
func (c *Context) Run(op *ops.Op, args []any) (results []any, err error) {
	defer diag.Catch(&err)
	return c.Call(op, args), nil
}

// Call implements ops.Builder.
func (c *Context) Call(op *ops.Op, args []any) []any {
	if (c.Lister != nil || c.Profiled()) && !c.nested {
		return c.watch(op, args)
	}
	if c.Autocast != dense.NoDType {
		return c.autocast(op, args)
	}
	return autograd.Call(c, op, args)
}

// GradModes implements autograd.Runner.
func (c *Context) GradModes() *autograd.Modes { return &c.Modes.Modes }

// Until implements autograd.Runner.
func (c *Context) Until() context.Context { return c.Cancellation }

// Passes implements autograd.Runner.
func (c *Context) Passes() *autograd.Passes { return &c.passes }

// Record implements autograd.Runner.
func (c *Context) Record(tracer *ops.Tracer) autograd.Runner {
	return &Context{Engine: c.Engine, Recording: tracer, Owner: c.Owner, Lister: &Lister{}}
}

// Compile implements autograd.Runner.
func (c *Context) Compile(g *graph.Graph) *backend.Program {
	program, err := c.Machine.Compile(g, backend.Options{})
	if err != nil {
		diag.Throw(err)
	}
	return program
}

// Execute implements autograd.Runner: it records or runs an operator, below the tape.
func (c *Context) Execute(op *ops.Op, args []any) []any {
	switch {
	case op.Kind != ops.Lowering && op.ReturnsView() || op.ChangesLayout():
		return op.Apply(c, args)
	case c.Recording != nil:
		c.Recording.State = c.Defaults()
		return c.Recording.Call(op, args)
	}
	return c.runEagerly(op, args)
}

// Defaults implements ops.Builder.
func (c *Context) Defaults() ops.Defaults {
	generator := cmp.Or(c.Stream, c.Generator)
	return ops.Defaults{DType: c.DefaultDType, Generator: generator, Allocator: c.Machine.Allocator()}
}

// Data implements ops.Builder.
func (c *Context) Data(t *ops.Tensor) dense.View {
	if c.Recording != nil || t.Storage != nil && t.Storage.Pending() {
		diag.Throw(ops.ErrNeedsData)
	}
	if t.Number != nil {
		t = ops.Bind(c, t).Cast(t.DType).Tensor()
	}
	return t.View()
}
