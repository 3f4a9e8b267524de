package autograd

import (
	"errors"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/autograd/partition"
	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Mark is a moment on the tape.
type Mark uint64

// Now gives the mark that all later nodes come after.
func Now() Mark { return Mark(nodesMade.Load()) }

func (m Mark) precedes(node *Node) bool { return node != nil && node.sequence > uint64(m) }

// Recording is a finished stretch of recorded calls, as capture describes it.
type Recording struct {
	Tracer *ops.Tracer
	// Start is when it began.
	Start Mark
	// Inputs are the older tensors that it read, and Edges what EdgeOf gave when it first saw each.
	Inputs []*ops.Tensor
	Edges  []Edge
	// Outputs are the new tensors that outlive it, views of inputs included.
	Outputs []*ops.Tensor
}

// Joint is the backward half of a recording. It serves every run of the forward graph, and is safe to share.
//
// Backward graphs are traced when they are first needed, one for each set of outputs that receive gradients.
type Joint struct {
	// Forward is what profiles know the forward graph by.
	Forward any
	// OnCompiled, if set, hears of each backward graph before its first run.
	OnCompiled func(r Runner, g *graph.Graph, program *backend.Program)

	tape *tape
	// ends says which tensors of a run get which of the tape's roots.
	ends []end
	// inner marks the roots that other roots were computed from.
	inner   []bool
	inputs  []graph.Layout
	symbols *graph.Symbols

	split partition.Split
	// values are the tensors that the tape saved, in terms of the nodes of split.
	values   []value
	storages []*dense.Storage
	// kept holds the layout in which each of the split's saved nodes is stored.
	kept   []graph.Layout
	saving int

	mutex    sync.Mutex
	variants map[string]*variant
	// sources lists, for each root that has been asked about, the inputs that it depends on.
	sources map[int][]int
	// restorer is for the symbols in restored.
	restorer *stage
	restored []int
}

// end is a tensor that leaves a run with a history.
type end struct {
	// tensor counts through the outputs and then the inputs.
	tensor int
	// root is the tape's root that it gets, or -1 if it is a view that follows its base.
	root int
	// base is the input or output that it is a view of, or -1.
	base int
	// hidden is set instead of base if the base did not outlive the recording. The root is then the base's.
	hidden *graph.Layout
}

type value struct {
	contents *graph.Node
	region   graph.Layout
}

// Extract gives the backward half of a recording, or nil if no gradient flows through it.
// It comes before Tracer.Finish, whose outputs must then include Saved. An error says why it cannot be compiled.
func Extract(rec Recording) (*Joint, error) {
	j := &Joint{symbols: rec.Tracer.Graph.Symbols, variants: map[string]*variant{}, sources: map[int][]int{}}
	roots, err := j.findEnds(rec)
	if err != nil || len(j.ends) == 0 {
		return nil, err
	}
	var saved []*ops.Tensor
	if j.tape, saved, err = lift(rec.Start, roots, rec.Edges); err != nil {
		return nil, err
	}

	for _, input := range rec.Inputs {
		j.inputs = append(j.inputs, ops.PreserveFormat.Like(input.Layout, input.DType))
	}
	j.findInnerRoots()
	j.saving = len(j.tape.savingSteps(slices.Repeat([]bool{true}, len(roots))))
	j.cut(rec.Tracer, saved)
	return j, nil
}

// findEnds lists the tensors that need a history after a run, and gives the edges that they have now.
func (j *Joint) findEnds(rec Recording) (roots []Edge, err error) {
	tensors := slices.Concat(rec.Outputs, rec.Inputs)
	rootFor := func(edge Edge) int {
		if !slices.Contains(roots, edge) {
			roots = append(roots, edge)
		}
		return slices.Index(roots, edge)
	}

	for i, t := range tensors {
		isInput := i >= len(rec.Outputs)
		if mayHaveTangent(t) {
			return nil, errors.New("forward-mode tangents flow through the graph")
		}
		unchanged := isInput && EdgeOf(t) == rec.Edges[i-len(rec.Outputs)]
		isAlias := baseOf(t) != nil || looseAliasOf(t) != nil
		// A view that was first read after its base was written to looks unchanged, so the base is asked too.
		if isInput && (isAlias && !unchanged || baseOf(t) != nil && rec.Start.precedes(peek(t.Base).edge.Node)) {
			return nil, errors.New("a view of a tensor that requires grad is written to")
		}
		if EdgeOf(t).Node == nil || unchanged {
			continue
		}

		e := end{tensor: i, root: -1, base: baseAmong(t, tensors, len(rec.Outputs))}
		sharesBase := func(other *ops.Tensor) bool { return other != t && baseOf(other) == baseOf(t) }
		switch {
		case e.base >= 0 && peek(t).baseEdge.Node != nil:
		case baseOf(t) != nil && RequiresGrad(t.Base) && slices.ContainsFunc(rec.Outputs, sharesBase):
			e.root, e.hidden = rootFor(EdgeOf(t.Base)), &t.Base.Layout
		default:
			e.root = rootFor(EdgeOf(t))
		}
		j.ends = append(j.ends, e)
	}
	return roots, nil
}

// baseAmong finds a view's base or, among the inputs, another view of it.
func baseAmong(view *ops.Tensor, tensors []*ops.Tensor, outputs int) int {
	for i, candidate := range tensors {
		if base := baseOf(view); base != nil && (candidate == base || i >= outputs && baseOf(candidate) == base) {
			return i
		}
	}
	return -1
}

func (j *Joint) findInnerRoots() {
	consumed := map[link]bool{}
	for _, s := range j.tape.steps {
		for _, next := range s.next {
			consumed[next] = true
		}
	}
	for _, root := range j.tape.roots {
		j.inner = append(j.inner, consumed[root])
	}
}

func (j *Joint) cut(tracer *ops.Tracer, saved []*ops.Tensor) {
	var needed []*graph.Node
	for _, tensor := range saved {
		if input := tracer.Import(tensor); input != nil && contentsOf(tracer, tensor) != input {
			// The graph overwrites this input, so what backward reads is a copy.
			tensor = tracer.Copy(ops.Bind(tracer, tensor), ops.PreserveFormat.Like(tensor.Layout, tensor.DType)).Tensor()
		}
		contents, region := tracer.Locate(tensor)
		j.values, needed = append(j.values, value{contents, region}), append(needed, contents)
	}

	j.split = partition.Cut(tracer.Graph, needed)
	j.kept = backend.PreferredLayouts(tracer.Graph, j.split.Saved)
	for i, node := range j.split.Saved {
		if !j.kept[i].Same(node.Layout) {
			node = tracer.Graph.Add(graph.Cast, j.kept[i], nil, node)
		}
		j.storages = append(j.storages, tracer.Adopt(node).Tensor().Storage)
	}
}

func contentsOf(tracer *ops.Tracer, tensor *ops.Tensor) *graph.Node {
	contents, _ := tracer.Locate(tensor)
	return contents
}

// Saved lists pending storage that the forward graph must have among its outputs. It is not to be filled.
func (j *Joint) Saved() []*dense.Storage { return j.storages }

// begin starts a graph whose inputs are those of the split and then its saved nodes, and gives the tape's values in it.
// With symbols, its sizes are the constants of that run.
func (j *Joint) begin(defaults ops.Defaults, symbols []int) (*ops.Tracer, []*ops.Tensor) {
	tracer := ops.NewTracer(defaults)
	storages, copies := map[*graph.Node]*dense.Storage{}, map[*graph.Node]*graph.Node{}
	for _, node := range slices.Concat(j.split.Inputs, j.split.Saved) {
		storages[node] = dense.Wrap(nil)
		copies[node] = tracer.Import(&ops.Tensor{Layout: graph.Layout{DType: node.DType}, Storage: storages[node]})
	}

	for i, node := range j.split.Saved {
		if !j.kept[i].Same(node.Layout) {
			stored := tracer.Graph.Add(graph.View, j.kept[i].Eval(symbols), nil, copies[node])
			copies[node], storages[node] = tracer.Graph.Add(graph.Cast, node.Eval(symbols), graph.Nominal{}, stored), nil
		}
	}

	for _, node := range j.split.Recomputed {
		tracer.Graph.Origin = node.Origin
		operands := make([]*graph.Node, len(node.Inputs))
		for i, input := range node.Inputs {
			if operands[i] = copies[input]; operands[i].Op == graph.Input && node.Op != graph.View {
				operands[i] = tracer.Graph.Add(graph.View, input.Eval(symbols), nil, operands[i])
			}
		}
		if node.Op == graph.Check {
			// It has passed once.
			copies[node] = tracer.Graph.Add(graph.Cast, node.Eval(symbols), nil, operands[0])
		} else {
			copies[node] = tracer.Graph.Add(node.Op, node.Eval(symbols), graph.EvalAttr(node.Attr, symbols), operands...)
		}
	}

	values := make([]*ops.Tensor, len(j.values))
	for i, v := range j.values {
		if storages[v.contents] == nil {
			storages[v.contents] = tracer.Adopt(copies[v.contents]).Tensor().Storage
		}
		values[i] = &ops.Tensor{Layout: v.region.Eval(symbols), Storage: storages[v.contents]}
	}
	return tracer, values
}
