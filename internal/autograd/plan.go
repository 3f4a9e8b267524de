package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/ops"
)

// visit is a task whose successors are being planned.
type visit struct {
	*task
	successors []Edge
	next       int
	// through is the compiled call of which the node is an output. The successors are then the inputs that this
	// output depends on, so a pass reaches, runs and frees just what it would on the eager tape.
	through *compiled
}

// plan visits the nodes after their successors, without recursion: tapes are long.
func (p *Pass) plan(start *Node, accumulates bool) {
	var calls []*compiled
	for stack := []visit{p.enter(start)}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.successors) {
			p.decide(top, accumulates)
			if top.through != nil && top.runs {
				calls = append(calls, top.through)
			}
			stack = stack[:len(stack)-1]
			continue
		}

		node, delivers := top.successors[top.next].Node, top.through == nil
		top.next++
		if node == nil {
			continue
		}
		if p.tasks[node] == nil {
			stack = append(stack, p.enter(node))
		}
		if delivers {
			p.tasks[node].waiting++
		}
	}

	for _, call := range calls {
		p.await(call.node)
	}
}

func (p *Pass) enter(node *Node) visit {
	v := visit{task: p.addTask(node)}
	if r, ok := node.Function.(relay); ok && r.call != nil {
		if r.call.prepare(p); !r.call.expanded {
			v.through, v.successors = r.call, r.call.dependencies(r.root)
			return v
		}
	}
	v.successors = node.Next
	return v
}

func (p *Pass) addTask(node *Node) *task {
	p.tasks[node] = &task{node: node, grads: make([]ops.Value, len(node.Outputs))}
	return p.tasks[node]
}

// await makes a compiled call wait for one more of its outputs, and the inputs that the pass reaches wait for it.
func (p *Pass) await(call *Node) {
	if p.tasks[call] == nil {
		t := p.addTask(call)
		t.runs, t.wanted = true, true
		for _, edge := range call.Next {
			if p.wants(edge) {
				p.tasks[edge.Node].waiting++
			}
		}
	}
	p.tasks[call].waiting++
}

func (p *Pass) decide(v *visit, accumulates bool) {
	isTarget := len(p.targets) == 0
	for output := range v.node.Outputs {
		_, asked := p.targets[Edge{v.node, output}]
		isTarget = isTarget || asked
	}
	v.runs = slices.ContainsFunc(v.successors, p.wants) || isTarget && accumulates && v.node.Leaf() != nil
	v.wanted = v.runs || isTarget
}

func (p *Pass) wants(edge Edge) bool {
	t := p.tasks[edge.Node]
	return t != nil && t.wanted
}
