package dense

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/magneto/magneto/internal/diag"
)

// Allocator hands out storage for one runtime. The zero value is ready, and safe for many goroutines.
type Allocator struct {
	pool pool
	// evicted counts the bytes that Evict has let go of since the last Release.
	evicted atomic.Int64
}

const (
	// tinyBytes is the most that shares one allocation with its Storage.
	tinyBytes = 32
	// smallBytes is the most that Go's own allocator serves faster than a pool.
	smallBytes = 32 << 10
	// cacheLine aligns all but tiny storage. Go aligns an allocation whose size is a multiple of it.
	cacheLine = 64
)

// New gives storage whose contents are undefined, or an OutOfMemory error.
func (a *Allocator) New(bytes int) (*Storage, error) {
	switch {
	case bytes < 0:
	case bytes <= tinyBytes:
		both := &struct {
			words [tinyBytes / 8]uint64
			Storage
		}{}
		both.hold(unsafe.Slice((*byte)(unsafe.Pointer(&both.words)), bytes))
		return &both.Storage, nil
	case bytes <= smallBytes:
		return Wrap(make([]byte, (bytes+cacheLine-1)&^(cacheLine-1))[:bytes]), nil
	default:
		if block := a.pool.get(bytes); block != nil {
			s := Wrap(block[:bytes])
			s.pooled = true
			return s, nil
		}
	}
	failure := diag.Errorf(diag.OutOfMemory, "can't allocate memory: you tried to allocate %d bytes", bytes)

	a.pool.mutex.Lock()
	defer a.pool.mutex.Unlock()
	if a.pool.limit > 0 {
		failure.Message += fmt.Sprintf(", and %d of the runtime's limit of %d are in use",
			a.pool.usedBytes+a.pool.elsewhere, a.pool.limit)
	}
	return nil, failure
}

// SetLimit bounds the bytes in large storage, together with so many that its owner holds elsewhere.
func (a *Allocator) SetLimit(limit, elsewhere int) {
	a.pool.mutex.Lock()
	defer a.pool.mutex.Unlock()
	a.pool.limit, a.pool.elsewhere = limit, elsewhere
}

// Bytes gives the size of the large storage that has not come back, and of that which waits for reuse.
func (a *Allocator) Bytes() (used, free int) {
	a.pool.mutex.Lock()
	defer a.pool.mutex.Unlock()
	return a.pool.usedBytes, a.pool.freeBytes
}

// Collect takes back the storage that is unreachable.
func (a *Allocator) Collect() {
	a.pool.mutex.Lock()
	defer a.pool.mutex.Unlock()
	for tries := 0; tries < thorough && a.pool.usedBytes > 0; tries++ {
		a.pool.collect()
	}
}

// Unpooled gives the bytes of a storage that its allocator does not count.
func (s *Storage) Unpooled() int {
	if s.length > smallBytes {
		return int(unsafe.Sizeof(*s))
	}
	return int(unsafe.Sizeof(*s)) + s.length
}

// Release hands the memory of unreachable storage back to the system, if there may be much of it. That takes three
// collections, so it is for rare events such as new weights.
func (a *Allocator) Release() {
	a.evicted.Store(0)
	a.pool.release()
}

// Close leaves all blocks to the collector from now on. The allocator still works.
func (a *Allocator) Close() { a.pool.close() }

// Recycle takes back storage that it gave, without waiting for the collector. The caller must hold the only reference
// to the storage and to its bytes.
func (a *Allocator) Recycle(s *Storage) {
	if first := s.first.Load(); s.pooled && first != nil {
		block := unsafe.Slice(first, sizeClass(s.length))
		s.hold(nil)
		s.pooled = false
		a.pool.recycle(block)
	}
}
