package isa

import (
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

func TestEnvironmentForcesEachSet(t *testing.T) {
	for _, set := range Supported() {
		t.Setenv(variable, set.Name)
		if name := Host().Name; name != set.Name || Check() != nil {
			t.Errorf("asked for %s, and got %s and %v", set.Name, name, Check())
		}
	}

	t.Setenv(variable, "mmx")
	if Check() == nil || Host().Name != Supported()[0].Name {
		t.Errorf("a bad name gave %s and %v", Host().Name, Check())
	}
}

func TestNames(t *testing.T) {
	all := candidates()
	for i := range all {
		all[i].supported = all[i].Name == "AVX2" || all[i].Name == "portable"
	}

	for name, want := range map[string]string{
		"": "AVX2", "avx2": "AVX2", " Portable\r": "portable",
		"avx512": `MAGNETO_ISA is "avx512", which this machine does not support: the choices here are AVX2, portable`,
		"sse":    `MAGNETO_ISA is "sse", which is not an instruction set: the choices here are AVX2, portable`,
	} {
		set, err := named(name, all)
		if got := fmt.Sprint(err); got != want && (err != nil || set.Name != want) {
			t.Errorf("%q gave %v and %v, want %s", name, set, err, want)
		}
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

// Encoders have short forms for near things. Here offsets, the frame, the constants and a loop's body are all far.
func TestLongDistances(t *testing.T) {
	const constants, stores = 5000, 35_000
	for _, set := range Supported() {
		if set.encode == nil {
			continue
		}

		out := make([]int32, set.Lanes+1)
		set.Build("far", func(b *builder) {
			b.Local(1 << 17)
			local, total := kernel.At(b.Local(4*set.Lanes), 0), b.NewVar(b.Const(kernel.I32, 0))
			b.For(b.Int(0), b.Arg(1), 1, func(value) {
				for i := range constants {
					b.Set(total, b.AddInt(b.Get(total), i))
				}
				for i := range stores {
					distance := 1<<28 + 257*i
					b.StoreInt(dense.Int32, kernel.At(b.AddInt(b.Arg(0), -distance), distance), b.Arg(1))
				}
			})
			b.Store(dense.Int32, local, b.Get(total), kernel.All)
			b.Store(dense.Int32, kernel.At(b.Arg(0), 4), b.Load(dense.Int32, local, kernel.All), kernel.All)
		}).Run([]uint64{kernel.WordOf(out), 2})

		if out[0] != 2 || out[set.Lanes] != constants*(constants-1) {
			t.Errorf("%s gave %v", set.Name, out)
		}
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
