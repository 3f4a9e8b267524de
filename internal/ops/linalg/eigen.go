package linalg

import (
	"strings"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func symmetricEigen(t *ops.Tracer, a ops.Value, half string) (values, vectors ops.Value) {
	requireReal("eigh", a)
	requireSquare("eigh", a)
	half = strings.ToUpper(half)
	require(half == "L" || half == "U", "Expected UPLO argument to be 'L' or 'U', but got %s", half)
	results := eachMatrix(t, "eigh", []ops.Value{transposedIf(half == "U", a)}, []shape{{a.Size(-1)}, sidesOf(a)},
		runSymmetricEigen)
	return t.Pack(results[0], a.DType()), t.Pack(results[1], a.DType())
}

func runSymmetricEigen(in, out []matrix) bool {
	converged := true
	if vectors := out[1]; copy(vectors.Data, in[0].Data) > 0 {
		a := blas64.Symmetric{Uplo: blas.Lower, N: vectors.Rows, Stride: vectors.Stride, Data: vectors.Data}
		withWorkspace(func(work []float64, length int) {
			converged = lapack64.Syev(lapack.EVCompute, a, out[0].Data, work, length)
		})
	}
	return converged
}

func symmetricEigenvalues(a ops.Value, half string) ops.Value {
	values, _ := a.LinalgEigh(half)
	return values
}

func symmetricEigenBackward(gradValues, gradVectors, values, vectors ops.Value) ops.Value {
	middle := quotient(skew(tr(vectors).Matmul(gradVectors)).Mul(0.5), gaps(values)).Add(gradValues.DiagEmbed())
	return vectors.Matmul(middle).Matmul(tr(vectors))
}

func symmetricEigenTangents(tangent, values, vectors ops.Value) (_, _ ops.Value) {
	middle := tr(vectors).Matmul(tangent).Matmul(vectors)
	return diagonalOf(middle).Clone(), vectors.Matmul(quotient(offDiagonal(middle), gaps(values)))
}

func eigen(t *ops.Tracer, a ops.Value) (values, vectors ops.Value) {
	requireReal("eig", a)
	requireSquare("eig", a)
	side, doubled := a.Size(-1), a.Size(-1).Mul(graph.N(2))
	pairs := eachMatrix(t, "eig", []ops.Value{finite(t, "eig", a)}, []shape{{doubled}, {side, doubled}}, runEigen)
	asComplex := func(v ops.Value) ops.Value {
		return t.Pack(v.Unflatten(-1, shape{side, graph.N(2)}), a.DType()).ViewAsComplex()
	}
	return asComplex(pairs[0]), asComplex(pairs[1])
}

func runEigen(in, out []matrix) bool {
	if len(in[0].Data) == 0 {
		return true
	}
	var factors mat.Eigen
	if !factors.Factorize(mat.NewDense(in[0].Rows, in[0].Cols, in[0].Data), mat.EigenRight) {
		return false
	}
	var vectors mat.CDense
	factors.VectorsTo(&vectors)
	for i, numbers := range [][]complex128{factors.Values(nil), vectors.RawCMatrix().Data} {
		for j, z := range numbers {
			out[i].Data[2*j], out[i].Data[2*j+1] = real(z), imag(z)
		}
	}
	return true
}

func eigenvalues(a ops.Value) ops.Value {
	values, _ := a.LinalgEig()
	return values
}

// eigenBackward first removes the part of the gradient that would change the lengths of the vectors.
func eigenBackward(gradValues, gradVectors, values, vectors ops.Value) ops.Value {
	adjoint := tr(vectors).Conj()
	turns := adjoint.Matmul(gradVectors)
	turns = turns.Sub(adjoint.Matmul(vectors).Mul(diagonalOf(turns).Real().Unsqueeze(-2)))
	middle := quotient(offDiagonal(turns), gaps(values).Conj()).Add(gradValues.DiagEmbed())
	return adjoint.LinalgSolve(middle.Matmul(adjoint)).Real()
}

func eigenTangents(tangent, values, vectors ops.Value) (_, _ ops.Value) {
	middle := vectors.LinalgSolve(tangent.Cast(vectors.DType()).Matmul(vectors))
	moved := vectors.Matmul(quotient(offDiagonal(middle), gaps(values)))
	return diagonalOf(middle).Clone(), moved.Sub(vectors.Mul(vectors.Conj().Mul(moved).Real().Sum(-2, true)))
}
