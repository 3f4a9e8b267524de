package pickling

import (
	"errors"
	"io"

	"github.com/magneto/magneto/internal/python/object"
)

// File lets Go read and write a Python file object of bytes. Its errors are the exceptions that were raised.
type File struct {
	Thread *object.Thread
	Object object.Value
}

// chunkBytes bounds the copy that each call of read or write needs.
const chunkBytes = 1 << 20

func (f File) Read(data []byte) (int, error) {
	chunk, err := object.CallMethod(f.Thread, f.Object, "read", object.Int(min(len(data), chunkBytes)))
	if err != nil {
		return 0, err
	}
	buffer, ok := object.As[object.Buffer](chunk)
	if !ok {
		return 0, object.TypeError.Errorf("read() gave %s, not bytes: open the file in binary mode",
			object.TypeName(chunk))
	}
	n := copy(data, buffer.Buffer(f.Thread))
	if n == 0 && len(data) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

func (f File) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		chunk := data[written:min(written+chunkBytes, len(data))]
		var taken object.Value
		taken, err = object.CallMethod(f.Thread, f.Object, "write", object.Bytes(chunk))
		if n, ok := taken.(object.Int); ok && n > 0 && int(n) < len(chunk) {
			chunk = chunk[:n] // a file without a buffer may take only a part
		}
		written += len(chunk)
	}
	return written, err
}

// Seek implements io.Seeker.
func (f File) Seek(offset int64, whence int) (int64, error) {
	_, err := object.CallMethod(f.Thread, f.Object, "seek", object.Int(offset), object.Int(whence))
	if err != nil {
		return 0, err
	}
	position, err := object.CallMethod(f.Thread, f.Object, "tell")
	n, _ := object.AsInt(object.OrNone(position))
	return n, err
}

// ReadAt implements io.ReaderAt, but moves the file's position.
func (f File) ReadAt(data []byte, offset int64) (int, error) {
	if _, err := f.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(f, data)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}
