package capture

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// This file holds what the less common settings ask of a recording.

// deferredCall is a call of a logging function, which waits for the graph's results.
type deferredCall struct {
	function value
	args     object.Args
}

// beforeCall deals with a next instruction that would call a function which the settings list.
func (r *recorder) beforeCall() {
	if len(r.settings.Ignored)+len(r.settings.Deferred)+len(r.settings.Disallowed)+len(r.settings.Banned) == 0 {
		return
	}
	callee, self := r.call.execution.Callee()
	if callee == nil {
		return
	}
	matches := func(listed value) bool {
		method, isMethod := listed.(*object.BoundMethod)
		return listed == callee || isMethod && method.Func == callee && method.Self == self
	}
	switch {
	case slices.ContainsFunc(r.settings.Banned, matches):
		r.stop(stop{cause: diag.Requested, reason: shown(r.quiet, callee), stack: r.call.execution.Stack(), banned: true})
	case slices.ContainsFunc(r.settings.Disallowed, matches):
		r.Break(diag.Requested, "a call to "+shown(r.quiet, callee)+", which is under torch._dynamo.disallow_in_graph")
	}

	deferred := slices.ContainsFunc(r.settings.Deferred, matches)
	if !deferred && !slices.ContainsFunc(r.settings.Ignored, matches) {
		return
	}
	r.call.execution.ReplaceCallee(object.Func(func(_ *thread, args object.Args) (value, error) {
		if deferred {
			args.Values = slices.Clone(args.Values)
			r.deferred = append(r.deferred, deferredCall{callee, args})
		}
		return object.None, nil
	}).Pure())
}

func (a *author) addDeferredCalls() {
	for _, call := range a.deferred {
		a.addWrite(callLater, a.place(call.function), contents{facts: []any{call.args.Names}, values: call.args.Values})
	}
}

func callLater(t *thread, function value, state contents) error {
	_, err := object.CallArgs(t, function, object.Args{Values: slices.Clone(state.values), Names: state.facts[0].([]string)})
	return err
}

// isEffect reports whether writes to a source change the program's objects, and not just where it is and its modes.
func (s *source) isEffect() bool {
	switch s.value.(type) {
	case *vm.Frame, *vm.Generator, *pytensor.Modes, *pytensor.Settings, object.Iterator:
		return false
	}
	return true
}

func (r *recorder) effectPaths() (paths []string) {
	for _, s := range r.written {
		if s.isEffect() {
			paths = append(paths, s.path())
		}
	}
	return paths
}

// NumPy implements pytensor.NumPyRecorder.
func (r *recorder) NumPy() pytensor.NumPy { return r.settings.NumPy }

// refuseUntraceable breaks the graph at a tensor whose class is not to be traced.
func (r *recorder) refuseUntraceable(tensor *pytensor.Tensor) {
	if slices.Contains(r.settings.Untraceable, value(tensor.Type())) {
		r.Break(diag.UntraceableClass, "a tensor of class "+tensor.Type().Name+" is in nontraceable_tensor_subclasses")
	}
}

func (r *recorder) noteDecisions(first int) {
	r.decisions = append(r.decisions, r.guards.symbols.Guards[first:]...)
}

// specializedMark names a size that is marked dynamic although the program's decisions allow none of the values near it.
func (r *recorder) specializedMark() string {
	const tried = 16
	symbols := r.guards.symbols
	for _, guard := range r.guards.tensors {
		for _, site := range guard.symbols {
			if !(generalizer{recorder: r, guard: guard}).marked(site.place, markedStrictly) {
				continue
			}
			hint, values, varies := symbols.Hints[site.symbol], slices.Clone(symbols.Hints), false
			for step := 1; step <= tried && !varies; step++ {
				varies = slices.ContainsFunc([]int{hint + step, hint * (step + 1), hint - min(step, hint-1)}, func(other int) bool {
					values[site.symbol] = other
					return !slices.ContainsFunc(r.decisions, func(g graph.Guard) bool { return !g.Holds(values) })
				})
			}
			if !varies {
				return guard.spell(site)
			}
		}
	}
	return ""
}

// markedStrictly is the attribute in which mark_dynamic, but not maybe_mark_dynamic, leaves a set of dimensions.
const markedStrictly = "_dynamo_required_indices"

func isParameter(t *thread, tensor value) bool {
	return slices.ContainsFunc(tensor.Type().MRO(), func(class *object.Type) bool {
		return class.Name == "Parameter" && class.Module(t) == "torch.nn.parameter"
	})
}
