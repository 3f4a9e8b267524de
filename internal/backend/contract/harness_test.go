package contract

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/parallel"
)

var (
	testCache = isa.NewCache(isa.Host(), 256)
	// everyCache has each instruction set of this processor that generates code, or else the portable one.
	everyCache = collect(max(len(isa.Supported())-1, 1), func(i int) *isa.Cache {
		return isa.NewCache(isa.Supported()[i], 256)
	})
)

// poisoned is memory that reads as NaN, so that a stray read shows in the result.
func poisoned(bytes int) []byte { return slices.Repeat([]byte{0xFF}, bytes) }

// newView lays sizes out densely in the given order of dimensions, with gap unused elements after each run.
func newView(dtype dense.DType, sizes, order []int, gap int) dense.View {
	strides, length := make([]int, len(sizes)), 1
	for _, d := range slices.Backward(order) {
		strides[d], length = length, length*sizes[d]+gap
	}
	memory := poisoned((length + 2*cacheLine) * dtype.Size())
	offset := cacheLine + int(-kernel.WordOf(memory)%cacheLine)/dtype.Size()
	return dense.View{Storage: dense.Wrap(memory), DType: dtype, Sizes: sizes, Strides: strides, Offset: offset}
}

func addressOf(v dense.View) uint64 {
	return kernel.WordOf(v.Storage.Bytes()[v.Offset*v.DType.Size():])
}

func element(v dense.View, index ...int) float64 {
	offset := v.Offset
	for d, i := range index {
		offset += i * v.Strides[d]
	}
	return v.Float(offset)
}

// eachIndex visits the indices of a shape in row-major order.
func eachIndex(sizes []int, visit func(index []int)) {
	index := make([]int, len(sizes))
	for range volume(sizes) {
		visit(index)
		for d := len(sizes) - 1; d >= 0; d-- {
			if index[d]++; index[d] < sizes[d] {
				break
			}
			index[d] = 0
		}
	}
}

// trial is a problem with its data.
type trial struct {
	op       graph.Op
	attr     any
	operands []dense.View
	result   dense.View
	stable   bool
	eager    bool
	sparsely bool // compare only some results, since the reference is slow
}

// accumulating adds each result to what is there, which shows one that comes twice.
func accumulating(result dense.View) Epilogue {
	size := result.DType.Size()
	joined := collect(len(result.Sizes)-1, func(d int) bool {
		return result.Strides[d] == result.Strides[d+1]*result.Sizes[d+1]
	})
	emit := func(b *kernel.Builder, firstArg int, at []value, shift []int, along int, x, lanes value) {
		to := kernel.At(b.Arg(firstArg), 0)
		for d, stride := range result.Strides {
			to = kernel.At(b.Add(to.Base, b.MulInt(at[d], stride*size)), to.Offset+shift[d]*stride*size)
		}
		stride := b.Int(result.Strides[along] * size)
		b.StoreStrided(result.DType, to, stride, b.Add(x, b.LoadStrided(result.DType, to, stride, lanes)), lanes)
	}
	return Epilogue{Key: "accumulate", Args: 1, Joined: joined, Emit: emit}
}

func (c *trial) problem(threads int) *Problem {
	describe := func(v dense.View) Operand { return Operand{DType: v.DType, Sizes: v.Sizes, Strides: v.Strides} }
	p := &Problem{Op: c.op, Attr: c.attr, Result: describe(c.result), Threads: threads, Eager: c.eager}
	p.Epilogue = accumulating(c.result)
	for _, v := range c.operands {
		p.Operands = append(p.Operands, describe(v))
	}
	p.Operands[weights].Stable = c.stable
	return p
}

// prepare plans and packs, and returns what runs the step.
func (c *trial) prepare(cache *isa.Cache, pool *parallel.Pool) func() {
	step := Plan(cache, c.problem(pool.Threads()))
	scratch, packed := poisoned(step.Scratch()), poisoned(step.PackedBytes())
	if step.PackKey() != "" {
		step.Pack(pool, addressOf(c.operands[weights]), packed)
	}
	operands := collect(len(c.operands), func(i int) uint64 { return addressOf(c.operands[i]) })
	result := []uint64{addressOf(c.result)}
	views := slices.Clone(c.operands)
	return func() {
		step.Run(pool, &parallel.Turn{}, operands, result, scratch, packed)
		runtime.KeepAlive(views)
		runtime.KeepAlive(c)
	}
}

func (c *trial) run(cache *isa.Cache, threads int) []byte {
	pool := parallel.NewPool(threads)
	defer pool.Close()
	for offset := range c.result.Offsets() {
		c.result.SetFloat(offset, 0)
	}
	c.prepare(cache, pool)()
	return slices.Clone(c.result.Storage.Bytes())
}

// check compares the results with want, which also gives the sum of the sizes of the terms.
// Without caches it uses everyCache.
func (c *trial) check(t *testing.T, want func(index []int) (sum, scale float64), caches ...*isa.Cache) {
	t.Helper()
	if caches == nil {
		caches = everyCache
	}

	var references []reference
	d := newDice(0)
	eachIndex(c.result.Sizes, func(index []int) {
		if !c.sparsely || d.IntN(16) == 0 {
			sum, scale := want(index)
			references = append(references, reference{slices.Clone(index), sum, scale})
		}
	})
	for _, cache := range caches {
		c.checkOn(t, cache, references)
	}
}

type reference struct {
	index      []int
	sum, scale float64
}

func (c *trial) checkOn(t *testing.T, cache *isa.Cache, references []reference) {
	t.Helper()
	name := fmt.Sprint(cache.Name, c.attr, c.problem(1).Operands, c.problem(1).Result)
	if !slices.Equal(c.run(cache, 1), c.run(cache, 3)) {
		t.Fatalf("%s: the result depends on the threads", name)
	}

	tolerance := map[dense.DType]float64{dense.Float32: 1e-5, dense.Float64: 1e-13}[c.result.DType]
	for _, want := range references {
		if got := element(c.result, want.index...); !(math.Abs(got-want.sum) <= tolerance*want.scale) {
			t.Fatalf("%s: result%v = %v, want %v", name, want.index, got, want.sum)
		}
	}

	for offset := range c.result.Offsets() {
		copy(c.result.Storage.Bytes()[offset*c.result.DType.Size():], poisoned(c.result.DType.Size()))
	}
	if memory := c.result.Storage.Bytes(); !slices.Equal(memory, poisoned(len(memory))) {
		t.Fatalf("%s: wrote outside the result", name)
	}
}

// dice draws the parts of random trials.
type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 7))} }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) floatType() dense.DType {
	return oneOf(d, dense.Float32, dense.Float32, dense.Float32, dense.Float64, dense.BFloat16, dense.Float16)
}

func (d dice) layout(dtype dense.DType, sizes ...int) dense.View {
	rank := len(sizes)
	channelsLast := slices.Concat([]int{0}, sequence(2, rank), []int{1})
	return newView(dtype, sizes, oneOf(d, sequence(0, rank), channelsLast, d.Perm(rank)), oneOf(d, 0, 0, 0, 3))
}

func (d dice) fill(v dense.View) dense.View {
	for offset := range v.Offsets() {
		if v.DType.IsFloat() {
			v.SetFloat(offset, d.NormFloat64())
		} else {
			v.SetInt(offset, d.Int64N(5))
		}
	}
	return v
}

func (d dice) operand(dtype dense.DType, sizes ...int) dense.View {
	v := d.fill(d.layout(dtype, sizes...))
	if d.IntN(5) == 0 {
		v.Strides[d.IntN(len(sizes))] = 0
	}
	return v
}

func (d dice) result(dtype dense.DType, sizes ...int) dense.View {
	return d.layout((&planner{element: kernel.TypeOf(dtype)}).wide(), sizes...)
}
