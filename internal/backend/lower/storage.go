package lower

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/backend/passes"
	"github.com/magneto/magneto/internal/graph"
)

// A value that is not stored is computed wherever it is used. These limits on its cost keep that from repeating
// much work, and bound the size of a nest. Fusion later removes the stores that turn out to be needless.
const (
	repeatedCost = 3
	largestCost  = 120
)

// fate is what is known of how a node's value is kept.
type fate struct {
	stored bool
	// repeated marks a value whose elements are each wanted several times by one user.
	repeated bool
	users    int
	// cost is that of computing an element, and reads says whether doing so reads memory.
	cost  int
	reads bool
	// lastUse is the last node during which the value is wanted.
	lastUse int
	// mapping places a View's elements in its base, unless that is stored.
	mapping graph.Mapping
	buffer  *loop.Buffer
}

// decideStorage says which nodes get a buffer.
func decideStorage(g *graph.Graph) []fate {
	fates := make([]fate, len(g.Nodes))
	for _, output := range g.Outputs {
		fates[output.ID].stored = true
		fates[output.ID].lastUse = math.MaxInt
	}
	for _, node := range slices.Backward(g.Nodes) {
		noteUses(node, fates)
	}
	for _, node := range g.Nodes {
		weigh(node, fates)
	}
	storeBeforeOverwrites(g, fates)
	return fates
}

// isLazy reports whether a primitive can be computed element by element where it is used.
func isLazy(op graph.Op) bool {
	return op.IsPointwise() && op != graph.Check ||
		op == graph.Const || op == graph.Iota || op == graph.View || op == graph.Pad || op == graph.Gather
}

func isCall(op graph.Op) bool { return op >= graph.MatMul && op <= graph.Routine }

func noteUses(node *graph.Node, fates []fate) {
	if node.Op == graph.View {
		return
	}
	fates[node.ID].stored = fates[node.ID].stored || !isLazy(node.Op)
	for i, input := range node.Inputs {
		base := passes.Base(input)
		f := &fates[base.ID]
		f.users++
		f.stored = f.stored || isCall(node.Op)

		wanted := input
		if node.Op == graph.Gather && i == 0 {
			wanted = node
		}
		f.repeated = f.repeated || wanted != base && count(wanted) > count(base)

		// Storing what is padded beats storing the Pad: it can join the step before, and has no border to write.
		f.repeated = f.repeated || node.Op == graph.Pad && fates[node.ID].repeated
	}
}

// count estimates a node's elements.
func count(node *graph.Node) float64 {
	product := 1.0
	for _, size := range node.Sizes {
		product *= float64(size.Hint())
	}
	return product
}

// weigh stores a lazy node that costs too much, and the base of a View that has no affine map into it.
func weigh(node *graph.Node, fates []fate) {
	f := &fates[node.ID]
	if node.Op == graph.View {
		if base := node.Inputs[0]; !fates[base.ID].stored {
			var mapped bool
			f.mapping, mapped = node.Within(base.Layout)
			fates[base.ID].stored = !mapped
		}
		return
	}
	if f.stored || node.Op == graph.Const {
		return
	}

	f.cost = loop.Cost(node.Op)
	for _, input := range node.Inputs {
		switch operand := &fates[passes.Base(input).ID]; {
		case input.Op == graph.Const:
		case operand.stored:
			f.cost, f.reads = f.cost+1, true
		default:
			f.cost, f.reads = f.cost+operand.cost, f.reads || operand.reads
		}
	}

	limit := largestCost
	if f.users > 1 || f.repeated {
		limit = repeatedCost
		if !f.reads {
			limit = loop.Heavy
		}
	}
	f.stored = f.cost > limit
}

// storeBeforeOverwrites finds when each value is last wanted. It stores a lazy node that would otherwise be
// computed after memory that it reads has been overwritten.
func storeBeforeOverwrites(g *graph.Graph, fates []fate) {
	overwriters := passes.Overwriters(g)
	for id := len(g.Nodes) - 1; id >= 0; id-- {
		node, f := g.Nodes[id], &fates[id]
		for _, input := range node.Inputs {
			write := overwriters[passes.Base(input).ID]
			if node.Op != graph.View && write != nil && id < write.ID && write.ID < f.lastUse {
				f.stored = true
			}
		}

		computed := f.lastUse
		if f.stored {
			computed = id
		}
		for _, input := range node.Inputs {
			fates[input.ID].lastUse = max(fates[input.ID].lastUse, computed)
		}
	}
}
