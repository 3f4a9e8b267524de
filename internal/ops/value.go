package ops

import (
	"errors"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Builder is what decompositions and formulas are written against. The dispatcher implements it by running or
// recording each call, with gradients, and the Tracer by lowering each call to a graph.
type Builder interface {
	Call(op *Op, args []any) []any
	Defaults() Defaults
	// Data gives a tensor's memory, or throws ErrNeedsData while a graph is being built.
	Data(t *Tensor) dense.View
}

// Defaults is the state of a runtime that operators read.
type Defaults struct {
	DType     dense.DType
	Generator *dense.Generator
	Allocator *dense.Allocator
}

// ErrNeedsData is thrown by an operator whose sizes or Python results depend on data that is not computed yet.
var ErrNeedsData = errors.New("the result depends on the data in a tensor")

// Value is a tensor together with the builder that its methods call. The zero Value is None.
type Value struct {
	builder Builder
	tensor  *Tensor
}

// Bind makes a Value. A nil tensor gives None.
func Bind(b Builder, t *Tensor) Value {
	if t == nil {
		return Value{}
	}
	return Value{b, t}
}

// Number makes a Value of a Go number, a graph.Int or a graph.Scalar.
func Number(b Builder, number any) Value { return Value{b, FromNumber(toScalar(number))} }

// Defined is false for None.
func (v Value) Defined() bool { return v.tensor != nil }

// Builder gives the builder that the value's methods call.
func (v Value) Builder() Builder { return v.builder }

// Tensor gives the tensor, or nil for None.
func (v Value) Tensor() *Tensor { return v.tensor }

// Layout gives the dtype, sizes, strides and offset.
func (v Value) Layout() graph.Layout { return v.tensor.Layout }

// DType gives the element type.
func (v Value) DType() dense.DType { return v.tensor.DType }

// Rank gives the number of dimensions.
func (v Value) Rank() int { return v.tensor.Rank() }

// Sizes gives the shape, which must not be changed.
func (v Value) Sizes() []graph.Int { return v.tensor.Sizes }

// Size gives one size. A negative dim counts from the end, and a tensor of rank 0 has one dimension of size 1.
func (v Value) Size(dim int) graph.Int {
	dim = WrapDim(dim, v.Rank())
	if v.Rank() == 0 {
		return graph.N(1)
	}
	return v.tensor.Sizes[dim]
}

// Numel gives the number of elements.
func (v Value) Numel() graph.Int { return v.tensor.Numel() }

// Shape writes the sizes for a message: [2, 3].
func (v Value) Shape() string { return FormatSizes(v.Sizes()) }

// AsNumber gives the Python number that the value stands for, if it does.
func (v Value) AsNumber() (graph.Scalar, bool) {
	if v.tensor.Number == nil {
		return graph.Scalar{}, false
	}
	return *v.tensor.Number, true
}

// Data gives the value's memory, for reading. See Builder.
func (v Value) Data() dense.View { return v.builder.Data(v.tensor) }

// WithLayout gives another view of the same storage. Autograd does not see it, so it is for views and lowerings.
func (v Value) WithLayout(layout graph.Layout) Value {
	return Value{v.builder, &Tensor{Layout: layout, Storage: v.tensor.Storage, Number: v.tensor.Number}}
}

// Cast gives the value in another dtype, or itself if it has that dtype. A number becomes a tensor.
func (v Value) Cast(dtype dense.DType) Value {
	if v.DType() == dtype && v.tensor.Number == nil {
		return v
	}
	return v.ToCopy(dtype)
}

// Option is an optional number, bool or string. Other types have a zero value that stands for None.
type Option[T any] struct {
	Value T
	Given bool
}

// Or gives the value, or fallback for None.
func (o Option[T]) Or(fallback T) T {
	if o.Given {
		return o.Value
	}
	return fallback
}

func (o Option[T]) argument() any {
	if o.Given {
		return o.Value
	}
	return nil
}
