package passes

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// fewestJoined is how many products repay copying their operands.
const fewestJoined = 3

// findSummands marks the nodes whose only reader is an Add.
func findSummands(g *graph.Graph, uses []int32) []bool {
	summands := make([]bool, len(g.Nodes))
	for _, node := range g.Nodes {
		if node.Op == graph.Add && uses[node.ID] > 0 {
			for _, input := range node.Inputs {
				summands[input.ID] = uses[input.ID] == 1
			}
		}
	}
	return summands
}

// joinProducts makes one deep product of the shallow ones in a sum, or gives nil. Such a sum is the gradient of a
// weight that a loop uses at each step, and each of its terms would take longer to store than to compute.
func (r *rewriter) joinProducts(sum *graph.Node) *graph.Node {
	if r.summands[sum.ID] || sum.Rank() != 2 || !sum.DType.IsFloat() {
		return nil
	}

	var lefts, rights, others []*graph.Node
	for pending := slices.Clone(sum.Inputs); len(pending) > 0; {
		term := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch value := r.values[term.ID]; {
		case r.summands[term.ID] && term.Op == graph.Add:
			pending = append(pending, term.Inputs...)
		case r.summands[term.ID] && term.Op == graph.MatMul && isShallow(value):
			lefts, rights = append(lefts, value.Inputs[0]), append(rights, value.Inputs[1])
		default:
			others = append(others, value)
		}
	}
	// Other terms keep their rounding only if there is no order among them to change.
	if len(lefts) < fewestJoined || len(others) > 1 {
		return nil
	}

	layout := graph.Contiguous(sum.DType, sum.Sizes)
	product := r.add(graph.MatMul, layout, nil, r.alongDepth(lefts, 1), r.alongDepth(rights, 0))
	if others == nil {
		return product
	}
	return r.add(graph.Add, layout, nil, product, others[0])
}

// isShallow reports whether a product's operands are smaller than its result, and of the same dtype.
func isShallow(product *graph.Node) bool {
	if product.Op != graph.MatMul {
		return false
	}
	left, right := product.Inputs[0], product.Inputs[1]
	return left.DType == product.DType && right.DType == product.DType &&
		left.Numel().Hint()+right.Numel().Hint() <= product.Numel().Hint()
}

// alongDepth joins matrices along a dimension, which it puts outermost so that each part is one block.
func (b *builder) alongDepth(parts []*graph.Node, dim int) *graph.Node {
	sizes := slices.Clone(parts[0].Sizes)
	for _, part := range parts[1:] {
		sizes[dim] = sizes[dim].Add(part.Sizes[dim])
	}
	return b.add(graph.Concat, graph.Ordered(parts[0].DType, sizes, []int{1 - dim, dim}), dim, parts...)
}
