package vm

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
)

// calleeSlot gives the place of what the next instruction calls, or nil if it is no call.
func (f *Frame) calleeSlot() (slots []value, hasSelf bool) {
	switch instr := f.code.instrs[f.pc]; instr.Op() { //nolint:exhaustive // the calls
	case compile.Call:
		return f.slots[f.sp-instr.Arg()-2:], true
	case compile.CallKw:
		return f.slots[f.sp-f.code.KeywordCalls[instr.Arg()].Count-2:], true
	case compile.CallEx:
		return f.slots[f.sp-instr.Arg()-2:], false
	}
	return nil, false
}

// Callee returns the function that the next instruction calls, if it is a call, and the self of a method.
func (e Execution) Callee() (function, self value) {
	slots, hasSelf := e.m.frame.calleeSlot()
	if hasSelf {
		self = slots[1]
	}
	if slots == nil {
		return nil, nil
	}
	return slots[0], self
}

// ReplaceCallee makes the next instruction, a call, go to another function.
func (e Execution) ReplaceCallee(function value) {
	slots, _ := e.m.frame.calleeSlot()
	slots[0] = function
}

// Stack returns where each of the thread's frames is, outermost first.
func Stack(t *thread) []Location { return Execution{m: machineOf(t)}.Stack() }

// UserLocation returns the innermost place of a stack that is not in an embedded module, or else the zero value.
func UserLocation(stack []Location) Location {
	for _, at := range slices.Backward(stack) {
		if !strings.HasPrefix(at.File, "<embedded>") {
			return at
		}
	}
	return Location{}
}
