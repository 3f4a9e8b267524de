package guest

import (
	"context"
	"errors"
	"runtime/debug"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// Work is done on a thread that holds the interpreter's lock.
type Work func(t *object.Thread) error

// session is a thread that goroutines borrow in turn, with its frames and buffers.
type session struct {
	thread *object.Thread
	cancel context.CancelCauseFunc
	// place is its index among the busy ones.
	place int
	// sound is unset after a panic, which may have left frames on the thread.
	sound bool
}

// mostIdle bounds what a burst of calls leaves behind.
const mostIdle = 256

var errNilContext = errors.New("magneto: the context is nil")

// Call does work that may run a model, and so never overlaps Alone. The thread starts in the given modes, and leaves its
// last ones there.
func (r *Runtime) Call(ctx context.Context, modes *dispatch.Modes, work Work) error {
	if ctx == nil {
		return errNilContext
	}
	return r.do(ctx, modes, true, work)
}

// Access does brief work, such as reading an attribute, that waits for nothing but the lock.
func (r *Runtime) Access(work Work) error {
	return r.do(context.Background(), &dispatch.Modes{}, false, work)
}

func (r *Runtime) do(parent context.Context, modes *dispatch.Modes, isCall bool, work Work) error {
	if err := parent.Err(); err != nil {
		return err
	}
	// Close cancels a call through a context of its own, by which a meter also knows it. Many need neither.
	ctx, cancel := r.lifetime, r.end
	if parent != context.Background() || r.config.MemoryLimit > 0 {
		ctx, cancel = context.WithCancelCause(parent)
		defer cancel(nil)
	}

	s, err := r.begin(ctx, cancel, isCall)
	if err != nil {
		return err
	}
	defer r.finish(s, isCall)

	t := s.thread
	t.Lock()
	defer t.Unlock()
	if err = s.attempt(ctx, modes, isCall, work); err == nil {
		return nil
	}

	// Describing an exception runs Python, which a cancelled context would stop.
	exported := err
	if s.sound {
		_ = s.attempt(r.lifetime, &dispatch.Modes{}, false, func(t *object.Thread) error {
			exported = r.config.Export(t, err, ctx)
			r.meter.settle(t, ctx)
			return nil
		})
		return exported
	}
	return r.config.Export(r.python.NewThread(r.lifetime), err, ctx)
}

func (s *session) attempt(ctx context.Context, modes *dispatch.Modes, isCall bool, work Work) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = object.SystemError.Errorf("internal error, please report it: %v\n%s", fault, debug.Stack())
		}
	}()
	t := s.thread
	t.Context, s.sound = ctx, false
	tensors := pytensor.Restart(t, *modes)
	if meter := t.Runtime.Meter; meter != nil && isCall {
		err = meter.Reserve(t, 0) // a compiled call never polls, but may keep what it makes
	}
	if err == nil {
		err = work(t)
	}
	*modes, s.sound = tensors.Modes, true
	return err
}

func (r *Runtime) begin(ctx context.Context, cancel context.CancelCauseFunc, isCall bool) (*session, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if isCall {
		if err := r.admit(ctx); err != nil && r.closed {
			return nil, ErrClosed
		} else if err != nil {
			return nil, err
		}
	}
	if r.closed {
		r.dismiss(isCall)
		return nil, ErrClosed
	}

	var s *session
	if last := len(r.idle) - 1; last >= 0 {
		s, r.idle[last], r.idle = r.idle[last], nil, r.idle[:last]
	} else {
		s = &session{thread: r.python.NewThread(ctx)}
	}
	s.cancel, s.place, r.busy = cancel, len(r.busy), append(r.busy, s)
	r.working.Add(1)
	r.wakeKeeper()
	return s, nil
}

func (r *Runtime) finish(s *session, isCall bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	last := len(r.busy) - 1
	r.busy[last].place = s.place
	r.busy[s.place] = r.busy[last]
	r.busy[last], r.busy = nil, r.busy[:last]

	s.thread.Context, s.cancel = r.lifetime, nil
	if s.sound && !r.closed && len(r.idle) < mostIdle {
		r.idle = append(r.idle, s)
	}
	r.dismiss(isCall)
	r.working.Done()
}
