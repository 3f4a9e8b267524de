// Package backend compiles graphs to programs of vector kernels, and runs them.
//
// Each stage has a package: passes simplifies the graph, lower makes a loop nest of each value that must be stored,
// fuse merges nests, and emit and contract write their kernels. This package plans memory and runs the steps.
package backend

import (
	"sync"
	"sync/atomic"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

// cachedKernels bounds a machine's kernel cache.
const cachedKernels = 8192

// Machine is one runtime's worker pool, allocator, target and kernel cache. It is safe for many goroutines.
type Machine struct {
	allocator *dense.Allocator
	kernels   *isa.Cache
	pool      atomic.Pointer[parallel.Pool]
	// frames holds the *frame of each run that has ended, for the next.
	frames sync.Pool
	// largeArenas are kept apart from frames, so that small runs do not hold on to them.
	largeArenas sync.Pool
}

// NewMachine makes a machine with the given number of threads, or one per core for 0.
func NewMachine(threads int) *Machine { return newMachine(threads, isa.Host()) }

func newMachine(threads int, set *isa.Set) *Machine {
	m := &Machine{allocator: new(dense.Allocator), kernels: isa.NewCache(set, cachedKernels)}
	m.frames.New = func() any { return newFrame() }
	m.SetThreads(threads)
	return m
}

// Allocator gives the source of the machine's tensor memory.
func (m *Machine) Allocator() *dense.Allocator { return m.allocator }

// Threads gives the number of threads that share a run.
func (m *Machine) Threads() int { return m.pool.Load().Threads() }

// SetThreads changes the number of threads. 0 means one per core.
func (m *Machine) SetThreads(threads int) { m.pool.Swap(parallel.NewPool(threads)).Close() }

// Shelve has the machine keep the code of its kernels on a shelf, and look there first. Nil ends that.
func (m *Machine) Shelve(shelf isa.Shelf) error { return m.kernels.Shelve(shelf) }

// Close stops the workers. Later runs use their callers' threads alone.
func (m *Machine) Close() {
	pool := m.pool.Load()
	pool.Close()
	pool.Wait()
	m.allocator.Close()
}

// InstructionSet names the instructions that kernels use on this computer.
func InstructionSet() string { return isa.Host().Name }

// CheckInstructionSet reports a MAGNETO_ISA that this computer cannot follow. Machines pass over such a one.
func CheckInstructionSet() error { return isa.Check() }
