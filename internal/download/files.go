package download

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/magneto/magneto/internal/system"
)

// Files is the part of package os that downloads use, so that a confined runtime can give its own.
type Files interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	ReadFile(name string) ([]byte, error)
	Stat(name string) (fs.FileInfo, error)
	Mkdir(name string, perm fs.FileMode) error
	Remove(name string) error
	Rename(from, to string) error
	Symlink(target, name string) error
}

// OS is the process's files.
var OS Files = machine{}

type machine struct{}

func (machine) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (machine) ReadFile(name string) ([]byte, error)      { return os.ReadFile(name) }
func (machine) Stat(name string) (fs.FileInfo, error)     { return os.Stat(name) }
func (machine) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }
func (machine) Remove(name string) error                  { return os.Remove(name) }
func (machine) Rename(from, to string) error              { return os.Rename(from, to) }
func (machine) Symlink(target, name string) error         { return os.Symlink(target, name) }

func (c *Client) exists(path string) bool {
	_, err := c.Files.Stat(path)
	return err == nil
}

// makeParent makes the folders that lead to a path.
func (c *Client) makeParent(path string) error {
	parent := filepath.Dir(path)
	if _, err := c.Files.Stat(parent); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return err
	} else if err := c.makeParent(parent); err != nil {
		return err
	} else if err := c.Files.Mkdir(parent, 0o777); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func (c *Client) create(path string) (*os.File, error) {
	if err := c.makeParent(path); err != nil {
		return nil, err
	}
	return c.Files.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
}

// replace gives a path new contents all at once.
func (c *Client) replace(path string, contents io.Reader) error {
	temporary := path + "." + rand.Text()[:8] + ".tmp"
	file, err := c.create(temporary)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	if err = errors.Join(err, file.Close()); err == nil {
		err = c.Files.Rename(temporary, path)
	}
	if err != nil {
		_ = c.Files.Remove(temporary) // the first error says more
	}
	return err
}

// write is replace, unless the file already says that.
func (c *Client) write(path, contents string) error {
	if old, err := c.Files.ReadFile(path); err == nil && string(old) == contents {
		return nil
	}
	return c.replace(path, strings.NewReader(contents))
}

func (c *Client) copyFile(from, to string) error {
	file, err := c.Files.OpenFile(from, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.replace(to, file)
}

// lock waits for the lock that Python's filelock takes. The system releases it if the process dies.
func (c *Client) lock(ctx context.Context, path string) (release func(), err error) {
	for {
		file, err := c.create(path)
		if err != nil {
			return nil, err
		}
		if system.TryLock(file) && c.isAt(file, path) {
			return func() { _ = file.Close() }, nil // nothing was written
		}
		_ = file.Close() // as above
		if err := sleep(ctx, 50*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

// isAt notices a lock file that its last holder has deleted.
func (c *Client) isAt(file *os.File, path string) bool {
	open, openErr := file.Stat()
	named, namedErr := c.Files.Stat(path)
	return openErr == nil && namedErr == nil && os.SameFile(open, named)
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
