package object

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/magneto/magneto/internal/system"
)

// Exception is an instance of BaseException, and a Go error. Attributes that only some classes have,
// such as errno, are set with [Exception.With].
type Exception struct {
	Object
	Args            *Tuple
	Cause, Context  *Exception
	SuppressContext bool
	Traceback       Value // nil until it is raised
	Origin          error // the Go error that it stands for, if any

	detailNames []string
	details     []Value
}

// Fields makes exceptions [Stateful]. Origin never changes, and Python cannot see it.
func (e *Exception) Fields() []any {
	return []any{&e.Args, &e.Cause, &e.Context, &e.SuppressContext, &e.Traceback, &e.detailNames, &e.details}
}

// NewException returns an exception of this class without running its __init__.
func NewException(class *Type, args ...Value) *Exception {
	return &Exception{Object: Object{class: class}, Args: NewTuple(args...)}
}

// constructException makes one for a program. Its version is never zero, which tells it from those of natives.
func constructException(t *Thread, class *Type, args *Tuple) *Exception {
	e := &Exception{Object: NewObject(t, class), Args: args}
	t.Write(e)
	return e
}

// Newf returns an exception of this class with a formatted message.
func (typ *Type) Newf(format string, args ...any) *Exception {
	return NewException(typ, NewStr(fmt.Sprintf(format, args...)))
}

// Errorf is Newf for a return statement.
func (typ *Type) Errorf(format string, args ...any) error { return typ.Newf(format, args...) }

// With sets an attribute that the exception's native class defines.
func (e *Exception) With(name string, value Value) *Exception {
	e.setDetail(name, value)
	return e
}

func (e *Exception) setDetail(name string, value Value) {
	if i := slices.Index(e.detailNames, name); i >= 0 {
		e.details[i] = value
	} else if value != nil {
		e.detailNames, e.details = append(e.detailNames, name), append(e.details, value)
	}
}

func (e *Exception) findDetail(name string) Value {
	if i := slices.Index(e.detailNames, name); i >= 0 {
		return e.details[i]
	}
	return nil
}

// Detail returns what With set, or None.
func (e *Exception) Detail(name string) Value { return OrNone(e.findDetail(name)) }

// Error gives the class and the plain arguments. Unlike str(), it runs no Python.
func (e *Exception) Error() string {
	var parts []string
	for _, arg := range e.Args.Items {
		switch arg := Unwrap(arg).(type) {
		case *Str, Int, Float:
			parts = append(parts, fmt.Sprint(arg))
		}
	}
	if len(parts) == 0 {
		return e.class.Name
	}
	return e.class.Name + ": " + strings.Join(parts, ", ")
}

// Unwrap returns the Go error that the exception stands for.
func (e *Exception) Unwrap() error { return e.Origin }

// Matches reports whether err is an exception of this class.
func Matches(err error, class *Type) bool {
	if err == nil {
		return false
	}
	exception, ok := errors.AsType[*Exception](err)
	return ok && exception.class.IsSubtype(class)
}

// AsException returns err as Python sees it. Natives may return any Go error.
func AsException(t *Thread, err error) *Exception {
	if exception, ok := errors.AsType[*Exception](err); ok {
		return exception
	}
	exception := translate(t, err)
	exception.Origin = err
	return exception
}

func translate(t *Thread, err error) *Exception {
	for _, translator := range t.Runtime.Translators {
		if exception := translator(t, err); exception != nil {
			return exception
		}
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return NewException(KeyboardInterrupt)
	}
	if exception := systemError(err); exception != nil {
		return exception
	}
	return RuntimeError.Newf("%v", err)
}

var errnoClasses = map[syscall.Errno]*Type{
	syscall.EAGAIN: BlockingIOError, syscall.ECHILD: ChildProcessError, syscall.EPIPE: BrokenPipeError,
	syscall.ECONNABORTED: ConnectionAbortedError, syscall.ECONNREFUSED: ConnectionRefusedError,
	syscall.ECONNRESET: ConnectionResetError, syscall.EEXIST: FileExistsError,
	syscall.ENOENT: FileNotFoundError, syscall.EINTR: InterruptedError, syscall.EISDIR: IsADirectoryError,
	syscall.ENOTDIR: NotADirectoryError, syscall.EACCES: PermissionError, syscall.EPERM: PermissionError,
	syscall.EALREADY: BlockingIOError, syscall.EINPROGRESS: BlockingIOError, syscall.ESHUTDOWN: BrokenPipeError,
	syscall.ESRCH: ProcessLookupError, syscall.ETIMEDOUT: TimeoutError,
}

func errnoClass(errno syscall.Errno) *Type {
	if class, ok := errnoClasses[errno]; ok {
		return class
	}
	return OSError
}

// Refusal is a PermissionError that says what the embedder has not allowed.
type Refusal string

func (r Refusal) Error() string { return "permission denied: " + string(r) }

// Unwrap gives the error number.
func (Refusal) Unwrap() error { return syscall.EACCES }

// systemError returns the OSError for a failed system call, or nil.
func systemError(err error) *Exception {
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok {
		if !errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		errno = syscall.ENOENT
	}
	text := errno.Error()
	errno = system.Errno(errno)
	if refusal, ok := errors.AsType[Refusal](err); ok {
		text = refusal.Error()
	}
	number, message := Int(errno), NewStr(strings.ToUpper(text[:1])+text[1:])
	exception := NewException(errnoClass(errno), number, message).With("errno", number).With("strerror", message)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		exception.setDetail("filename", NewStr(failure.Path))
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		exception.setDetail("filename", NewStr(failure.Old))
		exception.setDetail("filename2", NewStr(failure.New))
	}
	return exception
}

// Catches reports whether an except clause for a class, or a tuple of them, takes an exception.
func Catches(classes, exception Value) (bool, error) {
	candidates := []Value{classes}
	if tuple, ok := As[*Tuple](classes); ok {
		candidates = tuple.Items
	}
	matches := false
	for _, candidate := range candidates {
		class, ok := candidate.(*Type)
		if !ok || !class.IsSubtype(BaseException) {
			return false, TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed")
		}
		matches = matches || HasType(exception, class)
	}
	return matches, nil
}
