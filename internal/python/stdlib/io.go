package stdlib

import (
	"cmp"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	unsupportedOperation = object.NewType("io.UnsupportedOperation", object.OSError, object.ValueError)

	ioBaseType       = object.NewType("io.IOBase", object.ObjectType).WithDict()
	bufferedBaseType = object.NewType("io.BufferedIOBase", ioBaseType)
	textBaseType     = object.NewType("io.TextIOBase", ioBaseType)
)

var ioModule = &object.ModuleDef{Name: "io", Members: members{
	"open":                 object.Func(open),
	"UnsupportedOperation": unsupportedOperation,
	"IOBase":               ioBaseType,
	"RawIOBase":            object.NewType("io.RawIOBase", ioBaseType),
	"BufferedIOBase":       bufferedBaseType,
	"TextIOBase":           textBaseType,
	"BufferedReader":       readerType,
	"BufferedWriter":       writerType,
	"BufferedRandom":       readWriterType,
	"BytesIO":              bytesIOType,
	"TextIOWrapper":        textFileType,
	"StringIO":             stringIOType,
	"DEFAULT_BUFFER_SIZE":  object.Int(chunkSize),
	"SEEK_SET":             object.Int(0),
	"SEEK_CUR":             object.Int(1),
	"SEEK_END":             object.Int(2),
}}

// chunkSize is how much a file reads ahead.
const chunkSize = 1 << 16

// A file is the part that all streams share. IOBase's methods call others by name, so subclasses can override those.
type file struct {
	object.Object
	closed bool
}

func newFile(t *thread, class *object.Type) file { return file{Object: object.NewObject(t, class)} }

type anyFile interface{ common() *file }

func (f *file) common() *file { return f }

// require fails if the file is closed, or lacks an ability.
func (f *file) require(able bool, ability string) error {
	if f.closed {
		return object.ValueError.Errorf("I/O operation on closed file.")
	} else if !able {
		return unsupportedOperation.Errorf("not %s", ability)
	}
	return nil
}

func init() {
	ifOpen := object.Func1(func(_ *thread, self value) (value, error) {
		return object.Result(self, self.(anyFile).common().require(true, ""))
	})
	table := members{
		"__new__": object.Constructor(func(t *thread, class *object.Type, _ object.Args) (value, error) {
			return &file{Object: object.NewObject(t, class)}, nil
		}),
		"__enter__": ifOpen,
		"__iter__":  ifOpen,
		"__exit__": object.Method(func(t *thread, self value, _ object.Args) (value, error) {
			return object.CallMethod(t, self, "close")
		}),
		"__next__":   object.Func1(nextLine),
		"closed":     object.Computed(func(f anyFile) object.Bool { return object.Bool(f.common().closed) }),
		"close":      object.Func1(closeFile),
		"flush":      returns(object.None),
		"readlines":  object.Method(readLines),
		"writelines": object.Func2(writeLines),
	}
	for _, name := range []string{"readable", "writable", "seekable", "isatty"} {
		table[name] = returns(object.False)
	}
	for _, name := range []string{"read", "readline", "write", "seek", "tell", "truncate", "fileno"} {
		table[name] = object.Func(func(*thread, object.Args) (value, error) {
			return nil, unsupportedOperation.Errorf("%s", name)
		})
	}
	ioBaseType.Define(table)
}

func closeFile(t *thread, self value) (_ value, err error) {
	f := self.(anyFile).common()
	if !f.closed {
		_, err = object.CallMethod(t, self, "flush")
	}
	f.closed = true
	return object.Done(err)
}

func nextLine(t *thread, self value) (value, error) {
	line, err := object.CallMethod(t, self, "readline")
	if err != nil {
		return nil, err
	}
	if more, err := object.Truth(t, line); more || err != nil {
		return object.Result(line, err)
	}
	return nil, object.NewException(object.StopIteration)
}

func readLines(t *thread, self value, args object.Args) (value, error) {
	hint := -1
	err := args.Unpack(t, "readlines(hint??, /)", &hint)
	lines := object.NewList(t, nil)
	for total := 0; err == nil && (hint <= 0 || total <= hint); {
		var line value
		var size int
		if line, err = object.Next(t, self); line == nil {
			break
		}
		lines.Append(t, line)
		size, err = object.Len(t, line)
		total += size
	}
	return object.Result(lines, err)
}

func writeLines(t *thread, self, lines value) (value, error) {
	return object.Done(object.Each(t, lines, func(line value) error {
		_, err := object.CallMethod(t, self, "write", line)
		return err
	}))
}

// sized makes a method such as read, whose one argument is a size that may be left out.
func sized[T any](name string, apply func(self T, t *thread, size int) (value, error)) *object.Builtin {
	signature := name + "(size??, /)"
	return object.Method(func(t *thread, self T, args object.Args) (value, error) {
		size := -1
		if err := args.Unpack(t, signature, &size); err != nil {
			return nil, err
		}
		return apply(self, t, size)
	})
}

var openFlags = map[string]int{
	"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREATE | os.O_TRUNC,
	"a": os.O_WRONLY | os.O_CREATE | os.O_APPEND, "x": os.O_WRONLY | os.O_CREATE | os.O_EXCL,
}

func parseMode(mode string) (flags int, binary bool, err error) {
	purpose := strings.NewReplacer("b", "", "t", "", "+", "").Replace(mode)
	flags, ok := openFlags[purpose]
	if strings.Trim(purpose, "rwax") != "" || strings.Count(mode, "b")+strings.Count(mode, "t") > 1 {
		return 0, false, object.ValueError.Errorf("invalid mode: '%s'", mode)
	} else if !ok {
		return 0, false, object.ValueError.Errorf("must have exactly one of create/read/write/append mode")
	}
	if strings.Contains(mode, "+") {
		flags = flags&^os.O_WRONLY | os.O_RDWR
	}
	return flags, strings.Contains(mode, "b"), nil
}

func open(t *thread, args object.Args) (value, error) {
	var target value
	var options textOptions
	mode, buffering, closes := "r", -1, true
	err := args.Unpack(t, "open(file, mode?, buffering?, encoding??, errors??, newline??, closefd?)",
		&target, &mode, &buffering, &options.encoding, &options.handler, &options.newline, &closes)
	if err != nil {
		return nil, err
	}
	flags, binary, err := parseMode(mode)
	if err != nil {
		return nil, err
	} else if binary && options != (textOptions{}) {
		return nil, object.ValueError.Errorf("binary mode doesn't take an encoding, errors or newline argument")
	}
	wrapper := &textFile{file: newFile(t, textFileType)}
	if err := wrapper.configure(options); err != nil { // before opening can truncate anything
		return nil, err
	}
	f, err := openTarget(t, target, flags, closes)
	if err != nil {
		return nil, err
	}
	f.Dict().SetStr(t, "mode", object.NewStr(mode))
	if binary {
		return f, nil
	}
	wrapper.buffer = f
	return wrapper, nil
}

// openTarget opens a path, or takes over the file with a number.
func openTarget(t *thread, target value, flags int, closes bool) (*binaryFile, error) {
	if number, ok := target.(object.Int); ok {
		f, err := numberedFile(t, int(number))
		if err == nil && !closes {
			f = newBinaryFile(t, f.raw, flags, target)
			f.borrowed = true
		}
		return f, err
	}
	var path host.Path
	if err := path.Unpack(t, target); err != nil {
		return nil, err
	}
	return openPath(t, path, flags, 0o666)
}

func openPath(t *thread, path host.Path, flags int, perm fs.FileMode) (*binaryFile, error) {
	opened, err := openDevice(t, string(path), flags, perm)
	if err != nil {
		return nil, err
	}
	info, err := opened.Stat()
	if err == nil && info.IsDir() {
		err = &fs.PathError{Op: "open", Path: string(path), Err: syscall.EISDIR}
	} else if err == nil && info.Mode().IsRegular() && flags&os.O_APPEND != 0 {
		_, err = opened.Seek(info.Size(), 0)
	}
	if err != nil {
		return nil, cmp.Or(err, opened.Close())
	}
	return newBinaryFile(t, opened, flags, host.Text(string(path))), nil
}

// A diskFile is the device of a path.
type diskFile interface {
	device
	Stat() (fs.FileInfo, error)
}

func openDevice(t *thread, path string, flags int, perm fs.FileMode) (diskFile, error) {
	if flags != os.O_RDONLY {
		return host.Of(t).OpenFile(path, flags, perm)
	}
	file, err := host.Of(t).Open(path)
	if disk, ok := file.(diskFile); ok {
		return disk, nil
	}
	return unwritable{file}, err
}

// unwritable is the device of a file in an embedder's fs.FS.
type unwritable struct{ host.File }

func (unwritable) Write([]byte) (int, error) { return 0, syscall.EBADF }
func (unwritable) Truncate(int64) error      { return syscall.EBADF }
