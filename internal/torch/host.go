package torch

import (
	"errors"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/journal"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/internal/torch/ranks"
)

// dynamo is capture's host. It speaks to torch._dynamo._host, which has the counters, logs and error classes.
type dynamo struct {
	module    object.Value
	fullGraph bool
	// The back end is a name, or else a function.
	name     string
	function object.Value
}

var backends = map[string]capture.Backend{
	"inductor": capture.Optimized, "aot_eager": capture.Generic, "eager": capture.Stepwise,
}

func (d dynamo) Settings(t *object.Thread) (s capture.Settings, err error) {
	defer diag.Catch(&err)
	chosen := d.function
	if chosen == nil {
		chosen = object.NewStr(d.name)
	}
	plan := pytensor.Must(object.CallMethod(t, d.module, "plan", chosen)).(*object.Tuple)
	unpack(t, object.Args{Values: plan.Items}, "plan(backend, rehearse, detailed)", &chosen, &s.Rehearse, &s.Detailed)

	if name, ok := chosen.(*object.Str); ok {
		s.Backend = backends[name.String()]
	} else if s.Backend = capture.NoBackend; chosen != object.None {
		s.Backend, s.Delegate = capture.Delegated, d.delegateTo(t, chosen)
	}
	settings := d.config(t)
	settings.fill(&s)
	settings.useDisk(&s)
	lists := config{t, d.module}
	s.Disallowed, s.Banned = lists.items("disallowed"), lists.items("forbidden")
	d.watch(settings, &s)
	s.Listed = journal.IsOpen(t) || wantsSources(t)
	return s, nil
}

// config reads torch._dynamo.config, whose values have passed the table's checks.
type config struct {
	t      *object.Thread
	module object.Value
}

func (c config) get(name string) object.Value {
	return pytensor.Must(object.GetAttr(c.t, c.module, name))
}
func (c config) flag(name string) bool { return pytensor.Must(object.Truth(c.t, c.get(name))) }
func (c config) count(name string) int { return pytensor.Must(object.Index(c.t, c.get(name))) }

func (c config) text(name string) string { return pytensor.Must(object.ToStr(c.t, c.get(name))) }

func (c config) items(name string) []object.Value {
	return pytensor.Must(object.Collect(c.t, c.get(name)))
}

func (c config) fill(s *capture.Settings) {
	if c.flag("enable_compiler_collectives") {
		s.Confer = ranks.Conference(c.t)
	}
	s.RecompileLimit, s.TotalLimit = c.count("recompile_limit"), c.count("accumulated_recompile_limit")
	s.AutomaticDynamic, s.StaticByDefault = c.flag("automatic_dynamic_shapes"), c.flag("assume_static_by_default")
	s.SpecializeInts, s.SpecializeFloats = c.flag("specialize_int"), c.flag("specialize_float")
	s.StaticParameters = c.flag("force_parameter_static_shapes")
	s.StaticState = c.flag("force_nn_module_property_static_shapes")
	s.StrictMarks, s.Timed = !c.flag("allow_ignore_mark_dynamic"), c.flag("record_runtime_overhead")
	s.Unbacked = c.text("automatic_dynamic_shapes_mark_as") == "unbacked"
	s.DeferAssertions = c.flag("prefer_deferred_runtime_asserts_over_guards")
	s.TraceBackward = c.flag("compiled_autograd") || c.flag("trace_autograd_ops")
	s.CheckAssertions, s.SkipAssertions = c.flag("rewrite_assert_with_torch_assert"), c.flag("do_not_emit_runtime_asserts")
	s.SkipEffects, s.EmptyGraphs = !c.flag("replay_side_effects"), c.flag("allow_empty_graphs")
	s.NumPy = c.numPy()
	s.Untraceable = c.items("nontraceable_tensor_subclasses")
	s.Ignored, s.Deferred = c.items("ignore_logging_functions"), c.items("reorderable_logging_functions")
}

func (d dynamo) delegateTo(
	t *object.Thread, backend object.Value,
) func(*dispatch.Listing, capture.Operands) (capture.Runner, error) {
	return func(listing *dispatch.Listing, examples capture.Operands) (runner capture.Runner, err error) {
		defer d.hideFrames(t, &err)
		defer diag.Catch(&err)
		defer belowOverrides(t)()
		module, inputs := graphModule(t, listing, examples)
		if made := pytensor.Must(object.CallMethod(t, d.module, "delegate", backend, module, inputs)); made != object.None {
			runner = pythonRunner(made, listing)
		}
		return runner, nil
	}
}

// hideFrames makes an error of the host's seem to come from the user's call, unless the settings are verbose.
func (d dynamo) hideFrames(t *object.Thread, err *error) {
	if raised, ok := errors.AsType[*object.Exception](*err); ok && !d.config(t).flag("verbose") {
		raised.Traceback = nil
	}
}

func (d dynamo) config(t *object.Thread) config {
	return config{t, pytensor.Must(object.GetAttr(t, d.module, "config"))}
}

func location(at vm.Location) object.Value {
	return object.NewTuple(object.NewStr(at.File), object.Int(at.Line), object.NewStr(at.Function))
}

func (d dynamo) Notify(t *object.Thread, event capture.Event) (err error) {
	defer d.hideFrames(t, &err)
	defer diag.Catch(&err)
	logEvent(t, event)
	if journal.IsOpen(t) {
		journal.Note(t, event, d.config(t).flag("verbose"))
	}

	strict := object.Bool(d.fullGraph || event.Forbidden)
	args := []object.Value{object.NewStr(event.Reason), object.TupleOf(event.Stack, location), strict}
	switch event.Kind {
	case capture.Broke:
		args = append(args, object.Int(event.Cause.Number()))
	case capture.Compiled:
		args = []object.Value{args[1], object.Int(event.Region.Operators), describeGraph(t, event.Details)}
	}
	result := pytensor.Must(object.CallMethod(t, d.module, "on_"+string(event.Kind), args...))
	if name, ok := result.(*object.Str); ok && event.Region != nil {
		event.Region.Name = name.String()
	}
	return nil
}

// describeGraph gives a dict of the stages that a graph has, or None.
func describeGraph(t *object.Thread, details *capture.Details) object.Value {
	if details == nil {
		return object.None
	}
	stages := object.NewDict(t)
	stages.SetStr(t, "guards", object.ListOf(t, details.Guards, object.NewStr))
	stages.SetStr(t, "symbols", object.ListOf(t, details.Symbols, object.NewStr))
	if details.Listing != nil {
		module, _ := graphModule(t, details.Listing, details.Examples)
		stages.SetStr(t, "module", module)
	}
	if details.Graph != nil {
		stages.SetStr(t, "primitives", object.NewStr(details.Graph.String()))
	}
	if details.Program != nil {
		stages.SetStr(t, "program", object.NewStr(details.Program.String()))
	}
	return stages
}
