package linalg

import (
	"math"

	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func singularValues(t *ops.Tracer, a ops.Value, _ ops.Option[string]) ops.Value {
	requireReal("svd", a)
	run := func(in, out []matrix) bool { return runSVD(lapack.SVDNone, in[0], matrix{}, out[0], matrix{}) }
	return t.Pack(eachMatrix(t, "svd", []ops.Value{finite(t, "svd", a)}, []shape{{shorterSide(a)}}, run)[0], a.DType())
}

func thinSVD(t *ops.Tracer, a ops.Value) (u, s, vh ops.Value) {
	requireReal("svd", a)
	rank := shorterSide(a)
	run := func(in, out []matrix) bool { return runSVD(lapack.SVDStore, in[0], out[0], out[1], out[2]) }
	results := eachMatrix(t, "svd", []ops.Value{finite(t, "svd", a)},
		[]shape{{a.Size(-2), rank}, {rank}, {rank, a.Size(-1)}}, run)
	return t.Pack(results[0], a.DType()), t.Pack(results[1], a.DType()), t.Pack(results[2], a.DType())
}

func runSVD(job lapack.SVDJob, a, u, s, vh matrix) bool {
	converged := true
	if len(a.Data) > 0 {
		withWorkspace(func(work []float64, length int) {
			converged = lapack64.Gesvd(job, job, a, u, vh, s.Data, work, length)
		})
	}
	return converged
}

func svd(a ops.Value, full bool, _ ops.Option[string]) (u, s, vh ops.Value) {
	if u, s, vh = a.ThinSvd(); full {
		return completed(u, u), s, tr(completed(tr(vh), tr(vh)))
	}
	return u, s, vh
}

// svdUntransposed is the older form, which gives zeros for vectors that are not asked for.
func svdUntransposed(a ops.Value, thin, withVectors bool) (u, s, v ops.Value) {
	if !withVectors {
		s = a.LinalgSvdvals()
		return identity(a, a.Size(-2), a.Size(-2)).ZerosLike(), s, identity(a, a.Size(-1), a.Size(-1)).ZerosLike()
	}
	u, s, v = a.LinalgSvd(!thin)
	return u, s, tr(v)
}

// quotient takes 0/0 as 0, so that repeated or zero values do no harm to a result that does not depend on the vectors.
func quotient(a, b ops.Value) ops.Value { return a.Div(a.Eq(0).LogicalAnd(b.Eq(0)).Where(1, b)) }

// gaps gives values[j] - values[i] in row i and column j.
func gaps(values ops.Value) ops.Value { return values.Unsqueeze(-2).Sub(values.Unsqueeze(-1)) }

func skew(a ops.Value) ops.Value { return a.Sub(tr(a)) }

func offDiagonal(a ops.Value) ops.Value { return a.Tril(-1).Add(a.Triu(1)) }

// beside removes from a what lies in the span of orthonormal columns.
func beside(columns, a ops.Value) ops.Value {
	if columns.Size(-1).Eq(columns.Size(-2)) {
		return a.ZerosLike()
	}
	return a.Sub(columns.Matmul(tr(columns).Matmul(a)))
}

func svdBackward(gradU, gradS, gradVh, u, s, vh ops.Value) ops.Value {
	across, down, v, gradV := s.Unsqueeze(-2), s.Unsqueeze(-1), tr(vh), tr(gradVh)
	turns := skew(tr(u).Matmul(gradU)).Mul(across).Add(skew(vh.Matmul(gradV)).Mul(down))
	middle := quotient(turns, gaps(s.Square())).Add(gradS.DiagEmbed())
	left := u.Matmul(middle).Add(quotient(beside(u, gradU), across))
	return left.Matmul(vh).Add(u.Matmul(tr(quotient(beside(v, gradV), across))))
}

func svdTangents(tangent, u, s, vh ops.Value) (_, _, _ ops.Value) {
	across, down, v := s.Unsqueeze(-2), s.Unsqueeze(-1), tr(vh)
	middle := tr(u).Matmul(tangent).Matmul(v)
	turn := func(weights ops.Value) ops.Value {
		return quotient(symmetric(offDiagonal(middle).Mul(weights)).Mul(2), gaps(s.Square()))
	}
	uT := u.Matmul(turn(across)).Add(quotient(beside(u, tangent.Matmul(v)), across))
	vT := v.Matmul(turn(down)).Add(quotient(beside(v, tr(tangent).Matmul(u)), across))
	return uT, diagonalOf(middle).Clone(), tr(vT)
}

func singularValuesBackward(grad, a ops.Value) ops.Value {
	u, _, vh := a.ThinSvd()
	return u.Mul(grad.Unsqueeze(-2)).Matmul(vh)
}

func singularValuesTangent(a, tangent ops.Value) ops.Value {
	u, _, vh := a.ThinSvd()
	return tr(u).Matmul(tangent).Mul(vh).Sum(-1)
}

func polarFactor(a ops.Value) ops.Value {
	u, _, vh := a.ThinSvd()
	return u.Matmul(vh)
}

// polarChange is both derivatives of polarFactor, which is itself the gradient of the nuclear norm.
func polarChange(a, change ops.Value) ops.Value {
	u, s, vh := a.ThinSvd()
	turned := change.Matmul(tr(vh))
	within := skew(tr(u).Matmul(turned)).Div(s.Unsqueeze(-2).Add(s.Unsqueeze(-1)))
	return u.Matmul(within).Add(beside(u, turned).Div(s.Unsqueeze(-2))).Matmul(vh)
}

func polar(a ops.Value) (rotation, stretch ops.Value) {
	requireReal("polar", a)
	require(!isWide(a), "linalg.polar: input must have at least as many rows as columns, but got %s", a.Shape())
	rotation = a.PolarFactor()
	return rotation, symmetric(tr(rotation).Matmul(a))
}

func condition(a ops.Value, order ops.Option[graph.Scalar]) ops.Value {
	requireMatrix("cond", a)
	p := order.Or(graph.FloatScalar(2)).Float()
	switch {
	case a.Layout().IsEmpty():
		return a.NewZeros(batchOf(a))
	case math.Abs(p) != 2:
		return conditionIn(a, func(m ops.Value) ops.Value { return m.LinalgMatrixNorm(p) })
	}
	s := a.LinalgSvdvals()
	if p < 0 {
		s = s.Flip(-1)
	}
	return s.Select(-1, 0).Div(s.Select(-1, -1))
}

func namedCondition(a ops.Value, name string) ops.Value {
	return conditionIn(a, func(m ops.Value) ops.Value { return m.LinalgMatrixNormStrOrd(name) })
}

func conditionIn(a ops.Value, norm func(ops.Value) ops.Value) ops.Value {
	inverse, info := a.LinalgInvEx()
	singular := info.Ne(0)
	return singular.Where(math.Inf(1), norm(a).Mul(norm(inverse.MaskedFill(perMatrix(singular), 0))))
}
