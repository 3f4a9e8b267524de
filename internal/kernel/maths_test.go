package kernel_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

type (
	builder = kernel.Builder
	value   = kernel.Value
)

// evaluate applies f, in dtype, to pairs of numbers that dtype holds exactly.
func evaluate(dtype dense.DType, f func(b *builder, x, y value) value, xs, ys []float64) []float64 {
	out := make([]float64, len(xs))
	isa.Host().Build("evaluate", func(b *builder) {
		b.ForLanes(b.Int(len(xs)), func(i, lanes value) {
			load := func(arg int) value {
				return b.Cast(b.Load(dense.Float64, kernel.Indexed(b.Arg(arg), i, 8), lanes), dtype)
			}
			b.Store(dense.Float64, kernel.Indexed(b.Arg(0), i, 8), b.Convert(f(b, load(1), load(2)), kernel.F64), lanes)
		})
	}).Run([]uint64{kernel.WordOf(out), kernel.WordOf(xs), kernel.WordOf(ys)})
	runtime.KeepAlive(xs)
	runtime.KeepAlive(ys)
	return out
}

func rounded(dtype dense.DType, x float64) float64 {
	if dtype == dense.Float32 {
		return float64(float32(x))
	}
	return x
}

// ulps is the distance from got to want in units of dtype's last place. Special values must match exactly.
func ulps(dtype dense.DType, got, want float64) float64 {
	nearest := rounded(dtype, want)
	if math.IsNaN(want) && math.IsNaN(got) || math.Float64bits(got) == math.Float64bits(nearest) {
		return 0
	}
	if want == 0 || math.IsNaN(got+want) || math.IsInf(got, 0) || math.IsInf(nearest, 0) {
		return math.Inf(1)
	}
	_, exponent := math.Frexp(want)
	if dtype == dense.Float32 {
		return math.Abs(got-want) / math.Ldexp(1, max(exponent-24, -149))
	}
	return math.Abs(got-want) / math.Ldexp(1, max(exponent-53, -1074))
}

var specials = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 0.5, -0.5, math.Inf(1), math.Inf(-1), math.NaN(),
	1e-42, -1e-42, 5e-324, 88.7, 89, -100, -104, 709, 711, -740, -750, math.MaxFloat32, -math.MaxFloat64,
}

// samples gives every pair of special values, and then numbers both moderate and of any size.
func samples(dtype dense.DType) (xs, ys []float64) {
	add := func(x, y float64) { xs, ys = append(xs, rounded(dtype, x)), append(ys, rounded(dtype, y)) }
	for _, x := range specials {
		for _, y := range specials {
			add(x, y)
		}
	}

	random := rand.New(rand.NewPCG(1, 2))
	anySize := func() float64 {
		if dtype == dense.Float32 {
			return float64(math.Float32frombits(random.Uint32()))
		}
		return math.Float64frombits(random.Uint64())
	}
	for range 5000 {
		add(random.NormFloat64(), random.NormFloat64())
		add(random.NormFloat64()*4, math.Round(random.NormFloat64()*2))
		add(random.NormFloat64()*50, random.NormFloat64())
		add(anySize(), anySize())
	}
	return xs, ys
}

// preciseLog avoids math.Log, which is wrong for subnormal numbers on some machines.
func preciseLog(x float64) float64 {
	if 0 < x && x < 0x1p-1000 {
		return math.Log(x*0x1p100) - 100*math.Ln2
	}
	return math.Log(x)
}

func TestFunctionsOfOneArgument(t *testing.T) {
	for _, c := range []struct {
		name  string
		emit  func(*builder, value) value
		want  func(float64) float64
		bound float64
	}{
		{"exp", (*builder).Exp, math.Exp, 1.5},
		{"exp2", (*builder).Exp2, math.Exp2, 1.5},
		{"expm1", (*builder).Expm1, math.Expm1, 2},
		{"log", (*builder).Log, preciseLog, 1.5},
		{"log1p", (*builder).Log1p, math.Log1p, 2},
		{"tanh", (*builder).Tanh, math.Tanh, 3},
		{"erf", (*builder).Erf, math.Erf, 1.5},
		{"sin", (*builder).Sin, math.Sin, 2},
		{"cos", (*builder).Cos, math.Cos, 2},
		{"sigmoid", (*builder).Sigmoid, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }, 2.5},
	} {
		for _, dtype := range []dense.DType{dense.Float32, dense.Float64} {
			xs, ys := samples(dtype)
			bound := c.bound
			if dtype == dense.Float64 {
				bound += 1.5 // the reference has an error of its own
			}
			for i, got := range evaluate(dtype, func(b *builder, x, _ value) value { return c.emit(b, x) }, xs, ys) {
				want := c.want(xs[i])
				flushed := c.name == "sigmoid" && got == 0 && want < 1e-38
				nearRoot := (c.name == "sin" || c.name == "cos") && math.Abs(xs[i]) > 1 && math.Abs(got-want) < 4e-16
				if ulps(dtype, got, want) > bound && !flushed && !nearRoot {
					t.Errorf("%v %s(%v) = %v, want %v", dtype, c.name, xs[i], got, want)
					break
				}
			}
		}
	}
}

func TestFunctionsOfTwoArguments(t *testing.T) {
	for _, dtype := range []dense.DType{dense.Float32, dense.Float64} {
		xs, ys := samples(dtype)
		powers, remainders := evaluate(dtype, (*builder).Pow, xs, ys), evaluate(dtype, (*builder).Fmod, xs, ys)
		for i, x := range xs {
			y := ys[i]
			if want := math.Mod(x, y); ulps(dtype, remainders[i], want) != 0 {
				t.Fatalf("%v fmod(%v, %v) = %v, want %v", dtype, x, y, remainders[i], want)
			}

			bound := 1.0
			if dtype == dense.Float64 {
				bound = 8 + min(math.Abs(y), 1000) + math.Abs(preciseLog(math.Abs(x))) // math.Pow's own error
			}
			if want := math.Pow(x, y); ulps(dtype, powers[i], want) > bound && math.Abs(x) >= 0x1p-1022 || x == 0 &&
				ulps(dtype, powers[i], want) != 0 {
				t.Fatalf("%v pow(%v, %v) = %v, want %v", dtype, x, y, powers[i], want)
			}
		}
	}
}

// The expected values were computed to 400 digits.
func TestHardCasesInFloat64(t *testing.T) {
	sin := func(b *builder, x, _ value) value { return b.Sin(x) }
	for _, c := range []struct {
		emit       func(b *builder, x, y value) value
		x, y, want float64
	}{
		{sin, 3.141592653589793, 0, 1.2246467991473532e-16},
		{sin, 1e+22, 0, -0.8522008497671888},
		{sin, 1.7976931348623157e+308, 0, 0.004961954789184062},
		{sin, 5706674932067741.0, 0, 4.237546464512562e-16},
		{(*builder).Pow, 1.41, 2000.5, 3.257128308228427e+298},
		{(*builder).Pow, 0.71, -1999.25, 2.3536740730653535e+297},
		{(*builder).Pow, 1.0000001, 5000000000.0, 1.4035575382338372e+217},
		{(*builder).Pow, 1e-310, -0.9, 1.0000000000000186e+279},
		{(*builder).Pow, 10, 15, 1000000000000000.0},
		{(*builder).Pow, 1e+300, 0.77, 1.0000000000000123e+231},
	} {
		got := evaluate(dense.Float64, c.emit, []float64{c.x}, []float64{c.y})[0]
		if ulps(dense.Float64, got, c.want) > 1 {
			t.Errorf("f(%v, %v) = %v, want %v", c.x, c.y, got, c.want)
		}
	}
}
