package autograd

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// tape is a recorded stretch of nodes with the tensors taken out, from which copies are made for later calls.
type tape struct {
	// steps follow the steps that they lead to.
	steps []step
	roots []link
}

type step struct {
	name    string
	formula formula
	next    []link
	outputs []graph.Layout
	// kept replaces formula.saved.
	kept map[*ops.Tensor]kept
}

// link is an Edge within a tape, or to one of the tensors that it starts from.
type link struct {
	kind  linkKind
	index int
	// output is for a link to a step.
	output int
}

type linkKind uint8

const (
	nowhere linkKind = iota
	toStep
	toInput
)

// kept is a saved tensor: its place in the list that lift gives, and its history.
type kept struct {
	value int
	edge  link
}

// lifter takes a tape out of live nodes.
type lifter struct {
	tape
	start  Mark
	inputs map[Edge]int
	places map[*Node]int
	values []*ops.Tensor
}

// lift copies the nodes between roots and inputs, and lists the tensors that they saved.
func lift(start Mark, roots, inputs []Edge) (*tape, []*ops.Tensor, error) {
	l := &lifter{start: start, inputs: map[Edge]int{}, places: map[*Node]int{}}
	for i, edge := range inputs {
		if _, known := l.inputs[edge]; !known && edge.Node != nil {
			l.inputs[edge] = i
		}
	}
	for _, root := range roots {
		if err := l.visit(root); err != nil {
			return nil, nil, err
		}
		l.roots = append(l.roots, l.link(root))
	}
	return &l.tape, l.values, nil
}

func (l *lifter) link(edge Edge) link {
	if index, found := l.inputs[edge]; found {
		return link{kind: toInput, index: index}
	}
	if index, found := l.places[edge.Node]; found {
		return link{toStep, index, edge.Output}
	}
	return link{}
}

func (l *lifter) visit(edge Edge) error {
	node := edge.Node
	if node == nil || l.link(edge).kind != nowhere {
		return nil
	}
	f, isFormula := node.Function.(*formula)
	if !isFormula || node.hooks != nil || node.sequence <= uint64(l.start) {
		return fmt.Errorf("gradients flow through %s, which the graph does not hold", node.Name)
	}

	s := step{name: node.Name, formula: *f, outputs: node.Outputs, kept: map[*ops.Tensor]kept{}}
	s.formula.saved = nil
	for _, next := range node.Next {
		if err := l.visit(next); err != nil {
			return err
		}
		s.next = append(s.next, l.link(next))
	}
	l.places[node] = len(l.steps)

	for layout := range ops.Tensors(append(f.args[:len(f.args):len(f.args)], f.results...)) {
		saved := f.saved[layout]
		if saved == nil {
			continue
		}
		if saved.tensor == nil {
			s.formula.rule = spentRule(f.rule)
			break
		}
		if saved.hooks != nil || saved.isStale() {
			return errors.New("a tensor that is saved for backward is hooked, or was written to")
		}
		s.kept[layout] = kept{len(l.values), l.link(peek(saved.tensor).edge)}
		l.values = append(l.values, saved.tensor)
	}
	l.steps = append(l.steps, s)
	return nil
}

// replica is a live copy of a tape.
type replica struct {
	nodes  []*Node
	inputs []Edge
	// detours replace the edges to some steps.
	detours map[link]Edge
	// stale, unless nil, marks the values that are no longer what was saved.
	stale []bool
}

// direct gives the edge for a link, with no detour.
func (r *replica) direct(l link) Edge {
	switch l.kind {
	case toStep:
		return Edge{r.nodes[l.index], l.output}
	case toInput:
		return r.inputs[l.index]
	default:
		return Edge{}
	}
}

func (r *replica) edge(l link) Edge {
	if detour, found := r.detours[l]; found {
		return detour
	}
	return r.direct(l)
}

// replicate makes nodes for a tape. With symbols, sizes and scalars become the constants of that run.
func (r *replica) replicate(t *tape, values []*ops.Tensor, symbols []int) {
	for _, s := range t.steps {
		f := s.formula
		node := NewNode(s.name, &f, make([]Edge, len(s.next)), s.outputs)
		r.nodes = append(r.nodes, node)
		for i, next := range s.next {
			node.Next[i] = r.edge(next)
		}

		f.saved = map[*ops.Tensor]*Saved{}
		for layout, k := range s.kept {
			tensor := detached(values[k.value])
			tensor.History = &history{edge: r.edge(k.edge)}
			f.saved[layout] = &Saved{tensor: tensor, edits: tensor.Storage.Edits}
			if r.stale != nil && r.stale[k.value] {
				f.saved[layout].edits--
			}
		}
		if symbols != nil {
			node.Outputs = evalEach(s.outputs, symbols)
			f.args, f.results = f.eval(f.args, symbols), f.eval(f.results, symbols)
		}
	}
}

func (f *formula) eval(values []any, symbols []int) []any {
	saved := maps.Clone(f.saved)
	constants := ops.MapTensors(values, func(t *ops.Tensor) *ops.Tensor {
		constant := &ops.Tensor{Layout: t.Eval(symbols)}
		if t.Number != nil {
			constant.Number = new(t.Number.Eval(symbols))
		}
		if saved[t] != nil {
			f.saved[constant] = saved[t]
		}
		return constant
	})
	for i, value := range constants {
		switch value := value.(type) {
		case graph.Scalar:
			constants[i] = value.Eval(symbols)
		case graph.Int:
			constants[i] = graph.N(value.Eval(symbols))
		case []graph.Int:
			constants[i] = graph.EvalAll(value, symbols)
		}
	}
	return constants
}

func evalEach(layouts []graph.Layout, symbols []int) []graph.Layout {
	constants := make([]graph.Layout, len(layouts))
	for i, layout := range layouts {
		constants[i] = layout.Eval(symbols)
	}
	return constants
}

// reach lists the steps and the inputs that gradients pass on their way from the chosen roots.
func (t *tape) reach(chosen []bool) (steps, inputs []int) {
	reached := make([]bool, len(t.steps))
	mark := func(l link) {
		switch l.kind {
		case toStep:
			reached[l.index] = true
		case toInput:
			inputs = append(inputs, l.index)
		}
	}
	for i, root := range t.roots {
		if chosen[i] {
			mark(root)
		}
	}
	for i := len(t.steps) - 1; i >= 0; i-- {
		if reached[i] {
			steps = append(steps, i)
			for _, next := range t.steps[i].next {
				mark(next)
			}
		}
	}
	slices.Sort(inputs)
	return steps, slices.Compact(inputs)
}

// savingSteps is reach for the steps that hold tensors.
func (t *tape) savingSteps(chosen []bool) []int {
	steps, _ := t.reach(chosen)
	return slices.DeleteFunc(steps, func(step int) bool { return len(t.steps[step].kept) == 0 })
}
