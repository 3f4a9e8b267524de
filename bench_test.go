package magneto_test

import (
	"context"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

// BenchmarkCall times whole calls of graphs whose kernels take next to nothing.
func BenchmarkCall(b *testing.B) {
	_, main := open(b, `
import torch
def add(x):
    return x + 1
class Scale(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.ones(4))
    def forward(self, x):
        return x * self.weight
`)
	x := tensor.FromSlice(make([]float32, 4))
	function, module := magneto.Compile(main.Attr("add")), magneto.Compile(call(b, main.Attr("Scale")))
	for _, test := range []struct {
		name string
		fast magneto.Value
		ctx  context.Context
	}{{"function", function, context.Background()}, {"module", module, context.Background()}, {"cancellable", module, b.Context()}} {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			call(b, test.fast, x)
			for b.Loop() {
				if _, err := test.fast.Call(test.ctx, x); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

const perceptron = `
import torch
from torch import nn
def net(width):
    return nn.Sequential(*(layer for _ in range(4) for layer in (nn.Linear(width, width), nn.GELU())))
`

// BenchmarkSideBySide calls one model from one goroutine for each core, with no helpers. Compare -cpu 1,2.
func BenchmarkSideBySide(b *testing.B) {
	_, main := open(b, perceptron, magneto.WithThreads(1))
	fast, x := magneto.Compile(call(b, main.Attr("net"), 256)), tensor.FromSlice(make([]float32, 32*256), 32, 256)
	call(b, fast, x)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if err := try(b, fast, x); err != nil {
				b.Error(err)
			}
		}
	})
}

func reportDelays(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	for unit, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99, "max-ms": 1} {
		b.ReportMetric(delays[int(share*float64(len(delays)-1))].Seconds()*1e3, unit)
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkNeighbour gives how late a goroutine wakes from a sleep while a model keeps every core busy.
func BenchmarkNeighbour(b *testing.B) {
	for _, callers := range []int{0, 1, 2, 16} {
		b.Run(strconv.Itoa(callers)+" callers", func(b *testing.B) {
			_, main := open(b, perceptron)
			fast, x := magneto.Compile(call(b, main.Attr("net"), 1024)), tensor.FromSlice(make([]float32, 512*1024), 512, 1024)
			call(b, fast, x)
			call(b, fast, x)

			ctx, stop := context.WithCancel(b.Context())
			var load sync.WaitGroup
			defer load.Wait()
			defer stop()
			for range callers {
				load.Go(func() {
					for ctx.Err() == nil {
						_, _ = fast.Call(ctx, x)
					}
				})
			}

			var delays []time.Duration
			for b.Loop() {
				due := time.Now().Add(rand.N(3 * time.Millisecond))
				time.Sleep(time.Until(due))
				delays = append(delays, time.Since(due))
			}
			reportDelays(b, delays)
		})
	}
}

// BenchmarkCancellation gives the time from a call's deadline to its return.
func BenchmarkCancellation(b *testing.B) {
	_, main := open(b, withGraph)
	for _, name := range slices.Sorted(maps.Keys(endless)) {
		b.Run(name, func(b *testing.B) {
			var delays []time.Duration
			for b.Loop() {
				due := time.Now().Add(30 * time.Millisecond)
				ctx, cancel := context.WithDeadline(b.Context(), due)
				_, _ = main.Attr("run").Call(ctx, endless[name], awaitEnd)
				delays = append(delays, time.Since(due))
				cancel()
			}
			reportDelays(b, delays)
		})
	}
}

// resident gives a line of Linux's account of the process's memory, in bytes.
func resident(b *testing.B, name string) float64 {
	status, _ := os.ReadFile("/proc/self/status")
	match := regexp.MustCompile(name + `:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		b.Skip("the system does not tell")
	}
	kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kilobytes * 1024
}

// BenchmarkServingMemory gives the whole process's memory, over the size of the weights, while it serves a model of
// GPT-2's shape. Run it alone.
func BenchmarkServingMemory(b *testing.B) {
	path := filepath.Join(b.TempDir(), "gpt2.safetensors")
	start := func() (*magneto.Runtime, magneto.Value) {
		rt, err := magneto.New(magneto.WithPath("testdata"))
		succeed(b, err)
		module, _ := rt.Import(b.Context(), "gpt2")
		return rt, call(b, module.Attr("GPT2"))
	}
	rt, net := start()
	succeed(b, net.SaveWeights(path))
	succeed(b, rt.Close())
	for range 3 {
		debug.FreeOSMemory() // blocks have finalizers
	}
	info, err := os.Stat(path)
	succeed(b, err)
	weights := float64(info.Size())
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // forgets the peak so far

	rt, net = start()
	defer rt.Close()
	succeed(b, net.LoadWeights(path))
	loaded, peak := resident(b, "VmRSS"), resident(b, "VmHWM")

	fast, most := magneto.Compile(net), 0.0
	for b.Loop() {
		// Prompts take turns with single tokens, whose products want the weights in another form.
		for i, length := range []int{8, 20, 20, 1, 1, 40, 1, 3, 1, 9, 1, 1, 64, 1, 1, 17, 1, 1} {
			if call(b, fast, tensor.FromSlice(make([]int64, length), 1, -1)); i >= 8 {
				most = max(most, resident(b, "VmRSS"))
			}
		}
	}
	b.ReportMetric(loaded/weights, "loaded/weights")
	b.ReportMetric(peak/weights, "peak-loading/weights")
	b.ReportMetric(most/weights, "serving/weights")
	b.ReportMetric(resident(b, "VmHWM")/weights, "peak/weights")
}
