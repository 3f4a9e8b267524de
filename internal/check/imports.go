package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
)

// module is what an import gives: a target, or else files.
type module struct {
	target
	python.Location
}

func (w *walker) importModules(n *syntax.Import) {
	for _, alias := range n.Names {
		found, lack := w.load(alias.Name)
		w.report(alias, lack)

		top, _, _ := strings.Cut(alias.Name, ".")
		if alias.As == "" {
			found, _ = w.load(top)
		}
		w.scope.names[cmp.Or(alias.As, top)] = found.target
	}
}

// importLiteral is for a call that imports, if its argument is a string.
func (w *walker) importLiteral(argument syntax.Expr) {
	if constant, ok := argument.(*syntax.Constant); ok {
		if name, ok := constant.Value.(string); ok && name != "" && name[0] != '.' {
			_, lack := w.load(name)
			w.report(argument, lack)
		}
	}
}

func (w *walker) importFrom(n *syntax.ImportFrom) {
	from, lack := w.source(n)
	w.report(n, lack)

	for _, alias := range n.Names {
		var bound target
		switch {
		case lack != nil:
		case alias.Name == "*":
			if from.Embedded {
				w.scope.stars = append(w.scope.stars, from.target)
			}
		default:
			var missing *Finding
			bound, missing = w.importName(from, alias.Name)
			w.report(alias, missing)
		}
		w.scope.names[cmp.Or(alias.As, alias.Name)] = bound
		w.lazyAnnotations = w.lazyAnnotations || bound.name == "__future__.annotations"
	}
}

func (w *walker) importName(from module, name string) (target, *Finding) {
	if from.Embedded {
		return w.member(from.target, name)
	}
	// In a file, any name may be a variable.
	_, lack := w.loadFrom(from, name)
	if lack != nil && lack.Kind == NotInstalled && from.File != "" {
		lack = nil
	}
	return target{}, lack
}

func (w *walker) source(n *syntax.ImportFrom) (module, *Finding) {
	if n.Level == 0 {
		return w.load(n.Module)
	}
	folder := w.file.absolute
	for range n.Level {
		folder = filepath.Dir(folder)
	}

	from := module{target{name: packageName(folder)}, python.Location{Directories: []string{folder}}}
	if exists(folder, "__init__.py") {
		from.File = filepath.Join(folder, "__init__.py")
	}
	return w.descend(from, n.Module)
}

// load follows an absolute name.
func (w *walker) load(name string) (module, *Finding) {
	top, rest, _ := strings.Cut(name, ".")
	location, err := w.interpreter.Locate(top, slices.Concat(w.file.path, w.path), w.packages)
	if !location.Embedded && location.File == "" {
		guess, failure := w.interpreter.LocateIn(top, w.file.guesses)
		if failure == nil && guess.File != w.file.absolute && (err != nil || guess.File != "") {
			location, err = guess, nil
		}
	}

	found, lack := w.enter(top, location, err)
	if lack != nil {
		return found, lack
	}
	return w.descend(found, rest)
}

func (w *walker) descend(from module, path string) (_ module, lack *Finding) {
	for part := range strings.SplitSeq(path, ".") {
		// A plain file can still put modules in sys.modules, as six does.
		if part == "" || lack != nil || !from.Embedded && from.Directories == nil {
			break
		}
		from, lack = w.loadFrom(from, part)
	}
	return from, lack
}

func (w *walker) loadFrom(parent module, part string) (module, *Finding) {
	name := parent.name + "." + part
	if parent.Embedded {
		return w.enter(name, parent.Location, nil)
	}
	location, err := w.interpreter.LocateIn(name, parent.Directories)
	return w.enter(name, location, err)
}

// enter says whether a module that was looked for can be imported.
func (w *walker) enter(name string, location python.Location, err error) (module, *Finding) {
	found := module{target{name: name}, location}
	if location.Embedded {
		found.value, err = w.t.Import(name)
	}

	lack := &Finding{Name: name}
	switch {
	case err == nil && (location.File == "" || w.project[location.File]):
		return found, nil
	case err == nil:
		return found, w.obstacleTo(found)
	case location.Embedded && object.Matches(err, object.ModuleNotFoundError):
		lack.Kind, lack.Message = Absent, "Magneto has no module "+name
	case location.Embedded:
		lack.Kind, lack.Message = Absent, name+" cannot be imported: "+messageOf(err)
	case object.Matches(err, object.ModuleNotFoundError):
		lack.Kind, lack.Message = NotInstalled, "no module named "+name+" is built in or installed"
	default:
		lack.Kind, lack.Message = Extension, name+" is a C extension, which needs CPython"
	}
	return module{}, lack
}

// obstacleTo reads an installed module, for what would stop its import.
func (w *walker) obstacleTo(installed module) *Finding {
	obstacle, known := w.obstacles[installed.File]
	if !known {
		w.obstacles[installed.File] = nil // for a cycle of imports
		obstacle = w.firstObstacle(installed.File)
		w.obstacles[installed.File] = obstacle
	}

	switch {
	case obstacle == nil:
		return nil
	case w.file.installed:
		return obstacle
	}
	return &Finding{Kind: Dependency, Name: installed.name, Message: installed.name + " cannot be imported: " + obstacle.Message}
}

func (w *walker) firstObstacle(path string) *Finding {
	file := &sourceFile{shown: path, absolute: path, path: w.file.path, installed: true}
	if _, short, found := strings.Cut(filepath.ToSlash(path), "/site-packages/"); found {
		file.shown = short
	}

	for _, f := range w.check(file) {
		// A stand-in that is only passed around does no harm, and a method's owner is a guess.
		if f.Optional || f.Kind == Unusable || f.Kind == Method {
			continue
		}
		if f.Kind != Dependency {
			f.Kind, f.Message = Dependency, fmt.Sprintf("%s (%s:%d)", f.Message, f.File, f.Line)
		}
		return &f
	}
	return nil
}
