package contract

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

func filled(order []int, sizes ...int) dense.View {
	v := newView(dense.Float32, sizes, order, 0)
	elements := dense.Elements[float32](v.Storage)
	for i := range elements {
		elements[i] = float32(i%13-6) / 8
	}
	return v
}

// measure reports the time of the lower quartile of runs, which other work on the machine hardly disturbs.
// It takes turns among several copies of large weights, so that they come from memory as they do in a model.
func measure(b *testing.B, multiplyAdds int, newTrial func() *trial) {
	const beyondCaches = 48 << 20
	pool := parallel.NewPool(0)
	defer pool.Close()

	c := newTrial()
	runs := []func(){c.prepare(testCache, pool)}
	if bytes := c.operands[weights].Storage.Len(); bytes > 520<<10 && c.op != graph.Attention {
		for range beyondCaches / bytes {
			c.operands[weights] = newTrial().operands[weights]
			runs = append(runs, c.prepare(testCache, pool))
		}
	}

	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		runs[i%len(runs)]()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	best := times[len(times)/4]
	b.ReportMetric(float64(best.Nanoseconds()), "ns/op")
	b.ReportMetric(2*float64(multiplyAdds)/float64(best.Nanoseconds()), "GFLOP/s")
}

func linear(m, k, n int, stable bool) *trial {
	rows := []int{0, 1}
	return &trial{
		op: graph.MatMul, stable: stable, result: filled(rows, m, n),
		operands: []dense.View{filled(rows, m, k), filled([]int{1, 0}, k, n)},
	}
}

func BenchmarkLinear(b *testing.B) {
	for _, s := range [][3]int{
		{128, 768, 2304}, {128, 3072, 768}, {256, 384, 1536}, {768, 128, 512}, {1024, 1024, 1024},
		{16, 768, 768}, {4, 576, 1536}, {1, 576, 1536}, {1, 1536, 576}, {1, 256, 512}, {4, 141, 128},
	} {
		for _, stable := range []bool{true, false} {
			b.Run(fmt.Sprint(s, stable), func(b *testing.B) {
				measure(b, volume(s[:]), func() *trial { return linear(s[0], s[1], s[2], stable) })
			})
		}
	}
}

func BenchmarkInt8(b *testing.B) {
	for _, s := range [][2]int{{576, 768}, {576, 1536}, {1536, 576}, {576, 16384}} {
		b.Run(fmt.Sprint(s), func(b *testing.B) {
			measure(b, volume(s[:]), func() *trial {
				c := linear(1, s[0], 1, true)
				c.operands[weights], c.result = newView(dense.Int8, s[:], []int{1, 0}, 0), filled([]int{0, 1}, 1, s[1])
				return c
			})
		})
	}
}

func BenchmarkWeightGradient(b *testing.B) {
	for _, s := range [][3]int{
		{512, 768, 128}, {128, 768, 512}, {128, 768, 128}, {800, 700, 200}, {768, 100, 256}, {1024, 304, 256},
		{288, 6272, 96}, {10001, 256, 128}, {768, 1000, 192}, {3072, 512, 768},
	} {
		b.Run(fmt.Sprint(s), func(b *testing.B) {
			measure(b, volume(s[:]), func() *trial {
				c := linear(s[0], s[1], s[2], false)
				c.operands = []dense.View{filled([]int{1, 0}, s[0], s[1]), filled([]int{0, 1}, s[1], s[2])}
				return c
			})
		})
	}
}

func BenchmarkConv(b *testing.B) {
	for _, s := range []struct{ side, in, out, taps, stride, groups int }{
		{224, 3, 64, 7, 2, 1}, {224, 3, 32, 3, 2, 1}, {56, 128, 128, 3, 2, 1},
		{56, 64, 64, 3, 1, 1}, {28, 128, 128, 3, 1, 1}, {14, 256, 256, 3, 1, 1}, {7, 512, 512, 3, 1, 1},
		{56, 64, 256, 1, 1, 1}, {56, 256, 64, 1, 1, 1}, {14, 1024, 256, 1, 1, 1}, {7, 512, 2048, 1, 1, 1},
		{112, 16, 96, 1, 1, 1}, {56, 144, 24, 1, 1, 1}, {14, 64, 384, 1, 1, 1},
		{112, 32, 32, 3, 1, 32}, {112, 96, 96, 3, 2, 96}, {56, 144, 144, 3, 1, 144}, {14, 576, 576, 3, 1, 576},
	} {
		b.Run(fmt.Sprint(s), func(b *testing.B) {
			channelsLast, side := []int{0, 2, 3, 1}, s.side/s.stride
			both := func(n int) []int { return []int{n, n} }
			measure(b, side*side*s.in*s.out*s.taps*s.taps/s.groups, func() *trial {
				return &trial{
					op: graph.Conv, stable: true, result: filled(channelsLast, 1, s.out, side, side),
					attr: graph.ConvAttr{
						Stride: both(s.stride), Padding: both(s.taps / 2), Dilation: both(1), Groups: s.groups,
					},
					operands: []dense.View{
						filled(channelsLast, 1, s.in, s.side, s.side),
						filled(sequence(0, 4), s.out, s.in/s.groups, s.taps, s.taps),
					},
				}
			})
		})
	}
}

func BenchmarkAttention(b *testing.B) {
	for _, s := range []struct {
		heads, queries, keys, depth int
		causal                      bool
	}{
		{12, 128, 128, 64, true}, {48, 64, 64, 32, false}, {12, 197, 197, 64, false},
		{12, 1024, 1024, 64, false}, {2, 2560, 2560, 64, false}, {9, 1, 256, 64, false},
	} {
		b.Run(fmt.Sprint(s), func(b *testing.B) {
			tokens := func(n int) dense.View { return filled([]int{0, 2, 1, 3}, 1, s.heads, n, s.depth) }
			measure(b, 2*s.heads*s.queries*s.keys*s.depth, func() *trial {
				return &trial{
					op: graph.Attention, attr: graph.AttentionAttr{Scale: 0.125, Causal: s.causal},
					operands: []dense.View{tokens(s.queries), tokens(s.keys), tokens(s.keys)},
					result:   tokens(s.queries),
				}
			})
		})
	}
}

func BenchmarkPlan(b *testing.B) {
	problem, set := linear(128, 768, 768, true).problem(2), isa.Host()
	for b.Loop() {
		Plan(isa.NewCache(set, 4), problem)
	}
}
