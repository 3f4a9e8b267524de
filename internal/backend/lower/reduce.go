package lower

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// A long reduction is cut into stretches whose results are then combined. Threads can share the stretches, and as
// their length is fixed, the result does not depend on how many threads there are.
const (
	// rowStretch counts elements that follow each other in memory.
	rowStretch = 1 << 14
	// columnStretch counts rows, when a vector holds several results. It keeps a strip's pages in reach.
	columnStretch = 1 << 7
	// fewestStretches is how many there must be for cutting to pay.
	fewestStretches = 4
)

func (l *lowerer) reduce(node *graph.Node) *loop.Buffer {
	attr, input := node.Attr.(graph.ReduceAttr), node.Inputs[0]
	result, b := l.allocate(node.Layout), l.newBody(input.Sizes)

	rank, step := b.nest.At(graph.N(0)), graph.N(1)
	for _, dim := range slices.Backward(attr.Dims) {
		rank, step = rank.Plus(b.point[dim], step), step.Mul(input.Sizes[dim])
	}
	for axis := range b.nest.Axes {
		b.nest.Axes[axis].Reduced = rank.Axes().Has(axis)
	}

	x := b.element(input, b.point)
	combined := number{re: b.combine(attr.Combine, node.DType.Part(), x.re)}
	if x.im != nil {
		requireLinear(attr.Combine, input.DType)
		combined.im = b.combine(attr.Combine, node.DType.Part(), x.im)
	}
	if attr.Combine == graph.ArgMin || attr.Combine == graph.ArgMax {
		combined.re = b.combine(attr.Combine, dense.Int64, x.re, b.position(rank))
	}
	b.store(result, b.point, combined, graph.Replace)

	for step := l.add(b.nest); x.im == nil && attr.Combine < graph.ArgMin; {
		rest := l.cut(step.Nest)
		if rest == nil {
			break
		}
		step = l.add(rest)
	}
	return result.Buffer
}

func (b *body) combine(how graph.Combine, dtype dense.DType, args ...*loop.Expr) *loop.Expr {
	return b.nest.Add(&loop.Expr{Kind: loop.Reduce, Combine: how, DType: dtype, Args: args})
}

// cut makes a long reduction store the results of its stretches, and gives the nest that combines those.
// It gives nil for a short one. The nest is tidy, and ends with its one store.
func (l *lowerer) cut(nest *loop.Nest) *loop.Nest {
	if !l.splitStretches(nest) {
		return nil
	}
	store := nest.Exprs[len(nest.Exprs)-1]
	reduce := store.Args[0]

	rest := &loop.Nest{}
	var kept []int
	var sizes []graph.Int
	for i, axis := range nest.Axes {
		if !axis.Reduced {
			kept, sizes = append(kept, i), append(sizes, axis.Size)
			rest.Axes = append(rest.Axes, loop.Axis{Size: axis.Size, Reduced: !store.Index.Axes().Has(i)})
		}
	}
	// The stretches lie outermost, so that results that are neighbours stay so.
	order := graph.RowMajor(len(kept))
	slices.SortStableFunc(order, func(a, b int) int { return placeOf(rest.Axes[a]) - placeOf(rest.Axes[b]) })
	partial := l.allocate(graph.Ordered(reduce.DType.Wide(), sizes, order))

	index := loop.Index{Steps: slices.Clone(partial.Strides)}
	loaded := rest.Add(&loop.Expr{Kind: loop.Load, DType: partial.DType, Buffer: partial.Buffer, Index: index})
	total, final := *reduce, *store
	total.Args = []*loop.Expr{loaded}
	final.Args, final.Index.Steps = []*loop.Expr{rest.Add(&total)}, loop.Pick(store.Index.Steps, kept)
	rest.Add(&final)

	reduce.DType, store.DType, store.Buffer = partial.DType, partial.DType, partial.Buffer
	store.Index = nest.At(graph.N(0))
	for i, axis := range kept {
		store.Index.Steps[axis] = partial.Strides[i]
	}
	nest.Tidy()
	return rest
}

func placeOf(axis loop.Axis) int {
	if axis.Reduced {
		return 1
	}
	return 0
}

// splitStretches leaves only one stretch's worth of a long reduction's axes reduced.
func (l *lowerer) splitStretches(nest *loop.Nest) bool {
	stretch := columnStretch
	if nest.ReducedAxes().Has(nest.VectorAxis(l.Lanes)) {
		stretch = rowStretch
	}
	length := 1.0
	for _, axis := range nest.Axes {
		if axis.Reduced {
			length *= float64(axis.Size.Hint())
		}
	}
	if length <= float64(fewestStretches*stretch) {
		return false
	}

	axis := len(nest.Axes) - 1
	for ; nest.Axes[axis].Size.Hint() <= stretch; axis-- {
		stretch /= nest.Axes[axis].Size.Hint()
	}
	if total := nest.Axes[axis].Size; stretch > 1 {
		stretch = evenStretch(total, stretch)
		count := total.Add(graph.N(stretch - 1)).Div(graph.N(stretch))
		inner := nest.Split(axis, count, graph.N(stretch))
		if count.Mul(graph.N(stretch)) != total {
			nest.Ragged = &loop.Ragged{Outer: axis, Inner: inner, Total: total}
		}
	}
	for outer := range axis + 1 {
		nest.Axes[outer].Reduced = false
	}
	return true
}

// evenStretch prefers a slightly shorter stretch that divides the total, since ragged nests do not fuse.
func evenStretch(total graph.Int, stretch int) int {
	if total.IsConst() {
		for shorter := stretch; 2*shorter > stretch; shorter -= max(stretch/256, 1) {
			if total.Hint()%shorter == 0 {
				return shorter
			}
		}
	}
	return stretch
}
