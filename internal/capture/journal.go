package capture

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// journal lists the writes of a recording to one old value. What was written is read off at the end.
type journal struct {
	whole    bool
	start    contents // before a write to the whole
	keys     []keyWrite
	appended int
}

type keyWrite struct {
	key     value
	deleted bool
}

// Observe implements object.Recorder.
func (r *recorder) Observe(v object.Mutable, access object.Access, key value) {
	s := r.sourceOf(v)
	if tensor, ok := v.(*pytensor.Tensor); ok {
		if access == object.WriteAll {
			r.Break(diag.MetadataChange, "a change to the metadata of a tensor from outside the graph")
		}
		r.refuseUntraceable(tensor)
		if r.readLayout(s, tensor); key != nil {
			r.observeGrad(s, access)
		}
		return
	}
	if !isCompound(v) {
		if access >= object.WriteAll {
			r.Break(diag.ClassChange, "a change to a '"+object.TypeName(v)+"' object from outside the graph")
		}
		s.frozen, s.header, s.version = true, v.Stamp(), v.Stamp().Version()
		return
	}
	switch r.refine(s, access, key) {
	case object.ReadAll:
		r.readWhole(s)
	case object.ReadLen:
		length, _ := object.Len(r.quiet, v)
		s.length = length + 1
	case object.ReadKey:
		r.readKey(s, key)
	case object.WriteAll:
		r.writeWhole(s)
	case object.WriteKey, object.DeleteKey:
		r.writeKey(s, key, access == object.DeleteKey)
	case object.WriteEnd:
		r.preserve(s)
		r.journalOf(s).appended++
	}
}

// refine widens an access to the whole value where a guard or an effect for a part would not be exact.
func (r *recorder) refine(s *source, access object.Access, key value) object.Access {
	effect := s.notes.effect
	switch s.value.(type) {
	case *vm.Frame, *object.Cell:
		return access
	case *object.List:
		if effect != nil && access == object.ReadKey {
			return object.ReadAll
		}
	}
	keyed := access == object.ReadKey || access == object.WriteKey || access == object.DeleteKey
	switch {
	case access >= object.WriteAll && (effect != nil && effect.whole || keyed && !isPlainKey(key)):
		return object.WriteAll
	case keyed && !isPlainKey(key), access == object.ReadLen && effect != nil:
		return object.ReadAll
	}
	return access
}

func (r *recorder) journalOf(s *source) *journal {
	if s.notes.effect == nil {
		s.notes.effect = &journal{}
		r.written = append(r.written, s)
	}
	return s.notes.effect
}

func (r *recorder) writeWhole(s *source) {
	if s.notes.effect != nil && s.notes.effect.whole {
		return
	}
	if r.endsAtIterators && isNativeIterator(s.value) {
		r.stop(stop{silent: true})
	}
	r.readWhole(s)
	r.preserve(s)
	if s.notes.effect == nil {
		r.journalOf(s).start = open(r.quiet, s.value, contents{})
	}
	s.notes.effect.whole = true
}

func isNativeIterator(v value) bool {
	_, isIterator := v.(object.Iterator)
	_, isGenerator := v.(*vm.Generator)
	return isIterator && !isGenerator
}

func (r *recorder) writeKey(s *source, key value, deleted bool) {
	if _, isCell := s.value.(*object.Cell); isCell {
		r.preserve(s)
		r.journalOf(s).whole = true
		return
	}
	switch r.learn(&s.notes.known, key); {
	case deleted:
		r.preserve(s) // putting the key back would change the order
		if s.notes.set != nil {
			setItem(r.quiet, s.notes.set, key, nil)
		}
	case r.learn(&s.notes.set, key):
		r.preserveKey(s, key)
	default:
		return // only the last value counts
	}
	effect := r.journalOf(s)
	effect.keys = append(effect.keys, keyWrite{key, deleted})
}

// remember keeps a copy of a container as the segment found it, for the guards of later reads.
func (r *recorder) remember(s *source) {
	if s.notes.before != nil {
		return
	}
	switch v := s.value.(type) {
	case *object.Dict:
		s.notes.before = v.Copy(r.quiet)
	case *object.List:
		s.notes.before = object.NewList(r.quiet, slices.Clone(v.Items(r.quiet)))
	case *object.Cell:
		s.notes.before = object.NewCell(r.quiet, v.Get(r.quiet))
	}
}

// preserve arranges for the present state of a value to come back when the recording is undone.
func (r *recorder) preserve(s *source) {
	if r.remember(s); r.preserved[s] {
		return
	}
	r.preserved[s] = true
	t := r.quiet
	switch v := s.value.(type) {
	case *object.Dict:
		saved := v.Copy(t)
		r.onUndo(func() { v.Assign(t, saved) })
	case *object.Set:
		saved := object.NewSet(t)
		saved.Assign(t, v)
		r.onUndo(func() { v.Assign(t, saved) })
	default:
		saved := open(t, v, contents{})
		r.onUndo(func() { _ = fill(t, v, saved) }) // it has no keys
	}
}

// preserveKey is preserve for one entry. It spares what an import adds to the same dict meanwhile.
func (r *recorder) preserveKey(s *source, key value) {
	r.remember(s)
	container, saved := s.value, itemOf(r.quiet, s.value, key)
	r.onUndo(func() { setItem(r.quiet, container, key, saved) })
}

// setItem is the inverse of itemOf. A plain key cannot fail to hash.
func setItem(t *thread, container, key, item value) {
	switch container := container.(type) {
	case *object.Dict:
		if item == nil {
			_, _ = container.Delete(t, key)
		} else {
			_ = container.Set(t, key, item)
		}
	case *object.List:
		items := *container.Edit(t)
		items[(int(key.(object.Int))+len(items))%len(items)] = item
	case *pytensor.Tensor:
		setGrad(container, item)
	case *vm.Frame:
		container.SetLocal(t, int(key.(object.Int)), item)
	}
}

func (r *recorder) onUndo(step func()) { r.undoSteps = append(r.undoSteps, step) }

func (r *recorder) undo() {
	for _, step := range slices.Backward(r.undoSteps) {
		step()
	}
}
