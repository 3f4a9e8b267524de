package tensor_test

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/magneto/magneto/tensor"
)

type unary = func(*tensor.Tensor) *tensor.Tensor

func TestCompileAgreesWithEager(t *testing.T) {
	g := tensor.NewGenerator(0)
	weight, bias := g.Randn(tensor.Float32, 6, 6), g.Randn(tensor.Float32, 6)
	functions := map[string]unary{
		"layer":    func(x *tensor.Tensor) *tensor.Tensor { return x.Linear(weight, bias).GELU().Softmax(-1) },
		"itself":   func(x *tensor.Tensor) *tensor.Tensor { return x },
		"view":     func(x *tensor.Tensor) *tensor.Tensor { return x.Transpose(0, 1).Slice(0, 1, 4) },
		"aliases":  func(x *tensor.Tensor) *tensor.Tensor { return x.Mul(weight.Select(0, 1)).Add(weight.Select(0, 2)) },
		"sorted":   func(x *tensor.Tensor) *tensor.Tensor { values, _ := x.Exp().TopK(2, 1); return values },
		"nonzero":  func(x *tensor.Tensor) *tensor.Tensor { return x.Sin().Index(x.Select(1, 0).Gt(0)).Add(1) },
		"nested":   func(x *tensor.Tensor) *tensor.Tensor { return tensor.Compile((*tensor.Tensor).Tanh)(x.Neg()).Mul(x) },
		"attended": func(x *tensor.Tensor) *tensor.Tensor { return tensor.Attention(x, x, x, nil) },
		"dropped":  func(x *tensor.Tensor) *tensor.Tensor { return tensor.NewGenerator(3).Dropout(x.Cos(), 0.5) },
		"branch": func(x *tensor.Tensor) *tensor.Tensor {
			y := x.Square()
			if positive, _ := tensor.Item[bool](x.Sum().Gt(0)); positive {
				return y.Add(x)
			}
			return y.Sub(x)
		},
	}
	for name, f := range functions {
		t.Run(name, func(t *testing.T) {
			fast, data := tensor.Compile(f), g.Randn(tensor.Float32, 12, 6)
			for _, rows := range [][2]int{{0, 4}, {4, 8}, {7, 12}} {
				x := data.Slice(0, rows[0], rows[1])
				agree(t, fast(x), f(x))

				leaf := x.WithGrad()
				agree(t, gradient(t, fast(leaf).Square().Sum(), leaf), gradient(t, f(leaf).Square().Sum(), leaf))
			}
		})
	}
}

func gradient(t *testing.T, y, x *tensor.Tensor) *tensor.Tensor {
	t.Helper()
	grads, err := tensor.Gradients(y, x)
	if err != nil {
		t.Fatal(err)
	}
	return grads[0]
}

// One compiled function takes a different random path on each call, which its cache must tell apart.
func TestCompileRandomPrograms(t *testing.T) {
	steps := []func(a, b *tensor.Tensor, f float64) *tensor.Tensor{
		func(a, b *tensor.Tensor, _ float64) *tensor.Tensor { return a.Sub(b) },
		func(a, b *tensor.Tensor, _ float64) *tensor.Tensor { return a.MatMul(b).Tanh() },
		func(a, _ *tensor.Tensor, _ float64) *tensor.Tensor { return a.Transpose(0, 1) },
		func(a, _ *tensor.Tensor, f float64) *tensor.Tensor { return a.Mul(f) },
		func(a, _ *tensor.Tensor, f float64) *tensor.Tensor { return a.Abs().Add(1).Pow(f) },
	}
	var seed uint64
	f := func(x []*tensor.Tensor) []*tensor.Tensor {
		path := rand.New(rand.NewPCG(seed%12, 0))
		values := append([]*tensor.Tensor{}, x...)
		pick := func() *tensor.Tensor { return values[path.IntN(len(values))] }
		for range 4 {
			values = append(values, steps[path.IntN(len(steps))](pick(), pick(), float64(seed/12)/2))
		}
		return []*tensor.Tensor{values[len(values)-1], pick(), pick()}
	}

	fast, g := tensor.Compile(f), tensor.NewGenerator(0)
	for seed = range 72 {
		data := g.Randn(tensor.Float64, 4, 3)
		x := []*tensor.Tensor{data.Slice(0, 0, 3), data.Slice(0, int(seed/24%2), 3+int(seed/24%2))}
		got := fast(x)
		for i, want := range f(x) {
			agree(t, got[i], want)
		}
	}
}

func TestCompileSeesNewWeights(t *testing.T) {
	const size = 64
	memory := make([]float32, size*size)
	borrowed, owned := tensor.FromSlice(memory, size, size), tensor.Zeros(tensor.Float32, size, size)
	f := func(x *tensor.Tensor) *tensor.Tensor { return x.MatMul(borrowed).Add(x.MatMul(owned)) }
	fast, x := tensor.Compile(f), tensor.Ones(tensor.Float32, size, size)

	for round := range 4 {
		for i := range memory {
			memory[i] = float32(round)
		}
		if err := owned.Assign(10 * round); err != nil {
			t.Fatal(err)
		}
		for range 3 {
			want := tensor.Full(tensor.Float32, 11*round*size, size, size)
			agree(t, fast(x), want)
			agree(t, f(x), want)
		}
	}
}

func TestCompileErrors(t *testing.T) {
	x, weight := tensor.Ones(tensor.Float32, 2, 3), tensor.Ones(tensor.Float32, 3)
	var kept *tensor.Tensor
	tests := map[string]unary{
		"tensor: MatMul: mat1 and mat2": func(x *tensor.Tensor) *tensor.Tensor { return x.MatMul(x).Exp() },
		"tensor: IndexSelect: index": func(x *tensor.Tensor) *tensor.Tensor {
			return x.Exp().IndexSelect(0, tensor.FromSlice([]int{7})).Sum()
		},
		"tensor: Mul: an operand was overwritten": func(x *tensor.Tensor) *tensor.Tensor {
			defer func() { _ = weight.Assign(2) }()
			return x.Mul(weight)
		},
		"two calls of compiled functions": func(outer *tensor.Tensor) *tensor.Tensor {
			return tensor.Compile(func(inner *tensor.Tensor) *tensor.Tensor { return inner.Add(outer) })(weight)
		},
		"the tensor is nil": func(*tensor.Tensor) *tensor.Tensor { return nil },
	}
	for want, f := range tests {
		if err := tensor.Compile(f)(x).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	tensor.Compile(func(x *tensor.Tensor) *tensor.Tensor { kept = x.Exp(); return kept.Sum() })(x)
	if err := kept.Add(1).Err(); err == nil || !strings.Contains(err.Error(), "did not return it") {
		t.Errorf("a tensor that was not returned gave %v", err)
	}
}

func TestCompileFromManyGoroutines(t *testing.T) {
	weight := tensor.NewGenerator(0).Randn(tensor.Float32, 32, 32).WithGrad()
	f := func(x *tensor.Tensor) *tensor.Tensor { return x.MatMul(weight.Transpose(0, 1)).Tanh().Mean() }
	fast := tensor.Compile(f)

	var group sync.WaitGroup
	for worker := range 8 {
		group.Go(func() {
			g := tensor.NewGenerator(uint64(worker))
			for call := range 20 {
				x := g.Randn(tensor.Float32, 1+call%3, 32)
				got, err := tensor.Gradients(fast(x), weight)
				want, wantErr := tensor.Gradients(f(x), weight)
				if err != nil || wantErr != nil {
					t.Error(err, wantErr)
					return
				}
				agree(t, got[0], want[0])
				if err := fast(x).Backward(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
}

func BenchmarkBlock(b *testing.B) {
	g := tensor.NewGenerator(0)
	up, down, gain := g.Randn(tensor.Float32, 512, 128), g.Randn(tensor.Float32, 128, 512), g.Randn(tensor.Float32, 128)
	block := func(x *tensor.Tensor) *tensor.Tensor {
		normal := x.Mul(x.Square().Mean(-1).Unsqueeze(-1).Add(1e-6).Rsqrt()).Mul(gain)
		hidden := normal.Linear(up, nil)
		return hidden.Mul(hidden.Sigmoid()).Linear(down, nil).Add(x)
	}
	for name, f := range map[string]unary{"eager": block, "compiled": tensor.Compile(block)} {
		for size, rows := range map[string]int{"row": 1, "batch": 256} {
			b.Run(name+"/"+size, func(b *testing.B) {
				x := g.Randn(tensor.Float32, rows, 128)
				for b.Loop() {
					f(x)
				}
			})
		}
	}
}
