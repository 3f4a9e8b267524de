// Package view holds the operators that give other layouts of the same storage.
package view

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func alias(self ops.Value) ops.Value { return self.WithLayout(self.Layout()) }

func itself(self ops.Value) ops.Value { return self }

// restride gives a view that starts where self does.
func restride(self ops.Value, sizes, strides []graph.Int) ops.Value {
	l := self.Layout()
	l.Sizes, l.Strides = sizes, strides
	return self.WithLayout(l)
}

func isNegative(n graph.Int) bool { return n.Lt(graph.N(0)) }

// without gives a copy of list that lacks one element.
func without(list []graph.Int, at int) []graph.Int { return slices.Concat(list[:at], list[at+1:]) }

// inserted gives a copy of list with more elements.
func inserted(list []graph.Int, at int, added ...graph.Int) []graph.Int {
	return slices.Concat(list[:at], added, list[at:])
}

func asStrided(self ops.Value, sizes, strides []graph.Int, offset ops.Option[graph.Int]) ops.Value {
	layout := graph.Layout{DType: self.DType(), Sizes: sizes, Strides: strides, Offset: offset.Or(self.Layout().Offset)}
	switch {
	case len(sizes) != len(strides):
		diag.Raise(diag.Runtime, "mismatch in length of strides and shape")
	case slices.ContainsFunc(strides, isNegative):
		diag.Raise(diag.Runtime, "as_strided: Negative strides are not supported at the moment, got strides: %s",
			ops.FormatSizes(strides))
	case isNegative(layout.Offset):
		diag.Raise(diag.Runtime, "Tensor: invalid storage offset %d", layout.Offset.Hint())
	}
	checkSizes(sizes)

	needed, held := ops.Extent(layout).Hint()*layout.DType.Size(), self.Tensor().Storage.Len()
	if needed > held {
		diag.Raise(diag.Runtime, "setStorage: sizes %s, strides %s, storage offset %d, and itemsize %d requiring a "+
			"storage size of %d are out of bounds for storage of size %d",
			ops.FormatSizes(sizes), ops.FormatSizes(strides), layout.Offset.Hint(), layout.DType.Size(), needed, held)
	}
	return self.WithLayout(layout)
}

// checkSizes refuses a shape with a negative size, or with more elements than can be counted.
func checkSizes(sizes []graph.Int) {
	if _, err := dense.ByteSize(dense.Uint8, graph.Hints(sizes)); err != nil {
		diag.Throw(err)
	}
}
