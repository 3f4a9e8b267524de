package torch

import (
	"slices"
	"unsafe"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
	"github.com/magneto/magneto/internal/torch/meta"
)

// storage is a torch.UntypedStorage. Addresses and bytes exist only once a graph has run, so all of this breaks one.
type storage struct{ *dense.Storage }

var storageType = object.NewType("torch.storage.UntypedStorage", object.ObjectType).Final()

func (*storage) Type() *object.Type { return storageType }

func address[T any](pointer *T) int { return int(uintptr(unsafe.Pointer(pointer))) }

func (s *storage) address() object.Int {
	if s.Len() == 0 {
		return 0
	}
	s.Pin()
	return object.Int(address(&s.Bytes()[0]))
}

// filled gives new storage of a size that starts with data, and has zeros after it.
func filled(t *object.Thread, size int, data []byte) (*storage, error) {
	made, err := pytensor.Context(t).Machine.Allocator().New(size)
	if err == nil {
		clear(made.Bytes()[copy(made.Bytes(), data):])
	}
	return &storage{made}, err
}

func newStorage(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	var contents object.Value = object.Int(0)
	if err := args.Unpack(t, "UntypedStorage(size?)", &contents); err != nil {
		return nil, err
	}
	if size, ok := object.AsInt(contents); ok {
		return object.Result(filled(t, int(size), nil))
	}
	data, err := object.Call(t, object.BytesType, contents)
	if err != nil {
		return nil, err
	}
	buffer := data.(object.Buffer).Buffer(t)
	return object.Result(filled(t, len(buffer), buffer))
}

func cloneStorage(t *object.Thread, s *storage) (object.Value, error) {
	return object.Result(filled(t, s.Len(), s.Bytes()))
}

func copyStorage(t *object.Thread, s *storage, args object.Args) (object.Value, error) {
	var source *storage
	var nonBlocking object.Value
	if err := args.Unpack(t, "copy_(source, non_blocking?)", &source, &nonBlocking); err != nil {
		return nil, err
	}
	if source.Len() != s.Len() {
		return nil, object.RuntimeError.Errorf("size does not match, self was %d bytes but src was %d bytes", s.Len(), source.Len())
	}
	data, target := source.Bytes(), s.Bytes()
	s.Touch()
	copy(target, data)
	return s, nil
}

func storageBytes(t *object.Thread, s *storage) (object.Value, error) {
	return object.Call(t, object.ListType, object.Bytes(s.Bytes()))
}

// extent gives the bytes of storage that a layout reaches to, and refuses one that no storage could hold.
func extent(dtype dense.DType, offset int, sizes, strides []int) int {
	pytensor.Must(dense.ByteSize(dtype, sizes))
	if len(sizes) != len(strides) || offset < 0 || slices.ContainsFunc(strides, func(n int) bool { return n < 0 }) {
		diag.Raise(diag.Runtime, "a tensor cannot have sizes %s, strides %s and storage offset %d",
			dense.FormatSizes(sizes), dense.FormatSizes(strides), offset)
	}
	if slices.Contains(sizes, 0) {
		return 0
	}
	// Floats cannot overflow, and are exact for any size that memory can have.
	last := float64(offset)
	for dim, size := range sizes {
		last += float64(size-1) * float64(strides[dim])
	}
	return int(min((last+1)*float64(dtype.Size()), 1<<62))
}

func plainSizes(t *object.Thread, function string, values ...object.Value) []int {
	return graph.Values(bind.Sizes(t, function, values))
}

// set points a tensor at the storage of another, at a given storage, or at none.
func set(t *object.Thread, args object.Args) object.Value {
	var x *pytensor.Tensor
	var source, size, stride object.Value
	var offset int
	unpack(t, args, "set_(self, source?, storage_offset?, size??, stride??)", &x, &source, &offset, &size, &stride)
	autograd.CheckWritable(pytensor.Context(t).GradModes(), x.Read(t))

	view := sourceView(t, x.Read(t).DType, source)
	if size != nil {
		view.Offset, view.Sizes = offset, plainSizes(t, "set_", size)
		view.Strides = dense.ContiguousStrides(view.Sizes)
	}
	if stride != nil {
		view.Strides = plainSizes(t, "set_", stride)
	}
	if needed := extent(view.DType, view.Offset, view.Sizes, view.Strides); needed > view.Storage.Len() {
		diag.Raise(diag.Runtime, "sizes %s, strides %s and storage offset %d are out of bounds for storage of %d bytes",
			dense.FormatSizes(view.Sizes), dense.FormatSizes(view.Strides), view.Offset, view.Storage.Len())
	}
	tensor := x.Write(t)
	tensor.Layout, tensor.Storage, tensor.Base = graph.LayoutOf(view), view.Storage, nil
	return x
}

func sourceView(t *object.Thread, dtype dense.DType, source object.Value) dense.View {
	switch source := source.(type) {
	case nil:
		return sourceView(t, dtype, pytensor.Must(filled(t, 0, nil)))
	case *storage:
		count := source.Len() / dtype.Size()
		return dense.View{Storage: source.Storage, DType: dtype, Sizes: []int{count}, Strides: []int{1}}
	case *pytensor.Tensor:
		if other := source.Read(t).DType; other != dtype {
			diag.Raise(diag.Runtime, "Could not set tensor of type %v to a tensor of type %v", other, dtype)
		}
		return source.Read(t).View()
	}
	untyped, ok := pytensor.Must(object.LookupAttr(t, source, "_untyped_storage")).(*storage)
	if !ok {
		diag.Raise(diag.Type, "set_(): argument 'source' must be a Tensor or a Storage, not %s",
			object.TypeName(source))
	}
	return sourceView(t, dtype, untyped)
}

// resize gives a tensor a new shape over the same storage, which grows if it must.
func resize(t *object.Thread, args object.Args) object.Value {
	var x *pytensor.Tensor
	var values []object.Value
	var format formatArg
	unpack(t, args, "resize_(self, *size, memory_format?)", &x, &values, &format)
	tensor, sizes := x.Write(t), plainSizes(t, "resize_", values...)
	if autograd.RequiresGrad(tensor) {
		diag.Raise(diag.Runtime, "cannot resize variables that require grad")
	}
	if format.MemoryFormat == ops.NoFormat && slices.Equal(sizes, graph.Values(tensor.Sizes)) {
		return x
	}
	needed := extent(tensor.DType, tensor.Offset.Value(), sizes, dense.ContiguousStrides(sizes))
	if needed > tensor.Storage.Len() {
		tensor.Storage.Adopt(pytensor.Must(filled(t, needed, tensor.Storage.Bytes())).Storage)
	}
	layout := format.Layout(tensor.DType, graph.Ns(sizes...))
	tensor.Sizes, tensor.Strides = layout.Sizes, layout.Strides
	return x
}

func resizeAs(t *object.Thread, args object.Args) object.Value {
	var x, template *pytensor.Tensor
	unpack(t, args, "resize_as_(self, the_template)", &x, &template)
	return resize(t, object.Args{Values: []object.Value{x, meta.Size(t, template.Read(t).Sizes)}})
}

func isSetTo(t *object.Thread, args object.Args) object.Value {
	var x, other *pytensor.Tensor
	unpack(t, args, "is_set_to(self, tensor)", &x, &other)
	return object.Bool(x.Read(t).Storage == other.Read(t).Storage && x.Read(t).Same(other.Read(t).Layout))
}

func untypedStorage(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
	return &storage{x.Read(t).Storage}, nil
}

func dataPointer(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
	view := x.Read(t).View()
	if view.Len() == 0 {
		return object.Int(0), nil
	}
	return (&storage{view.Storage}).address() + object.Int(view.Offset*view.DType.Size()), nil
}

// fromBuffer copies, where PyTorch shares memory: a Python buffer is not aligned, and may move.
func fromBuffer(t *object.Thread, args object.Args) object.Value {
	var data []byte
	var dtype dtypeArg
	count, offset := -1, 0
	options, args := takeOptions(t, args)
	unpack(t, args, "frombuffer(buffer, *, dtype, count?, offset?)", &data, &dtype, &count, &offset)
	size, available := max(dtype.Size(), 1), len(data)-offset
	if count < 0 && available%size == 0 {
		count = available / size
	}
	if dtype.DType == dense.NoDType || offset < 0 || count <= 0 || count > available/size {
		diag.Raise(diag.Value, "a buffer of %d bytes does not hold those elements of %v from offset %d",
			len(data), dtype, offset)
	}
	view := sourceView(t, dtype.DType, pytensor.Must(filled(t, count*size, data[offset:])))
	made := pytensor.New(t, pytensor.Class(t), ops.FromView(view))
	options.Finish(t, made)
	return made
}

// releaseMemory hands back to the system what a model's old weights took.
func releaseMemory(t *object.Thread, _ object.Args) object.Value {
	t.Unlocked(pytensor.Context(t).Machine.Allocator().Release)
	return object.None
}

func init() {
	size := object.Query(func(s *storage) object.Int { return object.Int(s.Len()) })
	functions["UntypedStorage"] = storageType.Define(object.Members{
		"__new__": object.Constructor(newStorage), "__len__": size, "size": size, "nbytes": size, "__sizeof__": size,
		"data_ptr": object.Query((*storage).address),
		"clone":    object.Method0(cloneStorage),
		"tolist":   object.Method0(storageBytes),
		"copy_":    object.Method(copyStorage),
		"cpu":      object.Query(func(s *storage) *storage { return s }),
		"is_cuda":  object.False,
		"device":   meta.CPU,
		"_cdata":   object.Computed(func(s *storage) object.Int { return object.Int(address(s.Storage)) }),
	})
	methods["untyped_storage"], methods["data_ptr"] = object.Method0(untypedStorage), object.Method0(dataPointer)
	addImpure(methods, map[string]pytensor.Body{
		"set_": set, "resize_": resize, "resize_as_": resizeAs, "is_set_to": isSetTo,
	})
	addImpure(functions, map[string]pytensor.Body{"frombuffer": fromBuffer})
	addImpure(internals, map[string]pytensor.Body{"_release_memory": releaseMemory})
}
