// Package fourier holds the discrete Fourier transforms. All are made of one: complex, unscaled, along one dimension.
package fourier

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/parallel"
)

const elementsPerTask = 1 << 12

func transform(t *ops.Tracer, self ops.Value, inverse bool) ops.Value {
	rows := t.Pack(self, self.DType())
	run := transformRows[complex64]
	if self.DType() == dense.Complex128 {
		run = transformRows[complex128]
	}
	// This is not ComputeRows, since all the rows of a thread share one plan.
	compute := func(turn *parallel.Turn, in, out []dense.View) error {
		run(turn, in[0], out[0], inverse)
		return nil
	}
	return t.Routine(&graph.RoutineAttr{Name: "dft", Results: []graph.Layout{ops.Like(rows)}, Run: compute}, rows)[0]
}

func transformRows[T complex64 | complex128](turn *parallel.Turn, in, out dense.View, inverse bool) {
	if in.Len() == 0 {
		return
	}
	// The inverse is the transform with the parts of each number exchanged, before and after.
	orient := func(z complex128) complex128 {
		if inverse {
			return complex(imag(z), real(z))
		}
		return z
	}
	length, count := in.Sizes[len(in.Sizes)-1], dense.RowCount(in)
	step := max(elementsPerTask/length, 1)
	rows, plans := make([][]complex128, turn.Pool.Threads()), make([]func([]complex128), turn.Pool.Threads())

	turn.For((count+step-1)/step, func(task, worker int) {
		if plans[worker] == nil {
			rows[worker], plans[worker] = make([]complex128, length), plan(length)
		}
		row := rows[worker]
		for i := task * step; i < min((task+1)*step, count); i++ {
			for place, z := range dense.Row[T](in, i) {
				row[place] = orient(complex128(z))
			}
			plans[worker](row)
			results := dense.Row[T](out, i)
			for place, z := range row {
				results[place] = T(orient(z))
			}
		}
	})
}
