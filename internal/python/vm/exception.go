package vm

import (
	"errors"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.Raise:   raise,
		compile.Reraise: func(m *machine, f *Frame, _ int) error { return m.reraise(f.pop().(*object.Exception)) },
		compile.FailAssert: func(_ *machine, f *Frame, count int) error {
			return object.NewException(object.AssertionError, f.move(count)...)
		},
		compile.PushExcInfo: func(m *machine, f *Frame, _ int) error {
			exception := f.pop().(*object.Exception)
			if f.handling == nil {
				f.push(nil)
			} else {
				f.push(f.handling)
			}
			f.handling, m.t.Handling = exception, exception
			return f.give(exception, nil)
		},
		compile.PopExcInfo: func(m *machine, f *Frame, _ int) error {
			f.handling, _ = f.pop().(*object.Exception)
			if m.t.Handling = f.handling; f.handling == nil {
				m.t.Handling = f.outer
			}
			return nil
		},
		compile.MatchExcept: func(_ *machine, f *Frame, _ int) error {
			classes := f.pop()
			matches, err := object.Catches(classes, f.top())
			return f.give(object.Bool(matches), err)
		},
		compile.BeforeWith: beforeWith,
		compile.ExitArgs: func(_ *machine, f *Frame, _ int) error {
			exception := f.top().(*object.Exception)
			for _, v := range [...]value{f.peek(3), nil, exception.Type(), exception, object.OrNone(exception.Traceback)} {
				f.push(v)
			}
			return nil
		},
	})
}

// unwind raises err in the top frame. It returns nil if a handler took it, and the exception if it
// reached a frame that Go entered.
func (m *machine) unwind(err error) error {
	abandoned := m.t.Recorder != nil && errors.Is(err, object.ErrAbandoned)
	for {
		f, exception := m.frame, m.note(err)
		if handler, ok := f.code.HandlerAt(f.pc - 1); ok && !abandoned {
			f.sp = len(f.code.Locals) + handler.Depth
			clear(f.slots[f.sp:])
			m.t.Write(exception) // see touch
			f.push(exception)
			f.pc = handler.Target
			return nil
		}
		err = exception
		if f.generator != nil {
			m.t.Read(f.generator)
			err = f.generator.disguise(exception)
		}
		then := f.then
		m.finish(f)
		if then == thenHost {
			return err
		}
		if caller := m.frame; then == thenAttribute {
			if err = m.missingAttribute(caller.top(), caller.code.sites[caller.current().Arg()].name, err); err == nil {
				return nil
			}
		}
	}
}

// note adds the top frame to an exception's traceback.
func (m *machine) note(err error) *object.Exception {
	f, exception := m.frame, object.AsException(m.t, err)
	if touch(m.t, exception); exception.Traceback == nil && exception.Context == nil {
		chain(m.t, exception, m.t.Handling)
	}
	if !m.reraising && f.code.Filename != "" {
		f.escaped = true
		exception.Traceback = &Traceback{Header: m.t.Born(), frame: f, pc: f.pc - 1, next: exception.Traceback}
	}
	m.reraising = false
	return exception
}

// touch comes before a change to an exception. Natives make theirs without a thread at hand, so one that
// Python has neither made nor caught, and whose version is therefore zero, counts as made now.
func touch(t *thread, exception *object.Exception) {
	if exception.Version() == 0 {
		exception.Header = t.Born()
	} else {
		t.Write(exception)
	}
}

// chain makes the exception being handled the context of a new one, without closing a cycle.
func chain(t *thread, exception, handling *object.Exception) {
	if handling == nil || handling == exception {
		return
	}
	const longest = 1000 // a program can tie contexts in a ring by hand
	for link, steps := handling, 0; link != nil && steps < longest; link, steps = link.Context, steps+1 {
		if link.Context == exception {
			touch(t, link)
			link.Context = nil
		}
	}
	touch(t, exception)
	exception.Context = handling
}

func (m *machine) reraise(exception *object.Exception) error {
	m.reraising = true
	return exception
}

func raise(m *machine, f *Frame, count int) error {
	if count == 0 {
		if m.t.Handling == nil {
			return object.RuntimeError.Errorf("No active exception to reraise")
		}
		return m.reraise(m.t.Handling)
	}
	operands := f.move(count)
	exception, err := exceptionFrom(m.t, operands[0], "exceptions")
	if err != nil {
		return err
	}
	if touch(m.t, exception); count == 2 {
		exception.Cause, exception.SuppressContext = nil, true
		if operands[1] != object.None {
			if exception.Cause, err = exceptionFrom(m.t, operands[1], "exception causes"); err != nil {
				return err
			}
		}
	}
	chain(m.t, exception, m.t.Handling)
	return exception
}

// exceptionFrom returns v, or an instance of it if it is a class.
func exceptionFrom(t *thread, v value, role string) (exception *object.Exception, err error) {
	if class, ok := v.(*object.Type); ok && class.IsSubtype(object.BaseException) {
		if v, err = object.Call(t, class); err != nil {
			return nil, err
		} else if !object.HasType(v, object.BaseException) {
			return nil, object.TypeError.Errorf("calling %s should have returned an instance of BaseException, not %s",
				object.Describe(t, class), object.Describe(t, v.Type()))
		}
	}
	if exception, ok := v.(*object.Exception); ok {
		return exception, nil
	}
	return nil, object.TypeError.Errorf("%s must derive from BaseException", role)
}

var contextProtocols = [...]struct {
	enter, exit *object.Str
	name        string
}{
	{object.NewStr("__enter__"), object.NewStr("__exit__"), "context manager"},
	{object.NewStr("__aenter__"), object.NewStr("__aexit__"), "asynchronous context manager"},
}

func beforeWith(m *machine, f *Frame, kind int) error {
	manager, protocol := f.pop(), contextProtocols[kind]
	typ := manager.Type()
	enter, exit := typ.Lookup(m.t, protocol.enter), typ.Lookup(m.t, protocol.exit)
	if enter == nil || exit == nil {
		missed := ""
		if enter != nil {
			missed = " (missed " + protocol.exit.String() + " method)"
		}
		return object.TypeError.Errorf("'%s' object does not support the %s protocol%s", typ.Name, protocol.name, missed)
	}
	if err := f.give(object.Bind(m.t, exit, manager, typ)); err != nil {
		return err
	}
	return f.give(object.Bind(m.t, enter, manager, typ))
}
