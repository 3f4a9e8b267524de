package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/magneto/magneto/internal/python/object"
)

// Files is a runtime's access to files. Its errors name paths as the program gave them.
type Files struct {
	grants     []*Grant
	restricted bool
	directory  string // empty while it is the process's
}

// Of returns the files of a thread's runtime. Until a Policy is applied, they are the process's.
func Of(t *object.Thread) *Files { return &object.State[guest](t).files }

// Restricted reports whether the runtime is kept to its grants, and so may start no process.
func (f *Files) Restricted() bool { return f.restricted }

// Abs returns the clean, absolute name of a path.
func (f *Files) Abs(name string) string {
	name = filepath.Clean(name)
	if absolute, err := filepath.Abs(f.Resolve(name)); err == nil {
		return absolute
	}
	return name
}

// Resolve returns a name for a path that does not depend on the runtime's working directory.
func (f *Files) Resolve(name string) string {
	if f.directory == "" || name == "" || filepath.IsAbs(name) {
		return name
	}
	return f.directory + string(filepath.Separator) + name // not Join, which would fold ".." across links
}

// access runs one operation on a path.
func access[T any](f *Files, name string, how use, operate func(fileSystem, string) (T, error)) (result T, err error) {
	system, path, err := f.locate(name, how)
	if err == nil {
		result, err = operate(system, path)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = name
	}
	return result, err
}

func (f *Files) change(name string, how use, operate func(system fileSystem, path string) error) error {
	_, err := access(f, name, how|writing, func(system fileSystem, path string) (any, error) {
		return nil, operate(system, path)
	})
	return err
}

// Open opens a file or a directory for reading, wherever it lies.
func (f *Files) Open(name string) (File, error) { return access(f, name, following, openToRead) }

// OpenFile is os.OpenFile. It cannot open what lies in a tree, as Open can.
func (f *Files) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	how := following
	if flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC|os.O_APPEND) != 0 {
		how |= writing
	}
	return access(f, name, how, func(s fileSystem, path string) (*os.File, error) { return s.OpenFile(path, flag, perm) })
}

// FS returns Open as a file system, which takes any path that the program could give.
func (f *Files) FS() fs.FS { return anyPath{f} }

type anyPath struct{ files *Files }

func (a anyPath) Open(name string) (fs.File, error) { return a.files.Open(name) }

// ReadFile is os.ReadFile.
func (f *Files) ReadFile(name string) ([]byte, error) { return fs.ReadFile(f.FS(), name) }

// ReadDirNames returns the names in a directory.
func (f *Files) ReadDirNames(name string) ([]string, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read

	entries, err := file.ReadDir(0)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// Stat is os.Stat.
func (f *Files) Stat(name string) (fs.FileInfo, error) {
	return access(f, name, following, fileSystem.Stat)
}

// Lstat is os.Lstat.
func (f *Files) Lstat(name string) (fs.FileInfo, error) { return access(f, name, 0, fileSystem.Lstat) }

// Readlink is os.Readlink.
func (f *Files) Readlink(name string) (string, error) { return access(f, name, 0, fileSystem.Readlink) }

// Remove is os.Remove.
func (f *Files) Remove(name string) error { return f.change(name, 0, fileSystem.Remove) }

// Mkdir is os.Mkdir.
func (f *Files) Mkdir(name string, perm fs.FileMode) error {
	return f.change(name, 0, func(s fileSystem, path string) error { return s.Mkdir(path, perm) })
}

// Chmod is os.Chmod.
func (f *Files) Chmod(name string, mode fs.FileMode) error {
	return f.change(name, following, func(s fileSystem, path string) error { return s.Chmod(path, mode) })
}

// Chtimes is os.Chtimes.
func (f *Files) Chtimes(name string, accessed, modified time.Time) error {
	return f.change(name, following, func(s fileSystem, path string) error { return s.Chtimes(path, accessed, modified) })
}

// Rename is os.Rename. Two grants are like two disks, between which a file must be copied.
func (f *Files) Rename(from, to string) error {
	system, destination, err := f.locate(to, writing)
	if err != nil {
		return err
	}
	return f.change(from, 0, func(s fileSystem, path string) error {
		if s != system {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: syscall.EXDEV}
		}
		return s.Rename(path, destination)
	})
}

// Symlink is os.Symlink.
func (f *Files) Symlink(target, name string) error {
	return f.change(name, 0, func(s fileSystem, path string) error { return s.Symlink(target, path) })
}

// Getwd returns the runtime's working directory.
func (f *Files) Getwd() (string, error) {
	if f.directory != "" {
		return f.directory, nil
	}
	directory, err := os.Getwd()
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

	directory, err := f.walk(f.Resolve(name), following)
	if system, _, _ := f.locate(name, following); system == (machine{}) {
		if directory, err = filepath.EvalSymlinks(f.Resolve(name)); err == nil {
			directory, err = filepath.Abs(directory)
		}
	}
	if err == nil {
		f.directory = directory
	}
	return err
}
