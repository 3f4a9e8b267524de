package magneto

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/guest"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

var (
	// ErrClosed is the error of a runtime's calls after [Runtime.Close], and is wrapped by those that Close stopped.
	ErrClosed = guest.ErrClosed
	// ErrOutOfMemory is wrapped by the error of a call that needs more than [WithMemoryLimit] or the machine allows.
	ErrOutOfMemory = errors.New("magneto: out of memory")
)

// Exception is a Python exception that nothing caught. It wraps the Go errors behind it, so [errors.Is] finds
// [context.Canceled], [io/fs.ErrNotExist], or what a Go function returned.
type Exception struct {
	// Type is the name of its class, with the module unless it is built in: "ValueError", "model.BadInput".
	Type string
	// Bases are the names of the classes that Type inherits from, nearest first.
	Bases []string
	// Message is its str().
	Message string
	// Stack has the frames that it passed through.
	Stack []Frame
	// Traceback is what Python would print, with the exceptions that led to this one.
	Traceback string

	rt     *Runtime
	raised *object.Exception
	causes []error
}

// Error returns the type and the message.
func (e *Exception) Error() string {
	if e == nil {
		return "<nil>"
	}
	if e.Message == "" {
		return e.Type
	}
	return e.Type + ": " + e.Message
}

// Unwrap returns the Go errors behind the exception.
func (e *Exception) Unwrap() []error {
	if e == nil {
		return nil
	}
	return e.causes
}

// CompileError is an exception of the compiler's own: a graph break under fullgraph, a recompile that the settings
// forbid, or a failure to compile. What a model raises is never one, even in compiled code.
type CompileError struct {
	*Exception
}

// Unwrap returns the exception.
func (e *CompileError) Unwrap() error { return e.Exception }

// WeightsError lists the keys by which a file differs from a module's state_dict. Its message gives the shapes.
type WeightsError struct {
	// Missing are in the module only, Unexpected in the file only, and Misshapen in both with different sizes.
	Missing, Unexpected, Misshapen []string

	message string
}

// Error returns the path and the keys.
func (e *WeightsError) Error() string { return e.message }

const compilerErrors = "torch._dynamo.exc."

// exportError describes an error of Python's in Go values.
func (rt *Runtime) exportError(t *object.Thread, err error, call context.Context) error {
	raised := object.AsException(t, err)
	e := &Exception{Type: raised.Type().FullName(t), Traceback: vm.FormatException(t, raised), rt: rt, raised: raised}
	for _, base := range raised.Type().MRO()[1:] {
		if base != object.ObjectType {
			e.Bases = append(e.Bases, base.FullName(t))
		}
	}
	for _, at := range vm.Trace(t, raised) {
		e.Stack = append(e.Stack, Frame{File: at.File, Line: at.Line, Function: at.Function, Source: at.Source})
	}
	e.Message, _ = object.ToStr(t, raised) // the traceback says if that fails
	e.causes = causesOf(raised)

	if call.Err() != nil {
		e.causes = append(e.causes, call.Err(), context.Cause(call))
		if e.Message == "" {
			e.Message = context.Cause(call).Error()
		}
	}
	isCompilers := func(name string) bool { return strings.HasPrefix(name, compilerErrors) }
	if isCompilers(e.Type) || slices.ContainsFunc(e.Bases, isCompilers) {
		return &CompileError{e}
	}
	return e
}

// causesOf follows "raise ... from".
func causesOf(raised *object.Exception) (causes []error) {
	if object.HasType(raised, object.MemoryError) || object.HasType(raised, pytensor.OutOfMemoryError) {
		causes = append(causes, ErrOutOfMemory)
	}
	for seen := map[*object.Exception]bool{}; raised != nil && !seen[raised]; raised = raised.Cause {
		if seen[raised] = true; raised.Origin != nil {
			causes = append(causes, raised.Origin)
		}
	}
	return causes
}

// importError is the inverse of exportError, for what a Go function returns.
func (rt *Runtime) importError(t *object.Thread, err error) error {
	if e, ok := err.(*Exception); ok && e != nil && e.rt == rt { //nolint:errorlint // a wrapped one has more to say
		return e.raised
	}
	if t.Context.Err() != nil {
		return t.Poll()
	}
	raised := object.RuntimeError.Newf("%v", err)
	raised.Origin = err
	return raised
}

func isOutOfMemory(err error) bool {
	failure, ok := errors.AsType[*diag.Error](err)
	return ok && failure.Kind == diag.OutOfMemory && !errors.Is(err, ErrOutOfMemory)
}

// catchPanic, when deferred, turns a panic in the caller's own code into an error.
func catchPanic(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
	}
}
