package emit

import (
	"math"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

// accumulator gathers one vector of a Reduce's results, or the lanes of one result.
type accumulator interface {
	// add takes in the given slices of the operand.
	add(slices []int)
	result(acrossLanes bool) kernel.Value
}

// reduce emits one pass, which computes some reductions.
func (e *emitter) reduce(reductions []*loop.Expr) {
	acrossLanes := e.vector >= e.kept
	accumulators := make([][]accumulator, len(reductions))
	for i, x := range reductions {
		accumulators[i] = append(accumulators[i], e.newAccumulator(x, acrossLanes))
		for !e.isUniform(x) && len(accumulators[i]) < len(e.slices) {
			accumulators[i] = append(accumulators[i], e.newAccumulator(x, acrossLanes))
		}
	}

	e.reducedLoops(e.kept, reductions, func() {
		every := make([]int, max(len(e.slices), 1))
		for slice := range every {
			every[slice] = slice
		}
		for _, perSlice := range accumulators {
			for slice, a := range perSlice {
				if acrossLanes {
					a.add(every)
				} else {
					a.add(every[slice : slice+1])
				}
			}
		}
	})

	for i, x := range reductions {
		results := make([]kernel.Value, len(accumulators[i]))
		for slice, a := range accumulators[i] {
			results[slice] = e.b.Cast(a.result(acrossLanes), x.DType)
		}
		e.learn(x).vectors = results
	}
}

func (e *emitter) newAccumulator(x *loop.Expr, acrossLanes bool) accumulator {
	b, dtype := e.b, x.Args[0].DType
	identity := constant(b, x.Combine.Identity(dtype), dtype)

	// A lane past the end of a reduced axis must not count.
	operand := func(arg int, otherwise kernel.Value) func(slice int) kernel.Value {
		return func(slice int) kernel.Value {
			value := e.value(x.Args[arg], slice)
			if acrossLanes && e.slices[slice].lanes.Valid() {
				return b.Select(b.Active(e.slices[slice].lanes), value, otherwise)
			}
			return value
		}
	}

	if len(x.Args) == 2 {
		nowhere := b.ConstInt(kernel.I64, math.MaxInt64)
		return &search{
			b: b, dtype: dtype, lowest: x.Combine == graph.ArgMin,
			value: operand(0, identity), place: operand(1, nowhere),
			best: b.NewVar(identity), bestPlace: b.NewVar(nowhere),
		}
	}
	initial := identity
	if x.Combine == graph.Sum && identity.Type() == kernel.F32 && e.wideSums {
		initial = b.Const(kernel.F64, 0)
	}
	return &fold{b: b, combine: combiner(b, x.Combine, dtype), value: operand(0, identity), total: b.NewVar(initial)}
}

// fold accumulates a sum, a product, a minimum or a maximum.
type fold struct {
	b       *kernel.Builder
	combine func(x, y kernel.Value) kernel.Value
	value   func(slice int) kernel.Value
	total   *kernel.Var
}

func (f *fold) add(slices []int) {
	f.b.Set(f.total, f.combine(f.b.Get(f.total), f.b.Convert(f.pairwise(slices), f.total.Type())))
}

func (f *fold) pairwise(slices []int) kernel.Value {
	if len(slices) == 1 {
		return f.value(slices[0])
	}
	return f.combine(f.pairwise(slices[:len(slices)/2]), f.pairwise(slices[len(slices)/2:]))
}

func (f *fold) result(acrossLanes bool) kernel.Value {
	if acrossLanes {
		return f.b.Reduce(f.b.Get(f.total), f.combine)
	}
	return f.b.Get(f.total)
}

// search finds the place of the first NaN, or else of the first extreme, in whatever order it meets the elements.
type search struct {
	b               *kernel.Builder
	dtype           dense.DType
	lowest          bool
	value, place    func(slice int) kernel.Value
	best, bestPlace *kernel.Var
}

func (s *search) add(slices []int) {
	b := s.b
	for _, slice := range slices {
		value, place, best, bestPlace := s.value(slice), s.place(slice), b.Get(s.best), b.Get(s.bestPlace)
		earlier := b.AndNot(b.Less(place, bestPlace), s.beats(best, value))
		take := b.Or(s.beats(value, best), earlier)
		b.Set(s.best, b.Select(take, value, best))
		b.Set(s.bestPlace, b.Select(take, place, bestPlace))
	}
}

func (s *search) beats(x, y kernel.Value) kernel.Value {
	beats := less(s.b, y, x, s.dtype)
	if s.lowest {
		beats = less(s.b, x, y, s.dtype)
	}
	if s.dtype.IsFloat() {
		return s.b.Or(beats, s.b.AndNot(s.b.IsNaN(x), s.b.IsNaN(y)))
	}
	return beats
}

func (s *search) result(acrossLanes bool) kernel.Value {
	b, best, place := s.b, s.b.Get(s.best), s.b.Get(s.bestPlace)
	if !acrossLanes {
		return place
	}
	winner := b.Reduce(best, func(x, y kernel.Value) kernel.Value { return b.Select(s.beats(x, y), x, y) })
	return b.Reduce(b.Select(s.beats(winner, best), b.ConstInt(kernel.I64, math.MaxInt64), place), b.RawMin)
}
