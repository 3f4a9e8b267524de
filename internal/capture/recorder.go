package capture

import (
	"fmt"
	"time"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// A segment is cut at these sizes, so that an endless loop neither fills memory nor keeps the lock.
const (
	maxNodes = 1 << 20
	maxSteps = 1 << 24
)

// recorder makes one dry run of a segment.
type recorder struct {
	t         *thread
	quiet     *thread // for capture's own reads and writes, which must not be observed
	call      *call
	context   *dispatch.Context
	tracer    *ops.Tracer
	tapeStart autograd.Mark
	history   *history
	shapes    Shapes
	settings  *Settings
	timing    *Timing // nil unless the host wants one
	lister    *dispatch.Lister
	refusal   error // of the last tensor native that failed
	// endsAtIterators ends the segment where it would advance a loop that began earlier. Otherwise the
	// loop's position would be guarded, and each round would need a segment of its own.
	endsAtIterators bool

	guards     *guards
	sources    map[value]*source
	storages   map[*dense.Storage]*layoutGuard
	bases      map[*ops.Tensor]*layoutGuard
	sizes      map[int]graph.Int
	written    []*source
	preserved  map[*source]bool
	identified map[value]bool
	undoSteps  []func()
	sites      []dispatch.Site // by the graph's origins, from 1
	decisions  []graph.Guard   // the guards that Python code has added, and no operator
	deferred   []deferredCall
	compared   comparison

	fromData  map[graph.Scalar]bool
	decidedAt int // the step that follows the last comparison of such a number

	steps   int
	stopped *stop
}

// stop is why a recording was abandoned.
type stop struct {
	cause  diag.Reason
	reason string
	stack  []vm.Location
	// callback is the function, called by a native, inside which it happened.
	callback  *vm.Code
	silent    bool // it is no graph break to the user
	forbidden bool // the program has asked for an error at any break here
	banned    bool // the next instruction calls the function that the reason names, and may not
	data      bool // the next instruction gives a number or size from a tensor's data
}

func newRecorder(c *compilation) *recorder {
	context := pytensor.ModesOf(c.t).Context
	r := &recorder{
		t: c.t, quiet: c.t.Aside(), call: c.call, context: context, settings: &c.Settings, timing: c.timing,
		tracer: ops.NewTracer(context.Defaults()), tapeStart: autograd.Now(), history: &c.at.history, shapes: c.shapes(),
		endsAtIterators: c.execution.Top() != nil,

		guards:  &guards{symbols: graph.NewSymbols()},
		sources: map[value]*source{}, storages: map[*dense.Storage]*layoutGuard{}, sizes: map[int]graph.Int{},
		preserved: map[*source]bool{}, identified: map[value]bool{},
		bases: map[*ops.Tensor]*layoutGuard{}, fromData: map[graph.Scalar]bool{}, decidedAt: -1,
	}
	r.tracer.Graph.Symbols, r.lister = r.guards.symbols, r.newLister()
	return r
}

// Identify implements object.Recorder.
func (r *recorder) Identify(v value) {
	if s := r.sources[v]; s != nil {
		s.pinned, s.notes.used = s.value, true
	} else {
		r.identified[v] = true
	}
}

// Break implements object.Recorder.
func (r *recorder) Break(cause object.Cause, what string) {
	r.stop(stop{cause: reasonFor(cause), reason: what, stack: r.call.execution.Stack()})
}

func reasonFor(cause object.Cause) diag.Reason {
	switch cause := cause.(type) {
	case diag.Reason:
		return cause
	case object.Step:
		return [...]diag.Reason{object.Printing: diag.Output, object.ChangingClass: diag.ClassChange}[cause]
	}
	return diag.Effect
}

func (r *recorder) stop(why stop) {
	if r.stopped == nil {
		why.callback = r.call.execution.Callback()
		why.forbidden = r.settings.ForbidsBreaks != nil && r.settings.ForbidsBreaks(r.quiet)
		r.stopped = &why
	}
	diag.Throw(object.ErrAbandoned)
}

// Suspend implements object.Recorder.
func (r *recorder) Suspend() (resume func()) {
	r.context.Recording = nil
	return func() { r.context.Recording = r.tracer }
}

// record runs up to limit instructions, or toTheEnd, and leaves no trace of them. It returns nil if the
// recording was abandoned, in the instruction after the first r.steps.
func (r *recorder) record(roots []value, limit int) (s *segment, err error) {
	c, top := r.call, r.call.execution.Top()
	restore := r.t.Checkpoint()
	r.t.Record(r)
	r.context.Recording = r.tracer
	defer func() {
		r.t.Record(nil)
		r.context.Recording = nil
		r.undo()
		restore()
		c.execution.Install(top)
	}()

	var o outcome
	err = diag.Try(func() {
		r.begin(roots, top)
		r.context.List(r.lister, func() { o = r.run(limit) })
	})
	r.timing.moveTo(nil)
	defer r.timing.finished(time.Now())

	switch {
	case r.stopped != nil:
		return nil, nil
	case err != nil:
		return nil, err
	}
	return r.finish(o, top != nil), nil
}

func (r *recorder) begin(roots []value, top *vm.Frame) {
	used := make([]value, len(roots))
	for i, root := range roots {
		isState := i < subjectRoot || i == subjectRoot && top == nil
		var guard expectation
		guard, used[i] = r.bind(root, route{step: r.rootName(i, top), traceable: i > subjectRoot, stable: isState})
		r.guards.roots = append(r.guards.roots, guard)
	}
	if top != nil {
		r.Observe(top, object.WriteAll, nil)
		r.reachHandled(top)
		return
	}
	r.call.execution.Start(used[subjectRoot], object.Args{Values: used[subjectRoot+1:], Names: r.call.args.Names})
}

// reachHandled guards the way to the exception that a waiting frame is handling, which its callees can see.
func (r *recorder) reachHandled(top *vm.Frame) {
	if r.t.Handling == r.call.execution.Handling() {
		return
	}
	for f := top.Caller(); f != nil && r.sources[r.t.Handling] == nil; f = f.Caller() {
		r.Observe(f, object.ReadAll, nil)
	}
}

func (r *recorder) rootName(i int, top *vm.Frame) string {
	args := r.call.args
	position := i - subjectRoot - 1
	switch {
	case i < subjectRoot:
		return [...]string{"the thread's modes", "the default dtype or a compiler setting"}[i]
	case top != nil:
		return "<" + top.Code().Name + ">"
	case i == subjectRoot:
		return "<callable>"
	case position >= len(args.Positional()):
		return args.Names[position-len(args.Positional())]
	}
	if code, bound := codeOf(r.quiet, r.call.function.Callable); code != nil && bound+position < code.ArgCount {
		return code.Locals[bound+position].Name
	}
	return fmt.Sprintf("args[%d]", position)
}

func (r *recorder) run(limit int) (o outcome) {
	for ; r.steps != limit; r.steps++ {
		if r.call.execution.HandsOver() {
			r.stop(stop{silent: true})
		}
		r.timing.moveTo(r.call.execution.Top())
		r.beforeBranch()
		r.beforeCall()
		o.result, o.done, o.err = r.call.execution.Step()
		if o.done || r.stopped != nil {
			break
		}
		if (len(r.tracer.Graph.Nodes) > maxNodes || r.steps > maxSteps) && !r.call.function.FullGraph {
			limit = r.steps + 1
		}
	}
	return o
}
