// Package parallel shares loops among processor cores.
//
// The goroutine that calls Pool.For does the work itself, and helpers take what they can of it. It never waits for a
// helper to arrive, only for tasks that have begun, so a slow start or a busy machine costs little. Helpers spin for
// a moment after each loop, which makes a whole graph's loops one parallel region, and then end.
package parallel

import (
	"sync/atomic"
	"time"

	"github.com/magneto/magneto/internal/system"
)

// patience is how long a goroutine spins before it gives up its core. It outlasts the serial steps of a graph.
const patience = 200 * time.Microsecond

// parked is added to Pool.balance while the caller of For is asleep.
const parked = 1 << 62

// Pool runs one loop at a time on several threads. It is safe for many goroutines: one that finds the pool taken runs
// its loop alone. A nil Pool has one thread.
type Pool struct {
	// Each cache line that changes hands delays a short loop, so fields lie apart by who writes them.
	shares  []share
	helping []atomic.Bool
	closed  atomic.Bool
	fault   atomic.Pointer[any]
	done    chan struct{}
	_       cacheLine

	taken atomic.Bool
	// owed counts the tasks that callers have left to helpers, who take one from balance for each that they finish.
	owed    int64
	_       cacheLine
	balance atomic.Int64
	_       cacheLine
}

// cacheLine is two lines of most processors, which fetch them in pairs.
type cacheLine [128]byte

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
	p.spread(&Turn{began: time.Since(epoch)}, count, body, true)
}

// Run is For within the caller's turn, which may stop it early. It saves a round trip between cores by leaving body
// reachable until a later loop, so body should hold on to little memory.
func (p *Pool) Run(turn *Turn, count int, body func(task, worker int)) {
	p.spread(turn, count, body, false)
}

func (p *Pool) spread(turn *Turn, count int, body func(task, worker int), forget bool) {
	if count < 2 || count > maxTasks || p.Threads() == 1 || p.closed.Load() || !p.taken.CompareAndSwap(false, true) {
		for task := 0; task < count && turn.Err() == nil; task++ {
			body(task, 0)
			turn.Pass()
		}
		return
	}

	workers := min(count, len(p.shares))
	p.publish(workers, count, loop{body, turn.Context})
	p.owed += int64(count)
	p.work(0, turn)
	p.await()

	for worker := 0; forget && worker < workers; worker++ {
		p.shares[worker].loop = loop{}
	}
	fault := p.fault.Load()
	if fault != nil {
		p.fault.Store(nil)
	}
	p.taken.Store(false)
	if fault != nil {
		panic(*fault)
	}
}

// publish fills the caller's share last, since the helpers start later as it is.
func (p *Pool) publish(workers, count int, l loop) {
	for worker := workers - 1; worker >= 0; worker-- {
		p.shares[worker].fill(l, count*worker/workers, count*(worker+1)/workers)
	}
	for worker := 1; worker < workers; worker++ {
		if !p.helping[worker].Load() && p.helping[worker].CompareAndSwap(false, true) {
			go p.help(worker)
		}
	}
}

// help joins each loop that gives it a share, until none comes. One that it misses while leaving is done by the others.
func (p *Pool) help(worker int) {
	defer p.helping[worker].Store(false)
	turn, own := Turn{began: time.Since(epoch)}, &p.shares[worker]
	for !p.closed.Load() {
		p.work(worker, &turn)
		if !spinUntil(own.hasTasks) {
			return
		}
	}
}

// work runs the worker's own tasks, and then what it can take of the others'. A worker that gives up its core holds
// none, and the others finish without it.
func (p *Pool) work(worker int, turn *Turn) {
	for step := range p.shares {
		from, finished := &p.shares[(worker+step)%len(p.shares)], 0
		for task, ok := from.take(step == 0); ok; task, ok = from.take(step == 0) {
			p.run(from.loop, task, worker)
			if finished++; turn.isOver() {
				p.report(worker, finished)
				finished = 0
				turn.Pass()
			}
		}
		p.report(worker, finished)
	}
}

func (p *Pool) report(worker, finished int) {
	if worker == 0 {
		p.owed -= int64(finished)
	} else if finished > 0 && p.balance.Add(int64(-finished)) == parked {
		p.done <- struct{}{}
	}
}

func (p *Pool) run(l loop, task, worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			first := cause // declared here so that only a panic allocates
			p.fault.CompareAndSwap(nil, &first)
		}
	}()
	if errOf(l.context) == nil {
		l.body(task, worker)
	}
}

func (p *Pool) await() {
	if owed := p.owed; spinUntil(func() bool { return p.balance.Load() == -owed }) {
		return
	}
	if p.balance.Add(parked+p.owed) != parked {
		<-p.done
	}
	p.owed = 0
	p.balance.Store(0)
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
