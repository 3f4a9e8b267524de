package parallel

import (
	"math"
	"sync/atomic"
)

const maxTasks = math.MaxInt32

// share is one worker's stretch of tasks. The owner takes from its start, and others from its end.
type share struct {
	bounds atomic.Uint64 // the end in the high half, the start in the low
	_      cacheLine
}

func (s *share) fill(start, end int) { s.bounds.Store(uint64(end)<<32 | uint64(start)) }

func (s *share) takeFirst() (task int, ok bool) {
	bounds, ok := s.shrink(1)
	return int(uint32(bounds)), ok
}

func (s *share) takeLast() (task int, ok bool) {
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
