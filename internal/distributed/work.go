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

	group   *Group
	name    string
	request *mpi.Request // nil once it is done
	roll    rollCall
	awaited int // the bytes that a message must have
	err     error
}

// Begin starts a collective. Both buffers belong to it until it is done. An all_reduce with no input works in place.
func (g *Group) Begin(c Collective, input, output []byte) (*Work, error) {
	operation, err := c.operation(g, input, output)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Kind, err)
	}
	w := &Work{group: g, Began: time.Now()}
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
	if c.Kind == mpi.Receive {
		w.awaited = len(output)
	} else if c.Kind != mpi.Send {
		w.roll, err = g.beginRollCall(c, c.commonLength(input, output))
	}
	if err == nil {
		w.request, err = g.communicator.Begin(operation)
	}
	if job.pending = append(job.pending, w); err != nil {
		return nil, w.fail(err)
	}
	return w, nil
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
	job.pending = slices.DeleteFunc(job.pending, func(w *Work) bool {
		if w.err != nil {
			return false // MPI may yet write to its memory, so it is kept for good
		}
		done, err := w.test()
		if err != nil {
			_ = w.fail(err) // Wait reports it
		} else if done {
			w.Ended, w.Source, w.request = time.Now(), w.request.Source, nil
		}
		return done
	})
}

func (w *Work) test() (done bool, err error) {
	if job.halted != nil {
		return false, job.halted
	}
	if answered, err := w.roll.test(); !answered || err != nil {
		return false, err
	}
	if done, err = w.request.Test(); done && w.awaited > 0 && w.request.Bytes < w.awaited {
		err = fmt.Errorf("the message has %d bytes, and the tensor %d", w.request.Bytes, w.awaited)
	}
	return done, err
}

// Done reports whether Wait would return at once.
func (w *Work) Done() bool {
	if w.group.communicator == nil {
		return true
	}
	job.Lock()
	defer job.Unlock()

	advance()
	return w.request == nil || w.err != nil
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
