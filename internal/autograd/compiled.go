package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Run is one finished run of a forward graph.
type Run struct {
	// Inputs and Outputs match those of the Recording. Edges are what EdgeOf gave for Inputs before the run.
	Inputs, Outputs []*ops.Tensor
	Edges           []Edge
	// Memory and Symbols are what the program ran on, and Saved its outputs for Joint.Saved.
	Memory  []backend.Input
	Symbols []int
	Saved   []*dense.Storage
}

// compiled is the Function of a run. Each of its outputs has a relay node, so that the eager tape can take its place.
type compiled struct {
	*Joint
	node   *Node
	relays []*Node

	memory  []backend.Input
	edits   []int
	symbols []int
	// spent marks the steps whose saved tensors eager mode would have freed.
	spent map[int]bool
	// last is the variant that has just run.
	last     *variant
	expanded bool
	// recycler takes back the saved storage once it is released, unless some tensor has been lent it.
	recycler *dense.Allocator
	lent     bool
}

// relay passes a gradient on.
type relay struct {
	call *compiled
	root int
}

func (relay) Backward(_ *Pass, _ *Node, grads []ops.Value, _ []bool) []ops.Value { return grads }
func (relay) Release()                                                           {}

// Attach gives the tensors of a run their histories, in place of any that they have.
func (j *Joint) Attach(run Run) {
	c := &compiled{Joint: j, symbols: slices.Clone(run.Symbols)}
	for _, node := range j.split.Inputs {
		c.memory = append(c.memory, run.Memory[node.Attr.(*graph.InputAttr).Index])
	}
	for _, storage := range run.Saved {
		c.memory = append(c.memory, backend.Input{Storage: storage})
	}
	for _, input := range c.memory {
		c.edits = append(c.edits, input.Storage.Edits)
	}

	c.node = NewNode("CompiledFunctionBackward", c, slices.Clone(run.Edges), make([]graph.Layout, len(j.tape.roots)))
	for root, l := range j.tape.roots {
		if l.kind == toInput {
			c.node.Outputs[root] = run.Inputs[l.index].Layout
		} else {
			c.node.Outputs[root] = j.tape.steps[l.index].outputs[l.output].Eval(run.Symbols)
		}
		c.relays = append(c.relays, NewNode(c.node.Name, relay{c, root}, []Edge{{c.node, root}}, c.node.Outputs[root:][:1]))
	}
	c.attachEnds(slices.Concat(run.Outputs, run.Inputs), run.Symbols)
}

func (c *compiled) attachEnds(tensors []*ops.Tensor, symbols []int) {
	hiddenBases := map[int]*ops.Tensor{}
	for _, e := range c.ends {
		t := tensors[e.tensor]
		t.Base = nil
		switch {
		case e.hidden != nil:
			if hiddenBases[e.root] == nil {
				hiddenBases[e.root] = &ops.Tensor{Layout: e.hidden.Eval(symbols), Storage: t.Storage}
				SetEdge(hiddenBases[e.root], Edge{Node: c.relays[e.root]})
			}
			t.Base, t.History = hiddenBases[e.root], nil
		case e.root >= 0:
			SetEdge(t, Edge{Node: c.relays[e.root]})
		case baseOf(tensors[e.base]) != nil:
			t.Base, t.History = tensors[e.base].Base, nil
		default:
			t.Base, t.History = tensors[e.base], nil
		}
	}
}

// dependencies gives the edges of the inputs that one root was computed from.
func (c *compiled) dependencies(root int) []Edge {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	if _, known := c.sources[root]; !known {
		chosen := make([]bool, len(c.relays))
		chosen[root] = true
		_, c.sources[root] = c.tape.reach(chosen)
	}
	edges := make([]Edge, len(c.sources[root]))
	for i, input := range c.sources[root] {
		edges[i] = c.node.Next[input]
	}
	return edges
}

// prepare gives way to the eager tape if a pass needs more than the gradients of the inputs.
func (c *compiled) prepare(p *Pass) {
	if c.expanded {
		return
	}
	modes := p.Runner.GradModes()
	needsTape := p.CreateGraph || modes.Duals != nil || modes.Anomaly != nil || c.staleValues() != nil
	for root, node := range c.relays {
		_, asked := p.targets[Edge{Node: node}]
		needsTape = needsTape || c.inner[root] && (asked || node.hooks != nil)
	}
	if needsTape {
		c.expand(p.Runner)
	}
}

// replica makes the tape that eager mode would have made, with what earlier passes would have freed released.
func (c *compiled) replica(r Runner, inputs []Edge, detours map[link]Edge) *replica {
	if len(c.memory) < len(c.edits) {
		raiseReleased()
	}
	c.lent = true
	copied := &replica{inputs: inputs, detours: detours, stale: c.staleValues()}
	copied.replicate(c.tape, c.restoreValues(r, c.memory, c.symbols), c.symbols)
	for step := range c.spent {
		copied.nodes[step].Function.Release()
	}
	return copied
}

func (c *compiled) expand(r Runner) {
	detours := map[link]Edge{}
	for root, l := range c.tape.roots {
		if l.kind == toStep {
			detours[l] = Edge{Node: c.relays[root]}
		}
	}
	copied := c.replica(r, c.node.Next, detours)
	for root, l := range c.tape.roots {
		c.relays[root].Next = []Edge{copied.direct(l)}
	}
	c.expanded, c.memory = true, nil
}

// staleValues marks the saved values that come from an input which has since been written to, or gives nil.
// The eager tape then fails only if the pass needs one of them.
func (c *compiled) staleValues() []bool {
	var edited map[*graph.Node]bool
	for i, input := range c.memory[:min(len(c.memory), len(c.split.Inputs))] {
		if input.Storage.Edits != c.edits[i] {
			if edited == nil {
				edited = map[*graph.Node]bool{}
			}
			edited[c.split.Inputs[i]] = true
		}
	}
	if edited == nil {
		return nil
	}
	for _, node := range c.split.Recomputed {
		edited[node] = slices.ContainsFunc(node.Inputs, func(input *graph.Node) bool { return edited[input] })
	}
	stale := make([]bool, len(c.values))
	for i, v := range c.values {
		stale[i] = edited[v.contents]
	}
	return stale
}

func (c *compiled) checkMemory() {
	if len(c.memory) < len(c.edits) {
		raiseReleased()
	}
	for i, input := range c.memory {
		if input.Storage.Edits != c.edits[i] {
			raiseEdited("an input of a compiled graph", input.Storage.Edits, c.edits[i])
		}
	}
}

func (c *compiled) Backward(p *Pass, _ *Node, grads []ops.Value, _ []bool) []ops.Value {
	seeded := make([]bool, len(grads))
	for root, grad := range grads {
		seeded[root] = grad.Defined()
	}
	v := c.variantFor(p.Runner, seeded)
	if g := v.unannounced.Swap(nil); g != nil {
		c.OnCompiled(p.Runner, g, v.program)
	}
	if slices.ContainsFunc(v.saving, func(step int) bool { return c.spent[step] }) {
		raiseReleased()
	}
	c.last = v
	if !v.serves(c.symbols) {
		return c.backwardEagerly(p, grads)
	}

	inputs := make([]backend.Input, len(c.edits))
	if len(v.saving) > 0 {
		c.checkMemory()
	}
	for i := copy(inputs, c.memory); i < len(inputs); i++ {
		inputs[i].Storage = dense.Wrap(nil)
	}
	for i, grad := range slices.DeleteFunc(slices.Clone(grads), func(grad ops.Value) bool { return !grad.Defined() }) {
		inputs = append(inputs, seedInput(grad, v.seeds[i].Eval(c.symbols)))
	}

	observer, end := p.Runner.Time(c.node.Name, c.Forward, v.operators)
	defer end()
	control := backend.Control{Context: p.Runner.Until(), Observer: observer}
	results, made := v.run(inputs, c.symbols, control, p.planHandover(c.node, v.stage, len(inputs)+len(v.constants)))
	c.recycler = p.Runner.Defaults().Allocator
	inSaved := func(r *stageResult) bool { return r != nil && r.place < len(c.edits) }
	c.lent = c.lent || slices.ContainsFunc(v.results, inSaved)
	for _, storage := range made {
		p.claim(storage)
	}
	return ops.ValuesArg(p.Runner, results)
}

func seedInput(grad ops.Value, layout graph.Layout) backend.Input {
	if !slices.Equal(grad.Layout().Strides, layout.Strides) {
		grad = ops.EmptyStrided(grad.Builder(), layout.Sizes, layout.Strides, layout.DType).CopyInPlace(grad)
	}
	return backend.Input{Storage: grad.Tensor().Storage, Origin: grad.Layout().Offset.Value() * layout.DType.Size()}
}

// backwardEagerly runs a pass of its own over a replica that ends at this node's inputs.
func (c *compiled) backwardEagerly(p *Pass, grads []ops.Value) []ops.Value {
	ends := make([]Edge, len(c.node.Next))
	for i, layout := range evalEach(c.inputs, c.symbols) {
		ends[i].Node = NewNode("Input", relay{}, nil, []graph.Layout{layout})
	}
	copied := c.replica(p.Runner, ends, nil)

	roots := make([]Edge, len(grads))
	for i, root := range c.tape.roots {
		roots[i] = copied.direct(root)
	}
	return ops.ValuesArg(p.Runner, gradientsAt(p.Runner, roots, ops.TensorsOf(grads), ends, Options{}))
}

// Release frees the saved tensors once no output could still use them.
func (c *compiled) Release() {
	if c.last == nil {
		return
	}
	if c.spent == nil {
		c.spent = map[int]bool{}
	}
	for _, step := range c.last.saving {
		c.spent[step] = true
	}
	if c.last = nil; len(c.spent) == c.saving {
		c.dropMemory()
	}
}

// dropMemory hands the saved storage straight to the next step of training, which spares the collector.
func (c *compiled) dropMemory() {
	if c.memory != nil && c.recycler != nil && !c.lent {
		for _, saved := range c.memory[len(c.split.Inputs):] {
			c.recycler.Recycle(saved.Storage)
		}
	}
	c.memory = nil
}
