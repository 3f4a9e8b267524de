package distributed

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/magneto/magneto/internal/mpi"
)

// Work is a collective that has begun.
type Work struct {
	Began time.Time
	// Ended and Source, the rank that a message came from, are set once it is done.
	Ended  time.Time
	Source int

	group     *Group
	name      string
	operation mpi.Operation
	roll      rollCall
	shares    shareCheck
	request   *mpi.Request // nil until the ranks are known to agree
	underWay  bool
	err       error
}

// Begin starts a collective. Both buffers belong to it until it is done. An all_reduce with no input works in place.
func (g *Group) Begin(c Collective, input, output []byte) (*Work, error) {
	operation, err := c.operation(g, input, output)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Kind, err)
	}
	w := &Work{group: g, operation: operation, Began: time.Now()}
	if g.communicator == nil && (c.Kind == mpi.Send || c.Kind == mpi.Receive) {
		return nil, fmt.Errorf("%s: a group of one rank has no other", c.Kind)
	}
	if g.communicator == nil || c.Kind == mpi.Broadcast && g.Rank == c.Peer {
		copy(output, input)
	}
	if w.Ended = w.Began; g.communicator == nil {
		return w, nil
	}

	job.Lock()
	defer job.Unlock()

	if last := len(g.rewound) - 1; last >= 0 {
		copy(output, g.rewound[last])
		g.rewound = g.rewound[:last]
		return w, nil
	}
	if err := cmp.Or(g.broken, job.halted); err != nil {
		return nil, err
	}
	g.begun++
	w.name = fmt.Sprintf("%s of %d elements (exchange %d of this group)",
		c.Kind, max(len(input), len(output))/c.DType.Size(), g.begun)
	if w.isCollective() {
		if w.roll, err = g.beginRollCall(c, c.commonLength(input, output)); err != nil {
			return nil, w.fail(err)
		}
	}
	w.underWay, job.pending = true, append(job.pending, w)
	advance()
	return w, nil
}

func (w *Work) isCollective() bool {
	return w.operation.Kind != mpi.Send && w.operation.Kind != mpi.Receive
}

func (w *Work) fail(cause error) error {
	w.err = fmt.Errorf("%s failed on rank %d of %d: %w", w.name, w.group.Rank, w.group.Size, cause)
	if w.group.broken == nil {
		w.group.broken = w.err
	}
	return w.err
}

// Advance lets MPI get on with all work, which it does only while it is being called.
func Advance() {
	if job.TryLock() {
		defer job.Unlock()
		advance()
	}
}

func advance() {
	var held []*Work
	job.pending = slices.DeleteFunc(job.pending, func(w *Work) bool {
		if w.err != nil {
			return false // MPI may yet write to its memory, so it is kept for good
		}
		done, err := w.test(held)
		switch {
		case err != nil:
			_ = w.fail(err) // Wait reports it
		case done:
			w.Ended, w.underWay, w.operation, w.request = time.Now(), false, mpi.Operation{}, nil
		case w.request == nil:
			held = append(held, w)
		}
		return done
	})
}

// test starts the exchange once it is cleared. It is given the earlier work that is still held back.
func (w *Work) test(held []*Work) (done bool, err error) {
	if job.halted != nil {
		return false, job.halted
	}
	if w.request == nil {
		if cleared, err := w.clear(held); !cleared || err != nil {
			return false, err
		}
		if w.request, err = w.group.communicator.Begin(w.operation); err != nil {
			return false, err
		}
	}
	return w.request.Test()
}

// Done reports whether Wait would return at once.
func (w *Work) Done() bool {
	if w.group.communicator == nil {
		return true
	}
	job.Lock()
	defer job.Unlock()

	advance()
	return !w.underWay || w.err != nil
}

// The other ranks are usually a moment away, so a wait spins at first. Then it leaves the core to others.
const (
	spinning     = 20 * time.Millisecond
	pollInterval = 200 * time.Microsecond
)

// Wait waits for as long as the group's timeout allows.
func (w *Work) Wait() error { return w.WaitFor(w.group.timeout) }

// WaitFor is Wait with another timeout.
func (w *Work) WaitFor(timeout time.Duration) error {
	for start := time.Now(); !w.Done(); {
		switch waited := time.Since(start); {
		case waited > timeout:
			job.Lock()
			defer job.Unlock()
			return w.fail(errors.New("timed out after " + timeout.String() +
				": another rank hangs, or has skipped it"))
		case waited > spinning:
			time.Sleep(pollInterval)
		default:
			runtime.Gosched()
		}
	}
	return w.err
}

// Detach keeps the work advancing while its caller does something else.
func (w *Work) Detach() {
	if w.group.communicator == nil {
		return
	}
	job.Lock()
	defer job.Unlock()

	if !job.polling {
		job.polling = true
		go func() {
			for poll() {
				time.Sleep(pollInterval)
			}
		}()
	}
}

func poll() (again bool) {
	job.Lock()
	defer job.Unlock()

	if job.polling {
		advance()
		job.polling = slices.ContainsFunc(job.pending, func(w *Work) bool { return w.err == nil })
	}
	return job.polling
}
