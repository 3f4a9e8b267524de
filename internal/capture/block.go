package capture

import (
	"errors"
	"strings"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// speculation watches Python that may run later, often or never. It passes reads on, and allows no effects.
type speculation struct {
	*recorder
	outer object.Recorder
	epoch object.Header // of the values that outer takes for new
	cause diag.Reason
	what  string
}

// Observe implements object.Recorder.
func (s *speculation) Observe(v object.Mutable, access object.Access, key value) {
	if _, isModes := v.(*pytensor.Modes); access >= object.WriteAll && !isModes {
		s.Break(s.cause, s.what+" has a side effect on a '"+object.TypeName(v)+"' object")
	}
	if !s.t.BornIn(v, s.epoch) {
		s.outer.Observe(v, access, key)
	}
}

// recorderOf gives the recorder of a thread that has one.
func recorderOf(t *thread) *recorder {
	if nested, ok := t.Recorder.(*speculation); ok {
		return nested.recorder
	}
	return t.Recorder.(*recorder)
}

// Speculate lists a function of tensors with the given layouts, and adds to the recording only the guards on what
// it reads. The graph breaks if the function has an effect. The error is the exception that the function raised.
// With higher, the tensors require grad.
func Speculate(
	t *thread, cause diag.Reason, what string, params []graph.Layout, higher bool,
	body func(params []*ops.Tensor) []*ops.Tensor,
) (*dispatch.Block, error) {
	r := recorderOf(t)
	context, modes := r.context, r.context.Modes
	defer t.RecordNested(&speculation{r, t.Recorder, t.Born(), cause, what})()
	defer func() { context.Modes = modes }()
	context.SavedHooks = nil

	var lister *dispatch.Lister
	var err error
	nodes := r.tracer.Speculate(func() {
		inputs := make([]*ops.Tensor, len(params))
		for i, layout := range params {
			inputs[i] = ops.EmptyStrided(r.tracer, layout.Sizes, layout.Strides, layout.DType).Tensor()
			_ = autograd.SetRequiresGrad(inputs[i], higher) // gradients are floats
		}
		lister = context.NewLister(inputs...)
		lister.Higher = higher
		lister.OnWrite = func() { r.Break(cause, what+" has a side effect on a tensor") }
		context.List(lister, func() { err = diag.Try(func() { lister.Finish(body(inputs)) }) })
	})
	switch {
	case r.stopped != nil || errors.Is(err, object.ErrAbandoned):
		diag.Throw(object.ErrAbandoned)
	case err != nil:
		return nil, err
	case lister.Inexact || lister.Untaped || lister.Passes:
		r.Break(cause, what+" uses a transform, which cannot be listed as operators")
	}

	block := &dispatch.Block{Listing: lister.Listing, Captured: lister.Sources[len(params):]}
	for _, node := range nodes {
		if routine, ok := node.Attr.(*graph.RoutineAttr); ok && routine.Generator != nil {
			block.Generator = routine.Generator
		}
	}
	return block, nil
}

// BreakForError breaks the graph because of the error that Speculate gave.
func BreakForError(t *thread, cause diag.Reason, what string, err error) {
	r := recorderOf(t)
	if failure := r.refusalBehind(err); failure != nil {
		r.Break(diag.OperatorFailure, "an operator in "+what+" fails: "+failure.Message)
	}
	r.Break(cause, what+" raises "+err.Error())
}

// refusalBehind gives the failure of an operator that caused an exception, or nil if it has another cause.
func (r *recorder) refusalBehind(err error) *diag.Error {
	if failure, ok := errors.AsType[*diag.Error](r.refusal); ok && strings.Contains(err.Error(), failure.Message) {
		return failure
	}
	return nil
}

// IsFullGraph reports whether the thread is recording a function that may not break.
func IsFullGraph(t *thread) bool { return t.Recorder != nil && recorderOf(t).call.function.FullGraph }
