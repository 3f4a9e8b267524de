package linalg

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"

	"github.com/magneto/magneto/internal/ops"
)

// triangle says which part of a square matrix a system has.
type triangle struct {
	upper, unit bool
}

func solveByTriangle(t *ops.Tracer, a, b ops.Value, upper, unit bool) ops.Value {
	system := blas64.Triangular{Uplo: blas.Lower, Diag: blas.NonUnit}
	if upper {
		system.Uplo = blas.Upper
	}
	if unit {
		system.Diag = blas.Unit
	}
	run := func(in, out []matrix) bool {
		own := system
		own.N, own.Stride, own.Data = in[0].Rows, in[0].Stride, in[0].Data
		copy(out[0].Data, in[1].Data)
		blas64.Trsm(blas.Left, blas.NoTrans, 1, own, out[0])
		return true
	}
	a, b = sameBatch(a, b)
	return t.Pack(eachMatrix(t, "solve_triangular", []ops.Value{a, b}, []shape{sidesOf(b)}, run)[0], a.DType())
}

// of zeroes what a system does not read.
func (p triangle) of(a ops.Value) ops.Value {
	first := 0
	if p.unit {
		first = 1
	}
	if p.upper {
		return a.Triu(first)
	}
	return a.Tril(-first)
}

func (p triangle) backward(grad, a, solution ops.Value) (byA, byB ops.Value) {
	byB = tr(a).SolveByTriangle(grad, !p.upper, p.unit)
	return p.of(byB.Matmul(tr(solution))).Neg(), byB
}

// overRight gives b times the inverse of a triangular a.
func overRight(b, a ops.Value, upper bool) ops.Value { return tr(tr(a).SolveByTriangle(tr(b), !upper)) }

func requireSystem(name string, a, b ops.Value, left bool) {
	requireSquare(name, a)
	requireMatrix(name, b)
	require(a.DType() == b.DType(), "linalg.%s: Expected A and B to have the same dtype, but found A of type %s and "+
		"B of type %s instead", name, a.DType().ATenName(), b.DType().ATenName())
	require(a.Size(-1).Eq(transposedIf(!left, b).Size(-2)), "linalg.%s: Incompatible shapes of A and B (%s and %s)",
		name, a.Shape(), b.Shape())
}

func solveTriangular(a, b ops.Value, upper, left, unit bool) ops.Value {
	requireReal("solve_triangular", a)
	requireSystem("solve_triangular", a, b, left)
	return transposedIf(!left, transposedIf(!left, a).SolveByTriangle(transposedIf(!left, b), upper == left, unit))
}

func triangularSolve(b, a ops.Value, upper, transposes, unit bool) (solution, coefficients ops.Value) {
	requireSystem("solve_triangular", a, b, true)
	a, b = sameBatch(a, b)
	return transposedIf(transposes, a).LinalgSolveTriangular(b, upper != transposes, true, unit), a.Clone()
}

func triangularSolveBackward(grad, byCopy, a, solution ops.Value, p triangle, transposes bool) (byB, byA ops.Value) {
	byB, _ = grad.TriangularSolve(a, p.upper, !transposes, p.unit)
	return byB, byCopy.Sub(p.of(transposedIf(transposes, byB.Matmul(tr(solution)))))
}

// triangularSolveTangent, as PyTorch's does, takes the tangent of a to be triangular already.
func triangularSolveTangent(bT, a, aT, solution ops.Value, p triangle, transposes bool) ops.Value {
	tangent, _ := bT.Sub(transposedIf(transposes, aT).Matmul(solution)).TriangularSolve(a, p.upper, transposes, p.unit)
	return tangent
}
