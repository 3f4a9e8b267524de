package capture

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
)

// This file is all that capture knows of autograd.

// needsTape reports whether a thread is in a mode in which the tape must see each operator.
func needsTape(context *dispatch.Context) bool {
	return context.Duals != nil || context.SavedHooks != nil || context.Anomaly != nil
}

// gradientState is what a segment relies on in the history of a tensor from outside.
type gradientState uint8

const (
	requiresGrad gradientState = 1 << iota
	unwatched
	refusesWrites
	// The rest decide whether a write or a backward pass is allowed, so they are only noted of a tensor that has one.
	written
	computed
	view
	viewOfComputed
	hookedLeaf
)

func (s gradientState) when(condition bool) gradientState {
	if condition {
		return s
	}
	return 0
}

func (s gradientState) has(flag gradientState) bool { return s&flag != 0 }

func gradientStateOf(x *ops.Tensor, isWritten bool) gradientState {
	state := requiresGrad.when(autograd.RequiresGrad(x)) | unwatched.when(x.Unwatched) |
		refusesWrites.when(autograd.WriteRefusal(x) != "")
	if isWritten {
		state |= written | computed.when(autograd.GradFn(x) != nil) | view.when(x.Base != nil) |
			viewOfComputed.when(x.Base != nil && autograd.GradFn(x.Base) != nil) |
			hookedLeaf.when(autograd.GradFn(x) == nil && autograd.IsHooked(x))
	}
	return state
}

// past is the history that an old tensor had when a recording first read it.
type past struct {
	edge        autograd.Edge
	edits       int
	whenWritten gradientState
}

func (r *recorder) notePast(x *ops.Tensor) past {
	r.onUndo(autograd.Snapshot(x))
	return past{autograd.EdgeOf(x), x.Storage.Edits, gradientStateOf(x, true)}
}

// backward gives the tensors of each run the histories that the recorded ones had.
type backward struct {
	joint *autograd.Joint // nil if no gradient flows
	saved int             // how many of the program's last outputs are for it
	edits []edit
}

// edit is a count of in-place operators on an old tensor, which the tape checks its saved tensors against.
type edit struct {
	tensor *layoutGuard
	count  int
}

// extractBackward returns the backward half of the recording and the storage that it needs kept.
// An error says why that half cannot be compiled.
func (r *recorder) extractBackward(outputs []*ops.Tensor) (b backward, saved []*dense.Storage, err error) {
	recording := autograd.Recording{Tracer: r.tracer, Start: r.tapeStart, Outputs: outputs}
	for _, guard := range r.guards.tensors {
		before := guard.source.notes.past
		recording.Inputs, recording.Edges = append(recording.Inputs, guard.tensor), append(recording.Edges, before.edge)
		if count := guard.tensor.Storage.Edits - before.edits; count > 0 && guard.sharer == nil {
			b.edits = append(b.edits, edit{guard, count})
		}
	}
	joint, err := autograd.Extract(recording)
	if joint != nil {
		saved = joint.Saved()
	}
	b.joint, b.saved = joint, len(saved)
	return b, saved, err
}

// gather notes, while the guards are still this call's, what finish will need.
func (b *backward) gather(r *replay, guards []*layoutGuard) {
	for _, e := range b.edits {
		r.edited = append(r.edited, e.tensor.tensor.Storage)
	}
	if b.joint == nil {
		return
	}
	r.run = &autograd.Run{Inputs: make([]*ops.Tensor, len(guards)), Edges: make([]autograd.Edge, len(guards))}
	for i, guard := range guards {
		r.run.Inputs[i], r.run.Edges[i] = guard.tensor, autograd.EdgeOf(guard.tensor)
	}
}

func (b *backward) finish(r *replay) {
	for i, storage := range r.edited {
		storage.Edits += b.edits[i].count
	}
	if run := r.run; run != nil {
		run.Outputs, run.Memory, run.Symbols = r.tensors, r.inputs, r.numbers
		run.Saved = r.outputs[len(r.outputs)-b.saved:]
		b.joint.Attach(*run)
	}
}

// baseOf returns the tensor that a view of x would have for its base.
func baseOf(x *ops.Tensor) *ops.Tensor {
	if x.Base != nil && x.Base.Storage == x.Storage {
		return x.Base
	}
	return x
}
