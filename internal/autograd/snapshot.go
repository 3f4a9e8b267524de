package autograd

import "github.com/magneto/magneto/internal/ops"

// Snapshot gives a function that undoes what operators have since done to the history of a tensor and its base.
func Snapshot(t *ops.Tensor) (restore func()) {
	restoreBase := func() {}
	if base := baseOf(t); base != nil {
		restoreBase = Snapshot(base)
	} else if loose := looseAliasOf(t); loose != nil {
		restoreBase = Snapshot(loose.origin)
	}
	EdgeOf(t) // a stale view is brought up to date first, so that it stays so
	past, saved, edits := t.History, *peek(t), t.Storage.Edits
	return func() {
		restoreBase()
		// Only what has changed is written, since Go code and other runtimes may be reading the same tensor.
		if t.History != past || !peek(t).isSurely(&saved) {
			SetEdge(t, saved.edge)
			*historyOf(t) = saved
			t.History = past
		}
		if t.Storage.Edits != edits {
			t.Storage.Edits = edits
		}
	}
}
