package torch

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/pickling"
)

// input is a checkpoint being read from a path or from a Python file object.
type input struct {
	checkpoint.Source
	// label starts the message of an error.
	label string
	// finish closes a path's file, or leaves a file object at the given offset from where it was.
	finish func(end int64) error
}

func isFileObject(t *object.Thread, v object.Value, method string) bool {
	return pytensor.Must(object.LookupAttr(t, v, method)) != nil
}

// lentFile is a file that the embedder has opened, and will close.
type lentFile struct {
	checkpoint.Source
	path string
}

var lentFileType = object.NewType("torch._C._LentFile", object.ObjectType).Final()

func (*lentFile) Type() *object.Type { return lentFileType }

// Lend gives what the loaders take in place of a path, for a file that the runtime has not been granted.
func Lend(source checkpoint.Source, path string) object.Value { return &lentFile{source, path} }

func openInput(t *object.Thread, from object.Value) *input {
	if lent, ok := from.(*lentFile); ok {
		return &input{Source: lent.Source, label: fmt.Sprintf("cannot load '%s'", lent.path), finish: func(int64) error { return nil }}
	}
	if isFileObject(t, from, "read") {
		file := pickling.File{Thread: t, Object: from}
		start := pytensor.Must(file.Seek(0, io.SeekCurrent))
		size := pytensor.Must(file.Seek(0, io.SeekEnd)) - start
		source := checkpoint.Source{ReaderAt: io.NewSectionReader(file, start, size), Size: size}
		return &input{source, "cannot load the checkpoint", func(end int64) error {
			_, err := file.Seek(start+end, io.SeekStart)
			return err
		}}
	}

	var path host.Path
	pytensor.Check(path.Unpack(t, from))
	size := pytensor.Must(host.Of(t).Stat(string(path))).Size()
	file := pytensor.Must(host.Of(t).Open(string(path)))
	source := checkpoint.Source{ReaderAt: file, Size: size}
	return &input{source, fmt.Sprintf("cannot load '%s'", path), func(int64) error { return file.Close() }}
}

// explain turns a report of damage into an exception of a class that names the file. Other errors pass.
func (in *input) explain(class *object.Type, err error) error {
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Kind == diag.Runtime {
		return class.Errorf("%s: %v", in.label, failure)
	}
	return err
}

// writeTo writes to a Python file object, or replaces the file at a path.
func writeTo(t *object.Thread, target object.Value, write func(w io.Writer) error) {
	if isFileObject(t, target, "write") {
		pytensor.Check(write(pickling.File{Thread: t, Object: target}))
		return
	}
	var path host.Path
	pytensor.Check(path.Unpack(t, target))
	pytensor.Check(checkpoint.Replace(host.Of(t), string(path), write))
}

// savedFile is an open file of torch.save. Unpickling it is left to torch.serialization.
type savedFile struct {
	*input
	saved checkpoint.Saved
}

var savedFileType = object.NewType("torch._C._SavedFile", object.ObjectType).Final()

func (*savedFile) Type() *object.Type { return savedFileType }

func openSaved(t *object.Thread, args object.Args) object.Value {
	var from object.Value
	var mapped bool
	unpack(t, args, "_open_saved(f, mmap)", &from, &mapped)
	open := checkpoint.OpenSaved
	if mapped {
		open = checkpoint.MapSaved
	}

	in := openInput(t, from)
	saved, err := open(in.Source, pytensor.Context(t).Machine.Allocator())
	if err != nil {
		_ = in.finish(0) // the first error says more
		if in.Size == 0 {
			diag.Throw(in.explain(object.EOFError, err))
		}
		diag.Throw(in.explain(object.RuntimeError, err))
	}
	return &savedFile{in, saved}
}

func savedStorage(t *object.Thread, file *savedFile, args object.Args) (object.Value, error) {
	var key string
	var dtype dtypeArg
	var count int
	if err := args.Unpack(t, "storage(key, dtype, count)", &key, &dtype, &count); err != nil {
		return nil, err
	}
	found, err := file.saved.Storage(key, cmp.Or(dtype.DType, dense.Uint8), count)
	return object.Result(&storage{found}, cmp.Or(file.explain(object.RuntimeError, err), t.Poll()))
}

// closeSaved is __exit__, which completes the storage unless the block failed.
func closeSaved(_ *object.Thread, file *savedFile, args object.Args) (object.Value, error) {
	var end int64
	var err error
	if len(args.Values) == 0 || args.Values[0] == object.None {
		end, err = file.saved.Finish()
	}
	return object.Done(cmp.Or(file.explain(object.RuntimeError, err), file.finish(end)))
}

func writeSaved(t *object.Thread, args object.Args) object.Value {
	var target, storages object.Value
	var pickled []byte
	var zipped bool
	unpack(t, args, "_write_saved(f, pickle, storages, zipped)", &target, &pickled, &storages, &zipped)

	var blobs []checkpoint.Blob
	for _, pair := range pytensor.Must(object.Collect(t, storages)) {
		var s *storage
		var dtype dtypeArg
		unpack(t, object.Args{Values: pytensor.Must(object.Collect(t, pair))}, "blob(storage, dtype)", &s, &dtype)
		blobs = append(blobs, checkpoint.Blob{Data: s.Bytes()[:s.Len()-s.Len()%dtype.Size()], DType: dtype.DType})
	}
	write := checkpoint.WriteLegacy
	if zipped {
		write = checkpoint.WriteArchive
	}
	writeTo(t, target, func(w io.Writer) error { return write(w, pickled, blobs) })
	return object.None
}

func init() {
	savedFileType.Define(object.Members{
		"pickle":    object.Computed(func(file *savedFile) object.Bytes { return object.Bytes(file.saved.Pickle()) }),
		"storage":   object.Method(savedStorage),
		"__enter__": object.Query(func(file *savedFile) *savedFile { return file }),
		"__exit__":  object.Method(closeSaved),
	})
	addImpure(internals, map[string]pytensor.Body{"_open_saved": openSaved, "_write_saved": writeSaved})
}
