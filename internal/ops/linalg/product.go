package linalg

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func cross(a, b ops.Value, dim int) ops.Value {
	require(a.Rank() == b.Rank(), "linalg.cross: inputs must have the same number of dimensions.")
	require(a.Size(dim).Is(3) && b.Size(dim).Is(3),
		"linalg.cross: inputs dimension %d must have length 3. Got %d and %d",
		dim, a.Size(dim).Hint(), b.Size(dim).Hint())
	require(a.DType() == b.DType(), "Found dtype %s but expected %s", b.DType().ATenName(), a.DType().ATenName())
	x, y := a.Widen(), b.Widen()
	return x.Roll(2, dim).Mul(y.Roll(1, dim)).Sub(x.Roll(1, dim).Mul(y.Roll(2, dim))).Cast(a.DType())
}

// crossAlongFirst takes no dim to mean the first of length 3.
func crossAlongFirst(a, b ops.Value, dim ops.Option[int]) ops.Value {
	if !dim.Given {
		dim.Value = slices.IndexFunc(a.Sizes(), func(size graph.Int) bool { return size.Is(3) })
		require(dim.Value >= 0, "no dimension of size 3 in input")
	}
	return cross(a, b, dim.Value)
}

func vectorDot(x, y ops.Value, dim int) ops.Value {
	require(x.DType().Category() >= dense.Floating && x.DType() == y.DType(),
		"linalg.vecdot: Expected x and y to have one floating point or complex dtype, but got %s and %s",
		x.DType().ATenName(), y.DType().ATenName())
	return x.Conj().Mul(y).Sum(dim)
}

func vandermonde(x ops.Value, count ops.Option[graph.Int]) ops.Value {
	x = x.Atleast1d()
	columns := count.Or(x.Size(-1))
	require(columns.Gt(graph.N(1)), "N must be greater than 1.")
	return powers(x, columns)
}

func orderedVandermonde(x ops.Value, count ops.Option[graph.Int], increasing bool) ops.Value {
	require(x.Rank() == 1, "x must be a one-dimensional tensor.")
	if increasing {
		return powers(x, count.Or(x.Size(0)))
	}
	return powers(x, count.Or(x.Size(0))).Flip(-1)
}

// powers adds a dimension that holds the first powers of each element, from the zeroth.
func powers(x ops.Value, count graph.Int) ops.Value {
	require(count.Ge(graph.N(0)), "N must be non-negative.")
	repeated := x.Unsqueeze(-1).Expand(append(slices.Clone(x.Sizes()), count))
	return repeated.Cumprod(-1).ConstantPadNd([]int{1, 0}, 1).Slice(-1, 0, count).Contiguous()
}

func conjugateTranspose(a ops.Value) ops.Value {
	require(a.Rank() != 1, "tensor.adjoint() is only supported on matrices or batches of matrices. Got 1-D tensor.")
	return a.Transpose(-min(a.Rank(), 2), -1).Conj()
}

func diagonal(a ops.Value, offset, rowDim, columnDim int) ops.Value {
	return a.Diagonal(offset, rowDim, columnDim)
}

// chainProduct multiplies in the order that takes the fewest steps. The ends may be vectors.
func chainProduct(_ ops.Builder, factors []ops.Value) ops.Value {
	require(len(factors) >= 2, "multi_dot(): expected at least 2 tensors but got %d", len(factors))
	sides := []int{1}
	for i, factor := range factors {
		require(factor.Rank() == 2 || factor.Rank() == 1 && (i == 0 || i == len(factors)-1),
			"multi_dot(): tensor %d must be 2D but got %dD", i, factor.Rank())
		sides = append(sides, factor.Size(-1).Hint())
	}
	if factors[0].Rank() == 2 {
		sides[0] = factors[0].Size(0).Hint()
	}
	if factors[len(factors)-1].Rank() == 1 {
		sides[len(factors)] = 1
	}

	cuts := cheapestCuts(sides)
	var multiply func(span) ops.Value
	multiply = func(s span) ops.Value {
		if s.end-s.start == 1 {
			return factors[s.start]
		}
		return multiply(span{s.start, cuts[s]}).Matmul(multiply(span{cuts[s], s.end}))
	}
	return multiply(span{0, len(factors)})
}

// span is a run of factors.
type span struct{ start, end int }

// cheapestCuts says where to cut each run of matrices, of which number i is sides[i] by sides[i+1].
func cheapestCuts(sides []int) map[span]int {
	cuts, costs := map[span]int{}, map[span]int{}
	for end := 2; end < len(sides); end++ {
		for start := end - 2; start >= 0; start-- {
			whole := span{start, end}
			for cut := start + 1; cut < end; cut++ {
				cost := costs[span{start, cut}] + costs[span{cut, end}] + sides[start]*sides[cut]*sides[end]
				if cut == start+1 || cost < costs[whole] {
					cuts[whole], costs[whole] = cut, cost
				}
			}
		}
	}
	return cuts
}
