package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	awaiterType   = object.NewIteratorType("coroutine_wrapper")
	asyncStepType = object.NewIteratorType("async_generator_asend")
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.GetAwaitable: func(m *machine, f *Frame, _ int) error { return f.give(awaitable(m.t, f.pop())) },
		compile.GetAIter: func(m *machine, f *Frame, _ int) error {
			return f.give(require(m.t, f.pop(), "__aiter__", "'async for' requires an object with __aiter__ method, got %s"))
		},
		compile.GetANext: func(m *machine, f *Frame, _ int) error {
			return f.give(require(m.t, f.top(), "__anext__", "'async for' requires an iterator with __anext__ method, got %s"))
		},
		compile.EndAsyncFor: func(m *machine, f *Frame, _ int) error {
			if exception := f.pop().(*object.Exception); !object.HasType(exception, object.StopAsyncIteration) {
				return m.reraise(exception)
			}
			f.pop()
			return nil
		},
	})
	itself := object.Func1(func(_ *thread, self value) (value, error) { return self, nil })
	awaiterType.Define(resumerMembers())
	asyncStepType.Define(resumerMembers()).Define(object.Members{"__await__": itself})
	CoroutineType.Define(object.Members{
		"__await__": object.Method0(func(_ *thread, g *Generator) (value, error) { return &awaiter{g}, nil }),
	})
	AsyncGeneratorType.Define(object.Members{
		"__aiter__": itself,
		"__anext__": object.Method0(func(_ *thread, g *Generator) (value, error) {
			return &asyncStep{generator: g, sent: object.None}, nil
		}),
		"asend": object.Method1(func(_ *thread, g *Generator, sent value) (value, error) {
			return &asyncStep{generator: g, sent: sent}, nil
		}),
		"athrow": object.Method(func(t *thread, g *Generator, args object.Args) (value, error) {
			exception, err := thrown(t, args)
			return &asyncStep{generator: g, thrown: exception}, err
		}),
		"aclose": object.Method0(func(_ *thread, g *Generator) (value, error) {
			return &asyncStep{generator: g, thrown: object.NewException(object.GeneratorExit), closing: true}, nil
		}),
	})
}

func require(t *thread, v value, method, complaint string) (value, error) {
	result, err := object.CallSpecial(t, v, method)
	if result == nil && err == nil {
		return nil, object.TypeError.Errorf(complaint, object.TypeName(v))
	}
	return result, err
}

func awaitable(t *thread, v value) (value, error) {
	if g, ok := v.(*Generator); ok && g.class != AsyncGeneratorType {
		return g, nil // a plain generator too, as types.coroutine allows
	}
	return require(t, v, "__await__", "object %s can't be used in 'await' expression")
}

// awaiter is a coroutine seen as an iterator.
type awaiter struct{ resumer }

func (*awaiter) Type() *object.Type { return awaiterType }

// asyncItem marks what an asynchronous generator yields itself, as against what its awaits pass up.
type asyncItem struct{ item value }

func (*asyncItem) Type() *object.Type { return object.ObjectType }

// asyncStep is the awaitable that runs an asynchronous generator to its next item.
type asyncStep struct {
	generator *Generator
	sent      value             // to send first, or
	thrown    *object.Exception // to throw first
	closing   bool
}

func (*asyncStep) Type() *object.Type { return asyncStepType }

func (s *asyncStep) send(t *thread, sent value) (value, bool, error) {
	if exception := s.thrown; exception != nil {
		return s.throw(t, exception)
	}
	if s.sent != nil {
		sent, s.sent = s.sent, nil
	}
	return s.outcome(s.generator.send(t, sent))
}

func (s *asyncStep) throw(t *thread, exception *object.Exception) (value, bool, error) {
	s.sent, s.thrown = nil, nil
	return s.outcome(s.generator.throw(t, exception))
}

func (*asyncStep) close(*thread) (value, error) { return object.None, nil }

func (s *asyncStep) outcome(result value, finished bool, err error) (value, bool, error) {
	yielded, isItem := result.(*asyncItem)
	switch {
	case s.closing && isItem:
		return nil, true, object.RuntimeError.Errorf("async generator ignored GeneratorExit")
	case s.closing && finished && (err == nil || object.Matches(err, object.GeneratorExit)):
		return object.None, true, nil
	case isItem:
		return yielded.item, true, nil
	case finished && err == nil:
		return nil, true, object.NewException(object.StopAsyncIteration)
	}
	return result, false, err
}
