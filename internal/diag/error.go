// Package diag holds the kinds of error that the tensor layers report.
package diag

import (
	"fmt"
	"runtime/debug"
)

// Kind says which Python exception class stands for an error.
type Kind uint8

// The kinds of error. Internal marks a fault in Magneto itself.
const (
	Runtime Kind = iota
	Index
	Value
	Type
	Overflow
	Assertion
	NotImplemented
	OutOfMemory
	// LinAlg is a matrix that cannot be factorised as asked.
	LinAlg
	// Distributed is an exchange with other ranks that failed.
	Distributed
	Internal
)

var kindNames = [...]string{
	Runtime:        "RuntimeError",
	Index:          "IndexError",
	Value:          "ValueError",
	Type:           "TypeError",
	Overflow:       "OverflowError",
	Assertion:      "AssertionError",
	NotImplemented: "NotImplementedError",
	OutOfMemory:    "OutOfMemoryError",
	LinAlg:         "LinAlgError",
	Distributed:    "DistBackendError",
	Internal:       "SystemError",
}

// String gives the name of the Python exception class.
func (k Kind) String() string { return kindNames[k] }

// Error is a failure with a cause that a user can read.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error.
func Errorf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// thrown keeps deliberate unwinding apart from Go's own panics.
type thrown struct{ err error }

// Throw unwinds to the nearest Catch. Operators fail this way so that their formulas stay expressions.
func Throw(err error) {
	panic(thrown{err})
}

// Raise throws a new Error.
func Raise(kind Kind, format string, args ...any) {
	Throw(Errorf(kind, format, args...))
}

// Catch, when deferred, stores what was thrown in *err. Any other panic becomes an Internal error.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case thrown:
		*err = cause.err
	default:
		*err = Errorf(Internal, "internal error in Magneto: %v\n%s", cause, debug.Stack())
	}
}

// Try runs f and gives what it threw.
func Try(f func()) (err error) {
	defer Catch(&err)
	f()
	return nil
}
