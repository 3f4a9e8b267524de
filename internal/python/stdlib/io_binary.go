package stdlib

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	readerType     = object.NewType("io.BufferedReader", bufferedBaseType)
	writerType     = object.NewType("io.BufferedWriter", bufferedBaseType)
	readWriterType = object.NewType("io.BufferedRandom", bufferedBaseType)
	bytesIOType    = object.NewType("io.BytesIO", bufferedBaseType)
)

// A device is where a binary file's bytes are: an *os.File, memory, or the runtime's console.
type device interface {
	io.ReadWriteSeeker
	io.Closer
	Truncate(size int64) error
}

// A binaryFile reads ahead, but writes through. Nothing closes a dropped file promptly here, as reference
// counting does in CPython, so buffering writes would lose those of open(path, "w").write(text).
type binaryFile struct {
	file
	raw                device
	ahead              []byte
	readable, writable bool
	borrowed           bool // closing leaves the device open
	isPipe             bool
}

func newBinaryFile(t *thread, raw device, flags int, name value) *binaryFile {
	class := readerType
	if flags&os.O_RDWR != 0 {
		class = readWriterType
	} else if flags&os.O_WRONLY != 0 {
		class = writerType
	}
	f := &binaryFile{raw: raw, readable: class != writerType, writable: class != readerType}
	f.Object = object.NewObject(t, class)
	f.Dict().SetStr(t, "name", name)
	return f
}

func init() {
	for _, class := range []*object.Type{readerType, writerType, readWriterType, bytesIOType} {
		class.Define(members{
			"read":     sized("read", (*binaryFile).read),
			"read1":    sized("read1", (*binaryFile).readSome),
			"readline": sized("readline", (*binaryFile).readLine),
			"truncate": sized("truncate", (*binaryFile).truncate),
			"readinto": object.Method(readInto),
			"write":    object.Method1(writeBytes),
			"seek":     object.Method(seekBytes),
			"tell": object.Method0(func(_ *thread, f *binaryFile) (value, error) {
				return object.Result(f.tell())
			}),
			"flush":    object.Method0(flushBytes),
			"_sync":    object.Method0(syncBytes),
			"close":    object.Method0(closeBytes),
			"fileno":   object.Method0(fileNumber),
			"isatty":   object.Query(isTerminal),
			"readable": object.Query(func(f *binaryFile) object.Bool { return object.Bool(f.readable) }),
			"writable": object.Query(func(f *binaryFile) object.Bool { return object.Bool(f.writable) }),
			"seekable": object.Query(isSeekable),
		})
	}
	bytesIOType.Define(members{
		"__new__":   object.Constructor(newBytesIO),
		"__init__":  object.Method(initBytesIO),
		"getvalue":  object.Method0(contentsOf),
		"getbuffer": object.Method0(viewOf),
	})
}

// fill reads ahead once, and reports whether it got anything.
func (f *binaryFile) fill(t *thread, size int) (bool, error) {
	if err := t.Reserve(len(f.ahead) + size); err != nil {
		return false, err
	}
	chunk := make([]byte, size)
	var count int
	var err error
	if _, waits := f.raw.(console); waits || f.isPipe {
		t.Unlocked(func() { count, err = f.raw.Read(chunk) })
	} else {
		count, err = f.raw.Read(chunk)
	}
	if len(f.ahead) == 0 {
		f.ahead = chunk[:count]
	} else {
		f.ahead = append(f.ahead, chunk[:count]...)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	} else if len(f.ahead) > builtin.MaxBytes {
		err = object.MemoryError.Errorf("cannot hold more than %d bytes", builtin.MaxBytes)
	}
	return count > 0, err
}

// take reads ahead until enough says how much is wanted, or the file ends. A negative limit is none.
func (f *binaryFile) take(t *thread, limit int, enough func() int) (value, error) {
	if limit < 0 {
		limit = builtin.MaxBytes
	}
	err, wanted := f.require(f.readable, "readable"), enough()
	for more := true; more && err == nil && wanted < 0 && len(f.ahead) < limit; wanted = enough() {
		more, err = f.fill(t, max(chunkSize, min(len(f.ahead), limit-len(f.ahead))))
	}
	if err != nil {
		return nil, err
	} else if wanted < 0 {
		wanted = len(f.ahead)
	}
	taken := object.Bytes(f.ahead[:min(wanted, limit)])
	if f.ahead = f.ahead[len(taken):]; len(f.ahead) == 0 {
		f.ahead = nil
	}
	return taken, nil
}

func (f *binaryFile) read(t *thread, size int) (value, error) {
	return f.take(t, size, func() int { return -1 })
}

func (f *binaryFile) readSome(t *thread, size int) (value, error) {
	return f.take(t, size, func() int { return endOrNone(len(f.ahead)) })
}

func (f *binaryFile) readLine(t *thread, size int) (value, error) {
	return f.take(t, size, func() int { return endOrNone(bytes.IndexByte(f.ahead, '\n') + 1) })
}

func endOrNone(end int) int {
	if end == 0 {
		return -1
	}
	return end
}

func readInto(t *thread, f *binaryFile, args object.Args) (value, error) {
	var target builtin.Writable
	if err := args.Unpack(t, "readinto(buffer, /)", &target); err != nil {
		return nil, err
	}
	space, err := target.EditBuffer(t)
	if err != nil {
		return nil, err
	}
	data, err := f.read(t, len(space))
	if err != nil {
		return nil, err
	}
	return object.Int(copy(space, data.(object.Bytes))), nil
}

// rewind gives back what was read ahead, so that the device is at the file's position.
func (f *binaryFile) rewind(able bool, ability string) error {
	err := f.require(able, ability)
	if err == nil && len(f.ahead) > 0 {
		_, err = f.raw.Seek(-int64(len(f.ahead)), io.SeekCurrent)
		f.ahead = nil
	}
	return err
}

func writeBytes(t *thread, f *binaryFile, v value) (value, error) {
	data, ok := object.AsBuffer(t, v)
	if !ok {
		return nil, object.TypeError.Errorf("a bytes-like object is required, not '%s'", object.TypeName(v))
	} else if err := f.rewind(f.writable, "writable"); err != nil {
		return nil, err
	}
	written := data.Buffer(t)
	if m, ok := f.raw.(*memory); ok {
		if err := t.Reserve(m.position + len(written) - len(m.data)); err != nil {
			return nil, err
		}
	}
	count, err := f.write(t, written)
	return object.Result(object.Int(count), err)
}

// write lets other threads run if it may wait, since one of them may have to drain the other end of a pipe.
func (f *binaryFile) write(t *thread, data []byte) (count int, err error) {
	if !f.isPipe {
		return f.raw.Write(data)
	}
	data = slices.Clone(data)
	t.Unlocked(func() { count, err = f.raw.Write(data) })
	return count, err
}

func seekBytes(t *thread, f *binaryFile, args object.Args) (value, error) {
	var offset int64
	var whence int
	if err := args.Unpack(t, "seek(offset, whence?, /)", &offset, &whence); err != nil {
		return nil, err
	} else if whence < io.SeekStart || whence > io.SeekEnd {
		return nil, object.ValueError.Errorf("invalid whence (%d, should be 0, 1 or 2)", whence)
	} else if err := f.rewind(true, ""); err != nil {
		return nil, err
	}
	position, err := f.raw.Seek(offset, whence)
	return object.Result(object.Int(position), err)
}

func (f *binaryFile) tell() (object.Int, error) {
	if err := f.require(true, ""); err != nil {
		return 0, err
	}
	position, err := f.raw.Seek(0, io.SeekCurrent)
	return object.Int(position) - object.Int(len(f.ahead)), err
}

func isSeekable(f *binaryFile) object.Bool {
	_, err := f.tell()
	return err == nil
}

func (f *binaryFile) truncate(_ *thread, size int) (value, error) {
	if err := f.rewind(f.writable, "writable"); err != nil {
		return nil, err
	}
	length, err := f.tell()
	if size >= 0 {
		length = object.Int(size)
	}
	if err == nil {
		err = f.raw.Truncate(int64(length))
	}
	return object.Result(length, err)
}

func flushBytes(_ *thread, f *binaryFile) (value, error) {
	err := f.require(true, "")
	if c, ok := f.raw.(console); ok && err == nil {
		if buffered, ok := c.output.(interface{ Flush() error }); ok {
			err = buffered.Flush()
		}
	}
	return object.Done(err)
}

func syncBytes(_ *thread, f *binaryFile) (value, error) {
	if disk, ok := f.raw.(*os.File); ok {
		return object.Done(disk.Sync())
	}
	return nil, syscall.EINVAL
}

func closeBytes(t *thread, f *binaryFile) (value, error) {
	if f.closed {
		return object.None, nil
	}
	_, err := closeFile(t, f)
	if numbered := descriptors(t); slices.Contains(numbered, f) {
		numbered[slices.Index(numbered, f)] = nil
	}
	if f.ahead = nil; !f.borrowed {
		err = errors.Join(err, f.raw.Close())
	}
	return object.Done(err)
}

func newBytesIO(t *thread, class *object.Type, _ object.Args) (value, error) {
	return &binaryFile{file: newFile(t, class), raw: &memory{}, readable: true, writable: true}, nil
}

func initBytesIO(t *thread, f *binaryFile, args object.Args) (value, error) {
	var initial []byte
	err := args.Unpack(t, "BytesIO(initial_bytes??)", &initial)
	f.raw, f.ahead = &memory{data: slices.Clone(initial)}, nil
	return object.Done(err)
}

func contentsOf(_ *thread, f *binaryFile) (value, error) {
	return object.Result(object.Bytes(f.raw.(*memory).data), f.require(true, ""))
}

// viewOf is read-only, because writes through it could not reach what the file has read ahead.
func viewOf(t *thread, f *binaryFile) (value, error) {
	contents, err := contentsOf(t, f)
	if err != nil {
		return nil, err
	}
	return object.Call(t, builtin.MemoryViewType, contents)
}
