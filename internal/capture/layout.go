package capture

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// layoutGuard checks the metadata of a tensor from outside the graph.
type layoutGuard struct {
	source    *source
	layout    graph.Layout
	gradients gradientState
	symbols   []symbolSite // those that this tensor gives a value
	dynamic   bool
	sharer    *layoutGuard // an earlier tensor with the same storage
	kin       *layoutGuard // and one with the same base, through which views of either are rebuilt

	tensor *ops.Tensor // in this call
	// settled is the tensor's storage while only a new version of its source, or an in-place operator
	// (which may bring it a gradient), can make the guard fail. Edits is that storage's count of those.
	settled *dense.Storage
	edits   int
}

// symbolSite is the number in a layout, counted as by measure, from which a symbol is read.
type symbolSite struct{ symbol, place int }

// measure returns a layout's numbers in one sequence: sizes, strides, and last the offset.
func measure(layout *graph.Layout, place int) graph.Int {
	switch rank := layout.Rank(); {
	case place < rank:
		return layout.Sizes[place]
	case place < 2*rank:
		return layout.Strides[place-rank]
	}
	return layout.Offset
}

func (g *guards) layoutsHold() bool {
	for _, guard := range g.tensors {
		if (guard.settled == nil || guard.settled.Edits != guard.edits) && !guard.holds(g.numbers) {
			g.failed = guard.source
			return false
		}
	}
	return !overlap(g.updated, g.tensors)
}

func (l *layoutGuard) holds(numbers []int) bool {
	x := l.tensor
	l.settled = nil
	if gradientStateOf(x, l.gradients&written != 0) != l.gradients || l.sharer != nil && l.sharer.tensor.Storage != x.Storage {
		return false
	}
	if l.kin != nil && baseOf(l.kin.tensor) != baseOf(x) {
		return false
	}
	if x.DType != l.layout.DType || len(x.Sizes) != len(l.layout.Sizes) {
		return false
	}
	for _, site := range l.symbols {
		numbers[site.symbol] = measure(&x.Layout, site.place).Hint()
	}
	for place := range 2*x.Rank() + 1 {
		if measure(&l.layout, place).Eval(numbers) != measure(&x.Layout, place).Hint() {
			return false
		}
	}
	if !l.dynamic && l.sharer == nil && x.Base == nil {
		l.settled, l.edits = x.Storage, x.Storage.Edits
	}
	return true
}

// readLayout guards an old tensor, and for the length of the recording makes its changing sizes symbolic.
func (r *recorder) readLayout(s *source, tensor *pytensor.Tensor) {
	if s.layout != nil {
		return
	}
	x := tensor.Peek()
	guard := &layoutGuard{source: s, gradients: gradientStateOf(x, false), tensor: x, sharer: r.storages[x.Storage]}
	if guard.sharer == nil {
		r.storages[x.Storage] = guard
	}
	if guard.kin = r.bases[baseOf(x)]; guard.kin == nil {
		r.bases[baseOf(x)] = guard
	}
	s.layout, s.notes.past = guard, r.notePast(x)
	r.guards.tensors = append(r.guards.tensors, guard)

	concrete := x.Layout
	guard.layout = generalizer{r, guard, concrete, s.notes.history.child(fmt.Sprint(x.Rank()))}.layout()
	if guard.dynamic = !guard.layout.Same(concrete); guard.dynamic {
		x.Layout = guard.layout
		r.onUndo(func() { x.Layout = concrete })
	}
}

// generalizer chooses the symbols of one tensor.
type generalizer struct {
	*recorder
	guard    *layoutGuard
	concrete graph.Layout
	history  *history
}

func (g generalizer) layout() graph.Layout {
	layout, rank := g.concrete, g.concrete.Rank()
	layout.Sizes, layout.Strides = make([]graph.Int, rank), make([]graph.Int, rank)
	for dim := range rank {
		layout.Sizes[dim] = g.size(dim)
	}
	innermostFirst := graph.RowMajor(rank)
	slices.SortStableFunc(innermostFirst, func(a, b int) int {
		return cmp.Compare(g.concrete.Strides[a].Hint(), g.concrete.Strides[b].Hint())
	})
	extents := map[int]graph.Int{1: graph.N(1), 0: graph.N(0)}
	for _, dim := range innermostFirst {
		stride, follows := extents[g.concrete.Strides[dim].Hint()]
		if changes := g.changes(rank + dim); !follows {
			stride = g.number(rank+dim, changes)
		}
		layout.Strides[dim] = stride
		if extent := stride.Mul(layout.Sizes[dim]); extent.Hint() > 1 {
			extents[extent.Hint()] = extent
		}
	}
	layout.Offset = g.number(2*rank, g.changes(2*rank))
	return layout
}

func (g generalizer) changes(place int) bool {
	return g.history.child(fmt.Sprint(place)).changes(measure(&g.concrete, place).Hint()) && g.shapes != Static
}

// wants reports whether a size that has no mark should be symbolic.
func (g generalizer) wants(dim int) bool {
	source, changes := g.guard.source, g.changes(dim)
	switch {
	case !changes && g.shapes != Dynamic:
		return false
	case isParameter(g.quiet, source.value):
		return !g.settings.StaticParameters
	}
	return changes || !source.notes.stable || !g.settings.StaticState
}

func (g generalizer) size(dim int) graph.Int {
	size := g.concrete.Sizes[dim]
	wanted := g.wants(dim) || g.marked(dim, markedDynamic)
	// Empty and broadcast dimensions take other paths through most operators.
	if !wanted || size.Hint() < 2 || g.marked(dim, markedStatic) {
		return size
	}
	// Equal sizes are nearly always equal by design, and the back end fuses what is written alike.
	if _, ok := g.sizes[size.Hint()]; !ok {
		g.sizes[size.Hint()] = g.number(dim, true)
	}
	return g.sizes[size.Hint()]
}

func (g generalizer) number(place int, symbolic bool) graph.Int {
	n := measure(&g.concrete, place)
	if !symbolic {
		return n
	}
	symbols := g.guards.symbols
	g.guard.symbols = append(g.guard.symbols, symbolSite{len(symbols.Hints), place})
	return symbols.NewInt(n.Hint())
}

// The attributes in which torch._dynamo.mark_dynamic and mark_static leave sets of dimensions.
const (
	markedDynamic = "_dynamo_dynamic_indices"
	markedStatic  = "_dynamo_static_indices"
)

func (g generalizer) marked(dim int, attribute string) bool {
	dict := object.DictOf(g.guard.source.value)
	if dict == nil || dict.GetStr(g.quiet, attribute) == nil {
		return false
	}
	found, _ := object.Contains(g.quiet, dict.GetStr(g.quiet, attribute), object.Int(dim))
	return found
}

// overlap reports whether tensors that had separate storage when they were recorded now share some.
// That matters only where one is written.
func overlap(updated, all []*layoutGuard) bool {
	const few = 8
	if len(updated) <= few {
		return slices.ContainsFunc(updated, func(a *layoutGuard) bool {
			return slices.ContainsFunc(all, func(b *layoutGuard) bool {
				return b.tensor.Storage == a.tensor.Storage && b != a && b.sharer != a
			})
		})
	}
	seen := make(map[*dense.Storage]bool, len(all))
	for _, guard := range all {
		if guard.sharer == nil && seen[guard.tensor.Storage] {
			return true
		}
		seen[guard.tensor.Storage] = true
	}
	return false
}
