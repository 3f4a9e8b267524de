package dense

import (
	"unsafe"

	"github.com/magneto/magneto/internal/diag"
)

// Allocator hands out storage for one runtime. The zero value is ready, and safe for many goroutines.
type Allocator struct{}

const largestAllocation = 1 << 34

// New gives storage whose contents are undefined, or an OutOfMemory error.
func (a *Allocator) New(bytes int) (*Storage, error) {
	if bytes < 0 || bytes > largestAllocation {
		return nil, diag.Errorf(diag.OutOfMemory, "can't allocate memory: you tried to allocate %d bytes", bytes)
	}
	words := make([]uint64, (bytes+7)/8)
	return Wrap(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), bytes)), nil
}
