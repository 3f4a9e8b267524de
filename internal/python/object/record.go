package object

import "errors"

// Header is embedded in every mutable value. Make it with [Thread.Born].
type Header struct {
	birth   uint64 // the recording that made the value, or zero
	version uint64
}

// Stamp gives access to the header of the value that embeds it.
func (h *Header) Stamp() *Header { return h }

// Version changes with every write.
func (h *Header) Version() uint64 { return h.version }

// Mutable is a value with a [Header].
type Mutable interface {
	Value
	Stamp() *Header
}

// Stateful is a native value that capture can guard, restore and rebuild. Fields returns pointers to
// all of its fields but the header: numbers, booleans, strings, values of any Go type, and slices of
// values. Those of an embedded [Object] are not listed. Without it, writing to an older value breaks the graph.
type Stateful interface {
	Value
	Fields() []any
}

// Access says how mutable state is about to be used.
type Access uint8

// The kinds of access. Those from WriteAll on are writes.
const (
	ReadAll   Access = iota
	ReadLen          // only the number of items
	ReadKey          // one key of a dict, present or not, or one index of a list
	WriteAll         // any change, which may depend on all of the old state
	WriteKey         // one key of a dict, or a cell, is set whatever it held
	DeleteKey        // one key of a dict, which was just read, is removed
	WriteEnd         // an item is appended to a list
)

// Recorder watches a thread on behalf of graph capture.
type Recorder interface {
	// Observe comes before each access to a value that is older than the recording.
	Observe(v Mutable, access Access, key Value)
	// Identify comes before the program learns a value's address.
	Identify(v Value)
	// Break comes before a step that cannot be replayed. It does not return: it unwinds with
	// [ErrAbandoned], and the instruction that was running is later run again, unrecorded.
	Break(cause Cause, what string)
	// Suspend makes tensor operators run for real, until the function that it returns is called.
	Suspend() (resume func())
}

// Cause sorts graph breaks. It is nil for any step with an effect, a [Step], or a value of the recorder's own.
type Cause any

// Step is a cause that the interpreter knows by itself.
type Step uint8

// The steps.
const (
	Printing Step = iota
	ChangingClass
)

// ErrAbandoned ends a recording early. No Python handler sees it.
var ErrAbandoned = errors.New("the recording was abandoned")

// Record attaches a recorder, to which all existing values are old. Nil detaches it.
func (t *Thread) Record(recorder Recorder) {
	t.Recorder, t.epoch = recorder, 0
	if recorder != nil {
		t.Runtime.recordings++
		t.epoch = t.Runtime.recordings
	}
}

// Unrecorded hides what follows from the recorder, until the function that it returns is called.
// It is for imports and caches, whose effects must neither be undone nor replayed.
func (t *Thread) Unrecorded() (resume func()) {
	recorder, epoch := t.Recorder, t.epoch
	if recorder == nil {
		return func() {}
	}
	resumeRecorder := recorder.Suspend()
	t.Recorder, t.epoch = nil, 0
	t.suspended++
	return func() {
		t.suspended--
		t.Recorder, t.epoch = recorder, epoch
		resumeRecorder()
	}
}

// Born returns the header for a value made now. The thread is nil during package initialisation.
func (t *Thread) Born() Header {
	if t == nil {
		return Header{}
	}
	return Header{birth: t.epoch}
}

// IsNew reports whether v was made during the current recording.
func (t *Thread) IsNew(v Mutable) bool { return t.epoch != 0 && v.Stamp().birth == t.epoch }

// Read must come before a native reads the state of v.
func (t *Thread) Read(v Mutable) {
	if t.Recorder != nil {
		t.observe(v, ReadAll, nil)
	}
}

// Write must come before a native changes the state of v. It implies Read.
func (t *Thread) Write(v Mutable) {
	if t.Recorder != nil {
		t.observe(v, WriteAll, nil)
	}
	v.Stamp().version++
}

// Break must come before a pure native does something impure after all.
func (t *Thread) Break(what string) { t.BreakFor(nil, what) }

// BreakFor is Break with a cause.
func (t *Thread) BreakFor(cause Cause, what string) {
	if t.Recorder != nil {
		t.Recorder.Break(cause, what)
	}
}

// Report tells the recorder, if there is one, of an access to an older value.
func (t *Thread) Report(v Mutable, access Access, key Value) {
	if t != nil && t.Recorder != nil {
		t.observe(v, access, key)
	}
}

func (t *Thread) observe(v Mutable, access Access, key Value) {
	if v.Stamp().birth != t.epoch {
		t.Recorder.Observe(v, access, key)
	}
}

// Traced is an int or float that also knows how it was computed, so that a compiled program can serve
// other values of it. Arithmetic keeps it traced; any other use forces it, which adds a guard.
type Traced struct {
	Hint   Value  // the Int or Float that it equals in this run
	Expr   any    // owned by the tracer
	Tracer Tracer // nil once the segment has ended and the value is plain
}

// Tracer gives meaning to traced numbers.
type Tracer interface {
	// Force makes the recording depend on the exact value of v.
	Force(v *Traced)
	// Binary returns a op b, or nil to have the operands forced.
	Binary(op BinaryOp, a, b Value) Value
	// Compare returns a op b and guards that outcome only, or nil to have the operands forced.
	Compare(op CompareOp, a, b Value) Value
	// Apply returns f(v) without depending on the value of v, or nil to have v forced.
	Apply(f NumberFunc, v *Traced) Value
}

// NumberFunc is a function whose result for a plain int or float depends on nothing else.
type NumberFunc = func(t *Thread, v Value) (Value, error)

// KeepTraced wraps f so that it gives a traced number for a traced number.
func KeepTraced(f NumberFunc) NumberFunc {
	return func(t *Thread, v Value) (Value, error) {
		if traced, ok := v.(*Traced); ok && traced.Tracer != nil {
			if result := traced.Tracer.Apply(f, traced); result != nil {
				return result, nil
			}
		}
		return f(t, v)
	}
}

// Type is int or float.
func (v *Traced) Type() *Type { return v.Hint.Type() }

// Force returns the plain value.
func (v *Traced) Force() Value {
	if v.Tracer != nil {
		v.Tracer.Force(v)
	}
	return v.Hint
}

// Plain forces v if it is traced.
func Plain(v Value) Value {
	if traced, ok := v.(*Traced); ok {
		return traced.Force()
	}
	return v
}

// tracerOf returns the live tracer of either operand.
func tracerOf(a, b Value) Tracer {
	if traced, ok := a.(*Traced); ok && traced.Tracer != nil {
		return traced.Tracer
	}
	if traced, ok := b.(*Traced); ok {
		return traced.Tracer
	}
	return nil
}
