package parallel

import (
	"context"
	"math"
	"sync/atomic"
	"unsafe"
)

const maxTasks = math.MaxInt32

type loop struct {
	body    func(task, worker int)
	context context.Context
}

// share is one worker's stretch of tasks, with all that it needs to start on them in one cache line.
type share struct {
	bounds atomic.Uint64 // the end in the high half, the start in the low
	// loop may be read by whoever holds one of the tasks, which keeps it from ending.
	loop loop
	_    [unsafe.Sizeof(cacheLine{}) - 8 - unsafe.Sizeof(loop{})]byte
}

func (s *share) fill(l loop, start, end int) {
	s.loop = l
	s.bounds.Store(uint64(end)<<32 | uint64(start))
}

func (s *share) hasTasks() bool {
	bounds := s.bounds.Load()
	return uint32(bounds) != uint32(bounds>>32)
}

// take gives the owner the first task, and others the last.
func (s *share) take(isOwner bool) (task int, ok bool) {
	if isOwner {
		bounds, ok := s.shrink(1)
		return int(uint32(bounds)), ok
	}
	bounds, ok := s.shrink(-1 << 32)
	return int(bounds>>32) - 1, ok
}

// shrink adds change to the bounds unless they are empty, and returns what they were.
func (s *share) shrink(change int64) (bounds uint64, ok bool) {
	for {
		bounds = s.bounds.Load()
		if uint32(bounds) == uint32(bounds>>32) {
			return 0, false
		}
		if s.bounds.CompareAndSwap(bounds, bounds+uint64(change)) {
			return bounds, true
		}
	}
}
