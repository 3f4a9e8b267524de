// Package autograd holds the tape: what each tensor was computed from, and the engine that walks it backward.
// It also has forward mode. All of it calls operators through a Builder, so it can be recorded like any other code.
package autograd

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// history is what autograd knows of a tensor.
type history struct {
	// edge leads to the node that made the tensor or, for a leaf that requires grad, to its accumulator.
	edge Edge
	// frozen is the accumulator that a leaf had when it last required grad. Hooks and earlier graphs still rely on it.
	frozen *Node
	// baseEdge is the edge of a view's base when edge was set. If that has moved on, the base was written to.
	baseEdge Edge
	grad     *ops.Tensor
	retains  bool
	// tangents has an item for each level of forward mode.
	tangents []tangent
	// loose is set for an alias that is not a plain window on the tensor that it was made from.
	loose *looseAlias
}

// isSurely compares all the fields, but takes any with tangents to differ.
func (h *history) isSurely(other *history) bool {
	return h.edge == other.edge && h.frozen == other.frozen && h.baseEdge == other.baseEdge && h.grad == other.grad &&
		h.retains == other.retains && h.loose == other.loose && len(h.tangents)+len(other.tangents) == 0
}

var noHistory history

// peek gives a tensor's history for reading.
func peek(t *ops.Tensor) *history {
	if t.History == nil {
		return &noHistory
	}
	return t.History.(*history)
}

func historyOf(t *ops.Tensor) *history {
	if t.History == nil {
		t.History = &history{}
	}
	return t.History.(*history)
}

// baseOf gives the tensor that t is a view of, or nil.
func baseOf(t *ops.Tensor) *ops.Tensor {
	if t.Base == nil || t.Base.Storage != t.Storage {
		return nil
	}
	return t.Base
}

// RequiresGrad reports whether gradients flow to a tensor.
func RequiresGrad(t *ops.Tensor) bool {
	return peek(t).edge.Node != nil || baseOf(t) != nil && peek(t.Base).edge.Node != nil
}

// EdgeOf gives the edge along which a tensor's gradient leaves. Its Node is nil if it requires none.
func EdgeOf(t *ops.Tensor) Edge {
	if base := baseOf(t); base != nil && peek(base).edge != peek(t).baseEdge {
		refreshView(t, base)
	}
	return peek(t).edge
}

// GradFn gives the node that made a tensor, or nil for a leaf.
func GradFn(t *ops.Tensor) *Node {
	if node := EdgeOf(t).Node; node != nil && node.Leaf() == nil {
		return node
	}
	return nil
}

// SetEdge makes a tensor an output of a node.
func SetEdge(t *ops.Tensor, edge Edge) {
	h := historyOf(t)
	if h.retains {
		h.edge.setRetainer(nil)
		edge.setRetainer(t)
	}
	h.edge = edge
	if base := baseOf(t); base != nil {
		h.baseEdge = peek(base).edge
	}
}

// SetRequiresGrad turns gradients on or off for a leaf.
func SetRequiresGrad(t *ops.Tensor, on bool) error {
	switch {
	case on == RequiresGrad(t):
	case on && !isDifferentiable(t):
		return diag.Errorf(diag.Runtime, "Only Tensors of floating point and complex dtype can require gradients")
	case on && peek(t).frozen != nil && peek(t).frozen.Leaf() == t:
		SetEdge(t, Edge{Node: peek(t).frozen})
	case on:
		SetEdge(t, Edge{Node: NewNode("AccumulateGrad", accumulator{t}, nil, []graph.Layout{t.Layout})})
	case GradFn(t) != nil:
		return diag.Errorf(diag.Runtime, "you can only change requires_grad flags of leaf variables. If you want to use "+
			"a computed variable in a subgraph that doesn't require differentiation use var_no_grad = var.detach().")
	default:
		t.Base, historyOf(t).frozen = nil, peek(t).edge.Node
		SetEdge(t, Edge{})
	}
	return nil
}

func isDifferentiable(t *ops.Tensor) bool { return t.DType.IsFloat() || t.DType.IsComplex() }

// Grad gives the gradient that has been accumulated for a tensor, or nil.
func Grad(t *ops.Tensor) *ops.Tensor { return peek(t).grad }

// SetGrad replaces a tensor's gradient, or clears it with nil.
func SetGrad(t, grad *ops.Tensor) error {
	switch {
	case grad == nil:
	case grad == t:
		return diag.Errorf(diag.Runtime, "can't assign Variable as its own grad")
	case grad.DType != t.DType:
		return diag.Errorf(diag.Runtime, "attempting to assign a gradient with dtype '%v' to a tensor with dtype '%v'",
			grad.DType, t.DType)
	case !graph.Equal(grad.Sizes, t.Sizes):
		return diag.Errorf(diag.Runtime, "attempting to assign a gradient of size '%s' to a tensor of size '%s'",
			ops.FormatSizes(grad.Sizes), ops.FormatSizes(t.Sizes))
	}
	historyOf(t).grad = grad
	return nil
}

// RetainGrad makes a tensor that is not a leaf keep its gradient too.
func RetainGrad(t *ops.Tensor) error {
	if !RequiresGrad(t) {
		return diag.Errorf(diag.Runtime, "can't retain_grad on Tensor that has requires_grad=False")
	}
	if GradFn(t) != nil {
		historyOf(t).retains = true
		EdgeOf(t).setRetainer(t)
	}
	return nil
}

// RetainsGrad reports whether RetainGrad has taken effect.
func RetainsGrad(t *ops.Tensor) bool { return peek(t).retains }

// DetachInPlace makes a tensor a leaf with no past.
func DetachInPlace(t *ops.Tensor) error {
	if baseOf(t) != nil {
		return diag.Errorf(diag.Runtime, "Can't detach views in-place. Use detach() instead.")
	}
	t.History = &history{grad: Grad(t)}
	return nil
}

// Data gives an alias of a tensor that autograd knows nothing of, not even its writes.
func Data(t *ops.Tensor) *ops.Tensor {
	return &ops.Tensor{Layout: t.Layout, Storage: t.Storage, Unwatched: true}
}

// detached gives an alias with no history.
func detached(t *ops.Tensor) *ops.Tensor {
	return &ops.Tensor{Layout: t.Layout, Storage: t.Storage, Number: t.Number, Unwatched: t.Unwatched}
}
