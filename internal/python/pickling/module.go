// Package pickling is the native half of Python's pickle module: it turns values into opcodes, and back.
// Whatever a subclass of Pickler or Unpickler may change is asked of that object.
package pickling

import (
	"github.com/magneto/magneto/internal/pickle"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	pickleError     = object.NewType("_pickle.PickleError", object.ExceptionType)
	picklingError   = object.NewType("_pickle.PicklingError", pickleError)
	unpicklingError = object.NewType("_pickle.UnpicklingError", pickleError)
)

// Module is _pickle.
var Module = &object.ModuleDef{Name: "_pickle", Members: object.Members{
	"PickleError":      pickleError,
	"PicklingError":    picklingError,
	"UnpicklingError":  unpicklingError,
	"HIGHEST_PROTOCOL": object.Int(pickle.HighestProtocol),
	"encode":           object.Func(encode),
	"decode":           object.Func(decode),
}}
