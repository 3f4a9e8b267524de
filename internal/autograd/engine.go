package autograd

import (
	"container/heap"
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// Options are the settings of a backward pass.
type Options struct {
	RetainGraph bool
	// CreateGraph puts the pass itself on the tape, for higher orders.
	CreateGraph bool
}

// Pass is one walk of the tape.
type Pass struct {
	Options
	Runner Runner

	// targets are the edges whose gradients are asked for. With none, every leaf's is.
	targets map[Edge]ops.Value
	tasks   map[*Node]*task
	ready   taskQueue
	id      uint64
}

// task is a node's state in a pass.
type task struct {
	node  *Node
	grads []ops.Value
	// waiting counts the edges that have yet to deliver.
	waiting int
	// runs is set if the node leads to something that is asked for, and wanted if it does or is asked for itself.
	runs, wanted bool
}

// Backward adds the gradients of roots, weighted by seeds, to the grad of inputs, or of every leaf if there are none.
func Backward(r Runner, roots, seeds, inputs []*ops.Tensor, options Options) {
	var edges []Edge
	for _, input := range inputs {
		if err := RetainGrad(input); err != nil {
			diag.Raise(diag.Runtime, "One of the differentiated Tensors does not require grad")
		}
		edges = append(edges, EdgeOf(input))
	}
	newPass(r, edges, options).run(rootEdges(roots), seeds, true)
}

// Gradients gives the gradients of roots with respect to inputs, with nil for an input that they do not depend on.
func Gradients(r Runner, roots, seeds, inputs []*ops.Tensor, options Options) []*ops.Tensor {
	edges := make([]Edge, len(inputs))
	for i, input := range inputs {
		if edges[i] = EdgeOf(input); edges[i].Node == nil {
			diag.Raise(diag.Runtime, "One of the differentiated Tensors does not require grad")
		}
	}
	return gradientsAt(r, rootEdges(roots), seeds, edges, options)
}

func gradientsAt(r Runner, roots []Edge, seeds []*ops.Tensor, targets []Edge, options Options) []*ops.Tensor {
	grads := make([]*ops.Tensor, len(targets))
	if len(targets) == 0 {
		return grads
	}
	pass := newPass(r, targets, options)
	pass.run(roots, seeds, false)
	for i, edge := range targets {
		grads[i] = pass.targets[edge].Tensor()
	}
	return grads
}

func rootEdges(roots []*ops.Tensor) []Edge {
	edges := make([]Edge, len(roots))
	for i, root := range roots {
		if edges[i] = EdgeOf(root); edges[i].Node == nil {
			diag.Raise(diag.Runtime, "element %d of tensors does not require grad and does not have a grad_fn", i)
		}
	}
	return edges
}

func newPass(r Runner, targets []Edge, options Options) *Pass {
	pass := &Pass{Options: options, Runner: r, targets: map[Edge]ops.Value{}, tasks: map[*Node]*task{}, id: nodesMade.Add(1)}
	for _, edge := range targets {
		pass.targets[edge] = ops.Value{}
	}
	return pass
}

func (p *Pass) run(roots []Edge, seeds []*ops.Tensor, accumulates bool) {
	modes := p.Runner.GradModes()
	defer restore(modes, *modes)
	modes.NoGrad = !p.CreateGraph

	start := &Node{Name: "GraphRoot", Next: roots}
	p.plan(start, accumulates)
	p.deliver(start, ops.ValuesArg(p.Runner, seeds))
	p.Runner.Passes().during(func() {
		for p.ready.Len() > 0 {
			p.perform(heap.Pop(&p.ready).(*task), accumulates)
		}
	})
}

func (p *Pass) perform(t *task, accumulates bool) {
	node, grads := t.node, t.grads
	t.grads = nil
	for output := range grads {
		edge := Edge{node, output}
		grads[output] = p.observe(edge, grads[output], accumulates)
		if _, asked := p.targets[edge]; asked {
			p.targets[edge] = grads[output]
		}
	}
	if !t.runs {
		return
	}

	inputGrads := make([]ops.Value, len(node.Next))
	if slices.ContainsFunc(grads, ops.Value.Defined) {
		inputGrads = p.apply(node, grads)
	}
	if !p.RetainGraph {
		node.Function.Release()
	}
	p.deliver(node, inputGrads)
}

// observe shows a tensor's gradient to its hooks, and keeps it if the tensor retains it.
func (p *Pass) observe(edge Edge, grad ops.Value, accumulates bool) ops.Value {
	hooks := edge.Node.hooks
	if hooks == nil || !grad.Defined() {
		return grad
	}
	disclaim(grad)
	for _, hook := range hooks.Tensor {
		if hook.Output == edge.Output {
			grad = hook.Call(p.Runner, []ops.Value{grad}, nil)[0]
		}
	}
	if retainer := hooks.retainers[edge.Output]; retainer != nil && accumulates {
		p.accumulate(retainer, grad)
	}
	return grad
}

func (p *Pass) apply(node *Node, grads []ops.Value) []ops.Value {
	needed := make([]bool, len(node.Next))
	for i, edge := range node.Next {
		needed[i] = p.wants(edge)
	}

	var hooks Hooks
	if node.hooks != nil {
		hooks = *node.hooks
	}
	for _, hook := range hooks.Pre {
		grads = hook.Call(p.Runner, grads, nil)
	}
	inputGrads := p.guardAnomalies(node, func() []ops.Value { return node.Function.Backward(p, node, grads, needed) })
	for _, hook := range hooks.Post {
		inputGrads = hook.Call(p.Runner, inputGrads, grads)
	}
	return inputGrads
}

// deliver sends gradients along a node's edges, and queues the nodes that now have all of theirs.
func (p *Pass) deliver(node *Node, grads []ops.Value) {
	for i, edge := range node.Next {
		if !p.wants(edge) {
			continue
		}
		receiver := p.tasks[edge.Node]
		if grads[i].Defined() {
			grad := conform(grads[i], node, i)
			if earlier := receiver.grads[edge.Output]; earlier.Defined() {
				grad = earlier.Add(grad)
				p.claim(grad.Tensor().Storage)
			}
			receiver.grads[edge.Output] = grad
		}
		if receiver.waiting--; receiver.waiting == 0 {
			heap.Push(&p.ready, receiver)
		}
	}
}

// taskQueue gives leaves first, to free their gradients, and otherwise the latest node.
type taskQueue []*task

func (q taskQueue) Len() int      { return len(q) }
func (q taskQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *taskQueue) Push(t any)   { *q = append(*q, t.(*task)) }

func (q taskQueue) Less(i, j int) bool {
	a, b := q[i].node, q[j].node
	if (a.Leaf() == nil) != (b.Leaf() == nil) {
		return b.Leaf() == nil
	}
	return a.sequence > b.sequence
}

func (q *taskQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
