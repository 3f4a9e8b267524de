package dense

import (
	"sync"
	"unsafe"
	"weak"

	"github.com/magneto/magneto/internal/system"
)

// eviction says how to get back the bytes that a storage has let go of.
type eviction struct {
	mutex sync.Mutex
	// block lives on for as long as anybody holds a slice of it, and is then the one to take back.
	block   weak.Pointer[byte]
	rebuild func(into []byte)
}

// Evict lets go of the bytes of a version, which rebuild can make again from another form of them, such as packed
// weights. Reading them brings them back for good. Storage that is pinned, small or the caller's is left alone.
func (s *Storage) Evict(version uint64, rebuild func(into []byte)) {
	e := &s.derivations().eviction
	e.mutex.Lock()
	defer e.mutex.Unlock()

	first := s.first.Load()
	if !s.pooled || first == nil {
		return
	}
	// Touch and Pin write and then read in the other order, so one side sees the other.
	s.first.Store(nil)
	if s.Version() != version || s.pinned.Load() {
		s.first.Store(first)
		return
	}
	e.block, e.rebuild = weak.Make(first), rebuild
}

// Pin keeps the bytes at their address.
func (s *Storage) Pin() {
	s.pinned.Store(true)
	s.Bytes()
}

// recall gives the first byte of storage that may have been evicted.
func (s *Storage) recall() *byte {
	d := s.derived.Load()
	if d == nil {
		return nil
	}
	e := &d.eviction
	e.mutex.Lock()
	defer e.mutex.Unlock()

	if s.first.Load() == nil && e.rebuild != nil {
		first := e.block.Value()
		if first == nil {
			block := make([]byte, s.length)
			system.AdviseHugePages(block)
			e.rebuild(block)
			first, s.pooled = unsafe.SliceData(block), false
		}
		e.rebuild = nil
		s.pinned.Store(true)
		s.first.Store(first)
	}
	return s.first.Load()
}
