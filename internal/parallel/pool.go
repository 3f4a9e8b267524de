// Package parallel shares loops among processor cores.
//
// The goroutine that calls Pool.For does the work itself, and helpers take what they can of it. It never waits for a
// helper to arrive, only for tasks that have begun, so a slow start or a busy machine costs little. Helpers spin for
// a moment after each loop, which makes a whole graph's loops one parallel region, and then end.
package parallel

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/magneto/magneto/internal/system"
)

// patience is how long a goroutine spins before it gives up its core. It outlasts the serial steps of a graph.
const patience = 200 * time.Microsecond

// parked is the bit of Pool.pending that says the caller of For is asleep.
const parked = 1 << 62

// Pool runs one loop at a time on several threads. It is safe for many goroutines: one that finds the pool taken runs
// its loop alone. A nil Pool has one thread.
type Pool struct {
	shares  []share
	helping []atomic.Bool
	closed  atomic.Bool
	taken   atomic.Bool
	fault   atomic.Pointer[any]
	done    chan struct{}

	_       cacheLine
	loops   atomic.Uint64
	body    func(task, worker int)
	context context.Context
	pending atomic.Int64
	_       cacheLine
}

type cacheLine [64]byte

// NewPool makes a pool of that many threads, the caller's included, or of the system's number for 0.
func NewPool(threads int) *Pool {
	if threads <= 0 {
		threads = system.Threads()
	}
	return &Pool{shares: make([]share, threads), helping: make([]atomic.Bool, threads), done: make(chan struct{})}
}

// Threads bounds the worker numbers that For passes on.
func (p *Pool) Threads() int {
	if p == nil {
		return 1
	}
	return len(p.shares)
}

// Close ends the helpers. Later loops run on their callers alone.
func (p *Pool) Close() {
	if p != nil {
		p.closed.Store(true)
	}
}

// Wait returns when the helpers of a closed pool have ended.
func (p *Pool) Wait() {
	for worker := range p.helping {
		for p.helping[worker].Load() {
			time.Sleep(patience)
		}
	}
}

// For calls body once for each task from 0 to count-1, and returns when all have finished. No two calls of one loop
// run at once with the same worker, which can therefore index scratch memory. A worker starts on its own stretch of
// consecutive tasks, so loops over the same data find it in the same core's cache. If body panics, so does For.
func (p *Pool) For(count int, body func(task, worker int)) {
	p.Run(&Turn{began: time.Since(epoch)}, count, body)
}

// Run is For within the caller's turn, which may stop it early.
func (p *Pool) Run(turn *Turn, count int, body func(task, worker int)) {
	if count < 2 || count > maxTasks || p.Threads() == 1 || p.closed.Load() || !p.taken.CompareAndSwap(false, true) {
		for task := 0; task < count && turn.Err() == nil; task++ {
			body(task, 0)
			turn.Pass()
		}
		return
	}

	p.context = turn.Context
	p.publish(count, body)
	p.work(0, turn)
	p.await()

	fault := p.fault.Swap(nil)
	p.body, p.context = nil, nil
	p.taken.Store(false)
	if fault != nil {
		panic(*fault)
	}
}

func (p *Pool) publish(count int, body func(task, worker int)) {
	p.body = body
	p.pending.Store(int64(count))

	workers := min(count, len(p.shares))
	for worker := range workers {
		p.shares[worker].fill(count*worker/workers, count*(worker+1)/workers)
	}
	p.loops.Add(1)

	for worker := 1; worker < workers; worker++ {
		if !p.helping[worker].Load() && p.helping[worker].CompareAndSwap(false, true) {
			go p.help(worker)
		}
	}
}

// help joins each loop that is published, until none comes. One that it misses while leaving is done by the others.
func (p *Pool) help(worker int) {
	defer p.helping[worker].Store(false)
	turn := Turn{began: time.Since(epoch)}
	for !p.closed.Load() {
		seen := p.loops.Load()
		p.work(worker, &turn)
		if !spinUntil(func() bool { return p.loops.Load() != seen }) {
			return
		}
	}
}

// work runs tasks until there are none to take. Holding a task keeps its loop from ending, so p.body is that loop's.
// A worker that gives up its core holds none, and the others finish without it.
func (p *Pool) work(worker int, turn *Turn) {
	finished := 0
	for task, ok := p.take(worker); ok; task, ok = p.take(worker) {
		p.run(task, worker)
		if finished++; turn.isOver() {
			p.report(finished)
			finished = 0
			turn.Pass()
		}
	}
	p.report(finished)
}

func (p *Pool) report(finished int) {
	if finished > 0 && p.pending.Add(int64(-finished)) == parked {
		p.done <- struct{}{}
	}
}

func (p *Pool) take(worker int) (task int, ok bool) {
	task, ok = p.shares[worker].takeFirst()
	for step := 1; !ok && step < len(p.shares); step++ {
		task, ok = p.shares[(worker+step)%len(p.shares)].takeLast()
	}
	return task, ok
}

func (p *Pool) run(task, worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			first := cause // declared here so that only a panic allocates
			p.fault.CompareAndSwap(nil, &first)
		}
	}()
	if errOf(p.context) == nil {
		p.body(task, worker)
	}
}

func (p *Pool) await() {
	if !spinUntil(func() bool { return p.pending.Load() == 0 }) && p.pending.Add(parked) != parked {
		<-p.done
	}
}

// spinUntil reports whether ready came true within patience.
func spinUntil(ready func() bool) bool {
	const burst = 4096
	var start time.Time
	for {
		for range burst {
			if ready() {
				return true
			}
		}
		if start.IsZero() {
			start = time.Now()
		} else if time.Since(start) > patience {
			return false
		}
	}
}
