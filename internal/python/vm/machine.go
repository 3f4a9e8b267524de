// Package vm runs Python bytecode.
//
// Frames are data on an explicit stack. A call from Python to Python pushes a frame and notes, as a
// continuation, what to do with its result, so a program can be stopped and resumed between any two
// instructions. Only a call that passes through a native, such as the key function of sorted, uses the
// Go stack.
//
// Every opcode has a handler in one table. The loop in sprint.go takes shortcuts through the common cases of
// the hottest ones, and never runs while a recorder is attached.
package vm

import (
	"context"
	"errors"
	"time"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

type (
	value  = object.Value
	thread = object.Thread
)

// machine is the stack of frames of one thread.
type machine struct {
	t         *thread
	frame     *Frame
	depth     int
	spare     *Frame // finished frames, for reuse
	result    value  // goes with errToHost
	reraising bool   // the pending error already has this frame in its traceback
	ticks     uint32
	diversion *Diversion

	// interrupted is the context under which the last poll failed, and grace the ticks left for cleaning up.
	interrupted context.Context
	grace       int
	quickened   bool
}

// errToHost stops the loop when a frame that Go entered returns or yields.
var errToHost = errors.New("vm: result is ready")

func isToHost(err error) bool { return err == errToHost } //nolint:errorlint // it is never wrapped

func machineOf(t *thread) *machine {
	m, ok := t.Frames.(*machine)
	if !ok {
		m = &machine{t: t}
		t.Frames = m
	}
	return m
}

// handler runs one instruction of the top frame f, whose pc is already past it.
type handler func(m *machine, f *Frame, arg int) error

var handlers [compile.NumOpcodes]handler

func handle(table map[compile.Opcode]handler) {
	for op, h := range table {
		handlers[op] = h
	}
}

// complete runs the frame that was just entered for Go, given the outcome of entering it.
func (m *machine) complete(entered error) (value, error) {
	switch {
	case entered == nil:
		return m.run(nil)
	case isToHost(entered):
		return m.takeResult(), nil
	}
	return nil, entered
}

func (m *machine) takeResult() (result value) {
	result, m.result = m.result, nil
	return result
}

// run executes until the innermost frame that Go entered gives a result. An error that is passed in
// is raised in the top frame first.
func (m *machine) run(err error) (value, error) {
	if tooDeep := m.t.Enter(); tooDeep == nil {
		defer m.t.Leave()
	} else {
		err = tooDeep
	}
	for {
		if result, done, err := m.settle(err); done {
			return result, err
		}
		if m.t.Recorder == nil {
			err = m.sprint()
		} else {
			err = m.step()
		}
	}
}

// settle deals with the outcome of an instruction, and reports whether control is back with Go.
func (m *machine) settle(outcome error) (result value, done bool, err error) {
	switch {
	case outcome == nil:
		return nil, false, nil
	case isToHost(outcome):
		return m.takeResult(), true, nil
	}
	err = m.unwind(outcome)
	return nil, err != nil, err
}

func (m *machine) step() error {
	f := m.frame
	instr := f.code.instrs[f.pc]
	f.pc++
	return handlers[instr.Op()](m, f, instr.Arg())
}

// pollEvery is the number of jumps and calls between checks for cancellation and waiting threads.
const pollEvery = 1 << 6

func (m *machine) tick() error {
	if m.ticks++; m.ticks%pollEvery != 0 {
		return nil
	}
	return m.poll()
}

// poll gives the handlers of an interrupt some time to clean up. If it is still there after that, every jump and call
// fails, so that no loop can go on by catching it.
func (m *machine) poll() error {
	const cleanup = 1 << 11
	if m.grace > 0 && m.interrupted == m.t.Context {
		if m.grace -= pollEvery; m.grace > 0 {
			return nil
		}
	}
	ctx := m.t.Context
	err := m.t.Poll()
	switch {
	case err == nil:
		m.interrupted = nil
		m.quicken()
	case m.interrupted == ctx:
		m.ticks--
	default:
		m.interrupted, m.grace = ctx, cleanup
	}
	return err
}

// quicken polls more often for an embedder, whose cancellations must be prompt, and at every tick for as long as ticks
// are slow, as they are in a loop around a heavy native.
func (m *machine) quicken() {
	const usual, slowTick = 16, 8 * time.Microsecond
	gap, since := m.t.Gap(), time.Duration(usual)
	if m.quickened {
		since = 1
	}
	if m.quickened = gap > since*slowTick; m.quickened {
		m.ticks--
	} else if gap > 0 {
		m.ticks -= usual
	}
}

// enter makes f the top frame.
func (m *machine) enter(f *Frame, then continuation) error {
	if m.depth >= m.t.Runtime.RecursionLimit {
		return object.RecursionError.Errorf("maximum recursion depth exceeded")
	}
	if err := m.tick(); err != nil {
		return err
	}
	m.link(f, then)
	return nil
}

func (m *machine) link(f *Frame, then continuation) {
	f.back, f.then, f.outer = m.frame, then, m.t.Handling
	if f.handling != nil {
		m.t.Handling = f.handling
	}
	m.frame = f
	m.depth++
}

// leave takes f off the top.
func (m *machine) leave(f *Frame) {
	if f.then != thenHost {
		m.t.Report(f.back, object.WriteAll, nil)
	}
	m.frame, m.t.Handling = f.back, f.outer
	f.back, f.outer = nil, nil
	m.depth--
}

// finish leaves a frame that has returned or failed.
func (m *machine) finish(f *Frame) {
	m.leave(f)
	if f.generator != nil {
		m.t.Write(f.generator)
		f.generator.frame, f.generator.running = nil, false
	}
	f.finished = true
	if m.t.Recorder == nil {
		m.recycle(f)
	}
}

func (m *machine) recycle(f *Frame) {
	if !f.escaped {
		forget(f.slots)
		f.namespace, f.generator, f.handling, f.pc, f.finished = nil, nil, nil, 0, false
		f.back, m.spare = m.spare, f
	}
}

// continuation says what becomes of a frame's result.
type continuation uint8

const (
	thenPush      continuation = iota
	thenHost                   // Go called
	thenDiscard                // __setattr__ and the like
	thenInit                   // the caller already holds the new instance
	thenAttribute              // a property's value replaces the object; AttributeError leads to __getattr__
	thenFallback               // the result of __getattr__ replaces the object
	thenForIter                // a generator's end leaves the loop
	thenSend                   // a generator's end completes yield from or await
	thenNext                   // a generator's end raises StopIteration
	thenRetry                  // a driver's items replace the generator, and the instruction runs again
)

// deliver hands what a frame returned to the frame that is now on top.
func (m *machine) deliver(then continuation, result value) error {
	caller := m.frame
	switch then {
	case thenPush:
		caller.push(result)
	case thenHost:
		m.result = result
		return errToHost
	case thenDiscard:
	case thenInit:
		return object.CheckInitResult(result)
	case thenAttribute, thenFallback:
		caller.gotAttribute(result)
	case thenForIter:
		caller.drop(1)
		caller.pc = caller.current().Arg()
	case thenSend:
		caller.setTop(result)
		caller.pc = caller.current().Arg()
	case thenNext:
		return stopIteration(result)
	case thenRetry:
		caller.pc--
		*caller.iterableSlot() = result
	}
	return nil
}

// Exec runs the code of a module, or what exec and eval were given.
func Exec(t *thread, code *Code, globals *object.Dict, namespace value) (value, error) {
	return execBody(t, newFunction(t, code, globals), namespace)
}

func execBody(t *thread, fn *object.Function, namespace value) (value, error) {
	m := machineOf(t)
	f, err := m.bind(fn, nil, object.Args{})
	if err != nil {
		return nil, err
	}
	f.namespace = namespace
	return m.complete(m.enter(f, thenHost))
}
