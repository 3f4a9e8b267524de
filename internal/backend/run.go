package backend

import (
	"context"
	"slices"
	"unsafe"

	"github.com/magneto/magneto/internal/backend/contract"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/parallel"
)

// Input is the memory of one of a graph's inputs.
type Input struct {
	Storage *dense.Storage
	// Origin is the byte from which the offsets of the input's Views count.
	Origin int
}

// frame is the state of one run. Runs of any program reuse frames, so that they allocate only their outputs.
type frame struct {
	allocator *dense.Allocator
	pool      *parallel.Pool
	symbols   []int
	control   Control
	turn      parallel.Turn
	// memory and bases are indexed alike, and held keeps the addresses valid.
	memory []Input
	bases  []uint64
	held   []*byte

	// arena is smallArena, unless this run needs a large one.
	arena, smallArena *dense.Storage
	unplanned         []byte
	// block is room for argument blocks.
	block []uint64
	// done counts the actions that have ended.
	done       int
	generators []dense.Generator
	rewinds    []func()

	// chain and cascade have the contractions that wait for the next.
	chain   contract.Chain
	cascade contract.Cascade

	// shared is the nest whose tasks runTask does.
	shared  *loops
	runTask func(task, worker int)
}

func newFrame() *frame {
	f := &frame{smallArena: dense.Wrap(nil)}
	f.arena = f.smallArena
	f.runTask = func(task, worker int) { f.shared.runTask(f, task, worker) }
	return f
}

// Run fills outputs with new storage and touches the inputs that it updates. Many goroutines may call it at once.
func (p *Program) Run(inputs []Input, symbols []int, outputs []*dense.Storage) error {
	return p.RunUnder(Control{}, inputs, symbols, outputs)
}

// Control is a caller's hold on a run. Either field may be nil.
type Control struct {
	// Context stops the run with its error, between two tasks. A step that writes to an input is never left half done.
	Context  context.Context
	Observer Observer
}

// RunUnder is Run under a control.
func (p *Program) RunUnder(control Control, inputs []Input, symbols []int, outputs []*dense.Storage) error {
	f := p.machine.frames.Get().(*frame)
	f.symbols, f.control = append(f.symbols[:0], symbols...), control

	b, err := p.attempt(f, inputs, outputs)
	if f.turn.Context = nil; err != nil && b != nil {
		p.rollBack(f, b)
	}
	for _, input := range p.updated {
		inputs[input].Storage.Touch()
	}

	clear(f.memory)
	clear(f.held)
	f.chain.Clear()
	f.cascade.Clear()
	f.shared, f.control, f.rewinds = nil, Control{}, nil
	if f.arena.Len() > largeArena {
		p.machine.largeArenas.Put(f.arena)
		f.arena = f.smallArena
	}
	p.machine.frames.Put(f)
	return err
}

// attempt gives the binding too, once it has begun to run actions.
func (p *Program) attempt(f *frame, inputs []Input, outputs []*dense.Storage) (begun *binding, err error) {
	defer diag.Catch(&err)
	// This comes before any memory is taken: the eager rerun of a stopped graph may ask for very much.
	if f.turn.Context = f.control.Context; f.turn.Err() != nil {
		return nil, f.turn.Err()
	}
	b := p.bind(f.symbols)
	p.prepare(f, b, inputs, outputs)

	f.generators = f.generators[:0]
	for _, generator := range p.generators {
		generator.Exclusively(func() { f.generators = append(f.generators, *generator) })
	}
	begun = b
	for f.done = 0; f.done < len(b.actions) && err == nil; f.done++ {
		err = p.act(f, b)
	}
	return begun, err
}

// act runs the next action, and then looks whether the run is to stop.
func (p *Program) act(f *frame, b *binding) error {
	if observer := f.control.Observer; observer != nil && !b.isInnerStage(f.done) {
		defer observer(p.describeStages(b, f))()
	}
	if p.steps[f.done].whole {
		f.turn.Context = nil
	}
	if err := b.actions[f.done].run(f); err != nil {
		return err
	}

	// An eager operator that has begun to write in place goes on to its end.
	if f.turn.Context == nil && (p.options.Eager || f.done == len(p.steps)-1) {
		return nil
	}
	f.turn.Context = f.control.Context
	return f.turn.Err()
}

// prepare gets all the memory that a run needs.
func (p *Program) prepare(f *frame, b *binding, inputs []Input, outputs []*dense.Storage) {
	f.allocator, f.pool, f.turn.Pool = p.machine.allocator, b.pool, b.pool
	if f.arena.Len() < b.arenaBytes {
		f.growArena(p.machine, b.arenaBytes)
	}
	f.memory = append(append(f.memory[:0], Input{}, Input{Storage: f.arena}), inputs...)
	if p.prologue != nil {
		f.memory = append(f.memory, p.prologue.results(inputs)...)
	}
	for i, extent := range b.extents {
		extent.check(f.memory[firstInputBase+i])
	}
	for i, bytes := range b.outputBytes {
		outputs[i] = f.allocate(bytes)
		f.memory = append(f.memory, Input{Storage: outputs[i]})
	}

	f.bases, f.held = append(f.bases[:0], 0), f.held[:0]
	for base := arenaBase; base < len(f.memory); base++ {
		var bytes []byte
		if b.addressed[base] {
			bytes = f.memory[base].Storage.Bytes()
			f.held = append(f.held, unsafe.SliceData(bytes))
		}
		f.bases = append(f.bases, kernel.WordOf(bytes)+uint64(f.memory[base].Origin))
	}
}

// largeArena is the size past which an arena is given up after each run.
const largeArena = 8 << 20

func (f *frame) growArena(m *Machine, bytes int) {
	if bytes <= largeArena {
		f.smallArena = f.allocate(bytes)
		f.arena = f.smallArena
	} else if arena, ok := m.largeArenas.Get().(*dense.Storage); ok && arena.Len() >= bytes {
		f.arena = arena
	} else {
		f.arena = f.allocate(bytes)
	}
}

func (f *frame) allocate(bytes int) *dense.Storage {
	storage, err := f.allocator.New(bytes)
	if err != nil {
		diag.Throw(err)
	}
	return storage
}

// room gives space for argument blocks.
func (f *frame) room(words int) []uint64 {
	if len(f.block) < words {
		f.block = make([]uint64, 2*words)
	}
	return f.block[:words]
}

func (f *frame) bytesOf(b block) []byte { return f.arena.Bytes()[b.offset:][:b.bytes] }

// rollBack undoes what a failed run has done. A step that logs cannot itself fail.
func (p *Program) rollBack(f *frame, b *binding) {
	for _, undo := range slices.Backward(b.undoes[:min(f.done, len(b.undoes))]) {
		if undo != nil {
			_ = undo.run(f) // it only copies
		}
	}
	for _, rewind := range slices.Backward(f.rewinds) {
		rewind()
	}
	for i, generator := range p.generators {
		generator.Exclusively(func() { *generator = f.generators[i] })
	}
}
