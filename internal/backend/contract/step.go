package contract

import (
	"runtime"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

// The argument block of every kernel here.
const (
	argFirstTask = iota
	argEndTask
	argChunk
	argWorker // scratch memory of the worker
	argShared // scratch memory of the run
	argPacked
	argOperands
	argEpilogue = argOperands + 5
)

const (
	cacheLine = 64
	// workerHeader starts each worker's scratch memory. Its first word is zero when a run begins.
	workerHeader = cacheLine
	// weights is the operand that may be packed ahead of time.
	weights = 1
)

// Step is a planned problem. It is immutable, and may be run by many goroutines, each with its own scratch memory.
type Step struct {
	phases      []phase
	threads     int
	sharedBytes int
	workerBytes int
	// part is how many columns make a task, if the step is just one phase of dot products with the weights.
	part int
	// stage is set if the step is one phase that computes a line for a cascade.
	stage *stagePlan

	packing     []phase
	packKey     string
	packedBytes int
	panels      *panels
}

// phase is work whose tasks are independent.
type phase struct {
	tasks int
	calls int // among which the tasks are divided

	kernel *isa.Kernel
	// pipeline, if there is no kernel, is run whole for each task, whose number it gets as argChunk.
	pipeline []phase
}

// runCall does one call's share of the tasks. A pipeline, which may be long, stops if the turn has failed.
func (ph *phase) runCall(turn *parallel.Turn, args []uint64, call int) {
	first, end := ph.tasks*call/ph.calls, ph.tasks*(call+1)/ph.calls
	if ph.kernel != nil {
		args[argFirstTask], args[argEndTask] = uint64(first), uint64(end)
		ph.kernel.Run(args)
		return
	}
	for chunk := first; chunk < end; chunk++ {
		args[argChunk] = uint64(chunk)
		for i := range ph.pipeline {
			for inner := 0; inner < ph.pipeline[i].calls && turn.Err() == nil; inner++ {
				ph.pipeline[i].runCall(turn, args, inner)
			}
		}
	}
}

// Scratch is how many bytes Run needs for itself.
func (s *Step) Scratch() int { return s.sharedBytes + s.threads*s.workerBytes + cacheLine }

// PackKey names the form in which Run wants operand 1, or is empty if Run reads it as it is.
// Steps with the same key can share one packed copy.
func (s *Step) PackKey() string { return s.packKey }

// PackedBytes is the size of that copy.
func (s *Step) PackedBytes() int { return s.packedBytes + cacheLine }

// Pack fills packed from operand 1, whose first element is at address. The copy must not be moved afterwards.
func (s *Step) Pack(pool *parallel.Pool, address uint64, packed []byte) {
	var args [argEpilogue]uint64
	args[argPacked], args[argOperands+weights] = aligned(packed), address
	for i := range s.packing {
		s.run(pool, &parallel.Turn{}, &s.packing[i], args[:])
	}
	runtime.KeepAlive(packed)
}

// Run computes the result. Operands holds the address of each one's first element, and the caller keeps them alive.
func (s *Step) Run(pool *parallel.Pool, turn *parallel.Turn, operands, epilogueArgs []uint64, scratch, packed []byte) {
	var block [typicalArgs]uint64
	args := append(block[:argEpilogue], epilogueArgs...)
	copy(args[argOperands:argEpilogue], operands)
	args[argPacked], args[argShared] = aligned(packed), aligned(scratch)
	args[argWorker] = args[argShared] + uint64(s.sharedBytes)

	workers := scratch[args[argWorker]-kernel.WordOf(scratch) : s.Scratch()]
	for worker := range s.threads {
		clear(workers[worker*s.workerBytes:][:8])
	}
	for i := range s.phases {
		s.run(pool, turn, &s.phases[i], args)
	}
	runtime.KeepAlive(scratch)
	runtime.KeepAlive(packed)
}

// typicalArgs is the longest argument block that stays off the heap.
const typicalArgs = 24

func (s *Step) run(pool *parallel.Pool, turn *parallel.Turn, ph *phase, args []uint64) {
	if ph.calls == 1 && turn.Err() == nil {
		ph.runCall(turn, args, 0)
		turn.Pass()
		return
	}

	if pool.Threads() > s.threads {
		pool = nil // there is no scratch memory for more workers
	}
	common := append([]uint64(nil), args...)
	pool.Run(turn, ph.calls, func(call, worker int) {
		var block [typicalArgs]uint64
		own := append(block[:0], common...)
		own[argWorker] += uint64(worker * s.workerBytes)
		ph.runCall(turn, own, call)
	})
}

func aligned(memory []byte) uint64 { return (kernel.WordOf(memory) + cacheLine - 1) &^ (cacheLine - 1) }
