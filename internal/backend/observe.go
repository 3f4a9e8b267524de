package backend

import (
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
)

// Kernel describes one step of a run.
type Kernel struct {
	Name string
	// Origins are those of the nodes that it computes.
	Origins []int
	// Flops counts the arithmetic of a contraction, with no regard to masks or Winograd. Bytes is the memory touched.
	Flops, Bytes int
	// Completes lists the outputs that no later step touches.
	Completes []int
}

// Observer hears of each step just before it runs, and gives what to call just after.
type Observer func(Kernel) (end func())

// describeStages describes the current step, together with the stages that wait for it.
func (p *Program) describeStages(b *binding, f *frame) Kernel {
	k := p.describe(f.done, f)
	for index := f.done - 1; index >= 0 && b.isInnerStage(index); index-- {
		stage, passed := p.describe(index, f), p.steps[index+1].Call.Operands[0]
		k.Name, k.Origins = fmt.Sprintf("#%d cascade", index), slices.Concat(stage.Origins, k.Origins)
		k.Flops += stage.Flops
		k.Bytes += stage.Bytes - 2*f.count(passed.Sizes)*passed.DType.Size()
	}
	return k
}

func (f *frame) count(sizes []graph.Int) int {
	return graph.ProductOf(graph.EvalAll(sizes, f.symbols)).Hint()
}

func (p *Program) describe(index int, f *frame) Kernel {
	s := p.steps[index].Step
	k := Kernel{Name: fmt.Sprintf("#%d %s", index, kindOf(s)), Origins: s.Origins, Completes: p.lifetimes[index].completes}

	if s.Call != nil {
		for _, operand := range s.Call.Operands {
			k.Bytes += f.count(operand.Sizes) * operand.DType.Size()
		}
		k.Flops = 2 * multiplications(s.Call, f.count)
	}
	if s.Nest == nil {
		return k
	}
	for _, e := range s.Nest.Exprs {
		if e.Kind != loop.Load && e.Kind != loop.Store {
			continue
		}
		bytes := e.DType.Size()
		for i, axis := range s.Nest.Axes {
			if len(e.Index.Terms) > 0 || e.Index.Axes().Has(i) {
				bytes *= axis.Size.Eval(f.symbols)
			}
		}
		k.Bytes += bytes
	}
	return k
}

func kindOf(s *loop.Step) string {
	switch {
	case s.Call != nil && s.Call.Node.Op == graph.Routine:
		return s.Call.Node.Attr.(*graph.RoutineAttr).Name
	case s.Call != nil:
		return s.Call.Node.Op.String()
	case s.Nest.Reduces():
		return "reduction"
	}
	return "pointwise"
}

func multiplications(call *loop.Call, count func([]graph.Int) int) int {
	result := call.Node.Sizes
	switch call.Node.Op { //nolint:exhaustive // the contractions
	case graph.MatMul:
		return count(result) * count(call.Operands[0].Sizes[len(result)-1:])
	case graph.Conv:
		return count(result) * count(call.Operands[1].Sizes[1:])
	case graph.Attention:
		if call.Node.Attr.(graph.AttentionAttr).Backward {
			return 5 * count(call.Operands[0].Sizes) * count(call.Operands[1].Sizes[2:3])
		}
		return (count(call.Operands[0].Sizes) + count(result)) * count(call.Operands[1].Sizes[2:3])
	}
	return 0
}
