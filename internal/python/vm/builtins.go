package vm

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// Builtins are the members of the builtins module that need frames or the compiler.
var Builtins = object.Pure(object.Members{
	"super":           superType,
	"__build_class__": object.Func(buildClass),
	"__import__":      object.Func(importModule),
	"compile":         object.Func(compileBuiltin),
	"exec":            evaluator("exec", compile.Exec),
	"eval":            evaluator("eval", compile.Eval),
	"globals":         object.Func0(func(t *thread) (value, error) { return Globals(t), nil }),
	"locals":          object.Func0(func(t *thread) (value, error) { return locals(t), nil }),
	"anext":           object.Func(nextOrDefault),
	"vars":            object.Func(vars),
	"dir":             object.Func(dir),
})

func locals(t *thread) value {
	if f := machineOf(t).frame.visible(); f != nil {
		return f.Locals(t)
	}
	return object.NewDict(t)
}

func vars(t *thread, args object.Args) (value, error) {
	var subject value
	if err := args.Unpack(t, "vars(object?, /)", &subject); err != nil || subject == nil {
		return locals(t), err
	}
	dict, err := object.LookupAttr(t, subject, "__dict__")
	if dict == nil && err == nil {
		return nil, object.TypeError.Errorf("vars() argument must have __dict__ attribute")
	}
	return dict, err
}

func dir(t *thread, args object.Args) (value, error) {
	var subject, names value
	err := args.Unpack(t, "dir(object?, /)", &subject)
	if subject == nil {
		names = locals(t)
	} else if err == nil {
		names, err = object.CallSpecial(t, subject, "__dir__")
	}
	if err != nil {
		return nil, err
	}
	items, err := object.Collect(t, names)
	text := func(v value) string {
		name, _ := object.ToStr(t, v)
		return name
	}
	slices.SortFunc(items, func(a, b value) int { return strings.Compare(text(a), text(b)) })
	return object.NewList(t, items), err
}

func compileBuiltin(t *thread, args object.Args) (value, error) {
	var (
		source, file, ignored value
		modeName              string
		flags                 int
	)
	err := args.Unpack(t, "compile(source, filename, mode, flags?, dont_inherit?, optimize?)",
		&source, &file, &modeName, &flags, &ignored, &ignored)
	if err != nil {
		return nil, err
	}
	mode, ok := map[string]compile.Mode{"exec": compile.Exec, "eval": compile.Eval, "single": compile.Single}[modeName]
	if !ok {
		return nil, object.ValueError.Errorf("compile() mode must be 'exec', 'eval' or 'single'")
	}
	if flags != 0 {
		return nil, object.NotImplementedError.Errorf("compile() does not support flags")
	}
	filename, err := object.ToStr(t, file)
	if err != nil {
		return nil, err
	}
	return compileValue(t, "compile", source, filename, mode)
}

func compileValue(t *thread, function string, source value, filename string, mode compile.Mode) (*Code, error) {
	if filename == "" {
		filename = "<string>" // no name marks the machine's own frames
	}
	switch source := object.Unwrap(source).(type) {
	case *Code:
		return source, nil
	case *object.Str:
		text := source.String()
		if function == "eval" {
			text = strings.TrimLeft(text, " \t")
		}
		return Compiled(compile.Text(filename, text, mode))
	case object.Buffer:
		return Compiled(compile.Source(filename, source.Buffer(t), mode))
	}
	return nil, object.TypeError.Errorf("%s() arg 1 must be a string, bytes or code object", function)
}

// evaluator makes exec or eval.
func evaluator(function string, mode compile.Mode) *object.Builtin {
	signature := function + "(source, /, globals??, locals??)"
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var (
			source, namespace value
			globals           *object.Dict
		)
		if err := args.Unpack(t, signature, &source, &globals, &namespace); err != nil {
			return nil, err
		}
		code, err := compileValue(t, function, source, "<string>", mode)
		if err != nil {
			return nil, err
		}
		if len(code.Captures) > 0 {
			return nil, object.TypeError.Errorf("code object passed to %s() may not contain free variables", function)
		}
		globals, namespace = scopes(t, globals, namespace)
		result, err := Exec(t, code, globals, namespace)
		if mode == compile.Exec && err == nil {
			return object.None, nil
		}
		return result, err
	})
}

// scopes fills in the namespaces that exec or eval was not given.
func scopes(t *thread, globals *object.Dict, namespace value) (*object.Dict, value) {
	switch {
	case globals == nil && namespace == nil:
		return Globals(t), locals(t)
	case globals == nil:
		return Globals(t), namespace
	case globals.GetStr(t, "__builtins__") == nil:
		globals.SetStr(t, "__builtins__", t.Runtime.Builtins)
	}
	if namespace == nil {
		return globals, globals
	}
	return globals, namespace
}
