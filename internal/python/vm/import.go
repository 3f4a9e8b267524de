package vm

import (
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.ImportName: func(m *machine, f *Frame, i int) error {
			fromList, level := f.pop(), f.pop()
			hook := m.t.Runtime.Builtins.GetStr(m.t, "__import__")
			return f.give(object.Call(m.t, object.OrNone(hook), f.code.names[i], f.globals, object.None, fromList, level))
		},
		compile.ImportFrom: func(m *machine, f *Frame, i int) error {
			return f.give(importFrom(m.t, f.top(), f.code.Names[i]))
		},
		compile.ImportStar: importStar,
		compile.LoadSupport: func(m *machine, f *Frame, i int) error {
			return f.give(m.t.ImportFrom(compile.SupportModule, f.code.Names[i]))
		},
	})
}

// importModule is __import__.
func importModule(t *thread, args object.Args) (value, error) {
	var (
		name           string
		globals        *object.Dict
		locals, wanted value
		level          int
	)
	err := args.Unpack(t, "__import__(name, globals??, locals?, fromlist??, level?)",
		&name, &globals, &locals, &wanted, &level)
	if err == nil && level > 0 {
		name, err = absoluteName(t, name, globals, level)
	}
	if err != nil {
		return nil, err
	}
	forLibrary := isEmbedded(t, globals)
	module, err := t.Runtime.Importer(t, name, forLibrary)
	if err != nil {
		return nil, err
	}
	if wanted != nil {
		if some, _ := object.Truth(t, wanted); some {
			return module, importSubmodules(t, module, name, wanted)
		}
	}
	top, _, _ := strings.Cut(name, ".")
	return t.Runtime.Importer(t, top, forLibrary)
}

// isEmbedded reports whether these are the globals of an embedded module.
func isEmbedded(t *thread, globals *object.Dict) bool {
	if globals == nil {
		return false
	}
	defer t.Unrecorded()()
	file, ok := globals.GetStr(t, "__file__").(*object.Str)
	return ok && strings.HasPrefix(file.String(), object.EmbeddedRoot)
}

func absoluteName(t *thread, name string, globals *object.Dict, level int) (string, error) {
	base := ""
	if globals != nil {
		if parent, ok := globals.GetStr(t, "__package__").(*object.Str); ok {
			base = parent.String()
		}
	}
	if base == "" {
		return "", object.ImportError.Errorf("attempted relative import with no known parent package")
	}
	parts := strings.Split(base, ".")
	if level > len(parts) {
		return "", object.ImportError.Errorf("attempted relative import beyond top-level package")
	}
	return strings.TrimSuffix(strings.Join(parts[:len(parts)-level+1], ".")+"."+name, "."), nil
}

// importSubmodules loads those of the wanted names that are modules of a package.
func importSubmodules(t *thread, module value, name string, wanted value) error {
	namespace := object.DictOf(module)
	if namespace == nil || namespace.GetStr(t, "__path__") == nil {
		return nil
	}
	return object.Each(t, wanted, func(item value) error {
		child, err := object.ToStr(t, item)
		if err != nil {
			return err
		}
		if all := namespace.GetStr(t, "__all__"); child == "*" && all != nil && all != wanted {
			return importSubmodules(t, module, name, all)
		}
		if found, err := object.LookupAttr(t, module, child); found != nil || err != nil || child == "*" {
			return err
		}
		if _, err = t.Runtime.Importer(t, name+"."+child, isEmbedded(t, namespace)); isMissingModule(t, err, name+"."+child) {
			return nil
		}
		return err
	})
}

func isMissingModule(t *thread, err error, name string) bool {
	if !object.Matches(err, object.ModuleNotFoundError) {
		return false
	}
	missing, ok := object.AsException(t, err).Detail("name").(*object.Str)
	return ok && missing.String() == name
}

func importFrom(t *thread, source value, name string) (value, error) {
	if found, err := object.LookupAttr(t, source, name); found != nil || err != nil {
		return found, err
	}
	module, ok := source.(*object.Module)
	if !ok {
		return nil, object.ImportError.Errorf("cannot import name '%s' from %s", name, object.Describe(t, source))
	}
	if child := t.Runtime.Modules.GetStr(t, module.Name(t)+"."+name); child != nil {
		return child, nil // still being imported, so its package does not hold it yet
	}
	location := "unknown location"
	if file, ok := module.Dict().GetStr(t, "__file__").(*object.Str); ok {
		location = file.String()
	}
	failure := object.ImportError.Newf("cannot import name '%s' from '%s' (%s)", name, module.Name(t), location)
	return nil, failure.With("name", object.NewStr(module.Name(t)))
}

func importStar(m *machine, f *Frame, _ int) error {
	t, module := m.t, f.pop()
	names, err := object.LookupAttr(t, module, "__all__")
	listed := names != nil
	if !listed && err == nil {
		names, err = object.GetAttr(t, module, "__dict__")
	}
	if err != nil {
		return err
	}
	keys, err := object.Collect(t, names)
	for _, key := range keys {
		name, err := object.AttrName(key)
		if err != nil {
			return err
		}
		if !listed && strings.HasPrefix(name.String(), "_") {
			continue
		}
		member, err := object.LoadAttr(t, module, name)
		if err == nil {
			err = object.SetItem(t, f.namespace, name, member)
		}
		if err != nil {
			return err
		}
	}
	return err
}
