package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// Tracer is the Builder that lowers operators to a graph.
//
// It knows which node holds the present contents of each storage. Reading a tensor is a View of that node, and
// writing one replaces the node. So views cost nothing, aliases stay aliases, and the graph is pure.
type Tracer struct {
	Graph *graph.Graph
	// Inputs has an entry for each of Graph.Inputs.
	Inputs []Input
	State  Defaults

	blocks map[*dense.Storage]*block
}

// Input is existing memory that a graph uses.
type Input struct {
	Storage *dense.Storage
	// Origin is where, in bytes, the first tensor that was imported from the storage starts.
	// The graph's offsets count from there, so it can run on a tensor that starts elsewhere.
	Origin int
}

type block struct {
	contents *graph.Node
	// first is the node that the storage began as.
	first  *graph.Node
	origin graph.Int
}

// NewTracer starts an empty graph.
func NewTracer(defaults Defaults) *Tracer {
	return &Tracer{Graph: &graph.Graph{}, State: defaults, blocks: map[*dense.Storage]*block{}}
}

// Defaults implements Builder.
func (t *Tracer) Defaults() Defaults { return t.State }

// Data implements Builder.
func (t *Tracer) Data(*Tensor) dense.View {
	diag.Throw(ErrNeedsData)
	return dense.View{}
}

// Call implements Builder. The results of a lowering get storage of their own, unless its schema says otherwise.
func (t *Tracer) Call(op *Op, args []any) []any {
	start := len(t.Graph.Nodes)
	results := op.Apply(t, args)
	if op.Kind != Lowering || len(op.Results) == 0 || op.Results[0].Type.Alias != "" {
		return results
	}

	var taken []*dense.Storage
	return MapTensors(results, func(result *Tensor) *Tensor {
		if slices.Contains(taken, result.Storage) || !t.fills(result, start) {
			result = t.Copy(Value{t, result}, PreserveFormat.Like(result.Layout, result.DType)).tensor
		}
		taken = append(taken, result.Storage)
		return result
	})
}

// fills reports whether a tensor is all of a storage that was made by node start or a later one.
func (t *Tracer) fills(tensor *Tensor, start int) bool {
	b := t.blocks[tensor.Storage]
	if b == nil || b.first.ID < start || b.first.Op == graph.Input {
		return false
	}
	return tensor.Same(b.first.Layout) || tensor.IsDense() && tensor.Numel().Eq(b.first.Numel())
}

// Import makes a tensor's storage an input of the graph, if it is not known yet, and gives its Input node.
// Reading a tensor imports it too. It gives nil for a number, and for storage that the graph made.
func (t *Tracer) Import(tensor *Tensor) *graph.Node {
	if tensor.Number != nil {
		return nil
	}
	if first := t.blockOf(tensor).first; first.Op == graph.Input {
		return first
	}
	return nil
}

func (t *Tracer) blockOf(tensor *Tensor) *block {
	if b := t.blocks[tensor.Storage]; b != nil {
		return b
	}
	if tensor.Storage.Pending() {
		diag.Raise(diag.Runtime, "this tensor belongs to another recording, and has no data")
	}
	input := t.Graph.Add(graph.Input, graph.Layout{DType: tensor.DType}, &graph.InputAttr{Index: len(t.Inputs)})
	b := &block{contents: input, first: input, origin: tensor.Offset.Mul(graph.N(tensor.DType.Size()))}
	t.blocks[tensor.Storage] = b
	t.Graph.Inputs = append(t.Graph.Inputs, input)
	t.Inputs = append(t.Inputs, Input{tensor.Storage, b.origin.Hint()})
	return b
}

// OriginOf gives the Origin of an input in terms of the graph's symbols.
func (t *Tracer) OriginOf(input *dense.Storage) graph.Int { return t.blocks[input].origin }

// region gives a tensor's layout as the graph addresses it.
func (b *block) region(tensor *Tensor) graph.Layout {
	size := graph.N(tensor.DType.Size())
	if !b.origin.Mod(size).Is(0) {
		diag.Raise(diag.NotImplemented, "using one storage as two dtypes at unaligned offsets is not implemented")
	}
	layout := tensor.Layout
	layout.Offset = layout.Offset.Sub(b.origin.Div(size))
	return layout
}

// Locate gives the node that holds a tensor's storage now, and the tensor's place in it.
func (t *Tracer) Locate(tensor *Tensor) (contents *graph.Node, region graph.Layout) {
	b := t.blockOf(tensor)
	return b.contents, b.region(tensor)
}

// read gives the node that holds a value's elements as they are now.
func (t *Tracer) read(v Value) *graph.Node {
	if number, ok := v.AsNumber(); ok {
		return t.Graph.Add(graph.Const, graph.Contiguous(v.DType(), v.Sizes()), number)
	}
	b := t.blockOf(v.tensor)
	region := b.region(v.tensor)
	if b.first.Op != graph.Input && region.Same(b.contents.Layout) {
		return b.contents
	}
	return t.Graph.Add(graph.View, region, nil, b.contents)
}

// emit adds a node, and gives it new storage.
func (t *Tracer) emit(op graph.Op, layout graph.Layout, attr any, operands ...Value) Value {
	return t.Adopt(t.Graph.Add(op, layout, attr, t.readAll(operands)...))
}

func (t *Tracer) readAll(operands []Value) []*graph.Node {
	nodes := make([]*graph.Node, len(operands))
	for i, operand := range operands {
		nodes[i] = t.read(operand)
	}
	return nodes
}

// Adopt gives a node, which is not a View, new storage.
func (t *Tracer) Adopt(node *graph.Node) Value {
	bytes, err := dense.ByteSize(node.DType, graph.Hints(node.Sizes))
	if err != nil {
		diag.Throw(err)
	}
	storage := dense.NewPending(bytes)
	t.blocks[storage] = &block{contents: node, first: node}
	return Value{t, &Tensor{Layout: node.Layout, Storage: storage}}
}

// Assign overwrites a tensor with a value, which is broadcast and cast to fit.
func (t *Tracer) Assign(destination, value Value) {
	layout := destination.Layout()
	if layout.IsEmpty() {
		return
	}
	for dim, stride := range layout.Strides {
		if stride.Is(0) && !layout.Sizes[dim].Is(1) {
			diag.Raise(diag.Runtime, "unsupported operation: more than one element of the written-to tensor refers to "+
				"a single memory location. Please clone() the tensor before performing the operation.")
		}
	}

	b := t.blockOf(destination.tensor)
	region := b.region(destination.tensor)
	node := t.read(t.stretch(t.Cast(value, layout.DType), layout.Sizes))
	switch {
	case b.first.Op == graph.Input || !region.Same(b.contents.Layout):
		b.contents = t.Graph.Add(graph.Write, b.contents.Layout, region, b.contents, node)
	case node.Op != graph.View && node.Same(region):
		b.contents = node
	default:
		b.contents = t.Graph.Add(graph.Cast, region, nil, node)
	}
}

// Finish completes the graph. Its outputs are the contents of the given pending storages, in order.
func (t *Tracer) Finish(outputs []*dense.Storage) *graph.Graph {
	g := t.Graph
	g.Outputs, g.Updates = nil, nil
	for _, storage := range outputs {
		g.Outputs = append(g.Outputs, t.blocks[storage].contents)
	}
	for _, input := range t.Inputs {
		if b := t.blocks[input.Storage]; b.contents != b.first {
			g.Updates = append(g.Updates, graph.Update{Input: b.first, Value: b.contents})
		}
	}
	return g
}
