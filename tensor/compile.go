package tensor

import (
	"cmp"
	"errors"
	"sync"

	"github.com/magneto/magneto/internal/bridge"
	"github.com/magneto/magneto/internal/deferred"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// Function is a Go function that [Compile] takes. The last form serves any number of arguments and results.
type Function interface {
	func(*Tensor) *Tensor |
		func(*Tensor, *Tensor) *Tensor |
		func(*Tensor, *Tensor, *Tensor) *Tensor |
		func([]*Tensor) []*Tensor
}

// Compile returns a function with the results of f, whose operators are fused into a few kernels of machine code, as
// are those of its gradient. Many goroutines may call it at once.
//
// f still runs on every call, so its branches, loops and variables work as ever. But operators on its arguments, and on
// what comes of those, are only recorded, and run together when it returns. Each new sequence of operators and shapes
// is compiled once. A float that changes between calls, such as a temperature, costs one more compilation.
//
// Any other tensor that f uses is taken for a weight, and may be kept rearranged until it is written to.
//
// Three things follow from the delay:
//   - Reading elements or gradients inside f, or calling an operator such as [Tensor.Nonzero] whose shape depends on
//     them, first runs what has been recorded without fusing it. So call [Tensor.Backward] on the result, outside f.
//   - A tensor that f computes but does not return holds an error afterwards.
//   - f must not overwrite memory that a recorded operator reads.
func Compile[F Function](f F) F {
	var cache deferred.Cache
	var compiled any
	switch f := any(f).(type) {
	case func(*Tensor) *Tensor:
		each := func(x []*Tensor) []*Tensor { return []*Tensor{f(x[0])} }
		compiled = func(a *Tensor) *Tensor { return record(&cache, each, a)[0] }
	case func(*Tensor, *Tensor) *Tensor:
		each := func(x []*Tensor) []*Tensor { return []*Tensor{f(x[0], x[1])} }
		compiled = func(a, b *Tensor) *Tensor { return record(&cache, each, a, b)[0] }
	case func(*Tensor, *Tensor, *Tensor) *Tensor:
		each := func(x []*Tensor) []*Tensor { return []*Tensor{f(x[0], x[1], x[2])} }
		compiled = func(a, b, c *Tensor) *Tensor { return record(&cache, each, a, b, c)[0] }
	case func([]*Tensor) []*Tensor:
		compiled = func(x []*Tensor) []*Tensor { return record(&cache, f, x...) }
	}
	if f == nil {
		return nil
	}
	return compiled.(F)
}

var errNotReturned = errors.New("tensor: the tensor was made in a compiled function that did not return it")

// recording is one call of a compiled function, which may hand its tensors to other goroutines.
type recording struct {
	mutex sync.Mutex
	// notes is nil once the call has ended.
	notes *deferred.Recording
	// scope is that of the first operand that had one.
	scope *bridge.Scope
}

func record(cache *deferred.Cache, f func([]*Tensor) []*Tensor, args ...*Tensor) []*Tensor {
	for _, arg := range args {
		if arg != nil && arg.recording.isOpen() {
			return f(args) // as a part of the compiled function that called it
		}
	}

	r := &recording{notes: cache.Begin()}
	defer r.close()

	marked := make([]*Tensor, len(args))
	for i, arg := range args {
		marked[i] = arg
		if value, err := arg.resolve(); err == nil {
			r.notes.MarkTransient(value)
			marked[i] = &Tensor{value: value, scope: arg.scope, recording: r}
		}
	}
	return r.finish(f(marked))
}

// finish computes the results that belong to the recording, and gives them apart from it.
func (r *recording) finish(results []*Tensor) []*Tensor {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	var wanted []*ops.Tensor
	for _, result := range results {
		if result != nil && result.recording == r {
			wanted = append(wanted, result.value)
		}
	}
	r.notes.Finish(engineOf(r.scope), wanted)
	r.notes = nil

	released := make([]*Tensor, len(results))
	for i, result := range results {
		if released[i] = result; result != nil && result.recording == r {
			value, err := deferred.Resolve(result.value)
			released[i] = &Tensor{value: value, scope: result.scope, err: err}
		}
	}
	return released
}

func (r *recording) close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	r.notes = nil
}

func (r *recording) isOpen() bool {
	if r == nil {
		return false
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()

	return r.notes != nil
}

// resolve gives what a tensor of the recording holds by now.
func (r *recording) resolve(t *ops.Tensor) (*ops.Tensor, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	value, err := deferred.Resolve(t)
	if err == nil && r.notes == nil && deferred.IsPromised(value) {
		return nil, errNotReturned
	}
	return value, err
}

// settle runs what has been recorded.
func (r *recording) settle() {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	if r.notes != nil {
		r.notes.Settle(engineOf(r.scope))
	}
}

// call records an operator.
func (r *recording) call(scope *bridge.Scope, name string, op *ops.Op, args []any) []*ops.Tensor {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	if r.notes == nil {
		diag.Raise(diag.Runtime, "the compiled function that an operand belongs to has returned")
	}
	r.scope = cmp.Or(r.scope, scope)
	return r.notes.Call(engineOf(r.scope), "tensor: "+name, op, args)
}

func (r *recording) markTransient(t *ops.Tensor) {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	if r.notes != nil {
		r.notes.MarkTransient(t)
	}
}
