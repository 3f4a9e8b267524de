package capture

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/vm"
)

// listed is a segment's operators as a listing, which runs in place of a program. The eager tape sees its calls.
type listed struct {
	*dispatch.Listing
	inputs   []listedInput
	delegate Runner

	// If a run can fail on its data, it must be able to restore these.
	canFail    bool
	generators []*dense.Generator
}

// listedInput is a guarded tensor, an alias of one that has no history, or a constant.
type listedInput struct {
	guard   *layoutGuard
	other   *ops.Tensor // the alias without its storage, or the constant
	written bool
}

func (r *recorder) newLister() *dispatch.Lister {
	if !r.settings.Detailed && !r.settings.Listed && r.settings.Backend != Stepwise && r.settings.Backend != Delegated {
		return &dispatch.Lister{}
	}
	lister := r.context.NewLister()
	lister.Where = func() any {
		at := vm.UserLocation(r.call.execution.Stack())
		r.sites = append(r.sites, dispatch.Site{Step: len(lister.Listing.Steps), Place: at})
		r.tracer.Graph.Origin = len(r.sites)
		return at
	}
	return lister
}

// finishListing gives a segment its listing, if one was made and it can stand for the recording.
func (r *recorder) finishListing(s *segment, outputs []*ops.Tensor) {
	if s.region.Operators, s.region.Sites = r.lister.Calls, r.sites; r.lister.Listing == nil {
		return
	}
	l := &listed{Listing: r.lister.Finish(outputs)}
	exact := !r.lister.Inexact && (!r.lister.Untaped || s.backward.joint == nil)
	guards := map[*ops.Tensor]*layoutGuard{}
	for _, guard := range r.guards.tensors {
		guards[guard.tensor] = guard
	}
	for _, x := range r.lister.Sources {
		input, ok := r.inputFor(x, guards[x])
		l.inputs, exact = append(l.inputs, input), exact && ok
	}
	for _, node := range r.tracer.Graph.Nodes {
		l.canFail = l.canFail || node.CanFail()
		if routine, ok := node.Attr.(*graph.RoutineAttr); ok && routine.Generator != nil {
			l.generators = append(l.generators, routine.Generator)
		}
	}

	if exact {
		s.listed = l
	} else if r.settings.Backend == Delegated {
		s.recipe, s.graph = nil, nil
		s.obstacle = obstacle(diag.NotForBackend, "the backend cannot be given a transform or saved-tensor hooks as operators")
	}
}

func (r *recorder) inputFor(x *ops.Tensor, own *layoutGuard) (input listedInput, ok bool) {
	sharer := r.storages[x.Storage]
	input.written = slices.Contains(r.guards.updated, sharer)
	switch {
	case own != nil:
		input.guard = own
	case sharer == nil:
		input.other = x
		return input, !x.Storage.Pending()
	case autograd.RequiresGrad(x):
		// The tape's copy of an input, which a backward pass in the graph reads.
		input.guard = sharer
		return input, x.Same(sharer.layout) && autograd.EdgeOf(x) == autograd.EdgeOf(sharer.tensor)
	default:
		input.guard, input.other = sharer, &ops.Tensor{Layout: x.Layout, Unwatched: x.Unwatched}
	}
	return input, true
}

// operands reads a call's inputs from guards that have just held.
func (l *listed) operands(numbers []int) (o Operands) {
	for _, input := range l.inputs {
		x := input.other
		if input.guard != nil && x == nil {
			x = input.guard.tensor
		} else if input.guard != nil {
			x = &ops.Tensor{Layout: x.Eval(numbers), Storage: input.guard.tensor.Storage, Unwatched: x.Unwatched}
		}
		o.Tensors = append(o.Tensors, x)
	}
	for _, number := range l.Numbers {
		o.Numbers = append(o.Numbers, number.Eval(numbers))
	}
	return o
}

// examples is operands for a back end to try the listing on, so it has copies of the tensors that are written.
func (l *listed) examples(context *dispatch.Context, g *guards) Operands {
	o := l.operands(g.numbers)
	o.Paths = make([]string, len(l.inputs))
	for i, input := range l.inputs {
		if input.guard != nil {
			o.Paths[i] = input.guard.source.path()
		}
		if x := o.Tensors[i]; input.written {
			o.Tensors[i] = ops.Bind(context, x).Clone().Tensor()
		}
	}
	return o
}

// run makes the segment's tensors. It reports false, and has done nothing, if the operators themselves fail.
func (l *listed) run(r *replay, outputs []tensorRecipe) (ran bool, err error) {
	context, o := pytensor.ModesOf(r.t).Context, r.operands
	restore := l.checkpoint(o.Tensors)
	replay := func() { r.tensors = l.Replay(context, o.Tensors, o.Numbers) }
	if l.delegate == nil {
		err = diag.Try(replay)
	} else {
		err = diag.Try(func() { r.tensors = l.delegate(r.t, o.Tensors, o.Numbers) })
	}

	if err != nil && l.canFail {
		// The interpreter must raise an operator's error, where the program's handlers are, but not hide a delegate's.
		restore()
		ran = l.delegate != nil && diag.Try(replay) == nil
		restore()
	}
	if err != nil {
		return ran || !l.canFail, err
	}
	for i, output := range outputs {
		if owner, ok := r.tensors[i].Owner.(*pytensor.Tensor); ok && owner.Type() == output.class {
			r.registers[output.into] = owner
		} else {
			r.registers[output.into] = pytensor.New(r.t, output.class, r.tensors[i])
		}
	}
	return true, nil
}

// checkpoint gives a function that undoes a run.
func (l *listed) checkpoint(tensors []*ops.Tensor) (restore func()) {
	if !l.canFail {
		return nil
	}
	var steps []func()
	for i, x := range tensors {
		if l.inputs[i].written {
			bytes := slices.Clone(x.Storage.Bytes())
			steps = append(steps, autograd.Snapshot(x), func() { copy(x.Storage.Bytes(), bytes) }, x.Storage.Touch)
		}
	}
	for _, generator := range l.generators {
		var state dense.Generator
		generator.Exclusively(func() { state = *generator })
		steps = append(steps, func() { generator.Exclusively(func() { *generator = state }) })
	}
	return func() {
		for _, step := range steps {
			step()
		}
	}
}
