// Package journal watches all the threads of a runtime, and writes up what the compiler did as a report.
//
// It adds up times as they come, so its memory does not grow with the length of a run. Its functions need the
// runtime's lock, as the thread that they take shows.
package journal

import (
	"slices"
	"sync"
	"time"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/internal/report"
)

// Options say what a journal keeps besides graphs, breaks, recompiles and the captured share.
type Options struct {
	// Kernels times each kernel, and each eager operator by its line.
	Kernels bool
	// Timeline keeps the first spans one by one, for Journal.Run.
	Timeline bool
}

// Journal is one watch over a runtime. Several may be open at once.
type Journal struct {
	options Options
	began   time.Time
	detach  func()

	// mutex guards the rest, since graphs run outside the runtime's lock.
	mutex              sync.Mutex
	ended              time.Time
	graphs             []*graph
	regions            map[*dispatch.Region]*graph
	breaks, recompiles []capture.Event
	kernels            map[kernelKey]*kernel
	captured, total    amount
	compiling          time.Duration
	timeline           timeline
}

// open holds the journals of a runtime.
type open struct{ journals []*Journal }

// Begin starts a watch. A graph that is compiled already is timed too, but has no source lines.
func Begin(t *object.Thread, options Options) *Journal {
	j := &Journal{
		options: options, began: time.Now(),
		regions: map[*dispatch.Region]*graph{}, kernels: map[kernelKey]*kernel{},
	}
	j.detach = pytensor.ModesOf(t).Context.AddMonitor(monitor{j})

	state := object.State[open](t)
	state.journals = append(state.journals, j)
	return j
}

// End stops the watch. What it has seen can still be reported.
func (j *Journal) End(t *object.Thread) {
	j.detach()
	state := object.State[open](t)
	state.journals = slices.DeleteFunc(state.journals, func(other *Journal) bool { return other == j })

	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.ended.IsZero() {
		j.ended = time.Now()
	}
}

// Report gives what has happened so far. It shares no memory with the journal.
func (j *Journal) Report(t *object.Thread) report.Report { return j.write(t, false).Report }

// Run is Report with the graphs' nodes, the timeline and the source files.
func (j *Journal) Run(t *object.Thread) *report.Run { return j.write(t, true) }

// IsOpen reports whether a runtime has a journal, which needs each graph's listing.
func IsOpen(t *object.Thread) bool { return len(object.State[open](t).journals) > 0 }

// Note tells the runtime's journals of an event. Unless verbose, they leave out the frames of built-in modules.
func Note(t *object.Thread, event capture.Event, verbose bool) {
	if !verbose {
		event.Stack = userFrames(t, event.Stack)
	}
	for _, j := range object.State[open](t).journals {
		j.note(pytensor.ModesOf(t).Context, event)
	}
}

// userFrames gives the line of the call for a built-in module that was compiled by itself.
func userFrames(t *object.Thread, stack []vm.Location) []vm.Location {
	own := slices.DeleteFunc(slices.Clone(stack), func(at vm.Location) bool {
		return vm.UserLocation([]vm.Location{at}).File == ""
	})
	if len(own) > 0 {
		return own
	}
	if caller := vm.UserLocation(vm.Stack(t)); caller.File != "" {
		return []vm.Location{caller}
	}
	return stack
}

func (j *Journal) note(c *dispatch.Context, event capture.Event) {
	j.mutex.Lock()
	defer j.mutex.Unlock()

	switch event.Kind { //nolint:exhaustive // the others end in an error or a warning
	case capture.Compiled:
		g := j.graphOf(event.Region)
		g.stack = event.Stack
		if event.Listing != nil {
			g.listing = list(event.Listing, event.Paths)
		}
	case capture.Broke:
		if !slices.ContainsFunc(j.breaks, func(known capture.Event) bool { return isSameBreak(known, event) }) {
			j.mark(c, "break", len(j.breaks))
			j.breaks = append(j.breaks, event)
		}
	case capture.Recompiling, capture.LimitReached:
		j.mark(c, "recompile", len(j.recompiles))
		j.recompiles = append(j.recompiles, event)
	}
}

func isSameBreak(a, b capture.Event) bool {
	return a.Reason == b.Reason && slices.Equal(innermost(a.Stack), innermost(b.Stack))
}

func innermost(stack []vm.Location) []vm.Location { return stack[max(len(stack)-1, 0):] }
