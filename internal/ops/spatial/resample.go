package spatial

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// axis is one dimension being resized.
type axis struct {
	// dim counts from the end.
	dim, from, to int
	// step is the distance between two outputs, in inputs.
	step    float64
	corners bool
}

// filter weighs an input by its distance from an output, and is zero from radius on.
type filter struct {
	radius int
	weigh  func(distance ops.Value) ops.Value
}

var tent = filter{1, func(distance ops.Value) ops.Value { return distance.Rsub(1).ClampMin(0) }}

// cubic is Keys' kernel, with the given slope at distance 1.
func cubic(a float64) filter {
	return filter{2, func(d ops.Value) ops.Value {
		near := d.Mul(a + 2).Sub(a + 3).Mul(d.Square()).Add(1)
		far := d.Sub(5).Mul(d).Add(8).Mul(d).Sub(4).Mul(a)
		return d.Lt(1).Where(near, d.Lt(2).Where(far, 0))
	}}
}

// resample resizes one dimension after another. Scale factors, if given, place the outputs instead of the sizes' ratio.
func resample(self ops.Value, sizes []graph.Int, factors []float64, mode string, corners, antialias bool) ops.Value {
	rank := len(sizes)
	requireImages("interpolate", self, rank)
	each("the output size", graph.Hints(sizes), rank, 1)

	x, nearest := self, mode == "nearest" || mode == "nearest-exact"
	if !nearest && self.DType() == dense.Uint8 {
		x = x.Cast(dense.Float32)
	} else if !nearest {
		x = x.WidenFloat("upsample_" + mode)
	}
	for i := rank - 1; i >= 0; i-- {
		times := graph.N(sizes[i].Hint() / x.Size(i-rank).Hint())
		whole := factors == nil || factors[i] == float64(times.Hint())
		if nearest && whole && x.Size(i-rank).Mul(times).Eq(sizes[i]) {
			x = repeated(x, i-rank, times)
			continue
		}

		a := axis{dim: i - rank, from: x.Size(i - rank).Value(), to: sizes[i].Value(), corners: corners}
		switch {
		case corners:
			a.step = float64(a.from-1) / float64(max(a.to-1, 1))
		case factors != nil:
			a.step = 1 / factors[i]
		default:
			a.step = float64(a.from) / float64(a.to)
		}
		x = a.resize(x, mode, antialias)
	}

	if !nearest && self.DType() == dense.Uint8 {
		x = x.Round().Clamp(0, 255)
	}
	return x.ToCopy(self.DType(), formatOf(self, rank))
}

func (a axis) resize(x ops.Value, mode string, antialias bool) ops.Value {
	switch mode {
	case "nearest":
		return a.nearest(x, 0)
	case "nearest-exact":
		return a.nearest(x, 0.5)
	case "bicubic":
		if antialias {
			return a.smooth(x, cubic(-0.5))
		}
		return a.interpolate(x, cubic(-0.75))
	case "linear", "bilinear", "trilinear":
		if antialias {
			return a.smooth(x, tent)
		}
		return a.interpolate(x, tent)
	}
	diag.Raise(diag.NotImplemented, "interpolate has no mode %q", mode)
	return x
}

func (a axis) outputs(x ops.Value, dtype dense.DType) ops.Value {
	return ops.Arange(x.Builder(), a.to).Cast(dtype)
}

func (a axis) read(x, positions ops.Value) ops.Value {
	return x.IndexSelect(a.dim, positions.Cast(dense.Int64).Clamp(0, a.from-1))
}

func (a axis) nearest(x ops.Value, shift float64) ops.Value {
	return a.read(x, a.outputs(x, dense.Float32).Add(shift).Mul(a.step))
}

// interpolate weighs the inputs around each output. The edges repeat.
func (a axis) interpolate(x ops.Value, f filter) ops.Value {
	if a.from == a.to && (a.step == 1 || f.radius == 1) {
		return x
	}
	at := a.outputs(x, x.DType()).Mul(a.step)
	if !a.corners {
		at = a.outputs(x, x.DType()).Add(0.5).Mul(a.step).Sub(0.5)
	}

	var total ops.Value
	for offset := 1 - f.radius; offset <= f.radius; offset++ {
		source := at.Floor().Add(offset)
		weights := f.weigh(source.Sub(at).Abs()).PerChannel(1 - a.dim)
		total = a.read(x, source).Mul(weights).Plus(total)
	}
	return total
}

// smooth stretches the filter when shrinking, so that every input counts. The weights of each output sum to one.
func (a axis) smooth(x ops.Value, f filter) ops.Value {
	inputs := ops.Arange(x.Builder(), a.from).Cast(x.DType()).Add(0.5)
	distances := inputs.Sub(a.outputs(x, x.DType()).Add(0.5).Mul(a.step).Unsqueeze(1)).Abs()
	weights := f.weigh(distances.Div(math.Max(a.step, 1)))
	return x.Movedim(a.dim, -1).Linear(weights.Div(weights.Sum([]int{1}, true))).Movedim(-1, a.dim)
}
