package backend

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/emit"
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/parallel"
)

// binding is a program with its sizes known and its memory planned. It is immutable.
type binding struct {
	pool *parallel.Pool
	// assumed lists the symbolic integers that the binding was made for.
	assumed []assumption
	// symbols are those of the run that it was made for. Most runs have the same, and then evaluate nothing.
	symbols []int

	extents []extent
	// addressed marks the bases that kernels use. Asking for any other could bring evicted weights back.
	addressed   []bool
	outputBytes []int
	arenaBytes  int
	actions     []action
	// undoes has an entry per action, if any action can be undone.
	undoes []action
}

type assumption struct {
	subject graph.Int
	value   int
}

// action is a step that is ready to run.
type action interface {
	run(f *frame) error
}

// keptBindings is for a server that sees a few batch sizes in turn.
const keptBindings = 8

// bind gives the binding for the symbols' values.
func (p *Program) bind(symbols []int) *binding {
	pool := p.machine.pool.Load()
	var recent []*binding
	if known := p.bindings.Load(); known != nil {
		recent = *known
	}
	for _, b := range recent {
		if b.pool == pool && b.suits(symbols) {
			return b
		}
	}

	b := (&binder{binding: &binding{pool: pool, symbols: slices.Clone(symbols)}, program: p}).finish()
	p.bindings.Store(new(append([]*binding{b}, recent[:min(len(recent), keptBindings-1)]...)))
	return b
}

func (b *binding) suits(symbols []int) bool {
	if slices.Equal(symbols, b.symbols) {
		return true
	}
	for _, a := range b.assumed {
		if a.subject.Eval(symbols) != a.value {
			return false
		}
	}
	return true
}

// binder makes a binding.
type binder struct {
	*binding
	program *Program
	arena   arenaPlan
	// blocks holds the place of each temporary buffer in the arena.
	blocks []block
	// scratch lists the blocks that only the current step uses.
	scratch []block
}

type block struct{ offset, bytes int }

func (b *binder) finish() *binding {
	p := b.program
	b.binding.extents = b.extents()
	b.outputBytes, b.blocks = make([]int, p.outputs), make([]block, len(p.plan.Buffers))
	for _, buffer := range p.plan.Buffers {
		if buffer.Role == loop.Output {
			b.outputBytes[buffer.Index] = byteSize(buffer.DType, b.ints(buffer.Sizes))
		}
	}

	b.addressed = make([]bool, firstInputBase+p.inputs+p.outputs)
	b.addressed[arenaBase] = true
	b.actions = make([]action, len(p.steps))
	b.planContractions()
	b.chainProducts()
	for i := range p.steps {
		b.place(i)
	}
	b.arenaBytes = b.arena.size
	return b.binding
}

// place binds a step, and keeps its memory for as long as that is needed.
func (b *binder) place(i int) {
	s, lifetime := &b.program.steps[i], b.program.lifetimes[i]
	if b.isInnerStage(i) {
		lifetime.born = nil // its result lives in the next stage's scratch memory
	}
	for _, buffer := range lifetime.born {
		bytes := byteSize(buffer.DType, b.ints(buffer.Sizes))
		b.blocks[buffer.ID] = block{b.arena.take(bytes), bytes}
	}

	switch {
	case s.kernel != nil:
		b.actions[i] = b.loops(s.kernel)
	case s.epilogue != nil:
		b.placeContraction(b.actions[i].(*contraction), s)
	default:
		b.actions[i] = b.routine(s.Call)
	}
	if s.undo != nil {
		if b.undoes == nil {
			b.undoes = make([]action, len(b.actions))
		}
		b.undoes[i] = b.loops(s.undo.kernel)
	}

	for _, buffer := range lifetime.dying {
		b.scratch = append(b.scratch, b.blocks[buffer.ID])
	}
	if c, ok := b.actions[i].(*contraction); ok && c.chained {
		return // it runs beside the next step
	}
	for _, freed := range b.scratch {
		b.arena.free(freed.offset, freed.bytes)
	}
	b.scratch = b.scratch[:0]
}

// takeScratch reserves memory for the current step.
func (b *binder) takeScratch(bytes int) block {
	if bytes == 0 {
		return block{}
	}
	taken := block{b.arena.take(bytes), bytes}
	b.scratch = append(b.scratch, taken)
	return taken
}

// int evaluates an integer on which the binding then depends.
func (b *binder) int(n graph.Int) int {
	a := assumption{n, n.Eval(b.symbols)}
	if !n.IsConst() && !slices.Contains(b.assumed, a) {
		b.assumed = append(b.assumed, a)
	}
	return a.value
}

func (b *binder) ints(ints []graph.Int) []int {
	values := make([]int, len(ints))
	for i, n := range ints {
		values[i] = b.int(n)
	}
	return values
}

// The addresses that a run supplies are numbered: none, the arena, the inputs, and then the outputs.
const (
	noBase = iota
	arenaBase
	firstInputBase
)

// word is an argument: one of a run's addresses plus a constant.
type word struct {
	base  int
	value uint64
}

// words is an argument block.
type words struct {
	// fixed is right for a run with these symbols. Other runs correct the words that symbolic lists.
	fixed    []word
	symbols  []int
	symbolic []symbolicWord
}

type symbolicWord struct {
	at       int
	included uint64
	emit.Argument
}

// addressOf is placeOf for memory whose address each run must then find.
func (b *binder) addressOf(buffer *loop.Buffer) word {
	address := b.placeOf(buffer)
	b.addressed[address.base] = true
	return address
}

func (b *binder) placeOf(buffer *loop.Buffer) word {
	switch {
	case buffer == nil:
		return word{base: noBase}
	case buffer.Role == loop.Input:
		return word{base: firstInputBase + buffer.Index}
	case buffer.Role == loop.Output:
		return word{base: firstInputBase + b.program.inputs + buffer.Index}
	default:
		return word{arenaBase, uint64(b.blocks[buffer.ID].offset)}
	}
}

func (b *binder) words(arguments []emit.Argument) words {
	w := words{fixed: make([]word, len(arguments)), symbols: b.symbols}
	for at, argument := range arguments {
		w.fixed[at] = b.addressOf(argument.Buffer)
		value := argument.Word(b.symbols)
		w.fixed[at].value += value
		if !argument.Value.IsConst() {
			w.symbolic = append(w.symbolic, symbolicWord{at, value, argument})
		}
	}
	return w
}

// fill writes the words for one run.
func (w *words) fill(f *frame, block []uint64) {
	for at, fixed := range w.fixed {
		block[at] = f.bases[fixed.base] + fixed.value
	}
	if len(w.symbolic) == 0 || slices.Equal(f.symbols, w.symbols) {
		return
	}
	for i := range w.symbolic {
		changed := &w.symbolic[i]
		block[changed.at] += changed.Word(f.symbols) - changed.included
	}
}

// view gives an operand's layout, with no storage.
func (b *binder) view(layout graph.Layout) dense.View {
	return dense.View{
		DType: layout.DType, Sizes: b.ints(layout.Sizes), Strides: b.ints(layout.Strides), Offset: b.int(layout.Offset),
	}
}
