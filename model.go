package magneto

import (
	"context"
	"errors"
	"fmt"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/guest"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch"
)

// Compile returns a form of a module or a function whose tensor operators run as fused machine code. The first call
// compiles, and so does one that earlier graphs cannot serve. A size that has changed once is symbolic from then on.
// The options are those of torch.compile, such as Kw("dynamic", true) and Kw("fullgraph", true).
//
// A torch.nn.Module, or a method of one, is compiled for serving: Compile calls the module's eval(), and calls of the
// result track no gradients. It shares the module's weights, and sees every change to them. Any other function keeps
// its gradients, so a whole training step can be compiled.
func Compile(v Value, options ...Keyword) Value {
	compiled := Value{rt: v.rt}
	err := v.access(func(t *object.Thread) error {
		given := []any{v}
		for _, option := range options {
			given = append(given, option)
		}
		answer, err := v.rt.callHelper(t, guest.Helpers, "compile_for_go", given...)
		if err == nil {
			parts := answer.(*object.Tuple).Items
			compiled.object, compiled.callee, compiled.inference = parts[0], parts[1], parts[2] == object.True
		}
		return err
	})
	if err != nil {
		return Value{err: err}
	}
	return compiled
}

func (rt *Runtime) callHelper(t *object.Thread, module, name string, given ...any) (object.Value, error) {
	function, err := t.ImportFrom(module, name)
	if err != nil {
		return nil, err
	}
	args, err := rt.arguments(t, given)
	if err != nil {
		return nil, err
	}
	return object.CallArgs(t, function, args)
}

// Load returns the torch.nn.Module in a file that holds a model's program with its weights: a .pt2 archive of
// torch.export, or a TorchScript archive. The path is found as [Value.LoadWeights] finds it.
func (rt *Runtime) Load(ctx context.Context, path string) (Value, error) {
	return rt.call(ctx, &dispatch.Modes{}, func(t *object.Thread) (object.Value, error) {
		files, name := rt.find(path)
		file, err := files.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()

		source, err := checkpoint.SourceOf(file, path)
		if err != nil {
			return nil, err
		}
		return rt.callHelper(t, "torch._one_file", "load", Value{rt: rt, object: torch.Lend(source, path)})
	})
}

// LoadWeights gives a torch.nn.Module the weights in a file: safetensors, or what torch.save wrote, told apart by
// content. The path may also name an index of shards, or a model's folder. Nothing in the file is run. A relative path
// is looked for in the runtime's sources, and then in the process's working directory. It needs no grant.
//
// The weights may be nested under a key such as "state_dict", or have a prefix such as "module.". They are converted to
// the module's dtypes. If they do not fit, the error is a [*WeightsError]. After any error no weight has changed.
//
// It may be called while the module is serving. It reads the file, waits for the runtime's calls under way, and swaps
// the weights before the next begins, so no call sees some old and some new. Nothing is recompiled. It fails if a call
// goes on for a minute more, and so must not be called from a Go function that Python has called.
func (v Value) LoadWeights(path string) (err error) {
	if err := v.Err(); err != nil {
		return err
	}
	defer catchPanic(&err) // of the caller's fs.FS

	files, name := v.rt.find(path)
	err = v.rt.guest.LoadWeights(v.object, files, name)
	if m, ok := errors.AsType[*checkpoint.Mismatch](err); ok {
		return &WeightsError{Missing: m.Missing, Unexpected: m.Unexpected, Misshapen: m.Misshapen, message: m.Error()}
	}
	if isOutOfMemory(err) {
		return fmt.Errorf("%w: %w", ErrOutOfMemory, err)
	}
	return err
}

// SaveWeights writes the state_dict of a torch.nn.Module as a safetensors file, which replaces any old one only when it
// is whole. The path is the process's, as for [os.Create], and needs no grant.
func (v Value) SaveWeights(path string) error {
	if err := v.Err(); err != nil {
		return err
	}
	return v.rt.guest.SaveWeights(v.object, path)
}
