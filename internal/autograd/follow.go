package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/ops"
)

// Follower hears of a leaf's gradient as soon as it is accumulated.
type Follower interface {
	Accumulated(r Runner)
	// Impatient reports whether it wants to hear from inside a compiled graph, rather than at its end.
	Impatient(r Runner) bool
	// Tick comes between the kernels of such a graph.
	Tick()
}

// Passes are the backward passes that a thread is in. One can start another, as a custom function may.
type Passes struct {
	depth int
	last  []func(completed bool)
}

// AtEnd has a function called when the outermost pass ends. If that fails, the function must not throw.
func (p *Passes) AtEnd(last func(completed bool)) { p.last = append(p.last, last) }

func (p *Passes) during(pass func()) {
	p.depth++
	defer func() {
		if p.depth--; p.depth == 0 {
			p.finish(false)
		}
	}()
	if pass(); p.depth == 1 {
		p.finish(true)
	}
}

func (p *Passes) finish(completed bool) {
	for len(p.last) > 0 {
		last := p.last[0]
		p.last = p.last[1:]
		last(completed)
	}
}

// handover accumulates the gradients that followers wait for while the graph that computes them is still running.
type handover struct {
	pass *Pass
	node *Node
	// waiting gives, for an output of the program, the input of the node whose gradient it holds.
	waiting  map[int]int
	follower Follower
}

// planHandover gives nil if nothing waits. The stage's first output has the given place.
func (p *Pass) planHandover(node *Node, s *stage, firstOutput int) *handover {
	var h *handover
	for input, edge := range node.Next {
		result := s.results[input]
		if result == nil || result.place < firstOutput || result.shared || !p.mayHandOver(edge) {
			continue
		}
		if h == nil {
			h = &handover{p, node, map[int]int{}, edge.Node.hooks.Followers[0]}
		}
		h.waiting[result.place-firstOutput] = input
	}
	return h
}

// mayHandOver reports whether one node gives a leaf all of its gradient, and only followers would notice when.
func (p *Pass) mayHandOver(edge Edge) bool {
	if len(p.targets) > 0 || !p.wants(edge) || edge.Node.hooks == nil {
		return false
	}
	t, hooks := p.tasks[edge.Node], edge.Node.hooks
	others := len(hooks.Tensor) + len(hooks.Pre) + len(hooks.Post) + len(hooks.Accumulated)
	return t.waiting == 1 && !t.grads[0].Defined() && others == 0 &&
		slices.ContainsFunc(hooks.Followers, func(f Follower) bool { return f.Impatient(p.Runner) })
}

// observe adds the handover to an observer, which may be nil. Take gives a gradient, which the run then leaves out.
func (h *handover) observe(inner backend.Observer, take func(input int) *ops.Tensor) backend.Observer {
	return func(k backend.Kernel) func() {
		end := func() {}
		if inner != nil {
			end = inner(k)
		}
		return func() {
			end()
			for _, output := range k.Completes {
				if input, ok := h.waiting[output]; ok {
					h.give(input, take(input))
				}
			}
			h.follower.Tick()
		}
	}
}

func (h *handover) give(input int, grad *ops.Tensor) {
	leaf := h.node.Next[input].Node
	h.pass.claim(grad.Storage)
	leaf.Function.Backward(h.pass, leaf, []ops.Value{conform(ops.Bind(h.pass.Runner, grad), h.node, input)}, nil)
}
