package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// sprint runs shortcuts until an instruction returns an error. It serves the easy cases itself, and changes
// nothing before it knows that a case is easy: one that does not `continue` takes a detour through its handler.
//
//nolint:gocyclo,gocognit,funlen,cyclop // a call for each case is the very cost that this loop avoids
func (m *machine) sprint() error {
	f := m.frame
	shortcuts, consts, slots, pc := f.code.shortcuts, f.code.consts, f.slots, f.pc
	for {
		s := &shortcuts[pc]
		var truth, known bool
		switch s.op { //nolint:exhaustive // the handlers serve all
		case compile.LoadLocal:
			if v := slots[s.arg]; v != nil {
				slots[s.to] = v
				pc++
				continue
			}
		case compile.LoadConst:
			slots[s.to] = consts[s.arg]
			pc++
			continue
		case compile.LoadCell:
			if v := slots[s.arg].(*object.Cell).Get(nil); v != nil {
				slots[s.to] = v
				pc++
				continue
			}
		case compile.LoadGlobal, compile.LoadName:
			if v := m.global(f, &f.code.sites[s.arg]); v != nil && (s.op == compile.LoadGlobal || f.atTopLevel()) {
				slots[s.to] = v
				pc++
				continue
			}
		case compile.StoreLocal:
			if v := s.y.in(slots, consts); v != nil {
				slots[s.arg], slots[s.top-1] = v, nil
				pc += int(s.width)
				continue
			}
		case compile.PushNil:
			slots[s.to] = nil
			pc++
			continue
		case compile.Pop:
			slots[s.y] = nil
			pc++
			continue
		case compile.Copy:
			slots[s.to] = slots[s.top-s.arg]
			pc++
			continue
		case compile.Swap:
			slots[s.y], slots[s.top-s.arg] = slots[s.top-s.arg], slots[s.y]
			pc++
			continue

		case compile.Binary, compile.InPlace:
			if v := object.FastBinary(m.t, object.BinaryOp(s.arg), s.x.in(slots, consts), s.y.in(slots, consts)); v != nil {
				slots[s.to] = v
				pc += int(s.width)
				continue
			}
		case compile.Compare:
			var ordered object.Bool
			ordered, known = object.FastOrder(object.CompareOp(s.arg), s.x.in(slots, consts), s.y.in(slots, consts))
			truth = bool(ordered)
		case compile.Is:
			x, y := s.x.in(slots, consts), s.y.in(slots, consts)
			known = x != nil && y != nil
			truth = known && object.Is(x, y) != (s.arg == 1)
		case compile.Not:
			truth, known = object.FastTruth(s.y.in(slots, consts))
			truth = !truth

		case compile.LoadItem:
			if v := object.FastItem(m.t, s.x.in(slots, consts), s.y.in(slots, consts)); v != nil {
				slots[s.to] = v
				pc += int(s.width)
				continue
			}
		case compile.StoreItem:
			if object.FastStore(s.x.in(slots, consts), s.y.in(slots, consts), slots[s.top-3]) {
				slots[s.top-3], slots[s.top-2] = nil, nil
				pc += int(s.width)
				continue
			}
		case compile.ListAppend:
			if v := s.y.in(slots, consts); v != nil {
				slots[s.top-1-s.arg].(*object.List).Append(nil, v)
				pc += int(s.width)
				continue
			}
		case compile.Unpack:
			if items, ok := object.FastItems(s.y.in(slots, consts)); ok && len(items) == int(s.arg) {
				for i, item := range items {
					slots[int(s.to)-i] = item
				}
				pc += int(s.width)
				continue
			}

		case compile.LoadAttr:
			if v := f.code.sites[s.arg].own(s.y.in(slots, consts)); v != nil {
				slots[s.to] = v
				pc += int(s.width)
				continue
			}
		case compile.LoadMethod:
			if function, self := f.code.sites[s.arg].callee(s.y.in(slots, consts)); function != nil {
				slots[s.to-1], slots[s.to] = function, self
				pc += int(s.width)
				continue
			}
		case compile.StoreAttr:
			if f.code.sites[s.arg].store(s.y.in(slots, consts), s.x.in(slots, consts)) {
				slots[s.top-2], slots[s.top-1] = nil, nil
				pc += int(s.width)
				continue
			}

		case compile.Call:
			f.pc, f.sp = pc+1, int(s.to)
			if native, ok := slots[s.to].(*object.Builtin); ok && native.Name != "next" {
				if err := f.callNative(m.t, native, slots[s.to+1:s.top:s.top]); err != nil {
					return err
				}
				pc++
				continue
			}
			if callee := m.enterPlainly(f, slots[s.to:s.top]); callee != nil {
				f = callee
				shortcuts, consts, slots, pc = f.code.shortcuts, f.code.consts, f.slots, 0
				continue
			}
		case compile.Return:
			if result := s.y.in(slots, consts); f.then == thenPush && result != nil {
				f.pc = pc + int(s.width)
				m.finish(f)
				f = m.frame
				shortcuts, consts, slots, pc = f.code.shortcuts, f.code.consts, f.slots, f.pc
				slots[f.sp] = result
				continue
			}

		case compile.ForIter:
			if stepper, ok := slots[s.y].(object.Stepper); ok {
				if item := stepper.Step(m.t); item != nil {
					slots[s.to] = item
					pc += int(s.width)
					continue
				}
			}
		case compile.Jump:
			if !m.pollIsDue() {
				pc = int(s.arg)
				continue
			}
		case compile.JumpIfNone, compile.JumpIfNotNone:
			if v := s.y.in(slots, consts); v != nil && int(s.arg) >= pc+int(s.width) {
				if pc += int(s.width); (v == object.None) == (s.op == compile.JumpIfNone) {
					pc = int(s.arg)
				}
				continue
			}
		case compile.JumpIfFalse, compile.JumpIfTrue:
			if holds, ok := object.FastTruth(s.y.in(slots, consts)); ok && (int(s.arg) >= pc+int(s.width) || !m.pollIsDue()) {
				if pc += int(s.width); holds == (s.op == compile.JumpIfTrue) {
					pc = int(s.arg)
				}
				continue
			}
		}

		switch {
		case !known:
		case s.jumpIf == noJump:
			slots[s.to] = object.Bool(truth)
			pc += int(s.width)
			continue
		case truth != (s.jumpIf == onTrue):
			pc += int(s.width)
			continue
		case int(s.to) >= pc+int(s.width) || !m.pollIsDue():
			pc = int(s.to)
			continue
		}

		if err := m.detour(f, pc); err != nil {
			return err
		}
		f = m.frame
		shortcuts, consts, slots, pc = f.code.shortcuts, f.code.consts, f.slots, f.pc
	}
}

// enterPlainly enters a Python function that is given just its parameters, in order, and returns its
// frame. For any other call it returns nil.
func (m *machine) enterPlainly(caller *Frame, operands []value) *Frame {
	fn, ok := operands[0].(*object.Function)
	if !ok {
		return nil
	}
	code, args := fn.Code.(*Code), operands[1:]
	if args[0] == nil {
		args = args[1:]
	}
	if !code.simple || len(args) != code.ArgCount || m.depth >= m.t.Runtime.RecursionLimit || m.pollIsDue() {
		return nil
	}
	f := m.newFrame(code, fn.Globals)
	for i, arg := range args {
		f.slots[i], args[i] = arg, nil
	}
	f.takeClosure(fn)
	f.back, f.then, f.outer, m.frame = caller, thenPush, m.t.Handling, f
	m.depth++
	return f
}

// callNative calls with operands that start with self or nil, and that lie just above the stack.
func (f *Frame) callNative(t *thread, native *object.Builtin, operands []value) error {
	args := operands
	if args[0] == nil {
		args = args[1:]
	}
	result, err := native.Call(t, object.Args{Values: args})
	forget(args)
	return f.give(result, err)
}

// forget is clear, which for a few values costs more as a call than this does as a loop.
func forget(values []value) {
	for i := len(values) - 1; i >= 0; i-- {
		values[i] = nil
	}
}

// pollIsDue counts a jump or call, unless that would reach a poll, which is left to the handler.
func (m *machine) pollIsDue() bool {
	if m.ticks%pollEvery == pollEvery-1 {
		return true
	}
	m.ticks++
	return false
}
