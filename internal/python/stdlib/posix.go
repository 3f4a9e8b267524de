package stdlib

import (
	"crypto/rand"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

var posixModule = &object.ModuleDef{Name: "posix", Init: initEnvironment, Members: members{
	"O_RDONLY": object.Int(os.O_RDONLY), "O_WRONLY": object.Int(os.O_WRONLY), "O_RDWR": object.Int(os.O_RDWR),
	"O_APPEND": object.Int(os.O_APPEND), "O_CREAT": object.Int(os.O_CREATE), "O_EXCL": object.Int(os.O_EXCL),
	"O_TRUNC": object.Int(os.O_TRUNC),

	"stat_result":       statResultType,
	"fspath":            object.Func1(host.FSPath).Pure(),
	"stat":              statFunction(true),
	"lstat":             statFunction(false),
	"fstat":             object.Method0(statDescriptor),
	"getuid":            object.Func0(func(*thread) (value, error) { return object.Int(os.Getuid()), nil }),
	"listdir":           object.Func(listDirectory),
	"readlink":          object.Func(readLink),
	"getcwd":            object.Func0(workingDirectory),
	"chdir":             onPath("chdir", (*host.Files).Chdir),
	"remove":            onPath("remove", removeFile),
	"unlink":            onPath("unlink", removeFile),
	"rmdir":             onPath("rmdir", removeDirectory),
	"mkdir":             onPathWithMode("mkdir(path, mode?)", (*host.Files).Mkdir),
	"chmod":             onPathWithMode("chmod(path, mode)", (*host.Files).Chmod),
	"rename":            onTwoPaths("rename", (*host.Files).Rename),
	"replace":           onTwoPaths("replace", (*host.Files).Rename),
	"symlink":           onTwoPaths("symlink", (*host.Files).Symlink),
	"open":              object.Func(openDescriptor),
	"fdopen":            object.Func(open),
	"close":             onDescriptor("close"),
	"read":              onDescriptor("read1"),
	"write":             onDescriptor("write"),
	"isatty":            onDescriptor("isatty"),
	"fsync":             onDescriptor("_sync"),
	"utime":             object.Func(setTimes),
	"urandom":           object.Func1(randomBytes),
	"strerror":          object.Func1(describeErrno),
	"kill":              object.Func(kill),
	"getppid":           object.Func0(func(*thread) (value, error) { return object.Int(os.Getppid()), nil }),
	"getpid":            object.Func0(func(*thread) (value, error) { return object.Int(os.Getpid()), nil }),
	"cpu_count":         returns(object.Int(runtime.NumCPU())),
	"process_cpu_count": returns(object.Int(runtime.NumCPU())),
}}

func initEnvironment(t *thread, module *object.Module) error {
	environment := object.NewDict(t)
	for _, entry := range host.Environ(t) {
		name, setting, _ := strings.Cut(entry, "=")
		environment.Store(t, host.Text(name), host.Text(setting))
	}
	module.Define(t, members{"environ": environment})
	return nil
}

func onPath(name string, operate func(files *host.Files, path string) error) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var path host.Path
		if err := args.Unpack(t, name+"(path)", &path); err != nil {
			return nil, err
		}
		return object.Done(operate(host.Of(t), string(path)))
	})
}

func onPathWithMode(signature string, operate func(*host.Files, string, fs.FileMode) error) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		path, mode := host.Path(""), int(fs.ModePerm)
		if err := args.Unpack(t, signature, &path, &mode); err != nil {
			return nil, err
		}
		return object.Done(operate(host.Of(t), string(path), fs.FileMode(mode).Perm()))
	})
}

func onTwoPaths(name string, operate func(files *host.Files, first, second string) error) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var first, second host.Path
		if err := args.Unpack(t, name+"(src, dst)", &first, &second); err != nil {
			return nil, err
		}
		return object.Done(operate(host.Of(t), string(first), string(second)))
	})
}

func setTimes(t *thread, args object.Args) (value, error) {
	var (
		path  host.Path
		given *object.Tuple
	)
	if err := args.Unpack(t, "utime(path, times??)", &path, &given); err != nil {
		return nil, err
	}
	accessed, modified := time.Now(), time.Now()
	if given != nil {
		var first, second float64
		if err := (object.Args{Values: given.Items}).Unpack(t, "utime(atime, mtime, /)", &first, &second); err != nil {
			return nil, err
		}
		accessed, modified = time.UnixMicro(int64(first*1e6)), time.UnixMicro(int64(second*1e6))
	}
	return object.Done(host.Of(t).Chtimes(string(path), accessed, modified))
}

// removeFile and removeDirectory tell the two apart, which Go's Remove does not.
func removeFile(files *host.Files, path string) error {
	if info, err := files.Lstat(path); err == nil && info.IsDir() {
		return &fs.PathError{Op: "remove", Path: path, Err: syscall.EISDIR}
	}
	return files.Remove(path)
}

func removeDirectory(files *host.Files, path string) error {
	if info, err := files.Lstat(path); err == nil && !info.IsDir() {
		return &fs.PathError{Op: "rmdir", Path: path, Err: syscall.ENOTDIR}
	}
	return files.Remove(path)
}

func listDirectory(t *thread, args object.Args) (value, error) {
	path := host.Path(".")
	if err := args.Unpack(t, "listdir(path??)", &path); err != nil {
		return nil, err
	}
	names, err := host.Of(t).ReadDirNames(string(path))
	return object.Result(object.ListOf(t, names, host.Text), err)
}

func readLink(t *thread, args object.Args) (value, error) {
	var path host.Path
	if err := args.Unpack(t, "readlink(path)", &path); err != nil {
		return nil, err
	}
	target, err := host.Of(t).Readlink(string(path))
	return object.Result(host.Text(target), err)
}

func workingDirectory(t *thread) (value, error) {
	directory, err := host.Of(t).Getwd()
	return object.Result(host.Text(directory), err)
}

func openDescriptor(t *thread, args object.Args) (value, error) {
	path, flags, mode := host.Path(""), 0, int(fs.ModePerm)
	if err := args.Unpack(t, "open(path, flags, mode?)", &path, &flags, &mode); err != nil {
		return nil, err
	}
	f, err := openPath(t, path, flags, fs.FileMode(mode).Perm())
	if err != nil {
		return nil, err
	}
	return fileNumber(t, f)
}

// onDescriptor makes a function that calls a method of the file with a number.
func onDescriptor(method string) *object.Builtin {
	return object.Method(func(t *thread, number object.Int, args object.Args) (value, error) {
		f, err := numberedFile(t, int(number))
		if err != nil {
			return nil, err
		}
		return object.CallMethod(t, f, method, args.Values...)
	})
}

func randomBytes(t *thread, size value) (value, error) {
	zeros, err := object.Call(t, builtin.ByteArrayType, size)
	if err != nil {
		return nil, err
	}
	data := *zeros.(*builtin.ByteArray).Edit(t)
	_, err = rand.Read(data)
	return object.Result(object.Bytes(data), err)
}

func describeErrno(t *thread, v value) (value, error) {
	number, err := object.Index(t, v)
	return object.Result(object.AsException(t, syscall.Errno(number)).Detail("strerror"), err)
}
