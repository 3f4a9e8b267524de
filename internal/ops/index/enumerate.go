package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// firstNonzero finds where the running count of nonzero elements reaches 1, 2 and so on.
func firstNonzero(self ops.Value, count graph.Int, filler int) ops.Value {
	if count.Lt(graph.N(0)) {
		diag.Raise(diag.Runtime, "nonzero_static: 'size' must be an non-negative integer")
	}
	if self.Rank() == 0 || self.Layout().IsEmpty() {
		return self.NewFull([]graph.Int{count, graph.N(self.Rank())}, filler, dense.Int64)
	}
	b := self.Builder()
	places := self.Cast(dense.Bool).Flatten().Cumsum(0).Searchsorted(ops.Arange(b, count).Add(1))
	return places.Lt(self.Numel()).Unsqueeze(1).Where(ops.Stack(b, places.UnravelIndex(self.Sizes()), 1), filler)
}

func unravelIndex(indices ops.Value, sizes []graph.Int) []ops.Value {
	if !indices.DType().IsInteger() {
		diag.Raise(diag.Type, "expected 'indices' to be integer dtype, but got torch.%v", indices.DType())
	}
	rest, coordinates := indices.Cast(dense.Int64), make([]ops.Value, len(sizes))
	for dim, size := range slices.Backward(sizes) {
		if size.Lt(graph.N(0)) {
			diag.Raise(diag.Value, "'shape' cannot have negative values, but got %s", ops.FormatSizes(sizes))
		}
		rest, coordinates[dim] = rest.FloorDivide(size), rest.Remainder(size)
	}
	return coordinates
}

func lowerPositions(b ops.Builder, rows, columns, offset int, dtype dense.DType) ops.Value {
	mask := ops.Ones(b, []int{rows, columns}, dense.Bool).Tril(offset)
	return positionsIn(mask, triangleSize(rows, columns, offset), dtype)
}

func upperPositions(b ops.Builder, rows, columns, offset int, dtype dense.DType) ops.Value {
	mask := ops.Ones(b, []int{rows, columns}, dense.Bool).Triu(offset)
	return positionsIn(mask, triangleSize(columns, rows, -offset), dtype)
}

// triangleSize counts the elements on and below a diagonal.
func triangleSize(rows, columns, offset int) (count int) {
	for row := 0; row < rows && columns > 0; row++ {
		count += min(max(row+offset+1, 0), columns)
	}
	return count
}

func positionsIn(mask ops.Value, count int, dtype dense.DType) ops.Value {
	return mask.NonzeroStatic(count).T().ToCopy(cmp.Or(dtype, dense.Int64), ops.ContiguousFormat)
}

func combinations(self ops.Value, length int, repeats bool) ops.Value {
	switch {
	case self.Rank() != 1:
		diag.Raise(diag.Runtime, "Expect a 1D vector, but got shape %s", self.Shape())
	case length < 0:
		diag.Raise(diag.Runtime, "Expect a non-negative number, but got %d", length)
	case length == 0:
		return self.NewEmpty(0)
	}
	return self.Take(ops.Subsets(self.Builder(), self.Size(0).Value(), length, repeats))
}

// subsets lists the ascending rows of a given length whose elements are below count.
func subsets(t *ops.Tracer, count, length int, repeats bool) ops.Value {
	gap, pool := 1, count
	if repeats {
		gap, pool = 0, count+length-1
	}
	run := func(_, out []dense.View) {
		for i := range dense.RowCount(out[0]) {
			row, changed := dense.Row[int64](out[0], i), 0
			if row[0] = 0; i > 0 {
				copy(row, dense.Row[int64](out[0], i-1))
				for changed = length - 1; int(row[changed]) == count-1-gap*(length-1-changed); {
					changed--
				}
				row[changed]++
			}
			for place := changed + 1; place < length; place++ {
				row[place] = row[place-1] + int64(gap)
			}
		}
	}
	return t.Compute("subsets", run, nil, graph.Contiguous(dense.Int64, graph.Ns(choose(pool, length), length)))[0]
}

func choose(n, k int) int {
	if k > n {
		return 0
	}
	ways := 1
	for i := range min(k, n-k) {
		if ways > math.MaxInt/(n-i) {
			diag.Raise(diag.Runtime, "there are too many combinations of %d out of %d elements", k, n)
		}
		ways = ways * (n - i) / (i + 1)
	}
	return ways
}
