package backend

import (
	"math/rand/v2"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// sketch builds graphs from tensors that share memory and are written in place, as the recorder does.
type sketch struct {
	graph.Graph
	random   *rand.Rand
	storages []*dense.Storage
	memories []*memory
	// rounded allows results to differ from the oracle's in their last bits.
	rounded bool
}

// memory is the latest state of a block.
type memory struct{ node *graph.Node }

type tensor struct {
	*memory
	graph.Layout
}

func newSketch(seed uint64) *sketch {
	return &sketch{Graph: graph.Graph{Symbols: graph.NewSymbols()}, random: rand.New(rand.NewPCG(seed, 0))}
}

// spareRoom lets inputs serve runs whose symbolic sizes are larger.
const spareRoom = 4

// input holds small whole numbers, which every order of summing adds exactly.
func (s *sketch) input(dtype dense.DType, sizes ...graph.Int) tensor {
	layout := graph.Contiguous(dtype, sizes)
	count := layout.Numel().Hint()
	if !layout.Numel().IsConst() {
		count *= spareRoom
	}
	view := dense.View{Storage: dense.Wrap(make([]byte, count*dtype.Size())), DType: dtype}
	for i := range count {
		view.SetInt(i, s.random.Int64N(7)-2)
	}

	node := s.Add(graph.Input, graph.Layout{}, &graph.InputAttr{Index: len(s.Inputs)})
	s.Inputs, s.storages = append(s.Inputs, node), append(s.storages, view.Storage)
	s.memories = append(s.memories, &memory{node})
	return tensor{s.memories[len(s.memories)-1], layout}
}

func (s *sketch) floats(sizes ...int) tensor { return s.input(dense.Float32, graph.Ns(sizes...)...) }

func (s *sketch) weights(sizes ...int) tensor {
	t := s.floats(sizes...)
	t.node.Attr.(*graph.InputAttr).Stable = true
	return t
}

func (s *sketch) read(t tensor) *graph.Node {
	if t.node.Same(t.Layout) {
		return t.node
	}
	return s.Add(graph.View, t.Layout, nil, t.node)
}

func (s *sketch) make(op graph.Op, layout graph.Layout, attr any, inputs ...tensor) tensor {
	var nodes []*graph.Node
	for _, input := range inputs {
		nodes = append(nodes, s.read(input))
	}
	return tensor{&memory{s.Add(op, layout, attr, nodes...)}, layout}
}

// apply broadcasts the later operands to the first.
func (s *sketch) apply(op graph.Op, inputs ...tensor) tensor {
	layout := graph.Contiguous(inputs[len(inputs)-1].DType, inputs[0].Sizes)
	if op.IsComparison() {
		layout.DType = dense.Bool
	}
	for i := range inputs {
		inputs[i] = inputs[i].expand(layout.Sizes)
	}
	return s.make(op, layout, nil, inputs...)
}

func (s *sketch) cast(t tensor, dtype dense.DType) tensor {
	return s.make(graph.Cast, graph.Contiguous(dtype, t.Sizes), nil, t)
}

func (s *sketch) like(t tensor, value float64) tensor {
	return s.make(graph.Const, graph.Contiguous(t.DType, t.Sizes), graph.FloatScalar(value))
}

func (s *sketch) reduce(how graph.Combine, t tensor, dims ...int) tensor {
	sizes, dtype := slices.Clone(t.Sizes), t.DType
	for _, dim := range dims {
		sizes[dim] = graph.N(1)
	}
	if how >= graph.ArgMin {
		dtype = dense.Int64
	}
	return s.make(graph.Reduce, graph.Contiguous(dtype, sizes), graph.ReduceAttr{Combine: how, Dims: dims}, t)
}

func (s *sketch) join(dim int, parts ...tensor) tensor {
	sizes := slices.Clone(parts[0].Sizes)
	for _, part := range parts[1:] {
		sizes[dim] = sizes[dim].Add(part.Sizes[dim])
	}
	return s.make(graph.Concat, graph.Contiguous(parts[0].DType, sizes), dim, parts...)
}

func (s *sketch) matMul(x, y tensor) tensor {
	sizes := slices.Clone(x.Sizes)
	sizes[x.Rank()-1] = y.Sizes[x.Rank()-1]
	return s.make(graph.MatMul, graph.Contiguous(x.DType, sizes), nil, x, y)
}

func (s *sketch) conv(x, weight tensor) tensor { return s.slide(x, weight, 1, 0, 1) }

// slide convolves in as many groups as the weight calls for.
func (s *sketch) slide(x, weight tensor, stride, padding, dilation int) tensor {
	sizes := []graph.Int{x.Sizes[0], weight.Sizes[0], {}, {}}
	for dim := 2; dim < 4; dim++ {
		room := x.Sizes[dim].Add(graph.N(2*padding - dilation*(weight.Sizes[dim].Hint()-1) - 1))
		sizes[dim] = room.Div(graph.N(stride)).Add(graph.N(1))
	}
	attr := graph.ConvAttr{
		Stride: []int{stride, stride}, Padding: []int{padding, padding}, Dilation: []int{dilation, dilation},
		Groups: x.Sizes[1].Hint() / weight.Sizes[1].Hint(),
	}
	return s.make(graph.Conv, graph.Contiguous(x.DType, sizes), attr, x, weight)
}

// counting holds each element's index along a dimension.
func (s *sketch) counting(sizes []graph.Int, dim int) tensor {
	t := s.make(graph.Iota, graph.Contiguous(dense.Int64, sizes[dim:dim+1]), nil)
	t.Sizes, t.Strides = sizes, make([]graph.Int, len(sizes))
	t.Strides[dim] = graph.N(1)
	return t
}

// picking gives the indices that take index along dim, and count along the other dimensions.
func (s *sketch) picking(index tensor, dim int) (indices []tensor) {
	for d := range index.Sizes {
		indices = append(indices, s.counting(index.Sizes, d))
	}
	indices[dim] = index
	return indices
}

func (s *sketch) gather(t tensor, dim int, index tensor) tensor {
	inputs := append([]tensor{t}, s.picking(index, dim)...)
	return s.make(graph.Gather, graph.Contiguous(t.DType, index.Sizes), nil, inputs...)
}

func (s *sketch) scatter(how graph.Combine, t tensor, dim int, index, value tensor) tensor {
	inputs := append([]tensor{t, value}, s.picking(index, dim)...)
	return s.make(graph.Scatter, graph.Contiguous(t.DType, t.Sizes), how, inputs...)
}

func (s *sketch) check(value, ok tensor) tensor {
	return s.make(graph.Check, graph.Contiguous(value.DType, value.Sizes), graph.Failure{Message: "bad {}"}, value, ok)
}

func (s *sketch) write(to, value tensor) {
	to.node = s.Add(graph.Write, to.node.Layout, to.Layout, to.node, s.read(value.expand(to.Sizes)))
}

func (s *sketch) finish(outputs ...tensor) *graph.Graph {
	for _, output := range outputs {
		if output.node.DType == dense.NoDType {
			output = s.cast(output, output.DType)
		}
		s.Outputs = append(s.Outputs, output.node)
	}
	for i, input := range s.Inputs {
		if s.memories[i].node != input {
			s.Updates = append(s.Updates, graph.Update{Input: input, Value: s.memories[i].node})
		}
	}
	return &s.Graph
}

func (t tensor) clone() tensor {
	t.Sizes, t.Strides = slices.Clone(t.Sizes), slices.Clone(t.Strides)
	return t
}

func (t tensor) expand(sizes []graph.Int) tensor {
	strides, extra := make([]graph.Int, len(sizes)), len(sizes)-t.Rank()
	for dim, size := range t.Sizes {
		if size == sizes[extra+dim] {
			strides[extra+dim] = t.Strides[dim]
		}
	}
	t.Sizes, t.Strides = sizes, strides
	return t
}

func (t tensor) transpose(a, b int) tensor {
	t = t.clone()
	t.Sizes[a], t.Sizes[b], t.Strides[a], t.Strides[b] = t.Sizes[b], t.Sizes[a], t.Strides[b], t.Strides[a]
	return t
}

func (t tensor) narrow(dim int, start, length graph.Int) tensor {
	t = t.clone()
	t.Offset, t.Sizes[dim] = t.Offset.Add(start.Mul(t.Strides[dim])), length
	return t
}

// reshape suits a contiguous tensor.
func (t tensor) reshape(sizes ...graph.Int) tensor {
	t.Sizes, t.Strides = sizes, graph.Contiguous(t.DType, sizes).Strides
	return t
}

// unfold adds a last dimension that holds each window along dim.
func (t tensor) unfold(dim, window, step int) tensor {
	t = t.clone()
	t.Sizes, t.Strides = append(t.Sizes, graph.N(window)), append(t.Strides, t.Strides[dim])
	t.Sizes[dim] = t.Sizes[dim].Sub(graph.N(window)).Div(graph.N(step)).Add(graph.N(1))
	t.Strides[dim] = t.Strides[dim].Mul(graph.N(step))
	return t
}
