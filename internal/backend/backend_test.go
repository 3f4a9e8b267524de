package backend

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel/amd64"
	"github.com/magneto/magneto/internal/kernel/arm64"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

func compile(tb testing.TB, m *Machine, g *graph.Graph, options Options) *Program {
	tb.Helper()
	p, err := m.Compile(g, options)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func (s *sketch) direct() (inputs []Input, outputs []*dense.Storage) {
	for _, storage := range s.storages {
		inputs = append(inputs, Input{Storage: storage})
	}
	return inputs, make([]*dense.Storage, len(s.Outputs))
}

func (s *sketch) results(tb testing.TB, p *Program) []*dense.Storage {
	tb.Helper()
	inputs, outputs := s.direct()
	if err := p.Run(inputs, s.Symbols.Hints, outputs); err != nil {
		tb.Fatal(err)
	}
	return outputs
}

func TestFloatFunctionsOnSpecialValues(t *testing.T) {
	m := NewMachine(1)
	for op := range floatRules {
		for _, dtype := range []dense.DType{dense.Float16, dense.BFloat16, dense.Float32, dense.Float64} {
			s := newSketch(uint64(op))
			operands := []tensor{s.input(dtype, graph.N(21)), s.input(dtype, graph.N(21))}
			for i, special := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0.25, -1.5} {
				dense.View{Storage: s.storages[0], DType: dtype}.SetFloat(4*i, special)
			}
			if op < graph.Add {
				operands = operands[:1]
			}
			s.finish(s.apply(op, operands...))
			s.rounded = true
			agree(t, s, m, Options{Eager: true}, nil)
		}
	}
}

func TestLargeNestsAreShared(t *testing.T) {
	m := NewMachine(3)
	defer m.Close()
	for _, sizes := range [][]int{{601, 67}, {2, 3, 131, 45}, {1, 70_001}} {
		s := newSketch(2)
		x, last := s.floats(sizes...), len(sizes)-1
		dense.Elements[float32](s.storages[0])[30_000] = 9
		centred := s.apply(graph.Sub, x, s.reduce(graph.Maximum, x, last))
		turned := x.transpose(0, last)
		s.finish(centred, s.reduce(graph.Sum, x, 0), s.reduce(graph.Sum, centred, 0, last),
			s.reduce(graph.ArgMin, x, last), s.reduce(graph.ArgMax, turned, 0, last), s.apply(graph.Neg, turned))
		agree(t, s, m, Options{}, nil)
		agree(t, s, m, Options{Eager: true}, nil)
	}
}

func TestSumsAreAccurateWhateverTheThreads(t *testing.T) {
	s := newSketch(3)
	x := s.floats(2048, 1024)
	values := dense.Elements[float32](s.storages[0])
	for i := range values {
		values[i] = 0.1
	}
	s.finish(s.reduce(graph.Sum, x, 0, 1), s.reduce(graph.Sum, x, 0), s.reduce(graph.Sum, x, 1))

	alone := s.results(t, compile(t, NewMachine(1), &s.Graph, Options{}))
	shared := s.results(t, compile(t, NewMachine(5), &s.Graph, Options{}))
	for i, terms := range []float32{2048 * 1024, 2048, 1024} {
		if got := dense.Elements[float32](alone[i])[0]; math.Abs(float64(got/terms)-0.1) > 3e-8 {
			t.Errorf("%v tenths sum to %v", terms, got)
		}
		if !slices.Equal(alone[i].Bytes(), shared[i].Bytes()) {
			t.Errorf("the sum of %v terms depends on the threads", terms)
		}
	}
}

func TestWritesToWeightsAreSeen(t *testing.T) {
	for _, options := range []Options{{}, {Eager: true}} {
		s := newSketch(4)
		product := s.matMul(s.floats(20, 48), s.weights(40, 48).transpose(0, 1))
		s.finish(s.apply(graph.Add, product, s.apply(graph.Abs, s.weights(40))))
		p := compile(t, NewMachine(1), &s.Graph, options)
		for round := range 9 {
			if round%3 == 2 {
				changed := s.storages[1+round%2]
				dense.Elements[float32](changed)[0] += 7
				changed.Touch()
			}
			want := evaluate(&s.Graph, s.storages, nil).values[s.Outputs[0].ID].Storage
			if difference := s.differ(s.results(t, p)[0], want, dense.Float32); difference != "" {
				t.Fatalf("%+v, round %d: %s", options, round, difference)
			}
		}
	}
}

func TestPackingChangesNoBit(t *testing.T) {
	for _, rows := range []int{1, 3, 40} {
		for _, options := range []Options{{}, {Eager: true}} {
			s := newSketch(11)
			s.finish(s.matMul(s.floats(rows, 200), s.weights(70, 200).transpose(0, 1)))
			for _, storage := range s.storages {
				for i := range storage.Len() / 4 {
					dense.Elements[float32](storage)[i] = s.random.Float32()
				}
			}
			p := compile(t, NewMachine(1), &s.Graph, options)
			if first, second := s.results(t, p)[0], s.results(t, p)[0]; !slices.Equal(first.Bytes(), second.Bytes()) {
				t.Errorf("%d rows, %+v: the second run differs from the first", rows, options)
			}
		}
	}
}

func TestPackedWeightsReplaceTheirOriginal(t *testing.T) {
	for name, build := range map[string]func(s *sketch) tensor{
		"linear": func(s *sketch) tensor {
			return s.matMul(s.floats(2, 17, 101), s.weights(203, 101).transpose(0, 1).expand(graph.Ns(2, 101, 203)))
		},
		"batched": func(s *sketch) tensor { return s.matMul(s.floats(3, 17, 60), s.weights(3, 60, 75)) },
		"conv":    func(s *sketch) tensor { return s.conv(s.floats(1, 35, 5, 5), s.weights(70, 35, 2, 2)) },
	} {
		s, m := newSketch(12), NewMachine(1)
		p := compile(t, m, s.finish(build(s)), Options{})
		original := s.storages[weights].Bytes()
		s.storages[weights], _ = m.Allocator().New(len(original))
		copy(s.storages[weights].Bytes(), original)
		block := weak.Make(&s.storages[weights].Bytes()[0])

		first := s.results(t, p)[0]
		s.results(t, p)
		runtime.GC()
		if later := s.results(t, p)[0]; block.Value() != nil || !slices.Equal(first.Bytes(), later.Bytes()) {
			t.Errorf("%s: the original is kept, or the result has changed", name)
		}
		if !slices.Equal(s.storages[weights].Bytes(), original) {
			t.Errorf("%s: the weights came back changed", name)
		}
	}
}

func TestManyGoroutinesShareAProgram(t *testing.T) {
	s, m := newSketch(5), NewMachine(2)
	defer m.Close()
	x := s.matMul(s.input(dense.Float32, s.Symbols.NewInt(9), graph.N(16)), s.weights(16, 30))
	p := compile(t, m, s.finish(s.apply(graph.Sub, x, s.reduce(graph.Sum, x, 1))), Options{})

	var callers sync.WaitGroup
	for caller := range 6 {
		callers.Go(func() {
			for range 10 {
				if difference := s.compare(p, []int{5 + caller}); difference != "" {
					t.Error(difference)
				}
			}
		})
	}
	callers.Wait()
}

func TestFailureTakesBackRandomDraws(t *testing.T) {
	s, generator := newSketch(10), dense.NewGenerator(1)
	s.make(graph.Routine, graph.Layout{}, &graph.RoutineAttr{Generator: generator, Run: func(_ *parallel.Turn, _, _ []dense.View) error {
		generator.Uint32()
		return nil
	}})
	x := s.input(dense.Int64, graph.N(3))
	s.finish(s.check(x, s.apply(graph.Lt, x, x)))

	for _, transactional := range []bool{true, false} {
		before := *generator
		_, _, err := s.run(compile(t, NewMachine(1), &s.Graph, Options{Transactional: transactional}), nil)
		if err == nil || (*generator == before) != transactional {
			t.Errorf("transactional %v: error %v, generator restored %v", transactional, err, *generator == before)
		}
	}
}

func TestComplexNumbersArePairs(t *testing.T) {
	s := newSketch(6)
	x := s.input(dense.Complex64, graph.Ns(2, 3)...)
	copy(dense.Elements[complex64](s.storages[0]), []complex64{1i, 2, 3 + 1i, 4, 5 - 2i, 6})
	s.finish(s.cast(s.apply(graph.Mul, x.transpose(0, 1), x.transpose(0, 1)), dense.Complex128))

	got := dense.Elements[complex128](s.results(t, compile(t, NewMachine(1), &s.Graph, Options{}))[0])
	if want := []complex128{-1, 16, 4, 21 - 20i, 8 + 6i, 36}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefusals(t *testing.T) {
	huge := func(sizes ...int) func(s *sketch) tensor {
		return func(s *sketch) tensor { return s.apply(graph.Neg, s.floats(1).expand(graph.Ns(sizes...))) }
	}
	for _, test := range []struct {
		kind    diag.Kind
		message string
		build   func(s *sketch) tensor
	}{
		{diag.OutOfMemory, "can't allocate memory", huge(1<<22, 1<<22)},
		{diag.OutOfMemory, "can't allocate memory", huge(1<<29, 1<<29)},
		{diag.Runtime, "overflowed", huge(1<<40, 1<<40)},
		{diag.NotImplemented, "exp is not implemented for complex64", func(s *sketch) tensor {
			return s.apply(graph.Exp, s.input(dense.Complex64, graph.N(2)))
		}},
		{diag.Runtime, "out of bounds for storage of size 16", func(s *sketch) tensor {
			return s.apply(graph.Neg, s.floats(4).narrow(0, graph.N(1), graph.N(4)))
		}},
	} {
		s := newSketch(7)
		p, err := NewMachine(1).Compile(s.finish(test.build(s)), Options{})
		if err == nil {
			_, _, err = s.run(p, nil)
		}
		if failure, ok := errors.AsType[*diag.Error](err); !ok || failure.Kind != test.kind ||
			!strings.Contains(failure.Message, test.message) {
			t.Errorf("got %v, want %v: %s", err, test.kind, test.message)
		}
	}
}

// recurrence is a long chain in which every value is used twice.
func recurrence(steps int) *sketch {
	s := newSketch(8)
	rows, state := s.floats(steps, 2), s.floats(1, 2)
	for step := range steps {
		row := rows.narrow(0, graph.N(step), graph.N(1))
		state = s.apply(graph.Min, s.apply(graph.Add, s.apply(graph.Abs, s.apply(graph.Neg, state)), row), state)
		if step%7 == 0 {
			state = s.apply(graph.Sub, state, s.reduce(graph.Maximum, state, 1))
		}
	}
	s.finish(state)
	return s
}

func TestLongGraphsShareKernels(t *testing.T) {
	s, m := recurrence(3000), NewMachine(1)
	agree(t, s, m, Options{}, nil)

	kernels := map[any]bool{}
	for _, step := range compile(t, m, &s.Graph, Options{}).steps {
		kernels[step.kernel.Kernel] = true
	}
	if len(kernels) > 30 {
		t.Errorf("%d kernels for one repeated step", len(kernels))
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, steps := range []int{1, 200, 20_000} {
		s, m := recurrence(steps), NewMachine(1)
		b.Run(fmt.Sprint(len(s.Nodes), " nodes"), func(b *testing.B) {
			for b.Loop() {
				compile(b, m, &s.Graph, Options{Eager: steps == 1})
			}
		})
	}
}

func BenchmarkEagerAdd(b *testing.B) {
	for _, size := range []int{8, 1 << 10, 1 << 16, 1 << 22} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := newSketch(9)
			s.finish(s.apply(graph.Add, s.floats(size), s.floats(size)))
			p := compile(b, NewMachine(1), &s.Graph, Options{Eager: true})
			inputs, outputs := s.direct()
			b.ReportAllocs()
			for b.Loop() {
				if err := p.Run(inputs, nil, outputs); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestScattersAreSharedAlongFreeAxes(t *testing.T) {
	m := NewMachine(3)
	defer m.Close()
	for dim := range 3 {
		for _, how := range []graph.Combine{graph.Replace, graph.Sum} {
			s := newSketch(5)
			values := s.floats(40, 33, 21)
			index := s.apply(graph.Abs, s.input(dense.Int64, values.Sizes...))
			s.finish(s.scatter(how, s.like(values, 0), dim, index, values))
			agree(t, s, m, Options{}, nil)
			agree(t, s, m, Options{Eager: true}, nil)

			actions := compile(t, m, &s.Graph, Options{}).bind(nil).actions
			if alone := actions[len(actions)-1].(*loops).alone; alone != (dim == 0) {
				t.Errorf("a scatter along dimension %d runs alone: %v", dim, alone)
			}
		}
	}
}

func TestScattersIntoWindowsAreNotShared(t *testing.T) {
	s := newSketch(5)
	windows, values := s.floats(3015).unfold(0, 16, 1), s.floats(3000, 16)
	index := s.apply(graph.Abs, s.input(dense.Int64, values.Sizes...))
	s.write(windows, s.scatter(graph.Sum, windows, 1, index, values))
	actions := compile(t, NewMachine(3), s.finish(), Options{}).bind(nil).actions
	if !actions[len(actions)-1].(*loops).alone {
		t.Error("threads share a scatter whose rows overlap")
	}
}

func TestLoadsAcrossTheLanes(t *testing.T) {
	for _, set := range []*isa.Set{isa.Host(), isa.Interpreted(amd64.AVX512()), isa.Interpreted(arm64.NEON())} {
		m := newMachine(1, set)
		for i, sizes := range [][]int{{2, 8, 8}, {3, 17, 45}, {1, 200, 9}, {2, 5, 131}} {
			s, dtype := newSketch(6), []dense.DType{dense.Float32, dense.Float64, dense.BFloat16}[i%3]
			x := s.input(dtype, graph.Ns(sizes...)...)
			turned := s.input(dtype, graph.Ns(sizes[0], sizes[2], sizes[1])...).transpose(1, 2)
			product := s.apply(graph.Mul, x, turned)
			total := s.reduce(graph.Sum, s.cast(product, dense.Float64), 0, 2)
			s.write(turned, s.apply(graph.Add, turned, x))
			s.finish(total, s.apply(graph.Sub, x, turned))
			agree(t, s, m, Options{}, nil)
			agree(t, s, m, Options{Eager: true}, nil)
		}
	}
}
