package emit

import (
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

// rowElement is the room, in bytes, for each element of a row that is saved between passes.
const rowElement = 8

// passPlan divides a nest's work among passes over its reduced axes. The statements come in a pass after all others.
type passPlan struct {
	reductions [][]*loop.Expr
	statements []*loop.Expr
	// exprs is nil for a nest that does not reduce.
	exprs []passInfo
	// rows counts the expressions that are saved.
	rows int
}

type passInfo struct {
	// after counts the passes that must end before the expression can be computed.
	after int
	// firstPass is 1 more than the first pass that computes it, and row 1 more than its place among the saved.
	firstPass, row int
	cost           int
}

func (p *passPlan) after(x *loop.Expr) int {
	if p.exprs == nil {
		return 0
	}
	return p.exprs[x.ID].after
}

// isSaved reports whether an expression can be read from scratch memory in a pass.
func (p *passPlan) isSaved(x *loop.Expr, pass int) bool {
	return p.rows > 0 && p.exprs[x.ID].row > 0 && p.exprs[x.ID].firstPass <= pass
}

func planPasses(nest *loop.Nest, vector int) (p passPlan) {
	if nest.Reduces() {
		p.exprs = make([]passInfo, len(nest.Exprs))
	}
	for _, x := range nest.Exprs {
		if x.IsStatement() {
			p.statements = append(p.statements, x)
		}
		if p.exprs == nil {
			continue
		}
		info := &p.exprs[x.ID]
		x.Operands(func(operand **loop.Expr) { info.after = max(info.after, p.after(*operand)) })
		if x.Kind == loop.Reduce {
			if info.after == len(p.reductions) {
				p.reductions = append(p.reductions, nil)
			}
			p.reductions[info.after] = append(p.reductions[info.after], x)
			info.after++
		}
	}
	if vector >= 0 && nest.ReducedAxes() == 1<<vector {
		p.saveCostly(nest, vector)
	}
	return p
}

// saveCostly keeps a row in scratch memory where a later pass would spend much on computing it again.
func (p *passPlan) saveCostly(nest *loop.Nest, vector int) {
	variation := nest.Variation()
	for pass, roots := range append(p.reductions[:len(p.reductions):len(p.reductions)], p.statements) {
		seen := make([]bool, len(nest.Exprs))
		var visit func(operand **loop.Expr)
		visit = func(operand **loop.Expr) {
			x, info := *operand, &p.exprs[(*operand).ID]
			switch {
			case seen[x.ID] || !variation[x.ID].Has(vector) || info.row > 0:
			case info.firstPass > 0 && info.cost >= loop.Heavy && x.DType.IsFloat():
				p.rows++
				info.row, info.cost = p.rows, 1
			default:
				x.Operands(visit)
				if info.firstPass == 0 {
					info.firstPass, info.cost = pass+1, p.costOf(x, vector)
				}
			}
			seen[x.ID] = true
		}
		for _, root := range roots {
			root.Operands(visit)
		}
	}
}

func (p *passPlan) costOf(x *loop.Expr, vector int) int {
	if x.Kind == loop.Load && x.Index.Steps[vector] != graph.N(1) {
		return loop.Heavy
	}
	cost := loop.Cost(x.Op)
	x.Operands(func(operand **loop.Expr) { cost += p.exprs[(*operand).ID].cost })
	return min(cost, loop.Heavy)
}

// savedAt gives the scratch memory of a slice of a saved expression. Rows are padded, so that vectors stay whole.
func (e *emitter) savedAt(x *loop.Expr, slice int) kernel.Address {
	b, size := e.b, x.DType.Wide().Size()
	length := b.AddInt(e.integer(e.nest.Axes[e.vector].Size), b.Target.Lanes)
	row := b.Add(e.taskWord(0), b.MulInt(length, (e.passes.exprs[x.ID].row-1)*rowElement))
	return kernel.Indexed(row, e.counters[e.vector], size).Plus(e.slices[slice].shift * size)
}
