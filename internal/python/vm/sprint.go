package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// sprint runs instructions until one returns an error. It keeps the frame's state in registers and
// serves the easy cases itself; a case that does not `continue` falls to the opcode's handler.
//
//nolint:gocyclo,gocognit,funlen,cyclop // a call for each case is the very cost that this loop avoids
func (m *machine) sprint() error {
	f := m.frame
	instrs, slots, pc, sp := f.code.instrs, f.slots, f.pc, f.sp
	for {
		op, arg := instrs[pc].Op(), instrs[pc].Arg()
		pc++
		switch op { //nolint:exhaustive // the handlers serve all
		case compile.LoadLocal:
			if v := slots[arg]; v != nil {
				slots[sp] = v
				if sp++; instrs[pc].Op() == compile.LoadConst { // the commonest pair, which spares a dispatch
					slots[sp] = f.code.consts[instrs[pc].Arg()]
					sp, pc = sp+1, pc+1
				}
				continue
			}
		case compile.StoreLocal:
			sp--
			slots[arg] = slots[sp]
			continue
		case compile.LoadConst:
			slots[sp] = f.code.consts[arg]
			sp++
			continue
		case compile.PushNil:
			slots[sp] = nil
			sp++
			continue
		case compile.Pop:
			sp--
			slots[sp] = nil
			continue
		case compile.Copy:
			slots[sp] = slots[sp-arg]
			sp++
			continue
		case compile.Swap:
			slots[sp-1], slots[sp-arg] = slots[sp-arg], slots[sp-1]
			continue
		case compile.Binary, compile.InPlace:
			if v := object.FastBinary(m.t, object.BinaryOp(arg), slots[sp-2], slots[sp-1]); v != nil {
				sp--
				slots[sp-1] = v
				continue
			}
		case compile.Compare:
			if truth, ok := object.FastOrder(object.CompareOp(arg), slots[sp-2], slots[sp-1]); ok {
				sp--
				if next := instrs[pc]; next.Op() != compile.JumpIfFalse || next.Arg() < pc {
					slots[sp-1] = truth
				} else if sp, pc = sp-1, pc+1; !truth {
					pc = next.Arg()
				}
				continue
			}
		case compile.ForIter:
			if stepper, ok := slots[sp-1].(object.Stepper); ok {
				if slots[sp] = stepper.Step(m.t); slots[sp] != nil {
					sp++
					continue
				}
			}
		case compile.Unpack:
			if tuple, ok := slots[sp-1].(*object.Tuple); ok && len(tuple.Items) == arg {
				sp += arg - 1
				for i, item := range tuple.Items {
					slots[sp-1-i] = item
				}
				continue
			}
		case compile.StoreItem:
			if object.FastStore(slots[sp-2], slots[sp-1], slots[sp-3]) {
				sp -= 3
				slots[sp], slots[sp+1] = nil, nil
				continue
			}
		case compile.StoreAttr:
			if s := &f.code.sites[arg]; s.store(slots[sp-1], slots[sp-2]) {
				sp -= 2
				slots[sp], slots[sp+1] = nil, nil
				continue
			}
		case compile.LoadItem:
			if v := object.FastItem(m.t, slots[sp-2], slots[sp-1]); v != nil {
				sp--
				slots[sp-1] = v
				continue
			}
		case compile.LoadGlobal:
			if s := &f.code.sites[arg]; s.globals == f.globals && s.version == m.namesVersion(f) {
				slots[sp] = s.member
				sp++
				continue
			}
		case compile.LoadAttr:
			if v := f.code.sites[arg].own(slots[sp-1]); v != nil {
				slots[sp-1] = v
				continue
			}
		case compile.LoadMethod:
			if method := f.code.sites[arg].method(slots[sp-1]); method != nil {
				slots[sp-1], slots[sp] = method, slots[sp-1]
				sp++
				continue
			} else if v := f.code.sites[arg].own(slots[sp-1]); v != nil {
				slots[sp-1], slots[sp] = v, nil
				sp++
				continue
			}
		case compile.LoadCell:
			if v := slots[arg].(*object.Cell).Get(nil); v != nil {
				slots[sp] = v
				sp++
				continue
			}
		case compile.Call:
			if native, ok := slots[sp-arg-2].(*object.Builtin); ok && native.Name != "next" {
				f.pc, f.sp = pc, sp-arg-2
				if err := f.callNative(m.t, native, slots[f.sp+1:sp:sp]); err != nil {
					return err
				}
				sp = f.sp
				continue
			}
			if callee := m.enterPlainly(f, slots[sp-arg-2:sp]); callee != nil {
				f.pc, f.sp, f = pc, sp-arg-2, callee
				instrs, slots, pc, sp = f.code.instrs, f.slots, 0, f.sp
				continue
			}
		case compile.Return:
			if result := slots[sp-1]; f.then == thenPush {
				m.finish(f)
				f = m.frame
				instrs, slots, pc, sp = f.code.instrs, f.slots, f.pc, f.sp+1
				slots[sp-1] = result
				continue
			}
		case compile.JumpIfNone, compile.JumpIfNotNone:
			if arg >= pc {
				if sp--; (slots[sp] == object.None) == (op == compile.JumpIfNone) {
					pc = arg
				}
				continue
			}
		case compile.Jump:
			if !m.pollIsDue() {
				pc = arg
				continue
			}
		case compile.JumpIfFalse, compile.JumpIfTrue:
			if truth, ok := slots[sp-1].(object.Bool); ok && (arg >= pc || !m.pollIsDue()) {
				sp--
				if bool(truth) == (op == compile.JumpIfTrue) {
					pc = arg
				}
				continue
			}
		}
		f.pc, f.sp = pc, sp
		if err := handlers[op](m, f, arg); err != nil {
			return err
		}
		f = m.frame
		instrs, slots, pc, sp = f.code.instrs, f.slots, f.pc, f.sp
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

// instanceDict returns the dict of an instance for which the site's route is viaDict, or nil.
func (s *site) instanceDict(self value) *object.Dict {
	if instance, ok := self.(*object.Instance); ok && s.route == viaDict && instance.Type().Resolved() == s.resolved {
		return instance.Dict()
	}
	return nil
}

// own returns an instance's attribute if it is where it was last time, or else nil.
func (s *site) own(self value) value {
	if dict := s.instanceDict(self); dict != nil {
		return dict.Hinted(s.name, s.hint)
	}
	if module, ok := self.(*object.Module); ok && s.route == viaModule && module.Type() == object.ModuleType {
		return module.Dict().Hinted(s.name, s.hint)
	}
	return nil
}

// store sets an instance's attribute if that takes only its dict, and reports whether it did.
func (s *site) store(self, v value) bool {
	dict := s.instanceDict(self)
	if dict != nil {
		dict.StoreNear(nil, s.name, v, &s.hint)
	}
	return dict != nil
}

// method returns the function that self's class gave last time, if it still serves, or else nil.
func (s *site) method(self value) value {
	if _, ok := s.member.(*object.Function); !ok {
		if s.native != nil && self.Type() == s.native {
			return s.member
		}
		return nil
	}
	if dict := s.instanceDict(self); dict == nil || dict.Lookup(nil, s.name) != nil {
		return nil
	}
	return s.member
}
