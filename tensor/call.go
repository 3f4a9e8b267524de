package tensor

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/bridge"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
)

// sharedEngine serves the tensors that belong to no runtime.
var sharedEngine = sync.OnceValue(func() *dispatch.Engine { return dispatch.NewEngine(0) })

func engineOf(scope *bridge.Scope) *dispatch.Engine {
	if scope == nil {
		return sharedEngine()
	}
	return scope.Engine
}

// invocation is one call of the API. Its methods fail by throwing.
type invocation struct {
	scope     *bridge.Scope
	recording *recording
	// inherited is the error of an operand, which is passed on as it is.
	inherited error
}

// attempt runs work, and puts the name of the call in front of an error that arose in it.
func attempt(name string, work func(*invocation)) error {
	var in invocation
	err := diag.Try(func() { work(&in) })
	if err == nil || in.inherited != nil {
		return err
	}
	return fmt.Errorf("tensor: %s: %w", name, err)
}

// operand gives what a tensor holds, and notes where the call is to run.
func (in *invocation) operand(t *Tensor) *ops.Tensor {
	if t == nil {
		diag.Raise(diag.Value, "a tensor is nil")
	}
	value, err := t.resolve()
	if in.inherited = err; err != nil {
		diag.Throw(err)
	}

	in.scope = cmp.Or(in.scope, t.scope)
	if t.recording != in.recording && t.recording.isOpen() {
		if in.recording != nil {
			diag.Raise(diag.Runtime, "the operands belong to two calls of compiled functions: "+
				"pass the outer one's tensors to the inner one as arguments")
		}
		in.recording = t.recording
	}
	return value
}

// computed is operand for a caller that reads elements or gradients.
func (in *invocation) computed(t *Tensor) *ops.Tensor {
	if t != nil && t.recording != nil {
		t.recording.settle()
	}
	return in.operand(t)
}

func (in *invocation) context() *dispatch.Context { return engineOf(in.scope).NewContext() }

func (in *invocation) wrap(value *ops.Tensor) *Tensor {
	return &Tensor{value: value, scope: in.scope, recording: in.recording}
}

// apply runs or records an operator.
func (in *invocation) apply(name string, op *ops.Op, args []any) []*ops.Tensor {
	if in.recording != nil {
		return in.recording.call(in.scope, name, op, args)
	}
	return slices.Collect(ops.Tensors(in.context().Call(op, args)))
}

// produce is attempt for work that gives a tensor.
func produce(name string, work func(*invocation) *ops.Tensor) (result *Tensor) {
	if err := attempt(name, func(in *invocation) { result = in.wrap(work(in)) }); err != nil {
		return &Tensor{err: err}
	}
	return result
}

// callForList calls an operator, and gives all the tensors that it returns. Arguments may stop early.
func callForList(name string, op *ops.Op, given ...any) (results []*Tensor, err error) {
	err = attempt(name, func(in *invocation) {
		args := slices.Clone(op.Defaults)
		for i, value := range given {
			if value != byDefault {
				args[i] = in.argument(op.Params[i].Type, value)
			}
		}
		for _, result := range in.apply(name, op, args) {
			results = append(results, in.wrap(result))
		}
	})
	return results, err
}

func call(name string, op *ops.Op, given ...any) *Tensor {
	results, err := callForList(name, op, given...)
	if err != nil {
		return &Tensor{err: err}
	}
	return results[0]
}

func callForPair(name string, op *ops.Op, given ...any) (first, second *Tensor) {
	results, err := callForList(name, op, given...)
	if err != nil {
		return &Tensor{err: err}, &Tensor{err: err}
	}
	return results[0], results[1]
}
