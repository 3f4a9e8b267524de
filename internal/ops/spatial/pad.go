package spatial

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// edgeMode is a way to continue a dimension past its ends.
type edgeMode struct {
	// source maps positions, which may lie outside a dimension whose last index is given, into it.
	source func(positions ops.Value, last graph.Int) ops.Value
	// fits reports whether so much can be added at one end.
	fits func(amount, size graph.Int) bool
}

var edgeModes = map[string]edgeMode{
	"reflect": {
		func(at ops.Value, last graph.Int) ops.Value { return at.Abs().Sub(last).Abs().Rsub(last) },
		graph.Int.Lt,
	},
	"replicate": {
		func(at ops.Value, last graph.Int) ops.Value { return at.Clamp(0, last) },
		func(_, _ graph.Int) bool { return true },
	},
	"circular": {
		func(at ops.Value, last graph.Int) ops.Value { return at.Remainder(last.Add(graph.N(1))) },
		graph.Int.Le,
	},
}

func pad(self ops.Value, amounts []graph.Int, mode string, value ops.Option[float64]) ops.Value {
	if mode == "constant" {
		return self.ConstantPadNd(amounts, value.Or(0))
	}
	rank := len(amounts) / 2
	_, known := edgeModes[mode]
	switch extra := self.Rank() - rank; {
	case len(amounts)%2 != 0 || extra < 0:
		diag.Raise(diag.Runtime, "Padding length must be even, and at most twice the input's %d dimensions, but is %d",
			self.Rank(), len(amounts))
	case value.Or(0) != 0:
		diag.Raise(diag.Runtime, "Padding mode %q doesn't take in value argument", mode)
	case !known:
		diag.Raise(diag.NotImplemented, "Unrecognised padding mode %s", mode)
	case rank < 1 || rank > 3 || extra != 1 && extra != 2:
		diag.Raise(diag.NotImplemented,
			"Padding size %d is not supported for %dD input tensor with non-constant padding",
			len(amounts), self.Rank())
	}
	requireImages("pad", self, rank)

	x := self
	for i := range rank {
		x = extend(x, -1-i, amounts[2*i], amounts[2*i+1], mode)
	}
	if mode == "circular" {
		return x
	}
	return x.Contiguous(formatOf(self, rank))
}

func extend(x ops.Value, dim int, before, after graph.Int, mode string) ops.Value {
	zero, edge := graph.N(0), edgeModes[mode]
	if !edge.fits(before.Max(after), x.Size(dim)) || before.Add(x.Size(dim)).Add(after).Lt(graph.N(1)) {
		diag.Raise(diag.Runtime, "Padding (%d, %d) does not fit dimension %d of input %s in mode %q",
			before.Hint(), after.Hint(), x.Rank()+dim, x.Shape(), mode)
	}
	// A circle closes on what is left after cropping.
	if mode == "circular" {
		x = x.Slice(dim, zero.Sub(before).Max(zero), x.Size(dim).Add(after.Min(zero)))
		before, after = before.Max(zero), after.Max(zero)
	}
	positions := ops.Arange(x.Builder(), before.Add(x.Size(dim)).Add(after)).Sub(before)
	return x.IndexSelect(dim, edge.source(positions, x.Size(dim).Sub(graph.N(1))))
}
