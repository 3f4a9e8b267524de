package dispatch

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Lister writes the listing of what a context records. The zero value only counts the calls.
type Lister struct {
	Calls   int
	Listing *Listing
	// Sources are the tensors that the listing's inputs stand for.
	Sources []*ops.Tensor
	// Inexact is set if a replay could give other values, and Untaped if it could give other gradients.
	Inexact, Untaped bool

	// Passes is set if a call is a backward pass, which a replay can only make with gradients enabled.
	Passes bool
	// Higher is set while a backward is listed for the sake of a higher derivative.
	Higher bool

	// Where, if set, says where the program is.
	Where func() any
	// OnWrite, if set, comes before a write to memory that the listing did not make.
	OnWrite func()

	modes   *Modes
	entries map[*ops.Tensor]*entry
	sharers map[*dense.Storage][]*entry
	made    map[*dense.Storage]bool
}

// entry is what a replay will hold in the place of a tensor.
type entry struct {
	standIn *ops.Tensor
	storage *dense.Storage
	edge    autograd.Edge
}

// NewLister begins a listing whose first inputs are given. Any other tensor from outside becomes one when it is used.
func (c *Context) NewLister(inputs ...*ops.Tensor) *Lister {
	l := &Lister{
		Listing: &Listing{Start: c.ofStep()}, modes: &c.Modes,
		entries: map[*ops.Tensor]*entry{}, sharers: map[*dense.Storage][]*entry{}, made: map[*dense.Storage]bool{},
	}
	for _, input := range inputs {
		l.addInput(input)
	}
	return l
}

// Finish completes the listing.
func (l *Lister) Finish(outputs []*ops.Tensor) *Listing {
	l.Listing.Outputs = ops.MapTensors([]any{outputs}, l.use)[0].([]*ops.Tensor)
	return l.Listing
}

// List runs f with its outermost calls going to l, even if f is itself part of a call.
func (c *Context) List(l *Lister, f func()) {
	defer func(outer *Lister, nested bool) { c.Lister, c.nested = outer, nested }(c.Lister, c.nested)
	c.Lister, c.nested = l, false
	f()
}

// watch makes an outermost call for a lister or a profile.
func (c *Context) watch(op *ops.Op, args []any) []any {
	c.nested = true
	defer func() { c.nested = false }()

	switch {
	case c.Recording == nil && c.Profiled():
		defer c.Begin(Span{Kind: OperatorSpan, Name: op.Name, Operators: 1, Inputs: layoutsIn(args)})()
	case c.Recording == nil || c.Lister == nil:
	case c.Lister.Listing != nil:
		return c.Lister.call(c, op, args)
	default:
		c.Lister.Calls++
	}
	return c.Call(op, args)
}

func (l *Lister) call(c *Context, op *ops.Op, args []any) []any {
	l.Calls++
	l.Inexact = l.Inexact || c.Duals != nil
	l.Untaped = l.Untaped || c.SavedHooks != nil
	for i, param := range op.Params {
		for x := range ops.Tensors(args[i : i+1]) {
			if param.Type.Mutable && !l.made[x.Storage] && l.OnWrite != nil {
				l.OnWrite()
			}
		}
	}

	step := Step{Op: op, Args: ops.MapTensors(args, l.use)}
	if l.Where != nil {
		step.Origin = l.Where()
	}
	results := c.Call(op, args)
	for x := range ops.Tensors(args) {
		l.noteEdge(x)
		l.noteEdge(x.Base)
	}
	l.add(step, results)
	return results
}

func (l *Lister) noteEdge(x *ops.Tensor) {
	if e := l.entries[x]; e != nil {
		e.edge = autograd.EdgeOf(x)
	}
}

func (l *Lister) add(step Step, results []any) {
	mapSymbolic(step.Args, func(number graph.Scalar) graph.Scalar {
		if !slices.Contains(l.Listing.Numbers, number) {
			l.Listing.Numbers = append(l.Listing.Numbers, number)
		}
		return number
	})
	step.Results = ops.MapTensors(results, func(x *ops.Tensor) *ops.Tensor {
		if l.sharers[x.Storage] == nil {
			l.made[x.Storage] = true
		}
		return l.enter(x).standIn
	})
	step.Modes = l.modes.ofStep()
	l.Listing.Steps = append(l.Listing.Steps, step)
}

func (l *Lister) enter(x *ops.Tensor) *entry {
	e := &entry{&ops.Tensor{Layout: x.Layout}, x.Storage, autograd.EdgeOf(x)}
	l.entries[x], l.sharers[x.Storage] = e, append(l.sharers[x.Storage], e)
	return e
}

func (l *Lister) addInput(x *ops.Tensor) *entry {
	e := l.enter(x)
	l.Listing.Inputs, l.Sources = append(l.Listing.Inputs, e.standIn), append(l.Sources, x)
	return e
}

// use gives a tensor's stand-in, after any steps that make up for what has happened to it between calls.
func (l *Lister) use(x *ops.Tensor) *ops.Tensor {
	if x.Number != nil {
		return x
	}
	e := l.entries[x]
	if e == nil || e.storage != x.Storage || !e.standIn.Same(x.Layout) {
		e = l.derive(x)
	}

	switch edge := autograd.EdgeOf(x); {
	case edge == e.edge:
	case edge.Node == nil:
		l.add(Step{Op: ops.OpDetach, Args: []any{e.standIn}}, []any{x})
	case edge.Node.IsWatch() && e.edge.Node != nil:
	case edge.Node.IsWatch() || edge.Node.Leaf() != nil:
		l.add(Step{Kind: RequireGrad, Args: []any{e.standIn}}, []any{x})
	case x.Base == nil: // a view's edge follows its base's
		l.Untaped = true
	}
	return l.entries[x].standIn
}

// derive finds a place for a tensor that no call gave: it is an alias of one that is known, or else an input.
func (l *Lister) derive(x *ops.Tensor) *entry {
	for _, twin := range slices.Backward(l.sharers[x.Storage]) {
		if !twin.standIn.Same(x.Layout) {
			continue
		}
		if twin.edge.Node != nil && twin.edge == autograd.EdgeOf(x) {
			l.entries[x] = twin
			return twin
		}
		if !x.Storage.Pending() {
			continue // memory from outside may lie elsewhere in the next call
		}
		step := Step{Op: ops.OpDetach, Args: []any{twin.standIn}}
		if x.Unwatched {
			step.Kind = ReadData
		}
		l.add(step, []any{x})
		l.entries[x].edge = autograd.Edge{}
		return l.entries[x]
	}
	l.Inexact = l.Inexact || l.made[x.Storage] && x.Storage.Pending()
	return l.addInput(x)
}
