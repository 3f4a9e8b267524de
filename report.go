package magneto

import (
	"github.com/magneto/magneto/internal/journal"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/report"
)

// The parts of a report. Their fields are those of the JSON that "magneto explain" writes.
type (
	// Report has the Graphs, Breaks and Recompiles of a stretch of time, the Captured and Total amounts of work, and
	// for a profile the Kernels, costliest first. Its String method gives the text of "magneto explain".
	Report = report.Report
	// Graph is a stretch of a call that was compiled: its Name, Stack, number of Operators and Calls, and Microseconds.
	Graph = report.Graph
	// Break is a step that ended a graph: the Number and Name of its kind, its Reason, Explanation, Hints and Stack.
	Break = report.Break
	// Recompile is a call that no earlier graph could serve: the Guard that failed, a Hint, the Stack, and HitLimit.
	Recompile = report.Recompile
	// Kernel adds up the runs of one step of a graph, or of one eager operator: its Name, Operators, Sources, Calls,
	// Microseconds and GFLOPS.
	Kernel = report.Kernel
	// Amount is a number of Operators, and the Microseconds that they took.
	Amount = report.Amount
	// Frame is a line of Python: its File, Line, Function and Source text. A stack has the outermost first.
	Frame = report.Frame
)

// Explain runs work, and reports what the compiler did meanwhile for all the goroutines that use the runtime: the graphs
// that it made, where they broke, and why it recompiled. The error is that of work, and comes with the report.
func (rt *Runtime) Explain(work func() error) (Report, error) {
	return rt.watch(journal.Options{}, work)
}

// Profile is [Runtime.Explain] with the time of each kernel. Graphs that were compiled earlier have no source lines.
func (rt *Runtime) Profile(work func() error) (Report, error) {
	return rt.watch(journal.Options{Kernels: true}, work)
}

func (rt *Runtime) watch(options journal.Options, work func() error) (made Report, err error) {
	if rt == nil || rt.guest == nil {
		return made, errNoRuntime
	}
	var j *journal.Journal
	err = rt.guest.Access(func(t *object.Thread) error {
		j = journal.Begin(t, options)
		return nil
	})
	if err != nil {
		return made, err
	}

	defer func() {
		failure := rt.guest.Access(func(t *object.Thread) error {
			j.End(t)
			made = j.Report(t)
			return nil
		})
		if err == nil {
			err = failure
		}
	}()
	if work == nil {
		return made, nil
	}
	return made, work()
}
