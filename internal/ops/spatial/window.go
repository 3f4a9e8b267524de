// Package spatial holds the operators that work along the last dimensions of signals, images and volumes.
package spatial

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// window says how a kernel slides over the last dimensions of a tensor. Each list has one entry for each of them.
type window struct {
	kernel, stride, padding, dilation []int
	// ceil adds a last position at which the kernel hangs over the end.
	ceil bool
}

// each gives a setting for every one of rank dimensions, of which none may be below least.
func each(name string, setting []int, rank, least int) []int {
	if len(setting) == 1 {
		setting = slices.Repeat(setting, rank)
	}
	if len(setting) != rank {
		diag.Raise(diag.Runtime, "expected %s to be a single integer value or a list of %d values, but got %s=%v",
			name, rank, name, setting)
	}
	if slices.Min(setting) < least {
		diag.Raise(diag.Runtime, "%s should be at least %d, but got %v", name, least, setting)
	}
	return setting
}

// newWindow checks its settings. An empty stride is the kernel's size.
func newWindow(rank int, kernel, stride, padding, dilation []int) window {
	if len(stride) == 0 {
		stride = kernel
	}
	return window{
		kernel: each("kernel_size", kernel, rank, 1), stride: each("stride", stride, rank, 1),
		padding: each("padding", padding, rank, 0), dilation: each("dilation", dilation, rank, 1),
	}
}

func (w window) rank() int { return len(w.kernel) }

// reach is the distance from the kernel's first element to just past its last.
func (w window) reach(i int) int { return w.dilation[i]*(w.kernel[i]-1) + 1 }

// spatialSizes gives the sizes that the kernel slides over.
func (w window) spatialSizes(sizes []graph.Int) []graph.Int { return sizes[len(sizes)-w.rank():] }

// positions counts where the kernel stops along each dimension of a shape.
func (w window) positions(sizes []graph.Int) []graph.Int {
	counts := make([]graph.Int, w.rank())
	for i, size := range w.spatialSizes(sizes) {
		stride, room := graph.N(w.stride[i]), size.Add(graph.N(2*w.padding[i]-w.reach(i)))
		if w.ceil {
			// The last position must still start within the input or the padding before it.
			room = room.Add(graph.N(w.stride[i] - 1)).Min(size.Add(graph.N(w.padding[i] - 1)))
		}
		if room.Lt(graph.N(0)) {
			diag.Raise(diag.Runtime, "Kernel size can't be greater than actual input size: the input has shape %s, "+
				"with kernel size %v, padding %v and dilation %v",
				ops.FormatSizes(sizes), w.kernel, w.padding, w.dilation)
		}
		counts[i] = room.Div(stride).Add(graph.N(1))
	}
	return counts
}

// slide views x as [..., positions..., kernel...], with fill wherever the kernel is outside it.
func (w window) slide(x ops.Value, fill any) ops.Value {
	first, counts := x.Rank()-w.rank(), w.positions(x.Sizes())
	before, after := graph.Ns(w.padding...), graph.Ns(w.padding...)
	if w.ceil {
		for i, count := range counts {
			end := count.Sub(graph.N(1)).Mul(graph.N(w.stride[i])).Add(graph.N(w.reach(i) - w.padding[i]))
			after[i] = end.Sub(x.Size(first + i)).Max(graph.N(0))
		}
	}

	x = surround(x, before, after, fill)
	for i := range counts {
		x = x.Unfold(first+i, w.reach(i), w.stride[i]).Slice(-1, nil, nil, w.dilation[i])
	}
	return x
}

// taps gives the dimensions of a slid tensor that run over the kernel.
func (w window) taps() []int { return ops.Span(-w.rank(), 0) }

// surround pads the last dimensions with a number, or crops them by negative amounts.
func surround(x ops.Value, before, after []graph.Int, fill any) ops.Value {
	var amounts []graph.Int
	for i := range slices.Backward(before) {
		amounts = append(amounts, before[i], after[i])
	}
	if !slices.ContainsFunc(amounts, func(amount graph.Int) bool { return amount != graph.N(0) }) {
		return x
	}
	return x.ConstantPadNd(amounts, fill)
}

// requireImages checks that a tensor is [channels, ...] or [batch, channels, ...], and that only the batch is empty.
func requireImages(name string, x ops.Value, rank int) {
	extra := x.Rank() - rank
	if extra != 1 && extra != 2 || graph.ProductOf(x.Sizes()[extra-1:]).Is(0) {
		diag.Raise(diag.Runtime,
			"%s: Expected %dD or %dD (batch mode) tensor with optional 0 dim batch size for input, "+
				"but got: %s", name, rank+1, rank+2, x.Shape())
	}
}

// formatOf gives the memory format that an operator over rank dimensions keeps.
func formatOf(x ops.Value, rank int) ops.MemoryFormat {
	if x.Rank() != rank+2 {
		return ops.ContiguousFormat
	}
	return ops.SuggestFormat(x.Layout())
}

// repeated repeats each element along a dimension, which counts from the end.
func repeated(x ops.Value, dim int, times graph.Int) ops.Value {
	x = x.Unsqueeze(dim)
	return x.Expand(ops.WithSize(x.Sizes(), x.Rank()+dim, times)).Flatten(dim-1, dim)
}

// places numbers the elements of a shape in row-major order.
func places(b ops.Builder, sizes []graph.Int) ops.Value {
	return ops.Arange(b, graph.ProductOf(sizes)).View(sizes)
}
