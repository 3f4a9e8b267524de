package torch

import (
	"errors"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/onefile"
)

// modelFile is an open .pt2 or TorchScript archive. Making a module of it is left to torch.export and torch.jit.
type modelFile struct {
	*input
	*checkpoint.Model
}

var modelFileType = object.NewType("torch._C._ModelFile", object.ObjectType).Final()

func (*modelFile) Type() *object.Type { return modelFileType }

// modelFormats gives what each loader reads.
var modelFormats = map[string][]checkpoint.Format{
	"export": {checkpoint.ExportedFormat},
	"jit":    {checkpoint.TorchScriptFormat},
	"any":    {checkpoint.ExportedFormat, checkpoint.TorchScriptFormat},
}

func openModel(t *object.Thread, args object.Args) object.Value {
	var from object.Value
	var loader string
	unpack(t, args, "_open_model(f, loader)", &from, &loader)

	in := openInput(t, from)
	model, err := checkpoint.OpenModel(in.Source, pytensor.Context(t).Machine.Allocator(), modelFormats[loader]...)
	if err != nil {
		_ = in.finish(0) // the first error says more
		diag.Throw(in.explain(object.RuntimeError, err))
	}
	return &modelFile{in, model}
}

func isTorchScript(t *object.Thread, args object.Args) object.Value {
	in := openInput(t, unpackOne(t, args, "_is_torchscript(f)"))
	format, _ := checkpoint.Detect(in.Source) // the file's reader will report any damage
	pytensor.Check(in.finish(0))
	return object.Bool(format == checkpoint.TorchScriptFormat)
}

// result names the file in any error.
func (m *modelFile) result(t *object.Thread, value object.Value, err error) (object.Value, error) {
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Kind == diag.NotImplemented {
		return nil, object.NotImplementedError.Errorf("%s: %v", m.label, failure)
	}
	if err != nil {
		return nil, m.explain(object.RuntimeError, err)
	}
	return object.Result(value, t.Poll())
}

// recordMethod makes a method that takes the name of a record.
func recordMethod(get func(m *modelFile, name string) (object.Value, error)) *object.Builtin {
	return object.Method(func(t *object.Thread, m *modelFile, args object.Args) (object.Value, error) {
		var name string
		if err := args.Unpack(t, "record(name)", &name); err != nil {
			return nil, err
		}
		value, err := get(m, name)
		return m.result(t, value, err)
	})
}

func exportedSource(t *object.Thread, m *modelFile) (object.Value, error) {
	text, err := onefile.Exported(m)
	return m.result(t, object.NewStr(text), err)
}

// scriptSource takes, for each of the archive's constants, its value if it is a tensor of one int64, or else None.
func scriptSource(t *object.Thread, m *modelFile, constants object.Value) (object.Value, error) {
	values, err := object.Collect(t, constants)
	if err != nil {
		return nil, err
	}
	integers := map[int]int64{}
	for i, value := range values {
		if n, ok := value.(object.Int); ok {
			integers[i] = int64(n)
		}
	}
	text, err := onefile.Script(m, integers)
	return m.result(t, object.NewStr(text), err)
}

func expectDynamic(t *object.Thread, args object.Args) object.Value {
	var x *pytensor.Tensor
	var dim int
	unpack(t, args, "_expect_dynamic(tensor, dim)", &x, &dim)
	capture.ExpectDynamic(t, x, dim)
	return object.None
}

func init() {
	modelFileType.Define(object.Members{
		"label":       object.Computed(func(m *modelFile) *object.Str { return object.NewStr(m.label) }),
		"is_exported": object.Computed(func(m *modelFile) object.Bool { return m.Format == checkpoint.ExportedFormat }),
		"names":       object.Computed(func(m *modelFile) *object.Tuple { return object.TupleOf(m.Names(), object.NewStr) }),
		"read": recordMethod(func(m *modelFile, name string) (object.Value, error) {
			data, err := m.Bytes(name)
			return object.Bytes(data), err
		}),
		"storage": recordMethod(func(m *modelFile, name string) (object.Value, error) {
			found, err := m.Storage(name)
			return &storage{found}, err
		}),
		"saved": recordMethod(func(m *modelFile, name string) (object.Value, error) {
			saved, err := m.Saved(name)
			return &savedFile{m.input, saved}, err
		}),
		"exported_source": object.Method0(exportedSource),
		"script_source":   object.Method1(scriptSource),
		"__enter__":       object.Query(func(m *modelFile) *modelFile { return m }),
		"__exit__": object.Method(func(_ *object.Thread, m *modelFile, _ object.Args) (object.Value, error) {
			return object.Done(m.finish(m.Size))
		}),
	})
	addImpure(internals, map[string]pytensor.Body{"_open_model": openModel, "_is_torchscript": isTorchScript})
	addDirect(internals, map[string]pytensor.Body{"_expect_dynamic": expectDynamic})
}
