package backend

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/contract"
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
)

// formCascades joins convolutions that feed only each other. It has a problem for each step that is a contraction.
func (b *binder) formCascades(problems []*contract.Problem) {
	for first := 0; first < len(problems); first++ {
		end := first + 1
		for end < min(len(problems), first+contract.LongestCascade) && b.program.continues(first, end) {
			end++
		}
		if end-first > 1 {
			first += max(contract.FormCascade(b.program.machine.kernels, problems[first:end])-1, 0)
		}
	}
}

// continues reports whether a step could be the next stage after those from first on.
func (p *Program) continues(first, next int) bool {
	producer, consumer := p.steps[next-1], p.steps[next]
	if !isConvolution(producer) || !isConvolution(consumer) {
		return false
	}

	input, stored, reads := consumer.Call.Operands[0], producer.epilogue.OnlyStore(), 0
	consumer.Accesses(func(buffer *loop.Buffer, _ bool) {
		if buffer == input.Buffer {
			reads++
		}
	})
	isPrivate := reads == 1 &&
		slices.Contains(p.lifetimes[next-1].born, input.Buffer) && slices.Contains(p.lifetimes[next].dying, input.Buffer)
	if !isPrivate || stored == nil || stored.Buffer != input.Buffer || !fills(stored, producer.Call.Node, input) {
		return false
	}

	// Earlier stages run ahead of the last, and some of their lines run twice.
	overwrites := false
	for _, earlier := range p.steps[first:next] {
		earlier.Accesses(func(buffer *loop.Buffer, _ bool) {
			overwrites = overwrites || slices.ContainsFunc(consumer.Nest.Exprs, func(e *loop.Expr) bool {
				return e.Kind == loop.Store && e.Buffer == buffer
			})
		})
	}
	return !overwrites
}

func isConvolution(s step) bool { return s.epilogue != nil && s.Call.Node.Op == graph.Conv && !s.whole }

// fills reports whether an epilogue's store puts each element of a result where an operand has the same element.
func fills(store *loop.Expr, result *graph.Node, operand loop.Operand) bool {
	startsAlike := store.DType == operand.DType && store.Index.Start == operand.Offset
	if !startsAlike || !slices.Equal(result.Sizes, operand.Sizes) {
		return false
	}
	for dim, size := range operand.Sizes {
		if size != graph.N(1) && store.Index.Steps[dim] != operand.Strides[dim] {
			return false
		}
	}
	return true
}

// isInnerStage reports whether a step leaves its running to a later stage of its cascade.
func (b *binding) isInnerStage(step int) bool {
	c, ok := b.actions[step].(*contraction)
	return ok && c.chained && c.plan.IsStage()
}
