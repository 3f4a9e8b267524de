package magneto

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/python/host"
)

// source is a place that Python imports from: a tree, or else a folder.
type source struct {
	folder string
	tree   fs.FS
}

// grant opens the sources and the other folders. The caller closes the grants, also after an error.
func (c *config) grant() error {
	working, err := os.Getwd()
	if err != nil {
		working = string(filepath.Separator) // relative paths will fail by themselves
	}

	for i := range c.sources {
		grant, err := c.sources[i].grant(working, i)
		if err != nil {
			return err
		}
		c.sources[i].folder = grant.Path()
		c.Grants, c.Path = append(c.Grants, grant), append(c.Path, grant.Path())
	}
	for _, f := range c.folders {
		grant, err := host.GrantFolder(f.path, f.writable)
		if err != nil {
			return err
		}
		c.Grants = append(c.Grants, grant)
	}

	if c.Directory = working; len(c.Path) > 0 {
		c.Directory = c.Path[0]
	}
	return nil
}

func (s source) grant(working string, position int) (*host.Grant, error) {
	if s.tree == nil {
		return host.GrantFolder(s.folder, false)
	}
	root := filepath.VolumeName(working) + string(filepath.Separator)
	return host.GrantTree(fmt.Sprintf("%s<fs%d>", root, position), s.tree), nil
}

// find locates a file that Go code names: in the first source that has it, or else where the process would.
// Go code needs no grant.
func (rt *Runtime) find(name string) (fs.FS, string) {
	if name == "" || filepath.IsAbs(name) {
		return checkpoint.OS, name
	}
	for _, s := range rt.sources {
		files, inside := checkpoint.OS, filepath.Join(s.folder, name)
		if s.tree != nil {
			files, inside = s.tree, path.Clean(filepath.ToSlash(name))
		}
		if _, err := fs.Stat(files, inside); err == nil {
			return files, inside
		}
	}
	return checkpoint.OS, name
}
