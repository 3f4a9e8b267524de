package checkpoint

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Files is the part of package os that saving needs.
type Files interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	Remove(name string) error
	Rename(from, to string) error
}

// Replace writes a file under another name and then renames it, so that a save which fails or is killed leaves the
// old file whole. It keeps that file's permissions, and a link to it stays a link.
func Replace(files Files, path string, write func(w io.Writer) error) error {
	old, err := files.Stat(path)
	exists := err == nil
	if exists {
		// Opening it refuses a folder or a read-only file, which a rename would not.
		file, err := files.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		if !old.Mode().IsRegular() {
			return fill(file, write) // a device or a pipe cannot be replaced
		}
		file.Close()
	}

	target := followLinks(files, path)
	folder, _ := filepath.Split(target)
	temporary := fmt.Sprintf("%s.saving-%016x", folder, rand.Uint64())
	file, err := files.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return naming(path, err)
	}
	defer func() { _ = files.Remove(temporary) }() // it is gone if all went well
	defer file.Close()

	if exists {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = fill(file, write); err == nil && exists {
		err = file.Sync() // or a power cut could lose both the old and the new
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		return naming(path, err)
	}
	return files.Rename(temporary, target)
}

func followLinks(files Files, path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := files.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

func fill(file *os.File, write func(w io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// naming makes an error speak of the file that the user asked for.
func naming(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = path
	}
	return err
}
