package backend

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/parallel"
)

// oracle evaluates a graph a node and an element at a time, each node into memory of its own.
type oracle struct {
	symbols []int
	inputs  []*dense.Storage
	values  []dense.View
	results map[*graph.Node][]dense.View
	err     error
}

func evaluate(g *graph.Graph, inputs []*dense.Storage, symbols []int) *oracle {
	o := &oracle{symbols: symbols, inputs: inputs}
	for _, node := range g.Nodes {
		if o.step(node); o.err != nil {
			break
		}
	}
	return o
}

func (o *oracle) ints(ints []graph.Int) (values []int) {
	for _, n := range ints {
		values = append(values, n.Eval(o.symbols))
	}
	return values
}

func (o *oracle) on(storage *dense.Storage, l graph.Layout) dense.View {
	return dense.View{
		Storage: storage, DType: l.DType,
		Sizes: o.ints(l.Sizes), Strides: o.ints(l.Strides), Offset: l.Offset.Eval(o.symbols),
	}
}

func (o *oracle) fresh(l graph.Layout) dense.View {
	return o.on(dense.Wrap(make([]byte, l.Numel().Eval(o.symbols)*l.DType.Size())), l)
}

func cloneStorage(s *dense.Storage) *dense.Storage { return dense.Wrap(slices.Clone(s.Bytes())) }

// element is a number in both of its readings.
type element struct {
	f float64
	i int64
}

func integer(i int64) element { return element{float64(i), i} }

func truth(b bool) element {
	if b {
		return integer(1)
	}
	return integer(0)
}

func offsetOf(v dense.View, at []int) int {
	offset := v.Offset
	for dim, i := range at {
		offset += i * v.Strides[dim]
	}
	return offset
}

func get(v dense.View, at []int) element {
	return element{v.Float(offsetOf(v, at)), v.Int(offsetOf(v, at))}
}

func put(v dense.View, at []int, x element) {
	if v.DType.IsInteger() {
		v.SetInt(offsetOf(v, at), x.i)
	} else {
		v.SetFloat(offsetOf(v, at), x.f)
	}
}

func each(sizes []int, visit func(at []int)) {
	at := make([]int, len(sizes))
	for range (dense.View{Sizes: sizes}).Len() {
		visit(at)
		for dim := len(at) - 1; dim >= 0; dim-- {
			if at[dim]++; at[dim] < sizes[dim] {
				break
			}
			at[dim] = 0
		}
	}
}

func (o *oracle) step(node *graph.Node) {
	var in []dense.View
	for _, input := range node.Inputs {
		in = append(in, o.values[input.ID])
	}
	var out dense.View
	switch node.Op {
	case graph.Input:
		out.Storage = o.inputs[node.Attr.(*graph.InputAttr).Index]
	case graph.View:
		out = o.on(in[0].Storage, node.Layout)
	case graph.Write:
		out = o.on(cloneStorage(in[0].Storage), node.Layout)
		region := o.on(out.Storage, node.Attr.(graph.Layout))
		each(region.Sizes, func(at []int) { put(region, at, get(in[1], at)) })
	case graph.Routine:
		o.routine(node, in)
	case graph.Result:
		out = o.results[node.Inputs[0]][node.Attr.(int)]
	default:
		out = o.fresh(node.Layout)
		each(out.Sizes, func(at []int) { put(out, at, o.element(node, in, at)) })
	}
	if node.Op == graph.Scatter {
		each(in[1].Sizes, func(at []int) {
			to := indicesAt(in[2:], at)
			put(out, to, combine(node.Attr.(graph.Combine), out.DType, get(out, to), get(in[1], at)))
		})
	}
	o.values = append(o.values, out)
}

func (o *oracle) routine(node *graph.Node, in []dense.View) {
	attr := node.Attr.(*graph.RoutineAttr)
	var out []dense.View
	for _, layout := range attr.Results {
		out = append(out, o.fresh(layout))
	}
	if o.results == nil {
		o.results = map[*graph.Node][]dense.View{}
	}
	o.results[node], o.err = out, attr.Run(&parallel.Turn{}, in, out)
}

func indicesAt(indices []dense.View, at []int) (position []int) {
	for _, index := range indices {
		position = append(position, int(get(index, at).i))
	}
	return position
}

func (o *oracle) element(node *graph.Node, in []dense.View, at []int) element {
	switch node.Op {
	case graph.Const:
		return o.scalar(node.Attr.(graph.Scalar))
	case graph.Iota:
		return integer(int64(at[0]))
	case graph.Scatter, graph.Cast:
		return get(in[0], at)
	case graph.Check:
		if get(in[1], at).i == 0 && o.err == nil {
			o.err = node.Attr.(graph.Failure).Err(get(in[0], at).i)
		}
		return get(in[0], at)
	case graph.Where:
		return get(in[2-get(in[0], at).i], at)
	case graph.Gather:
		return get(in[0], indicesAt(in[1:], at))
	case graph.Concat:
		return concatenated(in, node.Attr.(int), slices.Clone(at))
	case graph.Pad:
		return o.padded(in[0], node.Attr.(graph.PadAttr), slices.Clone(at))
	case graph.Reduce:
		return reduced(in[0], node.Attr.(graph.ReduceAttr), slices.Clone(at))
	case graph.MatMul:
		return dot(in[0], in[1], at)
	case graph.Conv:
		return correlated(in[0], in[1], node.Attr.(graph.ConvAttr), at)
	}
	return arithmetic(node.Op, in[0].DType, get(in[0], at), get(in[len(in)-1], at))
}

func (o *oracle) scalar(s graph.Scalar) element {
	s = s.Eval(o.symbols)
	return element{s.Float(), int64(s.Int().Hint())}
}

func concatenated(parts []dense.View, dim int, at []int) element {
	for at[dim] >= parts[0].Sizes[dim] {
		at[dim], parts = at[dim]-parts[0].Sizes[dim], parts[1:]
	}
	return get(parts[0], at)
}

func (o *oracle) padded(x dense.View, attr graph.PadAttr, at []int) element {
	for dim, before := range o.ints(attr.Before) {
		if at[dim] -= before; at[dim] < 0 || at[dim] >= x.Sizes[dim] {
			return o.scalar(attr.Value)
		}
	}
	return get(x, at)
}

func reduced(x dense.View, attr graph.ReduceAttr, at []int) element {
	var sizes []int
	for _, dim := range attr.Dims {
		sizes = append(sizes, x.Sizes[dim])
	}
	total, place, count := integer(int64(attr.Combine.Identity(x.DType).Bits(dense.Int64))), 0, 0
	each(sizes, func(within []int) {
		for i, dim := range attr.Dims {
			at[dim] = within[i]
		}
		next := get(x, at)
		if count > 0 || attr.Combine == graph.Sum {
			next = combine(attr.Combine, x.DType, total, next)
		}
		if next.f != total.f && !math.IsNaN(total.f) || x.DType.IsInteger() && next.i != total.i {
			place = count
		}
		total, count = next, count+1
	})
	if attr.Combine >= graph.ArgMin {
		return integer(int64(place))
	}
	return total
}

func combine(how graph.Combine, dtype dense.DType, x, y element) element {
	if how == graph.Replace {
		return y
	}
	ops := map[graph.Combine]graph.Op{
		graph.Sum: graph.Add, graph.Product: graph.Mul, graph.Minimum: graph.Min, graph.Maximum: graph.Max,
		graph.ArgMin: graph.Min, graph.ArgMax: graph.Max,
	}
	return arithmetic(ops[how], dtype, x, y)
}

func dot(x, y dense.View, at []int) (total element) {
	left, right, last := slices.Clone(at), slices.Clone(at), len(at)-1
	for k := range x.Sizes[last] {
		left[last], right[last-1] = k, k
		total = element{total.f + get(x, left).f*get(y, right).f, total.i + get(x, left).i*get(y, right).i}
	}
	return total
}

// correlated is a convolution over two dimensions.
func correlated(x, weight dense.View, attr graph.ConvAttr, at []int) (total element) {
	group := at[1] / (weight.Sizes[0] / attr.Groups)
	each(weight.Sizes[1:], func(k []int) {
		from := []int{at[0], group*weight.Sizes[1] + k[0], 0, 0}
		for i := range 2 {
			from[2+i] = at[2+i]*attr.Stride[i] + k[1+i]*attr.Dilation[i] - attr.Padding[i]
			if from[2+i] < 0 || from[2+i] >= x.Sizes[2+i] {
				return
			}
		}
		a, b := get(x, from), get(weight, []int{at[1], k[0], k[1], k[2]})
		total = element{total.f + a.f*b.f, total.i + a.i*b.i}
	})
	return total
}

var floatRules = map[graph.Op]func(x, y float64) float64{
	graph.Add: func(x, y float64) float64 { return x + y },
	graph.Sub: func(x, y float64) float64 { return x - y },
	graph.Mul: func(x, y float64) float64 { return x * y },
	graph.Div: func(x, y float64) float64 { return x / y },
	graph.Min: func(x, y float64) float64 { return min(x, y) },
	graph.Max: func(x, y float64) float64 { return max(x, y) },
	graph.Neg: func(x, _ float64) float64 { return -x },
	graph.Rem: math.Mod, graph.Pow: math.Pow, graph.CopySign: math.Copysign,

	graph.Abs: ofFirst(math.Abs), graph.Floor: ofFirst(math.Floor), graph.Ceil: ofFirst(math.Ceil),
	graph.Trunc: ofFirst(math.Trunc), graph.Round: ofFirst(math.RoundToEven), graph.Sqrt: ofFirst(math.Sqrt),
	graph.Exp: ofFirst(math.Exp), graph.Exp2: ofFirst(math.Exp2), graph.Expm1: ofFirst(math.Expm1),
	graph.Log: ofFirst(math.Log), graph.Log1p: ofFirst(math.Log1p), graph.Tanh: ofFirst(math.Tanh),
	graph.Erf: ofFirst(math.Erf), graph.Sin: ofFirst(math.Sin), graph.Cos: ofFirst(math.Cos),
	graph.Sigmoid: func(x, _ float64) float64 { return 1 / (1 + math.Exp(-x)) },
}

func ofFirst(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

var integerRules = map[graph.Op]func(x, y int64) int64{
	graph.Add:        func(x, y int64) int64 { return x + y },
	graph.Sub:        func(x, y int64) int64 { return x - y },
	graph.Mul:        func(x, y int64) int64 { return x * y },
	graph.Div:        func(x, y int64) int64 { return x / y },
	graph.Rem:        func(x, y int64) int64 { return x % y },
	graph.Min:        func(x, y int64) int64 { return min(x, y) },
	graph.Max:        func(x, y int64) int64 { return max(x, y) },
	graph.And:        func(x, y int64) int64 { return x & y },
	graph.Or:         func(x, y int64) int64 { return x | y },
	graph.Xor:        func(x, y int64) int64 { return x ^ y },
	graph.ShiftLeft:  func(x, y int64) int64 { return x << uint64(y) },
	graph.ShiftRight: func(x, y int64) int64 { return x >> uint64(y) },
	graph.Neg:        func(x, _ int64) int64 { return -x },
	graph.Abs:        func(x, _ int64) int64 { return max(x, -x) },
	graph.Not:        func(x, _ int64) int64 { return ^x },
}

func arithmetic(op graph.Op, dtype dense.DType, x, y element) element {
	equal, less := x.i == y.i, x.i < y.i
	if dtype.IsFloat() {
		equal, less = x.f == y.f, x.f < y.f
	}
	switch {
	case op.IsComparison():
		return truth([...]bool{equal, !equal, less, less || equal}[op-graph.Eq])
	case dtype.IsFloat():
		return element{f: floatRules[op](x.f, y.f)}
	case dtype == dense.Bool && op == graph.Not:
		return truth(x.i == 0)
	default:
		return integer(integerRules[op](x.i, y.i))
	}
}
