// Package stdlib is the part of Python's standard library that Magneto provides: native modules, and
// under lib the modules written in Python. A runtime builds each one when it is first imported.
package stdlib

import (
	"embed"
	"io/fs"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/pickling"
)

// Short names for what nearly every signature here mentions.
type (
	value   = object.Value
	thread  = object.Thread
	members = object.Members
)

//go:embed all:lib
var library embed.FS

// Sources returns the modules that are written in Python.
func Sources() fs.FS {
	sources, _ := fs.Sub(library, "lib") // fails only for a malformed name
	return sources
}

// Modules returns the native modules.
func Modules() []*object.ModuleDef {
	return []*object.ModuleDef{
		pickling.Module,
		archiveModule,
		astModule,
		bisectModule,
		errnoModule,
		gcModule,
		hashlibModule,
		heapqModule,
		ioModule,
		itertoolsModule,
		jsonModule,
		mathModule,
		operatorModule,
		platformModule,
		posixModule,
		processModule,
		randomModule,
		reModule,
		structModule,
		sysModule,
		threadModule,
		timeModule,
		tracebackModule,
		transcodingModule,
		unicodedataModule,
		weakrefModule,
		zlibModule,
	}
}

// returns makes a function that ignores its arguments and always has the same result.
func returns(result value) *object.Builtin {
	return object.Func(func(*thread, object.Args) (value, error) { return result, nil })
}

func intValue(n int) object.Int { return object.Int(n) }

// callExpecting calls a method whose result must be a T.
func callExpecting[T value](t *thread, v value, method string, args ...value) (result T, err error) {
	returned, err := object.CallMethod(t, v, method, args...)
	if err != nil {
		return result, err
	}
	result, ok := object.As[T](returned)
	if !ok {
		err = object.TypeError.Errorf("%s() returned an unexpected '%s'", method, object.TypeName(returned))
	}
	return result, err
}

// readOptions unpacks attributes of v as if they were the positional arguments of a signature.
func readOptions(t *thread, v value, names []string, targets ...any) error {
	for i, name := range names {
		option, err := object.GetAttr(t, v, name)
		if err != nil {
			return err
		}
		signature := object.TypeName(v) + "(" + name + "??)"
		if err := (object.Args{Values: []value{option}}).Unpack(t, signature, targets[i]); err != nil {
			return err
		}
	}
	return nil
}
