package autograd

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Transforms such as torch.func.grad nest on the one tape. Each differentiates with respect to watched aliases of
// its arguments, which no other transform can confuse with its own.

var watchRule = &ops.Derivative{
	Node: "WatchBackward", Outputs: []int{0},
	Backward: []ops.Formula{{Targets: []int{0}, Eval: func(f *ops.Frame) []any { return []any{f.Grads[0].Result()} }}},
}

// Watch gives an alias of a tensor that requires grad, whether the tensor does or not.
func Watch(r Runner, t *ops.Tensor) *ops.Tensor {
	alias := ops.Bind(r, t).Alias().Tensor()
	alias.Base = nil
	f := &formula{rule: watchRule, slots: []slot{{}}}
	node := NewNode(watchRule.Node, f, []Edge{EdgeOf(alias)}, []graph.Layout{t.Layout})
	node.watched = true
	SetEdge(alias, Edge{Node: node})
	return alias
}

// Unwatch ends the transform that watched a tensor.
func Unwatch(t *ops.Tensor) { EdgeOf(t).Node.watched = false }

// IsLive reports whether anything can still ask for gradients through a tensor: a leaf, or an unfinished transform.
func IsLive(t *ops.Tensor) bool {
	seen := map[*Node]bool{nil: true}
	for stack := []Edge{EdgeOf(t)}; len(stack) > 0; {
		node := stack[len(stack)-1].Node
		stack = stack[:len(stack)-1]
		if seen[node] {
			continue
		}
		if node.watched || node.Leaf() != nil {
			return true
		}
		seen[node], stack = true, append(stack, node.Next...)
	}
	return false
}
