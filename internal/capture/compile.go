package capture

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// compilation is the making of one segment, for a call that none serves.
type compilation struct {
	*call
	Settings
	at     *point
	roots  []value
	timing *Timing
	// suppressed is set if the host has let a failure pass.
	suppressed bool
}

// compile returns nil if there will be no segment.
func (c *call) compile(at *point, roots []value) (*segment, error) {
	if at.exhausted {
		return nil, nil
	}
	settings, err := c.function.Host.Settings(c.t)
	if err != nil || settings.Backend == NoBackend {
		return nil, err
	}
	if settings.Timed {
		defer pytensor.ModesOf(c.t).Context.Begin(dispatch.Span{Kind: dispatch.CompileSpan, Name: "compile"})()
	}

	job := compilation{call: c, Settings: settings, at: at, roots: slices.Clone(roots)}
	if job.excused() {
		return nil, nil
	}
	if settings.OnTiming != nil {
		job.timing = &Timing{}
	}
	s, err := job.run()
	switch {
	case (err != nil || job.suppressed) && settings.OnError != nil && c.t.Context.Err() == nil:
		settings.OnError(c.t, c.function, c.args, err)
		if s != nil {
			s = at.find(c.t, job.roots, c.args.Names) // the host ran Python
		}
	case err == nil && job.timing != nil && job.timing.Functions != nil:
		// The host runs Python, in which another thread may use the segment's guards.
		if err = settings.OnTiming(c.t, job.where(), job.timing); err == nil && s != nil {
			s = at.find(c.t, job.roots, c.args.Names)
		}
	}
	return s, err
}

func (c *compilation) run() (*segment, error) {
	if admitted, err := c.admit(); !admitted {
		return nil, err
	}
	c.recall()
	if err := c.confer(); err != nil {
		return nil, err
	}
	// An import during the first recording may have changed what that recording read.
	for range 2 {
		s, err := c.record()
		c.remember()
		switch {
		case c.t.Context.Err() != nil:
			return nil, c.t.Poll()
		case err != nil:
			return nil, c.fail(err)
		case c.Rehearse && !c.at.rehearsed:
			c.at.rehearsed = true
			return nil, nil
		case s.guards.hold(c.t, c.roots):
			return c.adopt(s)
		}
	}
	c.at.attempts++
	return nil, nil
}

func (c *compilation) shapes() Shapes {
	shapes := c.function.Shapes
	switch {
	case shapes != DynamicOnChange:
	case !c.StaticByDefault:
		shapes = Dynamic
	case !c.AutomaticDynamic:
		shapes = Static
	}
	if shapes == Static && c.sawData {
		return DynamicOnChange
	}
	return shapes
}

func (c *compilation) notify(event Event) error {
	if event.Stack == nil {
		event.Stack = c.where()
	}
	return c.function.Host.Notify(c.t, event)
}

// where gives the place at which the segment begins.
func (c *compilation) where() []vm.Location {
	if c.execution.Top() != nil {
		return c.execution.Stack()
	}
	if code, _ := codeOf(c.t, c.function.Callable); code != nil {
		return []vm.Location{{File: code.Filename, Function: code.Name, Line: code.FirstLine}}
	}
	return nil
}

// codeOf gives the code that a user would say a callable runs, or nil, and how many of its parameters are bound.
func codeOf(t *thread, callable value) (code *vm.Code, bound int) {
	switch callable := callable.(type) {
	case *object.Function:
		code, _ = callable.Code.(*vm.Code)
		return code, 0
	case *object.BoundMethod:
		if code, _ = codeOf(t, callable.Func); code != nil && (code.Name == "__call__" || code.Name == "_call_impl") {
			if forward, _ := codeOf(t, callable.Self); forward != nil {
				code = forward
			}
		}
	default:
		if forward, ok := callable.Type().Lookup(t, forwardName).(*object.Function); ok {
			code, _ = codeOf(t, forward)
		}
	}
	return code, 1
}

var forwardName = object.NewStr("forward")

// admit tells the host of a recompilation, and reports whether it may go ahead.
func (c *compilation) admit() (bool, error) {
	at, event := c.at, Event{Kind: Recompiling, Reason: "what the function reads never stays the same"}
	if len(at.segments) > 0 {
		failed := at.segments[0].complaint(c.call, c.roots)
		event.Reason, event.Expected, event.Found = failed.text, failed.expected, failed.found
	}
	if at.attempts >= c.RecompileLimit || at.attempts > 0 && c.cache.recompiles+1 >= c.TotalLimit {
		event.Kind = LimitReached
	} else if at.attempts == 0 {
		return true, nil
	}
	if err := c.notify(event); err != nil {
		return false, err
	}
	c.cache.recompiles++
	at.exhausted = event.Kind == LimitReached
	return !at.exhausted, nil
}

// fail leaves a place to the interpreter for good, unless the host raises.
func (c *compilation) fail(cause error) error {
	err := c.notify(Event{Kind: Failed, Reason: cause.Error()})
	c.at.exhausted, c.suppressed = err == nil, err == nil
	return err
}

// refuse deals with a graph that the back end will not take. Where eager mode has the same limit, the interpreter raises.
func (c *compilation) refuse(s *segment, cause error) error {
	known, ok := errors.AsType[*diag.Error](cause)
	if !ok || known.Kind != diag.OutOfMemory && known.Kind != diag.NotImplemented {
		return c.fail(cause)
	}
	s.recipe = nil
	return nil
}

// record records up to the next break. Since a break comes in the middle of an instruction,
// finding one means recording again, to stop just before it.
func (c *compilation) record() (*segment, error) {
	var ending *stop
	for limit := toTheEnd; ; {
		r := newRecorder(c)
		s, err := r.record(c.roots, limit)
		if err = cmp.Or(c.t.Context.Err(), err); err != nil {
			return nil, err
		}
		if s != nil {
			if s.ending = ending; s.drives && ending != nil {
				// The break is met again under the driver. Only fullgraph cannot wait for that.
				ending.silent, ending.data = ending.silent || !c.function.FullGraph, false
			}
			return s, nil
		}
		if limit == 0 {
			return nil, errors.New("cannot compile this call: " + r.stopped.reason)
		}
		limit, ending = r.steps, r.stopped
	}
}

// adopt tells the host of a segment, gives it what it runs, and puts it in the cache.
func (c *compilation) adopt(s *segment) (*segment, error) {
	var examples Operands
	if s.listed != nil {
		examples = s.listed.examples(pytensor.ModesOf(c.t).Context, s.guards)
	}
	for _, event := range s.events() {
		if err := c.notify(event); err != nil {
			return nil, err
		}
	}
	if err := c.build(s, examples); err != nil || c.at.exhausted {
		return nil, err
	}
	c.at.segments = slices.Insert(c.at.segments, 0, s)
	c.at.attempts++
	return c.at.find(c.t, c.roots, c.args.Names), nil // the host ran Python, which may have changed anything
}

func (s *segment) events() (events []Event) {
	if s.ending != nil && s.ending.banned && s.steps != toTheEnd {
		return []Event{{Kind: Trespassing, Reason: s.ending.reason, Stack: s.ending.stack}}
	}
	if s.ending != nil && !s.ending.silent && s.steps != toTheEnd {
		why := s.ending
		events = append(events, Event{Kind: Broke, Cause: why.cause, Reason: why.reason, Stack: why.stack, Forbidden: why.forbidden})
	}
	if s.obstacle != nil {
		events = append(events, Event{Kind: Broke, Cause: s.obstacle.cause, Reason: s.obstacle.reason})
	}
	if s.specialized != "" {
		events = append(events, Event{Kind: Specialized, Reason: s.specialized})
	}
	if len(s.effects) > 0 {
		events = append(events, Event{Kind: Affecting, Reason: strings.Join(s.effects, ", ")})
	}
	return events
}

func (c *compilation) build(s *segment, examples Operands) (err error) {
	defer c.timing.built(time.Now())
	c.announceBackward(s)
	details, listed := &Details{Graph: s.graph, Examples: examples}, s.listed
	s.graph, s.listed = nil, nil
	hasWork := details.Graph != nil
	if listed != nil {
		details.Listing = listed.Listing
		hasWork = hasWork || c.Backend == Delegated && (len(listed.Steps) > 0 || c.EmptyGraphs)
	}

	switch {
	case !hasWork:
		return nil
	case listed != nil && c.Backend == Stepwise:
		s.listed = listed
	case listed != nil && c.Backend == Delegated:
		if listed.delegate, err = c.Delegate(listed.Listing, examples); listed.delegate == nil {
			s.recipe, c.suppressed = nil, err == nil
			return err
		}
		s.listed = listed
	default:
		options := backend.Options{Transactional: true, Eager: c.Backend != Optimized}
		if s.program, err = pytensor.ModesOf(c.t).Context.Machine.Compile(details.Graph, options); err != nil {
			return c.refuse(s, err)
		}
	}

	event := Event{Kind: Compiled, Region: &s.region, Listing: details.Listing, Paths: examples.Paths}
	if c.Detailed {
		details.Program, details.Guards, details.Symbols = s.program, s.guards.describe(c.t), s.guards.describeSymbols()
		event.Details = details
	}
	return c.notify(event)
}

// announceBackward has the host told of a segment's backward graphs, which are only made once a pass needs them.
func (c *compilation) announceBackward(s *segment) {
	tell := c.OnBackward
	if tell == nil || s.backward.joint == nil {
		return
	}
	s.backward.joint.OnCompiled = func(r autograd.Runner, g *graph.Graph, program *backend.Program) {
		if t, ok := r.(*dispatch.Context).Owner.(*thread); ok && t.Recorder == nil {
			tell(t, s.region.Name, &Details{Graph: g, Program: program})
		}
	}
}
