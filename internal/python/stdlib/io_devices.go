package stdlib

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

// memory is the device of a BytesIO.
type memory struct {
	data     []byte
	position int
}

func (m *memory) Read(p []byte) (int, error) {
	if m.position >= len(m.data) {
		return 0, io.EOF
	}
	count := copy(p, m.data[m.position:])
	m.position += count
	return count, nil
}

func (m *memory) Write(p []byte) (int, error) {
	if m.position > builtin.MaxBytes-len(p) {
		return 0, object.MemoryError.Errorf("cannot hold more than %d bytes", builtin.MaxBytes)
	}
	m.data = append(m.data, make([]byte, max(m.position+len(p)-len(m.data), 0))...)
	m.position += copy(m.data[m.position:], p)
	return len(p), nil
}

func (m *memory) Seek(offset int64, whence int) (int64, error) {
	if whence == io.SeekStart && offset < 0 {
		return 0, object.ValueError.Errorf("negative seek value %d", offset)
	}
	origins := [...]int{io.SeekStart: 0, io.SeekCurrent: m.position, io.SeekEnd: len(m.data)}
	m.position = max(origins[whence]+int(offset), 0)
	return int64(m.position), nil
}

func (m *memory) Truncate(size int64) error {
	m.data = m.data[:min(int(size), len(m.data))]
	return nil
}

func (*memory) Close() error { return nil }

// console is the device of a standard stream. The embedder owns what is behind it.
type console struct {
	input  io.Reader
	output io.Writer
}

func (c console) Read(p []byte) (int, error) {
	if c.input == nil {
		return 0, io.EOF
	}
	return c.input.Read(p)
}

func (c console) Write(p []byte) (int, error) {
	if c.output == nil {
		return 0, syscall.EBADF
	}
	return c.output.Write(p)
}

func (console) Seek(int64, int) (int64, error) { return 0, syscall.ESPIPE }
func (console) Truncate(int64) error           { return syscall.EINVAL }
func (console) Close() error                   { return nil }

func isTerminal(f *binaryFile) object.Bool {
	c, _ := f.raw.(console)
	for _, end := range []any{c.input, c.output} {
		if file, ok := end.(interface{ Stat() (fs.FileInfo, error) }); ok {
			info, err := file.Stat()
			return err == nil && info.Mode()&fs.ModeCharDevice != 0
		}
	}
	return false
}

// A descriptorTable numbers a runtime's files. The numbers are its own, so a program cannot reach the host's.
type descriptorTable struct{ files []*binaryFile }

func descriptors(t *thread) []*binaryFile {
	table, r := object.State[descriptorTable](t), t.Runtime
	if table.files == nil {
		table.files = []*binaryFile{
			newBinaryFile(t, console{input: r.Stdin}, os.O_RDONLY, object.NewStr("<stdin>")),
			newBinaryFile(t, console{output: r.Stdout}, os.O_WRONLY, object.NewStr("<stdout>")),
			newBinaryFile(t, console{output: r.Stderr}, os.O_WRONLY, object.NewStr("<stderr>")),
		}
	}
	return table.files
}

func numberedFile(t *thread, number int) (*binaryFile, error) {
	if files := descriptors(t); 0 <= number && number < len(files) && files[number] != nil {
		return files[number], nil
	}
	return nil, syscall.EBADF
}

func fileNumber(t *thread, f *binaryFile) (value, error) {
	if _, inMemory := f.raw.(*memory); inMemory {
		return nil, unsupportedOperation.Errorf("fileno")
	} else if err := f.require(true, ""); err != nil {
		return nil, err
	}
	files := descriptors(t)
	if number := slices.Index(files, f); number >= 0 {
		return object.Int(number), nil
	} else if number = slices.Index(files, nil); number >= 0 {
		files[number] = f
		return object.Int(number), nil
	}
	object.State[descriptorTable](t).files = append(files, f)
	return object.Int(len(files)), nil
}
