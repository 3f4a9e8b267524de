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
				sp++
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
		case compile.Binary, compile.InPlace:
			if v := object.FastBinary(object.BinaryOp(arg), slots[sp-2], slots[sp-1]); v != nil {
				sp--
				slots[sp-1] = v
				continue
			}
		case compile.Compare:
			if v := object.FastCompare(object.CompareOp(arg), slots[sp-2], slots[sp-1]); v != nil {
				sp--
				slots[sp-1] = v
				continue
			}
		case compile.LoadItem:
			if v := object.FastItem(m.t, slots[sp-2], slots[sp-1]); v != nil {
				sp--
				slots[sp-1] = v
				continue
			}
		case compile.Jump:
			if m.ticks%pollEvery != pollEvery-1 {
				m.ticks++
				pc = arg
				continue
			}
		case compile.JumpIfFalse, compile.JumpIfTrue:
			if truth, ok := slots[sp-1].(object.Bool); ok && arg >= pc {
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
