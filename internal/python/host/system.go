package host

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// fileSystem is the part of package os that programs reach. An *os.Root is one.
type fileSystem interface {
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

// tree is an fs.FS as a file system that cannot be written.
type tree struct{ files fs.FS }

func readOnly(name string) error { return &fs.PathError{Op: "write", Path: name, Err: syscall.EROFS} }

func (t *tree) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(t.files, filepath.ToSlash(name))
}
func (t *tree) Lstat(name string) (fs.FileInfo, error) {
	return fs.Lstat(t.files, filepath.ToSlash(name))
}
func (t *tree) Readlink(name string) (string, error) {
	return fs.ReadLink(t.files, filepath.ToSlash(name))
}

func (*tree) OpenFile(name string, _ int, _ fs.FileMode) (*os.File, error) {
	return nil, readOnly(name)
}
func (*tree) Mkdir(name string, _ fs.FileMode) error    { return readOnly(name) }
func (*tree) Chmod(name string, _ fs.FileMode) error    { return readOnly(name) }
func (*tree) Chtimes(name string, _, _ time.Time) error { return readOnly(name) }
func (*tree) Remove(name string) error                  { return readOnly(name) }
func (*tree) Rename(from, _ string) error               { return readOnly(from) }
func (*tree) Symlink(_, name string) error              { return readOnly(name) }

// File is open for reading. It is an *os.File unless it lies in a tree.
type File interface {
	fs.ReadDirFile
	io.ReaderAt
	io.Seeker
}

func openToRead(system fileSystem, name string) (File, error) {
	if t, ok := system.(*tree); ok {
		return t.open(filepath.ToSlash(name))
	}
	file, err := system.OpenFile(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// treeFile gives any fs.File all the methods of File.
type treeFile struct {
	*io.SectionReader
	file fs.File
	name string
}

func (t *tree) open(name string) (File, error) {
	file, err := t.files.Open(name)
	if err != nil {
		return nil, err
	}
	contents, err := contentsOf(file)
	if err != nil {
		_ = file.Close() // only read
		return nil, err
	}
	return &treeFile{contents, file, name}, nil
}

// contentsOf reads a file into memory only if it has no random access, as a compressed one has not.
func contentsOf(file fs.File) (*io.SectionReader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var data []byte
	if random, ok := file.(io.ReaderAt); ok {
		return io.NewSectionReader(random, 0, info.Size()), nil
	} else if !info.IsDir() {
		data, err = io.ReadAll(file)
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func (f *treeFile) Stat() (fs.FileInfo, error) { return f.file.Stat() }
func (f *treeFile) Close() error               { return f.file.Close() }

func (f *treeFile) ReadDir(count int) ([]fs.DirEntry, error) {
	if directory, ok := f.file.(fs.ReadDirFile); ok {
		return directory.ReadDir(count)
	}
	return nil, &fs.PathError{Op: "readdir", Path: f.name, Err: syscall.ENOTDIR}
}
