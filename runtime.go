package magneto

import (
	"context"
	"errors"
	"fmt"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/bridge"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/guest"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch"
)

// Runtime is a Python interpreter with PyTorch built in. It has its own modules, settings, random numbers, working
// directory and environment, and shares nothing that changes with other runtimes.
//
// Any number of goroutines may use a runtime and its values. Python code takes turns under one lock, as it does in
// CPython. Compiled graphs run outside that lock, side by side.
type Runtime struct {
	guest   *guest.Runtime
	scope   *bridge.Scope
	sources []source
}

var errNoRuntime = errors.New("magneto: the Runtime was not made by New")

// New makes a runtime. Unless an option needs torch, it imports nothing yet.
func New(options ...Option) (*Runtime, error) {
	c := config{modules: map[string]map[string]any{}}
	if err := c.read(options); err != nil {
		for _, grant := range c.Grants {
			grant.Close()
		}
		return nil, fmt.Errorf("magneto: %w", err)
	}

	rt := &Runtime{sources: c.sources}
	c.Export = rt.exportError
	for name, members := range c.modules {
		c.Modules = append(c.Modules, rt.module(name, members))
	}
	if c.logger != nil && c.Stderr == nil {
		c.Stderr = &lineLogger{logger: c.logger}
	}
	rt.guest = guest.New(c.Config)
	rt.scope = &bridge.Scope{Engine: rt.guest.Engine, Enter: rt.enter}

	if err := rt.guest.Access(func(t *object.Thread) error { return rt.configure(t, &c) }); err != nil {
		rt.guest.Close()
		return nil, fmt.Errorf("magneto: %w", err)
	}
	return rt, nil
}

func (c *config) read(options []Option) error {
	for _, o := range options {
		if o.apply == nil {
			continue
		}
		if err := o.apply(c); err != nil {
			return err
		}
	}
	if err := backend.CheckInstructionSet(); err != nil {
		return err
	}
	return c.grant()
}

func (rt *Runtime) configure(t *object.Thread, c *config) (err error) {
	defer diag.Catch(&err)
	torch.LogTo(t, c.logger)
	for name := range c.modules {
		pytensor.Must(t.Import(name)) // so that a member which cannot be converted is an error of New
	}
	for _, setting := range c.settings {
		settings := pytensor.Must(t.Import("torch._dynamo.config"))
		pytensor.Check(object.SetAttr(t, settings, setting.name, pytensor.Must(rt.encode(t, setting.value))))
	}
	return nil
}

// enter is how package tensor runs a backward pass through the runtime's tensors.
func (rt *Runtime) enter(work func(*dispatch.Context)) error {
	return rt.guest.Access(func(t *object.Thread) error {
		work(pytensor.Context(t))
		return nil
	})
}

// Close stops the calls under way, which fail with [ErrClosed], and returns when they and all the runtime's goroutines
// have ended. A Go function that Python has called must therefore not call it. Tensors stay usable, but their gradients
// can no longer be found. Closing again does nothing, and the error is nil.
func (rt *Runtime) Close() error {
	if rt != nil && rt.guest != nil {
		rt.guest.Close()
	}
	return nil
}

// Import returns a module by its dotted name, as Python's import statement finds it: "model", "torch.optim" or "json".
func (rt *Runtime) Import(ctx context.Context, name string) (Value, error) {
	return rt.call(ctx, &dispatch.Modes{}, func(t *object.Thread) (object.Value, error) { return t.Import(name) })
}

// call gives the result of work that may run for long.
func (rt *Runtime) call(
	ctx context.Context, modes *dispatch.Modes, work func(*object.Thread) (object.Value, error),
) (Value, error) {
	if rt == nil || rt.guest == nil {
		return Value{err: errNoRuntime}, errNoRuntime
	}
	var result object.Value
	err := rt.guest.Call(ctx, modes, func(t *object.Thread) (err error) {
		result, err = work(t)
		return err
	})
	if err != nil {
		return Value{err: err}, err
	}
	return Value{rt: rt, object: result}, nil
}
