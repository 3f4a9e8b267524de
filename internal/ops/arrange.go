package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/parallel"
)

// Arrange gives a value in a dense layout of any dtype that it broadcasts to. It copies only if it must.
func (t *Tracer) Arrange(v Value, layout graph.Layout) Value {
	if v.DType() == layout.DType && !v.IsNumber() && slices.Equal(v.Sizes(), layout.Sizes) && samePlaces(v, layout) {
		layout.Offset = v.Layout().Offset
		return v.WithLayout(layout)
	}
	return t.Copy(t.stretch(v, layout.Sizes), layout)
}

func samePlaces(v Value, layout graph.Layout) bool {
	for dim, stride := range v.Layout().Strides {
		if stride != layout.Strides[dim] && layout.Sizes[dim] != graph.N(1) {
			return false
		}
	}
	return true
}

// Pack gives a value in row-major order and the given dtype.
func (t *Tracer) Pack(v Value, dtype dense.DType) Value {
	return t.Arrange(v, graph.Contiguous(dtype, v.Sizes()))
}

// Rows packs a value with dim last, for a Routine that works on a row at a time. Rank 0 gives one row of one.
// The dtype becomes float32, float64 or int64, whichever holds every value.
func (t *Tracer) Rows(v Value, dim int) Value {
	return t.Pack(v.Atleast1d().Movedim(dim, -1), RowType(v.DType()))
}

// RowType gives the dtype of Rows.
func RowType(dtype dense.DType) dense.DType {
	switch {
	case dtype == dense.Uint64 || dtype.IsComplex():
		RefuseDType("an operator over ordered rows", dtype)
	case dtype.IsFloat():
		return dtype.Wide()
	}
	return dense.Int64
}

// FromRows undoes Rows(original, dim) for a result, whose rows may have another length.
func (t *Tracer) FromRows(rows, original Value, dim int, dtype dense.DType) Value {
	if original.Rank() == 0 && rows.Size(0).Is(1) {
		return t.Pack(rows.Squeeze(), dtype)
	}
	return t.Pack(rows.Movedim(-1, dim), dtype)
}

// Element is the Go type of an element of Rows.
type Element interface{ float32 | float64 | int64 }

// ByRowType picks the instance of a generic function that suits the dtype of Rows.
func ByRowType[F any](rows Value, single, double, long F) F {
	switch rows.DType() {
	case dense.Float32:
		return single
	case dense.Float64:
		return double
	default:
		return long
	}
}

// Compute runs Go code that cannot fail as a Routine.
func (t *Tracer) Compute(name string, run func(in, out []dense.View), in []Value, out ...graph.Layout) []Value {
	return t.Routine(&graph.RoutineAttr{Name: name, Results: out, Run: func(_ *parallel.Turn, in, out []dense.View) error {
		run(in, out)
		return nil
	}}, in...)
}

// elementsAtOnce take well under a millisecond to sort.
const elementsAtOnce = 1 << 13

// ComputeRows is Compute for code that makes each row of out from that of rows alone. It runs on a few rows at a time,
// so that threads can share them and a run can stop between them.
func (t *Tracer) ComputeRows(name string, run func(in, out []dense.View), rows Value, out graph.Layout) Value {
	inPieces := func(turn *parallel.Turn, in, out []dense.View) error {
		count := dense.RowCount(in[0])
		if count < 2 || in[0].Len() <= elementsAtOnce {
			run(in, out)
			return nil
		}
		step := max(elementsAtOnce/(in[0].Len()/count), 1)
		turn.For((count+step-1)/step, func(piece, _ int) {
			first, end := piece*step, min((piece+1)*step, count)
			run([]dense.View{someRows(in[0], first, end)}, []dense.View{someRows(out[0], first, end)})
		})
		return nil
	}
	return t.Routine(&graph.RoutineAttr{Name: name, Results: []graph.Layout{out}, Run: inPieces}, rows)[0]
}

func someRows(v dense.View, first, end int) dense.View {
	length := v.Sizes[len(v.Sizes)-1]
	v.Sizes, v.Strides, v.Offset = []int{end - first, length}, []int{length, 1}, v.Offset+first*length
	return v
}

// Like gives the row-major layout of a value's dtype and sizes.
func Like(v Value) graph.Layout { return graph.Contiguous(v.DType(), v.Sizes()) }

// Coordinates gives each dimension's positions 0, 1, 2 and so on, with size 1 in the other dimensions.
func (t *Tracer) Coordinates(sizes []graph.Int) []Value {
	ones := slices.Repeat(graph.Ns(1), len(sizes))
	coordinates := make([]Value, len(sizes))
	for dim, size := range sizes {
		coordinates[dim] = t.Coordinate(WithSize(ones, dim, size), dim)
	}
	return coordinates
}

// NewIntegers makes an int64 tensor, for a decomposition that reads data to fill in.
func NewIntegers(b Builder, sizes ...int) (Value, []int64) {
	view, err := b.Defaults().Allocator.NewView(dense.Int64, sizes...)
	if err != nil {
		diag.Throw(err)
	}
	return Bind(b, FromView(view)), dense.Flat[int64](view)
}

// FillFrom sets each element of out to a function of the same element of each input. All are packed float64.
func FillFrom(in []dense.View, out dense.View, function func(at []float64) float64) {
	columns, at, results := Map(in, dense.Flat[float64]), make([]float64, len(in)), dense.Flat[float64](out)
	for i := range results {
		for j, column := range columns {
			at[j] = column[i]
		}
		results[i] = function(at)
	}
}
