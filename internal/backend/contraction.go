package backend

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/magneto/magneto/internal/backend/contract"
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

// weights is the operand of a contraction that may be packed ahead of time.
const weights = 1

// manyRows is enough for a product to repay packing its weights as it goes.
const manyRows = 16

// largeWeights is the size in bytes from which weights are never kept both plain and packed.
const largeWeights = 1 << 20

// contraction is the action of a MatMul, a Conv or an Attention.
type contraction struct {
	plan *contract.Step
	// operands come first in the block, and then the epilogue's words.
	operands, epilogue words
	scratch            block
	// weights is apart from operands, since its address must not be asked for when a packed copy is read instead.
	weights word
	// weightBytes is its size, if it fills a block of memory.
	weightBytes int
	// ifLasting is the plan for weights that turn out to be the same as last time.
	ifLasting func() *contract.Step
	// ifInPlace is the plan for large weights that another plan reads in place, as a product of one row does.
	ifInPlace func() *contract.Step
	// sighting is the form under which their storage remembers having been used.
	sighting string
	// chained leaves the running to the next action, which continues its chain or its cascade.
	chained bool
}

// planContractions starts the action of each contraction. Writing their kernels is most of a first call's work,
// so the threads share it.
func (b *binder) planContractions() {
	var steps []int
	problems := make([]*contract.Problem, len(b.program.steps))
	for i := range b.program.steps {
		if s := &b.program.steps[i]; s.epilogue != nil {
			steps, problems[i] = append(steps, i), b.problemOf(s)
		}
	}
	b.formCascades(problems)

	b.pool.For(len(steps), func(task, _ int) {
		i := steps[task]
		c := b.program.planContraction(b.program.steps[i].Call, problems[i])
		c.chained = i+1 < len(problems) && problems[i+1] != nil && problems[i+1].Stage == contract.LaterStage
		b.actions[i] = c
	})
}

func (b *binder) problemOf(s *step) *contract.Problem {
	node, epilogue := s.Call.Node, s.epilogue
	problem := &contract.Problem{
		Op: node.Op, Attr: node.Attr, Result: b.resultOf(s), Threads: b.pool.Threads(), Eager: b.program.options.Eager,
		Epilogue: contract.Epilogue{
			Key: epilogue.Key(), Args: len(epilogue.Arguments()), Stored: epilogue.Stored(),
			Joined: epilogue.Joined(), Emit: epilogue.Emit, Prefetch: epilogue.Prefetch,
		},
	}
	for _, operand := range s.Call.Operands {
		problem.Operands = append(problem.Operands, contract.Operand{
			DType: operand.DType, Sizes: b.ints(operand.Sizes), Strides: b.ints(operand.Strides),
			Stable: operand.Buffer.Stable && b.program.onlyReads(operand.Buffer),
		})
	}
	if node.Op == graph.MatMul && b.program.isTable(s.Call.Operands[weights]) {
		problem.Operands[weights].Stable = false
	}
	return problem
}

// largeTable is the number of elements from which a second copy of a table costs more than it gains.
const largeTable = 1 << 22

// isTable reports whether loops read a large input too, as an embedding reads the weights that a language model's last
// layer shares. A packed copy could not take the place of those.
func (p *Program) isTable(operand loop.Operand) (read bool) {
	buffer := operand.Buffer
	if !buffer.Stable || graph.ProductOf(operand.Sizes).Hint() < largeTable {
		return false
	}
	for _, s := range p.steps {
		if s.Nest != nil {
			read = read || slices.ContainsFunc(s.Nest.Exprs, func(e *loop.Expr) bool { return e.Buffer == buffer })
		}
	}
	return read
}

// planContraction packs weights only once they have been seen to last, so that neither a single call nor training
// pays for a copy. Compiled convolutions and products of few rows are exceptions: their best methods need one.
func (p *Program) planContraction(call *loop.Call, problem *contract.Problem) *contraction {
	c, operand := &contraction{}, &problem.Operands[weights]
	mayLast := problem.Eager && problem.Op != graph.Attention && p.onlyReads(call.Operands[weights].Buffer)
	if sizes := problem.Result.Sizes; operand.Stable && problem.Op == graph.MatMul && sizes[len(sizes)-2] >= manyRows {
		// An eager plan gives the same bits packed or not. After a first run the weights are known to last.
		problem.Eager, mayLast = true, p.bindings.Load() == nil
	}
	bytes := graph.ProductOf(graph.Ns(operand.Sizes...)).Hint() * operand.DType.Size()
	if problem.Op == graph.MatMul && bytes >= largeWeights && (operand.Stable || mayLast) {
		unpacked := *problem
		unpacked.Operands = slices.Clone(problem.Operands)
		unpacked.Operands[weights].Stable = false
		c.ifInPlace = sync.OnceValue(func() *contract.Step { return contract.Plan(p.machine.kernels, &unpacked) })
	}
	if mayLast {
		operand.Stable, c.sighting = false, fmt.Sprint(operand.Sizes, operand.Strides)
		c.ifLasting = sync.OnceValue(func() *contract.Step {
			operand.Stable = true
			return contract.Plan(p.machine.kernels, problem)
		})
	}
	c.plan = contract.Plan(p.machine.kernels, problem)
	return c
}

// placeContraction gives a planned contraction its memory.
func (b *binder) placeContraction(c *contraction, s *step) {
	for i, operand := range s.Call.Operands {
		view, address := b.view(operand.Layout), b.placeOf(operand.Buffer)
		address.value += uint64(view.Offset * view.DType.Size())
		if i == weights {
			c.weights, address = address, word{base: noBase}
			c.weightBytes = filledBytes(view)
		}
		b.addressed[address.base] = true
		c.operands.fixed = append(c.operands.fixed, address)
	}
	c.epilogue, c.scratch = b.words(s.epilogue.Arguments()), b.takeScratch(c.plan.Scratch())
}

// filledBytes gives the size of the block of memory that a view fills, however often, or 0 if it leaves gaps.
func filledBytes(view dense.View) int {
	layout := graph.LayoutOf(view)
	for dim, stride := range view.Strides {
		if stride == 0 {
			layout.Sizes[dim] = graph.N(1)
		}
	}
	if !layout.IsBlock() {
		return 0
	}
	return layout.Numel().Hint() * view.DType.Size()
}

func (p *Program) onlyReads(buffer *loop.Buffer) bool {
	return buffer.Role == loop.Input && !slices.Contains(p.updated, buffer.Index)
}

// resultOf gives the strides of the epilogue's last store.
func (b *binder) resultOf(s *step) contract.Operand {
	node, store := s.Call.Node, s.Nest.Exprs[len(s.Nest.Exprs)-1]
	return contract.Operand{DType: node.DType, Sizes: b.ints(node.Sizes), Strides: b.ints(store.Index.Steps)}
}

func (c *contraction) run(f *frame) error {
	count := len(c.operands.fixed)
	block := f.room(count + len(c.epilogue.fixed))
	c.operands.fill(f, block)
	c.epilogue.fill(f, block[count:])

	source := f.memory[c.weights.base]
	key := dense.DerivedKey{Form: c.sighting, Offset: source.Origin + int(c.weights.value)}
	plan, scratch := c.choose(f, source.Storage, key), f.bytesOf(c.scratch)
	if plan.Scratch() > len(scratch) {
		scratch = f.spare(plan.Scratch())
	}

	var packed, plain []byte
	if key.Form = plan.PackKey(); key.Form != "" {
		packed = source.Storage.Derived(key, func(room *dense.Storage) *dense.Storage {
			if room == nil {
				room = f.allocate(plan.PackedBytes())
			}
			c.pack(f, plan, source.Storage, key.Offset, room)
			return room
		}).Bytes()
	} else {
		plain = source.Storage.Bytes()[key.Offset:]
		block[weights] = kernel.WordOf(plain)
	}
	switch {
	case plan.IsStage():
		f.held = append(f.held, unsafe.SliceData(packed))
		f.cascade.Add(plan, block[:count], block[count:], scratch, packed)
		if !c.chained {
			f.cascade.Run(f.pool, &f.turn)
		}
	case c.canChain():
		f.held = append(f.held, unsafe.SliceData(plain))
		f.chain.Add(plan, block[:count], block[count:], scratch)
		if !c.chained || f.control.Observer != nil {
			f.chain.Run(f.pool, &f.turn)
		}
	default:
		plan.Run(f.pool, &f.turn, block[:count], block[count:], scratch, packed)
		runtime.KeepAlive(packed)
		runtime.KeepAlive(plain)
	}
	return nil
}

// choose gives the plan for what is known of the weights by now.
func (c *contraction) choose(f *frame, storage *dense.Storage, sighting dense.DerivedKey) *contract.Step {
	plan := c.plan
	if c.ifLasting != nil {
		if !storage.AskedBefore(sighting) {
			return plan
		}
		plan = c.ifLasting()
	}
	switch {
	case c.ifInPlace == nil:
	case plan.PackKey() == "":
		f.allocator.UseInPlace(storage)
	case storage.InPlace():
		return c.ifInPlace()
	}
	return plan
}

// pack fills the packed copy of weights, which takes the place of the original if it holds all of that.
func (c *contraction) pack(f *frame, plan *contract.Step, source *dense.Storage, offset int, packed *dense.Storage) {
	version, plain := source.Version(), source.Bytes()[offset:]
	plan.Pack(f.pool, kernel.WordOf(plain), packed.Bytes())
	runtime.KeepAlive(plain)

	if plan.CanUnpack() && offset == 0 && c.weightBytes == len(plain) {
		f.allocator.Evict(source, version, func(into []byte) { plan.Unpack(into, packed.Bytes()) })
	}
}

// spare gives scratch memory that the arena's plan did not foresee.
func (f *frame) spare(bytes int) []byte {
	if len(f.unplanned) < bytes {
		f.unplanned = f.allocate(bytes).Bytes()
	}
	return f.unplanned
}
