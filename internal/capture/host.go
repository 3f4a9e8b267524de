package capture

import (
	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// Host gives capture its settings and hears what it does. An error that it returns ends the call.
type Host interface {
	Settings(t *thread) (Settings, error)
	Notify(t *thread, event Event) error
}

// Backend says what runs a segment's operators.
type Backend uint8

// The back ends.
const (
	Optimized Backend = iota // one program, with all that the compiler can do
	Generic                  // one program of eager mode's kernels, with no change of layouts or weights
	Stepwise                 // the listing, a call at a time
	Delegated                // whatever Settings.Delegate makes of the listing
	NoBackend                // nothing is to be compiled now
)

// Runner stands for a listing. It fails by throwing.
type Runner func(t *thread, tensors []*ops.Tensor, numbers []graph.Scalar) []*ops.Tensor

// Operands are what a listing is run on, with the paths by which the program reaches the tensors.
type Operands struct {
	Tensors []*ops.Tensor
	Numbers []graph.Scalar
	// Paths has "" for a constant.
	Paths []string
}

// Settings are read anew for each recording.
type Settings struct {
	Backend Backend
	// Delegate gives nil to leave a segment to the interpreter.
	Delegate func(listing *dispatch.Listing, examples Operands) (Runner, error)
	// Rehearse leaves the first call to the interpreter, and only learns its sizes.
	Rehearse bool
	// Detailed asks for the Details of each graph.
	Detailed bool
	// Listed asks only for its listing, and for the places that its kernels come from.
	Listed bool
	// Timed shows compilations in profiles.
	Timed bool

	RecompileLimit, TotalLimit int

	AutomaticDynamic, StaticByDefault bool
	SpecializeInts, SpecializeFloats  bool
	// StaticParameters keeps the sizes of parameters constant, and StaticState those of other state until they change.
	StaticParameters, StaticState bool
	// StrictMarks makes it an event if a size that is marked dynamic is forced to one value.
	StrictMarks bool
	// No segment is made for a call that only lacks one because a symbolic size is 0 or 1, with Unbacked,
	// or because an assertion on symbols fails, with DeferAssertions.
	Unbacked, DeferAssertions bool
	// Memory, if there is one, carries to later runs which sizes and numbers vary.
	Memory Memory
	// Confer, if set, trades what a recording has seen for what each rank's has.
	Confer func(own []byte) (all [][]byte, err error)

	TraceBackward   bool
	CheckAssertions bool // in the graph, where otherwise they break it
	SkipAssertions  bool
	SkipEffects     bool
	EmptyGraphs     bool // go to Delegate too
	NumPy           pytensor.NumPy
	// Untraceable are classes of tensor that break the graph.
	Untraceable []value
	// Calls of the Ignored functions are left out, and those of the Deferred ones are made after the graph has run.
	Ignored, Deferred []value
	// A call of a Disallowed function breaks the graph, and one of a Banned function is an event of its own.
	Disallowed, Banned []value

	// The rest may be nil. ForbidsBreaks is asked at a break, with the recording's writes in place, and must run no Python.
	ForbidsBreaks func(t *thread) bool
	OnTiming      func(t *thread, stack []vm.Location, timing *Timing) error
	// OnError hears of a call that an error of capture's is about to end. The error is nil if the host let it pass.
	OnError func(t *thread, f *Function, args object.Args, err error)
	// OnBackward hears of each backward graph of the segment with that name. It fails by throwing.
	OnBackward func(t *thread, name string, details *Details)
}

// EventKind names what happened.
type EventKind string

// The kinds of event.
const (
	Compiled     EventKind = "compiled"    // a segment with tensor operators was made
	Broke        EventKind = "graph_break" // a segment ends before the call does, or cannot be replayed
	Trespassing  EventKind = "forbidden"   // it would call a banned function, which the reason names
	Recompiling  EventKind = "recompile"   // the guards of all earlier segments failed
	LimitReached EventKind = "limit"       // and there may be no more of them
	Specialized  EventKind = "specialized" // a size that is marked dynamic has only one value
	Affecting    EventKind = "effects"     // a segment writes to Python objects, which the reason lists
	Failed       EventKind = "failure"     // Magneto is at fault; the interpreter goes on if the host allows
)

// Event is something that capture did.
type Event struct {
	Kind   EventKind
	Reason string
	// Expected and Found are the two values of the guard that failed, if one did.
	Expected, Found string
	// Cause is for Broke, of which Reason says what the program did.
	Cause diag.Reason
	// Forbidden is what Settings.ForbidsBreaks said of it.
	Forbidden bool
	// Stack is where a break is, or else where the segment begins.
	Stack []vm.Location

	// The rest is for Compiled. The host names the Region. Listing is as in Details, and Paths as in Operands.
	Region  *dispatch.Region
	Listing *dispatch.Listing
	Paths   []string
	Details *Details
}

// Details describe a segment at each stage. Listing is nil if it would not be exact, and Program if none runs.
type Details struct {
	Guards, Symbols []string
	Listing         *dispatch.Listing
	Examples        Operands
	Graph           *graph.Graph
	Program         *backend.Program
}
