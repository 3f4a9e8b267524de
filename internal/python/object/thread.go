package object

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// maxNativeDepth bounds recursion that uses the Go stack, whatever Python's recursion limit is.
const maxNativeDepth = 10000

// Runtime is the state that the threads of one interpreter share. Its lock guards all Python values.
type Runtime struct {
	Modules        *Dict // sys.modules
	Builtins       *Dict
	Path           *List    // sys.path, until the program rebinds that
	Argv           []string // the first value of sys.argv
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	RecursionLimit int

	// Importer loads a module by its absolute name. For the library, no file of the program hides a standard module.
	Importer func(t *Thread, name string, forLibrary bool) (Value, error)
	// Globals returns the globals of the innermost Python frame.
	Globals func(t *Thread) *Dict
	// ReadSource returns the file that a code object names, which may be an embedded one.
	ReadSource func(filename string) ([]byte, error)
	// Translators turn the Go errors of other layers into exceptions, or return nil.
	Translators []func(t *Thread, err error) *Exception
	// Meter is set if there is a limit on memory.
	Meter Meter

	lifetime   context.Context // nil unless EndWith has been called
	goroutines sync.WaitGroup
	lock       sync.Mutex
	waiting    atomic.Int32
	recordings uint64
	interned   map[string]*Str
	state      map[any]any
}

// NewRuntime returns a runtime with no modules and no input or output.
func NewRuntime() *Runtime {
	return &Runtime{
		Modules:        NewDict(nil),
		Builtins:       NewDict(nil),
		Path:           NewList(nil, nil),
		Stdout:         io.Discard,
		Stderr:         io.Discard,
		RecursionLimit: 1000,
		interned:       map[string]*Str{},
		state:          map[any]any{},
	}
}

// Intern returns the runtime's one Str with this text.
func (r *Runtime) Intern(text string) *Str {
	s, ok := r.interned[text]
	if !ok {
		s = NewStr(text)
		r.interned[text] = s
	}
	return s
}

// State returns the runtime's one T, zero at first. Native modules keep their mutable state there.
func State[T any](t *Thread) *T {
	key := (*T)(nil)
	state, ok := t.Runtime.state[key]
	if !ok {
		state = new(T)
		t.Runtime.state[key] = state
	}
	return state.(*T)
}

// Thread is one line of execution. It belongs to one goroutine at a time.
type Thread struct {
	Runtime  *Runtime
	Context  context.Context
	Recorder Recorder   // set with Record
	Handling *Exception // what sys.exception() returns
	Frames   any        // owned by the virtual machine
	Tensors  any        // owned by the tensor layer: this thread's modes

	epoch     uint64
	suspended int // recordings that wait for an import
	depth     int
	showing   []Value
	held      []Value
	// turn is when it last gave way, and polled when it last polled.
	turn, polled, gap time.Duration
	arguments         []Value // of the calls that Go is making
	slab              slab
}

// NewThread returns a thread that does not hold the lock yet.
func (r *Runtime) NewThread(ctx context.Context) *Thread {
	return &Thread{Runtime: r, Context: ctx}
}

// Aside returns a thread on which a recorder's own work goes unobserved. It borrows the lock and keeps it.
func (t *Thread) Aside() *Thread {
	return &Thread{Runtime: t.Runtime, Context: t.Context, suspended: 1}
}

// Lock takes the runtime's lock, which a thread needs to touch any Python value.
func (t *Thread) Lock() {
	if t.Runtime.lock.TryLock() {
		return
	}
	t.Runtime.waiting.Add(1)
	t.Runtime.lock.Lock()
	t.Runtime.waiting.Add(-1)
}

// Unlock releases the runtime's lock.
func (t *Thread) Unlock() { t.Runtime.lock.Unlock() }

// Unlocked lets other threads run during work that blocks or is long. A recording thread keeps the
// lock, because others must not meet its tensors that have no data.
func (t *Thread) Unlocked(work func()) {
	if t.Recorder == nil && t.suspended == 0 {
		t.Unlock()
		defer t.Lock()
	}
	work()
}

// Enter counts one level of recursion in Go. If it succeeds, Leave must follow.
func (t *Thread) Enter() error {
	if t.depth >= maxNativeDepth {
		return RecursionError.Errorf("maximum recursion depth exceeded")
	}
	t.depth++
	return nil
}

// Leave undoes Enter.
func (t *Thread) Leave() { t.depth-- }

// Checkpoint returns a function that restores the thread after a Go panic has skipped calls to Leave.
func (t *Thread) Checkpoint() (restore func()) {
	depth, showing, handling := t.depth, len(t.showing), t.Handling
	return func() { t.depth, t.showing, t.Handling = depth, t.showing[:showing], handling }
}

// EnterRepr reports false if v is already being shown, as in a list that holds itself.
// Otherwise LeaveRepr must follow.
func (t *Thread) EnterRepr(v Value) bool {
	for _, outer := range t.showing {
		if outer == v {
			return false
		}
	}
	t.showing = append(t.showing, v)
	return true
}

// LeaveRepr undoes EnterRepr.
func (t *Thread) LeaveRepr() { t.showing = t.showing[:len(t.showing)-1] }

// EmbeddedRoot stands for the embedded sources in file names, in sys.path and in a package's __path__.
const EmbeddedRoot = "<embedded>"

// Import returns the module with this absolute, dotted name, as the program would import it.
func (t *Thread) Import(name string) (Value, error) { return t.Runtime.Importer(t, name, false) }

// ImportFrom returns one attribute of a module, for a native.
func (t *Thread) ImportFrom(module, name string) (Value, error) {
	imported, err := t.Runtime.Importer(t, module, true)
	if err != nil {
		return nil, err
	}
	return GetAttr(t, imported, name)
}

// Warn issues a warning as if from the running line. It fails if the program's filters make that an error.
func (t *Thread) Warn(category *Type, format string, args ...any) error {
	warn, err := t.ImportFrom("warnings", "warn")
	if err == nil {
		_, err = Call(t, warn, category.Newf(format, args...))
	}
	return err
}
