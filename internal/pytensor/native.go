package pytensor

import (
	"errors"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// Body is a native that fails as operators do, by throwing.
type Body func(t *object.Thread, args object.Args) object.Value

// Run calls a body and returns what it throws.
//
// This is the one place where a need for data becomes a graph break. The body is later called again, unrecorded.
func Run(t *object.Thread, name string, body Body, args object.Args) (object.Value, error) {
	t.Share() // an operator may take as long as thousands of instructions
	result, err := attempt(t, body, args)
	if err == nil || t.Recorder == nil {
		return result, err
	}
	if errors.Is(err, ops.ErrNeedsData) {
		return nil, diag.Try(func() { needData(t, name) })
	}
	if recorder, ok := t.Recorder.(DataRecorder); ok {
		recorder.Refused(err)
	}
	return result, err
}

// DataRecorder is a recorder that tells a need for a tensor's data from other graph breaks.
type DataRecorder interface {
	// NeedData is like Break, for the native of this name.
	NeedData(name string)
	// Refused tells that a native has failed.
	Refused(err error)
}

func needData(t *object.Thread, name string) {
	if recorder, ok := t.Recorder.(DataRecorder); ok {
		recorder.NeedData(name)
	}
	t.BreakFor(diag.TensorValue, name+" needs the data in a tensor")
}

func attempt(t *object.Thread, body Body, args object.Args) (result object.Value, err error) {
	defer diag.Catch(&err)
	return body(t, args), nil
}

// Must gives a result, or throws the error that came with it.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}

// Check throws an error, if there is one.
func Check(err error) {
	if err != nil {
		diag.Throw(err)
	}
}

// OutOfMemoryError is torch.OutOfMemoryError.
var OutOfMemoryError = object.NewType("torch.OutOfMemoryError", object.RuntimeError)

// LinAlgError is torch.linalg.LinAlgError.
var LinAlgError = object.NewType("torch.linalg.LinAlgError", object.RuntimeError)

// The errors of torch.distributed.
var (
	DistError        = object.NewType("torch.distributed.DistError", object.RuntimeError)
	DistBackendError = object.NewType("torch.distributed.DistBackendError", DistError)
)

var exceptionClasses = map[diag.Kind]*object.Type{
	diag.Runtime:        object.RuntimeError,
	diag.Index:          object.IndexError,
	diag.Value:          object.ValueError,
	diag.Type:           object.TypeError,
	diag.Overflow:       object.OverflowError,
	diag.Assertion:      object.AssertionError,
	diag.NotImplemented: object.NotImplementedError,
	diag.OutOfMemory:    OutOfMemoryError,
	diag.LinAlg:         LinAlgError,
	diag.Distributed:    DistBackendError,
	diag.Internal:       object.SystemError,
}

// Translate gives the exception for an error of the tensor layers, and nil for any other.
func Translate(_ *object.Thread, err error) *object.Exception {
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok {
		return nil
	}
	class, ok := exceptionClasses[failure.Kind]
	if !ok {
		class = object.RuntimeError
	}
	return class.Newf("%v", err)
}
