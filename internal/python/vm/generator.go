package vm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// The three types whose values are a [Generator].
var (
	GeneratorType      = object.NewIteratorType("generator").Final()
	CoroutineType      = object.NewType("coroutine", object.ObjectType).Final()
	AsyncGeneratorType = object.NewType("async_generator", object.ObjectType).Final()
)

// Generator is a frame that can be suspended: a generator, a coroutine or an asynchronous generator.
type Generator struct {
	object.Header
	class          *object.Type
	code           *Code
	frame          *Frame // nil once it has finished
	running        bool
	name, qualName *object.Str
}

func newGenerator(t *thread, fn *object.Function, f *Frame) *Generator {
	g := &Generator{Header: t.Born(), class: GeneratorType, code: f.code, frame: f, name: fn.Name, qualName: fn.QualName}
	if f.code.has(compile.FlagAsyncGenerator) {
		g.class = AsyncGeneratorType
	} else if f.code.has(compile.FlagCoroutine) {
		g.class = CoroutineType
	}
	f.generator = g
	return g
}

// Type is generator, coroutine or async_generator.
func (g *Generator) Type() *object.Type { return g.class }

func (g *Generator) kind() string { return strings.ReplaceAll(g.class.Name, "_", " ") }

// Fields makes generators [object.Stateful].
func (g *Generator) Fields() []any {
	return []any{&g.class, &g.code, &g.frame, &g.running, &g.name, &g.qualName}
}

func init() {
	handle(map[compile.Opcode]handler{
		compile.Yield: yield,
		compile.Send:  send,
		compile.GetYieldFromIter: func(m *machine, f *Frame, _ int) error {
			if _, ok := f.top().(*Generator); ok {
				return nil
			}
			return f.give(object.Iter(m.t, f.pop()))
		},
	})
	GeneratorType.Define(resumerMembers()).Define(stateMembers("gi_", "yieldfrom"))
	CoroutineType.Define(resumerMembers()).Define(stateMembers("cr_", "await"))
	AsyncGeneratorType.Define(stateMembers("ag_", "await"))
}

// attach puts the generator's frame on top, ready to go on.
func (m *machine) attach(g *Generator, then continuation) error {
	if g.running {
		return object.ValueError.Errorf("%s already executing", g.kind())
	}
	err := m.enter(g.frame, then)
	g.running = err == nil
	return err
}

func (m *machine) resume(g *Generator, sent value, then continuation) error {
	m.t.Write(g)
	f := g.frame
	switch {
	case f == nil && g.class == CoroutineType:
		return object.RuntimeError.Errorf("cannot reuse already awaited coroutine")
	case f == nil:
		return m.deliver(then, object.None)
	}
	if m.t.Report(f, object.WriteAll, nil); f.pc == 0 && sent != object.None {
		return object.TypeError.Errorf("can't send non-None value to a just-started %s", g.kind())
	}
	if err := m.attach(g, then); err != nil {
		return err
	}
	if f.pc > 0 {
		f.push(sent)
	}
	return nil
}

func yield(m *machine, f *Frame, delegated int) error {
	item := f.pop()
	if delegated == 0 && f.code.has(compile.FlagAsyncGenerator) {
		item = &asyncItem{item}
	}
	m.t.Write(f.generator)
	f.generator.running = false
	m.leave(f)
	if f.then == thenHost {
		return m.deliver(thenHost, item)
	}
	return m.deliver(thenPush, item)
}

func send(m *machine, f *Frame, end int) error {
	sent := f.pop()
	if g, ok := f.top().(*Generator); ok {
		return m.resume(g, sent, thenSend)
	}
	result, done, err := resumerOf(f.top()).send(m.t, sent)
	if !done || err != nil {
		return f.give(result, err)
	}
	f.setTop(result)
	f.pc = end
	return nil
}

// resumer is what yield from and await drive. Its methods return the next item, or the result and true.
type resumer interface {
	send(t *thread, sent value) (result value, done bool, err error)
	throw(t *thread, exception *object.Exception) (result value, done bool, err error)
	close(t *thread) (value, error)
}

func resumerOf(v value) resumer {
	if native, ok := v.(resumer); ok {
		return native
	}
	return foreign{v}
}

// Next advances a generator for Go.
func (g *Generator) Next(t *thread) (value, error) {
	if g.class != GeneratorType {
		return nil, object.TypeError.Errorf("'%s' object is not an iterator", g.class.Name)
	}
	item, done, err := g.send(t, object.None)
	if done {
		return nil, err
	}
	return item, err
}

func (g *Generator) send(t *thread, sent value) (value, bool, error) {
	m := machineOf(t)
	result, err := m.complete(m.resume(g, sent, thenHost))
	return result, g.frame == nil, err
}

// receiver returns what the generator is delegating to, or nil.
func (g *Generator) receiver() value {
	if f := g.frame; f != nil && !g.running && f.pc > 0 && f.current().Arg() == 1 {
		return f.top()
	}
	return nil
}

func (g *Generator) throw(t *thread, exception *object.Exception) (result value, done bool, err error) {
	t.Write(g)
	f, m := g.frame, machineOf(t)
	if f == nil {
		return nil, true, exception
	}
	t.Report(f, object.WriteAll, nil)
	var pending error = exception
	if receiver := g.receiver(); receiver != nil {
		if result, done, pending = g.forward(t, resumerOf(receiver), exception); pending == nil && !done {
			return result, false, nil
		}
	}
	if err := m.attach(g, thenHost); err != nil {
		return nil, false, err
	}
	if pending != nil {
		chain(t, object.AsException(t, pending), f.handling)
	} else {
		f.setTop(result)
		f.pc = f.code.instrs[f.pc-2].Arg() // where the Send before this Yield goes when it ends
	}
	result, err = m.run(pending)
	return result, g.frame == nil, err
}

// forward hands a thrown exception to the receiver.
func (g *Generator) forward(t *thread, receiver resumer, exception *object.Exception) (value, bool, error) {
	if err := t.Enter(); err != nil {
		return nil, true, err
	}
	g.running = true
	defer func() {
		g.running = false
		t.Leave()
	}()
	if !object.HasType(exception, object.GeneratorExit) {
		return receiver.throw(t, exception)
	}
	if _, err := receiver.close(t); err != nil {
		return nil, true, err
	}
	return nil, true, exception
}

func (g *Generator) close(t *thread) (value, error) {
	result, done, err := g.throw(t, object.NewException(object.GeneratorExit))
	switch {
	case object.Matches(err, object.GeneratorExit):
		return object.None, nil
	case err == nil && !done:
		return nil, object.RuntimeError.Errorf("%s ignored GeneratorExit", g.kind())
	}
	return result, err
}

// disguise keeps a StopIteration that leaves the generator from passing for its end.
func (g *Generator) disguise(exception *object.Exception) error {
	if !object.HasType(exception, object.StopIteration) &&
		(g.class != AsyncGeneratorType || !object.HasType(exception, object.StopAsyncIteration)) {
		return exception
	}
	failure := object.RuntimeError.Newf("%s raised %s", g.kind(), object.TypeName(exception))
	failure.Cause, failure.Context, failure.SuppressContext = exception, exception, true
	return failure
}

// foreign drives any other iterator through its Python methods.
type foreign struct{ iterator value }

func (r foreign) send(t *thread, sent value) (value, bool, error) {
	if sent != object.None {
		return ended(t)(object.CallMethod(t, r.iterator, "send", sent))
	}
	if _, native := r.iterator.(object.Iterator); !native {
		return ended(t)(object.CallMethod(t, r.iterator, "__next__"))
	}
	item, err := object.Next(t, r.iterator)
	return object.OrNone(item), item == nil, err
}

func (r foreign) throw(t *thread, exception *object.Exception) (value, bool, error) {
	method, err := object.LookupAttr(t, r.iterator, "throw")
	if method == nil {
		return nil, true, errors.Join(err, exception)
	}
	return ended(t)(object.Call(t, method, exception))
}

func (r foreign) close(t *thread) (value, error) {
	method, err := object.LookupAttr(t, r.iterator, "close")
	if method == nil {
		return object.None, err
	}
	return object.Call(t, method)
}

// ended turns StopIteration into a resumer's result.
func ended(t *thread) func(value, error) (value, bool, error) {
	return func(item value, err error) (value, bool, error) {
		if !object.Matches(err, object.StopIteration) {
			return item, false, err
		}
		result, err := object.GetAttr(t, object.AsException(t, err), "value")
		return result, true, err
	}
}

// raising turns a resumer's result into StopIteration.
func raising(result value, done bool, err error) (value, error) {
	if done && err == nil {
		return nil, stopIteration(result)
	}
	return result, err
}

func stopIteration(result value) error {
	if result == object.None {
		return object.NewException(object.StopIteration)
	}
	return object.NewException(object.StopIteration, result)
}

func resumerMembers() object.Members {
	return object.Pure(object.Members{
		"__next__": object.Method0(func(t *thread, r resumer) (value, error) { return raising(r.send(t, object.None)) }),
		"send":     object.Method1(func(t *thread, r resumer, sent value) (value, error) { return raising(r.send(t, sent)) }),
		"close":    object.Method0(func(t *thread, r resumer) (value, error) { return r.close(t) }),
		"throw": object.Method(func(t *thread, r resumer, args object.Args) (value, error) {
			exception, err := thrown(t, args)
			if err != nil {
				return nil, err
			}
			return raising(r.throw(t, exception))
		}),
	})
}

// thrown reads the arguments of throw(), in their old three-part form too.
func thrown(t *thread, args object.Args) (*object.Exception, error) {
	var kind, detail, traceback value
	err := args.Unpack(t, "throw(typ, val??, tb??, /)", &kind, &detail, &traceback)
	if err == nil && len(args.Values) > 1 {
		err = t.Warn(object.DeprecationWarning,
			"the (type, exc, tb) signature of throw() is deprecated, use the single-arg signature instead.")
	}
	if _, whole := detail.(*object.Exception); whole {
		kind = detail
	} else if detail != nil {
		kind, err = object.Call(t, kind, detail)
	}
	if err != nil {
		return nil, err
	}
	return exceptionFrom(t, kind, "exceptions")
}

func stateMembers(prefix, receiver string) object.Members {
	members := object.Members{
		"__name__":     object.Field(func(g *Generator) **object.Str { return &g.name }, false),
		"__qualname__": object.Field(func(g *Generator) **object.Str { return &g.qualName }, false),
		"__repr__": object.Method0(func(t *thread, g *Generator) (value, error) {
			return object.NewStr(fmt.Sprintf("<%s object %s at %#x>", g.class.Name, g.qualName, object.ID(t, g))), nil
		}),
	}
	for name, read := range map[string]func(g *Generator) value{
		receiver:    func(g *Generator) value { return object.OrNone(g.receiver()) },
		"code":      func(g *Generator) value { return g.code },
		"running":   func(g *Generator) value { return object.Bool(g.running) },
		"suspended": func(g *Generator) value { return object.Bool(g.frame != nil && g.frame.pc > 0 && !g.running) },
		"frame": func(g *Generator) value {
			if g.frame == nil {
				return object.None
			}
			g.frame.escaped = true
			return g.frame
		},
	} {
		members[prefix+name] = object.Getter(func(_ *thread, g *Generator) (value, error) { return read(g), nil })
	}
	return members
}
