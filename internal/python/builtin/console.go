package builtin

import (
	"io"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

// consoleFunctions do input and output, so they are not pure.
func consoleFunctions() members {
	return members{
		"print":      object.Func(printValues).Breaking(object.Printing),
		"input":      object.Func(input),
		"open":       Delegate("io", "open"),
		"breakpoint": Delegate("sys", "breakpointhook"),
		"exit":       Delegate("sys", "exit"),
		"quit":       Delegate("sys", "exit"),
	}
}

// Delegate calls a function of a module that loads only if it is needed.
func Delegate(module, name string) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		function, err := t.ImportFrom(module, name)
		if err != nil {
			return nil, err
		}
		return object.CallArgs(t, function, args)
	})
}

func printValues(t *thread, args object.Args) (value, error) {
	var items []value
	var file value
	separator, end, flush := optionalText{"sep", " "}, optionalText{"end", "\n"}, false
	err := args.Unpack(t, "print(*args, sep??, end??, file??, flush?)", &items, &separator, &end, &file, &flush)
	parts := make([]string, len(items))
	for i := 0; err == nil && i < len(items); i++ {
		parts[i], err = object.ToStr(t, items[i])
	}
	if err != nil {
		return nil, err
	}
	return object.Done(emit(t, file, strings.Join(parts, separator.text)+end.text, flush))
}

type optionalText struct{ name, text string }

func (o *optionalText) Unpack(t *thread, v value) error {
	s, ok := readStr(t, v)
	if !ok {
		return object.TypeError.Errorf("%s must be None or a string, not %s", o.name, object.TypeName(v))
	}
	o.text = s
	return nil
}

// emit writes to a file, or to sys.stdout. Until sys is imported, nothing can have redirected that.
func emit(t *thread, file value, line string, flush bool) (err error) {
	if file == nil && !flush && t.Runtime.Modules.GetStr(t, "sys") == nil {
		_, err = io.WriteString(t.Runtime.Stdout, line)
		return err
	}
	if file == nil {
		if file, err = t.ImportFrom("sys", "stdout"); err != nil || file == object.None {
			return err
		}
	}
	if _, err = object.CallMethod(t, file, "write", object.NewStr(line)); err == nil && flush {
		_, err = object.CallMethod(t, file, "flush")
	}
	return err
}

func input(t *thread, args object.Args) (value, error) {
	var prompt string
	if err := args.Unpack(t, "input(prompt?, /)", &prompt); err != nil {
		return nil, err
	} else if err := emit(t, nil, prompt, true); err != nil && !object.Matches(err, object.AttributeError) {
		return nil, err
	}
	file, err := t.ImportFrom("sys", "stdin")
	if err != nil {
		return nil, err
	}
	result, err := object.CallMethod(t, file, "readline")
	if err != nil {
		return nil, err
	}
	line, _ := readStr(t, result)
	if line == "" {
		return nil, object.EOFError.Errorf("EOF when reading a line")
	}
	return object.NewStr(strings.TrimSuffix(line, "\n")), nil
}
