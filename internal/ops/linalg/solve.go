package linalg

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func solveFactored(_, b, lu, pivots ops.Value, adjoint bool) ops.Value {
	return lu.LinalgLuSolve(pivots, b, true, adjoint)
}

func solveBackward(grad, a, lu, pivots, solution ops.Value, adjoint bool) (byA, byB ops.Value) {
	byB = a.SolveFactored(grad, lu, pivots, !adjoint)
	return transposedIf(adjoint, byB.Matmul(tr(solution))).Neg(), byB
}

// isVector reports whether the right-hand side of a system is a vector, or one for each matrix.
func isVector(a, b ops.Value) bool {
	return b.Rank() == 1 || graph.Equal(b.Sizes(), a.Sizes()[:a.Rank()-1])
}

func solveWithInfo(a, b ops.Value, left, checks bool) (solution, info ops.Value) {
	requireSquare("solve", a)
	if isVector(a, b) {
		require(left, "linalg.solve: Vector broadcasting of the left hand side is not supported for left=False.")
		solution, info = solveSystem(a, b.Unsqueeze(-1), true)
		solution = solution.Squeeze(-1)
	} else {
		solution, info = solveSystem(a, b, left)
	}
	if checks {
		info.CheckInfo("torch.linalg.solve: The solver failed because the input matrix is singular.")
	}
	return solution, info
}

func solveSystem(a, b ops.Value, left bool) (solution, info ops.Value) {
	requireSystem("solve", a, b, left)
	if a.DType().IsComplex() {
		solution, info = solveComplex(transposedIf(!left, a), transposedIf(!left, b))
		return transposedIf(!left, solution), info
	}
	lu, pivots, info := a.Detach().LuFactor()
	return transposedIf(!left, a.SolveFactored(transposedIf(!left, b), lu, pivots, !left)), info
}

// solveComplex solves the real system of twice the size.
func solveComplex(a, b ops.Value) (solution, info ops.Value) {
	x, y := a.Real(), a.Imag()
	doubled := join(-2, join(-1, x, y.Neg()), join(-1, y, x))
	solution, info = solveSystem(doubled, join(-2, b.Real(), b.Imag()), true)
	return solution.Slice(-2, 0, a.Size(-1)).Complex(solution.Slice(-2, a.Size(-1))), info
}

func join(dim int, parts ...ops.Value) ops.Value { return ops.Cat(parts[0].Builder(), parts, dim) }

func solve(a, b ops.Value, left bool) ops.Value {
	solution, _ := solveWithInfo(a, b, left, true)
	return solution
}

func inverseWithInfo(a ops.Value, checks bool) (inverse, info ops.Value) {
	requireSquare("inv", a)
	if inverse, info = solveSystem(a, identityLike(a), true); checks {
		info.CheckInfo("linalg.inv: The diagonal element {} is zero, the inversion could not be completed because " +
			"the input matrix is singular.")
	}
	return inverse, info
}

func inverse(a ops.Value) ops.Value {
	result, _ := inverseWithInfo(a, true)
	return result
}

func tensorInverse(a ops.Value, split int) ops.Value {
	require(split > 0 && split <= a.Rank(), "Expected 'ind' to be from 1 to %d, but got %d", a.Rank(), split)
	before, after := a.Sizes()[:split], a.Sizes()[split:]
	square := a.Reshape(shape{graph.ProductOf(before), graph.ProductOf(after)})
	return square.LinalgInv().Reshape(slices.Concat(after, before))
}

func tensorSolve(a, b ops.Value, dims []int) ops.Value {
	require(a.Rank() >= b.Rank(), "linalg.tensorsolve: B has more dimensions than A")
	if dims != nil {
		a = a.Movedim(dims, ops.Span(a.Rank()-len(dims), a.Rank()))
	}
	sizes := a.Sizes()[b.Rank():]
	return a.Reshape(shape{b.Numel(), graph.ProductOf(sizes)}).LinalgSolve(b.Flatten()).Reshape(sizes)
}
