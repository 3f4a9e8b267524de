package autograd

import (
	"fmt"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// SavedHooks let users decide how saved tensors are stored, or recompute them. Failures are thrown.
type SavedHooks struct {
	// Pack may give a tensor, which is then saved in place of t and never unpacked.
	Pack   func(r Runner, t *ops.Tensor) any
	Unpack func(r Runner, packed any) *ops.Tensor
}

// Saved is a tensor that is kept for a backward pass.
type Saved struct {
	// tensor is a snapshot, so a new .data or shape does not reach it.
	tensor *ops.Tensor
	edits  int

	hooks  *SavedHooks
	packed any
}

// Save keeps a tensor.
func Save(r Runner, t *ops.Tensor) *Saved {
	// The snapshot shares the tensor's history, which must exist and be current.
	EdgeOf(t)
	historyOf(t)
	snapshot := *t
	snapshot.Owner = nil
	modes := r.GradModes()
	saved := &Saved{tensor: &snapshot, edits: t.Storage.Edits, hooks: modes.SavedHooks}
	if saved.hooks != nil {
		defer restore(modes, *modes)
		modes.NoGrad, modes.SavedHooks = true, nil
		saved.packed = saved.hooks.Pack(r, t)
		snapshot.Storage, snapshot.Base = nil, nil
		if data, ok := saved.packed.(*ops.Tensor); ok {
			snapshot.Layout, snapshot.Storage = data.Layout, data.Storage
			*saved = Saved{tensor: &snapshot, edits: data.Storage.Edits}
		}
	}
	return saved
}

// Release lets the tensor go.
func (s *Saved) Release() { *s = Saved{} }

// Unpack gives the tensor back, unless it has been released or written to.
func (s *Saved) Unpack(r Runner) *ops.Tensor {
	switch t := s.tensor; {
	case t == nil:
		raiseReleased()
	case s.hooks != nil:
		data := s.hooks.Unpack(r, s.packed)
		return &ops.Tensor{Layout: data.Layout, Storage: data.Storage, History: t.History}
	case s.isStale():
		raiseEdited(fmt.Sprintf("[torch.%sTensor %s]", t.DType.ATenName(), ops.FormatSizes(t.Sizes)), t.Storage.Edits, s.edits)
	}
	return s.tensor
}

func raiseReleased() {
	diag.Raise(diag.Runtime, "Trying to backward through the graph a second time (or directly access saved tensors "+
		"after they have already been freed). Saved tensors are freed when you call .backward() or autograd.grad(). "+
		"Specify retain_graph=True if you need them after that.")
}

func (s *Saved) isStale() bool { return s.tensor.Storage.Edits != s.edits && !s.tensor.Unwatched }

func raiseEdited(tensor string, version, expected int) {
	diag.Raise(diag.Runtime, "one of the variables needed for gradient computation has been modified by an inplace "+
		"operation: %s is at version %d; expected version %d instead. Hint: enable anomaly detection to find the "+
		"operation that failed to compute its gradient, with torch.autograd.set_detect_anomaly(True).",
		tensor, version, expected)
}
