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
