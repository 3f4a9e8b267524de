package python

import (
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// importer loads modules.
//
// A program's own statistics.py hides the standard module from the program, but not from embedded code, which has
// been written against no other. So a hidden standard module is kept in a table apart from sys.modules.
type importer struct {
	finder
	hidden  *object.Dict
	loading map[request]*loading
	awaited map[*object.Thread]*loading
}

// A request is a module's name, in sys.modules or among the hidden standard modules.
type request struct {
	name   string
	hidden bool
}

// loading is a module whose body a thread is running.
type loading struct {
	owner *object.Thread
	done  chan struct{}
}

func newImporter(f finder) *importer {
	im := &importer{
		finder: f, hidden: object.NewDict(nil),
		loading: map[request]*loading{}, awaited: map[*object.Thread]*loading{},
	}
	im.natives["_importer"] = im.module()
	return im
}

func parentOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func firstPart(name string) string {
	first, _, _ := strings.Cut(name, ".")
	return first
}

func notFound(name, detail string) error {
	return object.ModuleNotFoundError.Newf("No module named '%s'%s", name, detail).With("name", object.NewStr(name))
}

func (im *importer) table(t *object.Thread, r request) *object.Dict {
	if r.hidden {
		return im.hidden
	}
	return t.Runtime.Modules
}

// Import returns a module, which it imports if need be. Capture sees none of this.
func (im *importer) Import(t *object.Thread, name string, forLibrary bool) (object.Value, error) {
	defer t.Unrecorded()()
	return im.load(t, request{name, forLibrary && im.isHidden(t, firstPart(name))})
}

func (im *importer) load(t *object.Thread, r request) (object.Value, error) {
	im.await(t, r)
	table := im.table(t, r)
	switch module := table.GetStr(t, r.name); {
	case module == object.None:
		return nil, notFound(r.name, "; None in sys.modules")
	case module != nil:
		return module, nil
	case r.name == "":
		return nil, object.ValueError.Errorf("Empty module name")
	}
	found, parent, err := im.locate(t, r)
	if module := table.GetStr(t, r.name); module != nil {
		return module, nil // importing the parent imported it
	}
	if err == nil {
		err = im.create(t, r, found)
	} else if !r.hidden && object.Matches(err, object.ModuleNotFoundError) {
		err = im.askFinders(t, r.name, parent, err)
	}
	if err != nil {
		return nil, err
	}
	module := object.OrNone(table.GetStr(t, r.name)) // a module may put something else in its place
	if parent != nil {
		err = object.SetAttr(t, parent, lastPart(r.name), module)
	}
	return module, err
}

// askFinders lets the finders that a program put in sys.meta_path load a module that no file holds.
func (im *importer) askFinders(t *object.Thread, name string, parent object.Value, missing error) error {
	sys := t.Runtime.Modules.GetStr(t, "sys")
	if sys == nil || (parent == nil && parentOf(name) != "") {
		return missing
	}
	finders, _ := object.LookupAttr(t, sys, "meta_path") // a program may have removed it
	if list, ok := finders.(*object.List); !ok || list.Len(t) == 0 {
		return missing
	}
	load, err := im.Import(t, "_finders", true)
	if err != nil {
		return err
	}
	loaded, err := object.CallMethod(t, load, "load", object.NewStr(name), object.OrNone(parent))
	if err == nil && loaded != object.True {
		return missing
	}
	return err
}

// locate finds a module without running it. It does import the parent package, and returns that.
func (im *importer) locate(t *object.Thread, r request) (found origin, parent object.Value, err error) {
	switch {
	case parentOf(r.name) != "":
		if parent, err = im.load(t, request{parentOf(r.name), r.hidden}); err == nil {
			found, err = im.findInPackage(t, r.name, parent)
		}
	case r.hidden:
		found = im.findEmbedded(r.name)
	default:
		found, err = im.findTopLevel(t, r.name)
	}
	return found, parent, err
}

// await waits for another thread to finish a module, unless that thread is waiting for this one.
func (im *importer) await(t *object.Thread, r request) {
	pending := im.loading[r]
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

func (im *importer) create(t *object.Thread, r request, found origin) (err error) {
	module := object.NewModule(t, r.name)
	module.Dict().SetStr(t, "__package__", object.NewStr(parentOf(r.name)))
	if found.directories != nil {
		module.Dict().SetStr(t, "__package__", object.NewStr(r.name))
		module.Dict().SetStr(t, "__path__", object.ListOf(t, found.directories, object.NewStr))
	}
	im.table(t, r).SetStr(t, r.name, module)

	pending := &loading{t, make(chan struct{})}
	im.loading[r] = pending
	defer func() {
		delete(im.loading, r)
		close(pending.done)
	}()

	if found.native != nil {
		err = found.native.Fill(t, module)
	}
	if found.file != "" && err == nil {
		err = im.execute(t, module, found.file)
	}
	if err != nil {
		_, _ = im.table(t, r).Delete(t, object.NewStr(r.name)) // a str cannot fail to hash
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
	if globals.GetStr(t, "__builtins__") == nil {
		globals.SetStr(t, "__builtins__", t.Runtime.Builtins)
	}
	_, err = vm.Exec(t, code, globals, globals)
	return err
}

// module is _importer, on which importlib and linecache stand.
func (im *importer) module() *object.ModuleDef {
	return &object.ModuleDef{Name: "_importer", Members: object.Members{
		// find(name) is (file or None, directories or None), and raises ImportError.
		"find": object.Method0(func(t *object.Thread, name *object.Str) (object.Value, error) {
			found, _, err := im.locate(t, request{name: name.String()})
			file, directories := object.None, object.None
			if found.file != "" {
				file = object.NewStr(found.file)
			}
			if found.directories != nil {
				directories = object.ListOf(t, found.directories, object.NewStr)
			}
			return object.NewTuple(file, directories), err
		}),
		// read(file) is the bytes of a source file, embedded or not.
		"read": object.Method0(func(_ *object.Thread, file *object.Str) (object.Value, error) {
			source, err := im.read(file.String())
			return object.Bytes(source), err
		}),
	}}
}
