package linalg

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// cutoff gives the size up to which singular values count as zero. Either tolerance may be None.
func cutoff(a, values, absolute, relative ops.Value) ops.Value {
	if !absolute.Defined() {
		absolute = ops.Number(a.Builder(), 0)
	}
	absolute = absolute.Cast(values.DType())
	if !relative.Defined() {
		relative = absolute.Le(0).Cast(values.DType()).Mul(epsilon(a)).Mul(a.Size(-2).Max(a.Size(-1)))
	}
	greatest := values.ConstantPadNd([]int{0, 1}).Amax(-1)
	return greatest.Mul(relative.Cast(values.DType())).Maximum(absolute).Unsqueeze(-1)
}

// mirrored gives the symmetric matrix that has the lower triangle of a.
func mirrored(a ops.Value) ops.Value {
	requireSquare("eigh", a)
	return a.Tril().Add(tr(a.Tril(-1)))
}

func rank(a, absolute, relative ops.Value, hermitian bool) ops.Value {
	requireReal("matrix_rank", a)
	if a = a.Detach(); hermitian {
		a = mirrored(a)
	}
	values := a.LinalgSvdvals()
	return values.Gt(cutoff(a, values, absolute, relative)).Sum(-1)
}

func rankAbove(a, absolute ops.Value, hermitian bool) ops.Value {
	return a.LinalgMatrixRank(absolute, 0, hermitian)
}

func pseudoInverse(a, absolute, relative ops.Value, hermitian bool) ops.Value {
	requireReal("pinv", a)
	if a.Layout().IsEmpty() {
		return tr(a).Clone()
	}
	if hermitian {
		a = mirrored(a)
	}
	u, s, vh := a.ThinSvd()
	reciprocals := s.Gt(cutoff(a, s, absolute, relative)).Where(s.Reciprocal(), 0)
	return tr(vh).Mul(reciprocals.Unsqueeze(-2)).Matmul(tr(u))
}

func pseudoInverseAbove(a, relative ops.Value, hermitian bool) ops.Value {
	return a.LinalgPinv(nil, relative, hermitian)
}

func pinverse(a ops.Value, relative float64) ops.Value { return a.LinalgPinv(nil, relative) }

// Both derivatives group their products so that no square of the longer side is formed.

func pseudoInverseBackward(grad, a, p ops.Value) ops.Value {
	if isWide(a) {
		return tr(pseudoInverseBackward(tr(grad), tr(a), tr(p)))
	}
	moved, outside := p.Matmul(tr(grad)), tr(grad).Matmul(p.Matmul(tr(p)))
	unseen := moved.Sub(moved.Matmul(p.Matmul(a)))
	return tr(p).Matmul(unseen.Sub(tr(moved))).Add(outside.Sub(a.Matmul(p.Matmul(outside))))
}

func pseudoInverseTangent(a, tangent, p ops.Value) ops.Value {
	if isWide(a) {
		return tr(pseudoInverseTangent(tr(a), tr(tangent), tr(p)))
	}
	moved := p.Matmul(tangent)
	outside := tr(tangent).Sub(tr(tangent).Matmul(a).Matmul(p))
	unseen := tr(moved).Sub(p.Matmul(a).Matmul(tr(moved)))
	return unseen.Sub(moved).Matmul(p).Add(p.Matmul(tr(p)).Matmul(outside))
}

func leastSquares(a, b ops.Value, relative ops.Option[float64], driver ops.Option[string]) (_, _, _, _ ops.Value) {
	requireReal("lstsq", a)
	method, vector := strings.ToLower(driver.Or("gelsy")), isVector(a, b)
	require(slices.Contains([]string{"gels", "gelsy", "gelsd", "gelss"}, method),
		"torch.linalg.lstsq: parameter `driver` should be one of (gels, gelsy, gelsd, gelss)")
	require(a.Rank() == b.Rank() || vector,
		"torch.linalg.lstsq: input and other must have the same number of dimensions, unless other is a vector")
	if vector {
		b = b.Unsqueeze(-1)
	}
	require(a.Size(-2).Eq(b.Size(-2)), "torch.linalg.lstsq: input.size(-2) should match other.size(-2)")

	solution := a.LinalgPinv(nil, relative).Matmul(b)
	residuals, ranks, values := a.NewEmpty(0), a.NewEmpty(0, dense.Int64), a.NewEmpty(0)
	// PyTorch leaves the residuals out for a deficient rank. Here no size depends on data.
	if method != "gelsy" && isWide(tr(a)) {
		residuals = a.Matmul(solution).Sub(b).Square().Sum(-2)
	}
	a, _ = sameBatch(a.Detach(), b)
	if method != "gels" {
		ranks = a.LinalgMatrixRank(nil, relative)
	}
	if method == "gelsd" || method == "gelss" {
		values = a.LinalgSvdvals()
	}
	if vector {
		solution = solution.Squeeze(-1)
	}
	return solution, residuals, ranks, values
}
