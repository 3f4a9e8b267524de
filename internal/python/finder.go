package python

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/stdlib"
)

const embeddedRoot = object.EmbeddedRoot

// finder says where modules come from.
type finder struct {
	files   *host.Files
	natives map[string]*object.ModuleDef
	sources []fs.FS         // the standard library's first
	granted map[string]bool // the names of the embedder's native modules
	hides   map[string]bool // the standard modules in whose place a program's file was found
}

// origin says what a module is made from.
type origin struct {
	native      *object.ModuleDef
	file        string
	directories []string // of a package
}

func (o origin) exists() bool { return o.native != nil || o.file != "" || o.directories != nil }

func newFinder(files *host.Files, config Config) finder {
	f := finder{
		files: files, sources: append([]fs.FS{stdlib.Sources()}, config.Sources...),
		natives: map[string]*object.ModuleDef{}, granted: map[string]bool{}, hides: map[string]bool{},
	}
	for _, native := range stdlib.Modules() {
		f.natives[native.Name] = native
	}
	for _, native := range config.Modules {
		f.natives[native.Name], f.granted[native.Name] = native, true
	}
	return f
}

// findEmbedded returns a top-level module of the standard library or of the embedder.
func (f *finder) findEmbedded(name string) origin {
	found := f.search(name, []string{embeddedRoot})
	if found.native = f.natives[name]; !found.exists() && stdlib.IsUnavailable(name) {
		return unavailable
	}
	return found
}

// unavailable is a package with nothing in it, whose every attribute fails when it is used.
var unavailable = origin{file: embeddedRoot + "/" + stdlib.UnavailableSource, directories: []string{}}

// isFixed reports whether an embedded module wins over all files. The embedder's do, so that a site-packages
// directory on the path cannot replace them with modules that need CPython.
func (f *finder) isFixed(name string) bool {
	inTree := func(tree fs.FS) bool { return exists(tree, name) || exists(tree, name+".py") }
	return stdlib.IsBuiltIn(name) || f.granted[name] || slices.ContainsFunc(f.sources[1:], inTree)
}

func (f *finder) findTopLevel(t *object.Thread, name string) (origin, error) {
	embedded := f.findEmbedded(name)
	if embedded.exists() && f.isFixed(name) {
		return embedded, nil
	}
	path := loadedAttr(t, "sys", "path")
	if path == nil {
		path = t.Runtime.Path
	}
	directories, err := directoriesIn(t, path)
	if err != nil {
		return origin{}, err
	}
	if !embedded.exists() {
		return f.require(name, directories)
	}
	if own := slices.Index(directories, embeddedRoot); own >= 0 {
		directories = directories[:own]
	}
	if found := f.search(name, directories); found.file != "" {
		f.hides[name] = true
		return found, nil
	}
	return embedded, nil
}

// isHidden reports whether a program's file takes the name of this top-level standard module.
func (f *finder) isHidden(t *object.Thread, name string) bool {
	if !f.hides[name] && t.Runtime.Modules.GetStr(t, name) == nil {
		_, _ = f.findTopLevel(t, name) // the import that follows meets any error again
	}
	return f.hides[name]
}

func (f *finder) findInPackage(t *object.Thread, name string, parent object.Value) (origin, error) {
	native := f.natives[name]
	path, err := object.LookupAttr(t, parent, "__path__")
	switch {
	case err != nil || path == nil && native != nil:
		return origin{native: native}, err
	case path == nil:
		return origin{}, notFound(name, "; '"+parentOf(name)+"' is not a package")
	}
	directories, err := directoriesIn(t, path)
	if err != nil {
		return origin{}, err
	}
	found, err := f.require(name, directories)
	if found.native = native; found.exists() {
		return found, nil
	} else if stdlib.IsUnavailable(name) && !slices.ContainsFunc(directories, isOnDisk) {
		return unavailable, nil
	}
	return found, err
}

func directoriesIn(t *object.Thread, path object.Value) (directories []string, err error) {
	err = object.Each(t, path, func(entry object.Value) error {
		if directory, ok := object.As[*object.Str](entry); ok {
			directories = append(directories, directory.String())
		}
		return nil
	})
	return directories, err
}

// require is search, with an error that says why nothing was found.
func (f *finder) require(name string, directories []string) (origin, error) {
	if found := f.search(lastPart(name), directories); found.exists() {
		return found, nil
	}
	for _, directory := range directories {
		if file := f.extensionIn(directory, lastPart(name)); file != "" {
			failure := object.ImportError.Newf(
				"'%s' is a C extension (%s), which Magneto cannot load because it does not contain CPython", name, file)
			return origin{}, failure.With("name", object.NewStr(name)).With("path", object.NewStr(file))
		}
	}
	return origin{}, notFound(name, "")
}

// extensionIn returns the shared library, such as name.abi3.so, from which CPython would load a module.
func (f *finder) extensionIn(directory, name string) string {
	if !isOnDisk(directory) {
		return ""
	}
	entries, _ := f.files.ReadDirNames(filepath.Clean(directory)) // what cannot be listed is not there
	for _, entry := range entries {
		if suffix := filepath.Ext(entry); firstPart(entry) == name && (suffix == ".so" || suffix == ".pyd") {
			return filepath.Join(directory, entry)
		}
	}
	return ""
}

// search looks for a module or package in each directory. Bare directories form a namespace package.
func (f *finder) search(name string, directories []string) (namespace origin) {
	if strings.ContainsAny(name, `/\`) {
		return origin{}
	}
	for _, directory := range directories {
		base := filepath.Join(directory, name)
		if isOnDisk(base) {
			base = f.files.Abs(base)
		}
		info := f.stat(base)
		isDirectory := info != nil && info.IsDir()
		if initial := filepath.Join(base, "__init__.py"); isDirectory && f.stat(initial) != nil {
			return origin{file: initial, directories: []string{base}}
		}
		if f.stat(base+".py") != nil {
			return origin{file: base + ".py"}
		}
		if isDirectory {
			namespace.directories = append(namespace.directories, base)
		}
	}
	return namespace
}

func isOnDisk(file string) bool { return !strings.HasPrefix(file, embeddedRoot) }

func exists(tree fs.FS, name string) bool {
	_, err := fs.Stat(tree, name)
	return err == nil
}

// embedded returns the source tree that holds an embedded file, or nil, and the file's name in it.
func (f *finder) embedded(file string) (fs.FS, string) {
	name := strings.TrimPrefix(filepath.ToSlash(file), embeddedRoot+"/")
	for _, tree := range f.sources {
		if exists(tree, name) {
			return tree, name
		}
	}
	return nil, name
}

func (f *finder) stat(file string) (info fs.FileInfo) {
	if isOnDisk(file) {
		info, _ = f.files.Stat(file) // what cannot be examined is not there
	} else if tree, name := f.embedded(file); tree != nil {
		info, _ = fs.Stat(tree, name)
	}
	return info
}

func (f *finder) read(file string) ([]byte, error) {
	if !isOnDisk(file) {
		if tree, name := f.embedded(file); tree != nil {
			return fs.ReadFile(tree, name)
		}
	}
	return f.files.ReadFile(file)
}
