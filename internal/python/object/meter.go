package object

// Meter holds a runtime to a limit on memory. Go cannot recover from running out of it.
type Meter interface {
	// Reserve fails with a MemoryError if what the runtime holds, and so many bytes more, would pass the limit.
	Reserve(t *Thread, bytes int) error
}

// ItemBytes is the size of a place in a list.
const ItemBytes = 16

// Reserve comes before a native makes something whose size the program chooses. Poll notices what is small.
func (t *Thread) Reserve(bytes int) error {
	const small = 4 << 10
	if bytes < small || t == nil || t.Runtime.Meter == nil {
		return nil
	}
	return t.Runtime.Meter.Reserve(t, bytes)
}

// Hold shows a meter a container that a native is filling, and that no frame holds yet.
func (t *Thread) Hold(container Value) (release func()) {
	if t == nil || t.Runtime.Meter == nil {
		return func() {}
	}
	t.held = append(t.held, container)
	return func() {
		last := len(t.held) - 1
		t.held[last], t.held = nil, t.held[:last]
	}
}

// Roots returns the Go values through which a thread keeps objects alive.
func (t *Thread) Roots() []any { return []any{t.Frames, t.Handling, t.held} }

// Roots returns the Go values through which a runtime keeps objects alive, apart from those of its threads.
func (r *Runtime) Roots() []any { return []any{r.Modules, r.Builtins, r.interned, r.state} }

// collectHeld is Collect under a meter.
func collectHeld(t *Thread, iterable Value) ([]Value, error) {
	list := NewList(t, nil)
	defer t.Hold(list)()
	err := Each(t, iterable, func(item Value) error {
		if list.Len(t) == MaxItems {
			return MemoryError.Errorf("cannot hold more than %d items", MaxItems)
		}
		list.Append(t, item)
		return nil
	})
	return list.Items(t), err
}
