package torch

import (
	"cmp"
	"time"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/journal"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/internal/report"
)

// The natives under torch.profiler.

func startProfile(t *object.Thread, args object.Args) object.Value {
	context, profile, withStack := pytensor.Context(t), &dispatch.Profile{Began: time.Now()}, false
	var startMicroseconds float64
	unpack(t, args, "_start_profile(with_stack, with_kernels, start)", &withStack, &profile.Kernels, &startMicroseconds)
	profile.Began = profile.Began.Add(-time.Duration(startMicroseconds * float64(time.Microsecond)))
	if withStack {
		profile.Where = func() any { return vm.UserLocation(vm.Stack(t)) }
	}
	context.Profile, profile.Outer = profile, context.Profile
	return object.None
}

// stopProfile gives (kind, name, start, end, depth, operators, shapes, places, flops, bytes) for each span.
func stopProfile(t *object.Thread, _ object.Args) object.Value {
	context := pytensor.Context(t)
	profile := context.Profile
	if profile == nil {
		diag.Raise(diag.Runtime, "Can't disable the profiler when it is not running")
	}
	context.Profile = profile.Outer
	stopped := time.Now()
	microseconds := func(at time.Time) object.Value {
		return object.Float(float64(at.Sub(profile.Began)) / float64(time.Microsecond))
	}
	shape := func(layout graph.Layout) object.Value {
		return object.NewList(t, pytensor.FromInts(t, layout.Sizes).Items)
	}

	levels := map[*dispatch.Span]int{}
	return object.ListOf(t, profile.Spans, func(span *dispatch.Span) object.Value {
		depth := levels[span.Parent]
		levels[span] = depth + 1
		return object.NewTuple(object.NewStr(string(span.Kind)), object.NewStr(span.Name),
			microseconds(span.Start), microseconds(cmp.Or(span.End, stopped)), object.Int(depth),
			object.Int(span.Operators), object.ListOf(t, span.Inputs, shape), object.TupleOf(placesOf(span), location),
			object.Int(span.Flops), object.Int(span.Bytes))
	})
}

// wantsSources reports whether the thread's profile shows the source lines of kernels.
func wantsSources(t *object.Thread) bool {
	profile := pytensor.ModesOf(t).Context.Profile
	return profile != nil && profile.Kernels && profile.Where != nil
}

func placesOf(span *dispatch.Span) (places []vm.Location) {
	if at, ok := span.Place.(vm.Location); ok {
		places = append(places, at)
	}
	for _, site := range span.Sites() {
		places = append(places, site.Place.(vm.Location))
	}
	return places
}

// explainedRows is the most graphs and kernels that torch._dynamo.explain prints.
const explainedRows = 20

// beginJournal gives a function that ends the journal, and gives its report as text.
func beginJournal(t *object.Thread, _ object.Args) object.Value {
	begun := journal.Begin(t, journal.Options{Kernels: true})
	return object.Func0(func(t *object.Thread) (object.Value, error) {
		begun.End(t)
		return object.NewStr(report.Text(begun.Report(t), report.TextOptions{Rows: explainedRows})), nil
	}).Named("end_journal")
}

// beginRange gives the function that ends the range, or None. A graph runs as a whole, so it has no ranges inside.
func beginRange(t *object.Thread, args object.Args) object.Value {
	var name string
	unpack(t, args, "_begin_range(name)", &name)
	context := pytensor.ModesOf(t).Context
	if !context.Profiled() || t.Recorder != nil {
		return object.None
	}
	end := context.Begin(dispatch.Span{Kind: dispatch.RangeSpan, Name: name})
	return object.Func0(func(*object.Thread) (object.Value, error) {
		end()
		return object.None, nil
	}).Named("end_range")
}

func init() {
	addImpure(internals, map[string]pytensor.Body{
		"_start_profile": startProfile, "_stop_profile": stopProfile, "_begin_journal": beginJournal,
	})
	addDirect(internals, map[string]pytensor.Body{"_begin_range": beginRange})
}
