package checkpoint

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
)

// OpenFunc is a file system that accepts whatever names the function does.
type OpenFunc func(name string) (fs.File, error)

// Open calls the function.
func (open OpenFunc) Open(name string) (fs.File, error) { return open(name) }

// OS is the operating system's files, under their usual paths.
var OS fs.FS = OpenFunc(func(name string) (fs.File, error) { return os.Open(name) })

// Tensor describes a tensor in a file. Its data has not been read.
type Tensor struct {
	// Name joins the keys that lead to it with dots, as in "state_dict.fc.weight".
	Name  string
	DType dense.DType
	Sizes []int
	// Unreadable is the dtype or the layout that keeps it from being read, or is empty.
	Unreadable string

	file    string
	group   string // names the dict, list or module that holds it
	strides []int
	offset  int
	storage *storageRef
	block   *block
}

// fits reports whether every element lies in the block.
func (t *Tensor) fits() bool {
	if _, err := dense.ByteSize(t.DType, t.Sizes); err != nil || slices.Contains(t.Sizes, 0) {
		return err == nil
	}
	room := int(t.block.size)/t.DType.Size() - t.offset - 1
	for i, size := range t.Sizes {
		if room < 0 || size > 1 && t.strides[i] > room/(size-1) {
			return false
		}
		room -= (size - 1) * t.strides[i]
	}
	return room >= 0
}

// Weights is an open checkpoint, in any format and any number of files.
type Weights struct {
	Path    string
	Format  Format
	Tensors []*Tensor
	// Files are those that hold tensors.
	Files []string

	fsys    fs.FS
	closers []io.Closer
}

// OpenWeights lists the tensors of a file, of the shards that an index names, or of the one such thing in a folder.
// It runs nothing that a file names, and checks every size, but reads no tensor's data.
func OpenWeights(fsys fs.FS, path string) (*Weights, error) {
	w := &Weights{Path: path, fsys: fsys}
	if err := w.open(path); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Close closes the files. Tensors that were read do not depend on them.
func (w *Weights) Close() {
	for _, file := range w.closers {
		_ = file.Close() // only read
	}
	w.closers = nil
}

func (w *Weights) open(path string) error {
	source, err := w.source(path)
	if errors.Is(err, errFolder) {
		if path, err = weightsIn(w.fsys, path); err == nil {
			source, err = w.source(path)
		}
	}
	if err != nil {
		return err
	}
	if format, _ := Detect(source); format == IndexFormat {
		return w.addShards(path, source)
	}
	w.Tensors, err = w.list(path, source)
	return err
}

var errFolder = errors.New("is a folder")

func (w *Weights) source(path string) (Source, error) {
	file, err := w.fsys.Open(path)
	if err != nil {
		return Source{}, err
	}
	w.closers = append(w.closers, file)
	return SourceOf(file, path)
}

// SourceOf gives an open file's bytes. It reads them into memory only if the file has no random access.
func SourceOf(file fs.File, path string) (Source, error) {
	info, err := file.Stat()
	if err != nil {
		return Source{}, err
	} else if info.IsDir() {
		return Source{}, &fs.PathError{Op: "open", Path: path, Err: errFolder}
	}
	if random, ok := file.(io.ReaderAt); ok && info.Mode().IsRegular() {
		return Source{random, info.Size()}, nil
	}
	data, err := io.ReadAll(file)
	return Source{bytes.NewReader(data), int64(len(data))}, err
}

// list gives the tensors of one file.
func (w *Weights) list(path string, source Source) (tensors []*Tensor, err error) {
	if w.Format, err = Require(source, SafetensorsFormat, ZipFormat, LegacyFormat); err != nil {
		return nil, loading(path, err)
	}
	if w.Format == SafetensorsFormat {
		var file *Safetensors
		if file, err = OpenSafetensors(source); err == nil {
			tensors = file.tensors()
		}
	} else {
		tensors, err = savedTensors(source)
	}

	w.Files = append(w.Files, path)
	for _, tensor := range tensors {
		tensor.file = path
	}
	return tensors, loading(path, err)
}

// loading makes a report of damage name the file.
func loading(path string, err error) error {
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		return diag.Errorf(failure.Kind, "cannot load '%s': %v", path, failure)
	}
	return err
}

// Read copies tensors into new memory, with the dtypes and strides that they were saved with. Those that shared
// storage share it again. A nil tensor gives a zero view.
func (w *Weights) Read(ctx context.Context, tensors []*Tensor, allocator *dense.Allocator) ([]dense.View, error) {
	var owners []*Tensor // one for each block
	storages := map[*block]*dense.Storage{}
	views := make([]dense.View, len(tensors))
	for i, t := range tensors {
		if t == nil {
			continue
		}
		if t.Unreadable != "" {
			problem := fmt.Sprintf("tensor %q is %s, which is not implemented", t.Name, t.Unreadable)
			return nil, loading(t.file, &diag.Error{Kind: diag.NotImplemented, Message: problem})
		}
		if storages[t.block] == nil {
			storage, err := allocator.New(int(t.block.size))
			if err != nil {
				return nil, loading(t.file, err)
			}
			storages[t.block], owners = storage, append(owners, t)
		}
		views[i] = dense.View{
			Storage: storages[t.block], DType: t.DType, Sizes: t.Sizes, Strides: t.strides, Offset: t.offset,
		}
	}
	if err := fillAll(ctx, owners, storages); err != nil {
		return nil, err
	}
	return views, nil
}

// fillAll reads on several cores, since for a cached file the time goes to page faults and copying.
func fillAll(ctx context.Context, owners []*Tensor, storages map[*block]*dense.Storage) error {
	const maxReaders = 4
	slices.SortStableFunc(owners, func(a, b *Tensor) int { return cmp.Compare(b.block.size, a.block.size) })
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	var next atomic.Int64
	var readers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxReaders) {
		readers.Go(func() {
			defer func() {
				if fault := recover(); fault != nil { // of an embedder's fs.FS, where it could not catch it
					stop(fmt.Errorf("panic while reading weights: %v", fault))
				}
			}()
			for i := next.Add(1) - 1; i < int64(len(owners)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				if err := owners[i].block.fill(ctx, storages[owners[i].block]); err != nil {
					stop(loading(owners[i].file, err))
				}
			}
		})
	}
	readers.Wait()
	return context.Cause(ctx)
}
