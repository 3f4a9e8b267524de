// Package bridge lets the layers above package tensor see inside its tensors, with no internal type in its API.
//
// Package tensor sets the functions when it is initialised. In them, any is always a *tensor.Tensor.
package bridge

import (
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
)

// Scope is where the operators on a tensor run. A runtime has one, which never changes.
type Scope struct {
	Engine *dispatch.Engine
	// Enter, if set, runs what may call the runtime's Python code or touch its gradients, such as a backward pass.
	// It takes the runtime's lock, and gives work the context of a thread. work does not throw.
	Enter func(work func(*dispatch.Context)) error
}

var (
	// Wrap makes a public tensor. Operators read t, and never change it, outside any lock.
	Wrap func(scope *Scope, t *ops.Tensor) any
	// Fail makes a public tensor in which an error rides.
	Fail func(err error) any
	// Unwrap gives what a public tensor holds, or the error that rides in it. The scope is nil for a tensor that no
	// runtime has had a part in. Other goroutines may hold the same *ops.Tensor, so its Owner is not to be set lightly.
	Unwrap func(public any) (*ops.Tensor, *Scope, error)
)
