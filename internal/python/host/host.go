// Package host is the one way from a runtime to the machine's files, so that an embedder can grant,
// confine or deny them. It also keeps each runtime's working directory apart from the process's.
package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/magneto/magneto/internal/python/object"
)

// FileSystem is the part of package os that programs reach. An *os.Root is one.
type FileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	Mkdir(name string, perm fs.FileMode) error
	Chmod(name string, mode fs.FileMode) error
	Chtimes(name string, accessed, modified time.Time) error
	Remove(name string) error
	Rename(from, to string) error
	Symlink(target, name string) error
}

// Files is a runtime's access to files. Its errors name paths as the program gave them.
type Files struct {
	system     FileSystem // nil denies everything
	restricted bool
	directory  string // empty until the program changes it
}

// Of returns the files of a thread's runtime. Unless Restrict was called, they are the process's.
func Of(t *object.Thread) *Files { return object.State[Files](t) }

// Restrict confines the runtime to a file system. Nil denies all access.
func (f *Files) Restrict(system FileSystem) { *f = Files{system: system, restricted: true} }

// Restricted reports whether Restrict was called.
func (f *Files) Restricted() bool { return f.restricted }

// Abs returns a clean name for a path, which is absolute unless the runtime is confined.
func (f *Files) Abs(name string) string {
	name = filepath.Clean(name)
	if absolute, err := filepath.Abs(f.Resolve(name)); err == nil && !f.restricted {
		return absolute
	}
	return name
}

// Resolve returns the name under which the file system knows a path.
func (f *Files) Resolve(name string) string {
	if f.directory == "" || name == "" || filepath.IsAbs(name) {
		return name
	}
	return f.directory + string(filepath.Separator) + name // not Join, which would fold ".." across links
}

// access runs one operation on a path.
func access[T any](f *Files, name string, operate func(FileSystem, string) (T, error)) (result T, err error) {
	switch {
	case !f.restricted:
		result, err = operate(machine{}, f.Resolve(name))
	case f.system != nil:
		result, err = operate(f.system, f.Resolve(name))
	default:
		err = &fs.PathError{Op: "access", Err: syscall.EACCES}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = name
	}
	return result, err
}

func (f *Files) change(name string, operate func(system FileSystem, path string) error) error {
	_, err := access(f, name, func(system FileSystem, path string) (any, error) { return nil, operate(system, path) })
	return err
}

// OpenFile is os.OpenFile.
func (f *Files) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return access(f, name, func(s FileSystem, path string) (*os.File, error) { return s.OpenFile(path, flag, perm) })
}

// ReadFile is os.ReadFile.
func (f *Files) ReadFile(name string) ([]byte, error) {
	return consume(f, name, func(file *os.File) ([]byte, error) { return io.ReadAll(file) })
}

// ReadDirNames returns the names in a directory.
func (f *Files) ReadDirNames(name string) ([]string, error) {
	return consume(f, name, func(directory *os.File) ([]string, error) { return directory.Readdirnames(0) })
}

func consume[T any](f *Files, name string, read func(*os.File) ([]T, error)) ([]T, error) {
	file, err := f.OpenFile(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read
	return read(file)
}

// Stat is os.Stat.
func (f *Files) Stat(name string) (fs.FileInfo, error) { return access(f, name, FileSystem.Stat) }

// Lstat is os.Lstat.
func (f *Files) Lstat(name string) (fs.FileInfo, error) { return access(f, name, FileSystem.Lstat) }

// Readlink is os.Readlink.
func (f *Files) Readlink(name string) (string, error) { return access(f, name, FileSystem.Readlink) }

// Remove is os.Remove.
func (f *Files) Remove(name string) error { return f.change(name, FileSystem.Remove) }

// Mkdir is os.Mkdir.
func (f *Files) Mkdir(name string, perm fs.FileMode) error {
	return f.change(name, func(s FileSystem, path string) error { return s.Mkdir(path, perm) })
}

// Chmod is os.Chmod.
func (f *Files) Chmod(name string, mode fs.FileMode) error {
	return f.change(name, func(s FileSystem, path string) error { return s.Chmod(path, mode) })
}

// Chtimes is os.Chtimes.
func (f *Files) Chtimes(name string, accessed, modified time.Time) error {
	return f.change(name, func(s FileSystem, path string) error { return s.Chtimes(path, accessed, modified) })
}

// Rename is os.Rename.
func (f *Files) Rename(from, to string) error {
	return f.change(from, func(s FileSystem, path string) error { return s.Rename(path, f.Resolve(to)) })
}

// Symlink is os.Symlink.
func (f *Files) Symlink(target, name string) error {
	return f.change(name, func(s FileSystem, path string) error { return s.Symlink(target, path) })
}

// Getwd returns the runtime's working directory.
func (f *Files) Getwd() (string, error) {
	if f.restricted {
		return filepath.Clean(f.directory), nil
	}
	directory, err := filepath.Abs(f.directory)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(directory)
}

// Chdir changes the runtime's working directory.
func (f *Files) Chdir(name string) error {
	info, err := f.Stat(name)
	if err != nil {
		return err
	} else if !info.IsDir() {
		return &fs.PathError{Op: "chdir", Path: name, Err: syscall.ENOTDIR}
	}
	f.directory = f.Resolve(name)
	if !f.restricted {
		f.directory, err = filepath.EvalSymlinks(f.directory)
	}
	return err
}

// machine is the process's own file system.
type machine struct{}

func (machine) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (machine) Stat(name string) (fs.FileInfo, error)     { return os.Stat(name) }
func (machine) Lstat(name string) (fs.FileInfo, error)    { return os.Lstat(name) }
func (machine) Readlink(name string) (string, error)      { return os.Readlink(name) }
func (machine) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }
func (machine) Chmod(name string, mode fs.FileMode) error { return os.Chmod(name, mode) }
func (machine) Remove(name string) error                  { return os.Remove(name) }
func (machine) Rename(from, to string) error              { return os.Rename(from, to) }
func (machine) Symlink(target, name string) error         { return os.Symlink(target, name) }
func (machine) Chtimes(name string, accessed, modified time.Time) error {
	return os.Chtimes(name, accessed, modified)
}
