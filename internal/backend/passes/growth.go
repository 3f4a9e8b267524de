package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// fewestGrowing is how many Concats repay clearing the memory that they share.
const fewestGrowing = 3

// growth is a series of Concats, each of which appends to the parts of the one before. They share the memory of the
// last, so that each part is written once rather than once for each of them.
type growth struct {
	concats []*graph.Node

	// memory holds so many parts, which end at that index.
	memory *graph.Node
	parts  int
	end    graph.Int
}

// findGrowth gives the series of each live Concat that has one.
func findGrowth(g *graph.Graph, uses []int32) map[*graph.Node]*growth {
	byFirstPart, found := map[*graph.Node]*growth{}, map[*graph.Node]*growth{}
	for _, node := range g.Nodes {
		if node.Op != graph.Concat || uses[node.ID] == 0 || node.IsEmpty() || slices.Contains(g.Outputs, node) {
			continue
		}
		first := Base(node.Inputs[0])
		series := byFirstPart[first]
		if series == nil || !appendsTo(node, series.longest()) {
			series = &growth{}
			byFirstPart[first] = series
		}
		series.concats = append(series.concats, node)
		found[node] = series
	}
	return found
}

func (s *growth) longest() *graph.Node { return s.concats[len(s.concats)-1] }

func appendsTo(longer, shorter *graph.Node) bool {
	same := func(a, b *graph.Node) bool { return Base(a) == Base(b) && a.Same(b.Layout) }
	count := len(shorter.Inputs)
	return longer.Attr == shorter.Attr && len(longer.Inputs) >= count &&
		slices.EqualFunc(longer.Inputs[:count], shorter.Inputs, same)
}

// concat writes only the new parts of a Concat that belongs to a long enough series.
func (r *rewriter) concat(old *graph.Node) *graph.Node {
	s, dim := r.growth[old], old.Attr.(int)
	if s == nil || len(s.concats) < fewestGrowing || len(old.Inputs) == 1 {
		return r.rearrange(old)
	}
	if s.memory == nil {
		whole := graph.Ordered(old.DType, s.longest().Sizes, fullOrder(r.layoutFor(old)))
		s.memory = r.constant(whole, graph.IntScalar(graph.N(0)))
	}

	whole := s.memory.Layout
	for _, part := range r.inputs(old)[s.parts:] {
		region := whole
		region.Sizes, region.Offset = part.Sizes, s.end.Mul(whole.Strides[dim])
		if !part.IsEmpty() {
			s.memory = r.graph.Add(graph.Write, whole, region, s.memory, part)
		}
		s.parts, s.end = s.parts+1, s.end.Add(part.Sizes[dim])
	}
	whole.Sizes = old.Sizes
	return r.view(s.memory, whole)
}
