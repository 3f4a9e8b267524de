package view

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func selectIndex(self ops.Value, dim int, index graph.Int) ops.Value {
	if self.Rank() == 0 {
		diag.Raise(diag.Index, "select() cannot be applied to a 0-dim tensor.")
	}
	l := self.Layout()
	dim = ops.WrapDim(dim, l.Rank())
	place := fromStart(index, l.Sizes[dim])
	if isNegative(place) || place.Ge(l.Sizes[dim]) {
		diag.Raise(diag.Index, "select(): index %d out of range for tensor of size %s at dimension %d",
			index.Hint(), self.Shape(), dim)
	}
	l.Offset = l.Offset.Add(place.Mul(l.Strides[dim]))
	l.Sizes, l.Strides = without(l.Sizes, dim), without(l.Strides, dim)
	return self.WithLayout(l)
}

// fromStart resolves a position that may count from the end.
func fromStart(position, size graph.Int) graph.Int {
	if isNegative(position) {
		return position.Add(size)
	}
	return position
}

// within clamps under guards, which keeps the sizes of slices plain polynomials.
func within(position, lowest, highest graph.Int) graph.Int {
	switch {
	case position.Lt(lowest):
		return lowest
	case position.Gt(highest):
		return highest
	}
	return position
}

func slice(self ops.Value, dim int, start, end ops.Option[graph.Int], step graph.Int) ops.Value {
	if self.Rank() == 0 {
		diag.Raise(diag.Index, "slice() cannot be applied to a 0-dim tensor.")
	}
	dim = ops.WrapDim(dim, self.Rank())
	if step.Le(graph.N(0)) {
		diag.Raise(diag.Runtime, "slice step must be positive")
	}
	size := self.Size(dim)
	first := within(fromStart(start.Or(graph.N(0)), size), graph.N(0), size)
	limit := within(fromStart(end.Or(size), size), first, size)

	// Rounding up by negation cannot overflow, however large the step.
	l := part(self.Layout(), dim, first, graph.N(0).Sub(first.Sub(limit).Div(step)))
	l.Strides = ops.WithSize(l.Strides, dim, l.Strides[dim].Mul(step))
	return self.WithLayout(l)
}

func part(l graph.Layout, dim int, start, length graph.Int) graph.Layout {
	l.Sizes, l.Offset = ops.WithSize(l.Sizes, dim, length), l.Offset.Add(start.Mul(l.Strides[dim]))
	return l
}

func narrow(self ops.Value, dim int, start, length graph.Int) ops.Value {
	if self.Rank() == 0 {
		diag.Raise(diag.Runtime, "narrow() cannot be applied to a 0-dim tensor.")
	}
	if isNegative(length) {
		diag.Raise(diag.Runtime, "narrow(): length must be non-negative.")
	}
	size := self.Size(dim)
	first := fromStart(start, size)
	if isNegative(first) || first.Gt(size) {
		diag.Raise(diag.Index, "start out of range (expected to be in range of [%d, %d], but got %d)",
			-size.Hint(), size.Hint(), start.Hint())
	}
	if length.Gt(size.Sub(first)) {
		diag.Raise(diag.Runtime, "start (%d) + length (%d) exceeds dimension size (%d).",
			first.Hint(), length.Hint(), size.Hint())
	}
	return self.Slice(dim, first, first.Add(length))
}

func narrowFrom(self ops.Value, dim int, start ops.Value, length graph.Int) ops.Value {
	if start.Rank() != 0 || !start.DType().IsInteger() {
		diag.Raise(diag.Runtime, "start must be an 0-dim integral Tensor.")
	}
	return self.Narrow(dim, start.Integers()[0], length)
}

func diagonal(self ops.Value, offset, rowDim, columnDim int) ops.Value {
	l := self.Layout()
	rows, columns := wrapRealDim(self, rowDim), wrapRealDim(self, columnDim)
	if rows == columns {
		diag.Raise(diag.Runtime, "diagonal dimensions cannot be identical %d, %d", rowDim, columnDim)
	}
	down, right := graph.N(max(-offset, 0)), graph.N(max(offset, 0))
	length := l.Sizes[rows].Sub(down)
	if width := l.Sizes[columns].Sub(right); width.Lt(length) {
		length = width
	}
	if length.Gt(graph.N(0)) {
		l.Offset = l.Offset.Add(down.Mul(l.Strides[rows])).Add(right.Mul(l.Strides[columns]))
	} else {
		length = graph.N(0)
	}

	others := func(list []graph.Int) []graph.Int {
		return without(without(list, max(rows, columns)), min(rows, columns))
	}
	l.Sizes = append(others(l.Sizes), length)
	l.Strides = append(others(l.Strides), l.Strides[rows].Add(l.Strides[columns]))
	return self.WithLayout(l)
}

func unfold(self ops.Value, dim, size, step int) ops.Value {
	dim = ops.WrapDim(dim, self.Rank())
	window, length := graph.N(size), self.Size(dim)
	switch {
	case size < 0:
		diag.Raise(diag.Runtime, "size is %d but must be >= 0", size)
	case window.Gt(length):
		diag.Raise(diag.Runtime, "maximum size for tensor at dimension %d is %d but size is %d",
			dim, length.Hint(), size)
	case step <= 0:
		diag.Raise(diag.Runtime, "step is %d but must be > 0", step)
	case self.Rank() == 0:
		return restride(self, graph.Ns(size), graph.Ns(1))
	}
	stride := self.Layout().Strides[dim]
	sizes := ops.WithSize(self.Sizes(), dim, length.Sub(window).Div(graph.N(step)).Add(graph.N(1)))
	strides := ops.WithSize(self.Layout().Strides, dim, stride.Mul(graph.N(step)))
	return restride(self, append(sizes, window), append(strides, stride))
}
