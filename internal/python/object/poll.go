package object

import (
	"context"
	"errors"
	"runtime"
	"time"
)

// How long a thread runs before it gives way: to a thread that waits for the lock, and to the embedder's goroutines.
const (
	lockTurn = 200 * time.Microsecond
	coreTurn = time.Millisecond
)

var epoch = time.Now()

// Poll gives others a turn, and reports cancellation and a lack of memory. Long loops call it often.
func (t *Thread) Poll() error {
	t.Share()
	return t.check()
}

// check is Poll without handing the lock over.
func (t *Thread) check() error {
	r := t.Runtime
	if r.lifetime != nil {
		t.pace()
	}
	if err := t.Context.Err(); err != nil {
		t.Break("cancellation") // an interrupt must not become part of a recording
		interrupt := NewException(KeyboardInterrupt)
		interrupt.Origin = err
		if cause, ok := errors.AsType[Interrupt](context.Cause(t.Context)); ok {
			t.Context = cause.Resume()
		}
		return interrupt
	}
	if r.Meter != nil {
		return r.Meter.Reserve(t, 0)
	}
	return nil
}

func (t *Thread) pace() {
	now := time.Since(epoch)
	if t.gap = now - t.polled; now-t.turn > coreTurn {
		runtime.Gosched()
		now = time.Since(epoch)
		t.turn = now
	}
	t.polled = now
}

// Gap returns the time between the last two polls, or 0 if no embedder waits on them.
func (t *Thread) Gap() time.Duration { return t.gap }

// Share is the part of Poll that hands the lock to a waiting thread. It costs nothing while none waits.
func (t *Thread) Share() {
	if t.Runtime.waiting.Load() > 0 {
		t.giveWay()
	}
}

func (t *Thread) giveWay() {
	if time.Since(epoch)-t.turn > lockTurn {
		t.Unlocked(runtime.Gosched)
		t.turn = time.Since(epoch)
	}
}

// Interrupt is a cause of cancellation, such as Ctrl-C, that a program may catch and outlive.
// Any other cause is raised again at every Poll.
type Interrupt struct {
	// Resume gives the context to go on under.
	Resume func() context.Context
}

func (Interrupt) Error() string { return "interrupted" }
