package linalg

import (
	"sort"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

func choleskyFactor(t *ops.Tracer, a ops.Value, upper bool) (factor, info ops.Value) {
	requireReal("cholesky", a)
	requireSquare("cholesky", a)
	results := eachMatrix(t, "cholesky", []ops.Value{transposedIf(!upper, a)}, []shape{sidesOf(a), {}}, runCholesky)
	return t.Pack(transposedIf(!upper, results[0].Triu()), a.DType()), t.Pack(results[1], dense.Int32)
}

func runCholesky(in, out []matrix) bool {
	factorises := func(order int) bool {
		copy(out[0].Data, in[0].Data)
		_, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: order, Stride: out[0].Stride, Data: out[0].Data})
		return ok
	}
	if !factorises(in[0].Rows) {
		out[1].Data[0] = float64(sort.Search(in[0].Rows, func(order int) bool { return !factorises(order) }))
	}
	return true
}

func choleskyWithInfo(a ops.Value, upper, checks bool) (factor, info ops.Value) {
	if factor, info = a.CholeskyFactor(upper); checks {
		info.CheckInfo("linalg.cholesky: The factorization could not be completed because the input is not " +
			"positive-definite (the leading minor of order {} is not positive-definite).")
	}
	return factor, info
}

func cholesky(a ops.Value, upper bool) ops.Value {
	factor, _ := choleskyWithInfo(a, upper, true)
	return factor
}

// lowerHalf gives the triangle that, added to its transpose, makes a symmetric matrix.
func lowerHalf(a ops.Value) ops.Value { return a.Tril().Add(a.Tril(-1)).Mul(0.5) }

func choleskyBackward(grad, factor ops.Value, upper bool) ops.Value {
	l := transposedIf(upper, factor)
	middle := symmetric(lowerHalf(tr(l).Matmul(transposedIf(upper, grad))))
	return overRight(tr(l).SolveByTriangle(middle, true), l, false)
}

func choleskyTangent(tangent, factor ops.Value, upper bool) ops.Value {
	l := transposedIf(upper, factor)
	return transposedIf(upper, l.Matmul(lowerHalf(overRight(l.SolveByTriangle(tangent, false), tr(l), true))))
}

func choleskySolve(b, factor ops.Value, upper bool) ops.Value {
	requireSystem("cholesky_solve", factor, b, true)
	l := transposedIf(upper, factor)
	return tr(l).SolveByTriangle(l.LinalgSolveTriangular(b, false), true)
}

func choleskySolveBackward(grad, factor, solution ops.Value, upper bool) (byB, byFactor ops.Value) {
	byB = grad.CholeskySolve(factor, upper)
	return byB, transposedIf(upper, symmetric(byB.Matmul(tr(solution))).Matmul(transposedIf(upper, factor)).Mul(-2))
}

func choleskySolveTangent(bT, factor, factorT, solution ops.Value, upper bool) ops.Value {
	change := symmetric(transposedIf(upper, factorT).Matmul(transposedIf(!upper, factor)))
	return bT.Sub(change.Matmul(solution), 2).CholeskySolve(factor, upper)
}

func choleskyInverse(factor ops.Value, upper bool) ops.Value {
	requireSquare("cholesky_inverse", factor)
	return identityLike(factor).CholeskySolve(factor, upper)
}
