package guest

import (
	"math"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/magneto/magneto/internal/dense"
)

// Weights lie in Go's heap, so Go would let as much garbage pile up as they are large. While calls are under way, a
// keeper collects as often as Go would without them. It also hands back the weights that packed copies have replaced.

const (
	keeperPeriod = 10 * time.Millisecond
	// Under leastWeights there is too little to gain, and under leastGarbage a collection is not worth its cost.
	leastWeights = 64 << 20
	leastGarbage = 24 << 20
)

// wakeKeeper notes that the runtime is in use. The caller holds the mutex.
func (r *Runtime) wakeKeeper() {
	if r.used = true; r.keeper == nil {
		r.working.Add(1)
		r.keeper = time.AfterFunc(keeperPeriod, r.keep)
	}
}

// stopKeeper cancels the next round. The caller holds the mutex.
func (r *Runtime) stopKeeper() {
	if r.keeper != nil && r.keeper.Stop() {
		r.working.Done()
	}
}

func (r *Runtime) keep() {
	defer r.working.Done()
	tidy(r.Engine.Machine.Allocator())

	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.keeper = nil; !r.closed && (r.used || len(r.busy) > 0) {
		r.wakeKeeper()
	}
	r.used = false
}

func tidy(allocator *dense.Allocator) {
	if allocator.Evicted() > leastGarbage {
		allocator.Release()
		return
	}
	used, free := allocator.Bytes()
	if used < leastWeights {
		return
	}

	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/gogc:percent"},
	}
	metrics.Read(samples)
	heap, live, percent := int(samples[0].Value.Uint64()), int(samples[1].Value.Uint64()), samples[2].Value.Uint64()
	if isOff := percent > math.MaxInt32; !isOff && heap-live > max(live-used-free, leastGarbage)/100*int(percent) {
		runtime.GC()
	}
}
