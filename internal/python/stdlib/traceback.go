package stdlib

import (
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// tracebackModule lets the traceback module print the very report that an uncaught exception gets.
var tracebackModule = &object.ModuleDef{Name: "_traceback", Members: object.Members{
	"describe": object.Method0(func(t *object.Thread, exception *object.Exception) (object.Value, error) {
		return object.NewStr(vm.FormatException(t, exception)), nil
	}),
}}
