package lower

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/backend/passes"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// writable gives a buffer that holds the base of a Write or a Scatter and may be changed: the base's own, unless
// that is still wanted.
func (l *lowerer) writable(node *graph.Node) *loop.Buffer {
	base := node.Inputs[0]
	if f := l.fates[base.ID]; f.buffer != nil && (f.lastUse == node.ID || f.buffer.Role == loop.Input) {
		return f.buffer
	}
	return l.compute(base)
}

func (l *lowerer) needsLog(node *graph.Node, buffer *loop.Buffer) bool {
	return l.Transactional && buffer.Role == loop.Input && node.ID < l.lastFailure
}

// snapshot stores elements in a new buffer.
func (l *lowerer) snapshot(from source, dtype dense.DType, sizes []graph.Int) (source, *loop.Step) {
	memory := l.allocate(graph.Contiguous(dtype, sizes))
	return sourceIn(memory), l.add(l.copy(memory, from))
}

func (l *lowerer) write(node *graph.Node) *loop.Buffer {
	region := loop.Operand{Buffer: l.writable(node), Layout: node.Attr.(graph.Layout)}
	if value := node.Inputs[1]; value.Op == graph.Result && l.operand(value).Buffer == region.Buffer {
		return region.Buffer
	}
	if l.needsLog(node, region.Buffer) {
		old, step := l.snapshot(sourceIn(region), region.DType, region.Sizes)
		step.Undo = finish(l.copy(region, old))
	}

	value := l.sourceOf(node.Inputs[1])
	nest := l.copy(region, value)
	if readsWhatItOverwrites(nest) {
		value, _ = l.snapshot(value, region.DType, region.Sizes)
		nest = l.copy(region, value)
	}
	l.add(nest)
	return region.Buffer
}

// readsWhatItOverwrites reports whether one point of a nest might load what another stores.
func readsWhatItOverwrites(nest *loop.Nest) bool {
	written := nest.Exprs[len(nest.Exprs)-1].Buffer
	return slices.ContainsFunc(nest.Exprs, func(load *loop.Expr) bool {
		if load.Kind != loop.Load || load.Buffer != written {
			return false
		}
		return nest.Sequential || !slices.ContainsFunc(nest.Exprs, func(store *loop.Expr) bool {
			return store.Kind == loop.Store && loop.SamePlace(load, store)
		})
	})
}

func (l *lowerer) scatter(node *graph.Node) *loop.Buffer {
	attr, sizes := node.Attr.(passes.ScatterAttr), node.Inputs[1].Sizes
	region := loop.Operand{Buffer: l.writable(node), Layout: attr.Region}
	sources := make([]source, len(node.Inputs)-1)
	for i := range sources {
		sources[i] = l.sourceOf(node.Inputs[i+1])
	}

	nest, logged := l.scatterNest(region, sizes, sources, attr.Combine), l.needsLog(node, region.Buffer)
	if logged || readsWhatItOverwrites(nest) {
		for i := range sources {
			sources[i], _ = l.snapshot(sources[i], node.Inputs[i+1].DType, sizes)
		}
		nest = l.scatterNest(region, sizes, sources, attr.Combine)
	}
	if logged {
		indices := sources[1:]
		old, step := l.snapshot(func(b *body) number { return b.load(region, b.target(indices)) }, region.DType, sizes)
		step.Undo = finish(l.scatterNest(region, sizes, append([]source{old}, indices...), graph.Replace))
	}
	l.add(nest)
	return region.Buffer
}

// scatterNest takes the source of the values, and then one of indices for each dimension of region.
func (l *lowerer) scatterNest(region loop.Operand, sizes []graph.Int, sources []source, how graph.Combine) *loop.Nest {
	b := l.newBody(sizes)
	b.nest.Sequential = true
	target := b.target(sources[1:])
	for _, index := range target {
		axis := slices.Index(index.Steps, graph.N(1))
		if axis >= 0 && index.Axes() == 1<<axis && len(index.Terms) == 0 && region.IsDisjoint() {
			b.nest.Axes[axis].Free = true
		}
	}
	b.store(region, target, sources[0](b), how)
	return b.nest
}

func (b *body) target(indices []source) []loop.Index {
	position := make([]loop.Index, len(indices))
	for dim, index := range indices {
		position[dim] = b.asIndex(index(b).re)
	}
	return position
}

// destinationOf gives the part of an input that a Routine can fill directly: the one to which its only result is
// written at once.
func (l *lowerer) destinationOf(routine *graph.Node) (loop.Operand, bool) {
	following := l.graph.Nodes[routine.ID+1:]
	if len(following) < 2 || routine.CanFail() || len(routine.Attr.(*graph.RoutineAttr).Results) != 1 {
		return loop.Operand{}, false
	}
	result, write := following[0], following[1]
	if result.Op != graph.Result || result.Inputs[0] != routine || write.Op != graph.Write ||
		write.Inputs[1] != result || l.fates[result.ID].users > 1 || l.fates[result.ID].lastUse != write.ID {
		return loop.Operand{}, false
	}

	base := write.Inputs[0]
	region := loop.Operand{Buffer: l.fates[base.ID].buffer, Layout: write.Attr.(graph.Layout)}
	reads := slices.ContainsFunc(routine.Inputs, func(input *graph.Node) bool { return passes.Base(input) == base })
	return region, passes.IsInputMemory(base) && !reads && !l.needsLog(write, region.Buffer) &&
		region.DType == result.DType && slices.Equal(region.Strides, result.Strides)
}
