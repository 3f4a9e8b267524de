package magneto

import (
	"context"
	"maps"
	"reflect"
	"runtime"
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/python/object"
)

// function is a Go function that Python calls. It is not pure, so a call of it is a graph break.
type function struct {
	rt *Runtime
	fn reflect.Value
}

var functionType = object.NewType("go_function", object.ObjectType).Final().Define(object.Members{
	"__call__": object.Method(callFunction),
})

func (rt *Runtime) function(fn reflect.Value) object.Value { return &function{rt, fn} }

func (*function) Type() *object.Type { return functionType }

// Fields makes functions object.Stateful, with no state. So one graph serves whichever function a call passes.
func (*function) Fields() []any { return nil }

var (
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()
)

func callFunction(t *object.Thread, f object.Callable, args object.Args) (object.Value, error) {
	return f.Call(t, args)
}

// Call implements object.Callable.
func (f *function) Call(t *object.Thread, args object.Args) (_ object.Value, err error) {
	if t.Recorder != nil {
		t.Break("a call to a Go function")
	}
	defer diag.Catch(&err)
	if isStackDeep() {
		return nil, object.RecursionError.Errorf("maximum recursion depth exceeded between Go and Python")
	}

	typ, c := f.fn.Type(), converter{rt: f.rt, t: t}
	takesContext := typ.NumIn() > 0 && typ.In(0) == contextType
	in := c.parameters(typ, takesContext, args)

	var out []reflect.Value
	f.rt.guest.Outside(t, func(ctx context.Context) {
		defer catchPanic(&err)
		if takesContext {
			in[0] = reflect.ValueOf(ctx)
		}
		out = f.fn.Call(in)
	})
	if last := len(out) - 1; last >= 0 && typ.Out(last) == errorType {
		err, _ = out[last].Interface().(error)
		out = out[:last]
	}
	if err != nil {
		return nil, f.rt.importError(t, err)
	}
	return c.results(out), nil
}

// isStackDeep ends a recursion through Go, which Python's limit cannot see: each call from Go is a new thread.
func isStackDeep() bool {
	const mostFrames = 4000
	var beyond [1]uintptr
	return runtime.Callers(mostFrames, beyond[:]) > 0
}

// parameters leaves room for a context.
func (c converter) parameters(typ reflect.Type, takesContext bool, args object.Args) (in []reflect.Value) {
	if takesContext {
		in = append(in, reflect.Value{})
	}
	fixed := typ.NumIn()
	if typ.IsVariadic() {
		fixed--
	}
	switch wanted, given := fixed-len(in), len(args.Values); {
	case len(args.Names) > 0:
		diag.Throw(object.TypeError.Errorf("a Go %v takes no keyword arguments", typ))
	case given < wanted || given > wanted && !typ.IsVariadic():
		diag.Throw(object.TypeError.Errorf("a Go %v cannot be called with %d argument%s", typ, given, object.Plural(given)))
	}

	for _, argument := range args.Values {
		parameter := typ.In(min(len(in), typ.NumIn()-1))
		if len(in) >= fixed {
			parameter = parameter.Elem()
		}
		in = append(in, reflect.New(parameter).Elem())
		c.decode(argument, in[len(in)-1])
	}
	return in
}

func (c converter) results(out []reflect.Value) object.Value {
	results := object.TupleOf(out, func(result reflect.Value) object.Value { return c.encode(result.Interface()) })
	switch len(out) {
	case 0:
		return object.None
	case 1:
		return results.Items[0]
	}
	return results
}

func (rt *Runtime) module(name string, members map[string]any) *object.ModuleDef {
	return &object.ModuleDef{Name: name, Init: func(t *object.Thread, module *object.Module) error {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			member, err := rt.encode(t, members[name])
			if err != nil {
				return err
			}
			module.Dict().SetStr(t, name, member)
		}
		return nil
	}}
}
