package dense

import (
	"sync/atomic"
	"unsafe"

	"github.com/magneto/magneto/internal/system"
)

// Storage is the memory that a tensor and its views share.
// While a graph is recorded, new tensors have storage that is pending: it gets its bytes when the graph runs.
type Storage struct {
	// first is nil while the bytes are pending or evicted.
	first  atomic.Pointer[byte]
	length int
	filled bool
	// pooled says that the bytes are a block of an Allocator's pool.
	pooled bool
	// borrowed says that the bytes' owner writes to them without a Touch.
	borrowed bool
	pinned   atomic.Bool
	inPlace  atomic.Bool
	version  atomic.Uint64
	derived  atomic.Pointer[derivations]
	// mapping keeps the bytes of a file mapped.
	mapping *system.Mapping

	// Edits counts the in-place operators that autograd has seen, to check the tensors that it saves.
	Edits int
	// Claim names the backward pass that alone holds the storage, and so may hand it over, or is 0.
	Claim uint64
}

// Wrap makes storage of bytes that the caller provides, aligned for their element type.
func Wrap(data []byte) *Storage {
	s := &Storage{}
	s.hold(data)
	return s
}

// MapStorage makes storage of part of a mapping's bytes. They stay mapped while the storage is reachable, and no longer.
func MapStorage(mapping *system.Mapping, offset, size int) *Storage {
	s := Wrap(mapping.Bytes[offset:][:size])
	s.mapping = mapping
	return s
}

// Borrow is Wrap for bytes that the caller may write to between runs. Nothing derived from them is kept.
func Borrow(data []byte) *Storage {
	s := Wrap(data)
	s.borrowed = true
	return s
}

// Borrowed reports whether Borrow made the storage.
func (s *Storage) Borrowed() bool { return s.borrowed }

func (s *Storage) hold(data []byte) {
	s.length, s.filled = len(data), true
	s.first.Store(unsafe.SliceData(data))
}

// NewPending makes storage whose bytes are still to come.
func NewPending(bytes int) *Storage { return &Storage{length: bytes} }

// Pending reports whether the bytes are still to be computed.
func (s *Storage) Pending() bool { return !s.filled }

// Bytes gives the memory. Whoever writes to it calls Touch.
func (s *Storage) Bytes() []byte {
	first := s.first.Load()
	if first == nil {
		if first = s.recall(); first == nil {
			return nil
		}
	}
	return unsafe.Slice(first, s.length)
}

// Len gives the size in bytes, also of pending storage.
func (s *Storage) Len() int { return s.length }

// Adopt takes over the bytes of other, which must not be used again.
func (s *Storage) Adopt(other *Storage) {
	s.hold(other.Bytes())
	s.pooled, s.mapping = other.pooled, other.mapping
	s.Touch()
}

// Version counts writes. What is derived from the bytes, such as packed weights, is cached against it.
// Borrowed storage never has the same version twice.
func (s *Storage) Version() uint64 {
	if s.borrowed {
		return s.version.Add(1)
	}
	return s.version.Load()
}

// Touch records a write.
func (s *Storage) Touch() {
	s.version.Add(1)
	if s.first.Load() == nil {
		s.recall() // the write went through a slice from before an eviction
	}
}
