package torch

import (
	"io"
	"maps"
	"slices"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// safetensorsFile is an open file, under safetensors.safe_open.
type safetensorsFile struct {
	*input
	contents *checkpoint.Safetensors
}

var (
	safetensorsType  = object.NewType("torch._C._SafetensorsFile", object.ObjectType).Final()
	safetensorsError = object.NewType("safetensors.SafetensorError", object.ExceptionType)
)

func (*safetensorsFile) Type() *object.Type { return safetensorsType }

func openSafetensors(t *object.Thread, args object.Args) object.Value {
	in := openInput(t, unpackOne(t, args, "_open_safetensors(f)"))
	contents, err := checkpoint.OpenSafetensors(in.Source)
	if err != nil {
		_ = in.finish(0) // the first error says more
		diag.Throw(in.explain(safetensorsError, err))
	}
	return &safetensorsFile{in, contents}
}

// listEntries gives (name, dtype, shape) for each tensor, in the order of the file.
func listEntries(file *safetensorsFile) *object.Tuple {
	return object.TupleOf(file.contents.Entries, func(entry checkpoint.Entry) *object.Tuple {
		shape := object.TupleOf(entry.Shape, func(size int) object.Int { return object.Int(size) })
		return object.NewTuple(object.NewStr(entry.Name), object.NewStr(entry.DType), shape)
	})
}

func safetensorsMetadata(t *object.Thread, file *safetensorsFile) (object.Value, error) {
	metadata := file.contents.Metadata
	if metadata == nil {
		return object.None, nil
	}
	dict := object.NewDict(t)
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		dict.SetStr(t, key, object.NewStr(metadata[key]))
	}
	return dict, nil
}

func readEntry(t *object.Thread, file *safetensorsFile, position object.Value) (object.Value, error) {
	at, ok := object.AsInt(position)
	if !ok || at < 0 || int(at) >= len(file.contents.Entries) {
		return nil, object.IndexError.Errorf("the file has no such tensor")
	}
	view, err := file.contents.Read(file.contents.Entries[at], pytensor.Context(t).Machine.Allocator())
	if err != nil {
		return nil, file.explain(safetensorsError, err)
	}
	return pytensor.Wrap(t, ops.FromView(view)), t.Poll()
}

// byName converts a dict whose keys must be strings, and whose values must be of one kind.
func byName[V any, T any](t *object.Thread, dict *object.Dict, kind string, convert func(V) T) map[string]T {
	if dict == nil {
		return nil
	}
	converted := map[string]T{}
	for key, item := range dict.All(t) {
		name, isName := object.As[*object.Str](key)
		value, ok := object.As[V](item)
		if !isName || !ok {
			diag.Raise(diag.Type, "expected str keys and %s values, but %s has a value of type %s",
				kind, object.Describe(t, key), object.TypeName(item))
		}
		converted[name.String()] = convert(value)
	}
	return converted
}

func writeSafetensors(t *object.Thread, args object.Args) object.Value {
	var target object.Value
	var tensors, metadata *object.Dict
	unpack(t, args, "save(f, tensors, metadata??)", &target, &tensors, &metadata)
	views := byName(t, tensors, "Tensor", func(x *pytensor.Tensor) dense.View { return x.Value(t).Data() })
	notes := byName(t, metadata, "str", (*object.Str).String)
	writeTo(t, target, func(w io.Writer) error { return checkpoint.WriteSafetensors(w, views, notes) })
	return object.None
}

func init() {
	safetensorsType.Define(object.Members{
		"entries":  object.Query(listEntries),
		"metadata": object.Method0(safetensorsMetadata),
		"read":     object.Method1(readEntry),
		"close": object.Method0(func(_ *object.Thread, file *safetensorsFile) (object.Value, error) {
			return object.Done(file.finish(file.Size))
		}),
	})
	internals["SafetensorError"] = safetensorsError
	addImpure(internals, map[string]pytensor.Body{
		"_open_safetensors": openSafetensors, "_write_safetensors": writeSafetensors,
	})
}
