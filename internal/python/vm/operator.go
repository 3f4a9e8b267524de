package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// Packages compile and object number their operators alike, which a test checks.
func init() {
	handle(map[compile.Opcode]handler{
		compile.Unary: func(m *machine, f *Frame, op int) error {
			return f.give(object.Unary(m.t, object.UnaryOp(op), f.pop()))
		},
		compile.Not: func(m *machine, f *Frame, _ int) error {
			truth, err := object.Truth(m.t, f.pop())
			return f.give(object.Bool(!truth), err)
		},
		compile.Binary: func(m *machine, f *Frame, op int) error {
			y, x := f.pop(), f.pop()
			return f.give(object.Binary(m.t, object.BinaryOp(op), x, y))
		},
		compile.InPlace: func(m *machine, f *Frame, op int) error {
			y, x := f.pop(), f.pop()
			return f.give(object.InPlace(m.t, object.BinaryOp(op), x, y))
		},
		compile.Compare: func(m *machine, f *Frame, op int) error {
			y, x := f.pop(), f.pop()
			return f.give(object.Compare(m.t, object.CompareOp(op), x, y))
		},
		compile.Is: func(_ *machine, f *Frame, negated int) error {
			return f.give(object.Bool(object.Is(f.pop(), f.pop()) != (negated == 1)), nil)
		},
		compile.Contains: func(m *machine, f *Frame, negated int) error {
			found, err := object.Contains(m.t, f.pop(), f.pop())
			return f.give(object.Bool(found != (negated == 1)), err)
		},

		compile.LoadItem:  loadItem,
		compile.StoreItem: storeItem,
		compile.DeleteItem: func(m *machine, f *Frame, _ int) error {
			key, container := f.pop(), f.pop()
			return object.DelItem(m.t, container, key)
		},

		compile.Jump:             func(m *machine, f *Frame, target int) error { return m.jumpIf(f, true, target) },
		compile.JumpIfFalse:      branch(false, false),
		compile.JumpIfTrue:       branch(true, false),
		compile.JumpIfFalseOrPop: branch(false, true),
		compile.JumpIfTrueOrPop:  branch(true, true),
		compile.JumpIfNone: func(m *machine, f *Frame, target int) error {
			return m.jumpIf(f, f.pop() == object.None, target)
		},
		compile.JumpIfNotNone: func(m *machine, f *Frame, target int) error {
			return m.jumpIf(f, f.pop() != object.None, target)
		},
		compile.GetIter: func(m *machine, f *Frame, _ int) error { return f.give(object.Iter(m.t, f.pop())) },
		compile.ForIter: forIter,
	})
}

// pythonSlot returns a special method of v if it is written in Python, so that it can get a frame here.
func pythonSlot(t *thread, v value, slot object.Slot) *object.Function {
	instance, ok := v.(*object.Instance)
	if !ok {
		return nil
	}
	fn, _ := instance.Type().Slot(t, slot).(*object.Function)
	return fn
}

func loadItem(m *machine, f *Frame, _ int) error {
	if method := pythonSlot(m.t, f.peek(2), object.SlotGetItem); method != nil {
		return m.callFunction(method, nil, object.Args{Values: f.take(2)}, thenPush)
	}
	key, container := f.pop(), f.pop()
	return f.give(object.GetItem(m.t, container, key))
}

func storeItem(m *machine, f *Frame, _ int) error {
	key, container, item := f.pop(), f.pop(), f.pop()
	if method := pythonSlot(m.t, container, object.SlotSetItem); method != nil {
		return m.callFunction(method, container, object.Args{Values: []value{key, item}}, thenDiscard)
	}
	return object.SetItem(m.t, container, key, item)
}

// branch makes the handler that jumps if the top value has this truth, and may then keep the value.
func branch(when, keep bool) handler {
	return func(m *machine, f *Frame, target int) error {
		truth, err := object.Truth(m.t, f.top())
		if err != nil {
			return err
		}
		if !keep || truth != when {
			f.pop()
		}
		return m.jumpIf(f, truth == when, target)
	}
}

func (m *machine) jumpIf(f *Frame, taken bool, target int) error {
	if !taken {
		return nil
	}
	if err := m.tick(); err != nil {
		return err
	}
	f.pc = target
	return nil
}

func forIter(m *machine, f *Frame, end int) error {
	var (
		item value
		err  error
	)
	switch iterator := f.top().(type) {
	case *Generator:
		return m.resume(iterator, object.None, thenForIter)
	case object.Iterator:
		item, err = iterator.Next(m.t)
	default:
		item, err = object.Next(m.t, iterator)
	}
	if item != nil || err != nil {
		return f.give(item, err)
	}
	f.pop()
	f.pc = end
	return nil
}
