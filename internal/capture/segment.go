package capture

import (
	"slices"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/vm"
)

// segment is a stretch of a call between two breaks, ready to be replayed.
type segment struct {
	guards   *guards
	resumed  bool
	keywords []string // of the call, if the segment begins it
	steps    int      // the instructions that it stands for, or toTheEnd
	ending   *stop
	drives   bool // the instruction that ends it consumes a generator, and is left to a driver

	// Without a recipe, the interpreter runs those steps. An obstacle is a reason that users hear of.
	recipe   *recipe
	obstacle *stop
	// What the host hears of, besides.
	effects     []string
	specialized string
	region      dispatch.Region

	graph    *graph.Graph // until it is compiled
	program  *backend.Program
	listed   *listed // runs in place of a program
	inputs   []input
	outputs  int
	backward backward
	spare    *replay
	draws    bool // from a generator, which only the runtime's lock protects
}

func obstacle(cause diag.Reason, reason string) *stop { return &stop{cause: cause, reason: reason} }

// input is the memory of a guarded tensor, or else a constant that the recording made.
type input struct {
	tensor   *layoutGuard
	constant backend.Input
	origin   graph.Int
}

// finish turns a recording into a segment, before it is undone.
func (r *recorder) finish(o outcome, resumed bool) *segment {
	s := &segment{guards: r.guards, resumed: resumed, keywords: slices.Clone(r.call.args.Names), steps: r.steps}
	if o.done {
		s.steps = toTheEnd
	} else {
		o.result, s.drives = r.call.execution.Top(), r.call.execution.CanDrive()
	}
	// An exception is left to the interpreter, which raises it with eager's traceback and state.
	if o.err == nil {
		r.guardImports()
		author := newAuthor(r)
		recipe := author.write(o.result)
		if s.obstacle = author.obstacle; s.obstacle == nil {
			s.obstacle = r.finishGraph(s, author)
		}
		if s.obstacle == nil {
			s.recipe, s.effects = recipe, r.effectPaths()
			r.finishListing(s, author.tensors)
		}
	}
	if r.settings.StrictMarks {
		s.specialized = r.specializedMark()
	}
	r.seal()
	return s
}

// guardImports makes sure that each old tensor whose memory the graph uses is guarded.
func (r *recorder) guardImports() {
	imported := map[*dense.Storage]bool{}
	for _, in := range r.tracer.Inputs {
		imported[in.Storage] = r.storages[in.Storage] == nil
	}
	for _, s := range r.guards.sources {
		if tensor, ok := s.value.(*pytensor.Tensor); ok && s.class != nil && imported[tensor.Peek().Storage] {
			r.readLayout(s, tensor)
		}
	}
}

// finishGraph gives a segment its graph, or says why that could not stand for the operators.
func (r *recorder) finishGraph(s *segment, a *author) *stop {
	for i, in := range r.tracer.Inputs {
		guard := r.storages[in.Storage]
		r.tracer.Graph.Inputs[i].Attr.(*graph.InputAttr).Stable = guard == nil || guard.isWeight()
	}
	backward, saved, err := r.extractBackward(a.tensors)
	if err != nil {
		return obstacle(diag.Uncompilable, err.Error())
	}
	g := r.tracer.Finish(append(a.outputs, saved...))
	for i, in := range r.tracer.Inputs {
		guard := r.storages[in.Storage]
		s.inputs = append(s.inputs, input{guard, backend.Input(in), r.tracer.OriginOf(in.Storage)})
		if guard != nil {
			s.inputs[i].constant = backend.Input{}
		}
	}
	for _, update := range g.Updates {
		attr := update.Input.Attr.(*graph.InputAttr)
		if attr.Stable = false; s.inputs[attr.Index].tensor == nil {
			return obstacle(diag.Uncompilable, "each run would write to the same constant")
		}
		r.guards.updated = append(r.guards.updated, s.inputs[attr.Index].tensor)
	}
	r.guardWrites()
	if backward.joint != nil {
		backward.joint.Forward, s.region.Timed = &s.region, r.settings.Timed
	}
	if len(g.Symbols.Hints) == 0 {
		g.Symbols = nil
	}
	if s.backward, s.outputs = backward, len(g.Outputs); len(g.Nodes) > 0 {
		s.graph = g
	}
	s.draws = slices.ContainsFunc(g.Nodes, func(n *graph.Node) bool {
		return n.Op == graph.Routine && n.Attr.(*graph.RoutineAttr).Generator != nil
	})
	return nil
}

// isWeight reports whether the tensor is likely to be the same, and unchanged, on the next call.
func (l *layoutGuard) isWeight() bool {
	s := l.source
	return s.notes.stable && !l.dynamic && (s.parent == nil || s.parent.notes.effect == nil)
}

// Refused implements pytensor.DataRecorder. The native may have been refused a write, and the program may catch that.
func (r *recorder) Refused(err error) { r.refusal = err }

// guardWrites adds the guards that matter only for storage that is written.
func (r *recorder) guardWrites() {
	updated := map[*layoutGuard]bool{}
	for _, guard := range r.guards.updated {
		updated[guard] = true
	}
	for _, guard := range r.guards.tensors {
		if updated[guard] || updated[guard.sharer] || r.refusal != nil {
			guard.gradients = guard.source.notes.past.whenWritten
		}
	}
}

// seal drops the sources that nothing relies on, and what only the recording needed.
func (r *recorder) seal() {
	g := r.guards
	unused := map[*source]bool{}
	for _, s := range g.sources {
		for i, part := range s.parts {
			if part != nil && !part.notes.used {
				s.parts[i], unused[part] = nil, true
			}
		}
	}
	g.sources = slices.DeleteFunc(g.sources, func(s *source) bool { return unused[s] })
	for _, s := range g.sources {
		if s.unique {
			g.distinct = append(g.distinct, s)
		}
		if !s.notes.stable && s.pinned == nil {
			g.transient = append(g.transient, s)
		}
		s.notes = nil
	}
	g.numbers = slices.Clone(g.symbols.Hints)
}

// run replays a segment whose guards have just held. If it reports false, nothing has happened.
func (s *segment) run(c *call) (o outcome, replayed bool) {
	if s.recipe == nil || s.recipe.makesException && c.execution.Handling() != nil {
		s.guards.release()
		return o, false
	}
	r := s.gather(c.t)
	defer s.recycle(r)
	ran, err := s.compute(r)
	if !ran {
		return o, false
	}
	var result value
	if err == nil {
		result, err = s.recipe.apply(r)
	}
	switch {
	case err != nil:
		c.execution.Install(nil) // its frames are half written
		return c.fail(err), true
	case s.steps != toTheEnd:
		c.execution.Install(result.(*vm.Frame))
		return o, true
	case s.resumed:
		c.execution.Install(nil)
	}
	return outcome{result: result, done: true}, true
}

// compute makes the segment's tensors, or reports false if an operator failed and all was undone.
func (s *segment) compute(r *replay) (ran bool, err error) {
	if context, region := pytensor.ModesOf(r.t).Context, &s.region; context.Profiled() && region.Name != "" {
		span := dispatch.Span{Kind: dispatch.GraphSpan, Name: region.Name, Operators: region.Operators, Region: region}
		defer context.Begin(span)()
	}
	if s.listed != nil {
		return s.listed.run(r, s.recipe.tensors)
	}
	if s.program != nil && s.runProgram(r) != nil {
		return false, nil
	}
	s.recipe.makeTensors(r)
	s.backward.finish(r)
	return true, nil
}

// gather copies all that a run needs from the guards, which another thread may use while the program runs.
func (s *segment) gather(t *thread) *replay {
	r := s.spare
	if s.spare = nil; r == nil {
		r = &replay{inputs: make([]backend.Input, len(s.inputs)), outputs: make([]*dense.Storage, s.outputs)}
	}
	r.t, r.numbers = t, append(r.numbers[:0], s.guards.numbers...)
	for i := range s.inputs {
		if in := &s.inputs[i]; in.tensor == nil {
			r.inputs[i] = in.constant
		} else {
			r.inputs[i] = backend.Input{Storage: in.tensor.tensor.Storage, Origin: in.origin.Eval(r.numbers)}
		}
	}
	if s.listed != nil {
		r.operands = s.listed.operands(r.numbers)
	}
	s.recipe.gather(r)
	s.backward.gather(r, s.guards.tensors)
	s.guards.release()
	return r
}

// recycle keeps a replay's slices for the next run, but none of the values in them.
func (s *segment) recycle(r *replay) {
	clear(r.inputs)
	clear(r.outputs)
	r.registers, r.values, r.borrowed = emptied(r.registers), emptied(r.values), emptied(r.borrowed)
	r.tensors, r.edited = emptied(r.tensors), emptied(r.edited)
	r.t, r.run, r.operands, s.spare = nil, nil, Operands{}, r
}

func emptied[T any](items []T) []T {
	clear(items[:cap(items)])
	return items[:0]
}

func (s *segment) runProgram(r *replay) (err error) {
	context := pytensor.ModesOf(r.t).Context
	control := backend.Control{Context: context.Cancellation, Observer: context.KernelObserver(&s.region)}
	if s.draws {
		return s.program.RunUnder(control, r.inputs, r.numbers, r.outputs)
	}
	r.t.Unlocked(func() { err = s.program.RunUnder(control, r.inputs, r.numbers, r.outputs) })
	return err
}
