package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// The interpolation modes of a grid sampler.
const (
	sampleLinear = iota
	sampleNearest
	sampleCubic
)

// What a grid sampler finds outside its input.
const (
	outsideZeros = iota
	outsideBorder
	outsideReflection
)

// sampledAxis is one dimension of an input that is read at fractional positions.
type sampledAxis struct {
	size    graph.Int
	outside int
	corners bool
}

// tap is one element that each output reads, with its share. A share of None is one.
type tap struct{ place, inside, share ops.Value }

func gridSampler(input, grid ops.Value, mode, outside int, corners bool) ops.Value {
	checkGrid(input, grid, mode, outside)
	rank := input.Rank() - 2
	// Positions keep the grid's own precision, as in PyTorch.
	points := grid.Flatten(1, -2).Unsqueeze(1)

	var taps []tap
	for i, size := range input.Sizes()[2:] {
		// A grid lists its coordinates from the last dimension to the first.
		taps = crossTaps(taps, sampledAxis{size, outside, corners}.taps(points.Select(-1, rank-1-i), mode), size)
	}

	var total ops.Value
	pixels := input.Widen().Flatten(2)
	for _, tap := range taps {
		values := pixels.Gather(2, tap.place.Expand(ops.WithSize(pixels.Sizes(), 2, points.Size(2))))
		total = tap.inside.Where(values, 0).Times(tap.share).Plus(total)
	}
	return total.Unflatten(2, grid.Sizes()[1:rank+1]).Cast(input.DType()).Contiguous()
}

func checkGrid(input, grid ops.Value, mode, outside int) {
	rank := input.Rank() - 2
	switch {
	case rank != 2 && rank != 3 || grid.Rank() != input.Rank() || !grid.Size(-1).Is(rank) ||
		!grid.Size(0).Eq(input.Size(0)) || graph.ProductOf(input.Sizes()[2:]).Is(0):
		diag.Raise(diag.Runtime, "grid_sampler(): expected a non-empty input [N, C, H, W] with grid [N, h, w, 2], or "+
			"[N, C, D, H, W] with grid [N, d, h, w, 3], but got %s and %s", input.Shape(), grid.Shape())
	case !input.DType().IsFloat():
		ops.RefuseDType("grid_sampler", input.DType())
	case input.DType() != grid.DType():
		diag.Raise(diag.Runtime,
			"expected scalar type %s but found %s", input.DType().ATenName(), grid.DType().ATenName())
	case min(mode, outside) < 0 || mode > sampleCubic || outside > outsideReflection:
		diag.Raise(diag.Runtime, "grid_sampler(): invalid interpolation mode %d or padding mode %d", mode, outside)
	case mode == sampleCubic && rank != 2:
		diag.Raise(diag.Runtime, "grid_sampler(): bicubic interpolation only supports 4D input")
	}
}

// crossTaps pairs each tap of the dimensions so far with each of the next.
func crossTaps(outer, inner []tap, size graph.Int) (pairs []tap) {
	if outer == nil {
		return inner
	}
	for _, a := range outer {
		for _, b := range inner {
			pair := tap{a.place.Mul(size).Add(b.place), a.inside.LogicalAnd(b.inside), a.share}
			if b.share.Defined() {
				pair.share = b.share.Mul(a.share)
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func (a sampledAxis) last() graph.Int { return a.size.Sub(graph.N(1)) }

// taps takes coordinates in which the input spans [-1, 1].
func (a sampledAxis) taps(coordinate ops.Value, mode int) []tap {
	at := coordinate.Add(1).Mul(a.size).Sub(1).Div(2)
	if a.corners {
		at = coordinate.Add(1).Div(2).Mul(a.last())
	}
	if mode != sampleCubic {
		at = a.bringInside(at)
	}
	if mode == sampleNearest {
		return []tap{a.tap(at.Detach().Round(), ops.Value{})}
	}

	below := at.Detach().Floor()
	past := at.Sub(below)
	if mode == sampleLinear {
		return []tap{a.tap(below, past.Rsub(1)), a.tap(below.Add(1), past)}
	}
	taps := make([]tap, 4)
	for i, distance := range []ops.Value{past.Add(1), past, past.Rsub(1), past.Rsub(2)} {
		taps[i] = a.tap(a.bringInside(below.Add(i-1)), cubic(-0.75).weigh(distance))
	}
	return taps
}

func (a sampledAxis) tap(at, share ops.Value) tap {
	inside := at.Ge(0).LogicalAnd(at.Le(a.last()))
	return tap{inside.Where(at, 0).Cast(dense.Int64), inside, share}
}

// bringInside applies the padding mode. A position on the border has no gradient.
func (a sampledAxis) bringInside(at ops.Value) ops.Value {
	if a.outside == outsideZeros {
		return at
	}
	if a.outside == outsideReflection && !a.size.Is(1) {
		start, span := -0.5, a.size
		if a.corners {
			start, span = 0, a.last()
		}
		phase := at.Sub(start).Abs().Fmod(span.Mul(graph.N(2)))
		at = phase.Lt(span).Where(phase, phase.Rsub(span.Mul(graph.N(2)))).Add(start)
	}
	return at.Gt(0).Where(at.Lt(a.last()).Where(at, a.last()), 0)
}

// affineGrid gives where each output of a shape [N, C, ...] falls in the input.
func affineGrid(theta ops.Value, sizes []graph.Int, corners bool) ops.Value {
	rank := len(sizes) - 2
	if rank != 2 && rank != 3 || !graph.Equal(theta.Sizes(), append(sizes[:1:1], graph.Ns(rank, rank+1)...)) {
		diag.Raise(diag.Value, "affine_grid expects matrices [N, 2, 3] for a 4D size or [N, 3, 4] for a 5D size, "+
			"but got %s for size %s", theta.Shape(), ops.FormatSizes(sizes))
	}
	columns := theta.WidenFloat("affine_grid").Unflatten(0, slices.Concat(sizes[:1], slices.Repeat(graph.Ns(1), rank)))
	grid := columns.Select(-1, rank)
	for i, size := range slices.Backward(sizes[2:]) {
		extent := size
		if corners {
			extent = size.Sub(graph.N(1)).Max(graph.N(1))
		}
		steps := ops.Arange(theta.Builder(), size).Mul(2).Add(1).Sub(size).Cast(columns.DType()).Div(extent)
		grid = grid.Add(steps.PerChannel(rank + 2 - i).Mul(columns.Select(-1, rank-1-i)))
	}
	return grid.Cast(theta.DType()).Contiguous()
}
