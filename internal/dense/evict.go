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
	// allocator, if set, gives the room to rebuild in.
	allocator *Allocator
}

// Evict lets go of the bytes of a version, which rebuild can make again from another form of them, such as packed
// weights. Reading them brings them back for good. Storage that is pinned, small or the caller's is left alone.
func (s *Storage) Evict(version uint64, rebuild func(into []byte)) { s.evict(nil, version, rebuild) }

// Evict is Storage.Evict, counted.
func (a *Allocator) Evict(s *Storage, version uint64, rebuild func(into []byte)) {
	if s.evict(a, version, rebuild); s.first.Load() == nil {
		a.evicted.Add(int64(s.length))
	}
}

// Evicted gives the bytes of weights, plain or packed, that have been let go of since the last Release.
func (a *Allocator) Evicted() int { return int(a.evicted.Load()) }

// UseInPlace notes that the best plan for a storage reads its own bytes. What has been derived from them would then be
// a second copy, so it is dropped, and nothing is kept from now on.
func (a *Allocator) UseInPlace(s *Storage) {
	if s.inPlace.Load() {
		return
	}
	s.Pin()
	d := s.lockDerivations()
	defer d.mutex.Unlock()
	s.inPlace.Store(true)
	a.evicted.Add(int64(d.bytes))
	d.entries, d.stale, d.bytes = map[DerivedKey]*Storage{}, nil, 0
}

// InPlace reports whether UseInPlace has been called.
func (s *Storage) InPlace() bool { return s.inPlace.Load() }

func (s *Storage) evict(allocator *Allocator, version uint64, rebuild func(into []byte)) {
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
	e.block, e.rebuild, e.allocator = weak.Make(first), rebuild, allocator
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
			var block []byte
			if e.allocator != nil {
				block = e.allocator.pool.get(s.length)
			}
			if s.pooled = block != nil; !s.pooled {
				block = make([]byte, s.length) // reading cannot fail, so it may pass a limit
				system.AdviseHugePages(block)
			}
			e.rebuild(block[:s.length])
			first = unsafe.SliceData(block)
		}
		e.rebuild = nil
		s.pinned.Store(true)
		s.first.Store(first)
	}
	return s.first.Load()
}
