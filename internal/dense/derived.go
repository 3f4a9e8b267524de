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
}

// Limits on what a storage keeps, which a window that slides over it would otherwise grow without end.
const (
	mostDerivations = 4096
	derivedPerByte  = 4
	derivedSlack    = 1 << 20
)

// Derived gives what compute makes of the storage, and calls it again only after a write.
func (s *Storage) Derived(key DerivedKey, compute func() *Storage) *Storage {
	d := s.lockDerivations()
	defer d.mutex.Unlock()

	result := d.entries[key]
	if result == nil {
		result = compute()
		d.entries[key] = result
		d.bytes += result.Len()
	}
	return result
}

// AskedBefore reports whether it or Derived has been called with the same key since the last write.
// It lets a caller derive only from storage that has proved to last.
func (s *Storage) AskedBefore(key DerivedKey) bool {
	d := s.lockDerivations()
	defer d.mutex.Unlock()

	_, asked := d.entries[key]
	if !asked {
		d.entries[key] = nil
	}
	return asked
}

func (s *Storage) lockDerivations() *derivations {
	if s.derived.Load() == nil {
		s.derived.CompareAndSwap(nil, &derivations{entries: map[DerivedKey]*Storage{}})
	}
	d := s.derived.Load()
	d.mutex.Lock()

	full := len(d.entries) > mostDerivations || d.bytes > derivedPerByte*s.Len()+derivedSlack
	if version := s.Version(); version != d.version || full {
		clear(d.entries)
		d.version, d.bytes = version, 0
	}
	return d
}
