package dense

import "sync/atomic"

// Storage is the memory that a tensor and its views share.
// While a graph is recorded, new tensors have storage that is pending: it gets its bytes when the graph runs.
type Storage struct {
	data    []byte
	awaited int
	filled  bool
	version atomic.Uint64
	derived atomic.Pointer[derivations]

	// Edits counts the in-place operators that autograd has seen, to check the tensors that it saves.
	Edits int
	// Claim names the backward pass that alone holds the storage, and so may hand it over, or is 0.
	Claim uint64
}

// Wrap makes storage of bytes that the caller provides, aligned for their element type.
func Wrap(data []byte) *Storage {
	return &Storage{data: data, filled: true}
}

// NewPending makes storage whose bytes are still to come.
func NewPending(bytes int) *Storage { return &Storage{awaited: bytes} }

// Pending reports whether the bytes are still to be computed.
func (s *Storage) Pending() bool { return !s.filled }

// Bytes gives the memory. Whoever writes to it calls Touch.
func (s *Storage) Bytes() []byte { return s.data }

// Len gives the size in bytes, also of pending storage.
func (s *Storage) Len() int {
	if s.Pending() {
		return s.awaited
	}
	return len(s.data)
}

// Adopt takes over the bytes of other, which must not be used again.
func (s *Storage) Adopt(other *Storage) {
	s.data, s.filled = other.Bytes(), true
	s.Touch()
}

// Version counts writes. What is derived from the bytes, such as packed weights, is cached against it.
func (s *Storage) Version() uint64 { return s.version.Load() }

// Touch records a write.
func (s *Storage) Touch() { s.version.Add(1) }
