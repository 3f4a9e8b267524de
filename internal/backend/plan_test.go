package backend

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

var update = flag.Bool("update", false, "rewrite the golden plans")

// planned are graphs whose plans show one ability each.
var planned = map[string]func(s *sketch) []tensor{
	"outputs_share_a_loop": func(s *sketch) []tensor {
		x, y := s.floats(4, 50), s.floats(50)
		shared := s.apply(graph.Sqrt, s.apply(graph.Abs, s.apply(graph.Add, x, y)))
		return []tensor{s.apply(graph.Neg, shared), s.apply(graph.Mul, shared, x)}
	},
	"softmax_is_one_kernel": func(s *sketch) []tensor {
		x := s.floats(6, 5, 40)
		weights := s.apply(graph.Exp, s.apply(graph.Sub, x, s.reduce(graph.Maximum, x, 2)))
		return []tensor{s.apply(graph.Div, weights, s.reduce(graph.Sum, weights, 2))}
	},
	"channel_statistics_share_a_walk": func(s *sketch) []tensor {
		x, grad := s.floats(4, 6, 64), s.floats(4, 6, 64)
		shared := s.apply(graph.Abs, s.apply(graph.Neg, s.apply(graph.Mul, x, grad)))
		total := s.apply(graph.Neg, s.reduce(graph.Sum, grad, 0, 2))
		return []tensor{shared, s.apply(graph.Mul, shared, total), s.reduce(graph.Sum, shared, 0, 2)}
	},
	"epilogue_through_reshape": func(s *sketch) []tensor {
		product := s.matMul(s.floats(12, 16), s.weights(24, 16).transpose(0, 1)).reshape(graph.Ns(3, 4, 24)...)
		active := s.apply(graph.Max, s.apply(graph.Add, product, s.weights(24)), s.like(product, 0))
		return []tensor{s.apply(graph.Add, active, s.floats(3, 4, 24))}
	},
	"channels_stay_last": func(s *sketch) []tensor {
		x := s.conv(s.floats(1, 3, 9, 9), s.weights(16, 3, 2, 2))
		s.write(x, s.apply(graph.Max, x, s.like(x, 0)))
		pooled := s.reduce(graph.Maximum, x.unfold(2, 2, 2).unfold(3, 2, 2), 4, 5).reshape(graph.Ns(1, 16, 4, 4)...)
		return []tensor{s.conv(pooled, s.weights(8, 16, 1, 1))}
	},
	"saved_values_keep_their_layout": func(s *sketch) []tensor {
		x := s.conv(s.floats(2, 3, 5, 5), s.floats(16, 3, 2, 2))
		x = s.apply(graph.Abs, x)
		saved := s.make(graph.Cast, PreferredLayouts(&s.Graph, []*graph.Node{x.node})[0], nil, x)
		restored := s.make(graph.Cast, x.Layout, graph.Nominal{}, s.floats(2, 4, 4, 16).transpose(1, 3).transpose(2, 3))
		return []tensor{saved, s.conv(s.apply(graph.Neg, restored), s.floats(8, 16, 1, 1))}
	},
	"growing_concats_share_memory": func(s *sketch) []tensor {
		parts := []tensor{s.conv(s.floats(2, 3, 5, 5), s.weights(8, 3, 2, 2))}
		for range 4 {
			joined := s.apply(graph.Abs, s.join(1, parts...))
			parts = append(parts, s.conv(joined, s.weights(2, joined.Sizes[1].Hint(), 1, 1)))
		}
		return parts[len(parts)-1:]
	},
	"writes_keep_channels_last": func(s *sketch) []tensor {
		x := s.conv(s.floats(2, 3, 5, 5), s.weights(16, 3, 2, 2))
		canvas := s.make(graph.Const, graph.Contiguous(x.DType, graph.Ns(2, 16, 9, 6)), graph.FloatScalar(0))
		for _, top := range []int{0, 5} {
			s.write(canvas.narrow(2, graph.N(top), graph.N(4)).narrow(3, graph.N(1), graph.N(4)), x)
		}
		return []tensor{s.conv(canvas, s.weights(8, 16, 1, 1))}
	},
	"residuals_follow_products": func(s *sketch) []tensor {
		x := s.floats(16, 12).transpose(0, 1)
		sum := s.make(graph.Add, x.Layout, nil, x, s.matMul(s.floats(12, 8), s.weights(8, 16)))
		return []tensor{s.matMul(sum, s.weights(16, 8))}
	},
	"weights_are_prepared_once": func(s *sketch) []tensor {
		scale := s.apply(graph.Sqrt, s.apply(graph.Abs, s.weights(32)))
		return []tensor{s.apply(graph.Mul, s.floats(5, 32), scale)}
	},
	"cache_update_is_in_place": func(s *sketch) []tensor {
		cache, row := s.floats(3, 100, 16), s.floats(3, 1, 16)
		position := s.apply(graph.Abs, s.input(dense.Int64, graph.N(1))).expand(row.Sizes)
		s.write(cache, s.scatter(graph.Replace, cache, 1, position, row))
		return nil
	},
	"embedding_loads_rows": func(s *sketch) []tensor {
		ids := s.apply(graph.Abs, s.input(dense.Int64, graph.Ns(7, 1)...))
		ids = s.check(ids, s.apply(graph.Lt, ids, s.like(ids, 10)))
		return []tensor{s.gather(s.weights(10, 32), 0, ids.expand(graph.Ns(7, 32)))}
	},
	"overlap_goes_through_a_copy": func(s *sketch) []tensor {
		x := s.floats(20)
		s.write(x.narrow(0, graph.N(1), graph.N(19)), x.narrow(0, graph.N(0), graph.N(19)))
		return nil
	},
	"only_writes_before_a_check_are_logged": func(s *sketch) []tensor {
		x, ids := s.floats(20), s.input(dense.Int64, graph.N(3))
		s.write(x.narrow(0, graph.N(2), graph.N(4)), s.floats(4))
		s.check(ids, s.apply(graph.Lt, ids, s.like(ids, 0)))
		s.write(x, s.apply(graph.Neg, x))
		return nil
	},
	"long_sum_is_cut": func(s *sketch) []tensor {
		return []tensor{s.reduce(graph.Sum, s.floats(100_003), 0), s.reduce(graph.Sum, s.floats(1031, 33), 0)}
	},
	"one_row_is_computed": func(s *sketch) []tensor {
		x := s.input(dense.Float32, s.Symbols.NewInt(9), graph.N(16))
		x.Sizes[0].Gt(graph.N(1)) // the guard that any dynamic size has
		y := s.apply(graph.Add, s.matMul(s.apply(graph.Sub, x, s.reduce(graph.Maximum, x, 1)), s.weights(16, 16)), x)
		return []tensor{s.apply(graph.Neg, y.narrow(0, x.Sizes[0].Sub(graph.N(1)), graph.N(1)))}
	},
	"sizes_are_arguments": func(s *sketch) []tensor {
		x := s.input(dense.Float32, s.Symbols.NewInt(5), graph.N(24))
		return []tensor{s.apply(graph.Sub, x, s.reduce(graph.Sum, x, 1))}
	},
}

func TestPlans(t *testing.T) {
	m := NewMachine(2)
	defer m.Close()
	for name, build := range planned {
		t.Run(name, func(t *testing.T) {
			s, options := newSketch(1), Options{Transactional: true}
			p, err := m.Compile(s.finish(build(s)...), options)
			if err != nil {
				t.Fatal(err)
			}
			golden := filepath.Join("testdata", name+".txt")
			if *update {
				if err := os.WriteFile(golden, []byte(p.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || string(want) != p.String() {
				t.Errorf("got\n%v\nwant\n%s%v", p, want, err)
			}
			s.rounded = name == "softmax_is_one_kernel"
			agree(t, s, m, options, s.Symbols.Hints)
		})
	}
}
