// Package guest is a runtime as it lives in someone's server: calls from many goroutines, their cancellation, a limit
// on memory, weights that change between calls, and an end. Package magneto gives it its public face.
package guest

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch"
)

// ErrClosed is the error of every call after Close, and the cause of cancellation of those under way.
var ErrClosed = errors.New("magneto: the runtime is closed")

// Config describes a runtime.
type Config struct {
	host.Policy
	Path           []string
	Modules        []*object.ModuleDef
	Stdout, Stderr io.Writer
	Threads        int
	// MemoryLimit is in bytes, or 0 for none.
	MemoryLimit int
	// Export turns the error of a call into one that needs no lock. cancellation is the call's context.
	Export func(t *object.Thread, err error, cancellation context.Context) error
}

// Runtime is an interpreter with its engine. It is safe for many goroutines.
type Runtime struct {
	Engine *dispatch.Engine

	config   Config
	python   *object.Runtime
	lifetime context.Context
	end      context.CancelCauseFunc
	working  sync.WaitGroup
	meter    *meter
	closing  sync.Once
	// pausing makes those who want no call under way take turns.
	pausing sync.Mutex

	// mutex guards the rest. It is never held for long, as the interpreter's lock may be.
	mutex      sync.Mutex
	closed     bool
	idle, busy []*session
	calls      int
	pause      *pause
	// keeper is set while a round of it is due, and used if a call has begun since the last.
	keeper *time.Timer
	used   bool
}

// New makes a runtime, which takes over the policy's grants.
func New(config Config) *Runtime {
	writing := new(sync.Mutex)
	interpreter := python.New(python.Config{
		Modules: append(torch.Modules(), config.Modules...), Sources: []fs.FS{torch.Sources()},
		Path: config.Path, Argv: []string{""}, Stdout: inTurn(writing, config.Stdout), Stderr: inTurn(writing, config.Stderr),
	})
	r := &Runtime{Engine: dispatch.NewEngine(config.Threads), config: config, python: interpreter.Runtime()}
	r.lifetime, r.end = context.WithCancelCause(context.Background())
	r.python.EndWith(r.lifetime)

	t := r.python.NewThread(r.lifetime)
	config.Apply(t)
	pytensor.Attach(t, r.Engine)
	if config.MemoryLimit > 0 {
		r.meter = newMeter(config.MemoryLimit, r.Engine.Machine.Allocator())
		r.python.Meter = r.meter
	}
	return r
}

// Close cancels the calls under way and the program's threads, and waits for them.
func (r *Runtime) Close() { r.closing.Do(r.close) }

func (r *Runtime) close() {
	r.mutex.Lock()
	r.closed, r.idle = true, nil
	r.stopKeeper()
	for _, s := range r.busy {
		s.cancel(ErrClosed)
	}
	r.mutex.Unlock()
	r.end(ErrClosed)

	r.working.Wait()
	r.python.Wait()
	r.python, r.meter = nil, nil // so that a closed runtime keeps no weights alive
	r.Engine.Close()
	for _, grant := range r.config.Grants {
		grant.Close()
	}
}
