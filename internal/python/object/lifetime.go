package object

import "context"

// EndWith makes a context, in place of the call that starts them, the end of a runtime's threads and child processes.
// It comes before any program runs.
func (r *Runtime) EndWith(lifetime context.Context) { r.lifetime = lifetime }

// Lifetime is done when the runtime is closed.
func (r *Runtime) Lifetime() context.Context {
	if r.lifetime == nil {
		return context.Background()
	}
	return r.lifetime
}

// Go starts a goroutine that may outlive the present call. It must end soon after Lifetime is done.
func (r *Runtime) Go(work func()) { r.goroutines.Go(work) }

// Wait waits for the goroutines that Go has started. The caller does not hold the lock.
func (r *Runtime) Wait() { r.goroutines.Wait() }

// Child returns a thread for the program to start.
func (t *Thread) Child() *Thread {
	if t.Runtime.lifetime == nil {
		return t.Runtime.NewThread(t.Context)
	}
	return t.Runtime.NewThread(t.Runtime.lifetime)
}
