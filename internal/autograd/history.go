// Package autograd holds the tape: what each tensor was computed from, and the engine that walks it backward.
package autograd

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// history is what autograd knows of a tensor.
type history struct {
	requiresGrad bool
}

// RequiresGrad reports whether gradients flow to a tensor.
func RequiresGrad(t *ops.Tensor) bool {
	h, _ := t.History.(*history)
	return h != nil && h.requiresGrad
}

// SetRequiresGrad turns gradients on or off for a leaf.
func SetRequiresGrad(t *ops.Tensor, on bool) error {
	if on && !t.DType.IsFloat() && !t.DType.IsComplex() {
		return diag.Errorf(diag.Runtime, "Only Tensors of floating point and complex dtype can require gradients")
	}
	t.History = &history{requiresGrad: on}
	return nil
}
