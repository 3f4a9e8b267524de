package autograd

import "github.com/magneto/magneto/internal/ops"

// LeavesSince gives the leaves that a backward pass from roots would reach. It reports false if the pass would meet
// a hook, or a node from before start that is not a leaf's.
func LeavesSince(start Mark, roots []*ops.Tensor) (leaves []*ops.Tensor, contained bool) {
	var stack []Edge
	for _, root := range roots {
		stack = append(stack, EdgeOf(root))
	}
	for seen := map[*Node]bool{nil: true}; len(stack) > 0; {
		node := stack[len(stack)-1].Node
		if stack = stack[:len(stack)-1]; seen[node] {
			continue
		}
		if node.hooks != nil || node.Leaf() == nil && node.sequence <= uint64(start) {
			return nil, false
		}
		if node.Leaf() != nil {
			leaves = append(leaves, node.Leaf())
		}
		seen[node], stack = true, append(stack, node.Next...)
	}
	return leaves, true
}

// Accumulate adds to a leaf's grad, as a backward pass does.
func Accumulate(r Runner, leaf, grad *ops.Tensor, options Options) {
	modes := r.GradModes()
	defer restore(modes, *modes)
	modes.NoGrad = !options.CreateGraph
	newPass(r, nil, options).accumulate(leaf, ops.Bind(r, grad))
}

// IsWatch reports whether Watch made the node.
func (n *Node) IsWatch() bool { return n.Name == watchRule.Node }

// IsHooked reports whether a tensor's gradient has ever had a hook.
func IsHooked(t *ops.Tensor) bool { return EdgeOf(t).Node != nil && EdgeOf(t).Node.hooks != nil }

// RestoreGrad is SetGrad for a gradient that has been checked before.
func RestoreGrad(t, grad *ops.Tensor) {
	if grad != Grad(t) {
		historyOf(t).grad = grad
	}
}

// spentRule takes the place of a rule whose saved tensors a backward pass has freed.
func spentRule(rule *ops.Derivative) *ops.Derivative {
	spent := &ops.Derivative{Node: rule.Node, Outputs: rule.Outputs}
	for _, part := range rule.Backward {
		spent.Backward = append(spent.Backward, ops.Formula{Targets: part.Targets, Eval: func(*ops.Frame) []any {
			raiseReleased()
			return nil
		}})
	}
	return spent
}
