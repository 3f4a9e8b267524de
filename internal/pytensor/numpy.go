package pytensor

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/python/object"
)

// Number is a number that is none of Python's, such as NumPy's int32.
type Number interface {
	object.Value
	// Plain gives the equal bool, int or float.
	Plain() object.Value
}

// NumPy is how a recording treats calls to NumPy. The zero value is also how they run outside one.
type NumPy struct {
	// Untraced makes each call a graph break.
	Untraced bool
	// These take the place of int64, float64 and complex128 where a call names no dtype.
	Int, Float, Complex dense.DType
}

// NumPyRecorder is a recorder that has settings for NumPy.
type NumPyRecorder interface{ NumPy() NumPy }

// NumPyOf gives the settings that are in force on a thread.
func NumPyOf(t *object.Thread) NumPy {
	if t.Recorder != nil {
		if recorder, ok := t.Recorder.(NumPyRecorder); ok {
			return recorder.NumPy()
		}
	}
	return NumPy{}
}
