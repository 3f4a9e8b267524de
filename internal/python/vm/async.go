package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	awaiterType       = object.NewIteratorType("coroutine_wrapper")
	defaultedStepType = object.NewIteratorType("anext_awaitable")
	asyncStepType     = object.NewIteratorType("async_generator_asend")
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
	for _, class := range []*object.Type{asyncStepType, defaultedStepType} {
		class.Define(resumerMembers()).Define(object.Members{"__await__": itself})
	}
	CoroutineType.Define(object.Members{
		"__await__": object.Method0(func(_ *thread, g *Generator) (value, error) { return &awaiter{g}, nil }),
	})
	AsyncGeneratorType.Define(object.Members{
		"__aiter__": itself,
		"__anext__": object.Method0(func(_ *thread, g *Generator) (value, error) {
			return &asyncStep{generator: g, advances: true}, nil
		}),
		"asend": object.Method1(func(_ *thread, g *Generator, sent value) (value, error) {
			return &asyncStep{generator: g, sent: sent, advances: true}, nil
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
	iterator, err := require(t, v, "__await__", "object %s can't be used in 'await' expression")
	if err == nil && (iterator.Type() == CoroutineType || iterator.Type().Slot(t, object.SlotNext) == nil) {
		return nil, object.TypeError.Errorf("__await__() returned non-iterator of type '%s'", object.TypeName(iterator))
	}
	return iterator, err
}

// awaiter is a coroutine seen as an iterator.
type awaiter struct{ resumer }

func (*awaiter) Type() *object.Type { return awaiterType }

// asyncItem marks what an asynchronous generator yields itself, as against what its awaits pass up.
type asyncItem struct{ item value }

func (*asyncItem) Type() *object.Type { return object.ObjectType }

// asyncStep is the awaitable that runs an asynchronous generator to its next item.
type asyncStep struct {
	generator         *Generator
	sent              value             // to send first, or
	thrown            *object.Exception // to throw first
	advances, closing bool
	begun, ended      bool
}

func (*asyncStep) Type() *object.Type { return asyncStepType }

func (s *asyncStep) send(t *thread, sent value) (value, bool, error) {
	if exception := s.thrown; exception != nil {
		return s.throw(t, exception)
	} else if err := s.begin(); err != nil {
		return nil, true, err
	}
	if sent == object.None && s.sent != nil {
		sent = s.sent
	}
	s.sent = nil
	return s.settle(s.outcome(s.generator.send(t, sent)))
}

func (s *asyncStep) throw(t *thread, exception *object.Exception) (value, bool, error) {
	if err := s.begin(); err != nil {
		return nil, true, err
	}
	isOwn := exception == s.thrown
	if s.sent, s.thrown = nil, nil; isOwn && s.generator.frame == nil {
		return s.settle(object.None, true, nil)
	}
	return s.settle(s.outcome(s.generator.throw(t, exception)))
}

func (s *asyncStep) close(t *thread) (value, error) {
	if s.ended || !s.begun {
		s.ended = true
		return object.None, nil
	}
	_, done, err := s.throw(t, object.NewException(object.GeneratorExit))
	if !done && err == nil {
		return nil, object.RuntimeError.Errorf("coroutine ignored GeneratorExit")
	} else if object.Matches(err, object.GeneratorExit) || object.Matches(err, object.StopAsyncIteration) {
		err = nil
	}
	return object.Done(err)
}

// begin refuses a step that has ended, and one that would overtake another.
func (s *asyncStep) begin() error {
	methods := "aclose()/athrow()"
	if s.advances {
		methods = "__anext__()/asend()"
	}
	switch {
	case s.ended:
		return object.RuntimeError.Errorf("cannot reuse already awaited %s", methods)
	case !s.begun && s.generator.receiver() != nil:
		s.ended = true
		return object.RuntimeError.Errorf("asynchronous generator is already running")
	}
	s.begun = true
	return nil
}

func (s *asyncStep) settle(result value, done bool, err error) (value, bool, error) {
	s.ended = done || err != nil
	return result, done, err
}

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

// nextOrDefault is anext.
func nextOrDefault(t *thread, args object.Args) (value, error) {
	var iterator, fallback value
	if err := args.Unpack(t, "anext(aiterator, default?, /)", &iterator, &fallback); err != nil {
		return nil, err
	}
	step, err := require(t, iterator, "__anext__", "'%s' object is not an async iterator")
	if err != nil || fallback == nil {
		return step, err
	}
	t.Break("anext() with a default")
	return &defaultedStep{step: step, fallback: fallback}, nil
}

// defaultedStep is an awaitable that gives a default in place of StopAsyncIteration.
type defaultedStep struct {
	step, fallback value
	driver         resumer
}

func (*defaultedStep) Type() *object.Type { return defaultedStepType }

func (s *defaultedStep) drive(t *thread, move func(resumer) (value, bool, error)) (value, bool, error) {
	if s.driver == nil {
		iterator, err := awaitable(t, s.step)
		if err != nil {
			return nil, true, err
		}
		s.driver = resumerOf(iterator)
	}
	result, done, err := move(s.driver)
	if object.Matches(err, object.StopAsyncIteration) {
		return s.fallback, true, nil
	}
	return result, done, err
}

func (s *defaultedStep) send(t *thread, sent value) (value, bool, error) {
	return s.drive(t, func(r resumer) (value, bool, error) { return r.send(t, sent) })
}

func (s *defaultedStep) throw(t *thread, exception *object.Exception) (value, bool, error) {
	return s.drive(t, func(r resumer) (value, bool, error) { return r.throw(t, exception) })
}

func (s *defaultedStep) close(t *thread) (value, error) {
	result, _, err := s.drive(t, func(r resumer) (value, bool, error) {
		result, err := r.close(t)
		return result, true, err
	})
	return result, err
}
