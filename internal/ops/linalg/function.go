package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/magneto/magneto/internal/ops"
)

func power(a ops.Value, exponent int) ops.Value {
	requireSquare("matrix_power", a)
	switch {
	case exponent == 0:
		return identityLike(a).Clone(ops.ContiguousFormat)
	case exponent == 1:
		return a.Clone(ops.ContiguousFormat)
	case exponent < 0:
		require(exponent > math.MinInt, "linalg.matrix_power: the exponent is too small")
		return power(a.LinalgInv(), -exponent)
	}
	even := power(a.Matmul(a), exponent/2)
	if exponent%2 == 1 {
		return even.Matmul(a)
	}
	return even
}

func exponential(t *ops.Tracer, a ops.Value) ops.Value {
	requireReal("matrix_exp", a.Widen())
	requireSquare("matrix_exp", a)
	return t.Pack(eachMatrix(t, "matrix_exp", []ops.Value{a}, []shape{sidesOf(a)}, runExponential)[0], a.DType())
}

func runExponential(in, out []matrix) bool {
	a, result := in[0], out[0].Data
	if size := blas64.Asum(blas64.Vector{N: len(result), Inc: 1, Data: a.Data}); len(result) > 0 && size < math.Inf(1) {
		var power mat.Dense
		power.Exp(mat.NewDense(a.Rows, a.Cols, a.Data))
		copy(result, power.RawMatrix().Data)
		return true
	}
	for i := range result {
		result[i] = math.NaN()
	}
	return true
}

// exponentialChange finds the derivative in a corner of the exponential of a matrix of twice the size.
func exponentialChange(a, change ops.Value) ops.Value {
	doubled := join(-2, join(-1, a, change), join(-1, a.ZerosLike(), a))
	return doubled.LinalgMatrixExp().Slice(-2, 0, a.Size(-1)).Slice(-1, a.Size(-1))
}

func squareRoot(a ops.Value) ops.Value {
	values, vectors := a.LinalgEigh()
	return symmetric(vectors.Mul(values.ClampMin(0).Sqrt().Unsqueeze(-2)).Matmul(tr(vectors)))
}

// squareRootChange solves RX + XR = change in the basis in which the root R is diagonal.
func squareRootChange(root, change ops.Value) ops.Value {
	values, vectors := root.LinalgEigh()
	sums := values.Unsqueeze(-2).Add(values.Unsqueeze(-1))
	return vectors.Matmul(tr(vectors).Matmul(symmetric(change)).Matmul(vectors).Div(sums)).Matmul(tr(vectors))
}
