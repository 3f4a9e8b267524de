package backend

import (
	"runtime"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/backend/contract"
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
)

// weights is the operand of a contraction that may be packed ahead of time.
const weights = 1

// contraction is the action of a MatMul, a Conv or an Attention.
type contraction struct {
	plan *contract.Step
	// operands come first in the block, and then the epilogue's words.
	operands, epilogue words
	scratch            block
	// ifLasting is the plan for weights that turn out to be the same as last time, if nothing says so in advance.
	ifLasting func() *contract.Step
}

func (b *binder) contraction(s *step) *contraction {
	node, kernels := s.Call.Node, b.program.machine.kernels
	c := &contraction{epilogue: b.words(s.epilogue.Arguments())}
	problem := contract.Problem{
		Op: node.Op, Attr: node.Attr, Result: b.resultOf(s), Threads: b.pool.Threads(), Eager: b.program.options.Eager,
		Epilogue: contract.Epilogue{
			Key: s.epilogue.Key(), Args: len(c.epilogue.fixed), Joined: s.epilogue.Joined(), Emit: s.epilogue.Emit,
		},
	}
	for _, operand := range s.Call.Operands {
		view, address := b.view(operand.Layout), b.addressOf(operand.Buffer)
		address.value += uint64(view.Offset * view.DType.Size())
		c.operands.fixed = append(c.operands.fixed, address)
		problem.Operands = append(problem.Operands, contract.Operand{
			DType: view.DType, Sizes: view.Sizes, Strides: view.Strides,
			Stable: operand.Buffer.Stable && b.program.onlyReads(operand.Buffer),
		})
	}

	c.plan = contract.Plan(kernels, &problem)
	c.scratch = b.takeScratch(c.plan.Scratch())
	if problem.Eager && len(problem.Operands) == 2 && b.program.onlyReads(s.Call.Operands[weights].Buffer) {
		c.ifLasting = sync.OnceValue(func() *contract.Step {
			problem.Operands[weights].Stable = true
			return contract.Plan(kernels, &problem)
		})
	}
	return c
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

	address := c.operands.fixed[weights]
	source := f.memory[address.base]
	key := dense.DerivedKey{Offset: source.Origin + int(address.value)}
	plan, scratch := c.plan, f.bytesOf(c.scratch)
	if c.ifLasting != nil && source.Storage.AskedBefore(key) {
		if plan = c.ifLasting(); plan.Scratch() > len(scratch) {
			scratch = f.spare(plan.Scratch())
		}
	}

	var packed []byte
	if key.Form = plan.PackKey(); key.Form != "" {
		packed = source.Storage.Derived(key, func() *dense.Storage {
			copied := f.allocate(plan.PackedBytes())
			plan.Pack(f.pool, block[weights], copied.Bytes())
			return copied
		}).Bytes()
	}
	plan.Run(f.pool, block[:count], block[count:], scratch, packed)
	runtime.KeepAlive(packed)
	return nil
}

// spare gives scratch memory that the arena's plan did not foresee.
func (f *frame) spare(bytes int) []byte {
	if len(f.unplanned) < bytes {
		f.unplanned = f.allocate(bytes).Bytes()
	}
	return f.unplanned
}
