package main

import (
	"context"
	"os"
	"os/signal"
	"sync"

	"github.com/magneto/magneto/internal/python/object"
)

// interruptedStatus is how a shell reports an end by Ctrl-C.
const interruptedStatus = 130

// interrupts turns each Ctrl-C into one KeyboardInterrupt, which the program may catch.
type interrupts struct {
	mutex  sync.Mutex
	ctx    context.Context
	cancel context.CancelCauseFunc
}

func watchInterrupts() *interrupts {
	w := &interrupts{}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			w.interrupt()
		}
	}()
	return w
}

// Context gives a context that the next Ctrl-C cancels.
func (w *interrupts) Context() context.Context {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.ctx == nil || w.ctx.Err() != nil {
		w.ctx, w.cancel = context.WithCancelCause(context.Background())
	}
	return w.ctx
}

func (w *interrupts) interrupt() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.ctx == nil || w.ctx.Err() != nil {
		os.Exit(interruptedStatus) // the program is blocked, and has not taken the last one
	}
	w.cancel(object.Interrupt{Resume: w.Context})
}
