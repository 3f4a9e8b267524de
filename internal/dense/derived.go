package dense

import "sync"

// DerivedKey names something that is computed from a storage's bytes, starting at Offset.
type DerivedKey struct {
	Form   string
	Offset int
}

// derivations holds what has been computed from one version of a storage. It is freed with the storage.
type derivations struct {
	mutex   sync.Mutex
	version uint64
	entries map[DerivedKey]*Storage
	bytes   int
	// stale holds the entries of the version before, whose memory can serve again.
	stale map[DerivedKey]*Storage

	eviction eviction
}

// Limits on what a storage keeps, which a window that slides over it would otherwise grow without end.
const (
	mostDerivations = 4096
	derivedPerByte  = 4
	derivedSlack    = 1 << 20
)

// Derived gives what compute makes of the storage, and calls it again only after a write.
// compute may then overwrite and return its earlier result, which is otherwise nil.
func (s *Storage) Derived(key DerivedKey, compute func(stale *Storage) *Storage) *Storage {
	if s.borrowed {
		return compute(nil)
	}
	d := s.lockDerivations()
	defer d.mutex.Unlock()

	if s.inPlace.Load() {
		return compute(nil)
	}
	result := d.entries[key]
	if result == nil {
		result = compute(d.stale[key])
		delete(d.stale, key)
		d.entries[key] = result
		d.bytes += result.Len()
	}
	return result
}

// AskedBefore reports whether it or Derived has been called with the same key since the last write.
// It lets a caller derive only from storage that has proved to last.
func (s *Storage) AskedBefore(key DerivedKey) bool {
	if s.borrowed {
		return false
	}
	d := s.lockDerivations()
	defer d.mutex.Unlock()

	_, asked := d.entries[key]
	if !asked {
		d.entries[key] = nil
	}
	return asked
}

func (s *Storage) derivations() *derivations {
	if s.derived.Load() == nil {
		s.derived.CompareAndSwap(nil, &derivations{entries: map[DerivedKey]*Storage{}})
	}
	return s.derived.Load()
}

func (s *Storage) lockDerivations() *derivations {
	d := s.derivations()
	d.mutex.Lock()

	full := len(d.entries) > mostDerivations || d.bytes > derivedPerByte*s.Len()+derivedSlack
	if version := s.Version(); version != d.version || full {
		if d.stale, d.entries = d.entries, map[DerivedKey]*Storage{}; full {
			d.stale = nil // they are still current, and may be in use
		}
		d.version, d.bytes = version, 0
	}
	return d
}
