// Package distributed joins the ranks of a job: their groups, and collectives with a time limit.
//
// MPI belongs to the process, and so does the state here. A group of one rank needs no MPI, and shares nothing.
package distributed

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/magneto/magneto/internal/mpi"
)

// Group is a set of ranks that this one belongs to. Ranks count from zero within it.
type Group struct {
	// ID finds the group again, so that an operator can name it by a number.
	ID         int
	Rank, Size int

	timeout      time.Duration
	communicator *mpi.Communicator
	roll         *mpi.Communicator // for roll calls, which stay in step when collectives do not
	// begun counts collectives, so that an error can say which one failed.
	begun int
	// broken is the first failure. The ranks no longer agree on what comes next, so all that follows fails too.
	broken error
	// rewound holds results that were handed back, the next one last.
	rewound [][]byte
}

// Alone is the group of one rank.
var Alone = &Group{Size: 1}

// job is this process's part in the world. Its mutex is held for each call of MPI.
var job = struct {
	sync.Mutex
	world  *mpi.Communicator
	groups []*Group
	// pending lists the work that MPI still holds memory of.
	pending []*Work
	polling bool
	// halted is the failure of work on memory that its caller has since put to other uses. No work advances after it.
	halted error
	// stuck is set once a group could not be made in time, which leaves the mutex held.
	stuck atomic.Bool
}{groups: []*Group{Alone}}

// Find gives the group with an ID, or nil.
func Find(id int) *Group {
	job.Lock()
	defer job.Unlock()

	if id < 0 || id >= len(job.groups) {
		return nil
	}
	return job.groups[id]
}

// NewGroup joins some of the world's ranks, this one among them. All of them call it, with the same tag.
func NewGroup(ranks []int, tag int, timeout time.Duration) (*Group, error) {
	if len(ranks) == 1 {
		return Alone, nil
	}
	made := make(chan error, 1)
	g := &Group{timeout: timeout}
	go func() { made <- g.join(slices.Clone(ranks), tag) }()

	// MPI has no form of these calls that can be given up.
	select {
	case err := <-made:
		return g, err
	case <-time.After(timeout):
		job.stuck.Store(true)
		return nil, fmt.Errorf("ranks %v did not all join their group within %v", ranks, timeout)
	}
}

func (g *Group) join(ranks []int, tag int) (err error) {
	job.Lock()
	defer job.Unlock()

	if job.world == nil {
		if job.world, err = mpi.Start(); err != nil {
			return err
		}
	}
	if slices.Max(ranks) >= job.world.Size {
		return fmt.Errorf("the group has %d ranks, but MPI started %d: launch with mpirun, or with magneto run "+
			"--nproc-per-node", len(ranks), job.world.Size)
	}
	if !slices.Contains(ranks, job.world.Rank) {
		return fmt.Errorf("the group has %d ranks, but this is rank %d of the %d that MPI started",
			len(ranks), job.world.Rank, job.world.Size)
	}
	if g.communicator, err = job.world.Subset(ranks, tag); err != nil {
		return err
	}
	if g.roll, err = g.communicator.Duplicate(); err != nil {
		return err
	}
	g.ID, g.Rank, g.Size = len(job.groups), g.communicator.Rank, g.communicator.Size
	job.groups = append(job.groups, g)
	return nil
}

// Leave ends this rank's part in a job that went well. Without it, the launcher stops the other ranks.
func Leave() {
	if job.stuck.Load() {
		return
	}
	job.Lock()
	defer job.Unlock()

	job.polling = false
	answerUntilAllFinish(slices.Clone(job.groups[1:]))
	mpi.Finish()
}
