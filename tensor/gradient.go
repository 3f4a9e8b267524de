package tensor

import (
	"sync"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/deferred"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
)

// WithGrad returns a leaf: a tensor with the memory of t and no past, whose gradient [Tensor.Backward] accumulates.
// Everything computed from it remembers how, until [Tensor.Detach]. The elements must be floats or complex numbers.
func (t *Tensor) WithGrad() *Tensor {
	return produce("WithGrad", func(in *invocation) *ops.Tensor {
		value := in.computed(t)
		leaf := ops.Bind(in.context(), value).Detach().Tensor()
		if err := autograd.SetRequiresGrad(leaf, true); err != nil {
			diag.Throw(err)
		}
		return leaf
	})
}

// RequiresGrad reports whether t is a leaf or was computed from one.
func (t *Tensor) RequiresGrad() bool {
	value, err := t.resolve()
	return err == nil && deferred.RequiresGrad(value)
}

// Backward adds the gradient of t, which has one element, to the [Tensor.Grad] of each leaf that it was computed from.
// It frees what was remembered on the way, so it can pass through a computation only once.
//
// Calls from several goroutines take turns. [Gradients] runs side by side.
func (t *Tensor) Backward() error {
	return attempt("Backward", func(in *invocation) {
		root := in.computed(t)
		in.accumulating(func(c *dispatch.Context) {
			autograd.Backward(c, []*ops.Tensor{root}, seed(c, root), nil, autograd.Options{})
		})
	})
}

// Gradients returns the gradient of y, which has one element, with respect to each of xs. It is zeros for an x that y
// does not depend on. Like [Tensor.Backward] it passes through a computation only once, but it changes no
// [Tensor.Grad], so goroutines can differentiate with respect to the same leaves at once.
func Gradients(y *Tensor, xs ...*Tensor) ([]*Tensor, error) {
	var results []*Tensor
	err := attempt("Gradients", func(in *invocation) {
		root, inputs := in.computed(y), make([]*ops.Tensor, len(xs))
		for i, x := range xs {
			inputs[i] = in.computed(x)
		}
		if len(xs) == 0 {
			return
		}

		in.enter(func(c *dispatch.Context) {
			for i, grad := range autograd.Gradients(c, []*ops.Tensor{root}, seed(c, root), inputs, autograd.Options{}) {
				if grad == nil {
					grad = ops.Bind(c, inputs[i]).ZerosLike().Tensor()
				}
				results = append(results, in.wrap(grad))
			}
		})
	})
	return results, err
}

func seed(c *dispatch.Context, root *ops.Tensor) []*ops.Tensor {
	switch {
	case !autograd.RequiresGrad(root):
		diag.Raise(diag.Runtime, "the tensor was not computed from one that WithGrad made")
	case !root.Numel().Is(1) || root.DType.IsComplex():
		diag.Raise(diag.Runtime, "only a single real number has a gradient, not a %v tensor of shape %s",
			root.DType, ops.FormatSizes(root.Sizes))
	}
	return []*ops.Tensor{ops.Bind(c, root).OnesLike().Tensor()}
}

// Grad returns the sum of the gradients that [Tensor.Backward] has found for the leaf t, or nil if there is none.
// Later passes add to it in place, until [Tensor.ClearGrad].
func (t *Tensor) Grad() *Tensor {
	grad := produce("Grad", func(in *invocation) (grad *ops.Tensor) {
		leaf := in.computed(t)
		in.accumulating(func(*dispatch.Context) { grad = autograd.Grad(leaf) })
		return grad
	})
	if grad.value == nil && grad.err == nil {
		return nil
	}
	return grad
}

// ClearGrad forgets the gradient of t, if it has one.
func (t *Tensor) ClearGrad() {
	// A tensor that holds an error has no gradient to forget.
	_ = attempt("ClearGrad", func(in *invocation) {
		leaf := in.computed(t)
		in.accumulating(func(*dispatch.Context) {
			if autograd.Grad(leaf) != nil {
				_ = autograd.SetGrad(leaf, nil) // nil always fits
			}
		})
	})
}

// Assign overwrites the elements of t with value, which is broadcast and converted to fit. Views of t see the change.
//
// Gradients never flow through it, so it is the way to update a leaf. It refuses a tensor that was computed from a leaf,
// and a later [Tensor.Backward] fails if it needs the elements that were overwritten.
func (t *Tensor) Assign(value Operand) error {
	return attempt("Assign", func(in *invocation) {
		destination := in.computed(t)
		var source *ops.Tensor
		if tensor, ok := value.(*Tensor); ok {
			source = in.computed(tensor)
		} else {
			number := scalar(value, "a tensor or a number")
			ops.CheckFits(number, destination.DType)
			source = ops.FromNumber(number)
		}

		owner := destination
		if owner.Base != nil {
			owner = owner.Base
		}
		if autograd.GradFn(owner) != nil {
			diag.Raise(diag.Runtime, "the tensor was computed from a leaf, whose gradient would be wrong: Detach it first")
		}

		c := in.context()
		c.NoGrad = true
		ops.Bind(c, destination).CopyInPlace(ops.Bind(c, source))
	})
}

// accumulation guards the gradients of all leaves, since a pass finds the leaves that it reaches only on its way.
var accumulation sync.Mutex

// accumulating runs work that uses the gradients of leaves. Those of a runtime's tensors are under its own lock, which
// must not be waited for under ours, since a hook that runs under it may call back here.
func (in *invocation) accumulating(work func(*dispatch.Context)) {
	if in.scope == nil || in.scope.Enter == nil {
		accumulation.Lock()
		defer accumulation.Unlock()
	}
	in.enter(work)
}

// enter runs work that may meet the Python code of the scope's runtime.
func (in *invocation) enter(work func(*dispatch.Context)) {
	if in.scope == nil || in.scope.Enter == nil {
		work(in.context())
		return
	}

	var failure error
	if err := in.scope.Enter(func(c *dispatch.Context) { failure = diag.Try(func() { work(c) }) }); err != nil {
		diag.Throw(err)
	}
	if failure != nil {
		diag.Throw(failure)
	}
}
