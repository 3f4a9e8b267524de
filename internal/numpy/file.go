package numpy

import (
	"errors"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/numpy/npy"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/system"
)

// pythonFile is a binary file object as a reader and a writer, which throws the object's errors.
type pythonFile struct {
	t      *thread
	object value
}

// fileChunk bounds the copies that are made on the way to and from a file object.
const fileChunk = 16 << 20

func (f pythonFile) call(method string, args ...any) value {
	return must(object.CallMethod(f.t, f.object, method, tuple(f.t, args...).Items...))
}

func (f pythonFile) Read(into []byte) (int, error) {
	data, ok := object.AsBuffer(f.t, f.call("read", min(len(into), fileChunk)))
	if !ok {
		fail(object.TypeError, "the file must be open in binary mode")
	}
	if n := copy(into, data.Buffer(f.t)); n > 0 || len(into) == 0 {
		return n, nil
	}
	return 0, io.EOF
}

func (f pythonFile) write(data []byte) {
	for chunk := range slices.Chunk(data, fileChunk) {
		f.call("write", object.Bytes(chunk))
	}
}

// left gives the bytes from the position to the end, or -1 if the file cannot tell.
func (f pythonFile) left() int {
	if must(object.LookupAttr(f.t, f.object, "seekable")) == nil || !toBool(f.t, f.call("seekable")) {
		return -1
	}
	position := toInt(f.t, f.call("tell"))
	f.call("seek", 0, io.SeekEnd)
	defer f.call("seek", position)
	return toInt(f.t, f.call("tell")) - position
}

// withFile gives a function a file object, which it opens and closes if it is given a path.
func withFile(t *thread, v value, mode string, use func(f pythonFile)) {
	f := pythonFile{t, v}
	if must(object.LookupAttr(t, v, map[bool]string{true: "read", false: "write"}[mode[0] == 'r'])) == nil {
		f.object = callPython(t, "io", "open", v, str(mode))
		defer f.call("close")
	}
	use(f)
}

// read makes a vector of the next elements. The size is checked against the file's before anything is allocated.
func (f pythonFile) read(d dtype, count int) array {
	require(d.kind != 'O' && d.size() > 0, "cannot read elements of %s from a file", d.repr())
	left := f.left()
	if count > math.MaxInt/d.size() || left >= 0 && count*d.size() > left {
		fail(object.ValueError, "Failed to read all data for array. Expected %d elements, could only read %d elements. "+
			"(file seems not fully written?)", count, max(left, 0)/d.size())
	}
	size := count * d.size()
	if d.isBoxed() || left < 0 {
		data := must(io.ReadAll(io.LimitReader(f, int64(size))))
		require(len(data) == size, "EOF: reading array data, expected %d bytes got %d", size, len(data))
		return decode(f.t, data, d)
	}
	return build(f.t, dims(count), d, func(view *dense.View) {
		got, _ := io.ReadFull(f, view.Storage.Bytes())
		require(got == size, "EOF: reading array data, expected %d bytes got %d", size, got)
		normalize(view.Storage.Bytes(), d)
	})
}

func (f pythonFile) writeElements(a array, order string) {
	if a.inColumns(order) {
		a = a.transposed()
	}
	a = a.contiguous()
	f.write(a.bytes("C"))
	runtime.KeepAlive(a)
}

func (a array) toFile(file value, separator, format string) {
	withFile(a.t, file, "wb", func(f pythonFile) {
		if separator == "" {
			f.writeElements(a, "C")
			return
		}
		f.writeText(
			strings.Join(ops.Map(a.items(), func(item value) string { return percent(a.t, format, item) }), separator),
		)
	})
}

func fromFile(t *thread, file value, d dtype, wanted int, separator string, offset int) (a array) {
	d = d.or(float64s)
	withFile(t, file, "rb", func(f pythonFile) {
		if separator != "" {
			a = fromString(t, f.text(""), d, wanted, separator)
			return
		}
		f.call("seek", offset, io.SeekCurrent)
		available := max(f.left(), 0) / max(d.size(), 1)
		if wanted < 0 || wanted > available {
			wanted = available
		}
		a = f.read(d, wanted)
	})
	return a
}

func readHeader(t *thread, file value) (shape, bool, dtype) {
	h, err := npy.Read(pythonFile{t, file})
	if errors.Is(err, npy.ErrStructured) {
		missing(err.Error())
	}
	require(err == nil, "%v", err)
	return dims(h.Shape...), h.Fortran, toDType(t, str(h.Descr))
}

func writeHeader(t *thread, file value, sizes shape, fortran bool, d dtype) {
	pythonFile{t, file}.write(npy.Header{Descr: d.descriptor(), Fortran: fortran, Shape: graph.Values(sizes)}.Bytes())
}

func readArray(t *thread, file value, allowsPickle bool, encoding string) value {
	sizes, fortran, d := readHeader(t, file)
	if d.kind == 'O' {
		require(allowsPickle, "Object arrays cannot be loaded when allow_pickle=False")
		load := must(t.ImportFrom("pickle", "load"))
		return must(
			object.CallArgs(t, load, object.Args{Values: []value{file, str(encoding)}, Names: []string{"encoding"}}),
		)
	}
	a := pythonFile{t, file}.read(d, sizes.count()).reshapeIn(sizes, map[bool]string{true: "F", false: "C"}[fortran])
	a.base = nil
	return a.NDArray
}

func writeArray(t *thread, file value, a array, allowsPickle bool) {
	require(allowsPickle || a.dtype.kind != 'O', "Object arrays cannot be saved when allow_pickle=False")
	writeHeader(t, file, a.sizes(), a.inColumns("A"), a.dtype)
	if a.dtype.kind == 'O' {
		callPython(t, "pickle", "dump", a.NDArray, file, object.Int(4))
	} else {
		pythonFile{t, file}.writeElements(a, "A")
	}
}

var mappingType = object.NewType("numpy._Mapping", object.ObjectType)

// mapping is the part of a file that a memmap lies in.
type mapping struct{ *system.Mapping }

func (mapping) Type() *object.Type { return mappingType }

// mapFile gives a vector over part of a file, which is known to be long enough, and the mapping to flush.
func mapFile(t *thread, name value, mode string, offset, count int, d dtype) (array, value) {
	var path host.Path
	pytensor.Check(path.Unpack(t, name))
	flags, sharing := os.O_RDONLY, system.Private
	if mode == "r+" || mode == "w+" {
		flags, sharing = os.O_RDWR, system.Shared
	}
	file := must(host.Of(t).OpenFile(string(path), flags, 0))
	defer func() { _ = file.Close() }() // nothing is written through it
	mapped := must(system.Map(file, int64(offset), must(dense.ByteSize(dense.Uint8, []int{count, d.size()})), sharing))

	if !isDirect(mapped.Bytes, d) && d.kind != 'b' {
		if sharing == system.Shared {
			missing("a writable memmap that is unaligned, big-endian or of strings")
		}
		defer runtime.KeepAlive(mapped)
		return decode(t, mapped.Bytes, d).withReadOnly(mode == "r"), object.None
	}
	storage := dense.MapStorage(mapped, 0, len(mapped.Bytes))
	a := adopt(t, &ops.Tensor{Layout: graph.Contiguous(d.elem, dims(count)), Storage: storage}, d)
	if sharing == system.Private {
		return a.withReadOnly(mode == "r"), object.None
	}
	return a, mapping{mapped}
}

func (a array) withReadOnly(readOnly bool) array {
	a.readOnly = readOnly
	return a
}

func init() {
	later(func() {
		define(impure|keepsRank, table{
			"fromfile(file, dtype=None, count=-1, sep='', offset=0)": fromFile,
			"_read_header(fp)": readHeader,
			"_write_header(fp, shape, fortran_order, dtype)": writeHeader,
			"_read_array(fp, allow_pickle, encoding)":        readArray,
			"_write_array(fp, array, allow_pickle)":          writeArray,
			"_map(path, mode, offset, count, dtype)":         mapFile,
			"_flush(mapping)":                                func(m value) { pytensor.Check(m.(mapping).Flush()) },
		})
		arrayType.Define(table{"tofile(self, fid, sep='', format='%s')": array.toFile}.members("", impure))
	})
}
