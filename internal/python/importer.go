package python

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// embeddedRoot stands for the embedded sources in file names and in a package's __path__.
const embeddedRoot = "<embedded>"

// importer finds and loads modules. Natives and embedded sources come before the path, so that a
// site-packages directory on it cannot replace them with modules that need CPython.
type importer struct {
	natives map[string]*object.ModuleDef
	sources []fs.FS
	loading map[string]*loading
	awaited map[*object.Thread]*loading
}

// loading is a module whose body a thread is running.
type loading struct {
	owner *object.Thread
	done  chan struct{}
}

// origin says what a module is made from.
type origin struct {
	native      *object.ModuleDef
	file        string
	directories []object.Value // of a package
}

func newImporter(natives []*object.ModuleDef, sources []fs.FS) *importer {
	im := &importer{
		natives: map[string]*object.ModuleDef{}, sources: sources,
		loading: map[string]*loading{}, awaited: map[*object.Thread]*loading{},
	}
	for _, native := range append(natives, im.module()) {
		im.natives[native.Name] = native
	}
	return im
}

func parentOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func notFound(name, detail string) error {
	return object.ModuleNotFoundError.Newf("No module named '%s'%s", name, detail).With("name", object.NewStr(name))
}

// load returns a module, which it imports if need be. Capture sees none of this.
func (im *importer) load(t *object.Thread, name string) (object.Value, error) {
	defer t.Unrecorded()()
	im.await(t, name)
	switch module := t.Runtime.Modules.GetStr(t, name); {
	case module == object.None:
		return nil, notFound(name, "; None in sys.modules")
	case module != nil:
		return module, nil
	case name == "":
		return nil, object.ValueError.Errorf("Empty module name")
	}
	found, parent, err := im.locate(t, name)
	if module := t.Runtime.Modules.GetStr(t, name); module != nil {
		return module, nil // importing the parent imported it
	}
	if err == nil {
		err = im.create(t, name, found)
	}
	if err != nil {
		return nil, err
	}
	module := object.OrNone(t.Runtime.Modules.GetStr(t, name)) // a module may put something else in its place
	if parent != nil {
		err = object.SetAttr(t, parent, lastPart(name), module)
	}
	return module, err
}

// await waits for another thread to finish a module, unless that thread is waiting for this one.
func (im *importer) await(t *object.Thread, name string) {
	pending := im.loading[name]
	for blocker := pending; blocker != nil; blocker = im.awaited[blocker.owner] {
		if blocker.owner == t {
			return
		}
	}
	if pending != nil {
		im.awaited[t] = pending
		t.Unlocked(func() { <-pending.done })
		delete(im.awaited, t)
	}
}

func (im *importer) create(t *object.Thread, name string, found origin) (err error) {
	module := object.NewModule(t, name)
	module.Dict().SetStr(t, "__package__", object.NewStr(parentOf(name)))
	if found.directories != nil {
		module.Dict().SetStr(t, "__package__", object.NewStr(name))
		module.Dict().SetStr(t, "__path__", object.NewList(t, found.directories))
	}
	t.Runtime.Modules.SetStr(t, name, module)
	pending := &loading{t, make(chan struct{})}
	im.loading[name] = pending
	defer func() {
		delete(im.loading, name)
		close(pending.done)
	}()

	if found.native != nil {
		err = found.native.Fill(t, module)
	}
	if found.file != "" && err == nil {
		err = im.execute(t, module, found.file)
	}
	if err != nil {
		_, _ = t.Runtime.Modules.Delete(t, object.NewStr(name)) // a str cannot fail to hash
	}
	return err
}

func (im *importer) execute(t *object.Thread, module *object.Module, file string) error {
	source, err := im.read(file)
	if err != nil {
		return err
	}
	code, err := vm.Compiled(compile.Source(file, source, compile.Exec))
	if err != nil {
		return err
	}
	globals := module.Dict()
	globals.SetStr(t, "__file__", object.NewStr(file))
	_, err = vm.Exec(t, code, globals, globals)
	return err
}

// locate finds a module without running it. It does import the parent package, and returns that.
func (im *importer) locate(t *object.Thread, name string) (found origin, parent object.Value, err error) {
	var path object.Value
	if parentOf(name) == "" {
		if path = loadedAttr(t, "sys", "path"); path == nil {
			path = t.Runtime.Path
		}
		found = im.search(name, []object.Value{object.NewStr(embeddedRoot)})
	} else if parent, err = im.load(t, parentOf(name)); err == nil {
		path, err = object.LookupAttr(t, parent, "__path__")
	}
	found.native = im.natives[name]
	switch {
	case err != nil || found.exists() && parent == nil || found.native != nil && path == nil:
		return found, parent, err
	case path == nil:
		return found, parent, notFound(name, "; '"+parentOf(name)+"' is not a package")
	}
	directories, err := object.Collect(t, path)
	found = im.search(lastPart(name), directories)
	if found.native = im.natives[name]; !found.exists() && err == nil {
		err = notFound(name, "")
	}
	return found, parent, err
}

func (o origin) exists() bool { return o.native != nil || o.file != "" || o.directories != nil }

// search looks for a module or package in each directory. Bare directories form a namespace package.
func (im *importer) search(name string, directories []object.Value) (namespace origin) {
	for _, entry := range directories {
		directory, ok := object.As[*object.Str](entry)
		if !ok || strings.ContainsAny(name, `/\`) {
			continue
		}
		base := filepath.Join(directory.String(), name)
		if absolute, err := filepath.Abs(base); err == nil && !isEmbedded(base) {
			base = absolute
		}
		info := im.stat(base)
		isDirectory := info != nil && info.IsDir()
		if initial := filepath.Join(base, "__init__.py"); isDirectory && im.stat(initial) != nil {
			return origin{file: initial, directories: []object.Value{object.NewStr(base)}}
		}
		if im.stat(base+".py") != nil {
			return origin{file: base + ".py"}
		}
		if isDirectory {
			namespace.directories = append(namespace.directories, object.NewStr(base))
		}
	}
	return namespace
}

func isEmbedded(file string) bool { return strings.HasPrefix(filepath.ToSlash(file), embeddedRoot+"/") }

// embedded returns the source tree that holds an embedded file, or nil, and the file's name in it.
func (im *importer) embedded(file string) (fs.FS, string) {
	name := filepath.ToSlash(file)[len(embeddedRoot)+1:]
	for _, tree := range im.sources {
		if _, err := fs.Stat(tree, name); err == nil {
			return tree, name
		}
	}
	return nil, name
}

func (im *importer) stat(file string) (info fs.FileInfo) {
	if !isEmbedded(file) {
		info, _ = os.Stat(file) // what cannot be examined is not there
	} else if tree, name := im.embedded(file); tree != nil {
		info, _ = fs.Stat(tree, name)
	}
	return info
}

func (im *importer) read(file string) ([]byte, error) {
	if isEmbedded(file) {
		if tree, name := im.embedded(file); tree != nil {
			return fs.ReadFile(tree, name)
		}
	}
	return os.ReadFile(file)
}

// module is _importer, on which importlib and linecache stand.
func (im *importer) module() *object.ModuleDef {
	return &object.ModuleDef{Name: "_importer", Members: object.Members{
		// find(name) is (file or None, directories or None), and raises ModuleNotFoundError.
		"find": object.Func1(func(t *object.Thread, name object.Value) (object.Value, error) {
			text, err := object.ToStr(t, name)
			if err != nil {
				return nil, err
			}
			found, _, err := im.locate(t, text)
			file, directories := object.None, object.None
			if found.file != "" {
				file = object.NewStr(found.file)
			}
			if found.directories != nil {
				directories = object.NewList(t, found.directories)
			}
			return object.NewTuple(file, directories), err
		}),
		// read(file) is the bytes of a source file, embedded or not.
		"read": object.Func1(func(t *object.Thread, file object.Value) (object.Value, error) {
			text, err := object.ToStr(t, file)
			if err != nil {
				return nil, err
			}
			source, err := im.read(text)
			return object.Bytes(source), err
		}),
	}}
}
