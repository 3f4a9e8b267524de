// Package numpy is the numpy module, over the same tensors and operators as torch, so that capture sees it too.
//
// Its functions are written in terms of each other, as methods of [array], and fail by throwing. A file lists its own
// in a call of define, with their Python signatures.
package numpy

import (
	"maps"
	"math"
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

type (
	thread = object.Thread
	value  = object.Value
)

const mainModule = "numpy"

// namespaces holds the members of each native module, by the name under which programs know it.
var namespaces = map[string]object.Members{
	mainModule: {}, "numpy.linalg": {}, "numpy.fft": {}, "numpy.random": {}, "numpy.lib.stride_tricks": {},
}

// definitions fill the namespaces and the types. A program that never uses NumPy does not pay for them.
var definitions []func()

func later(definition func()) { definitions = append(definitions, definition) }

var prepared sync.Once

func prepare() {
	prepared.Do(func() {
		for _, definition := range definitions {
			definition()
		}
		finishArrayType()
		finishScalarTypes()
	})
}

// Modules gives the native modules. The package numpy itself is Python, and imports its members from numpy._native.
func Modules() []*object.ModuleDef {
	var modules []*object.ModuleDef
	for name, members := range namespaces {
		if name == mainModule {
			name = "numpy._native"
		}
		modules = append(modules, &object.ModuleDef{Name: name, Init: func(t *thread, module *object.Module) error {
			prepare()
			if module.Define(t, members); name == "numpy.random" {
				return translate(diag.Try(func() { addGlobalStream(t, module) }))
			}
			return nil
		}})
	}
	return modules
}

func export(members object.Members) { maps.Copy(namespaces[mainModule], members) }

// NumPy's own exceptions.
var (
	linAlgError = object.NewType("numpy.linalg.LinAlgError", object.ValueError)
	axisError   = object.NewType("numpy.exceptions.AxisError", object.ValueError, object.IndexError)
	castError   = object.NewType("numpy._core._exceptions.UFuncTypeError", object.TypeError)
)

// exceptionClasses says what an operator's failure is to NumPy, which has no use for RuntimeError.
var exceptionClasses = map[diag.Kind]*object.Type{
	diag.Runtime: object.ValueError, diag.Value: object.ValueError, diag.Index: object.IndexError,
	diag.Type: object.TypeError, diag.Overflow: object.OverflowError, diag.NotImplemented: object.NotImplementedError,
	diag.OutOfMemory: object.MemoryError, diag.LinAlg: linAlgError, diag.Internal: object.SystemError,
}

// run is the way into this package from Python. It returns what the body throws.
func run(t *thread, name string, body func() value) (value, error) {
	if t.Recorder != nil && pytensor.NumPyOf(t).Untraced {
		t.Break("a call to numpy's " + name + " with trace_numpy off")
	}
	result, err := pytensor.Run(t, name, func(*thread, object.Args) value { return body() }, object.Args{})
	return result, translate(err)
}

func translate(err error) error {
	failure, ok := err.(*diag.Error) //nolint:errorlint // one that an exception wraps has been translated
	if !ok || exceptionClasses[failure.Kind] == nil {
		return err
	}
	return exceptionClasses[failure.Kind].Errorf("%s", strings.Replace(err.Error(), "for dimension", "for axis", 1))
}

func fail(class *object.Type, format string, args ...any) { diag.Throw(class.Errorf(format, args...)) }

// require raises ValueError unless the condition holds.
func require(condition bool, format string, args ...any) {
	if !condition {
		fail(object.ValueError, format, args...)
	}
}

func missing(what string) {
	fail(object.NotImplementedError, "%s is not implemented in Magneto's NumPy", what)
}

func must[T any](result T, err error) T { return pytensor.Must(result, err) }

func str(text string) value { return object.NewStr(text) }

// callPython calls a function of a module by their names.
func callPython(t *thread, module, name string, args ...value) value {
	return must(object.Call(t, must(t.ImportFrom(module, name)), args...))
}

// recording reports whether operators go into a graph, so that there is no data to read.
func recording(t *thread) bool { return t.Recorder != nil && pytensor.Context(t).Recording != nil }

// builder gives the thread's way to call operators. Autocast is torch's affair, and must not reach NumPy.
func builder(t *thread) ops.Builder {
	context := pytensor.Context(t)
	if context.Autocast == dense.NoDType {
		return context
	}
	return uncast{context}
}

type uncast struct{ *dispatch.Context }

func (u uncast) Call(op *ops.Op, args []any) []any {
	defer func(saved dense.DType) { u.Autocast = saved }(u.Autocast)
	u.Autocast = dense.NoDType
	return u.Context.Call(op, args)
}

func init() {
	later(func() {
		namespaces["numpy.linalg"]["LinAlgError"] = linAlgError
		export(object.Members{
			"_AxisError": axisError, "newaxis": object.None,
			"pi": object.Float(math.Pi), "e": object.Float(math.E), "euler_gamma": object.Float(0.5772156649015329),
			"inf": object.Float(math.Inf(1)), "nan": object.Float(math.NaN()), "little_endian": object.True,
		})
	})
}
