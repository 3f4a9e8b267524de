package capture

import (
	"errors"
	"fmt"
	"slices"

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

	fromData  map[graph.Scalar]bool
	decidedAt int // the step that follows the last comparison of such a number

	steps   int
	stopped *stop
}

// stop is why a recording was abandoned.
type stop struct {
	reason string
	stack  []vm.Location
	// callback is the function, called by a native, inside which it happened.
	callback *vm.Code
	silent   bool // it is no graph break to the user
	data     bool // the next instruction gives a number or size from a tensor's data
}

func newRecorder(c *call, at *point, shapes Shapes) *recorder {
	context := pytensor.ModesOf(c.t).Context
	r := &recorder{
		t: c.t, quiet: c.t.Aside(), call: c, context: context,
		tracer: ops.NewTracer(context.Defaults()), tapeStart: autograd.Now(), history: &at.history, shapes: shapes,
		endsAtIterators: c.execution.Top() != nil,

		guards:  &guards{symbols: graph.NewSymbols()},
		sources: map[value]*source{}, storages: map[*dense.Storage]*layoutGuard{}, sizes: map[int]graph.Int{},
		preserved: map[*source]bool{}, identified: map[value]bool{},
		bases: map[*ops.Tensor]*layoutGuard{}, fromData: map[graph.Scalar]bool{}, decidedAt: -1,
	}
	r.tracer.Graph.Symbols = r.guards.symbols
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
func (r *recorder) Break(reason string) {
	r.stop(stop{reason: reason, stack: r.call.execution.Stack()})
}

func (r *recorder) stop(why stop) {
	if r.stopped == nil {
		why.callback = r.call.execution.Callback()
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
		o = r.run(limit)
	})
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
		return
	}
	r.call.execution.Start(used[subjectRoot], object.Args{Values: used[subjectRoot+1:], Names: r.call.args.Names})
}

func (r *recorder) rootName(i int, top *vm.Frame) string {
	args := r.call.args
	position := i - subjectRoot - 1
	switch {
	case i < subjectRoot:
		return [...]string{"the thread's modes", "the default dtype"}[i]
	case top != nil:
		return "<" + top.Code().Name + ">"
	case i == subjectRoot:
		return "<callable>"
	case position >= len(args.Positional()):
		return args.Names[position-len(args.Positional())]
	}
	return fmt.Sprintf("args[%d]", position)
}

func (r *recorder) run(limit int) (o outcome) {
	for ; r.steps != limit; r.steps++ {
		r.beforeBranch()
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

// compile makes the segment for a call that none serves. It returns nil if there will be none.
func (c *call) compile(at *point, roots []value) (*segment, error) {
	if at.exhausted {
		return nil, nil
	}
	host, shapes := c.function.Host, c.function.Shapes
	settings, err := host.Settings(c.t)
	if err != nil {
		return nil, err
	}
	if shapes == DynamicOnChange && !settings.AutomaticDynamic {
		shapes = Static
	}
	if shapes == Static && c.sawData {
		shapes = DynamicOnChange
	}
	if admitted, err := c.admit(at, settings.RecompileLimit); !admitted {
		return nil, err
	}
	// An import during the first recording may have changed what that recording read.
	for range 2 {
		s, err := c.recordSegment(at, roots, shapes)
		if err != nil {
			return nil, err
		}
		if s.guards.hold(c.t, roots) {
			return c.adopt(at, s, roots)
		}
	}
	at.attempts++
	return nil, nil
}

// admit tells the host of a recompilation, and reports whether it may go ahead.
func (c *call) admit(at *point, limit int) (bool, error) {
	event := Event{Kind: Recompiling, Reason: "what the function reads never stays the same"}
	if len(at.segments) > 0 {
		event.Reason = at.segments[0].guards.complaint()
	}
	if at.attempts >= limit {
		event.Kind = LimitReached
	} else if at.attempts == 0 {
		return true, nil
	}
	if err := c.function.Host.Notify(c.t, event); err != nil {
		return false, err
	}
	at.exhausted = event.Kind == LimitReached
	return !at.exhausted, nil
}

// recordSegment records up to the next break. Since a break comes in the middle of an instruction,
// finding one means recording again, to stop just before it.
func (c *call) recordSegment(at *point, roots []value, shapes Shapes) (*segment, error) {
	var ending *stop
	for limit := toTheEnd; ; {
		r := newRecorder(c, at, shapes)
		s, err := r.record(roots, limit)
		if c.t.Context.Err() != nil {
			return nil, c.t.Poll()
		}
		if err != nil {
			return nil, err
		}
		if s != nil {
			s.ending = ending
			return s, nil
		}
		if limit == 0 {
			return nil, errors.New("cannot compile this call: " + r.stopped.reason)
		}
		limit, ending = r.steps, r.stopped
	}
}

// adopt compiles a segment's graph, tells the host, and puts the segment in the cache.
func (c *call) adopt(at *point, s *segment, roots []value) (*segment, error) {
	var events []Event
	if s.ending != nil && !s.ending.silent && s.steps != toTheEnd {
		events = append(events, Event{Kind: Broke, Reason: s.ending.reason, Stack: s.ending.stack})
	}
	if s.obstacle != "" {
		events = append(events, Event{Kind: Broke, Reason: s.obstacle})
	}
	if s.graph != nil {
		events = append(events, Event{Kind: Compiled})
	}
	for _, event := range events {
		if err := c.function.Host.Notify(c.t, event); err != nil {
			return nil, err
		}
	}
	if err := s.compile(pytensor.ModesOf(c.t).Context.Machine); err != nil {
		return nil, err
	}
	at.segments = slices.Insert(at.segments, 0, s)
	at.attempts++
	return at.find(c.t, roots, c.args.Names), nil // the host ran Python, which may have changed anything
}
