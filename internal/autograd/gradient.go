package autograd

import (
	"errors"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// conform sums a node's gradient for one input over the dimensions that were broadcast, and casts it.
func conform(grad ops.Value, node *Node, input int) ops.Value {
	want := node.Next[input].layout()
	if !graph.Equal(grad.Sizes(), want.Sizes) {
		added := grad.Rank() - want.Rank()
		fits := added >= 0 && slices.EqualFunc(want.Sizes, grad.Sizes()[added:], func(size, expanded graph.Int) bool {
			return size.Is(1) || size.Eq(expanded)
		})
		if !fits {
			diag.Raise(diag.Runtime, "Function %s returned an invalid gradient at index %d - got %s but expected shape "+
				"compatible with %s", node.Name, input, grad.Shape(), ops.FormatSizes(want.Sizes))
		}
		grad = grad.SumToSize(want.Sizes)
	}
	return grad.Cast(want.DType)
}

// Materialize puts zeros in place of the gradients that a node did not receive.
func (p *Pass) Materialize(node *Node, grads []ops.Value) []ops.Value {
	for i, grad := range grads {
		if layout := node.Outputs[i]; !grad.Defined() && layout.DType.Size() > 0 {
			grads[i] = ops.Zeros(p.Runner, layout.Sizes, layout.DType)
		}
	}
	return grads
}

// accumulate adds to a tensor's grad, which has the tensor's strides and shares memory with nothing else.
func (p *Pass) accumulate(t *ops.Tensor, grad ops.Value) {
	h := historyOf(t)
	switch earlier := ops.Bind(p.Runner, h.grad); {
	case !grad.Defined():
	case h.grad == nil && !p.CreateGraph && p.canGive(grad.Tensor(), t):
		disclaim(grad)
		h.grad = detached(grad.Tensor())
	case h.grad == nil:
		like := ops.PreserveFormat.Like(t.Layout, t.DType)
		h.grad = ops.EmptyStrided(p.Runner, like.Sizes, like.Strides, like.DType).CopyInPlace(grad).Tensor()
	case p.CreateGraph || RequiresGrad(h.grad):
		h.grad = earlier.Add(grad).Tensor()
	default:
		earlier.AddInPlace(grad)
	}
}

// claim marks storage that the pass made, and that no user has seen.
func (p *Pass) claim(storage *dense.Storage) { storage.Claim = p.id }

func disclaim(grad ops.Value) { grad.Tensor().Storage.Claim = 0 }

// canGive reports whether a gradient can become a tensor's grad with no copy.
func (p *Pass) canGive(grad, t *ops.Tensor) bool {
	return grad.Storage.Claim == p.id && graph.Equal(grad.Strides, t.Strides) && grad.IsDense() &&
		grad.Numel().Is(grad.Storage.Len()/grad.DType.Size())
}

// guardAnomalies runs a node's backward function. In anomaly mode it refuses NaN, and names the forward call.
func (p *Pass) guardAnomalies(node *Node, backward func() []ops.Value) (grads []ops.Value) {
	if p.Runner.GradModes().Anomaly == nil {
		return backward()
	}
	err := diag.Try(func() {
		grads = backward()
		for i, grad := range grads {
			if !grad.Defined() {
				continue
			}
			if found := grad.Isnan().Any().Data(); found.Int(found.Offset) != 0 {
				diag.Raise(diag.Runtime, "Function '%s' returned nan values in its %dth output.", node.Name, i)
			}
		}
	})
	if failure := new(diag.Error); errors.As(err, &failure) && node.Origin != "" {
		diag.Raise(failure.Kind, "%s\nTraceback of the forward call that caused the error:\n%s", failure.Message, node.Origin)
	} else if err != nil {
		diag.Throw(err)
	}
	return grads
}
