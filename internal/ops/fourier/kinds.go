package fourier

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// symmetry says which side of a transform is real, so that the other holds only half of its frequencies.
type symmetry uint8

const (
	none symmetry = iota
	fromReal
	toReal
)

// kind is one of the six transforms.
type kind struct {
	name     string
	symmetry symmetry
	inverse  bool
}

var (
	fft   = kind{"fft", none, false}
	ifft  = kind{"ifft", none, true}
	rfft  = kind{"rfft", fromReal, false}
	irfft = kind{"irfft", toReal, true}
	hfft  = kind{"hfft", toReal, false}
	ihfft = kind{"ihfft", fromReal, true}
)

func require(holds bool, format string, args ...any) {
	if !holds {
		diag.Raise(diag.Runtime, format, args...)
	}
}

func (k kind) along(self ops.Value, length ops.Option[graph.Int], dim int, norm ops.Option[string]) ops.Value {
	if !length.Given {
		return k.over(self, nil, []int{dim}, norm)
	}
	require(length.Value.Gt(graph.N(0)), "Invalid number of data points (%d) specified", length.Value.Hint())
	return k.over(self, []graph.Int{length.Value}, []int{dim}, norm)
}

// over transforms along several dimensions. The last of them is the one that symmetry halves.
func (k kind) over(self ops.Value, lengths []graph.Int, dims []int, norm ops.Option[string]) ops.Value {
	dims, lengths = k.resolve(self, dims, lengths)
	x := k.asComplex(self)
	order := ops.Span(0, len(dims))
	if k.symmetry != toReal {
		slices.Reverse(order)
	}
	for _, i := range order {
		step := k
		if i < len(dims)-1 {
			step.symmetry = none
		}
		x = step.rows(x.Movedim(dims[i], -1), lengths[i]).Movedim(-1, dims[i])
	}
	return k.scaled(x, graph.ProductOf(lengths), norm.Or("backward"))
}

func (k kind) resolve(self ops.Value, dims []int, given []graph.Int) (_ []int, lengths []graph.Int) {
	if dims == nil && given == nil {
		dims = ops.Span(0, self.Rank())
	} else if dims == nil {
		dims = ops.Span(-len(given), 0)
	}
	if self.Rank() == 0 && len(dims) > 0 {
		diag.Raise(diag.Index, "Dimension specified as %d but tensor has no dimensions", dims[0])
	}
	require(given == nil || len(given) == len(dims), "When given, dim and shape arguments must have the same length")
	require(len(dims) > 0 || k.symmetry == none, "%s must transform at least one axis", k.name)

	dims = ops.WrapDims(dims, self.Rank())
	for i, dim := range dims {
		length := self.Size(dim)
		if given != nil && !given[i].Is(-1) {
			length = given[i]
		} else if k.symmetry == toReal && i == len(dims)-1 {
			length = length.Sub(graph.N(1)).Mul(graph.N(2))
		}
		require(length.Gt(graph.N(0)), "Invalid number of data points (%d) specified", length.Hint())
		lengths = append(lengths, length)
	}
	return dims, lengths
}

func (k kind) asComplex(self ops.Value) ops.Value {
	dtype := ops.FloatType(self.Builder(), self.DType())
	require(dtype == dtype.Wide(), "Unsupported dtype %s", dtype.ATenName())
	require(k.symmetry != fromReal || !dtype.IsComplex(), "%s expects a real input tensor, but got %s",
		k.name, dtype.ATenName())
	return self.Cast(dense.Promote(dtype, dense.Complex64))
}

func (k kind) rows(x ops.Value, length graph.Int) ops.Value {
	half := length.Div(graph.N(2)).Add(graph.N(1))
	switch k.symmetry {
	case fromReal:
		return resized(x, length).Dft(k.inverse).Narrow(-1, 0, half)
	case toReal:
		// A frequency counts twice, for its mirror image, unless it is its own.
		alone := ops.Arange(x.Builder(), half).Mul(2).Remainder(length).Eq(0)
		x = resized(x, half)
		return resized(alone.Where(x, x.Add(x)), length).Dft(k.inverse).Real()
	default:
		return resized(x, length).Dft(k.inverse)
	}
}

// resized cuts rows short, or pads them with zeros.
func resized(x ops.Value, length graph.Int) ops.Value {
	if x.Size(-1).Eq(length) {
		return x
	}
	return x.ConstantPadNd([]graph.Int{graph.N(0), length.Sub(x.Size(-1))})
}

func (k kind) scaled(x ops.Value, count graph.Int, norm string) ops.Value {
	require(norm == "backward" || norm == "forward" || norm == "ortho", "Invalid normalization mode: %q", norm)
	switch {
	case norm == "ortho":
		return x.Div(math.Sqrt(float64(count.Value())))
	case k.inverse == (norm == "backward"):
		return x.Div(count)
	}
	return x.Clone()
}

// shift moves the zero frequency to the middle, or for a direction of -1 back from there.
func shift(direction int) func(ops.Value, []int) ops.Value {
	return func(self ops.Value, dims []int) ops.Value {
		if dims = ops.ReducedDims(dims, self.Rank()); len(dims) == 0 {
			return self.Clone()
		}
		return self.Roll(ops.Map(dims, func(dim int) graph.Int {
			return self.Size(dim).Div(graph.N(2)).Mul(graph.N(direction))
		}), dims)
	}
}

func frequencies(b ops.Builder, count int, spacing float64, dtype dense.DType) ops.Value {
	cycles := ops.Arange(b, count)
	return perSecond(cycles.Lt((count+1)/2).Where(cycles, cycles.Sub(count)), float64(count)*spacing, dtype)
}

func realFrequencies(b ops.Builder, count int, spacing float64, dtype dense.DType) ops.Value {
	return perSecond(ops.Arange(b, count/2+1), float64(count)*spacing, dtype)
}

func perSecond(cycles ops.Value, seconds float64, dtype dense.DType) ops.Value {
	return cycles.Cast(cmp.Or(dtype, cycles.Builder().Defaults().DType)).Mul(1 / seconds)
}
