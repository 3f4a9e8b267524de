package checkpoint

import (
	"archive/zip"
	"bytes"
	"strconv"
	"testing"
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

// What the tests pickle, beside strings, ints and nil.
type (
	dict  []any // keys and values in turn
	tuple []any
	call  struct {
		function global
		args     tuple
	}
	instance struct {
		class global
		state dict
	}
	// strided is a view of the one storage of a test's file, which holds 0, 1, ... 11 and was on a GPU.
	strided struct {
		offset         int
		sizes, strides tuple
	}
	// opcodes writes itself.
	opcodes func(p *pickle.Writer)
)

var twelve = []float32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}

func floatBytes(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 4*len(values))
}

func vector(offset, size int) strided { return strided{offset, tuple{size}, tuple{1}} }

func write(p *pickle.Writer, values ...any) {
	for _, value := range values {
		switch v := value.(type) {
		case nil:
			p.Op(pickle.None)
		case string:
			p.String(v)
		case int:
			p.Int(int64(v))
		case global:
			p.Global(v.module, v.name)
		case pickle.Opcode:
			p.Op(v)
		case opcodes:
			v(p)
		case tuple:
			write(p, pickle.Mark)
			write(p, append(v[:len(v):len(v)], pickle.Tuple)...)
		case dict:
			write(p, pickle.EmptyDict, pickle.Mark)
			write(p, append(v[:len(v):len(v)], pickle.SetItems)...)
		case call:
			write(p, v.function, v.args, pickle.Reduce)
		case instance:
			write(p, v.class, tuple{}, pickle.NewObject, v.state, pickle.Build)
		case strided:
			storage := opcodes(func(p *pickle.Writer) {
				write(p, tuple{"storage", global{"torch", "FloatStorage"}, "0", "cuda:0", len(twelve)}, pickle.PersistentID)
			})
			write(p, call{global{"torch._utils", "_rebuild_tensor_v2"}, tuple{storage, v.offset, v.sizes, v.strides}})
		}
	}
}

func saved(t testing.TB, format string, root any) []byte {
	var file bytes.Buffer
	pickled := pickleOf(func(p *pickle.Writer) { write(p, root) })
	if err := formats[format](&file, pickled, []Blob{{floatBytes(twelve), dense.Float32}}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// safetensors makes a file of vectors that each hold one number, the length of their name.
func safetensors(t testing.TB, names ...string) []byte {
	tensors := map[string]dense.View{}
	for _, name := range names {
		storage := dense.Wrap(floatBytes([]float32{float32(len(name))}))
		tensors[name] = dense.View{Storage: storage, DType: dense.Float32, Sizes: []int{1}, Strides: []int{1}}
	}
	var file bytes.Buffer
	if err := WriteSafetensors(&file, tensors, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func zipped(t testing.TB, names ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range names {
		if _, err := archive.Create(name); err != nil {
			t.Fatal(strconv.Quote(name), err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
