package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// MemoryFormat is an order of dimensions that a user can ask for.
type MemoryFormat uint8

// The formats. NoFormat is None.
const (
	NoFormat MemoryFormat = iota
	ContiguousFormat
	PreserveFormat
	ChannelsLast
	ChannelsLast3D
)

func (f MemoryFormat) String() string {
	return [...]string{"None", "contiguous_format", "preserve_format", "channels_last", "channels_last_3d"}[f]
}

func (f MemoryFormat) fits(rank int) bool {
	return f == ChannelsLast && rank == 4 || f == ChannelsLast3D && rank == 5
}

// Layout gives the dense layout of a shape in this format, which is row-major unless it is a channels-last one.
func (f MemoryFormat) Layout(dtype dense.DType, sizes []graph.Int) graph.Layout {
	if f < ChannelsLast {
		return graph.Contiguous(dtype, sizes)
	}
	if !f.fits(len(sizes)) {
		diag.Raise(diag.Runtime, "required rank %d tensor to use %v format", 4+int(f-ChannelsLast), f)
	}
	return graph.Ordered(dtype, sizes, graph.ChannelsLast(len(sizes)))
}

// Holds reports whether a layout is contiguous in this format.
func (f MemoryFormat) Holds(l graph.Layout) bool {
	if f < ChannelsLast {
		return l.IsContiguous()
	}
	return f.fits(l.Rank()) && l.IsOrdered(graph.ChannelsLast(l.Rank()))
}

// Like gives the layout for a new tensor of l's shape. None and PreserveFormat keep l's order of dimensions.
func (f MemoryFormat) Like(l graph.Layout, dtype dense.DType) graph.Layout {
	switch {
	case f != NoFormat && f != PreserveFormat:
		return f.Layout(dtype, l.Sizes)
	case l.IsDense():
		return graph.Layout{DType: dtype, Sizes: l.Sizes, Strides: l.Strides}
	}
	return graph.Ordered(dtype, l.Sizes, commonOrder(l.Sizes, []graph.Layout{l}))
}

// SuggestFormat gives the format that convolutions, pools and concatenation keep for a layout.
func SuggestFormat(l graph.Layout) MemoryFormat {
	if l.Rank() != 4 && l.Rank() != 5 || l.IsEmpty() || l.Strides[1].Is(0) {
		return ContiguousFormat
	}
	reach := l.Strides[1]
	for _, dim := range graph.ChannelsLast(l.Rank()) {
		// A tensor of shape [n, 1, 1, 1] fits both formats, and counts as contiguous.
		if l.Strides[dim].Lt(reach) || dim == 0 && reach.Eq(l.Strides[1]) {
			return ContiguousFormat
		}
		reach = l.Strides[dim].Mul(l.Sizes[dim])
	}
	return ChannelsLast + MemoryFormat(l.Rank()-4)
}

// PointwiseLayout gives the layout that eager PyTorch gives to the result of a pointwise operator.
func PointwiseLayout(dtype dense.DType, sizes []graph.Int, operands ...graph.Layout) graph.Layout {
	all := func(holds func(graph.Layout) bool) bool {
		return !slices.ContainsFunc(operands, func(l graph.Layout) bool { return !holds(l) })
	}
	if all(func(l graph.Layout) bool { return graph.Equal(l.Sizes, sizes) }) {
		switch {
		case all(ContiguousFormat.Holds):
			return graph.Contiguous(dtype, sizes)
		case all(ChannelsLast.Holds):
			return ChannelsLast.Layout(dtype, sizes)
		case all(func(l graph.Layout) bool { return l.IsDense() && graph.Equal(l.Strides, operands[0].Strides) }):
			return graph.Layout{DType: dtype, Sizes: sizes, Strides: operands[0].Strides}
		}
	}

	broadcast := make([]graph.Layout, len(operands))
	for i, operand := range operands {
		broadcast[i] = Broadcast(operand, sizes)
	}
	return graph.Ordered(dtype, sizes, commonOrder(sizes, broadcast))
}

// commonOrder sorts dimensions, innermost first. The first operand that has an opinion on a pair decides it.
func commonOrder(sizes []graph.Int, operands []graph.Layout) []int {
	order := graph.RowMajor(len(sizes))
	for next := 1; next < len(order); next++ {
		moving := next
		for place := next - 1; place >= 0; place-- {
			outer, decided := liesOutside(order[place], order[moving], sizes, operands)
			if outer {
				order[place], order[moving] = order[moving], order[place]
				moving = place
			} else if decided {
				break
			}
		}
	}
	return order
}

func liesOutside(a, b int, sizes []graph.Int, operands []graph.Layout) (outer, decided bool) {
	for _, operand := range operands {
		strideA, strideB := operand.Strides[a], operand.Strides[b]
		switch {
		case strideA.Is(0) || strideB.Is(0):
		case !strideA.Eq(strideB):
			return strideA.Gt(strideB), true
		case sizes[a].Gt(sizes[b]):
			return true, true
		}
	}
	return false, false
}
