package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// watch has capture tell the host what the settings for finding faults need to know.
func (d dynamo) watch(c config, s *capture.Settings) {
	if c.flag("cprofile") || c.flag("dynamo_profiler") {
		s.OnTiming = d.reportTiming
	}
	if c.flag("replay_record_enabled") {
		s.OnError = d.saveCall
	}
	if s.Detailed {
		s.OnBackward = d.logBackward
	}
	s.ForbidsBreaks = func(t *object.Thread) bool {
		return object.DictOf(c.module).GetStr(t, "_forbids_breaks") == object.Bool(true)
	}
}

func (d dynamo) reportTiming(t *object.Thread, stack []vm.Location, timing *capture.Timing) (err error) {
	defer diag.Catch(&err)
	functions := object.NewDict(t)
	for code, f := range timing.Functions {
		place := location(vm.Location{File: code.Filename, Line: code.FirstLine, Function: code.Name})
		row := object.NewTuple(object.Int(f.Calls), object.Float(f.Own.Seconds()), object.Float(f.Total.Seconds()))
		pytensor.Check(functions.Set(t, place, row))
	}
	stages := object.NewTuple(object.Float(timing.Recording.Seconds()), object.Float(timing.Finishing.Seconds()),
		object.Float(timing.Building.Seconds()))
	_, err = object.CallMethod(t, d.module, "on_timing", object.TupleOf(stack, location), stages, functions)
	return err
}

func (d dynamo) saveCall(t *object.Thread, f *capture.Function, args object.Args, cause error) {
	backend, keywords, positional := d.function, object.NewDict(t), args.Positional()
	if backend == nil {
		backend = object.NewStr(d.name)
	}
	for i, name := range args.Names {
		keywords.SetStr(t, name, args.Values[len(positional)+i])
	}
	dynamic := map[capture.Shapes]object.Value{capture.Static: object.Bool(false), capture.Dynamic: object.Bool(true)}
	options := object.NewDict(t)
	options.SetStr(t, "backend", backend)
	options.SetStr(t, "fullgraph", object.Bool(f.FullGraph))
	options.SetStr(t, "dynamic", object.OrNone(dynamic[f.Shapes]))

	raised := object.None
	if cause != nil {
		raised = object.AsException(t, cause)
	}
	// The host warns of its own failures, which must not hide the cause.
	_, _ = object.CallMethod(t, d.module, "on_error",
		raised, f.Callable, object.NewList(t, slices.Clone(positional)), keywords, options)
}

func (d dynamo) logBackward(t *object.Thread, name string, details *capture.Details) {
	pytensor.Must(object.CallMethod(t, d.module, "on_backward", object.NewStr(name), describeGraph(t, details)))
}
