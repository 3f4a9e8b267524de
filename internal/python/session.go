package python

import (
	"context"
	"errors"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
	"github.com/magneto/magneto/internal/python/vm"
)

const promptFile = "<stdin>"

// RunEntry runs what was typed at a prompt in __main__, and shows the value of each expression.
func (in *Interpreter) RunEntry(ctx context.Context, source string) error {
	return in.Do(ctx, func(t *object.Thread) error {
		code, err := vm.Compiled(compile.Text(promptFile, source, compile.Single))
		if err != nil {
			return err
		}
		globals := mainModule(t).Dict()
		_, err = vm.Exec(t, code, globals, globals)
		return err
	})
}

// IsExit reports whether an error is the program's request to end.
func IsExit(err error) bool { return object.Matches(err, object.SystemExit) }

// NeedsMore reports whether the lines typed at a prompt go on: in brackets or a string, or in a block that no empty
// line has closed.
func NeedsMore(lines []string) bool {
	last := lines[len(lines)-1]
	body, err := syntax.Parse(syntax.NewFile(promptFile, strings.Join(lines, "\n")+"\n"))
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		isOpen := strings.Contains(mistake.Msg, "was never closed") || strings.Contains(mistake.Msg, "triple-quoted")
		return isOpen || strings.HasSuffix(last, `\`) || strings.TrimSpace(last) != "" && wantsBody(lines, mistake)
	}
	return len(body) > 0 && isCompound(body[len(body)-1]) && strings.TrimSpace(last) != ""
}

func wantsBody(lines []string, mistake *syntax.Error) bool {
	isDecorator := strings.HasPrefix(strings.TrimSpace(lines[len(lines)-1]), "@")
	return isDecorator || strings.HasPrefix(mistake.Msg, "expected an indented block") ||
		strings.HasPrefix(mistake.Msg, "expected 'except'")
}

func isCompound(statement syntax.Stmt) bool {
	switch statement.(type) {
	case *syntax.If, *syntax.While, *syntax.For, *syntax.With, *syntax.Try, *syntax.Match,
		*syntax.FunctionDef, *syntax.ClassDef:
		return true
	}
	return false
}
