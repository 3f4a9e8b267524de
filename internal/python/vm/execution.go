package vm

import (
	"slices"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// Execution is a call that Go drives an instruction at a time, and whose frames it may replace.
type Execution struct {
	m        *machine
	host     *Frame // the top frame before the call, and what went with it
	depth    int
	handling *object.Exception
}

// NewExecution prepares a call on top of the thread's present frames.
func NewExecution(t *thread) Execution {
	m := machineOf(t)
	return Execution{m: m, host: m.frame, depth: m.depth, handling: t.Handling}
}

// launcher is the code of an execution's bottom frame, through which any callable starts alike.
// It has no caches, so runtimes share it.
var launcher = func() *Code {
	code := &Code{Code: &compile.Code{
		Instrs: []compile.Instr{1<<8 | compile.Instr(compile.CallEx), compile.Instr(compile.Return)},
		Depths: []int32{3, 1}, MaxStack: 3, Spans: make([]compile.Span, 2),
	}}
	code.prepare(nil)
	return code
}()

// Start pushes the frame that will make the call.
func (e Execution) Start(fn value, args object.Args) {
	f := e.m.newFrame(launcher, nil)
	f.push(fn)
	f.push(object.NewTuple(slices.Clone(args.Positional())...))
	f.push(args.KeywordDict(e.m.t))
	e.m.link(f, thenHost)
}

// Step runs one instruction, and reports whether that ended the call.
func (e Execution) Step() (result value, done bool, err error) { return e.m.settle(e.m.step()) }

// Diversion takes over the calls that natives make to the functions of one code.
type Diversion struct {
	Code *Code
	Call func(t *thread, fn *object.Function, args object.Args) (value, error)
}

// StepDiverting is Step with a diversion in force.
func (e Execution) StepDiverting(d *Diversion) (result value, done bool, err error) {
	outer := e.m.diversion
	e.m.diversion = d
	defer func() { e.m.diversion = outer }()
	return e.Step()
}

// Callback returns the code of the outermost running function that a native has called during this
// execution, or nil.
func (e Execution) Callback() (code *Code) {
	for f := e.m.frame; f != nil && f != e.host; f = f.back {
		if f.then == thenHost && f.code != launcher && f.generator == nil {
			code = f.code
		}
	}
	return code
}

// Handling returns the exception that was being handled when the call began, or nil.
func (e Execution) Handling() *object.Exception { return e.handling }

// Finish runs the rest of the call.
func (e Execution) Finish() (value, error) { return e.m.run(nil) }

// Throw is Finish, with err raised in place of the next instruction.
func (e Execution) Throw(err error) (value, error) {
	e.m.frame.pc++
	return e.m.run(err)
}

// Top returns the innermost frame of the call, or nil if it has none.
func (e Execution) Top() *Frame {
	if e.m.frame == e.host {
		return nil
	}
	return e.m.frame
}

// Install makes top and the frames behind it those of the call. Nil leaves the call with none.
func (e Execution) Install(top *Frame) {
	m := e.m
	m.frame, m.depth, m.t.Handling, m.reraising = e.host, e.depth, e.handling, false
	if top != nil {
		e.relink(top)
	}
}

func (e Execution) relink(f *Frame) {
	if caller := f.Caller(); caller != nil {
		e.relink(caller)
	}
	e.m.link(f, f.then)
}

// Caller returns the frame that waits for this one, or nil if Go does.
func (f *Frame) Caller() *Frame {
	if f.then == thenHost {
		return nil
	}
	return f.back
}

// Finished reports whether the frame has returned or failed.
func (f *Frame) Finished() bool { return f.finished }

// Recycle frees a frame whose end was replayed instead of run.
func (f *Frame) Recycle(t *thread) { machineOf(t).recycle(f) }

// Retain keeps a frame from being reused, since a traceback that was replayed holds it.
func (f *Frame) Retain() { f.escaped = true }

// Position is the part of a frame's state that is no Python value. It is comparable.
type Position struct {
	Code *Code
	PC   int
	then continuation
}

// Position says where the frame is.
func (f *Frame) Position() Position { return Position{f.code, f.pc, f.then} }

// links is the number of values that come before the stack in a frame's State.
const links = 5

// State appends the values of the frame that are not variables: its links, then its stack.
func (f *Frame) State(values []value) []value {
	values = append(values, orNil(f.globals), f.namespace, orNil(f.Caller()), orNil(f.generator), orNil(f.handling))
	return append(values, f.slots[len(f.code.Locals):f.sp]...)
}

// orNil keeps a nil pointer from becoming a value that is not nil.
func orNil[P interface {
	value
	comparable
}](pointer P) value {
	var none P
	if pointer == none {
		return nil
	}
	return pointer
}

// SetState is the inverse of Position and State.
func (f *Frame) SetState(position Position, values []value) {
	f.pc, f.then, f.finished = position.PC, position.then, false
	f.globals, _ = values[0].(*object.Dict)
	f.namespace = values[1]
	f.back, _ = values[2].(*Frame)
	f.generator, _ = values[3].(*Generator)
	f.handling, _ = values[4].(*object.Exception)
	stack := f.slots[len(f.code.Locals):]
	depth := copy(stack, values[links:])
	clear(stack[depth:])
	f.sp = len(f.code.Locals) + depth
}

// BlankFrame returns a frame of this code, for SetState and SetLocal to fill.
func BlankFrame(t *thread, code *Code) *Frame { return machineOf(t).newFrame(code, nil) }

// Condition returns the value that the next instruction branches on, or nil, and whether it is all that
// an assert statement tests.
func (e Execution) Condition() (condition value, asserted bool) {
	f := e.m.frame
	instr := f.code.instrs[f.pc]
	switch instr.Op() { //nolint:exhaustive // the branches on truth
	case compile.JumpIfFalse, compile.JumpIfFalseOrPop, compile.JumpIfTrueOrPop:
		return f.top(), false
	case compile.JumpIfTrue:
		end := instr.Arg()
		if end <= f.pc || f.code.instrs[end-1].Op() != compile.FailAssert {
			return f.top(), false
		}
		isAlternative := func(later compile.Instr) bool { return later.Arg() == end && later.Op() != compile.FailAssert }
		return f.top(), !slices.ContainsFunc(f.code.instrs[f.pc+1:end], isAlternative)
	}
	return nil, false
}

// AssumeTrue makes the next instruction, a branch, find its condition true.
func (e Execution) AssumeTrue() { e.m.frame.setTop(object.True) }

// Location is a line of a running function.
type Location struct {
	File, Function string
	Line           int
}

// Stack returns where each frame of the call is, outermost first.
func (e Execution) Stack() []Location {
	var stack []Location
	for f := e.m.frame; f != nil && f != e.host; f = f.back {
		if f.code.Filename != "" {
			stack = append(stack, Location{f.code.Filename, f.code.Name, f.Line()})
		}
	}
	slices.Reverse(stack)
	return stack
}
