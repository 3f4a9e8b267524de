package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.Nop:       func(*machine, *Frame, int) error { return nil },
		compile.Pop:       func(_ *machine, f *Frame, _ int) error { f.drop(1); return nil },
		compile.PushNil:   func(_ *machine, f *Frame, _ int) error { return f.give(nil, nil) },
		compile.Copy:      func(_ *machine, f *Frame, n int) error { return f.give(f.peek(n), nil) },
		compile.LoadConst: func(_ *machine, f *Frame, i int) error { return f.give(f.code.consts[i], nil) },
		compile.Swap: func(_ *machine, f *Frame, n int) error {
			f.slots[f.sp-1], f.slots[f.sp-n] = f.peek(n), f.top()
			return nil
		},

		compile.LoadLocal:   loadLocal,
		compile.LoadClosure: loadLocal,
		compile.StoreLocal:  func(m *machine, f *Frame, slot int) error { return m.setSlot(slot, f.pop()) },
		compile.ClearLocal:  func(m *machine, _ *Frame, slot int) error { return m.setSlot(slot, nil) },
		compile.MakeCell:    func(m *machine, _ *Frame, slot int) error { return m.setSlot(slot, object.NewCell(m.t, nil)) },
		compile.DeleteLocal: func(m *machine, f *Frame, slot int) error {
			if f.Local(m.t, slot) == nil {
				return f.unbound(slot)
			}
			return m.setSlot(slot, nil)
		},

		compile.LoadCell: loadCell,
		compile.StoreCell: func(m *machine, f *Frame, slot int) error {
			m.cell(slot).Set(m.t, f.pop())
			return nil
		},
		compile.DeleteCell: func(m *machine, f *Frame, slot int) error {
			if m.cell(slot).Get(m.t) == nil {
				return f.unbound(slot)
			}
			m.cell(slot).Set(m.t, nil)
			return nil
		},

		compile.LoadGlobal: loadGlobal,
		compile.StoreGlobal: func(m *machine, f *Frame, i int) error {
			f.globals.Store(m.t, f.code.names[i], f.pop())
			return nil
		},
		compile.DeleteGlobal: func(m *machine, f *Frame, i int) error { return deleteName(m.t, f.globals, f.code.names[i]) },
		compile.DeleteName:   func(m *machine, f *Frame, i int) error { return deleteName(m.t, f.namespace, f.code.names[i]) },
		compile.StoreName:    storeName,
		compile.LoadName:     loadName,
		compile.LoadKeyOrGlobal: func(m *machine, f *Frame, i int) error {
			return loadKeyOrGlobal(m.t, f, f.pop(), f.code.names[i])
		},
		compile.LoadNamespace: func(_ *machine, f *Frame, _ int) error { return f.give(f.namespace, nil) },
		compile.LoadKeyOrCell: func(m *machine, f *Frame, slot int) error {
			if found, err := lookupKey(m.t, f.pop(), object.NewStr(f.code.Locals[slot].Name)); found != nil || err != nil {
				return f.give(found, err)
			}
			return loadCell(m, f, slot)
		},
		compile.SetupAnnotations: func(m *machine, f *Frame, _ int) error {
			key := object.NewStr("__annotations__")
			if found, err := lookupKey(m.t, f.namespace, key); found != nil || err != nil {
				return err
			}
			return object.SetItem(m.t, f.namespace, key, object.NewDict(m.t))
		},
	})
}

func (m *machine) setSlot(slot int, v value) error {
	m.frame.SetLocal(m.t, slot, v)
	return nil
}

func (m *machine) cell(slot int) *object.Cell { return m.frame.Local(m.t, slot).(*object.Cell) }

func loadLocal(m *machine, f *Frame, slot int) error {
	if v := f.Local(m.t, slot); v != nil {
		return f.give(v, nil)
	}
	return f.unbound(slot)
}

func loadCell(m *machine, f *Frame, slot int) error {
	if v := m.cell(slot).Get(m.t); v != nil {
		return f.give(v, nil)
	}
	return f.unbound(slot)
}

func (f *Frame) unbound(slot int) error {
	name := f.code.Locals[slot].Name
	if slot >= f.code.FirstFree() {
		return object.NameError.Errorf(
			"cannot access free variable '%s' where it is not associated with a value in enclosing scope", name)
	}
	return object.UnboundLocalError.Errorf(
		"cannot access local variable '%s' where it is not associated with a value", name)
}

// namesVersion changes whenever a frame's globals or the builtins do, since versions only grow.
func (m *machine) namesVersion(f *Frame) uint64 {
	return f.globals.Version() + m.t.Runtime.Builtins.Version()
}

func loadGlobal(m *machine, f *Frame, arg int) error {
	s := &f.code.sites[arg]
	s.globals = nil
	if v := f.globals.LookupNear(m.t, s.name, &s.hint); v != nil {
		return f.give(v, nil)
	}
	v := m.t.Runtime.Builtins.Lookup(m.t, s.name)
	if v == nil {
		return undefined(s.name)
	}
	s.globals, s.version, s.member = f.globals, m.namesVersion(f), v
	return f.give(v, nil)
}

// atTopLevel reports whether the frame's namespace is its globals.
func (f *Frame) atTopLevel() bool {
	namespace, _ := f.namespace.(*object.Dict)
	return namespace == f.globals
}

func loadName(m *machine, f *Frame, arg int) error {
	if f.atTopLevel() {
		return loadGlobal(m, f, arg)
	}
	return loadKeyOrGlobal(m.t, f, f.namespace, f.code.sites[arg].name)
}

func storeName(m *machine, f *Frame, arg int) error {
	s := &f.code.sites[arg]
	if dict, ok := f.namespace.(*object.Dict); ok {
		dict.StoreNear(m.t, s.name, f.pop(), &s.hint)
		return nil
	}
	return object.SetItem(m.t, f.namespace, s.name, f.pop())
}

func loadKeyOrGlobal(t *thread, f *Frame, namespace value, name *object.Str) error {
	for _, scope := range [...]value{namespace, f.globals, t.Runtime.Builtins} {
		if found, err := lookupKey(t, scope, name); found != nil || err != nil {
			return f.give(found, err)
		}
	}
	return undefined(name)
}

// lookupKey returns mapping[key], or nil in place of a KeyError.
func lookupKey(t *thread, mapping value, key *object.Str) (value, error) {
	if dict, ok := mapping.(*object.Dict); ok {
		return dict.Lookup(t, key), nil
	}
	found, err := object.GetItem(t, mapping, key)
	if object.Matches(err, object.KeyError) {
		return nil, nil
	}
	return found, err
}

func deleteName(t *thread, namespace value, name *object.Str) error {
	err := object.DelItem(t, namespace, name)
	if object.Matches(err, object.KeyError) {
		return undefined(name)
	}
	return err
}

func undefined(name *object.Str) error {
	return object.NameError.Newf("name '%s' is not defined", name).With("name", name)
}
