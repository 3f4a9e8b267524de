package tensor

import (
	"errors"
	"fmt"

	"github.com/magneto/magneto/internal/bridge"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/show"
)

// Tensor is an array of numbers of one [DType], with any number of dimensions, or the error that kept it from being
// computed.
type Tensor struct {
	value *ops.Tensor
	// scope is nil unless the tensor comes from a runtime.
	scope *bridge.Scope
	// recording is set inside a compiled function, where value may only stand for a result.
	recording *recording
	err       error
}

var (
	errNil  = errors.New("tensor: the tensor is nil")
	errZero = errors.New("tensor: the tensor is the zero value, and has no elements")
)

func init() {
	bridge.Wrap = func(scope *bridge.Scope, value *ops.Tensor) any { return &Tensor{value: value, scope: scope} }
	bridge.Fail = func(err error) any { return &Tensor{err: err} }
	bridge.Unwrap = func(public any) (*ops.Tensor, *bridge.Scope, error) {
		t := public.(*Tensor)
		value, err := t.computed()
		if err != nil {
			return nil, nil, err
		}
		return value, t.scope, nil
	}
}

// Err returns the error that rides in t, or nil.
func (t *Tensor) Err() error {
	_, err := t.resolve()
	return err
}

// resolve gives what t holds by now.
func (t *Tensor) resolve() (*ops.Tensor, error) {
	switch {
	case t == nil:
		return nil, errNil
	case t.recording != nil:
		return t.recording.resolve(t.value)
	case t.value == nil && t.err == nil:
		return nil, errZero
	}
	return t.value, t.err
}

// computed gives a tensor whose elements can be read.
func (t *Tensor) computed() (*ops.Tensor, error) {
	if t != nil && t.recording != nil {
		t.recording.settle()
	}
	return t.resolve()
}

// DType returns the type of the elements, or "" if t holds an error.
func (t *Tensor) DType() DType {
	if t.Err() != nil {
		return ""
	}
	return DType(t.value.DType.String())
}

// Shape returns the size of each dimension, or nil if t holds an error. The caller may keep and change it.
func (t *Tensor) Shape() []int {
	if t.Err() != nil {
		return nil
	}
	return graph.Values(t.value.Sizes)
}

// Size returns the size of one dimension, or 0 if t has no such dimension or holds an error.
func (t *Tensor) Size(dim int) int {
	shape := t.Shape()
	if dim < 0 {
		dim += len(shape)
	}
	if dim < 0 || dim >= len(shape) {
		return 0
	}
	return shape[dim]
}

// Len returns the number of elements, or 0 if t holds an error.
func (t *Tensor) Len() int {
	if t.Err() != nil {
		return 0
	}
	return t.value.Numel().Value()
}

// To converts the elements to another type. It returns t itself if they have that type already.
func (t *Tensor) To(dtype DType) *Tensor {
	if t.DType() == dtype && t.Err() == nil {
		return t
	}
	return call("To", ops.OpToCopy, t, dtype)
}

// String writes t as PyTorch prints it, which leaves out the middle of a tensor of over 1000 elements.
func (t *Tensor) String() string {
	value, err := t.computed()
	if err != nil {
		return fmt.Sprintf("tensor(error: %v)", err)
	}
	var notes []string
	if t.RequiresGrad() {
		notes = append(notes, "requires_grad=True")
	}
	return show.Defaults().Tensor("tensor", value.View(), dense.Float32, notes...)
}
