package kernel_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

func ExampleBuilder() {
	b := kernel.NewBuilder("double", isa.Portable().Target)
	b.ForLanes(b.Int(20), func(i, lanes kernel.Value) {
		at := kernel.Indexed(b.Arg(0), i, 4)
		x := b.Load(dense.Float32, at, lanes)
		b.Store(dense.Float32, at, b.Mul(x, b.Like(x, 2)), lanes)
	})
	fmt.Print(b.Finish())
	// Output:
	// kernel double
	//   v5 int = var 0
	//   loop
	//     v7 int = get v5
	//     v9 f32 = load float32[arg0+v7*4]
	//     v11 f32 = mul v9, 2
	//     store float32[arg0+v7*4], v11
	//     v14 int = add v7, 8
	//     v15 int = lt v14, 16
	//     set v5, v14
	//   repeat v15
	//   v19 f32 = load float32[arg0+64], 4
	//   v20 f32 = mul v19, 2
	//   store float32[arg0+64], v20, 4
}

// apply runs f on two lists of elements, and returns its results, which have the size of Out.
func apply[Out, In any](from, to dense.DType, f func(b *builder, x, y value) value, xs, ys []In) []Out {
	out := make([]Out, len(xs))
	isa.Host().Build("apply", func(b *builder) {
		b.ForLanes(b.Arg(3), func(i, lanes value) {
			load := func(arg int) value { return b.Load(from, kernel.Indexed(b.Arg(arg), i, from.Size()), lanes) }
			b.Store(to, kernel.Indexed(b.Arg(0), i, to.Size()), f(b, load(1), load(2)), lanes)
		})
	}).Run([]uint64{kernel.WordOf(out), kernel.WordOf(xs), kernel.WordOf(ys), uint64(len(xs))})
	runtime.KeepAlive(xs)
	runtime.KeepAlive(ys)
	return out
}

func checkCast[In any, Out comparable](t *testing.T, from, to dense.DType, xs []In, want []Out) {
	t.Helper()
	got := apply[Out](from, to, func(b *builder, x, _ value) value { return b.Cast(x, to) }, xs, xs)
	if !slices.Equal(got, want) {
		t.Errorf("%v %v as %v = %v, want %v", from, xs, to, got, want)
	}
}

// The expected values are PyTorch's on x86-64, but for the bits of a NaN.
func TestCasts(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	floats := []float32{-1.9, 2.9, 300, -3e9, 4294967808, 1e19, nan, -inf, 0}
	const min32, min64 = math.MinInt32, math.MinInt64

	checkCast(t, dense.Float32, dense.Int32, floats, []int32{-1, 2, 300, min32, min32, min32, min32, min32, 0})
	checkCast(t, dense.Float32, dense.Int64, floats, []int64{-1, 2, 300, -3e9, 4294967808, min64, min64, min64, 0})
	checkCast(t, dense.Float32, dense.Uint8, floats, []uint8{255, 2, 44, 0, 0, 0, 0, 0, 0})
	checkCast(t, dense.Float32, dense.Int8, floats, []int8{-1, 2, 44, 0, 0, 0, 0, 0, 0})
	checkCast(t, dense.Float32, dense.Bool, floats, []bool{true, true, true, true, true, true, true, true, false})
	checkCast(t, dense.Float32, dense.BFloat16,
		[]float32{1 + 0x1p-8, 1 + 0x3p-8, math.MaxFloat32, nan}, []uint16{0x3F80, 0x3F82, 0x7F80, 0x7FC0})
	checkCast(t, dense.Float32, dense.Float16,
		[]float32{1 + 0x1p-11, 1 + 0x3p-11, 65520, 0x1p-24}, []uint16{0x3C00, 0x3C02, 0x7C00, 1})

	integers := []int64{-1, 1<<60 + 1<<36 + 1, -(1<<60 + 1<<36 + 1), math.MaxInt64, min64, 1<<53 + 1}
	checkCast(t, dense.Int64, dense.Float32, integers,
		[]float32{-1, 1<<60 + 1<<37, -(1<<60 + 1<<37), 1 << 63, min64, 1 << 53})
	checkCast(t, dense.Int64, dense.Float64, integers,
		[]float64{-1, 1<<60 + 1<<36, -(1<<60 + 1<<36), 1 << 63, min64, 1 << 53})
	checkCast(t, dense.Int64, dense.Int16, integers, []int16{-1, 1, -1, -1, 0, 1})
	checkCast(t, dense.Uint32, dense.Float64, []uint32{math.MaxUint32}, []float64{math.MaxUint32})
}

func checkDivision[T int32 | int64](t *testing.T, dtype dense.DType, least T) {
	t.Helper()
	xs, ys := []T{7, -7, 7, least, 5, -(least + 1)}, []T{2, 2, -2, -1, 0, 3}
	want := []T{3, -3, -3, least, 0, xs[5] / 3}
	if got := apply[T](dtype, dtype, (*builder).Div, xs, ys); !slices.Equal(got, want) {
		t.Errorf("%v quotients are %v, want %v", dtype, got, want)
	}
	want = []T{1, -1, 1, 0, 5, 1}
	if got := apply[T](dtype, dtype, (*builder).Rem, xs, ys); !slices.Equal(got, want) {
		t.Errorf("%v remainders are %v, want %v", dtype, got, want)
	}
}

func TestDivisionNeverTraps(t *testing.T) {
	checkDivision[int32](t, dense.Int32, math.MinInt32)
	checkDivision[int64](t, dense.Int64, math.MinInt64)
}

func TestExtremesKeepNaN(t *testing.T) {
	nan := math.NaN()
	for want, f := range map[string]func(*builder, value, value) value{
		"[NaN NaN 1]": (*builder).Min,
		"[NaN NaN 2]": (*builder).Max,
		"[NaN 1.5 1.5]": func(b *builder, x, _ value) value {
			return b.Max(x, b.Like(x, 1.5))
		},
	} {
		if got := fmt.Sprint(evaluate(dense.Float32, f, []float64{nan, 1, 1}, []float64{1, nan, 2})); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestFailureReportsTheFirstBadLane(t *testing.T) {
	indices := []int64{0, 3, -4, 99, kernel.MaxLanes - 1: 0}
	status := isa.Host().Build("check", func(b *builder) {
		x := b.Load(dense.Int64, kernel.At(b.Arg(0), 0), kernel.All)
		b.FailIf(b.Or(b.Less(x, b.Like(x, 0)), b.Greater(x, b.Like(x, 9))), 7, x)
	}).Run([]uint64{kernel.WordOf(indices)})
	runtime.KeepAlive(indices)
	if status != (kernel.Status{Code: 7, Value: -4}) {
		t.Errorf("got %v", status)
	}
}

func TestMisusePanics(t *testing.T) {
	for want, misuse := range map[string]func(b *builder){
		"does not take": func(b *builder) { b.Add(b.Const(kernel.F32, 1), b.Const(kernel.I32, 1)) },
		"after the end of its block": func(b *builder) {
			var inner value
			b.If(b.Arg(0), func() { inner = b.AddInt(b.Arg(0), 1) })
			b.AddInt(inner, 1)
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			misuse(kernel.NewBuilder("wrong", isa.Portable().Target))
		}()
	}
}
