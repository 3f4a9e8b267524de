package syntax

import "fmt"

// ErrorKind is the name of the Python exception class that an Error stands for.
type ErrorKind string

// The kinds of Error.
const (
	SyntaxError      ErrorKind = "SyntaxError"
	IndentationError ErrorKind = "IndentationError"
	TabError         ErrorKind = "TabError"
)

// Error is a mistake in source text, with the fields of Python's SyntaxError.
type Error struct {
	Kind     ErrorKind
	Msg      string
	Filename string
	Text     string // the line at fault, with its newline

	// Lines count from 1. Offsets count characters from 1, and EndOffset is exclusive.
	Line, Offset, EndLine, EndOffset int
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.Filename, e.Line, e.Offset, e.Kind, e.Msg)
}

func (e *Error) as(kind ErrorKind) *Error {
	e.Kind = kind
	return e
}

// Catch runs f, and returns the *Error that it panics with, if any.
// The lexer, the parser and the compiler leave their recursions this way.
func Catch(f func()) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if err, ok = r.(*Error); !ok {
				panic(r)
			}
		}
	}()
	f()
	return nil
}
