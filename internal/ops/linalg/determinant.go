package linalg

import (
	"math"

	"github.com/magneto/magneto/internal/ops"
)

// pivotsOf gives the factors of a determinant: the diagonal of U, with the sign of each exchange of rows.
func pivotsOf(lu, pivots ops.Value) ops.Value {
	stays := pivots.Eq(ops.Arange(lu.Builder(), lu.Size(-1)).Add(1))
	return stays.Where(diagonalOf(lu), diagonalOf(lu).Neg())
}

func determinant(a ops.Value) ops.Value {
	requireSquare("det", a)
	lu, pivots, _ := a.LuFactor()
	return pivotsOf(lu, pivots).Prod(-1)
}

// cofactors gives the determinant's gradient. A zero pivot is moved a little, so that singular matrices have it too.
func cofactors(a, det ops.Value) ops.Value {
	lu, pivots, _ := a.Detach().LuFactor()
	lu = lu.Add(diagonalOf(lu).Eq(0).Cast(a.DType()).Mul(epsilon(a)).DiagEmbed())
	scale := det.Eq(0).Where(pivotsOf(lu, pivots).Prod(-1), det)
	return a.SolveFactored(identityLike(a), lu, pivots, true).Mul(perMatrix(scale))
}

func perMatrix(v ops.Value) ops.Value { return v.Unsqueeze(-1).Unsqueeze(-1) }

func signedLogDeterminant(a ops.Value) (sign, logarithm ops.Value) {
	requireSquare("slogdet", a)
	lu, pivots, _ := a.LuFactor()
	factors := pivotsOf(lu, pivots)
	return factors.Sign().Prod(-1), factors.Abs().Log().Sum(-1)
}

func inverseTransposed(a ops.Value) ops.Value {
	result, _ := a.LinalgInvEx()
	return tr(result)
}

func logDeterminant(a ops.Value) ops.Value {
	sign, logarithm := a.LinalgSlogdet()
	return sign.Lt(0).Where(math.NaN(), logarithm)
}
