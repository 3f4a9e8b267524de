package guest

import (
	"context"
	"io"
	"io/fs"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

// Helpers is the Python half of this package.
const Helpers = "torch._guest"

// state is a module's state_dict.
type state struct {
	slots   []checkpoint.Slot
	tensors []*pytensor.Tensor
	layouts []graph.Layout
	// direct says that writing to those tensors is all that load_state_dict would do.
	direct bool
}

func stateOf(t *object.Thread, module object.Value) (s state, err error) {
	defer diag.Catch(&err)
	describe := pytensor.Must(t.ImportFrom(Helpers, "describe_state"))
	answer := pytensor.Must(object.Call(t, describe, module)).(*object.Tuple).Items
	s.direct = answer[0] == object.True

	for _, entry := range answer[1].(*object.List).Items(t) {
		fields := entry.(*object.Tuple).Items
		name, tensor := fields[0].(*object.Str).String(), fields[1].(*pytensor.Tensor)
		layout := tensor.Read(t).Layout
		slot := checkpoint.Slot{Name: name, Sizes: graph.Values(layout.Sizes), Tie: tensor, Lazy: fields[2] == object.True}
		s.slots, s.tensors, s.layouts = append(s.slots, slot), append(s.tensors, tensor), append(s.layouts, layout)
	}
	return s, nil
}

// LoadWeights reads a checkpoint while calls go on, and then puts all of it in a module between two of them.
// If the weights do not fit, the error is a *checkpoint.Mismatch.
func (r *Runtime) LoadWeights(module object.Value, files fs.FS, path string) (err error) {
	defer diag.Catch(&err)
	var s state
	pytensor.Check(r.Access(func(t *object.Thread) (err error) {
		s, err = stateOf(t, module)
		return err
	}))

	weights := pytensor.Must(checkpoint.OpenWeights(files, path))
	defer weights.Close()
	found, mismatch := weights.Match(s.slots)
	if mismatch != nil {
		return mismatch
	}

	allocator := r.Engine.Machine.Allocator()
	defer allocator.Release() // the old weights, or the new ones if they are refused
	views := pytensor.Must(weights.Read(r.lifetime, found, allocator))
	if !s.direct {
		return r.Alone(func(t *object.Thread) error { return s.loadThroughPython(t, module, views) })
	}
	incoming := s.conform(r.Engine.NewContext(), views)
	return r.Alone(func(t *object.Thread) error { return s.replace(t, incoming) })
}

// conform gives each saved tensor memory of its own, with the dtype and strides of the one that it is to replace.
// So all that can fail has been done before any weight changes.
func (s state) conform(c *dispatch.Context, views []dense.View) []*ops.Tensor {
	incoming, taken := make([]*ops.Tensor, len(views)), map[any]bool{}
	for i, view := range views {
		if view.Storage == nil || taken[s.tensors[i]] {
			continue
		}
		saved, wanted := ops.FromView(view), s.layouts[i]
		if !wanted.IsDense() {
			wanted = graph.Contiguous(wanted.DType, wanted.Sizes)
		}
		if wanted.Offset = graph.N(0); taken[view.Storage] || !saved.Alike(wanted) {
			bytes := wanted.Numel().Value() * wanted.DType.Size()
			fitting := &ops.Tensor{Layout: wanted, Storage: pytensor.Must(c.Machine.Allocator().New(bytes))}
			saved = ops.Bind(c, fitting).CopyInPlace(ops.Bind(c, saved)).Tensor()
		}
		incoming[i], taken[s.tensors[i]], taken[saved.Storage] = saved, true, true
		views[i] = dense.View{}
	}
	return incoming
}

// replace changes the bytes under each tensor's storage. Views, optimizers and compiled graphs so stay as they are.
func (s state) replace(t *object.Thread, incoming []*ops.Tensor) (err error) {
	defer diag.Catch(&err)
	for i, tensor := range s.tensors {
		if !tensor.Read(t).Same(s.layouts[i]) {
			diag.Raise(diag.Runtime, "%s changed its shape or dtype while the weights were being read", s.slots[i].Name)
		}
	}

	c := pytensor.EditModes(t).Context
	c.NoGrad = true
	for i, saved := range incoming {
		if saved == nil {
			continue
		}
		old := s.tensors[i].Read(t)
		if old.Alike(saved.Layout) && old.Storage.Len() == saved.Storage.Len() && !old.Storage.Borrowed() {
			old.Storage.Adopt(saved.Storage)
			old.Storage.Edits++
		} else {
			ops.Bind(c, old).CopyInPlace(ops.Bind(c, saved))
		}
	}
	return nil
}

func (s state) loadThroughPython(t *object.Thread, module object.Value, views []dense.View) (err error) {
	defer diag.Catch(&err)
	saved := object.NewDict(t)
	for i, view := range views {
		if view.Storage != nil {
			saved.SetStr(t, s.slots[i].Name, pytensor.Wrap(t, ops.FromView(view)))
		}
	}
	_, err = object.Call(t, pytensor.Must(t.ImportFrom(Helpers, "load_state")), module, saved)
	return err
}

// SaveWeights writes a module's state_dict to a file of the process, as safetensors.
func (r *Runtime) SaveWeights(module object.Value, path string) error {
	return r.Call(context.Background(), &dispatch.Modes{}, func(t *object.Thread) error {
		s, err := stateOf(t, module)
		if err != nil {
			return err
		}
		views := map[string]dense.View{}
		for i, slot := range s.slots {
			if slot.Lazy {
				return object.ValueError.Errorf("%s has no values yet: call the module once before saving it", slot.Name)
			}
			views[slot.Name] = s.tensors[i].Read(t).View()
		}

		write := func(w io.Writer) error {
			return checkpoint.WriteSafetensors(w, views, map[string]string{"format": "pt"})
		}
		t.Unlocked(func() { err = checkpoint.Replace(new(host.Files), path, write) })
		return err
	})
}
