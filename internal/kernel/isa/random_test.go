package isa

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

type (
	builder = kernel.Builder
	value   = kernel.Value
	binary  = func(*builder, value, value) value
)

var seeds = flag.Uint64("seeds", 500, "how many random kernels to run on each instruction set")

const (
	inputBytes  = 1024
	outputBytes = 1 << 17
)

var (
	storedTypes = []dense.DType{
		dense.Bool, dense.Uint8, dense.Int8, dense.Int16, dense.Uint16, dense.Int32, dense.Uint32, dense.Int64,
		dense.Float16, dense.BFloat16, dense.Float32, dense.Float64,
	}
	numberTypes = []kernel.Type{kernel.Int, kernel.I32, kernel.I64, kernel.F32, kernel.F64}
	allTypes    = append([]kernel.Type{kernel.Mask}, numberTypes...)

	numberOps  = []binary{(*builder).Add, (*builder).Sub, (*builder).Mul, (*builder).Div}
	extremeOps = []binary{(*builder).RawMin, (*builder).RawMax, (*builder).Min, (*builder).Max}
	shiftOps   = []binary{(*builder).Shl, (*builder).Shr, (*builder).Sar}
	bitOps     = []binary{(*builder).And, (*builder).Or, (*builder).Xor, (*builder).AndNot}
	floatOps   = []func(*builder, value) value{
		(*builder).Sqrt, (*builder).Floor, (*builder).Ceil, (*builder).Trunc, (*builder).Round, (*builder).Neg,
		(*builder).Abs, (*builder).Exp, (*builder).Log, (*builder).Erf,
	}
	comparisons = []binary{
		(*builder).Equal, (*builder).NotEqual, (*builder).Less, (*builder).LessEqual,
	}
)

// generator writes a random kernel that keeps many values alive across nested blocks.
type generator struct {
	*builder
	random  *rand.Rand
	values  []value
	vars    []*kernel.Var
	written int
}

func oneOf[T any](g *generator, choices []T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) value(t kernel.Type) value {
	for range 12 {
		if v := oneOf(g, g.values); v.Type() == t {
			return v
		}
	}
	if g.random.IntN(3) == 0 {
		return g.ConstInt(t, oneOf(g, []int64{0, 1, -1, 2, 7, 32, 300, 1 << 40, -1 << 63}))
	}
	dtype := oneOf(g, storedTypes)
	if t == kernel.Int {
		return g.LoadInt(dtype, g.source())
	}
	return g.Convert(g.load(dtype), t)
}

func (g *generator) small(limit int) value {
	if g.random.IntN(2) == 0 {
		return g.Int(g.random.IntN(limit + 1))
	}
	return g.Min(g.And(g.value(kernel.Int), g.Int(31)), g.Int(limit))
}

func (g *generator) source() kernel.Address {
	return kernel.Indexed(g.Arg(0), g.small(8), oneOf(g, []int{1, 2, 4, 8, 12})).Plus(g.random.IntN(300))
}

func (g *generator) lanes() value {
	switch g.random.IntN(4) {
	case 0:
		return g.small(g.Target.Lanes)
	case 1:
		return g.Less(g.Load(dense.Int8, g.source(), kernel.All), g.Const(kernel.I32, 0))
	default:
		return kernel.All
	}
}

func (g *generator) load(dtype dense.DType) value {
	switch g.random.IntN(8) {
	case 0:
		return g.LoadSplat(dtype, g.source())
	case 1:
		return g.LoadStrided(dtype, g.source(), g.small(15), g.lanes())
	case 2:
		indices := g.value(oneOf(g, []kernel.Type{kernel.I32, kernel.I64}))
		return g.Gather(dtype, g.source(), g.And(indices, g.Like(indices, 31)), g.lanes())
	default:
		return g.Load(dtype, g.source(), g.lanes())
	}
}

// settled replaces NaNs, whose bits may differ between targets.
func (g *generator) settled(x value) value { return g.Select(g.IsNaN(x), g.Like(x, 3), x) }

func (g *generator) store(x value) {
	at, dtype := kernel.At(g.Arg(1), g.written%(outputBytes-512)), oneOf(g, storedTypes)
	g.written += 256
	if x.Type() == kernel.Int {
		g.StoreInt(dtype, at, x)
		return
	}
	x = g.Convert(g.settled(x), kernel.TypeOf(dtype))
	if g.random.IntN(6) == 0 {
		g.StoreStrided(dtype, at, g.small(15), x, g.lanes())
	} else {
		g.Store(dtype, at, x, g.lanes())
	}
}

func (g *generator) expression() value {
	t := oneOf(g, numberTypes)
	x, y := g.value(t), g.value(t)
	switch choice := g.random.IntN(10); {
	case choice < 2:
		return oneOf(g, numberOps)(g.builder, x, y)
	case choice == 2:
		return oneOf(g, extremeOps)(g.builder, x, y)
	case choice == 3:
		return oneOf(g, comparisons)(g.builder, x, y)
	case choice == 4:
		return g.Select(oneOf(g, comparisons)(g.builder, g.value(t), y), x, g.value(t))
	case choice == 5 && t.IsFloat():
		return oneOf(g, floatOps)(g.builder, x)
	case choice == 5:
		return oneOf(g, shiftOps)(g.builder, x, oneOf(g, []value{y, g.And(y, g.Like(y, 63))}))
	case choice == 6 && t.IsFloat():
		y = oneOf(g, []value{y, g.Convert(g.LoadSplat(oneOf(g, []dense.DType{dense.Float32, dense.Float64}), g.source()), t)})
		return oneOf(g, []value{g.FMA(x, y, g.value(t)), g.FMA(y, x, x), g.FNMA(x, y, g.value(t)), g.Mul(y, x)})
	case choice == 6:
		return oneOf(g, bitOps)(g.builder, x, y)
	case choice == 7:
		return g.Cast(x, oneOf(g, storedTypes))
	case t == kernel.Int:
		return oneOf(g, []value{g.MaskBits(g.value(kernel.Mask)), g.Splat(oneOf(g, numberTypes[1:]), x)})
	default:
		return g.shuffled(g.settled(x), y)
	}
}

func (g *generator) shuffled(x, y value) value {
	return oneOf(g, []value{
		g.Extract(x, g.random.IntN(g.Target.Lanes)),
		g.Blend(x, y, g.random.UintN(1<<g.Target.Lanes)),
		g.Reduce(x, g.Add),
		g.ReduceEach(slices.Repeat([]value{x, y, y, x, y, x, x}, 3)[:g.Target.Lanes], g.Sub),
		g.Bitcast(x, x.Type().Integer()),
		g.Select(g.value(kernel.Mask), x, y),
	})
}

func (g *generator) block(depth int) {
	values, vars := len(g.values), len(g.vars)
	for range g.random.IntN(60 >> depth) {
		g.statement(depth)
	}
	for _, v := range g.values[values:] {
		if g.random.IntN(2) == 0 {
			g.store(v)
		}
	}
	for _, v := range g.vars[vars:] {
		g.store(g.Get(v))
	}
	g.values, g.vars = g.values[:values], g.vars[:vars]
}

func (g *generator) statement(depth int) {
	inner := func() { g.block(depth + 1) }
	switch choice := g.random.IntN(24); {
	case choice == 0 && depth < 3:
		g.For(g.Int(0), g.small(3), 1, func(i value) {
			g.values = append(g.values, i)
			inner()
			g.values = g.values[:len(g.values)-1]
		})
	case choice == 1 && depth < 3:
		g.IfElse(g.Less(g.value(kernel.Int), g.value(kernel.Int)), inner, oneOf(g, []func(){inner, nil}))
	case choice < 5 || len(g.vars) == 0:
		g.vars = append(g.vars, g.NewVar(g.value(oneOf(g, allTypes))))
	case choice < 9:
		v := oneOf(g, g.vars)
		g.Set(v, g.value(v.Type()))
	case choice < 13:
		g.values = append(g.values, g.Get(oneOf(g, g.vars)))
	case choice == 14 && depth < 3:
		g.Interleave(3, func(int) { g.block(depth + 3) })
	case choice == 13 && g.random.IntN(10) == 0:
		offender := g.value(kernel.I64)
		g.FailIf(g.Equal(g.And(offender, g.Like(offender, 31)), g.Like(offender, 5)), 9, offender)
	default:
		g.values = append(g.values, g.expression())
	}
}

func TestNativeEqualsPortable(t *testing.T) {
	for _, set := range Supported() {
		if set.encode != nil {
			t.Run(set.Name, func(t *testing.T) { compareWithPortable(t, set) })
		}
	}
}

func compareWithPortable(t *testing.T, host *Set) {
	for seed := range *seeds {
		g := &generator{builder: kernel.NewBuilder("random", host.Target), random: rand.New(rand.NewPCG(seed, 0))}
		g.values = []value{g.Arg(2)}
		g.block(0)
		program := g.Finish()

		input := make([]byte, inputBytes)
		for i := range input {
			input[i] = oneOf(g, []byte{0, 0x3F, 0x40, 0xFF, byte(g.random.Uint32()), byte(g.random.Uint32())})
		}
		run := func(set *Set) ([]byte, kernel.Status) {
			output := make([]byte, outputBytes)
			return output, set.Compile(program).Run([]uint64{kernel.WordOf(input), kernel.WordOf(output), seed})
		}

		before := slices.Clone(input)
		got, gotStatus := run(host)
		want, wantStatus := run(Portable())
		if !bytes.Equal(got, want) || gotStatus != wantStatus || !bytes.Equal(input, before) {
			at := 0
			for at < len(got)-8 && got[at] == want[at] {
				at++
			}
			t.Fatalf("seed %d: got %v and %x at byte %d, want %v and %x, from\n%v",
				seed, gotStatus, got[at:at+8], at, wantStatus, want[at:at+8], program)
		}
	}
}
