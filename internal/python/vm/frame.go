package vm

import (
	"fmt"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// FrameType is types.FrameType.
var FrameType = object.NewType("frame", object.ObjectType).Final()

// Frame is one activation of some code.
type Frame struct {
	object.Header
	code      *Code
	globals   *object.Dict
	namespace value   // of a module or class body
	slots     []value // the variables, then the stack
	pc, sp    int     // the next instruction, and the first free place of the stack

	back      *Frame
	then      continuation
	escaped   bool // Python may hold it, so it is not reused
	finished  bool
	generator *Generator
	handling  *object.Exception // what one of this frame's handlers is dealing with
	outer     *object.Exception // what was being handled when the frame was entered
}

// Type is frame.
func (*Frame) Type() *object.Type { return FrameType }

func (m *machine) newFrame(code *Code, globals *object.Dict) *Frame {
	if code.instrs == nil {
		code.prepare(m.t.Runtime)
	}
	f := m.spare
	if f == nil {
		f = &Frame{}
	}
	m.spare, f.back = f.back, nil
	size := len(code.Locals) + code.MaxStack + 1
	if cap(f.slots) < size {
		f.slots = make([]value, size)
	}
	f.Header = m.t.Born()
	f.code, f.globals, f.slots, f.sp = code, globals, f.slots[:size], len(code.Locals)
	return f
}

func (f *Frame) push(v value) {
	f.slots[f.sp] = v
	f.sp++
}

func (f *Frame) pop() value {
	f.sp--
	v := f.slots[f.sp]
	f.slots[f.sp] = nil
	return v
}

// take pops n values. They are valid until the next push.
func (f *Frame) take(n int) []value {
	f.sp -= n
	return f.slots[f.sp : f.sp+n : f.sp+n]
}

func (f *Frame) drop(n int) {
	for range n {
		f.pop()
	}
}

func (f *Frame) peek(n int) value { return f.slots[f.sp-n] }
func (f *Frame) top() value       { return f.slots[f.sp-1] }
func (f *Frame) setTop(v value)   { f.slots[f.sp-1] = v }

// give pushes the result of an operation that may have failed, which leaves the stack to be cut anyway.
func (f *Frame) give(v value, err error) error {
	f.push(v)
	return err
}

// current is the instruction that is running, or at which the frame waits.
func (f *Frame) current() compile.Instr { return f.code.instrs[f.pc-1] }

// CurrentFrame returns the frame so many calls out from the innermost one, or nil.
func CurrentFrame(t *thread, depth int) *Frame {
	f := machineOf(t).frame.visible()
	for ; f != nil && depth > 0; depth-- {
		f = f.back.visible()
	}
	if f != nil {
		f.escaped = true
	}
	return f
}

// visible skips the frames that the machine made for itself.
func (f *Frame) visible() *Frame {
	for f != nil && f.code.Filename == "" {
		f = f.back
	}
	return f
}

// Code returns the code that the frame runs.
func (f *Frame) Code() *Code { return f.code }

// Globals returns the frame's module namespace.
func (f *Frame) Globals() *object.Dict { return f.globals }

// Line returns the source line that the frame is at.
func (f *Frame) Line() int { return int(f.code.span(f.pc - 1).Line) }

func (c *Code) span(pc int) compile.Span {
	if pc < 0 {
		return compile.Span{Line: int32(c.FirstLine)}
	}
	return c.Spans[pc]
}

// Globals is the value for [object.Runtime.Globals]. Without a frame it is an empty dict.
func Globals(t *thread) *object.Dict {
	if f := machineOf(t).frame.visible(); f != nil {
		return f.globals
	}
	return object.NewDict(t)
}

// Locals is locals(): the namespace, or a snapshot of a function's variables.
func (f *Frame) Locals(t *thread) value {
	if f.namespace != nil {
		return f.namespace
	}
	locals := object.NewDict(t)
	for slot, local := range f.code.Locals {
		if v := f.variable(t, slot); v != nil {
			locals.SetStr(t, local.Name, v)
		}
	}
	return locals
}

func (f *Frame) variable(t *thread, slot int) value {
	v := f.Local(t, slot)
	if cell, ok := v.(*object.Cell); ok && f.code.Locals[slot].Cell {
		return cell.Get(t)
	}
	return v
}

// Local returns what is in a variable's slot, or nil.
func (f *Frame) Local(t *thread, slot int) value {
	if t.Recorder != nil {
		t.Report(f, object.ReadKey, object.Int(slot))
	}
	return f.slots[slot]
}

// SetLocal fills or empties a variable's slot.
func (f *Frame) SetLocal(t *thread, slot int, v value) {
	if t.Recorder != nil {
		t.Report(f, object.WriteKey, object.Int(slot))
	}
	f.slots[slot] = v
}

func init() {
	FrameType.Define(object.Members{
		"f_code":     object.Getter(func(_ *thread, f *Frame) (value, error) { return f.code, nil }),
		"f_globals":  object.Getter(func(_ *thread, f *Frame) (value, error) { return f.globals, nil }),
		"f_locals":   object.Getter(func(t *thread, f *Frame) (value, error) { return f.Locals(t), nil }),
		"f_builtins": object.Getter(func(t *thread, _ *Frame) (value, error) { return t.Runtime.Builtins, nil }),
		"f_lineno":   object.Getter(func(_ *thread, f *Frame) (value, error) { return object.Int(f.Line()), nil }),
		"f_lasti":    object.Getter(func(_ *thread, f *Frame) (value, error) { return object.Int(f.pc - 1), nil }),
		"f_back": object.Getter(func(_ *thread, f *Frame) (value, error) {
			back := f.back.visible()
			if back == nil {
				return object.None, nil
			}
			back.escaped = true
			return back, nil
		}),
		"__repr__": object.Method0(func(t *thread, f *Frame) (value, error) {
			return object.NewStr(fmt.Sprintf("<frame at %#x, file '%s', line %d, code %s>",
				object.ID(t, f), f.code.Filename, f.Line(), f.code.Name)), nil
		}),
	})
}
