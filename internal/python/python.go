// Package python is the front door of the Python 3.13 interpreter. It knows nothing of tensors:
// other layers give it native modules and embedded sources.
package python

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// Config describes an interpreter. The zero value has the standard library, and no input or output.
type Config struct {
	// OneThread makes each call go on with the thread of the one before, and so with its modes. They must not overlap.
	OneThread bool

	// Modules and Sources win over all files. If both have a name, the source runs in the native module.
	Modules []*object.ModuleDef
	Sources []fs.FS

	// Path is searched before the standard library, and Packages after it.
	Path, Packages []string

	Argv           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Interpreter is one Python runtime. Its methods may be called from several goroutines.
type Interpreter struct {
	main     *object.Thread // under Config.OneThread
	runtime  *object.Runtime
	importer *importer
}

// New returns an interpreter that has imported nothing yet.
func New(config Config) *Interpreter {
	runtime := object.NewRuntime()
	runtime.Argv, runtime.Stdin = config.Argv, config.Stdin
	runtime.Path = object.ListOf(nil, slices.Concat(config.Path, []string{embeddedRoot}, config.Packages), object.NewStr)
	if config.Stdout != nil {
		runtime.Stdout = config.Stdout
	}
	if config.Stderr != nil {
		runtime.Stderr = config.Stderr
	}
	importer := newImporter(newFinder(host.Of(runtime.NewThread(context.Background())), config))
	runtime.Importer, runtime.ReadSource, runtime.Globals = importer.Import, importer.read, vm.Globals

	builtins := object.NewModule(nil, "builtins")
	for _, members := range []object.Members{builtin.Members(), object.CoreBuiltins(), vm.Builtins} {
		builtins.Define(nil, members)
	}
	runtime.Builtins = builtins.Dict()
	runtime.Builtins.SetStr(nil, "__debug__", object.True)
	runtime.Modules.SetStr(nil, "builtins", builtins)
	in := &Interpreter{runtime: runtime, importer: importer}
	if config.OneThread {
		in.main = runtime.NewThread(context.Background())
	}
	return in
}

// Runtime returns the state that the interpreter's threads share.
func (in *Interpreter) Runtime() *object.Runtime { return in.runtime }

// Do runs work on a new thread that holds the runtime's lock. A Go panic comes back as a SystemError.
func (in *Interpreter) Do(ctx context.Context, work func(t *object.Thread) error) (err error) {
	t := in.main
	if t == nil {
		t = in.runtime.NewThread(ctx)
	}
	t.Context = ctx
	t.Lock()
	defer t.Unlock()
	defer func() {
		if fault := recover(); fault != nil {
			err = object.SystemError.Errorf("internal error, please report it: %v\n%s", fault, debug.Stack())
		}
	}()
	return work(t)
}

// RunFile runs a script as __main__. The caller puts the script's directory on the path.
func (in *Interpreter) RunFile(ctx context.Context, path string) error {
	return in.Do(ctx, func(t *object.Thread) error {
		absolute := host.Of(t).Abs(path)
		if info, err := host.Of(t).Stat(absolute); err == nil && info.IsDir() {
			absolute = filepath.Join(absolute, "__main__.py")
		}
		return in.importer.execute(t, mainModule(t), absolute)
	})
}

// RunCode runs source text as __main__.
func (in *Interpreter) RunCode(ctx context.Context, source string) error {
	return in.Do(ctx, func(t *object.Thread) error {
		code, err := vm.Compiled(compile.Text(commandFile, source, compile.Exec))
		if err != nil {
			return err
		}
		globals := mainModule(t).Dict()
		_, err = vm.Exec(t, code, globals, globals)
		return err
	})
}

const commandFile = "<string>"

// RunModule runs a module, or a package's __main__ module, as __main__.
func (in *Interpreter) RunModule(ctx context.Context, name string) error {
	return in.Do(ctx, func(t *object.Thread) error {
		found, _, err := in.importer.locate(t, request{name: name})
		if err == nil && found.directories != nil {
			name += ".__main__"
			found, _, err = in.importer.locate(t, request{name: name})
		}
		if err != nil {
			return err
		}
		if found.file == "" {
			return object.ImportError.Errorf("No code object available for %s", name)
		}
		if len(in.runtime.Argv) > 0 {
			in.runtime.Argv[0] = found.file
		}
		module := mainModule(t)
		module.Dict().SetStr(t, "__package__", object.NewStr(parentOf(name)))
		return in.importer.execute(t, module, found.file)
	})
}

func mainModule(t *object.Thread) *object.Module {
	module, ok := t.Runtime.Modules.GetStr(t, "__main__").(*object.Module)
	if !ok {
		module = object.NewModule(t, "__main__")
		module.Dict().SetStr(t, "__builtins__", t.Runtime.Modules.GetStr(t, "builtins"))
		t.Runtime.Modules.SetStr(t, "__main__", module)
	}
	return module
}

// Traceback returns what Python prints for an error that nothing caught.
func (in *Interpreter) Traceback(failure error) (text string) {
	err := in.Do(context.Background(), func(t *object.Thread) error {
		text = vm.FormatException(t, object.AsException(t, failure))
		return nil
	})
	if err != nil {
		return failure.Error() + "\n"
	}
	return text
}

// Exit ends a program whose main module returned failure, which may be nil, as the python command does.
// It reports the error on Stderr, waits for threads, runs exit handlers and returns the exit status.
func (in *Interpreter) Exit(ctx context.Context, failure error) (status int) {
	err := in.Do(ctx, func(t *object.Thread) error {
		if failure != nil {
			status = report(t, object.AsException(t, failure))
		}
		return shutDown(t)
	})
	if err != nil {
		_, _ = fmt.Fprint(in.runtime.Stderr, in.Traceback(err))
		return max(status, 1)
	}
	return status
}

func report(t *object.Thread, exception *object.Exception) (status int) {
	const interrupted = 130
	_ = flush(t, "stdout") // the report matters more than output that cannot be written
	if !object.HasType(exception, object.SystemExit) {
		_, _ = fmt.Fprint(t.Runtime.Stderr, vm.FormatException(t, exception))
		if object.HasType(exception, object.KeyboardInterrupt) {
			return interrupted
		}
		return 1
	}
	code, _ := object.LookupAttr(t, exception, "code")
	if number, ok := object.AsInt(code); ok || object.IsNone(code) {
		return int(number)
	}
	message, _ := object.ToStr(t, code)
	_, _ = fmt.Fprintln(t.Runtime.Stderr, message)
	return 1
}

func shutDown(t *object.Thread) error {
	for _, hook := range [][2]string{{"threading", "_shutdown"}, {"atexit", "_run_exitfuncs"}} {
		if function := loadedAttr(t, hook[0], hook[1]); function != nil && t.Context.Err() == nil {
			if _, err := object.Call(t, function); err != nil {
				return err
			}
		}
	}
	if err := flush(t, "stdout"); err != nil {
		return err
	}
	return flush(t, "stderr")
}

func flush(t *object.Thread, stream string) error {
	method, err := object.LookupAttr(t, object.OrNone(loadedAttr(t, "sys", stream)), "flush")
	if method != nil {
		_, err = object.Call(t, method)
	}
	return err
}

// loadedAttr returns an attribute of a module that has been imported already, or nil.
func loadedAttr(t *object.Thread, module, name string) object.Value {
	if loaded, ok := t.Runtime.Modules.GetStr(t, module).(*object.Module); ok {
		return loaded.Dict().GetStr(t, name)
	}
	return nil
}

func init() {
	object.TypeType.Define(object.Pure(object.Members{
		"__dict__": object.Getter(func(_ *object.Thread, class *object.Type) (object.Value, error) {
			return builtin.NewMappingProxy(class.Dict()), nil
		}),
	}))
}
