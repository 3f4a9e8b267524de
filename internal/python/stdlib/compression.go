package stdlib

import (
	"bytes"
	"compress/bzip2"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var zlibError = object.NewType("zlib.error", object.ExceptionType)

// The sign and size of zlib's wbits choose the container around the deflated data.
const (
	zlibWindow = 15
	gzipWindow = zlibWindow + 16
)

var zlibModule = &object.ModuleDef{Name: "zlib", Members: members{
	"error":                 zlibError,
	"MAX_WBITS":             object.Int(zlibWindow),
	"DEFLATED":              object.Int(8),
	"Z_NO_COMPRESSION":      object.Int(flate.NoCompression),
	"Z_BEST_SPEED":          object.Int(flate.BestSpeed),
	"Z_BEST_COMPRESSION":    object.Int(flate.BestCompression),
	"Z_DEFAULT_COMPRESSION": object.Int(flate.DefaultCompression),
	"compress":              object.Func(compress),
	"decompress":            object.Func(decompress),
	"crc32":                 object.Func(checksumCRC),
	"adler32": object.Method0(func(t *thread, data object.Buffer) (value, error) {
		return object.Int(adler32.Checksum(data.Buffer(t))), nil
	}),
	"_bunzip": object.Method0(func(t *thread, data object.Buffer) (value, error) {
		return expand(bzip2.NewReader(bytes.NewReader(data.Buffer(t))), nil)
	}),
}}

func compress(t *thread, args object.Args) (value, error) {
	var data []byte
	level, window := flate.DefaultCompression, zlibWindow
	if err := args.Unpack(t, "compress(data, /, level?, wbits?)", &data, &level, &window); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	writer, err := newDeflater(&out, level, window)
	if err != nil {
		return nil, zlibError.Errorf("Bad compression level")
	}
	_, err = writer.Write(data)
	err = errors.Join(err, writer.Close())
	return object.Result(object.Bytes(out.String()), err)
}

func newDeflater(out io.Writer, level, window int) (io.WriteCloser, error) {
	switch {
	case window < 0:
		return flate.NewWriter(out, level)
	case window > zlibWindow:
		return gzip.NewWriterLevel(out, level)
	}
	return zlib.NewWriterLevel(out, level)
}

func decompress(t *thread, args object.Args) (value, error) {
	var data []byte
	var ignored value
	window := zlibWindow
	if err := args.Unpack(t, "decompress(data, /, wbits?, bufsize?)", &data, &window, &ignored); err != nil {
		return nil, err
	}
	switch source := bytes.NewReader(data); {
	case window < 0:
		return expand(flate.NewReader(source), nil)
	case window > gzipWindow && bytes.HasPrefix(data, []byte{0x1f, 0x8b}), zlibWindow < window && window <= gzipWindow:
		return expand(gzip.NewReader(source))
	default:
		return expand(zlib.NewReader(source))
	}
}

// expand reads all of a compressed stream, given the outcome of opening it.
func expand(reader io.Reader, err error) (value, error) {
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(reader, builtin.MaxBytes))
	}
	if err != nil {
		return nil, zlibError.Errorf("Error while decompressing data: %v", err)
	} else if len(data) == builtin.MaxBytes {
		return nil, object.MemoryError.Errorf("cannot decompress to %d bytes or more", builtin.MaxBytes)
	}
	return object.Bytes(data), nil
}

func checksumCRC(t *thread, args object.Args) (value, error) {
	var data []byte
	var start int
	err := args.Unpack(t, "crc32(data, value?, /)", &data, &start)
	return object.Result(object.Int(crc32.Update(uint32(start), crc32.IEEETable, data)), err)
}
