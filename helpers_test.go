package magneto_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

// open imports source as the module main of a new runtime.
func open(t testing.TB, source string, options ...magneto.Option) (*magneto.Runtime, magneto.Value) {
	t.Helper()
	files := fstest.MapFS{"main.py": {Data: []byte(source)}}
	rt, err := magneto.New(append([]magneto.Option{magneto.WithFS(files)}, options...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rt.Close() })

	module, err := rt.Import(t.Context(), "main")
	succeed(t, err)
	return rt, module
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if e, ok := errors.AsType[*magneto.Exception](err); ok {
		t.Fatal(e.Traceback)
	} else if err != nil {
		t.Fatal(err)
	}
}

func call(t testing.TB, function magneto.Value, args ...any) magneto.Value {
	t.Helper()
	result, err := function.Call(t.Context(), args...)
	succeed(t, err)
	return result
}

// try gives only the error of a call.
func try(t testing.TB, function magneto.Value, args ...any) error {
	_, err := function.Call(t.Context(), args...)
	return err
}

func as[T any](t testing.TB, v magneto.Value) (result T) {
	t.Helper()
	succeed(t, v.Decode(&result))
	return result
}

func mentions(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func floats(v magneto.Value) ([]float32, error) {
	x, _ := v.Tensor() // an error rides on
	return tensor.ToSlice[float32](x)
}

const evaluator = `
import collections, dataclasses, itertools, io, os, sys, torch
def run(source, x=None):
    scope = {**globals(), "x": x}
    exec(source, scope)
    return scope.get("result")
def value(source, x=None):
    return run("result = " + source, x)
`
