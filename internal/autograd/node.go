package autograd

import (
	"slices"
	"sync/atomic"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Function turns the gradients of an operation's outputs into those of its inputs.
type Function interface {
	// Backward gives a gradient for each of the node's next edges. In both directions None stands for no gradient.
	Backward(pass *Pass, node *Node, grads []ops.Value, needed []bool) []ops.Value
	// Release drops what was saved for Backward.
	Release()
}

// Edge leads to one output of a node.
type Edge struct {
	Node   *Node
	Output int
}

// Node is one operation on the tape.
type Node struct {
	Name     string
	Function Function
	// Next has an edge for each differentiable input.
	Next    []Edge
	Outputs []graph.Layout
	// Owner is the object that stands for the node in Python, if there is one yet.
	Owner any
	// Origin describes the forward call, in anomaly mode.
	Origin string

	// sequence breaks ties in the backward pass: of the nodes that are ready, the latest runs first.
	sequence uint64
	hooks    *Hooks
	watched  bool
}

var nodesMade atomic.Uint64

// NewNode makes a node. SetEdge ties tensors to it.
func NewNode(name string, function Function, next []Edge, outputs []graph.Layout) *Node {
	return &Node{Name: name, Function: function, Next: next, Outputs: outputs, sequence: nodesMade.Add(1)}
}

// Leaf gives the tensor whose gradient the node accumulates, or nil.
func (n *Node) Leaf() *ops.Tensor {
	leaf, _ := n.Function.(accumulator)
	return leaf.tensor
}

// layout gives the dtype and sizes that a gradient on the edge must have.
func (e Edge) layout() graph.Layout {
	if leaf := e.Node.Leaf(); leaf != nil {
		// Module.to changes a parameter's data in place.
		return leaf.Layout
	}
	return e.Node.Outputs[e.Output]
}

// Hook may replace the gradients that it is given. For a node's Post hooks, outputs are those that it received.
type Hook struct {
	// Output is the output that a Tensor hook watches.
	Output int
	Call   func(r Runner, grads, outputs []ops.Value) []ops.Value
}

// Hooks are the callbacks of a node, in the order that they run.
type Hooks struct {
	Tensor, Pre, Post []*Hook
	// Accumulated run once a leaf's gradient is updated.
	Accumulated []*Hook
	// Followers come after those.
	Followers []Follower

	retainers map[int]*ops.Tensor
}

// Hooks gives the node's hooks, for changing.
func (n *Node) Hooks() *Hooks {
	if n.hooks == nil {
		n.hooks = &Hooks{retainers: map[int]*ops.Tensor{}}
	}
	return n.hooks
}

// Remove takes a hook off whichever list has it, even while that list is being run.
func (h *Hooks) Remove(hook *Hook) {
	for _, list := range []*[]*Hook{&h.Tensor, &h.Pre, &h.Post, &h.Accumulated} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(other *Hook) bool { return other == hook })
	}
}

func (e Edge) setRetainer(t *ops.Tensor) {
	if e.Node != nil {
		e.Node.Hooks().retainers[e.Output] = t
	}
}

// accumulator adds gradients into a leaf's grad.
type accumulator struct {
	tensor *ops.Tensor
}

func (accumulator) Release() {}

func (a accumulator) Backward(pass *Pass, node *Node, grads []ops.Value, _ []bool) []ops.Value {
	if peek(a.tensor).edge.Node != node {
		return nil
	}
	pass.accumulate(a.tensor, grads[0])
	if node.hooks != nil {
		for _, hook := range node.hooks.Accumulated {
			hook.Call(pass.Runner, nil, nil)
		}
		for _, follower := range node.hooks.Followers {
			follower.Accumulated(pass.Runner)
		}
	}
	return nil
}
