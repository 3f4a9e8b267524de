package capture

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// A tensor's grad is guarded and journaled as if it were the one key of a dict.

// GradKey is the key with which natives report an access to a tensor's grad.
var GradKey = object.NewStr("grad")

func (r *recorder) observeGrad(s *source, access object.Access) {
	s.volatile = true // a backward pass gives it no new version
	if access == object.ReadKey {
		r.readKey(s, GradKey)
	} else {
		r.writeKey(s, GradKey, false)
	}
}

func gradOf(t *thread, tensor *pytensor.Tensor) value {
	return pytensor.Wrap(t, autograd.Grad(tensor.Peek()))
}

func setGrad(tensor *pytensor.Tensor, grad value) {
	var x *ops.Tensor
	if grad, ok := grad.(*pytensor.Tensor); ok {
		x = grad.Peek()
	}
	autograd.RestoreGrad(tensor.Peek(), x)
}

const passBeyondGraph = "a backward pass through hooks, or through operators from before the graph"

// AdmitPass gives the leaves of a backward pass from roots, or breaks the graph. A pass can be part of a recording
// that made every node on its way, down to leaves that it has guarded.
func AdmitPass(t *thread, roots []*ops.Tensor) []*ops.Tensor {
	r := recorderOf(t)
	if !r.settings.TraceBackward {
		r.Break(diag.BackwardPass, "a backward pass to tensors from outside the graph")
	}
	leaves, contained := autograd.LeavesSince(r.tapeStart, roots)
	if !contained {
		r.Break(diag.PassBeyondGraph, passBeyondGraph)
	}
	for _, leaf := range leaves {
		r.guardLeaf(leaf)
	}
	return leaves
}

// RecordBackward is autograd.Backward in a recording.
func RecordBackward(t *thread, roots, seeds, inputs []*ops.Tensor, options autograd.Options) {
	leaves, context := AdmitPass(t, roots), pytensor.Context(t)
	if slices.ContainsFunc(inputs, func(x *ops.Tensor) bool { return autograd.GradFn(x) != nil }) {
		t.BreakFor(diag.PassBeyondGraph, passBeyondGraph)
	}
	if len(inputs) > 0 {
		leaves = slices.DeleteFunc(leaves, func(leaf *ops.Tensor) bool { return !slices.Contains(inputs, leaf) })
	}
	if len(leaves) == 0 {
		t.BreakFor(diag.PassBeyondGraph, passBeyondGraph) // the interpreter raises
	}
	for i, grad := range context.Gradients(roots, seeds, leaves, options) {
		owner := leaves[i].Owner.(*pytensor.Tensor)
		t.Report(owner, object.ReadKey, GradKey)
		if earlier, ok := gradOf(t, owner).(*pytensor.Tensor); ok {
			earlier.Read(t)
		}
		t.Report(owner, object.WriteKey, GradKey)
		autograd.Accumulate(context, leaves[i], grad, options)
		gradOf(t, owner) // so that a new gradient's object is born in the recording
	}
}

func (r *recorder) guardLeaf(leaf *ops.Tensor) {
	owner, ok := leaf.Owner.(*pytensor.Tensor)
	if ok && r.t.IsNew(owner) {
		return
	}
	if !ok || r.sources[owner] == nil || r.sources[owner].layout == nil {
		r.Break(diag.PassBeyondGraph, passBeyondGraph)
	}
	GuardLeafness(r.t, owner)
}

// GuardLeafness makes a recording, if there is one, rely on whether a tensor is a leaf.
func GuardLeafness(t *thread, tensor *pytensor.Tensor) {
	if tensor.Read(t); t.Recorder == nil {
		return
	}
	if s := recorderOf(t).sources[tensor]; s != nil {
		s.layout.gradients = s.notes.past.whenWritten
	}
}
