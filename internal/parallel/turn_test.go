package parallel

import (
	"context"
	"sync/atomic"
	"testing"
)

func TestAnEndedContextSkipsTheTasksThatHaveNotBegun(t *testing.T) {
	for _, threads := range []int{1, 3} {
		pool := NewPool(threads)
		ctx, cancel := context.WithCancel(t.Context())
		var ran atomic.Int64
		pool.Run(&Turn{Context: ctx}, 1000, func(int, int) {
			cancel()
			ran.Add(1)
		})
		if n := ran.Swap(0); n == 0 || n > int64(threads) {
			t.Errorf("%d threads ran %d tasks", threads, n)
		}

		if pool.For(1000, func(int, int) { ran.Add(1) }); ran.Load() != 1000 {
			t.Errorf("the next loop ran %d tasks", ran.Load())
		}
		pool.Close()
		pool.Wait()
	}
}
