package ops

import (
	"iter"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Tensor is a layout over storage. It is the same in eager mode and while recording, when its storage
// may be pending and its layout symbolic.
type Tensor struct {
	graph.Layout
	Storage *dense.Storage
	// Number is set, and Storage is not, for a Python number that stands for a tensor.
	Number *graph.Scalar

	// Base is the tensor that this one is a differentiable view of. It is never a view itself.
	Base *Tensor
	// Unwatched hides writes from autograd's version check, as Python's .data does.
	Unwatched bool
	// History belongs to autograd. It is nil for a tensor that gradients have never concerned.
	History any
	// Owner is the object that stands for the tensor in Python, if there is one yet.
	Owner any
}

// FromView makes a tensor of existing memory.
func FromView(view dense.View) *Tensor {
	return &Tensor{Layout: graph.LayoutOf(view), Storage: view.Storage}
}

// FromNumber lets a number stand for a tensor. It takes no part in promotion except by its category.
func FromNumber(number graph.Scalar) *Tensor {
	return &Tensor{Layout: graph.Layout{DType: number.DType()}, Number: &number}
}

// View gives the tensor's memory. Its storage must not be pending.
func (t *Tensor) View() dense.View { return t.On(t.Storage) }

// Tensors yields the tensors in a list of arguments or results, in order.
func Tensors(values []any) iter.Seq[*Tensor] {
	return func(yield func(*Tensor) bool) {
		for _, value := range values {
			switch value := value.(type) {
			case *Tensor:
				if !yield(value) {
					return
				}
			case []*Tensor:
				for _, tensor := range value {
					if tensor != nil && !yield(tensor) {
						return
					}
				}
			}
		}
	}
}

// MapTensors copies a list of arguments or results, replacing each tensor.
func MapTensors(values []any, replace func(*Tensor) *Tensor) []any {
	mapped := make([]any, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case *Tensor:
			mapped[i] = replace(value)
		case []*Tensor:
			list := make([]*Tensor, len(value))
			for j, tensor := range value {
				if tensor != nil {
					list[j] = replace(tensor)
				}
			}
			mapped[i] = list
		default:
			mapped[i] = value
		}
	}
	return mapped
}
