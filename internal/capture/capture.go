// Package capture turns calls of Python into compiled programs, by watching the interpreter run them.
//
// A call is a chain of segments, parted by graph breaks. To make a segment, a recorder runs the real
// interpreter on tensors that have no data, notes what it reads (guards) and writes (effects), and
// then undoes all of it. Every call, the first too, is served by checking a segment's guards, running
// its program, and replaying its effects. The instruction that broke the graph then runs for real.
//
// The interpreter is always right, so whatever goes wrong has one remedy: let it run that stretch.
package capture

import (
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Shapes says when sizes and numbers become symbolic.
type Shapes uint8

// The values of torch.compile's dynamic: None, False and True.
const (
	DynamicOnChange Shapes = iota
	Static
	Dynamic
)

// Options are fixed when a callable is compiled. Functions with equal options and code share a cache.
type Options struct {
	// FullGraph asks for one segment. The host refuses breaks, so none is made just for speed.
	FullGraph bool
	Shapes    Shapes
	// Host must be comparable.
	Host Host
}

// Function is a compiled callable.
type Function struct {
	Callable value
	Options

	registry *registry
	cache    *cache
}

// Call calls the function. While a caller is being recorded, it becomes part of that recording.
func (f *Function) Call(t *thread, args object.Args) (value, error) {
	cache := f.currentCache(t)
	if t.Recorder != nil || f.registry.bypassed {
		return object.CallArgs(t, f.Callable, args)
	}
	c := call{t: t, function: f, cache: cache, args: args, execution: vm.NewExecution(t)}
	modes := pytensor.ModesOf(t)
	modes.Compiled++
	defer func() { modes.Compiled-- }()
	return c.run()
}

// IsInside reports whether a thread is in a call of a compiled function, be it recording or interpreting.
func IsInside(t *thread) bool { return pytensor.ModesOf(t).Compiled > 0 }

// call is one run of a compiled callable.
type call struct {
	t         *thread
	function  *Function
	cache     *cache
	args      object.Args
	execution vm.Execution
	// afterData is set while the top of the stack has just come from a tensor's data, and sawData from then on.
	afterData, sawData bool
}

// outcome is where a stretch of a call left it.
type outcome struct {
	result value
	done   bool
	err    error
}

func (c *call) run() (value, error) {
	for at := &c.cache.entry; ; {
		o := c.advance(at)
		for at = nil; at == nil && !o.done; {
			if at = c.cache.resumePoint(c.execution.Top()); at == nil {
				o = c.interpretToCut()
			}
		}
		if o.done {
			return o.result, o.err
		}
	}
}

// advance runs one segment and the break that ends it.
func (c *call) advance(at *point) outcome {
	if needsTape(pytensor.ModesOf(c.t).Context) {
		return c.interpretToCut()
	}
	var buffer [8]value
	roots := c.roots(buffer[:0])
	s := at.find(c.t, roots, c.args.Names)
	if s == nil {
		var err error
		if s, err = c.compile(at, roots); err != nil {
			return c.fail(err)
		}
	}
	if s == nil {
		return c.interpretToCut()
	}
	c.afterData = s.ending != nil && s.ending.data
	c.sawData = c.sawData || c.afterData
	o, replayed := s.run(c)
	if !replayed {
		o = c.interpret(s.steps)
	}
	if o.done {
		return o
	}
	if s.drives && s.ending != nil {
		o.result, o.done, o.err = c.execution.Drive()
		return o
	}
	return c.crossBreak(s.ending)
}

// crossBreak runs the instruction that ends a segment. A native's frame cannot be resumed, so if the
// break lies in a function that a native calls, that function is compiled in its own right.
func (c *call) crossBreak(ending *stop) (o outcome) {
	if ending == nil || ending.callback == nil {
		return c.interpret(1)
	}
	options := c.function.Options
	compiled := func(t *thread, fn *object.Function, args object.Args) (value, error) {
		return (&Function{Callable: fn, Options: options}).Call(t, args)
	}
	c.start()
	o.result, o.done, o.err = c.execution.StepDiverting(&vm.Diversion{Code: ending.callback, Call: compiled})
	return o
}

// roots are the values from which a segment reaches all that it reads.
func (c *call) roots(roots []value) []value {
	modes := pytensor.ModesOf(c.t)
	roots = append(roots, modes, modes.Settings())
	if top := c.execution.Top(); top != nil {
		return append(roots, top)
	}
	return append(append(roots, c.function.Callable), c.args.Values...)
}

// subjectRoot is the place among the roots of the callable, or of the top frame.
const subjectRoot = 2

func (c *call) start() {
	if c.execution.Top() == nil {
		c.execution.Start(c.function.Callable, c.args)
	}
}

// fail raises an error of capture's own where the call has got to, so that its frames unwind.
func (c *call) fail(err error) outcome {
	if c.execution.Top() == nil {
		return outcome{done: true, err: err}
	}
	result, err := c.execution.Throw(err)
	return outcome{result: result, done: true, err: err}
}

// toTheEnd is the number of steps of a segment that no break ends.
const toTheEnd = -1

// interpret runs instructions for real.
func (c *call) interpret(steps int) (o outcome) {
	c.start()
	if steps == toTheEnd {
		o.result, o.err = c.execution.Finish()
		o.done = true
	}
	for ; steps > 0 && !o.done; steps-- {
		o.result, o.done, o.err = c.execution.Step()
	}
	return o
}

// interpretToCut runs for real up to the next place where a segment has begun before.
func (c *call) interpretToCut() outcome {
	c.afterData = false
	if len(c.cache.cuts) == 0 {
		return c.interpret(toTheEnd)
	}
	for {
		if o := c.interpret(1); o.done || c.cache.cuts[c.execution.Top().Position()] {
			return o
		}
	}
}
