package random

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

// These kernels turn random words into float32 numbers in place. Their arguments are the words, their count, a scale
// and a shift. To match PyTorch on AVX2 bit for bit they use the polynomials of the Cephes library, not the builder's
// own, and fuse the same multiplications.
var (
	uniformKernel = sync.OnceValue(func() *isa.Kernel { return isa.Host().Build("uniform", buildUniform) })
	normalKernel  = sync.OnceValue(func() *isa.Kernel { return isa.Host().Build("normal", buildNormal) })
)

// normalBlock is how many uniform numbers are transformed together: the first half give radii, the second angles.
const normalBlock = 16

// transform draws words and runs a kernel on them, in pieces that stay in the cache.
func transform(g *dense.Generator, k *isa.Kernel, words []uint32, scale, shift float32) {
	for piece := range slices.Chunk(words, 256*normalBlock) {
		g.Words(piece)
		k.Run([]uint64{
			kernel.WordOf(piece), uint64(len(piece)), uint64(math.Float32bits(scale)), uint64(math.Float32bits(shift)),
		})
	}
	runtime.KeepAlive(words)
}

// sampler is a kernel under construction.
type sampler struct {
	*kernel.Builder
	scale, shift kernel.Value
}

func newSampler(b *kernel.Builder) sampler {
	return sampler{b, b.Splat(kernel.F32, b.Arg(2)), b.Splat(kernel.F32, b.Arg(3))}
}

func (s sampler) float(x float64) kernel.Value { return s.Const(kernel.F32, x) }
func (s sampler) int(n int64) kernel.Value     { return s.ConstInt(kernel.I32, n) }

// load reads words as numbers in [0, 1).
func (s sampler) load(at kernel.Address, lanes kernel.Value) kernel.Value {
	return s.Mul(s.Convert(s.And(s.Load(dense.Int32, at, lanes), s.int(1<<24-1)), kernel.F32), s.float(0x1p-24))
}

func (s sampler) store(at kernel.Address, x, lanes kernel.Value) {
	s.Store(dense.Float32, at, s.FMA(x, s.scale, s.shift), lanes)
}

func buildUniform(b *kernel.Builder) {
	s, words := newSampler(b), b.Arg(0)
	b.ForLanes(b.Arg(1), func(i, lanes kernel.Value) {
		at := kernel.Indexed(words, i, 4)
		s.store(at, s.load(at, lanes), lanes)
	})
}

func buildNormal(b *kernel.Builder) {
	s, words := newSampler(b), b.Arg(0)
	b.For(b.Int(0), b.Arg(1), normalBlock, func(block kernel.Value) {
		b.ForLanes(b.Int(normalBlock/2), func(i, lanes kernel.Value) {
			first := kernel.Indexed(words, b.Add(block, i), 4)
			second := first.Plus(4 * normalBlock / 2)
			radius := b.Sqrt(b.Mul(s.float(-2), s.log(b.Sub(s.float(1), s.load(first, lanes)))))
			sin, cos := s.sinCos(b.Mul(s.float(2*math.Pi), s.load(second, lanes)))
			s.store(first, b.Mul(radius, cos), lanes)
			s.store(second, b.Mul(radius, sin), lanes)
		})
	})
}

func (s sampler) polynomial(x kernel.Value, terms ...float64) kernel.Value {
	y := s.float(terms[0])
	for _, term := range terms[1:] {
		y = s.FMA(y, x, s.float(term))
	}
	return y
}

// log is for positive normal numbers.
func (s sampler) log(x kernel.Value) kernel.Value {
	// Split off the power of two that leaves a factor between sqrt(1/2) and sqrt(2).
	bits := s.Bitcast(x, kernel.I32)
	power := s.Sar(s.Sub(bits, s.int(int64(math.Float32bits(math.Sqrt2/2)))), s.int(23))
	r := s.Sub(s.Bitcast(s.Sub(bits, s.Shl(power, s.int(23))), kernel.F32), s.float(1))
	exponent, square := s.Convert(power, kernel.F32), s.Mul(r, r)

	y := s.polynomial(r, 7.0376836292e-2, -1.1514610310e-1, 1.1676998740e-1, -1.2420140846e-1, 1.4249322787e-1,
		-1.6668057665e-1, 2.0000714765e-1, -2.4999993993e-1, 3.3333331174e-1)
	y = s.FMA(s.Mul(y, r), square, s.Mul(exponent, s.float(-2.12194440e-4)))
	y = s.FNMA(square, s.float(0.5), y)
	return s.FMA(exponent, s.float(0.693359375), s.Add(r, y))
}

// sinCos is for angles from 0 to 2 pi.
func (s sampler) sinCos(angle kernel.Value) (sin, cos kernel.Value) {
	// Take off the nearest even number of eighths of a turn, each of which is given in three parts.
	eighths := s.And(s.Add(s.Convert(s.Mul(angle, s.float(4/math.Pi)), kernel.I32), s.int(1)), s.int(^1))
	r := angle
	for _, part := range []float64{0.78515625, 2.4187564849853515625e-4, 3.77489497744594108e-8} {
		r = s.FNMA(s.Convert(eighths, kernel.F32), s.float(part), r)
	}
	square := s.Mul(r, r)

	odd := s.polynomial(square, -1.9515295891e-4, 8.3321608736e-3, -1.6666654611e-1)
	odd = s.FMA(s.Mul(odd, square), r, r)
	even := s.polynomial(square, 2.443315711809948e-5, -1.388731625493765e-3, 4.166664568298827e-2)
	even = s.Add(s.FMA(s.Mul(even, square), square, s.Mul(square, s.float(-0.5))), s.float(1))

	sinAfter := func(eighths kernel.Value) kernel.Value {
		magnitude := s.Select(s.Equal(s.And(eighths, s.int(2)), s.int(0)), odd, even)
		return s.Xor(magnitude, s.Bitcast(s.Shl(s.And(eighths, s.int(4)), s.int(29)), kernel.F32))
	}
	return sinAfter(eighths), sinAfter(s.Add(eighths, s.int(2)))
}
