package isa

import (
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

func TestEnvironmentForcesPortable(t *testing.T) {
	t.Setenv("MAGNETO_ISA", "portable")
	if name := Host().Name; name != "portable" {
		t.Errorf("got %s", name)
	}
}

func TestCacheKeepsWhatIsUsed(t *testing.T) {
	const limit = 8
	cache, builds := NewCache(Host(), limit), 0
	for i := range 100 {
		cache.Get("hot", func(*builder) { builds++ })
		cache.Get(fmt.Sprint(i), func(*builder) {})
	}
	if size := len(cache.young) + len(cache.old); builds != 1 || size > limit {
		t.Errorf("built the hot kernel %d times, and kept %d kernels", builds, size)
	}
}

// Frames, small or large, are private to a run, and code outlives collections for as long as it is held.
func TestConcurrentRuns(t *testing.T) {
	for _, words := range []int{8, 4000} {
		k := Host().Build("echo", func(b *builder) {
			memory, total := b.Local(8*words), b.NewVar(b.Int(0))
			b.For(b.Int(0), b.Int(words), 1, func(i value) {
				b.StoreInt(dense.Int64, kernel.Indexed(memory, i, 8), b.Arg(0))
			})
			b.For(b.Int(0), b.Int(words), 1, func(i value) {
				b.Advance(total, b.LoadInt(dense.Int64, kernel.Indexed(memory, i, 8)))
			})
			b.Fail(1, b.Get(total))
		})

		var callers sync.WaitGroup
		for caller := range 4 {
			callers.Go(func() {
				for i := range 200 {
					if got := k.Run([]uint64{uint64(caller)}).Value; got != int64(caller*words) {
						t.Errorf("caller %d got %d", caller, got)
					}
					if i%50 == 0 {
						runtime.GC()
					}
				}
			})
		}
		callers.Wait()
	}
}

func tanhLoop(b *builder) {
	b.ForLanes(b.Arg(1), func(i, lanes value) {
		at := kernel.Indexed(b.Arg(0), i, 4)
		b.Store(dense.Float32, at, b.Tanh(b.Load(dense.Float32, at, lanes)), lanes)
	})
}

func BenchmarkCompile(b *testing.B) {
	host := Host()
	for b.Loop() {
		host.Build("tanh", tanhLoop)
	}
}

func BenchmarkCall(b *testing.B) {
	k, args := Host().Build("tanh", tanhLoop), []uint64{0, 0}
	for b.Loop() {
		k.Run(args)
	}
}
