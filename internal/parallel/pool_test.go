package parallel

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func checkLoop(t *testing.T, pool *Pool, count int) {
	t.Helper()
	runs := make([]int, count)
	busy := make([]atomic.Bool, pool.Threads())
	pool.For(count, func(task, worker int) {
		if busy[worker].Swap(true) {
			t.Errorf("worker %d runs two tasks at once", worker)
		}
		runs[task]++
		busy[worker].Store(false)
	})
	for task, n := range runs {
		if n != 1 {
			t.Errorf("task %d of %d ran %d times", task, count, n)
		}
	}
}

func TestEachTaskRunsOnce(t *testing.T) {
	closed := NewPool(2)
	closed.Close()
	for _, pool := range []*Pool{nil, closed, NewPool(0), NewPool(1), NewPool(2), NewPool(7)} {
		for count := range 300 {
			checkLoop(t, pool, count)
		}
		pool.Close()
	}
}

func TestSharedAndNested(t *testing.T) {
	pool := NewPool(3)
	defer pool.Close()

	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			for range 200 {
				pool.For(4, func(task, _ int) { checkLoop(t, pool, task+2) })
			}
		})
	}
	callers.Wait()
}

func TestCallerSleepsForASlowHelper(t *testing.T) {
	pool := NewPool(2)
	begun := make(chan struct{})
	finished := false
	pool.For(2, func(task, _ int) {
		if task == 0 {
			<-begun
			return
		}
		close(begun)
		time.Sleep(20 * patience)
		finished = true
	})
	if !finished {
		t.Error("For returned before its last task")
	}
	for pool.helping[1].Load() { // an idle helper ends without Close
		time.Sleep(patience)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	pool := NewPool(2)
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
		checkLoop(t, pool, 10)
	}()
	pool.For(10, func(task, _ int) {
		if task == 7 {
			panic("broken")
		}
	})
}

func BenchmarkFor(b *testing.B) {
	pool := NewPool(0)
	defer pool.Close()
	for b.Loop() {
		pool.For(pool.Threads(), func(int, int) {})
	}
}
