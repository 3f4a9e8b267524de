package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/magneto/magneto/internal/python/object"
)

// Grant is a folder that a runtime may use, with all that is under it.
type Grant struct {
	// names are its absolute paths: as it was given, and with no links.
	names    []string
	system   fileSystem
	writable bool
}

// GrantFolder opens a folder of the machine. The caller closes the grant.
func GrantFolder(folder string, writable bool) (*Grant, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	actual, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(actual)
	if err != nil {
		return nil, err
	}
	return &Grant{names: []string{absolute, actual}, system: root, writable: writable}, nil
}

// GrantTree shows the files of an fs.FS, for reading, at an absolute path that the machine need not have.
func GrantTree(path string, files fs.FS) *Grant {
	return &Grant{names: []string{path}, system: &tree{files}}
}

// Path returns where a program finds the grant.
func (g *Grant) Path() string { return g.names[0] }

// Close ends the grant. Files that are open stay so.
func (g *Grant) Close() {
	if root, ok := g.system.(*os.Root); ok {
		_ = root.Close() // nothing is written through the folder's own descriptor
	}
}

// inside returns the name, relative to the grant, of a clean and absolute path that lies in it.
func (g *Grant) inside(path string) (string, bool) {
	for _, name := range g.names {
		if relative, err := filepath.Rel(name, path); err == nil && filepath.IsLocal(relative) {
			return relative, true
		}
	}
	return "", false
}

// use says what an operation does with a path.
type use uint8

const (
	following use = 1 << iota // a link at its end
	writing
)

// locate returns the file system that serves a path, and the path's name in it.
func (f *Files) locate(name string, how use) (fileSystem, string, error) {
	whole := f.Resolve(name)
	if !f.restricted && len(f.grants) == 0 || name == "" {
		return machine{}, whole, nil // which has no file of an empty name
	}
	path, err := f.walk(whole, how)
	if err != nil {
		return nil, "", &fs.PathError{Op: "access", Path: name, Err: err}
	}

	grant, relative := f.grantOf(path, how)
	switch {
	case !f.restricted && (grant == nil || !grant.isTree()):
		return machine{}, whole, nil
	case grant != nil && (grant.writable || how&writing == 0):
		return grant.system, relative, nil
	case grant != nil:
		err = object.Refusal("the runtime may only read this folder")
	default:
		err = object.Refusal("the runtime has not been granted this path")
	}
	return nil, "", &fs.PathError{Op: "access", Path: name, Err: err}
}

func (g *Grant) isTree() bool {
	_, ok := g.system.(*tree)
	return ok
}

// grantOf returns the innermost grant that holds a path, or nil. For writing, one that allows it comes first.
func (f *Files) grantOf(path string, how use) (best *Grant, relative string) {
	for _, grant := range f.grants {
		name, ok := grant.inside(path)
		if !ok {
			continue
		}
		better := best == nil || name == "." || len(name) < len(relative)
		if best != nil && how&writing != 0 && grant.writable != best.writable {
			better = grant.writable
		}
		if better {
			best, relative = grant, name
		}
	}
	return best, relative
}

const mostLinks = 40

// walk returns where a path leads. It follows the links that lie in grants, and looks at nothing outside them.
// A link may so lead to another grant. If it changes meanwhile, os.Root still keeps the operation in its folder.
func (f *Files) walk(path string, how use) (string, error) {
	current, rest := splitRoot(path)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(current, rest[0])
		rest = rest[1:]

		target := ""
		if grant, relative := f.grantOf(next, 0); grant != nil && relative != "." && (len(rest) > 0 || how&following != 0) {
			target, _ = grant.system.Readlink(relative) // what is not a link is left for the operation to judge
		}
		if target == "" {
			current = next
			continue
		}
		if links++; links > mostLinks {
			return "", syscall.ELOOP
		}
		root, parts := splitRoot(target)
		if rest = append(parts, rest...); root != "" {
			current = root
		}
	}
	return current, nil
}

// splitRoot returns the root of a path, which is "" if it is relative, and the names under that.
func splitRoot(path string) (root string, parts []string) {
	volume := filepath.VolumeName(path)
	if path = filepath.ToSlash(path[len(volume):]); strings.HasPrefix(path, "/") {
		root = volume + string(filepath.Separator)
	}
	return root, strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}
