package guest

import (
	"context"
	"errors"
	"time"

	"github.com/magneto/magneto/internal/python/object"
)

// pause holds new calls back until those under way have ended.
type pause struct {
	drained, over chan struct{}
	held          int
	// open lets calls in, up to the first moment at which none is under way.
	open bool
}

func (p *pause) drain() {
	p.open = false
	close(p.drained)
}

// A call under way may be waiting for one that is held back. So a pause gives up, stays open for as long, and then
// tries again for twice as long.
const (
	firstPause = 250 * time.Millisecond
	lastPause  = 16 * time.Second
)

var errBusy = errors.New("magneto: a call has been under way for a minute, and weights change only between calls")

// Alone does work while no Call is under way.
func (r *Runtime) Alone(work Work) error {
	r.pausing.Lock()
	defer r.pausing.Unlock()
	for patience := firstPause; patience <= lastPause; patience *= 2 {
		for _, open := range []bool{false, true} {
			if done, err := r.tryAlone(patience, open, work); done {
				return err
			}
		}
	}
	return errBusy
}

func (r *Runtime) tryAlone(patience time.Duration, open bool, work Work) (done bool, err error) {
	p := &pause{drained: make(chan struct{}), over: make(chan struct{}), open: open}
	r.mutex.Lock()
	if r.pause = p; r.calls == 0 {
		p.drain()
	}
	r.mutex.Unlock()

	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.pause, r.calls = nil, r.calls+p.held // counted here, so that the next pause cannot overtake them
		close(p.over)
	}()
	select {
	case <-p.drained:
		return true, r.Access(work)
	case <-r.lifetime.Done():
		return true, ErrClosed
	case <-time.After(patience):
		return false, nil
	}
}

// admit counts a call, after any pause. The caller holds the mutex.
func (r *Runtime) admit(ctx context.Context) error {
	p := r.pause
	if p == nil || p.open || r.calls > 0 && ctx.Value(inside{r}) != nil {
		r.calls++
		return nil
	}

	p.held++
	r.mutex.Unlock()
	select {
	case <-p.over:
	case <-ctx.Done():
	}
	r.mutex.Lock()
	if r.pause == p {
		p.held--
		return ctx.Err()
	}
	return nil
}

// dismiss undoes admit.
func (r *Runtime) dismiss(isCall bool) {
	if !isCall {
		return
	}
	if r.calls--; r.calls == 0 && r.pause != nil {
		r.pause.drain()
	}
}

// inside marks the context of Go code that a call of this runtime is waiting for.
type inside struct{ runtime *Runtime }

// Outside runs the embedder's code without the lock, so that it may call the runtime, as other goroutines may meanwhile.
func (r *Runtime) Outside(t *object.Thread, work func(ctx context.Context)) {
	ctx := context.WithValue(t.Context, inside{r}, true)
	t.Unlock()
	defer t.Lock()
	work(ctx)
}
