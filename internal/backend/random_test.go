package backend

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

var seeds = flag.Int("seeds", 200, "how many random graphs to try")

// author writes random graphs whose results are exact, so that they can be compared with no tolerance.
type author struct {
	*sketch
	dtypes  []dense.DType
	tensors []tensor
	seen    oracle
}

const mostElements = 3000

func choose[T any](a *author, options ...T) T { return options[a.random.IntN(len(options))] }

func (a *author) size() graph.Int { return graph.N(choose(a, 1, 2, 2, 3, 4, 6, 8, 9, 16, 19, 37, 70)) }

func (a *author) dim(t tensor) int { return a.random.IntN(t.Rank()) }

// recent favours the latest tensors, which makes chains.
func (a *author) recent() tensor {
	return a.tensors[max(len(a.tensors)-1-int(a.random.ExpFloat64()*1.5), 0)]
}

// partner gives a tensor that broadcasts to t.
func (a *author) partner(t tensor) tensor {
	for range 6 {
		other := a.recent()
		fits := other.Rank() == t.Rank() && other.DType == t.DType
		for dim := 0; fits && dim < t.Rank(); dim++ {
			fits = other.Sizes[dim] == t.Sizes[dim] || other.Sizes[dim] == graph.N(1)
		}
		if fits {
			return other.expand(t.Sizes)
		}
	}
	if a.random.IntN(4) == 0 {
		return a.like(t, choose(a, 0.0, 1, 3))
	}
	sizes := slices.Clone(t.Sizes)
	sizes[a.dim(t)] = graph.N(1)
	fresh := a.input(t.DType, choose(a, sizes, t.Sizes)...)
	fresh.node.Attr.(*graph.InputAttr).Stable = a.random.IntN(2) == 0
	return fresh.expand(t.Sizes)
}

// whole gives t if it holds small whole numbers, and otherwise something that does.
func (a *author) whole(t tensor) tensor {
	for _, node := range a.Nodes[len(a.seen.values):] {
		a.seen.inputs, a.seen.symbols = a.storages, a.Symbols.Hints
		a.seen.step(node)
	}
	view, whole := a.seen.on(a.seen.values[t.node.ID].Storage, t.Layout), true
	for offset := range view.Offsets() {
		x := view.Float(offset)
		whole = whole && x == math.Trunc(x) && math.Abs(x) < 50
	}
	if whole || !t.DType.IsFloat() {
		return t
	}
	return a.cast(a.apply(graph.Lt, t, a.like(t, 1)), t.DType)
}

func (a *author) indices(t tensor, dim int) tensor {
	if a.random.IntN(3) == 0 {
		last := graph.IntScalar(t.Sizes[dim].Sub(graph.N(1)))
		counting := a.counting(t.Sizes, dim)
		return a.apply(graph.Sub, a.make(graph.Const, graph.Contiguous(dense.Int64, t.Sizes), last), counting)
	}
	sizes := slices.Repeat(graph.Ns(1), t.Rank())
	sizes[dim] = t.Sizes[dim]
	raw := a.apply(graph.Abs, a.input(dense.Int64, choose(a, sizes, t.Sizes)...))
	limit := a.make(graph.Const, raw.Layout, graph.IntScalar(t.Sizes[dim]))
	return a.apply(graph.Rem, raw, limit).expand(t.Sizes)
}

var moves = []func(a *author, t tensor) tensor{
	(*author).arithmetic, (*author).arithmetic, (*author).arithmetic, (*author).arithmetic, (*author).selection,
	(*author).reduction, (*author).normalize, (*author).slice, (*author).reshape, (*author).window,
	(*author).pad, (*author).concat, (*author).overwrite, (*author).overwrite, (*author).product, (*author).double,
	func(a *author, t tensor) tensor { return t.transpose(a.dim(t), a.dim(t)) },
	func(a *author, t tensor) tensor {
		layout := graph.Ordered(choose(a, t.DType, choose(a, a.dtypes...)), t.Sizes, a.random.Perm(t.Rank()))
		return a.make(graph.Cast, layout, nil, a.whole(t))
	},
	func(a *author, t tensor) tensor {
		dim := a.dim(t)
		return a.gather(t, dim, a.indices(t, dim))
	},
	func(a *author, t tensor) tensor {
		dim, how := a.dim(t), choose(a, graph.Replace, graph.Sum, graph.Maximum)
		scattered := a.scatter(how, t, dim, a.indices(t, dim), a.partner(t))
		if a.random.IntN(2) == 0 && isWritable(t) {
			a.write(t, scattered)
			return t
		}
		return scattered
	},
	func(a *author, t tensor) tensor {
		x := a.cast(a.whole(t), dense.Int64)
		return a.cast(a.check(x, a.apply(graph.Lt, x, a.like(x, choose(a, 4.0, 30, 1e15)))), t.DType)
	},
}

func (a *author) arithmetic(t tensor) tensor {
	ops := []graph.Op{graph.Add, graph.Sub, graph.Mul, graph.Min, graph.Max, graph.Neg, graph.Abs}
	if t.DType.IsFloat() {
		ops = append(ops, graph.Div, graph.Rem, graph.Sqrt, graph.Floor, graph.Round)
	} else {
		ops = append(ops, graph.And, graph.Xor, graph.Not, graph.ShiftLeft, graph.ShiftRight)
	}
	switch op := choose(a, ops...); {
	case op < graph.Add:
		return a.apply(op, t)
	case op == graph.Div || op == graph.Rem:
		// The sign of a zero that a minimum or a maximum gives is not defined.
		return a.apply(op, t, a.apply(graph.Abs, a.partner(t)))
	default:
		return a.apply(op, t, a.partner(t))
	}
}

func (a *author) selection(t tensor) tensor {
	condition := a.apply(choose(a, graph.Eq, graph.Ne, graph.Lt, graph.Le), t, a.partner(t))
	return a.apply(graph.Where, condition, a.partner(t), t)
}

func (a *author) reduction(t tensor) tensor {
	dims := a.random.Perm(t.Rank())[:1+a.random.IntN(min(t.Rank(), 2))]
	slices.Sort(dims)
	how := choose(a, graph.Sum, graph.Sum, graph.Minimum, graph.Maximum, graph.ArgMin, graph.ArgMax)
	if how == graph.Sum {
		t = a.whole(t)
	}
	return a.reduce(how, t, dims...)
}

func (a *author) normalize(t tensor) tensor {
	dim := a.dim(t)
	centred := a.whole(a.arithmetic(a.apply(graph.Sub, t, a.reduce(graph.Maximum, t, dim))))
	return a.apply(graph.Mul, centred, a.reduce(graph.Sum, centred, dim))
}

func (a *author) slice(t tensor) tensor {
	dim, dropped := a.dim(t), graph.N(a.random.IntN(4))
	if t.Sizes[dim].Le(dropped) {
		return t
	}
	return t.narrow(dim, choose(a, dropped, graph.N(0)), t.Sizes[dim].Sub(dropped))
}

func (a *author) reshape(t tensor) tensor {
	if !t.IsContiguous() {
		t = a.cast(t, t.DType)
	}
	dim, sizes := a.dim(t), slices.Clone(t.Sizes)
	factor := graph.N(choose(a, 2, 3, 4))
	if rest, exact := sizes[dim].DivExact(factor); exact && t.Rank() < 5 {
		return t.reshape(slices.Replace(sizes, dim, dim+1, factor, rest)...)
	}
	if dim == 0 {
		return t
	}
	return t.reshape(slices.Replace(sizes, dim-1, dim+1, sizes[dim-1].Mul(sizes[dim]))...)
}

func (a *author) window(t tensor) tensor {
	dim, window := a.dim(t), choose(a, 1, 2, 3)
	if t.Sizes[dim].Lt(graph.N(window)) || t.Rank() > 4 {
		return t
	}
	return t.unfold(dim, window, choose(a, 1, 2))
}

func (a *author) pad(t tensor) tensor {
	sizes, attr := slices.Clone(t.Sizes), graph.PadAttr{Value: graph.IntScalar(graph.N(choose(a, 0, 5)))}
	for dim := range sizes {
		attr.Before = append(attr.Before, graph.N(choose(a, 0, 0, 1, 2)))
		sizes[dim] = sizes[dim].Add(attr.Before[dim]).Add(graph.N(choose(a, 0, 0, 1)))
	}
	return a.make(graph.Pad, graph.Contiguous(t.DType, sizes), attr, t)
}

func (a *author) concat(t tensor) tensor {
	dim, parts := a.dim(t), []tensor{t, a.partner(t)}
	joined := a.join(dim, parts...)
	// Sometimes a series that grows, whose earlier members are read before or after it has.
	for range choose(a, 0, 0, 2) {
		parts = append(parts, joined.narrow(dim, t.Sizes[dim], t.Sizes[dim]))
		if longer := a.join(dim, parts...); a.random.IntN(2) == 0 {
			joined = longer
		} else {
			a.write(joined, longer.narrow(dim, graph.N(0), joined.Sizes[dim]))
		}
	}
	return joined
}

func isWritable(t tensor) bool {
	reach := graph.N(0)
	for _, dim := range t.Order() {
		if t.Strides[dim].Le(reach) {
			return false
		}
		reach = reach.Add(t.Strides[dim].Mul(t.Sizes[dim].Sub(graph.N(1))))
	}
	return true
}

func (a *author) overwrite(t tensor) tensor {
	dim := a.dim(t)
	switch shorter := t.Sizes[dim].Sub(graph.N(1)); {
	case !isWritable(t):
	case a.random.IntN(4) == 0 && shorter.Gt(graph.N(0)):
		a.write(t.narrow(dim, graph.N(1), shorter), t.narrow(dim, graph.N(0), shorter))
	case a.random.IntN(4) == 0:
		before := a.cast(t, t.DType)
		a.write(t, a.double(a.partner(t)))
		return before
	default:
		a.write(t, choose(a, (*author).arithmetic, (*author).partner, (*author).normalize)(a, t))
	}
	return choose(a, t, a.recent())
}

func (a *author) product(t tensor) tensor {
	switch {
	case t.Rank() < 2:
		return t
	case t.Rank() == 4:
		return a.conv(a.whole(t), a.input(t.DType, a.size(), t.Sizes[1], graph.N(1), t.Sizes[3].Min(graph.N(2))))
	}
	sizes := append(slices.Clone(t.Sizes[:t.Rank()-2]), t.Sizes[t.Rank()-1], a.size())
	return a.matMul(a.whole(t), a.input(t.DType, sizes...))
}

func (a *author) double(t tensor) tensor {
	layout := graph.Contiguous(t.DType, t.Sizes)
	attr := &graph.RoutineAttr{Name: "double", Results: []graph.Layout{layout}, Run: func(_ *parallel.Turn, in, out []dense.View) error {
		each(in[0].Sizes, func(at []int) {
			put(out[0], at, combine(graph.Sum, t.DType, get(in[0], at), get(in[0], at)))
		})
		return nil
	}}
	return a.make(graph.Result, layout, 0, a.make(graph.Routine, graph.Layout{}, attr, t))
}

func randomGraph(seed uint64, symbolic bool) *sketch {
	a := &author{sketch: newSketch(seed)}
	a.dtypes = []dense.DType{dense.Int64, dense.Int32, dense.Int16, dense.Int8, dense.Uint8}
	if !symbolic {
		a.dtypes = append(a.dtypes, dense.Float64, dense.Float16, dense.BFloat16)
		a.dtypes = append(a.dtypes, slices.Repeat([]dense.DType{dense.Float32}, 8)...)
	}
	var sizes []graph.Int
	for range 1 + a.random.IntN(4) {
		if size := a.size(); graph.ProductOf(sizes).Mul(size).Hint() < mostElements {
			sizes = append(sizes, size)
		}
	}
	if dim := a.random.IntN(len(sizes)); symbolic {
		sizes[dim] = a.Symbols.NewInt(sizes[dim].Hint() + 1)
	}

	a.tensors = []tensor{a.input(choose(a, a.dtypes...), sizes...)}
	a.Inputs[0].Attr.(*graph.InputAttr).Stable = seed%3 == 0
	for range 1 + a.random.IntN(12) {
		if t := choose(a, moves...)(a, a.recent()); t.Numel().Hint() < mostElements {
			a.tensors = append(a.tensors, t)
		}
	}
	a.finish(a.tensors[len(a.tensors)-1], a.recent())
	return a.sketch
}

func TestRandomGraphs(t *testing.T) {
	native, portable := NewMachine(2), newMachine(1, isa.Portable())
	defer native.Close()
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := randomGraph(seed, seed%4 == 3)
			agree(t, s, native, Options{Eager: true}, s.Symbols.Hints)
			agree(t, s, portable, Options{}, s.Symbols.Hints)
			runs := [][]int{s.Symbols.Hints}
			for _, hint := range s.Symbols.Hints {
				runs = append(runs, []int{hint + 1}, []int{hint - 1}, []int{2 * hint})
			}
			agree(t, s, native, Options{Transactional: true}, runs...)
		})
	}
}

// agree compares a program with the oracle, for each list of symbols that passes the guards.
func agree(t *testing.T, s *sketch, m *Machine, options Options, runs ...[]int) {
	t.Helper()
	p, err := m.Compile(&s.Graph, options)
	if err != nil {
		t.Fatalf("%v\n%v", err, &s.Graph)
	}
	for _, symbols := range runs {
		if !s.Symbols.Hold(symbols) || !s.fits(symbols) {
			continue
		}
		if difference := s.compare(p, symbols); difference != "" {
			t.Fatalf("%+v on %v, symbols %v: %s\n%v\n%v", options, m.kernels.Name, symbols, difference, &s.Graph, p)
		}
	}
}

// fits reports whether the inputs have room for the sizes.
func (s *sketch) fits(symbols []int) bool {
	return !slices.ContainsFunc(s.Nodes, func(node *graph.Node) bool {
		return node.Numel().Eval(symbols) > spareRoom*node.Numel().Hint()
	})
}

func (s *sketch) run(p *Program, symbols []int) (inputs []Input, outputs []*dense.Storage, err error) {
	for _, storage := range s.storages {
		inputs = append(inputs, Input{Storage: cloneStorage(storage)})
	}
	outputs = make([]*dense.Storage, len(s.Outputs))
	return inputs, outputs, p.Run(inputs, symbols, outputs)
}

func (s *sketch) compare(p *Program, symbols []int) string {
	want := evaluate(&s.Graph, s.storages, symbols)
	inputs, outputs, err := s.run(p, symbols)
	if fmt.Sprint(err) != fmt.Sprint(want.err) {
		return fmt.Sprintf("error %v, want %v", err, want.err)
	}

	for i, input := range inputs {
		expected := s.storages[i]
		if err == nil {
			expected = want.values[s.memories[i].node.ID].Storage
		}
		difference := s.differ(input.Storage, expected, s.dtypeOf(i))
		if difference != "" && (err == nil || p.options.Transactional) {
			return fmt.Sprintf("input %d: %s", i, difference)
		}
	}
	for i, output := range s.Outputs {
		if err != nil {
			break
		}
		if difference := s.differ(outputs[i], want.values[output.ID].Storage, output.DType); difference != "" {
			return fmt.Sprintf("output %d: %s", i, difference)
		}
	}
	return ""
}

func (s *sketch) dtypeOf(input int) dense.DType {
	if region, written := s.memories[input].node.Attr.(graph.Layout); written {
		return region.DType
	}
	return dense.Uint8
}

func (s *sketch) differ(got, want *dense.Storage, dtype dense.DType) string {
	if got.Len() != want.Len() {
		return fmt.Sprintf("%d bytes, want %d", got.Len(), want.Len())
	}
	a, b := dense.View{Storage: got, DType: dtype}, dense.View{Storage: want, DType: dtype}
	for i := range got.Len() / dtype.Size() {
		x, y := a.Float(i), b.Float(i)
		near := s.rounded && math.Abs(x-y) <= math.Abs(y)*[...]float64{2: 1e-2, 4: 1e-6, 8: 1e-14}[dtype.Size()]
		if x != y && !near && !(math.IsNaN(x) && math.IsNaN(y)) || dtype.IsInteger() && a.Int(i) != b.Int(i) {
			return fmt.Sprintf("element %d is %v, want %v", i, x, y)
		}
	}
	return ""
}
