package autograd

import (
	"context"

	"slices"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Modes are the settings of a thread that concern gradients.
type Modes struct {
	NoGrad bool
	// Inference turns both kinds of differentiation off.
	Inference bool
	// Duals is the innermost open level of forward mode, or nil.
	Duals *Level
	// SavedHooks, if set, stores the tensors that are saved for backward.
	SavedHooks *SavedHooks
	// Anomaly, if set, describes the user's stack, and makes backward passes check for NaN.
	Anomaly Tracker
}

// Tracker says where the user's program is.
type Tracker interface {
	Where() string
}

// Taping reports whether operators are put on the tape.
func (m *Modes) Taping() bool { return !m.NoGrad && !m.Inference }

// Runner is the dispatcher, as autograd sees it.
type Runner interface {
	ops.Builder
	// Execute runs or records an operator with no regard to gradients.
	Execute(op *ops.Op, args []any) []any
	GradModes() *Modes
	Passes() *Passes
	// Record gives a runner, in the starting modes, whose calls go to a tracer.
	Record(tracer *ops.Tracer) Runner
	// Calls counts the outermost calls of a runner that Record gave.
	Calls() int
	// Tracer gives what the calls go to, or nil if they run.
	Tracer() *ops.Tracer
	// Time tells a profile, if there is one, of a run of the backward graph for a Joint's Forward.
	Time(name string, forward any, operators int) (observer backend.Observer, end func())
	// TimeCompiling is Time for the making of that graph.
	TimeCompiling(forward any) (end func())
	// Until gives the context that stops the runs of graphs, or nil.
	Until() context.Context
	// Compile throws if it fails.
	Compile(g *graph.Graph) *backend.Program
}

// Call runs an operator, and notes what its results were computed from.
func Call(r Runner, op *ops.Op, args []any) []any {
	taped, dual := involvement(r.GradModes(), args)
	switch {
	case op == ops.OpDetach:
		return []any{detached(args[0].(*ops.Tensor))}
	case op.Each != nil:
		return op.Apply(r, args)
	case !taped && !dual:
		return execute(r, op, args)
	case op.GoesByParts(args) && op.Kind == ops.InPlace:
		// The steps may save parts of self, which is about to change.
		self := ops.ValueArg(r, args[0])
		result := r.Call(op.Functional, append([]any{self.Clone().Result()}, args[1:]...))
		ops.Overwrite(self, ops.ValueArg(r, result[0]))
		return args[:1]
	case op.GoesByParts(args):
		return op.Apply(r, args)
	case op.Kind == ops.InPlace:
		return callInPlace(r, op, args)
	case op.Kind == ops.Decomposition && op.Derivative == nil:
		return op.Apply(r, args)
	case len(op.Params) > 0 && op.Params[0].Type.Mutable:
		return callOverwriting(r, op, args)
	}

	results := executeUnseen(r, op, args)
	markViews(op, args, results)
	differentiate(r, op, derivativeOf(op), args, results)
	return results
}

// involvement reports whether a call goes on the tape, and whether it may have tangents.
func involvement(m *Modes, args []any) (taped, dual bool) {
	if m.Inference || m.NoGrad && m.Duals == nil {
		return false, false
	}
	for t := range ops.Tensors(args) {
		taped = taped || !m.NoGrad && RequiresGrad(t)
		dual = dual || m.Duals != nil && mayHaveTangent(t)
	}
	return taped, dual
}

// execute runs a call that has no derivatives.
func execute(r Runner, op *ops.Op, args []any) []any {
	modes := r.GradModes()
	if len(op.Params) > 0 && op.Params[0].Type.Mutable && !op.ChangesLayout() && modes.Taping() {
		checkUntapedWrite(modes, args[0])
	}
	results := r.Execute(op, args)
	switch {
	case op.Kind != ops.View:
	case !RequiresGrad(args[0].(*ops.Tensor)):
		markViews(op, args, results)
	case modes.NoGrad && !modes.Inference:
		for view := range ops.Tensors(results) {
			loosen(view, args[0].(*ops.Tensor), "was created in no_grad mode")
		}
	}
	for i := range op.Params {
		if op.Params[i].Type.Mutable && !op.ChangesLayout() {
			countEdits(args[i : i+1])
		}
	}
	return results
}

func countEdits(written []any) {
	for t := range ops.Tensors(written) {
		if !t.Unwatched && t.Storage != nil {
			t.Storage.Edits++
		}
	}
}

// executeUnseen runs a call that is differentiated as a whole, so what it calls in turn must not be.
func executeUnseen(r Runner, op *ops.Op, args []any) []any {
	modes := r.GradModes()
	defer restore(modes, *modes)
	modes.Inference = true

	return ops.MapTensors(execute(r, op, args), func(result *ops.Tensor) *ops.Tensor {
		if op.Kind == ops.Decomposition && slices.Contains(slices.Collect(ops.Tensors(args)), result) {
			return detached(result)
		}
		return result
	})
}

func restore(modes *Modes, saved Modes) { *modes = saved }

func markViews(op *ops.Op, args, results []any) {
	if op.Kind != ops.View {
		return
	}
	self := args[0].(*ops.Tensor)
	base := self
	if baseOf(self) != nil {
		base = self.Base
	}
	for view := range ops.Tensors(results) {
		view.Unwatched = self.Unwatched
		if view.DType == base.DType && view != self {
			view.Base = base
		} else if op == ops.OpViewAsReal || op == ops.OpViewAsComplex {
			historyOf(view).loose = &looseAlias{origin: self}
		}
	}
}

// differentiate gives the results of a call their node and their tangents.
func differentiate(r Runner, op *ops.Op, rule *ops.Derivative, args, results []any) {
	modes := r.GradModes()
	if modes.Taping() {
		record(r, rule, args, results)
	}
	modes.Duals.propagate(r, op, rule, args, results)
}
