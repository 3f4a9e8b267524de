// Package backend compiles graphs to programs of vector kernels, and runs them.
package backend

import (
	"runtime"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// Machine is one runtime's worker pool, allocator, target and kernel cache.
type Machine struct {
	allocator dense.Allocator
	threads   int
}

// NewMachine makes a machine with the given number of threads, or one per core for 0.
func NewMachine(threads int) *Machine {
	m := &Machine{}
	m.SetThreads(threads)
	return m
}

// Allocator gives the source of the machine's tensor memory.
func (m *Machine) Allocator() *dense.Allocator { return &m.allocator }

// Threads gives the number of threads that share a run.
func (m *Machine) Threads() int { return m.threads }

// SetThreads changes the number of threads. 0 means one per core.
func (m *Machine) SetThreads(threads int) {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	m.threads = threads
}

// Close stops the workers.
func (m *Machine) Close() {}

// InstructionSet names the instructions that kernels use on this computer.
func InstructionSet() string { return "portable" }

// Options say how a graph is compiled.
type Options struct {
	// Eager compiles fast: kernels take sizes, strides and constants as arguments, so that shapes share code.
	Eager bool
	// Transactional makes a failed run leave inputs and generators as they were.
	Transactional bool
}

// Program is a compiled graph.
type Program struct{}

// Input is the memory of one of a graph's inputs.
type Input struct {
	Storage *dense.Storage
	// Origin is the byte from which the offsets of the input's Views count.
	Origin int
}

// Compile turns a graph, which it does not change, into a program.
func (m *Machine) Compile(g *graph.Graph, options Options) (*Program, error) {
	return nil, diag.Errorf(diag.NotImplemented, "compiling graphs is not implemented")
}

// Run fills outputs with new storage and touches the inputs that it updates. Many goroutines may call it at once.
func (p *Program) Run(inputs []Input, symbols []int, outputs []*dense.Storage) error {
	return diag.Errorf(diag.NotImplemented, "running graphs is not implemented")
}

// String writes the plan.
func (p *Program) String() string { return "" }
