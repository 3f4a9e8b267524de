package neural

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// reduceBags combines the stretches of rows that begin at the offsets, but for rows that are not counted.
// An empty bag gives zeros.
func reduceBags(rows, offsets, counted ops.Value, mode string) ops.Value {
	length, bags := rows.Size(0), offsets.Size(0)
	offsets = offsets.Cast(dense.Int64)
	offsets = offsets.Checked(offsets.Ge(0).LogicalAnd(offsets.Le(length)), "offsets must lie within the input")
	begun := offsets.NewZeros([]graph.Int{length.Add(graph.N(1))}).IndexAdd(0, offsets, offsets.OnesLike())
	bag := begun.Cumsum(0).Narrow(0, 0, length)
	bag = bag.Checked(bag.Gt(0), "offsets[0] has to be 0, i.e., the first sequence has to start from position 0")
	if counted.Defined() {
		bag = counted.Where(bag, 0)
	}

	// Bags count from one. Row zero collects what is left out.
	wide := rows.Widen()
	totals := wide.NewZeros([]graph.Int{bags.Add(graph.N(1)), rows.Size(1)})
	if mode == "max" {
		totals = bagMaxima(totals, bag, wide)
	} else {
		totals = totals.IndexAdd(0, bag, wide)
	}
	if mode == "mean" {
		counts := bag.NewZeros(totals.Sizes()[:1]).IndexAdd(0, bag, bag.OnesLike())
		totals = totals.Div(counts.ClampMin(1).Unsqueeze(1))
	}
	return totals.Narrow(0, 1, bags).ToCopy(rows.DType())
}

// bagMaxima reads the first of equal maxima, so that it alone has a gradient.
func bagMaxima(zeros, bag, rows ops.Value) ops.Value {
	length, plain := rows.Size(0), rows.Detach()
	bag = bag.Unsqueeze(1).Expand(rows.Sizes())
	greatest := zeros.ScatterReduce(0, bag, plain, "amax", false).Gather(0, bag)
	own := plain.Eq(greatest).LogicalOr(plain.Isnan()).Where(ops.Arange(rows.Builder(), length).Unsqueeze(1), length)
	first := bag.NewFull(zeros.Sizes(), length).ScatterReduce(0, bag, own, "amin")
	return rows.ConstantPadNd([]int{0, 0, 0, 1}, 0).Gather(0, first)
}
